"""One symmetric equilibrium, by the Lemke-Howson method in whole numbers."""

from fractions import Fraction

import numpy as np

from ccq_tui.engine.core.arrays import Integers
from ccq_tui.engine.core.cancel import checkpoint
from ccq_tui.engine.table.game import Mix


def symmetric_equilibrium(payoffs: Integers, first: int) -> Mix:
    """A mix that is a best reply to itself. It is `first` alone, if that strategy is one."""
    size = len(payoffs)
    if payoffs[first, first] == payoffs[:, first].max():
        return tuple(Fraction(n == first) for n in range(size))
    # The columns are the bound, a slack for each strategy, and then its weight.
    positive = payoffs + 1 - payoffs.min()
    table = np.hstack([np.ones((size, 1), int), np.eye(size, dtype=int), positive])
    basis, entering, divisor = list(range(size)), size + first, 1
    while True:
        checkpoint()
        column = table[:, 1 + entering].copy()
        # Comparing whole rows breaks ties as a small perturbation would, so no path can cycle.
        rising = np.flatnonzero(column > 0)
        row = min(rising, key=lambda r: [Fraction(x, column[r]) for x in table[r, : 1 + size]])
        kept = table[row].copy()
        table = (table * column[row] - np.outer(column, kept)) // divisor
        table[row], divisor = kept, column[row]
        leaving, basis[row] = basis[row], entering
        if leaving % size == first:
            break
        entering = (leaving + size) % (2 * size)
    weights = dict(zip(basis, table[:, 0]))
    total = sum(weights.get(size + n, 0) for n in range(size))
    return tuple(Fraction(weights.get(size + n, 0), total) for n in range(size))
