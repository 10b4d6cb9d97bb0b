"""Exercises with known answers, their formulas, and what is refused."""

import pickle
import random
import re
from fractions import Fraction as F

import pytest

import ccq_tui as ccq

COURNOT = "x, y in [0, 120]; x*(120-x-y)"
TURNS = "x in [0, 120]; y in [0, 120] knowing x; "
FLOORED = "P = max(0, 100 - x - y); C(q) = 10*q; P*x - C(x), P*y - C(y)"
PRIVATE = (
    "c from {l: p, h: 1-p}; x in [0, 100]; y in [0, 100] knowing c; x*(a-20-x-y), y*(a-c-x-y); "
    "a = 100; l = 10; h = 30; p = 1/2"
)
OFFERS = (
    "players: Ann, Bob, Bob, Ann, Ann, Bob; x in [0, 1]; a in {0, 1} knowing x; y in [0, 1]; "
    "b in {0, 1} knowing y; z in [0, 1]; c in {0, 1} knowing z, b; "
    "x if a else (d*y if b else d^2*z*c), 1-x if a else (d*(1-y) if b else d^2*(1-z)*c); d = 0.9"
).replace("knowing y", "knowing y, a")
ENTRY = (
    "players: New, New, Old; e in {0, 1}; x, y in [0, 99] knowing e; "
    "e*(x*(a-x-y) - f), y*(a-y-e*x); a = 90; f = 400"
)


@pytest.mark.parametrize(
    ("rule", "choices"),
    [
        (COURNOT, [(40, 40)]),
        ("x, y in [0, 120]; x*(120-x-y), y*(50-x-y)", [(60, 0)]),
        (f"x, y in [0, 120]; {FLOORED}", [(30, 30)]),
        ("x, y in [0, 1]; x*y", [(0, 0), (1, 1)]),
        ("x, y in [0, 1]; (2*x-1)*(2*y-1), (1-2*x)*(2*y-1)", [(F(1, 2), F(1, 2))]),
        ("x, y in [0, 20]; (x-4)*(20-x)*((x<y) + (x==y)/2)", [(4, 4)]),
        ("x, y in [0, 1]; 2*(x > y) + (x == y) - 2*x", []),
        ("q in [0, 100]; q*(80 - 2*q)", [(20,)]),
        ("q in [0, 9]; q if not q > 5 and (q < 2 or 3 <= q <= 4) else 0", [(4,)]),
        (PRIVATE, [(F(80, 3), F(95, 3), F(65, 3))]),
        ("x in [0, 1]; a in {0, 1} knowing x; x*a, (1-x)*a", [(1, 1)]),
        ("x in {0, 1, 3}; y in [0, 9]; x*(4-x), y*(2*x-y)", [(1, 1), (3, 3)]),
        (ENTRY, [(1, 30, 30)]),
        (ENTRY.replace("400", "901"), [(0, 0, 45)]),
        ("oligopoly", [(20,) * 5]),
        ("stackelberg-real", [(60, 30)]),
        (TURNS + FLOORED, [(45, F(45, 2))]),
        (TURNS + "x*(120-x-y), y*(70-x-y)", [(70, 0)]),
        (TURNS + "x*(120-x-y), y*(120-x-y) - 225*(y > 0)", [(90, 0)]),
        (TURNS + "(x-20)*(100-y), (y-x)*(100-y)", [(60, 80)]),
        (TURNS + "z in [0, 120] knowing x, y; P = 80-x-y-z; P*x, P*y, P*z", [(40, 20, 10)]),
        (
            "s, t in [-50, 50]; x, y in [0, 99] knowing s, t; P = 100-x-y; "
            "P*x, P*y, (P+s)*x, (P+t)*y",
            [(20, 20, 40, 40)],
        ),
    ],
)
def test_a_textbook_answer(rule, choices):
    found = ccq.solve(rule).equilibria
    assert [x.choices for x in found] == choices and not any(x.corners for x in found)


def test_a_continuum_is_given_by_its_corners():
    (shared,) = ccq.solve("x, y in [0, 10]; 10*(x+y) - (x+y)^2/2 - 4*x").nash
    assert (shared.corners, shared.choices) == (((0, 6), (6, 0)), (3, 3))
    _, flooded = ccq.solve("x, y in [0, 120]; x*max(0, 100-x-y)").nash
    assert flooded.closed and set(flooded.corners) == {
        (x, y) for x in (100, 120) for y in (100, 120)
    }


def test_a_tie_or_a_large_uneven_crowd_is_not_called_complete():
    assert ccq.solve("stackelberg-real").complete
    assert not ccq.solve(TURNS + "x*(120-x-y), y*(120-x-y) - 225*(y > 0)").complete
    assert not ccq.solve("x in [0, 1]; y in [0, 1] knowing x; y - x, 0*y").complete
    shared = ccq.solve("players: 1000; x in [0, 9]; T = x + sum(others); 6*T - T^2/2 - x")
    assert not shared.complete and "add up to 5" in shared.notes["complete"]
    large = ccq.solve("oligopoly", parameters={"n": 1000})
    assert large.complete and large.nash[0].choices == (F(120, 1001),) * 1000


