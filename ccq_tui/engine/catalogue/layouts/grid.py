"""What every syntax's parser gives the interpreter: rows of strings, with their places."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from ccq_tui.engine.core.errors import InputError
from ccq_tui.engine.table.game import LIMIT, MAX_CELLS

MAX_LINES, MAX_WORDS = MAX_CELLS + 1000, 4 * MAX_CELLS + 10_000
MAX_ROWS = 5000  # two matrices, with notes
DIVIDER = "'The next table"  # a cell that a parser puts between two tables
Line = tuple[str, str]  # its place and its text


class GridRow(NamedTuple):
    """`place` is for messages, such as "Line 3". A cell that starts with ' is never a payoff."""

    place: str
    cells: list[str]

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    @property
    def text(self) -> str:
        return " ".join(self.filled)

    def cell(self, index: int) -> str:
        return self.cells[index] if index < len(self.cells) else ""

    def after(self, count: int) -> GridRow:
        """Without its first cells."""
        return GridRow(self.place, self.cells[count:])


class Grid(NamedTuple):
    """With `decimal_commas`, the syntax lets `1,5` be one number as well as a pair."""

    rows: list[GridRow]
    decimal_commas: bool = False
    hidden_sheets: tuple[str, ...] = ()


class LoneMatrixError(InputError):
    """The table can be read only as one matrix of a zero-sum game.

    With a `doubt`, it is more likely a damaged table of another kind.
    """

    def __init__(self, doubt: str = "") -> None:
        super().__init__(
            doubt
            or "This is one matrix of single numbers. Give a pair such as (3,1) in each cell, or "
            "an empty line and then the column player's matrix."
        )
        self.doubt = doubt


def as_text(cell: str) -> str:
    """Mark a cell as text, as spreadsheets do."""
    return f"'{cell}" if cell else ""


def label_of(cell: str) -> str:
    return cell.removeprefix("'")


def corner_of(players: Iterable[str]) -> str:
    return " \\ ".join(name.replace("\\", "\\\\") for name in players)


def is_corner(cell: str) -> bool:
    r"""Such as `Ann \ Bob` or `1\2`, but not a payoff with a LaTeX command in it."""
    return bool(re.search(r"(^| )\\( |$)|^\d\\+\d$|^[^\W\d][^\\]*\\+ ?[^\W\d][^\\]*$", cell))


def players_in(corner: str) -> list[str] | None:
    for divider in (r" \\ |^\\ | \\$", r"\\+", " / "):
        if len(names := re.split(divider, corner)) == 2:
            return [label_of(name.strip()).replace("\\\\", "\\") for name in names]
    return None


def numbered(place: str, lines: Iterable[Iterable[str]]) -> list[GridRow]:
    """Rows whose places are such as "Row 1" and "Row 2"."""
    return [GridRow(f"{place} {number}", list(cells)) for number, cells in enumerate(lines, 1)]


def tidy(rows: list[GridRow]) -> list[GridRow]:
    """Without empty columns, or empty cells at the end of a row."""
    used = sorted({index for row in rows for index, cell in enumerate(row.cells) if cell})
    tidied = []
    for row in rows:
        cells = [row.cells[index] for index in used if index < len(row.cells)]
        while cells and not cells[-1]:
            cells.pop()
        tidied.append(GridRow(row.place, cells))
    return tidied


def require_small(lines: int, words: int) -> None:
    if lines > MAX_LINES or words > MAX_WORDS:
        raise InputError(f"The table is far past the limit of {LIMIT}.")


def require_rows(count: int) -> None:
    if count > MAX_ROWS:
        raise InputError(f"A table of {count:,} lines is far past the limit of {LIMIT}.")
