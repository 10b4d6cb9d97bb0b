"""Tables as people type or save them: a pair in each cell, two matrices, or one."""

import re
from collections.abc import Callable
from itertools import groupby

from ccq_tui.engine.errors import InputError
from ccq_tui.engine.matrix.formats.block import find_block, payoff_rows
from ccq_tui.engine.matrix.formats.cells import SPACES, Row, is_number, split_pair, split_rows
from ccq_tui.engine.matrix.game import MatrixGame, require_size
from ccq_tui.engine.text import plural


class LoneMatrixError(InputError):
    """The text is one matrix of single numbers, which is a game only if it is zero-sum."""


def parse_table(text: str, zero_sum: bool) -> MatrixGame:
    rows, separator = split_rows(text, zero_sum)
    cells = [cell for row in rows for cell in row.filled]
    pairs = [cell for cell in cells if split_pair(cell)]
    singles = [cell for cell in cells if is_number(cell) and not split_pair(cell)]
    if not pairs and not singles:
        raise InputError("No payoffs found. A table looks like: 3,3 0,5; 5,0 1,1")
    if not pairs:
        return _from_matrices(rows, separator, zero_sum)
    if separator == SPACES or not all(map(is_number, pairs)):
        return _from_pairs(rows, separator)
    return _from_pairs_or_decimals(rows, separator, zero_sum, len(pairs) >= len(singles))


def _from_pairs_or_decimals(
    rows: list[Row], separator: str, zero_sum: bool, mostly_pairs: bool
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
            raise pairs if mostly_pairs else matrices
        return matrices
    if isinstance(matrices, InputError):
        return pairs
    if zero_sum:
        return matrices if any(sum(pairs.cell(*cell)) for cell in pairs.cells()) else pairs
    raise InputError(
        "This could be one table of pairs or two matrices with decimal commas. "
        "Put pairs in parentheses, or write decimals with a point."
    )


def _from_pairs(rows: list[Row], separator: str) -> MatrixGame:
    block = find_block(rows, separator, lambda cell: bool(split_pair(cell)))
    return block.game(block.numbers(0), block.numbers(1))


def _from_matrices(rows: list[Row], separator: str, zero_sum: bool) -> MatrixGame:
    if halves := _stacked(rows, zero_sum):
        first, second = (find_block(half, separator, is_number) for half in halves)
        a, b = first.numbers(), second.numbers()
        if zero_sum and b != [[-x for x in line] for line in a]:
            raise InputError(
                "This looks like two stacked matrices. Leave out --zero-sum if it is, "
                "or remove the empty row if it is one matrix."
            )
        return first.game(a, b)
    block = find_block(rows, separator, is_number)
    matrix = block.numbers()
    if not zero_sum:
        raise LoneMatrixError(
            "This is one matrix of single numbers. Add --zero-sum if the column player gets "
            "their negatives, or give a pair such as (3,1) in each cell."
        )
    return block.game(matrix, [[-x for x in line] for line in matrix])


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
            return rows[: body[0]] + [rows[i] for i in rest[:height]], [
                rows[i] for i in rest[height:]
            ]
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
