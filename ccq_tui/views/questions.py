"""What to ask about a game, and the working that answers it."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from rich.text import Text

from ccq_tui.engine.matrix.game import MatrixGame
from ccq_tui.engine.matrix.solution import Solution
from ccq_tui.engine.tree.game import Tree
from ccq_tui.engine.tree.solution import TreeSolution
from ccq_tui.views.look import LIGHT
from ccq_tui.views.matrix import answers as tables
from ccq_tui.views.matrix.sweep import sweep_lines
from ccq_tui.views.matrix.words import Words
from ccq_tui.views.tree import answers as trees
from ccq_tui.views.tree import words as tree_words
from ccq_tui.views.tree.why import induction_step

_WORKED, _LISTED, _LINES = 4, 20, 30  # answers, answers, and lines of working for each


class Question(NamedTuple):
    text: str
    working: Callable[[], Iterable[Text]]


def setting_of(game: MatrixGame | Tree) -> str:
    """A story's second line gives the answer away, so only its first is told."""
    if isinstance(game, Tree):
        sets = "" if game.perfect_information else " Nodes with one label are an information set."
        told = f"Payoffs are to {', '.join(game.names)}, in that order.{sets}"
        return " ".join([*game.story.splitlines()[:1], told])
    sheet, row, column = game.sheet, game.player(0), game.player(1)
    told = f"{row} picks a row and {column} a column, at once. {row}'s payoff comes first."
    if sheet and sheet.rule:
        told = f"{row} chooses from the first range and {column} from the second, at once. "
        told += f"The last line pays {row}" + (
            f", and likewise {column} with the choices swapped."
            if len(sheet.parsed_rule.payoffs) == 1
            else f" and then {column}."
        )
    values = [f"Take {', '.join(sheet.settings)}."] if sheet and sheet.names else []
    return " ".join([*(sheet.story.splitlines()[:1] if sheet else ()), told, *values])


def table_questions(game: MatrixGame) -> Iterator[Question]:
    solution, words = Solution(game), Words(game, digits=40)

    def worked(part: str, *keys: str) -> Callable[[], Iterator[Text]]:
        def lines() -> Iterator[Text]:
            found = [
                x for x in tables.PARTS[part](solution, words, LIGHT) if x.key.startswith(keys)
            ]
            count = 0
            for answer in found:
                count += answer.why is not None
                paid = f", paying {words.pair(answer.payoffs)}" if answer.payoffs else ""
                if count <= _LISTED or answer.is_note:
                    yield Text(answer.text.plain.replace("\n", "; ") + paid, "bold")
                yield from (
                    _steps(answer.why())
                    if answer.why and count <= (_WORKED if game.size < 65 else 1)
                    else ()
                )
            yield from [Text(f"And {count - _LISTED:,} more.")] if count > _LISTED else ()

        return lines

    yield Question(
        "Remove strictly dominated strategies, round by round. Is any other weakly dominated?",
        worked("other", "domina", "weak", "no dominance"),
    )
    few = solution.nash_complete and len(solution.nash) <= _WORKED + 1
    yield Question(
        "Find every Nash equilibrium, pure or mixed."
        if few
        else "Find four Nash equilibria, or as many as you can.",
        worked("nash", ""),
    )
    if game.constant_sum:
        yield Question(
            "What is the value, and how is each player sure of it?", worked("other", "security")
        )
    elif game.size <= 9:
        yield Question(
            "A referee advises each player in private. Find the correlated equilibrium with the "
            "best total, and check that nobody gains by disobeying.",
            worked("correlated", "utilitarian"),
        )
    for name in (
        game.sheet.names[-1:] if game.sheet and game.sheet.cells and game.shape == (2, 2) else ()
    ):
        yield Question(
            f"How do the equilibria depend on {name}, if nothing else changes?",
            lambda name=name: sweep_lines(solution.sweep(name), words, LIGHT),  # type: ignore[misc]
        )


def tree_questions(tree: Tree) -> Iterator[Question]:
    solution, words = TreeSolution(tree), tree_words.Words(tree, LIGHT, 40)

    def worked() -> Iterator[Text]:
        for number, answer in enumerate(trees.answers(solution, words, _LISTED)):
            yield Text(answer.text.plain.replace("  ", "; "), "bold")
            yield from _steps(answer.why()) if answer.why and number < _WORKED else ()

    if induction := solution.induction:
        yield Question(
            "Solve it by backward induction.",
            lambda: (induction_step(induction, node, words) for node in induction.order),
        )
    if solution.optimal and not induction:
        yield Question("Find the value, and optimal play for each player.", worked)
    elif solution.outcomes and any(outcome.signalling for outcome in solution.outcomes):
        yield Question(
            "Which equilibria pool or separate, and which beliefs off the path sustain them?",
            worked,
        )
    elif solution.outcomes:
        yield Question(
            "Find the Nash outcomes. Which are subgame perfect, and which rest on what threat?",
            worked,
        )
    else:
        yield Question("What do the subgame perfect equilibria pay?", worked)


def _steps(working: Iterable[Text]) -> Iterator[Text]:
    """A long working keeps its start, and its conclusion."""
    lines = [Text(f" {line.plain.rstrip()}") for line in working if line.plain.strip()]
    yield from lines if len(lines) <= _LINES else [*lines[: _LINES // 2], Text(" …"), *lines[-3:]]
