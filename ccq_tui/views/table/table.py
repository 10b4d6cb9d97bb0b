"""The payoff table, with best responses starred and the chosen answer lit up."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from fractions import Fraction
from itertools import product

from rich.cells import cell_len

from ccq_tui.engine.catalogue.sheet import Sheet, Spot
from ccq_tui.engine.core.numbers import fitted_text, typed_text
from ccq_tui.engine.table.game import MatrixGame
from ccq_tui.views.canvas import Canvas, clip, window
from ccq_tui.views.look import Look

RENAME = "rename"


@dataclass(frozen=True)
class TableMarks:
    """What to highlight in the table. `game` is None while some payoff is not a number."""

    game: MatrixGame | None = None
    cursor: Spot | None = None
    typing: bool = False
    problems: Collection[Spot] = ()
    chance: Callable[[int, int], Fraction] = lambda row, column: Fraction()
    lit: Collection[tuple[int, int]] = ()
    stars: bool = True


def table_size(sheet: Sheet, room: int, game: MatrixGame | None = None) -> tuple[int, int]:
    label, half = _widths(sheet, TableMarks(game), room)
    return label + sheet.shape[1] * (2 * half + 2) + 1, 2 * sheet.shape[0] + 3


def draw_table(sheet: Sheet, marks: TableMarks, width: int, height: int, look: Look) -> Canvas:
    """Draw as much of the table as fits, around the cursor. Each payoff is a `Spot` target."""
    table = _Table(sheet, marks, width, height, look)
    table.draw_rules()
    table.draw_labels()
    table.draw_arrows()
    best = marks.game.is_best if marks.game and marks.stars else None
    for cell in product(table.rows, table.columns):
        table.light(*cell)
        for player in (0, 1):
            table.draw_payoff(Spot(*cell, player), best is not None and best[player][cell])
    return table.canvas


def _text(sheet: Sheet, marks: TableMarks, spot: Spot) -> str:
    """As it was typed, but a formula shows its value unless it is being typed."""
    computed = sheet.has_formulas or not sheet.cells
    if marks.game and computed and not (marks.typing and spot == marks.cursor):
        return typed_text(marks.game.cell(spot.row, spot.column)[spot.player])
    return sheet.text(spot)


def _widths(sheet: Sheet, marks: TableMarks, room: int) -> tuple[int, int]:
    """The width of the row labels, and of one payoff with its star."""
    names = max(map(cell_len, (*sheet.labels[0], sheet.players[0][:8])))
    near = (window(at, count, 16) for at, count in zip(marks.cursor or (0, 0), sheet.shape))
    longest = max(len(_text(sheet, marks, Spot(*spot))) for spot in product(*near, (0, 1)))
    columns, needed = sheet.shape[1], min(longest + 2, max(7, room // 8))
    # Labels give way, and in a narrow game so do digits, before a column goes out of sight.
    label = min(names + 1, max(5, min(room // 3, room - 1 - columns * (2 * needed + 2))))
    share = ((room - label - 1) // columns - 2) // 2
    roomy = max(5, room // 12, min(7, max(map(cell_len, sheet.labels[1])) // 2), longest + 2)
    return label, max(min(roomy, share), 3 if columns <= 2 else needed)


class _Table:
    """Draws a table's parts. A cell is `wide` by `tall`, with its right and lower rules."""

    def __init__(
        self, sheet: Sheet, marks: TableMarks, width: int, height: int, look: Look
    ) -> None:
        self.sheet, self.marks, self.look, self.canvas = sheet, marks, look, Canvas(width, height)
        self.label, self.half = _widths(sheet, marks, width)
        (rows, columns), focus = sheet.shape, marks.cursor or Spot(0, 0, 0)
        self.wide, self.tall = 2 * self.half + 2, 4 if height >= 4 * rows + 3 else 2
        self.rows = window(focus.row, rows, (height - 3) // self.tall)
        self.columns = window(focus.column, columns, (width - self.label - 1) // self.wide)
        self.span = self.wide * len(self.columns)
        self.left = self.label + max(0, width - self.label - self.span - 1) // 2

    def x(self, column: int) -> int:
        return self.left + 1 + (column - self.columns[0]) * self.wide

    def y(self, row: int) -> int:
        return 3 + (row - self.rows[0]) * self.tall

    def draw_rules(self) -> None:
        count, bottom = len(self.columns), self.y(self.rows.stop) - 1
        for y in range(2, bottom + 1):
            ends = "╭┬╮─" if y == 2 else "╰┴╯─" if y == bottom else "├┼┤─"
            first, middle, last, fill = tuple("│││ " if (y - 2) % self.tall else ends)
            line = first + middle.join([fill * (self.wide - 1)] * count) + last
            self.canvas.put(self.left, y, line, self.look.faint)

    def draw_labels(self) -> None:
        canvas, sheet, (row_colour, column_colour) = self.canvas, self.sheet, self.look.players
        canvas.centre(self.left, self.span + 1, 0, sheet.players[1], f"bold {column_colour}")
        canvas.right(self.left - 1, 1, clip(sheet.players[0], self.label - 1), f"bold {row_colour}")
        for i in self.rows:
            name = clip(sheet.labels[0][i] or f"#{i + 1}", self.label - 1)
            canvas.right(self.left - 1, self.y(i) + self.tall // 2 - 1, name, row_colour)
            canvas.target(0, self.y(i), self.left, self.tall - 1, (RENAME, 0, i))
        for j in self.columns:
            name = sheet.labels[1][j] or f"#{j + 1}"
            canvas.centre(self.x(j), self.wide - 1, 1, name, column_colour)
            canvas.target(self.x(j), 0, self.wide, 2, (RENAME, 1, j))

    def draw_arrows(self) -> None:
        """Draw arrows towards any rows and columns that are out of sight."""
        rows, columns, (height, width) = self.rows, self.columns, self.sheet.shape
        for arrow, x, y, row, column in (
            ("▲", self.left - 2, 2, rows[0] - 1, columns[0]),
            ("▼", self.left - 2, self.y(rows.stop) - 1, rows.stop, columns[0]),
            ("◀", self.left, 0, rows[0], columns[0] - 1),
            ("▶", self.left + self.span, 0, rows[0], columns.stop),
        ):
            if 0 <= row < height and 0 <= column < width:
                self.canvas.put(x, y, arrow, self.look.accent)
                self.canvas.target(x - 1, y, 3, 1, Spot(row, column, 0))

    def light(self, row: int, column: int) -> None:
        """Tint a cell of the chosen answer, and write its probability on the rule below."""
        marks, look, x, y = self.marks, self.look, self.x(column), self.y(row)
        chance = marks.chance(row, column)
        if chance or (row, column) in marks.lit:
            tint = look.tint(look.accent, 0.16 + 0.24 * float(chance))
            self.canvas.fill(x, y, self.wide - 1, self.tall - 1, tint)
            note = fitted_text(chance, self.wide - 4, decimals=look.decimals) if chance else ""
            note = "100%" if chance == 1 else note
            below = y + self.tall - 1
            self.canvas.centre(x, self.wide - 1, below, f" ↑{note} ", f"bold {look.accent}")

    def draw_payoff(self, spot: Spot, best: bool) -> None:
        marks, look, room = self.marks, self.look, self.half - 1
        text, style, flag = _text(self.sheet, marks, spot), look.players[spot.player], " "
        if spot in marks.problems:
            style, flag = f"bold {look.bad}", "!"
        elif best:
            style, flag = f"bold {style}", "*"
        if self.sheet.has_formulas and self.sheet.is_formula(spot):
            style += " italic"
        if spot == marks.cursor:
            style += " reverse"
        if spot == marks.cursor and marks.typing:
            text = text if len(text) <= room else "…" + text[1 - room :]
            style += " underline"
        elif marks.game and (len(text) > room or look.decimals):
            value = marks.game.cell(spot.row, spot.column)[spot.player]
            text = fitted_text(value, room, decimals=look.decimals)
        x, y = self.x(spot.column) + spot.player * self.half, self.y(spot.row)
        shown = (clip(text, room) + flag).rjust(min(self.half, 4 + self.half // 3)).ljust(self.half)
        self.canvas.put(x, y + self.tall // 2 - 1, shown, style)
        self.canvas.target(x, y, self.half + spot.player, self.tall, spot)
