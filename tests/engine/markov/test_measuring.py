"""When a training run is measured, and what is passed on."""

from dataclasses import dataclass

import pytest

from ccq_tui.engine.learning.markov import learning_curves
from ccq_tui.engine.learning.markov.run import TRACE_POINTS
from ccq_tui.engine.learning.markov.settings import Settings


@dataclass
class Result:
    steps: int
    curve: tuple = ()
    arrived = False

    @property
    def exploitability(self):
        return self.curve[-1][1]


@dataclass
class Lesson:
    """Also its own training, which only counts, so that a run of any length is instant."""

    settings: Settings
    is_compiled: bool = False
    step: int = 0
    seconds: float = 0.0

    def advance(self, step, report):
        self.step = step

    def result(self):
        return Result(self.step)


@pytest.mark.parametrize(
    ("steps", "gaps"), [(7, 7), (1001, 25), (20_000_000, 50), (10**9, TRACE_POINTS - 1)]
)
def test_a_run_is_measured_evenly_from_first_to_last_and_a_long_one_more_often(
    monkeypatch, steps, gaps
):
    monkeypatch.setattr(learning_curves, "exploitability", lambda run: -run.steps)
    monkeypatch.setattr(learning_curves, "begin", lambda lesson: lesson)
    published = []
    (run,) = learning_curves.train_all(
        [Lesson(Settings(steps=steps))], measure=True, publish=published.append
    )
    marks = [int(steps * k / gaps) for k in range(gaps + 1)]
    curve = [[step, -step] for step in marks]
    assert run.curve.tolist() == curve
    assert [x.curve.tolist() for x in published] == [curve[: n + 2] for n in range(gaps)]
