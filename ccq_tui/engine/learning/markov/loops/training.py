"""What the compiled and the plain way of training share: the pace, the records and the result."""

import time
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from ccq_tui.engine.agents.agent import independent
from ccq_tui.engine.agents.exploitability import response_gains
from ccq_tui.engine.agents.value_iteration import earnings
from ccq_tui.engine.core.arrays import Floats
from ccq_tui.engine.core.cancel import checkpoint
from ccq_tui.engine.learning.markov.lesson import Lesson
from ccq_tui.engine.learning.markov.run import TRACE_POINTS, Learned, Run
from ccq_tui.engine.markov.duration import restart_after
from ccq_tui.engine.markov.game import PLAYERS

Report = Callable[[int], None]
WHEN, CHANGE, VALUE = range(3)  # the columns of an update
_PIECE = 0.02  # seconds between two chances to cancel


class Training(ABC):
    """The same seed gives the same result, however the steps are cut up."""

    def __init__(self, lesson: Lesson) -> None:
        self.lesson, game, settings = lesson, lesson.game, lesson.settings
        self.fixed_seat = 1 - PLAYERS.index(settings.seat) if lesson.opponent else -1
        self.fixed = lesson.opponent.mix(self.fixed_seat) if lesson.opponent else np.zeros((1, 1))
        self.restart_after = settings.restart_after or 0
        if settings.restart_after is None:
            joint = self._against(game.uniform) if lesson.opponent else None
            self.restart_after = restart_after(game, lesson.discount, joint)
        starts = game.start_chances if settings.restart == "start" else np.ones(game.shape[0])
        self.starts = starts.cumsum() / starts.cumsum()[-1]
        self.seen = np.zeros(len(game.model.target), dtype=np.int64)  # each outcome, how often
        self._trace, self._updates = np.full((TRACE_POINTS, 3), -1.0), [np.zeros((0, 3))]
        self.step, self.seconds, self._piece = 0, 0.0, 100

    @abstractmethod
    def learn(self, stop: int) -> None:
        """Move `step` on, as far as `stop` at the most."""

    @abstractmethod
    def learned(self) -> Learned:
        """What has been learned so far. Asking must not disturb the run."""

    def record(self, updates: Floats) -> None:
        """Take in the tracked entry's next updates: the step, the change and the new value."""
        settings = self.lesson.settings
        points = (updates[:, WHEN].astype(np.int64) - 1) * TRACE_POINTS // settings.steps
        np.maximum.at(self._trace[:, CHANGE], points, updates[:, CHANGE])
        last = np.diff(points, append=TRACE_POINTS) > 0
        self._trace[points[last], VALUE] = updates[last, VALUE]
        if settings.updates == "all":
            self._updates.append(updates.copy())

    def advance(self, until: int, report: Report | None = None) -> None:
        """Learn up to a step. `report` hears how many steps each piece added."""
        until = min(until, self.lesson.settings.steps)
        while (before := self.step) < until:
            checkpoint()
            started = time.perf_counter()
            self.learn(min(before + self._piece, until))
            self.seconds += (took := time.perf_counter() - started)
            self._piece = 1 + int((self.step - before + 1) * min(_PIECE / max(took, 1e-9), 4))
            if report:
                report(self.step - before)

    def result(self) -> Run:
        lesson, game, learned = self.lesson, self.lesson.game, self.learned()
        points = np.flatnonzero(self._trace[:, CHANGE] >= 0)
        ends = np.minimum(np.ceil((points + 1) * lesson.settings.steps / TRACE_POINTS), self.step)
        first, second = lesson.learner, lesson.learner_b
        name_b = second.name if second else None
        settings = replace(lesson.settings, learner=first.name, learner_b=name_b)
        run = Run(
            game=game,
            name=f"{first.title} and {second.title}" if second else first.title,
            discount=lesson.discount,
            settings=settings,
            label=first.label,
            own_settings=lesson.own_settings,
            opponent=lesson.opponent.name if lesson.opponent else "",
            steps=self.step,
            seconds=self.seconds,
            trace=np.column_stack([ends, self._trace[points, CHANGE:]]),
            updates=np.vstack(self._updates) if lesson.settings.updates == "all" else None,
            visits=np.add.reduceat(self.seen, game.model.first[:-1]).reshape(game.shape),
            curve=np.zeros((0, 2)),
            **learned._asdict(),
        )
        if not lesson.opponent:
            return run
        joint = self._against(run.mix)
        missed = float(response_gains(game, joint)[1 - self.fixed_seat])
        return replace(run, shortfall=missed, against_opponent=earnings(game, joint, run.discount))

    def _against(self, mix: Callable[[int], Floats]) -> Floats:
        """The joint policy of the fixed opponent and the other seat's mix."""
        return independent(*(self.fixed if p == self.fixed_seat else mix(p) for p in (0, 1)))

    def finish(self, report: Report | None = None) -> Run:
        self.advance(self.lesson.settings.steps, report)
        return self.result()
