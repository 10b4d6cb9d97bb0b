"""Learning curves over seeds: a median line and a band, for each of several runs."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ccq_tui.engine.arrays import Floats, spread
from ccq_tui.views.canvas import Canvas
from ccq_tui.views.look import Look
from ccq_tui.views.plot import Axis, Plot


@dataclass(frozen=True)
class Curve:
    """One run's curve, with a row of `ys` for each seed. The number is its label and colour."""

    number: int
    xs: Floats
    ys: Floats


def series_colour(number: int, look: Look) -> str:
    return look.series[(number - 1) % len(look.series)]


def draw_curves(
    curves: Sequence[Curve],
    width: int,
    height: int,
    look: Look,
    x: Axis,
    *,
    include: Sequence[float] = (0,),
    exact: Sequence[float] = (),
) -> Canvas:
    """Plot the curves, and a dashed line at each `exact` value. The y axis covers `include`."""
    bands = [(curve, spread(curve.ys)) for curve in curves if len(curve.xs)]
    values = [*include, *exact, *(f(band) for _, band in bands for f in (np.min, np.max))]
    low, high = float(min(values, default=0)), float(max(values, default=1))
    plot = Plot(width, height, x, Axis.around(low, high, height // 3), look)
    for value in exact:
        plot.line([x.low, x.high], [value, value], look.ink, dashed=True)
    for curve, (lower, _, upper) in bands:
        if len(curve.ys) > 1:
            outline = np.append(curve.xs, curve.xs[::-1]), np.append(lower, upper[::-1])
            plot.shade(*outline, series_colour(curve.number, look), 0.22)
    for curve, (_, median, _) in bands:
        colour = series_colour(curve.number, look)
        plot.line(curve.xs, median, colour)
        plot.label(curve.xs[-1], median[-1], str(curve.number), f"bold reverse {colour}")
    for value in exact:
        plot.label(x.low + 0.7 * (x.high - x.low), value, f" exact {value:.4g} ", look.ink)
    return plot.finish()
