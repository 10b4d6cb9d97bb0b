"""One Nash equilibrium of a large table: Lemke-Howson in floats, and then a proof in fractions.

Most paths are long and a few are short, so each label is tried briefly before any is followed far
(Codenotti, De Rossi and Pagan 2008).
"""

from collections.abc import Iterator
from fractions import Fraction
from itertools import count

import numpy as np
from flint import fmpz_mat
from scipy.linalg.blas import dger

from ccq_tui.engine.core.arrays import Floats, Integers, float_rows
from ccq_tui.engine.core.cancel import checkpoint
from ccq_tui.engine.table.game import Mix

_FIRST_CAP, _TINY = 10, 1e-11


class Search:
    """A search that can be stopped and resumed. Labels are the rows, and then the columns."""

    def __init__(self, payoffs: Integers) -> None:
        self._views, self.pivots = (payoffs[0], payoffs[1].T), 0
        self._steps = self._paths()

    def run(self, pivots: int) -> tuple[Mix, Mix] | None:
        for _ in range(pivots):
            checkpoint()
            self.pivots += 1
            if found := next(self._steps):
                return found
        return None

    def _paths(self) -> Iterator[tuple[Mix, Mix] | None]:
        """Yields after each pivot."""
        rng, (rows, columns) = np.random.default_rng(0), self._views[0].shape
        # Moving a column's payoffs all alike changes no best reply.
        a, b = (1 + float_rows((x - x.min(axis=0)).reshape(1, -1)) for x in self._views)
        a, b = (np.asfortranarray(x.reshape(view.shape)) for x, view in zip((a, b), self._views))
        ours, theirs = np.arange(rows), rows + np.arange(columns)
        for round_ in count():
            for dropped in rng.permutation(rows + columns)[: max((rows + columns) >> round_, 4)]:
                sides = _Tableau(b, theirs, ours, rng), _Tableau(a, ours, theirs, rng)
                side, label = int(dropped >= rows), int(dropped)
                for _ in range(_FIRST_CAP << round_):
                    side, label = 1 - side, sides[side].pivot(label)
                    yield self._proved(*sides) if label == dropped else None
                    if label in (dropped, -1):
                        break

    def _proved(self, first: _Tableau, second: _Tableau) -> tuple[Mix, Mix] | None:
        rows = len(self._views[0])
        ours = np.sort(first.basic[first.basic < rows])
        theirs = np.sort(second.basic[second.basic >= rows]) - rows
        if not len(ours) == len(theirs) > 0:
            return None
        x = _equalising(self._views[1], theirs, ours)
        y = x and _equalising(self._views[0], ours, theirs)
        return (x, y) if x and y else None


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
    placed = dict(zip(support.tolist(), map(int, weights.entries())))
    total = sum(placed.values())
    return tuple(Fraction(placed.get(n, 0), total) for n in range(view.shape[1]))
