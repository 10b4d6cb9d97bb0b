"""Exporting the paper's convergence figure from the Lab."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from ccq_tui.app.lab.markov_bench import MarkovBench
from ccq_tui.app.shared.compiler import wait_for_kernels
from ccq_tui.app.shared.dialogs import Checklist, Picker
from ccq_tui.app.shared.fields import Values, field_for
from ccq_tui.app.shared.files import ask_to_save
from ccq_tui.app.shared.lists import Option
from ccq_tui.app.shared.page import Page
from ccq_tui.engine.core.cancel import on_all_cores, progress
from ccq_tui.engine.core.text import plural, visible
from ccq_tui.engine.learning.markov.learners import LEARNERS
from ccq_tui.engine.learning.markov.learning_curves import train_all, with_updates
from ccq_tui.engine.learning.markov.lesson import Lesson
from ccq_tui.engine.learning.markov.run import Run
from ccq_tui.engine.learning.markov.settings import Y_MAX
from ccq_tui.views.figure import FORMATS
from ccq_tui.views.markov.figure import PAPER, convergence_figure, require_figure

Work = Callable[[], list[Run]]


def choose_runs(page: Page[Any], bench: MarkovBench, make: Callable[[Work], None]) -> None:
    """Ask which runs to draw. `make` gets a function that trains or replays them."""
    trials = {str(x.number): x for x in bench.trials if x.by_seed}

    def papers() -> list[Run]:
        require_figure(".png", len(PAPER))
        given = bench.form.given(bench.form.variants(bench.values, 1)[0])
        wait_for_kernels()
        lessons = [Lesson.of(bench.game, LEARNERS[x], given).keeping_updates() for x in PAPER]
        runs = train_all(lessons)
        return [replace(run, name=name) for run, name in zip(runs, PAPER.values())]

    def replayed(keys: list[str]) -> list[Run]:
        def replay(key: str) -> Run:
            run = with_updates(bench.agent(trials[key]))
            progress(1 / len(keys))
            return run

        wait_for_kernels()
        return on_all_cores(replay, keys)

    def accept(keys: list[str]) -> None:
        make(partial(replayed, keys))

    def check(keys: list[str]) -> None:
        require_figure(".png", len(keys))

    def pick(key: str) -> None:
        if key == "paper":
            make(papers)
            return
        options = [Option(key, f"Run {key}", visible(x.title)) for key, x in trials.items()]
        latest = [key for key, x in trials.items() if not x.hidden][-4:]
        page.app.push_screen(Checklist("A panel for each", options, latest, accept, check))

    about = "uCE-Q, Foe-Q, Friend-Q and SARSA, trained now."
    kinds = [Option("paper", "Greenwald and Hall's four", about)]
    kinds += [Option("own", "My runs", "Choose from the list.")] if trials else []
    page.app.push_screen(Picker("The convergence figure", kinds, pick))


def ask_to_save_figure(page: Page[Any], bench: MarkovBench, runs: Sequence[Run]) -> None:
    def content(values: Values) -> bytes:
        return convergence_figure(runs, values["format"], Y_MAX.parse(values["y_max"]))

    formats = [Option(ending, name) for ending, name in FORMATS.items()]
    title = f"Greenwald and Hall's figure, for {plural(len(runs), 'run')}"
    extra = field_for(Y_MAX, {"y_max": ""})
    ask_to_save(page.app, title, f"{bench.name}-convergence", content, formats, [extra])
