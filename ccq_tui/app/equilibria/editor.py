"""The grid of payoffs, which edits like a spreadsheet, with its caption."""

import re
from collections import deque
from collections.abc import Callable
from dataclasses import replace
from operator import getitem

from rich.text import Text
from textual import events
from textual.binding import Binding

from ccq_tui.app.equilibria.analysis import Analysis
from ccq_tui.app.equilibria.forms import rename_form, size_form
from ccq_tui.app.equilibria.help import HOW_TO_EDIT
from ccq_tui.app.shared.drawing import Drawing
from ccq_tui.app.shared.page import arrow_keys
from ccq_tui.app.shared.parameters import ParameterStrip
from ccq_tui.engine.catalogue.resizing import with_strategy, without_strategy
from ccq_tui.engine.catalogue.sheet import MAX_EDITED, Sheet, Spot, names_in
from ccq_tui.engine.core.errors import InputError, is_readable
from ccq_tui.engine.core.numbers import PLAIN_SIGNS, fitted_text
from ccq_tui.engine.core.text import quoted, visible
from ccq_tui.engine.table.formulas.syntax import MAX_LENGTH, read_payoff
from ccq_tui.views.canvas import Canvas
from ccq_tui.views.look import Look
from ccq_tui.views.table.heat_map import MAPPED_FROM


