"""The sequence form, in which a player's strategy gives a chance to each sequence of its moves."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from itertools import zip_longest
from math import isfinite, prod
from operator import mul
from typing import Any, NamedTuple

import numpy as np

from ccq_tui.engine.core.arrays import Floats
from ccq_tui.engine.tree.game import CHANCE, LEAF, OutOfReach, Payoffs, Tree

Profile = Mapping[int, tuple[Any, ...]]  # each set's mix, in fractions or floats
Plan = list[Any]  # the chance of playing each of one's sequences, if the others allow it


class SolvedTable(NamedTuple):
    payoffs: Payoffs
    profile: Profile


class Sequences:
    """A player's sequence 0 is the empty one. Move `a` at set `key` is `first[key] + a`."""

    def __init__(self, tree: Tree) -> None:
        self.tree, self.sizes = tree, [1] * len(tree.players)
        self.first: dict[int, int] = {}
        self.parent: dict[int, int] = {}
        self.forgetful: int | None = None  # a set whose player has forgotten something
        self.at = [(0,) * len(tree.players)] * tree.nodes
        for node, (key, children) in enumerate(zip(tree.set_of, tree.children)):
            if key == LEAF:
                continue
            here, player = self.at[node], tree.sets[key].player
            if player == CHANCE:
                for child in children:
                    self.at[child] = here
                continue
            if key not in self.first:
                self.first[key], self.parent[key] = self.sizes[player], here[player]
                self.sizes[player] += len(children)
            elif self.parent[key] != here[player] and self.forgetful is None:
                self.forgetful = key
            for sequence, child in enumerate(children, self.first[key]):
                self.at[child] = (*here[:player], sequence, *here[player + 1 :])

    def moves(self, key: int) -> range:
        return range(self.first[key], self.first[key] + len(self.tree.sets[key].moves))

    @cached_property
    def terms(self) -> dict[tuple[int, ...], list[Fraction]]:
        """The payoffs at the leaves, weighted by chance and summed by the players' sequences."""
        tree, found = self.tree, dict[tuple[int, ...], list[Fraction]]()
        chances: list[Any] = [1] * tree.nodes
        weighted: dict[tuple[int, int], list[Fraction]] = {}  # Many leaves share both factors.
        for node, (chance, payoffs, sequences) in enumerate(zip(chances, tree.payoffs, self.at)):
            if not payoffs:
                for child, share in zip_longest(tree.children[node], tree.mover(node).chances):
                    chances[child] = chance if share is None else chance * share
            else:
                if not (paid := weighted.get(factors := (id(chance), id(payoffs)))):
                    paid = weighted[factors] = [chance * x for x in payoffs]
                known = found.get(sequences)
                found[sequences] = [a + b for a, b in zip(known, paid)] if known else paid
        return found

    def plan(self, profile: Profile, player: int) -> Plan:
        plan: Plan = [1] + [0] * (self.sizes[player] - 1)
        for key in self.tree.own_sets[player]:
            if reach := plan[self.parent[key]]:
                for sequence, chance in zip(self.moves(key), mix_at(self.tree, profile, key)):
                    plan[sequence] = reach * chance
        return plan

    def behaviour(self, plan: Plan, player: int) -> dict[int, tuple[Any, ...]]:
        """The mix at each set that the player's own moves allow it to reach."""
        return {
            key: tuple(plan[sequence] / reach for sequence in self.moves(key))
            for key in self.tree.own_sets[player]
            if (reach := plan[self.parent[key]])
        }

    def worth(self, profile: Profile, player: int) -> Plan:
        """What each sequence earns with best play after it, times the others' chance of it.

        That of the empty sequence is what a best reply earns.
        """
        others = [(p, self.plan(profile, p)) for p in range(len(self.sizes)) if p != player]
        worth: Plan = [0] * self.sizes[player]
        for sequences, paid in self.terms.items():
            if all(chances := [plan[sequences[p]] for p, plan in others]):
                worth[sequences[player]] += prod(chances, start=paid[player])
        for key in reversed(self.tree.own_sets[player]):
            worth[self.parent[key]] += max(worth[sequence] for sequence in self.moves(key))
        return worth

    def best_reply(self, profile: Profile, player: int) -> tuple[Any, dict[int, tuple[Any, ...]]]:
        """What it earns, and its move at each of the player's sets."""
        worth, reply = self.worth(profile, player), {}
        for key in self.tree.own_sets[player]:
            best = max(self.moves(key), key=worth.__getitem__)
            reply[key] = tuple(Fraction(sequence == best) for sequence in self.moves(key))
        return worth[0], reply

    def gainers(self, profile: Profile) -> list[int]:
        """The players whom a best reply pays more. An equilibrium in fractions has none."""
        paid = expected(self.tree, profile)
        return [player for player, x in enumerate(paid) if self.worth(profile, player)[0] > x]

    def proved(self, profile: Profile) -> SolvedTable | None:
        return None if self.gainers(profile) else SolvedTable(expected(self.tree, profile), profile)


