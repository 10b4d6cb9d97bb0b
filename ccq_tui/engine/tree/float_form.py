"""The sequence form as arrays of floats, on which a policy is trained and evaluated."""

import hashlib
from functools import cached_property
from itertools import chain

import numpy as np

from ccq_tui.engine.core.arrays import Floats, Integers
from ccq_tui.engine.tree.game import Tree
from ccq_tui.engine.tree.sequences import Profile, Sequences, require_floats


class FloatForm(Sequences):
    """All players' sequences are numbered in one run, in which each one's begin at `starts`.

    `spans` has each set's sequences by its key. `mixes` give each sequence its last move's chance.
    """

    def __init__(self, tree: Tree) -> None:
        require_floats(tree)
        super().__init__(tree)
        self.starts = np.cumsum([0, *self.sizes])
        self.spans: dict[int, slice] = {}
        rows = []
        for start, keys in zip(self.starts.tolist(), tree.own_sets):
            for key in keys:
                first, stop = start + self.first[key], start + self.moves(key).stop
                self.spans[key] = slice(first, stop)
                rows.append((first, stop, start + self.parent[key]))
        self.sets = np.array(rows, dtype=np.int64).reshape(-1, 3)  # first, stop and parent

    @staticmethod
    def of(tree: Tree) -> FloatForm:
        """A tree's form is built once."""
        if FloatForm not in tree.derived:
            tree.derived[FloatForm] = FloatForm(tree)
        form: FloatForm = tree.derived[FloatForm]
        return form

    @cached_property
    def leaves(self) -> tuple[Integers, Floats]:
        """By player and term, the sequence that leads there, and the payoff times its chance."""
        ends = np.array(list(self.terms)) + self.starts[:-1]
        paid = np.fromiter(chain.from_iterable(self.terms.values()), float).reshape(ends.shape)
        return ends.T.copy(), paid.T.copy()

    @cached_property
    def fingerprint(self) -> str:
        """The same for trees that differ only in their title, or in names other than moves'."""
        moves = ascii([self.tree.sets[key].names for key in self.spans])
        numbers = (x.astype("<f8").tobytes() for x in (self.sets, *self.leaves))
        return hashlib.sha256(b"".join([moves.encode(), *numbers])).hexdigest()

    @cached_property
    def _levels(self) -> list[tuple[Integers, Integers, Integers]]:
        """By the moves that a player has made: sequences, their parents, and where sets begin."""
        depths, levels = [0] * self.starts[-1], dict[int, list[tuple[int, int, bool]]]()
        for first, stop, parent in self.sets.tolist():
            depths[first:stop] = [depth := depths[parent] + 1] * (stop - first)
            levels.setdefault(depth, []).extend((x, parent, x == first) for x in range(first, stop))
        columns = (np.array(rows).T.copy() for rows in levels.values())
        return [(own, parents, np.flatnonzero(firsts)) for own, parents, firsts in columns]

    def mixes(self, profile: Profile) -> Floats:
        mixes = np.ones(self.starts[-1])
        for key, span in self.spans.items():
            mixes[span] = profile.get(key) or 1 / (span.stop - span.start)
        return mixes

    def profile(self, mixes: Floats) -> Profile:
        chances = mixes.tolist()
        return {key: tuple(chances[span]) for key, span in self.spans.items()}

    def plans(self, mixes: Floats) -> Floats:
        plans = mixes.copy()
        for own, parents, _ in self._levels:
            plans[own] *= plans[parents]
        return plans

    def values(self, mixes: Floats) -> Floats:
        """What each player earns. This needs perfect recall, as do best replies."""
        ends, paid = self.leaves
        return np.asarray((paid * self.plans(mixes)[ends].prod(axis=0)).sum(axis=1))

    def best_values(self, mixes: Floats) -> Floats:
        """What a best reply earns each player."""
        (ends, paid), worth = self.leaves, np.zeros(len(mixes))
        reach = self.plans(mixes)[ends]
        for player, own in enumerate(ends):
            others = np.delete(reach, player, axis=0).prod(axis=0)
            worth += np.bincount(own, paid[player] * others, len(mixes))
        for own, parents, firsts in reversed(self._levels):
            np.add.at(worth, parents[firsts], np.maximum.reduceat(worth[own], firsts))
        return np.asarray(worth[self.starts[:-1]])
