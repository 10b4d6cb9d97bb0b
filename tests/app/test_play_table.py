import re

import ccq_tui as ccq
from ccq_tui.app.requests import PlayRequest
from tests.app.driver import launch


async def test_running_the_light_crashes():
    async with launch("equilibria") as user:
        await user.click("fairest")
        await user.press("y")
        await user.see("The referee whispers")
        series = user.page.series
        while series.advice == "Go":
            await user.press("1", "space")
        await user.press("1")
        await user.see("Ouch! The other was told Go")
        assert "Disobeying has cost you 11." in user.text and user.fits()
        while not series.finished:
            await user.burst("space", "2")
        await user.press("space")
        await user.see("This advice is a correlated")


async def test_a_series_against_a_chosen_opponent_and_one_between_two_people():
    async with launch(
        PlayRequest(ccq.game("prisoners-dilemma"), ("person", "tit-for-tat"))
    ) as user:
        await user.see("Your move")
        await user.press("o")
        await user.fill(rounds="3")
        await user.see("Round 1/3")
        await user.press("down", "enter", "1", "1", "space")
        await user.see("Series over")
        assert re.search(r"Par +11 ", user.text)
        assert "You 8 : Tit for tat 8" in user.text
        await user.press("o")
        await user.fill(**{"seat 1": "person"}, referee="own", joint="1 1")
        await user.see("Give 4 probabilities")
        await user.fill(joint="0 1; 0 0")
        for name, told in (("Row", "Stay silent"), ("Column", "Confess")):
            await user.see(f"Only {name} should look")
            assert "whispers" not in user.text
            await user.press("enter")
            await user.see(f"“{told}”")
            await user.press("1")
        await user.press("space")
        await user.see("Round 2/3")


async def test_a_move_that_is_a_number_is_typed_and_a_series_is_not_dropped_unasked():
    async with launch(PlayRequest(ccq.game("x in 0..30; y in 0..30; x*(40-x-y)"))) as user:
        await user.see("Type a move")
        await user.press("2", "2", "enter", "1", "0", "enter", "9", "7", "enter")
        series = user.page.series
        assert [x.played[0] for x in series.endings] == [22, 10, 7]
        await user.press("r")
        await user.see("That ends this series")
        await user.press("escape")
        assert user.page.series is series
