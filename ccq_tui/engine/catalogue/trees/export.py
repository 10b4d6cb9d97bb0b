"""Writing a tree as an outline, and the list of all its formats."""

import re
from collections.abc import Callable
from functools import partial

from ccq_tui.engine.catalogue.tables.export import write_rule
from ccq_tui.engine.catalogue.trees import picture
from ccq_tui.engine.catalogue.trees.chances import resembles_chance
from ccq_tui.engine.catalogue.trees.efg import write_efg
from ccq_tui.engine.catalogue.trees.names import is_chance, lettered_backwards, numbered_order
from ccq_tui.engine.catalogue.trees.outline import Outline
from ccq_tui.engine.catalogue.trees.parameters import with_settings
from ccq_tui.engine.catalogue.trees.parse import MAX_BYTES
from ccq_tui.engine.catalogue.trees.picture import chance_text, payoffs_text, tree_depths
from ccq_tui.engine.core.errors import InputError
from ccq_tui.engine.core.text import distinct_names
from ccq_tui.engine.tree.game import CHANCE, LEAF, Tree


def write_outline(tree: Tree) -> str:
    """With numbers in place of any formulas."""
    depths = tree_depths(tree)
    if 2 * sum(depths) > MAX_BYTES // 2:
        raise InputError("This tree is too deep to indent. Save it as .efg.")
    players = _folded_apart(list(tree.names))
    labels: dict[int, str] = {}
    for keys in tree.own_sets:
        named = [key for key in keys if tree.sets[key].label or len(tree.members[key]) > 1]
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
            target = payoffs_text(tree, node)
        elif (player := tree.sets[key].player) == CHANCE:
            target = "Chance"
        else:
            label = f" [{labels[key]}]" if key in labels else ""
            target = _quoted(players[player], player=True) + label
        if node:
            move = _quoted(tree.move_to(node)) + chance_text(tree, node)
            target = f"{'  ' * depths[node]}{move}: {target}"
        elif key == LEAF:
            target = f"Chance\n  End: {target}"
        lines.append(target)
    return "\n".join(lines) + "\n"


def write_typed(tree: Tree) -> str:
    """The outline, with its formulas if it had any."""
    if isinstance(sheet := tree.sheet, Outline):
        return with_settings(sheet.text, sheet.parameters)
    return write_outline(tree)


WRITERS: dict[str, Callable[[Tree], str | bytes]] = {
    ".tree": write_typed,
    ".efg": write_efg,
    ".rule": write_rule,
    ".tex": picture.write_forest,
    ".svg": picture.write_svg,
    ".png": partial(picture.write_figure, kind="png"),
    ".pdf": partial(picture.write_figure, kind="pdf"),
}


def _quoted(name: str, player: bool = False) -> str:
    """In quotes if the reader could take any of it for something else."""
    special = r'["#:→\[{]|\)$|[-=]>|^(?:[-*•]|\d+[.)])(?:\s|$)|^//|^```'
    special += r"|[\[\](),;]|^\?$| and " if player else ""
    if re.search(special, name) or (player and is_chance(name)):
        return '"' + name.replace('"', '""') + '"'
    return name


def _folded_apart(names: list[str]) -> list[str]:
    """The reader ignores letter case, so names that differ only in that get numbers."""
    pairs = zip(names, distinct_names([name.casefold() for name in names]))
    return [x if x.casefold() == y else f"{x} no. {n}" for n, (x, y) in enumerate(pairs, 1)]
