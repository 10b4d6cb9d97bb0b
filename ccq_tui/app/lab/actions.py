"""What can be done with a Markov game's runs: play them, save and load them, and draw them."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from ccq_tui.app.lab.bench import Trial
from ccq_tui.app.lab.markov_bench import MarkovBench
from ccq_tui.app.requests import PlayRequest
from ccq_tui.app.shared.compiler import wait_for_kernels
from ccq_tui.app.shared.dialogs import Checklist, MenuItem, menu
from ccq_tui.app.shared.fields import Field, Values, field_for
from ccq_tui.app.shared.files import OpenDialog, ask_to_save, last_folder
from ccq_tui.app.shared.form import Form
from ccq_tui.app.shared.jobs import Job, Saving
from ccq_tui.app.shared.lists import Option
from ccq_tui.app.shared.page import Page
from ccq_tui.engine.agents.exploitability import weaker_seat
from ccq_tui.engine.core.cancel import on_all_cores, progress
from ccq_tui.engine.core.errors import InputError
from ccq_tui.engine.core.text import plural, visible
from ccq_tui.engine.learning.markov.learners import LEARNERS
from ccq_tui.engine.learning.markov.learning_curves import train_all, with_updates
from ccq_tui.engine.learning.markov.lesson import Lesson
from ccq_tui.engine.learning.markov.run import Run
from ccq_tui.engine.learning.markov.saved import load_trained
from ccq_tui.engine.learning.markov.settings import Y_MAX
from ccq_tui.engine.learning.markov.sweep import Sweep
from ccq_tui.engine.markov.game import PLAYERS
from ccq_tui.engine.play.roster import BEST_RESPONSE
from ccq_tui.storage.library import add_run, saved_runs
from ccq_tui.views.curves import IN_FRONT
from ccq_tui.views.figure import FORMATS
from ccq_tui.views.markov.figure import (
    PAPER,
    convergence_figure,
    exploitability_figure,
    require_figure,
)

_FORMATS = [Option(ending, name) for ending, name in FORMATS.items()]


class RunActions:
    """The Lab's keys call these by name, and they act on the chosen trial."""

    def __init__(self, page: Page[Any], bench: MarkovBench) -> None:
        self._page, self._app, self._bench = page, page.app, bench
        self._trials = [trial for trial in bench.trials if trial.by_seed]

    def match(self) -> None:
        """Against the agent that it trained with."""
        trial = self._bench.chosen
        run = _agent(trial)
        self._play(run, trial.values.get("opponent", run) if run.opponent else run)

    def exploit(self) -> None:
        """Against a best response, in the seat that it trained for or else in its weaker one."""
        run = _agent(self._bench.chosen)

        def seat() -> int | None:
            wait_for_kernels()
            return None if run.opponent else weaker_seat(run)

        def play(seat: int | None) -> None:
            if self._page.is_active:
                self._play(run, BEST_RESPONSE, seat)

        Job(self._page, seat, play, self._app.complain)

    def duel(self) -> None:
        """Against another run, which is asked for if there is a choice."""
        trial = self._bench.chosen

        def play(other: Trial[Run]) -> None:
            run, rival = _agent(trial), _agent(other)
            if rival.opponent and not run.opponent:  # One that learned a single seat keeps it.
                run, rival = rival, run
            self._play(run, rival)

        rivals = [x for x in self._trials[::-1] if x is not trial]
        if len(rivals) > 1:
            runs = [MenuItem(f"Run {x.number}", visible(x.title), partial(play, x)) for x in rivals]
            self._app.push_screen(menu(f"Who plays run {trial.number}?", runs))
        elif rivals:
            play(*rivals)
        else:
            self._page.notify("A duel needs two runs. Train or load another.")

    def _play(self, run: Run, other: Run | str, seat: int | None = None) -> None:
        seat = PLAYERS.index(run.settings.seat) if seat is None else seat
        self._app.open(PlayRequest(run.game, (other, run) if seat else (run, other)))

    def save(self) -> None:
        trial, page = self._bench.chosen, self._page

        def save(values: Values) -> None:
            name, runs = visible(values["run"]) or trial.title, trial.runs
            names = [f"{name} seed {x.settings.seed}" if len(runs) > 1 else name for x in runs]

            def report(paths: list[Path]) -> None:
                trial.title = name
                place = f"{len(paths)} runs in {paths[0].parent}" if len(paths) > 1 else paths[0]
                page.notify(visible(f"Saved {place}"), markup=False)
                page.redraw()

            Saving(page, lambda: list(map(add_run, runs, names)), report, page.app.complain)

        hint = "It will be listed among the agents in Soccer and Tournament."
        field = Field("run", "Name", f"{trial.title} run {trial.number}", hint=hint)
        self._app.push_screen(Form("Save the run", [field], save))

    def load(self) -> None:
        """From the saved runs, or from any file."""
        app, title, game = self._app, "Load a run", self._bench.game

        def browse() -> None:
            read, folder = partial(load_trained, game=game), last_folder(app)
            app.push_screen(OpenDialog(title, folder, (".npz",), read, lambda _, x: self.add([x])))

        if paths := saved_runs(game):
            items = [MenuItem(visible(x.stem), "", partial(self.add, [x])) for x in paths]
            items += [MenuItem("All of these", "", partial(self.add, paths))] if paths[1:] else []
            app.push_screen(menu(title, [*items, MenuItem("From a file…", "", browse)]))
        else:
            browse()

    def add(self, sources: Sequence[Path | Run]) -> None:
        """One that cannot be read is reported, and the others still come."""
        page, bench = self._page, self._bench

        def read() -> list[Trial[Run]]:
            trials = []
            for source in sources:
                try:
                    run = source if isinstance(source, Run) else load_trained(source, bench.game)
                except InputError as error:
                    page.app.complain(error)
                else:
                    trials.append(bench.trial_of(run))
            return trials

        def enter(trials: list[Trial[Run]]) -> None:
            bench.enter(trials)
            page.redraw()

        page.notify(f"Loading {plural(len(sources), 'run')}…", timeout=1)
        Job(page, read, enter, page.app.complain)

    def figure(self) -> None:
        about = "uCE-Q, Foe-Q, Friend-Q and SARSA, trained now."
        items = [MenuItem("Greenwald and Hall's four", about, partial(self._draw, self._papers))]
        if self._trials:
            items.append(
                MenuItem(
                    "My runs", "The same panels, for runs that you choose.", self._choose_panels
                )
            )
        if self._bench.shown:
            about = "The chart's coloured lines, with their bands."
            items.append(MenuItem("Exploitability", about, self._save_chart))
        self._app.push_screen(menu("Save a figure", items))

    def _save_chart(self) -> None:
        shown = self._bench.shown[-IN_FRONT:]
        sweep, names = Sweep([x.runs for x in shown]), [visible(x.title) for x in shown]

        def content(values: Values) -> bytes:
            return exploitability_figure(sweep, values["format"], names)

        name = f"{self._bench.name}-exploitability"
        ask_to_save(self._app, "The chart of exploitability", name, content, _FORMATS)

    def _papers(self) -> list[Run]:
        require_figure(".png", len(PAPER))
        bench = self._bench
        given = bench.given(bench.swept(bench.values)[0])
        wait_for_kernels()
        lessons = [Lesson.of(bench.game, LEARNERS[x], given).keeping_updates() for x in PAPER]
        return [replace(run, name=name) for run, name in zip(train_all(lessons), PAPER.values())]

    def _choose_panels(self) -> None:
        trials = {str(x.number): x for x in self._trials}

        def replayed(keys: list[str]) -> list[Run]:
            def replay(key: str) -> Run:
                run = with_updates(_agent(trials[key]))
                progress(1 / len(keys))
                return run

            wait_for_kernels()
            return on_all_cores(replay, keys)

        dialog = Checklist(
            "A panel for each",
            [Option(key, f"Run {key}", visible(x.title)) for key, x in trials.items()],
            [key for key, x in trials.items() if not x.hidden][-4:],
            lambda keys: self._draw(partial(replayed, keys)),
            lambda keys: require_figure(".png", len(keys)),
        )
        self._app.push_screen(dialog)

    def _draw(self, train: Callable[[], list[Run]]) -> None:
        """Train or replay the runs, and then ask where to save their figure."""

        def ask(runs: list[Run]) -> None:
            def content(values: Values) -> bytes:
                return convergence_figure(runs, values["format"], Y_MAX.parse(values["y_max"]))

            self._page.redraw()
            title = f"Greenwald and Hall's figure, for {plural(len(runs), 'run')}"
            name, extra = f"{self._bench.name}-convergence", field_for(Y_MAX, {"y_max": ""})
            ask_to_save(self._app, title, name, content, _FORMATS, [extra])

        self._page.run_job(train, ask)
        self._page.redraw()


def _agent(trial: Trial[Run]) -> Run:
    """Of several seeds, the first plays."""
    return replace(trial.runs[0], name=visible(trial.title))
