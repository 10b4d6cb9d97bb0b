"""Training many lessons at once, with exploitability measured along the way."""

import time
from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from ccq_tui.engine.agents.exploitability import exploitability
from ccq_tui.engine.core.cancel import on_all_cores, progress
from ccq_tui.engine.core.text import records_csv
from ccq_tui.engine.learning.markov.lesson import Lesson
from ccq_tui.engine.learning.markov.loops.plain import PlainTraining
from ccq_tui.engine.learning.markov.loops.training import Training
from ccq_tui.engine.learning.markov.run import TRACE_POINTS, Run, obstacle
lazy from ccq_tui.engine.learning.markov.loops.compiled import CompiledTraining

Publish = Callable[[Run], None]
_PATIENCE = 0.5  # seconds of learning


def begin(lesson: Lesson) -> Training:
    if not lesson.is_compiled:
        return PlainTraining(lesson)
    return CompiledTraining(lesson)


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
    if lessons[1:] and all(lesson.is_compiled for lesson in lessons):
        return on_all_cores(train, lessons)
    return list(map(train, lessons))


def _measured(lesson: Lesson, report: Callable[[int], None], publish: Publish | None) -> Run:
    training, steps = begin(lesson), lesson.settings.steps
    due = _PATIENCE

    def measure() -> Run:
        nonlocal due
        started, run = time.perf_counter(), training.result()
        run = replace(run, curve=np.array([*training.curve, (run.steps, exploitability(run))]))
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
        training.curve.append((step, run.exploitability))
        if step and run.arrived:
            break
    return run


def runs_csv(runs: Sequence[Run]) -> str:
    return records_csv(record for run in runs for record in run.curves())
