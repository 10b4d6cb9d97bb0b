"""Damaged text, very deep or large trees, and tables that look like trees."""

from fractions import Fraction as F
from random import Random

import pytest

from ccq_tui import InputError
from ccq_tui.engine.catalogue.trees import parse as formats
from ccq_tui.engine.catalogue.trees.efg import write_efg
from ccq_tui.engine.catalogue.trees.export import write_outline
from ccq_tui.engine.catalogue.trees.parse import is_tree, parse_tree
from ccq_tui.engine.tree import game
from ccq_tui.engine.tree.game import CHANCE, MAX_NODES, MAX_PLAYERS
from ccq_tui.engine.tree.solution import TreeSolution
from tests.engine.table.syntaxes import SYNTAXES
from tests.engine.tree.samples import preset

PIECES = [
    *'":#[](){},;/%.-\\\t\n\r\0 019²٣é', "->", "\n  ", "1e999", "1/0", "9" * 30, "nan", "Chance",
    "players:", "title:", " 0 ", ' t "" 0 ', "\ufeff",
]  # fmt: skip


def mutated(text, rng):
    for _ in range(rng.randint(1, 3)):
        at, lines = rng.randrange(len(text) + 1), text.split("\n")
        if rng.random() < 0.7:
            text = text[:at] + rng.choice(["", *PIECES]) + text[at + rng.choice([0, 0, 1, 5]) :]
        else:
            lines[rng.randrange(len(lines))] = rng.choice(["", *lines])
            text = "\n".join(lines)
    return text


@pytest.mark.parametrize("write", [write_outline, write_efg])
def test_damaged_text_is_a_sound_tree_or_an_input_error(write):
    rng, read = Random(0), 0
    texts = [write(preset(x)) for x in ("entry-tree", "beer-quiche", "seltens-horse")]
    for _ in range(800):
        text = mutated(rng.choice(texts), rng)
        guess = is_tree(text)
        try:
            tree = parse_tree(text)
        except InputError:
            continue
        read += guess
        assert tree.end[0] == tree.nodes
        for node, children in enumerate(tree.children):
            assert len(tree.payoffs[node]) == (0 if children else len(tree.players))
            assert not children or len(children) == len(tree.mover(node).moves)
        assert all(sum(x.chances) == (x.player == CHANCE) for x in tree.sets.values())
    assert 50 < read < 750


def test_a_chain_ten_thousand_deep_is_read_solved_and_written():
    steps = (f'p "" {1 + n % 2} {1 + n} "" {{ "Stop" "Go" }} 0\nt "" 0\n' for n in range(10_000))
    tree = parse_tree(f'EFG 2 R "" {{ "A" "B" }}\n{"".join(steps)}t "" 1 "" {{ 1, 1/2 }}')
    (found,) = TreeSolution(tree).subgame_perfect
    assert (tree.nodes, found.payoffs, found.reach[-1]) == (20_001, (1, F(1, 2)), 1)
    assert write_efg(tree).count("\np ") == 10_000
    with pytest.raises(InputError, match=r"too deep to indent\. Save it as \.efg"):
        write_outline(tree)


def test_an_outline_may_be_deeper_than_python_recurses():
    lines = ["Ann", *(" " * n + "Go: Ann" for n in range(1, 1500)), " " * 1500 + "End: 7"]
    tree = parse_tree("\n".join(lines))
    assert [x.payoffs for x in TreeSolution(tree).subgame_perfect] == [(7,)]
    assert write_outline(tree).splitlines()[-1] == "  " * 1500 + "End: 7"


@pytest.mark.parametrize(
    ("head", "line"), [("Ann\n", "  a: 1\n"), ('EFG 2 R "" { "A" }\n', 't "" 0\n')]
)
def test_too_many_nodes_are_refused_before_any_is_read(head, line):
    with pytest.raises(InputError, match=f"limit of {MAX_NODES:,} nodes"):
        parse_tree(head + line * (MAX_NODES + 200))


@pytest.mark.parametrize("write", [write_outline, write_efg])
def test_the_limit_on_nodes_is_exact(write, monkeypatch):
    text = write(preset("kuhn-poker"))
    monkeypatch.setattr(game, "MAX_NODES", 58)
    assert parse_tree(text).nodes == 58
    monkeypatch.setattr(game, "MAX_NODES", 57)
    with pytest.raises(InputError, match="limit of 57 nodes"):
        parse_tree(text)


@pytest.mark.parametrize(
    "make",
    [
        lambda n: f"players: {', '.join(f'P{x}' for x in range(n))}\nP0\n  a: {'1 ' * n}",
        lambda n: 'EFG 2 R "" { ' + '"P" ' * n + '} t "" 0',
    ],
)
def test_the_limit_on_players_is_exact(make):
    assert len(parse_tree(make(MAX_PLAYERS)).players) == MAX_PLAYERS
    with pytest.raises(InputError, match=f"from 1 to {MAX_PLAYERS} players"):
        parse_tree(make(MAX_PLAYERS + 1))


def test_too_many_bytes_are_refused(monkeypatch):
    monkeypatch.setattr(formats, "MAX_BYTES", 9)
    with pytest.raises(InputError, match="limit of 9 bytes"):
        parse_tree("Ann\n  a: 1")


@pytest.mark.parametrize("syntax", SYNTAXES)
def test_a_table_in_any_syntax_is_no_tree(syntax):
    grid = [["", "Left", "Right"], ["Up:", "3, 3", "0, 5"], ["Down:", "5, 0", "1, 1"]]
    assert not is_tree(SYNTAXES[syntax](grid))


@pytest.mark.parametrize(
    "text",
    [
        "",
        "3,3 0,5\n5,0 1,1",
        "       Left  Right\n  Up:   3,3   0,5\n  Down: 5,0   1,1",
        "Prisoner's dilemma\n  Quiet: 3,3 0,5\n  Tell: 5,0 1,1",
        "Row:\n  Up: 3 0\n  Down: 5 1\nColumn:\n  Up: 3 5\n  Down: 0 1",
        "Payoffs\n- Up, Left: 3, 3\n- Up, Right: 0, 5\n- Down, Left: 5, 0\n- Down, Right: 1, 1",
        '{\n  "A": [[3, 0], [5, 1]],\n  "B": [[3, 5], [0, 1]]\n}',
        'NFG 1 R "x" { "A" "B" } { 2 2 }\n  "note: a"\n3 3 5 0 0 5 1 1',
    ],
)
def test_a_table_with_indented_labels_is_no_tree(text):
    assert not is_tree(text)


def test_a_tree_with_a_mistake_is_still_a_tree():
    assert is_tree(write_outline(preset("entry-tree")).replace("2, 1", "2"))
    assert is_tree("EFG 2 R".encode("utf-16"))
