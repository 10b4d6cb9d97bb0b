"""Soccer matches: kick-offs, the chance of winning, the review, and the habit reader."""

import re
from itertools import count, product
from math import comb

import numpy as np
import pytest

import ccq_tui as ccq
from ccq_tui.engine.agents.habits import HabitReader
from ccq_tui.engine.markov.board import WAYS, Position
from ccq_tui.engine.play.ladder import READER
from ccq_tui.engine.play.luck import in_goals, swings
from ccq_tui.engine.play.prospects import Prospects
from ccq_tui.engine.play.rules import Dice
from tests.engine.play.samples import duel, moves_of, series_of, turn

GAME = ccq.game("soccer")
EXACT = ccq.agent(GAME, "exact")
NORTH, SOUTH, EAST, WEST, STAY = range(5)
KICK_OFF = GAME.number(Position(((0, 2), (0, 1)), 0))
OTHER_KICK_OFF = GAME.home


def played(match, agent=EXACT, habit=False):
    """With a habit, it dodges wherever it ought to toss a coin."""
    rng = np.random.default_rng(match.dice.seed)
    while not match.finished:
        mix = agent.merged_mix(match.state.at, 0)
        match.move(np.flatnonzero(mix > 0.01)[0] if habit else rng.choice(5, p=mix / mix.sum()))
    return match


@pytest.mark.parametrize("name", ["soccer", "soccer-4x5"])
@pytest.mark.parametrize("people", [(), (0,), (1,)])
def test_kick_offs_alternate_from_the_same_cells_until_five_goals(name, people):
    game = ccq.game(name)
    agents = tuple(None if seat in people else ccq.agent(game, "exact") for seat in (0, 1))
    match = series_of(game, agents, seed=3, goals=5)
    while not match.finished:
        turn(match, len(match.turns) % 5)
    starts = [game.states[move.before] for move in moves_of(match) if move.number == 1]
    first = people[0] if people else 1
    assert starts == [(game.states[game.home].cells, (first + n) % 2) for n in range(len(starts))]
    winner = match.rules.winner(match.state)
    assert match.state.tally[winner] == 5 > match.state.tally[1 - winner]


def test_agents_that_do_not_play_for_goals_start_as_the_game_says():
    game = ccq.game("soccer-4x5")
    starts = {series_of(game, ("random", "random"), seed=seed).state.at for seed in range(20)}
    assert starts == set(game.start) and len(starts) == 2


def test_the_chance_under_exact_play_is_that_of_winning_five_of_nine():
    def wins(games, chance, won):
        return comb(games, won) * chance**won * (1 - chance) ** (games - won)

    expected = sum(
        wins(5, 2 / 3, a) * wins(4, 1 / 3, b) for a, b in product(range(6), range(5)) if a + b > 4
    )
    for agents, first in (((None, EXACT), 0), ((EXACT, EXACT), 1)):
        match = series_of(GAME, agents, goals=5)
        chances = Prospects(match, EXACT).at(match.state)
        assert (chances[first], sum(chances)) == pytest.approx((expected, 1))


@pytest.mark.parametrize("clock", [None, 3])
def test_the_chance_is_the_average_of_those_after_every_possible_move(clock):
    """With its values at the end, that fixes it."""
    a, b = ccq.agent(GAME, "random"), ccq.agent(GAME, "uce-q")
    match = series_of(GAME, (a, b), seed=1, goals=2, max_moves=clock)
    prospects, rules = Prospects(match, EXACT), match.rules

    def chances(state):
        going_on = state.to_move or rules.is_won(state)
        return np.array(prospects.at(state if going_on else rules.begin(state, match.dice)))

    match.advance()
    for state in (x.before for x in match.turns):
        total = np.zeros(2)
        for i, j in product(range(5), repeat=2):
            sequels = (rules.after(state, {0: i, 1: j}, Dice(seed)) for seed in count())
            for first in (0, 1):
                after = next(x for x in sequels if x.last.events[0].player == first)
                total += a.mix(0)[state.at, i] * b.mix(1)[state.at, j] / 2 * chances(after)
        assert chances(state) == pytest.approx(total)
    assert chances(match.state)[rules.winner(match.state)] == 1


def test_a_deadlock_gives_neither_side_a_chance():
    still = ccq.Agent.from_policy(GAME, lambda state, player: "stick")
    match = series_of(GAME, (still, still), goals=5)
    assert Prospects(match, EXACT).at(match.state) == (0, 0)


