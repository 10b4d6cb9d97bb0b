"""A verdict's figures against independent ones, and its advice by following it."""

from dataclasses import replace
from itertools import product

import numpy as np
import pytest

import ccq_tui as ccq
from ccq_tui.engine.agents.exploitability import least_without_mixing, stakes, weaker_seat
from ccq_tui.engine.core.numbers import gain_text
from ccq_tui.engine.learning.markov.run import judge
from tests.engine.markov.samples import Mimic, lock, one_shot, random_game

PENNIES = one_shot([[1, -1], [-1, 1]])
RUN = ccq.train(PENNIES, "foe-q", steps=1000)


def scoring(gain, **settings):
    return replace(RUN, curve=np.array([[1000, gain]]), settings=replace(RUN.settings, **settings))


@pytest.mark.parametrize(
    ("game", "expected"),
    [
        ("soccer", 200), ("soccer-4x5", 2), ("gg1", 100),
        (one_shot([[1001, 999], [999, 1001]], [[0, 0], [0, 0]]), 2),
        (one_shot([[6, 2], [7, -1000]], [[6, 7], [2, -1000]]), 5),
        (one_shot([[1, -1], [-1, 1], [-900, -900]]), 2),
        (one_shot([[1, 4], [0, 9]]), 9), (one_shot([[-3]]), 3), (one_shot([[0]]), 1),
    ],
)  # fmt: skip
def test_the_stakes_leave_out_offsets_and_blunders(game, expected):
    assert stakes(ccq.game(game)) == pytest.approx(expected)


@pytest.mark.parametrize("seed", range(4))
def test_the_bound_without_mixing_is_the_best_of_all_such_agents(seed):
    game = random_game(seed, states=2, zero_sum=True)
    choices = product(product(range(2), repeat=2), product(range(3), repeat=2))
    agents = [(np.eye(2)[list(a)], np.eye(3)[list(b)]) for a, b in choices]
    best = min(ccq.evaluate(game, agent).exploitability for agent in agents)
    assert least_without_mixing(game) == pytest.approx(best, abs=1e-5)


def test_a_far_off_reward_is_little_at_stake():
    assert stakes(lock(30)) == pytest.approx(2 * 0.9**29)


def test_only_a_learner_that_cannot_mix_is_blamed_for_it():
    assert "mixes" not in ccq.train("soccer", "model-based", steps=3).verdict.advice
    shapley = one_shot(np.eye(3), np.roll(np.eye(3), 1, axis=1))
    assert "which some games need" in ccq.train(shapley, "q", steps=1000).verdict.advice
    assert ccq.train(PENNIES, "q", until=0.1).settings.steps == 10**6


@pytest.mark.parametrize("seat", "AB")
def test_against_a_fixed_opponent_it_says_how_near_the_best_reply_it_got(seat):
    keen = ccq.Agent.from_policy(PENNIES, np.array([[0.9, 0.1]]), name="Keen")
    safe = ccq.train(PENNIES, "foe-q", opponent=keen, seat=seat, steps=5000)
    best = ccq.train(PENNIES, "q", opponent=keen, seat=seat, steps=5000)
    assert safe.shortfall == pytest.approx(0.8) and RUN.shortfall is None
    assert best.verdict.advice.startswith("It met only Keen, and earns within 0 of the best reply.")


def test_the_weaker_seat_is_the_one_that_strays():
    even, keen = np.array([[0.5, 0.5]]), np.array([[0.9, 0.1]])
    pairs = (keen, even), (even, keen)
    assert [weaker_seat(ccq.Agent.from_policy(PENNIES, pair)) for pair in pairs] == [0, 1]


def test_converged_means_within_a_hundredth_of_the_range():
    assert [scoring(x).converged for x in (0, 0.02, 0.020001)] == [True, True, False]
    assert str(scoring(0.020001).verdict).startswith(
        "Not converged: exploitable for 0.020001, over the limit of 0.02 (1% of what is at "
        "stake). Visited the one state, and tried 100% of the joint moves. Try "
    )
    assert "Converged: exploitable for 0.02, within the limit of 0.02 " in (
        scoring(0.02)._repr_html_()
    )
    assert [gain_text(x, 2) for x in (1e-4, 3e-4, 1.2345, 123456)] == [
        "0",
        "0.0003",
        "1.23",
        "123,000",
    ]


def test_over_seeds_the_median_decides():
    verdict = judge([scoring(x) for x in (0.5, 0.01, 0.02, 0.03, 0.04)])
    assert (verdict.converged, verdict.exploitability, verdict.spread) == (False, 0.03, (0.01, 0.5))
    assert "0.03 (median of 5 seeds, from 0.01 to 0.5), over" in verdict.evidence
    assert verdict.evidence.endswith(" 2 of the 5 converged.")
    for gains in ((0, 0.01), (1, 2)):
        assert "of the 2" not in judge([scoring(x) for x in gains]).evidence
    assert judge([scoring(0)] * 2).advice == "" and "One seed" in scoring(0).verdict.advice
    assert verdict.to_frame()["seeds_converged"].tolist() == [2]


