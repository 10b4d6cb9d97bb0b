"""Games and agents that users bring."""

import pickle
import re
import sys
from itertools import product
from pathlib import Path

import numpy as np
import pytest
from pettingzoo.test import parallel_api_test, parallel_seed_test

import ccq_tui as ccq
from ccq_tui import Agent, InputError, MarkovGame, Outcome
from ccq_tui.engine.catalogue.resolver import resolve
from tests.engine.markov.samples import COLUMNS, ROWS, earnings, random_game, random_mixes

GAME = random_game(0)
A, B = random_mixes(GAME, 1)
SHORT = {"max_moves": 2}  # Its rewards all differ, so longer games have very many totals.


def one_shot(pay, actions, **options):
    def rules(state, a, b):
        return Outcome(1, "over", pay(a, b), ends=True)

    return MarkovGame.from_rules("once", rules, states=[0], actions=actions, start=0, **options)


@pytest.mark.parametrize(
    "policy",
    [
        (A, B),
        [A.tolist(), B.tolist()],
        (A.astype(np.float32), B.astype(np.float32)),
        A[:, :, None] * B[:, None, :],
        lambda state, player: (A, B)[player][int(state[1])],
        lambda state, p: dict(zip((ROWS, COLUMNS)[p][::-1], (A, B)[p][int(state[1])][::-1])),
    ],
)
def test_every_form_of_a_policy_gives_the_same_agent(policy):
    agent = Agent.from_policy(GAME, policy)
    assert agent.mix(0) == pytest.approx(A, abs=1e-6) and agent.mix(1) == pytest.approx(B, abs=1e-6)


def test_a_number_that_is_an_action_means_that_action():
    game = one_shot(lambda a, b: (a, b), ([5, 0, 1], [1, 0]))
    agent = Agent.from_policy(game, lambda state, player: 0)
    assert agent.policy(0) == {"A": {5: 0, 0: 1, 1: 0}, "B": {1: 0, 0: 1}}


@pytest.mark.parametrize(
    ("policy", "cause"),
    [
        (lambda state, player: "up", "for B in state 's0': 'up' is not one of the actions"),
        (lambda state, player: {"sideways": 1}, "'sideways' is not one"),
        (lambda state, player: [0.5, 0.5], "2 probabilities for 3 actions"),
        (lambda state, player: None, "None is not one"),
        (lambda state: "up", "argument"),
        ((A * 1.01, B), "for A in state 's0': the probabilities add up to 1.01"),
        ((A, B + np.array([2, -2, 0])), "for B.*negative"),
        ((A * np.nan, B), "add up to nan"),
        ((B, A), r"shapes \(3, 2\) and \(3, 3\)"),
        (A, r"of shape \(3, 2\)"),
    ],
)
def test_a_bad_policy_is_explained(policy, cause):
    with pytest.raises(InputError, match=cause):
        Agent.from_policy(GAME, policy)


@pytest.mark.parametrize("discount", [0.5, 1])
def test_exploitability_is_what_the_best_pure_replies_gain(discount):
    game = random_game(2, zero_sum=True, discount=discount)
    a, b = random_mixes(game, 3)
    pure = [[np.eye(n)[list(x)] for x in product(range(n), repeat=3)] for n in (2, 3)]
    best_a = max(earnings(game, x, b, discount)[1, 0] for x in pure[0])
    best_b = max(earnings(game, a, y, discount)[1, 1] for y in pure[1])
    assert ccq.evaluate(game, (a, b)).exploitability == pytest.approx(best_a + best_b, abs=1e-6)


def test_a_discount_of_1_needs_every_game_to_end():
    def rules(state, a, b):
        return Outcome(1, 0, (1, 1), ends=a == "stop")

    with pytest.raises(InputError, match="end"):
        MarkovGame.from_rules(
            "loop", rules, states=[0], actions=(["stop", "go"], ["wait"]), start=0, discount=1
        )
    with pytest.raises(InputError, match="end"):
        ccq.train("soccer", "q", discount=1)


def test_64_actions_suit_the_learners_that_can_take_them():
    game = one_shot(lambda a, b: (a - b, b - a), (range(64), range(64)))
    for learner in ("foe-q", "friend-q"):
        run = ccq.train(game, learner, steps=60_000, schedule="visits")
        assert run.policy(0)["A"][63] == pytest.approx(1)
    with pytest.raises(InputError, match=r"up to 16 actions.*foe-q"):
        ccq.train(game, "uce-q")


def test_rounding_dust_is_no_reward():
    game = one_shot(lambda a, b: (a + b - 0.3, 0.3 - a - b), ([0.1, 0.2], [0.2, 0.1]))
    assert game.zero_sum
    assert ccq.odds(game, lambda s, p: (0.1, 0.2)[p], lambda s, p: 0.2).draw == 1


