"""A game of three or more players in normal form."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from math import prod
from typing import Any, ClassVar, Literal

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
