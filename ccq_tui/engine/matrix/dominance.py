"""Iterated strict dominance, and weak dominance, by mixed strategies too."""

from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from ccq_tui.engine.cancel import checkpoint
from ccq_tui.engine.matrix.exact_lp.basis import Programme
from ccq_tui.engine.matrix.exact_lp.face import Face
from ccq_tui.engine.matrix.game import Integers, MatrixGame, Mix
from ccq_tui.engine.matrix.security import maximin

Survivors = tuple[tuple[int, ...], tuple[int, ...]]


@dataclass(frozen=True)
class Removal:
    """The mix `by` beats `strategy` against each of the other's remaining strategies."""

    player: int
    strategy: int
    by: Mix
    against: tuple[int, ...]


@dataclass(frozen=True)
class WeaklyDominated:
    """The mix `by` never pays less than `strategy`, and sometimes pays more."""

    player: int
    strategy: int
    by: Mix


@dataclass(frozen=True)
class Dominance:
    """`steps` remove strictly dominated strategies. `weak` is about the whole table."""

    steps: tuple[Removal, ...]
    survivors: Survivors
    weak: tuple[WeaklyDominated, ...]


def weakly_dominated(game: MatrixGame) -> tuple[WeaklyDominated, ...]:
    a, b = game.integers()
    return tuple(
        WeaklyDominated(player, strategy, by)
        for player, view in enumerate((a, b.T))
        for strategy in range(len(view))
        if (by := _weak_dominator(view - view[strategy]))
    )


def iterated_removal(game: MatrixGame) -> tuple[tuple[Removal, ...], Survivors]:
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
    return tuple(steps), (tuple(alive[0]), tuple(alive[1]))


def _dominator(margins: Integers, mixed: bool) -> Mix | None:
    """A mix of the rows with a positive margin in every column."""
    ahead = margins > 0
    if len(better := np.flatnonzero(ahead.all(axis=1))):
        return tuple(Fraction(int(row == better[0])) for row in range(len(margins)))
    if mixed and ahead.any(axis=0).all():
        best = maximin(margins)
        return best.mix if best.level > 0 else None
    return None


def _weak_dominator(margins: Integers) -> Mix | None:
    """A mix of the rows with no negative margin, and some positive one."""
    checkpoint()
    rows = np.arange(len(margins))
    # Where no row is ahead, a row that is behind cannot be made up for.
    while (behind := (margins[rows][:, ~(margins[rows] > 0).any(axis=0)] < 0).any(axis=1)).any():
        rows = rows[~behind]
    totals = margins[rows].sum(axis=1)
    if max(totals) <= 0:
        return None
    if len(pure := rows[(margins[rows] >= 0).all(axis=1) & (totals > 0)]):
        return tuple(Fraction(int(row == pure[0])) for row in range(len(margins)))
    # The strategy itself is among the rows, so the programme is feasible.
    programme = Programme(-margins[rows].T, np.ones((1, len(rows)), dtype=object))
    mix = dict(zip(rows.tolist(), Face.whole(programme).maximise(np.append(totals, 0)).weights()))
    gains = sum(weight * total for weight, total in zip(mix.values(), totals)) > 0
    return tuple(mix.get(row, Fraction()) for row in range(len(margins))) if gains else None
