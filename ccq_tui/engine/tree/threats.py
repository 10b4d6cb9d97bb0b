"""Naming the empty threat on which a Nash outcome rests."""

from dataclasses import dataclass
from fractions import Fraction
from itertools import permutations

from ccq_tui.engine.numbers import fitted_text
from ccq_tui.engine.tree.game import Tree
from ccq_tui.engine.tree.sequences import Profile, Sequences, reach, values
from ccq_tui.engine.tree.subgames import Subgames, Temptation


@dataclass(frozen=True)
class Slip:
    """At this node's set, the threatened move pays `cost` less than a better one."""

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
    slip: Slip | None

    def __str__(self) -> str:
        tree, other = self.tree, self.tree.names[1 - self.player]
        if slip := self.slip:
            where = tree.set_name(tree.set_of[slip.node])
            move, cost = tree.mover(slip.node).names[slip.move], fitted_text(slip.cost, 12)
            return f"{'at ' if where[0] == '[' else ''}{where}, {move} costs {other} {cost}"
        held, name = fitted_text(self.held, 12), tree.names[self.player]
        return f"{tree.place(self.node)}, no equilibrium of that subgame holds {name} to {held}"


def empty_threat(subgames: Subgames, profile: Profile, temptation: Temptation) -> Threat:
    """Of the subgames that tempt the player, the one in which the threat is furthest from true."""
    tree, player, found = subgames.tree, temptation.player, []
    for root in temptation.subgames:
        (part, origin), worst = tree.cut(root), subgames.worst(root, player)
        held, _ = Sequences(part).best_reply(profile, player)
        threatened = {key: profile[key] for key in part.own_sets[1 - player] if key in profile}
        slip = _slip(part, origin, threatened, worst.profile)
        found.append(Threat(tree, root, player, Fraction(held), worst.payoffs[player], slip))
    return max(found, key=lambda threat: threat.least - threat.held)


def senseless_move(tree: Tree, profile: Profile) -> Slip | None:
    """A last move that is planned at a set of several nodes, though another beats it at each."""
    for key, nodes in tree.members.items():
        paid = [[tree.payoffs[leaf] for leaf in tree.children[node]] for node in nodes]
        if key in profile and nodes[1:] and all(map(all, paid)):
            player = tree.sets[key].player
            for move, better in permutations(range(len(profile[key])), 2):
                cost = min(line[better][player] - line[move][player] for line in paid)
                if profile[key][move] and cost > 0:
                    return Slip(nodes[0], move, better, cost)
    return None


def _slip(part: Tree, origin: list[int], threatened: Profile, perfect: Profile) -> Slip | None:
    """The last threatened move that would cost its maker, with perfect play on the other side."""
    profile = {**perfect, **threatened}
    chance, worth = reach(part, profile), values(part, profile)
    for key in list(threatened)[::-1]:
        nodes, player = part.members[key], part.sets[key].player
        if total := sum(chance[node] for node in nodes):
            moves = range(len(threatened[key]))
            paid = [
                sum(chance[x] * worth[part.children[x][n]][player] for x in nodes) / total
                for n in moves
            ]
            move = min((n for n in moves if threatened[key][n]), key=paid.__getitem__)
            if cost := max(paid) - paid[move]:
                node = next(origin[x] for x in nodes if chance[x])
                return Slip(node, move, paid.index(max(paid)), Fraction(cost))
    return None
