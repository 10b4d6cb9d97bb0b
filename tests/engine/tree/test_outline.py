"""The outline as people type it, and what is said about a bad line."""

import re
from fractions import Fraction as F

import pytest

from ccq_tui import InputError
from ccq_tui.engine.catalogue.trees.outline import read_outline
from ccq_tui.engine.catalogue.trees.parse import is_tree, parse_tree
from ccq_tui.engine.tree.game import CHANCE, LEAF, Infoset, Tree

CLEAN = """\
Chance
  High 1/4: Ann
    Raise: Bob [sees raise]
      Call: 2, -2
      Fold: 1/2, 0
    Stop: 0, 1
  Low 3/4: Ann
    Raise: Bob [sees raise]
      Call: -3, 3
      Fold: 1, 0
    Stop: 0, 5
"""
PAID = r"(?m): (\S+), (\S+)$"


def later(old, new):
    """With the last such text changed."""
    return new.join(CLEAN.rsplit(old, 1))


def chances(high, low):
    return CLEAN.replace(" 1/4", high).replace(" 3/4", low)


TYPED = {
    "tabs": CLEAN.replace("  ", "\t"),
    "one space": CLEAN.replace("  ", " "),
    "no-break spaces": CLEAN.replace("  ", "\u00a0\u00a0"),
    "all indented": re.sub(r"(?m)^", "    ", CLEAN),
    "dashes": re.sub(r"(?m)^( +)", r"\1- ", CLEAN),
    "bullets from the margin": re.sub(r"(?m)^  ( *)", r"\1• ", CLEAN),
    "numbered": re.sub(r"(?m)^( +)", r"\g<1>1. ", CLEAN),
    "arrows": CLEAN.replace(":", " ->"),
    "tight arrows": CLEAN.replace(": ", "=>"),
    "true arrows": CLEAN.replace(":", " →"),
    "tight colons": CLEAN.replace(": ", ":"),
    "colons after movers": re.sub(r"(?m)(Chance|Ann|\])$", r"\1:", CLEAN),
    "nature": CLEAN.replace("Chance", "NATURE"),
    "a player's case": later("Ann", "ANN"),
    "a label's case": later("Bob [sees raise]", "bob [Sees  Raise]"),
    "a move's case": later("Call", "call"),
    "another order": later("Call: -3, 3\n      Fold: 1, 0", "Fold: 1, 0\n      Call: -3, 3"),
    "round labels": CLEAN.replace("[", "(").replace("]", ")"),
    "a mover on its own line": CLEAN.replace("3/4: Ann", "3/4:\n   Ann"),
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "BOM": "\ufeff" + CLEAN,
    "UTF-8 with a BOM": CLEAN.encode("utf-8-sig"),
    "UTF-16": CLEAN.replace("\n", "\r\n").encode("utf-16"),
    "empty lines": "\n" + CLEAN.replace("\n", "  \n\n \t\n"),
    "remarks": CLEAN.replace("\n", " # so: 1, 2\n"),
    "a fence": f"```text\n{CLEAN}```\n",
    "round brackets": re.sub(PAID, r": (\1, \2)", CLEAN),
    "square brackets": re.sub(PAID, r": [\1,\2]", CLEAN),
    "spaces": re.sub(PAID, r": \1 \2", CLEAN),
    "semicolons": re.sub(PAID, r": \1; \2", CLEAN),
    "minus signs": CLEAN.replace("-", "−"),
    "a decimal payoff": CLEAN.replace("1/2", ".5"),
    "percentages": chances(" 25%", " 75 %"),
    "decimals": chances(" 0.25", " .75"),
    "chances in brackets": chances(" (1/4)", "(p=0.75)"),
    "chances first": CLEAN.replace("High 1/4", "1/4 High").replace("Low 3/4", "75% Low"),
    "equals signs": re.sub(PAID, r" = \1, \2", CLEAN),
    "leaves with no colon": re.sub(PAID, r" (\1, \2)", CLEAN),
    "the rest": chances("", " 3/4"),
    "players named": "Players: Ann and Bob\n" + CLEAN,
}


