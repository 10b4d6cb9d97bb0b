"""The logit agent quantal response equilibrium (McKelvey and Palfrey 1998)."""

import numpy as np

from ccq_tui.engine.core.arrays import Floats
from ccq_tui.engine.core.cancel import checkpoint
from ccq_tui.engine.tree.game import CHANCE, LEAF, Tree
from ccq_tui.engine.tree.sequences import Profile, float_payoffs, mix_at

_WORK, _ROUNDS = 30_000_000, 3000  # the most visits to nodes, and to the whole tree


def log_chances(tree: Tree, lambdas: Floats) -> Floats:
    """Under perfect information, the log chance of the move to each node, by node and lambda."""
    logs, paid = np.zeros((tree.nodes, len(lambdas))), float_payoffs(tree)
    onward: dict[int, Floats] = {}
    for node in reversed(range(tree.nodes)):
        if not (children := list(tree.children[node])):
            onward[node] = paid[node][:, None].repeat(len(lambdas), axis=1)
            continue
        checkpoint()
        infoset, ahead = tree.mover(node), np.array([onward.pop(child) for child in children])
        if infoset.player == CHANCE:
            chances = np.array(infoset.chances, dtype=float)[:, None]
            logs[children] = np.log(np.maximum(chances, 1e-300))
        else:
            own = ahead[:, infoset.player]
            lead = np.maximum(lambdas * np.maximum(own - own.max(axis=0), -1e300), -1e290)
            logs[children] = lead - np.logaddexp.reduce(lead, axis=0)
        onward[node] = (np.exp(logs[children])[:, None] * ahead).sum(axis=0)
    return logs


def quantal_profile(tree: Tree, lambda_: float) -> Profile:
    if tree.perfect_information:
        chances = np.exp(log_chances(tree, np.array([lambda_]))[:, 0])
    else:
        chances = _by_iteration(tree, lambda_)
    moves = {key: list(tree.children[nodes[0]]) for key, nodes in tree.members.items()}
    return {key: tuple(chances[children].tolist()) for key, children in moves.items()}


def _by_iteration(tree: Tree, lambda_: float) -> Floats:
    """The chance of the move to each node. Ever shorter steps go towards each logit reply."""
    parent, paid = np.array(tree.parent), float_payoffs(tree)
    levels = [np.array(tree.children[0])]
    while below := [child for node in levels[-1].tolist() for child in tree.children[node]]:
        levels.append(np.array(below))
    chances = np.ones(tree.nodes)
    for node, key in enumerate(tree.set_of):
        if key != LEAF:
            chances[list(tree.children[node])] = [float(x) for x in mix_at(tree, {}, key)]
    # Each choice is a set and one of its moves. `chosen` lists the nodes that choices lead to.
    sizes = [len(tree.sets[key].moves) for key in tree.members]
    starts = np.cumsum([0, *sizes[:-1]])
    chosen, choice, mover = np.array([
        (child, start + move, tree.sets[key].player)
        for start, (key, nodes) in zip(starts.tolist(), tree.members.items())
        for node in nodes
        for move, child in enumerate(tree.children[node])
    ]).T  # fmt: skip
    reach = np.ones(tree.nodes)
    for step in range(max(min(_WORK // (tree.nodes + 200 * len(levels)), _ROUNDS), 20)):
        checkpoint()
        values = paid.copy()
        for level in levels:
            reach[level] = reach[parent[level]] * chances[level] + 1e-300
        for level in reversed(levels):
            np.add.at(values, parent[level], chances[level, None] * values[level])
        weight = reach[parent[chosen]]
        worth = np.bincount(choice, weight * values[chosen, mover]) / np.bincount(choice, weight)
        liking = np.exp(lambda_ * (worth - np.maximum.reduceat(worth, starts).repeat(sizes)))
        change = (liking / np.add.reduceat(liking, starts).repeat(sizes))[choice] - chances[chosen]
        if abs(change).max() < 1e-7:
            break
        chances[chosen] += change * 8 / (step + 16)
    return chances
