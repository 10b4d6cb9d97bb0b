"""Problems with tidy answers, made from a code. The same code gives everyone the same ones."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import product
from random import Random
from typing import Any

from ccq_tui.engine.catalogue.trees.export import write_outline
from ccq_tui.engine.catalogue.trees.outline import parse_outline
from ccq_tui.engine.core.errors import require_whole
from ccq_tui.engine.core.tabular import Record, Tabular
from ccq_tui.engine.table.checker import incentives
from ccq_tui.engine.table.game import MatrixGame
from ccq_tui.engine.teaching.codes import LENGTH, plain_code
from ccq_tui.engine.teaching.problems import (
    MixedProblem,
    Problem,
    PureProblem,
    RefereeProblem,
    TreeProblem,
)

MAX_PROBLEMS = 1000


class Dice:
    """Of Python's generator, only `random()` is promised to be the same in every version."""

    def __init__(self, seed: str) -> None:
        self._random = Random(seed).random

    def below(self, count: int) -> int:
        return int(self._random() * count)

    def shuffled(self, count: int) -> list[int]:
        return sorted(range(count), key=lambda _: self._random())

    def table(self, rows: Sequence[str], columns: Sequence[str], pure: int) -> MatrixGame:
        """A random table with exactly `pure` pure equilibria, and no tied best replies."""
        while True:
            by_column = [self.shuffled(10)[: len(rows)] for _ in columns]
            by_row = [self.shuffled(10)[: len(columns)] for _ in rows]
            best_rows, best_columns = ([x.index(max(x)) for x in xs] for xs in (by_column, by_row))
            if sum(best_columns[i] == j for j, i in enumerate(best_rows)) == pure:
                return MatrixGame.of(zip(*by_column), by_row, rows=rows, columns=columns)

    def two_by_two(self, pure: int) -> MatrixGame:
        return self.table(("Up", "Down"), ("Left", "Right"), pure)


def _pure(dice: Dice) -> Problem:
    wanted = (1, 1, 2, 2, 2, 3, 0)[dice.below(7)]
    return PureProblem(dice.table(("Top", "Middle", "Bottom"), ("Left", "Centre", "Right"), wanted))


def _mixed(dice: Dice) -> Problem:
    while True:
        problem = MixedProblem(dice.two_by_two(pure=0), dice.below(2))
        if 2 < problem.chance.denominator <= 6:
            return problem


def _tree(dice: Dice) -> Problem:
    while True:
        paid, lines = zip(dice.shuffled(10), dice.shuffled(10)), ["Ann"]
        for first, second in product("AB", "cd"):
            lines += [f"  {first}: Bob"] if second == "c" else []
            if dice.below(3):
                lines.append(f"    {second}: Ann")
                lines += ("      {}: {}, {}".format(last, *next(paid)) for last in "EF")
            else:
                lines.append("    {}: {}, {}".format(second, *next(paid)))
        problem = TreeProblem(parse_outline("\n".join(lines)))
        firsts = [problem.game.payoffs[leaf][0] for leaf in problem.leaves]
        if len(firsts) > 5 and firsts[problem.right[0]] != max(firsts):  # Greed is not enough.
            return problem


def _referee(dice: Dice) -> Problem:
    wanted = ([], [0], [1])[dice.below(3)]
    while True:
        weights = [dice.below(4) for _ in range(4)]
        if weights.count(0) != 1 or sum(weights) == 7:
            continue
        game = dice.two_by_two(pure=2)
        a, b, c, d = (Fraction(weight, sum(weights)) for weight in weights)
        found = list(incentives(game, joint := ((a, b), (c, d))))
        if all(x.gain for x in found) and sorted({x.player for x in found if x.gain > 0}) == wanted:
            return RefereeProblem(game, joint)


_MAKERS: tuple[Callable[[Dice], Problem], ...] = _pure, _tree, _mixed, _referee


@dataclass(frozen=True)
class Practice(Tabular):
    code: str
    problems: tuple[Problem, ...]

    def records(self) -> Iterator[Record]:
        for number, x in enumerate(self.problems, 1):
            yield {"number": number, "kind": x.KIND, "question": x.question, "answer": x.answer}

    def to_json(self) -> dict[str, Any]:
        """What `practice --json` prints."""
        problems = [{**row, **_details(x)} for row, x in zip(self.records(), self.problems)]
        return {"code": self.code, "problems": problems}


def _details(problem: Problem) -> Record:
    game = problem.game
    if isinstance(problem, TreeProblem):
        typed = write_outline(game)
    else:
        rows = (" ".join(f"{a},{b}" for a, b in zip(*line)) for line in zip(*game.payoffs))
        typed = "; ".join(rows)
    joint = problem.joint if isinstance(problem, RefereeProblem) else None
    return {
        "game": typed,
        "joint": joint and [list(map(str, line)) for line in joint],
        "options": list(problem.options),
        "working": list(problem.working),
    }


def practice(code: str = "today", count: int = LENGTH) -> Practice:
    """Make the problems for a code. A larger `count` gives the same problems first."""
    code, problems = plain_code(code), []
    for number in range(require_whole("The number of problems", count, 1, MAX_PROBLEMS)):
        dice, place = Dice(f"{code} {number}"), number % LENGTH
        problems.append(_MAKERS[place if place < len(_MAKERS) else dice.below(3)](dice))
    return Practice(code, tuple(problems))
