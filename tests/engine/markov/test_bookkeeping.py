"""Matches, reviews, the scripted agent and the length of games, against plain calculations."""

from dataclasses import replace
from itertools import product

import numpy as np
import pytest

from ccq_tui import Agent, InputError, MarkovGame, Outcome
from ccq_tui.engine.agents.odds import odds
from ccq_tui.engine.agents.scripted import scripted
from ccq_tui.engine.catalogue.presets.boards import GAMES, is_built_in
from ccq_tui.engine.markov.board import Position
from ccq_tui.engine.markov.duration import depths, move_limit, restart_after
from tests.engine.markov.samples import random_game, random_mixes
from tests.engine.play.samples import series_of, turn


def played(match, count):
    for number in range(count):
        turn(match, number % 2)
    return match


def graph(onward, start=0):
    """Each state leads to those listed, with equal chances. `None` is the end."""

    def rules(state, *_):
        return [Outcome(1 / len(onward[state]), x, (0, 0), x is None) for x in onward[state]]

    states = range(len(onward))
    return MarkovGame.from_rules("graph", rules, states=states, actions=(["x"], ["x"]), start=start)


def test_a_match_adds_up_its_moves():
    game = random_game(5)
    agent = Agent.from_policy(game, random_mixes(game, 5))
    match = played(series_of(game, (agent, None)), 60)
    state, rewards, tally, scores = game.home, [], [0, 0, 0], np.zeros(2)
    for number, after in enumerate(x.after for x in match.turns):
        move = after.last
        assert (move.before, move.actions[1], move.cut_off) == (state, number % 2, False)
        names = [game.actions[seat][move.actions[seat]] for seat in (0, 1)]
        assert move.rewards == game.outcomes(game.states[state], *names)[move.after][2]
        rewards.append(move.rewards)
        totals, scores, state = np.sum(rewards, axis=0), scores + move.rewards, move.after
        assert (move.number, after.payoffs) == (len(rewards), pytest.approx(totals))
        assert move.winner == (totals.argmax() if state == 3 else None)
        if state == 3:
            tally[move.winner] += 1
            state, rewards = game.home, []
        assert list(after.tally) == tally
        assert np.add(after.earlier, after.payoffs) == pytest.approx(scores)
    assert min(tally[:2]) > 0 and [match.score(0), match.score(1)] == pytest.approx(scores)


@pytest.mark.parametrize("people", [(), (0,), (1,)])
def test_a_mistake_costs_what_the_best_reply_would_have_gained(people):
    game = random_game(6)
    mixes = random_mixes(game, 6)
    agents = [None if seat in people else Agent.from_policy(game, mixes) for seat in (0, 1)]
    match, expected = played(series_of(game, agents), 20), {}
    for seat in people or (0, 1):
        values = np.zeros(3)
        for _ in range(200):
            q = game.rewards[..., seat] + game.transitions[..., :3] @ values
            worth = np.einsum("sab,sa->sb" if seat else "sab,sb->sa", q, mixes[1 - seat])
            values = worth.max(axis=1)
        for index, move in enumerate(x.after.last for x in match.turns):
            row, action = worth[move.before], move.actions[seat]
            if action != row.argmax():
                made, better = (game.actions[seat][x] for x in (action, row.argmax()))
                expected[index, seat, made, better] = row.max() - row[action]
    found = {
        (x.turn, seat, x.played, x.better): x.cost
        for seat in people or (0, 1)
        for x in match.slips(seat)
    }
    assert found and found == pytest.approx(expected, abs=1e-5)


@pytest.mark.parametrize(
    ("name", "cells", "ball", "a", "b"),
    [
        ("soccer", ((0, 2), (0, 1)), 1, "stick", "S"),
        ("soccer", ((1, 2), (0, 1)), 1, "N", "E"),
        ("soccer", ((0, 2), (1, 2)), 0, "W", "W"),
        ("soccer", ((0, 1), (1, 3)), 0, "W", "N W"),
        ("soccer-4x5", ((1, 0), (3, 3)), 0, "W", "N W"),
        ("soccer-4x5", ((0, 0), (1, 0)), 0, "E", "stick"),
        ("soccer-4x5", ((1, 4), (2, 4)), 1, "stick", "E"),
        ("gg1", ((2, 0), (2, 2)), None, "N E", "N W"),
        ("gg3", ((0, 0), (1, 1)), None, "E", "N"),
    ],
)
def test_the_scripted_agent_heads_for_goal_or_stands_in_the_way(name, cells, ball, a, b):
    game = GAMES[name].build()
    agent, state = scripted(game), game.number(Position(cells, ball))
    for seat, best in enumerate((a.split(), b.split())):
        expected = [(action in best) / len(best) for action in game.actions[seat]]
        assert agent.mix(seat)[state].tolist() == expected


def test_a_game_of_ones_own_is_not_built_in_whatever_its_name():
    own = replace(random_game(0), name="soccer")
    assert is_built_in(GAMES["soccer"].build())
    assert not is_built_in(own) and not is_built_in(random_game(0))
    with pytest.raises(InputError, match="built-in"):
        scripted(own)


