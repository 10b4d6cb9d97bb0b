"""Tables as people type or save them: a pair in each cell, two matrices, or one."""

import re
from collections.abc import Callable, Sequence
from fractions import Fraction
from itertools import groupby
from statistics import mean

from ccq_tui.engine.errors import InputError
from ccq_tui.engine.matrix.formats.block import Block, find_block, payoff_rows
from ccq_tui.engine.matrix.formats.cells import SPACES, Row, is_number, split_pair, split_rows
from ccq_tui.engine.matrix.game import MatrixGame, require_size
from ccq_tui.engine.text import plural, quoted

_MARGINS: dict[str, tuple[str, Callable[[Sequence[Fraction]], object]]] = {
    r"\b(totals?|sums?)\b": ("a total", sum),
    r"\b(mean|average|avg)\b": ("an average", mean),
    r"\bmax(im(um|a))?\b": ("a maximum", max),
    r"\bmin(im(um|a))?\b": ("a minimum", min),
}


class LoneMatrixError(InputError):
    """The text is one matrix of single numbers, which is a game only if it is zero-sum."""


def parse_table(text: str, zero_sum: bool) -> MatrixGame:
    rows, separator = split_rows(text, zero_sum)
    rows = _join_halves(rows)
    cells = [cell for row in rows for cell in row.filled]
    pairs = [cell for cell in cells if split_pair(cell)]
    singles = [cell for cell in cells if is_number(cell) and not split_pair(cell)]
    if not pairs and (triple := re.search(r"\((?: ?[-+]?[\d./]+ ?,){2} ?[-+]?[\d./]+ ?\)", text)):
        raise InputError(f"{quoted(triple[0])} is for three players; only two are supported.")
    if not pairs and not singles:
        raise InputError("No payoffs found. A table looks like: 3,3 0,5; 5,0 1,1")
    if not pairs:
        return _from_matrices(rows, separator, zero_sum)
    if separator == SPACES or not all(map(is_number, pairs)):
        return _from_pairs(rows, separator)
    return _from_pairs_or_decimals(rows, separator, zero_sum, len(singles))


def _join_halves(rows: list[Row]) -> list[Row]:
    """Make pairs where a sheet gives each payoff a column, under a header of merged cells."""
    for index, (place, top) in enumerate(rows):
        if len(top) > 3 and len(top) % 2 == 0 and all(top[1::2]) and not any(top[2::2]):
            body = [row for row in rows[index + 1 :] if len(row.cells) == len(top) + 1]
            if body and all(is_number(cell) for row in body for cell in row.cells[1:]):
                joined = [
                    Row(r.place, [r.cells[0], *map("; ".join, zip(r.cells[1::2], r.cells[2::2]))])
                    if r in body
                    else r
                    for r in rows[index + 1 :]
                ]
                return [*rows[:index], Row(place, [top[0], *top[1::2]]), *joined]
    return rows


def _from_pairs_or_decimals(
    rows: list[Row], separator: str, zero_sum: bool, singles: int
) -> MatrixGame:
    """Every comma could be a decimal comma, as in `1,5`. Only the layout can tell."""

    def attempt(read: Callable[[], MatrixGame]) -> MatrixGame | InputError:
        try:
            return read()
        except InputError as error:
            return error

    pairs = attempt(lambda: _from_pairs(rows, separator))
    matrices = attempt(lambda: _from_matrices(rows, separator, zero_sum))
    if isinstance(pairs, InputError):
        if isinstance(matrices, InputError):
            mostly_pairs = sum(len(row.filled) for row in rows) >= 2 * singles
            raise pairs if mostly_pairs else matrices
        if singles or zero_sum:
            return matrices
        raise _either_way()
    if isinstance(matrices, InputError):
        return pairs
    if zero_sum:
        return matrices if any(sum(pairs.cell(*cell)) for cell in pairs.cells()) else pairs
    raise _either_way()


def _either_way() -> InputError:
    return InputError(
        "This could be pairs or two matrices with decimal commas. Give one table with its pairs "
        "in parentheses, or write decimals with a point."
    )


