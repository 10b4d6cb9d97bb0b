"""Iterated removal of strictly dominated strategies, by mixed strategies too."""

from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from ccq_tui.engine.cancel import checkpoint
from ccq_tui.engine.matrix.game import Integers, MatrixGame, Mix
from ccq_tui.engine.matrix.security import maximin


@dataclass(frozen=True)
class Removal:
    """The mix `by` beats `strategy` against each of the other's remaining strategies."""

    player: int
    strategy: int
    by: Mix
    against: tuple[int, ...]


@dataclass(frozen=True)
class Dominance:
    steps: tuple[Removal, ...]
    survivors: tuple[tuple[int, ...], tuple[int, ...]]


def iterated_dominance(game: MatrixGame) -> Dominance:
    """Pure dominance is used up before each look for a mix, as it is easier to follow."""
    a, b = game.integers()
    views = a, b.T
    alive = [list(range(count)) for count in game.shape]
    steps: list[Removal] = []

    def sweep(player: int, mixed: bool) -> bool:
        before = len(steps)
        for strategy in list(alive[player]):
            checkpoint()
            rivals = [other for other in alive[player] if other != strategy]
            table = views[player][:, alive[1 - player]]
            if weights := _dominator(table[rivals] - table[strategy], mixed):
                by = dict(zip(rivals, weights))
                mix = tuple(by.get(index, Fraction()) for index in range(len(table)))
                steps.append(Removal(player, strategy, mix, tuple(alive[1 - player])))
                alive[player].remove(strategy)
        return len(steps) > before

    while any(sweep(player, mixed) for mixed in (False, True) for player in (0, 1)):
        pass
    return Dominance(tuple(steps), (tuple(alive[0]), tuple(alive[1])))


def _dominator(margins: Integers, mixed: bool) -> Mix | None:
    """A mix of the rows with a positive margin in every column."""
    ahead = margins > 0
    if len(better := np.flatnonzero(ahead.all(axis=1))):
        return tuple(Fraction(int(row == better[0])) for row in range(len(margins)))
    if mixed and ahead.any(axis=0).all():
        best = maximin(margins)
        return best.mix if best.level > 0 else None
    return None
