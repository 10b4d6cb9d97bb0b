"""The payoff table, with best responses starred and the chosen answer lit up."""

from collections.abc import Collection
from dataclasses import dataclass
from fractions import Fraction

from rich.cells import cell_len

from ccq_tui.engine.matrix.game import Matrix, MatrixGame
from ccq_tui.engine.matrix.sheet import Sheet, Spot
from ccq_tui.engine.numbers import fitted_text
from ccq_tui.views.canvas import Canvas, clip, window
from ccq_tui.views.look import Look

RENAME = "rename"


@dataclass(frozen=True)
class Marks:
    """`game` is None while some payoff is not a number."""

    game: MatrixGame | None = None
    cursor: Spot | None = None
    typing: bool = False
    problems: Collection[Spot] = ()
    joint: Matrix | None = None
    lit: Collection[tuple[int, int]] = ()


def table_size(sheet: Sheet, room: int) -> tuple[int, int]:
    label, half = _widths(sheet, room)
    return label + sheet.shape[1] * (2 * half + 2) + 1, 2 * sheet.shape[0] + 3


def draw_table(sheet: Sheet, marks: Marks, width: int, height: int, look: Look) -> Canvas:
    """As much of the table as fits, around the cursor. Each payoff is a target, as a `Spot`."""
    canvas, (label, half), focus = Canvas(width, height), _widths(sheet, width), marks.cursor
    pitch = 2 * half + 2
    rows = window(focus.row if focus else 0, sheet.shape[0], (height - 3) // 2)
    columns = window(focus.column if focus else 0, sheet.shape[1], (width - label - 1) // pitch)
    left = label + max(0, width - label - pitch * len(columns) - 1) // 2
    _draw_frame(canvas, sheet, rows, columns, left, label, pitch, look)
    best = [marks.game.best_responses(player) if marks.game else set() for player in (0, 1)]
    for i in rows:
        for j in columns:
            x, y = left + 1 + (j - columns[0]) * pitch, 3 + 2 * (i - rows[0])
            chance = marks.joint[i][j] if marks.joint else Fraction()
            if chance or (i, j) in marks.lit:
                canvas.fill(x, y, pitch - 1, 1, look.tint(look.accent, 0.16 + 0.24 * float(chance)))
                note = fitted_text(chance, pitch - 3, decimals=look.decimals) if chance else "▲"
                canvas.centre(x, pitch - 1, y + 1, f" {note} ", f"bold {look.accent}")
            for player in (0, 1):
                spot, start = Spot(i, j, player), x + player * half
                _draw_payoff(
                    canvas, sheet, marks, spot, (i, j) in best[player], start, y, half, look
                )
                canvas.target(start, y, half + player, 2, spot)
    return canvas


def _widths(sheet: Sheet, room: int) -> tuple[int, int]:
    """The width of the row labels, and of one payoff with its star."""
    names = max(map(cell_len, (*sheet.labels[0], sheet.players[0][:8])))
    label = min(names, max(room // 3, 4)) + 1
    longest = max(len(text) for line in sheet.cells for pair in line for text in pair)
    share = ((room - label - 1) // sheet.shape[1] - 2) // 2
    roomy = max(5, min(7, max(map(cell_len, sheet.labels[1])) // 2), longest + 2)
    needed = min(longest + 1, max(7, room // 8))
    return label, max(min(roomy, share), needed, 3)


def _draw_frame(
    canvas: Canvas,
    sheet: Sheet,
    rows: range,
    columns: range,
    left: int,
    label: int,
    pitch: int,
    look: Look,
) -> None:
    span, (row_colour, column_colour) = pitch * len(columns), look.players
    canvas.centre(left, span + 1, 0, sheet.players[1], f"bold {column_colour}")
    canvas.right(left - 1, 1, clip(sheet.players[0], label - 1), f"bold {row_colour}")
    for n in range(len(rows) + 1):
        first, middle, last = "╭┬╮" if n == 0 else "╰┴╯" if n == len(rows) else "├┼┤"
        rule = first + middle.join(["─" * (pitch - 1)] * len(columns)) + last
        canvas.put(left, 2 + 2 * n, rule, look.faint)
    for n, i in enumerate(rows):
        canvas.put(left, 3 + 2 * n, "│".ljust(pitch) * len(columns) + "│", look.faint)
        canvas.right(
            left - 1, 3 + 2 * n, clip(sheet.labels[0][i] or f"#{i + 1}", label - 1), row_colour
        )
        canvas.target(0, 3 + 2 * n, left, 1, (RENAME, 0, i))
    for n, j in enumerate(columns):
        canvas.centre(
            left + 1 + n * pitch, pitch - 1, 1, sheet.labels[1][j] or f"#{j + 1}", column_colour
        )
        canvas.target(left + 1 + n * pitch, 0, pitch, 2, (RENAME, 1, j))
    hidden = (
        (rows[0], "▲", left - 2, 2, Spot(rows[0] - 1, columns[0], 0)),
        (
            sheet.shape[0] - rows.stop,
            "▼",
            left - 2,
            2 + 2 * len(rows),
            Spot(rows.stop, columns[0], 0),
        ),
        (columns[0], "◀", left, 0, Spot(rows[0], columns[0] - 1, 0)),
        (sheet.shape[1] - columns.stop, "▶", left + span, 0, Spot(rows[0], columns.stop, 0)),
    )
    for count, arrow, x, y, beyond in hidden:
        if count:
            canvas.put(x, y, arrow, look.accent)
            canvas.target(x - 1, y, 3, 1, beyond)


def _draw_payoff(
    canvas: Canvas,
    sheet: Sheet,
    marks: Marks,
    spot: Spot,
    best: bool,
    x: int,
    y: int,
    half: int,
    look: Look,
) -> None:
    text, style, flag = sheet.text(spot), look.players[spot.player], ""
    if spot in marks.problems:
        style, flag = f"bold {look.bad}", "!"
    elif best:
        style, flag = f"bold {style}", "*"
    if spot == marks.cursor:
        style += " reverse"
    if spot == marks.cursor and marks.typing:
        text, style = text if len(text) < half else "…" + text[2 - half :], f"{style} underline"
    elif marks.game and (len(text) >= half or look.decimals):
        value = marks.game.cell(spot.row, spot.column)[spot.player]
        text = fitted_text(value, half - 1, decimals=look.decimals)
    canvas.put(x, y, clip(text, half - 1).rjust(half - 1) + (flag or " "), style)
