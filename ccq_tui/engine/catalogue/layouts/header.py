"""Which row, if any, holds the column labels."""

from contextlib import suppress
from fractions import Fraction

from ccq_tui.engine.catalogue.layouts.grid import GridRow, is_corner
from ccq_tui.engine.catalogue.layouts.layout import Layout
from ccq_tui.engine.catalogue.layouts.payoffs import (
    in_order,
    is_number,
    is_pair,
    read_number,
    read_pair,
)
from ccq_tui.engine.core.errors import InputError


def find_header(layout: Layout) -> int | None:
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


def _stand_out(columns: list[str], rows: list[str], payoffs: list[str]) -> bool:
    """Labels such as Colonel Blotto's (2,0) differ from payoffs by brackets, or by their total."""
    bracketed = {cell.startswith("(") for cell in columns if is_pair(cell)}
    if bracketed.isdisjoint(cell.startswith("(") for cell in payoffs):
        return True
    with suppress(InputError):
        ours, theirs, paid = (
            {sum(map(read_number, read_pair(cell)), Fraction()) for cell in cells}
            for cells in (rows, columns, payoffs)
        )
        several = min(len(set(rows)), len(set(columns))) > 1
        return several and len(ours) == len(theirs) == 1 and paid.isdisjoint(ours | theirs)
    return False
