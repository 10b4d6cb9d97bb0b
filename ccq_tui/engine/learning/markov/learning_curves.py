"""Training lessons with their curves, and repeating a run for the curves that it lacks."""

import time
from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from ccq_tui.engine.agents.exploitability import exploitability
from ccq_tui.engine.core.cancel import on_all_cores, progress
from ccq_tui.engine.core.text import records_csv
from ccq_tui.engine.learning.markov.learners import LEARNERS
from ccq_tui.engine.learning.markov.lesson import MAX_KEPT_STEPS, Lesson
from ccq_tui.engine.learning.markov.loops.plain import PlainTraining
from ccq_tui.engine.learning.markov.loops.training import Training
from ccq_tui.engine.learning.markov.run import TRACE_POINTS, Run, obstacle
lazy from ccq_tui.engine.learning.markov.loops.compiled import CompiledTraining

Publish = Callable[[Run], None]
_PATIENCE = 0.5  # seconds of learning between two looks at a run
_QUICK = 3  # seconds of learning that are worth repeating for a curve
SHORT = 10**6  # steps that are worth it too, however busy the machine was


def begin(lesson: Lesson) -> Training:
    return CompiledTraining(lesson) if lesson.is_compiled else PlainTraining(lesson)


def train_all(
    lessons: Sequence[Lesson], *, measure: bool = False, publish: Publish | None = None
) -> list[Run]:
    """Train each lesson, and report progress, which goes back when a longer try begins.

    `publish` gets each run again after every measurement, and in any long gap between two.
    """

    def train(lesson: Lesson) -> Run:
        settings = lesson.settings

        def report(steps: int) -> None:
            progress(steps / settings.steps / len(lessons))

        if settings.until is None and not measure:
            return begin(lesson).finish(report)
        run = _measured(lesson, report, publish)
        longer = lesson.longer() if settings.until and not run.arrived else None
        if longer and not obstacle([run], settings.until or 0):
            report(-run.steps)
            return train(longer)
        report(settings.steps - run.steps)
        return run

    # In plain Python, threads would only take turns.
    if len(lessons) > 1 and all(lesson.is_compiled for lesson in lessons):
        return on_all_cores(train, lessons)
    return list(map(train, lessons))


def _measured(lesson: Lesson, report: Callable[[int], None], publish: Publish | None) -> Run:
    training, steps = begin(lesson), lesson.settings.steps
    curve: list[tuple[int, float]] = []
    due = _PATIENCE

    def measure() -> Run:
        nonlocal due
        started, run = time.perf_counter(), training.result()
        run = replace(run, curve=np.array([*curve, (run.steps, exploitability(run))]))
        due = training.seconds + max(_PATIENCE, 5 * (time.perf_counter() - started))
        if publish and run.steps:
            publish(run)
        return run

    def heard(count: int) -> None:
        report(count)
        if publish and training.seconds > due:
            measure()

    # A long run is measured more often, so that its charts still move.
    count = min(max(steps // 400_000, 25), TRACE_POINTS - 1)
    for step in sorted({steps * k // count for k in range(count + 1)}):
        training.advance(step, heard)
        run = measure()
        curve.append((step, run.exploitability))
        if step and run.arrived:
            break
    return run


def runs_csv(runs: Sequence[Run]) -> str:
    return records_csv(record for run in runs for record in run.curves())


def with_updates(run: Run) -> Run:
    """With every update of the tracked entry, if the run can be repeated."""
    lesson = _lesson(run)
    if run.updates is not None or lesson is None or run.settings.steps > MAX_KEPT_STEPS:
        return run
    training = begin(lesson.keeping_updates())
    training.advance(run.steps)
    again = training.result()
    return replace(run, updates=again.updates) if _same(run, again) else run


def with_curve(run: Run) -> Run:
    """With its exploitability along the way if that is quick to find, or else at the end."""
    if len(run.curve):
        return run
    quick = run.settings.steps <= SHORT or (
        run.steps == run.settings.steps and run.seconds < _QUICK
    )
    if quick and (lesson := _lesson(run)):
        (again,) = train_all([lesson], measure=True)
        if _same(run, again):
            return replace(run, curve=again.curve, visits=again.visits)
    return replace(run, curve=np.array([[run.steps, run.exploitability]]))


def _lesson(run: Run) -> Lesson | None:
    """None with a user's learner, a fixed opponent or a first table, which a run does not hold."""
    settings = run.settings
    first, second = (LEARNERS.get(name or "") for name in (settings.learner, settings.learner_b))
    if run.opponent or run.own_settings or not first or (settings.learner_b and not second):
        return None
    return Lesson(run.game, first, settings, learner_b=second)


def _same(run: Run, again: Run) -> bool:
    pairs = (run.trace, again.trace), (run.values, again.values)
    return all(a.shape == b.shape and np.allclose(a, b, atol=1e-6) for a, b in pairs)
