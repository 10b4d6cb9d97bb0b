"""Finding one rectangle of payoffs among titles, labels and notes.

Every row ends up as the header, a row of the table, or an aside that is reported. One that might
be a damaged part of the table is kept in it, and so is refused by name.
"""

import re
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from ccq_tui.engine.catalogue.layouts import notes, payoffs
from ccq_tui.engine.catalogue.layouts.grid import GridRow, is_corner, label_of, players_in
from ccq_tui.engine.catalogue.layouts.payoffs import in_order, is_number, is_pair, resembles_pair
from ccq_tui.engine.core.errors import InputError
from ccq_tui.engine.core.text import plural, quoted
from ccq_tui.engine.table.game import require_size

_TWO_PAIRS = re.compile(r"\d, ?-?[\d./]++\W++[\d./]++, ?-?\d")
_PLAN = re.compile(r"\W*[A-Z]+, ?[A-Z]+\W*")  # a strategy of two moves, such as (L, R)


class Block(NamedTuple):
    """`body` holds only the payoff cells. `above` and `below` are the asides."""

    body: list[GridRow]
    rows: list[str] | None
    columns: list[str] | None
    players: list[str] | None
    above: list[GridRow]
    below: list[GridRow]
    corner: str = ""


class Layout:
    """A full row has `length` cells, with payoffs from `start` on."""

    def __init__(self, rows: list[GridRow], pairs: bool) -> None:
        self.pairs = pairs
        self.is_payoff: Callable[[str], bool] = is_pair if pairs else is_number
        if not any(map(self.count, rows)):
            raise _no_payoffs(rows)
        # The first cell comes second, as a label may be a number.
        sizes = [(self.count(row.after(1)), self.count(row) > 0) for row in rows]
        most = max(sizes)
        self.full = [index for index, size in enumerate(sizes) if size == most]
        shortest = min(len(rows[index].cells) for index in self.full)
        wide = [x for x in rows if len(x.cells) >= shortest and (x.filled[1:] or self.count(x))]
        margin = min(row.cells.index(row.filled[0]) for row in wide)
        self.rows = [x if any(x.cells[:margin]) else x.after(margin) for x in rows]
        self.length = shortest - margin
        self.start = min(self.first_payoff(self.rows[index]) for index in self.full[-2:])
        if not self.start and any(map(self.has_corner, self.rows[: self.full[-1]])):
            self.start = 1
        self._labels = [" ".join(self.rows[index].cells[: self.start]) for index in self.full]
        self.holding = [index for index in range(len(rows)) if self._holds_payoffs(index)]
        if not self.holding:
            raise _no_payoffs(rows)

    def count(self, row: GridRow) -> int:
        return sum(map(self.is_payoff, row.cells))

    def first_payoff(self, row: GridRow) -> int:
        return list(map(self.is_payoff, row.cells)).index(True)

    def has_corner(self, row: GridRow) -> bool:
        """Whether a row starts as a header does: with an empty cell, or the players' names."""
        corner = max(self.start - 1, 0)
        if is_corner(row.cell(corner)):
            return len(row.filled) > 1 or bool(re.search(r"(^| )\\( |$)", row.cell(corner)))
        one_column = len(row.cells) == self.length and self.length - max(self.start, 1) == 1
        return not any(row.cells[: corner + 1]) and len(row.filled) >= (1 if one_column else 2)

    def may_be_labels(self, cells: list[str]) -> bool:
        """Above pairs, numbers are labels if they count upwards, or the rows' are numbers too."""
        if self.start and all(map(is_number, self._labels)):
            return in_order(cells)
        numbers = [cell for cell in cells if is_number(cell)]
        whole = [int(cell) for cell in numbers if re.fullmatch(r"\d{1,9}", cell)]
        rising = sorted(set(whole)) == whole and len(whole) == len(numbers)
        return not numbers or bool(self.start and rising)

    def may_have_lost_payoffs(self, index: int) -> bool:
        """Whether a row that holds none could still be one of the table's, and not a note."""
        row = self.rows[index]
        if not row.cells or self.count(row) or (len(row.filled) == 1 and row.text[0] in "'#"):
            return False
        if len(row.filled) == self.length > 1:
            return not (notes.is_prose(row) and (self.length == 2 or self._is_detached(index)))
        titled = not self.start and notes.is_numbered_title(row)
        return not (self._is_detached(index) or notes.is_prose(row) or titled)

    def _holds_payoffs(self, index: int) -> bool:
        """Whether a row holds payoffs, sound or damaged, and is not a remark that quotes some."""
        row = self.rows[index]
        count = self.count(row)
        if len(row.filled) == 1 and not count:
            garbled = resembles_pair(row.text) and not re.search(r"[^\W\d]{2}", row.text)
            stray = (garbled or _TWO_PAIRS.search(row.text)) and row.text[0] not in "'#"
            return bool(stray and not notes.is_remark(row, self._labels, detached=False))
        if not count and not (self.pairs and self._has_damaged_pairs(row)):
            return False
        announced = row.cells[0].endswith(":") and not all(x.endswith(":") for x in self._labels)
        shaped = len(row.cells) == self.length and not announced
        if shaped and (self.length > 2 or count == self.length - self.start):
            return True
        detached = self._is_detached(index)
        others = [label for n, label in zip(self.full, self._labels) if n != index]
        if notes.COMMENT.match(row.text) or notes.is_remark(row, others, detached):
            return False
        over_header = any(map(self.has_corner, self.rows[index + 1 : index + 2]))
        return not (notes.is_numbered_title(row) and (detached or over_header or not self.start))

    def _has_damaged_pairs(self, row: GridRow) -> bool:
        """Whether a row has garbled pairs, or single numbers that cannot be a header's labels."""
        cells = row.cells[self.start :]
        singles = len(row.cells) == self.length and all(map(is_number, cells))
        garbled = any(resembles_pair(cell) and not _PLAN.fullmatch(cell) for cell in cells)
        return not self.has_corner(row) and (garbled or (singles and not self.may_be_labels(cells)))

    def _is_detached(self, index: int) -> bool:
        """Whether an empty row parts this one from the nearest full row."""
        low, high = sorted((index, min(self.full, key=lambda full: abs(full - index))))
        return any(not row.cells for row in self.rows[low:high])


