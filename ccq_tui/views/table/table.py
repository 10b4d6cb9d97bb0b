"""The payoff table, with best responses starred and the chosen answer lit up."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from fractions import Fraction
from itertools import product

from rich.cells import cell_len
from rich.text import Text

from ccq_tui.engine.catalogue.sheet import Sheet, Spot
from ccq_tui.engine.core.numbers import fitted_text, typed_text
from ccq_tui.engine.many.game import ManyTable
from ccq_tui.engine.table.game import MatrixGame
from ccq_tui.views.canvas import Canvas, clip, window
from ccq_tui.views.look import Look

RENAME = "rename"


@dataclass(frozen=True)
class TableMarks:
    """What to highlight in the table. `game` is None while some payoff is not a number.

    `chance` and `lit` know a cell by each player's strategy. Of a table of three or more players,
    the slice that is drawn is the cursor's, or else the one with this `number`.
    """

    game: MatrixGame | ManyTable | None = None
    cursor: Spot | None = None
    typing: bool = False
    problems: Collection[Spot] = ()
    chance: Callable[..., Fraction | float] = lambda *profile: Fraction()
    lit: Collection[tuple[int, ...]] = ()
    stars: bool = True
    number: int = 0


def table_size(
    sheet: Sheet, room: int, game: MatrixGame | ManyTable | None = None
) -> tuple[int, int]:
    (label, each), (rows, columns) = _widths(sheet, TableMarks(game), room), sheet.shape
    return label + columns * (len(sheet.players) * each + 2) + 1, 2 * rows + _top(sheet)


def _top(sheet: Sheet) -> int:
    """The lines above the first row. A slice has one more, for the other players' choices."""
    return 3 if sheet.kind == "table" else 4


def draw_table(sheet: Sheet, marks: TableMarks, width: int, height: int, look: Look) -> Canvas:
    """Draw as much of the table as fits, around the cursor. Each payoff is a `Spot` target."""
    table = _Table(sheet, marks, width, height, look)
    table.draw_rules()
    table.draw_labels()
    table.draw_arrows()
    if sheet.kind != "table":
        table.draw_slice()
    best = marks.game.is_best if marks.game and marks.stars else None
    for cell in product(table.rows, table.columns):
        table.light(*cell, profile := sheet.profile(*cell))
        for player in range(len(sheet.players)):
            table.draw_payoff(Spot(*cell, player), best is not None and best[player][profile])
    return table.canvas


def _text(sheet: Sheet, marks: TableMarks, spot: Spot) -> str:
    """As it was typed, but a formula shows its value unless it is being typed."""
    computed = sheet.has_formulas or not sheet.cells
    if marks.game and computed and not (marks.typing and spot == marks.cursor):
        return typed_text(marks.game.cell(*sheet.profile(*spot[:2]))[spot.player])
    return sheet.text(spot)


