import random

import numpy as np
import pytest

import ccq_tui as ccq
from ccq_tui import InputError, MarkovGame, Outcome
from ccq_tui.engine.agents.value_iteration import fixed_point
from ccq_tui.engine.catalogue.presets.boards import GAMES
from ccq_tui.engine.catalogue.resolver import markov_game
from ccq_tui.engine.learning.markov.learners import LEARNERS
from ccq_tui.engine.markov.board import Position
from ccq_tui.engine.markov.stage_rules import StageRule


def outcomes(name, position, a, b):
    return [(x.state, x.rewards) for x in markov_game(name).outcomes(position, a, b)]


def test_soccer_reference_values():
    game = markov_game("soccer")
    exact = fixed_point(game, StageRule.FOE)
    assert game.shape == (56, 5, 5)
    assert exact.values[game.home] == pytest.approx([-26.9103, 26.9103], abs=1e-4)
    assert exact.q[game.home, 0][game.tracked] == pytest.approx(-29.6013, abs=1e-4)
    for mix in exact.policy().values():
        assert mix == pytest.approx({"N": 0, "S": 0.5, "E": 0, "W": 0, "stick": 0.5})
    q = exact.q[:, 0]
    assert (q.max(axis=1).min(axis=1) - q.min(axis=2).max(axis=1) > 1e-6).sum() == 4
    friend = fixed_point(game, StageRule.FRIEND)
    assert friend.q[game.home, 0][game.tracked] == pytest.approx(90)
    assert friend.policy()["B"]["E"] == 1


def test_random_play_reference_values():
    odds = ccq.odds("soccer", "random", "random")
    assert odds.wins == pytest.approx((2 / 3, 1 / 3)) and odds.draw == 0
    assert odds.mean_moves == pytest.approx(4.7465, abs=1e-4)
    assert ccq.evaluate("soccer", "random").exploitability == pytest.approx(149.179, abs=1e-3)


def test_soccer_collisions_and_own_goals():
    a, b = (0, 2), (0, 1)
    start = Position((a, b), 1)
    assert outcomes("soccer", start, "stick", "E") == [(Position((a, b), 0), (0, 0))] * 2
    assert outcomes("soccer", start, "W", "stick") == [(start, (0, 0))] * 2
    assert [rewards for _, rewards in outcomes("soccer", start, "N", "W")] == [(100, -100)] * 2
    assert outcomes("soccer", start, "S", "E") == [
        (Position(((1, 2), a), 1), (0, 0)),
        (Position(((1, 2), b), 0), (0, 0)),
    ]


def test_littman_start_value():
    game = markov_game("soccer-4x5")
    values = ccq.agent(game, "exact").values
    assert game.shape[0] == 760
    assert [values[state, game.states[state].ball] for state in game.start] == pytest.approx(
        [0.218484] * 2, abs=1e-6
    )
    at_own_goal = Position(((1, 4), (3, 0)), 0)
    assert outcomes("soccer-4x5", at_own_goal, "E", "W") == [(at_own_goal, (0, 0))] * 2


@pytest.mark.parametrize(
    ("learner", "scores"),
    [
        ("ece-q", (117.3, 117.3)),
        ("uce-q", (117.3, 117.3)),
        ("rce-q", (100, 125)),
        ("foe-q", (120, 120)),
    ],
)
def test_gg3_reference_scores(learner, scores):
    for agent in (
        fixed_point(markov_game("gg3"), LEARNERS[learner].rule, LEARNERS[learner].selection),
        ccq.train("gg3", LEARNERS[learner]),
    ):
        assert sorted(ccq.odds("gg3", agent, agent).scores) == pytest.approx(scores, abs=0.1)


def test_grid_game_rules():
    start = Position(((2, 0), (2, 2)))
    assert outcomes("gg1", start, "E", "W") == [(start, (-1, -1))]
    assert outcomes("gg3", start, "E", "W") == [(start, (-25, -25))]
    assert len(outcomes("gg2", start, "N", "N")) == 4
    assert outcomes("gg2", Position(((0, 0), (0, 2))), "E", "W")[0][1] == (100, 100)
    assert outcomes("gg1", Position(((1, 0), (1, 1))), "E", "W")[0][0] == Position(((1, 1), (1, 0)))


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.parametrize("learner", LEARNERS)
def test_every_learner_trains_on_every_game(name, learner):
    run = ccq.train(name, learner, steps=5000)
    assert run.q.any() and np.isfinite(run.q).all() and run.joint.min() >= 0
    assert run.joint.sum(axis=(1, 2)) == pytest.approx(1)


@pytest.mark.parametrize(
    ("result", "cause"),
    [
        (
            [Outcome(0.5, 0), Outcome(0.4, 0)],
            r"In state 0 after \('x', 'y'\), the probabilities add up to 0.9",
        ),
        ([Outcome(1, 7)], "next state 7 is unknown"),
        ([Outcome(2, 0), Outcome(-1, 0)], "a probability is 2"),
        ([Outcome(1, 0, (float("nan"), 0))], "rewards"),
        ([], "add up to 0"),
        (None, "expected Outcome"),
        ([(1, 0)], "expected Outcome"),
    ],
)
def test_bad_rules_are_explained(result, cause):
    with pytest.raises(InputError, match=cause):
        MarkovGame.from_rules("bad", lambda *_: result, states=[0], actions=(["x"], ["y"]), start=0)


def test_an_unsettled_iteration_is_never_called_exact():
    unsettled = 0
    for seed in range(40):
        rng = random.Random(seed)

        def rules(*_, rng=rng):
            return Outcome(1, rng.randrange(4), (rng.randint(-5, 5), rng.randint(-5, 5)))

        game = MarkovGame.from_rules(
            "random", rules, states=range(4), actions=(["a", "b"], ["a", "b"]), start=0
        )
        if ccq.evaluate(game, "random").exact_values is None:
            unsettled += 1
            with pytest.raises(InputError, match="does not settle"):
                ccq.agent(game, "exact")
            assert ccq.tournament(game, ["random", "best-response"], max_moves=3).par is None
        else:
            assert ccq.evaluate(game, "exact").exploitability < 1e-4
    assert unsettled


def test_a_large_penalty_is_solved_exactly_or_refused():
    def game(penalty):
        def rules(_, a, __):
            return Outcome(1, 0, (1, -1) if a == "ok" else (-penalty, penalty))

        return MarkovGame.from_rules(
            "fine", rules, states=[0], actions=(["ok", "no"], ["x"]), start=0, discount=0.99
        )

    assert ccq.agent(game(1e6), "exact").values[0, 0] == pytest.approx(100, abs=1e-5)
    with pytest.raises(InputError, match="within 1,000,000 times"):
        game(1e9)


@pytest.mark.parametrize(
    "call",
    [
        lambda: ccq.match("soccer", "q", "q", seed=None),
        lambda: ccq.train("soccer", "q", gamma=0.9),
        lambda: ccq.fit_lambda(ccq.Centipede.of(2), [1, 2]),
        lambda: ccq.Centipede.of(2.3),
        lambda: MarkovGame.from_rules("x", None, states=[[0]], actions=(["x"], ["y"]), start=0),
    ],
)
def test_misuse_of_the_api_is_explained(call):
    with pytest.raises(InputError):
        call()


@pytest.mark.parametrize(("name", "paid"), [("gg1", 0), ("gg2", 0), ("gg3", 20)])
def test_only_gg3_pays_for_both_going_north(name, paid):
    game = markov_game(name)
    assert game.rewards[game.home, 0, 0].tolist() == [paid, paid]
