"""Sheets that give each player's payoffs their own columns."""

from ccq_tui.engine.matrix.formats.grid import DIVIDER, Row, corner_of
from ccq_tui.engine.matrix.formats.payoffs import is_number, is_pair


def join_halves(rows: list[Row]) -> list[Row]:
    """Make pairs where each label of the header stands over two columns of numbers."""
    for index, (place, top) in enumerate(rows):
        below = rows[index + 1 :]
        sound = [row for row in below if len(row.cells) > 2 and all(map(is_number, row.cells[1:]))]
        if len(top) < 2 or not sound or any(map(is_pair, top)):
            continue
        length = len(sound[0].cells)
        if not (labels := _labels_over(top, length)):
            continue
        corner, names = top[0], below[0].cells[1:]
        if (
            len(names) == length - 1
            and names == names[:2] * len(labels)
            and not is_number(names[0])
        ):
            corner, below = corner_of(names[:2]), below[1:]
        return [*rows[:index], Row(place, [corner, *labels]), *(_joined(r, length) for r in below)]
    return rows


def _labels_over(top: list[str], length: int) -> list[str]:
    """A merged cell is saved with an empty one after it, or twice. Unquoted pairs leave no gap."""
    if length % 2 == 0:
        return []
    if not top[0] and len(top) == (length + 1) // 2 > 2 and all(top[1:]):
        return top[1:]
    labels, seconds = top[1::2], top[2::2]
    merged = len(top) == length - 1 and not any(seconds)
    twice = len(top) == length and seconds == labels and len(set(labels)) == len(labels)
    twice = twice and not (top[0] and is_number(top[-1]))
    return labels if (merged or twice) and len(labels) > 1 and all(labels) else []


def _joined(row: Row, length: int) -> Row:
    if not any(map(is_number, row.cells[1:])) or len(row.cells) < 3:
        return row
    halves = range(1, max(length, len(row.cells)), 2)
    return Row(row.place, [row.cells[0], *(f"{row.cell(n)}; {row.cell(n + 1)}" for n in halves)])


def stack_side_by_side(rows: list[Row]) -> list[Row]:
    """Put below the first a second matrix that stands beside it, past an empty column."""
    body = [row for row in rows if sum(map(is_number, row.cells)) > 2]
    if len(body) < 2 or any(is_pair(cell) and not is_number(cell) for cell in body[0].cells):
        return rows
    used = {index for row in body for index, cell in enumerate(row.cells) if cell}
    for gap in (n for n in range(min(used), max(used)) if n not in used):
        left, right = (sum(map(is_number, x)) for x in (body[-1].cells[:gap], body[-1].cells[gap:]))
        if left == right > 1 and not all(map(is_pair, body[-1].filled[-left:])):
            first = [Row(row.place, row.cells[:gap]) for row in rows]
            shift = min(n for n in used if n > gap) - min(used)
            second = [
                Row(f"{r.place}, on the right", [""] * min(used) + r.cells[shift + min(used) :])
                for r in rows
            ]
            return [*first, Row("", [DIVIDER]), *second]
    return rows
