"""A tree's answers as a list, each with its verdict."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial

from rich.text import Text

from ccq_tui.engine.tree.bayesian import Unsupported
from ccq_tui.engine.tree.equilibrium import Equilibrium, NashOutcome
from ccq_tui.engine.tree.game import CHANCE
from ccq_tui.engine.tree.solution import TreeSolution
from ccq_tui.views.look import LIGHT
from ccq_tui.views.tree import why
from ccq_tui.views.tree.strategies import dominance_text
from ccq_tui.views.tree.words import TreeWords

_LONG, _BELIEFS = 12, 2  # outcomes, and the beliefs off the path that fit beside one
_WORK = 500_000  # nodes, over all the equilibria that are listed
_MISSING = {
    "value": "No value.",
    "both": "There may be other equilibria.",
    "nash": "Not all Nash equilibria are listed.",
    "subgame_perfect": "There may be more subgame perfect equilibria.",
    "threats": "Which are subgame perfect is not always decided.",
    "beliefs": "Which are perfect Bayesian is not always decided.",
    "signalling": "The intuitive criterion is not decided.",
    "grid": "",
}


@dataclass(frozen=True)
class TreeAnswer:
    text: Text
    equilibrium: Equilibrium | None = None
    why: Callable[[], Iterable[Text]] | None = None


def answers(solution: TreeSolution, words: TreeWords, most: int = 500) -> Iterator[TreeAnswer]:
    """The subgame perfect outcomes first, and at the end whatever is missing, with the reason."""
    tree, look, most = solution.game, words.look, min(most, 1 + _WORK // solution.game.nodes)
    for slip in tree.warnings:
        yield TreeAnswer(Text(slip, look.bad))
    if tree.sheet and tree.sheet.rule and (dominant := solution.dominant):
        yield TreeAnswer(dominance_text(dominant, words), dominant)
    if (optimal := solution.optimal) and not tree.perfect_information:
        value = f"The value to {tree.names[0]} is {words.number(optimal.payoffs[0])}"
        play = f": optimal play is {optimal.summary}" if tree.nodes < 1000 else ""
        text = Text.assemble((value, f"bold {look.good}"), play)
        yield TreeAnswer(text, optimal, partial(why.optimal, solution, optimal, words))
    found = _equilibria(solution)
    if optimal and not tree.perfect_information and not solution.nash_complete and len(found) <= 1:
        found = []  # It would only repeat the value.
    alike: dict[object, list[Equilibrium]] = {}
    for outcome in found[:most]:
        alike.setdefault((outcome.shown.summary, outcome.shown.payoffs), []).append(outcome.shown)
    differing = {same: _differing(others) for same, others in alike.items()}
    for outcome in found[:most]:
        shown = outcome.shown
        text = Text.assemble((shown.summary, "bold"), "  ", words.payoffs(shown.payoffs), "  ")
        text += _verdict(solution, outcome, words)
        if keys := [x for x in differing[shown.summary, shown.payoffs] if x in shown.profile]:
            text.append(f" (with {shown.moves_text(keys, 10)})")
        yield TreeAnswer(text, shown, partial(why.outcome, solution, outcome, words))
    if found[most:]:
        more = f"And {len(found) - most:,} more. ccq-tui solve --all lists up to 500."
        yield TreeAnswer(Text(more, look.muted))
    for note in _notes(solution, bool(found)):
        yield TreeAnswer(Text(note, look.muted))


def _differing(alike: list[Equilibrium]) -> list[int]:
    """The sets at which they do not all play the same."""
    first, *others = (x.profile for x in alike)
    return [
        key for key in alike[0].tree.members if any(x.get(key) != first.get(key) for x in others)
    ]


def _notes(solution: TreeSolution, listed: bool) -> list[str]:
    """What is missing, and why. A reason is given only once."""
    notes = solution.notes
    if not listed and not solution.optimal:
        return [f"It is not solved. {notes.get('value') or notes['subgame_perfect']}"]
    if not listed:
        return [f"Other equilibria are not listed. {notes['nash']}"]
    if "nash" in notes and notes["nash"] == notes.get("subgame_perfect"):
        notes = {"both" if x == "nash" else x: notes[x] for x in notes if x != "subgame_perfect"}
    return [f"{lead} {notes[part]}".lstrip() for part, lead in _MISSING.items() if part in notes]


def first_equilibrium(solution: TreeSolution) -> Equilibrium | None:
    listed = answers(solution, TreeWords(solution.game, LIGHT), 1)
    return next((x.equilibrium for x in listed if x.equilibrium), None)


def _equilibria(solution: TreeSolution) -> list[NashOutcome]:
    """Each outcome, once for each perfect equilibrium that has it.

    In a signalling game once is enough, as its beliefs cover the replies off the path.
    So it is where hidden moves give too many to list.
    """
    outcomes, found, more = solution.outcomes or (), [], []
    paid = {outcome.shown.payoffs for outcome in outcomes}
    perfect: dict[object, list[Equilibrium]] = {outcome.shown.ending: [] for outcome in outcomes}
    for x in solution.subgame_perfect or ():
        if x.payoffs in paid and x.ending in perfect:
            perfect[x.ending].append(x)
        else:
            more.append(NashOutcome((x,), x, None, None))
    once = not (solution.game.perfect_information or solution.subgame_perfect_complete)
    for outcome in outcomes:
        each = [] if once or outcome.signalling else perfect[outcome.shown.ending]
        variants = [replace(outcome, perfect=x) for x in each]
        found += sorted(variants, key=_sensible_first) if variants else [outcome]
    if len(found) + len(more) > _LONG:  # Of many, those without a mix are wanted first.
        found, more = sorted(found + more, key=lambda x: len(x.shown.ending)), []
    return sorted(found + more, key=_soundest_first)


def _soundest_first(outcome: NashOutcome) -> tuple[bool, bool, bool]:
    unintuitive = bool(outcome.signalling and not outcome.signalling.intuitive)
    return not outcome.perfect, outcome.is_bayesian is False, unintuitive


def _sensible_first(outcome: NashOutcome) -> tuple[bool, bool]:
    """Sensible equilibria come first, and of those, the pure ones."""
    return bool(outcome.senseless), any(1 not in mix for mix in outcome.shown.profile.values())


def _verdict(solution: TreeSolution, outcome: NashOutcome, words: TreeWords) -> Text:
    look = words.look
    if threat := outcome.threat:
        return Text.assemble(("needs an empty threat", look.bad), f": {threat}")
    if signals := outcome.signalling:
        beliefs = [x for x in signals.off_path if bool(x.regions) == signals.sustained]
        more = "; ".join(map(words.off_path, beliefs[:_BELIEFS]))
        more += "; …" if len(beliefs) > _BELIEFS else ""
        if not signals.sustained:
            return Text.assemble(
                (f"{signals.kind}, but not perfect Bayesian", look.bad), f": {more}"
            )
        test = "and intuitive" if signals.intuitive else "but not intuitive"
        return Text.assemble(
            (f"{signals.kind}, perfect Bayesian {test}", look.good), more and f": {more}"
        )
    if not outcome.perfect:
        return Text("a Nash equilibrium")
    if solution.game.perfect_information:
        return Text(f"subgame perfect{', and the value' if solution.optimal else ''}", look.good)
    tree = solution.game
    if tree.mover(0).player == CHANCE and len(outcome.shown.played) == len(tree.members):
        return Text("a Bayesian Nash equilibrium, and perfect Bayesian", look.good)
    text = Text.assemble(("subgame perfect", look.good))
    doubt = outcome.senseless and words.senseless(outcome.senseless)
    if isinstance(outcome.bayesian, Unsupported):
        text.append(", but not perfect Bayesian", look.bad)
        text.append(f": {doubt or words.unsupported(outcome.bayesian)}")
    elif doubt:
        text.append(f", but {doubt}")
    elif outcome.bayesian:
        text.append(", and a perfect Bayesian outcome", look.good)
    return text
