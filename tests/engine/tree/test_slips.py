"""Slips that people make in typing a tree. None may be solved as another game in silence."""

from fractions import Fraction as F

import pytest

import ccq_tui as ccq
from ccq_tui.engine.catalogue.trees.export import write_outline
from ccq_tui.views.look import DARK
from ccq_tui.views.tree.answers import answers
from ccq_tui.views.tree.words import TreeWords

ENTRY = "E\n  Out: 0, 2\n  In: I\n    Fight: -1, -1\n    Yield: 1, 1"


def lottery(first, second):
    return f"Nature\n  {first}\n    Go: 1\n  {second}\n    Go: 0"


def said(text):
    solution = ccq.solve(text)
    return [x.text.plain for x in answers(solution, TreeWords(solution.game, DARK))]


@pytest.mark.parametrize(
    ("old", "new"),
    [("Out: 0, 2", x) for x in ("Out (0,2)", "Out = 0, 2", "Out: $0, $2", "Out: 0,2 #safe")],
)
def test_other_ways_to_write_a_leaf(old, new):
    assert ccq.game(ENTRY.replace(old, new)) == ccq.game(ENTRY)


@pytest.mark.parametrize(
    "high", ["0.9 High", "90% High", "High 9 / 10", "High 9e-1", "High, 0.9", "High 9⁄10"]
)
def test_other_ways_to_write_a_chance(high):
    assert ccq.game(lottery(f"{high}: A", "Low: A")).mover(0).moves == ("High", "Low")
    assert ccq.solve(lottery(f"{high}: A", "Low: A")).subgame_perfect[0].payoffs == (F(9, 10),)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (ENTRY.replace(": I", ": 0.9 I"), "Line 3: put the chance before the colon"),
        (lottery("High -1/2: A", "Low 1/2: A"), "negative"),
        ("Ann\n  a: ?\n    x: Bob\n      y: 1, 2", "Line 2: .*who moves next"),
        ("Ann\n  a: Bob\n    x: 1, 2\n  : 2, 1", "Line 4: name the move"),
        (lottery("High 30: A", "Low 70: A"), "add %"),
        (lottery("High p: A", "Low 1-p: A"), "Line 1: p has no value"),
        ("Ann\n  Keep: 5,0\n  On: Ann\n    Share: 5,5", "2 payoffs for 1 player"),
        (f"{ENTRY}\n  Wait: I\n    a: 1, 1\n  Ask: Ii\n    a: 1, 1", "Line 8: 'Ii' makes 3"),
        ("E\n  Out 0 2\n  In: I\n    Fight -1 -1\n    Yield", "Line 2: write a move, a colon"),
    ],
)
def test_a_slip_is_named(text, cause):
    with pytest.raises(ccq.InputError, match=cause):
        ccq.solve(text)


def test_player_1_is_paid_first_whoever_moves_first():
    text = ENTRY.replace("E\n", "Player 2\n").replace(": I", ": Player 1")
    assert ccq.solve(text).subgame_perfect[0].payoffs == (0, 2)
    declared = ccq.game(f"players: Player 2, Player 1\n{text}")
    assert ccq.game(write_outline(declared)) == declared != ccq.game(text)


def test_labels_that_nearly_match_are_pointed_out():
    text = "A\n H: B [guess]\n  h: 1,-1\n  t: -1,1\n T: B [gues]\n  h: -1,1\n  t: 1,-1"
    assert "no other node has [guess], so B can tell" in said(text)[0]
    assert "can tell" not in said(text.replace("gues]", "guess]"))[0]


@pytest.mark.parametrize(("paid", "senseless"), [(1, True), (-2, False)])
def test_a_threat_that_no_belief_justifies_is_pointed_out(paid, senseless):
    reply = "I [i]\n    Fight: -1,-1\n    Share: "
    lines = said(f"E\n  Out: 0,2\n  L: {reply}3,0\n  R: {reply}2,{paid}")
    out = next(line for line in lines if line.startswith("E: Out"))
    assert ("Share beats Fight whatever I believes" in out) == senseless


@pytest.mark.parametrize("paid", ["2 1/2, 3", "2 1/2,3", "(2 ½; 3)"])
def test_a_payoff_may_be_a_mixed_number(paid):
    assert ccq.game(ENTRY.replace("0, 2", paid)).payoffs[1] == (F(5, 2), 3)


def guess(first, second):
    return f"Ann\n  L: {first}\n    l: 3, 2\n    r: 0, 0\n  R: {second}\n    l: 0, 0\n    r: 2, 3"


@pytest.mark.parametrize(
    ("first", "second", "warned"),
    [
        ("Bob [beer]", "Bob [bear]", True),
        ("Bob [1]", "Bob [l]", True),
        ("Bob [x]", "Bob", True),
        ("Bob [x]", "Bob [x]", False),
        ("Bob [left]", "Bob [right]", False),
        ("Bob [type 1]", "Bob [type 2]", False),
        ("Bob [type A]", "Bob [type B]", False),
        ("Bob", "Bob", False),
    ],
)
def test_a_label_that_seems_misspelt_or_forgotten_is_pointed_out(first, second, warned):
    warnings = ccq.game(guess(first, second)).warnings
    assert any("can tell this one apart" in x for x in warnings) == warned


@pytest.mark.parametrize(
    ("second", "warned"), [("Incumbnet", True), ("Incumbant", True), ("Entrant", False)]
)
def test_a_player_who_seems_misspelt_is_pointed_out(second, warned):
    text = guess("Incumbent", second).replace("Ann", "Nature")
    assert bool(ccq.game(text).warnings) == warned
    assert not ccq.game(f"players: Incumbent, {second}\n{text}").warnings


@pytest.mark.parametrize("name", ["Nature moves", "chance node", "The chance move", "Nature picks"])
def test_chance_by_a_longer_name(name):
    text = guess("Bob [x]", "Cy")
    assert ccq.game(text.replace("Ann", name)) == ccq.game(text.replace("Ann", "Chance"))
    listed = ccq.game(f"players: {name}, Bob\n" + guess("Bob", "Bob").replace("Ann", name))
    assert listed.mover(0).player == 0 and ccq.game(write_outline(listed)) == listed


@pytest.mark.parametrize("move", ["Rates rise 2%", "Demand falls 10%", "Sales up by 5%"])
def test_a_change_is_not_taken_for_a_chance(move):
    with pytest.raises(ccq.InputError, match="an amount or a chance"):
        ccq.game(lottery(f"{move}: A", "No change: A"))
    chance = ccq.game(lottery(f"{move} (1/4): A", "No change: A")).mover(0)
    assert (chance.moves[0], chance.chances[0]) == (move, F(1, 4))


@pytest.mark.parametrize("names", [("Player one", "Player two"), ("I", "II"), ("One", "Two")])
def test_players_who_are_numbered_in_words_are_paid_in_that_order(names):
    tree = ccq.game(guess(names[0], names[0]).replace("Ann", names[1]))
    assert tree.players == names and tree.mover(0).player == 1


def test_lettered_players_in_another_order_are_pointed_out():
    tree = ccq.game(guess("A", "A").replace("Ann", "B"))
    assert tree.players == ("B", "A") and "payoffs are to B, A" in tree.warnings[0]
    assert not ccq.game(write_outline(tree)).warnings
