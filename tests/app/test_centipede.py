import csv
from pathlib import Path

import pytest

from ccq_tui.app.centipede.screen import CentipedeScreen
from ccq_tui.app.requests import CentipedeRequest
from ccq_tui.engine.centipede.agents import OPPONENTS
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


@pytest.mark.parametrize("opponent", [*OPPONENTS, "mystery"])
async def test_a_series_against_each_opponent(opponent):
    async with launch(CentipedeRequest({"two": "random"})) as user:
        await user.press("o")
        await user.fill(two=opponent, rounds="2")
        await user.until(lambda: user.page.series)
        await play_round(user, "p", "t")
        await user.see("took at node")
        assert ("on average" in user.text) == (opponent != "mystery")
        assert ("Mystery" in user.text) == (opponent == "mystery")
        await user.press("space")
        await play_round(user, "t")
        await user.see("Series over")
        series = user.page.series
        assert series.rounds[1].ending == 0 and series.players[1].name in user.text
        assert "lambda" in user.text.lower()


async def test_the_second_seat_a_friend_and_the_history():
    async with launch(CentipedeRequest({"two": "perfect", "turns": "2"})) as user:
        await user.press("b")
        await user.see("Agent took at node 1: Agent 1, You 0.")
        await user.press("o")
        await user.fill(turns="0")
        await user.see("from 1 to 500")
        await user.fill(one="person", turns="2")
        await user.settled()
        await user.click("p Pass")
        await user.see("P2: take 1 now")
        await user.press("p", "p", "p")
        await user.see("Everyone passed: P1 1, P2 1.")
    async with launch("centipede") as user:
        await user.press("h")
        await user.see("perfect, person")
        await user.press("escape", "x")
        await user.fill(player="=A1")
        await user.see("Saved")
        rows = list(csv.DictReader(Path("centipede.csv").read_text().splitlines()))
        assert [(row["name"], row["ending"]) for row in rows] == [("'=A1", "1"), ("'=A1", "5")]


async def test_induction_the_editor_and_the_normal_form():
    async with launch(CentipedeRequest({"two": "perfect", "turns": "2"})) as user:
        await user.press("w")
        await user.see("Node 4: taking pays P2 2; passing leads to the end and pays 1.")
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
        await user.see("Series over")
