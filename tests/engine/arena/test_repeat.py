import re
from fractions import Fraction as F
from itertools import product

import numpy as np
import pytest

import ccq_tui as ccq
from ccq_tui.engine.learning.markov.learners import LEARNERS
from ccq_tui.views.arena.folk import grim_sentence, why_grim
from ccq_tui.views.look import DARK
from ccq_tui.views.table.words import TableWords
from tests.views.samples import named

DILEMMA = "3,3 0,5; 5,0 1,1"


@pytest.mark.parametrize(
    ("a", "b", "noise", "totals"),
    [("tit-for-tat", "always-defect", 0, (199, 204)), ("pavlov", "always-defect", 0, (100, 600)),
     ("tit-for-tat", "random", 0, (449.25, 451.75)),
     ("tit-for-tat", "tit-for-tat", 0.05, (457.9342,) * 2),
     ("pavlov", "pavlov", 0.05, (555.4710,) * 2)],
)  # fmt: skip
@pytest.mark.parametrize("table", [DILEMMA, "1,1 5,0; 0,5 3,3"])
def test_the_reference_totals(table, a, b, noise, totals):
    assert ccq.match(table, a, b, rounds=200, noise=noise).scores == pytest.approx(totals, abs=1e-4)


def every_history(paid, first, second, noise, rounds):
    """Each round's expected payoffs, where strategy 0 cooperates."""
    totals = np.zeros((rounds, 2))
    for history in product(product((0, 1), repeat=2), repeat=rounds):
        chance, last = 1, None
        for moves in history:
            for own, chances in enumerate((first, second)):
                kind = chances[1 + 2 * last[own] + last[1 - own] if last else 0]
                kind = kind * (1 - noise) + (1 - kind) * noise
                chance *= 1 - kind if moves[own] else kind
            last = moves
        totals += chance * np.array([paid[:, i, j] for i, j in history])
    return totals


@pytest.mark.parametrize("seed", range(5))
def test_totals_agree_with_every_history_in_a_lopsided_table(seed):
    rng = np.random.default_rng(seed)
    paid, (first, second) = rng.integers(0, 9, (2, 2, 2)), rng.integers(0, 11, (2, 5)) / 10
    paid[:, 0, 0] += 20
    a, b = (",".join(map(str, x)) for x in (first, second))
    each = every_history(paid, first, second, 0.1, 5)
    for rounds in (1, 2, 5):
        found = ccq.match(named(*paid), a, b, rounds=rounds, noise=0.1).scores
        assert found == pytest.approx(each[:rounds].sum(axis=0))
    brief = ccq.match(named(*paid), a, b, going_on=0.05, noise=0.1).scores
    assert brief == pytest.approx(0.05 ** np.arange(5) @ each, abs=1e-4)


def test_a_drawn_match_is_near_the_exact_one():
    match = ccq.match(DILEMMA, "joss", "pavlov", rounds=20_000, noise=0.02)
    rounds = match.to_frame()
    assert (rounds.row_payoff.sum(), rounds.column_payoff.sum()) == pytest.approx(
        match.scores, 0.03
    )
    kind = ((rounds.row == "Up").mean() + (rounds.column == "Left").mean()) / 2
    assert kind == pytest.approx(match.cooperation, abs=0.02)


@pytest.mark.parametrize(("name", "base"), [("extortioner", 2), ("generous-zd", 7)])
@pytest.mark.parametrize("rival", ["random", "pavlov", "always-cooperate", "0.3,0.9,0.1,0.5,0.7"])
def test_the_linear_strategies_enforce_their_ratio_in_another_dilemma(name, base, rival):
    own, other = np.array(ccq.match("7,7 0,9; 9,0 2,2", name, rival, rounds=10**6).scores) / 10**6
    assert own - base == pytest.approx(2 * (other - base), abs=1e-3)


@pytest.mark.parametrize(("name", "threshold"), [("grim", 1 / 2), ("tit-for-tat", 2 / 3)])
def test_the_reference_thresholds(name, threshold):
    below, above = (ccq.repeat(DILEMMA, discount=threshold + x) for x in (-0.01, 0.01))
    assert ccq.evaluate(below, name).exploitability > 0.01
    assert ccq.evaluate(above, name).exploitability < 1e-6


def test_grim_trigger_holds_exactly_where_its_sentence_says():
    said, chances = set(), [F(n, 24) for n in range(24)]
    tables = np.random.default_rng(0).integers(0, 4, (100, 2, 3, 2))
    # Few random tables have a punishment that someone prefers, so half are built around one.
    tables[::2] += 3 * np.array([[[3, 0], [4, 1], [0, 0]], [[1, 0], [-1, 2], [0, 0]]])
    for a, b in tables:
        solution = ccq.solve(a, b)
        worst = [min(x.payoffs[p] for x in solution.nash) for p in (0, 1)]
        for i, j in np.ndindex(3, 2):
            grim = solution.grim(i, j)
            text = grim_sentence(grim, TableWords(solution.game))
            said.add(kind := re.search("No patience|needs no|at least|from|exactly", text)[0])
            ends = [F(x) for x in re.findall(r" (\d+/\d+)", text)]
            low, high = {
                "No patience": [1, 0], "needs no": [0, 1], "at least": [*ends, 1], "from": ends,
                "exactly": ends * 2,
            }[kind]  # fmt: skip
            strays = [(a[i, j], a[n, j], worst[0]) for n in range(3) if n != i]
            strays.append((b[i, j], b[i, 1 - j], worst[1]))
            for x in chances + ends:
                holds = all(kept >= (1 - x) * once + x * after for kept, once, after in strays)
                assert holds == (low <= x <= high)
    assert {"No patience", "needs no", "at least", "from"} <= said


