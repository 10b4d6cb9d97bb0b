"""Turning draws into outcomes, restarts and greedy actions."""

import numpy as np

from ccq_tui.engine.core import chance
from ccq_tui.engine.core.arrays import Floats
from ccq_tui.engine.core.chance import PURPOSES
from ccq_tui.engine.core.jit import inner

split_mix = inner(chance.split_mix)


@inner
def uniform(key: np.uint64, step: int, purpose: int) -> float:
    return float(np.int64(split_mix(key, np.uint64(PURPOSES * step + purpose))) * 2.0**-53)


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
