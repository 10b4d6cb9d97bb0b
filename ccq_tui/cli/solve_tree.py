"""The output of `solve` on a tree, for people."""

from dataclasses import replace

from rich.text import Text

from ccq_tui.cli import output
from ccq_tui.engine.tree.solution import TreeSolution
from ccq_tui.views.look import TERMINAL
from ccq_tui.views.tree.answers import answers
from ccq_tui.views.tree.diagram import Diagram, DiagramMarks
from ccq_tui.views.tree.why import induction_step
from ccq_tui.views.tree.words import TreeWords, description

_DRAWN = 150  # nodes


def print_tree(solution: TreeSolution, why: bool, decimals: bool) -> None:
    tree, out, look = solution.game, output.console(), replace(TERMINAL, decimals=decimals)
    words = TreeWords(tree, look, digits=10**6)
    out.print(Text(f"{tree.title or 'Tree'}: {description(tree)}", "bold"))
    out.print(Text(f"Payoffs are to {', '.join(tree.names)}.\n", "dim"))
    with output.progress("Solving", None):
        found = list(answers(solution, words))
    if tree.nodes <= _DRAWN:
        play = next((x.equilibrium for x in found if x.equilibrium), None)
        marks = DiagramMarks(play.profile, play.reach) if play else DiagramMarks()
        diagram = Diagram(tree, look, marks, lambda *_: True)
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
