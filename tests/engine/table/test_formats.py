import csv
import io
import re
from contextlib import suppress
from fractions import Fraction as F
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ccq_tui import InputError, MatrixGame, read_game, write_game
from ccq_tui.engine.catalogue.sheet import Sheet, Spot
from ccq_tui.engine.catalogue.tables.export import write_csv, write_latex, write_markdown
from ccq_tui.engine.catalogue.tables.nfg import write_nfg
from ccq_tui.engine.catalogue.tables.parse import parse_game
from ccq_tui.engine.catalogue.tables.reading import Reading
from ccq_tui.engine.core.numbers import decimal_text, exact_text, fitted_text, parse_number

EXAMPLES = Path(__file__).parents[3] / "assets" / "games"
PAYOFFS = ((3, F(-3, 2)), (5, 1)), ((4, 5), (0, 2))
LABELS = ("Go", "Stay put"), ("In", "Out")


@pytest.mark.parametrize(
    "text",
    [
        "3,4 -1.5,5; 5,0 1,2",
        "3,4 -3/2,5;5,0 1,2;",
        "3,4 | \u20141.5,5; 5,0 | 1,2",
        "3,4, -1.5,5; 5,0, 1,2",
        "[[(3,4),(-1.5,5)], [(5,0),(1,2)]]",
        "# payoffs such as (3,1)\n3,4 -1.5,5\n5,0 1,2\nFigure 1.2",
        "3, 4   \u22121.5, 5\n\n5, 0   1, 2\n",
        "(3,4), (-1.5,5); (5,0), (1,2)",
        "3,4 -1.5,5;\n5,0 1,2",
        "Week 2\n3,4 -1.5,5; 5,0 1,2",
        "3,4\t-1.5,5\r\n5,0\t1,2\r\n",
        "3,4\t\t-1.5,5\n5,0\t1,2",
        '\ufeff"3,4","-1.5,5"\r\n,\r\n"5,0","1,2"',
        "(3,4),(-1.5,5)\n(5,0),(1,2)",
        "3,4;-1.5,5\n5,0;1,2",
        'sep=;\n"(3; 4)";"(-1,5; 5)"\n"(5; 0)";"(1; 2)"',
        "(3; 4);(-1,5; 5)\n(5; 0);(1; 2)",
        "3 4;-1,5 5\n5 0;1 2",
        "2 2\n\n3 -3/2\n5 1\n\n4 5\n0 2\n",
        "3 -1.5\n5 1\n\n4 5\n0 2",
        "Player 1\n3 -1.5\n5 1\nPlayer 2\n4 5\n0 2",
        "3;-1,5\n5;1\n;\n4;5\n0;2",
        'NFG 1 R "" { "a" "b" } { 2 2 } 3 4 5 0 -1.5 5 1 2',
    ],
)
def test_unlabelled_forms(text):
    assert parse_game(text).payoffs == PAYOFFS


@pytest.mark.parametrize(
    "text",
    [
        ',In,Out\nGo,"3,4","-1.5,5"\nStay put,"5,0","1,2"',
        "Problem 3,,\nExported,2027-01-02\n,,\n"
        ',In,Out\nGo,"3,4","-1.5,5"\n,,\nStay put,"5,0","1,2"\n\nNotes',
        ',,,\n,,In,Out\n,Go,"3,4","-1.5,5"\n,Stay put,"5,0","1,2"\nSource: a lecture',
        ";In;Out\nGo;3, 4;-1,5, 5\nStay put;5, 0;1, 2",
        "Week 2 2027\nA 1 \\ A 2\tIn\tOut\nGo\t3,4\t-1.5,5\nStay put\t5,0\t1,2",
        '```csv\n,In,Out\nGo,"3,4","-1.5,5"\nStay put,"5,0","1,2"\n```',
        ",In,,Out,\nGo,3,4,-1.5,5\nStay put,5,0,1,2",
        "In Out\nGo 3,4 -1.5,5\nStay put 5,0 1,2\nNash equilibrium: (1,1)",
        "| | In | Out |\n|:-:|:-:|:-:|\n| Go | 3, 4 | -1.5, 5 |\n| Stay put | 5, 0 | 1, 2 |",
        "In\tOut\nGo\t3,4\t-1.5,5\nStay put\t5,0\t1,2",
        "         In    Out\nGo  3,4  -1.5,5\nStay put  5,0  1,2",
        "| | In | Out |\n|---|---|---|\n| Go | 3, 4 | -1.5, 5 |\n| Stay put | 5, 0 | 1, 2 |",
        ",In,Out\nGo,3,-1.5\nStay put,5,1\n\n,In,Out\nGo,4,5\nStay put,0,2",
    ],
)
def test_labelled_forms(text):
    game = parse_game(text)
    assert (game.payoffs, game.labels) == (PAYOFFS, LABELS)


