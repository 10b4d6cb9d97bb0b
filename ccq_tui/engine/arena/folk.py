"""The folk theorem: which payoffs patience can sustain, and how much of it a cell needs."""

from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple

from ccq_tui.engine.errors import InputError
from ccq_tui.engine.matrix.game import MatrixGame, Pair
from ccq_tui.engine.matrix.hull import convex_hull
from ccq_tui.engine.matrix.nash import Nash

if TYPE_CHECKING:
    from ccq_tui.engine.matrix.solution import Solution


class Temptation(NamedTuple):
    """One player gets `kept` a round, or else `grabbed` once and `punished` for ever after."""

    kept: Fraction
    grabbed: Fraction
    strategy: int
    punished: Fraction
    punishment: Nash

    @property
    def threshold(self) -> Fraction | None:
        """The least discount at which it keeps to the cell, or None if there is none."""
        if self.grabbed <= self.kept and self.kept >= self.punished:
            return Fraction()
        if self.kept <= self.punished:
            return None
        return (self.grabbed - self.kept) / (self.grabbed - self.punished)


@dataclass(frozen=True)
class Grim:
    """Both play the cell until one strays. They then play that one's worst Nash equilibrium."""

    cell: tuple[int, int]
    temptations: tuple[Temptation, Temptation]

    @property
    def threshold(self) -> Fraction | None:
        first, second = (x.threshold for x in self.temptations)
        return None if first is None or second is None else max(first, second)


def grim_trigger(solution: "Solution", row: int, column: int) -> Grim:
    game = solution.game
    if not (0 <= row < game.shape[0] and 0 <= column < game.shape[1]):
        raise InputError("There is no such cell in a {}x{} table.".format(*game.shape))
    if not solution.nash:
        raise InputError(solution.notes["nash"])

    def temptation(player: int) -> Temptation:
        paid = [line[(column, row)[player]] for line in game.own_view(player)]
        worst = min(solution.nash, key=lambda nash: nash.payoffs[player])
        kept, best = game.cell(row, column)[player], max(paid)
        # One who cannot gain by straying has nothing to be punished for.
        punished = min(worst.payoffs[player], kept) if best == kept else worst.payoffs[player]
        return Temptation(kept, best, paid.index(best), punished, worst)

    return Grim((row, column), (temptation(0), temptation(1)))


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
    """From the two strategies' names, with a comma between."""
    rows, columns = ({name.casefold(): n for n, name in enumerate(game.names(p))} for p in (0, 1))
    for cut in (n for n, character in enumerate(text) if character == ","):
        row, column = text[:cut].strip(" (").casefold(), text[cut + 1 :].strip(" )").casefold()
        if row in rows and column in columns:
            return rows[row], columns[column]
    raise InputError(
        f"Name a cell by its strategies, such as {game.names(0)[0]},{game.names(1)[0]}."
    )