def test_the_formulas_are_the_textbooks():
    for name, formulas in {
        "cournot-real": {"x": "(a - c)/3", "y": "(a - c)/3"},
        "stackelberg-real": {"x": "(a - c)/2", "y": "(a - c)/4"},
        "oligopoly": {"x": "(a - c)/(n + 1)"},
    }.items():
        work = (solution := ccq.solve(name)).working(solution.equilibria[0])
        assert work.choices == formulas and "a ≥ c" in work.conditions
        assert work.sufficient == (name != "stackelberg-real")


def test_alternating_offers_end_at_once():
    (deal,) = (solution := ccq.solve(OFFERS)).equilibria
    assert solution.said(deal) == "x = 91/100, a = 1" and deal.payoffs == (F(91, 100), F(9, 100))
    assert solution.working(deal).choices == {"x": "d^2 - d + 1", "a": "1"}
    assert solution.working(deal).conditions == ["d ≥ 0", "d ≤ 1"]


@pytest.mark.parametrize(
    ("d1", "d2"), [(F(9, 10), F(4, 5)), (F(1, 3), F(1, 3)), (F(1, 7), F(2, 3))]
)
def test_rubinstein(d1, d2):
    (deal,) = (solution := ccq.solve("rubinstein", parameters={"d1": d1, "d2": d2})).nash
    assert deal.choices[0] == (1 - d2) / (1 - d1 * d2)
    assert solution.working(deal).choices["x"] == "(1 - d2)/(1 - d1*d2)"


def test_an_entrant_stays_out_as_its_best_entry_earns_nothing():
    solution = ccq.solve(TURNS + "x*(100-x-y), y*(100-x-y) - 100*(y > 0)")
    steps = "".join(solution.working(solution.nash[0]).steps)
    assert "here `10`: only `100 - 100 = 0`" in steps


@pytest.mark.parametrize(
    ("rule", "choices", "total"),
    [
        ("players: 3; x in [0, 120]; x*(120 - x - sum(others))", (20, 20, 20), ""),
        ("cournot-real", (30, 30), "(a - c)^2/4"),
        ("oligopoly", (12,) * 5, "(a - c)^2/4"),
        ("x, y in [0, 99]; x*(a-x-y), y*(a-c-x-y); a = 80; c = 5", (40, 0), "a^2/4"),
        (ENTRY, (0, 0, 45), "a^2/4"),
    ],
)
def test_the_best_total(rule, choices, total):
    best = (solution := ccq.solve(rule)).optimum[0]
    assert (best.choices, solution.working(best, planner=True).total) == (choices, total)
    assert "optimum" not in solution.notes


def test_a_best_total_that_is_not_proved_says_so():
    for rule, words in {
        "players: 3; x in [0, 1]; x*(1 - sum(others))": "Unlike choices",
        "x, y in [0, 1]; y^3 - x, -y": "not quadratic",
        "x, y in [0, 1]; -x, 2*x*(x < 1) - y": "only gets near",
    }.items():
        assert words in ccq.solve(rule).to_json()["notes"]["optimum"]


def test_the_working_gives_both_slopes_at_a_kink():
    solution = ccq.solve("x, y in [0, 1]; (x+y)/2 if x < y else (1 - (x+y)/2 if x > y else 1/2)")
    _, _, below, above, *_ = solution.working(solution.nash[0]).steps
    assert below.endswith("slope of `1/2`.") and above.endswith("slope of `-1/2`.")


def test_conditions_are_few_and_plain():
    solution = ccq.solve("x, y in [0, 120]; x*(a-c-x-y); a = 120; c = 0")
    assert solution.working(solution.nash[0]).conditions == ["a ≥ c", "a ≤ c + 360"]
    solution = ccq.solve("cournot-real")
    assert solution.working(solution.nash[0]).conditions == ["a ≥ c", "2*a + c ≥ 0"]


def value(text, values):
    source = re.sub(r"\b\d+\b", r"F(\g<0>)", text).replace("^", "**").replace("≥", ">=")
    source = source.replace("≤", "<=")
    return eval(source, {"F": F} | values)


