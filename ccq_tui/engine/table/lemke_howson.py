"""One Nash equilibrium, by the Lemke-Howson method."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import count

import numpy as np
from flint import fmpz_mat
lazy from scipy.linalg.blas import dger

from ccq_tui.engine.core.arrays import Floats, Integers, float_rows
from ccq_tui.engine.core.cancel import checkpoint
from ccq_tui.engine.table.game import MatrixGame, Mix, pure_mix

_FIRST_CAP, _TINY = 10, 1e-11


def symmetric_equilibrium(payoffs: Integers, first: int) -> Mix:
    """A mix that is a best reply to itself, by exact pivots. It is `first`, if that is one."""
    size = len(payoffs)
    if payoffs[first, first] == payoffs[:, first].max():
        return pure_mix(first, size)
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
    return _mix({n - size: weight for n, weight in zip(basis, table[:, 0]) if n >= size}, size)


def pivots(game: MatrixGame) -> Iterator[tuple[Mix, Mix] | None]:
    """An endless search in floats. Each pivot yields None, or an equilibrium proved in fractions.

    Most paths are long and a few are short, so each label is tried briefly before any is followed
    far (Codenotti, De Rossi and Pagan 2008). Labels are the rows, and then the columns.
    """
    views, (rows, columns) = (game.integers[0], game.integers[1].T), game.shape
    # Moving a column's payoffs all alike changes no best reply.
    a, b = (1 + float_rows((x - x.min(axis=0)).reshape(1, -1)) for x in views)
    a, b = (np.asfortranarray(x.reshape(view.shape)) for x, view in zip((a, b), views))
    rng, ours, theirs = np.random.default_rng(0), np.arange(rows), rows + np.arange(columns)

    def proved(first: _Tableau, second: _Tableau) -> tuple[Mix, Mix] | None:
        down = np.sort(first.basic[first.basic < rows])
        across = np.sort(second.basic[second.basic >= rows]) - rows
        if not len(down) == len(across) > 0:
            return None
        x = _equalising(views[1], across, down)
        y = x and _equalising(views[0], down, across)
        return (x, y) if x and y else None

    for round_ in count():
        for dropped in rng.permutation(rows + columns)[: max((rows + columns) >> round_, 4)]:
            sides = _Tableau(b, theirs, ours, rng), _Tableau(a, ours, theirs, rng)
            side, label = int(dropped >= rows), int(dropped)
            for _ in range(_FIRST_CAP << round_):
                side, label = 1 - side, sides[side].pivot(label)
                yield proved(*sides) if label == dropped else None
                if label in (dropped, -1):
                    break


class _Tableau:
    """The tableau of {w >= 0 : replies @ w <= 1}. Its bounds are perturbed to break ties."""

    def __init__(
        self, replies: Floats, basic: Integers, free: Integers, rng: np.random.Generator
    ) -> None:
        self.table, self.basic = replies.copy(order="F"), basic.copy()
        self._places = {label: place for place, label in enumerate(free.tolist())}
        self._values = 1 + 1e-9 * rng.random(len(basic))

    def pivot(self, entering: int) -> int:
        """The label that leaves, or -1 if rounding has lost the path."""
        place = self._places.pop(entering)
        column = self.table[:, place].copy()
        if not len(falling := np.flatnonzero(column > _TINY)):
            return -1
        row = falling[np.argmin(self._values[falling] / column[falling])]
        self.table[:, place], self.table[row, place] = 0, 1
        line, value = self.table[row] / column[row], self._values[row] / column[row]
        self.table = dger(-1, column, line, a=self.table, overwrite_a=True)
        self._values -= value * column
        self.table[row], self._values[row] = line, value
        leaving, self.basic[row] = int(self.basic[row]), entering
        self._places[leaving] = place
        return leaving


def _equalising(view: Integers, replies: Integers, support: Integers) -> Mix | None:
    """The mix on the support against which these are all best replies, if there is one."""
    table = view[:, support] + (1 - view[:, support].min())
    try:
        solved = fmpz_mat(table[replies].tolist()).solve(fmpz_mat([[1]] * len(replies)))
    except ZeroDivisionError:
        return None
    weights, best = solved.numer_denom()
    if min(weights.entries()) < 0 or max((fmpz_mat(table.tolist()) * weights).entries()) > best:
        return None
    return _mix(dict(zip(support.tolist(), map(int, weights.entries()))), view.shape[1])


def _mix(weights: dict[int, int], size: int) -> Mix:
    total = sum(weights.values())
    return tuple(Fraction(weights.get(n, 0), total) for n in range(size))
