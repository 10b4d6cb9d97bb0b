"""Finding the rectangle of payoffs among a sheet's titles, labels and notes.

Whatever might be a damaged part of the table is kept in it, and so reported, never dropped.
"""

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
    """The rows that hold payoffs, leaving out captions, notes and headers made of numbers."""
    counts = [sum(map(is_payoff, row.cells)) for row in rows]
    found = [index for index, count in enumerate(counts) if count]
    most = max(counts)
    labelled = not is_payoff(rows[counts.index(most)].cells[0])

    def is_aside(index: int) -> bool:
        row, touches = rows[index], most in counts[max(index - 1, 0) : index + 2]
        if counts[index] == most and (labelled or most > 1):
            return False
        return _is_note(row) or (is_caption(row) and not (labelled and touches))

    found = [index for index in found if not is_aside(index)] or found
    if is_payoff is is_number and len(found) > 1:
        first, second = (rows[index].cells for index in found[:2])
        headed = any(len(row.cells) == len(first) and not row.cells[0] for row in rows[: found[0]])
        blank_corner = not first[0] and second[0] and (len(first) > 2 or not is_number(second[0]))
        if not headed and (blank_corner or "\\" in first[0]):
            return [index for index in found if rows[index].cells != first] or found
    return found


def find_block(rows: list[Row], separator: str, is_payoff: IsPayoff) -> Block:
    found = payoff_rows(rows, is_payoff)
    start = min(list(map(is_payoff, rows[index].cells)).index(True) for index in found)
    last = found[-1]
    for row in rows[last + 1 :]:
        if _is_note(row) or (is_caption(row) and not start):
            break
        last += 1
    above = [row for row in rows[: found[0]] if row.cells]
    body = [row for row in rows[found[0] : last + 1] if row.cells]
    length = max(len(row.cells) for row in body)
    if above and len(top := above[-1].cells) == length and (not top[0] or " \\ " in top[0]):
        # The header shows where the payoffs start, whatever the cells beneath it look like.
        start = next(column for column in range(1, length) if top[column])
    corner, columns = _header(above, start, length - start, separator)
    if columns is not None:
        above.pop()
    elif above and _is_damaged(above, start, length):
        body.insert(0, above.pop())
    if columns is None and not all(_is_label(cell) for row in body for cell in row.cells[:start]):
        start = 0
    require_size(len(body), length - start)
    for row in body:
        if len(row.cells) != length:
            count = plural(max(len(row.cells) - start, 0), "payoff cell")
            raise InputError(f"{row.place} has {count}, but another row has {length - start}.")
    labels = [_label(row.cells[start - 1]) for row in body] if start else None
    if labels and separator == SPACES and len(set(labels)) < len(labels):
        raise InputError("Two rows start with the same label. Put labels with numbers in quotes.")
    title = _label(" ".join(above[0].filled)) if above else ""
    payoffs = [Row(row.place, row.cells[start:]) for row in body]
    return Block(payoffs, labels, columns, corner, title)


def _header(
    above: list[Row], start: int, width: int, separator: str
) -> tuple[str, list[str] | None]:
    """The corner and the column labels, if the last row above is a header and not a title."""
    if not above or _is_under_a_header(above, start):
        return "", None
    cells = above[-1].cells
    if not start and (separator == SPACES or width == 1 or any(map(_is_numeric, cells))):
        return "", None
    if len(cells) == start + width and not (start and _is_numeric(cells[start - 1])):
        return cells[start - 1] if start else "", list(map(_label, cells[start:]))
    if len(cells) == width and (width > 1 or separator == SPACES):
        return "", list(map(_label, cells))
    return "", None


def _is_under_a_header(above: list[Row], start: int) -> bool:
    if len(above) < 2 or not start:
        return False
    upper, lower = above[-2].cells, above[-1].cells
    return len(upper) == len(lower) > start + 1 and all([lower[0], *upper[start:]]) and not upper[0]


def _is_damaged(above: list[Row], start: int, length: int) -> bool:
    """Whether the last row above is really the table's first, with no readable payoff."""
    row = above[-1]
    numeric = all(map(_is_numeric, row.filled)) and not (_is_note(row) or is_caption(row))
    return numeric or (len(row.cells) == length and _is_under_a_header(above, start))


def _is_note(row: Row) -> bool:
    text = " ".join(row.filled)
    return not text or bool(re.match(r"#|[^\W\d].*:|([^\W\d]\S* ){3}", text))


def _is_numeric(cell: str) -> bool:
    """Whether the cell is a number or a damaged pair, such as `3,x`."""
    parts = (part.strip(" ()[]") for part in cell.split(","))
    return cell[:1] != "'" and " \\ " not in cell and any(map(is_number, parts))


def _is_label(cell: str) -> bool:
    """With no header to go by, a label needs a letter."""
    return not cell or (any(map(str.isalpha, cell)) and not _is_numeric(cell))


def _label(cell: str) -> str:
    """Spreadsheets mark text with a leading apostrophe."""
    return cell.removeprefix("'")