@pytest.mark.parametrize(
    "text",
    [
        "1 -2.5\n3 4",
        "1,-2.5\n3,4",
        "1;-2,5\n3;4",
        "1 -2.5; 3 4",
        "1,-2.5; 3,4",
        ",1,2\n1,1,-2.5\n2,3,4",
        "Ann \\ Bob,10,20\nLow,1,-2.5\nHigh,3,4\n\nValue,0.5",
        "[[1 -2.5]\n [3 4]]",
        "Game 7\n1 -2.5\n3 4",
        "1 -2.5\n\n3 4",
        "1,0;-2,5\n3,0;4,0",
    ],
)
def test_one_matrix_with_the_flag(text):
    assert parse_game(text, Reading(zero_sum=True)).payoffs == (
        ((1, -2.5), (3, 4)),
        ((-1, 2.5), (-3, -4)),
    )


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1,-1\n-1,1", "one matrix of single numbers"),
        ("1 2\n3 4\n5 6", "one matrix of single numbers"),
        ("", "No payoffs"),
        ("1/0,1 2,2; 3,3 4,4", "Row 1, cell 1.*divides by zero"),
        ("1,1 2,2\n3,3 nan,4", "Line 2, cell 2.*not a number"),
        ("1e999999999,1", "more than 400 digits"),
        ("x,1 2,2; y,3 4,4", "Row 1, cell 1"),
        ("1 2; 3,3 4,4", "Row 1"),
        ("3,3 0,5; 5", "Row 2"),
        ("1,1 2,2\n3,3", "Line 2, cell 2: the row has 1 payoff cell"),
        (',L,R\nU,"1,1","2,2"\nD,,', "Line 3"),
        (',L,R\nU,,"2,2"\nD,"1,1","2,2"', "Line 2, cell 1: it is empty"),
        (',L,R\nU,x,y\nD,"1,1","2,2"', "Line 2"),
        ("1,5;-2.000\n3;4", "could mean thousands"),
        ("- 1,1 0,5; - 5,0 1,1", "Row 1 has a dash"),
        (",L,R\nU,50%,80\nD,90%,20", "'50%' is not a number"),
        ("Fingers,1,2\nOne,2,-3\nTwo,-3,4", "a header or a strategy"),
        ("L R\nPlan 1 2 -3\nPlan 2 -3 4", "same label"),
        (",L,R\nU,3,0\nD,5,1\n\n,U,D\nL,3,0\nR,5,1", "different labels"),
        (',L,R\nU,"3,3","0,5"\nD,"5,0","1,1"\n\n' * 2, "pairs or two matrices"),
        (",L,R\nU,1,2\nD,3,4\nTotal,4,6", "Line 4 is a total"),
        (",L,R\nU,1,4\nD,3,2\nColumn max,3,4", "Line 4 is a maximum"),
        (",L,R,Row minimum\nU,1,4,1\nD,3,2,2", "'Row minimum' is a minimum"),
        (",L,R,Mean\nU,1,4,2.5\nD,3,2,2.5", "'Mean' is an average"),
        ("(3,3,3) (0,5,1)", "three players"),
        ("1,000 2,000; 3,000 4,000", "1000 or 1.000"),
        ("1,5;2,5\n3,5;4,5\n\n1,5;2,5\n3,5;4,5", "pairs or two matrices"),
        ("100000 100000\n\n1 2 3\n", "400,000 cells"),
        ("2 3\n\n1 2 3\n4 5 6\n\n1 2 3\n", "Line 1 announces"),
        ("1,1 " * 100_000, "limit"),
        ('NFG 1 R "" { "a" "b" } { 100000 100000 }', "400,000 cells"),
        ('NFG 1 R "" { "a" "b" "c" } { 50 50 50 }', "300,000 payoffs"),
        ('NFG 1 R "" { "a" "b" } { 1 2 }\n1 2\n3', "Line 3: expected a payoff"),
        ('NFG 1 R "" { "a" "b" } { 1 1 }\n{ { "" 1 2 } }\n7', "Line 3.*from 0 to 1"),
        ('NFG 1 R "" { "a" "b" } { 1 1 } 1 2 3', "end of a 1x1"),
    ],
    ids=lambda value: value[:30],
)
def test_refusals_name_the_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        parse_game(text)


