"""Fractions as they are printed and typed, wherever a number is read."""

from fractions import Fraction as F

import pytest

import ccq_tui as ccq
from ccq_tui.engine.core.numbers import parse_number

NUMBERS = {
    "⅓": F(1, 3), "2½": F(5, 2), "-2½": F(-5, 2), "−¾": F(-3, 4), "12⅞": F(103, 8),
    "2¹⁄₁₆": F(33, 16), "2 ½": F(5, 2), "2 1/2": F(5, 2), "-1\u00a02/3": F(-5, 3),
}  # fmt: skip


@pytest.mark.parametrize("text", NUMBERS)
def test_a_fraction_or_mixed_number(text):
    assert parse_number(text) == NUMBERS[text]


@pytest.mark.parametrize("text", ["2 3", "1 000", "2²", "50%", "1.5½", "½2", "½½", "2 3/2", "①"])
def test_what_is_not_one_number_is_refused(text):
    with pytest.raises(ccq.InputError):
        parse_number(text)


@pytest.mark.parametrize("text", NUMBERS)
@pytest.mark.parametrize(
    "table",
    ["({0},{0}) (0,3); (3,0) (1,1)", ',L,R\nU,"{0},{0}","0,3"\nD,"3,0","1,1"',
     "| | L | R |\n|-|-|-|\n| U | {0}, {0} | 0, 3 |\n| D | 3, 0 | 1, 1 |",
     "V,V 0,3; 3,0 1,1\nV = {0}", "x, y in 0..1; V; V = {0}"],
)  # fmt: skip
def test_in_tables_and_values(table, text):
    assert ccq.game(table.format(text)).cell(0, 0) == (NUMBERS[text],) * 2


@pytest.mark.parametrize("text", NUMBERS)
def test_in_one_matrix(text):
    game = ccq.game(f",L,R\nU,{text},0\nD,3,1", zero_sum=True)
    assert game.payoffs[0] == ((NUMBERS[text], 0), (3, 1))


@pytest.mark.parametrize(
    ("cell", "value"),
    [("2½", F(5, 2)), ("2½x", -5), ("x-2½", F(-9, 2)), ("x²", 4), ("x¹⁰", 1024), ("x²³", -(2**23)),
     ("x⁻¹", F(-1, 2)), ("|x|", 2), ("2|x-1|", 6), ("|x|+|x|", 4)],
)  # fmt: skip
def test_in_formulas(cell, value, tmp_path):
    game = ccq.game(f"{cell},1 0,3; 3,0 x,|x|", parameters={"x": -2})
    assert game.payoffs == (((value, 0), (3, -2)), ((1, 3), (0, 2)))
    for ending in ("csv", "md", "tex", "nfg"):
        ccq.write_game(game, path := tmp_path / f"game.{ending}")
        assert ccq.read_game(path) == game


def test_in_latex():
    table = r"\begin{array}{cc} 2\frac{1}{2}, 2\frac{3}{V} & 0, 3 \\ V, 0 & 1, 1 \end{array}"
    assert ccq.game(table, parameters={"V": 2}).cell(0, 0) == (F(5, 2), 3)
    assert ccq.game(table.replace("V", "4")).cell(0, 0) == (F(5, 2), F(11, 4))


def test_spaces_between_columns_and_in_numbers():
    assert ccq.game("2 1/2; 1 0", zero_sum=True).payoffs[0] == ((2, F(1, 2)), (1, 0))
    assert ccq.game("1\u202f500;2\n3;4", zero_sum=True).payoffs[0] == ((1500, 2), (3, 4))
    assert ccq.game("Bid 2 ½,1 0,3\nBid 3 3,0 1,1").labels[0] == ("Bid 2", "Bid 3")
    for number in ("2 ½", "2 1/2", "1 000"):
        with pytest.raises(ccq.InputError, match="part of the next number"):
            ccq.game(f"Up {number},1 0,3\nDown 3,0 1,1")


def test_powers_and_bars_with_no_name_are_payoffs():
    assert ccq.game("2² -3²\n1 2\n3 4", zero_sum=True).payoffs[0] == ((4, -9), (1, 2), (3, 4))
    assert ccq.game("|-2|,1 0,3; 3,0 1,|-4|").payoffs == (((2, 0), (3, 1)), ((1, 3), (0, 4)))
