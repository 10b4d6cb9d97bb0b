"""How one cell is read, in each syntax, and how .nfg files and workbooks are refused."""

import io
from datetime import time
from fractions import Fraction as F

import numpy as np
import openpyxl
import pytest

import ccq_tui as ccq
from ccq_tui import InputError
from ccq_tui.engine.catalogue.layouts.grid import is_corner, players_in
from ccq_tui.engine.catalogue.layouts.notes import owner
from ccq_tui.engine.catalogue.layouts.payoffs import (
    in_order,
    read_number,
    resembles_pair,
    split_pair,
)
from ccq_tui.engine.catalogue.tables.latex import latex_text, to_latex
from ccq_tui.engine.catalogue.tables.nfg import write_nfg
from ccq_tui.engine.catalogue.tables.parse import parse_game


@pytest.mark.parametrize(
    ("cell", "halves"),
    [
        ("3,1", ("3", "1")), ("[3, -1]", ("3", "-1")), ("*(3 1)*", ("3", "1")), ("3|1", ("3", "1")),
        ("1,5; 2,5", ("1,5", "2,5")), ("1,5, 2", ("1,5", "2")), ("(1,5 2,5)", ("1,5", "2,5")),
        ("½, −¾", ("1/2", "-3/4")), ("3, 05", ("3", "05")), ("3,0", ("3", "0")),
        ("1,5 2", ("1,5", "2")),
        ("1,000", None), ("1 000", None), ("1,5 2,5", None), ("$1,200", None), ("1,5 €", None),
        ("(3)", None), ("()", None), ("3,x", None), ("1;2;3", None),
    ],
)  # fmt: skip
def test_pairs(cell, halves):
    assert split_pair(cell) == halves


@pytest.mark.parametrize(
    ("cell", "number"),
    [
        ("$1,200", 1200), ("1,200.50", F(2401, 2)), ("-$ 3", -3), ("£-3", -3), ("1,5", F(3, 2)),
        ("**2**", 2), ("<b>2/4</b>", F(1, 2)), ("⅓", F(1, 3)), ("1e-2", F(1, 100)),
        ("+.5", F(1, 2)),
    ],
)  # fmt: skip
def test_numbers(cell, number):
    assert read_number(cell) == number


def test_what_may_be_a_damaged_pair_or_a_run_of_labels():
    assert all(map(resembles_pair, ["3,x", "k,-k", "(three; 4)", "1,2,3"]))
    assert not any(map(resembles_pair, ["Yes, please", "3", "'3,x", "a,b \\ c"]))
    assert in_order(["1", "2", "10"]) and in_order(["3", "2", "x"])
    assert not any(map(in_order, (["1", "3", "2"], ["1", "1"], ["1/0", "2"])))


@pytest.mark.parametrize(
    ("corner", "players"),
    [
        ("Ann \\ Bob", ["Ann", "Bob"]), ("Ann\\Bob", ["Ann", "Bob"]), ("1\\2", ["1", "2"]),
        ("\\ Bob", ["", "Bob"]), ("A\\\\n \\ B", ["A\\n", "B"]), ("Move", None),
    ],
)  # fmt: skip
def test_corners(corner, players):
    assert (players_in(corner), is_corner(corner)) == (players, players is not None)


def test_whose_a_caption_is():
    firsts = ["Row player", "A", "Player 1's payoffs", "u_1", "Payoff matrix for Ann"]
    seconds = ["column", "Matrix B", "P2", "second player", "Bob's", "bob_reward"]
    others = ["Ann and Bob", "Table 2", "Annual", ""]
    for texts, player in ((firsts, 0), (seconds, 1), (others, None)):
        assert [owner(text, ("Ann", "Bob")) for text in texts] == [player] * len(texts)


@pytest.mark.parametrize(
    ("source", "text"),
    [
        (r"$\frac12, \dfrac{-3}{40}$", "1/2, -3/40"), (r"\nicefrac{1}3", "1/3"),
        (r"\textbf{Go}~on", "Go on"), (r"a\,b\&c\_d", "a b&c_d"), (r"$\alpha \leq \Lambda$", "α≤Λ"),
        (r"\diagbox[width=3em]{$A$}{B}", "A \\ B"), (r"\sqrt{2}", r"\sqrt2"), (r"2\x", r"2\x"),
        (r"\pounds 3, --4", "£3, -4"), ("1--2", "1--2"), (r"\'e", r"\'e"), ("a\n  b", "a b"),
    ],
)  # fmt: skip
def test_latex_cells(source, text):
    assert latex_text(source) == text


def test_text_for_latex():
    assert to_latex("x₀₉") == r"x\textsubscript{0}\textsubscript{9}"
    assert to_latex("␀␟�") == r"\textasciicircum{}0\textasciicircum{}31?"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("\n\n\\begin{tabular}{cc}\n1,2 & 3,4", "Line 3 begins a table"),
        ("\\begin{array}{cc}\n1,2 & 3,4 \\\\ 5,6 & x \\end{array}", "Line 2, row 2, cell 2"),
        ("\\begin{array}{cc}\n1,2 & 3,4 \\\\\n\n5,6 & x\n\\end{array}", "Line 4, cell 2"),
        ("\nA = 2\\begin{pmatrix} 1 & 2 \\\\ 3 & 4\\end{pmatrix}", "Line 2 scales"),
        ("\\begin{pmatrix} 1 & 2 \\\\ 3 & 4\\end{pmatrix}^T", "Line 1 scales"),
        ("| | L | R |\n|-|-|-|\n| U | 2`3`4,1 | 1,1 |\n| D | 1,1 | 1,1 |", "Line 3, cell 1"),
        ("EFG 2 R", "game tree"),
        ("(1,2,3) (4,5,6)\n(0,0,0) (1,1,1)", r"'\(1,2,3\)' is for three"),
    ],
)
def test_places_in_latex_and_markdown(text, cause):
    with pytest.raises(InputError, match=cause):
        parse_game(text)


