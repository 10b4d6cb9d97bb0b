import re
from fractions import Fraction as F
from itertools import combinations, product
from math import lcm

import numpy as np
import pytest
from scipy.integrate import solve_ivp
from scipy.optimize import linprog

import ccq_tui as ccq
from ccq_tui.engine.learning.dynamics.settings import DYNAMICS, DynamicsSettings
from ccq_tui.engine.learning.dynamics.training import begin
from tests import oracles

START = "0.7 0.2 0.1; 0.4 0.6"
X, Y = np.array([0.7, 0.2, 0.1]), np.array([0.4, 0.6])


def random_table(seed, shape=(3, 2)):
    a, b = np.random.default_rng(seed).random((2, *shape)).round(6)
    return ccq.MatrixGame.of(a, b), a, b, max(np.ptp(a), np.ptp(b))


@pytest.mark.parametrize("seed", range(4))
def test_each_rule_agrees_with_a_plain_one(seed):
    table, a, b, span = random_table(seed)
    seen, joint = [X.copy(), Y.copy()], np.zeros((3, 2))
    for _ in range(300):
        i, j = (a @ seen[1]).argmax(), (seen[0] @ b).argmax()
        seen[0][i], seen[1][j], joint[i, j] = seen[0][i] + 1, seen[1][j] + 1, joint[i, j] + 1
    run = ccq.train(table, "fictitious-play", steps=300, start=START)
    assert run.joint == pytest.approx(joint / 300) and run.mixes[0] == pytest.approx(seen[0] / 301)

    x, y, sums, joint = X, Y, [0, 0], 0
    for step in range(100):
        joint, sums = joint + np.outer(x, y), [sums[0] + a @ y / span, sums[1] + x @ b / span]
        x, y = (p * np.exp(np.sqrt(np.log(len(p)) / (step + 10)) * s) for p, s in zip((X, Y), sums))
        x, y = x / x.sum(), y / y.sum()
    assert ccq.train(table, "hedge", steps=100, start=START).joint == pytest.approx(joint / 100)

    def slope(_, z):
        x, y = z[:3], z[3:]
        return np.r_[x * (a @ y - x @ a @ y), y * (x @ b - x @ b @ y)] / span

    true = solve_ivp(slope, (0, 10), np.r_[X, Y], rtol=1e-10, atol=1e-12).y[:, -1]
    found = ccq.train(table, "replicator", steps=200, start=START).mixes
    assert np.concatenate(found) == pytest.approx(true, abs=1e-7)


def test_regret_matching_nears_the_correlated_set_where_hedge_reaches_only_the_coarse_one():
    """Noisy copies of Shapley's game keep the two sets apart, as random tables seldom do."""
    shapley, rng = np.array(ccq.game("shapley").payoffs, dtype=float), np.random.default_rng(0)
    cyclic = [(shapley + rng.random((2, 3, 3)) / 10).round(3) for _ in range(5)]
    for number, (a, b) in enumerate([*cyclic, *rng.random((8, 2, 4, 4)).round(3)]):
        run = ccq.train(ccq.MatrixGame.of(a, b), "regret-matching", steps=10**6, seed=number)
        assert run.ce_gap == pytest.approx(max(oracles.gains(a, b) @ run.joint.ravel()))
        assert run.ce_gap < 0.02
        if number < len(cyclic):
            coarse = ccq.train(ccq.MatrixGame.of(a, b), "hedge", seed=number)
            assert max(a @ coarse.joint.sum(axis=0)) - (a * coarse.joint).sum() < 0.02
            assert coarse.ce_gap > 0.04


@pytest.mark.parametrize("start", ["0.5 0.3 0.2", "0.9 0.05 0.05"])
def test_replicator_orbits_in_rock_paper_scissors_do_not_drift(start):
    run = ccq.train("rock-paper-scissors", "replicator", steps=200_000, start=start)
    shares = np.array([moment.mixes[0] for moment in run.dynamics.trail])
    assert shares.prod(axis=1) == pytest.approx(shares[0].prod(), rel=1e-5)
    assert np.ptp(shares[-50:, 0]) > 0.2 and "keeps circling" in run.verdict


