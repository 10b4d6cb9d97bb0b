"""The kinds of practice problem. Each explains a wrong answer by who would deviate from it."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterator
from fractions import Fraction
from typing import Any, ClassVar, NamedTuple

from ccq_tui.engine.core.errors import InputError
from ccq_tui.engine.core.text import quoted
from ccq_tui.engine.table.checker import probability
from ccq_tui.engine.table.game import Matrix, MatrixGame
from ccq_tui.engine.table.solution import Solution
from ccq_tui.engine.teaching.deviations import cell_name, from_advice, from_cell
from ccq_tui.engine.teaching.goal import number
from ccq_tui.engine.tree.game import Tree
from ccq_tui.engine.tree.induction import Induction


class Marking(NamedTuple):
    """`given` is the answer in words."""

    right: bool
    given: str
    reasons: tuple[str, ...]


class Problem(ABC):
    """With `options`, an answer is the number of one option, or of several if `many`."""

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

    def __init__(self, game: MatrixGame) -> None:
        self.game, self.options = game, tuple(cell_name(game, cell) for cell in game.cells())
        self.right = tuple(map(game.cells().index, Solution(game).pure))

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

    def __init__(self, game: MatrixGame, player: int) -> None:
        self.game, self.player = game, player
        self.chance = Solution(game).nash[0].mixes[player][0]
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
        try:  # No answer has a denominator above 6, so the examples give none away.
            chance = probability(text := str(answer).strip())
        except InputError as error:
            raise InputError(f"Type a chance such as 3/7 or 0.45: {error}.") from None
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

    def __init__(self, game: Tree) -> None:
        self.game, self._induction = game, Induction(game)
        self.leaves = [node for node in range(game.nodes) if not game.children[node]]
        self.options = tuple(self._path(leaf) for leaf in self.leaves)
        reached = self._induction.outcomes[0][0]
        self.right = ([game.payoffs[leaf] for leaf in self.leaves].index(reached),)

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

    def __init__(self, game: MatrixGame, joint: Matrix) -> None:
        self.game, self.joint = game, joint
        self.right = (next((p + 1 for p in (0, 1) if from_advice(game, joint, p)), 0),)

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
