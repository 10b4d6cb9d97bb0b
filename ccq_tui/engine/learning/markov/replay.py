"""Filling in what a run did not record, by training it again from its seed."""

from dataclasses import replace

import numpy as np

from ccq_tui.engine.learning.markov.learners import LEARNERS
from ccq_tui.engine.learning.markov.learning_curves import begin, train_all
from ccq_tui.engine.learning.markov.lesson import Lesson
from ccq_tui.engine.learning.markov.run import Run

_QUICK = 3  # seconds of learning


def with_updates(run: Run) -> Run:
    """With every update of the tracked entry, if the run can be repeated."""
    lesson = _lesson(run) if run.updates is None else None
    if lesson is None or (lesson := lesson.keeping_updates()).settings.updates != "all":
        return run
    (training := begin(lesson)).advance(run.steps)
    again = training.result()
    return replace(run, updates=again.updates) if _same(run, again) else run


def with_curve(run: Run) -> Run:
    """With its exploitability along the way if that is quick to find, or else at the end."""
    if len(run.curve):
        return run
    if run.seconds < _QUICK and (lesson := _lesson(run)):
        (again,) = train_all([lesson], measure=True)
        if _same(run, again):
            return replace(run, curve=again.curve, visits=again.visits)
    return replace(run, curve=np.array([[run.steps, run.exploitability]]))


def _lesson(run: Run) -> Lesson | None:
    """None with a user's learner or a fixed opponent, which a run does not hold."""
    settings = run.settings
    first, second = (LEARNERS.get(name or "") for name in (settings.learner, settings.learner_b))
    if run.opponent or not first or (settings.learner_b and not second):
        return None
    return Lesson(run.game, first, settings, learner_b=second)


def _same(run: Run, again: Run) -> bool:
    pairs = (run.trace, again.trace), (run.values, again.values)
    return all(a.shape == b.shape and np.allclose(a, b, atol=1e-6) for a, b in pairs)
