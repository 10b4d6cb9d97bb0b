"""Any game's equilibria against one parameter."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from itertools import groupby
from typing import Any

from rich.text import Text

from ccq_tui.engine.core.errors import InputError
from ccq_tui.engine.core.numbers import fitted_text, typed_text
from ccq_tui.engine.table.formulas.sweep import Number, ParameterSweep, Point
from ccq_tui.views.canvas import clip
from ccq_tui.views.figure import SIZE, Figure
from ccq_tui.views.look import LIGHT, Look
from ccq_tui.views.plot import Axis, Plot

_SPARSE = 30  # values, up to which a dot of braille would be hard to see
_LISTED = 4  # equilibria at one value, and choices in one mix


def draw_sweep(
    sweep: ParameterSweep,
    player: int,
    payoffs: bool,
    size: tuple[int, int],
    look: Look,
    surface: Any = Plot,
) -> Any:
    """A dot for each extreme equilibrium at each value: what a player does, or else earns."""
    name, who = sweep.parameter, sweep.choosers[player]
    points = [point for point in sweep.points if payoffs or point.play[player] is not None]
    try:
        xs, ends = [float(point.value) for point in points], list(map(float, sweep.values))
        ys = [float((point.payoffs if payoffs else point.play)[player]) for point in points]
        if max(map(abs, [*ends, *ys])) > 1e300:
            raise OverflowError
    except OverflowError:
        raise InputError("These numbers are too large to chart.") from None
    measure = "payoff" if payoffs else who.measure
    low, high = (0, 1) if measure.startswith("chance") else (min(ys, default=0), max(ys, default=1))
    margin, title = (high - low) / 30, f"↑ {clip(who.name, 16)}'s {measure}"
    x = Axis.around(min(ends), max(ends), size[0] // 8, f"{name} →")
    y = Axis.around(low - margin, high + margin, size[1] // 3, title)
    plot = surface(*size, x, y, look)
    for turn in {regime.low for regime in sweep.regimes or () if regime.low}:
        if x.low < turn.value < x.high:
            plot.line([float(turn.value)] * 2, [y.low, y.high], look.faint, dashed=True)
    plot.dots(xs, ys, look.player(player))
    for dot in zip(xs, ys) if len(ends) <= _SPARSE else ():
        plot.mark(*dot, "•", look.player(player))
    now = sweep.game.sheet.values[name]
    for point, height in zip(points, ys):
        if point.value == now:
            plot.mark(float(now), height, "●", f"bold {look.good}")
    return plot.finish()


def sweep_figure(
    sweep: ParameterSweep, ending: str, player: int = 0, payoffs: bool = False
) -> bytes:
    figure: Figure = draw_sweep(sweep, player, payoffs, SIZE, LIGHT, Figure)
    dots = ".", LIGHT.player(player), "Nash equilibrium"
    return figure.save(ending, sweep.game.title, [dots, ("o", LIGHT.good, "at the present value")])


def sweep_lines(sweep: ParameterSweep, look: Look, digits: int = 12) -> Iterator[Text]:
    """The exact regimes or, failing those, the equilibria at each run of values."""
    number = partial(fitted_text, width=digits, decimals=look.decimals)
    lines = [(regime.condition, f"{regime.equilibria}.") for regime in sweep.regimes or ()]
    by_value = groupby(() if lines else sweep.points, lambda point: point.value)
    said = [(value, _equilibria(list(points), number)) for value, points in by_value]
    # A summary that is cut short may hide a difference, and so joins no run.
    for (text, _), run in groupby(said, lambda x: (x[1], "…" in x[1] and x[0])):
        values = [typed_text(value) for value, _ in run]
        shown = [values[0], "…", values[-1]] if len(values) > 3 else values
        lines.append((f"{sweep.parameter} = {', '.join(shown)}", text))
    for lead, text in lines:
        yield Text.assemble((f"{lead}: ", f"bold {look.accent}"), text)
    yield from (Text(note, look.muted) for note in sweep.notes)


def _equilibria(points: Sequence[Point], number: Callable[[Number], str]) -> str:
    found = [point.summary or _plays(point, number) for point in points]
    more = [f"{len(found) - _LISTED} more"] if len(found) > _LISTED else []
    return ("\n  or " if points[0].summary else ", or ").join([*found[:_LISTED], *more])


def _plays(point: Point, number: Callable[[Number], str]) -> str:
    """A real choice has no mix, and one mix alone is a whole crowd's."""
    own = [mix_text(mix, number) or number(play) for mix, play in zip(point.mixes, point.play)]
    return f"({', '.join(own)})" if len(own) > 1 else f"each plays {own[0]}"


def mix_text[T: Number](mix: Mapping[str, T], number: Callable[[T], str]) -> str:
    if len(mix) > _LISTED:
        return f"a mix of {len(mix)} from {next(iter(mix))} to {list(mix)[-1]}"
    return " or ".join(x if p == 1 else f"{x} ({number(p)})" for x, p in mix.items())
