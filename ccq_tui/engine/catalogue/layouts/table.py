"""The interpreter: a grid of strings as a game, with every cell used, reported or refused."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from fractions import Fraction
from statistics import mean

import numpy as np

from ccq_tui.engine.catalogue.layouts import grid, payoffs
from ccq_tui.engine.catalogue.layouts.block import Block, find_block
from ccq_tui.engine.catalogue.layouts.grid import Grid, GridRow, LoneMatrixError, label_of, tidy
from ccq_tui.engine.catalogue.layouts.halves import Stack, join_halves, stack_side_by_side
from ccq_tui.engine.catalogue.layouts.notes import captions_backwards, owners
from ccq_tui.engine.catalogue.layouts.outcomes import read_many_outcomes, read_outcomes
from ccq_tui.engine.catalogue.layouts.payoffs import is_number, is_pair
from ccq_tui.engine.core.errors import InputError
from ccq_tui.engine.core.text import quoted
from ccq_tui.engine.many.game import ManyTable
from ccq_tui.engine.table.game import MatrixGame

Numbers = list[list[Fraction]]
_MARGINS: dict[str, tuple[str, Callable[[Sequence[Fraction]], object]]] = {
    r"\b(totals?|sums?)\b": ("a total", sum),
    r"\b(mean|average|avg)\b": ("an average", mean),
    r"\b(max(im(um|a))?|best)\b": ("a maximum", max),
    r"\b(min(im(um|a))?|worst|security)\b": ("a minimum", min),
}
_ERROR = r"#(?:N/[ABD]|NV|[A-ZÀ-ÞА-Я¡¿/0_]{3,20}[!?])|Err:\d{3}"  # in several languages
_ERRORS = re.compile(rf"(?:^|\t|^\w+ )({_ERROR})(?:$|\s)|(?:^|\t)(N/?A|null|####+)[\t ]\2(?:$|\s)")


def interpret(source: Grid, zero_sum: bool) -> MatrixGame:
    for row in source.rows:
        if error := _ERRORS.search("\t".join(row.cells)):
            raise InputError(
                f"{row.place} holds {error[1] or error[2]}, where a spreadsheet had no value to "
                "show. Correct it there, and save again."
            )
    if outcomes := read_outcomes(tidy(source.rows), zero_sum):
        return _game(outcomes, _numbers(outcomes, 0), _numbers(outcomes, 1))
    grid.require_rows(sum(any(row.cells) for row in source.rows))
    rows = join_halves(tidy(source.rows if zero_sum else stack_side_by_side(source.rows)))
    inner = _without_labels(rows)
    pairs = [cell for line in inner for cell in line if is_pair(cell)]
    if source.decimal_commas and pairs and all(map(is_number, pairs)):
        singles = sum(is_number(cell) for line in inner for cell in line) - len(pairs)
        return _from_pairs_or_decimals(rows, zero_sum, singles, mostly_pairs=len(pairs) >= singles)
    if payoffs.holds_pairs(inner):
        return _from_pairs(rows)
    return _from_matrices(rows, zero_sum, source.decimal_commas)


def interpret_many(source: Grid, zero_sum: bool) -> ManyTable | None:
    """The game, if it is a list of the outcomes of three or more players."""
    if not (found := read_many_outcomes(source.rows, zero_sum)):
        return None
    paid = np.array(_with_fractions(found.payoffs, [])[0]).reshape(-1, *map(len, found.labels))
    title, skipped = _asides(found.above, found.below)
    game = ManyTable.of(paid, labels=found.labels, players=found.players, title=title)
    return replace(game, skipped=skipped)


def attempt[T](read: Callable[[], T]) -> T | InputError:
    try:
        return read()
    except InputError as error:
        return error


def _without_labels(rows: list[GridRow]) -> list[list[str]]:
    """The cells without any labels, which may look like payoffs of another kind."""
    lines = [row.cells for row in rows if len(row.cells) > 1]
    if len(lines) > 1 and (grid.is_corner(lines[0][0]) or (not lines[0][0] and lines[1][0])):
        return [line[1:] for line in lines[1:]]
    return [row.cells for row in rows]


def _from_pairs_or_decimals(
    rows: list[GridRow], zero_sum: bool, singles: int, mostly_pairs: bool
) -> MatrixGame:
    """Every comma could be a decimal comma, as in `1,5`. Only the layout can tell."""
    pairs = attempt(lambda: _from_pairs(rows))
    decimals = attempt(lambda: _from_matrices(rows, zero_sum, True))
    if isinstance(decimals, InputError):
        if isinstance(pairs, MatrixGame):
            return pairs
        if mostly_pairs and singles and isinstance(decimals, LoneMatrixError):
            raise LoneMatrixError(f"{pairs} If the commas are decimal commas, write points.")
        raise pairs if mostly_pairs else decimals
    if isinstance(pairs, MatrixGame) and zero_sum:
        return decimals if any(sum(pairs.cell(*cell)) for cell in pairs.cells()) else pairs
    if zero_sum or (singles and isinstance(pairs, InputError)):
        return decimals
    raise InputError(
        "This could be pairs or two matrices with decimal commas. Give one table with its pairs "
        "in parentheses, or write decimals with a point."
    )


def _from_pairs(rows: list[GridRow]) -> MatrixGame:
    block = find_block(rows, pairs=True)
    game = _game(block, _numbers(block, 0), _numbers(block, 1))
    labels, half = game.labels[0], game.shape[0] // 2
    if len(set(labels)) == half > 1 and labels[:half] == labels[half:]:
        raise InputError(f"{block.body[half].place} starts a second table. Give one at a time.")
    return game


def _from_matrices(rows: list[GridRow], zero_sum: bool, decimal_commas: bool) -> MatrixGame:
    stack = Stack(rows, zero_sum)
    blocks = list(map(_matrix_block, stack.matrices()))
    a, *others = (_numbers(block, decimal_commas=decimal_commas) for block in blocks)
    for block, numbers in zip(blocks, (a, *others)):
        for side, labels in enumerate((block.rows, block.columns)):
            if labels and len(labels) > 1:
                _refuse_margin(block, numbers, side, labels)
    negatives = [[-x for x in line] for line in a]
    if not others:
        if not zero_sum:
            raise LoneMatrixError(stack.doubt())
        return _game(blocks[0], a, negatives)
    (first, second), (b,) = blocks, others
    if (len(a), len(a[0])) != (len(b), len(b[0])):
        raise InputError(
            f"The first matrix is {len(a)}x{len(a[0])}, but the one from "
            f"{second.body[0].place.lower()} on is {len(b)}x{len(b[0])}."
        )
    across = _places(first.columns, second.columns, len(a[0]))
    b = [[b[i][j] for j in across] for i in _places(first.rows, second.rows, len(a))]
    if zero_sum and b != negatives:
        raise InputError(
            "This looks like two matrices, which are not zero-sum. If it is one matrix, remove "
            "what divides it."
        )
    swapped = _take_captions(first, second)
    first.below.extend([*second.above, *second.below])
    return _game(first, b, a) if swapped else _game(first, a, b)


def _take_captions(first: Block, second: Block) -> bool:
    """Whether the column player's matrix comes first. Captions that say only that are used up."""
    for index in (-1, 0) if first.above and second.above else ():  # A sheet's name is at the top.
        captions = [label_of(block.above[index].text) for block in (first, second)]
        if (swapped := captions_backwards(captions, first.players)) is not None:
            if set(owners(captions, first.players or ())) == {0, 1}:
                del first.above[index], second.above[index]
            return swapped
    return not first.players and bool(captions_backwards([first.corner, second.corner], None))


