"""Tables of three or more players, against grids, Newton's method, SciPy and known answers."""

import json
import pickle
import re
from fractions import Fraction
from functools import reduce
from itertools import permutations, product
from math import sqrt

import numpy as np
import pytest
from scipy.optimize import linprog

import ccq_tui as ccq
from ccq_tui.engine.many.nash import logit_equilibrium


def random_payoffs(shape, seed, top=10**6):
    return np.random.default_rng([seed, *shape]).integers(0, top, (len(shape), *shape))


def solved(payoffs):
    return ccq.solve(ccq.ManyTable.of(payoffs))


def earnings(payoffs, mixes):
    """By player, for each of a batch of profiles."""
    letters = "abcdefgh"[: len(mixes)]
    for player, own in enumerate(letters):
        others = [n for n in range(len(mixes)) if n != player]
        terms = ",".join([letters, *(f"z{letters[n]}" for n in others)])
        yield np.einsum(f"{terms}->z{own}", payoffs[player], *(mixes[n] for n in others))


def regret(payoffs, nash):
    mixes = [np.array([mix], dtype=float) for mix in nash.mixes]
    assert all(mix.min() >= 0 and mix.sum() == pytest.approx(1) for mix in mixes)
    paid = [(x * y).sum() for x, y in zip(earnings(payoffs, mixes), mixes)]
    assert np.array(nash.payoffs, dtype=float) == pytest.approx(paid)
    return max(x.max() - y for x, y in zip(earnings(payoffs, mixes), paid)) / (np.ptp(payoffs) or 1)


def by_newton(payoffs, starts=4):
    """The equilibria that Newton's method reaches from random points of every support."""
    shape, payoffs = payoffs.shape[1:], payoffs / payoffs.max()
    sides = ([x for x in product((False, True), repeat=k) if any(x)] for k in shape)
    used = np.repeat([sum(x, ()) for x in product(*sides)], starts, axis=0)
    cuts, size = np.cumsum(shape)[:-1], sum(shape)

    def misses(points):
        mixes, values = np.split(points[:, :size], cuts, axis=1), points[:, size:]
        gains = np.hstack(list(earnings(payoffs, mixes))) - np.repeat(values, shape, axis=1)
        totals = np.transpose([mix.sum(axis=1) - 1 for mix in mixes])
        return np.hstack([np.where(used, gains, points[:, :size]), totals]), gains

    points = np.random.default_rng(0).random((len(used), size + len(shape)))
    for _ in range(12):
        now, steps = misses(points)[0], np.eye(points.shape[1])
        slopes = np.stack([misses(points + step)[0] - now for step in steps], axis=2)
        points = (points - np.linalg.solve(slopes + 1e-9 * steps, now[..., None])[..., 0]).clip(
            -3, 3
        )
    now, gains = misses(points)
    good = (abs(now).max(axis=1) < 1e-10) & (gains.max(axis=1) < 1e-10)
    return points[good & (points[:, :size].min(axis=1) > -1e-10), :size]


@pytest.mark.parametrize(
    ("shape", "count"), [((2, 2, 2), 10), ((2, 3, 3), 3), ((3, 3, 3), 2), ((2, 2, 2, 2), 3)]
)
def test_no_equilibrium_that_newton_finds_is_missed(shape, count):
    for seed in range(count):
        solution = solved(payoffs := random_payoffs(shape, seed))
        ours = np.array([np.concatenate(x.mixes) for x in solution.nash], dtype=float)
        assert solution.nash_complete and len(ours) % 2 == 1
        assert max(regret(payoffs, x) for x in solution.nash) < 1e-12
        theirs = by_newton(payoffs)
        assert len(theirs) and abs(theirs[:, None] - ours).max(axis=2).min(axis=1).max() < 1e-7


