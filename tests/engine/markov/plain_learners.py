"""The built-in learners' rules in plain Python, as a check on the compiled loop.

They make the same draws, and stand in for `BuiltInSeat` in the plain loop.
"""

from collections import Counter

import numpy as np

from ccq_tui.engine.core.chance import ACTION, EXPLORE, SECOND_SIGNAL, SIGNAL, Draws, choose
from ccq_tui.engine.learning.markov.kernel import POLICY, climb
from ccq_tui.engine.learning.markov.lesson import tracked_by
from ccq_tui.engine.learning.markov.loops.compiled import QTables
from ccq_tui.engine.learning.markov.loops.planner import Planner, Samples


class PlainSeat:
    def __init__(self, seat):
        self.seat, self.index, self.draws = seat, seat.game.index, Draws(seat.settings.seed)
        self.signal = SECOND_SIGNAL if seat.player and seat.settings.learner_b else SIGNAL
        self.final = None  # until it learns more

    def policy(self, state):
        return self._final().joint[self.index[state]].sum(axis=1 - self.seat.player)

    def value(self, state):
        return float(self._final().values[self.index[state], self.seat.player])

    def q_value(self, state, action, other_action):
        q = self._final().q
        return float(q[self.index[state], self.seat.player][self.pair(action, other_action)])

    def pair(self, action, other_action):
        """A's action and B's, by number."""
        a, b = (other_action, action) if self.seat.player else (action, other_action)
        numbers = self.seat.game.action_numbers
        return numbers[0][a], numbers[1][b]

    def rewards(self, step):
        mine, theirs = step.reward, step.other_reward
        return (theirs, mine) if self.seat.player else (mine, theirs)

    def _final(self):
        self.final = self.final or self.learned()
        return self.final


class PlainQ(PlainSeat):
    def __init__(self, lesson, seat):
        super().__init__(seat)
        self.learner = lesson.learners[seat.player]
        self.tables = QTables(self.learner, lesson, self.signal)
        self.q, self._counts = self.tables.solver.tables.q, seat.game.shape[1:]
        settings = seat.settings
        self._delta = settings.first_delta(seat.game.shape[0])
        self._decay = settings.decay(settings.alpha, settings.alpha_end)
        self._planned = None

    def act(self, state):
        planned, self._planned = self._planned, None
        if planned is None:
            planned = self._behave(self.seat.player, self.index[state], self.seat.step)
        return self.seat.actions[planned]

    def observe(self, step):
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

    def tracked_q(self):
        state, a, b = tracked_by(self.seat.game, self.seat.settings)
        return float(self.q[state, self.seat.player, self.tables.cell(self.seat.player, a, b)])

    def learned(self):
        return self.tables.learned()

    def _own_row(self, player, state):
        return self.q[state, player, : self._counts[player]].tolist()

    def _behave(self, player, state, step):
        draws, solver = self.draws.at(step), self.tables.solver
        follows = self.seat.epsilon < 1 and not self.learner.own_table
        if follows:
            solver.solve_state(state)
        if draws[EXPLORE + player] < self.seat.epsilon:
            return int(draws[ACTION + player] * self._counts[player])
        if follows:
            cell = choose(solver.tables.joint[state].tolist(), draws[self.signal])
            return divmod(cell, self._counts[1])[player]
        if self.learner.climbs:
            mix = self.tables.mixes[state, player, POLICY, : self._counts[player]]
            return choose(mix.tolist(), draws[ACTION + player])
        row = self._own_row(player, state)
        top = max(row)
        best = [action for action, value in enumerate(row) if value == top]
        return best[int(draws[ACTION + player] * len(best))]

    def _values(self, state, step):
        if self.learner.on_policy:
            chosen = [self._behave(player, state, self.seat.step + 1) for player in (0, 1)]
            self._planned = None if step.cut_off else chosen[self.seat.player]
            return [self.q[state, player, chosen[player]] for player in (0, 1)]
        if self.learner.own_table:
            return [max(self._own_row(player, state)) for player in (0, 1)]
        self.tables.solver.solve_state(state)
        return list(self.tables.solver.tables.values[state])


class PlainPlanner(PlainSeat):
    def __init__(self, seat):
        super().__init__(seat)
        self.planner = Planner(seat.game.shape, seat.settings.steps, seat.discount, seat.initial)
        self._seen = Counter()
        self._joint = self.planner.behaviour(self._samples(), 0)

    def act(self, state):
        seat, draws = self.seat, self.draws.at(self.seat.step)
        if draws[EXPLORE + seat.player] < seat.epsilon:
            return seat.actions[int(draws[ACTION + seat.player] * len(seat.actions))]
        joint = self._joint[self.index[state]]
        cell = choose(joint.ravel().tolist(), draws[self.signal])
        return seat.actions[divmod(cell, joint.shape[1])[seat.player]]

    def observe(self, step):
        target = len(self.index) if step.ended else self.index[step.next_state]
        actions = self.pair(step.action, step.other_action)
        self._seen[self.index[step.state], *actions, target, *self.rewards(step)] += 1
        self.final = None
        if self.seat.step + 1 == self.planner.round_ends:
            self._joint = self.planner.behaviour(self._samples(), self.seat.step + 1)

    def tracked_q(self):
        state, a, b = tracked_by(self.seat.game, self.seat.settings)
        return float(self.planner.solver.q[state, self.seat.player, a, b])

    def learned(self):
        return self.planner.learned(self._samples())

    def _samples(self):
        rows = np.array([(*move, times) for move, times in self._seen.items()]).reshape(-1, 7)
        state, a, b, target, times = rows[:, [0, 1, 2, 3, 6]].T.astype(np.int64)
        entry = np.ravel_multi_index((state, a, b), self.seat.game.shape)
        return Samples(entry, target, rows[:, 4:6], times)


def take_seat(lesson, seat):
    learner = lesson.learners[seat.player]
    return PlainPlanner(seat) if learner.plans else PlainQ(lesson, seat)
