"""Titles, notes and margins around a table change nothing in it, and are all reported."""

import re
from itertools import product

import pytest

from ccq_tui import InputError
from ccq_tui.engine.catalogue.tables.parse import parse_game
from ccq_tui.engine.catalogue.tables.reading import Reading
from tests.engine.table.syntaxes import SYNTAXES

PAIRS = [["", "L", "R"], ["U", "3,4", "0,6"], ["D", "5,-2", "1,7"]]
SINGLES = [["", "L", "R"], ["U", "3", "0"], ["D", "5", "1"]]
TITLES = ["Entry", "Homework 3", "Table 4.2", "January 2, 2027", "# draft 2"]
NOTES = [
    "Source: lecture 3",
    "Both players move at once in round 2.",
    "Nash equilibrium: (5,-2)",
    "# see page 4",
]


@pytest.mark.parametrize("syntax", ["csv", "semicolons", "tabs", "left-aligned", "right-aligned"])
@pytest.mark.parametrize("grid", [PAIRS, SINGLES], ids=["pairs", "singles"])
def test_a_title_and_a_note_are_set_aside(syntax, grid):
    for title, note, gap in product(TITLES, NOTES, ("\n", "\n\n")):
        text = gap.join(SYNTAXES[syntax](part).rstrip() for part in ([[title]], grid, [[note]]))
        game = parse_game(text, Reading(zero_sum=grid is SINGLES))
        assert (game.payoffs[0], game.labels) == (((3, 0), (5, 1)), (("U", "D"), ("L", "R")))
        assert game.title.split()[0] == title.split()[0]
        (skipped,) = game.skipped
        assert skipped.startswith(f"Line {3 + 2 * len(gap)}: '{note[:3]}")


@pytest.mark.parametrize("note", ["# see 1,2 and 3,4", "# was 1,2,3,4,5", "# 1,2,3,4"])
def test_a_comment_in_a_csv_file_may_hold_commas(note):
    table = SYNTAXES["csv"](PAIRS)
    for text in (f"{note}\n{table}", f"{table}\n{note}"):
        assert parse_game(text).payoffs == parse_game(table).payoffs
    assert parse_game(",L,R\n# 1,1,2\n# 2,3,4", Reading(zero_sum=True)).labels[0] == ("# 1", "# 2")


@pytest.mark.parametrize("margin", [1, 2, 3])
@pytest.mark.parametrize("labelled", [True, False])
def test_a_table_may_stand_to_the_right_of_its_title(margin, labelled):
    grid = PAIRS if labelled else [row[1:] for row in PAIRS[1:]]
    game = parse_game(SYNTAXES["csv"]([["Entry"], *([""] * margin + row for row in grid)]))
    assert (game.title, game.payoffs) == ("Entry", (((3, 0), (5, 1)), ((4, 6), (-2, 7))))
    assert game.labels[0] == (("U", "D") if labelled else ("Up", "Down"))


@pytest.mark.parametrize("label", ["Up", "Stay out", "Do not enter"])
@pytest.mark.parametrize("damage", ["?", "66"])
def test_damage_just_after_a_label_is_not_taken_for_its_last_word(label, damage):
    with pytest.raises(InputError, match=re.escape(f"Line 2, cell 1: '{damage}'")):
        parse_game(f"Down 5,-2 1,7\n{label} {damage} 0,6")


@pytest.mark.parametrize("syntax", ["csv", "tabs"])
def test_a_stray_payoff_above_the_header_is_not_taken_for_a_title(syntax):
    with pytest.raises(InputError, match="Line 1 holds payoffs, but is above the header"):
        parse_game(SYNTAXES[syntax]([["X", "1,2"], *PAIRS]))
