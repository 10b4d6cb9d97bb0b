"""Extreme rays of a cone, by the double description method.

The method never visits bases, so tied payoffs, which give one vertex a great many, cost little.
Each ray carries its tight constraints as a row of booleans.
"""

from collections.abc import Iterator
from math import gcd

import numpy as np
from flint import fmpz_mat
from numpy.typing import NDArray

from ccq_tui.engine.core.arrays import Integers
from ccq_tui.engine.core.cancel import checkpoint, spend

Tight = NDArray[np.bool_]
Indices = NDArray[np.intp]

_BLOCK = 4000  # rays combined between two chances to cancel
_NEAR_THE_END = 4  # constraints left, from which numbers cannot grow enough to be worth reducing

# Work is counted in comparisons of two rays.
_RAY, _PAIR, _SOURCE = 1000, 100, 30_000  # the work for a new ray, a close pair and a tied ray


class Cone:
    """The rays of {x >= 0 : constraints @ x <= 0}. `tight` has the signs of x, and then those.

    A ray is known only by its excess in the constraints that are yet to be added. Few are ever
    wanted in full, and what is tight at one is enough to find it again.
    """

    def __init__(self, constraints: Integers) -> None:
        self._constraints, dimension = constraints, constraints.shape[1]
        ahead, tight = constraints.T, ~np.eye(dimension, dtype=bool)
        for _ in constraints:
            excess, ahead = ahead[:, 0], ahead[:, 1:]
            outside, inside = excess > 0, excess < 0
            cut, kept = _edges(tight, outside, inside, dimension)
            spend(_RAY * len(cut) + _RAY // 10 * len(tight))
            ahead = np.concatenate([ahead[~outside], *_crossings(ahead, excess, cut, kept)])
            earlier = np.concatenate([tight[~outside], tight[cut] & tight[kept]])
            latest = np.concatenate([~inside[~outside], np.ones(len(cut), dtype=bool)])
            tight = np.column_stack([earlier, latest])
        self.tight = tight

    def ray(self, number: int) -> list[int]:
        """One ray's coordinates, in lowest terms."""
        checkpoint()
        tight, dimension = self.tight[number], self._constraints.shape[1]
        positive = (~tight[:dimension]).nonzero()[0]
        equations = self._constraints[tight[dimension:]][:, positive]
        solutions, _ = fmpz_mat(*equations.shape, equations.ravel().tolist()).nullspace()
        found = {x: abs(int(solutions[n, 0])) for n, x in enumerate(positive.tolist())}
        common = gcd(*found.values())
        return [found.get(x, 0) // common for x in range(dimension)]

    def rays(self) -> Integers:
        return np.array([self.ray(number) for number in range(len(self.tight))], dtype=object)


def _crossings(rays: Integers, excess: Integers, cut: Indices, kept: Indices) -> Iterator[Integers]:
    """Where each edge meets the new constraint."""
    for part in _blocks(len(cut), _BLOCK):
        a, b = cut[part], kept[part]
        new = rays[b] * excess[a, None] - rays[a] * excess[b, None]
        if rays.shape[1] > _NEAR_THE_END:
            new //= np.array([gcd(*ray) or 1 for ray in new.tolist()], dtype=object)[:, None]
        yield new


def label_keys(count: int) -> NDArray[np.uint64]:
    """Well-mixed numbers, so that a set of labels hashes to the sum of its own."""
    keys = np.arange(1, count + 1, dtype=np.uint64) * np.uint64(0x9E3779B97F4A7C15)
    for _ in range(2):
        keys = (keys ^ keys >> np.uint64(29)) * np.uint64(0xBF58476D1CE4E5B9)
    return keys


def equal_keys(left: NDArray[np.uint64], right: NDArray[np.uint64]) -> tuple[Indices, Indices]:
    """Every pair of positions that hold the same key."""
    right_order = _sorted_candidates(right, left)
    left_order = _sorted_candidates(left, right[right_order])
    left, right = left[left_order], right[right_order]
    first = np.searchsorted(right, left)
    count = np.searchsorted(right, left, side="right") - first
    positions = np.arange(count.sum()) + np.repeat(first - count.cumsum() + count, count)
    return np.repeat(left_order, count), right_order[positions]


def _sorted_candidates(keys: NDArray[np.uint64], others: NDArray[np.uint64]) -> Indices:
    """Most keys have no equal, and their first bits show that far sooner than sorting does."""
    bits = len(others).bit_length() + 3
    seen, shift = np.zeros(1 << bits, dtype=bool), np.uint64(64 - bits)
    seen[(others >> shift).view(np.intp)] = True
    likely = np.flatnonzero(seen[(keys >> shift).view(np.intp)])
    return likely[np.argsort(keys[likely])]


def overlaps(sets: Tight, others: Tight) -> Iterator[tuple[int, NDArray[np.float32]]]:
    """The labels that each set shares with each of the others, in blocks, each with its start."""
    spend(len(sets) * len(others))
    if len(sets):
        table = others.T.astype(np.float32)
        for part in _blocks(len(sets), 32 + 500_000 // (1 + len(others))):
            yield part.start, sets[part].astype(np.float32) @ table


def sharing(sets: Tight, others: Tight, least: int) -> tuple[Indices, Indices]:
    """Every pair of a set and another that have so many labels in common, in order."""
    found = [np.empty(0, dtype=np.intp)]
    for start, shared in overlaps(sets, others):
        found.append(start * len(others) + np.flatnonzero(shared >= least))
        spend(_PAIR * len(found[-1]))
    return np.divmod(np.concatenate(found), max(len(others), 1))


def _blocks(count: int, size: int) -> Iterator[slice]:
    for start in range(0, count, size):
        checkpoint()
        yield slice(start, start + size)


def _edges(tight: Tight, outside: Tight, inside: Tight, dimension: int) -> tuple[Indices, Indices]:
    """The adjacent pairs of a ray outside the new constraint and a ray inside it."""
    simple = tight.sum(axis=1) == dimension - 1
    a, b = _simple_edges(tight, outside & simple, inside & simple, dimension)
    c, d = _degenerate_edges(tight, outside & ~simple, inside, dimension)
    f, e = _degenerate_edges(tight, inside & ~simple, outside & simple, dimension)
    return np.concatenate([a, c, e]), np.concatenate([b, d, f])


def _simple_edges(
    tight: Tight, sources: Tight, targets: Tight, dimension: int
) -> tuple[Indices, Indices]:
    """Rays with no spare tight constraint are adjacent when they differ in exactly one."""
    keys = label_keys(tight.shape[1])

    def edges_of(chosen: Tight) -> tuple[Indices, NDArray[np.uint64]]:
        sets = tight[chosen]
        ray, dropped = np.nonzero(sets)
        return np.flatnonzero(chosen)[ray], (sets @ keys)[ray] - keys[dropped]

    (left, left_keys), (right, right_keys) = edges_of(sources), edges_of(targets)
    i, j = equal_keys(left_keys, right_keys)
    left, right = left[i], right[j]
    confirmed = (tight[left] & tight[right]).sum(axis=1) == dimension - 2
    return left[confirmed], right[confirmed]


def _degenerate_edges(
    tight: Tight, sources: Tight, targets: Tight, dimension: int
) -> tuple[Indices, Indices]:
    """In general, rays are adjacent when no third is tight wherever both of them are.

    If one has no spare tight constraint, sharing all but one of them is enough. Such a ray can
    therefore never be the third.
    """
    tied = tight.sum(axis=1) != dimension - 1
    i, j = sharing(tight[sources], tight[targets], dimension - 2)
    left, right = np.flatnonzero(sources)[i], np.flatnonzero(targets)[j]
    adjacent, thirds = ~tied[right], tight[tied]
    doubtful = np.flatnonzero(~adjacent)
    starts, firsts = np.unique(left[doubtful], return_index=True)
    spend(_SOURCE * len(starts))
    shares = (row for _, block in overlaps(tight[starts], thirds) for row in block)
    for source, pairs, shared in zip(starts, np.split(doubtful, firsts[1:]), shares):
        common = tight[right[pairs]] & tight[source]
        for start, held in overlaps(common, thirds[np.flatnonzero(shared >= dimension - 2)]):
            part = slice(start, start + len(held))
            adjacent[pairs[part]] = (held == common[part].sum(axis=1)[:, None]).sum(axis=1) == 2
    return left[adjacent], right[adjacent]
