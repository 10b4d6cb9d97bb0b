"""A game of three or more players in normal form."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from math import prod
from typing import Any, ClassVar, Literal

import numpy as np
from numpy.typing import NDArray

from ccq_tui.engine.core.errors import InputError
from ccq_tui.engine.table.game import TableText

MAX_PAYOFFS = 300_000


def require_size(shape: Sequence[int]) -> None:
    if len(shape) * prod(shape) > MAX_PAYOFFS:
        size = "x".join(map(str, shape))
        raise InputError(f"A {size} table is past the limit of {MAX_PAYOFFS:,} payoffs.")


@dataclass(frozen=True, eq=False)
class ManyTable:
    """`payoffs[player][first, second, third, ...]` is a `Fraction`, by each player's strategy."""

    KIND: ClassVar[Literal["many-player table"]] = "many-player table"

    payoffs: NDArray[Any]
    labels: tuple[tuple[str, ...], ...]
    players: tuple[str, ...]
    title: str = ""
    skipped: tuple[str, ...] = ()
    sheet: TableText | None = field(default=None, repr=False)

    @property
    def shape(self) -> tuple[int, ...]:
        return tuple(map(len, self.labels))

    def cell(self, *profile: int) -> tuple[Fraction, ...]:
        return tuple(own[profile] for own in self.payoffs)

    @cached_property
    def is_best(self) -> NDArray[Any]:
        """By player and then by cell: whether that player could not do better alone."""
        return np.array([x == x.max(n, keepdims=True) for n, x in enumerate(self.payoffs)])
