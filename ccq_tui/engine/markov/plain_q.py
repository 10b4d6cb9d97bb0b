"""A built-in learner in one seat of the plain loop, where it can face a user's own."""

from collections.abc import Hashable
from typing import Any

from ccq_tui.engine.arrays import Floats
from ccq_tui.engine.markov.kernel.chance import (
    ACTION,
    EXPLORE,
    SECOND_SIGNAL,
    SIGNAL,
    Draws,
    choose,
)
from ccq_tui.engine.markov.learners import QLearner
from ccq_tui.engine.markov.protocol import Seat, Step
from ccq_tui.engine.markov.q_tables import QTables
from ccq_tui.engine.markov.solver import StageSolver


class PlainQ:
    """It makes the same draws as the compiled loop, so each checks the other."""

    def __init__(self, learner: QLearner, seat: Seat) -> None:
        self.learner, self.seat, self.index = learner, seat, seat.game.index
        self.tables = QTables(learner, seat.game, seat.settings.initial)
        self.q, self.draws = self.tables.solver.tables.q, Draws(seat.settings.seed)
        self.numbers = [{name: n for n, name in enumerate(side)} for side in seat.game.actions]
        self.signal = SECOND_SIGNAL if seat.player and seat.settings.learner_b else SIGNAL
        self._planned: int | None = None
        self._solved: StageSolver | None = None

    def act(self, state: Hashable) -> Any:
        planned, self._planned = self._planned, None
        if planned is None:
            planned = self._behave(self.seat.player, self.index[state], self.seat.step)
        return self.seat.actions[planned]

    def observe(self, step: Step) -> None:
        seat, state = self.seat, self.index[step.state]
        a, b = self._joint(step.action, step.other_action)
        rewards = (
            (step.other_reward, step.reward) if seat.player else (step.reward, step.other_reward)
        )
        values = [0.0, 0.0] if step.ended else self._values(self.index[step.next_state], step)
        for player in (0, 1):
            entry = state, player, self.tables.cell(player, a, b)
            self.tables.visits[entry] += 1
            alpha = (
                seat.alpha if seat.settings.schedule == "decay" else 1 / self.tables.visits[entry]
            )
            old = self.q[entry]
            self.q[entry] = old + alpha * (rewards[player] + seat.discount * values[player] - old)
            if self.q[entry] != old:
                self.tables.solver.tables.stale[state] = True
        self._solved = None

    def policy(self, state: Hashable) -> Floats:
        mix: Floats = self._final().joint[self.index[state]].sum(axis=1 - self.seat.player)
        return mix

    def value(self, state: Hashable) -> float:
        return float(self._final().tables.values[self.index[state], self.seat.player])

    def q_value(self, state: Hashable, action: Any, other_action: Any) -> float:
        cell = self.tables.cell(self.seat.player, *self._joint(action, other_action))
        return float(self.q[self.index[state], self.seat.player, cell])

    def _final(self) -> StageSolver:
        self._solved = self._solved or self.tables.solved()
        return self._solved

    def _joint(self, action: Any, other_action: Any) -> tuple[int, int]:
        a, b = (other_action, action) if self.seat.player else (action, other_action)
        return self.numbers[0][a], self.numbers[1][b]

    def _own_row(self, player: int, state: int) -> list[float]:
        row: list[float] = self.q[state, player, : len(self.numbers[player])].tolist()
        return row

    def _behave(self, player: int, state: int, step: int) -> int:
        draws, solver = self.draws.at(step), self.tables.solver
        follows = self.seat.epsilon < 1 and not self.learner.own_table
        if follows:
            solver.solve_state(state)
        if draws[EXPLORE + player] < self.seat.epsilon:
            return int(draws[ACTION + player] * len(self.numbers[player]))
        if follows:
            cell = choose(solver.tables.joint[state].tolist(), draws[self.signal])
            return divmod(cell, self.tables.columns)[player]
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
