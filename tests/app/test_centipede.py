import csv
from pathlib import Path

import pytest

import ccq_tui as ccq
from ccq_tui.app.centipede.screen import CentipedeScreen
from ccq_tui.app.centipede.setup import EVERYONE
from ccq_tui.app.play.rounds import RoundsScreen
from ccq_tui.app.requests import PlayRequest
from ccq_tui.engine.centipede.people import THEIR_GAME
from tests.app.driver import launch

LINEAR = PlayRequest(ccq.Centipede.of(2, "linear"), ("person", "equilibrium"))


@pytest.fixture(autouse=True)
def quick_agents(monkeypatch):
    monkeypatch.setattr(CentipedeScreen, "THINKING", 0.001)
    monkeypatch.setattr(RoundsScreen, "REST", 0.001)


async def play_round(user, *keys):
    series = user.page.series
    for key in keys:
        await user.until(lambda: series.waiting or series.round_over)
        await user.press(key)
    await user.until(lambda: series.round_over)


async def test_a_series_against_each_opponent():
    async with launch("centipede") as user:
        for opponent in (x for x in EVERYONE.built_in if x != "mystery"):
            user.app.open(PlayRequest(THEIR_GAME, ("person", opponent), {"rounds": "2"}))
            await user.settled()
            series = user.page.series
            await play_round(user, "p", "t")
            await user.see("took at move")
            assert "%" not in (text := user.text) and "average" not in text  # No answer is early.
            await user.press("space")
            await play_round(user, "t")
            await user.press("space")
            await user.see("Series over")
            text = user.text
            assert series.endings[1].node == 1 and series.names()[1] in text and user.fits()
            assert "Theory says to take at move 1" in text and "lambda" not in text
        await user.press("w")
        await user.see("Your moves fit lambda")


async def test_it_opens_on_the_doubling_game_and_keeps_your_best_and_your_games():
    async with launch("centipede") as user:
        await user.see("6 moves, doubling payoffs")
        assert "against P2 Students, 1992" in user.lines[0] and "pot" in user.text
        await user.click("2 Trained agent")
        await user.see("against P2 Trained agent")
        await user.press("3", "o")
        await user.fill(moves="5", rounds="1")
        await user.see("5 moves")
        for key, said in (("p", "Your first score"), ("t", "A new best! It was 0.2")):
            await user.until(lambda: user.page.series and not user.page.series.endings)
            await play_round(user, key)
            await user.press("space")
            await user.see(said)
            await user.press("space")
    async with launch("centipede") as user:
        await user.until(lambda: user.page.series)
        await play_round(user, "p")
        await user.press("space")
        await user.see("Your best so far is 0.4")
        assert "67% at 2" in user.text
        await user.press("r")
        await user.see("doubling, 5 moves  You, Equilibrium              1  0.4 : 0.1")


async def test_the_second_seat_a_friend_and_the_history():
    async with launch(LINEAR) as user:
        await user.press("b")
        await user.see("Rival took at move 1: Rival 1, You 0.")
        await user.press("o")
        await user.fill(moves="0")
        await user.see("from 2 to 1,000")
        await user.fill(**{"seat 0": "person"}, moves="4")
        await user.settled()
        await user.click("p Pass")
        await user.see("P2: take 1 now")
        await user.press("p", "p", "p")
        await user.see("Everyone passed: P1 1, P2 1.")
    async with launch("centipede") as user:
        await user.press("r")
        await user.see("Equilibrium, You")
        await user.press("escape", "x")
        await user.fill(player="=A1")
        await user.see("Saved")
        rows = list(csv.DictReader(Path("centipede.csv").read_text().splitlines()))
        assert [(row["name"], row["ending"]) for row in rows] == [("'=A1", "1"), ("'=A1", "5")]


async def test_induction_the_editor_and_the_normal_form():
    async with launch(LINEAR) as user:
        await user.press("w")
        await user.see("Move 4: taking pays P2 2; passing leads to the end and pays 1.")
        await user.press("left", "left", "left")
        await user.see("The one subgame perfect equilibrium pays 1 and 0.")
        await user.press("escape", "e")
        await user.see("12 extreme")
        assert user.page.analysis.game.labels[0] == ("TT", "TP", "PT", "PP")
        await user.press("escape", "i")
        user.page.query_one("TextArea").text = "1, 0\n0, x\n2, 2"
        await user.press("ctrl+s")
        await user.see("Line 2")
        user.page.query_one("TextArea").text = "1, 0\n0, 2\n2, 2"
        await user.press("ctrl+s")
        await user.settled()
        await user.press("w", "left")
        await user.see("Ties give 2 subgame perfect")


async def test_a_long_tree_follows_the_play_and_agents_play_each_other():
    async with launch(PlayRequest(ccq.Centipede.of(500, "doubling"), friends=True)) as user:
        await user.burst(*"p" * 20)
        assert " 21 " in user.text and "◀" in user.text
        await user.press("w")
        await user.see("≈2.143e300")
        await user.press("o")
        await user.fill(**{"seat 0": "random", "seat 1": "quantal"}, rounds="3")
        await user.see("That was the last round")
