from fractions import Fraction as F
from itertools import pairwise
from threading import Event

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ccq_tui import InputError, solve
from ccq_tui.engine.core.cancel import Cancelled, stop_flag
from ccq_tui.engine.core.lp import face
from ccq_tui.engine.table import polygon
from ccq_tui.engine.table.nash import continua
from ccq_tui.views.table.pictures import best_response_curve
from ccq_tui.views.table.words import TableWords
from tests import oracles

HALF = F(1, 2)


@st.composite
def tied_games(draw, largest=4):
    shape = draw(st.integers(1, largest)), draw(st.integers(1, largest))
    rng = np.random.default_rng(draw(st.integers(0, 10**6)))
    return rng.integers(-1, draw(st.sampled_from([1, 2, 3, 9])), (2, *shape))


def extremes(solution):
    return [(nash.row, nash.column) for nash in solution.nash]


def test_traffic_light():
    solution = solve("traffic-light")
    mixed = (F(4, 15), F(11, 15))
    assert extremes(solution) == [((1, 0), (0, 1)), ((0, 1), (1, 0)), (mixed, mixed)]
    chosen = solution.correlated
    assert chosen["utilitarian"].joint == chosen["egalitarian"].joint == ((0, HALF), (HALF, 0))
    assert [s.unique for s in chosen.values()] == [False, True, False, True]
    assert chosen["libertarian"].joint == ((1, 0), (0, 0))
    assert not chosen["libertarian"].is_equilibrium


def test_chicken():
    solution = solve("chicken")
    assert solution.correlated["utilitarian"].joint == ((HALF, F(1, 4)), (F(1, 4), 0))
    assert solution.correlated["utilitarian"].payoffs == (F(21, 4), F(21, 4))
    assert len(solution.vertices) == 5
    assert solution.polygon == ((2, 7), (F(18, 5), F(18, 5)), (7, 2), (F(21, 4), F(21, 4)))
    assert solution.pareto == ((0, 0), (0, 1), (1, 0))


def test_the_papers_dilemma_has_only_both_helping_the_police():
    solution = solve("paper-dilemma")
    assert extremes(solution) == [((1, 0), (1, 0))]
    assert solution.vertices == (((1, 0), (0, 0)),)


def test_a_referee_lifts_shapleys_game_to_a_half():
    assert solve("shapley").correlated["egalitarian"].payoffs == (HALF, HALF)


@given(tied_games())
def test_nash_agrees_with_brute_force(game):
    a, b = game.astype(object)
    solution = solve(a, b)
    assert sorted(extremes(solution)) == sorted(oracles.extreme_nash(a, b))
    for nash in solution.nash:
        assert nash.payoffs == (nash.row @ a @ nash.column, nash.row @ b @ nash.column)


@given(tied_games(6))
def test_selections_are_equilibria_and_reach_the_optimum_of_highs(game):
    a, b = game
    chosen, limits = solve(a, b).correlated, oracles.gains(a, b)
    optima = {
        "utilitarian": (sum, oracles.best_floor(limits, [a + b])),
        "egalitarian": (min, oracles.best_floor(limits, [a, b])),
        "republican": (max, max(oracles.best_floor(limits, [x]) for x in (a, b))),
    }
    for name, (welfare, optimum) in optima.items():
        joint = np.ravel(chosen[name].joint)
        assert joint.sum() == 1 and joint.min() >= 0 and (limits @ joint).max() <= 0
        assert welfare(chosen[name].payoffs) == pytest.approx(optimum, abs=1e-7)
    holds = (limits @ np.ravel(chosen["libertarian"].joint)).max() <= 0
    assert chosen["libertarian"].is_equilibrium == holds


@given(tied_games(3))
def test_polygon_and_ties_agree_with_the_polytopes_vertices(game):
    solution = solve(*game)
    paid = {vertex: solution.game.expected(vertex) for vertex in solution.vertices}
    assert solution.polygon == polygon.convex_hull(paid.values())
    best = [v for v, pair in paid.items() if sum(pair) == max(map(sum, paid.values()))]
    assert solution.correlated["utilitarian"].unique == (len(best) == 1)
    fairest = solution.correlated["egalitarian"].payoffs
    assert all(sum(pair) <= sum(fairest) for pair in paid.values() if min(pair) == min(fairest))


@given(tied_games(2))
def test_polytope_vertices_agree_with_brute_force(game):
    size = game[0].size
    limits = [row for row in oracles.gains(*game).tolist() if any(row)] + (
        -np.eye(size, dtype=int)
    ).tolist()
    assert {sum(v, ()) for v in solve(*game).vertices} == oracles.vertices(limits, [1] * size)


@pytest.mark.parametrize(("seed", "top"), [(0, 100), (1, 100), (2, 4), (3, 2)])
def test_floating_point_help_never_changes_an_answer(seed, top, monkeypatch):
    a, b = np.random.default_rng(seed).integers(0, top, (2, 6, 6))
    helped = solve(a, b)
    answers = helped.polygon, helped.correlated
    for angle in np.linspace(0, 6, 12):
        x, y = np.cos(angle), np.sin(angle)
        reach = max(x * float(u) + y * float(v) for u, v in helped.polygon)
        assert reach == pytest.approx(oracles.best_floor(oracles.gains(a, b), [x * a + y * b]))
    monkeypatch.setattr(polygon, "_proven_pivot", lambda *_: None)
    monkeypatch.setattr(face, "_WORTH_A_GUESS", 10**9)
    plain = solve(a, b)
    assert (plain.polygon, plain.correlated) == answers


