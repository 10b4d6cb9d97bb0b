"""A tree from left to right, with a row for each leaf. Only what is in view is drawn."""

from collections.abc import Callable, Mapping, Sequence, Set
from dataclasses import dataclass, field
from typing import Any

from rich.cells import cell_len
from rich.text import Text

from ccq_tui.engine.core.text import plural
from ccq_tui.engine.tree.game import Tree
from ccq_tui.views.canvas import Canvas, clip
from ccq_tui.views.look import Look
from ccq_tui.views.tree.words import TreeWords, player_colour

_NAME = 22  # columns


@dataclass(frozen=True)
class DiagramMarks:
    """`plans` give each set's mix, and `reach` each node's chance. `worth` is shown at a node."""

    plans: Mapping[int, Sequence[Any]] = field(default_factory=dict)
    reach: Sequence[Any] | None = None
    worth: Mapping[int, Sequence[Sequence[Any]]] = field(default_factory=dict)


class Diagram:
    """`x`, `y` and `depth` place each node that is not folded away."""

    def __init__(
        self, tree: Tree, look: Look, marks: DiagramMarks, is_open: Callable[[int, int], bool]
    ) -> None:
        """`is_open` is asked about a node and its depth."""
        self.tree, self.look, self.marks, self._words = tree, look, marks, TreeWords(tree, look, 9)
        self.rows: list[list[int]] = []
        self.x, self.y, self.depth = {0: 0}, dict[int, int](), {0: 0}
        self._texts: dict[int, Text] = {}
        self._joints: dict[int, int] = {}
        self.width = node = 0
        while node < tree.nodes:
            if not node or tree.branch[node]:
                self.rows.append([])
            self.rows[-1].append(node)
            self.y[node], children = len(self.rows) - 1, tree.children[node]
            opened = bool(children) and is_open(node, self.depth[node])
            self._texts[node] = text = self._node_text(node, opened)
            self.width = max(self.width, right := self.x[node] + text.cell_len)
            if opened:
                self._joints[node] = right + 1
                x = right + 7 + max(cell_len(self._edge_text(child)) for child in children)
                for child in children:
                    self.x[child], self.depth[child] = x, self.depth[node] + 1
            node = node + 1 if opened else tree.end[node]

    def right_of(self, node: int) -> int:
        return self.x[node] + self._texts[node].cell_len

    def draw(
        self,
        left: int,
        top: int,
        width: int,
        height: int,
        lit: Set[int] = frozenset(),
        cursor: int | None = None,
    ) -> Canvas:
        """Each node is a target."""
        canvas, look = Canvas(width, height), self.look
        for y, row in enumerate(self.rows[top : top + height]):
            self._draw_trunks(canvas, row[0], left, y)
            for node in row:
                start = self._joints[self.tree.parent[node]] - left if node else -left
                if start >= width:
                    break
                if self.right_of(node) >= left:
                    if node:
                        self._draw_edge(canvas, node, start, self.x[node] - left, y)
                    x, text = self.x[node] - left, self._texts[node]
                    canvas.write(x, y, text)
                    if node == cursor:
                        canvas.put(x, y, text.plain, f"bold reverse {look.accent}")
                    elif node in lit:
                        canvas.put(x, y, text.plain, f"bold underline {look.accent}")
                    canvas.target(start, y, self.right_of(node) - left - start, 1, node)
        hidden = top, top + height < len(self.rows), left, left + width < self.width
        if arrows := "".join(arrow for arrow, more in zip("▲▼◀▶", hidden) if more):
            canvas.right(width, height - 1, f" {arrows}", look.accent)
        return canvas

    def _draw_trunks(self, canvas: Canvas, node: int, left: int, y: int) -> None:
        """The upright lines that pass this row on their way to later moves."""
        tree = self.tree
        while node and (parent := tree.parent[node]) and self._joints[tree.parent[parent]] >= left:
            if parent != tree.children[above := tree.parent[parent]][-1]:
                canvas.put(self._joints[above] - left, y, "│", self.look.faint)
            node = parent

    def _draw_edge(self, canvas: Canvas, node: int, start: int, end: int, y: int) -> None:
        """A move that is played is heavy, and one that would be, off the path, is dashed."""
        tree, look, marks = self.tree, self.look, self.marks
        parent, move = tree.parent[node], tree.branch[node]
        infoset, plan = tree.mover(parent), marks.plans.get(tree.set_of[parent])
        planned, colour = bool(plan and plan[move]), player_colour(infoset.player, look)
        line, ink, style = "─", look.faint, look.muted if plan or marks.reach else look.ink
        if planned if marks.reach is None else marks.reach[node]:
            line, ink, style = "━", colour, f"bold {look.ink}"
        elif planned:
            line, ink, style = "╍", colour, look.ink
        last = move == len(infoset.moves) - 1
        canvas.put(start, y, ("└" if last else "├") if move else "─" if last else "┬", look.faint)
        canvas.put(start + 1, y, line * (end - start - 2), ink)
        canvas.put(start + 2, y, f" {self._edge_text(node)} ", style)

    def _edge_text(self, node: int) -> str:
        tree, parent = self.tree, self.tree.parent[node]
        mix = tree.mover(parent).chances or self.marks.plans.get(tree.set_of[parent])
        name, chance = clip(tree.move_to(node), _NAME), mix[tree.branch[node]] if mix else 0
        shown = 0 < chance < 1 or tree.mover(parent).chances
        return f"{name} {self._words.number(chance)}" if shown else name

    def _node_text(self, node: int, opened: bool) -> Text:
        tree, words, look = self.tree, self._words, self.look
        if not tree.children[node]:
            paid = tree.payoffs[node]
            return words.payoffs(paid) if paid else Text("?", f"bold {look.bad}")
        name, style = words.player(tree.mover(node).player)
        text, key = Text.assemble((clip(name, _NAME), style)), tree.set_of[node]
        if key in tree.members and (tree.sets[key].label or len(tree.members[key]) > 1):
            text.append(f" [{clip(tree.set_name(key)[1:-1], _NAME)}]", look.muted)
        if worth := self.marks.worth.get(node):
            more = f" or {len(worth) - 1} more" if len(worth) > 1 else ""
            text = Text.assemble(text, " (", words.payoffs(worth[0]), f"{more})")
        if not opened:
            text.append(f" ▸ {plural(tree.end[node] - node - 1, 'node')}", look.accent)
        return text


def open_depth(tree: Tree, most: int = 300) -> int:
    """The depth down to which a tree can be unfolded, and still show no more than so many nodes."""
    level, depth, shown = [0], 0, 1
    while level := [child for node in level for child in tree.children[node]]:
        if (shown := shown + len(level)) > most:
            break
        depth += 1
    return max(depth, 1)
