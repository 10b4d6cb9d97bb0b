from fractions import Fraction as F
from itertools import product

import numpy as np
import pytest

import ccq_tui as ccq
from ccq_tui.views.look import DARK
from ccq_tui.views.play import words


def played(table, opponent, moves, **options):
    series = ccq.play(table, opponent, rounds=len(moves), **options)
    for move in moves:
        series.move(move)
    return series


@pytest.mark.parametrize("opponent", ["tit-for-tat", "grim", "pavlov", "bully", "alternator"])
@pytest.mark.parametrize("seat", [0, 1])
def test_par_is_the_best_of_every_sequence_of_moves(opponent, seat):
    table = "4,3 0,5 1,1; 6,0 1,2 0,0"
    seriess = [played(table, opponent, x, seat=seat) for x in product(range(2 + seat), repeat=4)]
    assert seriess[0].par() == max(series.score(seat) for series in seriess)


def test_the_learner_finds_a_habit():
    series = played("rock-paper-scissors", "adaptive", [0, 1, 2] * 20)
    assert series.score(0) < -35 and series.par() is None
    table = ccq.game("rock-paper-scissors")
    totals = [sum(table.cell(x, end.played[1])[0] for end in series.endings) for x in range(3)]
    best = table.names(0)[totals.index(max(totals))]
    assert f"always {best} would have earned {max(totals)}." in words.lesson(series, DARK)


def test_the_equilibrium_opponent_mixes_as_it_should():
    series = played("chicken", "equilibrium", [0] * 200)
    assert np.mean([x.played[1] for x in series.endings]) == pytest.approx(1 / 3, abs=0.1)


def test_a_mystery_is_named_only_at_the_end():
    series = ccq.play("chicken", "mystery", rounds=1)
    assert series.names() == ["You", "Mystery"]
    series.move("dare")
    assert next(words.closing(series, DARK)).startswith(f"The mystery was {series.names()[1]}.")
    with pytest.raises(ccq.InputError, match="over"):
        series.move(0)


@pytest.mark.parametrize("seat", [0, 1])
def test_the_account_of_always_daring_under_chickens_best_referee(seat):
    """Told to swerve, the other swerves 2 times in 3: daring then gains 1 or loses 2."""
    series = played("chicken", "mystery", ["Dare"] * 200, referee="utilitarian", seat=seat)
    heard = [x.advice[1 - seat] for x in series.endings if x.advice[seat] == 0]
    assert all(
        x.played[1 - seat] == x.advice[1 - seat] and x.advice != (1, 1) for x in series.endings
    )
    assert series.account(seat) == (heard.count(0) - 2 * heard.count(1), 0)
    assert len(heard) == pytest.approx(150, abs=20) and series.rules.belief(seat, 0) == (
        F(2, 3),
        F(1, 3),
    )
    assert series.par() == 200 * 21 / 4 and series.rules.is_correlated


def test_advice_that_is_no_equilibrium_can_be_beaten_and_the_words_say_so():
    series = ccq.play("chicken", referee="1 0; 0 0", rounds=2)
    assert [x.plain for x in words.situation(series, series.view(0), series.names(), DARK)] == [
        "The referee whispers: “Swerve”",
        "When you hear that, the other always hears Swerve.",
    ]
    series.move("Swerve")
    assert words.obedience(series, 0, DARK) == "So far you have obeyed."
    series.move("Dare")
    assert "obeying would have paid 6" in words.outcome(series, series.names(), DARK).plain
    assert (
        words.obedience(series, 0, DARK) == "Disobeying has gained you 1. That is the average, too."
    )
    said = " ".join(words.closing(series, DARK))
    assert "total 14 on average. You got 13." in said and "no correlated equilibrium" in said


def test_two_people_move_in_turn():
    series = ccq.play("3,2 0,0 1,5; 0,0 2,3 0,0", None, rounds=1)
    series.move(0)
    assert series.to_move == (1,) and not series.endings
    series.move(2)
    assert (series.score(0), series.score(1)) == (1, 5)


def test_with_two_people_the_one_who_disobeyed_is_named():
    series = ccq.play("chicken", None, referee="1 0; 0 0", rounds=1)
    series.move("Swerve")
    series.move("Dare")
    row, column = series.names()
    said = f"{column} disobeyed. {row} was told Swerve, and obeying would have paid {column} 6."
    assert said in words.outcome(series, series.names(), DARK).plain


@pytest.mark.parametrize("referee", [None, "1 0; 0 0"])
def test_where_nothing_is_left_to_chance_there_is_never_any_luck(referee):
    series = ccq.play("3,3 0,5; 5,0 1,1", "tit-for-tat", referee=referee, rounds=4)
    assert series.review().par == 0
    for move in (0, 1, 1, 0):
        assert series.review().luck == 0
        series.move(move)
    assert series.review().par == series.par()


@pytest.mark.parametrize("opponent", ["adaptive", "best-response"])
def test_under_noise_a_learner_sees_only_the_moves_that_came_out(opponent):
    """At a noise of a half, what comes out of two moves does not depend on what was meant."""
    first, second = (played("matching-pennies", opponent, [x] * 30, noise=0.5) for x in (0, 1))
    assert first.endings == second.endings
    assert [x.moves[1] for x in first.turns] == [x.moves[1] for x in second.turns]


def test_a_referee_and_noise_are_refused_together():
    with pytest.raises(ccq.InputError, match="not both"):
        ccq.play("chicken", referee="utilitarian", noise=0.1)


def test_exact_is_the_solution_of_the_repeated_game():
    repeated = ccq.odds(ccq.repeat("chicken"), "exact", "random", max_moves=200).scores
    assert ccq.match("chicken", "exact", "random").scores == pytest.approx(repeated)
    assert ccq.match("chicken", "equilibrium", "random").scores != pytest.approx(repeated)


def test_a_saved_run_needs_no_suffix(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    run = ccq.train(ccq.repeat("chicken"), "q", steps=100)
    ccq.save_run(run, "run.npz")
    (tmp_path / "run.npz").rename("mine")
    assert ccq.match("chicken", "mine", "joss").scores == ccq.match("chicken", run, "joss").scores


def test_grim_punishes_each_player_with_their_own_worst_equilibrium():
    grim = ccq.solve("6,6 2,7; 8,3 0,0").grim(0, 0)
    assert [x.punished for x in grim.temptations] == [2, 3]
    assert [x.threshold for x in grim.temptations] == [F(2, 6), F(1, 4)]


def test_an_entrant_is_credited_with_its_own_cooperation():
    field = ["always-cooperate", "always-defect", "tit-for-tat"]
    found = ccq.tournament("prisoners-dilemma", field, rounds=10).to_json()["agents"]
    # Tit for tat cooperates throughout with two of the three, and once with the defector.
    assert [x["cooperation"] for x in found] == pytest.approx([1, 0, 21 / 30])
    assert ccq.match("prisoners-dilemma", *field[:2]).cooperation == 0.5


@pytest.mark.parametrize(
    ("game", "paid"), [("chicken", "row_payoff"), ("kuhn-poker", "payoff_1")], ids=["table", "tree"]
)
def test_the_moves_of_a_match_are_those_of_every_game(game, paid):
    found = ccq.match(game, "random", "random", games=7, rounds=3, moves=True)
    assert [(x["game"], x["round"]) for x in found.moves] == list(product(range(1, 8), (1, 2, 3)))
    assert sum(x[paid] for x in found.moves) / 7 == pytest.approx(found.scores[0])
    with pytest.raises(ccq.InputError, match="can be kept"):
        ccq.match(game, "random", "random", games=10**6, rounds=3, moves=True)
