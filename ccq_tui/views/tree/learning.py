"""The charts of CFR+ at work. Its progress is steady on logarithmic axes."""

from collections.abc import Mapping
from math import log10

import numpy as np

from ccq_tui.engine.core.numbers import gain_text
from ccq_tui.engine.learning.cfr.training import TreeRun, tolerance
from ccq_tui.views.canvas import Canvas
from ccq_tui.views.curves import Curve, draw_curves
from ccq_tui.views.look import Look
from ccq_tui.views.plot import Axis


def draw_training(
    runs: Mapping[int, TreeRun], chart: int, value: float | None, size: tuple[int, int], look: Look
) -> Canvas:
    """Chart 0 is exploitability, 1 is player 1's value, and 2 is player 1's part of the first."""
    tree = next(iter(runs.values())).game
    x = Axis.powers(max(log10(max(run.settings.most for run in runs.values())), 1))
    limit, curves = tolerance(tree), []
    for number, run in runs.items():
        ys = (run.exploitabilities, run.curve[:, 1 + len(tree.players)], run.curve[:, 1])[chart]
        ys = ys if chart == 1 else np.log10(np.maximum(ys, limit / 10**5))
        curves.append(Curve(number, np.log10(run.curve[:, 0]), ys[None]))
    if chart == 1:
        exact = {} if value is None else {value: f"exact {value:.4g}"}
        return draw_curves(curves, *size, look, x, include=(), levels=exact)
    level = {} if chart else {log10(limit): f"converged: {gain_text(limit, 0)}"}
    return draw_curves(curves, *size, look, x, include=(), levels=level, logarithmic=True)
