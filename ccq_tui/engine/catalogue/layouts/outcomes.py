"""Tables with a line for each outcome: the moves, and then what they pay."""

import re
from collections.abc import Sequence
from fractions import Fraction
from itertools import batched, product
from math import prod
from statistics import mode
from typing import NamedTuple

from ccq_tui.engine.catalogue.layouts import payoffs
from ccq_tui.engine.catalogue.layouts.block import Block
from ccq_tui.engine.catalogue.layouts.grid import (
    GridRow,
    LoneMatrixError,
    is_corner,
    label_of,
    tidy,
)
from ccq_tui.engine.catalogue.layouts.notes import (
    captions_backwards,
    distinguishing,
    is_remark,
    named_in,
    owners,
)
from ccq_tui.engine.catalogue.layouts.payoffs import is_number, is_pair, is_payoff
from ccq_tui.engine.core.errors import InputError, located
from ccq_tui.engine.core.numbers import exact_text
from ccq_tui.engine.core.text import quoted
from ccq_tui.engine.many import game as many

PAID = re.compile(r"pay|util|reward|score|profit|gain|^u_?[\dab]?$", re.I)
_LOST = re.compile(r"(?<![a-z])(loss|losses|costs?|disutility|regret)(?![a-z])", re.I)
HEADER = "a header such as: Ann, Bob, Cy, payoff 1, payoff 2, payoff 3"
WIDEST = 2 * many.MAX_PLAYERS + 2  # cells of an outcome, with an index and a margin
_TWO_MOVES = re.compile(r"(?:\w*\()?([^,/()]+?) ?[,/] ?([^,/()]+?)\)?:?|(\S+) (\S+?):?")


class ManyOutcomes(NamedTuple):
    """Each player's `payoffs` run through the cells, with the last player's move the fastest."""

    labels: list[list[str]]
    players: list[str] | None
    payoffs: list[list[Fraction]]
    above: list[GridRow]
    below: list[GridRow]


def read_outcomes(rows: list[GridRow], zero_sum: bool) -> Block | None:
    """The outcomes as a block of pairs, or None if the table is of another kind."""
    if not (found := _divided(rows, least=3)):
        return None
    above, header, lines, below = found
    if any(row.cells == header for row in lines):
        return None  # two matrices, each under the same header
    corner = (header or lines[0].cells)[0]
    if not (lines and corner and all(header)) or is_corner(corner) or corner.lower() == "player":
        return None
    if not (arranged := _arranged(header, lines, zero_sum)):
        return None
    _refuse_losses(header[2:])
    return _as_block(_by_header(header, arranged), zero_sum)._replace(above=above, below=below)


