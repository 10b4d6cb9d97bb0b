"""A quick look for an exact equilibrium in which two players each mix two strategies.

Most large tables have one. It is found in a slice, where the other players' choices are fixed.
"""

from fractions import Fraction
from itertools import combinations, islice, product

import numpy as np
from numpy.typing import NDArray

from ccq_tui.engine.core.arrays import Integers
from ccq_tui.engine.core.cancel import checkpoint
from ccq_tui.engine.many.game import ManyTable
from ccq_tui.engine.table.game import Mix, pure_mix, spread

_STRATEGIES, _SLICES, _TRIED = 50, 50, 200  # for a player, for two players, and in a slice


def mixes_of_two(game: ManyTable) -> list[Mix] | None:
    shape = game.shape
    pairs = {
        n: np.transpose(np.triu_indices(k, 1)) for n, k in enumerate(shape) if k <= _STRATEGIES
    }
    for i, j in combinations(pairs, 2):
        fixed = ([slice(None)] if n in (i, j) else range(k) for n, k in enumerate(shape))
        for cell in islice(product(*fixed), _SLICES):
            checkpoint()
            ours, theirs = game.whole[i][cell], game.whole[j][cell].T
            likely = _undominated(ours, pairs[i], pairs[j])
            likely &= _undominated(theirs, pairs[j], pairs[i]).T
            for x, y in np.argwhere(likely)[:_TRIED]:
                rows, columns = pairs[i][x].tolist(), pairs[j][y].tolist()
                across = _making_best(ours, rows, columns)
                if across and (down := _making_best(theirs, columns, rows)):
                    mixed = {i: down, j: across}
                    mixes = [mixed.get(n) or pure_mix(cell[n], k) for n, k in enumerate(shape)]
                    if game.is_equilibrium(mixes):
                        return mixes
    return None


def _undominated(paid: Integers, rows: Integers, columns: Integers) -> NDArray[np.bool_]:
    """For each pair of rows and pair of columns, whether no row beats either in both columns."""
    ahead = paid[:, None] > paid
    safe = ~ahead[:, :, columns.T].all(axis=2).any(axis=0)
    return np.asarray(safe[rows.T].all(axis=0))


def _making_best(paid: Integers, rows: list[int], columns: list[int]) -> Mix | None:
    """The mix of two columns against which both rows are best replies."""
    lines = paid[:, columns].tolist()
    second, first = (abs(x - y) for x, y in zip(lines[rows[0]], lines[rows[1]]))
    earned = [first * x + second * y for x, y in lines]
    if not (first + second and earned[rows[0]] == earned[rows[1]] == max(earned)):
        return None
    chance = Fraction(first, first + second)
    return spread((chance, 1 - chance), columns, paid.shape[1])
