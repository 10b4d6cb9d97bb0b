"""The answers for one game, which arrive a part at a time."""

from functools import partial

from ccq_tui.engine.matrix.game import Matrix, MatrixGame, Pair
from ccq_tui.engine.matrix.solution import Solution
from ccq_tui.views.look import Look
from ccq_tui.views.matrix import answers
from ccq_tui.views.matrix.answers import Answer
from ccq_tui.views.matrix.words import Words

LISTED_EQUILIBRIA = 150
_LISTERS = list(
    (answers.PARTS | {"nash": partial(answers.nash_answers, limit=LISTED_EQUILIBRIA)}).values()
)
_TITLES = ("Nash equilibria", "correlated equilibria", "dominance", "the CE payoff polygon", "")


class Analysis:
    """A solution keeps what it has worked out, so listing a part again costs nothing."""

    def __init__(self, game: MatrixGame) -> None:
        self.game, self.solution, self.ready = game, Solution(game), 0
        self.checked: Matrix | None = None

    @property
    def is_instant(self) -> bool:
        return len(self.game.cells()) <= 6

    @property
    def pending(self) -> str:
        return _TITLES[self.ready]

    @property
    def polygon(self) -> tuple[Pair, ...]:
        return () if self.pending else self.solution.polygon

    def work_out(self, part: int, look: Look) -> None:
        list(_LISTERS[part](self.solution, Words(self.game), look))

    def answers(self, look: Look, digits: int) -> list[Answer]:
        words = Words(self.game, look.decimals, digits)
        found = list(answers.checked_answers(self.checked, words, look)) if self.checked else []
        for lister in _LISTERS[: self.ready]:
            found += lister(self.solution, words, look)
        return found