def test_a_clean_outline_is_read_node_by_node():
    ann = Infoset(0, ("Raise", "Stop"))
    sets = {
        0: Infoset(CHANCE, ("High", "Low"), "", (F(1, 4), F(3, 4))),
        1: ann,
        2: Infoset(1, ("Call", "Fold"), "sees raise"),
        3: ann,
    }
    set_of = [0, 1, 2, LEAF, LEAF, LEAF, 3, 2, LEAF, LEAF, LEAF]
    paid = [(), (), (), (2, -2), (F(1, 2), 0), (0, 1), (), (), (-3, 3), (1, 0), (0, 5)]
    assert read_outline(CLEAN)[:3] == (
        Tree(("Ann", "Bob"), sets, set_of, paid),
        [*range(1, 12)],
        {},
    )


@pytest.mark.parametrize("way", TYPED)
def test_each_way_of_typing_gives_the_same_tree(way):
    assert TYPED[way] != CLEAN
    assert parse_tree(TYPED[way]) == parse_tree(CLEAN)
    assert is_tree(TYPED[way])


def test_headers_give_the_title_the_story_and_the_order_of_payoffs():
    tree = parse_tree(f"Title: Cards\n# One.\n# Two.\nplayers: Bob, Ann\n{CLEAN}# Not this.")
    assert (tree.title, tree.story, tree.players) == ("Cards", "One.\nTwo.", ("Bob", "Ann"))
    assert tree.mover(1).player == 1


def test_numbered_players_are_paid_in_the_order_of_their_numbers():
    tree = parse_tree(CLEAN.replace("Ann", "Player 2").replace("Bob", "Player 1"))
    assert (tree.players, tree.mover_name(1)) == (("Player 1", "Player 2"), "Player 2")


def test_chances_are_even_if_none_is_given():
    assert parse_tree(chances("", "")).mover(0).chances == (F(1, 2), F(1, 2))


def test_quotes_protect_names():
    tree = parse_tree('"Smith, J. [sr]"\n  "at 9:30 # sharp": 1\n  "a ""b""": 2')
    assert (tree.players, tree.mover(0).moves) == (
        ("Smith, J. [sr]",),
        ("at 9:30 # sharp", 'a "b"'),
    )


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        (later("0, 5", "0"), 11, "1 payoff for 2 players"),
        (later("0, 5", "0, 5, 6"), 11, "3 payoffs for 2 players"),
        (later("0, 5", "0, 5x"), 11, "x has no value"),
        (later("0, 5", "0, 1/0"), 11, "1/0"),
        (later("0, 5", "Bob"), 11, "moves indented below"),
        (later("Stop: 0, 5", "Stop"), 11, "a colon"),
        (later("Stop:", "->"), 11, "name the move"),
        (later("Stop", "Raise"), 11, "already a move"),
        (later("    Stop", "   Stop"), 11, "line it up with line 8"),
        (later("Ann", "Anne"), 7, "check its spelling"),
        (later("Fold", "Pass"), 8, "same moves as at line 3"),
        ("players: Ann, Bob\n" + later("Ann", "1, 2"), 8, "who moves next"),
        (later("3/4", "1/2"), 1, "add up to 0.75"),
        (CLEAN + "Again: 1, 1", 12, "began at line 1"),
        ("\n# A story.\n\n" + later("0, 5", "0"), 14, "1 payoff"),
    ],
)
def test_a_bad_line_is_named_and_the_rest_is_kept(text, line, words):
    draft = read_outline(text)
    assert list(draft.problems) == [line]
    assert (draft.tree.nodes, draft.tree.move_to(3)) == (11, "Call")
    with pytest.raises(InputError, match=f"^Line {line}: .*{re.escape(words)}"):
        parse_tree(text.replace("\n", "\r\n"))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "Line 1: start with who moves first"),
        ("Chance\n  a: 1\n  b: 2", "Line 1: nobody moves"),
        (
            "players: Ann, Bob\nAnn\n  a: Bo\n    b: 1, 2, 3",
            "Line 3: .*Bo.* is not one of the players",
        ),
        ("players: Ann, ann\nAnn\n  a: 1, 2", "Line 1: two players have the same name"),
        ("players: Ann\nChance\n  a 1/2: 1\n  b: 2\n  c: 3", "Line 2: give every move its chance"),
        ("players: Ann\nChance\n  a .33: 1\n  b .33: 2\n  c .33: 3", "write a third as 1/3"),
    ],
)
def test_other_mistakes_are_explained(text, message):
    with pytest.raises(InputError, match=message):
        parse_tree(text)