def mix_at(tree: Tree, profile: Profile, key: int) -> Sequence[Any]:
    """The mix at a set: chance's own, the profile's, or else an even one."""
    infoset = tree.sets[key]
    count = len(infoset.moves)
    return infoset.chances or profile.get(key) or (Fraction(1, count),) * count


def is_exact(profile: Profile) -> bool:
    return not any(isinstance(x, float) for mix in profile.values() for x in mix)


def reach(tree: Tree, profile: Profile, aiming: int | None = None) -> list[Any]:
    """The chance of each node. The moves of a player who is `aiming` for it count as certain."""
    found: list[Any] = [1] + [0] * (tree.nodes - 1)
    for node, children in enumerate(tree.children):
        if children and (here := found[node]):
            aims = tree.mover(node).player == aiming
            for child, chance in zip(children, mix_at(tree, profile, tree.set_of[node])):
                found[child] = here if aims else chance and here * chance
    return found


def expected(tree: Tree, profile: Profile) -> tuple[Any, ...]:
    """Each player's payoff. Only the leaves that are reached cost any arithmetic."""
    leaves = [(p, paid) for p, paid in zip(reach(tree, profile), tree.payoffs) if p and paid]
    return average(*zip(*leaves))


def sets_reached(tree: Tree, chance: Sequence[Any]) -> list[int]:
    """The information sets on the path of play, given the chance of each node."""
    return [key for key, nodes in tree.members.items() if any(chance[x] for x in nodes)]


def average(chances: Sequence[Any], payoffs: Sequence[tuple[Any, ...]]) -> tuple[Any, ...]:
    weights, paid = zip(*((p, x) for p, x in zip(chances, payoffs) if p))
    return tuple(sum(map(mul, weights, x)) for x in zip(*paid)) if len(paid) > 1 else paid[0]


def values(
    tree: Tree, profile: Profile, nodes: Sequence[int] | None = None
) -> list[tuple[Any, ...]]:
    """What each player can expect from each node on, or only from those of some subtrees."""
    found: list[tuple[Any, ...]] = list(tree.payoffs)
    for node in reversed(nodes or range(tree.nodes)):
        if children := tree.children[node]:
            mix = mix_at(tree, profile, tree.set_of[node])
            found[node] = average(mix, [found[child] for child in children])
    return found


def require_floats(tree: Tree) -> None:
    if not isfinite(tree.payoff_range):
        raise OutOfReach("Learners and players work in floats, so keep payoffs within 1e303.")


def float_payoffs(tree: Tree) -> Floats:
    """By node and player, with 0 at the inner nodes."""
    require_floats(tree)
    nothing = (0,) * len(tree.players)
    return np.array([paid or nothing for paid in tree.payoffs], dtype=float)
