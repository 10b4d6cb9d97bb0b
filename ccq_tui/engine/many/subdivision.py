"""Every root of systems that are linear in each player's mix, by cutting the mixes into cells.

A cell is a simplex of mixes for each player. Such a function is extreme at a cell's corners, so
the corners show where no root can be. Thousands of cells are worked on at once.
"""

from collections.abc import Iterator
from itertools import combinations
from math import prod

import numpy as np
from numpy.typing import NDArray

from ccq_tui.engine.core.arrays import Floats, Ints
from ccq_tui.engine.core.cancel import checkpoint, spend

_ROUNDING = 1e-14  # bounds the error in a value, as no coefficient is above 1
_POINT, _AROUND = 1e-9, 1e-7  # the width of a cell that is done, and of one that proves its root
_BATCH = 100_000  # values


class Subdivision:
    """`systems[system, row, first mixer's strategy, ...]` starts with its equations.

    Its other rows must not be positive. In `cells[cell, corner, strategy]`, the corners of the
    first mixer's simplex come first, and so on.
    """

    def __init__(self, systems: Floats) -> None:
        self.systems, self.sizes = np.moveaxis(systems, 1, -1).copy(), systems.shape[2:]
        self.owner = np.repeat(range(len(self.sizes)), self.sizes)
        place = np.concatenate([np.arange(size) for size in self.sizes])
        self.whole, self.same = np.eye(max(self.sizes))[place], np.equal.outer(*[self.owner] * 2)
        self.edges = np.array([x for x in combinations(range(len(place)), 2) if self.same[x]]).T
        # Whether each corner of the cell is at each corner of a simplex.
        self.uses = (
            np.indices(self.sizes).reshape(len(self.sizes), -1)[self.owner] == place[:, None]
        )
        self.equations = sum(self.sizes) - len(self.sizes)

    def roots(self, most: float) -> Iterator[tuple[int, list[Floats], bool]]:
        """A system, some mixes, and whether they are proved to be at a root with no other near.

        A system is given up at a root that is not proved, or after `most` cells.
        """
        count, size = len(self.systems), self.systems[0].size
        stack = [(np.arange(count), np.tile(self.whole, (count, 1, 1)))]
        spent, batch = np.zeros(count), _BATCH // size + 1
        while stack:
            checkpoint()
            which, cells = stack.pop()
            if len(which) > batch:
                stack.append((which[batch:], cells[batch:]))
                which, cells = which[:batch], cells[:batch]
            wanted = spent[which] < np.inf
            spend(int(wanted.sum()) * (size + 200))
            spent += np.bincount(which, minlength=count)
            which, cells, shrank = self._narrowed(which[wanted], cells[wanted])
            lengths = np.square(cells[:, self.edges[0]] - cells[:, self.edges[1]]).sum(axis=2)
            done = (lengths.max(axis=1) < _POINT**2) | (spent[which] > most)
            for system, cell in zip(which[done].tolist(), cells[done]):
                if spent[system] < np.inf:
                    mixes, proved = self._root_near(system, cell)
                    proved = proved and spent[system] <= most
                    spent[system] += 0 if proved else np.inf
                    yield system, mixes, proved
            keep, cut = shrank & ~done, ~shrank & ~done
            halves = _halves(cells[cut], *self.edges[:, lengths[cut].argmax(axis=1)])
            if len(which := np.concatenate([which[keep], which[cut], which[cut]])):
                stack.append((which, np.concatenate([cells[keep], *halves])))

    def _values(self, which: Ints | list[int], cells: Floats) -> Floats:
        """By cell, row and corner."""
        values = self.systems[which]
        for mixer, size in enumerate(self.sizes):
            corners = cells[:, self.owner == mixer, :size]
            values = values.reshape(len(which), size, self.systems[0].size // size).mT @ corners.mT
        return values.reshape(len(which), self.systems.shape[-1], prod(self.sizes))

    def _steps(self, values: Floats) -> tuple[Floats, Floats]:
        """How far each weight is past a root's at each corner, and the error in that.

        A step is the sum of equations that fits the weight best, so it is 0 at any root.
        A last one fits the number 1, and rules a cell out if it is always positive.
        """
        equations = values[:, : self.equations]
        mean = equations.mean(axis=2, keepdims=True)
        spread = (centred := equations - mean) @ centred.mT
        spread += np.eye(self.equations) * (1e-13 * spread.max(axis=(1, 2), keepdims=True) + 1e-40)
        sums = np.hstack([self.uses @ centred.mT, mean.mT]) @ np.linalg.inv(spread)
        return sums @ equations, _ROUNDING * abs(sums).sum(axis=2)

    def _narrowed(self, which: Ints, cells: Floats) -> tuple[Ints, Floats, NDArray[np.bool_]]:
        """The part of each cell that may hold a root, and whether that is much smaller."""
        values = self._values(which, cells)
        possible = (values <= _ROUNDING).any(axis=2).all(axis=1)
        possible &= (values[:, : self.equations] >= -_ROUNDING).any(axis=2).all(axis=1)
        steps, error = self._steps(values[possible])
        still = (steps <= error[..., None]).any(axis=2).all(axis=1)
        which, cells = which[possible][still], cells[possible][still]
        steps, error = steps[still, :-1].transpose(1, 2, 0).copy(), error[still, :-1].T
        # A step is at most `near` where its weight is 1, and at most `far` where it is 0.
        near = np.array([x[used].max(axis=0) for x, used in zip(steps, self.uses)]) + error
        far = np.array([x[~used].max(axis=0) for x, used in zip(steps, self.uses)]) + error
        least = np.divide(far, far - near.clip(0), out=np.zeros_like(far), where=far < 0)
        left = 1 - self.same @ least
        kept = ((left >= -_ROUNDING) & (np.maximum(near, far) >= 0)).all(axis=0)
        cells, least, left = cells[kept], least.T[kept, :, None], left.T[kept, :, None]
        cells = self.same @ (least * cells) + left * cells
        return which[kept], cells, left.mean(axis=(1, 2)) < 0.6

    def _root_near(self, system: int, cell: Floats) -> tuple[list[Floats], bool]:
        """Newton's method proves a root by shrinking a small cell well into itself."""
        middle = 1 / self.same.sum(axis=1)
        mean = self.same * middle
        around = mean @ cell + _AROUND * (self.whole - mean @ self.whole)
        steps, error = (x[0, :-1] for x in self._steps(self._values([system], around[None])))
        reach = abs(self.uses - steps - middle[:, None]).max(axis=1) + error
        proved = bool(reach.sum() < 1 / (2 * len(reach)))
        point = (middle - proved * steps.mean(axis=1))[:, None] * around
        return [point[self.owner == n, :k].sum(axis=0) for n, k in enumerate(self.sizes)], proved


def _halves(cells: Floats, one: Ints, other: Ints) -> tuple[Floats, Floats]:
    """Each cell, cut through the middle of the edge between two corners."""
    each, first, second = np.arange(len(cells)), cells.copy(), cells.copy()
    first[each, one] = second[each, other] = (cells[each, one] + cells[each, other]) / 2
    return first, second
