"""Nash averaging against SciPy, and a tournament's sentence against its figures."""

from itertools import permutations

import numpy as np
import pytest
from scipy.optimize import linprog

import ccq_tui as ccq
from ccq_tui.engine.play.nash_average import nash_average, own_average
from tests.engine.markov.samples import one_shot

RPS = np.array([[0, -1, 1], [1, 0, -1], [-1, 1, 0]], dtype=float)


def league(table, theirs=None, **mixes):
    game = one_shot(table, theirs)
    return ccq.tournament(game, {name: np.array([mix], dtype=float) for name, mix in mixes.items()})


@pytest.mark.parametrize("seed", range(40))
def test_the_mix_is_the_equilibrium_of_most_entropy_in_any_order(seed):
    rng = np.random.default_rng(seed)
    count = rng.integers(2, 13)
    upper = np.triu(rng.integers(-3, 4, (count, count)) * (rng.random((count, count)) < 0.6), 1)
    margins = (upper - upper.T) * 0.37
    mix, averages = nash_average(margins, 1)
    assert mix.sum() == pytest.approx(1) and averages == pytest.approx(margins @ mix, abs=1e-5)
    assert averages.max() == 0

    def best(gains):
        return -linprog(-gains, margins, np.zeros(count), np.ones((1, count)), [1]).fun

    # Nobody left out could be played, and no other equilibrium lies uphill in entropy.
    assert best((mix == 0) * 1.0) < 1e-9
    slope = -np.log(np.where(mix > 0, mix, 1))
    assert best(slope) <= slope @ mix + 1e-4
    order = rng.permutation(count)
    assert nash_average(margins[np.ix_(order, order)], 1)[0] == pytest.approx(mix[order], abs=1e-5)


def test_copies_share_their_weight():
    order = [0, 1, 2, 2]
    mix, averages = nash_average(RPS[np.ix_(order, order)] * 1e-3, 1e-3)
    assert mix == pytest.approx([1 / 3, 1 / 3, 1 / 6, 1 / 6]) and not averages.any()


def test_beating_a_weak_entrant_hard_wins_nothing():
    table = [[0, 1, 1], [-1, 0, 9], [-1, -9, 0]]
    pure = dict(zip(("Steady", "Bully", "Weak"), np.eye(3)))
    for names in permutations(pure):
        result = league(table, **{name: pure[name] for name in names})
        assert result.names[0] == "Steady" and max(result.scores) > result.scores[0]
        assert result.mix == (1, 0, 0) and result.nash_averages == pytest.approx([0, -1, -1])
        assert result.verdict == "Steady wins: it beats every other entrant."
    assert [result.tally(n) for n in range(3)] == [(2, 0, 0), (1, 0, 1), (0, 0, 2)]
    assert repr(result).splitlines()[:2] == [
        result.verdict, "name    nash_average  mix  exploitability  score",
    ]  # fmt: skip


def test_a_margin_is_even_over_both_seats_however_unfair_the_game():
    result = league(RPS + 30, Rock=[1, 0, 0], Paper=[0, 1, 0], Nearly=[0.004, 0.996, 0])
    assert result.names == ("Nearly", "Paper", "Rock")
    assert result.margins == pytest.approx(np.array([[0, 0, 0.996], [0, 0, 1], [-0.996, -1, 0]]))
    assert result.verdict == (
        "Nearly wins: it is level with Paper against the field's best mix, and less exploitable "
        "(1.98, against 2)."
    )
    assert league(RPS, A=[0, 1, 0], B=[0.011, 0.989, 0]).margins[0][1] == pytest.approx(0.011)


def test_those_that_are_level_are_ranked_by_exploitability():
    cycle = {"Rock": [1, 0, 0], "Paper": [0, 1, 0], "Scissors": [0, 0, 1]}
    assert league(RPS, **cycle).verdict == (
        "Rock ties with 2 others: none does better against the field's best mix, and each is "
        "exploitable for 2."
    )
    result = league(RPS, **cycle, Keen=[0.5, 0.25, 0.25])
    assert result.verdict == (
        "Keen wins: it is level with 3 others against the field's best mix, and less "
        "exploitable (0.5, against 2 or more)."
    )
    assert league(RPS, One=[1, 0, 0], Two=[1, 0, 0]).verdict.startswith("One ties with Two: ")


def test_a_best_response_can_be_named_and_has_no_exploitability_to_compare():
    result = ccq.tournament(one_shot(RPS), {"BR": "best-response", "Even": "random"})
    assert result.verdict == "Even is level with BR against the field's best mix."


def test_where_both_can_gain_each_goes_by_its_own_score():
    spite = np.array([[9, 0], [5, 1]])
    result = league(spite, spite.T, Mean=[0, 1], Kind=[1, 0])
    assert result.names == ("Kind", "Mean") and result.margins[0][1] == -2.5
    assert result.mix == (1, 0) and result.nash_averages == pytest.approx([0, -4])
    assert result.verdict == "Kind wins: it does best against the field's best mix."
    dilemma = np.array([[9, -10], [10, -9]])
    tempting = league(dilemma, dilemma.T, Kind=[1, 0], Mean=[0, 1])
    assert tempting.names[0] == "Mean" and "mean score" not in tempting.verdict
    hunt = np.array([[5, 0], [4, 4]])
    assert league(hunt, hunt.T, Stag=[1, 0], Hare=[0, 1]).verdict.endswith(
        "Nobody has a higher mean score than Hare."
    )


@pytest.mark.parametrize("seed", range(20))
def test_a_general_sum_mix_is_a_symmetric_equilibrium(seed):
    rng = np.random.default_rng(seed)
    count = rng.integers(2, 41)
    scores = rng.integers(-5, 6, (count, count)) - 8.0 * np.eye(count) * (seed % 2)
    mix, averages = own_average(scores, 1, list(range(count)))
    assert mix.sum() == pytest.approx(1) and mix.min() >= 0 and averages.max() == 0
    assert averages == pytest.approx(scores @ mix - mix @ scores @ mix, abs=1e-6)


@pytest.mark.parametrize("game", ["soccer", "soccer-4x5"])
def test_exact_play_tops_the_soccer_leagues(game):
    result = ccq.tournament(game, ["scripted", "sarsa", "random", "model-based", "exact"])
    assert result.names[:2] == ("Exact", "Model-based") and result.names[-1] == "Random"
