from dataclasses import replace
from functools import cache

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import ccq_tui as ccq
from ccq_tui import InputError, MarkovGame, Outcome
from ccq_tui.engine.catalogue.resolver import markov_game
from ccq_tui.engine.learning.markov.learners import LEARNERS
from ccq_tui.engine.learning.markov.learning_curves import begin, train_all
from ccq_tui.engine.learning.markov.lesson import Lesson
from ccq_tui.engine.learning.markov.settings import Settings
from ccq_tui.engine.markov.solver import StageSolver
from tests.oracles import gains


def lesson(game, learner="uce-q", **settings):
    return Lesson(markov_game(game), LEARNERS[learner], Settings(**settings))


def after_a_wait(table):
    """One idle move, and then the table is played once. The start is worth 0.9 times its value."""
    game = ccq.solve(table).game
    rows, columns = game.names(0), game.names(1)

    def rules(state, a, b):
        paid = tuple(map(float, game.cell(rows.index(a), columns.index(b))))
        return Outcome(1, "play") if state == "wait" else Outcome(1, "over", paid, ends=True)

    return MarkovGame.from_rules(
        "once", rules, states=["wait", "play"], actions=(rows, columns), start="wait"
    )


def learned(table, learner, **settings):
    return ccq.train(after_a_wait(table), learner, steps=4000, alpha_end=1, **settings)


@cache
def foe_q_runs():
    return train_all(lesson("soccer", "foe-q").over_seeds(10))


@pytest.mark.parametrize("learner", ["foe-q", "uce-q", "ece-q", "rce-q", "lce-q"])
def test_soccer_is_learned_over_ten_seeds(learner):
    """In a zero-sum game each of these learns Foe-Q's tables, and only its policy is its own."""
    rule, runs = LEARNERS[learner], foe_q_runs()
    trained = train_all(lesson("soccer", learner).over_seeds(2))
    for run, foe in zip(trained, runs):
        assert run.q == pytest.approx(foe.q, abs=1e-4)
    for foe in runs[2:]:
        joint = StageSolver(rule.rule, rule.selection, foe.q).solve().joint
        trained.append(replace(foe, joint=joint))
    results = [ccq.evaluate("soccer", run) for run in trained]
    assert np.median([result.values[0] for result in results]) == pytest.approx(-26.9103, abs=1.5)
    assert np.median([result.exploitability for result in results]) < 6
    assert max(run.rescues for run in trained) < 20


def test_friend_q_reaches_90():
    assert ccq.train("soccer", "friend-q").trace[-1, 2] == pytest.approx(90)


@pytest.mark.parametrize("learner", LEARNERS)
def test_shipped_agents_are_as_good_as_they_should_be(learner):
    result = ccq.evaluate("soccer", learner)
    if learner in ("q", "sarsa", "friend-q"):
        assert result.exploitability > 30 and ccq.odds("soccer", "random", learner).wins[1] > 0.25
    elif learner == "wolf-phc":
        assert result.exploitability < 40  # which no agent reaches without mixing
    else:
        assert result.exploitability < 6 and result.values[0] == pytest.approx(-26.9103, abs=1.5)
    assert ccq.evaluate("soccer", "exact").exploitability < 1e-5


@given(
    st.sampled_from(list(LEARNERS)),
    st.lists(st.integers(0, 3000), max_size=4),
    st.sampled_from([None, 0.3]),
    st.sampled_from(["decay", "visits"]),
)
def test_chunking_and_looking_change_nothing(learner, stops, epsilon, schedule):
    taught = lesson("soccer", learner, steps=3000, seed=7, epsilon=epsilon, schedule=schedule)
    pieces = begin(taught)
    for stop in sorted(stops):
        pieces.advance(stop)
        pieces.result()
    whole, cut = begin(taught).finish(), pieces.finish()
    assert np.array_equal(whole.q, cut.q) and np.array_equal(whole.joint, cut.joint)
    assert np.array_equal(whole.trace, cut.trace)


def test_measuring_changes_nothing_and_seeds_differ():
    first, second = train_all(lesson("soccer", steps=5000).over_seeds(2), measure=True)
    assert np.array_equal(first.q, ccq.train("soccer", "uce-q", steps=5000).q)
    assert not np.array_equal(first.q, second.q)
    assert first.curve[-1].tolist() == [5000, ccq.evaluate("soccer", first).exploitability]