def _widths(sheet: Sheet, marks: TableMarks, room: int) -> tuple[int, int]:
    """The width of the row labels, and of one payoff with its star."""
    names = max(map(cell_len, (*sheet.labels[0], sheet.players[0][:8])))
    count, (rows, columns) = len(sheet.players), sheet.shape
    whole = rows * sheet.slices, columns
    near = (window(at, size, 16) for at, size in zip(marks.cursor or (0, 0), whole))
    longest = max(len(_text(sheet, marks, Spot(*spot))) for spot in product(*near, range(count)))
    needed = min(longest + (2 if count == 2 else 1), max(7, room // 8))
    # Labels give way, and in a narrow game so do digits, before a column goes out of sight.
    label = min(names + 1, max(5, min(room // 3, room - 1 - columns * (count * needed + 2))))
    share = ((room - label - 1) // columns - 2) // count
    roomy = max(5, room // 12, min(7, max(map(cell_len, sheet.labels[1])) // 2), longest + 2)
    each = max(min(roomy, share), 3 if columns * count <= 4 else needed)
    each = max(min(each, (room - label - 3) // count), 3)
    spare = (room - label - 1) % (count * each + 2) if count > 2 else 0
    return min(label + spare, names + 1), each


class _Table:
    """Draws a table's parts. A cell is `wide` by `tall`, with its right and lower rules."""

    def __init__(
        self, sheet: Sheet, marks: TableMarks, width: int, height: int, look: Look
    ) -> None:
        self.sheet, self.marks, self.look, self.canvas = sheet, marks, look, Canvas(width, height)
        self.label, self.each = _widths(sheet, marks, width)
        (rows, columns), self.top = sheet.shape, _top(sheet)
        focus = marks.cursor or Spot(marks.number * rows, 0, 0)
        self.first = focus.row - focus.row % rows  # of the slice's rows
        self.wide = len(sheet.players) * self.each + 2
        self.tall = 4 if height >= 4 * rows + self.top else 2
        shown = window(focus.row % rows, rows, (height - self.top) // self.tall)
        self.rows = range(self.first + shown.start, self.first + shown.stop)
        self.columns = window(focus.column, columns, (width - self.label - 1) // self.wide)
        self.span = self.wide * len(self.columns)
        self.left = self.label + max(0, width - self.label - self.span - 1) // 2

    def x(self, column: int) -> int:
        return self.left + 1 + (column - self.columns[0]) * self.wide

    def y(self, row: int) -> int:
        return self.top + (row - self.rows[0]) * self.tall

    def draw_rules(self) -> None:
        count, bottom = len(self.columns), self.y(self.rows.stop) - 1
        for y in range(top := self.top - 1, bottom + 1):
            ends = "╭┬╮─" if y == top else "╰┴╯─" if y == bottom else "├┼┤─"
            first, middle, last, fill = tuple("│││ " if (y - top) % self.tall else ends)
            line = first + middle.join([fill * (self.wide - 1)] * count) + last
            self.canvas.put(self.left, y, line, self.look.faint)

    def draw_labels(self) -> None:
        canvas, sheet, (row_colour, column_colour) = self.canvas, self.sheet, self.look.players
        y = self.top - 2
        canvas.centre(self.left, self.span + 1, y - 1, sheet.players[1], f"bold {column_colour}")
        canvas.right(self.left - 1, y, clip(sheet.players[0], self.label - 1), f"bold {row_colour}")
        for row, i in ((row, row - self.first) for row in self.rows):
            name = clip(sheet.labels[0][i] or f"#{i + 1}", self.label - 1)
            canvas.right(self.left - 1, self.y(row) + self.tall // 2 - 1, name, row_colour)
            canvas.target(0, self.y(row), self.left, self.tall - 1, (RENAME, 0, row))
        for j in self.columns:
            name = sheet.labels[1][j] or f"#{j + 1}"
            canvas.centre(self.x(j), self.wide - 1, y, name, column_colour)
            canvas.target(self.x(j), y - 1, self.wide, 2, (RENAME, 1, j))

    def draw_slice(self) -> None:
        """Say what the third and later players choose here. A click goes to the next slice."""
        sheet, canvas, rows = self.sheet, self.canvas, self.sheet.shape[0]
        said = Text("If ")
        for player, index in list(enumerate(sheet.profile(self.first, 0)))[2:]:
            choice = f"{sheet.players[player]} picks {sheet.labels[player][index] or index + 1}"
            said.append(", " if player > 2 else "").append(choice, self.look.player(player))
        canvas.write(0, 0, said)
        if self.marks.cursor:
            count = f" {self.first // rows + 1} of {sheet.slices} ▶"
            canvas.right(canvas.width, 0, count, self.look.accent)
            canvas.target(
                0, 0, canvas.width, 1, Spot((self.first + rows) % (rows * sheet.slices), 0, 0)
            )

    def draw_arrows(self) -> None:
        """Draw arrows towards any rows and columns that are out of sight."""
        rows, columns, (height, width) = self.rows, self.columns, self.sheet.shape
        for arrow, x, y, row, column in (
            ("▲", self.left - 2, self.top - 1, rows[0] - 1, columns[0]),
            ("▼", self.left - 2, self.y(rows.stop) - 1, rows.stop, columns[0]),
            ("◀", self.left, self.top - 3, rows[0], columns[0] - 1),
            ("▶", self.left + self.span, self.top - 3, rows[0], columns.stop),
        ):
            if 0 <= row - self.first < height and 0 <= column < width:
                self.canvas.put(x, y, arrow, self.look.accent)
                self.canvas.target(x - 1, y, 3, 1, Spot(row, column, 0))

    def light(self, row: int, column: int, profile: tuple[int, ...]) -> None:
        """Tint a cell of the chosen answer, and write its probability on the rule below."""
        marks, look, x, y = self.marks, self.look, self.x(column), self.y(row)
        chance = marks.chance(*profile)
        if chance or profile in marks.lit:
            tint = look.tint(look.accent, 0.16 + 0.24 * float(chance))
            self.canvas.fill(x, y, self.wide - 1, self.tall - 1, tint)
            note = fitted_text(chance, self.wide - 4, decimals=look.decimals) if chance else ""
            note = "100%" if chance == 1 else note
            below = y + self.tall - 1
            self.canvas.centre(x, self.wide - 1, below, f" ↑{note} ", f"bold {look.accent}")

    def draw_payoff(self, spot: Spot, best: bool) -> None:
        marks, look, room = self.marks, self.look, self.each - 1
        text, style, flag = _text(self.sheet, marks, spot), look.player(spot.player), " "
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
            value = marks.game.cell(*self.sheet.profile(*spot[:2]))[spot.player]
            text = fitted_text(value, room, decimals=look.decimals)
        x, y = self.x(spot.column) + spot.player * self.each, self.y(spot.row)
        shown = (clip(text, room) + flag).rjust(min(self.each, 4 + self.each // 3)).ljust(self.each)
        self.canvas.put(x, y + self.tall // 2 - 1, shown, style)
        self.canvas.target(x, y, self.each + 1, self.tall, spot)
