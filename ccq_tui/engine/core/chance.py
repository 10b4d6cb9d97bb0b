"""Every draw in a training run is a hash of the seed, the step and its purpose."""

from typing import Any

import numpy as np

# Each player's two are at EXPLORE + player and ACTION + player.
OUTCOME, RESTART, SIGNAL, EXPLORE, ACTION, SECOND_SIGNAL = 0, 1, 2, 3, 5, 7
PURPOSES = 8
_BLOCK = 2048  # steps


def key_of(seed: int) -> np.uint64:
    return np.uint64(np.random.SeedSequence(seed).generate_state(1, np.uint64)[0])


def split_mix(key: np.uint64, position: Any) -> Any:
    """53 bits of the SplitMix64 generator, at a position or at an array of them."""
    z = key + position * np.uint64(0x9E3779B97F4A7C15)
    z = (z ^ (z >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    z = (z ^ (z >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return (z ^ (z >> np.uint64(31))) >> np.uint64(11)


class Draws:
    """The same draws for plain Python, made a block at a time."""

    def __init__(self, seed: int) -> None:
        self._key, self._first = key_of(seed), 0
        self._block: list[list[float]] = []

    def at(self, step: int) -> list[float]:
        """A number from 0 to 1 for each purpose."""
        if not 0 <= step - self._first < len(self._block):
            positions = np.arange(PURPOSES * step, PURPOSES * (step + _BLOCK), dtype=np.uint64)
            numbers = split_mix(self._key, positions) * 2.0**-53
            self._first, self._block = step, numbers.reshape(-1, PURPOSES).tolist()
        return self._block[step - self._first]


def choose(chances: list[float], draw: float) -> int:
    for index, chance in enumerate(chances[:-1]):
        if (draw := draw - chance) < 0:
            return index
    return len(chances) - 1
