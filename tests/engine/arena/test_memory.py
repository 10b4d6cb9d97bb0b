from itertools import product

import numpy as np
import pytest

import ccq_tui as ccq
from ccq_tui.engine.agents.repeat import remembering
from ccq_tui.engine.markov.identity import fingerprint
from tests.engine.play.samples import series_of

DILEMMA, LOPSIDED = "3,3 0,5; 5,0 1,1", "4,3 0,5; 6,0 1,2"
# Whether each defects, from whether the other did in each round so far.
RULES = {
    "grim": any,
    "tit-for-two-tats": lambda seen: seen[-2:] == (1, 1),
    "tit-for-tat": lambda seen: seen[-1:] == (1,),
}


@pytest.mark.parametrize(("a", "b"), list(product(RULES, repeat=2)))
def test_totals_agree_with_every_history(a, b):
    paid, totals = np.array(ccq.game(LOPSIDED).payoffs, dtype=float), 0
    for rows, columns in product(product((0, 1), repeat=5), repeat=2):
        slips = sum(
            (rows[n] != RULES[a](columns[:n])) + (columns[n] != RULES[b](rows[:n]))
            for n in range(5)
        )
        totals += 0.2**slips * 0.8 ** (10 - slips) * paid[:, rows, columns].sum(axis=1)
    assert ccq.match(LOPSIDED, a, b, rounds=5, noise=0.2).scores == pytest.approx(totals)
    assert ccq.odds(ccq.repeat(LOPSIDED, noise=0.2), a, b, max_moves=5).scores == pytest.approx(
        totals
    )


def test_grim_never_forgives_in_a_match_a_drawn_match_or_a_tournament():
    match = ccq.match(DILEMMA, "grim", "always-cooperate", noise=0.05)
    assert match.scores == pytest.approx((905.4012, 95.3981), abs=1e-4)
    assert match.to_frame().row[100:].eq("Down").mean() > 0.85
    league = ccq.tournament(DILEMMA, ["tit-for-two-tats", "grim", "always-cooperate"], noise=0.05)
    _, grim, kind = league.places
    assert (league.against[grim, kind], league.against[kind, grim]) == pytest.approx(match.scores)


@pytest.mark.parametrize(("name", "seat"), list(product(RULES, (0, 1))))
def test_by_hand_each_keeps_to_its_rule_and_par_is_the_best_plan(name, seat):
    scores = []
    for moves in product((0, 1), repeat=5):
        series = ccq.play(LOPSIDED, name, rounds=5, seat=seat)
        for move in moves:
            series.move(move)
        answers = [x.played[1 - seat] for x in series.endings]
        assert answers == [RULES[name](moves[:n]) for n in range(5)] and series.review().luck == 0
        scores.append(series.score(seat))
    assert series.par() == max(scores)


def test_two_tats_is_best_met_by_defecting_every_other_round(tmp_path):
    name, game = "tit-for-two-tats", ccq.repeat(DILEMMA)
    assert ccq.match(DILEMMA, name, "best-response", rounds=10).scores == (15, 40)
    gain = (5 + 0.9 * 3) / (1 - 0.9**2) - 30
    assert ccq.evaluate(game, name).exploitability == pytest.approx(2 * gain, abs=1e-4)
    run = ccq.train(DILEMMA, "q", opponent=name, steps=50_000)
    ccq.save_run(run, tmp_path / "run.npz")
    for agent in (run, tmp_path / "run.npz"):
        assert ccq.match(DILEMMA, agent, name, rounds=10).scores == (40, 15)
    assert ccq.match(DILEMMA, run, "tit-for-tat", rounds=2).scores == (5, 5)
    with pytest.raises(ccq.InputError, match="other rules"):
        ccq.match(LOPSIDED, run, name)


def test_a_match_on_screen_takes_the_game_that_its_agent_needs():
    game = ccq.repeat(DILEMMA)
    agent = ccq.agent(game, "tit-for-two-tats")
    assert series_of(game, (None, agent)).rules.game.shape == agent.game.shape == (10, 2, 2)


def test_forgetting_gives_the_plain_game_back():
    game = ccq.repeat("4,3 0,5 1,1; 6,0 1,2 0,0", noise=0.1)
    plain = remembering(remembering(game, ["grudge", "streak"]), [])
    assert (plain.states, fingerprint(plain)) == (game.states, fingerprint(game))
