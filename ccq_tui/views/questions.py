"""A handout's questions, each with its worked solution, and those that it asks about a tree."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from math import prod
from typing import NamedTuple

from rich.text import Text

from ccq_tui.engine.api.solving import solve
from ccq_tui.engine.continuous.game import ContinuousGame
from ccq_tui.engine.core.numbers import fitted_text
from ccq_tui.engine.core.text import listed, plural
from ccq_tui.engine.crowd.game import Crowd
from ccq_tui.engine.many.game import ManyTable
from ccq_tui.engine.tree.bayesian import Supported
from ccq_tui.engine.tree.equilibrium import Equilibrium, NashOutcome
from ccq_tui.engine.tree.game import CHANCE, Tree
from ccq_tui.engine.tree.solution import TreeSolution
from ccq_tui.views.look import LIGHT
from ccq_tui.views.solved import view_of
from ccq_tui.views.table.answers import TableAnswer
from ccq_tui.views.tree import why
from ccq_tui.views.tree import words as tree_words

ALL, SOME = 6, 4  # With more than ALL answers, only SOME are asked for.
_SETS = 24  # the most information sets whose moves an answer lists
TOPICS = (
    "dominance", "weak", "pure", "nash", "value", "correlated", "pareto", "stable", "grim",
    "parameter", "optimum", "size", "strategies", "induction", "perfect",
)  # fmt: skip
_UNASKED = "egalitarian", "nash Best replies"  # the keys of answers to other questions
_ASKED = {
    "dominance": "Which strategies survive iterated dominance?",
    "nash": "Find the Nash equilibria.",
    "pure": "If nobody mixes, how many choose what in equilibrium?",
    "correlated": "Find a correlated equilibrium with the best total.",
    "optimum": "What would be best for the players as a whole?",
    "size": "How do the equilibria change with the number of players?",
}


class Question(NamedTuple):
    """One that is not `usual` is asked only if its `topic` is named."""

    topic: str
    text: str
    working: Callable[[], Iterable[Text]]
    usual: bool = True


def steps(working: Iterable[Text]) -> Iterator[Text]:
    return (Text(f" {line.plain.rstrip()}") for line in working if line.plain.strip())


def conclusion(*answers: str) -> list[Text]:
    """Several answers have a line each."""
    lines = [f"{answer.removesuffix('.')}." for answer in answers]
    if len(lines) > 1:
        return [Text("Answer:", "bold"), *(Text(f" {line}", "bold") for line in lines)]
    return [Text(f"Answer: {lines[0] if lines else 'None.'}", "bold")]


def tree_questions(tree: Tree) -> Iterator[Question]:
    solution, words = TreeSolution(tree), tree_words.TreeWords(tree, LIGHT, 40)
    induction, perfect = solution.induction, solution.subgame_perfect or ()
    outcomes = [x for x in solution.outcomes or () if x.is_perfect is not None]
    if not solution.nash_complete and not any(x.is_bayesian is False for x in outcomes):
        outcomes = []  # There is nothing to tell apart.

    def said(found: Iterable[Equilibrium]) -> list[str]:
        return [f"{plans(x)}, paying {words.payoffs(x.payoffs).plain}" for x in found]

    def plans(play: Equilibrium) -> str:
        """Off the path too, unless the tree is large."""
        keys = [key for key in tree.members if key in play.profile]
        keys = sorted(play.played if len(keys) > _SETS else keys, key=lambda x: tree.sets[x].player)
        return play.moves_text(keys, _SETS) or play.summary

    def counted() -> Iterator[Text]:
        yield Text("A pure strategy names a move at each of a player's information sets.")
        counts = [[len(tree.sets[key].moves) for key in keys] or [1] for keys in tree.own_sets]
        for name, own in zip(tree.names, counts):
            yield Text(f" {name} has {' × '.join(map(str, own))}.")
        yield from conclusion(
            listed([f"{prod(x):,} for {name}" for name, x in zip(tree.names, counts)])
        )

    def checked(found: list[NashOutcome]) -> Iterator[Text]:
        for outcome, text in zip(found, texts := said(x.shown for x in found)):
            yield Text(f"Consider {text}.")
            yield from steps(why.outcome(solution, outcome, words))
        yield from conclusion(*(text + _verdict(x) for text, x in zip(texts, found)))

    def backwards() -> Iterator[Text]:
        assert induction
        yield Text("Start with the last moves, and work back to the start.")
        yield from steps(why.induction_step(induction, node, words) for node in induction.order)
        yield from conclusion(*dict.fromkeys(said(perfect)))

    def valued(optimal: Equilibrium) -> Iterator[Text]:
        yield from steps(why.optimal(solution, optimal, words))
        yield from conclusion(f"The value to {tree.names[0]} is {words.number(optimal.payoffs[0])}")

    optimal = None if induction else solution.optimal
    by_induction = bool(induction) and len({x.payoffs for x in perfect}) <= SOME
    text = "How many pure strategies does each player have?"
    yield Question("strategies", text, counted, not (optimal or outcomes or perfect))
    if optimal:
        text = "Find the value, and optimal play for each player."
        yield Question("value", text, partial(valued, optimal))
    if by_induction:
        yield Question("induction", "Solve it by backward induction.", backwards)
    if outcomes:
        text = "Find every Nash outcome."
        if len(outcomes) > ALL or not solution.nash_complete or not _are_all(outcomes, solution):
            outcomes = outcomes[:SOME]
            text = f"Find {plural(len(outcomes), 'Nash outcome')}."
        if all(x.signalling for x in outcomes):
            text += " Which pool or separate, which beliefs off the path sustain them, and which "
            text += "pass the intuitive criterion?"
        else:
            text += " Which are subgame perfect, and which rest on what threat?"
            text += "" if tree.perfect_information else " Which are perfect Bayesian?"
        yield Question("nash", text, partial(checked, outcomes), not optimal)
    if perfect:
        sound = [x for x in outcomes if x.perfect and isinstance(x.bayesian, Supported)]
        one = partial(checked, sound[:1] or [NashOutcome(perfect[:1], perfect[0], None, None)])
        private = not induction and tree.mover(0).player == CHANCE
        text = f"Find a {'Bayesian Nash' if private else 'subgame perfect'} equilibrium."
        yield Question("perfect", text, one, not (optimal or by_induction or outcomes))


def _verdict(outcome: NashOutcome) -> str:
    if outcome.threat:
        return ". It rests on an empty threat"
    if outcome.signalling:
        return (
            f". It {'passes' if outcome.signalling.intuitive else 'fails'} the intuitive criterion"
        )
    if outcome.bayesian:
        also = "and" if isinstance(outcome.bayesian, Supported) else "but not"
        return f". It is subgame perfect, {also} perfect Bayesian"
    return ". It is subgame perfect" if outcome.perfect else ""


def _are_all(outcomes: list[NashOutcome], solution: TreeSolution) -> bool:
    """Whether these are all the outcomes. If two share a strategy, a continuum joins them."""
    seen: dict[object, int] = {}
    return len(outcomes) == len(solution.outcomes or ()) and all(
        seen.setdefault((player, *map(x.profile.get, keys)), number) == number
        for number, outcome in enumerate(outcomes)
        for x in outcome.equilibria
        for player, keys in enumerate(solution.game.own_sets)
    )


def other_questions(game: ManyTable | Crowd | ContinuousGame) -> Iterator[Question]:
    """About a many-player table, a crowd or a game in real numbers."""
    found = [x for x in view_of(game).answers(solve(game), LIGHT, 40) if x.why]
    for topic, text in _ASKED.items():
        answers = [x for x in found if x.topic == topic and not x.key.startswith(_UNASKED)]
        if topic == "nash" and len(points := [x for x in answers if x.mark]) > ALL:
            text, answers = f"Find {SOME} equilibria. There are more.", points[:SOME]
        elif topic == "nash" and game.KIND == "crowd":
            text = "Find the equilibria in which all play alike."
        elif topic == "nash" and game.KIND == "continuous game":
            kind = "subgame perfect" if game.in_turn else "Nash"
            text = f"Find the pure {kind} equilibria, from each player's first-order condition."
        if answers and game.KIND == "continuous game":
            yield Question(topic, text, partial(_derived, answers), any(x.mark for x in answers))
        elif answers:
            yield Question(topic, text, partial(_worked, answers), topic != "size")


def _derived(answers: list[TableAnswer]) -> Iterator[Text]:
    """The working leads to the answer, which comes last. Its formulas stay marked."""
    for number, answer in enumerate(points := [x for x in answers if x.mark], 1):
        yield from [Text(f"Solution {number}:")] if len(points) > 1 else []
        yield from (answer.why or list)()
    yield Text("Answer:", "bold")
    for answer in answers:
        paid = ", ".join(fitted_text(x, 40) for x in answer.payoffs or ())
        rest = f": {answer.detail}" * bool(answer.detail) + f", paying {paid}" * bool(paid)
        yield Text.assemble(" ", answer.text, rest, style="bold" if answer.mark else "")


def _worked(answers: list[TableAnswer]) -> Iterator[Text]:
    said = []
    for answer in answers:
        text = ": ".join(filter(None, [answer.text.plain.replace("\n", "; "), answer.detail]))
        paid = ", ".join(fitted_text(x, 40) for x in answer.payoffs or ())
        said.append(f"{text}, paying {paid}" if paid else text)
        if answer.why and (working := list(steps(answer.why()))):
            yield Text(f"Consider {text}." if answer.payoffs else f"{text}:")
            yield from working
    yield from conclusion(*said)
