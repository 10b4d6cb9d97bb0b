"""Tables as people really bring them."""

import io
import zipfile
from datetime import date
from fractions import Fraction as F

import numpy as np
import openpyxl
import pandas as pd
import pytest

import ccq_tui as ccq
from ccq_tui import InputError
from ccq_tui.engine.catalogue.layouts.grid import LoneMatrixError
from ccq_tui.engine.catalogue.tables.parse import parse_game
from tests.engine.table.syntaxes import xlsx

A, B = ((3, 0), (5, 1)), ((4, 6), (-2, 7))
LABELS = ("U", "D"), ("L", "R")
PAIRS = "U 3,4 0,6\nD 5,-2 1,7"
TEXTBOOK = r"""\begin{table}[h]
\centering
\begin{tabular}{cc|c|c|}
  & \multicolumn{1}{c}{} & \multicolumn{2}{c}{Bob}\\
  & \multicolumn{1}{c}{} & \multicolumn{1}{c}{$L$} & \multicolumn{1}{c}{$R$} \\\cline{3-4}
  \multirow{2}*{Ann} & $U$ & $(\underline{3},\dfrac{8}{2})$ & $(\phantom{-}0,6^*)$ \\\cline{3-4}
  & $D$ & \cellcolor{gray!20}$(5,-2)$ & $(\mathbf{1},\textcolor{red}{7})$ \\\cline{3-4} % best
\end{tabular}
\caption{Week 3}\label{tab:1}
\end{table}"""


@pytest.mark.parametrize(
    "text",
    [
        TEXTBOOK,
        "\\begin{game}{2}{2}[Ann][Bob]\n \\> L \\> R\\\\\nU \\> 3,4 \\> 0,6\\\\\nD \\> 5,-2 \\> 1,7\n\\end{game}",
        ',,Bob,\n,,L,R\n,U,"3,4","0,6"\nAnn,D,"5,-2","1,7"',
        ",Ann,,Bob,\n,L,R,L,R\nU,3,0,4,6\nD,5,1,-2,7",
        "Bob's payoffs\nAnn \\ Bob,L,R\nU,4,6\nD,-2,7\n\nAnn's payoffs\nAnn \\ Bob,L,R\nU,3,0\nD,5,1",
        ",L,,R,\n,Ann,Bob,Ann,Bob\nU,3,4,0,6\nD,5,-2,1,7",
        "| Ann / Bob | L | R |\n|-|-|-|\n| **U** | (<u>3</u>, 4) | $0, 6$ |\n| D | _5_, **-2** | 1\\*, 7\\* |",
        f"Ann \\ Bob L R\n{PAIRS}",
    ],
)  # fmt: skip
def test_tables_that_name_the_players(text):
    game = parse_game(text)
    assert (game.payoffs, game.labels, game.players) == ((A, B), LABELS, ("Ann", "Bob"))


