"""The shape of a table, which its fullest rows set, and which other rows belong to it."""

import re
from collections.abc import Callable

from ccq_tui.engine.catalogue.layouts import notes
from ccq_tui.engine.catalogue.layouts.grid import GridRow, is_corner
from ccq_tui.engine.catalogue.layouts.payoffs import in_order, is_number, is_pair, resembles_pair
from ccq_tui.engine.core.errors import InputError
from ccq_tui.engine.core.text import quoted

_TWO_PAIRS = re.compile(r"\d, ?-?[\d./]++\W++[\d./]++, ?-?\d")
_PLAN = re.compile(r"\W*[A-Z]+, ?[A-Z]+\W*")  # a strategy of two moves, such as (L, R)


class Layout:
    """A full row has `length` cells, with payoffs from `start` on."""

    def __init__(self, rows: list[GridRow], pairs: bool) -> None:
        self.pairs = pairs
        self.is_payoff: Callable[[str], bool] = is_pair if pairs else is_number
        if not any(map(self.count, rows)):
            cells = (x for row in reversed(rows) for x in row.cells[::-1] if re.search(r"\d", x))
            near = next((f": {quoted(cell)} is not one" for cell in cells), "")
            raise InputError(f"No payoffs found{near}. A table looks like: 3,3 0,5; 5,0 1,1")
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