def test_stacked_matrices_with_numbers_for_labels():
    assert parse_game(",1,2\n1,3,-1.5\n2,5,1\n\n,1,2\n1,4,5\n2,0,2").payoffs == PAYOFFS


def test_awkward_labels_in_one_matrix():
    for label in ("a&nbsp;b", "Тоги", "尘挤"):
        text = f",L,M,R\n{label},1,\u22122,3\nB,4,5,6".encode()
        game = parse_game(text, Reading(zero_sum=True))
        assert (game.labels[0], game.payoffs[0]) == ((label, "B"), ((1, -2, 3), (4, 5, 6)))


def test_nfg_outcome_form_with_awkward_labels():
    game = parse_game(
        'NFG 1 R "a \\"b\\"" { "" "Zoë" } { { "x" "x" "" } { "é" } } "note"\n'
        '{ { "" 1/2, 2 } { "o" 3 4 } } 2 0 1'
    )
    assert game.payoffs == (((3,), (0,), (F(1, 2),)), ((4,), (0,), (2,)))
    assert (game.title, game.labels) == ('a "b"', (("x", "x", ""), ("é",)))
    assert game.names(0) == ("x#1", "x#2", "#3")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_encodings(encoding):
    text = "\tOpéra\tFußball\nZoë\t1,2\t3,4\n"
    assert parse_game(text.encode(encoding)).labels == (
        ("Zoë",),
        ("Opéra", "Fußball"),
    )


AWKWARD = [
    "",
    "[/]",
    "=1+1",
    "50%_&",
    "1,2",
    "3",
    "-4",
    "a;b",
    "a \\ b",
    '"',
    "\\",
    "'",
    "\x1b[2J",
    "nan",
    "NFG 1",
    "---",
    "a|b",
]
labels = st.sampled_from(AWKWARD) | st.text(max_size=6)


@st.composite
def games(draw):
    rows, columns = (draw(st.lists(labels, min_size=1, max_size=3)) for _ in range(2))
    a, b = (
        [[draw(st.fractions(-2000, 2000, max_denominator=16)) for _ in columns] for _ in rows]
        for _ in range(2)
    )
    return MatrixGame.of(
        a, b, rows=rows, columns=columns, players=[draw(labels), draw(labels)], title=draw(labels)
    )


@given(games())
def test_nfg_and_csv_read_back_the_same(game):
    assert parse_game(write_nfg(game)) == game
    assert parse_game(write_csv(game)) == game


@given(games())
def test_markdown_and_latex_read_back(game):
    for write in (write_markdown, write_latex):
        back = parse_game(write(game))
        assert back.payoffs == game.payoffs
        if write is write_markdown or "".join(game.names(0) + game.names(1)).isascii():
            assert back.labels == (game.names(0), game.names(1))


@given(games())
def test_nfg_names_are_ones_that_gambit_accepts(game):
    first, second = write_nfg(game).splitlines()[:2]
    assert write_nfg(game).isascii() and "\\" not in write_nfg(game)
    for group in re.findall(r'\{ ((?:"[^"]*" )+)\}', first.split('"', 2)[2] + second):
        names = re.findall(r'"([^"]*)"', group)
        assert len(set(names)) == len(names)
        for number, name in enumerate(names, 1):
            assert re.fullmatch(r"[!-~]+( [!-~]+)*", name)
            assert name not in map(str, range(number + 1, len(names) + 1))


def test_names_edited_in_an_nfg_file_win_over_its_comment():
    text = write_nfg(MatrixGame.of([[1], [2]], [[1], [2]], rows=["α", "Zoë"]))
    assert '{ "alpha" "Zoe" }' in text
    assert parse_game(text.replace('"alpha"', '"beta"')).labels[0] == ("beta", "Zoe")


