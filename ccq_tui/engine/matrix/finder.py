"""The Nash equilibria of a table of any size: all of them where it can be, and otherwise some."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING

from ccq_tui.engine.matrix.dominance import Survivors
from ccq_tui.engine.matrix.game import MatrixGame, Mix, pure_mix, spread
from ccq_tui.engine.matrix.nash import Nash, nash_equilibria
from ccq_tui.engine.matrix.security import saddle_point

if TYPE_CHECKING:
    from ccq_tui.engine.matrix.search import Search

MAX_LISTED_CELLS, MAX_PURE = 324, 100
_SHRUNK_FROM = 256  # cells; a smaller table is listed sooner than it is shrunk
_WORK = 2 * 10**10  # cells times pivots, for an effort of 1


class Finder:
    def __init__(
        self,
        game: MatrixGame,
        pure: Sequence[tuple[int, int]],
        survivors: Callable[[], Survivors] | None,
    ) -> None:
        """With no way to find the `survivors` of strict dominance, it looks only for some."""
        self.game, self._pure = game, pure
        self._kept = (
            survivors()
            if survivors and game.size > _SHRUNK_FROM
            else (tuple(range(game.shape[0])), tuple(range(game.shape[1])))
        )
        self._part = game.part(*self._kept)
        self.complete = bool(survivors) and self._part.size <= MAX_LISTED_CELLS
        self._stuck = False

    def find(self, effort: float, most: int = MAX_PURE) -> tuple[Nash, ...]:
        game, part = self.game, self._part
        if self.complete:
            found = nash_equilibria(part)
            return found if part is game else tuple(map(self._widened, found))
        if self._pure:
            return tuple(
                Nash(pure_mix(i, game.shape[0]), pure_mix(j, game.shape[1]), game.cell(i, j), None)
                for i, j in self._pure[:most]
            )
        mixes: tuple[Mix, Mix] | None
        if game.constant_sum:
            safest, holding = saddle_point(part.integers[0])
            mixes = safest.mix, holding
        else:
            mixes = self._search.run(int(effort * _WORK / (part.size + 200_000)))
        self._stuck = not mixes
        return (self._widened(Nash(*mixes, _paid(part, *mixes), None)),) if mixes else ()

    @property
    def note(self) -> str:
        if self._stuck:
            return f"No equilibrium has been found yet, after {self._search.pivots:,} pivots."
        return (
            "There may be other Nash equilibria: all are listed where up to "
            "{} cells are left after dominance, and here {}x{} is.".format(
                MAX_LISTED_CELLS, *self._part.shape
            )
        )

    @cached_property
    def _search(self) -> "Search":
        from ccq_tui.engine.matrix.search import Search

        return Search(self._part.integers)

    def _widened(self, nash: Nash) -> Nash:
        row, column = map(spread, nash.mixes, self._kept, self.game.shape)
        return replace(nash, row=row, column=column)


def _paid(game: MatrixGame, row: Mix, column: Mix) -> tuple[Fraction, Fraction]:
    return max(game.against(0, column)), max(game.against(1, row))
