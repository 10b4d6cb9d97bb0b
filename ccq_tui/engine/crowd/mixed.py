"""Symmetric mixed equilibria among three or more choices, found in floats."""

from collections.abc import Iterator
from itertools import combinations

import numpy as np

from ccq_tui.engine.core.arrays import Floats, Ints
from ccq_tui.engine.core.cancel import checkpoint
from ccq_tui.engine.crowd.game import MAX_CELLS, Crowd, TooManyCases
from ccq_tui.engine.crowd.others import Others

REGRET = 1e-9  # of the payoffs' range: the most that anyone may gain by deviating


class MixSearch:
    """A mix here is over the choices `among` alone. `cost` is the size of one step's work."""

    def __init__(self, crowd: Crowd, among: Ints) -> None:
        self._others, self._count, self._width = Others(crowd, among), crowd.size - 1, len(among)
        self.cost = self._others.size * self._width
        if self.cost > MAX_CELLS // 4:
            raise TooManyCases
        paid = crowd.payoffs(among, self._others.summaries)
        self._paid = (paid - paid.min()) / (np.ptp(paid) or 1)

    def _earned(self, mix: Floats) -> tuple[Floats, Floats]:
        """What each choice earns against the mix, and the slopes of that in each chance."""
        checkpoint()
        groups = (mix, self._count - 1), (np.eye(self._width), 1)
        pairs = self._paid @ self._others.chances(groups).T
        return pairs @ mix, self._count * pairs

    def on_supports(self, most: int) -> Iterator[Floats]:
        """From the middle of each set of three choices, then of four and so on, up to `most`."""
        sets = (x for n in range(3, self._width + 1) for x in combinations(range(self._width), n))
        for _, used in zip(range(most), sets):
            start = np.bincount(used, minlength=self._width) / len(used)
            if (found := self._settled(start, isolated=True)) is not None:
                yield found

    def _settled(self, mix: Floats, isolated: bool) -> Floats | None:
        """Newton's method, to make the choices that the mix uses pay alike.

        In a large crowd, many a mix comes within rounding of that. So it can insist that the
        equations pin the mix down.
        """
        used, mix = np.flatnonzero(mix), mix / mix.sum()
        for _ in range(25):
            earned, slopes = self._earned(mix)
            system = np.block(
                [[slopes[np.ix_(used, used)], -np.ones((len(used), 1))], [np.ones(len(used)), 0]]
            )
            change, _, rank, _ = np.linalg.lstsq(system, np.append(-earned[used], 0), rcond=1e-9)
            if abs(change[:-1]).max() < 1e-11:
                best = earned.max() - earned[used].min() <= REGRET
                pinned = rank > len(used) and mix[used].min() > 1e-9
                return mix if best and (pinned or not isolated) else None
            # A step goes at most nine tenths of the way to a chance of 0.
            mix[used] += change[:-1] / max(1, (-change[:-1] / mix[used]).max() / 0.9)
        return None

    def by_logit(self, seed: int) -> Floats | None:
        """Follow the logit equilibria, from indifference to best replies (Turocy 2005).

        A point on the path is the chances' logarithms, and then the precision. Each seed but 0
        starts from another mix, in case ties make the path fork.
        """
        prior = np.random.default_rng(seed).random(self._width) * bool(seed)
        point, tangent = np.append(prior, 0), np.eye(self._width + 1)[-1]
        step, tried = 0.1, 10.0
        while step > 1e-7 and point[-1] < 1e10:
            if not (found := self._corrected(point + step * tangent, tangent, prior, step)):
                step /= 2
                continue
            (point, tangent), step = found, step * 1.5
            if point[-1] > tried:
                mix, tried = _softmax(point[:-1]), 2 * point[-1]
                earned = self._earned(mix)[0]
                start = mix * (mix > np.maximum(earned.max() - earned, 1e-12))
                if start.any() and (end := self._settled(start, isolated=False)) is not None:
                    return end
        return None

    def _corrected(
        self, point: Floats, tangent: Floats, prior: Floats, step: float
    ) -> tuple[Floats, Floats] | None:
        """The nearest point of the path and its direction there, unless the step was too long."""
        for attempt in range(8):
            mix, precision = _softmax(point[:-1]), point[-1]
            earned, slopes = self._earned(mix)
            slopes, earned = slopes @ (np.diag(mix) - np.outer(mix, mix)), earned - earned.mean()
            rows = np.eye(self._width) - precision * (slopes - slopes.mean(axis=0))
            system = np.vstack([np.column_stack([rows, -earned]), tangent])
            errors = np.append(point[:-1] - prior - precision * earned, 0)
            both = np.column_stack([errors, np.eye(len(point))[-1]])
            change, onward = np.linalg.solve(system, both).T
            point, moved = point - change, np.linalg.norm(change)
            if not moved <= step / 2 ** (attempt + 1) + 1e-9:
                return None
            if moved < 1e-5:
                onward /= np.linalg.norm(onward)
                return (point, onward) if onward @ tangent > 0.95 else None
        return None


def _softmax(values: Floats) -> Floats:
    weights = np.exp(values - values.max())
    return np.asarray(weights / weights.sum())
