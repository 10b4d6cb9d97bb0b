"""Gambit's .efg, with the liberties that real files take."""

from fractions import Fraction as F

import pytest

import ccq_tui as ccq
from ccq_tui import InputError
from ccq_tui.engine.catalogue.trees.efg import write_efg
from ccq_tui.engine.catalogue.trees.parse import parse_tree

HEAD = 'EFG 2 R "A \\"game\\"" { "Ann" "Bob" }\n"A story."\n'


def read(body):
    return parse_tree(HEAD + body)


def leaves(tree):
    return [paid for paid in tree.payoffs if paid]


def test_outcomes_add_up_along_the_path_and_a_leaf_may_have_none():
    tree = read("""
        p "" 1 1 "" { "a" "b" } 1 "toll" { 10, 20 }
        p "" 2 1 "" { "c" "d" "e" } 2 "" { 1 2 }
        t "" 3 "" { .80, -1/2 }
        t "" 0
        t "" 2
        t "" 3
    """)
    assert (tree.title, tree.players, tree.story) == ('A "game"', ("Ann", "Bob"), "A story.")
    assert leaves(tree) == [(F(59, 5), F(43, 2)), (11, 22), (12, 24), (F(54, 5), F(39, 2))]
    assert leaves(read('p "" 1 1 "" { "a" } 0 t "" 0')) == [(0, 0)]


def test_sets_come_in_any_order_and_need_describing_only_once():
    tree = read("""
        p "" 2 7 "" { "a" "b" "c" } 0
        p "" 1 7 "x" { "l" } 0 t "" 0
        p "" 1 2 "x" { "l" } 0 t "" 0
        p "" 1 7 0 t "" 0
    """)
    assert list(tree.members.values()) == [[0], [1, 5], [3]]
    assert [tree.mover_name(node) for node in (0, 1, 3, 5)] == ["Bob", "Ann", "Ann", "Ann"]


def test_empty_and_repeated_labels_are_told_apart():
    tree = parse_tree('EFG 2 R "" { "" "" } p "" 1 1 "" { "" "a" "a" } 0' + ' t "" 0' * 3)
    assert (tree.names, tree.mover(0).names) == (("Player 1", "Player 2"), ("#1", "a#2", "a#3"))


@pytest.mark.parametrize("third", ["0.3333333333333333", "0.333333", "1/3"])
def test_a_rounded_third_is_a_third(third):
    moves = " ".join(f'"{x}" {third}' for x in "abc")
    tree = read(f'c "" 1 "" {{ {moves} }} 0' + ' t "" 1 "" { 0.6666666666666666 0.333 }' * 3)
    assert tree.mover(0).chances == (F(1, 3),) * 3
    assert tree.payoffs[1] == (F(2, 3), F(333, 1000))


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ('p "" 3 1 "" { "a" } 0', "no player 3"),
        ('p "" 2 1 0', "the moves of information set 1"),
        ('p "" 1 1 "" { "a" } 0', "had other moves"),
        ('p "" 2 1 "" { } 0', "at least one move"),
        ('c "" 1 "" { "a" 1/2 "b" 1/4 } 0', "add up to 0.75"),
        ('c "" 1 "" { "a" 3/2 "b" -1/2 } 0', "negative"),
        ('t "" 2', "the payoffs of outcome 2"),
        ('t "" 2 "" { 1 }', "1 payoff for 2 players"),
        ('t "" 1 "" { 1 3 }', "had other payoffs"),
        ('t "" 1 t "" 1', "the end of the tree"),
        ("x", "a node"),
    ],
)
def test_a_fault_is_named_with_its_line(line, words):
    with pytest.raises(InputError, match=rf"(?i)line 5\b.*{words}"):
        read('p "" 1 1 "" { "a" "b" } 0\nt "" 1 "" { 1 2 }\n' + line)


NAMED = """EFG 2 R "" { "A" "B" }
p "root" 1 1 "first" { "L" "R"  } 0
 t "left" 1 "" { 1.0 -1.0 }
 p "say \\"hi\\"" 2 1 "second" { "l" "r"  } 0
  t "left" 2 "" { 0.5, 2 }
  t "" 1 "" { 1.0 -1.0 }
"""


def test_the_names_of_nodes_are_kept_and_written_as_gambit_accepts_them():
    tree = parse_tree(NAMED)
    assert tree.node_names == {0: "root", 1: "left", 2: 'say "hi"', 3: "left"}
    assert [row["name"] for row in tree.records()] == ["root", "left", 'say "hi"', "left", None]
    again = parse_tree(write_efg(tree))
    assert again == tree and list(again.node_names.values()) == [
        "root",
        "left",
        "say 'hi'",
        "left_4",
    ]


def test_spacing_does_not_change_what_is_read():
    """Only nodes with the usual spacing are matched whole."""
    for text in (NAMED, write_efg(ccq.game("kuhn-poker")), write_efg(ccq.game("seltens-horse"))):
        usual, spaced = parse_tree(text), parse_tree(text.replace('" ', '"\t'))
        assert (usual, usual.node_names) == (spaced, spaced.node_names)


def test_a_file_cut_short_is_refused_at_its_last_line():
    with pytest.raises(InputError, match="Line 4: expected a node"):
        read('p "" 1 1 "" { "a" "b" } 0\nt "" 1 "" { 1 2 }\n\n\n')
