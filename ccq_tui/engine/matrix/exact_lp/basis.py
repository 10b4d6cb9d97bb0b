"""A linear programme over a distribution, and exact arithmetic on its bases."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from flint import fmpq_mat, fmpz_mat

from ccq_tui.engine.matrix.game import Integers

Rationals = list[Any]  # of flint.fmpq


class Programme:
    """Weights x >= 0 that sum to 1, with limits @ x <= 0 and a floor t <= each of floors @ x.

    Variables are numbered: the weights, the floor, and then one slack a row. Row 0 is the sum.
    The floors must be positive, so that t >= 0 rules nothing out.
    """

    def __init__(self, limits: Integers, floors: Integers) -> None:
        limits = limits[(limits > 0).any(axis=1)]
        self.floor = floors.shape[1]
        self.width = self.floor + 1
        self.table = np.zeros((1 + len(limits) + len(floors), self.width), dtype=object)
        self.table[:, :-1] = np.vstack([np.ones(self.floor, dtype=int), limits, -floors])
        self.table[-len(floors) :, -1] = 1
        self.nonzero = self.table != 0
        self.exact = fmpz_mat(self.table.tolist())
        self.size = self.width + len(self.table)

    def as_cost(self, variable: int) -> Integers:
        """The objective that equals a variable."""
        if variable >= self.width:
            return np.array(-self.table[variable - self.width])
        return np.array([int(i == variable) for i in range(self.width)], dtype=object)

    def as_column(self, variable: int) -> list[int]:
        if variable < self.width:
            return list(self.table[:, variable])
        return [int(self.width + row == variable) for row in range(len(self.table))]


class Basis:
    """The weights that may be positive and the rows held tight, equally many of each.

    Its methods raise ZeroDivisionError if it is singular.
    """

    def __init__(self, programme: Programme, support: Sequence[int], active: Sequence[int]) -> None:
        self.programme, self.support, self.active = programme, list(support), list(active)
        self._square: Any = None
        self._point: tuple[Any, Any] | None = None

    def nonbasic(self) -> list[int]:
        width, support = self.programme.width, set(self.support)
        unused = [variable for variable in range(width) if variable not in support]
        return unused + [width + row for row in self.active if row]

    def pivot(self, entering: int, leaving: int, *, moves: bool = True) -> "Basis":
        width = self.programme.width
        support = [v for v in [*self.support, entering] if v < width and v != leaving]
        active = [r for r in [*self.active, leaving - width] if r >= 0 and r != entering - width]
        basis = Basis(self.programme, support, active)
        if not moves:
            basis._point = self._point
        return basis

    def point(self) -> tuple[Any, Any]:
        """Every variable's value at the vertex, as integers and their common denominator."""
        if self._point is None:
            self._point = self._solve(self.programme.as_column(self.programme.width))
        return self._point

    def values(self) -> Rationals:
        return _rationals(*self.point())

    def column(self, entering: int) -> Rationals:
        """How fast each variable falls as a nonbasic one rises."""
        return _rationals(*self._solve(self.programme.as_column(entering)))

    def rates(self, cost: Integers) -> Rationals:
        """How fast an objective rises with each nonbasic variable."""
        table = self.programme.exact
        wanted = fmpz_mat(len(self.support), 1, cost[self.support].tolist())
        prices, denominator = self._matrix().transpose().solve(wanted).numer_denom()
        spread = fmpz_mat(1, table.nrows())
        for row, price in zip(self.active, prices.entries()):
            spread[0, row] = price
        weights = fmpz_mat([cost.tolist()]) * denominator - spread * table
        spread[0, 0] = 0
        return _rationals(weights.entries() + (-spread).entries(), denominator)

    def _solve(self, right: list[int]) -> tuple[Any, Any]:
        table = self.programme.exact
        wanted = fmpz_mat(len(self.active), 1, [right[row] for row in self.active])
        weights, denominator = self._matrix().solve(wanted).numer_denom()
        spread = fmpz_mat(table.ncols(), 1)
        for variable, weight in zip(self.support, weights.entries()):
            spread[variable, 0] = weight
        slacks = fmpz_mat(len(right), 1, right) * denominator - table * spread
        return spread.entries() + slacks.entries(), denominator

    def _matrix(self) -> Any:
        if self._square is None:
            # Most entries are zero, and copying them would cost half as much as the solve.
            active, support = np.array(self.active), np.array(self.support)
            rows, columns = np.nonzero(self.programme.nonzero[np.ix_(active, support)])
            entries = self.programme.table[active[rows], support[columns]]
            square = fmpz_mat(len(active), len(support))
            for place, entry in zip(zip(rows.tolist(), columns.tolist()), entries.tolist()):
                square[place] = entry
            self._square = square
        return self._square


def _rationals(numerators: list[Any], denominator: Any) -> Rationals:
    return list((fmpq_mat(1, len(numerators), numerators) / denominator).entries())