@pytest.mark.parametrize(
    "rule",
    [
        "x, y in [0, 60]; x*(a-c-x-y), y*(a-d-x-y); a = 120; c = 10; d = 20",
        "x, y in [0, a]; x*(a-c-x-y), y*(a-d-x-y); a = 120; c = 10; d = 90",
        "p, q in [0, 20]; (p-c)*(a - k*p + b*q); a = 12; b = 1/2; c = 3; k = 1",
        PRIVATE,
        ENTRY,
    ],
)
def test_a_formula_holds_just_where_it_says(rule):
    rng, solution, inside = random.Random(1), ccq.solve(rule), []
    work = solution.working(solution.nash[0])
    for _ in range(40):
        values = {x: v * F(rng.randint(1, 30), 10) for x, v in solution.game.values.items()}
        values |= {"p": F(rng.randint(1, 9), 10)} if "p" in values else {}
        if values.get("l") == values.get("h", 0) or values.get("b") == 2 * values.get("k", 0):
            continue
        predicted = tuple(
            tuple(value(x, values) for x in y) for y in (work.choices.values(), work.payoffs)
        )
        found = [(x.choices, x.payoffs) for x in ccq.solve(rule, parameters=values).nash]
        inside.append(all(value(x, values) for x in work.conditions))
        if inside[-1] or work.sufficient:  # In turn, the conditions also cover play off the path.
            assert inside[-1] == (predicted in found), values
    assert any(inside) and not all(inside)


def test_grim_trigger():
    solution = ccq.solve(COURNOT)
    grim = solution.grim(30, 30)
    assert grim.threshold == F(9, 17)
    assert vars(grim.players[0]) == {"kept": 1800, "grabbed": 2025, "choice": 45, "punished": 1600}
    assert solution.grim(40, 40).threshold == 0
    assert solution.grim(50, 50).threshold is None and solution.grim(20, 50).threshold is None
    assert ccq.solve("oligopoly").grim(12).threshold == F(36, 56)  # (n+1)^2/((n+1)^2 + 4n)
    assert ccq.solve("x, y in [0, 9]; x*(8-x)*((x<y) + (x==y)/2)").grim(4, 4).threshold == F(1, 2)
    for choices, fault in {(30,): "one value each", (30, 130): "never 130"}.items():
        with pytest.raises(ccq.InputError, match=fault):
            solution.grim(*choices)


@pytest.mark.parametrize(
    ("rule", "cause"),
    [
        ("x, y in [0, 1]; x*y, y^3 - x*y", "Player 2's payoff is not quadratic in y"),
        ("x, y in [0, 1]; x^2 - x*y", "Player 1's payoff is not concave in x"),
        ("x, y, z in [0, 1]; x*y*z, y, z", "multiplies x by two more choices"),
        ("x, y in [1, 2]; x/(x+y)", "divides by a choice"),
        ("x, y in [0, 4]; 4*x/(x+y) - x", "divides by a choice"),
        ("x in [0, 1]; x*(1-x)^2", "not quadratic in x"),
        ("x, y in [0, 1]; floor(x) - y", "uses floor"),
        ("x, y in [0, 1]; max(0, x*(y-x))", "is not linear"),
        ("players: 3; x in [0, 1]; min(others) - x", r"uses min\(others\)"),
        (TURNS + "x*(120-x-y), y*(120-x-y) - 200*(y > 0)", "irrational"),
        (TURNS + "x, y*(y < 1)", "y has no best value"),
        ("c from 1..2; x in [0, 1] knowing c; y in [0, 1] knowing x; c*x, y", "without knowing c"),
    ],
)
def test_the_rest_is_refused_by_name_with_a_grid_that_works(rule, cause):
    with pytest.raises(ccq.InputError, match=cause) as refusal:
        ccq.solve(rule)
    grid = str(refusal.value).partition("Try a grid: ")[2]
    rest = [x for x in rule.split("; ") if " in [" not in x]
    assert ccq.game("; ".join([*rest, grid])).KIND != "continuous game"


def test_too_much_work_is_refused():
    with pytest.raises(ccq.InputError, match="too many corners"):
        ccq.ContinuousSolution(ccq.game(TURNS + FLOORED), work=5000)


def test_a_grid_is_blamed_only_for_equilibria_that_it_adds():
    for rule in ("cournot", "bertrand", "x in 0..6; y in 0..6 knowing x; x*(6-x-y)"):
        assert "just 1 pure one" in ccq.solve(rule).notes["grid"]
    assert ccq.solve("cournot").to_json(["nash"])["notes"]["grid"].endswith("y in [0, 100]")
    for rule in ("minimum-effort", "x, y in 0..3; x*y*(x+1)*(y+1)", "x, y in 0..1; x*y", "chicken"):
        assert len(ccq.solve(rule).pure) > 1 and "grid" not in ccq.solve(rule).notes


def test_a_solution_is_a_table_and_sweeps_and_its_game_is_written(tmp_path):
    solution = pickle.loads(pickle.dumps(ccq.solve("cournot-real")))
    assert solution.to_frame()[["x", "payoff Player 2"]].values.tolist() == [[40, 1600]]
    assert "x = 40, y = 40 pays (1600, 1600)" in repr(solution)
    assert [x.play for x in solution.sweep("c", [0, 30]).points] == [(40, 40), (30, 30)]
    assert solution.sweep("c", [30]).points[0].summary == "x = 30, y = 30"
    ccq.write_game("oligopoly", tmp_path / "firms.rule")
    assert ccq.solve(tmp_path / "firms.rule").nash == ccq.solve("oligopoly").nash
