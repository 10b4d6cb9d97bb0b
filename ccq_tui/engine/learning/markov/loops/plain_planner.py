"""The model-based learner in one seat of the plain loop, where it can face a user's own."""

from collections import Counter
from collections.abc import Hashable
from typing import Any

import numpy as np

from ccq_tui.engine.core.chance import ACTION, EXPLORE, choose
from ccq_tui.engine.learning.markov.loops.plain_seat import BuiltInSeat
from ccq_tui.engine.learning.markov.loops.planner import Planner, Samples
from ccq_tui.engine.learning.markov.protocol import Seat, Step
from ccq_tui.engine.learning.markov.run import Learned


class PlainPlanner(BuiltInSeat):
    def __init__(self, seat: Seat) -> None:
        super().__init__(seat)
        self.planner = Planner(seat.game.shape, seat.settings.steps, seat.discount, seat.initial)
        self._seen: Counter[tuple[float, ...]] = Counter()
        self._joint = self.planner.behaviour(self._samples(), 0)

    def act(self, state: Hashable) -> Any:
        seat, draws = self.seat, self.draws.at(self.seat.step)
        if draws[EXPLORE + seat.player] < seat.epsilon:
            return seat.actions[int(draws[ACTION + seat.player] * len(seat.actions))]
        joint = self._joint[self.index[state]]
        cell = choose(joint.ravel().tolist(), draws[self.signal])
        return seat.actions[divmod(cell, joint.shape[1])[seat.player]]

    def observe(self, step: Step) -> None:
        target = len(self.index) if step.ended else self.index[step.next_state]
        actions = self.pair(step.action, step.other_action)
        self._seen[self.index[step.state], *actions, target, *self.rewards(step)] += 1
        self.final = None
        if self.seat.step + 1 == self.planner.round_ends:
            self._joint = self.planner.behaviour(self._samples(), self.seat.step + 1)

    def latest_q(self, state: int, a: int, b: int) -> float:
        return float(self.planner.solver.q[state, self.seat.player, a, b])

    def learned(self) -> Learned:
        return self.planner.learned(self._samples())

    def _samples(self) -> Samples:
        rows = np.array([(*move, times) for move, times in self._seen.items()]).reshape(-1, 7)
        state, a, b, target, times = rows[:, [0, 1, 2, 3, 6]].T.astype(np.int64)
        entry = np.ravel_multi_index((state, a, b), self.seat.game.shape)
        return Samples(entry, target, rows[:, 4:6], times)