def _no_payoffs(rows: list[GridRow]) -> InputError:
    cells = (x for row in reversed(rows) for x in row.cells[::-1] if re.search(r"\d", x))
    near = next((f": {quoted(cell)} is not one" for cell in cells), "")
    return InputError(f"No payoffs found{near}. A table looks like: 3,3 0,5; 5,0 1,1")


def find_block(rows: list[GridRow], pairs: bool) -> Block:
    layout = Layout(rows, pairs)
    above, header, body, below = _parts(layout)
    start, corner, columns = _columns(layout, header, body)
    width = len(columns) if columns else max(layout.length - start, 1)
    require_size(len(body), max(width, *(len(row.cells) - start for row in body)))
    for row in body:
        _require_width(layout, row, start, width)
    players = players_in(corner)
    beside = [GridRow(x.place, x.cells[: start - 1]) for x in body if any(x.cells[:start][:-1])]
    if len({row.text for row in beside}) == 1 and not players:
        # Textbooks write one player's name beside the rows, and the other's above the columns.
        over = above and len(set(above[-1].filled)) == 1 and not any(above[-1].cells[:start])
        players = [label_of(beside[0].text), label_of(above.pop().filled[0]) if over else "Column"]
        beside = []
    paid = [GridRow(row.place, [row.cell(start + n) for n in range(width)]) for row in body]
    labels = [label_of(row.cell(start - 1)) for row in body] if start else None
    headings = list(map(label_of, columns)) or None
    return Block(paid, labels, headings, players, above, beside + below, label_of(corner))


def _parts(layout: Layout) -> tuple[list[GridRow], GridRow | None, list[GridRow], list[GridRow]]:
    """The rows above the table, its header, its body, and all the other rows."""
    rows, top = layout.rows, _find_header(layout)
    header = None if top is None else rows[top]
    first = layout.holding[0] if top is None else top + 1
    for index in layout.holding:
        if index < first - 1 and layout.count(rows[index]) >= (1 if layout.pairs else 2):
            raise InputError(f"{rows[index].place} holds payoffs, but is above the header.")
    after = range(layout.holding[-1] + 1, len(rows))
    last = max([layout.holding[-1], *filter(layout.may_have_lost_payoffs, after)])
    if last < first:
        raise InputError(f"{rows[last].place} is a header with no payoffs below it.")
    body, below = list[GridRow](), list[GridRow]()
    for index, row in enumerate(rows[first:], first):
        # A textbook's "Player 1", beside the rows, is pasted as a line among them.
        comment = len(row.filled) == 1 and (notes.COMMENT.match(row.text) or row.text == "Player 1")
        repeated = header and row.cells == header.cells and not layout.count(row)
        if row.cells:
            (below if index > last or comment or repeated else body).append(row)
    return [row for row in rows[: first if top is None else top] if row.cells], header, body, below


def _columns(
    layout: Layout, header: GridRow | None, body: list[GridRow]
) -> tuple[int, str, list[str]]:
    """Where the payoffs start, the corner, and the column labels."""
    if header and layout.has_corner(header):
        start = header.cells.index(header.filled[0])
        start += is_corner(header.filled[0]) and start < max(layout.start, 1)
        if layout.length > len(header.cells):
            labels, width = len(header.cells) - start, layout.length - start
            raise InputError(f"{header.place} has {plural(labels, 'label')} for {width} columns.")
        return start, header.cells[start - 1], header.cells[start:]
    start = min(layout.first_payoff(row) for row in body if layout.count(row))
    cornered = header is not None and len(header.cells) == layout.length
    if len({cell for row in body for cell in row.cells[:start][:-1] if cell}) > 1 or cornered:
        start = min(start, 1)
    if start and not all(_is_label(row.cell(start - 1), bool(header)) for row in body):
        start = 0
    if not (header and cornered):
        return start, "", header.cells if header else []
    start = max(start, int(players_in(header.cells[0]) is not None))
    return start, header.cells[0] if start else "", header.cells[start:]