def _from_pairs(rows: list[Row], separator: str) -> MatrixGame:
    block = find_block(rows, separator, lambda cell: bool(split_pair(cell)))
    return block.game(block.numbers(0), block.numbers(1))


def _from_matrices(rows: list[Row], separator: str, zero_sum: bool) -> MatrixGame:
    if halves := _stacked(rows, zero_sum):
        first, second = (_matrix_block(half, separator) for half in halves)
        a, b = first.numbers(), second.numbers()
        for ours, theirs in ((first.rows, second.rows), (first.columns, second.columns)):
            if ours and theirs and ours != theirs:
                raise InputError(
                    "The two matrices have different labels. Give both the same rows and "
                    "columns, in the same order."
                )
        if zero_sum and b != [[-x for x in line] for line in a]:
            raise InputError(
                "This looks like two stacked matrices. Leave out --zero-sum if it is, "
                "or remove the empty row if it is one matrix."
            )
        return first.game(a, b)
    block = _matrix_block(rows, separator)
    matrix = block.numbers()
    if not zero_sum:
        raise LoneMatrixError(
            "This is one matrix of single numbers. Add --zero-sum if the column player gets "
            "their negatives. Otherwise give a pair such as (3,1) in each cell, or put an empty "
            "line between two matrices."
        )
    return block.game(matrix, [[-x for x in line] for line in matrix])


def _matrix_block(rows: list[Row], separator: str) -> Block:
    block = find_block(rows, separator, is_number)
    top = block.body[0]
    _refuse_margins(block)
    if (
        block.rows
        and not block.columns
        and len(block.body) > 2
        and all(map(str.isdecimal, top.cells))
    ):
        numbers = [(len(cell), cell) for cell in top.cells]
        if len(numbers) > 1 and numbers == sorted(set(numbers)):
            raise InputError(
                f"{top.place} could be a header or a strategy. Empty its first cell if it is a "
                "header; if not, add a header above it."
            )
    return block


def _refuse_margins(block: Block) -> None:
    """A last row or column that is named for a summary of the others, and equals it."""
    for side, labels in enumerate((block.rows, block.columns)):
        for pattern, (kind, summarise) in _MARGINS.items():
            if labels and len(labels) > 1 and re.search(pattern, labels[-1], re.I):
                matrix = block.numbers()
                *others, last = zip(*matrix) if side else matrix
                if list(last) == list(map(summarise, zip(*others))):
                    place = f"The column {quoted(labels[-1])}" if side else block.body[-1].place
                    raise InputError(
                        f"{place} is {kind}. Remove it, or rename it if it is a strategy."
                    )


def _stacked(rows: list[Row], zero_sum: bool) -> tuple[list[Row], list[Row]] | None:
    """Two matrices, one above the other, with or without lrsnash's line of sizes."""
    body = payoff_rows(rows, is_number)
    runs = [len(list(run)) for _, run in groupby(enumerate(body), lambda x: x[1] - x[0])]
    sizes, rest = rows[body[0]].cells, body[1:]
    if rest and len(sizes) == 2 and all(re.fullmatch(r"\d{1,18}", size) for size in sizes):
        height, width = map(int, sizes)
        widths = {len(rows[index].cells) for index in rest}
        fits = len(rest) == 2 * height and widths == {width}
        if fits and (width != 2 or len(runs) > 1):
            lines = [rows[index] for index in rest]
            return rows[: body[0]] + lines[:height], lines[height:]
        if runs[0] == 1 and not (widths == {2} and (zero_sum or set(runs) == {1})):
            require_size(height, width)
            raise InputError(
                f"{rows[body[0]].place} announces two {height}x{width} matrices, "
                f"but {plural(len(rest), 'row')} of {max(widths)} follow."
            )
    if len(runs) == 2 and runs[0] == runs[1] > 1:
        cut = body[runs[0] - 1] + 1
        return rows[:cut], rows[cut:]
    return None