def read_many_outcomes(rows: list[GridRow], zero_sum: bool) -> ManyOutcomes | None:
    """The outcomes of three or more players, or None if the table is of another kind."""
    if not any(6 <= len(_spread(row).filled) <= WIDEST for row in rows[:: len(rows) // 50 + 1]):
        return None
    spread = rows if zero_sum else list(map(_spread, rows))
    above, header, lines, below = _divided(tidy(spread), least=1) or ([], [], [], [])
    count, odd = divmod(mode([len(row.cells) for row in lines] or [0]), 2)
    if count < 3 or (len(header) == 2 * count and is_corner(header[0])):
        return None
    names = list(map(label_of, header))
    worded = [n for n in range(2 * count) if not mode(is_payoff(row.cell(n)) for row in lines)]
    paid = [n for n, name in enumerate(names) if PAID.search(name)]
    if odd and len(paid) >= count and len(worded) > 1:
        raise InputError("Give each player a column of moves and one of payoffs, and no others.")
    if odd:
        return None
    alternating = [*range(0, 2 * count, 2), *range(1, 2 * count, 2)]
    if worded == alternating[:count] or paid == alternating[count:]:
        lines, worded = _reordered(lines, alternating), list(range(count))
        names = [names[n] for n in alternating] if len(names) == 2 * count else names
    cells = prod(sizes := [len({row.cell(n) for row in lines}) for n in range(count)])
    if paid[-count:] not in (alternating[count:], list(range(count, 2 * count))):
        # Without captions, the moves must combine as outcomes do.
        if not max(sizes) < len(lines) or cells > 2 * len(lines):
            return None
        if spread == rows and worded[:count] != list(range(count)):
            if zero_sum or cells != len(lines):
                return None
            raise LoneMatrixError(f"This could be a line for each outcome. If so, add {HEADER}.")
    # A short header has one column for all the payoffs, or else one for all the moves.
    joined = len(names) == count + 1 and len(paid) != 1
    players = names[:count] if len(names) in (count + 1, 2 * count) and not joined else None
    captioned = joined or len(names) == 2 * count
    above += [GridRow("The header", header)] if header and not (players or captioned) else []
    _refuse_losses(names[-count:] if captioned else names[-1:])
    order = _payoff_order(names[-count:], players or []) if captioned else range(count)
    labels, ordered = _by_moves(lines, count, 2 * count)
    commas = payoffs.has_decimal_commas(cell for row in lines for cell in row.cells[count:])
    numbers = [[_number(row, count + n, commas) for row in ordered] for n in order]
    return ManyOutcomes(labels, players, numbers, above, below)


def _refuse_losses(captions: list[str]) -> None:
    for caption in (
        x for x in captions if _LOST.search(x) and not re.search(r"(?i)\b(net|less)\b", x)
    ):
        raise InputError(
            f"{quoted(label_of(caption))} would be made as large as possible. Give its numbers a "
            "minus sign and call it a payoff, or if more of it is better, rename it."
        )


def _spread(row: GridRow) -> GridRow:
    """With a cell for each part of `(C, D, C)` at its start, and of `(3, 0, 5)` at its end."""
    if not (cells := row.filled) or (len(cells) >= 6 and is_number(cells[-1])):
        return row
    first, last = (re.split(r" *[,;] *", label_of(cells[n]).strip("()[]: ")) for n in (0, -1))
    if len(last) > 2 and all(map(is_number, last)) and not re.search(r",0\d", cells[-1]):
        cells = [*cells[:-1], *last]
    elif len(cells) >= 6 and "(" not in cells[-1]:  # The file's commas cut the brackets up.
        cells = [cell.strip("()") for cell in cells]
    if len(first) == len(cells) - 1 > 2 and not all(map(is_number, first)):
        cells = [*first, *cells[1:]]
    moves, paid = cells[: len(cells) // 2], cells[len(cells) // 2 :]
    whole = moves[2:] and all(map(is_number, paid)) and not any("," in cell for cell in cells)
    return GridRow(row.place, cells) if whole else row


def _payoff_order(captions: list[str], players: list[str]) -> Sequence[int]:
    """Each player's column. Captions such as `u3` and `Cy's profit` say whose payoffs they are."""
    marks, numbers = distinguishing(captions), [str(n + 1) for n in range(len(captions))]
    own = distinguishing(players) if players else numbers
    for names in (own, [name[:1] for name in own], numbers):
        if sorted(names) == sorted(set(marks)):
            return list(map(marks.index, names))
    for place, caption in enumerate(captions):
        if (whose := named_in(caption, players)) and place not in whose:
            raise InputError(f"{quoted(caption)} is out of place. Give payoffs in order of player.")
    return range(len(captions))


def _divided(
    rows: list[GridRow], least: int
) -> tuple[list[GridRow], list[str], list[GridRow], list[GridRow]] | None:
    """The rows above, the header, the lines of outcomes, and the rows below."""
    rows = [row for row in rows if row.cells]
    paying = [n for n, row in enumerate(rows) if _pays(row)]
    if len(paying) < least:
        return None
    length = mode(len(rows[n].cells) for n in paying)
    wide = [n for n, row in enumerate(rows) if len(row.cells) == length] + paying
    first, last = min(wide), max(wide)
    above, lines, below = rows[:first], rows[first : last + 1], rows[last + 1 :]
    header = []
    if not any(map(is_payoff, lines[0].cells[length // 2 if length > 5 else 0 :])):
        header = lines.pop(0).cells
    elif above and len(above[-1].cells) > 1 and len(above[-1].cells) != length:
        header = above.pop().cells
    if header[:1] == [""] and all(row.cells[0] == str(n) for n, row in enumerate(lines)):
        header, lines = header[1:], [row.after(1) for row in lines]  # pandas' index
    return above, header, lines, below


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
    (rows, columns), ordered = _by_moves(lines, 2, length)
    paid = [_pair(row, length, lone) for row in ordered]
    if lone and not zero_sum:
        raise LoneMatrixError
    body = [GridRow("", list(line)) for line in batched(paid, len(columns), strict=True)]
    return Block(body, rows, columns, None, [], [])


def _by_moves(
    lines: list[GridRow], players: int, length: int
) -> tuple[list[list[str]], list[GridRow]]:
    """Each player's moves, and the line for each outcome in turn."""
    found: dict[tuple[str, ...], GridRow] = {}
    for row in lines:
        moves = tuple(label_of(row.cell(n)) for n in range(players))
        if moves in found:
            raise InputError(f"{row.place} repeats the outcome {quoted(', '.join(moves))}.")
        if len(row.cells) > length:
            raise InputError(f"{row.place} has more cells than the other outcomes.")
        found[moves] = row
    labels = [list(dict.fromkeys(side)) for side in zip(*found)]
    many.require_table_size(list(map(len, labels)))
    for moves in product(*labels):
        if moves not in found:
            raise InputError(f"There is no line for the outcome {quoted(', '.join(moves))}.")
    return labels, [found[moves] for moves in product(*labels)]


def _number(row: GridRow, index: int, decimal_commas: bool) -> Fraction:
    with located(f"{row.place}, cell {index + 1}:"):
        return payoffs.read_beside(row.cell(index), decimal_commas)


def _pair(row: GridRow, length: int, lone: bool) -> str:
    numbers: list[Fraction] = []
    for index in range(2, length):
        with located(f"{row.place}, cell {index + 1}:"):
            cells = [row.cell(index)] if lone or length == 4 else payoffs.read_pair(row.cell(index))
            numbers += map(payoffs.read_number, cells)
    return "; ".join(map(exact_text, [numbers[0], -numbers[0]] if lone else numbers))
