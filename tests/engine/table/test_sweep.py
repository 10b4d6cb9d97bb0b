"""A regime's words are read back, and checked against the solver at values inside it."""

import random
import re
from fractions import Fraction as F
from itertools import pairwise

import pytest

import ccq_tui as ccq
from ccq_tui.engine.catalogue.sheet import Sheet
from tests import oracles

CELLS = [
    "0",
    "1",
    "2",
    "-1",
    "t",
    "2-t",
    "t^2",
    "t/2",
    "1/t",
    "min(t,1)",
    "abs(t-3)",
    "(t>2)",
    "t/(1+t)",
]
TRIED = [F(n, 4) for n in range(-12, 20)]


def holds(regime, t):
    low, high = (x and x.value for x in (regime.low, regime.high))
    above = low is None or low < t or (regime.closed[0] and low == t)
    return above and (high is None or t < high or (regime.closed[1] and high == t))


def corners(text, sheet):
    """The extreme equilibria that the words describe, as each player's chance of A."""

    def chances(play):
        if found := re.fullmatch(r"A with (?:any chance from (.*) to |chance )(.*)", play):
            return [sheet.value(x) for x in found.groups() if x]
        return {"A": [1], "B": [0], "anything": [0, 1]}[play]

    found = set()
    for part in text.split(", or "):
        said = re.fullmatch(r"both (.*)|\((.), (.)\)|Row plays (.*) and Column (.*)", part)
        plays = list(filter(None, said.groups()))
        found |= {(p, q) for p in chances(plays[0]) for q in chances(plays[-1])}
    return found


@pytest.mark.parametrize("seed", range(30))
def test_the_regimes_cover_every_value_once_and_are_true(seed):
    rng = random.Random(seed)
    cells = [[[rng.choice(CELLS) for _ in range(2)] for _ in range(2)] for _ in range(2)]
    cells[0][0][0] = "t"
    sheet = Sheet(cells, (("A", "B"),) * 2, ("Row", "Column"), "").with_values({"t": 1})
    regimes = ccq.solve(sheet.table()).sweep("t", [1]).regimes
    assert all(a.equilibria != b.equilibria for a, b in pairwise(regimes))
    for t in TRIED:
        (regime,) = [x for x in regimes if holds(x, t)]
        if (there := sheet.with_values({"t": t})).problems():
            assert "no value" in regime.equilibria
        else:
            true = {(x[0], y[0]) for x, y in oracles.extreme_nash(*there.table().payoffs)}
            assert corners(regime.equilibria, there) == true


@pytest.mark.parametrize(
    ("lead", "bounds"),
    [("t^2-2", ["-√2", "√2"]), ("t^2-t-1", ["(1 - √5)/2", "(1 + √5)/2"]),
     ("3t^2-8", ["-2√6/3", "2√6/3"]), ("t^3-2", ["≈1.25992"])],
)  # fmt: skip
def test_irrational_bounds(lead, bounds):
    regimes = ccq.solve(f"{lead},1 0,0; 0,1 0,0; t=1").sweep("t", [1]).regimes
    points = [x for x in regimes if x.low and x.low == x.high]
    assert [str(x.low) for x in points] == bounds
    assert {x.equilibria for x in points} == {"Row plays anything and Column Left"}


def test_a_parameter_in_a_power_is_still_charted():
    found = ccq.solve("2^n,1 0,0; 3,1 0,0; n=1").sweep("n", "0..3 step 1")
    assert found.regimes is None and "power" in found.notes[0]
    assert [x.play[0] for x in found.points] == [0, 0, 1, 1]


def test_a_rule_is_swept_in_whole_steps_by_its_average_choice():
    found = ccq.solve("x in 0..12; y in 0..12; x*(a - x - y); a = 6").sweep("a")
    assert found.values == tuple(range(13)) and found.measures[0] == "average choice"
    assert all((F(a, 3),) * 2 in [x.play for x in found.points if x.value == a] for a in (3, 6, 9))
