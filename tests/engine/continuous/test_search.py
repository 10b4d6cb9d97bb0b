"""Random games in real numbers, against a fine search in floating point."""

import random
from fractions import Fraction
from itertools import product

import numpy as np
import pytest
from flint import fmpq, fmpq_mpoly_ctx
from scipy.optimize import nnls

import ccq_tui as ccq
from ccq_tui.engine.continuous.regions import Region

FINE, LATTICE = np.linspace(0, 4, 961), np.linspace(0, 4, 25)
FUNCTIONS = {"max": np.maximum, "min": np.minimum, "abs": np.abs}


def paid(formula, **choices):
    """The tests' own formulas are Python too."""
    return eval(formula, FUNCTIONS | choices) + 0 * sum(choices.values())


def random_payoff(rng, own, others, kinked):
    def line():
        return " + ".join([str(rng.randint(-3, 5)), *(f"{rng.randint(-2, 2)}*{x}" for x in others)])

    text = f"{own}*({line()}) - {rng.choice([0, 1, 1, 2])}*{own}**2/2"
    if not kinked:
        return text
    kink = rng.choice(["min({}, {})", "max({}, {})", "abs({} - ({}))", "({} > {})", "({} <= {})"])
    return f"{text} + {rng.choice([-2, -1, 1])}*{kink.format(own, line())}"


def regret(payoffs, names, points):
    """The most that any player gains by a choice on the fine grid, at each point."""
    here = dict(zip(names, np.array(points, dtype=float).T[:, :, None]))
    gains = [paid(u, **here | {x: FINE}) - paid(u, **here) for u, x in zip(payoffs, names)]
    return np.max([gain.max(axis=1) for gain in gains], axis=0)


def is_listed(solution, point):
    for found in solution.nash:
        corners = np.array([(*x, 1) for x in found.corners or [found.choices]], dtype=float)
        if nnls(corners.T, np.append(point, 1))[1] < 1e-7:
            return True
    return False


def solved_or_none(rule):
    try:
        return ccq.solve(rule)
    except ccq.InputError as error:
        assert "jumps" in str(error) or "no best value" in str(error)
        return None


@pytest.mark.parametrize(
    ("names", "kinked", "games"), [("xy", 0, 30), ("xyz", 0, 40), ("xy", 1, 50)]
)
def test_every_equilibrium_is_found_and_nothing_else(names, kinked, games):
    rng, solved, several = random.Random(len(names) + kinked), 0, 0
    lattice = np.array(list(product(LATTICE[:: 1 if len(names) == 2 else 6], repeat=len(names))))
    for _ in range(games):
        payoffs = [random_payoff(rng, x, names.replace(x, ""), kinked) for x in names]
        rule = f"{', '.join(names)} in [0, 4]; {', '.join(payoffs)}"
        if not (solution := solved_or_none(rule) if kinked else ccq.solve(rule)):
            continue
        solved, several = solved + 1, several + (len(solution.nash) > 1)
        for found in solution.nash:
            exact = dict(zip(names, found.choices))
            assert (
                tuple(eval(u.replace("/2", "*h"), exact | {"h": Fraction(1, 2)}) for u in payoffs)
                == found.payoffs
            )
            if not any(sign in rule for sign in "<>"):  # Rounding may cross a jump.
                points = [found.choices, *found.corners]
                assert regret(payoffs, names, points).max() < 1e-9, rule
        # Quarters are exact in floating point, so they can be judged even beside a jump.
        tried = lattice[(lattice * 2 % 1 == 0).all(axis=1)] if kinked else lattice
        for point, gain in zip(tried, regret(payoffs, names, tried)):
            if gain < 1e-9:
                assert is_listed(solution, point), (rule, point)
            elif all(x.closed for x in solution.nash):
                assert not is_listed(solution, point), (rule, point)
    assert solved > 0.8 * games and several


def test_best_replies_cross_only_where_an_equilibrium_is_listed():
    rng = random.Random(3)
    for _ in range(40):
        (a, c), (b, d) = ([rng.randint(-n, n) / 8 for _ in "xy"] for n in (30, 23))
        found = ccq.solve(f"x, y in [0, 4]; -(x - {a} - {b}*y)^2, -(y - {c} - {d}*x)^2").nash
        xs = np.linspace(-0.001, 4.001, 40_000)
        gap = np.clip(a + b * np.clip(c + d * xs, 0, 4), 0, 4) - xs
        crossings = xs[1:][np.diff(np.sign(gap)) != 0]
        assert [float(x.choices[0]) for x in found] == pytest.approx(crossings, abs=1e-3)


