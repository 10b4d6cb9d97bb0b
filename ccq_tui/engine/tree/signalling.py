"""Signalling games: whether types pool or separate, and which beliefs off the path sustain that."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations, compress, product
from typing import Any

import numpy as np

from ccq_tui.engine.core.arrays import Integers
from ccq_tui.engine.core.cancel import OutOfWork, allowance, checkpoint, spend
from ccq_tui.engine.table.game import Mix, pure_mix, whole_table
from ccq_tui.engine.table.polytope import Cone
from ccq_tui.engine.table.security import maximin
from ccq_tui.engine.tree.deterrence import deterrence
from ccq_tui.engine.tree.game import CHANCE, Budget, OutOfReach, Tree
from ccq_tui.engine.tree.sequences import Profile, SolvedTable, reach, sets_reached, values

MAX_WORK = 10**9  # for one outcome, as `polytope` counts it
MAX_TRIED = 200_000  # nodes, over all the pure strategies that are tried
_CORNER, _PAIR = 300_000, 50  # the work of a corner or a programme, and of comparing two ties
Corners = dict[Mix, frozenset[int]]  # beliefs at which the best replies change, with those replies


@dataclass(frozen=True)
class Objection:
    """Sending the signal could never pay the `losers`. Once they are ruled out, it pays `gainer`.

    The `replies` are those that are best for some belief in the other types.
    """

    losers: tuple[str, ...]
    gainer: str
    replies: tuple[int, ...]


@dataclass(frozen=True)
class OffPath:
    """The beliefs at a set that no type reaches, under which a best reply keeps every type away.

    Each region is given by its corners, and a corner has a chance for each of the `types`.
    """

    infoset: int
    types: tuple[str, ...]
    regions: tuple[tuple[Mix, ...], ...]
    objection: Objection | None = None


@dataclass(frozen=True)
class Signalling:
    kind: str  # pooling, separating or partly pooling
    off_path: tuple[OffPath, ...]

    @property
    def sustained(self) -> bool:
        """Whether some beliefs make it a perfect Bayesian equilibrium."""
        return all(unseen.regions for unseen in self.off_path)

    @property
    def intuitive(self) -> bool:
        """Whether it is perfect Bayesian, and passes Cho and Kreps's intuitive criterion (1987)."""
        return self.sustained and not any(unseen.objection for unseen in self.off_path)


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


def pure_equilibria(tree: Tree) -> Iterator[SolvedTable]:
    """One Nash equilibrium for each outcome in which nobody mixes, without the game's table."""
    kinds, priors = tree.children[0], tree.mover(0).chances
    sender, budget = (
        tree.mover(kinds[0]).player,
        Budget(MAX_TRIED, "It has too many signals to try."),
    )
    start = {key: pure_mix(0, len(tree.sets[key].moves)) for key in tree.members}
    for sent in product(*(tree.children[kind] for kind in kinds)):
        budget.spend(len(sent))
        earned: dict[int, Any] = {}  # to the receiver, by the set that is reached and the reply
        for node, prior in zip(sent, priors):
            if prior and (leaves := tree.children[node]):
                paid = np.array([prior * tree.payoffs[x][1 - sender] for x in leaves])
                earned[tree.set_of[node]] = earned.get(tree.set_of[node], 0) + paid
        for replies in product(*(np.flatnonzero(x == x.max()).tolist() for x in earned.values())):
            moves = dict(zip(earned, replies))
            moves |= {tree.set_of[kind]: tree.branch[node] for kind, node in zip(kinds, sent)}
            profile = start | {key: pure_mix(n, len(start[key])) for key, n in moves.items()}
            budget.spend(tree.nodes)
            free = {key: range(len(start[key])) for key in start if key not in moves}
            supported, tempted = deterrence(tree, profile, free)
            if not tempted:
                yield SolvedTable(values(tree, supported)[0], supported)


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
    reached = sets_reached(tree, chance)
    unseen = [key for key in tree.own_sets[1 - sender] if key not in reached]
    kept = {kind: worth[kind][sender] for kind in tree.children[0] if chance[kind]}
    try:
        with allowance.set(MAX_WORK):
            return Signalling(name, tuple(_off_path(tree, key, kept) for key in unseen))
    except OutOfWork:
        raise OutOfReach("It has too many types and replies to map out the beliefs.") from None


def _off_path(tree: Tree, key: int, kept: dict[int, Fraction]) -> OffPath:
    """`kept` is what each type earns. One that never occurs has nothing to lose or gain."""
    nodes, receiver = tree.members[key], tree.sets[key].player
    leaves = {tree.parent[node]: [tree.payoffs[x] for x in tree.children[node]] for node in nodes}
    losses = whole_table([
        [kept.get(kind, x[1 - receiver]) - x[1 - receiver] for x in row]
        for kind, row in leaves.items()
    ])  # fmt: skip
    corners = _corners(whole_table([[x[receiver] for x in row] for row in leaves.values()]))
    types = tuple(map(tree.move_to, leaves))
    return OffPath(key, types, _regions(corners, losses), _objection(corners, losses, types))


def _corners(paid: Integers) -> Corners:
    """`paid` is what the receiver gets, by type and reply."""
    types, count = paid.shape
    cone = Cone(np.c_[(paid + 1 - paid.min()).T, [-1] * count])
    spend(_CORNER * len(cone.tight))
    return {
        tuple(Fraction(x, sum(ray)) for x in ray): frozenset(np.flatnonzero(best).tolist())
        for (*ray, _), best in zip(cone.rays().tolist(), cone.tight[:, types + 1 :])
        if any(ray)
    }


def _objection(corners: Corners, losses: Integers, types: tuple[str, ...]) -> Objection | None:
    """`losses` is what the sender loses by the signal, by type and reply."""
    losing = (losses[:, sorted(frozenset().union(*corners.values()))] > 0).all(axis=1)
    left = sorted(
        {x for belief, best in corners.items() if not any(compress(belief, losing)) for x in best}
    )
    gaining = (losses[:, left] < 0).all(axis=1)
    if not (left and losing.any() and gaining.any()):
        return None
    return Objection(tuple(compress(types, losing)), types[gaining.argmax()], tuple(left))


def _regions(corners: Corners, losses: Integers) -> tuple[tuple[Mix, ...], ...]:
    """The regions of belief in which some mix of the best replies deters every type."""
    ties, more = set[frozenset[int]](), set(corners.values())
    while more:
        checkpoint()
        ties |= more
        spend(_PAIR * len(ties) ** 2 + _CORNER * len(more))
        more = {a & b for a, b in combinations(ties, 2) if a & b} - ties
    found = {
        frozenset(corner for corner, best in corners.items() if best >= tie)
        for tie in ties
        if maximin(losses[:, sorted(tie)].T).level >= 0
    }
    regions = sorted(tuple(sorted(x)) for x in found if not any(x < other for other in found))
    if len(losses) != 2:
        return tuple(regions)
    joined: list[tuple[Mix, ...]] = []
    for region in regions:  # They are intervals, and those that meet are one.
        low = joined.pop()[0] if joined and joined[-1][-1] >= region[0] else region[0]
        joined.append(tuple(dict.fromkeys((low, region[-1]))))
    return tuple(joined)
