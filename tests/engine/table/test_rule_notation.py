"""Rules as textbooks write them: functions, wrapped lines, and names that look like exponents."""

from fractions import Fraction as F

import pytest

import ccq_tui as ccq
from ccq_tui.engine.catalogue.resolver import from_content
from ccq_tui.engine.catalogue.sheet import Sheet, Spot
from ccq_tui.engine.catalogue.tables.export import WRITERS

FIRMS = "q1 in 0..4; q2 in 0..4\n"


def symmetric(paid, count=5):
    a = tuple(tuple(paid(x, y) for y in range(count)) for x in range(count))
    return a, tuple(zip(*a))


@pytest.mark.parametrize(
    "rule",
    ["e1 in 0..4; e2 in 0..4; u1 = 3(e1+e2) - 2e1; u2 = 3(e1+e2) - 2e2",
     "E1, E2 in 0..4; 1.0E1+3E2", "e1, e2 in 0..4; c = 2e1; 3e1 + 3e2 - c",
     "x, y in 0..4; e1 = x; 3(x + y) - 2e1", "e1, e2 in 0..4; C(q) = 2q; 3(e1 + e2) - C(e1)",
     "x, y in 0..4; e = 1e-1; 1e1*e*x + 30e*y"],
)  # fmt: skip
def test_a_name_after_a_number_is_no_exponent(rule):
    assert ccq.game(rule).payoffs == symmetric(lambda x, y: x + 3 * y)


@pytest.mark.parametrize(
    "text",
    ["e, f in 0..4; 3e-1", "x, y in 0..4; e = 2; x*e + 3e+1", "e1, e2 in 0..4; e2 - 1/2e1",
     "3e-1,0 1,1; 2,2 e,0\ne = 2", "3e-1,0 1,1\n2,2 0,0\ne = 2", "2e1,0 e1,1\n2,2 0,0\ne1 = 2",
     "e1,2e1 1,1; 0,0 2,2"],
)  # fmt: skip
def test_what_could_be_an_exponent_or_a_name_is_refused(text):
    with pytest.raises(ccq.InputError, match=r"could be one number, or use e1?: write \d\*e"):
        ccq.game(text)


def test_the_editor_refuses_it_too():
    sheet = Sheet.of(ccq.game("e,0 1,1; 2,2 0,0", parameters={"e": 2}))
    assert "write 3*e-1" in sheet.typed(Spot(1, 1, 0), "3e-1").problems()[Spot(1, 1, 0)]


@pytest.mark.parametrize(
    "paid",
    ["P(Q) = 14 - Q; Q = q1+q2; u1 = P(Q)*q1 - 2q1",
     "P(Q) = 14 - Q; C(q) = 2q; u1 = P(q1+q2)q1 - C(q1); u2 = q2 P(q1+q2) - C(q2)",
     "C(q1) = 2q1; P = 14-q1-q2; u1 = P*q1 - C(q1); u2 = P*q2 - C(q2)",
     "u(a, b) = a(14-a-b) - C(a); C(a) = 2a; u(q1, q2), u(q2, q1)",
     "u1(q1, q2) = q1(12-q1-q2); u2(q1, q2) = u1(q2, q1)",
     "P(q1, q2) = 14-q1-q2; u1(q1, q2) = P(q1, q2)*q1 - 2q1; u2 = u1(q2, q1)",
     "c(q) = 2; q1*(14 - q1 - q2 - c(q1))", "a = 1; q1*(12 - a(q1+q2))",
     "D(q) = 2q; q1*(14-q1-q2) - D(D(q1))/2",
     "q1*(14-q1-q2)\n - 2*q1", "q1*(14-q1-q2)  # sales\n\t− 2*q1  # costs",
     "q1*(14-q1-q2) -\n2*q1", "q1*(14-q1\n-q2) - 2q1", "(12-q1-q2)\n* q1",
     "q1(12-q1-q2),\nq2(12-q1-q2)", "u1 =\n  q1(12-q1-q2)", "q1(12-q1-q2) if q1\n  else 0",
     "u1 = q1*(14-q1-q2)\n     - 2*q1\nu2 = q2*(14-q1-q2)\n     - 2*q2"],
)  # fmt: skip
def test_functions_and_wrapped_lines(paid):
    game = ccq.game(FIRMS + paid)
    assert game.payoffs == symmetric(lambda x, y: x * (12 - x - y))
    assert from_content(WRITERS[".rule"](game)) == game


def test_a_second_payoff_may_start_with_a_minus():
    assert ccq.game(FIRMS + "q1*q2\n-q1*q2").cell(2, 3) == (6, -6)
    assert ccq.game(FIRMS + "c = 2\n  -c*q1").cell(2, 3) == (-4, -6)


@pytest.mark.parametrize(
    ("paid", "cause"),
    [("P = 14 - Q; Q = q1+q2; u1 = P(Q)*q1 - 2q1", r"write P\*\(Q\) or P,"),
     ("P = 14-q1-q2; P(q1, q2)*q1", "could be a product"),
     ("C(q) = 2q; C(q1, q2)", "C takes 1 value, not 2"),
     ("C(q) = C(q) + 1; C(q1)", "C is used in its own definition"),
     ("C(q) = q; C(q) = 2q; C(q1)", "C is defined twice"),
     ("P = 9-q1; u(q1, q2) = P*q1; u(q1, q2), u(q2, q1)", "would not reach P"),
     ("q1*(14-q1-q2)\n- 2*q1", "could go on from the line above"),
     ("q1\n  (12-q1-q2)", "could go on from the line above"),
     ("P = 14 - Q; Q = q1+q2; P( Q )*q1", "could be a product"),
     ("u1 = q1*\nu2 = q2", "is not finished"),
     ("u1 = q1*(14-q1-q2)\n   - 2*q1)", "In the rule, .* is not a formula")],
)  # fmt: skip
def test_refusals(paid, cause):
    with pytest.raises(ccq.InputError, match=cause):
        ccq.game(FIRMS + paid)


@pytest.mark.parametrize(
    ("paid", "meant"),
    [("(9-x) - min(x,y)", lambda x, y: 9 - x - min(x, y)),
     ("(x-2)*max(0,9-x-y)", lambda x, y: (x - 2) * max(0, 9 - x - y)),
     ("x*max(0,9-x-y), y*max(0,9-x-y)", lambda x, y: x * max(0, 9 - x - y)),
     ("d = 90%; d*x", lambda x, y: F(9, 10) * x)],
)  # fmt: skip
def test_commas_in_calls_and_percentages(paid, meant):
    assert ccq.game(f"x in 0..5; y in 0..5; {paid}").payoffs == symmetric(meant, 6)


def test_a_tables_parameter_may_be_a_percentage():
    table = "d,0 1,1\n2,2 0,d\n"
    for game in (ccq.game(table + "d = 12.5%"), ccq.game(table, parameters={"d": "12.5 %"})):
        assert game.cell(0, 0) == (F(1, 8), 0)
