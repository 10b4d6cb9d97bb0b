"""Exporting every result of the challenges and of practice."""

from ccq_tui.app.shared.fields import Field, Values
from ccq_tui.app.shared.files import ask_to_save, file_stem
from ccq_tui.app.shared.form import Form
from ccq_tui.app.shared.shell import Shell
from ccq_tui.engine.core.errors import InputError
from ccq_tui.engine.core.text import visible
from ccq_tui.engine.teaching.results import attempts_csv
from ccq_tui.storage.progress import attempts


def export_results(app: Shell) -> None:
    """The name comes first, so that each of a class's files gets a name of its own."""

    def check(values: Values) -> None:
        if not attempts(""):
            raise InputError("There are no results yet. Play a challenge first.")
        if not values["name"]:
            raise InputError("Give your name, so that your instructor knows whose these are.")

    def save(values: Values) -> None:
        app.remember("name", name := visible(values["name"]))
        stem = f"results-{file_stem(name)}"
        ask_to_save(app, "Export your results", stem, lambda _: attempts_csv(attempts(name)))

    hint = "It goes on every row. The file holds all your tries at challenges and practice."
    field = Field("name", "Your name", str(app.settings.get("name", "")), hint=hint)
    app.push_screen(Form("Export your results", [field], save, check))
