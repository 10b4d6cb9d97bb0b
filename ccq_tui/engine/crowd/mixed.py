"""Symmetric mixed equilibria among three or more choices, found in floats."""

from collections.abc import Iterator
from itertools import combinations, islice

import numpy as np

from ccq_tui.engine.core.arrays import Floats, Ints
from ccq_tui.engine.crowd.game import MAX_CELLS, Crowd, TooManyCases
from ccq_tui.engine.crowd.others import Others
from ccq_tui.engine.many.logit import LogitPath


class SymmetricPath(LogitPath):
    """The logit path on which everyone has the same mix, over the choices `among` alone."""

    def __init__(self, crowd: Crowd, among: Ints) -> None:
        self._others, self._count, width = Others(crowd, among), crowd.size - 1, len(among)
        if self._others.size * width > MAX_CELLS // 4:
            raise TooManyCases
        paid = crowd.payoffs(among, self._others.summaries)
        self._paid = (paid - paid.min()) / (np.ptp(paid) or 1)
        self.parts, self.starts, self.owner = [slice(width)], [0], np.zeros(width, int)
        self.rivals = np.full((width, width), self._count)

    def _earnings(self, chances: Floats) -> tuple[Floats, Floats]:
        groups = (chances, self._count - 1), (np.eye(len(chances)), 1)
        against_one = self._paid @ self._others.chances(groups).T
        return against_one @ chances, self._count * against_one

    def end(self) -> Floats | None:
        return next((found[0] for near in self.points() if (found := self.finish(near))), None)

    def isolated(self) -> Iterator[Floats]:
        """By Newton's method, from the middle of each set of choices. Some may come twice.

        In a large crowd many a mix is within rounding of an equilibrium. So a mix counts only if
        the equations pin it down.
        """
        width = len(self.owner)
        sets = (x for count in range(3, width + 1) for x in combinations(range(width), count))
        for start in islice(sets, min(60, 100_000 // (self._others.size * width))):
            for mix in self.finish(np.bincount(start, minlength=width) / len(start)) or ():
                used = np.flatnonzero(mix)
                if len(used) > 2 and mix[used].min() > 1e-6:
                    slopes = self._earnings(mix)[1][np.ix_(used, used)]
                    if np.linalg.matrix_rank(np.diff(np.diff(slopes).T), 1e-4) == len(used) - 1:
                        yield mix
