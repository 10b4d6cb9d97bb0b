"""Asking which file to open, and where to save. A file is replaced only after a yes."""

import os
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache, partial
from pathlib import Path

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content
from textual.widgets import OptionList, Static

from ccq_tui.app.shared.dialogs import Confirm, Dialog
from ccq_tui.app.shared.fields import Field, Values
from ccq_tui.app.shared.form import Entry, Form
from ccq_tui.app.shared.jobs import Saving
from ccq_tui.app.shared.lists import Listing, Option
from ccq_tui.app.shared.shell import Shell
from ccq_tui.engine.core.errors import InputError
from ccq_tui.engine.core.files import write_atomically
from ccq_tui.engine.core.tabular import Tabular
from ccq_tui.engine.core.text import records_csv, visible

CSV = [Option(".csv", "CSV")]
FIGURES = [Option(".svg", "SVG"), Option(".png", "PNG"), Option(".pdf", "PDF")]
_LISTED = 500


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


def save_records(app: Shell, name: str, result: Tabular) -> None:
    """Ask where to save a result's rows, as they are now."""
    rows = list(result.records())
    ask_to_save(app, "Export", name, lambda _: records_csv(rows))


def save_picture(app: Shell, name: str, draw: Callable[[str], bytes]) -> None:
    """`draw` is given the file's ending."""
    ask_to_save(app, "Save a picture", name, lambda values: draw(values["format"]), FIGURES)


def last_folder(app: Shell) -> Path:
    folder = app.settings.get("folder", ".")
    return Path(folder if os.path.isdir(folder) else ".").absolute()


def file_stem(title: str) -> str:
    return re.sub(r"\W+", "-", title.lower()).strip("-")[:50]


class OpenDialog[T](Dialog):
    """Type a path, or walk to it. If `read` refuses a file, the dialog stays open and says why."""

    BINDINGS = [Binding("up", "move(-1)"), Binding("down", "move(1)")]

    def __init__(
        self,
        title: str,
        folder: Path,
        endings: tuple[str, ...],
        read: Callable[[Path], T],
        load: Callable[[Path, T], None],
    ) -> None:
        super().__init__(title, "↑↓ choose, or type a name", "Enter Open")
        self._folder, self._endings, self._read, self._load = folder, endings, read, load
        self._names: list[str] = []

    def contents(self) -> ComposeResult:
        self._typed = Entry("File or folder")
        self._listing = Listing(compact=True, classes="fixed")
        self._listing.can_focus = False
        yield from (self._typed, self._listing, Static(id="note"))

    def on_mount(self) -> None:
        self._enter(self._folder)

    def _enter(self, folder: Path) -> None:
        names = []
        with suppress(OSError), os.scandir(folder) as entries:
            names = [f"{x.name}/" if x.is_dir() else x.name for x in entries if x.name[0] != "."]
        shown = [name for name in names if name.lower().endswith((*self._endings, "/"))]
        shown.sort(key=lambda name: (name.endswith("/"), name.lower()))
        self._folder, self._names, self._typed.value = folder, [*shown[:_LISTED], "../"], ""
        self._listing.set_options(Content(visible(name)) for name in self._names)
        self._listing.highlighted = 0
        self.show_note(f"In {visible(str(folder))}")

    def action_move(self, by: int) -> None:
        self._typed.value = ""
        self._listing.action_move(by)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        if self._listing.is_current(event):
            self._open(self._names[event.option_index])

    @on(Entry.Submitted)
    def action_accept(self) -> None:
        typed = self._unquoted(self._typed.text)
        self._open(typed or self._names[self._listing.highlighted or 0])

    def _unquoted(self, typed: str) -> str:
        """A path that is copied, or dragged to the terminal, comes quoted as a shell wants it."""
        if os.path.lexists(self._folder / typed):
            return typed
        if quoted := re.fullmatch(r"""(?:& )?(["'])(.+)\1""", typed):
            return quoted[2]
        return re.sub(r"\\([ ()&'])", r"\1", typed)

    def _open(self, name: str) -> None:
        path = Path(os.path.normpath(self._folder / os.path.expanduser(name.replace("\0", ""))))
        if os.path.isdir(path):
            self._enter(path)
        else:
            read = cache(partial(self._read, path))
            self.submit(read, lambda: self._load(path, read()))
