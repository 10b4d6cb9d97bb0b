"""Every extreme Nash equilibrium, from the vertices of the two best-response polytopes."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from itertools import islice

import numpy as np

from ccq_tui.engine.core.arrays import Integers
from ccq_tui.engine.core.cancel import spend
from ccq_tui.engine.table import polytope
from ccq_tui.engine.table.game import Matrix, MatrixGame, Mix, Pair, product, spread
from ccq_tui.engine.table.polytope import Cone, Indices, Tight

_EQUILIBRIUM = 30_000  # the work of writing one out


@dataclass(frozen=True)
class Nash:
    """Equilibria with the same `component` are joined by a continuum of others.

    It is None where not all of the equilibria are known.
    """

    row: Mix
    column: Mix
    payoffs: Pair
    component: int | None

    @property
    def mixes(self) -> tuple[Mix, Mix]:
        return self.row, self.column

    @property
    def is_pure(self) -> bool:
        return all(len(list(islice(filter(None, mix), 2))) == 1 for mix in self.mixes)

    @property
    def joint(self) -> Matrix:
        return product(self.row, self.column)


def nash_equilibria(game: MatrixGame) -> tuple[Nash, ...]:
    """The pure equilibria, and then the mixed ones by component, smallest supports first."""
    payoffs = game.integers
    shift = 1 - payoffs.min()
    a, b = payoffs + shift
    flipped = a.shape[0] > a.shape[1]
    if flipped:
        a, b = b.T, a.T
    rows, columns = a.shape

    xs = _Vertices(b.T)
    # Leaving out strategies that are never a best reply keeps thin games small.
    useful = xs.replies.any(axis=0)
    ys = _Vertices(a[:, useful])
    labels = np.hstack([xs.unused, xs.replies[:, useful]]), np.hstack([ys.replies, ys.unused])
    pairs = _completely_labelled(*labels, rows)
    fraction, scale = cache(Fraction), game.denominator

    @cache
    def strategy(side: int, vertex: int) -> tuple[Mix, Fraction]:
        """A vertex's mix, and what the best reply to it earns."""
        *weights, best = (xs, ys)[side].ray(vertex)
        total = sum(weights)
        mix = tuple(fraction(weight, total) for weight in weights)
        mix = spread(mix, np.flatnonzero(useful).tolist(), columns) if side else mix
        return mix, fraction(best - shift * total, total * scale)

    def order(pair: tuple[int, int]) -> tuple[int, list[bool]]:
        unused = [xs.unused[pair[0]].tolist(), ys.unused[pair[1]].tolist()]
        flags = unused[flipped] + unused[not flipped]
        return -sum(flags), flags

    pairs.sort(key=lambda pair: (order(pair), pair))
    found = []
    for (i, j), component in zip(pairs, _components(pairs)):
        (x, v), (y, u) = strategy(0, i), strategy(1, j)
        found.append(Nash(y, x, (v, u), component) if flipped else Nash(x, y, (u, v), component))
    return tuple(sorted(found, key=lambda nash: -1 if nash.is_pure else nash.component or 0))


class _Vertices(Cone):
    """A best-response polytope's vertices, each with its unused strategies and best replies."""

    def __init__(self, replies: Integers) -> None:
        count, size = replies.shape
        super().__init__(np.column_stack([replies, np.full(count, -1, dtype=object)]))
        self.tight = self.tight[~self.tight[:, :size].all(axis=1)]  # The origin is no mix.
        self.unused, self.replies = self.tight[:, :size], self.tight[:, size + 1 :]


def _completely_labelled(xs: Tight, ys: Tight, rows: int) -> list[tuple[int, int]]:
    """The pairs in which every strategy is either unused or a best reply."""
    labels = xs.shape[1]
    x_simple, y_simple = xs.sum(axis=1) == rows, ys.sum(axis=1) == labels - rows
    keys = polytope.label_keys(labels)
    i, j = polytope.equal_keys(~xs @ keys, ys @ keys)
    exact = x_simple[i] & y_simple[j] & (xs[i] | ys[j]).all(axis=1)
    pairs = list(zip(i[exact].tolist(), j[exact].tolist()))
    spend(_EQUILIBRIUM * len(pairs))
    pairs += _covering(xs, ys, np.flatnonzero(~x_simple), np.arange(len(ys)))
    pairs += _covering(xs, ys, np.flatnonzero(x_simple), np.flatnonzero(~y_simple))
    return pairs


def _covering(
    xs: Tight, ys: Tight, i: Indices, j: Indices, label: int = 0
) -> Iterator[tuple[int, int]]:
    """The completely labelled pairs of these vertices, found by splitting on each label."""
    spend(20 * (len(i) + len(j)))
    if len(i) * len(j) > 100_000 and label < xs.shape[1]:
        has = xs[i, label]
        yield from _covering(xs, ys, i[has], j, label + 1)
        yield from _covering(xs, ys, i[~has], j[ys[j, label]], label + 1)
        return
    for start, missing in polytope.overlaps(~xs[i], ~ys[j]):
        x, y = np.divmod(np.flatnonzero(missing == 0), max(len(j), 1))
        spend(_EQUILIBRIUM * len(x))
        yield from zip(i[start + x].tolist(), j[y].tolist())


def _components(pairs: list[tuple[int, int]]) -> list[int]:
    """Extreme equilibria are connected exactly when a chain of shared strategies links them."""
    parent: dict[int, int] = {}

    def root(node: int) -> int:
        while parent.setdefault(node, node) != node:
            parent[node] = parent[parent[node]]
            node = parent[node]
        return node

    for x, y in pairs:
        parent[root(x)] = root(~y)
    numbers: dict[int, int] = {}
    return [numbers.setdefault(root(x), len(numbers)) for x, _ in pairs]


def continua(equilibria: Sequence[Nash]) -> list[tuple[Pair, Pair]]:
    """In a 2x2 game, each maximal segment or square of equilibria, as two ranges of chances."""
    points = {(nash.row[0], nash.column[0]) for nash in equilibria}
    ps, qs = sorted({p for p, _ in points}), sorted({q for _, q in points})
    if len(points) == len(ps) * len(qs):
        boxes = [(ps, qs)]
    else:
        boxes = [([p], [q for q in qs if (p, q) in points]) for p in ps]
        boxes += [([p for p in ps if (p, q) in points], [q]) for q in qs]
    return [((p[0], p[-1]), (q[0], q[-1])) for p, q in boxes if len(p) + len(q) > 2]
