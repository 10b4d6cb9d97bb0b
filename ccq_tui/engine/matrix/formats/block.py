"""Finding the rectangle of payoffs among a sheet's titles, labels and notes."""

import re
from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import NamedTuple

from ccq_tui.engine.errors import InputError
from ccq_tui.engine.matrix.formats.cells import SPACES, Row, is_caption, is_number, split_pair
from ccq_tui.engine.matrix.game import MatrixGame, require_size
from ccq_tui.engine.numbers import parse_number
from ccq_tui.engine.text import plural, quoted

IsPayoff = Callable[[str], bool]


class Block(NamedTuple):
    body: list[Row]
    rows: list[str] | None
    columns: list[str] | None
    corner: str
    title: str

    def numbers(self, player: int | None = None) -> list[list[Fraction]]:
        """A player's half of each pair or, with no player, each cell as one number."""

        def parts(cell: str) -> Sequence[str]:
            return (cell,) if player is None else split_pair(cell) or ()

        commas = any("," in part for row in self.body for cell in row.cells for part in parts(cell))

        def number(row: Row, index: int) -> Fraction:
            try:
                if not (found := parts(cell := row.cells[index])):
                    wrong = f"{quoted(cell)} is not a pair of payoffs such as 3,1"
                    raise InputError(wrong if cell else "it is empty")
                text = found[player or 0]
                if commas and re.fullmatch(r"\D?[1-9]\d{0,2}\.\d{3}", text):
                    raise InputError(f"beside decimal commas, '{text}' could mean thousands")
                return parse_number(text)
            except InputError as error:
                raise InputError(f"{row.place}, cell {index + 1}: {error}.") from None

        return [[number(row, index) for index in range(len(row.cells))] for row in self.body]

    def game(self, a: list[list[Fraction]], b: list[list[Fraction]]) -> MatrixGame:
        names = [name.replace("\\\\", "\\") for name in self.corner.split(" \\ ")]
        players = list(map(_label, names)) if len(names) == 2 else ["Row", "Column"]
        return MatrixGame.of(
            a, b, rows=self.rows, columns=self.columns, players=players, title=self.title
        )


def payoff_rows(rows: list[Row], is_payoff: IsPayoff) -> list[int]:
    """The rows that hold payoffs, leaving out captions and a header of numbers."""
    found = [index for index, row in enumerate(rows) if any(map(is_payoff, row.cells))]
    table = [index for index in found if not is_caption(rows[index])]
    if table and (is_payoff(rows[table[-1]].cells[0]) or found[-1] == table[-1]):
        # In a labelled table, a short row next to the others is damaged, and not a caption.
        labelled = not is_payoff(rows[table[-1]].cells[0])
        found = [i for i in found if i in table or (labelled and i + 1 in table)]
    if is_payoff is is_number and len(found) > 1:
        first, second = (rows[index].cells for index in found[:2])
        headed = any(len(row.cells) == len(first) and not row.cells[0] for row in rows[: found[0]])
        if not (first[0] or headed) and second[0] and (len(first) > 2 or not is_number(second[0])):
            return found[1:]
    return found


def find_block(rows: list[Row], separator: str, is_payoff: IsPayoff) -> Block:
    found = payoff_rows(rows, is_payoff)
    first, last = found[0], found[-1]
    # A neighbouring row with no readable payoff is a damaged part of the table: never drop it.
    while last + 1 < len(rows) and not _is_note(rows[last + 1]):
        last += 1
    above = [row for row in rows[:first] if row.cells]
    body = [row for row in rows[first : last + 1] if row.cells]
    start = min(
        next(column for column, cell in enumerate(rows[index].cells) if is_payoff(cell))
        for index in found
    )
    if above and not above[-1].cells[0] and len(above[-1].cells) == len(body[0].cells):
        start = max(start, 1)
    width = max(len(row.cells) for row in body) - start
    corner, columns = _header(above[-1].cells, start, width, separator) if above else ("", None)
    if columns is not None and _is_numeric(corner):
        corner, columns = "", None
    if columns is not None:
        header = above.pop()
        if (
            corner
            and above
            and not above[-1].cells[0]
            and all(above[-1].cells[start:])
            and len(above[-1].cells) == len(header.cells) > start + 1
        ):
            body.insert(0, header)  # Under a real header, it is a row with no readable payoff.
    else:
        if above and all(map(_is_numeric, above[-1].filled)):
            body.insert(0, above.pop())
        if start and any(_is_numeric(cell) for row in body for cell in row.cells[:start]):
            start, width = 0, width + start
    require_size(len(body), width)
    for row in body:
        if len(row.cells) - start != width:
            count = plural(max(len(row.cells) - start, 0), "payoff cell")
            raise InputError(f"{row.place} has {count}, but another row has {width}.")
    labels = [_label(row.cells[start - 1]) for row in body] if start else None
    title = _label(" ".join(above[0].filled)) if above else ""
    return Block(
        [Row(row.place, row.cells[start:]) for row in body], labels, columns, corner, title
    )


def _header(
    cells: list[str], start: int, width: int, separator: str
) -> tuple[str, list[str] | None]:
    """The corner and the column labels, if the row is a header and not a title."""
    if not start and (separator == SPACES or width == 1 or any(map(_is_numeric, cells))):
        return "", None
    if len(cells) == start + width:
        return cells[start - 1] if start else "", list(map(_label, cells[start:]))
    if len(cells) == width and (width > 1 or separator == SPACES):
        return "", list(map(_label, cells))
    return "", None


def _is_note(row: Row) -> bool:
    text = " ".join(row.filled)
    return not text or bool(re.match(r"#|[^\W\d].*:|([^\W\d]\S* ){3}", text))


def _is_numeric(cell: str) -> bool:
    """Whether the cell is a number or a damaged pair, such as `3,x`."""
    return (
        cell[:1] != "'"
        and " \\ " not in cell
        and any(is_number(part.strip(" ()[]")) for part in cell.split(","))
    )


def _label(cell: str) -> str:
    """Spreadsheets mark text with a leading apostrophe."""
    return cell.removeprefix("'")
