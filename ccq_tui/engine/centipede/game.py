"""A centipede game is the list of its endings."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import ClassVar, Literal

import numpy as np

from ccq_tui.engine.centipede.settings import PAYOFFS, TURNS
from ccq_tui.engine.core.arrays import Floats
from ccq_tui.engine.core.errors import InputError, located
from ccq_tui.engine.core.numbers import to_fraction
from ccq_tui.engine.core.tabular import Record, Tabular
from ccq_tui.engine.tree.game import LEAF, Infoset, Tree

MAX_PAYOFF = 10**303  # The learners work in floats.


@dataclass(frozen=True, repr=False)
class Centipede(Tabular):
    """Player `node % 2` moves at each node. Taking there gives `endings[node]`.

    The last ending is for when everyone passes.
    """

    KIND: ClassVar[Literal["centipede"]] = "centipede"

    family: str
    endings: tuple[tuple[Fraction, Fraction], ...]

    @classmethod
    def of(cls, turns: float, payoffs: str = PAYOFFS.default) -> Centipede:
        turns, payoffs = TURNS.check(turns), PAYOFFS.check(payoffs)
        if (nodes := int(2 * turns)) != 2 * turns:
            raise InputError(f"Turns must be a whole number or end in a half, not {turns}.")
        if payoffs == "linear":
            piles = [(Fraction(node // 2 + 1), Fraction()) for node in range(nodes)]
            piles.append((Fraction((nodes - 1) // 2), Fraction((nodes - 1) // 2)))
        else:
            piles = [(Fraction(4 << n, 10), Fraction(1 << n, 10)) for n in range(nodes + 1)]
        return cls(payoffs, tuple((b, a) if n % 2 else (a, b) for n, (a, b) in enumerate(piles)))

    @classmethod
    def custom(cls, endings: Iterable[Sequence[object]]) -> Centipede:
        pairs = []
        for number, ending in enumerate(endings, 1):
            with located(f"Ending {number}:"):
                if len(ending) != 2:
                    raise InputError("it needs two payoffs")
                pairs.append((to_fraction(ending[0]), to_fraction(ending[1])))
                if max(map(abs, pairs[-1])) > MAX_PAYOFF:
                    raise InputError("a payoff is past the limit of 1e303")
        if len(pairs) < 3:
            raise InputError(
                "Give an ending for each of two or more nodes, and one for when all pass."
            )
        for family in PAYOFFS.choices:
            if (known := cls.of((len(pairs) - 1) / 2, family)).endings == tuple(pairs):
                return known
        return cls("custom", tuple(pairs))

    @property
    def nodes(self) -> int:
        return len(self.endings) - 1

    @property
    def turns(self) -> float:
        """An int, unless player 1 has the last node."""
        return self.nodes / 2 if self.nodes % 2 else self.nodes // 2

    def moves_of(self, player: int) -> int:
        return (self.nodes + 1 - player) // 2

    @cached_property
    def tree(self) -> Tree:
        """Node n is the tree's 2n. Its take is 2n + 1, and the last ending is the last node."""
        sets = {node: Infoset(node % 2, ("Take", "Pass")) for node in range(self.nodes)}
        set_of = [key for node in sets for key in (node, LEAF)]
        payoffs = [paid for ending in self.endings[:-1] for paid in ((), ending)]
        title = f"Centipede, {self.turns} turns, {self.family}"
        return Tree(("P1", "P2"), sets, [*set_of, LEAF], [*payoffs, self.endings[-1]], title)

    @cached_property
    def floats(self) -> Floats:
        return np.array(self.endings, dtype=float)

    def records(self) -> Iterator[Record]:
        for number, (first, second) in enumerate(self.endings, 1):
            yield {"ending": number, "payoff_1": first, "payoff_2": second}

    def __repr__(self) -> str:
        return f"Centipede({self.turns} turns, {self.family} payoffs)"


def take_chances(weights: Floats, unreached: float) -> Floats:
    """The chance of stopping at each place, given how often each is the last."""
    remaining = np.cumsum(weights[::-1])[::-1][:-1]
    chances = np.full(len(remaining), unreached)
    np.divide(weights[:-1], remaining, out=chances, where=remaining > 0)
    return chances