def _is_label(cell: str, headed: bool) -> bool:
    """Whether a first cell is a label. If the table has no header, it needs a letter."""
    if cell.startswith("'") or not cell:
        return True
    if re.search(r"\d ?, ?-?\d", cell) or (resembles_pair(cell) and re.search(r"[-\d]", cell)):
        return False
    return headed or (any(map(str.isalpha, cell)) and not is_number(cell))


def _require_width(layout: Layout, row: GridRow, start: int, width: int) -> None:
    count = max(len(row.cells) - start, 0)
    if count == width:
        return
    if len(row.filled) == 1 and not layout.count(row):
        raise InputError(
            f"{row.place} has only one cell, {quoted(label_of(row.text))}. Give its payoffs as the "
            "other rows do, or start it with # if it is a note. Give one table at a time."
        )
    if count < width and not all(map(layout.is_payoff, row.cells[start:])):
        return  # The bad cell is named when it is read.
    label = f" after {quoted(label_of(row.cell(start - 1)))}" if start else ""
    raise InputError(
        f"{row.place}, cell {min(count, width) + 1}: the row has {plural(count, 'payoff cell')}"
        f"{label}, but the table has {plural(width, 'column')}."
    )


def _find_header(layout: Layout) -> int | None:
    """A row with a corner, or else a row of words just above the payoffs."""
    rows = layout.rows
    plain = [n for n in layout.holding if not layout.has_corner(rows[n])]
    # A title such as `Exported, 2027` does not begin the table.
    begun = next((n for n in plain if len(rows[n].cells) >= layout.length), len(rows))
    cornered = [n for n in range(begun) if layout.has_corner(rows[n])]
    if worded := [n for n in cornered if not layout.count(rows[n])]:
        # Under a whole header, a second row of words is the table's first, with no payoff.
        whole = [n for n in worded if len(set(rows[n].filled)) == layout.length - layout.start > 1]
        return whole[-2] if whole[-2:] == [worded[-1] - 1, worded[-1]] else worded[-1]
    above = [n for n in range((cornered or layout.holding)[0]) if rows[n].cells]
    if above and _is_of_words(layout, rows[above[-1]], cornerless=not cornered):
        # Of two such rows together, the second is the table's first, with no readable payoff.
        upper, lower = above[-1] - 1, rows[above[-1]]
        doubled = upper >= 0 and _is_of_words(layout, rows[upper]) and " / " not in lower.cells[0]
        return upper if doubled else above[-1]
    return cornered[0] if cornered and _are_labels(layout, cornered[0]) else None


def _is_of_words(layout: Layout, row: GridRow, cornerless: bool = False) -> bool:
    if layout.count(row) or len(row.cells) < 2 or not all(row.cells[1:]):
        return False
    if not layout.may_be_labels(row.cells[layout.start :]):
        return False
    return len(row.cells) in (layout.length, layout.length - layout.start * cornerless)


def _are_labels(layout: Layout, index: int) -> bool:
    """Whether payoffs beside a corner are a header, and not a row that lost its first cell."""
    header = layout.rows[index]
    if is_corner(header.filled[0]):
        return True
    body = [layout.rows[n] for n in layout.holding if n > index]
    body = [row for row in body if row.cells != header.cells]
    start = header.cells.index(header.filled[0])
    columns, rows = header.cells[start:], [row.cell(start - 1) for row in body]
    if not body or not all(rows):
        return False
    if len(set(rows)) > 1 and rows == columns:
        return True
    if layout.pairs:
        return _stand_out(columns, rows, [row.cells[-1] for row in body])
    return not all(map(is_number, rows + columns)) or (in_order(columns) and in_order(rows))


def _stand_out(columns: list[str], rows: list[str], cells: list[str]) -> bool:
    """Whether labels such as Blotto's (2,0) differ from the payoffs by brackets or by total."""
    bracketed = {cell.startswith("(") for cell in columns if is_pair(cell)}
    if bracketed.isdisjoint(cell.startswith("(") for cell in cells):
        return True
    with suppress(InputError):
        ours, theirs, paid = (
            {sum(map(payoffs.read_number, payoffs.read_pair(cell))) for cell in group}
            for group in (rows, columns, cells)
        )
        several = min(len(set(rows)), len(set(columns))) > 1
        return several and len(ours) == len(theirs) == 1 and paid.isdisjoint(ours | theirs)
    return False
