"""What to ask about a game, and the working that answers it."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from itertools import combinations
from math import prod
from typing import NamedTuple

from rich.text import Text

from ccq_tui.engine.catalogue.sheet import Sheet
from ccq_tui.engine.core.errors import InputError
from ccq_tui.engine.core.text import plural
from ccq_tui.engine.table.dominance import MAX_MIXED_CELLS
from ccq_tui.engine.table.game import MatrixGame
from ccq_tui.engine.table.solution import Solution
from ccq_tui.engine.tree.equilibrium import NashOutcome
from ccq_tui.engine.tree.game import Tree
from ccq_tui.engine.tree.solution import TreeSolution
from ccq_tui.views.look import LIGHT
from ccq_tui.views.sweep import sweep_lines
from ccq_tui.views.table import answers as tables
from ccq_tui.views.table.words import TableWords
from ccq_tui.views.tree import why
from ccq_tui.views.tree import words as tree_words

_ALL, _SOME = 6, 4  # With more answers than the first, only so many are asked for.
_LINES = 30  # of working on dominance


class Question(NamedTuple):
    text: str
    working: Callable[[], Iterable[Text]]


def setting_of(game: MatrixGame | Tree) -> str:
    """A story's second line gives the answer away, so only its first is told."""
    if isinstance(game, Tree):
        sets = "" if game.perfect_information else " Nodes with one label are an information set."
        told = f"Payoffs are to {', '.join(game.names)}, in that order.{sets}"
        return " ".join([*game.story.splitlines()[:1], told])
    sheet, row, column = Sheet.of(game), game.player(0), game.player(1)
    told = f"{row} picks a row and {column} a column, at once. {row}'s payoff comes first."
    if sheet.rule:
        told = f"{row} chooses from the first range and {column} from the second, at once. "
        swapped = f", and likewise {column} with the choices swapped."
        first, *second = sheet.parsed_rule.payoff_names or ["The last line"]
        other = f", and {second[0]} pays {column}." if second else f" and then {column}."
        told += f"{first} pays {row}{other if sheet.parsed_rule.payoffs[1:] else swapped}"
    values = [f"Take {', '.join(sheet.settings)}."] if sheet.names else []
    return " ".join([*sheet.story.splitlines()[:1], told, *values])


