"""Learning curves over seeds: a median line and a band, for each of several runs."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from rich.text import Text

from ccq_tui.engine.core.arrays import Floats, spread
from ccq_tui.views.canvas import Canvas
from ccq_tui.views.look import Look
from ccq_tui.views.plot import Axis, Plot

IN_FRONT = 8  # Any more could not be told apart.


@dataclass(frozen=True, eq=False)
class Curve:
    """One run's curve, with a row of `ys` for each seed. The number is its label and colour."""

    number: int
    xs: Floats
    ys: Floats

    @cached_property
    def band(self) -> Floats:
        return spread(self.ys) if len(self.ys) > 1 else self.ys.repeat(3, axis=0)

    @cached_property
    def limits(self) -> tuple[float, float]:
        return float(self.band.min()), float(self.band.max())

    @cached_property
    def sketch(self) -> Floats:
        """A few points of the median."""
        kept = np.linspace(0, len(self.xs) - 1, min(len(self.xs), 26)).round().astype(int)
        return np.array([self.xs[kept], self.band[1, kept]])


def series_colour(number: int, look: Look) -> str:
    return look.series[(number - 1) % len(look.series)]


def exploitable(gain: str, converged: bool, look: Look) -> Text:
    mark = ("✓", look.good) if converged else ("✗", look.bad)
    return Text.assemble(("exploitable ", look.muted), f"{gain} ", mark)


def draw_curves(
    curves: Sequence[Curve],
    width: int,
    height: int,
    look: Look,
    x: Axis,
    *,
    include: Sequence[float] = (0,),
    levels: Mapping[float, str] | None = None,
    logarithmic: bool = False,
    surface: Any = Plot,
) -> Canvas | Any:
    """The last few curves are in colour, and any before them faint.

    Each of the `levels` is a dashed line with its name. The y axis covers `include` too.
    """
    curves, levels = [curve for curve in curves if len(curve.xs)], levels or {}
    values = [*include, *levels, *(limit for curve in curves for limit in curve.limits)]
    low, high = min(values, default=0), max(values, default=1)
    scale, rows_a_tick = (Axis.logarithmic, 2) if logarithmic else (Axis.around, 3)
    y = scale(low, high, height // rows_a_tick)
    plot, front = surface(width, height, x, y, look), curves[-IN_FRONT:]
    if crowd := curves[:-IN_FRONT]:
        plot.lines([curve.sketch for curve in crowd], look.faint)
    for value in levels:
        plot.line([x.low, x.high], [value, value], look.ink, dashed=True)
    for curve in front:
        if len(curve.ys) > 1:
            lower, _, upper = curve.band
            outline = np.append(curve.xs, curve.xs[::-1]), np.append(lower, upper[::-1])
            plot.shade(*outline, series_colour(curve.number, look), 0.22)
    for curve in front:
        plot.line(curve.xs, curve.band[1], series_colour(curve.number, look))
    for curve in front[::-1] if surface is Plot else ():  # A file has a key instead.
        style = f"bold reverse {series_colour(curve.number, look)}"
        plot.label(curve.xs[-1], curve.band[1, -1], str(curve.number), style)
    for value, name in levels.items():
        plot.label(x.low + 0.08 * (x.high - x.low), value, f" {name} ", look.ink)
    return plot.finish()
