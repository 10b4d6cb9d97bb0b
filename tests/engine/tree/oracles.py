"""Answers straight from the definitions, by recursion and by trying every pure strategy."""

from fractions import Fraction as F
from itertools import product

from ccq_tui.engine.tree.game import CHANCE


def mix(tree, profile, node):
    """A set that the profile leaves out is played evenly."""
    infoset = tree.mover(node)
    if infoset.player == CHANCE:
        return infoset.chances
    return profile.get(tree.set_of[node]) or [F(1, len(infoset.moves))] * len(infoset.moves)


def worth(tree, profile, node=0):
    if not tree.children[node]:
        return tree.payoffs[node]
    steps = zip(mix(tree, profile, node), tree.children[node])
    ahead = [(p, worth(tree, profile, child)) for p, child in steps if p]
    if len(ahead) == 1:
        return ahead[0][1]
    return tuple(sum(p * x[n] for p, x in ahead) for n in range(len(tree.players)))


def chance_of(tree, profile, node):
    if not node:
        return 1
    parent = tree.parent[node]
    return chance_of(tree, profile, parent) * mix(tree, profile, parent)[tree.branch[node]]


def ending(tree, profile):
    return {n: chance_of(tree, profile, n) for n, paid in enumerate(tree.payoffs) if paid}


def below(tree, node):
    return [node, *(x for child in tree.children[node] for x in below(tree, child))]


def only(tree, key, move):
    return tuple(int(n == move) for n in range(len(tree.sets[key].moves)))


def pure_profiles(tree, keys):
    options = [[only(tree, key, n) for n in range(len(tree.sets[key].moves))] for key in keys]
    return [dict(zip(keys, choice)) for choice in product(*options)]


def strategies(tree, player, root=0):
    keys = {tree.set_of[x] for x in below(tree, root) if tree.children[x]}
    return pure_profiles(tree, [key for key in sorted(keys) if tree.sets[key].player == player])


def best(tree, profile, player, root=0):
    options = strategies(tree, player, root)
    return max(worth(tree, {**profile, **x}, root)[player] for x in options)


def is_nash(tree, profile, root=0):
    paid = worth(tree, profile, root)
    return all(best(tree, profile, player, root) == x for player, x in enumerate(paid))


def subgames(tree):
    """A subgame holds all of a set's nodes or none of them."""
    found = []
    for root in (node for node in range(tree.nodes) if tree.children[node]):
        inside = set(below(tree, root))
        if all(inside >= set(x) or inside.isdisjoint(x) for x in tree.members.values()):
            found.append(root)
    return found


def is_perfect(tree, profile, roots=None):
    return all(is_nash(tree, profile, root) for root in reversed(roots or subgames(tree)))


def pure_perfect(tree):
    roots = subgames(tree)
    return [x for x in pure_profiles(tree, list(tree.members)) if is_perfect(tree, x, roots)]


def own_past(tree, node, player):
    """The player's sets and moves on the way to a node."""
    if not node:
        return ()
    parent = tree.parent[node]
    step = [(tree.set_of[parent], tree.branch[node])] if tree.mover(parent).player == player else []
    return (*own_past(tree, parent, player), *step)


def reduced_strategies(tree, player):
    """By name. Pure strategies that differ only where they never lead are one."""
    found = {}
    for pure in strategies(tree, player):
        open_sets = [
            key
            for key in tree.own_sets[player]
            if all(pure[k][move] for k, move in own_past(tree, tree.members[key][0], player))
        ]
        names = [tree.sets[k].moves[pure[k].index(1)] for k in open_sets if len(pure[k]) > 1]
        found["/".join(names) or "-"] = pure
    return found


def move_worths(tree, profile, key, replan=False):
    """What each move pays, given that the set is reached. The mover may `replan` after it."""
    nodes, player = tree.members[key], tree.sets[key].player
    weights = [chance_of(tree, profile, node) for node in nodes]
    plans = [{**profile, **x} for x in strategies(tree, player)] if replan else [profile]

    def paid(plan, move):
        ahead = [worth(tree, plan, tree.children[node][move])[player] for node in nodes]
        return sum(w * x for w, x in zip(weights, ahead)) / sum(weights)

    return [max(paid(plan, move) for plan in plans) for move in range(len(tree.sets[key].moves))]
