"""How long a game can last."""

from graphlib import CycleError, TopologicalSorter

import numpy as np

from ccq_tui.engine.core.arrays import Floats, Ints
from ccq_tui.engine.markov.game import MAX_DISCOUNT, PATIENCE, MarkovGame, once_per_game

MOVE_LIMIT = 200


@once_per_game
def depths(game: MarkovGame) -> Ints:
    """The fewest moves from the start to each live state, or -1 if play cannot get there."""
    successors, found = _successors(game), [-1] * game.shape[0]
    queue = list(game.start)
    for state in queue:
        found[state] = 0
    for state in queue:
        for target in successors[state]:
            if found[target] < 0:
                found[target] = found[state] + 1
                queue.append(target)
    return np.array(found)


def move_limit(game: MarkovGame) -> int:
    """Where a match cuts a game off. One that cannot go round in circles is always played out."""
    successors, reached = _successors(game), depths(game)
    graph = {state: successors[state] for state in np.flatnonzero(reached >= 0).tolist()}
    longest: dict[int, int] = {}
    try:
        for state in TopologicalSorter(graph).static_order():
            longest[state] = 1 + max((longest[target] for target in graph[state]), default=0)
    except CycleError:
        return max(MOVE_LIMIT, 2 * int(reached.max()))
    return max(MOVE_LIMIT, *longest.values())


def restart_after(game: MarkovGame, discount: float, joint: Floats) -> int:
    """After how many steps training should start afresh, or 0 if this play soon ends by itself."""
    weights, reachable = joint.reshape(len(joint), -1), depths(game) >= 0
    if game.half_life(lambda going: (weights * going).sum(axis=1) * reachable, PATIENCE):
        return 0
    return round(5 / (1 - min(discount, MAX_DISCOUNT))) + 2 * int(depths(game).max())


@once_per_game
def _successors(game: MarkovGame) -> list[list[int]]:
    live, model = game.shape[0], game.model
    edges = np.unique((game.sources * live + model.target)[model.target < live])
    cuts = np.searchsorted(edges, live * np.arange(1, live))
    return [part.tolist() for part in np.split(edges % live, cuts)]
