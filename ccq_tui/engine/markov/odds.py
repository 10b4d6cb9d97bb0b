"""The exact result of one agent against another, from the Markov chain that they make."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array, eye_array
from scipy.sparse.csgraph import dijkstra
from scipy.sparse.linalg import gmres, splu

from ccq_tui.engine.arrays import Floats
from ccq_tui.engine.markov.agent import Agent, joint_policy
from ccq_tui.engine.markov.match import MOVE_LIMIT, winners


@dataclass(frozen=True)
class Odds:
    """`draw` includes `endless`, the chance that play never ends.

    `scores` (undiscounted) and `mean_moves` count up to the move limit, as a match does.
    """

    wins: tuple[float, float]
    draw: float
    endless: float
    scores: tuple[float, float]
    mean_moves: float


def odds(a: Agent, b: Agent, stop: float = 0.0) -> Odds:
    """With `stop`, each move that does not end the game is followed by that chance of a draw."""
    game, model = a.game, a.game.model
    live, rows, columns = game.shape
    entry = np.repeat(np.arange(live * rows * columns), np.diff(model.first))
    chance = joint_policy(a, b).ravel()[entry] * model.chance
    played = chance > 1e-12
    state, chance = entry[played] // (rows * columns), chance[played]
    target, reward = model.target[played], model.reward[played]
    ends = target >= live
    onward = (1 - stop) * chance[~ends]
    moves = csr_array((onward, (state[~ends], target[~ends])), shape=(live, live))
    start = np.zeros(live)
    start[list(game.start)] = list(game.start.values())

    # Among the states that can reach an end, the chain is transient and so can be solved.
    steps = dijkstra(moves.T, indices=np.unique(state[ends]), unweighted=True, min_only=True)
    open_states = np.flatnonzero(np.isfinite(steps))
    visits = np.zeros(live)
    if len(open_states):
        visits[open_states] = _visits(moves[open_states][:, open_states], start[open_states])
    results = np.bincount(winners(reward[ends]), (visits[state] * chance)[ends], minlength=3)
    first, second, level = np.clip(results, 0, 1).tolist()

    here, within_limit, forward = start, np.zeros(live), moves.T
    for _ in range(MOVE_LIMIT):
        within_limit += here
        if (here := np.asarray(forward @ here)).sum() < 1e-15:
            break
    score_a, score_b = ((within_limit[state] * chance) @ reward).tolist()
    draw = max(0.0, round(1 - first - second, 12))
    endless = 0.0 if stop else max(0.0, round(draw - level, 12))
    return Odds((first, second), draw, endless, (score_a, score_b), float(within_limit.sum()))


def _visits(moves: csr_array, start: Floats) -> Floats:
    """How often each transient state is visited, on average."""
    system = (eye_array(len(start)) - moves).T.tocsc()
    # Factoring a large, well-mixed chain fills it in, and those are the ones that iterate fast.
    if len(start) > 1000:
        visits, failed = gmres(system, start, rtol=1e-12, restart=50, maxiter=20)
        if not failed:
            return np.asarray(visits)
    return np.asarray(splu(system).solve(start))