@pytest.mark.parametrize("name", ["gg1", "gg2", "gg3"])
def test_the_grid_games_are_the_same_in_a_mirror(name):
    game, flip = GAMES[name].build(), dict(zip("NSEW", "NSWE"))

    def mirror(position):
        return Position(tuple((row, 2 - column) for row, column in position.cells[::-1]))

    for state, a, b in product(game.index, *game.actions):
        seen = [(p, mirror(s), r[::-1], end) for p, s, r, end, _ in game.outcomes(state, a, b)]
        assert sorted(seen) == sorted(x[:4] for x in game.outcomes(mirror(state), flip[b], flip[a]))


def test_depths_are_the_shortest_ways_from_any_start():
    onward = [[1, 2], [2], [3], [0, None], [0], [3]]
    assert depths(graph(onward)).tolist() == [0, 1, 1, 2, -1, -1]
    assert depths(graph(onward, {1: 0.5, 5: 0.5})).tolist() == [2, 0, 1, 1, -1, 0]


def test_the_move_limit_allows_the_longest_game_or_twice_the_way_to_the_farthest_state():
    ladder = [[n + 1, n + 2] for n in range(249)] + [[250], [None]]
    assert move_limit(graph(ladder)) == 251
    assert move_limit(graph([*ladder, [251, 0]])) == 251
    assert move_limit(graph([*ladder[:-1], [0, None]])) == 2 * 125
    assert move_limit(graph([[None]])) == move_limit(graph([[0]])) == 200


def test_the_horizon_comes_from_the_discount_or_else_from_how_soon_games_end():
    leaky, endless = graph([[0] * 9 + [None]]), graph([[1], [2], [2]])
    assert [leaky.half_life(lambda x: 0.9 * x, most) for most in (6, 7)] == [None, 7]
    assert [graph([[0, None]]).horizon(1), graph([[1], [2], [None]]).horizon(1)] == [2, 6]
    assert [leaky.horizon(x) for x in (0.75, 0.999, 1)] == pytest.approx([4, 1000, 14])
    with pytest.raises(InputError, match="for ever"):
        endless.horizon(0.9991)
    assert [restart_after(endless, x, np.ones((3, 1, 1))) for x in (0.9, 1)] == [54, 5004]
    assert restart_after(graph([[None], [1]]), 0.9, np.ones((2, 1, 1))) == 0


def test_play_that_lasts_too_long_is_given_up_early_and_other_play_never_is():
    def lasts(keeps):
        steps = []
        return graph([[0]]).half_life(lambda x: steps.append(x) or keeps * x, 1000), len(steps)

    assert lasts(0.9999) == (None, 1)
    assert lasts(0.5 ** (1 / 999.5)) == (1000, 1000)
    assert lasts(0.5 ** (1 / 1000.5))[0] is None
    corridors = [graph([*([n] for n in range(1, size)), [None]]) for size in (1000, 1001)]
    assert [restart_after(game, 0.5) for game in corridors] == [0, 10 + 2 * 1000]


def test_what_lies_ahead_is_the_mean_over_the_live_states():
    game, values = random_game(3), np.array([1.0, -2, 5])
    expected = np.einsum("sabt,t->abs", game.transitions[..., :3], values)
    assert game.ahead(values) == pytest.approx(expected)


@pytest.mark.parametrize(("limit", "stop"), [(1, 0), (3, 0), (4, 0.25)])
def test_scores_and_lengths_are_sums_over_the_chain(limit, stop):
    game = random_game(7)
    a, b = random_mixes(game, 7)
    agent = Agent.from_policy(game, (a, b))
    chain = (1 - stop) * np.einsum("sa,sb,sabt->st", a, b, game.transitions)[:, :3]
    *visits, left = (np.linalg.matrix_power(chain, n)[game.home] for n in range(limit + 1))
    result = odds(agent, agent, limit, stop)
    scores = np.einsum("s,sa,sb,sabp->p", sum(visits), a, b, game.rewards)
    assert (result.scores, result.mean_moves) == (
        pytest.approx(scores),
        pytest.approx(np.sum(visits)),
    )
    assert (result.cut_off, result.endless) == pytest.approx((left.sum(), 0), abs=1e-9)
    assert [(x["seat"], x["wins"], x["score"]) for x in result.records()] == [
        *zip("AB", result.wins, result.scores)
    ]


@pytest.mark.parametrize("length", [3, 1100])
def test_endless_play_is_told_apart_from_play_that_was_cut_off(length):
    ring = [[(n + 1) % length, None, None, length] for n in range(length)]
    game = graph([*ring, [length]])
    agent = Agent.from_policy(game, lambda *_: "x")
    result = odds(agent, agent, 2)
    assert (result.endless, result.cut_off, result.draw) == pytest.approx((1 / 3, 3 / 8, 1))
