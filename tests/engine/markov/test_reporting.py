"""Each reported number is what its name says."""

from copy import copy
from dataclasses import replace

import numpy as np
import pytest

import ccq_tui as ccq

TABLE = "4,3 0,5; 6,0 1,2"
GAME = ccq.repeat(TABLE, noise=0.1)


def earned(joint):
    moves = np.einsum("sab,sabt->st", joint, GAME.transitions)
    paid = np.einsum("sab,sabp->sp", joint, GAME.rewards)
    return np.linalg.solve(np.eye(len(moves)) - GAME.discount * moves, paid)[0]


def test_values_are_earned_and_estimates_are_the_learners_own():
    runs = ccq.sweep(GAME, "friend-q", steps=[300, 2000])
    for run, row in zip(runs, runs.records()):
        result = ccq.evaluate(GAME, run)
        assert result.values == pytest.approx(earned(run.joint), abs=1e-4)
        assert result.estimates == tuple(run.values[0]) != pytest.approx(result.values, abs=1)
        assert (row["value_a"], row["estimate_b"]) == (result.values[0], result.estimates[1])
    assert ccq.evaluate(GAME, "random").estimates is None
    assert {x["steps"] for x in runs.curves()} == {300, 2000}


def test_a_run_against_an_opponent_earns_what_it_does_against_that_one(tmp_path):
    run = ccq.train(GAME, "q", opponent="joss", seat="B", steps=2000)
    joint = ccq.agent(GAME, "joss").mix(0)[:, :, None] * run.mix(1)[:, None]
    ccq.save_run(run, tmp_path / "run.npz")
    assert ccq.evaluate(GAME, tmp_path / "run.npz").values == pytest.approx(earned(joint), abs=1e-4)


def test_a_copy_of_a_game_has_its_own_answers():
    game = ccq.repeat("3,3 0,5; 5,0 1,1")
    for other, value in ((replace(game, discount=0.5), 6), (copy(game), 30), (game, 30)):
        assert ccq.agent(other, "grim").game is other
        assert ccq.evaluate(other, "grim").values[0] == pytest.approx(value, abs=1e-4)


def test_a_tournaments_against_columns_cover_both_seats():
    row = next(ccq.tournament(GAME, ["joss", "bully"], max_moves=5).records())
    league = ccq.tournament(TABLE, ["joss", "bully"], rounds=5, noise=0.1)
    scores = league.against[league.names.index(row["name"]), league.places]
    assert [row["against Joss"], row["against Bully"]] == pytest.approx(scores)


class Stubborn:
    def __init__(self, seat):
        self.move = seat.actions[0]

    def act(self, state):
        return self.move

    policy = act

    def observe(self, step):
        pass


def test_advice_for_a_users_learner_leaves_out_the_learning_rate():
    advice = ccq.train(GAME, Stubborn, steps=300, restart="anywhere").verdict.advice
    assert "ten times the steps" in advice and "alpha" not in advice
