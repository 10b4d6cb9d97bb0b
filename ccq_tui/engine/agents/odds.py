"""The exact result of one agent against another, from the Markov chain that they make."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, eye_array
from scipy.sparse.csgraph import dijkstra
from scipy.sparse.linalg import gmres, splu

from ccq_tui.engine.agents.agent import Agent, joint_policy
from ccq_tui.engine.agents.sampling import Odds, limit_for, play_out, winners
from ccq_tui.engine.core.arrays import Floats, Ints
from ccq_tui.engine.core.cancel import checkpoint
from ccq_tui.engine.markov.game import MarkovGame

_NEGLIGIBLE = 1e-15
_MOST_WORK = 10_000_000  # pairs of a state and a lead, over all the moves
_SAMPLE = 20_000  # games


class _Chain(NamedTuple):
    """Each thing that can happen in a move, in the order of the states."""

    state: Ints
    target: Ints
    chance: Floats
    reward: Floats


def odds(a: Agent, b: Agent, max_moves: int | None = None, stop: float = 0.0) -> Odds:
    """With `stop`, each move that does not end the game is followed by that chance of a halt."""
    game, model, limit = a.game, a.game.model, limit_for(a.game, max_moves)
    live = game.shape[0]
    chance = np.repeat(joint_policy(a, b).ravel(), np.diff(model.first)) * model.chance
    played = chance > 1e-12
    chain = _Chain(game.sources[played], model.target[played], chance[played], model.reward[played])
    ends = chain.target >= live
    onward = (1 - stop) * chain.chance[~ends], (chain.state[~ends], chain.target[~ends])
    moves, start = csr_array(onward, shape=(live, live)), game.start_chances
    here, visits, forward = start, np.zeros(live), moves.T
    for _ in range(limit):
        visits += here
        if (here := np.asarray(forward @ here)).sum() < _NEGLIGIBLE:
            break
    flow = visits[chain.state] * chain.chance
    if np.ptp(chain.reward[~ends], axis=1).any():
        results = _by_lead(game, chain, limit)
    else:  # Nobody is ahead until the last move.
        results = np.bincount(winners(game, chain.reward[ends]), flow[ends], minlength=3).tolist()
    wins = results or [x / _SAMPLE for x in play_out(a, b, _SAMPLE, 0, limit).wins]
    first, second = np.clip(wins[:2], 0.0, 1.0).tolist()
    score_a, score_b = (flow @ chain.reward).tolist()
    cut_off = min(round(float(here.sum()), 12), 1.0)
    return Odds(
        wins=(first, second),
        draw=max(0.0, round(1 - first - second, 12)),
        endless=_endless(moves, start, chain, ends) if cut_off and not stop else 0.0,
        scores=(score_a, score_b),
        mean_moves=float(visits.sum()),
        cut_off=cut_off,
        move_limit=limit,
        sampled=results is None,
    )


def _by_lead(game: MarkovGame, chain: _Chain, limit: int) -> list[float] | None:
    """Follow the chance of each state together with A's lead. None if there are too many."""
    live, unit = game.shape[0], 2.0 ** (np.frexp(game.reward_scale)[1] - 44)
    # In whole units, a lead is the same in whatever order it was gained.
    gain = np.rint((chain.reward[:, 0] - chain.reward[:, 1]) / unit).astype(np.int64)
    (source, target, gain), chance = _merged(
        [chain.state, np.minimum(chain.target, live), gain], chain.chance
    )
    first = np.searchsorted(source, np.arange(live + 1))
    state, mass = np.array(list(game.start)), np.array(list(game.start.values()))
    lead, results, work = np.zeros_like(state), np.zeros(3), 0
    for move in range(1, limit + 1):
        checkpoint()
        count = first[state + 1] - first[state]
        if (work := work + count.sum()) > _MOST_WORK:
            return None
        edge = np.arange(count.sum()) + np.repeat(first[state] - count.cumsum() + count, count)
        (state, lead), mass = _merged(
            [target[edge], np.repeat(lead, count) + gain[edge]],
            np.repeat(mass, count) * chance[edge],
        )
        over = (state == live) | (move == limit)
        totals = np.outer(lead[over] * unit, [1, 0])
        results += np.bincount(winners(game, totals), mass[over], minlength=3)
        going = ~over & (mass > _NEGLIGIBLE**1.5)
        state, lead, mass = state[going], lead[going], mass[going]
        if not len(state):
            break
    return list(results)


def _merged(keys: list[Ints], weights: Floats) -> tuple[list[Ints], Floats]:
    """Sorted, with the weights of equal keys added up."""
    order = np.lexsort(keys[::-1])
    table = np.array([key[order] for key in keys])
    starts = np.flatnonzero(np.append(True, np.diff(table).any(axis=0)))
    return list(table[:, starts]), np.add.reduceat(weights[order], starts)


def _endless(moves: csr_array, start: Floats, chain: _Chain, ends: NDArray[np.bool_]) -> float:
    """Among the states that can reach an end, the chain is transient and so can be solved."""
    steps = dijkstra(moves.T, indices=np.unique(chain.state[ends]), unweighted=True, min_only=True)
    open_states, visits = np.flatnonzero(np.isfinite(steps)), np.zeros(len(start))
    if len(open_states):
        visits[open_states] = _visits(moves[open_states][:, open_states], start[open_states])
    return max(0.0, round(1 - float((visits[chain.state] * chain.chance)[ends].sum()), 9))


def _visits(moves: csr_array, start: Floats) -> Floats:
    """How often each transient state is visited, on average."""
    system = (eye_array(len(start)) - moves).T.tocsc()
    # Factoring a large, well-mixed chain fills it in, and those are the ones that iterate fast.
    if len(start) > 1000:
        visits, failed = gmres(system, start, rtol=1e-12, restart=50, maxiter=20)
        if not failed:
            return np.asarray(visits)
    return np.asarray(splu(system).solve(start))