@pytest.mark.parametrize(
    "text",
    [
        "& L & R \\\\ \\hline\nU & 3,4 & 0,6 \\\\\nD & 5,-2 & 1,7 \\\\",
        'payoffs = {\n ("U","L"): (3,4),\n ("U","R"): (0,6),\n ("D","L"): (5,-2),\n ("D","R"): (1,7),\n}',
        '{"U": {"L": [3,4], "R": [0,6]}, "D": {"L": [5,-2], "R": [1,7]}}',
        "L\nR\nU\n3, 4\n0, 6\nD\n5, -2\n1, 7",
        ",L,R,L,R\nU,3,0,4,6\nD,5,1,-2,7",
        ",Player 2,Player 2,Player 1,Player 1\n,L,R,L,R\nU,4,6,3,0\nD,-2,7,5,1",
        "p1,p2,u2,u1\nU,L,4,3\nU,R,6,0\nD,L,-2,5\nD,R,7,1",
        "Ann,Bob,Bob's payoff,Ann's payoff\nU,L,4,3\nU,R,6,0\nD,L,-2,5\nD,R,7,1",
        "col,row,row_payoff,col_payoff\nL,U,3,4\nR,U,0,6\nL,D,5,-2\nR,D,1,7",
        "{'L': {'U': (3, 4), 'D': (5, -2)}, 'R': {'U': (0, 6), 'D': (1, 7)}}",
        "u(U,L) = (3,4)\nu(U,R) = (0,6)\nu(D,L) = (5,-2)\nu(D,R) = (1,7)",
        "L R\nU 3,4 0,6\nPlayer 1\nD 5,-2 1,7",
        "& L & R \\\\\nU & \\alert<2>{3},4 & 0,6 \\\\\nD & 5, --2 & 1,7 \\\\",
        "U L 3 4\nU R 0 6\nD L 5 -2\nD R 1 7",
        "(U, L): (3, 4)\n(U, R): (0, 6)\n(D, L): (5, -2)\n(D, R): (1, 7)",
        ",a,b,x,y\n0,U,L,3,4\n1,D,L,5,-2\n2,U,R,0,6\n3,D,R,1,7",
        "a,x,b,y\nU,3,L,4\nU,0,R,6\nD,5,L,-2\nD,1,R,7",
        ",L,R\nU,3,4,0,6\nD,5,-2,1,7",
        "L R\nU 3 4 0 6\nD 5 -2 1 7",
        ",L,R,,,L,R\nU,3,0,,U,4,6\nD,5,1,,D,-2,7",
        "Column player\n  L R\nU 4 6\nD -2 7\nRow player\n  L R\nU 3 0\nD 5 1",
        "\tL\tR\nU\t€3, €4\t0 €, 6 €\nD\t$5.00, -$2\t£1, £7",
        "+---+-----+-----+\n|   | L   | R   |\n+===+=====+=====+\n| U | 3,4 | 0,6 |\n| D | 5,-2 | 1,7 |",
        "L R\nU 3\u0332,4 0,6\u0332\nD 5*,-2 1*,7*",
        f"January 2, 2027\nL R\n{PAIRS}\nNash equilibria: (5,-2) (1,7)",
    ],
)  # fmt: skip
def test_labelled_tables(text):
    game = parse_game(text)
    assert (game.payoffs, game.labels) == ((A, B), LABELS)


@pytest.mark.parametrize(
    "text",
    [
        r"$A = \begin{pmatrix} 3 & 0 \\ 5 & 1 \end{pmatrix}, B = \begin{bmatrix} 4 & 6 \\ -2 & 7\end{bmatrix}$",
        "import numpy as np\nY = np.array([[4, -2], [6, 7]]).T  # mine\nX = [[3, 0], [5, 1]]\ng = nash.Game(X, Y)",
        ">>> A\narray([[3., 0.],\n       [5., 1.]])\n>>> B\narray([[ 4.,  6.],\n       [-2.,  7.]])",
        "(array([[3, 0],\n       [5, 1]]), array([[4, 6],\n       [-2, 7]]))",
        "B = -np.array([[-4, -6], [2, -7]])\nA = [[Fraction(6, 2), 0], [np.int64(5), 1]]",
        '{"A": [[3,0],[5,1]], "B": [[4,6],[-2,7]]}',
        "A = [3 0\n 5 1];\nB = [4 -2; 6 7]';",
        "[(3,4),(0,6)]\n[(5,-2),(1,7)]",
        "[3,4] [0,6]\n[5,-2] [1,7]",
        "   0  1\n0  3  0\n1  5  1\n\n   0  1\n0  4  6\n1 -2  7",
        "A = [[3, 0], [5, 1]]\nB = np.array([[4, -2], [6, 7]])\nB = B.T",
        r"$B = \begin{bmatrix} 4 & 6 \\ -2 & 7\end{bmatrix}$ and $A = \begin{bmatrix} 3 & 0 \\ 5 & 1\end{bmatrix}$",
        "2 2\n3 0\n5 1\n4 6\n-2 7",
        "2 2\n3 0 5 1\n4 6 -2 7",
        "3,0,,4,6\n5,1,,-2,7",
        "U 3 0\nD 5 1\nU 4 6\nD -2 7",
        "(2,0) (1,1)\n(2,0) 3,4 0,6\n(1,1) 5,-2 1,7",
        ',"(2,0)","(1,1)"\n"(3,0)","(3,4)","(0,6)"\n"(2,1)","(5,-2)","(1,7)"',
        "Firm 10 20\n10 3,4 0,6\n20 5,-2 1,7",
    ],
)  # fmt: skip
def test_other_tables(text):
    assert parse_game(text).payoffs == (A, B)


