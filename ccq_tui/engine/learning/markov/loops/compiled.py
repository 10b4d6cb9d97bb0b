"""Training the built-in learners, in the compiled loop."""

from collections import Counter
from collections.abc import Hashable
from dataclasses import replace
from typing import Any

import numpy as np

from ccq_tui.engine.agents.agent import independent
from ccq_tui.engine.core.arrays import Floats
from ccq_tui.engine.core.chance import SECOND_SIGNAL, SIGNAL, key_of
from ccq_tui.engine.learning.markov import kernel
from ccq_tui.engine.learning.markov.kernel import HOLD, NEXT_A, NEXT_B, POLICY, STATE, STEP, UPDATES
from ccq_tui.engine.learning.markov.learners import Learner
from ccq_tui.engine.learning.markov.lesson import Lesson
from ccq_tui.engine.learning.markov.loops.planner import Planner, Samples
from ccq_tui.engine.learning.markov.loops.training import Training
from ccq_tui.engine.learning.markov.protocol import Seat, Step
from ccq_tui.engine.learning.markov.run import Learned
from ccq_tui.engine.markov.solver import StageSolver, constant_q

_ROOM = 4096  # updates of the tracked entry in one call


class QTables:
    """A built-in learner while it trains. It keeps both players' tables, whichever seat it has.

    One with a planner updates nothing as it moves. It obeys the policy that it is given.
    """

    def __init__(self, learner: Learner, lesson: Lesson, signal: int) -> None:
        settings, shape = lesson.settings, lesson.game.shape
        live, self._rows, self._columns = shape
        q = constant_q(shape, settings.initial) if lesson.table is None else lesson.table
        self.learner, self.solver = learner, StageSolver(learner.rule, learner.selection, q)
        self.planner = None
        if learner.plans:
            self.planner = Planner(shape, settings.steps, lesson.discount, q)
        if learner.own_table and lesson.table is not None:
            for player, count in enumerate(shape[1:]):
                self.solver.tables.q[:, player, :count] = lesson.table_for(player).mean(axis=2)
        self.visits = np.zeros(self.solver.tables.q.shape, dtype=np.int32)
        self.mixes = np.zeros((live if learner.climbs else 0, 2, 2, max(shape[1:])))
        for player, count in enumerate(shape[1:]):
            self.mixes[:, player, POLICY, :count] = 1 / count
        epsilon, epsilon_end = learner.epsilons(settings)
        alpha = 0.0 if learner.plans else settings.alpha
        self.side = kernel.Side(
            by_visits=settings.schedule == "visits" and not learner.plans,
            own_table=learner.own_table,
            on_policy=learner.on_policy,
            climbs=learner.climbs,
            signal=signal,
            epsilon_decay=settings.decay(epsilon, epsilon_end),
            rates=np.array([alpha, epsilon, settings.first_delta(live)]),
            visits=self.visits,
            mixes=self.mixes,
            stage=self.solver.stage,
            tables=self.solver.tables,
            scratch=self.solver.scratch,
        )

    def cell(self, player: int, a: int, b: int) -> int:
        """Where a player's table keeps a pair of actions."""
        return (a, b)[player] if self.learner.own_table else a * self._columns + b

    def learned(self) -> Learned:
        """From a copy with every state solved, and an entry for every pair of actions."""
        learner, kept = self.learner, self.solver.tables.q
        final = self.solver.resumed(learner.rule, learner.selection)
        if learner.own_table:
            final.q[:, 0] = kept[:, 0, : self._rows, None]
            final.q[:, 1] = kept[:, 1, None, : self._columns]
        joint, rescues = final.solve().joint, final.rescues + self.solver.rescues
        if learner.climbs:
            policies = self.mixes[:, :, POLICY]
            joint = independent(policies[:, 0, : self._rows], policies[:, 1, : self._columns])
        return Learned(joint, final.q, final.tables.values, rescues, learner.signalled)


