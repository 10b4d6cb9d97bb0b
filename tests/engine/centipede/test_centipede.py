from fractions import Fraction as F
from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ccq_tui import (
    Centipede,
    InputError,
    Schedule,
    backward_induction,
    fit_lambda,
    solve,
    train_bandits,
)
from ccq_tui.engine.centipede.normal_form import normal_form
from ccq_tui.engine.centipede.people import POPULATIONS, THEIR_GAME
from ccq_tui.engine.learning.bandits.training import PAPER, train_pair
from ccq_tui.engine.tree.quantal import quantal_profile
from tests.engine.play.samples import at_random, series_of
from tests.oracles import dense_bandits


def test_payoffs():
    assert Centipede.of(2).endings == ((1, 0), (0, 1), (2, 0), (0, 2), (1, 1))
    assert THEIR_GAME.floats.tolist() == [
        [0.4, 0.1],
        [0.2, 0.8],
        [1.6, 0.4],
        [0.8, 3.2],
        [6.4, 1.6],
        [3.2, 12.8],
        [25.6, 6.4],
    ]
    assert Centipede.custom(Centipede.of(500, "doubling").endings).family == "doubling"
    for bad in (
        lambda: Centipede.of(501),
        lambda: Centipede.custom([(1, 1)]),
    ):
        with pytest.raises(InputError):
            bad()


@pytest.mark.parametrize("payoffs", ["linear", "doubling"])
@pytest.mark.parametrize("turns", [1, 2, 20, 500])
def test_everyone_always_takes(turns, payoffs):
    solved = backward_induction(Centipede.of(turns, payoffs))
    assert all(solved.takes) and (solved.endings, solved.equilibria) == ((0,), 1)


@given(
    st.integers(1, 3).flatmap(
        lambda n: st.lists(
            st.tuples(st.integers(0, 2), st.integers(0, 2)), min_size=2 * n + 1, max_size=2 * n + 1
        )
    )
)
def test_induction_with_ties_agrees_with_trying_every_profile(endings):
    nodes = len(endings) - 1

    def end(profile, node):
        return next((n for n in range(node, nodes) if profile[n]), nodes)

    perfect = [
        profile
        for profile in product((True, False), repeat=nodes)
        if all(
            endings[end(profile, n)][n % 2]
            == max(endings[e][n % 2] for e in (n, end(profile, n + 1)))
            for n in range(nodes)
        )
    ]
    solved = backward_induction(Centipede.custom(endings))
    assert solved.equilibria == len(perfect) and solved.takes in perfect
    assert set(solved.endings) == {end(profile, 0) for profile in perfect}
    for node, step in enumerate(solved.steps):
        assert (step.may_take, step.may_pass) == (
            any(p[node] for p in perfect),
            any(not p[node] for p in perfect),
        )


@pytest.mark.parametrize(
    ("turns", "payoffs", "seeds", "medians"),
    [
        (2, "linear", 200, (0.95, 0.72)),
        (6, "linear", 200, (0.95, 0.73)),
        (20, "linear", 40, (0.77, 0.88)),
        (2, "doubling", 200, (0.05, 0.05)),
        (6, "doubling", 200, (0.05, 0.05)),
    ],
)
def test_reference_medians(turns, payoffs, seeds, medians):
    runs = train_bandits(Centipede.of(turns, payoffs), runs=seeds)
    shares = np.median([run.take_first for run in runs], axis=0)
    assert shares[:, -1] == pytest.approx(medians, abs=0.02)
    if turns == 20:
        assert shares[0].argmin() == 6 and shares[0, 6] == pytest.approx(0.16, abs=0.02)