def test_the_arrays_say_what_the_rules_said():
    for (s, state), (i, a), (j, b) in product(*map(enumerate, (GAME.index, ROWS, COLUMNS))):
        outcomes = GAME.outcomes(state, a, b)
        assert GAME.transitions[s, i, j] == pytest.approx([x.probability for x in outcomes])
        expected = sum(x.probability * np.array(x.rewards) for x in outcomes)
        assert GAME.rewards[s, i, j] == pytest.approx(expected)
        assert [x.ends for x in outcomes] == [False, False, False, True]


@pytest.mark.parametrize("game", ["soccer", "gg2", GAME])
def test_pettingzoos_own_tests(game):
    parallel_api_test(ccq.env(game), num_cycles=300)
    parallel_seed_test(lambda: ccq.env(game))


def test_the_environment_follows_the_rules():
    env, seen = ccq.env(GAME, max_moves=1), []
    env.reset(seed=0)
    outcomes = GAME.outcomes("s1", "down", "right")
    for _ in range(3000):
        assert env.reset()[0] == {"player_0": 1, "player_1": 1}
        places, paid, ended, cut_off, infos = env.step({"player_0": 1, "player_1": 2})
        outcome = outcomes[places["player_1"]]
        assert (infos["player_0"]["state"], tuple(paid.values())) == outcome[1:3]
        assert (ended["player_0"], cut_off["player_0"]) == (outcome.ends, not outcome.ends)
        seen.append(places["player_0"])
    assert np.bincount(seen) / 3000 == pytest.approx([x.probability for x in outcomes], abs=0.03)
    with pytest.raises(InputError, match="reset"):
        env.step({"player_0": 0, "player_1": 0})
    env.reset()
    with pytest.raises(InputError, match="below 2"):
        env.step({"player_0": 2, "player_1": 0})


def test_kept_moves_add_up_to_the_series():
    series = ccq.match(GAME, (A, B), "random", games=50, max_moves=4, moves=True)
    assert series == ccq.match(GAME, (A, B), "random", games=50, max_moves=4)
    moves = series.moves.to_frame()
    totals = moves.groupby("game")[["reward_a", "reward_b"]].sum()
    assert list(totals.index) == list(range(1, 51))
    assert tuple(totals.mean()) == pytest.approx(series.scores)
    assert (totals.reward_a > totals.reward_b).sum() == series.wins[0]
    assert (len(moves), moves.ended.sum()) == (round(50 * series.mean_moves), 50 - series.cut_off)
    state = None
    for move in series.moves:
        assert move["state"] == ("s1" if move["move"] == 1 else state)
        possible = [
            x[1:3] for x in GAME.outcomes(move["state"], move["action_a"], move["action_b"])
        ]
        assert (state := move["next_state"], (move["reward_a"], move["reward_b"])) in possible


def test_games_and_runs_can_be_sent_to_another_process():
    run = ccq.train(GAME, "q", steps=500)
    ccq.evaluate(GAME, "exact")
    again = pickle.loads(pickle.dumps(run))
    assert ccq.odds(GAME, again, "random", **SHORT) == ccq.odds(GAME, run, "random", **SHORT)


def test_results_show_as_tables():
    run, centipede = ccq.train(GAME, "q", steps=500), ccq.game("centipede")
    results = [
        GAME, run, ccq.evaluate(GAME, run), ccq.odds(GAME, run, run, **SHORT),
        ccq.match(GAME, run, run), ccq.tournament(GAME, [run, "random"], **SHORT),
        ccq.game("chicken"), ccq.solve("chicken"), centipede, ccq.backward_induction(centipede),
    ]  # fmt: skip
    for result in results:
        frame, page = result.to_frame(), result._repr_html_()
        assert re.findall("<th>(.*?)</th>", page) == list(frame.columns)
        assert page.count("<tr>") - 1 == min(len(frame), 60) > 0
    chances = run.to_frame().set_index(["state", "seat", "action"]).probability
    assert chances["s2", "B", "right"] == run.mix(1)[2, 2]
    assert "<b>" not in one_shot(lambda a, b: (0, 1), (["<b>"], ["x"]))._repr_html_()


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("x = 1\ngame = 1 / 0", "my.py, line 2: ZeroDivisionError"),
        ("\n\ndef game(:", "my.py, line 3: SyntaxError"),
        ("def game():\n    return {}['k']", "my.py, line 2: KeyError"),
        ("import sys\nsys.exit(1)", "my.py, line 2: SystemExit"),
        ("gmae = 1", "my.py has no 'game'. It has gmae"),
        ("game = 1", "of type int, where a Markov game or a table or a tree is needed"),
    ],
)
def test_a_fault_in_the_users_file_is_shown_with_its_line(source, cause):
    Path("my.py").write_text(source)
    with pytest.raises(InputError, match=cause):
        ccq.train("my.py:game", "q")


