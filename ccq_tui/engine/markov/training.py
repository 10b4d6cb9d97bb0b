"""What the compiled and the plain way of training share: the plan, the pace and the result."""

import time
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from ccq_tui.engine.arrays import Floats
from ccq_tui.engine.cancel import checkpoint
from ccq_tui.engine.errors import InputError
from ccq_tui.engine.markov.agent import Agent, independent
from ccq_tui.engine.markov.duration import horizon, restart_after
from ccq_tui.engine.markov.game import PLAYERS, MarkovGame
from ccq_tui.engine.markov.kernel.layout import CHANGE
from ccq_tui.engine.markov.learners import Learner, QLearner, require_suited
from ccq_tui.engine.markov.run import TRACE_POINTS, Run
from ccq_tui.engine.markov.settings import Settings

Report = Callable[[int], None]
_PIECE = 0.02  # seconds between two chances to cancel


@dataclass(frozen=True)
class Lesson:
    """Who learns what. One learner takes both seats, unless B has its own or one seat is fixed."""

    game: MarkovGame
    learner: Learner
    settings: Settings
    opponent: Agent | None = None
    learner_b: Learner | None = None

    def __post_init__(self) -> None:
        if self.opponent and self.learner_b:
            raise InputError("Give a second learner or a fixed opponent, but not both.")
        for learner in self.learners:
            require_suited(learner, self.game)
        horizon(self.game, self.discount)

    @property
    def learners(self) -> tuple[Learner, Learner]:
        return self.learner, self.learner_b or self.learner

    @property
    def discount(self) -> float:
        return self.game.discount if self.settings.discount is None else self.settings.discount

    @property
    def is_compiled(self) -> bool:
        return all(isinstance(learner, QLearner) for learner in self.learners)

    def over_seeds(self, count: int) -> list["Lesson"]:
        seeds = range(self.settings.seed, self.settings.seed + count)
        return [replace(self, settings=replace(self.settings, seed=seed)) for seed in seeds]

    def begin(self) -> "Training":
        from ccq_tui.engine.markov.compiled_loop import CompiledTraining
        from ccq_tui.engine.markov.plain_loop import PlainTraining

        return CompiledTraining(self) if self.is_compiled else PlainTraining(self)


class Learned(NamedTuple):
    joint: Floats
    q: Floats | None
    values: Floats
    rescues: int = 0
    signalled: bool = False


class Training(ABC):
    """The same seed gives the same result, however the steps are cut up."""

    def __init__(self, lesson: Lesson) -> None:
        self.lesson, game, settings = lesson, lesson.game, lesson.settings
        self.fixed_seat = 1 - PLAYERS.index(settings.seat) if lesson.opponent else -1
        self.fixed = lesson.opponent.mix(self.fixed_seat) if lesson.opponent else np.zeros((1, 1))
        self.restart_after = settings.restart_after or 0
        if settings.restart_after is None:
            mixes = (self.fixed if p == self.fixed_seat else game.uniform(p) for p in (0, 1))
            self.restart_after = restart_after(game, lesson.discount, independent(*mixes))
        starts = game.start_chances if settings.restart == "start" else np.ones(game.shape[0])
        self.starts = starts.cumsum() / starts.cumsum()[-1]
        self.trace = np.full((TRACE_POINTS, 2), -1.0)
        self.step, self.seconds, self._piece = 0, 0.0, 100
        self.curve: list[tuple[float, float]] = []

    @abstractmethod
    def learn(self, stop: int) -> None:
        """Move `step` on, as far as `stop` at the most."""

    @abstractmethod
    def learned(self) -> Learned:
        """What has been learned so far. Asking must not disturb the run."""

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
        lesson, learned = self.lesson, self.learned()
        points = np.flatnonzero(self.trace[:, CHANGE] >= 0)
        ends = np.minimum(np.ceil((points + 1) * lesson.settings.steps / TRACE_POINTS), self.step)
        second = lesson.learner_b
        return Run(
            game=lesson.game,
            name=f"{lesson.learner.title} and {second.title}" if second else lesson.learner.title,
            discount=lesson.discount,
            settings=replace(
                lesson.settings,
                learner=lesson.learner.name,
                learner_b=second.name if second else None,
            ),
            opponent=lesson.opponent.name if lesson.opponent else "",
            steps=self.step,
            seconds=self.seconds,
            trace=np.column_stack([ends, self.trace[points]]),
            curve=np.array(self.curve, dtype=float).reshape(-1, 2),
            **learned._asdict(),
        )

    def finish(self, report: Report | None = None) -> Run:
        self.advance(self.lesson.settings.steps, report)
        return self.result()
