"""A tree's answers as a list, each with its verdict."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial

from rich.text import Text

from ccq_tui.engine.tree.equilibrium import Equilibrium, NashOutcome
from ccq_tui.engine.tree.solution import TreeSolution
from ccq_tui.views.look import LIGHT
from ccq_tui.views.tree import why
from ccq_tui.views.tree.strategies import dominance_text
from ccq_tui.views.tree.words import TreeWords

_WORK = 500_000  # nodes, over all the equilibria that are listed
_MISSING = {
    "value": "No value.",
    "nash": "Nash equilibria are not listed.",
    "subgame_perfect": "Subgame perfect equilibria are not listed.",
    "threats": "Which are subgame perfect is not always decided.",
}
_CUT = {
    "nash": "Not all Nash equilibria are listed.",
    "subgame_perfect": "There may be more subgame perfect equilibria.",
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
    alike: dict[object, list[Equilibrium]] = {}
    for outcome in found[:most]:
        alike.setdefault((outcome.shown.summary, outcome.shown.payoffs), []).append(outcome.shown)
    for outcome in found[:most]:
        shown = outcome.shown
        text = Text.assemble((shown.summary, "bold"), "  ", words.payoffs(shown.payoffs), "  ")
        text += _verdict(solution, outcome, words)
        others = alike[shown.summary, shown.payoffs]
        planned = (key for key in tree.members if key in shown.profile) if others[1:] else ()
        if keys := [key for key in planned if len({x.profile.get(key) for x in others}) > 1]:
            text.append(f" (with {shown.moves_text(keys, 10)})")
        yield TreeAnswer(text, shown, partial(why.outcome, solution, outcome, words))
    if found[most:]:
        yield TreeAnswer(
            Text(
                f"And {len(found) - most:,} more. ccq-tui solve --all lists up to 500.", look.muted
            )
        )
    leads = _MISSING | {part: lead for part, lead in _CUT.items() if getattr(solution, part)}
    notes = [(lead, solution.notes[part]) for part, lead in leads.items() if part in solution.notes]
    if not found and len(notes) > 1:  # The first reason is the one that matters.
        part = "nash" if optimal else "subgame_perfect"
        cause = solution.notes.get("value") or solution.notes[part]
        notes = [("Other equilibria are not listed." if optimal else "It is not solved.", cause)]
    for lead, note in notes:
        yield TreeAnswer(Text(f"{lead} {note}", look.muted))
    if "grid" in solution.notes:
        yield TreeAnswer(Text(solution.notes["grid"], look.muted))


def first_equilibrium(solution: TreeSolution) -> Equilibrium | None:
    listed = answers(solution, TreeWords(solution.game, LIGHT), 1)
    return next((x.equilibrium for x in listed if x.equilibrium), None)


def _equilibria(solution: TreeSolution) -> list[NashOutcome]:
    """Each outcome, once for each perfect equilibrium that has it.

    In a signalling game once is enough, as its beliefs cover the replies off the path.
    """
    outcomes, found = solution.outcomes or (), []
    paid = {outcome.shown.payoffs for outcome in outcomes}
    perfect: dict[object, list[Equilibrium]] = {outcome.shown.ending: [] for outcome in outcomes}
    for x in solution.subgame_perfect or ():
        if x.payoffs in paid and x.ending in perfect:
            perfect[x.ending].append(x)
        else:
            found.append(NashOutcome((x,), x, None, None))
    for outcome in outcomes:
        each = [] if outcome.signalling else perfect[outcome.shown.ending]
        variants = [replace(outcome, perfect=x) for x in each]
        found += sorted(variants, key=_sensible_first) if variants else [outcome]
    return found


def _sensible_first(outcome: NashOutcome) -> tuple[bool, bool]:
    """Sensible equilibria come first, and of those, the pure ones."""
    return bool(outcome.senseless), any(1 not in mix for mix in outcome.shown.profile.values())


def _verdict(solution: TreeSolution, outcome: NashOutcome, words: TreeWords) -> Text:
    look = words.look
    if threat := outcome.threat:
        return Text.assemble(("needs an empty threat", look.bad), f": {threat}")
    if signals := outcome.signalling:
        beliefs = [x for x in signals.off_path if bool(x.regions) == signals.sustained]
        lead = ": " if signals.sustained else ", but "
        more = lead + "; ".join(map(words.off_path, beliefs)) if beliefs else ""
        return Text.assemble((signals.kind, look.good if signals.sustained else look.bad), more)
    if not outcome.perfect:
        return Text("a Nash equilibrium")
    value = ", and the value" if solution.optimal and solution.game.perfect_information else ""
    doubt = f", but {words.senseless(outcome.senseless)}" if outcome.senseless else ""
    return Text.assemble((f"subgame perfect{value}", look.good), doubt)
