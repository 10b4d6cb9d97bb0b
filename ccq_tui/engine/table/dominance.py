"""Removing dominated strategies in rounds. In a round, the players drop all that they can."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import count
from typing import Any, Protocol

import numpy as np

from ccq_tui.engine.core.arrays import Integers
from ccq_tui.engine.core.cancel import checkpoint
from ccq_tui.engine.core.lp.face import Face
from ccq_tui.engine.core.lp.programme import Programme, sparse
from ccq_tui.engine.table.game import MatrixGame, Mix, pure_mix, spread
from ccq_tui.engine.table.security import maximin

# Up to the first, a programme finds every dominating mix. Up to the second, a quicker test finds
# some, and may miss others. It is enough to solve the traveller's dilemma.
MAX_MIXED_CELLS, MAX_GRADED_CELLS = 1024, 12_000
Survivors = tuple[tuple[int, ...], ...]


class PayoffArrays(Protocol):
    """A table of any number of players. Each array is by player, and then by every strategy."""

    @property
    def integers(self) -> Integers: ...
    @property
    def ranks(self) -> Integers: ...


@dataclass(frozen=True)
class Removal:
    """The mix `by` beats `strategy` against each of the other's remaining strategies.

    With more players, `against` counts through the cells of all the others.
    """

    player: int
    strategy: int
    by: Mix
    against: tuple[int, ...]
    round: int


@dataclass(frozen=True)
class WeaklyDominated:
    """The mix `by` never pays less than `strategy`, and sometimes pays more."""

    player: int
    strategy: int
    by: Mix


@dataclass(frozen=True)
class Dominance:
    """`steps` remove strictly dominated strategies, and `weak_steps` weakly dominated ones.

    `weak` is about the whole table. It is `complete` if every mix was considered.
    """

    steps: tuple[Removal, ...]
    survivors: Survivors
    weak: tuple[WeaklyDominated, ...]
    weak_steps: tuple[Removal, ...]
    weak_survivors: Survivors
    complete: bool


class SolvedByDominance:
    """The parts of a table's solution that are the same for any number of players."""

    game: Any
    notes: dict[str, str]

    @property
    def survivors(self) -> Survivors:
        """The strategies left after iterated removal of strictly dominated ones."""
        return self._removal[1]

    @cached_property
    def dominance(self) -> Dominance:
        steps, left = iterated_removal(self.game, weak=True)
        weak = tuple(WeaklyDominated(x.player, x.strategy, x.by) for x in steps if x.round == 1)
        if not (complete := self.game.size <= MAX_MIXED_CELLS):
            self.notes["dominance"] = (
                f"Dominance by a mix is looked for in full only among {MAX_MIXED_CELLS:,} cells."
            )
        return Dominance(*self._removal, weak, steps, left, complete)

    @cached_property
    def _removal(self) -> tuple[tuple[Removal, ...], Survivors]:
        return iterated_removal(self.game)


def iterated_removal(
    game: PayoffArrays, weak: bool = False
) -> tuple[tuple[Removal, ...], Survivors]:
    """Strict dominance by one strategy is used up before each look for a mix, as it is plainer."""
    sides, steps = [_Side(game, player) for player in range(len(game.ranks))], list[Removal]()
    for round_ in count(1):
        found = [dict(side.by_one(weak)) for side in sides]
        if weak or not any(found):
            found = [x | dict(side.by_mix(weak, x)) for side, x in zip(sides, found)]
        if not any(found):
            break
        for player, (side, dropped) in enumerate(zip(sides, found)):
            against = tuple(side.against.tolist())
            steps += [Removal(player, x, dropped[x], against, round_) for x in sorted(dropped)]
            side.own = np.setdiff1d(side.own, list(dropped))
        for side in sides:
            side.face([other for other in sides if other is not side])
    return tuple(steps), tuple(tuple(side.own.tolist()) for side in sides)


def dominant_strategy(game: MatrixGame, player: int) -> int | None:
    """The strategy that weakly dominates each of the others, if there is one."""
    view = game.ranks[1].T if player else game.ranks[0]
    best = np.flatnonzero((view == view.max(axis=0)).all(axis=1))
    return int(best[0]) if len(best) == 1 < len(view) else None


