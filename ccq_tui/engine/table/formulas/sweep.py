"""Any game's equilibria at many values of one parameter."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from itertools import islice
from math import ceil, floor, log10
from typing import Any, NamedTuple

from ccq_tui.engine.core.cancel import checkpoint, progress
from ccq_tui.engine.core.errors import InputError
from ccq_tui.engine.core.numbers import decimal_text, parse_number, to_fraction, typed_text
from ccq_tui.engine.core.tabular import MaybeNone, Record, Tabular, exact_json
from ccq_tui.engine.core.text import quoted, records_csv
from ccq_tui.engine.table.formulas.regimes import Regime, regimes
from ccq_tui.engine.table.game import MatrixGame, Mix
lazy from ccq_tui.engine.table.formulas.ranges import Range
lazy from ccq_tui.engine.table.formulas.rule import parse_rule

MAX_VALUES, MAX_EACH = 2000, 100  # of the parameter, and equilibria at each
Number = Fraction | float  # a float is approximate


class Point(NamedTuple):
    """One equilibrium at one value. `play` sums up each mix, as the sweep's `measures` say.

    A player who never gets to move has no play. `summary` says what the mixes alone do not.
    """

    value: Fraction
    mixes: tuple[dict[str, Number], ...]
    play: tuple[Number | MaybeNone, ...]
    payoffs: tuple[Number, ...]
    complete: bool
    summary: str = ""


class Chooser(NamedTuple):
    """A player, and the `numbers` that its choices stand for. A real choice has no `labels`."""

    name: str
    labels: Sequence[str] = ()
    numbers: Mix = ()

    @property
    def measure(self) -> str:
        if not self.labels:
            return "choice"
        return "average choice" if self.numbers else f"chance of {self.labels[0]}"

    def play(self, mix: Sequence[Number]) -> Number | None:
        if not any(mix):
            return None
        return sum(x * p for x, p in zip(self.numbers, mix) if p) if self.numbers else mix[0]


def as_numbers(labels: Iterable[str]) -> Mix:
    """The labels as numbers, or nothing if any is not one."""
    with suppress(InputError):
        return tuple(map(parse_number, labels))
    return ()


class Sweepable(ABC):
    """A solution that is made from its game alone, and so can be made at other values."""

    def __init__(self, game: Any) -> None:
        self.game = game

    @abstractmethod
    def choosers(self) -> Sequence[Chooser]:
        """The players whose play and payoffs a sweep follows."""

    @abstractmethod
    def points(self, value: Fraction) -> Iterable[Point]:
        """Its equilibria, as a sweep's points at this value."""

    def _point(
        self,
        value: Fraction,
        mixes: Sequence[Sequence[Number]],
        payoffs: Iterable[Number],
        complete: bool,
        summary: str = "",
    ) -> Point:
        pairs = list(zip(self.choosers(), mixes))
        named = tuple({x: p for x, p in zip(who.labels, mix) if p} for who, mix in pairs)
        play = tuple(who.play(mix) for who, mix in pairs)
        return Point(value, named, play, tuple(payoffs), complete, summary)

    def sweep(self, parameter: str, values: str | Iterable[object] | None = None) -> ParameterSweep:
        """The equilibria as a parameter takes these values, or a range such as "0..8 step 1"."""
        return _sweep(self, parameter, values)


@dataclass(frozen=True, repr=False)
class ParameterSweep(Tabular):
    """`regimes` are for a 2x2 table. `notes` says what is missing, and why."""

    game: Any
    parameter: str
    values: Mix
    points: tuple[Point, ...]
    regimes: tuple[Regime, ...] | MaybeNone
    notes: tuple[str, ...]
    choosers: tuple[Chooser, ...]

    @property
    def measures(self) -> tuple[str, ...]:
        """Where choices are numbers, play is their average, and otherwise the first's chance."""
        return tuple(x.measure for x in self.choosers)

    def records(self) -> Iterator[Record]:
        columns = [f"{part} {x.name}" for part in ("play", "payoff") for x in self.choosers]
        if isinstance(self.game, MatrixGame):
            columns = ["row_play", "column_play", "row_payoff", "column_payoff"]
        described = any(point.summary for point in self.points)
        for point in self.points:
            yield {
                "value": point.value,
                **dict(zip(columns, (*point.play, *point.payoffs))),
                "complete": point.complete,
                **({"summary": point.summary} if described else {}),
            }

    def to_json(self) -> dict[str, Any]:
        """What `solve --sweep --json` prints."""
        regimes = self.regimes and [
            {"condition": x.condition, "equilibria": x.equilibria} for x in self.regimes
        ]
        points = [{name: x for name, x in y._asdict().items() if x != ""} for y in self.points]
        return exact_json(
            parameter=self.parameter, regimes=regimes, equilibria=points, notes=self.notes
        )

    def __repr__(self) -> str:
        counts = f"{len(self.points):,} equilibria at {len(self.values):,} values"
        lines = [*map(repr, self.regimes or ()), *self.notes]
        return "\n".join(lines) or f"{counts} of {self.parameter}"


