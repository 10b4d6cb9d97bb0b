"""Backward induction with ties kept: every payoff that a pure subgame perfect equilibrium gives."""

from fractions import Fraction
from functools import cached_property
from itertools import chain
from operator import itemgetter
from typing import Any

from ccq_tui.engine.core.cancel import checkpoint
from ccq_tui.engine.table.game import pure_mix
from ccq_tui.engine.tree.game import CHANCE, LEAF, Budget, Tree

Vector = tuple[Any, ...]  # Whole payoffs are ints here, which compare far faster.
MAX_WORK = 2_000_000  # in payoffs compared; averaging one counts for 10


class Induction:
    """`outcomes[node]` lists the payoffs of the equilibria of the subgame that starts there."""

    def __init__(self, tree: Tree) -> None:
        self.tree, self.tied = tree, False
        self._budget = Budget(MAX_WORK, "Ties give this tree too many subgame perfect payoffs.")
        self._sums: dict[int, list[dict[Vector, tuple[Vector, Vector]]]] = {}
        self.outcomes: list[list[Vector]] = [[]] * tree.nodes
        leaves: dict[int, list[Vector]] = {}
        for node, key in zip(reversed(range(tree.nodes)), reversed(tree.set_of)):
            if node % 4096 == 0:
                checkpoint()
            if key == LEAF:
                paid = tree.payoffs[node]
                if id(paid) not in leaves:
                    whole = [x if x.denominator > 1 else x.numerator for x in paid]
                    leaves[id(paid)] = [tuple(whole)]
                self.outcomes[node] = leaves[id(paid)]
            elif (player := tree.sets[key].player) == CHANCE:
                self.outcomes[node] = self._averages(node)
            else:
                self.outcomes[node] = self._choices(node, player)

    @cached_property
    def order(self) -> list[int]:
        """The inner nodes in postorder: each comes as soon as all that follows it is solved."""
        inner = (node for node, children in enumerate(self.tree.children) if children)
        return sorted(inner, key=lambda node: (self.tree.end[node], -node))

    def _accepted(self, node: int) -> list[list[Vector]]:
        """After each move, the outcomes that pay the mover at least what it can guarantee."""
        player = self.tree.mover(node).player
        options = [self.outcomes[child] for child in self.tree.children[node]]
        floor = max(min(x[player] for x in found) for found in options)
        return [[x for x in found if x[player] >= floor] for found in options]

    def optimal_moves(self, node: int) -> list[int]:
        """The moves that are made here in some equilibrium."""
        return [move for move, found in enumerate(self._accepted(node)) if found]

    def _choices(self, node: int, player: int) -> list[Vector]:
        options = [x for child in self.tree.children[node] for x in self.outcomes[child]]
        paid = [x[player] for x in options]
        if len(paid) == len(self.tree.children[node]) and paid.count(best := max(paid)) == 1:
            return [options[paid.index(best)]]  # With no tie here or below, one outcome is best.
        found = list(chain(*self._accepted(node)))
        self.tied |= len(found) > 1
        self._budget.spend((len(found) - 1) * len(found[0]))
        return list(dict.fromkeys(found)) if len(found) > 1 else found

    def _averages(self, node: int) -> list[Vector]:
        """Each average of one outcome from every branch. `_sums` keeps the two terms of each."""
        players, steps = len(self.tree.players), self._sums.setdefault(node, [])
        totals: list[Vector] = [(0,) * players]
        for chance, child in zip(self.tree.mover(node).chances, self.tree.children[node]):
            self._budget.spend(10 * players * (len(totals) * len(self.outcomes[child]) - 1))
            steps.append({
                tuple(a + chance * b for a, b in zip(total, outcome)): (total, outcome)
                for outcome in self.outcomes[child]
                for total in totals
            })  # fmt: skip
            totals = list(steps[-1])
        return totals

    def profile(self, outcome: Vector) -> dict[int, tuple[Fraction, ...]]:
        """One equilibrium with these payoffs. Off its path, the worst for the mover follows."""
        tree, profile = self.tree, {}
        wanted: list[Vector] = [outcome] * tree.nodes
        for node, children in enumerate(tree.children):
            if not children:
                continue
            options = [self.outcomes[child] for child in children]
            if (player := tree.mover(node).player) == CHANCE:
                total = wanted[node]
                for child, step in zip(reversed(children), reversed(self._sums[node])):
                    total, wanted[child] = step[total]
            else:
                for child, found in zip(children, options):
                    wanted[child] = min(found, key=itemgetter(player)) if found[1:] else found[0]
                chosen = [wanted[node] in found for found in options].index(True)
                wanted[children[chosen]] = wanted[node]
                profile[tree.set_of[node]] = pure_mix(chosen, len(children))
        return profile
