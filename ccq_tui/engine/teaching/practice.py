"""Problems with tidy answers, made from a code. The same code gives everyone the same ones."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import product
from random import Random
from typing import Any, ClassVar, NamedTuple

from ccq_tui.engine.catalogue.trees.export import write_outline
from ccq_tui.engine.catalogue.trees.outline import parse_outline
from ccq_tui.engine.core.errors import InputError, located, require_whole
from ccq_tui.engine.core.tabular import Record, Tabular, plain
from ccq_tui.engine.core.text import quoted
from ccq_tui.engine.table.checker import incentives, probability
from ccq_tui.engine.table.game import MatrixGame
from ccq_tui.engine.teaching.codes import LENGTH, plain_code
from ccq_tui.engine.teaching.deviations import cell_name, from_advice, from_cell
from ccq_tui.engine.teaching.goal import number
from ccq_tui.engine.tree.induction import Induction

MAX_PROBLEMS = 1000


class CodeDice:
    """Draws from a code. They use only `random()`, which is the same in every Python."""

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

    def outline(self) -> str:
        """A tree in which Ann moves, then Bob, and then often Ann again, with no ties."""
        paid, lines = zip(self.shuffled(10), self.shuffled(10)), ["Ann"]
        for first, second in product("AB", "cd"):
            lines += [f"  {first}: Bob"] if second == "c" else []
            if self.below(3):
                lines.append(f"    {second}: Ann")
                lines += ("      {}: {}, {}".format(last, *next(paid)) for last in "EF")
            else:
                lines.append("    {}: {}, {}".format(second, *next(paid)))
        return "\n".join(lines)


class Marking(NamedTuple):
    """`given` is the answer in words."""

    right: bool
    given: str
    reasons: tuple[str, ...]


class Problem(ABC):
    """Each kind rolls the dice until it has a tidy problem, and explains who would deviate.

    With `options`, an answer is the number of one option, or of several if `many`.
    """

    KIND: ClassVar[str]
    many: ClassVar = False
    game: Any
    question: str
    options: tuple[str, ...] = ()
    right: tuple[int, ...] = ()

    @property
    def answer(self) -> str:
        return self._named(self.right)

    @property
    def working(self) -> tuple[str, ...]:
        """The reasons for the right answer."""
        return self.mark([n + 1 for n in self.right] if self.options else self.answer).reasons

    def mark(self, answer: object) -> Marking:
        """Such as 2, "1 5", "none" or, where there are no options, "2/3"."""
        text = str(answer).strip()
        words = [] if text.lower() == "none" else re.findall(r"[^\s,;\[\]()]+", text)
        numbers = [str(n + 1) for n in range(len(self.options))]
        if not set(words) <= set(numbers) or not (self.many or len(words) == 1):
            many = "any numbers, or none," if self.many else "one number"
            raise InputError(f"Answer with {many} from 1 to {len(numbers)}, not {quoted(text)}.")
        picked = tuple(sorted({numbers.index(word) for word in words}))
        return Marking(picked == self.right, self._named(picked), tuple(self._reasons(picked)))

    def details(self) -> dict[str, object]:
        """What `practice --json` adds to the question and its answer."""
        game, options, working = self._typed(), list(self.options), list(self.working)
        return {"game": game, "joint": None, "options": options, "working": working}

    def _typed(self) -> str:
        rows = (" ".join(f"{a},{b}" for a, b in zip(*line)) for line in zip(*self.game.payoffs))
        return "; ".join(rows)

    def _named(self, picked: tuple[int, ...]) -> str:
        return " and ".join(self.options[n] for n in picked) or "none"

    @abstractmethod
    def _reasons(self, picked: Any) -> Iterator[str]: ...

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.question!r})"


class PureProblem(Problem):
    KIND, many = "Pure equilibria", True
    question = (
        "Find every pure Nash equilibrium: a cell that neither player gains by leaving alone. "
        "There may be none. Row's payoff comes first."
    )

    def __init__(self, dice: CodeDice) -> None:
        wanted = (1, 1, 2, 2, 2, 3, 0)[dice.below(7)]
        game = dice.table(("Top", "Middle", "Bottom"), ("Left", "Centre", "Right"), wanted)
        self.game, self.options = game, tuple(cell_name(game, cell) for cell in game.cells())
        self.right = tuple(map(game.cells().index, game.pure_equilibria))

    def _reasons(self, picked: tuple[int, ...]) -> Iterator[str]:
        game, cells = self.game, self.game.cells()
        yield from (from_cell(game, cells[n]) for n in picked if n not in self.right)
        for n in sorted(self.right, key=picked.__contains__):
            a, b = game.cell(*cells[n])
            yield (
                f"{'At' if n in picked else 'You missed'} {self.options[n]}: Row's {a} is the best "
                f"in its column, and Column's {b} the best in its row."
            )
        if not self.right:
            yield "From every cell, one of them gains by switching."


class MixedProblem(Problem):
    KIND = "Mixed equilibrium"

    def __init__(self, dice: CodeDice) -> None:
        self.chance = Fraction()
        while not 2 < self.chance.denominator <= 6:
            game, player = dice.two_by_two(pure=0), dice.below(2)
            (a, b), (c, d) = game.own_view(1 - player)
            self.game, self.player, self.chance = game, player, (d - b) / (a - b - c + d)
        self.question = (
            "This game's only equilibrium is mixed: each plays at random, so as to leave the other "
            f"indifferent. With what chance does {game.player(player)} play "
            f"{game.names(player)[0]}? Row's payoff comes first."
        )

    @property
    def answer(self) -> str:
        return str(self.chance)

    def mark(self, answer: object) -> Marking:
        """A decimal counts if it is rounded correctly, to two places or more."""
        # No answer has a denominator above 6, so the examples give none away.
        with located("Type a chance such as 3/7 or 0.45:"):
            chance = probability(text := str(answer).strip())
        if not 0 <= chance <= 1:
            raise InputError("A chance is from 0 to 1, such as 3/7, 0.45 or 45%.")
        decimal = re.fullmatch(r"\+?\d*(?:[.,](\d*))?\s*(%?)", text)
        places = len(decimal[1] or "") + 2 * len(decimal[2]) if decimal else 0
        if places >= 2 and chance == round(self.chance, places):
            chance = self.chance
        return Marking(chance == self.chance, number(chance), tuple(self._reasons(chance)))

    def _reasons(self, picked: Fraction) -> Iterator[str]:
        game, other = self.game, 1 - self.player
        who, (first, second) = game.player(other), game.names(other)
        if picked != self.chance:
            a, b = game.against(other, (picked, 1 - picked))
            yield (
                f"At {number(picked)}, {who} averages {number(a)} by {first} and {number(b)} by "
                f"{second}, so would stop mixing and always play {first if a > b else second}."
            )
        (a, b), (c, d) = game.own_view(other)
        yield (
            f"With chance p, {first} pays {who} {a}p + {b}(1-p), and {second} pays {c}p + "
            f"{d}(1-p). They are equal at p = {self.chance}."
        )


class TreeProblem(Problem):
    KIND = "Backward induction"
    question = (
        "Each sees the moves so far, and wants the most for themselves. Reason back from the "
        "end: which path is played? Ann's payoff comes first."
    )

    def __init__(self, dice: CodeDice) -> None:
        while True:
            game = parse_outline(dice.outline())
            self.game, self._induction = game, Induction(game)
            self.leaves = [node for node in range(game.nodes) if not game.children[node]]
            paid, reached = [game.payoffs[x] for x in self.leaves], self._induction.outcomes[0][0]
            if len(paid) > 5 and reached != max(paid):  # Greed is not enough.
                break
        self.options, self.right = tuple(map(self._path, self.leaves)), (paid.index(reached),)

    def _typed(self) -> str:
        return write_outline(self.game)

    def _path(self, node: int) -> str:
        return ", ".join(map(self.game.move_to, self.game.path(node)))

    def _reasons(self, picked: tuple[int, ...]) -> Iterator[str]:
        """Going back along the path, the first move that its mover would not make."""
        tree = self.game
        for node in reversed(tree.path(self.leaves[picked[0]])):
            parent = tree.parent[node]
            (other,) = (child for child in tree.children[parent] if child != node)
            player, name = tree.mover(parent).player, tree.mover_name(parent)
            own, instead = (self._induction.outcomes[x][0][player] for x in (node, other))
            where = f"After {self._path(parent)}" if parent else "At the start"
            told = (
                f"{where}, {name} ends up with {own} by {tree.move_to(node)}, and {instead} by "
                f"{tree.move_to(other)}"
            )
            if instead > own:
                yield f"{told}, so would switch to {tree.move_to(other)}."
                return
            if picked == self.right:
                yield f"{told}."


class RefereeProblem(Problem):
    KIND = "Correlated equilibrium"
    question = (
        "A referee draws a cell by the chances shown, and tells each player only their own move. "
        "It is a correlated equilibrium if nobody gains by disobeying. Is it? Row's payoff comes "
        "first."
    )
    options = "Yes", "No: Row disobeys", "No: Column disobeys"

    def __init__(self, dice: CodeDice) -> None:
        self.right = (dice.below(3),)
        disobeying = (set(), {0}, {1})[self.right[0]]
        while True:
            weights = [dice.below(4) for _ in range(4)]
            if weights.count(0) != 1 or sum(weights) == 7:
                continue
            a, b, c, d = (Fraction(weight, sum(weights)) for weight in weights)
            self.game, self.joint = dice.two_by_two(pure=2), ((a, b), (c, d))
            found = list(incentives(self.game, self.joint))
            if all(x.gain for x in found) and {x.player for x in found if x.gain > 0} == disobeying:
                return

    def details(self) -> dict[str, object]:
        return super().details() | {"joint": plain(self.joint)}

    def _reasons(self, picked: tuple[int, ...]) -> Iterator[str]:
        game = self.game
        for player in sorted((0, 1), key=lambda p: p + 1 not in self.right):
            lines, parts = (zip(*self.joint) if player else self.joint), []
            for told, line in enumerate(lines):
                paid = game.against(player, tuple(chance / sum(line) for chance in line))
                kept, left = number(paid[told]), number(paid[1 - told])
                parts.append(f"told {game.names(player)[told]}, {kept} beats {left}")
            obeys = f"{game.player(player)} obeys: {'; '.join(parts)}, on average."
            yield from_advice(game, self.joint, player) or obeys


@dataclass(frozen=True)
class Practice(Tabular):
    code: str
    problems: tuple[Problem, ...]

    def records(self) -> Iterator[Record]:
        for n, x in enumerate(self.problems, 1):
            yield {"number": n, "kind": x.KIND, "question": x.question, "answer": x.answer}

    def to_json(self) -> dict[str, Any]:
        """What `practice --json` prints."""
        problems = [{**row, **x.details()} for row, x in zip(self.records(), self.problems)]
        return {"code": self.code, "problems": problems}


def practice(code: str = "today", count: int = LENGTH) -> Practice:
    """Make the problems for a code. A larger `count` gives the same problems first."""
    code, problems = plain_code(code), list[Problem]()
    kinds = PureProblem, TreeProblem, MixedProblem, RefereeProblem
    for n in range(require_whole("The number of problems", count, 1, MAX_PROBLEMS)):
        dice, place = CodeDice(f"{code} {n}"), n % LENGTH
        problems.append(kinds[place if place < len(kinds) else dice.below(3)](dice))
    return Practice(code, tuple(problems))
