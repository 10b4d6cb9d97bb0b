"""Naming a trial, and adding its runs to the saved agents."""

from pathlib import Path
from typing import Any

from ccq_tui.app.lab.bench import Trial
from ccq_tui.app.shared.fields import Field, Values
from ccq_tui.app.shared.form import Form
from ccq_tui.app.shared.jobs import Saving
from ccq_tui.app.shared.page import Page
from ccq_tui.engine.markov.run import Run
from ccq_tui.engine.text import visible
from ccq_tui.storage.library import add_run


def save_form(page: Page[Any], trial: Trial[Run]) -> Form:
    def save(values: Values) -> None:
        name, runs = visible(values["run"]) or trial.title, trial.runs

        def write() -> list[Path]:
            return [
                add_run(x, f"{name} seed {x.settings.seed}" if runs[1:] else name) for x in runs
            ]

        def report(paths: list[Path]) -> None:
            trial.title = name
            place = f"{len(paths)} runs in {paths[0].parent}" if len(paths) > 1 else paths[0]
            page.notify(visible(f"Saved {place}"), markup=False)
            page.redraw()

        Saving(page, write, report, page.app.complain)

    hint = "It will be listed among the agents in Soccer and Tournament."
    field = Field("run", "Name", f"{trial.title} run {trial.number}", hint=hint)
    return Form("Save the run", [field], save)
