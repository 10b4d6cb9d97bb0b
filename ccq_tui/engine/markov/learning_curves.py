"""Training over several seeds, with exploitability measured along the way."""

import time
from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from ccq_tui.engine.cancel import on_all_cores
from ccq_tui.engine.markov.exploitability import exploitability
from ccq_tui.engine.markov.run import TRACE_POINTS, Run
from ccq_tui.engine.markov.training import Lesson, Report
from ccq_tui.engine.text import records_csv

_PATIENCE = 0.5  # seconds of learning


def train_all(lessons: Sequence[Lesson], report: Report | None = None) -> list[Run]:
    return _each(lambda lesson: lesson.begin().finish(report), lessons)


def train_measured(
    lessons: Sequence[Lesson],
    report: Report | None = None,
    publish: Callable[[Run], None] | None = None,
) -> list[Run]:
    """`publish` gets each run again after every measurement, and in any long gap between two."""

    def measured(lesson: Lesson) -> Run:
        training, steps = lesson.begin(), lesson.settings.steps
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
            if report:
                report(count)
            if publish and training.seconds > due:
                measure()

        # A long run is measured more often, so that its charts still move.
        count = min(max(steps // 400_000, 25), TRACE_POINTS - 1)
        for step in sorted({steps * k // count for k in range(count + 1)}):
            training.advance(step, heard)
            run = measure()
            training.curve.append((step, run.curve[-1, 1]))
        return run

    return _each(measured, lessons)


def _each(train: Callable[[Lesson], Run], lessons: Sequence[Lesson]) -> list[Run]:
    """On all cores, except in plain Python, where threads would only take turns."""
    if all(lesson.is_compiled for lesson in lessons):
        return on_all_cores(train, lessons)
    return list(map(train, lessons))


def runs_csv(runs: Sequence[Run]) -> str:
    return records_csv(record for run in runs for record in run.curves())
