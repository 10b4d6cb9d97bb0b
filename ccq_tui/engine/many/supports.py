"""The strategies that an equilibrium may use, and what its mixes of them must satisfy."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import accumulate, combinations, islice
from math import prod
from operator import mul
from typing import Any

import numpy as np
from flint import fmpq_mpoly_ctx, fmpz_mat

from ccq_tui.engine.core.arrays import Integers
from ccq_tui.engine.core.cancel import spend
from ccq_tui.engine.many.game import Chances, contracted
from ccq_tui.engine.table.dominance import Survivors
from ccq_tui.engine.table.game import Mix
from ccq_tui.engine.table.polytope import Cone

type Polynomial = Any  # flint.fmpq_mpoly
_CONSTRAINT = 10_000  # the work of adding one to a cone


class Support:
    """The `strategies` that each player uses, and what is known of the equilibria that use them.

    `gains[row, first mixer's strategy, ...]` is what some strategy earns over its player's first
    in use. The mixers' own come first, and must be 0. The rest, the `limits`, must not be positive.
    """

    def __init__(self, strategies: Survivors, mixers: list[int], gains: Integers) -> None:
        self.strategies, self.mixers, self.gains = strategies, mixers, gains
        self.points: list[Sequence[Chances]] = []  # a mix for each mixer
        self.infinite, self.decided = False, True

    @property
    def sizes(self) -> tuple[int, ...]:
        return tuple(self.gains.shape[1:])

    @property
    def equations(self) -> int:
        return sum(self.sizes) - len(self.sizes)

    @property
    def letters(self) -> tuple[tuple[str, ...], ...]:
        """For each player, a name for the chance of each strategy but the last."""
        unused = iter("pqrstuvwabcdefgh")
        return tuple(tuple(islice(unused, len(used) - 1)) for used in self.strategies)

    def polynomials(self) -> list[Polynomial]:
        """The gains, in the chances that `letters` names."""
        ring = fmpq_mpoly_ctx.get(sum(letters := self.letters, ()))
        chances = dict(zip(ring.names(), ring.gens()))
        mixes = [[chances[x] for x in letters[player]] for player in self.mixers]
        mixes = [[*mix, 1 - sum(mix)] for mix in mixes]
        cells = [prod(map(list.__getitem__, mixes, cell)) for cell in np.ndindex(self.sizes)]
        return [sum(map(mul, row.ravel().tolist(), cells)) for row in self.gains]

    def conditions(self) -> tuple[str, ...]:
        """What makes the chances an equilibrium, such as q = 1/3 and p ≤ 1/2."""
        found, known = {}, dict[str, Any]()
        for row, gain in enumerate(self.polynomials()):
            limit = row >= self.equations
            gain = gain.subs(known) if limit else gain
            level = gain(*[0] * self.equations)
            highest = level + sum(max(x, 0) for x in (gain - level).coeffs())
            if gain.is_constant() or (limit and min(highest, int(self.gains[row].max())) <= 0):
                continue
            lead = gain.leading_coefficient()
            left, sign = str((gain - level) / lead), ("≤" if lead > 0 else "≥") if limit else "="
            found[f"{left} {sign} {-level / lead}".replace("*", "·")] = True
            if not limit and left.isalpha():
                known[left] = -level / lead
        return tuple(found)

    def free(self, mixes: Sequence[Any], mixer: int) -> None:
        """Add every corner of the equilibria in which only this mixer departs from the mixes."""
        rows = contracted(self.gains, mixes, but=mixer)
        corners = _corners(rows[: self.equations], rows[self.equations :])
        self.points += [[*mixes[:mixer], x, *mixes[mixer + 1 :]] for x in corners]
        self.infinite |= len(corners) > 1 and all(map(any, zip(*corners)))


def possible_supports(payoffs: Integers, largest: int) -> Iterator[Support]:
    """Those in which somebody mixes, and no strategy in use is weakly dominated there."""
    shape = payoffs.shape[1:]
    subsets = [[x for n in range(largest) for x in combinations(range(k), n + 1)] for k in shape]
    members = [np.array([[n in x for n in range(k)] for x in y]) for k, y in zip(shape, subsets)]
    possible, earned = np.ones([len(own) for own in subsets], dtype=bool), []
    for player, table in enumerate(payoffs):
        own = np.moveaxis(table, player, 0)
        earned += [np.broadcast_to(np.expand_dims(x, player), shape).ravel() for x in own]
        ahead = own[:, None] > own
        for others in members[:player] + members[player + 1 :]:
            ahead = np.tensordot(ahead, others, (2, 1))
        dominated = (ahead & ~ahead.swapaxes(0, 1)).any(axis=0)
        possible &= ~np.moveaxis(np.tensordot(members[player], dominated, 1), 0, player)
    earnings, starts = np.array(earned), [0, *accumulate(shape)]
    cells = np.arange(payoffs[0].size).reshape(shape)
    found = [tuple(map(list.__getitem__, subsets, x)) for x in np.argwhere(possible).tolist()]
    for used in sorted(found, key=lambda used: sum(map(len, used))):
        order = sorted(range(len(used)), key=lambda player: len(used[player]))
        if mixers := [player for player in order if len(used[player]) > 1]:
            rows = [(p, x) for p in mixers for x in used[p][1:]]
            rows += [(p, x) for p in order for x in range(shape[p]) if x not in used[p]]
            rivals, firsts = zip(*((starts[p] + x, starts[p] + used[p][0]) for p, x in rows))
            block = earnings[:, cells[np.ix_(*used)].transpose(order).squeeze()]
            yield Support(used, mixers, block[list(rivals)] - block[list(firsts)])


def solve_linear(support: Support) -> None:
    """With one or two mixers, each one's indifference is linear in the other's mix."""
    if len(support.mixers) == 1:
        support.free([()], 0)
        return
    gains, own = support.gains.astype(object), support.sizes[0] - 1
    limits, sides = gains[support.equations :], []
    for mixer, equations in enumerate([gains[own : support.equations], gains[:own]]):
        # The limits that do not depend on the other's mix are linear too.
        table, rows = np.moveaxis(limits, 2 - mixer, 0), equations.take(0, 2 - mixer)
        sides.append(corners := _corners(rows, table[0][(table == table[0]).all(axis=(0, 2))]))
        if not (corners and all(map(any, zip(*corners)))):
            return
    first, second = sides
    if not (np.array(first) @ limits @ np.array(second).T > 0).all(axis=(1, 2)).any():
        for mix in first if len(second) > 1 else ():
            support.free([mix, ()], 1)
        for mix in second if len(first) > 1 or len(second) <= 1 else ():
            support.free([(), mix], 0)
        support.decided = not (first[1:] and second[1:])


def _corners(equations: Integers, limits: Integers) -> list[Mix]:
    """The corners of the mixes at which the equations are 0, and no limit is positive."""
    basis, dimension = fmpz_mat(*equations.shape, equations.ravel().tolist()).nullspace()
    if dimension > 1:
        rows = np.concatenate([equations, -equations, limits]).astype(object)
        rows = rows[(rows > 0).any(axis=1)]
        spend(_CONSTRAINT * len(rows))
        rays = Cone(rows).rays().tolist()
    else:
        ray = [int(line[0]) for line in basis.tolist()]
        ray = ray if sum(ray) > 0 else [-x for x in ray]
        rays = [ray] if dimension and min(ray) >= 0 and (limits @ ray <= 0).all() else []
    return [tuple(Fraction(x, sum(ray)) for x in ray) for ray in rays]