class _Side:
    """`ahead[k, s]` counts the other's remaining strategies against which k pays more than s."""

    def __init__(self, game: PayoffArrays, player: int) -> None:
        views = (np.moveaxis(x[player], player, 0) for x in (game.ranks, game.integers))
        self.ranks, self.paid = (view.reshape(len(view), -1) for view in views)
        self.own, self.against = (np.arange(size) for size in self.ranks.shape)
        self.ahead = self._wins(self.against.tolist())

    def _wins(self, columns: list[int]) -> Integers:
        kind = np.int16 if self.ranks.shape[1] < 2**15 else np.int32
        wins = np.zeros((len(self.ranks),) * 2, dtype=kind)
        for column in self.ranks.T[columns]:
            checkpoint()
            wins += column[:, None] > column
        return wins

    def face(self, others: list[_Side]) -> None:
        """Rule out the columns in which another player's strategy has gone."""
        left = np.ravel_multi_index(
            np.ix_(*(x.own for x in others)), [len(x.ranks) for x in others]
        )
        self.ahead -= self._wins(np.setdiff1d(self.against, left).tolist())
        self.against = left.ravel()

    def by_one(self, weak: bool) -> Iterator[tuple[int, Mix]]:
        """The strategies that a pure one dominates, each with an undominated dominator."""
        ahead = self.ahead[self.own][:, self.own]
        beats = (ahead > 0) & (ahead.T == 0) if weak else ahead == len(self.against)
        merit = ahead.sum(axis=1) - ahead.sum(axis=0)
        for beaten in np.flatnonzero(beats.any(axis=0)):
            rivals = np.flatnonzero(beats[:, beaten])
            best = self.own[rivals[merit[rivals].argmax()]]
            yield int(self.own[beaten]), pure_mix(int(best), len(self.ranks))

    def by_mix(self, weak: bool, known: dict[int, Mix]) -> Iterator[tuple[int, Mix]]:
        cells = len(self.own) * len(self.against)
        if cells > (MAX_MIXED_CELLS if weak else MAX_GRADED_CELLS):
            return
        ranks, paid = (x[self.own][:, self.against] for x in (self.ranks, self.paid))
        best = ranks == ranks.max(axis=0)
        # A best reply is not strictly dominated, and the only best reply not even weakly.
        safe = (best & (best.sum(axis=0) == 1) if weak else best).any(axis=1)
        for place in np.flatnonzero(~safe).tolist():
            checkpoint()
            if (strategy := int(self.own[place])) in known:
                continue
            if cells > MAX_MIXED_CELLS:
                mix = by_graded_mix(ranks, paid, place)
            else:
                mix = (weakly_by_mix if weak else strictly_by_mix)(paid, place)
            if mix:
                yield strategy, spread(mix, self.own.tolist(), len(self.ranks))


def strictly_by_mix(paid: Integers, row: int) -> Mix | None:
    rivals = [other for other in range(len(paid)) if other != row]
    best = maximin(paid[rivals] - paid[row])
    return spread(best.mix, rivals, len(paid)) if best.level > 0 else None


def weakly_by_mix(paid: Integers, row: int) -> Mix | None:
    """A mix that never pays less than the row, and sometimes pays more."""
    margins, rows = paid - paid[row], np.arange(len(paid))
    # Where no row is ahead, a row that is behind cannot be made up for.
    while True:
        level = (margins[rows] <= 0).all(axis=0)
        behind = (margins[rows][:, level] < 0).any(axis=1)
        if not behind.any():
            break
        rows = rows[~behind]
    totals = margins[rows].sum(axis=1)
    if max(totals) <= 0:
        return None
    # The row itself is among them, so the programme is feasible.
    programme = Programme(sparse(-margins[rows].T), np.ones((1, len(rows)), dtype=object))
    mix = Face.whole(programme).maximise(np.append(totals, 0)).weights()
    gains = sum(weight * total for weight, total in zip(mix, totals)) > 0
    return spread(mix, rows.tolist(), len(paid)) if gains else None


def by_graded_mix(ranks: Integers, paid: Integers, row: int) -> Mix | None:
    """A strict dominator that needs no programme, as in the traveller's dilemma.

    One rival is never behind. A second is never behind where the first only ties, and so on until
    no tie is left. Each then gets enough weight to make up for what all the later ones lose.
    """
    signs, tied, rivals = np.sign(ranks - ranks[row]), np.arange(ranks.shape[1]), []
    while len(tied):
        wins = signs[:, tied].sum(axis=1) * (signs[:, tied] >= 0).all(axis=1)
        if not wins.any():
            return None
        rivals.append(rival := int(wins.argmax()))
        tied = tied[signs[rival, tied] == 0]
    weights, total = [0] * len(paid), np.zeros(ranks.shape[1], dtype=object)
    for rival in reversed(rivals):
        margin, ahead = paid[rival] - paid[row], signs[rival] > 0
        weights[rival] = 1 + max((-total[ahead] // margin[ahead]).max(), 0)
        total = total + weights[rival] * margin
    whole, zero = sum(weights), Fraction()
    return tuple(Fraction(weight, whole) if weight else zero for weight in weights)
