"""The Nash equilibria of a table of any size: all of them where it can be, and otherwise some."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property

from ccq_tui.engine.core.cancel import OutOfWork, allowance, checkpoint
from ccq_tui.engine.table.dominance import Survivors
from ccq_tui.engine.table.game import MatrixGame, pure_mix, spread
from ccq_tui.engine.table.lemke_howson import pivots
from ccq_tui.engine.table.nash import Nash, nash_equilibria
from ccq_tui.engine.table.security import saddle_point

MAX_LISTED_CELLS, MAX_PURE = 324, 100
_SHRUNK_FROM = 256  # cells; a smaller table is listed sooner than it is shrunk
_PROVED_FROM = 64  # cells, from which a constant sum is worth a programme first
_WORK = 2 * 10**10  # cells times pivots, for an effort of 1
_LISTING_WORK = 5 * 10**9  # comparisons of rays, likewise


class Finder:
    def __init__(
        self,
        game: MatrixGame,
        pure: Sequence[tuple[int, int]],
        survivors: Callable[[], Survivors] | None,
    ) -> None:
        """`survivors` runs strict dominance. Without it, equilibria are found but not listed."""
        self.game, self._pure = game, pure
        everything = tuple(range(game.shape[0])), tuple(range(game.shape[1]))
        self._kept = survivors() if survivors and game.size > _SHRUNK_FROM else everything
        self._part = game.part(*self._kept)
        self._lists, self._stuck = bool(survivors), False
        self._all: tuple[Nash, ...] = ()
        self._search, self._pivots = pivots(self._part), 0
        self._effort = 0.0  # the most that has been spent on listing them

    @cached_property
    def _listable(self) -> bool:
        """Whether the table is small enough to list. Long numbers make that much slower."""
        part = self._part
        short = part.size <= MAX_LISTED_CELLS and int(abs(part.integers).max()) < 10**9
        return self._lists and (short or part.size <= _SHRUNK_FROM)

    def _list(self, effort: float) -> tuple[Nash, ...]:
        """List every equilibrium, or none if this effort (at least 1) is not enough."""
        if self._listable and not self._all and max(effort, 1) > self._effort:
            with allowance.set(max(effort, 1) * _LISTING_WORK), suppress(OutOfWork):
                self._all = nash_equilibria(self._part)
            self._effort = max(effort, 1)
        return self._all

    def gave_up_before(self, effort: float) -> bool:
        """Whether listing was cut short, at less than this effort."""
        return not self.complete and 0 < self._effort < effort

    @cached_property
    def _saddle(self) -> tuple[Nash, bool] | None:
        """A constant-sum table's equilibrium, and whether it is the only one.

        It is if each player's best replies are just the strategies that it plays, equally many.
        """
        if not (self._part.constant_sum and self._part.size > _PROVED_FROM):
            return None
        safest, holding = saddle_point(self._part.integers[0])
        earnings = self._part.against(0, holding), self._part.against(1, safest.mix)
        paid = max(earnings[0]), max(earnings[1])
        counts = {x.count(best) for x, best in zip(earnings, paid)}
        counts |= {sum(map(bool, mix)) for mix in (safest.mix, holding)}
        return self._widened(Nash(safest.mix, holding, paid, None)), len(counts) == 1

    @property
    def complete(self) -> bool:
        return bool((self._saddle and self._saddle[1]) or self._list(1))

    def find(self, effort: float, most: int = MAX_PURE) -> tuple[Nash, ...]:
        game, part = self.game, self._part
        if self._saddle and self._saddle[1]:
            return (replace(self._saddle[0], component=0),)
        if found := self._list(effort):
            return found if part is game else tuple(map(self._widened, found))
        if self._pure:
            return tuple(
                Nash(pure_mix(i, game.shape[0]), pure_mix(j, game.shape[1]), game.cell(i, j), None)
                for i, j in self._pure[:most]
            )
        if self._saddle:
            return (self._saddle[0],)
        for _ in range(int(effort * _WORK / (part.size + 200_000))):
            checkpoint()
            self._pivots += 1
            if mixes := next(self._search):
                self._stuck = False
                paid = max(part.against(0, mixes[1])), max(part.against(1, mixes[0]))
                return (self._widened(Nash(*mixes, paid, None)),)
        self._stuck = True
        return ()

    @property
    def note(self) -> str:
        if self._stuck:
            return f"No equilibrium has been found yet, after {self._pivots:,} pivots."
        if self._listable:
            more = f"{10 * self._effort:g}"
            return (
                "There may be other Nash equilibria. Listing them all takes long: try "
                f"--effort {more}, or search({more}) in Python."
            )
        left = "Dominance leaves {}x{}".format(*self._part.shape)
        return f"There may be other Nash equilibria. {left}, too large to list them."

    def _widened(self, nash: Nash) -> Nash:
        row, column = map(spread, nash.mixes, self._kept, self.game.shape)
        return replace(nash, row=row, column=column)
