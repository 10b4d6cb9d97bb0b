"""A game in which each player chooses a real number from an interval."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from itertools import product
from math import prod
from typing import TYPE_CHECKING, ClassVar, Literal, NamedTuple

from ccq_tui.engine.core.errors import InputError
from ccq_tui.engine.core.numbers import typed_text
from ccq_tui.engine.core.text import listed
from ccq_tui.engine.table.game import TableText

if TYPE_CHECKING:
    from ccq_tui.engine.table.formulas.ranges import Parameters, Range
    from ccq_tui.engine.table.formulas.rule import Rule

MAX_CHOOSERS, MAX_STATES = 64, 1024


class NotCovered(InputError):
    """The game is sound, but cannot be solved in real numbers. The message is a clause."""


class PlayerType(NamedTuple):
    """A player who has seen some draws, such as `y(c=10)`. Each chooses one number.

    `stage` counts the choices that it has seen. `states` has the draws that fit what it knows,
    each with its chance.
    """

    name: str
    seat: int
    side: Range
    stage: int
    states: dict[tuple[Fraction, ...], Fraction]

    @property
    def chance(self) -> Fraction:
        return sum(self.states.values(), Fraction())


@dataclass(frozen=True)
class ContinuousGame:
    """The `rule` has a payoff for each player. With a headcount, all the `players` share one."""

    KIND: ClassVar[Literal["continuous game"]] = "continuous game"

    rule: Rule
    values: Parameters
    players: tuple[str, ...]
    title: str = ""
    sheet: TableText | None = field(default=None, compare=False, repr=False)

    @property
    def in_turn(self) -> bool:
        return any(self._seen(side) for side in self.rule.ranges)

    @cached_property
    def odds(self) -> dict[str, dict[Fraction, Fraction]]:
        return {draw.name: draw.distribution(self.values) for draw in self.rule.draws}

    @cached_property
    def choosers(self) -> list[PlayerType]:
        """In the order of play. A crowd has one, who stands for all."""
        if prod(map(len, (odds := self.odds).values())) > MAX_STATES:
            raise NotCovered(f"the draws can fall in more than {MAX_STATES:,} ways")
        found: dict[str, PlayerType] = {}
        for seat, side in zip(self.rule.seats, self.rule.ranges):
            self._check(side)
            stage = len(self._seen(side))
            for state in product(*odds.values()):
                known = [f"{x}={typed_text(v)}" for x, v in zip(odds, state) if x in side.knows]
                name = f"{side.name}({', '.join(known)})" if known else side.name
                chooser = found.setdefault(name, PlayerType(name, seat, side, stage, {}))
                chooser.states[state] = Fraction(prod(x[v] for x, v in zip(odds.values(), state)))
        if len(found) > MAX_CHOOSERS:
            raise NotCovered(f"the players have more than {MAX_CHOOSERS} types in all")
        return sorted(found.values(), key=lambda chooser: chooser.stage)

    @cached_property
    def finite(self) -> dict[int, list[Fraction]]:
        """The choosers who have separate values, such as accept and reject, and those values."""
        sides = enumerate(x.side for x in self.choosers)
        return {n: sorted(set(side.values(self.values))) for n, side in sides if not side.real}

    @property
    def earners(self) -> list[list[int]]:
        """For each player, the types who make its first choice. Their payoffs add up to its own."""
        seats = self.rule.seats
        sides = (self.rule.ranges[seats.index(seat)] for seat in range(max(seats) + 1))
        return [[n for n, x in enumerate(self.choosers) if x.side is side] for side in sides]

    def _seen(self, side: Range) -> list[Range]:
        return [other for other in self.rule.ranges if other.name in side.knows]

    def _check(self, side: Range) -> None:
        """Whoever moves later must know all that earlier players chose and knew."""
        for name in (name for name, _ in self.rule.definitions if name in side.knows):
            raise NotCovered(f"{side.name} is chosen knowing {name}, which is no choice or draw")
        earlier = [x for x in self.rule.ranges if len(self._seen(x)) < len(self._seen(side))]
        missed = {name for x in earlier for name in (x.name, *x.knows)} - set(side.knows)
        if missed:
            unknown = listed(sorted(missed), "or")
            raise NotCovered(f"{side.name} is chosen later, but without knowing {unknown}")

    @contextmanager
    def suggesting_a_grid(self) -> Iterator[None]:
        try:
            yield
        except NotCovered as error:
            grids = []
            for side in (side for side in self.rule.ranges if side.real):
                (first, last), (low, high) = side.parts, side.values(self.values)
                step = typed_text((high - low) / 10 or Fraction(1))
                start = step if not low and "divides" in str(error) else first.text  # not 0/0
                grids.append(side.rewritten(f"{start}..{last.text} step {step}"))
            raise InputError(
                f"This is not solved in real numbers, as {error}. Try a grid: {'; '.join(grids)}"
            ) from None
