"""What can be said about a table of three or more players, each part worked out when asked for."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property
from math import prod

import numpy as np

from ccq_tui.engine.core.arrays import float_rows
from ccq_tui.engine.many.game import Chances, ManyTable
from ccq_tui.engine.many.logit import follow_logit
from ccq_tui.engine.many.nash import ManyNash, rational_mixes, solved_supports
from ccq_tui.engine.many.supports import Support
from ccq_tui.engine.table.dominance import Removal, Survivors, iterated_removal
from ccq_tui.engine.table.game import pure_mix

MAX_SUPPORTS, MAX_PURE = 60_000, 1000


class ManySolution:
    def __init__(self, game: ManyTable) -> None:
        self.game = game
        self.notes: dict[str, str] = {}

    @cached_property
    def pure(self) -> tuple[tuple[int, ...], ...]:
        """The cells that are Nash equilibria."""
        return tuple(map(tuple, np.argwhere(self.game.is_best.all(axis=0)).tolist()))

    @cached_property
    def nash(self) -> tuple[ManyNash, ...]:
        """Every Nash equilibrium or, unless `nash_complete`, some. The pure ones come first."""
        return self.search()

    @cached_property
    def nash_complete(self) -> bool:
        """Whether the equilibria are finitely many, and `nash` has them all."""
        self.search()
        return self.nash_complete

    def search(self, effort: float = 1) -> tuple[ManyNash, ...]:
        """Look for every equilibrium. An effort of 1 takes up to some seconds."""
        game, kept = self.game, self._removal[1]
        supports, finished = list[Support](), False
        if prod(2 ** len(own) - 1 for own in kept) <= MAX_SUPPORTS:
            supports, finished = solved_supports(game.whole[:, *np.ix_(*kept)], effort)
        found = {_key(x.mixes): x for x in map(self._at, self.pure[:MAX_PURE])}
        for support in supports:
            for mixes in (self._widened(support, point) for point in support.points):
                if _key(mixes) not in found:
                    found[_key(mixes)] = ManyNash.of(game, mixes)
        self.nash = tuple(found.values() or filter(None, [self.one_equilibrium()]))
        self.nash_complete = finished and all(x.decided and not x.infinite for x in supports)
        return self.nash

    def one_equilibrium(self) -> ManyNash | None:
        """Find one Nash equilibrium, far sooner than `nash` lists them all."""
        game = self.game
        if self.pure:
            return self._at(self.pure[0])
        paid = game.whole.reshape(len(game.shape), -1)
        scaled = float_rows(paid - paid.min(axis=1, keepdims=True)).reshape(game.whole.shape)
        if not (mixes := follow_logit(scaled - 0.5)):
            return None
        if (exact := rational_mixes(mixes)) and game.is_equilibrium(exact):
            return ManyNash.of(game, exact)
        return ManyNash.of(game, [tuple(mix.tolist()) for mix in mixes])

    @cached_property
    def _removal(self) -> tuple[tuple[Removal, ...], Survivors]:
        return iterated_removal(self.game)

    def _at(self, cell: tuple[int, ...]) -> ManyNash:
        mixes = tuple(map(pure_mix, cell, self.game.shape))
        return ManyNash(mixes, self.game.cell(*cell), True)

    def _widened(self, support: Support, point: Sequence[Chances]) -> tuple[Chances, ...]:
        """The mixers' mixes of their supports, as everyone's mixes of the whole table."""
        mixes, own = [], dict(zip(support.mixers, point))
        for player, (used, kept) in enumerate(zip(support.strategies, self._removal[1])):
            chances = dict(zip((kept[x] for x in used), own.get(player, [Fraction(1)])))
            mixes.append(tuple(chances.get(x, Fraction()) for x in range(self.game.shape[player])))
        return tuple(mixes)


def _key(mixes: Sequence[Chances]) -> tuple[object, ...]:
    """A root on the border of two cells is found twice, and differs only by rounding."""
    return tuple(round(x, 9) if type(x) is float else x for mix in mixes for x in mix)
