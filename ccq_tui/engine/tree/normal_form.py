"""A tree as a table, and that table's equilibria as behaviour in the tree."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cache, cached_property
from math import lcm, prod
from typing import Any

import numpy as np

from ccq_tui.engine.core.arrays import Integers
from ccq_tui.engine.core.cancel import checkpoint
from ccq_tui.engine.table.dominance import iterated_removal
from ccq_tui.engine.table.finder import Finder
from ccq_tui.engine.table.game import MAX_STRATEGIES, MatrixGame, Mix
from ccq_tui.engine.tree.game import OutOfReach
from ccq_tui.engine.tree.sequences import Sequences, SolvedTable, expected
lazy from ccq_tui.engine.many.game import ManyTable
lazy from ccq_tui.engine.many.solution import ManySolution

Strategy = set[int]  # the sequences that it would play
MAX_CELLS, _MANY = 10_000, 10**9
MAX_COVERED = 300_000  # nodes, over all the equilibria of one table
MAX_LISTED = 100  # perfect equilibria. A table that is cut still gives more than this.
_EFFORT = 0.2  # on three or more sides. A tree can have many tables, and most are full of ties.
_NONE = "The search of its table found no equilibrium."
_MORE = "With three or more players, they may be infinitely many, or too hard to list."
Known = dict[object, list[tuple[Mix, Mix]]]  # the extreme equilibria of tables met so far
Listed = tuple[list[SolvedTable], str]  # some equilibria, and why if they are not all


def strategy_count(form: Sequences, player: int) -> int:
    """The number of reduced strategies, capped at a thousand million."""
    counts = [1] * form.sizes[player]
    for key in reversed(form.tree.own_sets[player]):
        ways = sum(counts[sequence] for sequence in form.moves(key))
        counts[form.parent[key]] = min(counts[form.parent[key]] * ways, _MANY)
    return counts[0]


def choosers(form: Sequences) -> list[int]:
    """The players that have more than one strategy."""
    return [p for p, keys in enumerate(form.tree.own_sets) if form.sizes[p] > 1 + len(keys)]


def require_recall(form: Sequences) -> None:
    if (key := form.forgetful) is not None:
        name = form.tree.names[form.tree.sets[key].player]
        raise OutOfReach(
            f"At {form.tree.set_name(key)}, {name} has forgotten something that it knew or did. "
            "Solving needs perfect recall."
        )


class NormalForm:
    """A reduced strategy says nothing at the sets that its own earlier moves rule out."""

    def __init__(
        self,
        form: Sequences,
        strategies: list[list[Strategy]] | None = None,
        known: Known | None = None,
    ) -> None:
        """The table has all of the reduced strategies, unless some are given.

        Tables that share `known` list their equilibria only once if they are alike.
        """
        self.form, players = form, range(len(form.sizes))
        self._known = {} if known is None else known
        require_recall(form)
        counts = [len(strategies[p]) if strategies else strategy_count(form, p) for p in players]
        if prod(counts) > MAX_CELLS or max(counts) > MAX_STRATEGIES:
            size = " by ".join("over 10^9" if n == _MANY else f"{n:,}" for n in counts)
            raise OutOfReach(
                f"Its table would be {size}, past the limit of {MAX_CELLS:,} cells "
                f"and {MAX_STRATEGIES:,} a side."
            )
        self.strategies = strategies or [self._strategies(player) for player in players]
        # A player with one strategy needs no side. A table has two sides, even if one is idle.
        self.sides = [p for p in players if counts[p] > 1 or len(players) == 2] or [0]
        self.cells = self._payoffs()

    @cached_property
    def table(self) -> MatrixGame:
        """The table of its first two sides, if it has no others."""
        tree, pair = self.form.tree, [self.sides[0], self.sides[-1]]
        a, b = self.cells[[0, -1]].reshape(2, len(self.strategies[pair[0]]), -1)
        if len(tree.players) != 2:
            return MatrixGame.of(a, b)
        rows, columns = ([self._label(x, p) for x in self.strategies[p]] for p in pair)
        return MatrixGame.of(a, b, rows=rows, columns=columns, players=tree.names, title=tree.title)

    @cached_property
    def equilibria(self) -> Listed:
        """With two sides, the extreme equilibria. A list that is cut keeps those that mix least."""
        if len(self.sides) > 2:
            many = self._many()
            if not (found := [x.mixes for x in many.search(_EFFORT)]):
                raise OutOfReach(_NONE)
            note = "" if many.nash_complete else _MORE
        elif found := list(self._extreme_mixes()):
            note = ""
        else:
            raise OutOfReach(
                "Its table is {} by {}, and ".format(*self.table.shape)
                + "what dominance leaves of that is too much to list."
            )
        if found[(most := max(MAX_COVERED // self.form.tree.nodes, MAX_LISTED + 1)) :]:
            found.sort(key=lambda mixes: sum(bool(x) for mix in mixes for x in mix))
            note = f"Of {len(found):,}, the list has the {most:,} that mix least."
        return list(map(self._solved, found[:most])), note

    def _extreme_mixes(self) -> list[tuple[Mix, Mix]]:
        """All of them, or none if that is too much work."""
        table = self.table
        # The subgames of a repeated game differ only by what each player has earned so far.
        key = table.shape, *(tuple((own - own.min()).flat) for own in table.integers)
        if key not in self._known:
            finder = Finder(table, (), lambda: iterated_removal(table)[1])
            self._known[key] = [x.mixes for x in finder.find(1)] if finder.complete else []
        return self._known[key]

    def one(self) -> SolvedTable:
        """One equilibrium, at far less cost than the list."""
        pair = () if len(self.sides) > 2 else Finder(self.table, (), None).find(1)
        found = self._many().one_equilibrium() if len(self.sides) > 2 else next(iter(pair), None)
        if not found:
            raise OutOfReach(_NONE)
        return self._solved(found.mixes)

    def _many(self) -> ManySolution:
        return ManySolution(ManyTable.of(self.cells))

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
        """Each of the sequence form's terms is paid in every cell that plays all its sequences."""
        terms, players = self.form.terms, [dict[int, list[int]]() for _ in self.strategies]
        for places, strategies in zip(players, self.strategies):
            for place, strategy in enumerate(strategies):
                for sequence in strategy:
                    places.setdefault(sequence, []).append(place)
        scale = lcm(*{x.denominator for paid in terms.values() for x in paid})
        shape = [len(self.strategies[player]) for player in self.sides]
        cells = np.zeros((*shape, len(shape)), dtype=object)
        for sequences, paid in terms.items():
            checkpoint()
            if all(playing := [own.get(x, []) for own, x in zip(players, sequences)]):
                whole = np.array([int(paid[player] * scale) for player in self.sides], dtype=object)
                cells[np.ix_(*(playing[player] for player in self.sides))] += whole
        fraction = cache(lambda whole: Fraction(whole, scale))  # Most cells repeat another.
        return np.asarray(np.vectorize(fraction, [object])(np.moveaxis(cells, -1, 0)))

    def _label(self, strategy: Strategy, player: int) -> str:
        """Its moves, in the order in which the sets appear."""
        sets, moves = self.form.tree.sets, self.form.moves
        choices = (key for key in self.form.tree.own_sets[player] if len(moves(key)) > 1)
        names = (x for key in choices for x, n in zip(sets[key].names, moves(key)) if n in strategy)
        return "/".join(names) or "-"

    def _solved(self, mixes: Sequence[Sequence[Any]]) -> SolvedTable:
        """Payoffs are fractions, even where a mix is in floats and they are only near."""
        checkpoint()
        form, profile, of_side = self.form, dict[int, Mix](), dict(zip(self.sides, mixes))
        for player, strategies in enumerate(self.strategies):
            plan = [Fraction()] * form.sizes[player]
            for chance, strategy in zip(of_side.get(player, [1]), strategies):
                for sequence in strategy if chance else ():
                    plan[sequence] += chance
            profile |= form.behaviour(plan, player)
        return SolvedTable(tuple(map(Fraction, expected(form.tree, profile))), profile)