def _places(ours: list[str] | None, theirs: list[str] | None, count: int) -> Sequence[int]:
    """Where the second matrix has each of the first one's strategies."""
    if not (ours and theirs) or ours == theirs:
        return range(count)
    if set(ours) != set(theirs) or len(set(ours)) < count:
        raise InputError(
            "The two matrices have different labels. Give both the same rows and columns."
        )
    return list(map(theirs.index, ours))


def _matrix_block(rows: list[GridRow]) -> Block:
    block = find_block(rows, pairs=False)
    top = block.body[0]
    if block.rows and not block.columns and block.body[2:] and all(map(str.isdecimal, top.cells)):
        numbers = [(len(cell), cell) for cell in top.cells]
        if len(numbers) > 1 and numbers == sorted(set(numbers)):
            raise InputError(
                f"{top.place} could be a header or a strategy. Empty its first cell if it is a "
                "header; if not, add a header above it."
            )
    return block


def _refuse_margin(block: Block, numbers: Numbers, side: int, labels: list[str]) -> None:
    """Refuse a last row or column whose name and numbers show that it sums up the others."""
    name, fix = labels[-1], "Remove it, or rename it if it is a strategy."
    mix = len(labels) > 2 and re.fullmatch(r"[pq]\*?|prob\w*|mix", name, re.I)
    *others, last = zip(*numbers) if side else numbers
    if mix and sum(last) == 1 and min(last) >= 0:
        raise InputError(f"{quoted(name)} holds probabilities. {fix}")
    for pattern, (kind, summarise) in _MARGINS.items():
        if re.search(pattern, name, re.I) and list(last) == list(map(summarise, zip(*others))):
            place = f"The column {quoted(name)}" if side else block.body[-1].place
            raise InputError(f"{place} is {kind}. {fix}")


