"""Results agree with each other, and say what really happened."""

import random
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

import ccq_tui as ccq
from ccq_tui import MarkovGame, Outcome
from ccq_tui.engine.agents import odds
from ccq_tui.engine.agents.agent import from_mixes
from tests.engine.play.samples import played, series_of, turn

MOVES = ["C", "D"]
DILEMMA = {"CC": (3, 3), "CD": (0, 5), "DC": (5, 0), "DD": (1, 1)}


def game_of(rules, states, actions=(MOVES, MOVES), **options):
    return MarkovGame.from_rules(
        "mine", rules, states=states, actions=actions, start=states[0], **options
    )


def always(game, move):
    mix = game.uniform(0) * 0
    mix[:, game.actions[0].index(move)] = 1
    return from_mixes(game, move, mix, mix)


def big_match(leak=0.0):
    def rules(state, a, b):
        won = int(a == b) if state == "open" else state
        after = won if state == "open" and a == "D" else state
        return Outcome(1 - leak, after, (won, -won)), Outcome(leak, "over", (won, -won), True)

    return game_of(rules, ["open", 0, 1])


@pytest.mark.parametrize("leak", [0, 1e-6])
@pytest.mark.parametrize("learner", ["foe-q", "uce-q"])
def test_the_big_match_is_worth_5(learner, leak):
    run = ccq.train(big_match(leak), learner, steps=200_000)
    assert run.values[:, 0] == pytest.approx([5, 0, 10], abs=0.01)


def test_restarts_leave_time_to_reach_the_far_end_of_a_game():
    def rules(state, *_):
        return Outcome(1, min(state + 1, 300), (int(state == 300), 0))

    run = ccq.train(game_of(rules, range(301)), "q", steps=200_000, alpha_end=1)
    assert run.values[[300, 290], 0] == pytest.approx([10, 10 * 0.9**10])


def test_a_long_game_is_played_out():
    def rules(state, *_):
        return Outcome(1, "over", (1, 0), True) if state == 249 else Outcome(1, state + 1)

    game = game_of(rules, range(250))
    exact, series = ccq.odds(game, "random", "random"), ccq.match(game, "random", "random", games=9)
    assert (exact.wins, exact.scores, exact.mean_moves, exact.cut_off) == ((1, 0), (1, 0), 250, 0)
    assert (series.wins, series.scores, series.mean_moves, series.cut_off) == (
        (9, 0),
        (1, 0),
        250,
        0,
    )


def test_the_larger_total_wins_and_the_limit_shows():
    game = game_of(lambda _, a, b: Outcome(1, 0, DILEMMA[a + b]), [0])
    pair = always(game, "D"), always(game, "C")
    exact, series = ccq.odds(game, *pair), ccq.match(game, *pair, games=9)
    assert (exact.wins, exact.scores, exact.cut_off, exact.endless) == ((1, 0), (1000, 0), 1, 1)
    assert (series.wins, series.scores, series.cut_off, series.move_limit) == (
        (9, 0),
        (1000, 0),
        9,
        200,
    )
    assert "100.0% are cut off at 200 moves" in str(exact)
    last = [x.after for x in played(series_of(game, pair), 201).turns[-2:]]
    assert [(x.last.winner, x.last.cut_off, x.payoffs) for x in last] == [
        (0, True, (1000, 0)),
        (None, False, (5, 0)),
    ]


@given(st.integers(0, 10**6))
def test_odds_agree_with_listing_every_path(seed):
    rng = random.Random(seed)
    table = {
        (state, a): [
            Outcome(
                p,
                rng.randrange(3),
                (rng.randint(0, 3) / 10, rng.randint(0, 3) / 10),
                rng.random() < 0.2,
            )
            for p in (0.25, 0.75)
        ]
        for state in range(3)
        for a in MOVES
    }
    found = Counter()

    def walk(state, chance, lead, left):
        for p, after, (x, y), ends, _ in (outcome for a in MOVES for outcome in table[state, a]):
            now = lead + round(10 * (x - y))
            if ends or left == 1:
                found[(now > 0) - (now < 0)] += chance * p / 2
                found["cut off"] += 0 if ends else chance * p / 2
            else:
                walk(after, chance * p / 2, now, left - 1)

    walk(0, 1, 0, 4)
    agent = ccq.agent(game_of(lambda s, a, _: table[s, a], range(3), (MOVES, ["x"])), "random")
    result = odds.odds(agent, agent, max_moves=4)
    expected = [found[key] for key in (1, -1, 0, "cut off")]
    assert [*result.wins, result.draw, result.cut_off] == pytest.approx(expected, abs=1e-9)


def test_totals_too_many_to_list_are_sampled_and_say_so(monkeypatch):
    game = game_of(lambda _, a, b: Outcome(1, 0, DILEMMA[a + b]), [0])
    listed = ccq.odds(game, "random", "random")
    monkeypatch.setattr(odds, "_MOST_WORK", 100)
    sampled = ccq.odds(game, "random", "random")
    assert sampled.wins == pytest.approx(listed.wins, abs=0.015) and sampled.scores == listed.scores
    assert "sampled" in str(sampled) and "sampled" not in str(listed)


def test_exploitability_is_at_the_games_discount_and_namesakes_are_told_apart():
    hasty, usual = (ccq.train("soccer", "foe-q", discount=x) for x in (0.1, 0.9))
    table = ccq.tournament("soccer", [hasty, usual, "random", "random"])
    gains = dict(zip(table.names, table.exploitability))
    assert gains.keys() == {
        "Foe-Q (discount 0.1)",
        "Foe-Q (discount 0.9)",
        "Random #1",
        "Random #2",
    }
    response = ccq.agent("soccer", from_mixes(hasty.game, "copy", hasty.mix(0), hasty.mix(1)))
    assert gains["Foe-Q (discount 0.1)"] == ccq.evaluate("soccer", response).exploitability > 10


def test_a_perfect_run_is_not_measured_against_another_equilibrium():
    result = ccq.evaluate("gg1", ccq.train("gg1", "uce-q"))
    assert result.exploitability < 1e-6 and result.distance is None


def test_states_out_of_reach_are_no_error():
    game = game_of(lambda state, *_: Outcome(1, "over", (state, -state), True), [1, 9])
    assert ccq.evaluate(game, ccq.train(game, "foe-q", steps=1000, alpha_end=1)).distance == 0


def test_a_move_is_judged_against_the_opponent_that_it_faced():
    def rules(_, a, b):
        won = 1 if a == b else -1
        return Outcome(1, "over", (won, -won), True)

    game = game_of(rules, [0])
    match = turn(turn(series_of(game, (None, always(game, "D"))), 1), 0)
    assert [(x.turn, x.better, x.cost) for x in match.slips(0)] == [(1, "D", 2)]
