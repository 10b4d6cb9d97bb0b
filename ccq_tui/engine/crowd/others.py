"""Every summary that the others' choices can have, and the chance of each."""

from collections.abc import Iterable, Mapping
from functools import cached_property

import numpy as np

from ccq_tui.engine.core.arrays import Floats, Ints
from ccq_tui.engine.core.cancel import checkpoint
from ccq_tui.engine.crowd.game import MAX_CELLS, Crowd, TooManyCases

_NOISE = 1e-14  # A smaller chance may be only the Fourier transform's rounding.


class Others:
    """They pick `among` these choices. Summaries that the payoff cannot tell apart count as one.

    If the choices are unevenly spaced, `summaries` may hold some sums that cannot come up.
    """

    def __init__(self, crowd: Crowd, among: Ints) -> None:
        units, count, uses = crowd.units[among], crowd.size - 1, crowd.uses
        ordered = np.sort(units)
        lows = ordered if "min" in uses else ordered[:1]
        highs = ordered if "max" in uses else ordered[-1:]
        step, adds = np.gcd.reduce(units - lows[0]) or 1, "sum" in uses or "mean" in uses
        self._steps = (units - lows[0]) // step * adds
        self._sums = int(self._steps.max()) * count + 1
        self.size = len(lows) * len(highs) * self._sums
        if self.size > MAX_CELLS // 4:
            raise TooManyCases
        sums = count * lows[0] + step * np.arange(self._sums)
        low, high, total = np.meshgrid(lows, highs, sums, indexing="ij")
        least = (count - 1) * low + (high if "max" in uses else low)
        most = (count - 1) * high + (low if "min" in uses else high)
        self._possible = (low <= high) & (least <= most)
        self._possible &= ((least <= total) & (total <= most)) | (not adds)
        self.summaries = np.array([total, low, high])[:, self._possible]
        self._bounds = units[:, None, None], lows[:, None], highs

    @cached_property
    def _places(self) -> Floats:
        """By choice, two bounds and step: 1 at the choice's step, if it is within the bounds."""
        (units, lows, highs), steps = self._bounds, np.arange(self._steps.max() + 1)
        if units.size * lows.size * highs.size * steps.size > MAX_CELLS:
            raise TooManyCases
        within = (lows <= units) & (units <= highs)
        return np.asarray(within[..., None] & (self._steps[:, None, None, None] == steps), float)

    def chances(self, groups: Iterable[tuple[Floats, int]]) -> Floats:
        """When so many play each mix. For a stack of mixes, there is a row for each.

        It finds each sum's chance with all the choices between two bounds, and then differences.
        """
        length, product = 1 << (self._sums - 1).bit_length(), np.ones(1, complex)
        for mix, count in groups:
            checkpoint()
            placed = np.tensordot(mix, self._places, 1)
            product = product * np.fft.rfft(placed, length) ** count
        between = np.fft.irfft(product, length)[..., : self._sums]
        found = -np.diff(np.diff(between, axis=-2, prepend=0), axis=-3, append=0)
        return np.asarray(found[..., self._possible])


def expected_payoffs(crowd: Crowd, groups: Mapping[tuple[float, ...], int]) -> Floats:
    """What each choice earns on average, when so many of the others play each mix."""
    mixes = np.array(list(groups))
    others = Others(crowd, among := np.flatnonzero(mixes.any(axis=0)))
    chances = others.chances(zip(mixes[:, among], groups.values()))
    likely = chances > _NOISE * crowd.size**0.5
    paid = crowd.payoffs(np.arange(len(crowd.choices)), others.summaries[:, likely])
    found = paid @ (chances[likely] / chances[likely].sum())
    return np.where(abs(found) > 1e-12 * abs(paid).max(axis=1), found, 0.0)