def test_labels_of_several_words_and_thousands_of_dollars():
    game = parse_game("Stay silent Confess\nStay silent $1,000, $2 0,6\nConfess 5,0 $1,200.50, $7")
    assert game.labels == (("Stay silent", "Confess"),) * 2
    assert game.payoffs[0] == ((1000, 0), (5, 1200.5))


def test_every_line_that_is_not_used_is_reported():
    game = parse_game(f"Entry\nFor week 3\nL R\n{PAIRS}\n\nThe equilibrium is (1,7).\n# mine")
    assert game.title == "Entry"
    assert game.skipped == (
        "Line 2: 'For week 3'",
        "Line 7: 'The equilibrium is (1,7).'",
        "Line 8: '# mine'",
    )


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f"L R\n{PAIRS}\nDo not enter 0,4", "Line 4, cell 2"),
        (f"L R\n{PAIRS}\n\nDo not enter 0,4", "Line 5, cell 2"),
        (f"L R\nDo not enter k,-k k,-k\n{PAIRS}", "Line 2, cell 1: 'k,-k'"),
        (f"L R\n{PAIRS}\nStay out of it ? ?", "Line 4"),
        (f"Safe 6.6 0.4\n{PAIRS}", "Line 1, cell 1: '6.6'"),
        ('Ann,L,R\nSafe,x,y\nU,"1,2","3,4"', "Line 2, cell 1: 'x'"),
        (',L,R\n,"k,k","k,-k"\nU,"1,2","3,4"', "Line 2, cell 1: 'k,k'"),
        (',"0,5"\n"5,0","1,1"', "Line 1, cell 1: it is empty"),
        ("\tL\tR\nU\t1,2\t3,4\nDo not ever enter 5,6 7,8", "Line 3 has only one cell"),
        (f"{PAIRS}\n\n{PAIRS}", "Line 4 starts a second table"),
        ("| | L | M |\n|-|-|-|\n| U | 1,2 | 3,4 | 5,6 |", "2 labels for 3 columns"),
        (',L,R\nU,"1,2","3,4\nD,"5,6","7,8"', "Line 2 opens a quotation mark"),
        ("C − 1,−1 −3,0\nD 0,−3 −2,−2", "Line 1 has a dash"),
        (",L,R\nU,5,(3)\nD,2,4", "could mean 3 or -3"),
        ("A = [[1,-1],[-1,1]]\nB = 2*A", "Line 2: '2\\*A' is a calculation"),
        ("[[1, 2], [3, 4]] / 10", "calculation"),
        ("[[0 1 ... 8 9]\n [1 2 ... 3 4]]", "row 1, cell 3"),
        ("[[[3,3],[0,5]],[[5,0],[1,1]]]", "two rows of pairs, or two matrices"),
        (r"\frac{1}{2}\begin{pmatrix} 1 & 2 \\ 3 & 4 \end{pmatrix}", "scales or transposes"),
        (r"$A = B^\top = \begin{pmatrix} 3 & 0 \\ 5 & 1 \end{pmatrix}$", "scales or transposes"),
        ("A = np.array([[3, 0], [5, 1]])\nB = A.T\nA[0, 0] = 6", "Line 3 changes A"),
        ("A = [[3, 0], [5, 1]]\nB = 10 - A", "'10 - A' is a calculation"),
        (",Go,,Wait,\n,Ann,Bob,Ann,Bob\nU,3,4,0,6\nD,5,-2,1,7", "the players or their strategies"),
        (
            "a,b,u1,u2,total\nU,L,3,4,7\nU,R,0,6,6\nD,L,5,2,7\nD,R,1,7,8",
            "Remove the column 'total'",
        ),
        (",L,R\nU,58%,95%\nD,93%,70%", "'70%' is not one"),
        ("L R\nU 1,2,3 0,0,0\nD 1,1,1 2,2,2", "three players"),
        (",L,R\nU,2,-3\nD,-3,4\nq,2/7,5/7", "'q' holds probabilities"),
        (",L,R,Worst case\nU,2,-3,-3\nD,-1,4,-1", "is a minimum"),
        (r"\begin{array}{cc} 1\sqrt{2},0 & 2,2 \\ 1,1 & 2,2 \end{array}", "row 1, cell 1"),
        (r"\begin{array}{cc} 1,0 & 2\x,2 \\ 1,1 & 2,2 \end{array}", "row 1, cell 2"),
        ("a,b,pay_a,pay_b\n0,0,4,2\n0,1,1,1\n1,0,0,0\n0,0,2,4", "Line 5 repeats"),
    ],
    ids=lambda value: value[:25],
)
def test_damage_is_refused_by_name(text, cause):
    with pytest.raises(InputError, match=cause):
        parse_game(text)


