"""Exact arithmetic on the bases of a programme."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from flint import fmpq_mat, fmpz_mat

from ccq_tui.engine.core.arrays import Integers
from ccq_tui.engine.core.lp.programme import Programme

Rationals = list[Any]  # of flint.fmpq


class Basis:
    """The weights that may be positive and the rows held tight, equally many of each.

    Its methods raise ZeroDivisionError if it is singular.
    """

    def __init__(self, programme: Programme, support: Sequence[int], active: Sequence[int]) -> None:
        self.programme, self.support, self.active = programme, list(support), list(active)
        self._square: Any = None
        self._point: tuple[Any, Any] | None = None
        self._rates: tuple[Integers, tuple[Any, Any]] | None = None

    def nonbasic(self) -> list[int]:
        width, support = self.programme.width, set(self.support)
        unused = [variable for variable in range(width) if variable not in support]
        return unused + [width + row for row in self.active if row]

    def pivot(self, entering: int, leaving: int, *, moves: bool = True) -> Basis:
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
        return _rationals(*self.whole_rates(cost))

    def whole_rates(self, cost: Integers) -> tuple[Any, Any]:
        """The `rates` as integers, and their common denominator."""
        if self._rates is None or self._rates[0] is not cost:
            wanted = fmpz_mat(len(self.support), 1, cost[self.support].tolist())
            prices, denominator = self._matrix().transpose().solve(wanted).numer_denom()
            table, prices = self.programme.table, prices.entries()
            weights = cost * denominator - table.transpose().times(self.active, prices)
            slacks = np.zeros(table.shape[0], dtype=object)
            slacks[self.active], slacks[0] = prices, 0
            self._rates = cost, ([*weights, *-slacks], denominator)
        return self._rates[1]

    def _solve(self, right: Integers) -> tuple[Any, Any]:
        wanted = fmpz_mat(len(self.active), 1, right[self.active].tolist())
        solved, denominator = self._matrix().solve(wanted).numer_denom()
        weights = np.zeros(self.programme.width, dtype=object)
        weights[self.support] = solved = solved.entries()
        slacks = right * denominator - self.programme.table.times(self.support, solved)
        return [*weights, *slacks], denominator

    def _matrix(self) -> Any:
        if self._square is None:
            table = self.programme.table
            down, across = (np.full(size, -1) for size in table.shape)
            down[self.active] = range(len(self.active))
            across[self.support] = range(len(self.support))
            rows, columns = down[table.rows], across[table.columns]
            inside = np.flatnonzero((rows >= 0) & (columns >= 0))
            places = zip(rows[inside].tolist(), columns[inside].tolist())
            square = fmpz_mat(len(self.active), len(self.support))
            for place, entry in zip(places, table.entries[inside].tolist()):
                square[place] = entry
            self._square = square
        return self._square


def _rationals(numerators: list[Any], denominator: Any) -> Rationals:
    return list((fmpq_mat(1, len(numerators), numerators) / denominator).entries())