@given(tied_games(5), st.sampled_from([10**9, 10**300, F(1, 10**300)]))
def test_answers_do_not_depend_on_the_scale(game, scale):
    plain, scaled = solve(*game), solve(*(game.astype(object) * scale + 10**12))
    assert extremes(scaled) == extremes(plain)
    assert [s.joint for s in scaled.correlated.values()] == [
        s.joint for s in plain.correlated.values()
    ]
    assert scaled.polygon == tuple(
        (x * scale + 10**12, y * scale + 10**12) for x, y in plain.polygon
    )


def test_differences_far_below_floating_point_still_count():
    rng = np.random.default_rng(5)
    a, b = rng.integers(0, 2, (2, 4, 4)).astype(object) * 10**40 + rng.integers(0, 9, (2, 4, 4))
    solution = solve(a, b)
    assert set(extremes(solution)) == oracles.extreme_nash(a, b)
    best = solution.correlated["utilitarian"]
    assert (oracles.gains(a, b) @ np.ravel(best.joint)).max() <= 0
    assert sum(best.payoffs) == max(map(sum, solution.polygon))


@given(tied_games(5))
def test_dominance_and_security_agree_with_highs(game):
    solution, views = solve(*game), (game[0], game[1].T)
    for step in solution.dominance.steps:
        table = views[step.player][:, list(step.against)]
        assert (step.by @ table > table[step.strategy]).all() and sum(step.by) == 1
    for player, view in enumerate(views):
        left = view[
            np.ix_(solution.dominance.survivors[player], solution.dominance.survivors[1 - player])
        ]
        assert all(oracles.best_floor([], (left - row).T) < 1e-9 for row in left)
        assert solution.security[player].level == pytest.approx(oracles.best_floor([], view.T))


def test_a_mix_dominates_where_no_pure_strategy_does():
    dominance = solve("mixed-dominance").dominance
    assert (dominance.steps[0].strategy, dominance.steps[0].by) == (1, (HALF, 0, HALF))


def test_value_only_for_constant_sum():
    assert solve([[2, -1], [-1, 1]], zero_sum=True).value == F(1, 5)
    assert solve("chicken").value is None


def test_components_and_continua():
    solution = solve("entry")
    assert [nash.component for nash in solution.nash] == [0, 1, 0]
    (segment,) = continua(solution.nash)
    said = TableWords(solution.game).continuum(segment)
    assert said == "Row plays Stay out; Column plays Fight with any probability from 1/2 to 1"
    assert continua(solve("0,0 0,0; 0,0 0,0").nash) == [((0, 1), (0, 1))]
    assert {nash.component for nash in solve("centipede-table").nash} == {0}


@given(st.lists(st.integers(0, 2), min_size=8, max_size=8))
def test_continua_and_curves_cover_exactly_the_equilibria(payoffs):
    a, b = np.reshape(payoffs, (2, 2, 2))
    solution, grid = solve(a, b), [F(k, 12) for k in range(13)]
    boxes = continua(solution.nash) + [((e.row[0],) * 2, (e.column[0],) * 2) for e in solution.nash]

    def on_curve(player, own, other):
        curve = best_response_curve(solution.game, player)
        return curve is None or any(
            min(s[0], t[0]) <= own <= max(s[0], t[0]) and s[1] <= other <= t[1]
            for s, t in pairwise(curve)
        )

    for p in grid:
        for q in grid:
            x, y = np.array([p, 1 - p]), np.array([q, 1 - q])
            stable = x @ a @ y == max(a @ y) and x @ b @ y == max(x @ b)
            assert stable == any(ps[0] <= p <= ps[1] and qs[0] <= q <= qs[1] for ps, qs in boxes)
            assert stable == (on_curve(0, p, q) and on_curve(1, q, p))


def test_thin_and_large_games():
    a, b = np.random.default_rng(0).integers(0, 50, (2, 2, 100))
    wide, tall = solve(a, b), solve(b.T, a.T)
    assert sorted(extremes(wide)) == sorted((y, x) for x, y in extremes(tall))
    assert len(solve(np.eye(10, dtype=int), np.eye(10, dtype=int)).nash) == 2**10 - 1
    assert len(solve(np.zeros((16, 16)), np.zeros((16, 16))).nash) == 256
    assert [solve(*np.zeros((2, n, 18))).nash_complete for n in (18, 19)] == [True, False]


def test_checker_names_the_deviation():
    solution = solve("traffic-light")
    assert solution.deviations("0 50%; 1/2 0") == []
    worst = solution.deviations("1/2 1/2; 0 0")[0]
    assert (
        TableWords(solution.game).deviation(worst) == "Column, told Go, gains 11 by playing Stop."
    )
    for bad, cause in (
        ("1 1; 0 0", "add up to 2"),
        ("1", "Give 4"),
        ("2 -1 0 0", "negative"),
        ("x", "'x'"),
    ):
        with pytest.raises(InputError, match=cause):
            solution.deviations(bad)


def test_lists_arrays_and_floats():
    assert solve([[(0.1, 1), ("1/3", 2)]]).game.payoffs == (((F(1, 10), F(1, 3)),), ((1, 2),))
    for bad in ([[1, 2]], [[1, 2], [3]], [], 5, np.zeros((2, 2, 2)), [[(1, float("nan"))]]):
        with pytest.raises(InputError):
            solve(bad)


@pytest.mark.parametrize("part", ["nash", "correlated", "polygon"])
def test_every_slow_part_can_be_cancelled(part):
    flag = Event()
    flag.set()
    token = stop_flag.set(flag)
    with pytest.raises(Cancelled):
        getattr(solve("shapley"), part)
    stop_flag.reset(token)