class CompiledTraining(Training):
    def __init__(self, lesson: Lesson, signal: int = SIGNAL) -> None:
        super().__init__(lesson)
        game, settings, (state, a, b) = lesson.game, lesson.settings, lesson.tracked
        first = QTables(lesson.learner, lesson, signal)
        second = QTables(lesson.learner_b, lesson, SECOND_SIGNAL) if lesson.learner_b else None
        self.tables = [first, second] if second else [first]
        self._clock = np.zeros(HOLD + 1, dtype=np.int64)
        self._clock[[STATE, NEXT_A, NEXT_B, HOLD]] = -1
        self._room = np.zeros((_ROOM, 3))
        plan = kernel.Plan(
            key=key_of(settings.seed),
            discount=float(lesson.discount),
            alpha_decay=settings.decay(settings.alpha, settings.alpha_end),
            opponent=self.fixed_seat,
            fixed=np.ascontiguousarray(self.fixed),
            starts=self.starts,
            restart_after=self.restart_after,
            tracked_state=-1 if first.planner else state,
            tracked_cell=first.cell(0, a, b),
            clock=self._clock,
            seen=self.seen,
            updates=self._room,
        )
        self._arguments = game.model, first.side, second.side if second else None, plan
        kernel.learn(*self._arguments, 0)  # Loading the kernel is not learning time.
        self._begin_round()

    def learn(self, stop: int) -> None:
        if (failed := kernel.learn(*self._arguments, min(stop, self._round_ends))) >= 0:
            for tables in self.tables:
                tables.solver.solve_state(failed)
        if count := self._clock[UPDATES]:
            self.record(self._room[:count])
        self.step, self._clock[UPDATES] = int(self._clock[STEP]), 0
        if self.step == self._round_ends:
            self._begin_round()

    def _begin_round(self) -> None:
        """Let each planner choose the policy for its next round."""
        self._round_ends = self.lesson.settings.steps
        before = self.tracked_q()
        for tables in self.tables:
            if tables.planner:
                tables.solver.joint[:] = tables.planner.behaviour(self._samples(), self.step)
                tables.solver.tables.stale[:] = False
                self._round_ends = tables.planner.round_ends
        if (now := self.tracked_q()) != before:
            self.record(np.array([[self.step, abs(now - before), now]]))

    def tracked_q(self) -> float:
        """The tracked entry of A's as it stands, with nothing more solved."""
        first, (state, a, b) = self.tables[0], self.lesson.tracked
        return float((first.planner or first).solver.tables.q[state, 0, first.cell(0, a, b)])

    def _samples(self) -> Samples:
        """What has happened so far: the moves, what followed and how often, but no chances."""
        game, happened = self.lesson.game, np.flatnonzero(self.seen)
        target, reward = game.model.target[happened], game.model.reward[happened]
        return Samples(game.entries[happened], target, reward, self.seen[happened])

    def learned(self) -> Learned:
        a, *second = (
            x.planner.learned(self._samples()) if x.planner else x.learned() for x in self.tables
        )
        if not second:
            return a
        (b,) = second
        assert a.q is not None and b.q is not None
        return Learned(
            independent(a.joint.sum(axis=2), b.joint.sum(axis=1)),
            np.stack([a.q[:, 0], b.q[:, 1]], axis=1),
            np.stack([a.values[:, 0], b.values[:, 1]], axis=1),
            a.rescues + b.rescues,
        )


class BuiltInSeat(CompiledTraining):
    """A built-in learner in one seat of the plain loop, where it faces a user's own.

    Both loops make the same draws, so the compiled one needs only the other seat's actions.
    """

    def __init__(self, lesson: Lesson, seat: Seat) -> None:
        self._game, self._player = seat.game, seat.player
        self._moves: Counter[tuple[float, ...]] = Counter()  # the entry, its target and rewards
        self._final: Learned | None = None  # until it learns more
        alone = replace(lesson, learner=lesson.learners[seat.player], learner_b=None)
        signal = SECOND_SIGNAL if seat.player and lesson.learner_b else SIGNAL
        super().__init__(alone, signal)
        self._clock[HOLD] = 0

    def act(self, state: Hashable) -> Any:
        while self._clock[NEXT_A] < 0:
            self.learn(self.step + 1)
        return self._game.actions[self._player][self._clock[NEXT_A + self._player]]

    def observe(self, step: Step) -> None:
        game, self._final = self._game, None
        self._clock[NEXT_A], self._clock[NEXT_B] = a, b = self._pair(step.action, step.other_action)
        entry = game.entries[game.span(game.index[step.state], a, b).start]
        target = len(game.index) if step.ended else game.index[step.next_state]
        self._moves[entry, target, *self._seated(step.reward, step.other_reward)] += 1
        self._clock[HOLD] = hold = self.step + 1
        while self.step < hold:
            self.learn(hold + 1)

    def policy(self, state: Hashable) -> Floats:
        return np.asarray(self._solved().joint[self._game.index[state]].sum(axis=1 - self._player))

    def value(self, state: Hashable) -> float:
        return float(self._solved().values[self._game.index[state], self._player])

    def q_value(self, state: Hashable, action: Any, other_action: Any) -> float:
        q = self._solved().q
        assert q is not None
        return float(q[self._game.index[state], self._player][self._pair(action, other_action)])

    def _seated[T](self, mine: T, theirs: T) -> tuple[T, T]:
        """A's, and then B's."""
        return (theirs, mine) if self._player else (mine, theirs)

    def _pair(self, action: Any, other_action: Any) -> tuple[int, int]:
        (a, b), (rows, columns) = self._seated(action, other_action), self._game.action_numbers
        return rows[a], columns[b]

    def _solved(self) -> Learned:
        self._final = self._final or self.learned()
        return self._final

    def _samples(self) -> Samples:
        """As the seat saw them: outcomes that it cannot tell apart are one."""
        rows = np.array([(*move, times) for move, times in self._moves.items()]).reshape(-1, 5)
        entry, target, times = rows[:, [0, 1, 4]].T.astype(np.int64)
        return Samples(entry, target, rows[:, 2:4], times)
