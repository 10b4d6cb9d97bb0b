"""A two-player game in normal form."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cache, cached_property, lru_cache
from math import lcm
from typing import ClassVar, Literal

import numpy as np
from numpy.typing import NDArray

from ccq_tui.engine.core.arrays import Integers
from ccq_tui.engine.core.cancel import checkpoint
from ccq_tui.engine.core.errors import InputError
from ccq_tui.engine.core.numbers import decimal_text, to_fraction
from ccq_tui.engine.core.tabular import Record, Tabular
from ccq_tui.engine.core.text import distinct_names, visible
from ccq_tui.engine.table.formulas.parametric import Parametric
lazy from ccq_tui.engine.table.hull import convex_hull

MAX_CELLS, MAX_STRATEGIES = 400_000, 2000
MAX_DENOMINATOR_DIGITS = 1000
LIMIT = f"{MAX_CELLS:,} cells and {MAX_STRATEGIES:,} strategies a player"

Mix = tuple[Fraction, ...]
Matrix = tuple[Mix, ...]
Pair = tuple[Fraction, Fraction]
Cells = tuple[tuple[tuple[str, ...], ...], ...]  # each payoff as it was typed


def require_size(rows: int, columns: int) -> None:
    if rows < 1 or columns < 1:
        raise InputError("Each player needs at least one strategy.")
    if rows * columns > MAX_CELLS or max(rows, columns) > MAX_STRATEGIES:
        raise InputError(f"A {rows}x{columns} game is past the limit of {LIMIT}.")


def default_labels(rows: int, columns: int) -> tuple[tuple[str, ...], tuple[str, ...]]:
    if (rows, columns) == (2, 2):
        return ("Up", "Down"), ("Left", "Right")
    return tuple(f"R{i + 1}" for i in range(rows)), tuple(f"C{j + 1}" for j in range(columns))


class TableText(Parametric):
    """The formulas or the rule that a game came from. `Sheet.of(game)` gives the whole sheet."""

    cells: Cells
    story: str


@dataclass(frozen=True)
class MatrixGame(Tabular):
    """`payoffs[player][row][column]`, where player 0 picks the row.

    `skipped` lists the notes that were passed over in the text that the game was read from.
    If it came from formulas or a rule, `sheet` has those.
    """

    KIND: ClassVar[Literal["table"]] = "table"

    payoffs: tuple[Matrix, Matrix]
    labels: tuple[tuple[str, ...], ...]
    players: tuple[str, ...] = ("Row", "Column")
    title: str = ""
    skipped: tuple[str, ...] = field(default=(), compare=False)
    sheet: TableText | None = field(default=None, compare=False, repr=False)

    @classmethod
    def of(
        cls,
        row: Iterable[Iterable[object]],
        column: Iterable[Iterable[object]],
        *,
        rows: Sequence[str] | None = None,
        columns: Sequence[str] | None = None,
        players: Sequence[str] = ("Row", "Column"),
        title: str = "",
    ) -> MatrixGame:
        """Build a game from each player's matrix, checking all of it."""
        first, second = _matrix(row), _matrix(column)
        shape = len(first), len(first[0])
        if shape != (len(second), len(second[0])):
            raise InputError("The two players' matrices differ in shape.")
        defaults = default_labels(*shape)
        ours, theirs = (
            tuple(visible(str(label)) for label in (default if given is None else given))
            for given, default in zip((rows, columns), defaults)
        )
        if (len(ours), len(theirs)) != shape:
            raise InputError(f"The labels do not fit a {shape[0]}x{shape[1]} table.")
        names = visible(players[0]), visible(players[1])
        payoffs = _without_dust(first, second, _is_single(row) or _is_single(column))
        game = cls(payoffs, (ours, theirs), names, visible(title))
        _ = game.denominator  # It has a limit.
        return game

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.labels[0]), len(self.labels[1])

    @property
    def size(self) -> int:
        return self.shape[0] * self.shape[1]

    @cached_property
    def denominator(self) -> int:
        return common_denominator(x for matrix in self.payoffs for line in matrix for x in line)

    @cached_property
    def integers(self) -> Integers:
        """Both matrices times the common denominator."""
        scale, lines = self.denominator, (line for matrix in self.payoffs for line in matrix)
        if scale == 1:
            whole = [[x.numerator for x in line] for line in lines]
        else:
            whole = [[x.numerator * (scale // x.denominator) for x in line] for line in lines]
        table = np.array(whole, dtype=object).reshape(2, *self.shape)
        table.flags.writeable = False
        return table

    @cached_property
    def ranks(self) -> NDArray[np.int64]:
        """Small numbers in the same order as the payoffs, which compare far faster."""
        flat = self.integers.ravel().tolist()
        if min(flat) > -(2**62) and max(flat) < 2**62:
            return self.integers.astype(np.int64)
        places = {x: place for place, x in enumerate(sorted(set(flat)))}
        return np.array([places[x] for x in flat]).reshape(2, *self.shape)

    @cached_property
    def is_best(self) -> NDArray[np.bool_]:
        """By player, row and column: whether that player could not do better alone."""
        a, b = self.ranks
        return np.array([a == a.max(axis=0), b == b.max(axis=1, keepdims=True)])

    @cached_property
    def pure_equilibria(self) -> tuple[tuple[int, int], ...]:
        return tuple((i, j) for i, j in np.argwhere(self.is_best.all(axis=0)).tolist())

    def frontier(self, across: int = 1, up: int = 1) -> NDArray[np.intp]:
        """The Pareto frontier, as cells counted row by row. A sign of -1 makes less better."""
        a, b = self.ranks.reshape(2, -1) * [[across], [up]]
        order = np.lexsort((-b, -a))
        a, b = a[order], b[order]
        fresh = np.append(True, (a[1:] != a[:-1]) | (b[1:] != b[:-1]))
        record = np.append(True, b[1:] > np.maximum.accumulate(b)[:-1])
        return np.asarray(np.sort(order[record[fresh][fresh.cumsum() - 1]]))

    @cached_property
    def hull(self) -> tuple[Pair, ...]:
        """The corners of the feasible payoffs."""
        if self.constant_sum:
            cells = [self.ranks[0].argmin(), self.ranks[0].argmax()]
        else:
            cells = [cell for x in (1, -1) for y in (1, -1) for cell in self.frontier(x, y)]
        return convex_hull({self.cell(*divmod(cell, self.shape[1])) for cell in cells})

    @cached_property
    def constant_sum(self) -> bool:
        totals = self.integers[0] + self.integers[1]
        return bool((totals == totals[0, 0]).all())

    @property
    def symmetric(self) -> bool:
        return bool(np.array_equal(self.ranks[0], self.ranks[1].T))

    def part(self, rows: Sequence[int], columns: Sequence[int]) -> MatrixGame:
        if (len(rows), len(columns)) == self.shape:
            return self
        a, b = (tuple(tuple(x[i][j] for j in columns) for i in rows) for x in self.payoffs)
        ours, theirs = (tuple(x[n] for n in kept) for x, kept in zip(self.labels, (rows, columns)))
        return MatrixGame((a, b), (ours, theirs), self.players, self.title)

    def player(self, player: int) -> str:
        return self.players[player] or ("Row", "Column")[player]

    def names(self, player: int) -> tuple[str, ...]:
        return distinct_names(self.labels[player])

    def own_view(self, player: int) -> Matrix:
        """A player's payoffs with that player's strategies as the rows."""
        return self._by_column if player else self.payoffs[0]

    @cached_property
    def _by_column(self) -> Matrix:
        return tuple(zip(*self.payoffs[1]))

    def cell(self, row: int, column: int) -> Pair:
        return self.payoffs[0][row][column], self.payoffs[1][row][column]

    def cells(self) -> list[tuple[int, int]]:
        return [(i, j) for i in range(self.shape[0]) for j in range(self.shape[1])]

    def records(self) -> Iterator[Record]:
        rows, columns = self.names(0), self.names(1)
        for i, j in self.cells():
            moves = {"row": rows[i], "column": columns[j]}
            yield moves | dict(zip(("row_payoff", "column_payoff"), self.cell(i, j)))

    def expected(self, joint: Matrix) -> Pair:
        terms = [(joint[i][j], self.cell(i, j)) for i, j in support(joint)]
        row, column = (sum((p * paid[n] for p, paid in terms), Fraction()) for n in (0, 1))
        return row, column

    def against(self, player: int, mix: Mix) -> Mix:
        """What each of a player's strategies earns against the other's mix."""
        played = [n for n, p in enumerate(mix) if p]
        weights, scale = whole_weights([mix[n] for n in played])
        view = self.integers[1].T if player else self.integers[0]
        return tuple(Fraction(x, scale * self.denominator) for x in view[:, played] @ weights)


def common_denominator(payoffs: Iterable[Fraction]) -> int:
    common, digits, limit = 1, MAX_DENOMINATOR_DIGITS, 10**MAX_DENOMINATOR_DIGITS
    for part in {x.denominator for x in payoffs}:
        if (common := lcm(common, part)) > limit:
            raise InputError(f"Payoffs' common denominator has more than {digits} digits.")
    return common


@lru_cache(maxsize=256)
def pure_mix(strategy: int, count: int) -> Mix:
    return spread((Fraction(1),), [strategy], count)


def spread(mix: Mix, places: Sequence[int], count: int) -> Mix:
    """A mix of some strategies, as a mix of them all."""
    wide = [Fraction()] * count
    for place, chance in zip(places, mix):
        wide[place] = chance
    return tuple(wide)


def whole_weights(chances: Sequence[Fraction]) -> tuple[Integers, int]:
    """The chances as whole numbers, and the common denominator that made them so."""
    scale = lcm(*{p.denominator for p in chances})
    return np.array([p.numerator * (scale // p.denominator) for p in chances], dtype=object), scale


def whole_table(table: Sequence[Sequence[Fraction]]) -> Integers:
    return whole_weights([x for line in table for x in line])[0].reshape(len(table), -1)


def support(joint: Matrix) -> list[tuple[int, int]]:
    return [(i, j) for i, line in enumerate(joint) for j, p in enumerate(line) if p]


def product(row: Mix, column: Mix) -> Matrix:
    """The joint distribution of two independent mixes."""
    unplayed = (Fraction(),) * len(column)
    return tuple(tuple(q and p * q for q in column) if p else unplayed for p in row)


def marginals(joint: Matrix) -> tuple[Mix, Mix]:
    row, column = (tuple(sum(filter(None, x), Fraction()) for x in y) for y in (joint, zip(*joint)))
    return row, column


def _matrix(values: Iterable[Iterable[object]]) -> Matrix:
    if isinstance(values, np.matrix):  # Its rows would be matrices too.
        values = np.asarray(values)
    if isinstance(values, np.ndarray) and values.ndim == 2 and values.dtype.kind in "iu":
        require_size(*values.shape)
        values = values.tolist()
    try:
        lines = [[line] if isinstance(line, str) else list(line) for line in values]
    except TypeError:
        raise InputError("A payoff matrix is a list of rows, each a list of numbers.") from None
    require_size(len(lines), len(lines[0]) if lines else 0)
    for i, line in enumerate(lines):
        if len(line) != len(lines[0]):
            raise InputError(f"Row {i + 1} has {len(line)} cells, but row 1 has {len(lines[0])}.")
    whole = cache(to_fraction)

    def row(i: int) -> Mix:
        checkpoint()
        if set(map(type, lines[i])) == {int} and max(map(abs, lines[i])) < 2**63:  # type: ignore[arg-type]
            return tuple(map(whole, lines[i]))
        numbers = []
        try:
            for value in lines[i]:
                numbers.append(to_fraction(value))
        except InputError as error:
            raise InputError(f"Row {i + 1}, column {len(numbers) + 1}: {error}.") from None
        return tuple(numbers)

    return tuple(map(row, range(len(lines))))


def _without_dust(a: Matrix, b: Matrix, single: bool) -> tuple[Matrix, Matrix]:
    """Restore a constant sum that floating point has blurred, as in win rates W and 1 - W.

    Each pair must add up to one short number but for its last digit. The numbers must be as a
    program prints its floats, or else come from `single`-precision ones.
    """
    total = Fraction(decimal_text(a[0][0] + b[0][0], 5))
    if not total:
        return a, b
    tolerance, blurred = abs(total) / (10**6 if single else 10**14), 0
    for x, y in (pair for lines in zip(a, b) for pair in zip(*lines)):
        if miss := x + y - total:
            blurred += 1
            printed = single or blurred > 100 or (_is_printed(x) and _is_printed(y))
            if abs(miss) > tolerance or not printed:
                return a, b
    if not blurred:
        return a, b
    # Of each pair, the shorter number is the one that was meant.
    a = tuple(
        tuple(x if x.denominator <= y.denominator else total - y for x, y in zip(*lines))
        for lines in zip(a, b)
    )
    return a, tuple(tuple(total - x for x in line) for line in a)


def _is_single(matrix: object) -> bool:
    return np.float32 in (getattr(matrix, "dtype", None), *getattr(matrix, "dtypes", ()))


def _is_printed(value: Fraction) -> bool:
    """Whether Python, a spreadsheet, C or NumPy would print a float as this number."""
    if not abs(value) < 10**300:
        return False
    return any(Fraction(f"{float(value):{form}}") == value for form in ("", ".15g", ".17g", ".18e"))
