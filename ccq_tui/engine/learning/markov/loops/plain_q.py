"""A Q learner in one seat of the plain loop, where it can face a user's own."""

from collections.abc import Hashable
from typing import Any

from ccq_tui.engine.core.chance import (
    ACTION,
    EXPLORE,
    choose,
)
from ccq_tui.engine.learning.markov.kernel.climbing import POLICY, climb
from ccq_tui.engine.learning.markov.learners import QLearner
from ccq_tui.engine.learning.markov.loops.plain_seat import BuiltInSeat
from ccq_tui.engine.learning.markov.loops.q_tables import QTables
from ccq_tui.engine.learning.markov.protocol import Seat, Step
from ccq_tui.engine.learning.markov.run import Learned


class PlainQ(BuiltInSeat):
    def __init__(self, learner: QLearner, seat: Seat) -> None:
        super().__init__(seat)
        self.learner, self.tables = learner, QTables(learner, seat.game, seat.initial)
        self.q, self._counts = self.tables.solver.tables.q, seat.game.shape[1:]
        settings = seat.settings
        self._delta, self._decay = (
            settings.first_delta(seat.game.shape[0]),
            settings.decay(settings.alpha, settings.alpha_end),
        )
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