@pytest.mark.parametrize("shape", [(3, 3, 3), (3, 4, 4), (2,) * 5, (2, 2, 3, 3)])
def test_a_planted_equilibrium_is_found_exactly(shape):
    rng, payoffs = np.random.default_rng(1), random_payoffs(shape, 1, 1000).astype(object)
    weights = [rng.integers(1, 30, k).tolist() for k in shape]
    mixes = [np.array([[Fraction(x, sum(own)) for x in own]]) for own in weights]
    for player, earned in enumerate(list(earnings(payoffs, mixes))):
        payoffs[player] -= earned.reshape([-1 if n == player else 1 for n in range(len(shape))])
    solution = solved(payoffs)
    assert solution.nash_complete and len(solution.nash) % 2 == 1
    assert tuple(tuple(x[0]) for x in mixes) in [x.mixes for x in solution.nash if x.exact]


def within(continuum, mixes):
    """Which of a batch of profiles meet a continuum's conditions, as they are written."""
    inside, chances = True, {}
    for mix, used, letters in zip(mixes, continuum.strategies, continuum.chances):
        inside &= np.isclose(mix[:, used].sum(axis=1), 1)
        chances |= dict(zip(letters, mix[:, used].T))
    for condition in continuum.conditions:
        left, sign, right = re.split(" ([=≤≥]) ", condition.replace("·", "*"))
        excess = eval(f"{left} - ({right})", chances)
        inside &= {"=": abs(excess), "≤": excess, "≥": -excess}[sign] < 1e-9
    return inside


@pytest.mark.parametrize(
    ("shape", "top", "steps", "count"),
    [
        ((2, 2, 2), 2, 12, 60),
        ((2, 2, 2), 3, 12, 80),
        ((2, 2, 2), 6, 12, 40),
        ((2, 2, 3), 3, 6, 30),
        ((3, 3, 1), 3, 6, 20),
        ((2, 2, 2, 2), 5, 6, 15),
    ],
)
def test_tied_tables_agree_with_a_grid_of_mixes(shape, top, steps, count):
    sides = ([x for x in product(range(steps + 1), repeat=k) if sum(x) == steps] for k in shape)
    grid = [np.array(side) for side in zip(*product(*sides))]
    mixes, described = [side / steps for side in grid], 0
    for seed in range(count):
        solution = solved(payoffs := random_payoffs(shape, seed, top))
        pairs = zip(earnings(payoffs, grid), grid)
        true = np.all([(x * y).sum(axis=1) == steps * x.max(axis=1) for x, y in pairs], axis=0)
        ours = np.array([np.concatenate(x.mixes) for x in solution.nash], dtype=float)
        listed = (abs(np.hstack(mixes)[:, None] - ours).max(axis=2) < 1e-9).any(axis=1)
        claimed = reduce(np.logical_or, (within(x, mixes) for x in solution.continua), listed)
        assert max(regret(payoffs, x) for x in solution.nash) < 1e-12
        assert (claimed == true).all() if solution.all_described else (claimed <= true).all()
        assert solution.nash_complete == solution.verdict.startswith("Exactly")
        described += solution.all_described
    assert described == count or (shape != (2, 2, 2) and described > count / 2)


def from_gains(*gains):
    """Each player's first strategy gains this over its second, by the others' strategies."""
    return [np.stack([gain, np.zeros_like(gain)], axis=n) for n, gain in enumerate(gains)]


def test_square_roots_are_spelt_out():
    (nash,) = (x for x in solved(from_gains(*[[[2, -2], [-2, -2]]] * 3)).nash if not x.is_pure)
    assert nash.radicals == (("√2/2", "(2 - √2)/2"),) * 3 and not nash.exact
    assert nash.mixes[0] == pytest.approx((sqrt(0.5), 1 - sqrt(0.5)), abs=1e-15)
    for seed in range(40):
        for nash in solved(random_payoffs((2, 2, 2), seed, 50)).nash:
            for text, chance in zip(sum(nash.radicals or (), ()), sum(nash.mixes, ())):
                source = re.sub(r"(\d*)√(\d+)", lambda x: f"{x[1] or 1}*{x[2]}**0.5", text)
                assert eval(source) == pytest.approx(chance)


