"""A linear programme over a distribution, kept as the entries that are not zero."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ccq_tui.engine.core.arrays import Integers


class Sparse(NamedTuple):
    """A matrix of whole numbers."""

    shape: tuple[int, int]
    rows: NDArray[np.intp]
    columns: NDArray[np.intp]
    entries: Integers

    @classmethod
    def of(cls, dense: Integers) -> Sparse:
        rows, columns = np.nonzero(dense)
        return cls((len(dense), dense.shape[1]), rows, columns, dense[rows, columns].astype(object))

    def dense(self) -> Integers:
        table = np.zeros(self.shape, dtype=object)
        table[self.rows, self.columns] = self.entries
        return table

    def transpose(self) -> Sparse:
        return Sparse(self.shape[::-1], self.columns, self.rows, self.entries)

    def times(self, columns: Sequence[int], weights: Sequence[Any]) -> Integers:
        """The weighted sum of some of the columns."""
        spread, used = np.zeros(self.shape[1], dtype=object), np.zeros(self.shape[1], dtype=bool)
        spread[columns], used[columns] = weights, True
        chosen, total = np.flatnonzero(used[self.columns]), np.zeros(self.shape[0], dtype=object)
        np.add.at(total, self.rows[chosen], self.entries[chosen] * spread[self.columns[chosen]])
        return total


class Programme:
    """Weights x >= 0 that sum to 1, with limits @ x <= 0 and a floor t <= each of floors @ x.

    Variables are numbered: the weights, the floor, and then one slack a row. Row 0 is the sum.
    The floors must be positive, so that t >= 0 rules nothing out.
    """

    def __init__(self, limits: Sparse, floors: Integers) -> None:
        self.floor = floors.shape[1]
        self.width = self.floor + 1
        binding = np.zeros(limits.shape[0], dtype=bool)
        binding[limits.rows[limits.entries > 0]] = True
        kept = np.flatnonzero(binding[limits.rows])
        kept, first_floor = kept[np.argsort(limits.rows[kept])], 1 + int(binding.sum())
        last = Sparse.of(np.column_stack([-floors, np.ones(len(floors), dtype=int)]))
        self.table = Sparse(
            (first_floor + len(floors), self.width),
            np.r_[[0] * self.floor, binding.cumsum()[limits.rows[kept]], first_floor + last.rows],
            np.r_[range(self.floor), limits.columns[kept], last.columns],
            np.r_[np.ones(self.floor, dtype=object), limits.entries[kept], last.entries],
        )
        self.unit = floors.max()
        self.size = self.width + self.table.shape[0]

    def total_of(self, *variables: int) -> Integers:
        """The objective that equals the sum of some variables."""
        slacks = [v - self.width for v in variables if v >= self.width]
        cost = self.table.transpose().times(slacks, [-1] * len(slacks))
        cost[[v for v in variables if v < self.width]] += 1
        return cost

    def as_column(self, variable: int) -> Integers:
        if variable < self.width:
            return self.table.times([variable], [1])
        column = np.zeros(self.table.shape[0], dtype=object)
        column[variable - self.width] = 1
        return column
