"""Removing dominated strategies in rounds. In a round, both players drop all that they can."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count

import numpy as np

from ccq_tui.engine.core.cancel import checkpoint
from ccq_tui.engine.table.dominators import by_ever_less, strictly_by_mix, weakly_by_mix
from ccq_tui.engine.table.game import MatrixGame, Mix, pure_mix, spread

MAX_MIXED_CELLS, MAX_GRADED_CELLS = 1024, 12_000
Survivors = tuple[tuple[int, ...], tuple[int, ...]]


@dataclass(frozen=True)
class Removal:
    """The mix `by` beats `strategy` against each of the other's remaining strategies."""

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


def iterated_removal(game: MatrixGame, weak: bool = False) -> tuple[tuple[Removal, ...], Survivors]:
    """Strict dominance by one strategy is used up before each look for a mix, as it is plainer."""
    sides, steps = [_Side(game, player) for player in (0, 1)], list[Removal]()
    for round_ in count(1):
        alive = tuple(sides[1].against.tolist()), tuple(sides[0].against.tolist())
        found = [dict(side.by_one(weak)) for side in sides]
        if weak or not any(found):
            found = [x | dict(side.by_mix(weak, x)) for side, x in zip(sides, found)]
        if not any(found):
            break
        for player, dropped in enumerate(found):
            steps += [
                Removal(player, x, dropped[x], alive[1 - player], round_) for x in sorted(dropped)
            ]
            sides[player].own = np.setdiff1d(sides[player].own, list(dropped))
            sides[1 - player].rule_out(list(dropped))
    return tuple(steps), alive


def dominant_strategy(game: MatrixGame, player: int) -> int | None:
    """One that weakly dominates each of the others."""
    view = game.ranks[1].T if player else game.ranks[0]
    best = np.flatnonzero((view == view.max(axis=0)).all(axis=1))
    return int(best[0]) if len(best) == 1 < len(view) else None


class _Side:
    """`ahead[k, s]` counts the other's remaining strategies against which k pays more than s."""

    def __init__(self, game: MatrixGame, player: int) -> None:
        self.ranks, self.paid = (x[1].T if player else x[0] for x in (game.ranks, game.integers))
        self.own, self.against = (np.arange(size) for size in self.ranks.shape)
        self.ahead = self._wins(self.against.tolist())

    def _wins(self, columns: list[int]) -> np.typing.NDArray[np.int16]:
        wins = np.zeros((len(self.ranks),) * 2, dtype=np.int16)
        for column in self.ranks.T[columns]:
            checkpoint()
            wins += column[:, None] > column
        return wins

    def rule_out(self, columns: list[int]) -> None:
        self.ahead -= self._wins(columns)
        self.against = np.setdiff1d(self.against, columns)

    def by_one(self, weak: bool) -> Iterator[tuple[int, Mix]]:
        """Each with the dominator that wins most comparisons, which is itself undominated."""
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
                mix = by_ever_less(ranks, paid, place)
            else:
                mix = (weakly_by_mix if weak else strictly_by_mix)(paid, place)
            if mix:
                yield strategy, spread(mix, self.own.tolist(), len(self.ranks))