@pytest.mark.parametrize(
    ("text", "doubt"),
    [
        ("\tL\tR\nU\t3,3\t0,5\nD\t5,0\t11", "Line 3, cell 2: '11' is not a pair"),
        ("| Ad | $100,100 | $200,150 |\n| No | $150,200 | $120,120 |", "a pair, or thousands"),
        ("3/2 0/1\n1/4 2/3", "a pair, or a fraction"),
        ("2 2\n3 0\n5 1\n3 5", "announces two 2x2"),
        ("3 0\n5 1\n2 2\n\n3 5\n0 1", "3 rows above it and 2 below"),
        ("0,0,4,2\n0,1,1,1\n1,0,0,0\n1,1,2,4", "a line for each outcome"),
    ],
)
def test_a_table_that_may_be_damaged_is_not_advised_to_be_zero_sum(text, doubt):
    with pytest.raises(LoneMatrixError) as refusal:
        parse_game(text)
    assert doubt in refusal.value.doubt


def saved(book):
    book.save(out := io.BytesIO())
    return out.getvalue()


def test_a_workbook_with_a_sheet_for_each_player():
    book = openpyxl.Workbook()
    for name, matrix in (("Player 2", B), ("Player 1", ((3, 0.1 + 0.2), (5, 1)))):
        sheet = book.create_sheet(name)
        for row in matrix:
            sheet.append(row)
    assert parse_game(saved(book)).payoffs == (((3, F(3, 10)), (5, 1)), B)
    sheet["B2"] = date(2027, 1, 3)
    with pytest.raises(InputError, match="Player 1, row 2, cell 2: 'the date 2027-01-03"):
        parse_game(saved(book))


def test_workbooks_past_the_limits_or_damaged():
    book = openpyxl.Workbook()
    book.active["A1"], book.active["CA1048576"] = 1, 2
    with zipfile.ZipFile(swollen := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("content.xml", " " * 101_000_000)
    with zipfile.ZipFile(other := io.BytesIO(), "w") as archive:
        archive.writestr("notes.txt", "1,1")
    for data, cause in (
        (saved(book), "past row 5,000"),
        (swollen.getvalue(), "unpacks to more"),
        (other.getvalue(), "not an .xlsx or .ods"),
        (xlsx([["1,1"]])[:-200], "damaged"),
    ):
        with pytest.raises(InputError, match=cause):
            parse_game(data)


def test_data_frames_keep_their_labels():
    def frame(cells):
        return pd.DataFrame(cells, index=list("UD"), columns=list("LR"))

    pairs = [list(zip(*lines)) for lines in zip(A, B)]
    outcomes = [[*"UL", 3, 4], [*"UR", 0, 6], [*"DL", 5, -2], [*"DR", 1, 7]]
    for given in (
        (frame(A), frame(B)),
        (frame(A), np.array(B)),
        (frame(pairs),),
        (pd.read_csv(io.StringIO(',L,R\nU,"3,4","0,6"\nD,"5,-2","1,7"')),),
        (pd.DataFrame(outcomes, columns=["a", "b", "x", "y"]),),
    ):
        game = ccq.solve(*given).game
        assert (game.payoffs, game.labels) == ((A, B), LABELS)
    tenths = ccq.solve(pd.DataFrame(np.array(A, np.float32) / 10), zero_sum=True).game
    assert tenths.payoffs[0] == ((F(3, 10), 0), (F(1, 2), F(1, 10)))
    with pytest.raises(InputError, match="same rows and columns"):
        ccq.solve(frame(A), frame(B).T)
    with pytest.raises(InputError, match="Row 2, cell 1"):
        ccq.solve(frame([[1, 2], [None, 4]]), zero_sum=True)
    with pytest.raises(InputError, match="zero_sum=True"):
        ccq.solve(frame(A))


@pytest.mark.filterwarnings("ignore::PendingDeprecationWarning")
def test_numpy_matrices():
    assert ccq.solve(np.matrix(A), np.matrix(B)).game.payoffs == (A, B)
    assert ccq.solve(np.matrix(A), zero_sum=True).game.payoffs[0] == A
