from fractions import Fraction as F
from itertools import product

import numpy as np
import pytest
from ccq_tui.views.arena.bout import account, last_round, names, review, whisper

import ccq_tui as ccq
from ccq_tui.views.look import DARK
from ccq_tui.views.table.words import TableWords


def played(table, opponent, moves, **options):
    bout = ccq.play(table, opponent, rounds=len(moves), **options)
    for move in moves:
        bout.move(move)
    return bout


@pytest.mark.parametrize("opponent", ["tit-for-tat", "grim", "pavlov", "bully", "alternator"])
@pytest.mark.parametrize("seat", [0, 1])
def test_par_is_the_best_of_every_sequence_of_moves(opponent, seat):
    table = "4,3 0,5 1,1; 6,0 1,2 0,0"
    bouts = [played(table, opponent, x, seat=seat) for x in product(range(2 + seat), repeat=4)]
    assert bouts[0].par() == max(bout.score(seat) for bout in bouts)


def test_the_learner_finds_a_habit():
    bout = played("rock-paper-scissors", "adaptive", [0, 1, 2] * 20)
    assert bout.score(0) < -35 and bout.par() is None
    best, total = bout.hindsight(0)
    assert total == max(sum(bout.paid(0, x, r.played[1]) for r in bout.rounds) for x in range(3))
    assert total == sum(bout.paid(0, best, r.played[1]) for r in bout.rounds)


def test_the_equilibrium_opponent_mixes_as_it_should():
    bout = played("chicken", "equilibrium", [0] * 200)
    assert np.mean([x.played[1] for x in bout.rounds]) == pytest.approx(1 / 3, abs=0.1)


def test_a_mystery_is_named_only_at_the_end():
    bout = ccq.play("chicken", "mystery", rounds=1)
    assert names(bout) == ["You", "Mystery"]
    bout.move("dare")
    assert next(review(bout, TableWords(bout.table), DARK)).plain.startswith(
        f"It was {names(bout)[1]}."
    )
    with pytest.raises(ccq.InputError, match="over"):
        bout.move(0)


@pytest.mark.parametrize("seat", [0, 1])
def test_the_account_of_always_daring_under_chickens_best_referee(seat):
    """Told to swerve, the other swerves 2 times in 3: daring then gains 1 or loses 2."""
    bout = played("chicken", "mystery", ["Dare"] * 200, referee="utilitarian", seat=seat)
    heard = [x.advice[1 - seat] for x in bout.rounds if x.advice[seat] == 0]
    assert all(x.played[1 - seat] == x.advice[1 - seat] and x.advice != (1, 1) for x in bout.rounds)
    assert bout.account(seat) == (heard.count(0) - 2 * heard.count(1), 0)
    assert len(heard) == pytest.approx(150, abs=20) and bout.belief(seat, 0) == (F(2, 3), F(1, 3))
    assert bout.par() == 200 * 21 / 4 and bout.is_correlated


def test_advice_that_is_no_equilibrium_can_be_beaten_and_the_words_say_so():
    bout, words = ccq.play("chicken", referee="1 0; 0 0", rounds=2), TableWords(ccq.game("chicken"))
    assert [x.plain for x in whisper(bout, words, DARK)] == [
        "The referee whispers: “Swerve”",
        "When you hear that, the other always hears Swerve.",
    ]
    bout.move("Swerve")
    assert account(bout, 0, words) == "So far you have obeyed."
    bout.move("Dare")
    assert "obeying would have paid 6" in last_round(bout, words, DARK).plain
    assert account(bout, 0, words) == "Disobeying has gained you 1. That is the average, too."
    said = " ".join(x.plain for x in review(bout, words, DARK))
    assert "totals 14 on average. You got 13." in said and "no correlated equilibrium" in said


def test_two_people_move_in_turn():
    bout = ccq.play("3,2 0,0 1,5; 0,0 2,3 0,0", None, rounds=1)
    bout.move(0)
    assert bout.to_move == 1 and not bout.rounds
    bout.move(2)
    assert (bout.score(0), bout.score(1)) == (1, 5)


def test_with_two_people_the_one_who_disobeyed_is_named():
    bout = ccq.play("chicken", None, referee="1 0; 0 0", rounds=1)
    bout.move("Swerve")
    bout.move("Dare")
    row, column = names(bout)
    said = f"{column} disobeyed. {row} was told Swerve, and obeying would have paid {column} 6."
    assert said in last_round(bout, TableWords(bout.table), DARK).plain


@pytest.mark.parametrize("referee", [None, "1 0; 0 0"])
def test_where_nothing_is_left_to_chance_there_is_never_any_luck(referee):
    bout = ccq.play("3,3 0,5; 5,0 1,1", "tit-for-tat", referee=referee, rounds=4)
    assert bout.review().par == 0
    for move in (0, 1, 1, 0):
        assert bout.review().luck == 0
        bout.move(move)
    assert bout.review().par == bout.par()
