"""`solve` on a tree."""

from argparse import Namespace
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from ccq_tui.cli import output
from ccq_tui.engine.core.tabular import plain
from ccq_tui.engine.tree.equilibrium import Equilibrium, NashOutcome
from ccq_tui.engine.tree.game import Tree
from ccq_tui.engine.tree.solution import TreeSolution

_SPELLED_OUT = 500_000  # nodes, over all of the equilibria in one list
_DRAWN = 150  # nodes


def report_tree(tree: Tree, options: Namespace) -> None:
    solution = TreeSolution(tree)
    if options.json:
        with output.progress("Solving", None):
            result = plain(_solution_json(solution))
        output.print_json(options, result)
    else:
        _print_solution(solution, options.why, options.decimals)


def _solution_json(solution: TreeSolution) -> dict[str, Any]:
    tree, optimal = solution.game, solution.optimal
    outcomes = {id(x): outcome for outcome in solution.outcomes or () for x in outcome.equilibria}
    nash = _listed(solution.nash)
    for entry, equilibrium in zip(nash or (), solution.nash or ()):
        entry |= _judged(tree, outcomes[id(equilibrium)])
    return {
        "title": tree.title,
        "players": tree.names,
        "warnings": tree.warnings,
        "nodes": tree.nodes,
        "infosets": list(map(len, tree.own_sets)),
        "perfect_recall": solution.perfect_recall,
        "perfect_information": tree.perfect_information,
        "value": solution.value,
        "optimal": optimal and {"payoffs": optimal.payoffs, "strategies": optimal.records()},
        "nash": nash,
        "nash_complete": solution.nash_complete,
        "subgame_perfect": _listed(solution.subgame_perfect),
        "subgame_perfect_complete": solution.subgame_perfect_complete,
        "notes": solution.notes,
    }


def _listed(found: Sequence[Equilibrium] | None) -> list[dict[str, Any]] | None:
    if found is None:
        return None
    return [
        {
            "payoffs": x.payoffs,
            "strategies": x.records()
            if n * x.tree.nodes < _SPELLED_OUT and x.tree.nodes < 25_000
            else None,
        }
        for n, x in enumerate(found)
    ]


def _judged(tree: Tree, outcome: NashOutcome) -> dict[str, Any]:
    signals = outcome.signalling
    return {
        "subgame_perfect_outcome": outcome.is_perfect,
        "threat": outcome.threat and str(outcome.threat),
        "signalling": signals and {
            "kind": signals.kind,
            "off_path": [
                {"infoset": tree.numbers[x.infoset], "types": x.types, "beliefs": x.regions}
                for x in signals.off_path
            ],
        },
    }  # fmt: skip


def _print_solution(solution: TreeSolution, why: bool, decimals: bool) -> None:
    from rich.text import Text

    from ccq_tui.views.look import TERMINAL
    from ccq_tui.views.tree.answers import answers
    from ccq_tui.views.tree.diagram import Diagram, DiagramMarks
    from ccq_tui.views.tree.why import induction_step
    from ccq_tui.views.tree.words import TreeWords, description

    tree, out, look = solution.game, output.console(), replace(TERMINAL, decimals=decimals)
    words = TreeWords(tree, look, digits=10**6)
    out.print(Text(f"{tree.title or 'Tree'}: {description(tree)}", "bold"))
    out.print(Text(f"Payoffs are to {', '.join(tree.names)}.\n", "dim"))
    with output.progress("Solving", None):
        found = list(answers(solution, words))
    if tree.nodes <= _DRAWN:
        play = next((x.equilibrium for x in found if x.equilibrium), None)
        diagram = Diagram(
            tree,
            look,
            DiagramMarks(play.profile, play.reach) if play else DiagramMarks(),
            lambda *_: True,
        )
        if diagram.width <= out.width:
            out.print(diagram.draw(0, 0, diagram.width, len(diagram.rows)))
    for answer in found:
        out.print(answer.text, soft_wrap=True)
        for line in answer.why() if why and answer.why else ():
            out.print(Text("    ") + line, soft_wrap=True)
    if why and (induction := solution.induction) and tree.nodes <= 10 * _DRAWN:
        out.print(Text("\nBackward induction", "bold"))
        for node in induction.order:
            out.print(Text("    ") + induction_step(induction, node, words), soft_wrap=True)
