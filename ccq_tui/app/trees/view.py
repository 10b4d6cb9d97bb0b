"""The tree's picture, which follows a cursor, scrolls and folds, and shows backward induction."""

from collections.abc import Callable, Set

from rich.text import Text
from textual.binding import Binding

from ccq_tui.app.shared.drawing import ROW_KEYS, Drawing, notice
from ccq_tui.engine.tree.game import CHANCE, Tree
from ccq_tui.engine.tree.induction import Induction
from ccq_tui.views.canvas import Canvas
from ccq_tui.views.look import Look
from ccq_tui.views.tree.diagram import Diagram, DiagramMarks, open_depth
from ccq_tui.views.tree.strategies import Group, draw_table_and_chart
from ccq_tui.views.tree.why import induction_step
from ccq_tui.views.tree.words import TreeWords


class TreeView(Drawing, can_focus=True):
    BINDINGS = [
        *ROW_KEYS,
        Binding("left", "parent", show=False),
        Binding("right", "child", show=False),
        Binding("space,enter", "fold", "Fold"),
        Binding("plus,equals_sign", "depth(1)", show=False),
        Binding("minus", "depth(-1)", show=False),
    ]

    def __init__(self, look: Callable[[], Look]) -> None:
        super().__init__(self._draw_tree, "tree", "panel")
        self._look, self._marks = look, DiagramMarks()
        self.game: Tree | None = None
        self.cursor = 0
        self.pointing = False  # whether the cursor shows even without the focus
        self.lit: Set[int] = frozenset()
        self.choices: tuple[Group, TreeWords] | None = None  # shown in place of the tree
        self._diagram: Diagram | None = None
        self._depth, self._toggled, self._left, self._top = 0, set[int](), 0, 0

    def show(self, tree: Tree | None) -> None:
        self.game, self._toggled, self.cursor = tree, set(), 0
        self._depth = open_depth(tree) if tree else 0
        self.mark(DiagramMarks())

    def mark(self, marks: DiagramMarks) -> None:
        self._marks, self._diagram = marks, None
        self.redraw()

    @property
    def diagram(self) -> Diagram | None:
        if self.game and (not self._diagram or self._diagram.look != self._look()):
            self._diagram = Diagram(self.game, self._look(), self._marks, self._is_open)
        return self._diagram

    def _is_open(self, node: int, depth: int) -> bool:
        return (depth < self._depth) != (node in self._toggled)

    def point_at(self, node: int) -> None:
        """Move the cursor to a node, and unfold whatever hides it."""
        if (tree := self.game) and node not in (self.diagram.y if self.diagram else ()):
            for depth, step in enumerate(tree.path(node)):
                if not self._is_open(above := tree.parent[step], depth):
                    self._toggled ^= {above}
            self._diagram = None
        self.cursor = node
        self.redraw()

    def _draw_tree(self, width: int, height: int) -> Canvas:
        if self.choices:
            return draw_table_and_chart(*self.choices, width, height)
        if not (diagram := self.diagram):
            return notice("The tree is drawn here as you type.", width, height, self._look().muted)
        tree, node, shown = diagram.tree, self.cursor, self.has_focus or self.pointing
        first, last = diagram.x[tree.parent[node]] if node else 0, diagram.right_of(node)
        unfolded = node + 1 in diagram.y and tree.children[node]
        reach = diagram.right_of(node + 1) if unfolded else last
        # Scroll only as far as shows the node, and if there is room, its neighbours.
        for low, high in ((first, reach), (diagram.x[node], last + 4)):
            self._left = max(min(max(self._left, high - width), low, diagram.width - width + 4), 0)
        if diagram.width <= width:
            self._left = 0
        row, room = diagram.y[node], min(2, (height - 1) // 2)
        top = min(max(self._top, row + room + 1 - height), row - room, len(diagram.rows) - height)
        self._top = max(top, 0)
        lit = self.lit | set(tree.members.get(tree.set_of[node], ()) if shown else ())
        return diagram.draw(self._left, self._top, width, height, lit, node if shown else None)

    def on_drawing_picked(self, event: Drawing.Picked) -> None:
        event.stop()
        if event.target == self.cursor and not event.dragged:
            self.action_fold()
        elif self.diagram and isinstance(event.target, int) and event.target in self.diagram.y:
            self.point_at(event.target)

    def on_drawing_wheeled(self, event: Drawing.Wheeled) -> None:
        self.action_move(3 * event.steps)

    def action_move(self, by: int) -> None:
        """Move by some rows, to the node there that is nearest in depth."""
        if diagram := self.diagram:
            row = min(max(diagram.y[self.cursor] + by, 0), len(diagram.rows) - 1)
            depth = diagram.depth[self.cursor]
            self.point_at(min(diagram.rows[row], key=lambda x: abs(diagram.depth[x] - depth)))

    def action_parent(self) -> None:
        if self.game and self.cursor:
            self.point_at(self.game.parent[self.cursor])

    def action_child(self) -> None:
        if self.game and self.game.children[self.cursor]:
            self.point_at(self.cursor + 1)

    def action_fold(self) -> None:
        self._toggled ^= {self.cursor}
        self.mark(self._marks)

    def action_depth(self, by: int) -> None:
        """Unfold or fold a whole level."""
        if (tree := self.game) and (diagram := self.diagram):
            deepest = max(diagram.depth.values())
            if by < 0 or len(diagram.y) < 3000:
                self._depth, self._toggled = max(min(self._depth, deepest) + by, 1), set()
                self.cursor = [0, *tree.path(self.cursor)][: self._depth + 1][-1]
                self.mark(self._marks)


class Stepper:
    """Backward induction, a node at a time."""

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
