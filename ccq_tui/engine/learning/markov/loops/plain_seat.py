"""What the built-in learners share when they sit in the plain loop."""

from abc import ABC, abstractmethod
from collections.abc import Hashable
from typing import Any

from ccq_tui.engine.core.arrays import Floats
from ccq_tui.engine.core.chance import SECOND_SIGNAL, SIGNAL, Draws
from ccq_tui.engine.learning.markov.protocol import Seat, Step
from ccq_tui.engine.learning.markov.run import Learned


class BuiltInSeat(ABC):
    """It makes the same draws as the compiled loop, so each checks the other."""

    def __init__(self, seat: Seat) -> None:
        self.seat, self.index, self.draws = seat, seat.game.index, Draws(seat.settings.seed)
        self.signal = SECOND_SIGNAL if seat.player and seat.settings.learner_b else SIGNAL
        self.final: Learned | None = None  # until it learns more

    @abstractmethod
    def learned(self) -> Learned: ...

    @abstractmethod
    def latest_q(self, state: int, a: int, b: int) -> float:
        """An entry as it stands, with nothing more solved. The trace follows this."""

    def policy(self, state: Hashable) -> Floats:
        mix: Floats = self._final().joint[self.index[state]].sum(axis=1 - self.seat.player)
        return mix

    def value(self, state: Hashable) -> float:
        return float(self._final().values[self.index[state], self.seat.player])

    def q_value(self, state: Hashable, action: Any, other_action: Any) -> float:
        q = self._final().q
        assert q is not None
        return float(q[self.index[state], self.seat.player][self.pair(action, other_action)])

    def pair(self, action: Any, other_action: Any) -> tuple[int, int]:
        """A's action and B's, by number."""
        a, b = (other_action, action) if self.seat.player else (action, other_action)
        numbers = self.seat.game.action_numbers
        return numbers[0][a], numbers[1][b]

    def rewards(self, step: Step) -> tuple[float, float]:
        mine, theirs = step.reward, step.other_reward
        return (theirs, mine) if self.seat.player else (mine, theirs)

    def _final(self) -> Learned:
        self.final = self.final or self.learned()
        return self.final