@pytest.mark.parametrize("seed", range(4))
def test_exact_play_against_exact_makes_no_mistake_whoever_wins(seed):
    match = played(duel("exact", seed, 5))
    found, games = match.review(), sum(match.state.tally)
    assert not found.slips and found.score == match.state.tally[0]
    assert found.par == pytest.approx((games + 1) // 2 * 2 / 3 + games // 2 / 3)


@pytest.mark.parametrize("opponent", ["random", "q", "exact", READER])
def test_mistakes_being_read_and_luck_add_up_to_the_goals(opponent):
    match = played(duel(opponent, 5, 3), ccq.agent(GAME, "random"))
    found = match.review()
    scored = match.state.tally[0] + (match.state.tally[2] / 2 if match.rules.clock else 0)
    slight = 0.005 * len(match.turns)
    parts = found.par - found.cost + sum(luck - read for luck, read in swings(match, 0))
    assert found.score == scored and parts == pytest.approx(scored, abs=slight)
    signs = {"averages": 1, "you": -1, "cost": -1, "won": 1, "gave": 1, "took": -1}
    said = re.findall(r"(\w+) ([\d.]+) goal", in_goals(match, 0))
    assert sum(signs[word] * float(x) for word, x in said) == pytest.approx(scored, abs=0.021)


def test_running_into_a_defender_who_may_stay_costs_a_sixth_of_a_goal():
    # Dodging keeps 2/3. Running scores at once only if it leaves first: 1/4 + 3/4 * 1/3.
    (mistake,) = turn(duel("exact", 0, 5), WEST).slips(0)
    assert mistake.cost == pytest.approx(2 / 3 - (1 / 4 + 3 / 4 / 3)) and mistake.better in (
        WAYS["S"],
        WAYS["stick"],
    )


def test_the_reader_meets_a_dodge_follows_a_change_and_keeps_to_exacts_moves():
    reader = HabitReader.of(EXACT, [(KICK_OFF, SOUTH)] * 6)
    assert reader.reply(KICK_OFF, 0, [])[SOUTH] == pytest.approx(0.95)
    assert reader.reply(KICK_OFF, 0, [(KICK_OFF, NORTH)] * 4)[STAY] == pytest.approx(0.95)
    for state, move in product(range(GAME.shape[0]), range(5)):
        mix = HabitReader.of(EXACT).reply(state, 0, [(state, move)])
        assert mix.sum() == pytest.approx(1) and not mix[EXACT.merged_mix(state, 1) == 0].any()


def test_the_reader_tells_only_a_real_habit():
    def told(*moves):
        return HabitReader.of(EXACT).habit(0, [(KICK_OFF, move) for move in moves])

    said = "With the ball on the top row, you dodged south 80% of the time (8 of your last 10)."
    assert str(told(*[SOUTH] * 8, STAY, STAY)) == said
    assert "stood still 100%" in str(told(NORTH, NORTH, STAY, STAY))
    assert "ran straight at it 70%" in str(told(*[SOUTH, STAY] * 50, *[WEST] * 7))
    assert told(SOUTH, SOUTH, SOUTH) is None and told(*[SOUTH, STAY] * 5) is None


def test_four_dodges_outweigh_two_later_stays_but_not_three():
    def expects_a_dodge(stays):
        seen = [(KICK_OFF, SOUTH)] * 4 + [(KICK_OFF, STAY)] * stays
        return HabitReader.of(EXACT).reply(KICK_OFF, 0, seen)[SOUTH] > 0.5

    assert expects_a_dodge(2) and not expects_a_dodge(3)


def test_the_reader_forgets_all_but_the_last_200_choices():
    def told(since):
        others = [(OTHER_KICK_OFF, (SOUTH, STAY)[n % 2]) for n in range(since)]
        return HabitReader.of(EXACT, [(KICK_OFF, SOUTH)] * 4 + others).habit(0, [])

    assert told(196).times == 4 and told(197) is None


def test_a_habit_is_more_marked_for_being_seen_more_often():
    def told(dodges):
        often = [(KICK_OFF, SOUTH if n < dodges else STAY) for n in range(10)]
        return HabitReader.of(EXACT, often + [(OTHER_KICK_OFF, STAY)] * 4).habit(0, []).out_of

    assert [told(8), told(9)] == [4, 10]


def test_a_habit_loses_to_the_reader_and_a_coin_does_not():
    def goals(opponent, habit):
        scores = [played(duel(opponent, seed, 5), habit=habit).state.tally for seed in range(25)]
        ours, theirs, _ = np.sum(scores, axis=0)
        return ours / (ours + theirs)

    assert goals(READER, habit=True) < 0.42 < goals(READER, habit=False) < 0.58
    assert 0.42 < goals("exact", habit=True) < 0.58


def test_under_a_clock_a_wasted_move_turns_a_goal_into_a_draw():
    still = ccq.Agent.from_policy(GAME, lambda state, player: "stick")
    match = series_of(GAME, (None, still), goals=1, max_moves=3)
    for move in (STAY, SOUTH, WEST):  # Going south at once would leave just time to score.
        turn(match, move)
    found = match.review()
    assert [(x.turn, x.better, x.cost) for x in found.slips] == [(0, WAYS["S"], 0.5)]
    assert (found.par, found.score, match.state.tally) == (1, 0.5, (0, 0, 1))
