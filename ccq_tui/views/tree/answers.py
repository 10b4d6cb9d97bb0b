"""A tree's answers as a list, each with its verdict."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from difflib import get_close_matches
from functools import partial
from itertools import islice

from rich.text import Text

from ccq_tui.engine.text import plural
from ccq_tui.engine.tree.equilibrium import Equilibrium, Outcome
from ccq_tui.engine.tree.game import Tree
from ccq_tui.engine.tree.solution import TreeSolution
from ccq_tui.views.tree import why
from ccq_tui.views.tree.words import Words

_WORK = 500_000  # nodes, over all the equilibria that are listed
_MISSING = {
    "value": "No value.",
    "nash": "Nash equilibria are not listed.",
    "subgame_perfect": "Subgame perfect equilibria are not listed.",
    "threats": "Which are subgame perfect is not decided.",
}


@dataclass(frozen=True)
class Answer:
    text: Text
    equilibrium: Equilibrium | None = None
    why: Callable[[], Iterable[Text]] | None = None


def answers(solution: TreeSolution, words: Words, most: int = 10**9) -> Iterator[Answer]:
    """The subgame perfect outcomes first, and at the end whatever is missing, with the reason."""
    tree, look, most = solution.game, words.look, min(most, 1 + _WORK // solution.game.nodes)
    for slip in (*tree.warnings, *islice(_slips(tree), 1)):
        yield Answer(Text(slip, look.bad))
    if (optimal := solution.optimal) and not tree.perfect_information:
        value = f"The value to {tree.names[0]} is {words.number(optimal.payoffs[0])}"
        text = Text.assemble(
            (value, f"bold {look.good}"),
            f": optimal play is {optimal.summary}" if tree.nodes < 1000 else "",
        )
        yield Answer(text, optimal, partial(why.optimal, solution, optimal, words))
    outcomes = solution.outcomes or ()
    listed = {outcome.shown.payoffs for outcome in outcomes if outcome.perfect}
    others = [x for x in solution.subgame_perfect or () if x.payoffs not in listed]
    found = [*(Outcome((x,), x, None, None) for x in others), *outcomes]
    for outcome in found[:most]:
        shown = outcome.shown
        text = Text.assemble((shown.summary, "bold"), "  ", words.payoffs(shown.payoffs), "  ")
        yield Answer(
            text + _verdict(solution, outcome, words),
            shown,
            partial(why.outcome, solution, outcome, words),
        )
    if found[most:]:
        yield Answer(Text(f"And {plural(len(found) - most, 'more outcome')}.", look.muted))
    notes = [
        (lead, solution.notes[part]) for part, lead in _MISSING.items() if part in solution.notes
    ]
    if not found and len(notes) > 1:  # The first reason is the one that matters.
        cause = (
            solution.notes.get("value") or solution.notes["nash" if optimal else "subgame_perfect"]
        )
        notes = [("Other equilibria are not listed." if optimal else "It is not solved.", cause)]
    for lead, note in notes:
        yield Answer(Text(f"{lead} {note}", look.muted))


def _verdict(solution: TreeSolution, outcome: Outcome, words: Words) -> Text:
    look = words.look
    if threat := outcome.threat:
        return Text.assemble(("rests on an empty threat", look.bad), f": {threat}")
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


def _slips(tree: Tree) -> Iterator[str]:
    """A label that only one node has, and that is nearly another's, may have been mistyped."""
    for name, keys in zip(tree.names, tree.own_sets):
        labels = {tree.sets[key].label: key for key in keys[:50] if tree.sets[key].label}
        for label, key in labels.items() if not keys[50:] else ():
            others = [x for x in labels if re.findall(r"\d", x) == re.findall(r"\d", label)]
            near = get_close_matches(label, others, 2, 0.8)[1:]
            if (
                near
                and not tree.members[key][1:]
                and tree.sets[labels[near[0]]].moves == tree.sets[key].moves
            ):
                yield f"{name} can tell [{label}] from [{near[0]}]. If not, spell them alike."