def test_a_curve_of_fully_mixed_equilibria_is_found():
    solution = solved(from_gains(*[[[0, 1], [-1, 0]]] * 3))
    curve = solution.continua[0]
    assert curve.strategies == ((0, 1),) * 3
    assert set(curve.conditions) == {"q - r = 0", "p - r = 0", "p - q = 0"}
    assert solution.all_described and not solution.nash_complete
    assert solution.verdict == "Infinitely many Nash equilibria"


@pytest.mark.parametrize("order", list(permutations(range(3))))
def test_a_short_curve_is_found_whoever_is_indifferent(order):
    """The chances satisfy p = q and r = 10q - 1, so p is between 1/10 and 1/5."""
    payoffs = np.array(from_gains([[8, 9], [-2, -1]], [[0, 0], [0, 0]], [[0, 1], [-1, 0]]))
    solution = solved([payoffs[n].transpose(order) for n in order])
    assert solution.continua[0].strategies == ((0, 1),) * 3


def test_a_root_that_is_not_proved_leaves_the_list_open():
    """With a copy of one strategy, an irrational equilibrium becomes a segment."""
    solution = solved(np.array(from_gains(*[[[2, -2], [-2, -2]]] * 3))[..., [0, 1, 1]])
    assert not solution.all_described and "undecided" in solution.notes["nash"]


def test_five_volunteers_have_an_equilibrium_for_each_group():
    helps = np.indices((2,) * 5)
    solution = solved(2 * helps.any(axis=0) - helps)
    assert solution.verdict == "Exactly 31 Nash equilibria"
    assert solution.nash[-1].mixes[0][0] == pytest.approx(0.5**0.25)


def test_a_search_that_is_cut_short_says_so_and_can_go_on():
    solution = solved(payoffs := random_payoffs((3, 3, 3), 2))
    assert max(regret(payoffs, x) for x in solution.search(0)) < 1e-9
    assert "possibly more" in solution.verdict and "--effort 1 " in solution.notes["nash"]
    assert solution.search(1) and solution.nash_complete and not solution.notes


@pytest.mark.parametrize(
    ("shape", "top"), [((10, 10, 10), 10**6), ((6, 6, 6), 3), ((2,) * 8, 4), ((4, 5, 3, 4), 10)]
)
def test_the_logit_path_ends_at_an_equilibrium(shape, top):
    for seed in range(5):
        payoffs = random_payoffs(shape, seed, top)
        assert regret(payoffs, logit_equilibrium(ccq.ManyTable.of(payoffs))) < 1e-11


def test_one_equilibrium_is_exact_where_two_players_mix_two_strategies():
    mixed = []
    for shape, top, seed in product([(6, 7, 8), (3, 1, 4, 3)], [5, 1000], range(12)):
        nash = solved(payoffs := random_payoffs(shape, seed, top)).one_equilibrium()
        assert regret(payoffs, nash) < 1e-11
        mixed += [] if nash.is_pure else [nash.exact]
    assert sum(mixed) > len(mixed) / 2


def test_a_large_table_gets_an_equilibrium_and_says_what_is_missing():
    payoffs = random_payoffs((21, 21, 21), 0)
    payoffs[2] = -payoffs[0] - payoffs[1]
    solution = solved(payoffs)
    assert regret(payoffs, solution.one_equilibrium()) < 1e-11
    assert solution.nash and not solution.nash_complete and solution.correlated is None
    assert set(solution.notes) == {"nash", "correlated"}