def _numbers(block: Block, player: int | None = None, decimal_commas: bool = True) -> Numbers:
    """A player's half of each pair or, with no player, each cell as one number."""
    cells = [cell for row in block.body for cell in row.cells]
    if player is not None:
        cells = [half for cell in cells for half in payoffs.split_pair(cell) or ()]
    commas = payoffs.has_decimal_commas(cells)

    def number(row: GridRow, index: int) -> Fraction:
        try:
            cell = row.cells[index]
            text = cell if player is None else payoffs.read_pair(cell)[player]
            if not decimal_commas and is_pair(text):
                raise InputError(f"{quoted(text)} is a pair, among single numbers")
            return payoffs.read_beside(text, commas)
        except InputError as error:
            raise InputError(f"{row.place}, cell {index + 1}: {error}.") from None

    return [[number(row, index) for index in range(len(row.cells))] for row in block.body]


def _game(block: Block, a: Numbers, b: Numbers) -> MatrixGame:
    a, b = _with_fractions(a, b)
    title, skipped = _asides(block.above, block.below)
    players = block.players or ("Row", "Column")
    game = MatrixGame.of(a, b, rows=block.rows, columns=block.columns, players=players, title=title)
    return replace(game, skipped=skipped)


def _asides(above: list[GridRow], below: list[GridRow]) -> tuple[str, tuple[str, ...]]:
    """The title, and a note of each other row that is not part of the table."""
    others = (row for row in (*above[1:], *below) if row.text != grid.DIVIDER)
    skipped = tuple(f"{row.place}: {quoted(label_of(row.text))}" for row in others)
    return label_of(above[0].text) if above else "", skipped


def _with_fractions(a: Numbers, b: Numbers) -> tuple[Numbers, Numbers]:
    """A spreadsheet keeps 15 digits, so its 0.333333333333333 means a third.

    A table with a longer number came from elsewhere, and one with very many holds measurements.
    """
    long = {x for line in (*a, *b) for x in line if x.denominator > 10**8}
    if not 0 < len(long) <= 10_000 or any(abs(x) > 10**9 or _rounded(x) != x for x in long):
        return a, b
    meant = {}
    for x in long:
        near, noise = x.limit_denominator(10_000), Fraction(2, 10**16)  # as is left by 1 - x
        if near and _rounded(near - noise) <= x <= _rounded(near + noise):
            meant[x] = near
    a, b = ([[meant.get(x, x) for x in line] for line in matrix] for matrix in (a, b))
    return a, b


def _rounded(number: Fraction) -> Fraction:
    return Fraction(f"{number:.15g}")
