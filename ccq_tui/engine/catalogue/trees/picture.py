"""A tree as a picture for a file: SVG, PNG, PDF or LaTeX. It grows from left to right."""

import io
from html import escape
from itertools import accumulate, chain, pairwise
from typing import NamedTuple

lazy from matplotlib import collections, figure, patches, path

from ccq_tui.engine.catalogue.tables.latex import to_latex
from ccq_tui.engine.core.errors import InputError
from ccq_tui.engine.core.files import require_matplotlib
from ccq_tui.engine.core.numbers import exact_text, typed_text
from ccq_tui.engine.tree.game import CHANCE, LEAF, Tree

MAX_DRAWN = 1000  # nodes
_ROW, _FONT, _LETTER = 34, 14, 9  # pixels, at 96 to the inch
_PAGE = 690, 930  # what fits inside the margins of both A4 and US letter
_COLOURS = "#0560b0", "#b04a00", "#0e7440", "#6b35c8", "#c02878", "#00787c"
_EDGE = r"pos=0.55, fill=white, inner sep=1pt, font=\small"
_FIT_WIDTH = r"\noindent\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{%"
_FIT_HEIGHT = r"\resizebox*{!}{\ifdim\totalheight>.9\textheight.9\textheight\else\totalheight\fi}{%"
Pixel = tuple[float, float]


class _Label(NamedTuple):
    x: float
    y: float
    text: str
    colour: str = "#000000"
    style: str = "normal"
    anchor: str = "start"


class _Layout:
    """A row for each leaf. Each of the `edges` and `links` runs through three points."""

    def __init__(self, tree: Tree) -> None:
        at, settings = _places(tree), tree.sheet.settings if tree.sheet else []
        self.labels = [_Label(10, 22, "   ".join([tree.title, *settings]))]
        self.dots, self.edges = list[tuple[Pixel, str]](), list[list[Pixel]]()
        self.links: list[tuple[list[Pixel], str]] = []
        for a, b in (pair for nodes in tree.members.values() for pair in pairwise(nodes)):
            bend = (at[a][0] + at[b][0]) / 2 + 24, (at[a][1] + at[b][1]) / 2
            self.links.append(([at[a], bend, at[b]], _colour(tree, a)))
        for node, (x, y) in enumerate(at):
            if node:
                left, _ = start = at[tree.parent[node]]
                self.edges.append([start, (left + 30, y), (x, y)])
                self.labels.append(_Label(left + 36, y - 5, _edge_text(tree, node), style="italic"))
            if tree.children[node]:
                self.dots.append(((x, y), colour := _colour(tree, node)))
                self.labels.append(_Label(x - 6, y + 16, _mover(tree, node), colour, anchor="end"))
            else:
                self.labels.append(_Label(x + 6, y + 5, f"({payoffs_text(tree, node)})"))
        ends = (one.x + _LETTER * len(one.text) for one in self.labels if one.anchor == "start")
        self.width, self.height = max(ends) + 10, max(y for _, y in at) + _ROW


def _places(tree: Tree) -> list[Pixel]:
    _require_drawable(tree)
    depths = tree_depths(tree)
    lengths = [len(_mover(tree, 0)) - 3] + [0] * max(depths)
    for node in range(1, tree.nodes):
        longest = max(len(_edge_text(tree, node)), len(_mover(tree, node)))
        lengths[depths[node]] = max(lengths[depths[node]], longest)
    columns = list(accumulate(48 + _LETTER * length for length in lengths))
    ys, leaves = [0.0] * tree.nodes, tree.set_of.count(LEAF)
    for node in reversed(range(tree.nodes)):
        if children := tree.children[node]:
            ys[node] = (ys[children[0]] + ys[children[-1]]) / 2
        else:
            ys[node] = 60 + _ROW * (leaves := leaves - 1)
    return [(columns[depth], y) for depth, y in zip(depths, ys)]


def write_svg(tree: Tree) -> str:
    layout = _Layout(tree)
    size = f'width="{layout.width}" height="{layout.height}"'
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} viewBox="0 0 {layout.width} '
        f'{layout.height}" style="max-width: 100%" font-family="sans-serif" font-size="{_FONT}">',
        '<rect width="100%" height="100%" fill="white"/>',
    ]
    for points, colour in layout.links:
        curve = "M{} {} Q{} {} {} {}".format(*chain(*points))
        parts.append(f'<path d="{curve}" fill="none" stroke="{colour}" stroke-dasharray="5 4"/>')
    for points in layout.edges:
        line = "M{} {} L{} {} {} {}".format(*chain(*points))
        parts.append(f'<path d="{line}" fill="none" stroke="#444"/>')
    parts += [f'<circle cx="{x}" cy="{y}" r="5" fill="{fill}"/>' for (x, y), fill in layout.dots]
    for x, y, text, fill, style, anchor in layout.labels:
        look = f'fill="{fill}" font-style="{style}" text-anchor="{anchor}"'
        parts.append(f'<text x="{x}" y="{y}" {look}>{escape(text)}</text>')
    return "\n".join([*parts, "</svg>\n"])


