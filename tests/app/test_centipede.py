import csv
from pathlib import Path

import pytest
from ccq_tui.engine.play.centipede_agents import OPPONENTS

from ccq_tui.app.centipede.screen import CentipedeScreen
from ccq_tui.app.requests import CentipedeRequest
from tests.app.driver import launch


@pytest.fixture(autouse=True)
def quick_agents(monkeypatch):
    monkeypatch.setattr(CentipedeScreen, "THINKING", 0.001)


async def play_round(user, *keys):
    series = user.page.series
    for key in keys:
        await user.until(lambda: not series.agent_to_move)
        await user.press(key)
    await user.until(lambda: series.round_over)


@pytest.mark.parametrize("opponent", OPPONENTS)
async def test_a_series_against_each_opponent(opponent):
    async with launch(CentipedeRequest({"two": opponent, "rounds": "2"})) as user:
        await user.until(lambda: user.page.series)
        await play_round(user, "p", "t")
        await user.see("took at move")
        assert "%" not in user.text and "average" not in user.text  # No answer comes early.
        await user.press("space")
        await play_round(user, "t")
        await user.press("space")
        await user.see("Series over")
        series, text = user.page.series, user.text
        assert series.rounds[1].ending == 0 and series.players[1].name in text and user.fits()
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
            await user.until(lambda: user.page.series and not user.page.series.rounds)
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
        await user.see("doubling, 5 moves  You, Subgame perfect          1  0.4 : 0.1")


@pytest.mark.parametrize("right", [True, False])
async def test_a_mystery_asks_for_a_guess_before_it_is_revealed(right):
    async with launch(CentipedeRequest({"two": "mystery", "rounds": "1"})) as user:
        await user.until(lambda: user.page.series)
        await play_round(user, "t")
        assert "against P2 Mystery" in user.lines[0] and "%" not in user.text
        titles = [option.title for option in user.page.scene.setup.suspects]
        place = titles.index(name := user.page.series.players[1].name)
        await user.press("space")
        await user.see("Who was the mystery")
        await user.press(*["down"] * (place + (not right)), "enter")
        await user.see(f"{'Right!' if right else 'No.'} The mystery was {name}.")


async def test_the_second_seat_a_friend_and_the_history():
    async with launch(
        CentipedeRequest({"two": "perfect", "turns": "2", "payoffs": "linear"})
    ) as user:
        await user.press("b")
        await user.see("Rival took at move 1: Rival 1, You 0.")
        await user.press("o")
        await user.fill(moves="0")
        await user.see("from 2 to 1,000")
        await user.fill(one="person", moves="4")
        await user.settled()
        await user.click("p Pass")
        await user.see("P2: take 1 now")
        await user.press("p", "p", "p")
        await user.see("Everyone passed: P1 1, P2 1.")
    async with launch("centipede") as user:
        await user.press("r")
        await user.see("Subgame perfect, You")
        await user.press("escape", "x")
        await user.fill(player="=A1")
        await user.see("Saved")
        rows = list(csv.DictReader(Path("centipede.csv").read_text().splitlines()))
        assert [(row["name"], row["ending"]) for row in rows] == [("'=A1", "1"), ("'=A1", "5")]


async def test_induction_the_editor_and_the_normal_form():
    async with launch(
        CentipedeRequest({"two": "perfect", "turns": "2", "payoffs": "linear"})
    ) as user:
        await user.press("w")
        await user.see("Move 4: taking pays P2 2; passing leads to the end and pays 1.")
        await user.press("left", "left", "left")
        await user.see("The one subgame perfect equilibrium pays 1 and 0.")
        await user.press("escape", "e")
        await user.see("12 extreme")
        assert user.page.analysis.game.labels[0] == ("TT", "TP", "PT", "PP")
        await user.press("escape", "g")
        user.page.query_one("TextArea").text = "1, 0\n0, x\n2, 2"
        await user.press("ctrl+s")
        await user.see("Line 2")
        user.page.query_one("TextArea").text = "1, 0\n0, 2\n2, 2"
        await user.press("ctrl+s")
        await user.settled()
        await user.press("w", "left")
        await user.see("Ties give 2 subgame perfect")


async def test_a_long_tree_follows_the_play_and_agents_play_each_other():
    async with launch(
        CentipedeRequest({"two": "person", "turns": "500", "payoffs": "doubling"})
    ) as user:
        await user.press(*"p" * 20)
        assert " 21 " in user.text and "◀" in user.text
        await user.press("w")
        await user.see("≈2.143e300")
        await user.press("o")
        await user.fill(one="random", two="quantal", rounds="3")
        await user.see("That was the last round")
