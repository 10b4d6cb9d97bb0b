"""Chance in a training run. Every draw is a hash of the seed, the step and its purpose."""

import numpy as np

from ccq_tui.engine.arrays import Floats
from ccq_tui.engine.jit import inner

# What a draw is for. Each player's two are at EXPLORE + player and ACTION + player.
OUTCOME, RESTART, SIGNAL, EXPLORE, ACTION = 0, 1, 2, 3, 5


@inner
def uniform(key: np.uint64, step: int, purpose: int) -> float:
    """The SplitMix64 generator, read at a position."""
    z = key + np.uint64(8 * step + purpose) * np.uint64(0x9E3779B97F4A7C15)
    z = (z ^ (z >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    z = (z ^ (z >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return float(np.int64((z ^ (z >> np.uint64(31))) >> np.uint64(11)) * 2.0**-53)


@inner
def pick(chances: Floats, first: int, stop: int, draw: float) -> int:
    chosen = first
    for i in range(first, stop - 1):
        draw -= chances[i]
        chosen += draw >= 0
    return chosen


@inner
def restart(cumulative: Floats, draw: float) -> int:
    low, high = 0, len(cumulative) - 1
    while low < high:
        middle = (low + high) >> 1
        low, high = (middle + 1, high) if cumulative[middle] <= draw else (low, middle)
    return low


@inner
def own_best(q: Floats, state: int, player: int, count: int) -> float:
    best: float = q[state, player, 0]
    for action in range(1, count):
        best = max(best, q[state, player, action])
    return best


@inner
def greedy(q: Floats, state: int, player: int, count: int, draw: float) -> int:
    """One of the best actions in a player's own table, each as likely."""
    best, ties, chosen = own_best(q, state, player, count), 0, 0
    for action in range(count):
        ties += q[state, player, action] == best
    skip = int(draw * ties)
    for action in range(count):
        skip -= q[state, player, action] == best
        chosen += skip >= 0
    return chosen
