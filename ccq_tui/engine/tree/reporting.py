"""A tree's equilibria as JSON."""

from collections.abc import Sequence
from typing import Any

from ccq_tui.engine.tree.equilibrium import Equilibrium, NashOutcome

_SPELLED_OUT, _LARGEST = 500_000, 25_000  # nodes over all of one list, and in the tree


def equilibria_json(
    found: Sequence[Equilibrium] | None, outcomes: Sequence[NashOutcome] | None = None
) -> list[dict[str, Any]] | None:
    """Each one's payoffs and strategies and, with `outcomes`, the verdicts on its outcome."""
    if found is None:
        return None
    verdicts = {id(x): _verdicts(outcome) for outcome in outcomes or () for x in outcome.equilibria}
    listed = []
    for number, x in enumerate(found):
        short = number * x.tree.nodes < _SPELLED_OUT and x.tree.nodes < _LARGEST
        play = {"payoffs": x.payoffs, "strategies": x.records() if short else None}
        listed.append(play | verdicts.get(id(x), {}))
    return listed


def _verdicts(outcome: NashOutcome) -> dict[str, Any]:
    signals, numbers = outcome.signalling, outcome.shown.tree.numbers
    off_path = [
        {"infoset": numbers[x.infoset], "types": x.types, "beliefs": x.regions}
        for x in (signals.off_path if signals else ())
    ]
    return {
        "subgame_perfect_outcome": outcome.is_perfect,
        "threat": outcome.threat and str(outcome.threat),
        "signalling": signals and {"kind": signals.kind, "off_path": off_path},
    }
