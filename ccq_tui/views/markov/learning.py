"""The three charts of a training study."""

from collections.abc import Mapping, Sequence

import numpy as np

from ccq_tui.engine.arrays import Floats
from ccq_tui.engine.markov.run import Run
from ccq_tui.views.canvas import Canvas
from ccq_tui.views.curves import Curve, draw_curves
from ccq_tui.views.look import Look
from ccq_tui.views.plot import Axis


def curve_of(number: int, runs: Sequence[Run], chart: int) -> Curve:
    """All seeds on the steps of the one that has got least far, so that none is made up."""
    tables: list[Floats] = [
        run.curve if chart == 2 else run.trace[:, [0, chart + 1]] for run in runs
    ]
    # A seed that has only just begun would hold the others' curve back.
    reached = max((table[-1, 0] for table in tables if len(table)), default=0)
    tables = [table for table in tables if len(table) and table[-1, 0] >= 0.9 * reached]
    if not tables:
        return Curve(number, np.zeros(0), np.zeros((1, 0)))
    steps = min(tables, key=lambda table: table[-1, 0])[:, 0]
    return Curve(number, steps, np.array([np.interp(steps, *table.T) for table in tables]))


def draw_chart(
    studies: Mapping[int, Sequence[Run]],
    chart: int,
    exact: Sequence[float],
    width: int,
    height: int,
    look: Look,
) -> Canvas:
    steps = max((runs[0].settings.steps for runs in studies.values() if runs), default=1_000_000)
    curves = [curve_of(number, runs, chart) for number, runs in studies.items()]
    if not any(len(curve.xs) for curve in curves) and any(
        runs[0].q is None for runs in studies.values()
    ):
        canvas = Canvas(width, height)
        canvas.centre(
            0, width, height // 2, "A learner needs a q_value method to show here.", look.muted
        )
        return canvas
    x = Axis.around(0, steps, width // 14)
    return draw_curves(curves, width, height, look, x, exact=exact if chart == 1 else ())
