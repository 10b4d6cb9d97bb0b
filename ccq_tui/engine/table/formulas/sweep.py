"""A table's equilibria at many values of one parameter."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from math import ceil, floor, log10
from typing import Any, NamedTuple

from ccq_tui.engine.core.cancel import checkpoint, progress
from ccq_tui.engine.core.errors import InputError
from ccq_tui.engine.core.numbers import decimal_text, parse_number, to_fraction, typed_text
from ccq_tui.engine.core.tabular import MaybeNone, Record, Tabular, exact_json
from ccq_tui.engine.core.text import quoted, records_csv
from ccq_tui.engine.table.dominance import iterated_removal
from ccq_tui.engine.table.finder import Finder
from ccq_tui.engine.table.formulas.ranges import Range
from ccq_tui.engine.table.formulas.regimes import Regime, regimes
from ccq_tui.engine.table.game import MatrixGame, Mix, Pair, TableText

MAX_VALUES, MAX_EACH = 2000, 100  # of the parameter, and equilibria at each


class Point(NamedTuple):
    """One equilibrium at one value. `play` sums up each mix, as the sweep's `measures` say."""

    value: Fraction
    mixes: tuple[dict[str, Fraction], ...]
    play: Pair
    payoffs: Pair
    complete: bool


@dataclass(frozen=True, repr=False)
class ParameterSweep(Tabular):
    """`regimes` are for a 2x2 game. `notes` says what is missing, and why."""

    game: MatrixGame
    parameter: str
    values: Mix
    points: tuple[Point, ...]
    regimes: tuple[Regime, ...] | MaybeNone
    notes: tuple[str, ...]

    @property
    def measures(self) -> tuple[str, ...]:
        """Where strategies are numbers, play is their average, and otherwise the first's chance."""
        return tuple(
            "average choice" if _numbers(self.game, n) else f"chance of {self.game.names(n)[0]}"
            for n in (0, 1)
        )

    def records(self) -> Iterator[Record]:
        for point in self.points:
            yield {
                "value": point.value,
                **dict(zip(("row_play", "column_play"), point.play)),
                **dict(zip(("row_payoff", "column_payoff"), point.payoffs)),
                "complete": point.complete,
            }

    def to_json(self) -> dict[str, Any]:
        """What `solve --sweep --json` prints."""
        regimes = self.regimes and [
            {"condition": x.condition, "equilibria": x.equilibria} for x in self.regimes
        ]
        points = [point._asdict() for point in self.points]
        return exact_json(
            parameter=self.parameter, regimes=regimes, equilibria=points, notes=self.notes
        )

    def __repr__(self) -> str:
        counts = f"{len(self.points):,} equilibria at {len(self.values):,} values"
        lines = [*map(repr, self.regimes or ()), *self.notes]
        return "\n".join(lines) or f"{counts} of {self.parameter}"


def sweep(
    game: MatrixGame, parameter: str, given: str | Iterable[object] | None = None
) -> ParameterSweep:
    if not (sheet := game.sheet):
        raise InputError(f"This game has no parameter {quoted(str(parameter))}. It has none.")
    notes, exactly = list[str](), None
    sheet.require_parameters([parameter])
    if game.shape == (2, 2) and sheet.cells:
        try:
            exactly = regimes(game, parameter)
        except InputError as error:
            notes.append(str(error))
    values = _values(sheet, parameter, given, exactly or (), 80 if game.shape == (2, 2) else 20)
    points, faults = list[Point](), []
    for value in values:
        checkpoint()
        try:
            points += _points(sheet.with_values({parameter: value}).game(), value)
        except InputError as error:
            faults.append(f"With {parameter} = {typed_text(value)}: {error}")
        progress(1 / len(values))
    if not points and faults:
        raise InputError(faults[0])
    if not all(point.complete for point in points):
        notes.append("At some values there may be other equilibria.")
    return ParameterSweep(game, parameter, values, tuple(points), exactly, (*notes, *faults[:1]))


def sweep_csv(found: ParameterSweep) -> str:
    """The sweep as CSV, in decimals, which any charting program can read."""

    def cell(x: object) -> object:
        return float(decimal_text(x, 15)) if isinstance(x, Fraction) else x

    return records_csv({name: cell(x) for name, x in row.items()} for row in found.records())


def _points(game: MatrixGame, value: Fraction) -> Iterator[Point]:
    finder = Finder(game, game.pure_equilibria, lambda: iterated_removal(game)[1])
    found, numbers = finder.find(1), (_numbers(game, 0), _numbers(game, 1))
    complete = finder.complete and len(found) <= MAX_EACH
    for nash in found[:MAX_EACH]:
        row, column = (
            sum((x * p for x, p in zip(own, mix) if p), Fraction()) if own else mix[0]
            for own, mix in zip(numbers, nash.mixes)
        )
        mixes = ({x: p for x, p in zip(game.names(n), nash.mixes[n]) if p} for n in (0, 1))
        yield Point(value, tuple(mixes), (row, column), nash.payoffs, complete)


def _numbers(game: MatrixGame, player: int) -> Mix:
    with suppress(InputError):
        return tuple(map(parse_number, game.labels[player])) if game.shape != (2, 2) else ()
    return ()


def _values(
    sheet: TableText,
    name: str,
    given: str | Iterable[object] | None,
    known: Iterable[Regime],
    count: int,
) -> Mix:
    """The values to sweep: by default, from 0 to twice the present one or past any breakpoint."""
    try:
        if given is None:
            now, turns = sheet.values[name], [x.low.value for x in known if x.low]
            near = [x * 5 / 4 for x in turns if abs(x) <= 10 * max(abs(now), Fraction(1))]
            low, high = min(ends := [Fraction(), 2 * now, *near]), max(ends)
            return _evenly(low, high if any(ends) else Fraction(1), count, sheet.rule, True)
        if not isinstance(given, str):
            values = tuple(map(to_fraction, given))
        elif (span := Range.parse(name, given)).listed or span.parts[2:]:
            values = span.values({})
        else:
            low, high = Range(name, span.parts, listed=True).values({})
            return _evenly(low, high, count, sheet.rule, False)
    except (InputError, TypeError) as error:
        raise InputError(f"In the sweep, {error}.") from None
    if not 0 < len(values) <= MAX_VALUES:
        raise InputError(f"A sweep has from 1 to {MAX_VALUES:,} values.")
    return values


def _evenly(low: Fraction, high: Fraction, count: int, rule: str, widen: bool) -> Mix:
    """About `count` round values. A rule gets whole steps, if the range holds five of them."""
    if not 1e-300 < high - low < 1e300:
        raise InputError("the range must run upwards")
    power = Fraction(10) ** floor(log10((high - low) / count))
    step = next(power * n for n in (1, 2, 5, 10, 20) if power * n * count >= high - low)
    step = max(step, Fraction(1)) if rule and high - low >= 4 else step
    inner = [n * step for n in range(floor(low / step), ceil(high / step) + 1)]
    return tuple(inner if widen else [low, *(x for x in inner if low < x < high), high])
