"""Training the built-in learners, in the compiled loop."""

import numpy as np

from ccq_tui.engine.agents.agent import independent
from ccq_tui.engine.core.chance import SECOND_SIGNAL, SIGNAL, key_of
from ccq_tui.engine.learning.markov.kernel.loop import (
    STEP,
    UPDATES,
    Habits,
    LoopState,
    Plan,
    Side,
    learn,
)
from ccq_tui.engine.learning.markov.learners import Q_LEARNERS, Learner, QLearner
from ccq_tui.engine.learning.markov.lesson import Lesson
from ccq_tui.engine.learning.markov.loops.planner import Planner, Samples
from ccq_tui.engine.learning.markov.loops.q_tables import QTables
from ccq_tui.engine.learning.markov.loops.training import Training
from ccq_tui.engine.learning.markov.run import Learned

_ROOM = 4096  # updates of the tracked entry in one call


class CompiledTraining(Training):
    """A side with a planner updates nothing as it moves. It obeys the policy that it is given."""

    def __init__(self, lesson: Lesson) -> None:
        super().__init__(lesson)
        game, settings = lesson.game, lesson.settings
        self.tables: list[QTables] = []
        self._planners: dict[int, Planner] = {}
        self._round_ends = 0
        first = self._side(lesson.learner, SIGNAL)
        second = self._side(lesson.learner_b, SECOND_SIGNAL) if lesson.learner_b else None
        state, a, b = lesson.tracked
        plan = Plan(
            key=key_of(settings.seed),
            discount=float(lesson.discount),
            alpha_decay=settings.decay(settings.alpha, settings.alpha_end),
            rows=game.shape[1],
            columns=game.shape[2],
            opponent=self.fixed_seat,
            restart_after=self.restart_after,
            tracked_state=-1 if 0 in self._planners else state,
            tracked_cell=self.tables[0].cell(0, a, b),
        )
        clock = np.array([0, -1, -1, -1, 0, 0], dtype=np.int64)
        fixed = np.ascontiguousarray(self.fixed)
        self._progress = LoopState(clock, self.starts, fixed, self.seen, np.zeros((_ROOM, 3)))
        self._arguments = game.model, first, second, plan, self._progress
        learn(*self._arguments, 0)  # Loading the kernel is not learning time.
        self._begin_round()

    def _side(self, learner: Learner, signal: int) -> Side:
        game, settings = self.lesson.game, self.lesson.settings
        epsilon, epsilon_end = learner.epsilons(settings)
        updates = isinstance(learner, QLearner)
        if not isinstance(learner, QLearner):
            planner = Planner(game.shape, settings.steps, self.lesson.discount, settings.initial)
            self._planners[len(self.tables)], learner = planner, Q_LEARNERS["friend-q"]
        self.tables.append(tables := QTables(learner, game, settings.initial))
        alpha = settings.alpha if updates else 0.0
        habits = Habits(
            by_visits=updates and settings.schedule == "visits",
            own_table=learner.own_table,
            on_policy=learner.on_policy,
            climbs=learner.climbs,
            signal=signal,
            epsilon_decay=settings.decay(epsilon, epsilon_end),
            rates=np.array([alpha, epsilon, settings.first_delta(game.shape[0])]),
            visits=tables.visits,
            mixes=tables.mixes,
        )
        return Side(habits, tables.solver.stage, tables.solver.tables, tables.solver.scratch)

    def learn(self, stop: int) -> None:
        if (failed := learn(*self._arguments, min(stop, self._round_ends))) >= 0:
            for tables in self.tables:
                tables.solver.solve_state(failed)
        clock = self._progress.clock
        self.record(self._progress.updates[: clock[UPDATES]])
        self.step, clock[UPDATES] = int(clock[STEP]), 0
        if self.step == self._round_ends:
            self._begin_round()

    def _begin_round(self) -> None:
        self._round_ends = self.lesson.settings.steps
        for side, planner in self._planners.items():
            state, a, b = self.lesson.tracked
            before, solver = planner.solver.q[state, 0, a, b], self.tables[side].solver
            solver.joint[:] = planner.behaviour(self._samples(), self.step)
            solver.tables.stale[:] = False
            self._round_ends = planner.round_ends
            if side == 0 and (now := planner.solver.q[state, 0, a, b]) != before:
                self.record(np.array([[self.step, abs(now - before), now]]))

    def _samples(self) -> Samples:
        """What has happened so far: the moves, what followed and how often, but no chances."""
        game, happened = self.lesson.game, np.flatnonzero(self.seen)
        target, reward = game.model.target[happened], game.model.reward[happened]
        return Samples(game.entries[happened], target, reward, self.seen[happened])

    def learned(self) -> Learned:
        a, *second = (
            self._planners[side].learned(self._samples())
            if side in self._planners
            else tables.learned()
            for side, tables in enumerate(self.tables)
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
