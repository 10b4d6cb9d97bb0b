"""The dialog for opening a file."""

from pathlib import Path

from textual.widgets import Input
from textual_fspicker import FileOpen, Filters

_ENDINGS = (".nfg", ".csv", ".tsv", ".txt", ".md", "")


class OpenDialog(FileOpen):
    DEFAULT_CSS = "OpenDialog Dialog { width: 90%; height: 90%; border: round $primary; }"

    def __init__(self, folder: Path) -> None:
        filters = Filters(("Tables", lambda path: path.suffix.lower() in _ENDINGS), ("All", bool))
        super().__init__(folder, "Open a game: type its name, or click it", filters=filters)

    def on_mount(self) -> None:
        name = self.query_one(Input)
        name.max_length = 200  # The dialog cannot cope with one too long for the file system.
        self.call_after_refresh(name.focus)