def test_coverage_counts_what_a_learner_was_really_shown():
    pupils = []

    def make(seat):
        pupils.append(Mimic(seat))
        return pupils[-1]

    run = ccq.train(lock(6), make, steps=300)
    seen = [(step.state, step.action, step.other_action) for step in pupils[0].steps]
    states, verdict = len({state for state, _, _ in seen}), run.verdict
    assert all(run.visits[entry] == seen.count(entry) for entry in seen) and 1 < states < 6
    assert (verdict.visited, verdict.tried) == (states / 6, len(set(seen)) / 54)
    share = int(100 * len(set(seen)) / 54)
    assert (
        verdict.coverage == f"Visited {states} of 6 states, and tried {share}% of the joint moves."
    )
    assert replace(run, visits=None).verdict.coverage == ""


def test_states_that_play_cannot_reach_do_not_count():
    game = ccq.MarkovGame.from_rules(
        "x", lambda s, a, b: ccq.Outcome(1, 0, (1, 1)), states=[0, 1], actions=([0], [0]), start=0
    )
    assert (
        (ccq.train(game, "q", steps=9).verdict.to_frame()[["states", "visited"]] == 1).all().all()
    )


@pytest.mark.parametrize(
    ("game", "learners", "advice"),
    [
        ("soccer", ["q"], "It never mixes its moves, and no such agent gets below 40.5."),
        ("soccer", ["friend-q"], "It expects the other player to help."),
        ("soccer", ["q", "friend-q"], "Friend-Q expects the other player to help."),
        (
            "gg2",
            ["foe-q"],
            "It expects the worst, which need not be an equilibrium unless the game is zero-sum.",
        ),
        ("gg3", ["lce-q"], "It lets each side follow a different signal."),
        ("gg3", ["lce-q", "q"], "lCE-Q lets each side follow a different signal."),
    ],
)
def test_a_learner_that_cannot_get_there_is_told_why(game, learners, advice):
    run = ccq.train(game, *learners, steps=100_000)
    assert replace(run, curve=np.array([[run.steps, 50]])).verdict.advice == (
        f"{advice} Try model-based{' in both seats' if learners[1:] else ''}."
    )
    assert ccq.train(game, "model-based").converged


def test_more_steps_are_advised_where_they_help():
    short = ccq.train("soccer", "foe-q", steps=100_000, alpha_end=0.01, seeds=5).verdict
    assert short.advice == "Try model-based, or ten times the steps with a tenth of the last alpha."
    assert ccq.train("soccer", "foe-q", seeds=5).verdict.exploitability < short.exploitability / 1.5
    assert scoring(1, learner="model-based").verdict.advice == "Try ten times the steps."
    assert (
        scoring(1, schedule="visits").verdict.advice == "Try model-based, or ten times the steps."
    )


def test_restarts_are_advised_where_little_was_seen():
    before, after = (
        ccq.train(lock(7), "uce-q", steps=50_000, restart=where) for where in ("start", "anywhere")
    )
    advice = replace(before, curve=np.array([[50_000, 1]])).verdict.advice
    assert advice == "Try model-based, or more steps, or restarting in any state."
    assert before.verdict.tried < 0.9 and after.verdict.tried == 1


@pytest.mark.parametrize(("tried", "advised"), [(89, True), (90, False)])
def test_little_was_seen_if_over_a_tenth_of_the_moves_were_never_tried(tried, advised):
    run = ccq.train(one_shot(np.eye(10)), "foe-q", steps=1)
    visits = (np.arange(100) < tried).reshape(1, 10, 10)
    assert ("restarting" in replace(run, visits=visits).verdict.advice) == advised


def test_a_near_miss_gets_just_enough_digits():
    assert "for 0.02004, over the limit of 0.02 " in scoring(0.020043).verdict.evidence


@pytest.mark.parametrize(
    ("run", "advice"),
    [
        (replace(scoring(1), opponent="Random"), "It met only Random. To be"),
        (replace(scoring(1), discount=0.5), "It learned at discount 0.5. Try the game's own, 0.9."),
        (scoring(1, steps=1001), "It was stopped early"),
        (scoring(1, steps=1001, until=2), "It stopped as asked. To go on, stop below 0.02."),
        (scoring(0.01, until=0.01), "Try model-based"),
        (scoring(0.01, until=0.011), "One seed"),
    ],
)
def test_other_causes_come_first(run, advice):
    assert run.verdict.advice.startswith(advice)
    if until := run.settings.until:
        reached = run.exploitability < until
        assert run.verdict.reached == reached
        assert run.verdict.evidence.endswith(
            f"It {'got' if reached else 'did not get'} below {until:g}."
        )
