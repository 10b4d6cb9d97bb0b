"""A soccer opponent that learns what you do where you ought to be unpredictable."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from ccq_tui.engine.agents.agent import Agent
from ccq_tui.engine.agents.value_iteration import Solved
from ccq_tui.engine.core.arrays import Floats
from ccq_tui.engine.markov.board import WAYS, Position

Sighting = tuple[int, int]  # a state, and the person's move in it
REMEMBERED = 200  # choices
_FADING, _TRUST = 0.8, 0.9  # an older choice's weight, and how often it acts on its guess
_ENOUGH, _RECENT, _LOPSIDED = 4, 10, 2 / 3  # for a habit to be told


class Habit(NamedTuple):
    situation: str
    deed: str
    times: int
    out_of: int

    def __str__(self) -> str:
        share = (
            f"{self.times / self.out_of:.0%} of the time ({self.times} of your last {self.out_of})"
        )
        return f"{self.situation}, you {self.deed} {share}."


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class HabitReader(Solved):
    """Where Exact would toss a coin, it picks the side that best answers your recent choices.

    It never leaves Exact's moves, so the only way to outwit it is to break a habit.
    """

    remembered: tuple[Sighting, ...] = ()

    @classmethod
    def of(cls, exact: Agent, remembered: Sequence[Sighting] = ()) -> HabitReader:
        return replace(cls(**vars(exact)), name="Habit reader", remembered=tuple(remembered))

    def notices(self, seat: int, played: Sequence[Sighting]) -> list[Sighting]:
        """Those of the person's choices that were made where no one move is best."""
        game, states = self.game, {state for state, _ in played}
        mixed = [x for x in states if self.merged_mix(x, seat).max() < 0.99]
        same = {state: game.same_moves(state, seat) for state in mixed}
        return [(state, same[state][move]) for state, move in played if state in same]

    def reply(self, state: int, seat: int, played: Sequence[Sighting]) -> Floats:
        """Its mix, against the person in that seat."""
        usual = self.merged_mix(state, 1 - seat)
        seen = [move for at, move in self._known(seat, played) if at == state]
        if not seen:
            return usual
        weights = _FADING ** np.arange(len(seen))[::-1]
        expected = np.bincount(seen, weights, self.game.shape[1 + seat])
        earned = np.moveaxis(self.q[state, 1 - seat], seat, 1) @ (expected / expected.sum())
        earned[usual < 0.01] = -np.inf
        best = earned >= earned.max() - 1e-6 * self.game.reward_scale
        return np.asarray((1 - _TRUST) * usual + _TRUST * best / best.sum())

    def habit(self, seat: int, played: Sequence[Sighting]) -> Habit | None:
        """The most marked one, if any stands out."""
        found = self._habits(seat, self._known(seat, played))
        marked = [x for x in found if x.out_of >= _ENOUGH and x.times >= _LOPSIDED * x.out_of]
        return max(marked, key=lambda x: (2 * x.times - x.out_of) / x.out_of**0.5, default=None)

    def _known(self, seat: int, played: Sequence[Sighting]) -> list[Sighting]:
        return [*self.remembered, *self.notices(seat, played)][-REMEMBERED:]

    def _habits(self, seat: int, known: Sequence[Sighting]) -> Iterator[Habit]:
        for state in dict.fromkeys(state for state, _ in known):
            recent = [move for at, move in known if at == state][-_RECENT:]
            ((move, times),) = Counter(recent).most_common(1)
            position = self.game.states[state]
            assert isinstance(position, Position)
            carrying, row = position.ball == seat, ("top", "bottom")[position.cells[seat][0] > 0]
            way = self.game.actions[seat][move]
            verb = "dodged" if carrying and way in "NS" else "went"
            deed = "stood still" if way == "stick" else f"{verb} {WAYS[way]}"
            deed = "ran straight at it" if way == "WE"[seat] else deed
            situation = f"{'With the ball' if carrying else 'Defending'} on the {row} row"
            yield Habit(situation, deed, times, len(recent))
