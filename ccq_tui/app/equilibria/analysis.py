"""The answers for one sheet, which arrive a part at a time."""

import time
from functools import partial
from math import prod
from typing import Any

from rich.text import Text

from ccq_tui.engine.api.solving import solve
from ccq_tui.engine.catalogue.sheet import Sheet, SheetGame, Spot
from ccq_tui.engine.core.errors import InputError
from ccq_tui.engine.many.game import ManyTable
from ccq_tui.engine.table.game import MatrixGame, Pair
from ccq_tui.views.look import Look
from ccq_tui.views.solved import view_of
from ccq_tui.views.table import answers
from ccq_tui.views.table.answers import TableAnswer
from ccq_tui.views.table.words import TableWords

LISTED_EQUILIBRIA = 150
_NASH = partial(answers.nash_answers, limit=LISTED_EQUILIBRIA)
_LISTERS = list((answers.PARTS | {"nash": _NASH}).values())
_TITLES = ("Nash equilibria", "correlated equilibria", "dominance", "the CE payoffs", "")
_WHY_STUCK = "Every table has an equilibrium, but in a large one the path to it can be very long."
_BETWEEN_FRAMES = 0.1  # seconds
_READ_AT_ONCE, _SOLVED_AT_ONCE = 256, 4  # cells


class Analysis:
    """With `problems` or a `refusal` there is no `solution`. Part -1 is reading the sheet.

    A table of two has several parts, and any other game has one.
    """

    def __init__(self, sheet: Sheet) -> None:
        self.sheet, self.ready, self.refusal = sheet, -1, ""
        self.solution: Any = None
        self._titles = _TITLES if sheet.kind == "table" else ("the equilibria", "")
        self.problems: dict[Spot, str] = {}
        self.checked: Any = None  # a distribution over the cells, or the row player's mix
        self._parts: dict[tuple[int, Look, int], list[TableAnswer]] = {}

    @property
    def game(self) -> SheetGame | None:
        return self.solution.game if self.solution and self.ready >= 0 else None

    @property
    def table(self) -> MatrixGame | ManyTable | None:
        return self.game if isinstance(self.game, MatrixGame | ManyTable) else None

    @property
    def matrix_game(self) -> MatrixGame | None:
        return self.game if isinstance(self.game, MatrixGame) else None

    @property
    def is_instant(self) -> bool:
        cells = prod(self.sheet.sizes)
        if self.ready < 0:
            return self.sheet.is_table and cells <= _READ_AT_ONCE
        return self.sheet.kind == "table" and cells <= _SOLVED_AT_ONCE

    @property
    def pending(self) -> str:
        return (
            "the payoffs" if self.ready < 0 else self._titles[self.ready] if self.solution else ""
        )

    @property
    def stuck(self) -> bool:
        """Whether the search for an equilibrium has been left off."""
        return bool(self.matrix_game and self.ready > 0 and not self.solution.nash)

    @property
    def polygon(self) -> tuple[Pair, ...]:
        return () if self.pending or not self.matrix_game else self.solution.outline or ()

    def work_on(self, look: Look, digits: int) -> int:
        """The next part, and more if they are quick, as a frame for each would take longer.

        The table and the slow last part have frames of their own. Gives the new `ready`.
        """
        part, end = self.ready, time.monotonic() + _BETWEEN_FRAMES
        while True:
            self.work_out(part, look, digits)
            part += 1
            if (
                not self.solution
                or part in (0, len(_LISTERS) - 1, len(self._titles) - 1)
                or time.monotonic() > end
            ):
                return part

    def work_out(self, part: int, look: Look, digits: int) -> None:
        try:
            if part >= 0:
                self._part(part, look, digits)
                return
            game: Any = self.sheet.game()
            if game.KIND == "table":
                _ = game.is_best, game.hull  # Every frame needs them.
            self.solution = solve(game)
        except InputError as error:
            self.solution = None
            self.problems, self.refusal = self.sheet.problems(), str(error)

    def search_on(self) -> None:
        if self.solution:
            self.solution.search()
            self._parts = {key: found for key, found in self._parts.items() if key[0]}

    def own_answers(self, look: Look, digits: int) -> list[TableAnswer]:
        """The answers about the distribution or the mix that the user asked to check."""
        if not (self.checked and self.matrix_game):
            return []
        words = TableWords(self.matrix_game, look.decimals, digits)
        if isinstance(self.checked[0], tuple):
            return list(answers.checked_answers(self.checked, words, look))
        return [answers.mix_answer(self.checked, words, look)]

    def answers(self, look: Look, digits: int, nash_only: bool = False) -> list[TableAnswer]:
        found = self.own_answers(look, digits)
        for part in range(min(self.ready, 1) if nash_only else self.ready):
            found += self._part(part, look, digits)
            if not part and self.stuck:
                text = Text("Space goes on looking.")
                found.append(TableAnswer("go on", text, lambda: [Text(_WHY_STUCK)]))
        return found

    def _part(self, part: int, look: Look, digits: int) -> list[TableAnswer]:
        if self.solution and (key := (part, look, digits)) not in self._parts:
            if (game := self.solution.game).KIND == "table":
                found = _LISTERS[part](self.solution, TableWords(game, look.decimals, digits), look)
                self._parts[key] = list(found)
            else:
                self._parts[key] = list(view_of(game).answers(self.solution, look, digits))
        return self._parts.get((part, look, digits), [])