@pytest.mark.parametrize("shape", [(2, 2, 2), (3, 2, 4), (2, 2, 2, 2)])
def test_correlated_equilibria_agree_with_scipy(shape):
    for seed in range(6):
        payoffs, rows = random_payoffs(shape, seed, 6), []
        for player, size in enumerate(shape):
            for told, instead in permutations(range(size), 2):
                gain = payoffs[player].take([instead], player) - payoffs[player]
                rows.append([*(gain * (np.indices(shape)[player] == told)).ravel(), 0])
        paid, ones = payoffs.reshape(len(shape), -1), [[1] * payoffs[0].size + [0]]
        rows += [[*-own, 1] for own in paid]
        goals = {
            "utilitarian": ([*paid.sum(axis=0), 0], sum),
            "egalitarian": (np.eye(len(ones[0]))[-1], min),
        }
        for name, (cost, merit) in goals.items():
            best, joint = solved(payoffs).correlated[name], np.zeros(shape, dtype=object)
            joint[tuple(zip(*best.cells))] = best.chances
            assert joint.sum() == 1 and max(np.array(rows, dtype=int) @ [*joint.flat, 0]) <= 0
            assert best.payoffs == tuple(paid @ joint.ravel())
            optimum = linprog(np.negative(cost), rows, [0] * len(rows), ones, [1]).fun
            assert merit(best.payoffs) == pytest.approx(-optimum)


def is_dominated(paid, row):
    """Strictly, by some mix."""
    limits = np.column_stack([(paid[row] - paid).T, np.ones(paid.shape[1])])
    total = [[1] * len(paid) + [0]]
    return linprog(-np.eye(len(paid) + 1)[-1], limits, 0 * limits[:, 0], total, [1]).fun < -1e-9


def test_dominance_removes_all_that_it_can_and_nothing_else():
    removed = 0
    for seed in range(16):
        payoffs = random_payoffs(shape := (5, 2, 2), seed, 7)
        dominance, left = solved(payoffs).dominance, [list(range(k)) for k in shape]

        def view(player, kept, payoffs=payoffs):
            own = np.moveaxis(payoffs[player], player, 0)
            return own[:, *np.ix_(*kept[:player], *kept[player + 1 :])].reshape(len(own), -1)

        for step in dominance.steps:
            assert min(step.by @ (paid := view(step.player, left)) - paid[step.strategy]) > 0
            left[step.player].remove(step.strategy)
            removed += 1
        assert list(map(list, dominance.survivors)) == left
        assert not any(is_dominated(view(n, left), x) for n in range(3) for x in left[n])
        for step in dominance.weak:
            paid = view(step.player, list(map(range, shape)))
            assert min(ahead := step.by @ paid - paid[step.strategy]) >= 0 and max(ahead) > 0
    assert removed > 10


def test_huge_payoffs_change_nothing():
    payoffs = random_payoffs((3, 3, 3), 1)
    plain, huge = solved(payoffs), solved(payoffs.astype(object) * 10**350 + 10**390)
    assert huge.nash_complete and len(huge.nash) == len(plain.nash)
    assert json.dumps(huge.to_json(), allow_nan=False) and repr(huge)


def test_a_solution_gives_json_and_rows_and_can_be_pickled():
    solution = solved(from_gains(*[[[2, -2], [-2, -2]]] * 3))
    found = json.loads(json.dumps(solution.to_json()))
    assert found["pure"] == [[0, 0, 0], [1, 1, 1]] and found["nash_complete"]
    assert [type(x["mixes"][0][0]) for x in found["nash"]] == [str, str, float]
    assert found["correlated"]["utilitarian"]["payoffs"] == ["2", "2", "2"]
    assert [row["Player 2: B1"] for row in solution.records()] == [1, 0, pytest.approx(sqrt(0.5))]
    assert pickle.loads(pickle.dumps(solution)).nash == solution.nash


def test_a_parameter_can_be_swept():
    sweep = ccq.solve(
        "x in 0..1; y in 0..1; z in 0..1; x*(y*z - c), y*(x*z - c), z*(x*y - c); c = 2"
    )
    points = sweep.sweep("c", [Fraction(1, 4), 2]).points
    assert [x.play[0] for x in points] == [0, 1, Fraction(1, 2), 0]
