"""The dialog for opening a file."""

from textual.widgets import Input
from textual_fspicker import FileOpen


class OpenDialog(FileOpen):
    DEFAULT_CSS = "OpenDialog Dialog { width: 90%; height: 90%; border: round $primary; }"

    def on_mount(self) -> None:
        # The dialog cannot cope with a name that is too long for the file system.
        self.query_one(Input).max_length = 200