@pytest.mark.parametrize("rule", DYNAMICS)
def test_going_in_pieces_changes_nothing(rule):
    whole, pieces = (begin(ccq.game("shapley"), rule, DynamicsSettings(seed=3)) for _ in range(2))
    whole.advance(500)
    for steps in (1, 99, 400):
        pieces.advance(steps)
    assert np.array_equal(whole.joint, pieces.joint) and whole.joint.sum() == pytest.approx(1)


def test_a_path_is_recorded_evenly_at_first_and_then_ever_more_seldom():
    smooth, pure = (ccq.train("chicken", rule) for rule in ("hedge", "fictitious-play"))
    steps = [record["step"] for record in smooth.records()]
    assert smooth.steps == pure.steps == steps[-1] == 100_000
    assert set(range(0, 5000, 10)) < set(steps) and len(steps) < 1000
    assert len(list(pure.records())) < 500


def nash_distance(a, b, mixes):
    """The least share of either player's mix that must change, trying every pair of supports."""

    def least(paid, own, played, mix):
        ahead = np.vstack([paid - paid[n] for n in own])
        return distance(ahead, mix, [(0, int(n in played)) for n in range(len(mix))])

    rows, columns = ([x for k in range(n) for x in combinations(range(n), k + 1)] for n in a.shape)
    return min(
        max(least(a, i, j, mixes[1]), least(b.T, j, i, mixes[0]))
        for i, j in product(rows, columns)
        if min(mixes[0][list(i)].sum(), mixes[1][list(j)].sum()) > 0.9
    )


def distance(gains, chances, bounds):
    """The least share of a distribution that must move for none of the gains to be positive."""
    one, zero = np.ones(n := len(chances)), np.zeros(n)
    limits = np.block([[gains, 0 * gains], [-np.eye(n), -np.eye(n)]])
    found = linprog(
        np.r_[zero, one], limits, np.r_[np.zeros(len(gains)), -chances], [np.r_[one, zero]], [1],
        bounds + [(0, 1)] * n,
    )  # fmt: skip
    return found.fun if found.success else 1


@pytest.mark.parametrize("rule", DYNAMICS)
def test_the_verdict_is_true_with_ties_far_payoffs_and_unlike_scales(rule):
    said = set()
    for seed in range(30):
        a, b = np.random.default_rng(seed).integers(0, 4, (2, 3, 3))
        a, b = a * (1, 1, 1000)[seed % 3], b - np.array([0, 0, 1000]) * (seed % 3 == 1)
        run = ccq.train(ccq.MatrixGame.of(a, b), rule, steps=20_000, seed=seed)
        gains, play = np.array(oracles.gains(a, b), dtype=float), run.joint.ravel()
        x, y = run.joint.sum(1), run.joint.sum(0)
        assert run.ce_gap == pytest.approx(max(0, *gains @ play), abs=1e-9)
        assert run.exploitability == pytest.approx(max(a @ y) + max(x @ b) - x @ (a + b) @ y)
        said.add(claim := re.search("settles?|average mixes|correlated|no equi", run.verdict)[0])
        if claim == "no equi":
            assert run.ce_gap > 0 and distance(gains, play, [(0, 1)] * 9) > 0.001
        elif claim == "correlated":
            assert distance(gains, play, [(0, 1)] * 9) <= 0.1
        else:
            assert nash_distance(a, b, run.mixes if "settle" in claim else (x, y)) <= 0.03
    assert "settles" in said


def test_one_far_payoff_does_not_make_any_play_near_an_equilibrium():
    table = "1,-1 -1,1 0,-1000; -1,1 1,-1 0,-1000"
    assert "no equilibrium" in ccq.train(table, "hedge").verdict
    assert "settles near Nash: R1 50%" in ccq.train(table, "fictitious-play").verdict


@pytest.mark.parametrize(
    ("table", "start", "earned"),
    [
        ("0,0 1,1; 1,1 0,0", "0.9 0.1; 0.9 0.1", "0 and 0"),
        ("1,1 0,0; 0,0 1,1", "0.9 0.1; 0.1 0.9", "0 and 0"),
        ("-1,-2 0,-1; 0,-1 -1,-2", "0.9 0.1; 0.9 0.1", "-1 and -2"),
    ],
)
def test_play_that_always_miscoordinates_has_not_settled(table, start, earned):
    run = ccq.train(table, "fictitious-play", start=start)
    assert run.exploitability < 0.01 and np.count_nonzero(run.joint) == 2
    assert run.verdict.startswith("Only its frequencies settle near Nash")
    assert run.verdict.endswith(f"pays {earned}.")


