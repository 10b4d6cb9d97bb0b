"""A line to type in."""

from textual import events
from textual.widgets import Input

from ccq_tui.engine.core.text import visible


class Entry(Input):
    def __init__(self, placeholder: str = "", value: str = "") -> None:
        super().__init__(visible(value), placeholder, compact=True, max_length=5000)
        self.cursor_blink = False  # Blinking would keep an idle screen busy.

    def on_paste(self, event: events.Paste) -> None:
        """Textual would keep only the first line, with any control characters in it."""
        event.text = visible("; ".join(filter(str.strip, event.text.splitlines())))
