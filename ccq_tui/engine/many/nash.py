"""The mixed equilibria of a table of three or more players, support by support."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import numpy as np

from ccq_tui.engine.core.arrays import Floats, Integers, float_rows
from ccq_tui.engine.core.cancel import checkpoint
from ccq_tui.engine.many.cube import solve_cube
from ccq_tui.engine.many.game import Chances, ManyTable, contracted
from ccq_tui.engine.many.subdivision import Subdivision
from ccq_tui.engine.many.supports import Support, possible_supports, solve_linear
from ccq_tui.engine.table.game import Mix
from ccq_tui.engine.table.polytope import OutOfWork, allowance, spend

_WORK, _SUPPORT = 5 * 10**8, 20_000  # for an effort of 1, and for one support
_CLEAR = 1e-8  # a chance or a loss that rounding cannot explain


@dataclass(frozen=True)
class ManyNash:
    """Each player's mix and payoff. Unless it is `exact`, those that were rounded are floats."""

    mixes: tuple[Chances, ...]
    payoffs: Chances
    exact: bool

    @classmethod
    def of(cls, game: ManyTable, mixes: Sequence[Chances]) -> ManyNash:
        exact = not any(isinstance(chance, float) for mix in mixes for chance in mix)
        paid = tuple(max(game.against(player, mixes)) for player in range(len(mixes)))
        return cls(tuple(mixes), paid if exact else tuple(map(float, paid)), exact)

    @property
    def is_pure(self) -> bool:
        return all(sum(map(bool, mix)) == 1 for mix in self.mixes)


def solved_supports(payoffs: Integers, effort: float) -> tuple[list[Support], bool]:
    """The supports that were looked at, smallest first, and whether those are all of them."""
    supports, curved = [], defaultdict(list)
    with allowance.set(effort * _WORK):
        try:
            for support in possible_supports(payoffs):
                checkpoint()
                spend(_SUPPORT)
                supports.append(support)
                if len(support.mixers) < 3:
                    solve_linear(support)
                elif support.sizes == (2, 2, 2):
                    solve_cube(support)
                else:
                    curved[support.sizes].append(support)
            for group in curved.values():
                _subdivide(group, effort)
        except OutOfWork:
            return supports, False
    return supports, True


def _subdivide(group: list[Support], effort: float) -> None:
    gains = np.array([support.gains for support in group])
    systems = float_rows(gains.reshape(-1, gains[0, 0].size)).reshape(gains.shape)
    most = effort * 100 * 2 ** group[0].equations
    for number, mixes, proved in Subdivision(systems).roots(most):
        support = group[number]
        if exact := rational_mixes(mixes):
            gained = contracted(support.gains, exact)
            if not gained[: support.equations].any():
                for mixer in range(len(exact)):
                    support.free(exact, mixer)
                support.decided &= proved
                continue
        limits = np.array([row for row in systems[number, support.equations :] if row.any()])
        for mix in reversed(mixes if len(limits) else ()):
            limits = limits @ mix
        slack = min(np.concatenate([*mixes, -limits]))
        support.decided &= proved and abs(slack) > _CLEAR
        if proved and slack > -1e-13 and min(map(min, mixes)) > _CLEAR:
            support.points.append([tuple(mix.tolist()) for mix in mixes])


def rational_mixes(mixes: Sequence[Floats]) -> list[Mix] | None:
    """The short fractions that these mixes seem to be. They still need an exact check."""
    found: list[Any] = []
    for mix in mixes:
        found.append(tuple(Fraction(x).limit_denominator(10**6) for x in mix.tolist()))
        if sum(found[-1]) != 1 or min(found[-1]) < 0:
            return None
    return found
