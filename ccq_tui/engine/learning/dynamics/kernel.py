"""Learning dynamics on a table, compiled. Importing this loads Numba.

`paid[player, other's strategy, own]` runs from 0 to 1. Both players' rows are padded to one length.
"""

from typing import NamedTuple

import numpy as np

from ccq_tui.engine.core.arrays import Floats, Ints
from ccq_tui.engine.core.chance import split_mix
from ccq_tui.engine.core.jit import allow_in_kernels, entry, inner

allow_in_kernels(split_mix)
MOMENT = 0.05  # of evolution, in a step


class DynamicsState(NamedTuple):
    paid: Floats
    sizes: Ints
    now: Floats  # each player's present mix
    sums: Floats  # what each strategy has earned, or the logarithm of its share
    prior: Floats  # the logarithms of the first mixes
    regrets: Floats  # by player, the strategy played, and another
    last: Ints  # the strategies that regret matching played last
    joint: Floats  # how often each cell has been played
    scratch: Floats


@entry
def fictitious_play(state: DynamicsState, start: int, stop: int, key: np.uint64) -> None:
    paid, sums, joint, (rows, columns) = state.paid, state.sums, state.joint, state.sizes
    for _ in range(start, stop):
        i, j = _best(sums, 0, rows), _best(sums, 1, columns)
        for n in range(rows):
            sums[0, n] += paid[0, j, n]
        for n in range(columns):
            sums[1, n] += paid[1, i, n]
        joint[i, j] += 1


@entry
def regret_switching(state: DynamicsState, start: int, stop: int, key: np.uint64) -> None:
    """Hart and Mas-Colell's (2000), on conditional regrets. Its inertia is the number of moves."""
    paid, regrets, last = state.paid, state.regrets, state.last
    for step in range(start, stop):
        for player in range(2):
            own, size = last[player], state.sizes[player]
            draw = split_mix(key, np.uint64(2 * step + player)) * 2.0**-53 * size * max(step, 1)
            for n in range(size):
                draw -= max(regrets[player, own, n], 0.0)
                if draw < 0:
                    last[player] = n
                    break
        for player in range(2):
            own, other = last[player], last[1 - player]
            earned = paid[player, other, own]
            for n in range(state.sizes[player]):
                regrets[player, own, n] += paid[player, other, n] - earned
        state.joint[last[0], last[1]] += 1


@entry
def hedge(state: DynamicsState, start: int, stop: int, key: np.uint64) -> None:
    """Each sees what every strategy earns against the other's mix. Its rate falls with time."""
    gains, weights = state.scratch[0], state.scratch[1]
    for step in range(start, stop):
        _record(state)
        _earn(state, state.now, gains)
        for player in range(2):
            rate = np.sqrt(np.log(state.sizes[player]) / (step + 10))
            for n in range(state.sizes[player]):
                state.sums[player, n] += gains[player, n]
                weights[player, n] = state.prior[player, n] + rate * state.sums[player, n]
        _shares(state, weights, state.now)


@entry
def replicator(state: DynamicsState, start: int, stop: int, key: np.uint64) -> None:
    """Fourth-order Runge-Kutta on the logarithms of the shares, which keeps them a distribution."""
    gains, ahead, total = state.scratch[0], state.scratch[1], state.scratch[2]
    for _ in range(start, stop):
        _record(state)
        for stage in range(4):
            _earn(state, state.now, gains)
            weight, reach = (1.0 if stage % 3 == 0 else 2.0), (0.5 if stage < 2 else 1.0)
            for player in range(2):
                for n in range(state.sizes[player]):
                    before = total[player, n] if stage else 0.0
                    total[player, n] = before + weight * gains[player, n]
                    if stage == 3:
                        state.sums[player, n] += MOMENT * (total[player, n] / 6 - 0.5)
                    rise = 0.0 if stage == 3 else MOMENT * reach * gains[player, n]
                    ahead[player, n] = state.sums[player, n] + rise
            _shares(state, ahead, state.now)


@inner
def _best(sums: Floats, player: int, size: int) -> int:
    best, most = 0, sums[player, 0]
    for n in range(1, size):
        if sums[player, n] > most:
            best, most = n, sums[player, n]
    return best


@inner
def _earn(state: DynamicsState, mixes: Floats, gains: Floats) -> None:
    for player in range(2):
        for n in range(state.sizes[player]):
            gains[player, n] = 0
        for other in range(state.sizes[1 - player]):
            chance = mixes[1 - player, other]
            for n in range(state.sizes[player]):
                gains[player, n] += chance * state.paid[player, other, n]


@inner
def _shares(state: DynamicsState, logarithms: Floats, mixes: Floats) -> None:
    for player in range(2):
        size, total = state.sizes[player], 0.0
        most = logarithms[player, _best(logarithms, player, size)]
        for n in range(size):
            gap = logarithms[player, n] - most
            mixes[player, n] = np.exp(gap) if gap > -300 else 0.0  # Tinier floats are slow.
            total += mixes[player, n]
        for n in range(size):
            mixes[player, n] /= total


@inner
def _record(state: DynamicsState) -> None:
    for i in range(state.sizes[0]):
        for j in range(state.sizes[1]):
            state.joint[i, j] += state.now[0, i] * state.now[1, j]
