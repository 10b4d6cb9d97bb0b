"""A game of three or more players in normal form."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from itertools import product
from math import prod
from typing import Any, ClassVar, Literal

import numpy as np
from numpy.typing import NDArray

from ccq_tui.engine.core.arrays import Integers
from ccq_tui.engine.core.errors import InputError, located
from ccq_tui.engine.core.numbers import to_fraction
from ccq_tui.engine.core.tabular import Record, Tabular
from ccq_tui.engine.core.text import distinct_names, numbered_players, size_text, visible
from ccq_tui.engine.table import game as table
from ccq_tui.engine.table.game import (
    MAX_STRATEGIES,
    Mix,
    TableText,
    common_denominator,
    whole_weights,
)

MAX_PAYOFFS, MAX_PLAYERS = 300_000, 16
Chances = tuple[Fraction | float, ...]  # a float has been rounded


def require_size(shape: Sequence[int]) -> None:
    if len(shape) > MAX_PLAYERS:
        raise InputError(f"A table has up to {MAX_PLAYERS} players, and this has {len(shape):,}.")
    if min(shape) < 1:
        raise InputError("Each player needs at least one strategy.")
    if len(shape) * prod(shape) > MAX_PAYOFFS or max(shape) > MAX_STRATEGIES:
        limit = f"{MAX_PAYOFFS:,} payoffs and {MAX_STRATEGIES:,} strategies a player"
        raise InputError(f"A {size_text(shape)} table is past the limit of {limit}.")


def require_table_size(shape: Sequence[int]) -> None:
    """For any number of players. A table of two has limits of its own."""
    if len(shape) > 2:
        require_size(shape)
    else:
        table.require_size(*shape)


@dataclass(frozen=True, eq=False, repr=False)
class ManyTable(Tabular):
    """`payoffs[player][first, second, third, ...]` is a `Fraction`, by each player's strategy."""

    KIND: ClassVar[Literal["many-player table"]] = "many-player table"

    payoffs: NDArray[Any]
    labels: tuple[tuple[str, ...], ...]
    players: tuple[str, ...]
    title: str = ""
    skipped: tuple[str, ...] = ()
    sheet: TableText | None = field(default=None, repr=False)

    @classmethod
    def of(
        cls,
        payoffs: Iterable[object],
        *,
        labels: Sequence[Sequence[str]] | None = None,
        players: Sequence[str] | None = None,
        title: str = "",
    ) -> ManyTable:
        """Build a game from an array for each player, with an axis for each, checking all of it."""
        try:
            given = np.array([_as_printed(x) for x in payoffs], dtype=object)
        except ValueError, TypeError:
            given = np.empty(0)
        if not 3 <= len(given) == given.ndim - 1:
            raise InputError(
                "Give an array for each of three or more players, all of one shape, with an axis "
                "for each player."
            )
        require_size(shape := given.shape[1:])
        if labels is None:
            labels = [[f"{chr(65 + n)}{x + 1}" for x in range(k)] for n, k in enumerate(shape)]
        if players is None:
            players = numbered_players(len(shape))
        if tuple(map(len, labels)) != shape or len(players) != len(shape):
            raise InputError(f"The names do not fit a {size_text(shape)} table.")
        with located("Among the payoffs,"):
            paid = np.vectorize(to_fraction, "O")(given)
        paid.flags.writeable = False
        names, *sides = (tuple(visible(str(x)) for x in side) for side in (players, *labels))
        game = cls(paid, tuple(sides), names, visible(title))
        _ = game.whole  # The denominator has a limit.
        return game

    @property
    def shape(self) -> tuple[int, ...]:
        return tuple(map(len, self.labels))

    @property
    def size(self) -> int:
        return prod(self.shape)

    @cached_property
    def denominator(self) -> int:
        return common_denominator(self.payoffs.flat)

    @cached_property
    def integers(self) -> Integers:
        """The payoffs times the common denominator."""
        whole = [x.numerator * (self.denominator // x.denominator) for x in self.payoffs.flat]
        return np.array(whole, dtype=object).reshape(self.payoffs.shape)

    @cached_property
    def whole(self) -> Integers:
        """The same as machine integers, which are far faster, if they are small enough."""
        return self.integers.astype(np.int64) if abs(self.integers).max() < 2**61 else self.integers

    @cached_property
    def ranks(self) -> NDArray[np.int64]:
        """Small numbers in the same order as the payoffs."""
        return np.unique(self.whole, return_inverse=True)[1]

    @cached_property
    def is_best(self) -> NDArray[np.bool_]:
        """By player and cell: whether that player could not do better alone."""
        return np.array([x == x.max(axis=n, keepdims=True) for n, x in enumerate(self.whole)])

    @cached_property
    def pure_equilibria(self) -> tuple[tuple[int, ...], ...]:
        return tuple(map(tuple, np.argwhere(self.is_best.all(axis=0)).tolist()))

    def cell(self, *profile: int) -> Mix:
        return tuple(own[profile] for own in self.payoffs)

    def part(self, kept: Sequence[Sequence[int]]) -> Integers:
        """The whole payoffs, with only these strategies for each player."""
        return self.whole[np.ix_(range(len(kept)), *kept)]

    def player(self, player: int) -> str:
        return distinct_names([x or f"Player {n + 1}" for n, x in enumerate(self.players)])[player]

    def names(self, player: int) -> tuple[str, ...]:
        return distinct_names(self.labels[player])

    def against(self, player: int, mixes: Sequence[Chances]) -> Chances:
        """What each of a player's strategies earns against the others' mixes."""
        used = [[n for n, chance in enumerate(mix) if chance] for mix in mixes]
        played = [[Fraction(mix[n]) for n in own] for mix, own in zip(mixes, used)]
        used[player], played[player] = list(range(self.shape[player])), []
        (earned,) = contracted(self.integers[player][np.ix_(*used)][None], played, but=player)
        scale = self.denominator * prod(whole_weights(mix)[1] for mix in played)
        rounded = any(isinstance(x, float) for mix in mixes for x in mix)
        return tuple(x / scale if rounded else Fraction(x, scale) for x in earned)

    def is_equilibrium(self, mixes: Sequence[Mix]) -> bool:
        earnings = (self.against(player, mixes) for player in range(len(mixes)))
        return all(x == max(y) for mix, y in zip(mixes, earnings) for p, x in zip(mix, y) if p)

    @property
    def columns(self) -> list[str]:
        """The header of a list of outcomes: every player's strategy, and then every payoff."""
        players = [self.player(n) for n in range(len(self.shape))]
        return [*players, *(f"{player} payoff" for player in players)]

    def records(self) -> Iterator[Record]:
        columns, moves = self.columns, product(*map(distinct_names, self.labels))
        for played, *paid in zip(moves, *(own.flat for own in self.payoffs)):
            yield dict(zip(columns, [*played, *paid]))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, ManyTable) and self._content == other._content

    def __hash__(self) -> int:
        return hash(self._content)

    @property
    def _content(self) -> tuple[object, ...]:
        return self.labels, self.players, self.title, *self.payoffs.flat

    def __repr__(self) -> str:
        return f"{self.title or 'Game'} {size_text(self.shape)}"


def contracted(rows: Integers, mixes: Sequence[Sequence[Fraction]], but: int = -1) -> Integers:
    """`rows[row, first player's strategy, ...]` summed over each mix, as whole weights, but one."""
    for player in reversed(range(len(mixes))):
        if player != but:
            rows = np.moveaxis(rows, player + 1, -1) @ whole_weights(mixes[player])[0]
    return rows.astype(object)


def _as_printed(payoffs: object) -> object:
    """A single-precision 0.1 would gain digits as one of Python's floats."""
    single = isinstance(payoffs, np.ndarray) and payoffs.dtype in (np.float16, np.float32)
    return np.asarray(payoffs).astype(str) if single else payoffs
