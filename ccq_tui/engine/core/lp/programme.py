"""A linear programme over a distribution, and exact arithmetic on its bases."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any

import numpy as np
from flint import fmpq_mat, fmpz_mat

from ccq_tui.engine.core.arrays import Integers

Line = dict[int, int]  # a row or a column: the entries that are not zero, by their place
Scaled = tuple[list[Any], Any]  # whole numbers, and their common denominator
Rationals = list[Any]  # of flint.fmpq


def sparse(table: Integers) -> list[Line]:
    return [{place: x for place, x in enumerate(line) if x} for line in table.tolist()]


def dense(lines: Sequence[Line], width: int) -> Integers:
    table = [[line.get(place, 0) for place in range(width)] for line in lines]
    return np.array(table, dtype=object).reshape(-1, width)


def rationals(numerators: list[Any], denominator: Any) -> Rationals:
    return list((fmpq_mat(1, len(numerators), numerators) / denominator).entries())


class Programme:
    """Weights x >= 0 that sum to 1, with limits @ x <= 0 and a floor t <= each of floors @ x.

    Variables are numbered: the weights, the floor, and then one slack a row. Row 0 is the sum.
    The floors must be positive, so that t >= 0 rules nothing out.
    """

    def __init__(self, limits: Iterable[Line], floors: Integers) -> None:
        self.floor, self.unit = floors.shape[1], floors.max()
        self.rows = [dict.fromkeys(range(self.floor), 1)]
        self.rows += [row for row in limits if max(row.values(), default=0) > 0]
        self.rows += [row | {self.floor: 1} for row in sparse(-floors)]
        self.width, self.height = self.floor + 1, len(self.rows)
        self.columns = [Line() for _ in range(self.width)]
        for number, row in enumerate(self.rows):
            self.columns.append({number: 1})
            for variable, entry in row.items():
                self.columns[variable][number] = entry

    def total_of(self, *variables: int) -> Integers:
        """The objective that equals the sum of some variables."""
        cost = [0] * self.width
        _subtract(cost, self.rows, {v - self.width: 1 for v in variables if v >= self.width})
        for variable in variables:
            if variable < self.width:
                cost[variable] += 1
        return np.array(cost, dtype=object)


class Basis:
    """The weights that may be positive and the rows held tight, equally many of each.

    Its methods raise ZeroDivisionError if it is singular.
    """

    def __init__(self, programme: Programme, support: list[int], active: list[int]) -> None:
        self.programme, self.support, self.active = programme, support, active
        self._rates: tuple[Integers, Scaled] | None = None

    def nonbasic(self) -> list[int]:
        width, support = self.programme.width, set(self.support)
        unused = [variable for variable in range(width) if variable not in support]
        return unused + [width + row for row in self.active if row]

    def pivot(self, entering: int, leaving: int) -> Basis:
        width = self.programme.width
        support = [v for v in [*self.support, entering] if v < width and v != leaving]
        active = [r for r in [*self.active, leaving - width] if r >= 0 and r != entering - width]
        return Basis(self.programme, support, active)

    @cached_property
    def point(self) -> Scaled:
        """Every variable's value at the vertex."""
        return self.column(self.programme.width)

    def column(self, entering: int) -> Scaled:
        """How fast each variable falls as a nonbasic one rises."""
        programme, right = self.programme, self.programme.columns[entering]
        solved, denominator = _solve(self._square, [right.get(row, 0) for row in self.active])
        weights, slacks = dict(zip(self.support, solved)), [0] * programme.height
        _subtract(slacks, programme.columns, weights | {entering: -denominator})
        return [weights.get(v, 0) for v in range(programme.width)] + slacks, denominator

    def rates(self, cost: Integers) -> Scaled:
        """How fast an objective rises with each nonbasic variable."""
        if self._rates is None or self._rates[0] is not cost:
            solved, denominator = _solve(self._square.transpose(), cost[self.support].tolist())
            prices, rates = dict(zip(self.active, solved)), list(cost * denominator)
            _subtract(rates, self.programme.rows, prices)
            rates += [0, *(-prices.get(row, 0) for row in range(1, self.programme.height))]
            self._rates = cost, (rates, denominator)
        return self._rates[1]

    @cached_property
    def _square(self) -> Any:
        square = fmpz_mat(len(self.active), len(self.support))
        places = {row: place for place, row in enumerate(self.active)}
        for across, variable in enumerate(self.support):
            column = self.programme.columns[variable]
            for row in column.keys() & places.keys():
                square[places[row], across] = column[row]
        return square


def _solve(square: Any, right: list[int]) -> Scaled:
    solved, denominator = square.solve(fmpz_mat(len(right), 1, right)).numer_denom()
    return solved.entries(), denominator


def _subtract(total: list[Any], lines: list[Line], multiples: Mapping[int, Any]) -> None:
    """Take a multiple of some of the lines from the total, in place."""
    for number, multiple in multiples.items():
        for place, entry in lines[number].items():
            total[place] -= multiple * entry
