"""How long a game can last."""

from graphlib import CycleError, TopologicalSorter
from itertools import pairwise

import numpy as np
lazy from scipy.sparse import csr_array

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


@once_per_game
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


def restart_after(game: MarkovGame, discount: float, joint: Floats | None = None) -> int:
    """After how many steps training should start afresh, or 0 if play soon ends by itself.

    Play follows the joint policy, or else is random.
    """
    if _random_play_ends(game) if joint is None else _soon_ends(game, joint):
        return 0
    return round(5 / (1 - min(discount, MAX_DISCOUNT))) + 2 * int(depths(game).max())


def _soon_ends(game: MarkovGame, joint: Floats) -> bool:
    live, model, sources = game.shape[0], game.model, game.sources
    chances = joint.ravel()[game.entries] * model.chance * (depths(game) >= 0)[sources]
    chain = csr_array((chances, (sources, model.target)), (live, len(game.states)))[:, :live]
    return game.half_life(chain.dot, PATIENCE) is not None


@once_per_game
def _random_play_ends(game: MarkovGame) -> bool:
    _, rows, columns = game.shape
    return _soon_ends(game, np.full(game.shape, 1 / (rows * columns)))


@once_per_game
def _successors(game: MarkovGame) -> list[list[int]]:
    """The live states that can follow each one."""
    (live, rows, columns), model = game.shape, game.model
    targets, cuts = np.minimum(model.target, live), model.first[:: rows * columns].tolist()
    return [list(set(targets[first:stop].tolist()) - {live}) for first, stop in pairwise(cuts)]