def test_an_ended_game_is_worth_nothing():
    for learner in LEARNERS:
        assert learned("3,4", learner, initial=50).q[1].ravel().tolist() == [3, 4]


def test_the_next_states_value_is_used_and_not_this_ones():
    for learner in LEARNERS:
        assert learned("3,4", learner).q[0].ravel() == pytest.approx([2.7, 3.6])


def test_bs_table_is_read_the_right_way_round():
    table = "0,1 0,2 0,9; 1,0 1,3 1,2"
    for learner in ("nash-q", "uce-q", "ece-q", "rce-q", "lce-q", "foe-q"):
        assert learned(table, learner).joint[1, 1, 1] > 0.8
    assert learned("0,0 0,5; 1,1 1,2", "foe-q").values[1].tolist() == [1, 2]


def test_welfare_is_maximised_and_ce_q_is_not_foe_q():
    assert learned("chicken", "uce-q").values[0] == pytest.approx([0.9 * 5.25] * 2)
    assert learned("chicken", "foe-q").values[0] == pytest.approx([0.9 * 2] * 2)


def test_the_equilibrium_is_not_merely_coarse():
    # Half on each of the first two ties beats any fixed action, so it is a coarse equilibrium,
    # with the largest total. But a player who is told the first does better with the third.
    table = "2.5,2.5 0,0 -9,3; 0,0 2,2 -9,-9; 3,-9 -9,-9 0,0"
    a, b = np.array(ccq.solve(table).game.payoffs, dtype=float)
    coarse = np.diag([0.5, 0.5, 0])
    assert (a @ coarse.sum(axis=0)).max() <= 2.25 and (gains(a, b) @ coarse.ravel()).max() > 0
    run = learned(table, "uce-q")
    assert (gains(a, b) @ run.joint[1].ravel()).max() < 1e-8 and run.values[1].sum() < 4.5


def test_one_run_shares_its_signal_and_two_do_not():
    run, other = learned("traffic-light", "ece-q"), learned("traffic-light", "uce-q")
    assert ccq.match(run.game, run, run, games=500).scores == pytest.approx((2, 2), abs=0.2)
    assert ccq.odds(run.game, run, run).scores == pytest.approx((2, 2))
    assert ccq.evaluate(run.game, run).exploitability == pytest.approx(0, abs=1e-6)
    apart = np.outer(run.mix(0)[1], other.mix(1)[1])
    assert ccq.odds(run.game, run, other).scores[0] == pytest.approx((apart * run.q[1, 0]).sum())


def test_a_failed_programme_is_solved_exactly_and_counted():
    training = begin(lesson(after_a_wait("chicken"), steps=4000, alpha_end=1))
    training.tables[0].solver.scratch.table[:, 0] = 1e-300  # No basis can be factored now.
    run = training.finish()
    assert run.rescues > 0 and run.values[0] == pytest.approx([0.9 * 5.25] * 2)


def test_sarsa_learns_the_value_of_exploring_and_q_does_not():
    game = after_a_wait("10,0; 0,0")
    q, sarsa = (
        ccq.train(game, name, steps=40_000, epsilon=1, epsilon_end=1, schedule="visits")
        for name in ("q", "sarsa")
    )
    assert (q.values[0, 0], sarsa.values[0, 0]) == pytest.approx((9, 4.5), abs=0.2)


def test_training_against_a_fixed_opponent_finds_its_weakness():
    challenger = ccq.train("soccer", "q", opponent="friend-q", seat="B", steps=100_000)
    assert ccq.odds("soccer", "friend-q", challenger).wins[1] == pytest.approx(1)


def test_restarts_and_discount():
    game = MarkovGame.from_rules(
        "islands",
        lambda s, *_: Outcome(1, None, (1, 1), ends=True),
        states=[0, 1],
        actions=(["x"], ["y"]),
        start=0,
    )
    assert [
        ccq.train(game, "q", steps=50, alpha_end=1, restart=r).values[1, 0]
        for r in ("start", "anywhere")
    ] == [0, 1]
    assert learned("10,0", "foe-q", discount=0.5).values[0, 0] == 5


@pytest.mark.parametrize(
    "bad",
    [
        {"steps": 0},
        {"steps": 1.5},
        {"alpha": float("nan")},
        {"discount": 1},
        {"seed": -1},
        {"restart": "x"},
        {"epsilon": "1"},
    ],
)
def test_bad_settings(bad):
    with pytest.raises(InputError, match=f"(?i){next(iter(bad))}"):
        ccq.train("soccer", "q", **bad)
