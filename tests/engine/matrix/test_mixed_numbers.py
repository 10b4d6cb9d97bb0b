"""Fractions as they are printed and typed, wherever a number is read."""

from fractions import Fraction as F

import pytest

import ccq_tui as ccq
from ccq_tui.engine.numbers import parse_number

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