@pytest.mark.parametrize("kinked", [False, True])
def test_a_leader_earns_what_backward_induction_on_a_fine_grid_gives(kinked):
    rng, solved = random.Random(5), 0
    for _ in range(30):
        u, v = random_payoff(rng, "x", "y", kinked), random_payoff(rng, "y", "x", kinked)
        rule = f"x in [0, 4]; y in [0, 4] knowing x; {u}, {v}"
        if any(sign in rule for sign in "<>") or not (solution := solved_or_none(rule)):
            continue
        solved += 1
        leader, follower = (paid(x, x=FINE[::2, None], y=FINE) for x in (u, v))
        replies = follower >= follower.max(axis=1, keepdims=True) - 1e-9
        assert solution.subgame_perfect, rule
        for found in solution.subgame_perfect:
            x = float(found.choices[0])
            assert float(found.payoffs[0]) == pytest.approx(leader[replies].max(), abs=0.15), rule
            assert float(found.payoffs[1]) >= paid(v, x=x, y=FINE).max() - 1e-9, rule
    assert solved >= 8


def test_a_crowd_is_solved_as_its_players_are_one_by_one():
    rng, unlike = random.Random(7), 0
    for _ in range(25):
        payoff = random_payoff(rng, "X", ["T"], False)
        own = payoff.replace("X", "x").replace("T", "sum(others)")
        crowd = ccq.solve(f"players: 3; x in [0, 4]; {own}")
        each = [payoff.replace("X", x).replace("T", f"(x + y + z - {x})") for x in "xyz"]
        assert crowd.nash == ccq.solve(f"x, y, z in [0, 4]; {', '.join(each)}").nash
        unlike += any(len(set(x.choices)) > 1 for x in crowd.nash)
    assert unlike


def test_each_of_many_types_makes_its_best_reply():
    rule = (
        "c, d from 1..12; x in [0, 9] knowing c; y in [0, 4] knowing d; x*(14-c-x-y), y*(14-d-x-y)"
    )
    (found,) = ccq.solve(rule).nash
    xs, ys = np.array(found.choices, dtype=float).reshape(2, 12)
    costs = np.arange(1, 13)
    assert xs == pytest.approx(np.clip((14 - costs - ys.mean()) / 2, 0, 9))
    assert ys == pytest.approx(np.clip((14 - costs - xs.mean()) / 2, 0, 4))
    assert xs[-1] == 0 and ys[0] == 4
    assert float(found.payoffs[0]) == pytest.approx((xs * (14 - costs - xs - ys.mean())).mean())


def test_a_gain_is_noticed_between_the_corners_of_a_region():
    x, y = fmpq_mpoly_ctx.get(("v", 2)).gens()
    square = Region.box([x, y], [(fmpq(-2), fmpq(2))] * 2)
    assert square.where_positive(1 - x**2 - y**2) is None  # only in a disc in the middle
    assert square.where_positive(1 - x**2 - (2 * y - 5) ** 2 / 2) is None  # only along one edge
    assert square.where_positive(1 - x**2 - (y - 4) ** 2) == []
    assert square.where_positive(9 - x**2 - y**2) == [[]]


def test_no_choices_have_a_higher_total_than_the_optimum():
    rng, solved = random.Random(11), 0
    for _ in range(30):
        u, v = random_payoff(rng, "x", "y", rng.random() < 0.5), random_payoff(rng, "y", "x", False)
        if (solution := solved_or_none(f"x, y in [0, 4]; {u}, {v}")) and solution.optimum:
            solved += 1
            most = paid(f"{u} + {v}", x=FINE[::8, None], y=FINE[::8]).max()
            for found in solution.optimum:
                assert most - 1e-9 <= sum(found.payoffs) <= most + 0.3, (u, v)
    assert solved > 20


def test_separate_values_mix_with_real_choices():
    rng, values = random.Random(13), np.array([0, 1, 4])
    for _ in range(20):
        u, v = random_payoff(rng, "x", "y", False), random_payoff(rng, "y", "x", False)
        leader, follower = (paid(x, x=FINE[:, None], y=values) for x in (u, v))
        replies = follower >= follower.max(axis=1, keepdims=True) - 1e-9
        found = ccq.solve(f"x in [0, 4]; y in {{0, 1, 4}} knowing x; {u}, {v}").equilibria
        assert found and all(x.choices[1] in (0, 1, 4) for x in found)
        for x in found:
            assert float(x.payoffs[0]) == pytest.approx(leader[replies].max(), abs=0.1), (u, v)
        at_once = ccq.solve(f"x in [0, 4]; y in {{0, 1, 4}}; {u}, {v}")
        stable = replies & (leader >= leader.max(axis=0) - 1e-9)
        for row, column in zip(*np.nonzero(stable[::120])):
            assert is_listed(at_once, (row / 2, values[column])), (u, v)
        for x in at_once.nash:
            assert x.payoffs[0] >= paid(u, x=FINE, y=float(x.choices[1])).max() - 1e-9
            assert x.payoffs[1] >= paid(v, x=float(x.choices[0]), y=values).max() - 1e-9
