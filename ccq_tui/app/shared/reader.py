"""A dialog of text to read."""

from collections.abc import Callable, Iterable
from itertools import islice

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import VerticalScroll
from textual.content import Content
from textual.widgets import Static

from ccq_tui.app.shared.dialogs import Dialog

_PAGE = 40  # lines


class Reader(Dialog):
    """The lines are taken a page a frame, so a long text opens as fast as a short one."""

    BINDINGS = [Binding("f1,enter", "close"), Binding("x", "accept")]
    LEAVE = "Close"

    def __init__(
        self,
        title: str,
        lines: Iterable[Content | Text],
        export: Callable[[], object] | None = None,
    ) -> None:
        super().__init__(title, "↑↓ scroll", "x Export" if export else "")
        self._lines, self._export = iter(lines), export

    def contents(self) -> ComposeResult:
        self._pages = VerticalScroll(*self._next_page())
        yield self._pages

    def on_screen_resume(self) -> None:
        self.call_after_refresh(self._read_on)

    def _next_page(self) -> list[Static]:
        lines = [Content.from_text(line) for line in islice(self._lines, _PAGE)]
        return [Static(Content("\n").join(lines))] if lines else []

    def _read_on(self) -> None:
        if self.is_active and self._pages.is_attached and (page := self._next_page()):
            self._pages.mount_all(page)
            self.call_after_refresh(self._read_on)

    def action_accept(self) -> None:
        if self._export:
            self.close_then(self._export)
