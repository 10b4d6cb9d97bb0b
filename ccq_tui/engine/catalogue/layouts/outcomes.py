"""Tables with a line for each outcome: the two moves, and then what they pay."""

import re
from fractions import Fraction
from itertools import product
from statistics import mode

from ccq_tui.engine.catalogue.layouts import payoffs
from ccq_tui.engine.catalogue.layouts.block import Block
from ccq_tui.engine.catalogue.layouts.grid import GridRow, LoneMatrixError, is_corner, label_of
from ccq_tui.engine.catalogue.layouts.notes import captions_backwards, is_remark, owners
from ccq_tui.engine.catalogue.layouts.payoffs import is_number, is_pair, is_payoff
from ccq_tui.engine.core.errors import InputError, located
from ccq_tui.engine.core.numbers import exact_text
from ccq_tui.engine.core.text import quoted
from ccq_tui.engine.table.game import require_size

PAID = re.compile(r"pay|util|reward|score|profit|gain|^u_?[\dab]?$", re.I)
_TWO_MOVES = re.compile(r"(?:\w*\()?([^,/()]+?) ?[,/] ?([^,/()]+?)\)?:?|(\S+) (\S+?):?")


def read_outcomes(rows: list[GridRow], zero_sum: bool) -> Block | None:
    """The outcomes as a block of pairs, or None if the table is of another kind."""
    rows = [row for row in rows if row.cells]
    paying = [n for n, row in enumerate(rows) if _pays(row)]
    if len(paying) < 3:
        return None
    length = mode(len(rows[n].cells) for n in paying)
    wide = [n for n, row in enumerate(rows) if len(row.cells) == length] + paying
    first, last = min(wide), max(wide)
    above, lines, below = rows[:first], rows[first : last + 1], rows[last + 1 :]
    header = []
    if not any(map(is_payoff, lines[0].cells)):
        header = lines.pop(0).cells
    elif above and len(above[-1].cells) > 1 and len(above[-1].cells) != length:
        header = above.pop().cells
    if header[:1] == [""] and all(row.cells[0] == str(n) for n, row in enumerate(lines)):
        header, lines = header[1:], [row.after(1) for row in lines]  # pandas' index
    if any(row.cells == header for row in lines):
        return None  # two matrices, each under the same header
    corner = (header or lines[0].cells)[0]
    if not (lines and corner and all(header)) or is_corner(corner) or corner.lower() == "player":
        return None
    if not (arranged := _arranged(header, lines, zero_sum)):
        return None
    return _as_block(_by_header(header, arranged), zero_sum)._replace(above=above, below=below)


def _pays(row: GridRow) -> bool:
    remark = len(row.cells) < 3 and is_remark(row, (), detached=False)
    return any(map(is_payoff, row.cells[1:])) and not remark


def _arranged(header: list[str], lines: list[GridRow], zero_sum: bool) -> list[GridRow] | None:
    """The lines with their two moves first, if the moves pair up as outcomes do."""
    length = mode(len(row.cells) for row in lines)
    worded = [n for n in range(length) if not mode(is_payoff(row.cell(n)) for row in lines)]
    if joined := worded == [0] and length < 4 and len(header) != length:
        found = [x for row in lines if (x := _TWO_MOVES.fullmatch(row.cells[0]))]  # as in (C, D)
        if len(found) < len(lines):
            return None
        moves = (filter(None, x.groups()) for x in found)
        lines = [GridRow(row.place, [*x, *row.cells[1:]]) for x, row in zip(moves, lines)]
        length += 1
    elif worded == [0, 2] and length == 4:
        lines = _reordered(lines, [0, 2, 1, 3])
    elif not set(worded) <= {0, 1}:
        return None
    if len(header) == length > 4 and worded[:2] == [0, 1] and any(map(PAID.search, header)):
        fix = f"Remove the column {quoted(header[4])}."
        raise InputError(f"A line for each outcome has two moves and two payoffs. {fix}")
    if length not in (3, 4) or len(header) not in (0, length):
        return None
    firsts, seconds = (len({row.cell(side) for row in lines}) for side in (0, 1))
    two_pairs = length == 4 and mode(is_pair(r.cell(3)) and not is_number(r.cell(3)) for r in lines)
    if two_pairs or not 1 < min(firsts, seconds) <= max(firsts, seconds) < len(lines):
        return None
    if len(worded) == 2 or (header and PAID.search(header[-1])):
        return lines
    # Nothing but the pattern of the moves says so, and a zero-sum matrix may have it by chance.
    near = firsts * seconds < 2 * len(lines)
    if not near or (not joined if length == 3 else zero_sum):
        return None
    if worded and not joined and not header:
        return None  # two matrices, each with the same labels
    if not header and not joined:
        raise LoneMatrixError(
            "This could be a line for each outcome. If so, add a header, such as: row, column, "
            "payoff 1, payoff 2."
        )
    return lines


def _by_header(header: list[str], lines: list[GridRow]) -> list[GridRow]:
    """With the row player's move and payoff first, where the header has them second."""
    names = list(map(label_of, header))
    if len(names) == 4 and PAID.search(names[1]):
        names = [names[n] for n in (0, 2, 1, 3)]
    if owners(names[:2]) == (1, 0):
        lines, names[:2] = _reordered(lines, [1, 0]), names[1::-1]
    swapped = len(names) == 4 and captions_backwards(names[2:], names[:2])
    return _reordered(lines, [0, 1, 3, 2]) if swapped else lines


def _reordered(lines: list[GridRow], order: list[int]) -> list[GridRow]:
    return [GridRow(x.place, [*map(x.cell, order), *x.cells[len(order) :]]) for x in lines]


def _as_block(lines: list[GridRow], zero_sum: bool) -> Block:
    length = mode(len(row.cells) for row in lines)
    paired = [is_pair(r.cell(2)) and not (zero_sum and is_number(r.cell(2))) for r in lines]
    lone = length == 3 and not any(paired)
    paid: dict[tuple[str, str], str] = {}
    for row in lines:
        moves = label_of(row.cell(0)), label_of(row.cell(1))
        if moves in paid:
            raise InputError(f"{row.place} repeats the outcome {quoted(', '.join(moves))}.")
        if len(row.cells) > length:
            raise InputError(f"{row.place} has more cells than the other outcomes.")
        paid[moves] = _pair(row, length, lone)
    rows, columns = (list(dict.fromkeys(moves[side] for moves in paid)) for side in (0, 1))
    require_size(len(rows), len(columns))
    for moves in product(rows, columns):
        if moves not in paid:
            raise InputError(f"There is no line for the outcome {quoted(', '.join(moves))}.")
    if lone and not zero_sum:
        raise LoneMatrixError
    body = [GridRow("", [paid[row, column] for column in columns]) for row in rows]
    return Block(body, rows, columns, None, [], [])


def _pair(row: GridRow, length: int, lone: bool) -> str:
    numbers: list[Fraction] = []
    for index in range(2, length):
        with located(f"{row.place}, cell {index + 1}:"):
            cells = [row.cell(index)] if lone or length == 4 else payoffs.read_pair(row.cell(index))
            numbers += map(payoffs.read_number, cells)
    return "; ".join(map(exact_text, [numbers[0], -numbers[0]] if lone else numbers))
