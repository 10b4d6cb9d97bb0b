"""Backward induction, a node at a time."""

from rich.text import Text

from ccq_tui.engine.tree.game import CHANCE
from ccq_tui.engine.tree.induction import Induction
from ccq_tui.views.tree.diagram import DiagramMarks
from ccq_tui.views.tree.why import induction_step
from ccq_tui.views.tree.words import TreeWords


class Stepper:
    def __init__(self, induction: Induction) -> None:
        self._induction, self.nodes, self.place = induction, induction.order, 0

    @property
    def node(self) -> int:
        return self.nodes[self.place]

    def step(self, by: int) -> None:
        self.place = min(max(self.place + by, 0), len(self.nodes) - 1)

    def text(self, words: TreeWords) -> Text:
        return induction_step(self._induction, self.node, words)

    def marks(self) -> DiagramMarks:
        induction, tree = self._induction, self._induction.tree
        solved = self.nodes[: self.place + 1]
        plans = {}
        for node in (node for node in solved if tree.mover(node).player != CHANCE):
            best = set(induction.optimal_moves(node))
            plans[tree.set_of[node]] = [int(n in best) for n in range(len(tree.children[node]))]
        return DiagramMarks(plans, None, {node: induction.outcomes[node] for node in solved})