class TableEditor(Drawing, can_focus=True):
    """Typing replaces the payoff under the cursor. All the typing in one payoff undoes together.

    No key that arrives in the middle of a payoff can change the table's shape, and in a formula
    every letter is text.
    """

    BINDINGS = [
        *arrow_keys(),
        Binding("tab,comma,semicolon", "next(1)", show=False),
        Binding("shift+tab", "next(-1)", show=False),
        Binding("enter", "edit", show=False),
        Binding("backspace", "erase(1)", show=False),
        Binding("delete", "erase(2000)", show=False),
    ]

    def __init__(
        self, sheet: Sheet, draw: Callable[[int, int], Canvas | None], changed: Callable[[], None]
    ) -> None:
        """`changed` is called at once, so no frame shows a new table with old answers."""
        super().__init__(draw, id="table", classes="panel")
        self.sheet, self.cursor, self.typing = sheet, Spot(0, 0, 0), False
        self.zoomed, self.strip = False, ParameterStrip(lambda: self.sheet, self.change)
        self.locked = ""  # why it cannot be edited
        self._changed = changed
        self._undo: deque[tuple[Sheet, Spot]] = deque(maxlen=500)
        self._redo: list[tuple[Sheet, Spot]] = []

    @property
    def mapped(self) -> bool:
        """Whether it shows as a heat map. Zooming turns the usual choice round."""
        rows, columns = self.sheet.shape
        return self.sheet.kind == "table" and (rows * columns >= MAPPED_FROM) != self.zoomed

    def caption(self, analysis: Analysis, hidden: bool, look: Look, brief: str = "") -> Text:
        """The two lines above the table: a fault, the payoff at the cursor, or else the story.

        A story's second line gives the answer away, so it is `hidden` with the answers.
        """
        sheet, cursor, game = self.sheet, self.cursor, analysis.table

        def about(spot: Spot) -> str:
            cell = ", ".join(map(getitem, sheet.labels, sheet.profile(spot.row, spot.column)))
            return f"{sheet.players[spot.player]}'s payoff at ({cell})"

        if problems := analysis.problems:
            spot = cursor if cursor in problems else min(problems)
            ask = " o sets the parameters." if sheet.unknown and not self.typing else ""
            return Text(f"! {about(spot)}: {problems[spot]}.{ask}", look.bad)
        if analysis.refusal:
            return Text(f"! {analysis.refusal}", look.bad)
        if brief:
            return Text(brief, look.muted)
        typed, moved = sheet.text(cursor), self.typing or any(cursor) or not sheet.story
        if game and moved and (sheet.has_formulas or self.mapped or len(typed) > 4):
            paid = game.cell(*sheet.profile(cursor.row, cursor.column))[cursor.player]
            value = fitted_text(paid, 60, decimals=look.decimals)
            formula = sheet.is_formula(cursor)
            said = f"{typed.lstrip('= ')} = {value}" if formula else typed or value
            return Text.assemble(f"{about(cursor)} is {said}\n", (sheet.rule, look.muted))
        story = sheet.story.split("\n")[0] if hidden else sheet.story or sheet.rule or HOW_TO_EDIT
        return Text(story, look.muted)

    def change(self, sheet: Sheet, cursor: Spot | None = None, *, typing: bool = False) -> None:
        if not (typing and self.typing):
            self._undo.append((self.sheet, self.cursor))
        self._redo.clear()
        self.sheet = sheet
        self.go_to(cursor or self.cursor, typing=typing)

    def undo(self, redo: bool = False) -> None:
        source, sink = (self._redo, self._undo) if redo else (self._undo, self._redo)
        if source:
            sink.append((self.sheet, self.cursor))
            self.sheet, cursor = source.pop()
            self.go_to(cursor)

    @property
    def _extent(self) -> tuple[int, int, int]:
        """The rows of all the slices, the columns, and the payoffs in a cell."""
        rows, columns = self.sheet.shape
        return rows * self.sheet.slices, columns, max(len(self.sheet.players), 1)

    def next_slice(self, by: int) -> None:
        row = (self.cursor.row + by * self.sheet.shape[0]) % self._extent[0]
        self.go_to(self.cursor._replace(row=row))

    def go_to(self, spot: Spot, *, typing: bool = False) -> None:
        self.cursor = Spot(*(min(max(at, 0), end - 1) for at, end in zip(spot, self._extent)))
        self.typing = typing
        self._changed()

    def takes(self, pasted: str) -> bool:
        """Whether pasted text is one payoff, or nothing, and so no table to be read."""
        number = set(pasted.translate(PLAIN_SIGNS)) <= set("0123456789-+./eE")
        formula = (self.typing or pasted.startswith("=")) and not re.search(r"[;\n\t]", pasted)
        if pasted and (number or formula):
            self.type(visible(pasted))
        return number or formula

    def type(self, text: str) -> None:
        """Add to the payoff being typed, or start it afresh."""
        before = self.sheet.text(self.cursor) if self.typing else ""
        self._set((before + text)[: MAX_LENGTH + 1])

    def _set(self, text: str) -> None:
        self._edit(lambda sheet: sheet.typed(self.cursor, text), typing=True)

    @property
    def _refusal(self) -> str:
        """Why the cells cannot be edited, if they cannot."""
        if self.locked or self.sheet.cells:
            return self.locked
        if self.sheet.rule:
            return "This game comes from a rule. n edits the rule."
        return f"Up to {MAX_EDITED:,} cells can be edited here."

    def _edit(self, change: Callable[[Sheet], Sheet], *, typing: bool = False) -> None:
        try:
            if self._refusal:
                raise InputError(self._refusal)
            if self.mapped and typing:
                self.zoomed = not self.zoomed
            self.change(replace(change(self.sheet), story=""), typing=typing)
        except InputError as error:
            self.notify(str(error), severity="error", markup=False)

    def on_key(self, event: events.Key) -> None:
        if not event.is_printable or event.character is None:
            return
        character, text = event.character.translate(PLAIN_SIGNS), self.sheet.text(self.cursor)
        unclosed = text.count("(") > text.count(")")
        finished = self.typing and not unclosed and is_readable(read_payoff, text)
        if not self.typing:
            is_text = event.key not in self.screen.active_bindings
        elif character in ",;":
            is_text = character == "," and unclosed
        elif character == " " and finished and not text.startswith("="):
            event.stop()
            self.action_next(1)
            return
        elif finished and not self.sheet.is_formula(self.cursor):
            is_text = event.key not in self.screen.active_bindings or character in "rcRCe"
        else:
            is_text = character not in "[]"  # Whatever this is, the rest of it is on its way.
        if is_text:
            event.stop()
            self.type(character)

    def nudge(self, steps: int) -> None:
        """A formula's nudge goes to the chosen parameter, or else to the first that it uses."""
        if self.sheet.names and (self.sheet.rule or self.sheet.is_formula(self.cursor)):
            own = names_in(self.sheet.text(self.cursor))
            if own and self.strip.chosen not in own:
                self.strip.choose(own[0])
            self.strip.nudge(steps)
        else:
            self._edit(lambda sheet: sheet.nudged(self.cursor, steps))

    def add(self, player: int) -> None:
        profile = list(self.sheet.profile(*self.cursor[:2]))
        profile[player] += 1
        before = self.sheet
        self._edit(lambda sheet: with_strategy(sheet, player, profile[player]))
        if self.sheet is not before:
            self.go_to(Spot(self.sheet.row_of(profile), profile[1], 0))

    def remove_strategy(self, player: int) -> None:
        before, index = self.sheet, self.sheet.profile(*self.cursor[:2])[player]
        self._edit(lambda sheet: without_strategy(sheet, player, index))
        if self.sheet is not before:
            name = f"{('row', 'column')[player]} {quoted(before.labels[player][index])}"
            self.notify(f"Removed the {name}. u brings it back.", markup=False, timeout=4)

    def resize(self) -> None:
        if refusal := self._refusal:
            self.notify(refusal, severity="error", markup=False)
        else:
            self.app.push_screen(size_form(self.sheet, lambda new: self._edit(lambda _: new)))

    def rename(self, player: int = 0) -> None:
        self.app.push_screen(rename_form(self.sheet, self.cursor, player, self.change))

    def mirror(self) -> None:
        self._edit(lambda x: replace(x, mirrored=False) if x.mirrored else x.symmetric())

    def action_move(self, down: int, across: int) -> None:
        row, column, player = self.cursor
        if self.mapped:  # A step is a character or so, and the player stays.
            sizes = zip(self.sheet.shape, self.size[::-1])
            rows, columns = (max(count // max(room, 1), 1) for count, room in sizes)
            self.go_to(Spot(row + down * rows, column + across * columns, player))
            return
        _, columns, players = self._extent
        place = min(max(players * column + player + across, 0), players * columns - 1)
        self.go_to(Spot(row + down, *divmod(place, players)))

    def action_next(self, by: int) -> None:
        (rows, columns, players), (row, column, player) = self._extent, self.cursor
        if self.mapped:
            self.go_to(Spot(row, column, 1 - player))
            return
        # In a mirrored table only the row player's matrix needs typing.
        place = players * (row * columns + column) + player + by * (2 if self.sheet.mirrored else 1)
        row, rest = divmod(place % (players * rows * columns), players * columns)
        self.go_to(Spot(row, *divmod(rest, players)))

    def action_edit(self) -> None:
        if self.typing:
            self.action_next(1)
        elif self.mapped:
            self.screen.call_later(self.screen.run_action, "zoom")
        else:
            self._edit(lambda sheet: sheet, typing=True)

    def action_erase(self, count: int) -> None:
        self._set(self.sheet.text(self.cursor)[:-count])