@pytest.mark.parametrize(
    "game",
    [
        Centipede.of(2),
        Centipede.of(5),
        Centipede.custom([(-1, 0), (0, -2), (-3, 1), (0, 0), (-1, -1), (2, -1), (-2, 0)]),
    ],
)
def test_the_sparse_learner_behaves_as_a_dense_one(game):
    schedule = Schedule(batches=4, games=20, epsilon=0.5, epsilon_end=0)
    sparse = np.array([run.take_first for run in train_bandits(game, schedule, 1000)])
    dense = dense_bandits(game.floats, schedule.epsilons, 20, 1000)
    error = np.sqrt((sparse.var(axis=0) + dense.var(axis=0)) / 1000)
    assert (abs(sparse.mean(axis=0) - dense.mean(axis=0)) <= 4 * error + 1e-9).all()
    assert sparse.std(axis=0) == pytest.approx(dense.std(axis=0), abs=0.04)


def test_compiled_and_plain_runs_are_identical():
    plain, compiled = (
        train_bandits(Centipede.of(12), seed=3, compiled=c)[0] for c in (False, True)
    )
    assert np.array_equal(plain.endings, compiled.endings) and np.array_equal(
        plain.take_first, compiled.take_first
    )


def test_memory_follows_games_and_not_strategies():
    _, (bandit, _) = train_pair(Centipede.of(500), PAPER, 0, compiled=True)
    assert sum(part.nbytes for part in bandit.memory) < 2_000_000


def test_fitted_lambda():
    fit = fit_lambda(THEIR_GAME, POPULATIONS["students-1992"].endings)
    assert fit.lambda_ == pytest.approx(0.5945, abs=1e-4)
    assert fit.log_likelihood == pytest.approx(-533.91, abs=0.01)
    assert quantal_profile(THEIR_GAME.tree, fit.lambda_)[0][0] == pytest.approx(0.24, abs=0.005)
    assert fit_lambda(THEIR_GAME, [9, 0, 0, 0, 0, 0, 0], seats=[0]).at_limit
    longest = quantal_profile(Centipede.of(500, "doubling").tree, 1000)
    assert np.isfinite(list(longest.values())).all()


@pytest.mark.parametrize(
    "name", ["perfect", "bandit", "learning", "quantal", "random", *POPULATIONS]
)
def test_every_agent_takes_as_often_as_it_says(name):
    series = at_random(series_of(THEIR_GAME, (name, "perfect"), 1000))
    said = [float(first.profile[0][0]) for first, _ in series.faced]
    took = [end.node // 2 == 0 for end in series.endings]
    assert np.mean(took) == pytest.approx(np.mean(said), abs=0.05)


def test_populations_end_their_games_as_the_people_did():
    series = at_random(series_of(THEIR_GAME, ["students-1992"] * 2, 1000))
    shares = np.bincount([end.node // 2 for end in series.endings], minlength=7) / 1000
    assert shares == pytest.approx(np.array(POPULATIONS["students-1992"].endings) / 281, abs=0.04)
    with pytest.raises(InputError):
        series_of(Centipede.of(3), (None, "chess-players"))


def test_a_learning_bandit_learns_and_a_trained_one_does_not():
    game = Centipede.of(2)
    for name, learns in (("learning", True), ("bandit", False)):
        series = at_random(series_of(game, (name, "perfect"), 100, batch=0))
        assert series.policies[0].profile[0][0] == pytest.approx(0.95 if learns else 0.5)


def test_an_odd_number_of_nodes_gives_player_1_the_last_move():
    game = Centipede.custom([(1, 0), (0, 2), (3, 1), (2, 4)])
    assert game.turns == 1.5 and normal_form(game).shape == (3, 2)
    assert [x.payoffs for x in solve(game).subgame_perfect] == [(1, 0)]
    patient = Centipede.custom([(1, 0), (0, 2), (3, 1), (4, 4)])
    assert [x.payoffs for x in solve(patient).subgame_perfect] == [(4, 4)]


def test_normal_forms():
    assert normal_form(Centipede.of(2)).payoffs == solve("centipede-table").game.payoffs
    reduced = normal_form(THEIR_GAME)
    assert reduced.shape == (4, 4) and reduced.cell(3, 1) == (F(4, 5), F(16, 5))
    assert normal_form(Centipede.of(15)).shape == (16, 16)
    with pytest.raises(InputError, match="101 by 101"):
        normal_form(Centipede.of(100))
