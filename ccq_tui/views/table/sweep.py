"""A table's equilibria against one parameter."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Any

from rich.text import Text

from ccq_tui.engine.core.errors import InputError
from ccq_tui.engine.table.formulas.sweep import ParameterSweep, Point
from ccq_tui.views.canvas import clip
from ccq_tui.views.look import Look
from ccq_tui.views.plot import Axis, Plot
from ccq_tui.views.table.words import TableWords


def draw_sweep(
    sweep: ParameterSweep,
    player: int,
    payoffs: bool,
    size: tuple[int, int],
    look: Look,
    surface: Any = Plot,
) -> Any:
    """A dot for each extreme equilibrium at each value: what a player does, or else earns."""
    name, points = sweep.parameter, sweep.points
    try:
        xs, ends = [float(point.value) for point in points], list(map(float, sweep.values))
        ys = [float((point.payoffs if payoffs else point.play)[player]) for point in points]
        if max(map(abs, [*ends, *ys])) > 1e300:
            raise OverflowError
    except OverflowError:
        raise InputError("These numbers are too large to chart.") from None
    measure = "payoff" if payoffs else sweep.measures[player]
    low, high = (0, 1) if measure.startswith("chance") else (min(ys, default=0), max(ys, default=1))
    margin, title = (high - low) / 30, f"↑ {clip(sweep.game.player(player), 16)}'s {measure}"
    x = Axis.around(min(ends), max(ends), size[0] // 8, f"{name} →")
    y = Axis.around(low - margin, high + margin, size[1] // 3, title)
    plot = surface(*size, x, y, look)
    for turn in {regime.low for regime in sweep.regimes or () if regime.low}:
        if x.low < turn.value < x.high:
            plot.line([float(turn.value)] * 2, [y.low, y.high], look.faint, dashed=True)
    plot.dots(xs, ys, look.players[player])
    now = sweep.game.sheet.values[name] if sweep.game.sheet else None
    for point, height in zip(points, ys):
        if point.value == now:
            plot.mark(float(now), height, "●", f"bold {look.good}")
    return plot.finish()


def sweep_lines(sweep: ParameterSweep, words: TableWords, look: Look) -> Iterator[Text]:
    """The exact regimes or, failing those, the equilibria at each value."""
    for regime in sweep.regimes or ():
        lead = f"{regime.condition}: "
        yield Text.assemble((lead, f"bold {look.accent}"), f"{regime.equilibria}.")
    by_value: dict[Fraction, list[Point]] = {}
    for point in sweep.points if not sweep.regimes else ():
        by_value.setdefault(point.value, []).append(point)
    for value, points in by_value.items():
        found = [f"({', '.join(_mix(x, words) for x in point.mixes)})" for point in points[:4]]
        more = f", and {len(points) - 4} more" if points[4:] else ""
        lead = f"{sweep.parameter} = {words.number(value)}: "
        yield Text.assemble((lead, f"bold {look.accent}"), ", ".join(found), more)
    yield from (Text(note, look.muted) for note in sweep.notes)


def _mix(mix: dict[str, Fraction], words: TableWords) -> str:
    if len(mix) > 4:
        return f"a mix of {len(mix)} from {next(iter(mix))} to {next(reversed(mix))}"
    return " or ".join(x if p == 1 else f"{x} ({words.number(p)})" for x, p in mix.items())
