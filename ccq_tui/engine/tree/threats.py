"""Naming the empty threat on which a Nash outcome rests, and moves that no belief justifies."""

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from ccq_tui.engine.core.arrays import Integers
from ccq_tui.engine.core.numbers import fitted_text
from ccq_tui.engine.table.game import Mix, pure_mix, whole_table
from ccq_tui.engine.table.security import maximin
from ccq_tui.engine.tree.game import Tree
from ccq_tui.engine.tree.sequences import Profile, Sequences, reach, values
from ccq_tui.engine.tree.subgames import Straying, Subgames


class Beaten(NamedTuple):
    """At every node of this set, the `better` mix pays more than the one `played`."""

    infoset: int
    played: Mix
    better: Mix


@dataclass(frozen=True)
class CostlyMove:
    """At this node's set, with perfect play to follow, a move pays `cost` less than another."""

    node: int
    move: int
    better: int
    cost: Fraction


@dataclass(frozen=True)
class Threat:
    """In the subgame at `node`, `player` is `held` to less than any perfect play there gives it."""

    tree: Tree
    node: int
    player: int
    held: Fraction
    least: Fraction
    slip: CostlyMove | None

    def __str__(self) -> str:
        tree = self.tree
        if slip := self.slip:
            other = tree.mover_name(slip.node)
            move, cost = tree.mover(slip.node).names[slip.move], fitted_text(slip.cost, 12)
            cost = cost if other.isalpha() else f"a payoff of {cost}"
            return f"{tree.set_place(tree.set_of[slip.node])}, {move} costs {other} {cost}"
        held, name = fitted_text(self.held, 12), tree.names[self.player]
        return f"{tree.place(self.node)}, no equilibrium of that subgame holds {name} to {held}"


def empty_threat(subgames: Subgames, profile: Profile, temptation: Straying) -> Threat:
    """Correct the costly moves, last first. The threat is the one whose loss makes straying pay.

    If ties or hidden moves leave no such move, it is the subgame where the player is held lowest.
    """
    tree, player, perfect = subgames.tree, temptation.player, dict[int, Mix]()
    whole: list[Threat] = []
    costly: dict[int, Threat] = {}
    for root in temptation.subgames:
        (part, origin), worst = tree.cut(root), subgames.worst(root, player)
        held, least = Sequences(part).best_reply(profile, player)[0], worst.payoffs[player]
        perfect |= worst.profile
        if held < least:
            whole.append(Threat(tree, root, player, Fraction(held), least, None))
            for slip in _costly_moves(part, origin, player, profile, worst.profile):
                costly[tree.set_of[slip.node]] = replace(whole[-1], slip=slip)
    keys, earned = list(costly)[::-1], subgames.sequences.worth(profile, player)[0]

    def tempts(last: int) -> bool:
        mended = {**perfect, **profile, **{key: perfect[key] for key in keys[: last + 1]}}
        return bool(subgames.sequences.worth(mended, player)[0] > earned)

    if (place := bisect_left(range(len(keys)), True, key=tempts)) < len(keys):
        return costly[keys[place]]
    return max(whole, key=lambda threat: threat.least - threat.held)


def _costly_moves(
    part: Tree, origin: list[int], victim: int, profile: Profile, perfect: Profile
) -> Iterator[CostlyMove]:
    """At each set, of the planned moves that cost their maker, the worst for the victim."""
    worth = values(part, perfect)
    chances = [reach(part, perfect, aiming=player) for player in range(len(part.players))]
    for key in (key for key in part.members if key in profile and key in perfect):
        if (maker := part.sets[key].player) == victim:
            continue
        nodes, chance = part.members[key], chances[maker]
        weights = {x: chance[x] for x in nodes if chance[x]} if len(nodes) > 1 else {nodes[0]: 1}
        if weights:
            ahead = np.array([[worth[x] for x in part.children[node]] for node in weights])
            paid = np.tensordot(list(weights.values()), ahead, 1) / sum(weights.values())
            better = int(paid[:, maker].argmax())
            costs = paid[better, maker] - paid[:, maker]
            if moves := [n for n, p in enumerate(profile[key]) if p and costs[n]]:
                move = min(moves, key=paid[:, victim].__getitem__)
                yield CostlyMove(origin[min(weights)], move, better, costs[move])


def senseless_move(tree: Tree, profile: Profile) -> Beaten | None:
    """The first planned last move that is a best reply to no belief, at a set of several nodes."""
    for key, nodes in tree.members.items():
        last = all(tree.payoffs[x] for node in nodes for x in tree.children[node])
        if last and nodes[1:] and key in profile and (found := beaten(tree, key, profile[key])):
            return found
    return None


def beaten(tree: Tree, key: int, mix: Mix) -> Beaten | None:
    """A mix of last moves is a best reply to no belief just if another beats it at every node."""
    player, count = tree.sets[key].player, len(mix)
    leaves = zip(*(tree.children[node] for node in tree.members[key]))
    paid = np.array([[tree.payoffs[x][player] for x in row] for row in leaves])
    if not (better := _better(paid, mix)):
        return None
    for move in (pure_mix(n, count) for n in range(count) if mix[n]):
        if simpler := _better(paid, move):
            return Beaten(key, move, simpler)
    return Beaten(key, mix, better)


def _better(paid: Integers, mix: Mix) -> Mix | None:
    """A move, or else a mix, that beats `mix` at every node. `paid` is by move and node."""
    margins = whole_table(paid - np.array(mix) @ paid)
    if max(least := margins.min(axis=1)) > 0:
        return pure_mix(int(least.argmax()), len(mix))
    best = maximin(margins)
    return best.mix if best.level > 0 else None