def test_csv_survives_a_spreadsheet():
    labels = ["2", "-0.5", "1/3", "Mar 3", "007", "é"]
    text = write_csv(MatrixGame.of([[1]] * 6, [[1]] * 6, rows=labels))
    cells = [row[0] for row in csv.reader(io.StringIO(text))][1:]
    assert text[0] == "\ufeff" and cells == ["2", "-0.5", "'1/3", "'Mar 3", "'007", "é"]


def test_latex_spells_out_greek_and_the_minus_sign():
    game = MatrixGame.of([[1]], [[1]], rows=["α−Ω"])
    assert r"\ensuremath{\alpha}\ensuremath{-}\ensuremath{\Omega} &" in write_latex(game)


def test_one_column_of_pairs_with_numbered_labels():
    assert parse_game(',In\nPlan 1,"(1, 2)"').cell(0, 0) == (1, 2)


def test_labels_stay_text_in_every_export():
    game = MatrixGame.of(
        [[F(-1, 3), 2]] * 2, [[1, 2]] * 2, rows=["=1+1", "[/]"], columns=["50%_&", "a|\x1b"]
    )
    cells = [cell for row in csv.reader(io.StringIO(write_csv(game))) for cell in row]
    assert not any(cell.startswith(("=", "+", "-", "@")) or "\x1b" in cell for cell in cells)
    assert r"| 50%\_\& | a\|␛ |" in write_markdown(game) and r"| \[/\] |" in write_markdown(game)
    latex = write_latex(game)
    assert r"50\%\_\&" in latex and r"{[}/{]} & $-\frac{1}{3}, 1$" in latex and latex.isascii()


def test_files(tmp_path):
    game = read_game(EXAMPLES / "chicken.csv")
    assert (game.title, game.players) == ("Chicken", ("Driver 1", "Driver 2"))
    assert read_game(EXAMPLES / "inspection.nfg").cell(1, 1) == (4, -4)
    assert read_game(EXAMPLES / "stacked.txt").shape == (2, 3)
    assert read_game(EXAMPLES / "zero-sum.tsv", zero_sum=True).cell(0, 2) == (1.5, -1.5)
    write_game(game, tmp_path / "g.NFG")
    with pytest.raises(FileExistsError):
        write_game(parse_game("1,1"), tmp_path / "g.NFG")
    assert read_game(tmp_path / "g.NFG") == game


PIECES = [
    *'0123456789,;\t\n "()-./e{}|\\',
    "NFG 1 R",
    "nan",
    "1e999999999",
    "1/0",
    "\0",
    "٣",
    "²",
    "ab",
]


@given(
    st.sampled_from(
        [path.read_text() for path in sorted(EXAMPLES.iterdir())] + ["1,2 3,4; 5,6 7,8", ""]
    ),
    st.lists(
        st.tuples(st.integers(0, 120), st.integers(0, 6), st.sampled_from(PIECES)), max_size=8
    ),
    st.booleans(),
)
def test_damaged_text_gives_a_whole_game_or_a_refusal(text, edits, zero_sum):
    for place, cut, piece in edits:
        text = text[:place] + piece + text[place + cut :]
    with suppress(InputError):
        game = parse_game(text, Reading(zero_sum))
        assert parse_game(write_nfg(game)) == game


def test_numbers():
    assert list(map(parse_number, ["\u22121,5", ".5", "1e3", "2 / 6", "+7."])) == [
        -1.5,
        0.5,
        1000,
        F(1, 3),
        7,
    ]
    assert len(exact_text(F(10**5000, 3))) == 5003
    assert [decimal_text(x) for x in (F(4, 15), F(10**300), F(1, 10**9))] == [
        "0.2667",
        "1e300",
        "1e-9",
    ]
    assert [fitted_text(F(1000, 3001), width) for width in (9, 6)] == ["1000/3001", "≈0.333"]


def test_a_sheet_nudges_by_the_last_place_typed():
    spot, sheet = Spot(0, 0, 0), Sheet.of(parse_game("0,0"))
    for text, steps, result in (
        ("3", 1, "4"),
        ("0.19", 1, "0.20"),
        ("0.0", -1, "-0.1"),
        ("1/3", 1, "2/3"),
        ("-.5", 1, "-0.4"),
    ):
        assert sheet.typed(spot, text).nudged(spot, steps).text(spot) == result
