"""Writing a tree as an outline, for LaTeX or as a picture."""

import re
from html import escape
from itertools import pairwise

from ccq_tui.engine.catalogue.tables.latex import to_latex
from ccq_tui.engine.catalogue.trees.chances import resembles_chance
from ccq_tui.engine.catalogue.trees.efg import write_efg
from ccq_tui.engine.catalogue.trees.names import is_chance, lettered_backwards, numbered_order
from ccq_tui.engine.catalogue.trees.parse import MAX_BYTES
from ccq_tui.engine.core.errors import InputError
from ccq_tui.engine.core.numbers import exact_text, typed_text
from ccq_tui.engine.tree.game import CHANCE, LEAF, Tree, distinct

MAX_DRAWN = 1000  # nodes
_LABEL = r"pos=0.55, fill=white, inner sep=1pt, font=\small"
_COLOURS = "#0560b0", "#b04a00", "#0e7440", "#6b35c8", "#c02878", "#00787c"


def write_outline(tree: Tree) -> str:
    depths = _depths(tree)
    if 2 * sum(depths) > MAX_BYTES // 2:
        raise InputError("This tree is too deep to indent. Save it as .efg.")
    players = _folded_apart(list(tree.names))
    labels: dict[int, str] = {}
    for keys in tree.own_sets:
        named = [key for key in keys if tree.sets[key].label or tree.members[key][1:]]
        texts = [" ".join(tree.set_name(key)[1:-1].split()).replace("#", "＃") for key in named]
        labels |= dict(zip(named, _folded_apart(texts)))
    first = list(dict.fromkeys(tree.sets[key].player for key in tree.members))
    lines = [f"title: {_quoted(tree.title)}"] if tree.title else []
    lines += [f"# {line}" for line in tree.story.splitlines()]
    doubtful = any(
        resembles_chance(players[tree.sets[x].player], tree.sets[x].names) for x in tree.members
    )
    doubtful |= lettered_backwards(players)
    if doubtful or not first == numbered_order(players) == list(range(len(players))):
        lines.append(f"players: {', '.join(_quoted(name, player=True) for name in players)}")
    for node, key in enumerate(tree.set_of):
        if key == LEAF:
            target = _payoffs(tree, node)
        elif (player := tree.sets[key].player) == CHANCE:
            target = "Chance"
        else:
            label = f" [{labels[key]}]" if key in labels else ""
            target = _quoted(players[player], player=True) + label
        if node:
            move = _quoted(tree.move_to(node)) + _chance_text(tree, node)
            target = f"{'  ' * depths[node]}{move}: {target}"
        elif key == LEAF:
            target = f"Chance\n  End: {target}"
        lines.append(target)
    return "\n".join(lines) + "\n"


def write_forest(tree: Tree) -> str:
    _require_drawable(tree)
    depths, lines = _depths(tree), []
    for node, key in enumerate(tree.set_of):
        text = to_latex(_node_text(tree, node)) if key != LEAF else f"$({_payoffs(tree, node)})$"
        move = to_latex(_edge_text(tree, node)) if node else ""
        edge = f", edge label={{node[{_LABEL}]{{{move}}}}}" if node else ""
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
    head = [f"% {tree.title}".rstrip(), "% Needs \\usepackage{forest}.", "\\begin{forest}", style]
    return "\n".join([*head, *lines, *links, "\\end{forest}"]) + "\n"