def test_play_that_miscoordinates_only_at_first_has_settled():
    run = ccq.train("-1,-2 3,0; 0,2 -1,-2", "fictitious-play", start="0.9 0.1; 0.9 0.1")
    assert run.joint.trace() > 0 and run.verdict == "It settles near Nash: Up against Right."


def test_it_is_stuck_only_where_a_missing_strategy_is_better():
    assert "stuck" in ccq.train("3,3 0,5; 5,0 1,1", "replicator", start="1 0").verdict
    slow = "1,1 1,0 1,-1e9; 0,1 0,0 0,-1e9; -1e9,1 -1e9,0 -1e9,-1e9"
    assert "hardly moves" in ccq.train(slow, "replicator", start="0.5 0.5 0").verdict


def test_fictitious_play_circles_shapleys_game():
    run = ccq.train("shapley", "fictitious-play", steps=10**7)
    assert run.verdict.startswith("It keeps circling. Its average is no equilibrium")


def test_one_population_finds_the_mix_that_two_leave():
    assert ccq.train("hawk-dove", "replicator").mixes[0] == pytest.approx([2 / 3, 1 / 3])
    apart = ccq.train("hawk-dove", "replicator", populations=2).mixes
    assert sorted(mix[0] for mix in apart) == pytest.approx([0, 1])
    with pytest.raises(ccq.InputError, match="symmetric"):
        ccq.train("matching-pennies", "replicator", populations=1)


def test_the_reference_stable_sets():
    assert ccq.solve("hawk-dove", parameters={"V": 3, "C": 7}).stable == ((F(3, 7), F(4, 7)),)
    assert ccq.solve("stag-hunt").stable == ((1, 0), (0, 1))
    assert ccq.solve("rock-paper-scissors").stable == ()
    assert ccq.solve("matching-pennies").stable is None


@pytest.mark.parametrize("size", [2, 3, 4])
def test_stability_agrees_with_a_grid_of_mutants_and_each_invader_invades(size):
    sixths = np.array([x for x in product(range(7), repeat=size) if sum(x) == 6])
    kinds = set()
    for a in np.random.default_rng(size).integers(0, 4, (120, size, size)):
        for judged in ccq.solve(a, symmetric=True).stability:
            x = np.array(judged.mix)

            def invades(y, x, a=a):
                return (y != x).any() and y @ a @ x == x @ a @ x and y @ a @ y >= x @ a @ y

            if judged.invader is None:
                scale = lcm(*(share.denominator for share in x))  # Whole numbers are quicker.
                whole = (6 * scale * x).astype(int)
                assert not any(invades(y, whole) for y in scale * sixths)
            else:
                assert invades(y := np.array(judged.invader), x) and min(y) >= 0 and sum(y) == 1
            kinds.add(judged.invader and max(judged.invader) == 1)
    assert kinds == ({None, True} if size == 2 else {None, True, False})


def test_thinly_spread_play_is_not_taken_for_a_correlated_equilibrium():
    run = ccq.train("x in 0..60; y in 0..60; x*max(0, 90-x-y)", "replicator", steps=300)
    paid, joint = run.dynamics.paid[0], run.joint
    assert run.ce_gap < 0.03 * np.ptp(paid) < max(paid @ joint.sum(axis=0)) - (paid * joint).sum()
    assert "near" not in run.verdict


def test_a_level_population_has_no_leader():
    assert "2 share the lead" in ccq.evolve("3,3 0,5; 5,0 1,1", ["grim", "pavlov"]).verdict()


@pytest.mark.parametrize(("together", "stable"), [(1, True), (2, False), (3, False)])
def test_a_strategy_that_resists_each_mutant_can_fall_to_their_mix(together, stable):
    # Half of each earns `together` / 2 against itself, where the first strategy earns 1.
    table = [[1, 1, 1], [1, 0, together], [1, together, 0]]
    assert ((1, 0, 0) in ccq.solve(table, symmetric=True).stable) == stable