@pytest.mark.parametrize("wrong", [None, 3, 2.5, b"q", {"a": 1}, object(), [None], "nothing", int])
def test_a_wrong_type_is_an_input_error_that_names_no_flag(wrong):
    for call in (
        lambda: ccq.train(wrong, "q"),
        lambda: ccq.train(GAME, wrong, steps=5),
        lambda: ccq.train(GAME, "q", steps=[wrong]),
        lambda: ccq.evaluate(GAME, wrong),
        lambda: ccq.match(GAME, "random", wrong),
        lambda: ccq.odds(wrong, "random", "random"),
        lambda: ccq.tournament(GAME, ["random", wrong]),
        lambda: ccq.env(wrong),
        lambda: ccq.solve(wrong),
        lambda: ccq.backward_induction(wrong),
        lambda: ccq.train_bandits(wrong),
        lambda: ccq.save_run(wrong, "x.npz"),
        lambda: ccq.load_run(wrong),
        lambda: Agent.from_policy(wrong, (A, B)),
    ):
        with pytest.raises(InputError) as caught:
            call()
        assert not re.search(r"--[a-z]", str(caught.value))


def test_start_values_are_averaged_over_the_start():
    game = MarkovGame.from_rules(
        "lottery",
        lambda state, a, b: Outcome(1, "over", (state, -state), ends=True),
        states=[10, 0],
        actions=(["x"], ["y"]),
        start={10: 0.1, 0: 0.9},
    )
    run = ccq.train(game, "q", steps=500)
    result = ccq.evaluate(game, run)
    assert result.values == pytest.approx((1, -1)) and result.exact_values == pytest.approx((1, -1))
    assert "estimates 1 and -1" in repr(run)
    assert ccq.evaluate("soccer-4x5", "exact").values[0] == pytest.approx(0.218484, abs=1e-6)


def test_a_policy_is_not_read_against_reordered_actions():
    def rock_paper_scissors(names):
        def pay(a, b):
            win = ("RPS".index(a) - "RPS".index(b) + 1) % 3 - 1
            return win, -win

        return one_shot(pay, (names, names))

    game, rotated = rock_paper_scissors([*"RPS"]), rock_paper_scissors([*"PSR"])
    ccq.save_run(agent := Agent.from_policy(game, lambda state, player: "R"), "rock")
    for source in (agent, "rock"):
        assert ccq.agent(rock_paper_scissors([*"RPS"]), source).policy()["A"]["R"] == 1
        with pytest.raises(InputError, match="another order"):
            ccq.agent(rotated, source)
    assert rock_paper_scissors({*"SPR"}).actions[0] == ("P", "R", "S")


def test_each_file_imports_the_helper_beside_it(monkeypatch):
    monkeypatch.setattr(sys, "path", list(sys.path))
    for number in (0, 1):
        Path(f"v{number}").mkdir()
        Path(f"v{number}/bot_choice.py").write_text(f"CHOICE = {number}")
        Path(f"v{number}/bot.py").write_text(
            "from bot_choice import CHOICE\ndef bot():\n    return lambda state, player: CHOICE"
        )
    game = one_shot(lambda a, b: (a, b), ([0, 1], [0, 1]))
    assert ccq.odds(game, "v0/bot.py:bot", "v1/bot.py:bot").scores == (0, 1)


def test_single_numbers_are_a_game_only_if_called_zero_sum():
    assert ccq.game("1 2; 3 4", zero_sum=True).cell(1, 0) == (3, -3)
    for find in (ccq.game, ccq.solve, lambda text: resolve(text, "table")):
        with pytest.raises(InputError, match="single numbers"):
            find("1 2 3; 3 4 5")


def test_entrants_can_be_named_and_a_run_says_if_it_learned_one_seat():
    run = ccq.train(GAME, "q", steps=100, opponent="random", seat="B")
    assert "Q-learning (trained as B)" in ccq.tournament(GAME, [run, "random"], **SHORT).names
    named = ccq.tournament(GAME, {"mine": (A, B), "dice": "random"}, **SHORT)
    assert set(named.names) == {"mine", "dice"}


def test_a_fault_says_which_state_was_asked_about():
    with pytest.raises(InputError, match=r"line \d+: KeyError: 's1' \(when given 's1'\)"):
        Agent.from_policy(GAME, lambda state, player: {"s0": [1, 0]}[state])


@pytest.mark.parametrize("games", [20_001, 45_678])
def test_a_series_of_several_batches_plays_every_game_once(games):
    series = ccq.match(one_shot(lambda a, b: (2, 1), ([0], [0])), "random", "random", games=games)
    assert (series.wins, series.scores, series.mean_moves) == ((games, 0), (2, 1), 1)


@pytest.mark.parametrize(
    ("actions", "cause"),
    [
        ((["a", "a"], ["b"]), "A's actions must be distinct"),
        ((["a"], [["b"]]), "B's actions must be distinct"),
        ((["a"], []), "B's number of actions"),
    ],
)
def test_each_players_actions_are_checked(actions, cause):
    def rules(state, a, b):
        return [ccq.Outcome(1, "end", (0, 0), ends=True)]

    with pytest.raises(ccq.InputError, match=cause):
        ccq.MarkovGame.from_rules("mine", rules, states=[0], actions=actions, start=0)
