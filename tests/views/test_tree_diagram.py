"""The picture of a tree: what is drawn where, what is lit, and folding and scrolling."""

from random import Random

from ccq_tui.engine.catalogue.trees.outline import read_outline
from ccq_tui.engine.tree.game import CHANCE
from ccq_tui.views.look import DARK
from ccq_tui.views.tree.diagram import Diagram, DiagramMarks, open_depth
from tests.engine.tree import oracles
from tests.engine.tree.samples import hidden_trees, preset, random_profile
from tests.views.screen import cells, find, lines, targets, text_at

TREES = hidden_trees(12, inner=8, top=99)


def diagram(tree, marks=None, is_open=lambda *_: True):
    return Diagram(tree, DARK, marks or DiagramMarks(), is_open)


def whole(picture, **options):
    return picture.draw(0, 0, picture.width, len(picture.rows), **options)


def labels(canvas):
    """The text that a click gives each node: the move to it, and then the node itself."""
    shown = cells(canvas)
    return {node: text_at(shown, places) for node, places in targets(canvas).items()}


def test_the_entry_game_with_an_empty_threat():
    marks = DiagramMarks({0: (1, 0), 1: (1, 0)}, [1, 1, 0, 0, 0])
    assert [x.rstrip() for x in lines(whole(diagram(preset("entry-tree"), marks)))] == [
        "Entrant ┬━ Out ━ 0, 4",
        "        └─ In ── Incumbent ┬╍ Fight ╍ -1, -1",
        "                           └─ Yield ─ 2, 1",
    ]


def test_each_node_shows_its_move_and_its_mover_or_payoffs():
    for tree in TREES:
        canvas = whole(diagram(tree))
        found, places = labels(canvas), targets(canvas)
        leaves = [node for node, paid in enumerate(tree.payoffs) if paid]
        assert [places[node][0][1] for node in leaves] == list(range(canvas.height))
        for node, key in enumerate(tree.set_of):
            if node in leaves:
                assert found[node].endswith(" {}, {}".format(*tree.payoffs[node]))
            else:
                label = f" [{tree.numbers[key]}]" if tree.members.get(key, [])[1:] else ""
                assert found[node].endswith(tree.mover_name(node) + label)
            if node:
                chances = tree.mover(tree.parent[node]).chances
                chance = f" {chances[tree.branch[node]]}" if chances else ""
                assert found[node][2:].startswith(f" {tree.move_to(node)}{chance} ─")


def test_an_unbroken_line_joins_the_moves_of_each_node_and_no_other_is_drawn():
    for tree in TREES:
        canvas = whole(diagram(tree))
        shown, places, trunks = cells(canvas), targets(canvas), set()
        for node, children in enumerate(tree.children):
            if children:
                (x, top), *others = joints = [places[child][0] for child in children]
                assert places[node][-1] == (x - 2, top)
                assert text_at(shown, joints) == ["─", "┬└", "┬├└"][len(others)]
                assert all(column == x for column, _ in others)
                trunks |= {(x, y) for y in range(top, joints[-1][1])} - set(joints)
        assert set(find(canvas, "│")) == trunks


def test_moves_that_are_played_are_heavy_and_those_that_would_be_are_dashed():
    drawn = set()
    for seed, tree in enumerate(TREES):
        profile = random_profile(tree, seed)
        reach = [oracles.chance_of(tree, profile, node) for node in range(tree.nodes)]
        canvas = whole(diagram(tree, DiagramMarks(profile, reach)))
        found, shown, places = labels(canvas), cells(canvas), targets(canvas)
        for node in range(1, tree.nodes):
            player = tree.mover(tree.parent[node]).player
            chance = oracles.mix(tree, profile, tree.parent[node])[tree.branch[node]]
            line = "━" if reach[node] else "╍" if chance and player != CHANCE else "─"
            share = f" {chance}" if 0 < chance < 1 or player == CHANCE else ""
            assert found[node][1:].startswith(f"{line} {tree.move_to(node)}{share} {line}")
            ink = DARK.faint if line == "─" else (*DARK.players, DARK.muted)[player]
            assert shown[places[node][1]].ink == ink
            drawn.add(line)
    assert len(drawn) == 3


def test_the_cursor_and_the_nodes_of_its_set_are_marked():
    canvas = whole(diagram(preset("beer-quiche")), lit={2, 9}, cursor=2)
    shown = cells(canvas)
    cursor = [place for place, x in shown.items() if x.style.reverse]
    lit = [place for place, x in shown.items() if x.style.underline]
    assert text_at(shown, cursor) == text_at(shown, lit) == "Rival [beer]"
    assert (canvas.at(*cursor[0]), canvas.at(*lit[0])) == (2, 9)


def test_a_folded_node_counts_what_it_hides():
    for tree in TREES:
        for folded in [node for node in range(tree.nodes) if tree.children[node]][::3]:
            hidden = oracles.below(tree, folded)[1:]
            found = labels(whole(diagram(tree, is_open=lambda node, _, x=folded: node != x)))
            assert found.keys() == set(range(tree.nodes)) - set(hidden)
            assert found[folded].removesuffix("s").endswith(f"▸ {len(hidden)} node")


def test_a_large_tree_opens_as_deep_as_fits():
    tree = preset("leduc-poker")
    limit = open_depth(tree, 300)
    shown, more = (diagram(tree, is_open=lambda _, d, n=n: d < n).y for n in (limit, limit + 1))
    assert len(shown) <= 300 < len(more)


def test_scrolling_shows_a_crop_of_the_whole_with_arrows_to_the_rest():
    rng = Random(0)
    for tree in [*TREES, preset("kuhn-poker")]:
        picture = diagram(tree)
        full = whole(picture)
        for _ in range(8):
            width, height = rng.randint(6, full.width), rng.randint(1, full.height)
            left, top = rng.randint(0, full.width - width), rng.randint(0, full.height - height)
            crop = [row[left : left + width] for row in lines(full)[top : top + height]]
            more = top, top + height < full.height, left, left + width < full.width
            if arrows := "".join(x for x, hidden in zip("▲▼◀▶", more) if hidden):
                crop[-1] = f"{crop[-1][: -len(arrows) - 1]} {arrows}"
            part = picture.draw(left, top, width, height)
            assert lines(part) == crop
            assert all(part.at(x, 0) == full.at(left + x, top) for x in range(width))


def test_worth_is_shown_at_a_node_and_a_bad_leaf_is_a_question_mark():
    tree = read_outline("Ann\n  a: Bob\n    b: 1, 2\n    c: oops").tree
    found = labels(whole(diagram(tree, DiagramMarks(worth={1: [(1, 2), (3, 2)]}))))
    assert found[1].endswith("Bob (1, 2 or 1 more)")
    assert found[3].endswith("c ─ ?")
