"""Tables past the size at which every equilibrium is listed."""

from fractions import Fraction as F

import numpy as np
import pytest

import ccq_tui as ccq
from ccq_tui.engine.core.incentives import SELECTIONS
from ccq_tui.engine.table.correlated import CorrelatedSet
from ccq_tui.engine.table.dominance import by_graded_mix
from ccq_tui.engine.table.hull import convex_hull
from ccq_tui.engine.table.nash import nash_equilibria
from tests import oracles


def is_nash(game, nash):
    (a, b), (x, y) = np.array(game.payoffs), map(np.array, nash.mixes)
    assert min(x) >= 0 <= min(y) and sum(x) == sum(y) == 1
    return nash.payoffs == (x @ a @ y, x @ b @ y) == (max(a @ y), max(x @ b))


def without_pure(seed, shape, top):
    rng = np.random.default_rng(seed)
    while (solution := ccq.solve(*rng.integers(0, top, (2, *shape)))).pure:
        continue
    return solution


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize(("shape", "top"), [((40, 40), 1000), ((25, 60), 30), ((22, 22), 12)])
def test_one_equilibrium_is_found_and_is_exact(seed, shape, top):
    solution = without_pure(seed, shape, top)
    (nash,) = solution.nash
    assert is_nash(solution.game, nash) and is_nash(solution.game, solution.one_equilibrium())
    assert not solution.nash_complete and "may be other" in solution.notes["nash"]


def test_a_search_that_is_cut_short_says_so_and_goes_on():
    solution = without_pure(0, (60, 60), 1000)
    assert solution.search(effort=0) == () and "No equilibrium" in solution.notes["nash"]
    assert is_nash(solution.game, solution.search()[0]) and solution.nash == solution.search()
    assert "No equilibrium" not in solution.notes["nash"]


def test_a_large_table_that_shrinks_gets_the_complete_answer():
    rng = np.random.default_rng(1)
    a, b = rng.integers(0, 50, (2, 40, 30))
    rows, columns = [3, 17, 30], [0, 9, 29]
    a[rows] += 100
    b[np.ix_(rows, columns)] += 100
    solution, core = ccq.solve(a, b), np.ix_(rows, columns)
    found = {
        (tuple(np.take(x.row, rows)), tuple(np.take(x.column, columns))) for x in solution.nash
    }
    assert solution.nash_complete and found == oracles.extreme_nash(a[core], b[core])
    assert all(is_nash(solution.game, x) for x in solution.nash)


@pytest.mark.parametrize("source", ["travellers-dilemma-full", "x,y in 0..40; x*(40-x-y)"])
def test_every_removal_in_a_large_table_is_true(source):
    solution = ccq.solve(source)
    views = solution.game.integers[0], solution.game.integers[1].T
    for steps, weak in ((solution.dominance.steps, False), (solution.dominance.weak_steps, True)):
        for step in steps[::9]:
            view, played = views[step.player][:, step.against], np.flatnonzero(step.by)
            lead = np.array(step.by)[played] @ view[played] - view[step.strategy]
            assert (
                sum(step.by) == 1 and max(lead) > 0 and (min(lead) > 0 or (weak and min(lead) == 0))
            )
            gone = {x.strategy for x in steps if x.player != step.player and x.round < step.round}
            assert set(step.against) == set(range(len(views[1 - step.player]))) - gone


def test_ever_smaller_weights_dominate_strictly_or_are_not_offered():
    rng, found = np.random.default_rng(0), 0
    for paid in rng.integers(0, 3, (300, 6, 4)) ** 3:
        if mix := by_graded_mix(paid, paid.astype(object), 0):
            found += np.count_nonzero(mix) > 1
            assert min(np.array(mix) @ paid - paid[0]) > 0
    assert found > 10


@pytest.mark.parametrize("kind", [np.float64, np.float32])
def test_win_rates_are_constant_sum(kind):
    wins = np.random.default_rng(0).random((30, 30)).astype(kind) ** 2
    solution = ccq.solve(wins, 1 - wins)
    assert float(solution.value) == pytest.approx(oracles.best_floor([], wins.T), abs=1e-6)
    assert is_nash(solution.game, solution.nash[0])


@pytest.mark.parametrize("top", [2, 4, 1000])
def test_a_constant_sum_table_claims_one_equilibrium_only_if_it_has_no_other(top):
    for a in np.random.default_rng(top).integers(0, top, (15, 9, 8)):
        solution = ccq.solve(a, -a)
        assert solution.nash == nash_equilibria(solution.game) and solution.nash_complete


@pytest.mark.parametrize("top", [2, 3, 1000])
def test_leaving_out_what_is_never_advised_keeps_the_selections(top):
    for a in np.random.default_rng(top).integers(0, top, (4, 6, 7)):
        solution = ccq.solve(a, 5 - a)
        everything = tuple(range(6)), tuple(range(7))
        whole = CorrelatedSet(solution.game, everything)
        assert solution.correlated == {name: whole.selection(name) for name in SELECTIONS}
        coarse = CorrelatedSet(solution.game, everything, coarse=True)
        assert solution.coarse.joint == coarse.selection("utilitarian").joint