def test_what_stands_around_a_latex_or_markdown_table():
    rows = "& \\multicolumn{1}{c}{L} & R \\tabularnewline U & 1,2 & 3,4 \\\\[2pt] D & 5,6 & 7,8"
    game = parse_game(f"% Entry\n\\begin{{tabular}}{{ccc}}\n{rows}\n\\end{{tabular}}\nSee below.")
    assert (game.title, game.skipped) == ("Entry", ("Line 5: 'See below.'",))
    assert (game.cell(1, 0), game.labels) == ((5, 6), (("U", "D"), ("L", "R")))
    game = parse_game("## *Entry*\n\nx | L | R<br>2\n-|-|-\nU | 1,2 | $3$, $4$\nD | 5,6 | 7,8")
    assert (game.title, game.labels[1], game.cell(0, 1)) == ("Entry", ("L", "R 2"), (3, 4))


HEAD = 'NFG 1 R "t" { "A" "B" }\n'


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('NFG 2 R "t"', "Line 1: expected format version 1, but found '2'"),
        ('NFG 1 R "t" { "A" } { 2 } 1 2', "has 1 player;"),
        ('NFG 1 R "t" { "A" "B" "C" } { 1 1 1 } 1 2', "expected a payoff"),
        (HEAD + "{ 1 2 }\n1 2\n3", "Line 4: expected a payoff, but found the end of the file"),
        (HEAD + "{ 1 2 }\n1 2\n3 4\n\n5", "Line 6: expected the end of a 1x2 game, but found '5'"),
        (HEAD + "{ 1 1 }\n\n1 x", "Line 4: 'x' is not a number"),
        (HEAD + '{ 1 2 } { { "" 1 2 } { "" 3 4 } }\n2 3', "Line 3: .* from 0 to 2, but found '3'"),
        (HEAD + '{ 1 1 } { { "" 1 2 3 } } 1', "after an outcome's 2 payoffs"),
    ],
)
def test_a_damaged_nfg_file_is_refused_by_line(text, cause):
    with pytest.raises(InputError, match=cause):
        parse_game(text)


def test_outcome_zero_pays_nothing_and_the_first_player_varies_fastest():
    game = parse_game(HEAD + '{ 2 3 } "note" { { "" 1, 2 } { "" 3, 4 } } 1 0 2 2 0 1')
    assert game.payoffs == (((1, 3, 0), (0, 3, 1)), ((2, 4, 0), (0, 4, 2)))


@pytest.mark.parametrize(
    ("rows", "written"),
    [
        (["1", "2", "3"], '"1" "2" "3"'), (["2", "x", "1"], '"2." "x" "1."'),
        (["α", "alpha", "尘"], '"alpha" "alpha_2" "?"'), (["é", 'a"b', "c\\d"], '"e" "a\'b" "c/d"'),
    ],
)  # fmt: skip
def test_stand_ins_for_gambit(rows, written):
    game = ccq.MatrixGame.of([[1], [2], [3]], [[4], [5], [6]], rows=rows)
    assert written in write_nfg(game).splitlines()[1]
    assert parse_game(write_nfg(game)).labels == game.labels


def workbook(**cells):
    book, out = openpyxl.Workbook(), io.BytesIO()
    for place, value in ({"A1": "1,2", "B1": "3,4", "A2": "5,6", "B2": "7,8"} | cells).items():
        book.active[place] = value
    book.save(out)
    return out.getvalue()


def test_a_workbook_up_to_its_limits_and_past_them():
    assert parse_game(workbook(A5000="# far")).skipped == ("Row 5000: '# far'",)
    assert parse_game(workbook(ZZ5="# wide")).shape == (2, 2)
    for cells, cause in (
        ({"A5001": "# far"}, "past row 5,000"),
        ({"AAA5": "# wide"}, "past row 5,000"),
        ({"B2": "=A1"}, "B2 is a formula with no value"),
        ({"B2": time(7, 8)}, "Row 2, cell 2: 'the date 07:08"),
    ):
        with pytest.raises(InputError, match=cause):
            parse_game(workbook(**cells))


def test_lists_and_arrays():
    cells = np.arange(12).reshape(3, 2, 2)
    assert ccq.game(cells).cell(2, 0) == (8, 9)
    assert ccq.game([[(1, 2), (3, 4)], [(5, 6), (7, 8)]]).cell(1, 0) == (5, 6)
    assert ccq.game([[1, 2], [3, 4]], zero_sum=True).cell(1, 0) == (3, -3)
    for doubtful in (cells[:2], np.zeros((3, 3, 3)), (((1, 2), (3, 4)), ((5, 6), (7, 8)))):
        with pytest.raises(InputError, match="Pass two matrices"):
            ccq.game(doubtful)


def test_the_longest_line():
    assert parse_game(f"{'a' * 250_000}\n1,2 3,4\n5,6 7,8").shape == (2, 2)
    with pytest.raises(InputError, match="Line 2 is past the limit of 250,000"):
        parse_game(f"1,2 3,4\n{'a' * 250_001}")
