"""A two-player tree as a table, and that table's equilibria as behaviour in the tree."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property
from math import lcm
from typing import NamedTuple

import numpy as np

from ccq_tui.engine.core.arrays import Integers
from ccq_tui.engine.core.cancel import checkpoint
from ccq_tui.engine.table.dominance import iterated_removal
from ccq_tui.engine.table.finder import Finder
from ccq_tui.engine.table.game import MAX_STRATEGIES, MatrixGame
from ccq_tui.engine.tree.game import OutOfReach, Payoffs
from ccq_tui.engine.tree.sequences import Profile, Sequences

Strategy = set[int]  # the sequences that it would play
MAX_CELLS, _MANY = 10_000, 10**9
MAX_COVERED = 300_000  # nodes, over all the equilibria of one table
MAX_LISTED = 100  # perfect equilibria. A table that is cut still gives more than this.


class SolvedTable(NamedTuple):
    payoffs: Payoffs
    profile: Profile


Listed = tuple[list[SolvedTable], int]  # some equilibria, and the count of them all


def strategy_count(form: Sequences, player: int) -> int:
    """The number of reduced strategies, capped at a thousand million."""
    counts = [1] * form.sizes[player]
    for key in reversed(form.tree.own_sets[player]):
        ways = sum(counts[sequence] for sequence in form.moves(key))
        counts[form.parent[key]] = min(counts[form.parent[key]] * ways, _MANY)
    return counts[0]


def require_recall(form: Sequences) -> None:
    if (key := form.forgetful) is not None:
        name = form.tree.names[form.tree.sets[key].player]
        raise OutOfReach(
            f"At {form.tree.set_name(key)}, {name} has forgotten something that it knew or did. "
            "Solving needs perfect recall."
        )


class NormalForm:
    """A reduced strategy says nothing at the sets that its own earlier moves rule out."""

    def __init__(self, form: Sequences) -> None:
        self.form, tree = form, form.tree
        require_recall(form)
        if len(tree.players) != 2:
            raise OutOfReach(f"A table needs two players, and this tree has {len(tree.players)}.")
        counts = [strategy_count(form, player) for player in (0, 1)]
        if counts[0] * counts[1] > MAX_CELLS or max(counts) > MAX_STRATEGIES:
            height, width = ("over 10^9" if n == _MANY else f"{n:,}" for n in counts)
            raise OutOfReach(
                f"Its table would be {height} by {width}, past the limit of {MAX_CELLS:,} cells "
                f"and {MAX_STRATEGIES:,} a side."
            )
        self.strategies = [self._strategies(player) for player in (0, 1)]
        rows, columns = ([self._label(x, p) for x in self.strategies[p]] for p in (0, 1))
        a, b = self._payoffs()
        self.table = MatrixGame.of(
            a, b, rows=rows, columns=columns, players=tree.names, title=tree.title
        )

    @cached_property
    def equilibria(self) -> Listed:
        """The extreme equilibria and their count. A list that is cut keeps those that mix least."""
        finder = Finder(self.table, (), lambda: iterated_removal(self.table)[1])
        if not finder.complete:
            raise OutOfReach(
                "Its table is {} by {}, and ".format(*self.table.shape)
                + "what dominance leaves of that is too much to list."
            )
        found, most = list(finder.find(1)), max(MAX_COVERED // self.form.tree.nodes, MAX_LISTED + 1)
        if found[most:]:
            found.sort(key=lambda nash: sum(map(bool, nash.row + nash.column)))
        return [SolvedTable(x.payoffs, self._profile(x.mixes)) for x in found[:most]], len(found)

    def _strategies(self, player: int) -> list[Strategy]:
        form, found = self.form, [{0}]
        for key in form.tree.own_sets[player]:
            longer = []
            for strategy in found:
                longer.append(strategy)
                if form.parent[key] in strategy:
                    first, *others = form.moves(key)
                    longer += [strategy | {sequence} for sequence in others]
                    strategy.add(first)
            found = longer
        return found

    def _payoffs(self) -> Integers:
        """Each of the sequence form's terms is paid in every cell that plays both sequences."""
        terms, players = self.form.terms, [dict[int, list[int]]() for _ in (0, 1)]
        for places, strategies in zip(players, self.strategies):
            for place, strategy in enumerate(strategies):
                for sequence in strategy:
                    places.setdefault(sequence, []).append(place)
        scale = lcm(*{x.denominator for paid in terms.values() for x in paid})
        cells = np.zeros((*map(len, self.strategies), 2), dtype=object)
        for (a, b), paid in terms.items():
            checkpoint()
            whole = np.array([int(x * scale) for x in paid], dtype=object)
            cells[np.ix_(players[0][a], players[1][b])] += whole
        cells *= np.array(Fraction(1, scale))
        return np.moveaxis(cells, 2, 0)

    def _label(self, strategy: Strategy, player: int) -> str:
        """Its moves, in the order in which the sets appear."""
        sets, moves = self.form.tree.sets, self.form.moves
        choices = (key for key in self.form.tree.own_sets[player] if len(moves(key)) > 1)
        names = (x for key in choices for x, n in zip(sets[key].names, moves(key)) if n in strategy)
        return "/".join(names) or "-"

    def _profile(self, mixes: Sequence[Sequence[Fraction]]) -> Profile:
        checkpoint()
        plans = [[Fraction()] * size for size in self.form.sizes]
        for plan, mix, strategies in zip(plans, mixes, self.strategies):
            for chance, strategy in zip(mix, strategies):
                for sequence in strategy if chance else ():
                    plan[sequence] += chance
        return self.form.behaviour(plans[0], 0) | self.form.behaviour(plans[1], 1)
