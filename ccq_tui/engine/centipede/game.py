"""A centipede game is the list of its endings."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

import numpy as np

from ccq_tui.engine.arrays import Floats
from ccq_tui.engine.errors import InputError, require_whole
from ccq_tui.engine.numbers import to_fraction
from ccq_tui.engine.text import quoted

MAX_TURNS = 500
MAX_PAYOFF = 10**303  # The learners work in floats.
FAMILIES = ("linear", "doubling")


@dataclass(frozen=True, repr=False)
class Centipede:
    """Player `node % 2` moves at each node. Taking there gives `endings[node]`.

    The last ending is for when everyone passes.
    """

    family: str
    endings: tuple[tuple[Fraction, Fraction], ...]

    @classmethod
    def of(cls, turns: int, payoffs: str = "linear") -> "Centipede":
        turns = require_whole("The number of turns", turns, 1, MAX_TURNS)
        if payoffs == "linear":
            piles = [(Fraction(node // 2 + 1), Fraction()) for node in range(2 * turns)]
            piles.append((Fraction(turns - 1), Fraction(turns - 1)))
        elif payoffs == "doubling":
            piles = [(Fraction(4 << n, 10), Fraction(1 << n, 10)) for n in range(2 * turns + 1)]
        else:
            raise InputError(f"The payoffs must be linear or doubling, not {quoted(payoffs)}.")
        return cls(payoffs, tuple((b, a) if n % 2 else (a, b) for n, (a, b) in enumerate(piles)))

    @classmethod
    def custom(cls, endings: Iterable[Sequence[object]]) -> "Centipede":
        pairs = []
        for number, ending in enumerate(endings, 1):
            try:
                if len(ending) != 2:
                    raise InputError("it needs two payoffs")
                pairs.append((to_fraction(ending[0]), to_fraction(ending[1])))
                if max(map(abs, pairs[-1])) > MAX_PAYOFF:
                    raise InputError("a payoff is past the limit of 1e303")
            except InputError as error:
                raise InputError(f"Ending {number}: {error}.") from None
        if len(pairs) % 2 == 0:
            raise InputError("Give two endings a turn, and one more for when everyone passes.")
        for family in FAMILIES:
            if (known := cls.of(len(pairs) // 2, family)).endings == tuple(pairs):
                return known
        return cls("custom", tuple(pairs))

    @property
    def nodes(self) -> int:
        return len(self.endings) - 1

    @property
    def turns(self) -> int:
        return self.nodes // 2

    @cached_property
    def floats(self) -> Floats:
        return np.array(self.endings, dtype=float)

    def __repr__(self) -> str:
        return f"Centipede({self.turns} turns, {self.family} payoffs)"


def take_chances(weights: Floats, unreached: float) -> Floats:
    """The chance of stopping at each place, given how often each is the last."""
    remaining = np.cumsum(weights[::-1])[::-1][:-1]
    chances = np.full(len(remaining), unreached)
    np.divide(weights[:-1], remaining, out=chances, where=remaining > 0)
    return chances
