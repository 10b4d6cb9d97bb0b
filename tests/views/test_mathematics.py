import random
import re
from fractions import Fraction

import pytest

from ccq_tui.engine.catalogue.tables.rules import rule_sheet
from ccq_tui.engine.table.formulas.syntax import parse_formula
from ccq_tui.views.mathematics import formula, rule_lines

AT = {"x": Fraction(3, 7), "y": Fraction(-5, 2), "F": Fraction}


def random_formula(rng, depth):
    if not depth:
        return rng.choice("xy235")
    a, b = (random_formula(rng, rng.randrange(depth)) for _ in range(2))
    return rng.choice([*(f"({a}{sign}{b})" for sign in "+-*/"), f"(-{a})", f"({a}**2)"])


def value(source):
    return eval(re.sub(r"\d+", r"F(\g<0>)", source), dict(AT))


def as_read(latex):
    """As a reader takes it: a space between two terms multiplies, and never between numbers."""
    assert not re.search(r"[\w)}] (\d|\\frac)", latex.replace(r"\cdot", "*"))
    text = latex.replace("}{", ")/(").replace("^", "**").replace(r"\cdot", "*")
    text = re.sub(r"\\left|\\right|\\frac", "", text).translate(str.maketrans("{}", "()"))
    return re.sub(r"(?<=[\w)]) (?=[\w(])", "*", text)


@pytest.mark.parametrize("seed", range(5))
def test_a_printed_formula_has_the_value_of_the_typed_one(seed):
    rng, checked = random.Random(seed), 0
    for source in (random_formula(rng, 4) for _ in range(200)):
        try:
            wanted = value(source)
        except ZeroDivisionError:
            continue
        assert value(as_read(formula(parse_formula(source)))) == wanted, source
        checked += 1
    assert checked > 150


def test_a_rule_is_told_step_by_step():
    text = "x in [0, 9] knowing c1; c1 from {1: 1/3, 2: 2/3}; y in 0..δ step 2; x*(x > c1), |y|"
    assert list(rule_lines(rule_sheet(text))) == [
        (
            "Chance draws",
            r"c_{1} = \begin{cases} 1 & \text{with chance } \frac{1}{3} \cr "
            r"2 & \text{with chance } \frac{2}{3} \end{cases}",
        ),
        ("Player 1, knowing c1, chooses", r"x \in [0, 9]"),
        ("Player 2 chooses", r"y \in \lbrace 0, \dots, {\delta} \rbrace \text{ in steps of } 2"),
        ("Player 1 gets", r"x \cdot \mathbf{1}[x > c_{1}]"),
        ("Player 2 gets", r"\left\lvert y \right\rvert"),
    ]


def test_named_payoffs_are_credited_to_their_players():
    lines = rule_lines(rule_sheet("players: Ann, Bob\nx, y in 0..1\nu_y = 2y\nu_x = x - y"))
    said = dict(lines)
    assert (said["Ann gets"], said["Bob gets"]) == ("u_{x}", "u_{y}")