def _sweep(
    solution: Sweepable, parameter: str, given: str | Iterable[object] | None
) -> ParameterSweep:
    game = solution.game
    if not (sheet := game.sheet):
        raise InputError(f"This game has no parameter {quoted(str(parameter))}. It has none.")
    notes, exactly = list[str](), None
    sheet.require_parameters([parameter])
    parameter = sheet.own_name(parameter)
    if isinstance(game, MatrixGame) and game.shape == (2, 2) and sheet.cells:
        try:
            exactly = regimes(game, parameter)
        except InputError as error:
            notes.append(str(error))
    values = _values(game, parameter, given, exactly or ())
    points, faults = list[Point](), []
    for value in values:
        checkpoint()
        try:
            there = type(solution)(sheet.with_values({parameter: value}).game())
            found = list(islice(there.points(value), MAX_EACH + 1))
            points += (
                [x._replace(complete=False) for x in found[:-1]] if len(found) > MAX_EACH else found
            )
        except InputError as error:
            faults.append(f"With {parameter} = {typed_text(value)}: {error}")
        progress(1 / len(values))
    if not points and faults:
        raise InputError(faults[0])
    if not all(point.complete for point in points):
        notes.append("At some values there may be other equilibria.")
    found_notes, choosers = (*notes, *faults[:1]), tuple(solution.choosers())
    return ParameterSweep(game, parameter, values, tuple(points), exactly, found_notes, choosers)


def sweep_csv(found: ParameterSweep) -> str:
    """The sweep as CSV, in decimals, which any charting program can read."""

    def cell(x: object) -> object:
        return float(decimal_text(x, 15)) if isinstance(x, Fraction) else x

    return records_csv({name: cell(x) for name, x in row.items()} for row in found.records())


def _values(
    game: Any, name: str, given: str | Iterable[object] | None, known: Iterable[Regime]
) -> Mix:
    """The values to sweep: by default, from 0 to twice the present one or past any breakpoint."""
    rule, now, is_table = game.sheet.rule, game.sheet.values[name], isinstance(game, MatrixGame)
    parsed = parse_rule(rule) if rule and not is_table else None
    is_size = bool(parsed and parsed.headcount and name in parsed.headcount.names)
    spans = (
        (x for x in (*parsed.ranges, *parsed.draws) if not (x.real or x.listed)) if parsed else ()
    )
    is_count = is_size or (now.denominator == 1 and any(name in x.names for x in spans))

    def evenly(low: Fraction, high: Fraction, widen: bool) -> Mix:
        count = 80 if is_table and game.shape == (2, 2) else 20
        return _evenly(low, high, count, is_count or bool(rule and high - low >= 4), widen)

    try:
        if given is None and is_size:
            return evenly(min(now, Fraction(2)), 2 * now, False)
        if given is None and not is_table and 0 < now < 1:  # a chance, or a discount
            return evenly(Fraction(), Fraction(1), False)
        if given is None:
            turns = [x.low.value for x in known if x.low]
            near = [x * 5 / 4 for x in turns if abs(x) <= 10 * max(abs(now), Fraction(1))]
            low, high = min(ends := [Fraction(), 2 * now, *near]), max(ends)
            return evenly(low, high if any(ends) else Fraction(1), True)
        if not isinstance(given, str):
            values = tuple(map(to_fraction, given))
        elif (span := Range.parse(name, given)).listed or len(span.parts) > 2:
            values = span.values({})
        else:
            low, high = Range(name, span.parts, listed=True).values({})
            return evenly(low, high, False)
    except (InputError, TypeError) as error:
        raise InputError(f"In the sweep, {error}.") from None
    if not 0 < len(values) <= MAX_VALUES:
        raise InputError(f"A sweep has from 1 to {MAX_VALUES:,} values.")
    return values


def _evenly(low: Fraction, high: Fraction, count: int, whole: bool, widen: bool) -> Mix:
    """About `count` round values. With `widen`, the ends are round too."""
    if not 1e-300 < high - low < 1e300:
        raise InputError("the range must run upwards")
    power = Fraction(10) ** floor(log10((high - low) / count))
    step = next(power * n for n in (1, 2, 5, 10, 20) if power * n * count >= high - low)
    step = max(step, Fraction(1)) if whole else step
    inner = [n * step for n in range(floor(low / step), ceil(high / step) + 1)]
    return tuple(inner if widen else [low, *(x for x in inner if low < x < high), high])
