import numpy as np
import pytest

import ccq_tui as ccq
from ccq_tui.engine.agents.agent import from_mixes
from ccq_tui.engine.agents.sampling import DRAW
from ccq_tui.engine.catalogue.resolver import markov_game
from ccq_tui.engine.markov.duration import MOVE_LIMIT
from ccq_tui.engine.play.kinds.markov_roster import MarkovRoster
from tests.engine.markov.samples import random_game
from tests.engine.play.samples import moves_of, played, series_of, turn

SOCCER = markov_game("soccer")


@pytest.mark.parametrize("game", ["soccer", "gg2"])
@pytest.mark.parametrize("agent", [x for x in MarkovRoster(SOCCER).built_in if x != "mystery"])
def test_every_agents_sampled_games_agree_with_its_exact_odds(game, agent):
    odds, series = ccq.odds(game, agent, "random"), ccq.match(game, agent, "random", games=4000)
    assert sum(odds.wins) + odds.draw == pytest.approx(1)
    assert np.array(series.wins) / 4000 == pytest.approx(odds.wins, abs=0.03)
    assert series.scores == pytest.approx(odds.scores, abs=6)
    assert series.mean_moves == pytest.approx(odds.mean_moves, rel=0.1)


def test_endless_blocking_is_a_draw():
    stick = np.tile(np.eye(5)[4], (56, 1))
    still = from_mixes(SOCCER, "still", stick, stick)
    odds, series = ccq.odds(SOCCER, still, still), ccq.match(SOCCER, still, still, games=3)
    assert (odds.wins, odds.draw, odds.endless) == ((0, 0), 1, 1)
    assert (series.draws, series.mean_moves) == (3, MOVE_LIMIT)
    assert played(series_of(SOCCER, (still, still)), MOVE_LIMIT).state.last.winner == DRAW


def test_best_responses_gain_the_exploitability():
    response, _ = series_of(SOCCER, ("best-response", "random")).policies
    assert response.values[SOCCER.home].sum() == pytest.approx(149.179, abs=1e-3)
    assert ccq.odds(SOCCER, "best-response", "friend-q").wins[0] == pytest.approx(1)
    with pytest.raises(ccq.InputError, match="fixed agent"):
        ccq.odds(SOCCER, "best-response", "best-response")


def test_a_seed_replays_a_match_from_any_point():
    match, again, other = (
        played(series_of("soccer-4x5", ("scripted", "random"), seed=seed), 60) for seed in (3, 3, 4)
    )
    again.take_back(17)
    assert moves_of(played(again, 43)) == moves_of(match) != moves_of(other)
    assert match.state.tally[0] == sum(move.rewards[0] > 0 for move in moves_of(match)) > 0
    match.take_back(59)
    match.place(5)
    assert turn(match).state.last.before == 5


def test_review_prices_an_own_goal():
    """B could score half the time, too late for any answer, and now concedes for sure."""
    (mistake,) = turn(series_of(SOCCER, ("exact", None)), 3).slips(1)
    assert mistake.cost == pytest.approx(50 + 100, abs=1e-3)
    assert turn(series_of(SOCCER, ("exact", None)), 1).slips(1) == []


def test_tournament_ranks_by_both_seats():
    table = ccq.tournament(SOCCER, ["random", "exact", "best-response"])
    assert table.names == ("Exact", "Best response", "Random")
    assert table.results[1][1] is None and table.results[2][0] == ccq.odds(
        SOCCER, "random", "exact"
    )
    assert table.exploitability[::2] == pytest.approx((0, 149.179), abs=1e-3)


def test_odds_in_a_large_chain():
    def rules(state, *_):
        onward = ccq.Outcome(0.7, (state * 7 + 1) % 3000)
        return onward, ccq.Outcome(0.1, "A", (1, 0), True), ccq.Outcome(0.2, "B", (0, 1), True)

    game = ccq.MarkovGame.from_rules(
        "maze", rules, states=range(3000), actions=(["x"], ["y"]), start=0
    )
    assert ccq.odds(game, "random", "random").wins == pytest.approx((1 / 3, 2 / 3), abs=1e-10)


def test_the_animated_match_obeys_a_shared_signal():
    game = random_game(0)
    together = np.tile([[0.5, 0, 0], [0, 0, 0.5]], (3, 1, 1))
    agent, other = (ccq.Agent.from_policy(game, together, name=name) for name in "XY")
    for rival, cells in ((agent, {(0, 0), (1, 2)}), (other, {(0, 0), (0, 2), (1, 0), (1, 2)})):
        assert {
            move.actions for move in moves_of(played(series_of(game, (agent, rival)), 60))
        } == cells
