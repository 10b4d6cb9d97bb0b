"""The grid of payoffs, which edits like a spreadsheet."""

from collections import deque
from collections.abc import Callable
from dataclasses import replace

from textual import events
from textual.binding import Binding

from ccq_tui.app.shared.drawing import Drawing
from ccq_tui.engine.matrix.sheet import Sheet, Spot
from ccq_tui.engine.numbers import MAX_DIGITS, PLAIN_SIGNS
from ccq_tui.views.canvas import Canvas


class Editor(Drawing, can_focus=True):
    """Typing replaces the payoff under the cursor. All the typing in one payoff undoes together.

    No key that arrives in the middle of a payoff can change the table's shape.
    """

    BINDINGS = [
        Binding("up", "move(-1, 0)", show=False),
        Binding("down", "move(1, 0)", show=False),
        Binding("left", "move(0, -1)", show=False),
        Binding("right", "move(0, 1)", show=False),
        Binding("tab,comma,semicolon", "next(1)", show=False),
        Binding("shift+tab", "next(-1)", show=False),
        Binding("enter", "edit", show=False),
        Binding("backspace", "erase(1)", show=False),
        Binding("delete", "erase(1000)", show=False),
    ]

    def __init__(
        self, sheet: Sheet, draw: Callable[[int, int], Canvas], changed: Callable[[], None]
    ) -> None:
        """`changed` is called at once, so no frame shows a new table with old answers."""
        super().__init__(draw, id="table", classes="panel")
        self.sheet, self.cursor, self.typing = sheet, Spot(0, 0, 0), False
        self._changed = changed
        self._undo: deque[tuple[Sheet, Spot]] = deque(maxlen=500)
        self._redo: list[tuple[Sheet, Spot]] = []

    def change(self, sheet: Sheet, cursor: Spot | None = None, *, typing: bool = False) -> None:
        if not (typing and self.typing):
            self._undo.append((self.sheet, self.cursor))
        self._redo.clear()
        self.sheet = sheet
        self.go_to(cursor or self.cursor, typing=typing)

    def undo(self, *, redo: bool = False) -> None:
        source, sink = (self._redo, self._undo) if redo else (self._undo, self._redo)
        if source:
            sink.append((self.sheet, self.cursor))
            self.sheet, cursor = source.pop()
            self.go_to(cursor)

    def go_to(self, spot: Spot, *, typing: bool = False) -> None:
        rows, columns = self.sheet.shape
        row, column = min(max(spot.row, 0), rows - 1), min(max(spot.column, 0), columns - 1)
        self.cursor, self.typing = Spot(row, column, spot.player), typing
        self._changed()

    def type(self, text: str) -> None:
        """Add to the payoff being typed, or start it afresh."""
        before = self.sheet.text(self.cursor) if self.typing else ""
        self._set((before + text)[: 2 * MAX_DIGITS + 5])

    def _set(self, text: str) -> None:
        self.change(replace(self.sheet.typed(self.cursor, text), story=""), typing=True)

    def on_key(self, event: events.Key) -> None:
        if not event.is_printable or event.character in (None, ",", ";"):
            return
        character = str(event.character).translate(PLAIN_SIGNS)
        is_command = event.key in self.screen.active_bindings
        if self.typing and self.cursor in self.sheet.problems():
            is_command = character in "[]"  # Whatever this is, the rest of it is on its way.
        elif self.typing and character == " ":
            event.stop()
            self.action_next(1)
            return
        if not is_command or (self.typing and character in "rcRC"):
            event.stop()
            self.type(character)

    def action_move(self, down: int, across: int) -> None:
        row, column, player = self.cursor
        half = min(max(2 * column + player + across, 0), 2 * self.sheet.shape[1] - 1)
        self.go_to(Spot(row + down, *divmod(half, 2)))

    def action_next(self, by: int) -> None:
        (rows, columns), (row, column, player) = self.sheet.shape, self.cursor
        place = 2 * (row * columns + column) + player + by
        row, half = divmod(place % (2 * rows * columns), 2 * columns)
        self.go_to(Spot(row, *divmod(half, 2)))

    def action_edit(self) -> None:
        if self.typing:
            self.action_next(1)
        else:
            self.change(self.sheet, typing=True)

    def action_erase(self, count: int) -> None:
        self._set(self.sheet.text(self.cursor)[:-count])
