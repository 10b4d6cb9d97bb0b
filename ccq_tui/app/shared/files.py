"""Asking where to save. An existing file is replaced only after a yes."""

import os
import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from ccq_tui.app.shared.dialogs import Confirm
from ccq_tui.app.shared.fields import Field, Values
from ccq_tui.app.shared.form import Form
from ccq_tui.app.shared.jobs import Saving
from ccq_tui.app.shared.lists import Option
from ccq_tui.app.shared.shell import Shell
from ccq_tui.engine.core.errors import InputError
from ccq_tui.engine.core.files import write_atomically
from ccq_tui.engine.core.text import visible

CSV = [Option(".csv", "CSV")]


def ask_to_save(
    app: Shell,
    title: str,
    name: str,
    content: Callable[[Values], str | bytes],
    formats: Sequence[Option] = CSV,
    extra: Sequence[Field] = (),
) -> None:
    """`content` gets the form's values, in which `format` is the file's ending."""
    endings = [option.key for option in formats]

    def path_of(values: Values) -> Path:
        typed = values["file"]
        if not Path(typed).name or typed.endswith(("/", "\\")) or "\0" in typed + values["folder"]:
            raise InputError("Give the file a name.")
        if Path(typed).suffix.lower() not in endings:
            typed += values.get("format", endings[0])
        path = Path(os.path.expanduser(values["folder"]), os.path.expanduser(typed))
        if path.suffix.lower() not in endings:
            raise InputError("Give the file a name.")
        return path

    def save(values: Values, overwrite: bool = False) -> None:
        path = path_of(values)

        def write() -> bool:
            text = content(values | {"format": path.suffix.lower()})
            try:
                write_atomically(path, text, overwrite=overwrite)
            except FileExistsError:
                return False
            return True

        def report(written: bool) -> None:
            if written:
                app.remember("folder", str(path.parent.absolute()))
                app.notify(visible(f"Saved {path}"), markup=False)
            else:
                question = visible(f"{path} already exists. Replace it?")
                replace_it, go_back = partial(save, values, True), partial(ask, values)
                app.push_screen(Confirm(title, question, "Replace", replace_it, go_back))

        Saving(app, write, report, partial(ask, values))

    def ask(typed: Values, error: str = "") -> None:
        """A save that fails, or is called off, comes back to what was typed."""
        filled = [replace(field, value=typed.get(field.key, field.value)) for field in fields]
        app.push_screen(Form(title, filled, save, path_of, error=error))

    fields = [
        Field("file", "File name", name),
        *([Field("format", "Format", endings[0], formats)] if len(formats) > 1 else []),
        Field("folder", "Folder", str(last_folder(app))),
        *extra,
    ]
    ask({})


def last_folder(app: Shell) -> Path:
    folder = app.settings.get("folder", ".")
    return Path(folder if os.path.isdir(folder) else ".").absolute()


def file_stem(title: str) -> str:
    return re.sub(r"\W+", "-", title.lower()).strip("-")[:50]
