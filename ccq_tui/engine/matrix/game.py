"""A two-player game in normal form."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from math import lcm
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray

from ccq_tui.engine.errors import InputError
from ccq_tui.engine.numbers import to_fraction
from ccq_tui.engine.tabular import Record, Tabular
from ccq_tui.engine.text import visible

MAX_CELLS = 256
MAX_DENOMINATOR_DIGITS = 1000

Mix = tuple[Fraction, ...]
Matrix = tuple[Mix, ...]
Pair = tuple[Fraction, Fraction]
Integers = NDArray[Any]  # of Python integers, which never overflow


def require_size(rows: int, columns: int) -> None:
    if rows < 1 or columns < 1:
        raise InputError("Each player needs at least one strategy.")
    if rows * columns > MAX_CELLS:
        raise InputError(
            f"A {rows}x{columns} game is past the limit of {MAX_CELLS} cells (16x16, or 2x128)."
        )


def default_labels(rows: int, columns: int) -> tuple[tuple[str, ...], tuple[str, ...]]:
    if (rows, columns) == (2, 2):
        return ("Up", "Down"), ("Left", "Right")
    return tuple(f"R{i + 1}" for i in range(rows)), tuple(f"C{j + 1}" for j in range(columns))


@dataclass(frozen=True)
class MatrixGame(Tabular):
    """`payoffs[player][row][column]`, where player 0 picks the row.

    `skipped` lists the notes that were passed over in the text that the game was read from.
    """

    KIND: ClassVar = "table"

    payoffs: tuple[Matrix, Matrix]
    labels: tuple[tuple[str, ...], tuple[str, ...]]
    players: tuple[str, str] = ("Row", "Column")
    title: str = ""
    skipped: tuple[str, ...] = field(default=(), compare=False)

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
    ) -> "MatrixGame":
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
        game = cls((first, second), (ours, theirs), names, visible(title))
        if game.denominator > 10**MAX_DENOMINATOR_DIGITS:
            raise InputError(
                f"The payoffs' common denominator has more than {MAX_DENOMINATOR_DIGITS} digits."
            )
        return game

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.labels[0]), len(self.labels[1])

    @property
    def denominator(self) -> int:
        return lcm(*{x.denominator for matrix in self.payoffs for line in matrix for x in line})

    def integers(self) -> Integers:
        """Both matrices times the common denominator."""
        scale = self.denominator
        return np.array(
            [
                [[x.numerator * (scale // x.denominator) for x in line] for line in matrix]
                for matrix in self.payoffs
            ],
            dtype=object,
        )

    def player(self, player: int) -> str:
        return self.players[player] or ("Row", "Column")[player]

    def names(self, player: int) -> tuple[str, ...]:
        """The labels, numbered where they are empty or repeated."""
        labels = self.labels[player]
        return tuple(
            label if label and labels.count(label) == 1 else f"{label}#{index + 1}"
            for index, label in enumerate(labels)
        )

    def own_view(self, player: int) -> Matrix:
        """A player's payoffs with that player's strategies as the rows."""
        return self.payoffs[0] if player == 0 else tuple(zip(*self.payoffs[1]))

    def cell(self, row: int, column: int) -> Pair:
        return self.payoffs[0][row][column], self.payoffs[1][row][column]

    def cells(self) -> list[tuple[int, int]]:
        return [(i, j) for i in range(self.shape[0]) for j in range(self.shape[1])]

    def records(self) -> Iterator[Record]:
        for i, j in self.cells():
            moves = {"row": self.names(0)[i], "column": self.names(1)[j]}
            yield moves | dict(zip(("row_payoff", "column_payoff"), self.cell(i, j)))

    def expected(self, joint: Matrix) -> Pair:
        played = [(i, j) for i, j in self.cells() if joint[i][j]]
        row, column = (
            sum((joint[i][j] * matrix[i][j] for i, j in played), Fraction())
            for matrix in self.payoffs
        )
        return row, column

    def against(self, player: int, mix: Mix) -> Mix:
        """What each of a player's strategies earns against the other's mix."""
        return tuple(
            sum((x * p for x, p in zip(line, mix) if p), Fraction())
            for line in self.own_view(player)
        )

    def best_responses(self, player: int) -> set[tuple[int, int]]:
        """The cells in which the player could not do better alone."""
        best = [max(replies) for replies in zip(*self.own_view(player))]
        return {cell for cell in self.cells() if self.cell(*cell)[player] == best[cell[1 - player]]}


def product(row: Mix, column: Mix) -> Matrix:
    """The joint distribution of two independent mixes."""
    unused = (Fraction(),) * len(column)
    return tuple(tuple(q and p * q for q in column) if p else unused for p in row)


def marginals(joint: Matrix) -> tuple[Mix, Mix]:
    return (
        tuple(sum(line, Fraction()) for line in joint),
        tuple(sum(line, Fraction()) for line in zip(*joint)),
    )


def _matrix(values: Iterable[Iterable[object]]) -> Matrix:
    if isinstance(values, np.matrix):  # Its rows would be matrices too.
        values = np.asarray(values)
    try:
        lines = [[line] if isinstance(line, str) else list(line) for line in values]
    except TypeError:
        raise InputError("A payoff matrix is a list of rows, each a list of numbers.") from None
    require_size(len(lines), len(lines[0]) if lines else 0)

    def number(i: int, j: int) -> Fraction:
        try:
            return to_fraction(lines[i][j])
        except InputError as error:
            raise InputError(f"Row {i + 1}, column {j + 1}: {error}.") from None

    for i, line in enumerate(lines):
        if len(line) != len(lines[0]):
            raise InputError(f"Row {i + 1} has {len(line)} cells, but row 1 has {len(lines[0])}.")
    return tuple(tuple(number(i, j) for j in range(len(line))) for i, line in enumerate(lines))
