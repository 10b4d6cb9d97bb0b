"""Saving, loading and exporting the Lab's runs."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

from ccq_tui.app.lab.bench import Bench, Trial
from ccq_tui.app.lab.markov_bench import MarkovBench
from ccq_tui.app.shared.dialogs import Picker
from ccq_tui.app.shared.fields import Field, Values
from ccq_tui.app.shared.files import OpenDialog, ask_to_save, last_folder
from ccq_tui.app.shared.form import Form
from ccq_tui.app.shared.jobs import Job, Saving
from ccq_tui.app.shared.lists import Option
from ccq_tui.app.shared.page import Page
from ccq_tui.engine.core.errors import InputError
from ccq_tui.engine.core.text import plural, records_csv, visible
from ccq_tui.engine.learning.markov.run import Run
from ccq_tui.engine.learning.markov.saved import load_trained
from ccq_tui.engine.learning.markov.sweep import Sweep
from ccq_tui.storage.library import add_run, saved_runs


def save_form(page: Page[Any], trial: Trial[Run]) -> Form:
    def save(values: Values) -> None:
        name, runs = visible(values["run"]) or trial.title, trial.runs

        def write() -> list[Path]:
            names = (f"{name} seed {x.settings.seed}" if runs[1:] else name for x in runs)
            return list(map(add_run, runs, names))

        def report(paths: list[Path]) -> None:
            trial.title = name
            place = f"{len(paths)} runs in {paths[0].parent}" if len(paths) > 1 else paths[0]
            page.notify(visible(f"Saved {place}"), markup=False)
            page.redraw()

        Saving(page, write, report, page.app.complain)

    hint = "It will be listed among the agents in Soccer and Tournament."
    field = Field("run", "Name", f"{trial.title} run {trial.number}", hint=hint)
    return Form("Save the run", [field], save)


def ask_to_load(page: Page[Any], bench: MarkovBench) -> None:
    """From the saved runs, or from any file."""
    paths, app = saved_runs(bench.game), page.app

    def opened(_: Path, run: Run) -> None:
        load(page, bench, [run])

    def browse() -> None:
        read = partial(load_trained, game=bench.game)
        app.push_screen(OpenDialog("Load a run", last_folder(app), (".npz",), read, opened))

    def pick(key: str) -> None:
        if key == "file":
            browse()
        else:
            load(page, bench, paths if key == "all" else [paths[int(key)]])

    options = [Option(str(number), visible(path.stem)) for number, path in enumerate(paths)]
    options += [Option("all", "All of these")] if paths[1:] else []
    if paths:
        app.push_screen(Picker("Load a run", [*options, Option("file", "From a file…")], pick))
    else:
        browse()


def load(page: Page[Any], bench: MarkovBench, sources: Sequence[Path | Run]) -> None:
    """One that cannot be read is reported, and the others still come."""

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


def ask_to_export(page: Page[Any], bench: Bench[Any], trial: Trial[Any]) -> None:
    groups = [x.runs for x in bench.shown] or [trial.runs]

    def content(values: Values) -> str:
        table = values.get("what") == "table"
        return records_csv(Sweep(groups).records()) if table else bench.csv(trial)

    kinds = [
        Option("curves", "Curves", f"Each measurement of run {trial.number}."),
        Option("table", "Table", "A row for each seed of every run that is shown."),
    ]
    extra = [Field("what", "Contents", "curves", kinds)] if isinstance(bench, MarkovBench) else []
    ask_to_save(page.app, "Export", f"{bench.name}-{trial.choice}", content, extra=extra)
