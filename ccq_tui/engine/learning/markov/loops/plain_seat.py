"""The built-in learners in one seat of the plain loop, where they can face a user's own."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Hashable
from typing import Any

import numpy as np

from ccq_tui.engine.core.arrays import Floats
from ccq_tui.engine.core.chance import ACTION, EXPLORE, SECOND_SIGNAL, SIGNAL, Draws, choose
from ccq_tui.engine.learning.markov.kernel.climbing import POLICY, climb
from ccq_tui.engine.learning.markov.learners import Learner, OwnLearner, QLearner
from ccq_tui.engine.learning.markov.loops.planner import Planner, Samples
from ccq_tui.engine.learning.markov.loops.q_tables import QTables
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


class PlainQ(BuiltInSeat):
    def __init__(self, learner: QLearner, seat: Seat) -> None:
        super().__init__(seat)
        self.learner, self.tables = learner, QTables(learner, seat.game, seat.initial)
        self.q, self._counts = self.tables.solver.tables.q, seat.game.shape[1:]
        settings = seat.settings
        self._delta = settings.first_delta(seat.game.shape[0])
        self._decay = settings.decay(settings.alpha, settings.alpha_end)
        self._planned: int | None = None

    def act(self, state: Hashable) -> Any:
        planned, self._planned = self._planned, None
        if planned is None:
            planned = self._behave(self.seat.player, self.index[state], self.seat.step)
        return self.seat.actions[planned]

    def observe(self, step: Step) -> None:
        seat, state, tables = self.seat, self.index[step.state], self.tables
        (a, b), rewards = self.pair(step.action, step.other_action), self.rewards(step)
        values = [0.0, 0.0] if step.ended else self._values(self.index[step.next_state], step)
        for player in (0, 1):
            entry = state, player, tables.cell(player, a, b)
            tables.visits[entry] += 1
            alpha = seat.alpha if seat.settings.schedule == "decay" else 1 / tables.visits[entry]
            old = self.q[entry]
            self.q[entry] = old + alpha * (rewards[player] + seat.discount * values[player] - old)
            if self.q[entry] != old:
                tables.solver.tables.stale[state] = True
            if self.learner.climbs:
                own = state, player
                climb(self.q[own], tables.mixes[own], self._counts[player], self._delta)
        self._delta *= self._decay
        self.final = None

    def latest_q(self, state: int, a: int, b: int) -> float:
        return float(self.q[state, self.seat.player, self.tables.cell(self.seat.player, a, b)])

    def learned(self) -> Learned:
        return self.tables.learned()

    def _own_row(self, player: int, state: int) -> list[float]:
        row: list[float] = self.q[state, player, : self._counts[player]].tolist()
        return row

    def _behave(self, player: int, state: int, step: int) -> int:
        draws, solver = self.draws.at(step), self.tables.solver
        follows = self.seat.epsilon < 1 and not self.learner.own_table
        if follows:
            solver.solve_state(state)
        if draws[EXPLORE + player] < self.seat.epsilon:
            return int(draws[ACTION + player] * self._counts[player])
        if follows:
            cell = choose(solver.tables.joint[state].tolist(), draws[self.signal])
            return divmod(cell, self.tables.columns)[player]
        if self.learner.climbs:
            mix = self.tables.mixes[state, player, POLICY, : self._counts[player]]
            return choose(mix.tolist(), draws[ACTION + player])
        row = self._own_row(player, state)
        top = max(row)
        best = [action for action, value in enumerate(row) if value == top]
        return best[int(draws[ACTION + player] * len(best))]

    def _values(self, state: int, step: Step) -> list[float]:
        if self.learner.on_policy:
            chosen = [self._behave(player, state, self.seat.step + 1) for player in (0, 1)]
            self._planned = None if step.cut_off else chosen[self.seat.player]
            return [self.q[state, player, chosen[player]] for player in (0, 1)]
        if self.learner.own_table:
            return [max(self._own_row(player, state)) for player in (0, 1)]
        self.tables.solver.solve_state(state)
        return list(self.tables.solver.tables.values[state])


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


def take_seat(learner: Learner, seat: Seat) -> Any:
    """An object that acts and observes for one player."""
    if isinstance(learner, OwnLearner):
        return learner.make(seat)
    return PlainQ(learner, seat) if isinstance(learner, QLearner) else PlainPlanner(seat)
