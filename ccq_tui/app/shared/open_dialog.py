"""The dialog for opening a file: type its path, or walk to it."""

import os
import re
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content
from textual.widgets import OptionList, Static

from ccq_tui.app.shared.dialogs import Dialog
from ccq_tui.app.shared.entry import Entry
from ccq_tui.app.shared.lists import Listing
from ccq_tui.engine.core.text import visible

_LISTED = 500


class OpenDialog[T](Dialog):
    """If `read` refuses a file, the dialog stays open and says why."""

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

    def on_input_submitted(self) -> None:
        self.action_accept()

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        if self._listing.is_current(event):
            self._open(self._names[event.option_index])

    def action_accept(self) -> None:
        typed = self._unquoted(self._typed.value.strip())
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
            contents = []
            self.submit(
                lambda: contents.append(self._read(path)), lambda: self._load(path, contents[0])
            )
