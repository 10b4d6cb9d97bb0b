"""The folk theorem: which payoffs patience can sustain, and how much of it a cell needs."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise
from typing import Any, NamedTuple

from ccq_tui.engine.core.errors import InputError
from ccq_tui.engine.core.tabular import exact_json
from ccq_tui.engine.table.game import MatrixGame, Pair
from ccq_tui.engine.table.hull import convex_hull
from ccq_tui.engine.table.nash import Nash


class Temptation(NamedTuple):
    """One player gets `kept` a round, or else `grabbed` once and `punished` for ever after."""

    kept: Fraction
    grabbed: Fraction
    strategy: int
    punished: Fraction
    punishment: Nash

    @property
    def threshold(self) -> Fraction | None:
        """The least discount at which this player keeps to the cell, or None if there is none."""
        if self.grabbed <= self.kept:
            return Fraction()
        return self._indifferent if self.punished < self.kept else None

    @property
    def ceiling(self) -> Fraction | None:
        """The greatest such discount, if the player prefers the punishment to the cell."""
        return self._indifferent if self.grabbed <= self.kept < self.punished else None

    @property
    def _indifferent(self) -> Fraction:
        return (self.grabbed - self.kept) / (self.grabbed - self.punished)


@dataclass(frozen=True)
class Grim:
    """Both play the cell until one strays. They then play that one's worst Nash equilibrium."""

    cell: tuple[int, int]
    temptations: tuple[Temptation, Temptation]

    @property
    def threshold(self) -> Fraction | None:
        """The least discount at which both keep to the cell, or None if there is none."""
        first, second = (x.threshold for x in self.temptations)
        if first is None or second is None:
            return None
        least = max(first, second)
        too_much = any(x.ceiling is not None and least > x.ceiling for x in self.temptations)
        return None if too_much else least

    @property
    def ceiling(self) -> Fraction | None:
        """The greatest discount at which both keep to the cell, or None if there is no limit."""
        limits = [x.ceiling for x in self.temptations if x.ceiling is not None]
        return None if self.threshold is None else min(limits, default=None)

    def to_json(self) -> dict[str, Any]:
        """What `solve --grim --json` prints."""

        def limits(x: Grim | Temptation) -> dict[str, Fraction | None]:
            return {"threshold": x.threshold, "ceiling": x.ceiling}

        players = [x._asdict() | limits(x) for x in self.temptations]
        return exact_json(cell=self.cell, **limits(self), players=players)


def grim_trigger(game: MatrixGame, equilibria: Sequence[Nash], row: int, column: int) -> Grim:
    if not (0 <= row < game.shape[0] and 0 <= column < game.shape[1]):
        raise InputError("There is no such cell in a {}x{} table.".format(*game.shape))
    cell = row, column
    lines = [[line[cell[1 - p]] for line in game.own_view(p)] for p in (0, 1)]
    is_nash = all(paid[own] == max(paid) for paid, own in zip(lines, cell))

    def temptation(player: int) -> Temptation:
        paid, own = lines[player], cell[player]
        worst = min(equilibria, key=lambda nash: nash.payoffs[player])
        kept, punished = paid[own], worst.payoffs[player]
        others = [n for n in range(len(paid)) if n != own]
        if is_nash or not others or max(*paid, punished) == kept:
            # It can gain neither by straying nor by being punished.
            return Temptation(kept, kept, paid.index(kept), min(punished, kept), worst)
        best = max(others, key=paid.__getitem__)
        return Temptation(kept, paid[best], best, punished, worst)

    return Grim(cell, (temptation(0), temptation(1)))


def sustainable(game: MatrixGame, floors: Pair) -> tuple[Pair, ...]:
    """The corners of the feasible payoffs that give each player at least its floor."""
    corners = list(game.hull)
    for player, floor in enumerate(floors):
        kept = [x for x in corners if x[player] >= floor]
        for a, b in pairwise([*corners, *corners[:1]]):
            if (a[player] - floor) * (b[player] - floor) < 0:
                share = (floor - a[player]) / (b[player] - a[player])
                kept.append((a[0] + share * (b[0] - a[0]), a[1] + share * (b[1] - a[1])))
        corners = list(convex_hull(kept))
    return tuple(corners)


def cell_named(game: MatrixGame, text: str) -> tuple[int, int]:
    """The cell named by two strategies with a comma between, such as `Stag,Hare`."""
    rows, columns = ({name.casefold(): n for n, name in enumerate(game.names(p))} for p in (0, 1))
    for cut in (n for n, character in enumerate(text) if character == ","):
        row, column = text[:cut].strip(" (").casefold(), text[cut + 1 :].strip(" )").casefold()
        if row in rows and column in columns:
            return rows[row], columns[column]
    raise InputError(
        f"Name a cell by its strategies, such as {game.names(0)[0]},{game.names(1)[0]}."
    )
