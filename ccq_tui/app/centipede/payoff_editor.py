"""A dialog for typing any centipede's payoffs."""

from collections.abc import Callable

from textual.app import ComposeResult
from textual.binding import Binding
from textual.widgets import Static, TextArea

from ccq_tui.app.centipede.setup import endings_text, read_endings
from ccq_tui.app.shared.dialogs import Dialog
from ccq_tui.engine.centipede.game import Centipede


class PayoffEditor(Dialog):
    BINDINGS = [Binding("ctrl+s", "accept")]

    def __init__(self, game: Centipede, apply: Callable[[str], None]) -> None:
        super().__init__("Edit the payoffs", accept="^s Play")
        self._game, self._apply = game, apply

    def contents(self) -> ComposeResult:
        text = endings_text(self._game)
        area = self._area = TextArea(text, show_line_numbers=True, compact=True, soft_wrap=False)
        area.cursor_blink, area.styles.height = False, 14
        yield area
        yield Static(
            "One line for each ending: P1's payoff, then P2's. Line 1 is for a take at move 1, and "
            "the last line for when everyone passes. Each further line adds a move.",
            id="note",
        )

    def action_accept(self) -> None:
        text = self._area.text
        self.submit(lambda: read_endings(text), lambda: self._apply(text))
