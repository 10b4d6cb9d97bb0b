"""The three charts of training runs, and the sentences that say what they show."""

from collections.abc import Sequence
from enum import IntEnum
from math import log10
from typing import Any, NamedTuple

import numpy as np
from rich.cells import cell_len
from rich.text import Text

from ccq_tui.engine.core.arrays import Floats
from ccq_tui.engine.core.numbers import gain_text
from ccq_tui.engine.learning.markov.run import Run, Verdict, tolerance
from ccq_tui.engine.markov.game import MarkovGame
from ccq_tui.views.canvas import Canvas
from ccq_tui.views.curves import Curve, draw_curves, series_colour
from ccq_tui.views.look import Look
from ccq_tui.views.plot import Axis, Plot

_FAR, _CLEARLY = 3, 1.5  # times as exploitable


class Chart(IntEnum):
    """The last two are also the columns of a run's trace."""

    EXPLOITABILITY = 0
    Q_DIFFERENCE = 1
    TRACKED_Q = 2


class Standing(NamedTuple):
    exploitability: float
    number: int
    title: str


def curve_of(runs: Sequence[Run], number: int, chart: int) -> Curve:
    """Every seed's curve, cut at the steps of the slowest seed so that none is extrapolated.

    A seed that reached its target keeps its last value. Exploitability is a logarithm.
    """
    going, arrived = list[Floats](), list[Floats]()
    for run in runs:
        if len(table := run.trace[:, [0, chart]] if chart else run.curve):
            (arrived if run.arrived else going).append(table)
    # A seed that has only just begun would hold the others' curve back.
    reached = max((table[-1, 0] for table in going), default=0)
    going = [table for table in going if table[-1, 0] >= 0.9 * reached]
    if not going + arrived:
        return Curve(number, np.zeros(0), np.zeros((1, 0)))
    steps = (min if going else max)(going or arrived, key=lambda table: table[-1, 0])[:, 0]
    ys = np.array([np.interp(steps, *table.T) for table in going + arrived])
    if chart == Chart.EXPLOITABILITY:
        ys = np.log10(np.maximum(ys, tolerance(runs[0].game) / 100))
    return Curve(number, steps, ys)


def draw_chart(
    game: MarkovGame,
    curves: Sequence[Curve],
    chart: int,
    steps: int,
    exact: Sequence[float],
    size: tuple[int, int],
    look: Look,
    surface: Any = Plot,
) -> Canvas | Any:
    """`exact` holds the true values of the tracked entries. A `Figure` may be the `surface`."""
    width, height = size
    x = Axis.around(0, steps, width // 14)
    if chart == Chart.EXPLOITABILITY:
        limit = tolerance(game)
        level = {log10(limit): f"converged: {gain_text(limit, 0)}"}
        below = [log10(limit / 3)]
        lowest = min((curve.limits[0] for curve in curves if len(curve.xs)), default=0)
        if surface is not Plot and lowest > log10(limit) + 1:  # It would squeeze a figure's curves.
            level, below = {}, []
        return draw_curves(
            curves, *size, look, x, include=below, levels=level, logarithmic=True, surface=surface
        )
    if not any(len(curve.xs) for curve in curves):
        canvas = Canvas(width, height)
        lines = "No update of the tracked entry yet.", "Your own learner needs a q_value method."
        for y, line in enumerate(lines, height // 2 - 1):
            canvas.centre(0, width, y, line, look.muted)
        return canvas
    levels = {value: f"exact {value:.4g}" for value in exact if chart == Chart.TRACKED_Q}
    return draw_curves(curves, *size, look, x, levels=levels)


def headline(game: MarkovGame, standings: Sequence[Standing], width: int, look: Look) -> Text:
    """The least exploitable run, set beside the next."""
    (best, *others), limit = sorted(standings), tolerance(game)
    good = "hard to beat" if game.zero_sum else "stable"
    harder = "harder to beat" if game.zero_sum else "more stable"
    if not others:
        words = f"can be exploited for {gain_text(best.exploitability, limit)}"
    elif others[0].exploitability <= limit / _FAR:
        words = f"is very {good}, as is"
    elif others[0].exploitability > _FAR * best.exploitability:
        words = f"is far {harder} than"
    elif others[0].exploitability > _CLEARLY * best.exploitability:
        words = f"is {harder} than"
    else:
        words = f"is about as {good} as"
    named, ending = [best, *others[:1]], " (lower is better)."
    if len(others) > 1:
        words += " the next,"
    titles = [f"{x.title} ({x.number})" if len(others) > 1 else x.title for x in named]
    if len(set(titles)) < len(titles) or cell_len(" ".join([*titles, words]) + ending) > width:
        titles = [f"{word} {x.number}" for word, x in zip(("Run", "run"), named)]
    first, *second = (
        Text(title, f"bold {series_colour(x.number, look)}") for title, x in zip(titles, named)
    )
    return Text(" ").join([first, Text(words, "bold"), *second]) + Text(ending, look.muted)


def verdict_text(verdict: Verdict, room: int, look: Look) -> Text:
    """Where there is no room for it all, the advice matters more than the coverage."""
    coverage = f"{verdict.coverage} " if verdict.coverage and len(str(verdict)) <= room else ""
    return Text.assemble(
        (f"{verdict.word}: ", f"bold {look.good if verdict.converged else look.bad}"),
        f"{verdict.evidence} ",
        (coverage, look.muted),
        (verdict.advice, look.accent),
    )
