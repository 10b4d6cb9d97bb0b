"""A person's score, split into what their choices were worth and what luck added."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from ccq_tui.engine.core.numbers import decimal_text
from ccq_tui.engine.play.rules import Facing, Rules, State, Turn


class Slip(NamedTuple):
    """A choice that cost something on average. `where` reads as "in round 3"."""

    turn: int
    where: str
    played: str
    better: str
    cost: float

    def __str__(self) -> str:
        return (
            f"{self.where[0].upper()}{self.where[1:]} you chose {self.played}, where {self.better} "
            f"was worth {figure(self.cost)} more."
        )


@dataclass(frozen=True)
class Account:
    """`par` is what the best reply to this opponent earns on average.

    Each slip is judged by what could be known, so how the chances fell plays no part in `worth`.
    """

    score: float
    par: float
    slips: tuple[Slip, ...]

    @property
    def cost(self) -> float:
        return sum(slip.cost for slip in self.slips)

    @property
    def worth(self) -> float:
        return self._settled(self.par - self.cost)

    @property
    def luck(self) -> float:
        return self._settled(self.score - self.worth)

    @property
    def worst(self) -> Slip | None:
        return max(self.slips, key=lambda slip: slip.cost, default=None)

    def _settled(self, value: float) -> float:
        """Without the rounding error that would show as a trace of luck."""
        return value if abs(value) > 1e-9 * max(abs(self.par), self.cost) else 0.0

    def __str__(self) -> str:
        luck = f"luck {'added' if self.luck > 0 else 'cost you'} {figure(abs(self.luck))}"
        return (
            f"Your choices were worth {figure(self.worth)}, and "
            f"{luck if self.luck else 'luck played no part'}."
        )


def slips_in[S: State, Policy](
    turns: Sequence[Turn[S]],
    seat: int,
    rules: Rules[S, Policy],
    facing: Callable[[int], Facing[Policy]],
) -> list[Slip] | None:
    """`facing` gives whom the seat faced in a round. None if some move's worth is not known."""
    found = []
    for index, turn in enumerate(turns):
        if (move := turn.moves.get(seat)) is not None:
            worths = rules.worths(turn.before, facing(turn.round), move)
            if worths is None:
                return None
            best = worths.index(max(worths))
            if (cost := worths[best] - worths[move]) > rules.slight:
                played, better = (rules.move_name(turn.before, seat, x) for x in (move, best))
                found.append(Slip(index, rules.where(turn), played, better, cost))
    return found


def figure(value: float) -> str:
    return decimal_text(Fraction(value), 3 if abs(value) < 100 else 4)