def write_svg(tree: Tree) -> str:
    """From left to right, with a row for each leaf."""
    _require_drawable(tree)
    depths, row = _depths(tree), 46
    lengths = [0] * (max(depths) + 1)
    for node in range(1, tree.nodes):
        sizes = len(_edge_text(tree, node)), len(_node_text(tree, tree.parent[node])) // 2
        lengths[depths[node]] = max(lengths[depths[node]], sum(sizes))
    columns = [40 + 4 * len(_node_text(tree, 0))]
    for length in lengths[1:]:
        columns.append(columns[-1] + 70 + 8 * length)
    ys, leaves = [0.0] * tree.nodes, tree.set_of.count(LEAF)
    height = 70 + row * leaves
    for node in reversed(range(tree.nodes)):
        if children := tree.children[node]:
            ys[node] = (ys[children[0]] + ys[children[-1]]) / 2
        else:
            ys[node] = 70 + row * (leaves := leaves - 1)
    at = [(columns[depth], y) for depth, y in zip(depths, ys)]
    parts = [_text(10, 22, tree.title, 'font-weight="bold"')]
    for a, b in (pair for nodes in tree.members.values() for pair in pairwise(nodes)):
        (x, y), (x2, y2) = at[a], at[b]
        curve = f"M{x} {y} Q{(x + x2) / 2 + 20 + (y2 - y) / 8} {(y + y2) / 2} {x2} {y2}"
        stroke = f'stroke="{_colour(tree, a)}" stroke-dasharray="5 4"'
        parts.append(f'<path d="{curve}" fill="none" {stroke}/>')
    for node, (x, y) in enumerate(at):
        if node:
            x0, y0 = at[tree.parent[node]]
            parts.append(f'<path d="M{x0} {y0} L{x0 + 30} {y} H{x}" fill="none" stroke="#444"/>')
            parts.append(_text(x0 + 36, y + 15, _edge_text(tree, node), 'font-style="italic"'))
        if tree.children[node]:
            fill = f'fill="{_colour(tree, node)}"'
            parts.append(f'<circle cx="{x}" cy="{y}" r="5" {fill}/>')
            parts.append(_text(x + 4, y - 9, _node_text(tree, node), f'{fill} text-anchor="end"'))
        else:
            parts.append(_text(x + 6, y + 5, f"({_payoffs(tree, node)})"))
    width = max(x + 40 + 8 * len(_payoffs(tree, node)) for node, (x, _) in enumerate(at))
    width = max(width, 20 + 9 * len(tree.title))
    head = f'width="{width}" height="{height}" font-family="sans-serif" font-size="14"'
    paper = '<rect width="100%" height="100%" fill="white"/>'
    opening = f'<svg xmlns="http://www.w3.org/2000/svg" {head}>'
    return "\n".join([opening, paper, *parts, "</svg>\n"])


WRITERS = {".tree": write_outline, ".efg": write_efg, ".tex": write_forest, ".svg": write_svg}


def _depths(tree: Tree) -> list[int]:
    depths = [0] * tree.nodes
    for node in range(1, tree.nodes):
        depths[node] = depths[tree.parent[node]] + 1
    return depths


def _quoted(name: str, player: bool = False) -> str:
    """In quotes if the reader could take any of it for something else."""
    special = r'["#:→\[{]|\)$|[-=]>|^(?:[-*•]|\d+[.)])(?:\s|$)|^//|^```'
    special += r"|[\[\](),;]|^\?$| and " if player else ""
    if re.search(special, name) or (player and is_chance(name)):
        return '"' + name.replace('"', '""') + '"'
    return name


def _folded_apart(names: list[str]) -> list[str]:
    """The reader ignores letter case, so names that differ only in that get numbers."""
    pairs = zip(names, distinct([name.casefold() for name in names]))
    return [x if x.casefold() == y else f"{x} no. {n}" for n, (x, y) in enumerate(pairs, 1)]


def _require_drawable(tree: Tree) -> None:
    if tree.nodes > MAX_DRAWN:
        raise InputError(
            f"A picture has up to {MAX_DRAWN:,} nodes, and this tree has {tree.nodes:,}."
        )


def _node_text(tree: Tree, node: int) -> str:
    if not tree.children[node]:
        return ""
    label = tree.mover(node).label
    return tree.mover_name(node) + (f" [{label}]" if label else "")


def _edge_text(tree: Tree, node: int) -> str:
    return tree.move_to(node) + _chance_text(tree, node)


def _chance_text(tree: Tree, node: int) -> str:
    chances = tree.mover(tree.parent[node]).chances
    return f" ({exact_text(chances[tree.branch[node]])})" if chances else ""


def _payoffs(tree: Tree, node: int) -> str:
    return ", ".join(map(typed_text, tree.payoffs[node]))


def _colour(tree: Tree, node: int) -> str:
    player = tree.mover(node).player
    return "#666" if player == CHANCE else _COLOURS[player % len(_COLOURS)]


def _text(x: float, y: float, text: str, attributes: str = "") -> str:
    return f'<text x="{x}" y="{y}" {attributes}>{escape(text)}</text>'