def table_questions(game: MatrixGame) -> Iterator[Question]:
    """Only what the key can answer in full is asked."""
    solution, words = Solution(game), TableWords(game, digits=100)

    def worked(part: str, key: str, most: int = _ALL) -> Iterator[Text]:
        found = tables.PARTS[part](solution, words, LIGHT)
        for answer in [x for x in found if x.why and x.key.startswith(key)][:most]:
            paid = f", paying {words.pair(answer.payoffs)}" if answer.payoffs else ""
            yield Text(answer.text.plain.replace("\n", "; ").removeprefix("† ") + paid, "bold")
            yield from _steps(answer.why() if answer.why else ())

    def removal() -> list[Text]:
        lines = list(worked("other", "dominance"))
        return lines if len(lines) <= _LINES else [*lines[: _LINES // 2], Text(" …"), *lines[-2:]]

    if prod(map(len, solution.survivors)) <= MAX_MIXED_CELLS:
        yield Question("Which strategies survive iterated strict dominance?", removal)
    if solution.dominance.complete:
        text = "Which of the survivors are weakly dominated in the whole table?"
        yield Question(text, partial(_weakly_dominated, solution, words))
    if solution.nash_complete and len(solution.nash) <= _ALL:
        text = "Find every Nash equilibrium, pure or mixed."
        yield Question(text, lambda: [*worked("nash", "nash"), *_continua(solution, words)])
    elif count := min(len(solution.nash), _SOME):
        text = f"Find {plural(count, 'Nash equilibrium', 'Nash equilibria')}."
        yield Question(text, partial(worked, "nash", "nash", count))
    if game.constant_sum:
        text = "What is the value, and how is each player sure of it?"
        yield Question(text, partial(worked, "other", "security"))
    elif game.size <= 9:
        yield Question(
            "A referee advises each player in private. Find a correlated equilibrium with the "
            "best total, and check that nobody gains by disobeying.",
            partial(worked, "correlated", "utilitarian"),
        )
    if game.sheet and game.sheet.names and game.sheet.cells and game.shape == (2, 2):
        with suppress(InputError):
            if (sweep := solution.sweep(name := game.sheet.names[-1])).regimes:
                text = f"How do the equilibria depend on {name}, if nothing else changes?"
                yield Question(text, partial(sweep_lines, sweep, LIGHT))


def _weakly_dominated(solution: Solution, words: TableWords) -> list[Text]:
    return [
        Text(f"{words.strategy(x.player, x.strategy)}, by {words.mix(x.player, x.by)}.")
        for x in solution.dominance.weak
        if x.strategy in solution.survivors[x.player]
    ] or [Text("None.")]


def _continua(solution: Solution, words: TableWords) -> Iterator[Text]:
    """The maximal Nash subsets: mixes of each player's, of which every pair is an equilibrium."""
    pairs = [nash.mixes for nash in solution.nash]
    rows, columns = (list(dict.fromkeys(side)) for side in zip(*pairs))
    subsets = {}
    for size in range(1, len(rows) + 1):
        for own in combinations(rows, size):
            if other := tuple(y for y in columns if all((x, y) in pairs for x in own)):
                subsets[other] = own  # The largest comes last.
    for other, own in subsets.items():
        row, column = (
            ("any blend of " if mixes[1:] else "")
            + " and ".join(f"({words.mix(player, mix)})" for mix in mixes)
            for player, mixes in enumerate((own, other))
        )
        if own[1:] or other[1:]:
            first, second = map(solution.game.player, (0, 1))
            yield Text(f"A continuum: {first} plays {row}; {second} plays {column}", "bold")


def tree_questions(tree: Tree) -> list[Question]:
    solution, words = TreeSolution(tree), tree_words.TreeWords(tree, LIGHT, 40)
    induction, perfect, found = solution.induction, solution.subgame_perfect or (), []

    def worked(outcomes: Iterable[NashOutcome]) -> Iterator[Text]:
        for outcome in outcomes:
            paid = words.payoffs(outcome.shown.payoffs).plain
            yield Text(f"{outcome.shown.summary}, paying {paid}", "bold")
            yield from _steps(why.outcome(solution, outcome, words))

    if (optimal := solution.optimal) and not induction:
        value = Text(f"The value to {tree.names[0]} is {words.number(optimal.payoffs[0])}", "bold")
        text = "Find the value, and optimal play for each player."
        return [Question(text, lambda: [value, *_steps(why.optimal(solution, optimal, words))])]
    if induction and len({x.payoffs for x in perfect}) <= _SOME:
        steps = (why.induction_step(induction, node, words) for node in induction.order)
        found.append(Question("Solve it by backward induction.", partial(list, steps)))
    if outcomes := [x for x in solution.outcomes or () if x.is_perfect is not None]:
        text = "Find every Nash outcome."
        if outcomes[_ALL:] or not _are_all(outcomes, solution):
            outcomes = outcomes[:_SOME]
            text = f"Find {plural(len(outcomes), 'Nash outcome')}."
        if all(x.signalling for x in outcomes):
            text += " Which pool or separate, and which beliefs off the path sustain them?"
        else:
            text += " Which are subgame perfect, and which rest on what threat?"
        found.append(Question(text, partial(worked, outcomes)))
    if perfect and not found:
        one = [NashOutcome(perfect[:1], perfect[0], None, None)]
        return [Question("Find a subgame perfect equilibrium.", partial(worked, one))]
    plans = (prod(len(tree.sets[key].moves) for key in keys) for keys in tree.own_sets)
    counts = [Text(f"{name} has {count:,}.") for name, count in zip(tree.names, plans)]
    return found or [Question("How many pure strategies does each player have?", lambda: counts)]


def _are_all(outcomes: list[NashOutcome], solution: TreeSolution) -> bool:
    """Whether these are all the outcomes. If two share a strategy, a continuum joins them."""
    seen: dict[object, int] = {}
    return len(outcomes) == len(solution.outcomes or ()) and all(
        seen.setdefault((player, *map(x.profile.get, keys)), number) == number
        for number, outcome in enumerate(outcomes)
        for x in outcome.equilibria
        for player, keys in enumerate(solution.game.own_sets)
    )


def _steps(working: Iterable[Text]) -> Iterator[Text]:
    return (Text(f" {line.plain.rstrip()}") for line in working if line.plain.strip())
