"""Training the built-in learners, in the compiled loop."""

import numpy as np

from ccq_tui.engine.markov.agent import independent
from ccq_tui.engine.markov.kernel.chance import SECOND_SIGNAL, SIGNAL, key_of
from ccq_tui.engine.markov.kernel.layout import STEP, Habits, Plan, Progress, Side
from ccq_tui.engine.markov.kernel.loop import learn
from ccq_tui.engine.markov.learners import QLearner
from ccq_tui.engine.markov.q_tables import QTables
from ccq_tui.engine.markov.training import Learned, Lesson, Training


class CompiledTraining(Training):
    def __init__(self, lesson: Lesson) -> None:
        super().__init__(lesson)
        game, settings = lesson.game, lesson.settings
        learners = [x for x in (lesson.learner, lesson.learner_b) if isinstance(x, QLearner)]
        self.tables = [QTables(learner, game, settings.initial) for learner in learners]
        sides = [self._side(*pair) for pair in zip(self.tables, (SIGNAL, SECOND_SIGNAL))]
        plan = Plan(
            key=key_of(settings.seed),
            steps=settings.steps,
            discount=float(lesson.discount),
            alpha_decay=settings.decay(settings.alpha, settings.alpha_end),
            rows=game.shape[1],
            columns=game.shape[2],
            opponent=self.fixed_seat,
            restart_after=self.restart_after,
            tracked_state=game.home,
            tracked_cell=self.tables[0].cell(0, *game.tracked),
        )
        self._clock = np.array([0, -1, -1, -1, 0], dtype=np.int64)
        progress = Progress(self._clock, self.starts, np.ascontiguousarray(self.fixed), self.trace)
        self._arguments = game.model, sides[0], sides[1] if sides[1:] else None, plan, progress
        learn(*self._arguments, 0)  # Loading the kernel is not learning time.

    def _side(self, tables: QTables, signal: int) -> Side:
        settings, learner, solver = self.lesson.settings, tables.learner, tables.solver
        epsilon, epsilon_end = settings.epsilons(learner.turns_greedy)
        habits = Habits(
            by_visits=settings.schedule == "visits",
            own_table=learner.own_table,
            on_policy=learner.on_policy,
            signal=signal,
            epsilon_decay=settings.decay(epsilon, epsilon_end),
            rates=np.array([settings.alpha, epsilon]),
            visits=tables.visits,
        )
        return Side(habits, solver.stage, solver.tables, solver.scratch)

    def learn(self, stop: int) -> None:
        if (failed := learn(*self._arguments, stop)) >= 0:
            for tables in self.tables:
                tables.solver.solve_state(failed)
        self.step = int(self._clock[STEP])

    def learned(self) -> Learned:
        solved = [tables.solved() for tables in self.tables]
        rescues = sum(x.rescues for x in solved) + sum(x.solver.rescues for x in self.tables)
        a, b = solved[0], solved[-1]
        if a is b:
            return Learned(a.joint, a.q, a.tables.values, rescues, self.tables[0].learner.signalled)
        return Learned(
            independent(a.joint.sum(axis=2), b.joint.sum(axis=1)),
            np.stack([a.q[:, 0], b.q[:, 1]], axis=1),
            np.stack([a.tables.values[:, 0], b.tables.values[:, 1]], axis=1),
            rescues,
        )
