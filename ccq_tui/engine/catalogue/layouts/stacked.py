"""Telling two matrices, one above the other, from one."""

import re
from itertools import pairwise

from ccq_tui.engine.catalogue.layouts.grid import GridRow
from ccq_tui.engine.catalogue.layouts.layout import Layout
from ccq_tui.engine.catalogue.layouts.notes import COMMENT
from ccq_tui.engine.core.errors import InputError
from ccq_tui.engine.core.text import plural
from ccq_tui.engine.table.game import require_size

_PAIRS_IN_DISGUISE = {
    r"-?[$£]\d+,\d{3}": "Each cell could be a pair, or thousands. Write $100, $100 or $100100.",
    r"-?\d+ ?/ ?-?\d+": "Each cell could be a pair, or a fraction. Write a pair as 3,2.",
}


def two_matrices(rows: list[GridRow], zero_sum: bool) -> tuple[list[GridRow], list[GridRow]] | None:
    """Split two matrices at lrsnash's sizes, a caption, a header, a gap or repeated labels."""
    layout = Layout(rows, pairs=False)
    body = _body(layout)
    if sized := _by_sizes(layout, body, zero_sum):
        return sized
    half, labels = len(body) // 2, [layout.rows[n].cells[: layout.start] for n in body]
    repeated = layout.start and half > 1 and labels[:half] == labels[half:]
    gaps = [_gap(layout.rows[i + 1 : j]) for i, j in pairwise(body)]
    if not (widest := max(gaps, default=(0, 0)))[0]:
        even = len(body) % 2 == 0 and half > 1 and gaps[half - 1] == widest
        alone = even and gaps.count(widest) == 1 and widest[1]
        if not (repeated or (alone and not (zero_sum and layout.start))):
            return None
    cut = body[half - 1 if not widest[0] else gaps.index(widest)] + 1
    if widest[0] and not _is_caption(layout, cut, body):
        return None
    return rows[:cut], rows[cut:]


def doubt_about(rows: list[GridRow]) -> str:
    """A reason to doubt that this is one matrix, such as a gap in it, if there is one."""
    layout = Layout(rows, pairs=False)
    body = _body(layout)
    sizes = _sizes(layout, body)
    if sizes and sizes[1] == layout.length and 1 < sizes[0] < len(body) - 1:
        return _announcement(layout, body, *sizes)
    cells = [cell for n in body for cell in layout.rows[n].cells[layout.start :]]
    for pattern, doubt in _PAIRS_IN_DISGUISE.items():
        if all(re.fullmatch(pattern, cell) for cell in cells):
            return doubt
    gaps = [j - i for i, j in pairwise(body)]
    if max(gaps, default=1) > 1 and (len(set(gaps)) > 1 or len(gaps) == 1):
        second = gaps.index(max(gaps)) + 1
        return (
            f"There is a gap before {layout.rows[body[second]].place.lower()}, with "
            f"{plural(second, 'row')} above it and {len(body) - second} below. Two matrices need "
            "the same shape, and a line of sizes if each is one row."
        )
    return ""


def _body(layout: Layout) -> list[int]:
    """The rows with payoffs, leaving out headers of numbers."""
    return [n for n in layout.holding if not layout.has_corner(layout.rows[n])] or layout.holding


def _gap(between: list[GridRow]) -> tuple[int, int]:
    """Whether there is text between two rows, and how many empty rows."""
    worded = any(row.cells and not COMMENT.match(row.text) for row in between)
    return int(worded), sum(not row.cells or bool(COMMENT.match(row.text)) for row in between)


def _is_caption(layout: Layout, cut: int, body: list[int]) -> bool:
    """Text between two rows starts a second matrix only if that could be as tall as the first."""
    below = [n for n in body if n >= cut]
    between = [row for row in layout.rows[cut : below[0]] if row.cells]
    damaged = len(between) == 1 and len(between[0].filled) == layout.length > 1
    return 2 * len(below) == len(body) or not damaged


def _sizes(layout: Layout, body: list[int]) -> tuple[int, int] | None:
    cells = layout.rows[body[0]].cells
    if len(body) > 1 and len(cells) == 2 and all(re.fullmatch(r"[1-9]\d{0,17}", x) for x in cells):
        return int(cells[0]), int(cells[1])
    return None


def _by_sizes(
    layout: Layout, body: list[int], zero_sum: bool
) -> tuple[list[GridRow], list[GridRow]] | None:
    if not (sizes := _sizes(layout, body)):
        return None
    (height, width), rows = sizes, layout.rows
    gaps = [j - i for i, j in pairwise(body)]
    # With two columns, the line could be the first row of one matrix.
    evident = layout.length != 2 or (gaps[0] > 1 and 1 in gaps)
    lines = [row for row in rows[body[0] + 1 : body[-1] + 1] if row.cells]
    lines = [row for row in lines if not COMMENT.match(row.text)]
    if len(lines) == 2 and all(len(row.cells) == height * width for row in lines):
        starts = range(0, height * width, width)  # Each matrix is on one line.
        lines = [GridRow(row.place, row.cells[n : n + width]) for row in lines for n in starts]
    follows = (gaps[0] > 1 or len(lines) > 2) and len(lines) == len(body) - 1
    if len(lines) == 2 * height and sum(len(row.cells) != width for row in lines) < 2:
        likely = height > 1 and (not zero_sum or _are_opposite(lines, height))
        if evident or len(set(gaps)) > 1 or likely:
            return rows[: body[0]] + lines[:height], lines[height:] + rows[body[-1] + 1 :]
    elif evident and not layout.start and not (zero_sum and layout.length == 2) and follows:
        require_size(height, width)
        raise InputError(_announcement(layout, body, height, width))
    return None


def _are_opposite(lines: list[GridRow], height: int) -> bool:
    ours, theirs = ([x for row in y for x in row.cells] for y in (lines[:height], lines[height:]))
    return all(a == b == "0" or f"-{a}" == b or a == f"-{b}" for a, b in zip(ours, theirs))


def _announcement(layout: Layout, body: list[int], height: int, width: int) -> str:
    return (
        f"{layout.rows[body[0]].place} announces two {height}x{width} matrices, but "
        f"{plural(len(body) - 1, 'row')} of {layout.length} follow."
    )
