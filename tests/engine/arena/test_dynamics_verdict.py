"""The sentence on learning dynamics, for made-up paths on either side of each threshold."""

from types import SimpleNamespace

import numpy as np
import pytest

import ccq_tui as ccq
from ccq_tui.engine.learning.dynamics.run import what_happened
from ccq_tui.engine.learning.dynamics.training import Moment

PENNIES, MEETING, DILEMMA = "1,-1 -1,1; -1,1 1,-1", "1,1 0,0; 0,0 1,1", "3,3 0,5; 5,0 1,1"
EVEN = np.full((2, 2), 0.25)


def verdict(game, path, joint=None, smooth=True, steps=None):
    """Both players follow the path. A number there is the share of the first of two strategies."""
    table = ccq.game(game)
    mixes = [np.array([x, 1 - x] if np.isscalar(x) else x) for x in path]
    steps = steps or range(1000, 1000 + len(path))
    dynamics = SimpleNamespace(
        trail=[Moment(step, (x, x), (1, 2), 0, 0) for step, x in zip(steps, mixes)],
        paid=np.array(table.payoffs, dtype=float),
        joint=np.outer(mixes[-1], mixes[-1]) if joint is None else joint,
        steps=steps[-1],
        smooth=smooth,
    )
    return what_happened(table, dynamics)


def in_step(dependence):
    """Even mixes, with this much more of the play on the diagonal or less of it off."""
    return EVEN + dependence / 4 * np.array([[1, -1], [-1, 1]])


def test_nothing_is_said_before_thirty_steps():
    assert verdict(PENNIES, [0.5], steps=[29]) == "It is too soon to say."
    assert "settles" in verdict(PENNIES, [0.5], steps=[30])


def test_only_the_last_three_quarters_of_the_steps_count():
    assert "settles" in verdict(PENNIES, [0.9, 0.5], steps=[249, 1000])
    assert "still moving" in verdict(PENNIES, [0.9, 0.5], steps=[250, 1000])


def test_it_settles_within_three_percent_of_nash_if_it_moves_less_than_five():
    assert "settles" in verdict(PENNIES, [0.529])
    assert "settles" not in verdict(PENNIES, [0.531])
    assert "settles" in verdict(PENNIES, [0.549, 0.5])
    assert verdict(PENNIES, [0.551, 0.5]).startswith("It is still moving, and its average mixes")


@pytest.mark.parametrize(
    ("path", "motion"),
    [
        ([0.9, 0.9009], "hardly moves"),
        ([0.9, 0.9011], "is still moving"),
        ([0.9, 0.949, 0.9], "is still moving"),
        ([0.9, 0.951, 0.9], "keeps circling"),
        ([0.5, 0.9, 0.81], "is still moving"),
        ([0.5, 0.9, 0.79], "keeps circling"),
    ],
)
def test_circling_is_moving_far_and_coming_a_quarter_of_the_way_back(path, motion):
    assert verdict(DILEMMA, path).startswith(f"It {motion}. Its average is no equilibrium")


def test_players_who_move_in_step_have_not_settled():
    assert "It settles" in verdict(MEETING, [0.5], in_step(0.119), smooth=False)
    assert verdict(MEETING, [0.5], in_step(0.121), smooth=False).endswith("in step pays 1 and 2.")
    assert "It settles" in verdict(MEETING, [0.5], in_step(0.5))


def test_average_mixes_count_if_play_is_nearly_independent_or_is_an_orbit():
    assert "average mixes" in verdict(MEETING, [0.7, 0.5], in_step(0.099))
    assert "correlated" in verdict(MEETING, [0.7, 0.5], in_step(0.101))
    assert "average mixes" in verdict(MEETING, [0.5, 0.7, 0.5], in_step(0.5))
    assert "correlated" in verdict(MEETING, [0.5, 0.7, 0.5], in_step(0.5), smooth=False)


def test_a_tenth_of_the_play_may_be_left_out_of_a_correlated_equilibrium():
    assert verdict(DILEMMA, [0.5], np.diag([0.099, 0.901])).endswith("disobeying gains 0.198.")
    assert "near a correlated" in verdict(DILEMMA, [0.5], np.diag([0.099, 0.901]))
    assert "no equilibrium" in verdict(DILEMMA, [0.5], np.diag([0.101, 0.899]))


def test_only_a_smooth_rule_that_has_stopped_is_stuck():
    assert "stuck" in verdict(DILEMMA, [1.0, 0.9991])
    assert "still moving" in verdict(DILEMMA, [1.0, 0.9989])
    assert "hardly moves" in verdict(DILEMMA, [1.0], smooth=False)


@pytest.mark.parametrize(("rare", "rarer"), [(0.004, 0.002), (0.00004, 0.00002)])
def test_a_rare_strategy_of_the_equilibrium_is_told_from_a_rarer_mistake(rare, rarer):
    paid = [[rare, 0, 9], [0, 1, 9], [-9, -9, 0]]
    table = ccq.MatrixGame.of(paid, np.negative(paid))
    assert "settles" in verdict(table, [np.array([1, rare, rarer]) / (1 + rare + rarer)])


@pytest.mark.parametrize(
    ("mix", "words"),
    [
        ([0.905, *[0.019] * 5], "both s0"),
        ([0.895, *[0.015] * 7], "both s0 90%"),
        ([0.021, 0.979], "both s0 2%, s1 98%"),
        ([0.1, 0.15, 0.3, 0.25, 0.2], "both s1 15%, s2 30%, s3 25%, s4 20%"),
        ([1 / 51] * 51, "both a wide mix"),
    ],
)
def test_a_mix_is_told_by_its_four_main_strategies(mix, words):
    level, names = np.zeros((len(mix),) * 2), [f"s{n}" for n in range(len(mix))]
    table = ccq.MatrixGame.of(level, level, rows=names, columns=names)
    assert verdict(table, [mix]) == f"It settles near Nash: {words}."