def write_figure(tree: Tree, kind: str) -> bytes:
    """As png or pdf, shrunk to fit a page. Matplotlib's smallest type allows a tenth."""
    require_matplotlib()
    layout = _Layout(tree)
    scale = max(min(1, _PAGE[0] / layout.width, _PAGE[1] / layout.height), 0.1)
    sheet = figure.Figure((layout.width * scale / 96, layout.height * scale / 96))
    axes, point = sheet.add_axes((0, 0, 1, 1)), scale * 72 / 96
    axes.set(xlim=(0, layout.width), ylim=(layout.height, 0), frame_on=False, xticks=[], yticks=[])
    for points, colour in layout.links:
        curve = path.Path(points, [path.Path.MOVETO, path.Path.CURVE3, path.Path.CURVE3])
        axes.add_artist(patches.PathPatch(curve, fill=False, ec=colour, lw=point, ls=(0, (5, 4))))
    axes.add_collection(collections.LineCollection(layout.edges, colors="#444", linewidths=point))
    for at, colour in layout.dots:
        axes.add_artist(patches.Circle(at, 5, color=colour, linewidth=0, zorder=3))
    for x, y, text, colour, style, anchor in layout.labels:
        side = "right" if anchor == "end" else "left"
        axes.text(x, y, text, c=colour, style=style, ha=side, size=_FONT * point, parse_math=False)
    sharpness = min(2, 8000 / max(layout.width, layout.height))
    sheet.savefig(picture := io.BytesIO(), format=kind, dpi=96 * sharpness / scale)
    return picture.getvalue()


def write_forest(tree: Tree) -> str:
    """LaTeX lays it out itself, and shrinks it if the page is too narrow or too short."""
    _require_drawable(tree)
    depths, lines = tree_depths(tree), []
    for node, key in enumerate(tree.set_of):
        text = to_latex(_mover(tree, node)) if key != LEAF else f"$({payoffs_text(tree, node)})$"
        move = to_latex(_edge_text(tree, node)) if node else ""
        edge = f", edge label={{node[{_EDGE}]{{{move}}}}}" if node else ""
        following = depths[node + 1] if node + 1 < tree.nodes else 0
        closing = "]" * (depths[node] + 1 - following) if key == LEAF else ""
        lines.append(f"{'  ' * (depths[node] + 1)}[{{{text}}}, name=n{node}{edge}{closing}")
    links = [
        f"  \\draw[dashed] (n{a}.west) to[bend right=10] (n{b}.west);"
        for nodes in tree.members.values()
        for a, b in pairwise(nodes)
    ]
    longest = max((len(_edge_text(tree, node)) for node in range(1, tree.nodes)), default=0)
    length = min(2 + longest * 0.6, 20)
    style = f"  for tree={{grow'=east, l sep={length:.1f}em, s sep=0.8em, anchor=west}}"
    head = [f"% {tree.title}".rstrip(), "% Needs \\usepackage{forest}.", _FIT_WIDTH, _FIT_HEIGHT]
    return "\n".join([*head, "\\begin{forest}", style, *lines, *links, "\\end{forest}}}%"]) + "\n"


def tree_depths(tree: Tree) -> list[int]:
    depths = [0] * tree.nodes
    for node in range(1, tree.nodes):
        depths[node] = depths[tree.parent[node]] + 1
    return depths


def _require_drawable(tree: Tree) -> None:
    if tree.nodes > MAX_DRAWN:
        raise InputError(
            f"A picture has up to {MAX_DRAWN:,} nodes, and this tree has {tree.nodes:,}."
        )


def _mover(tree: Tree, node: int) -> str:
    if not tree.children[node]:
        return ""
    label = tree.mover(node).label
    return tree.mover_name(node) + (f" [{label}]" if label else "")


def _edge_text(tree: Tree, node: int) -> str:
    return tree.move_to(node) + chance_text(tree, node)


def chance_text(tree: Tree, node: int) -> str:
    chances = tree.mover(tree.parent[node]).chances
    return f" ({exact_text(chances[tree.branch[node]])})" if chances else ""


def payoffs_text(tree: Tree, node: int) -> str:
    return ", ".join(map(typed_text, tree.payoffs[node]))


def _colour(tree: Tree, node: int) -> str:
    player = tree.mover(node).player
    return "#666" if player == CHANCE else _COLOURS[player % len(_COLOURS)]
