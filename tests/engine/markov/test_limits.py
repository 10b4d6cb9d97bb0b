"""The documented defaults and limits of Markov games, at their edges."""

from dataclasses import replace

import numpy as np
import pytest

import ccq_tui as ccq
from ccq_tui.engine.learning.markov.learners import get_learner
from ccq_tui.engine.learning.markov.settings import Settings
from tests.engine.markov.samples import Mimic, one_shot

PENNIES = one_shot([[1, -1], [-1, 1]])


@pytest.mark.parametrize(
    ("learner", "given", "expected"),
    [
        ("q", {}, (1, 0.001)),
        (Mimic, {}, (1, 0.001)),
        ("q", {"epsilon": 0.0001}, (0.0001, 0.0001)),
        ("foe-q", {"epsilon": 0.3}, (0.3, 0.3)),
        ("model-based", {}, (0.1, 0.1)),
    ],
)
def test_only_a_learner_that_is_on_its_own_explores_ever_less(learner, given, expected):
    assert get_learner(learner).epsilons(Settings(**given)) == expected


def test_a_player_has_up_to_128_actions():
    assert one_shot(np.zeros((1, 128))).shape == (1, 1, 128)
    with pytest.raises(ccq.InputError, match="B's number of actions must be from 1 to 128"):
        one_shot(np.zeros((1, 129)))


def test_the_smallest_tenth_of_the_rewards_may_be_as_small_as_they_like():
    def game(tiny):
        return one_shot([[*(n / 10**8 for n in range(1, tiny + 1)), *range(1, 21 - tiny)]])

    assert game(2).reward_scale == 18
    with pytest.raises(ccq.InputError, match="within 1,000,000 times the ordinary ones"):
        game(3)


def test_a_match_has_a_thousand_games_unless_it_is_given_up_to_ten_million():
    assert ccq.match(PENNIES, "random", "random").games == 1000
    with pytest.raises(ccq.InputError, match="from 1 to 10,000,000"):
        ccq.match(PENNIES, "random", "random", games=10**7 + 1)
    with pytest.raises(ccq.InputError, match="from 1 to 100,000"):
        ccq.match(PENNIES, "random", "random", max_moves=100_001)


def test_games_that_are_cut_off_are_mentioned_once_their_share_would_show():
    odds = ccq.odds(PENNIES, "random", "random")
    assert "cut off" not in str(replace(odds, cut_off=0.00049))
    assert str(replace(odds, cut_off=0.00051)).endswith("0.1% are cut off at 200 moves.")
