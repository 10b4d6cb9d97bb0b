"""A 2x2 table's completely mixed equilibrium, in all its parameters."""

import random
from fractions import Fraction

import pytest

import ccq_tui as ccq
from ccq_tui.cli.main import main
from ccq_tui.engine.table.formulas.ranges import numbers
from ccq_tui.engine.table.formulas.syntax import parse_formula

INSPECTION = "0,-h w,-w; w-g,v-w-h w-g,v-w"


def test_the_inspection_game_has_the_textbooks_answer(capsys):
    for command in (["solve"], ["handout", "--key"]):
        assert main([*command, INSPECTION, "--set", "w=4,g=2,h=1,v=6"]) == 0
        out = capsys.readouterr().out
        assert "Up with h/w" in out and "Left with g/w" in out
    assert ccq.solve("hawk-dove").to_json()["mixed_formula"]["row"] == ["V/C", "(C - V)/C"]


def test_the_formulas_hold_at_other_values():
    rng, checked = random.Random(2), 0
    terms = ["a", "2*e", "-a*e", "a/e", "1", "3", "-e/2", "a^2", "a-e"]
    for _ in range(200):
        table = "{},{} {},{}; {},{} {},{}".format("a+e", *rng.choices(terms, k=7))
        here, there = ({x: Fraction(rng.randint(1, 9), 2) for x in "ae"} for _ in "12")
        found, other = (ccq.solve(table, parameters=x) for x in (here, there))
        if found.mixed_formula and other.mixed_formula:
            checked += 1
            for part, texts in found.mixed_formula.items():
                assert numbers(map(parse_formula, texts), there) == getattr(other.nash[-1], part)
    assert checked > 10


@pytest.mark.parametrize(
    ("cell", "chance"),
    [("max(a,b,1)", None), ("max(a+1,b)", "1/(a + 2)"), ("a^b", None), ("(a+b+1)^20", None)],
)
def test_nothing_is_said_where_a_cell_switches_or_is_long(cell, chance):
    found = ccq.solve(f"{cell},0 0,1; 0,1 1,0", parameters={"a": 2, "b": 2}).mixed_formula
    assert (found and found["column"][0]) == chance