def test_too_much_patience_can_make_the_punishment_attractive():
    solution = ccq.solve("3,1 0,0; 4,-1 1,2")
    grim = solution.grim(0, 0)
    assert (grim.threshold, grim.ceiling) == (F(1, 3), F(1, 2))
    assert " so δ ≤ (1 - 0)/(2 - 0) = 1/2" in map(
        str, why_grim(grim, TableWords(solution.game), DARK)
    )
    assert ccq.solve("3,1 0,0; 4,-1 1,9").grim(0, 0).threshold is None
    solution = ccq.solve("3,3 0,5; 5,0 3/4,3/4")
    working = why_grim(solution.grim(0, 0), TableWords(solution.game), DARK)
    assert " 3 ≥ (1-δ)·5 + δ·(3/4)" in map(str, working)


@pytest.mark.parametrize("error", [0, 0.02])
def test_win_rates_are_not_taken_for_a_dilemma(error):
    rng = np.random.default_rng(0)
    lead = rng.random((40, 40))
    rates = ((1 + lead - lead.T) / 2 + error * rng.random((40, 40))).round(3)
    for other in (rates.T, -rates):
        with pytest.raises(ccq.InputError, match=r"40x40.*solve --zero-sum"):
            ccq.tournament(ccq.MatrixGame.of(rates, other))
        league = ccq.tournament(ccq.MatrixGame.of(rates[:5, :5], other[:5, :5]))
        assert "no other move of the 5x5" in repr(league) and "--zero-sum" in league._repr_html_()


def test_patience_sustains_the_feasible_payoffs_above_the_security_levels():
    corners = {(1, 1), (F(13, 3), 1), (3, 3), (1, F(13, 3))}
    assert set(ccq.solve(DILEMMA).sustainable) == corners
    assert ccq.solve("matching-pennies").sustainable == ((0, 0),)


def test_a_tournament_averages_both_seats_and_its_verdict_is_true():
    table, names = "4,3 0,5; 6,0 1,1", ["tit-for-tat", "always-defect", "pavlov", "Mine=0,1,0,0,1"]
    league = ccq.tournament(table, names, rounds=50, noise=0.1)
    played = np.array(
        [[ccq.match(table, a, b, rounds=50, noise=0.1).scores for b in names] for a in names]
    )
    scores = (played[..., 0] + played[..., 1].T) / 2
    best = scores.mean(axis=1).argmax()
    assert league.against[np.ix_(league.places, league.places)] == pytest.approx(scores)
    assert league.scores == pytest.approx(sorted(scores.mean(axis=1), reverse=True))
    assert league.places[best] == 0
    given = [f"against {league.names[place]}" for place in league.places]
    assert list(league.to_frame())[4:] == given
    assert league.verdict.startswith(f"{league.names[0]} wins, with {scores[best].mean() / 50:.3g}")
    assert f"outscores {(scores[best] > scores[:, best] + 1e-6).sum()} of its 3" in league.verdict
    assert "tie" in ccq.tournament(DILEMMA, ["grim", "pavlov"]).verdict


def test_a_large_table_says_which_two_moves_the_classics_play():
    match = ccq.match("cournot", "grim", "always-defect", rounds=2)
    assert "cooperate is 25, and to defect is 37" in repr(match) and "no other move" in repr(match)
    assert match.scores == (25 * 38 + 37 * 26, 37 * 38 + 37 * 26)


@pytest.mark.parametrize("learner", LEARNERS)
def test_every_learner_trains_on_the_repeated_table_and_on_one_shot(learner):
    table = "9,9 5,6; 6,5 0,0"
    for one_shot in (False, True):
        run = ccq.train(table, learner, steps=300_000, one_shot=one_shot)
        assert run.game.shape[0] == (1 if one_shot else 5)
        assert run.policy()["A"]["Up"] > 0.9


def test_cooperation_comes_with_patience_and_goes_with_noise():
    def ending(**conditions):
        return ccq.evolve(DILEMMA, **conditions).cooperation[-1]

    assert ending(going_on=0.3) < 0.1 and ending(going_on=0.9) > 0.9 and ending(noise=0.3) < 0.4
    two = ccq.evolve(DILEMMA, ["always-cooperate", "always-defect"])
    assert (
        two.cooperation == pytest.approx(two.shares[:, 0])
        and "Always defect leads" in two.verdict()
    )


@pytest.mark.parametrize(
    ("call", "cause"),
    [(lambda: ccq.match(DILEMMA, "1,1,0", "grim"), "five chances"),
     (lambda: ccq.match(DILEMMA, "1,1,0,2,0", "grim"), "from 0 to 1"),
     (lambda: ccq.match(DILEMMA, "grim", "grim", rounds=5, going_on=0.5), "not both"),
     (lambda: ccq.repeat("cournot"), "256 cells"), (lambda: ccq.repeat("1e200,1"), "1e99")],
)  # fmt: skip
def test_refusals(call, cause):
    with pytest.raises(ccq.InputError, match=cause):
        call()
