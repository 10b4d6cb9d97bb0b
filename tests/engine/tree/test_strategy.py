"""Choice against type, and dominant strategies checked by brute force."""

from fractions import Fraction as F
from itertools import product
from random import Random

import pytest

import ccq_tui as ccq
from ccq_tui.cli.main import main
from ccq_tui.views.look import DARK
from ccq_tui.views.tree.strategies import draw_table_and_chart, strategy_groups, strategy_table
from ccq_tui.views.tree.words import TreeWords

STACKELBERG = "x in {3, 4, 6}; y in {3, 4, 6} knowing x; x*(12-x-y), y*(12-x-y)"


def test_in_a_second_price_auction_each_bids_their_value():
    play = ccq.solve("second-price-private").dominant
    surplus = sum(F(max(v - w, 0), 36) for v, w in product(range(6), repeat=2))
    assert play.payoffs == (surplus, surplus)
    frame = play.strategy(1).to_frame()
    assert list(frame) == ["w", "y", "chance", "on_path"]
    assert list(frame.w) == list(frame.y) == list(range(6)) and play.strategy(1).truthful
    assert ccq.solve("first-price-private").dominant is None


def test_in_a_first_price_auction_each_bids_half_and_no_type_would_bid_otherwise():
    play = ccq.solve("first-price-private").nash[0]
    bids = [[row[x] for row in play.strategy(n).records()] for n, x in enumerate("xy")]
    assert bids == [[v // 2 for v in range(6)]] * 2
    for v, bid in enumerate(bids[0]):
        paid = [sum((v - x) * ((x > y) + (x >= y)) for y in bids[1]) for x in range(6)]
        assert paid[int(bid)] == max(paid)


def test_dominance_agrees_with_brute_force_on_games_with_ties():
    verdicts = set()
    for seed in range(60):
        rng = Random(seed)
        paid = {x: [rng.choice([0, 0, 0, 1]) for _ in "ab"] for x in product((0, 1), repeat=3)}
        sums = [
            " + ".join(f"{u[n]}*(t={t})*(x={x})*(y={y})" for (t, x, y), u in paid.items())
            for n in (0, 1)
        ]
        rule = "t from 0..1; x in 0..1 knowing t; y in 0..1; {}, {}".format(*sums)
        xs = [
            {x for x in (0, 1) if all(paid[t, x, y][0] >= paid[t, 1 - x, y][0] for y in (0, 1))}
            for t in (0, 1)
        ]
        ys = {
            y
            for y in (0, 1)
            if all(u[1] >= paid[*at[:2], 1 - y][1] for at, u in paid.items() if at[2] == y)
        }
        play = ccq.solve(rule).dominant
        assert bool(play) == all([*xs, ys])
        if play:
            assert all(row["x"] in xs[int(row["t"])] for row in play.strategy(0).records())
            assert all(row["y"] in ys for row in play.strategy(1).records())
        verdicts.add(bool(play))
    assert verdicts == {True, False}


def test_a_move_that_is_seen_is_not_called_dominant():
    """A higher x pays more at each y, but it changes the y that follows."""
    assert not ccq.solve(
        "t from 0..1; x in 0..1; y in 0..1 knowing x; x - 5y, y*(2x-1) + 0t"
    ).dominant


def test_a_followers_table_marks_what_is_played():
    (play,) = ccq.solve(STACKELBERG).subgame_perfect
    (group,), words = strategy_groups(play), TreeWords(play.tree, DARK)
    lines = [x.plain for x in strategy_table(group, words, 9)]
    assert lines == ["x  Player 2's y", "3  4", "4  4", "6  3 ← played"]
    assert [x.plain for x in strategy_table(group, words, 3)][1:] == ["3  4", "and 2 more"]
    chart = [line[18:] for line in draw_table_and_chart(group, words, 60, 12).plain.split("\n")]
    assert [line.count("●") for line in chart if "●" in line] == [2, 1]
    with pytest.raises(ccq.InputError, match="from 0 to 1"):
        play.strategy(2)


def test_an_outlines_strategy_names_each_set():
    rows = ccq.solve("bayesian-entry").subgame_perfect[0].strategy(1).records()
    assert [(x["where"], x["move"]) for x in rows] == [
        ("after Tough then In", "Fight"),
        ("after Soft then In", "Yield"),
    ]


def test_solve_prints_and_draws_the_bids(capsys, tmp_path):
    main(["solve", "second-price-private", "--set", "top=2"])
    printed = capsys.readouterr().out
    assert "v or w  Ann's x  Bob's y\n0       0        0\n1       1        1\n" in printed
    assert "x = v and y = w  4/9, 4/9  weakly dominant" in printed
    main(["solve", STACKELBERG, "--replies", str(tmp_path / "a.svg")])
    assert "Player 2" in (tmp_path / "a.svg").read_text()
