"""Signalling games: whether types pool or separate, and which beliefs off the path sustain that."""

from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations

import numpy as np

from ccq_tui.engine.matrix.game import Integers, Mix, whole_table
from ccq_tui.engine.matrix.polytope import Cone
from ccq_tui.engine.matrix.security import maximin
from ccq_tui.engine.tree.game import CHANCE, Tree
from ccq_tui.engine.tree.sequences import Profile, reach, values


@dataclass(frozen=True)
class OffPath:
    """The beliefs at a set that no type reaches, under which a best reply keeps every type away.

    Each region is given by its corners, and a corner has a chance for each of the `types`.
    """

    infoset: int
    types: tuple[str, ...]
    regions: tuple[tuple[Mix, ...], ...]


@dataclass(frozen=True)
class Signalling:
    kind: str  # pooling, separating or partly pooling
    off_path: tuple[OffPath, ...]

    @property
    def sustained(self) -> bool:
        """Whether some beliefs make it a perfect Bayesian equilibrium."""
        return all(unseen.regions for unseen in self.off_path)


def is_signalling(tree: Tree) -> bool:
    """Chance picks a type, which its player sees. That player moves, and then the other may."""
    types = tree.children[0]
    if len(tree.players) != 2 or len(types) < 2 or tree.mover(0).player != CHANCE:
        return False
    if not all(tree.members.get(tree.set_of[node]) == [node] for node in types):
        return False
    senders = {tree.mover(node).player for node in types}
    replies = [node for kind in types for node in tree.children[kind] if tree.children[node]]
    return (
        len(senders) == 1
        and all(tree.mover(node).player == 1 - min(senders) for node in replies)
        and all(tree.end[node] - node == 1 + len(tree.children[node]) for node in replies)
        and not tree.perfect_information
    )


def signalling(tree: Tree, profile: Profile) -> Signalling:
    chance, worth = reach(tree, profile), values(tree, profile)
    sent = []
    for kind in (node for node in tree.children[0] if chance[node]):
        signals: dict[object, Fraction] = {}
        for node in (node for node in tree.children[kind] if chance[node]):
            signal = tree.set_of[node] if tree.children[node] else tree.move_to(node)
            signals[signal] = signals.get(signal, Fraction()) + chance[node] / chance[kind]
        sent.append(signals)
    apart = all(a.keys().isdisjoint(b) for a, b in combinations(sent, 2))
    name = (
        "pooling"
        if all(x == sent[0] for x in sent)
        else "separating"
        if apart
        else "partly pooling"
    )
    sender = tree.mover(tree.children[0][0]).player
    unseen = []
    for key in tree.own_sets[1 - sender]:
        nodes = tree.members[key]
        if not any(chance[node] for node in nodes):
            leaves = [[tree.payoffs[leaf] for leaf in tree.children[node]] for node in nodes]
            # A type that never occurs has nothing to lose, and so needs no deterring.
            losses = [
                [
                    (worth[tree.parent[node]][sender] - x[sender]) * bool(chance[tree.parent[node]])
                    for x in row
                ]
                for node, row in zip(nodes, leaves)
            ]
            replies = [[x[1 - sender] for x in row] for row in leaves]
            types = tuple(tree.move_to(tree.parent[node]) for node in nodes)
            unseen.append(OffPath(key, types, _regions(whole_table(replies), whole_table(losses))))
    return Signalling(name, tuple(unseen))


def _regions(replies: Integers, losses: Integers) -> tuple[tuple[Mix, ...], ...]:
    """Both tables are by type and reply. Within a region, the same replies are all best."""
    types, count = replies.shape
    cone = Cone(np.c_[(replies + 1 - replies.min()).T, [-1] * count])
    corners = {
        tuple(Fraction(x, sum(ray[:-1])) for x in ray[:-1]): frozenset(
            np.flatnonzero(best).tolist()
        )
        for ray, best in zip(cone.rays().tolist(), cone.tight[:, types + 1 :])
        if any(ray[:-1])
    }
    ties = set(corners.values())
    while more := {a & b for a, b in combinations(ties, 2) if a & b} - ties:
        ties |= more
    found = {
        frozenset(corner for corner, best in corners.items() if tie <= best)
        for tie in ties
        if maximin(losses[:, sorted(tie)].T).level >= 0
    }
    regions = sorted(tuple(sorted(x)) for x in found if not any(x < other for other in found))
    if types != 2:
        return tuple(regions)
    joined: list[tuple[Mix, ...]] = []
    for region in regions:  # They are intervals, and those that meet are one.
        low = joined.pop()[0] if joined and joined[-1][-1] >= region[0] else region[0]
        joined.append(tuple(dict.fromkeys((low, region[-1]))))
    return tuple(joined)