def test_a_large_constant_sum_table_keeps_to_the_limits_on_what_is_shown():
    a = np.random.default_rng(0).integers(0, 1000, (70, 70))
    solution = ccq.solve(a, -a)
    assert solution.correlated is None and "64x64" in solution.notes["correlated"]
    html = solution._repr_html_()
    assert html.count("<th>") == 500 and "The first 500 columns" in html


@pytest.mark.parametrize("form", ["{!r}", "{:.15g}", "{:.17g}", "{:.18e}"])
def test_printed_win_rates_are_constant_sum(form):
    wins = (np.random.default_rng(1).random((6, 6)) ** 3).tolist()
    lines = (" ".join(f"({form.format(x)}, {form.format(1 - x)})" for x in row) for row in wins)
    assert ccq.solve("\n".join(lines)).value is not None


@pytest.mark.parametrize("last", ["0.50000000000000001", "0.5000001", "1/2+1/3^40"])
def test_a_small_difference_that_was_meant_is_kept(last):
    assert ccq.solve(f"1,0 0,1; 0,1 0.5,{last}").value is None


@pytest.mark.parametrize("seed", range(3))
def test_selections_and_the_coarse_one_agree_with_floating_point(seed):
    a, b = np.random.default_rng(seed).integers(0, 1000, (2, 20, 21))
    solution, gains = ccq.solve(a, b), oracles.gains(a, b)
    for name, objectives in (("utilitarian", [a + b]), ("egalitarian", [a, b])):
        found = solution.selection(name)
        assert solution.deviations(found.joint) == []
        paid = sum(found.payoffs) if name == "utilitarian" else min(found.payoffs)
        assert float(paid) == pytest.approx(oracles.best_floor(gains, objectives), abs=1e-3)
    opting_out = np.array([*(row - a for row in a), *(x[:, None] - b for x in b.T)]).reshape(41, -1)
    assert max(opting_out @ np.ravel(solution.coarse.joint)) <= 0
    assert float(sum(solution.coarse.payoffs)) == pytest.approx(
        oracles.best_floor(opting_out, [a + b])
    )


def test_the_coarse_equilibrium_says_whether_it_is_a_true_one():
    verdicts = set()
    for a, b in np.random.default_rng(0).integers(0, 9, (20, 2, 3, 3)):
        verdicts.add((coarse := ccq.solve(a, b).coarse).is_equilibrium)
        assert coarse.is_equilibrium == (max(oracles.gains(a, b) @ np.ravel(coarse.joint)) <= 0)
    assert verdicts == {True, False}


@pytest.mark.parametrize("seed", range(4))
def test_the_outline_has_true_corners_and_hides_nothing_that_would_show(seed):
    solution = ccq.solve(*np.random.default_rng(seed).integers(0, 1001, (2, 8, 8)))
    assert set(solution.outline) <= set(solution.polygon)
    assert solution.outline == convex_hull(solution.outline)
    angles = np.linspace(0, 2 * np.pi, 73)
    directions = np.array([np.cos(angles), np.sin(angles)])
    shown, whole = (np.array(x, float) @ directions for x in (solution.outline, solution.polygon))
    assert (whole.max(axis=0) - shown.max(axis=0)).max() <= 10


def test_what_is_past_its_limit_is_none_with_a_reason():
    solution = ccq.solve(*np.random.default_rng(0).integers(0, 99, (2, 201, 200)))
    parts = "correlated", "coarse", "polygon", "outline", "security"
    assert [getattr(solution, part) for part in parts] == [None] * 5
    assert set(parts) <= solution.notes.keys() and not solution.dominance.complete
    assert solution.value is None and len(repr(solution)) < 3000


@pytest.mark.parametrize("form", ["pairs", "matrices", "lists"])
def test_a_large_table_is_read_from_text(form):
    a, b = np.random.default_rng(0).integers(-99, 999, (2, 70, 80)).tolist()
    text = {
        "pairs": "\n".join(",".join(f'"{x},{y}"' for x, y in zip(*z)) for z in zip(a, b)),
        "matrices": "\n\n".join("\n".join(" ".join(map(str, x)) for x in m) for m in (a, b)),
        "lists": f"A = {a}\nB = {b}",
    }[form]
    assert ccq.game(text) == ccq.MatrixGame.of(a, b)


def test_ties_among_many_cells_go_to_the_earliest():
    a = np.zeros((20, 20), dtype=int)
    a[[7, 7, 15], [3, 9, 2]] = 1
    assert ccq.solve(a, a).selection("utilitarian").joint[7][3] == F(1)
