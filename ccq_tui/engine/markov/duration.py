"""How long a game can last."""

from collections.abc import Callable
from typing import TYPE_CHECKING

import numpy as np

from ccq_tui.engine.core.arrays import Floats, Ints
from ccq_tui.engine.core.cancel import checkpoint
from ccq_tui.engine.core.errors import InputError

if TYPE_CHECKING:
    from ccq_tui.engine.markov.game import MarkovGame

MOVE_LIMIT = 200
MAX_DISCOUNT = 0.999  # unless every game ends
_PATIENCE = 1000  # moves


def depths(game: "MarkovGame") -> Ints:
    """The fewest moves from the start to each live state, or -1 if play cannot get there."""
    if "depths" not in game.cache:
        game.cache["depths"] = _search(game)
    return np.asarray(game.cache["depths"])


def _search(game: "MarkovGame") -> Ints:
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


def move_limit(game: "MarkovGame") -> int:
    """Where a match cuts a game off. One that cannot go round in circles is always played out."""
    successors, reached = _successors(game), depths(game)
    live = np.flatnonzero(reached >= 0).tolist()
    waiting = np.bincount([t for state in live for t in successors[state]], minlength=len(reached))
    order, longest = [state for state in live if not waiting[state]], [1] * len(reached)
    for state in order:
        for target in successors[state]:
            longest[target] = max(longest[target], longest[state] + 1)
            waiting[target] -= 1
            if not waiting[target]:
                order.append(target)
    return max(MOVE_LIMIT, max(longest) if len(order) == len(live) else 2 * int(reached.max()))


def restart_after(game: "MarkovGame", discount: float, joint: Floats) -> int:
    """After how many steps training should start afresh, or 0 if this play soon ends by itself."""
    weights, reachable = joint.reshape(len(joint), -1), depths(game) >= 0
    if half_life(game, lambda going: (weights * going).sum(axis=1) * reachable, _PATIENCE):
        return 0
    return round(5 / (1 - min(discount, MAX_DISCOUNT))) + 2 * int(depths(game).max())


def horizon(game: "MarkovGame", discount: float) -> float:
    """About how many moves ahead matter. A discount near 1 is refused if play could go on."""
    if discount <= MAX_DISCOUNT:
        return 1 / (1 - discount)
    if "half life" not in game.cache:
        slowest = half_life(game, lambda going: going.max(axis=1), _PATIENCE + game.shape[0])
        game.cache["half life"] = slowest
    if game.cache["half life"] is None:
        raise InputError(
            f"A discount above {MAX_DISCOUNT} needs every game to end, but some play of "
            f"{game.name} goes on for ever, or for thousands of moves on average."
        )
    return float(2 * game.cache["half life"])


def half_life(game: "MarkovGame", play: Callable[[Floats], Floats], most: int) -> int | None:
    """The moves within which play is at least as likely as not to end, from every state.

    `play` turns the chance of going on after each joint action into the chance for each state.
    """
    model, live = game.model, game.shape[0]
    going = (np.arange(len(game.states)) < live).astype(float)
    for moves in range(1, most + 1):
        checkpoint()
        after = np.add.reduceat(model.chance * going[model.target], model.first[:-1])
        before, going[:live] = going[:live].copy(), play(after.reshape(live, -1))
        if going.max() <= 0.5:
            return moves
        if np.allclose(before, going[:live], rtol=0, atol=1e-9):
            break
    return None


def _successors(game: "MarkovGame") -> list[list[int]]:
    if "successors" not in game.cache:
        live, model = game.shape[0], game.model
        edges = np.unique((game.sources * live + model.target)[model.target < live])
        cuts = np.searchsorted(edges, live * np.arange(1, live))
        game.cache["successors"] = [part.tolist() for part in np.split(edges % live, cuts)]
    successors: list[list[int]] = game.cache["successors"]
    return successors
