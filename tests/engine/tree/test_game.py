"""The links between nodes, on which the oracles of the other tests rely."""

from ccq_tui.engine.core.text import distinct_names
from ccq_tui.engine.tree.game import LEAF
from ccq_tui.engine.tree.subgames import subgame_roots
from tests.engine.tree import oracles
from tests.engine.tree.samples import hidden_trees, preset, random_profile, random_tree


def walk(tree, node):
    """Checks a subtree against the preorder, and gives the node after it."""
    key, following, children = tree.set_of[node], node + 1, []
    for move in range(0 if key == LEAF else len(tree.sets[key].moves)):
        assert (tree.parent[following], tree.branch[following]) == (node, move)
        children.append(following)
        following = walk(tree, following)
    assert (list(tree.children[node]), tree.end[node]) == (children, following)
    return following


def test_links_and_sets_follow_the_preorder():
    for tree in hidden_trees(30, players=3, inner=10):
        assert walk(tree, 0) == tree.nodes
        own = [[key for key, x in tree.sets.items() if x.player == p] for p in range(3)]
        assert tree.own_sets == own
        assert tree.members == {
            key: [n for n, x in enumerate(tree.set_of) if x == key] for keys in own for key in keys
        }


def test_a_subgame_cuts_no_information_set():
    for tree in hidden_trees(60, inner=9):
        assert subgame_roots(tree) == oracles.subgames(tree)


def test_a_part_cut_out_pays_as_it_did_in_the_tree():
    for seed in range(20):
        tree = random_tree(seed, top=9)
        profile, root = random_profile(tree, seed), oracles.subgames(tree)[seed % 3]
        part, origin = tree.cut(root)
        assert origin == oracles.below(tree, root)
        assert oracles.worth(part, profile) == oracles.worth(tree, profile, root)


def test_places_and_sets_are_named_by_their_moves_or_labels():
    entry, beer = preset("entry-tree"), preset("beer-quiche")
    assert [entry.place(n) for n in (0, 2, 3)] == [
        "at the start",
        "after In",
        "after In then Fight",
    ]
    names = [beer.set_name(key) for key in beer.members]
    assert names == ["after Strong", "[beer]", "[quiche]", "after Weak"]
    assert distinct_names(["a", "", "b", "a"]) == ("a#1", "#2", "b", "a#4")
