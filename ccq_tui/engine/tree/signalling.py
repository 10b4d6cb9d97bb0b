"""Signalling games: whether types pool or separate, and which beliefs off the path sustain that."""

from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations

import numpy as np

from ccq_tui.engine.core.arrays import Integers
from ccq_tui.engine.core.cancel import checkpoint
from ccq_tui.engine.table.game import Mix, spread, whole_table
from ccq_tui.engine.table.polytope import Cone
from ccq_tui.engine.table.security import maximin
from ccq_tui.engine.tree.game import CHANCE, Tree
from ccq_tui.engine.tree.sequences import Profile, reach, values
from ccq_tui.engine.tree.threats import beaten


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
    replies: Profile  # to play off the path, in place of those that no belief supports

    @property
    def sustained(self) -> bool:
        """Whether some beliefs make it a perfect Bayesian equilibrium."""
        return all(unseen.regions for unseen in self.off_path)


def is_signalling(tree: Tree) -> bool:
    """Chance picks a type, which its player sees. The other sees only its move, and may reply."""
    types = tree.children[0]
    if len(tree.players) != 2 or len(types) < 2 or tree.mover(0).player != CHANCE:
        return False
    if not all(tree.members.get(tree.set_of[node]) == [node] for node in types):
        return False
    senders = {tree.mover(node).player for node in types}
    replies = [node for kind in types for node in tree.children[kind] if tree.children[node]]
    # A signal looks the same whichever type sends it, and unlike any other of that type's.
    seen = [{tree.move_to(x): tree.set_of[x] for x in tree.children[kind]} for kind in types]
    signals = {pair for moves in seen for pair in moves.items()}
    return (
        len(senders) == 1
        and len(dict(signals)) == len(signals)
        and len({(tree.parent[x], tree.set_of[x]) for x in replies}) == len(replies)
        and any(len(moves) > 1 for moves in seen)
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
    name = "separating" if apart else "partly pooling"
    if all(x == sent[0] for x in sent):
        name = "pooling"
    sender = tree.mover(tree.children[0][0]).player
    unseen, supported = [], {}
    for key in tree.own_sets[1 - sender]:
        nodes = tree.members[key]
        if not any(chance[node] for node in nodes):
            leaves = [[tree.payoffs[leaf] for leaf in tree.children[node]] for node in nodes]
            kinds = [tree.parent[node] for node in nodes]
            # A type that never occurs has nothing to lose, and so needs no deterring.
            losses = [
                [(worth[kind][sender] - x[sender]) * bool(chance[kind]) for x in row]
                for kind, row in zip(kinds, leaves)
            ]
            replies = [[x[1 - sender] for x in row] for row in leaves]
            regions, reply = _regions(whole_table(replies), whole_table(losses))
            unseen.append(OffPath(key, tuple(map(tree.move_to, kinds)), regions))
            if reply and beaten(tree, key, profile[key]):
                supported[key] = reply
    return Signalling(name, tuple(unseen), supported)


def _regions(replies: Integers, losses: Integers) -> tuple[tuple[tuple[Mix, ...], ...], Mix | None]:
    """The regions of belief that deter every type, and a best reply to one of them.

    Both tables are by type and reply.
    """
    types, count = replies.shape
    cone = Cone(np.c_[(replies + 1 - replies.min()).T, [-1] * count])
    corners = {}
    for (*ray, _), best in zip(cone.rays().tolist(), cone.tight[:, types + 1 :]):
        if any(ray):
            belief = tuple(Fraction(x, sum(ray)) for x in ray)
            corners[belief] = frozenset(np.flatnonzero(best).tolist())
    ties = set(corners.values())
    while more := {a & b for a, b in combinations(ties, 2) if a & b} - ties:
        checkpoint()
        ties |= more
    found, reply = set(), None
    for tie in sorted(map(sorted, ties), key=lambda tie: (len(tie), tie)):
        if (deterrent := maximin(losses[:, tie].T)).level >= 0:
            found.add(frozenset(corner for corner, best in corners.items() if best >= set(tie)))
            reply = reply or spread(deterrent.mix, tie, count)
    regions = sorted(tuple(sorted(x)) for x in found if not any(x < other for other in found))
    if types != 2:
        return tuple(regions), reply
    joined: list[tuple[Mix, ...]] = []
    for region in regions:  # They are intervals, and those that meet are one.
        low = joined.pop()[0] if joined and joined[-1][-1] >= region[0] else region[0]
        joined.append(tuple(dict.fromkeys((low, region[-1]))))
    return tuple(joined), reply
