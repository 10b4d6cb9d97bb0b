from pathlib import Path

import numpy as np

from ccq_tui.app.requests import ArenaRequest, TableRequest
from tests.app.driver import launch


async def test_running_the_light_crashes():
    async with launch("equilibria") as user:
        await user.click("fairest")
        await user.press("y")
        await user.see("The referee whispers")
        bout = user.page.pane.bout
        while bout.advice == "Go":
            await user.press("1")
        await user.press("1")
        await user.see("Ouch! The other was told Go")
        assert "Disobeying has cost you 11." in user.text and user.fits()
        await user.press(*"2" * 9)
        await user.see("This advice is a correlated")


async def test_a_series_against_a_chosen_opponent_and_one_between_two_people():
    async with launch(ArenaRequest("prisoners-dilemma", {"opponent": "tit-for-tat"})) as user:
        await user.see("Your move")
        await user.press("o")
        await user.fill(rounds="3")
        await user.see("Round 1/3")
        await user.press("down", "enter", "1", "1")
        await user.see("totals 11 on average")
        assert "You 8 : Tit for tat 8" in user.text
        await user.press("o")
        await user.fill(opponent="person", referee="own", joint="1 1")
        await user.see("Give 4 probabilities")
        await user.fill(joint="0 1; 0 0")
        for name, told in (("Row", "Stay silent"), ("Column", "Confess")):
            await user.see(f"Only {name} should look")
            assert "whispers" not in user.text
            await user.press("enter")
            await user.see(f"“{told}”")
            await user.press("1")
        await user.see("Round 2/3")


async def test_a_strategy_of_your_own_enters_the_tournament_and_is_kept():
    async with launch("arena") as user:
        await user.press("tab")
        await user.see("Grim wins")
        await user.press("]", "<", "m")
        await user.fill(name="Kind [b]", **{"If neither did": "2"})
        await user.see("from 0 to 1")
        await user.fill(**{"If neither did": "1/2"})
        await user.see("Kind [b], against each")
        assert "chance 0.99, noise 0.01" in user.text and user.fits()
        await user.press("x")
        await user.fill()
        await user.see("Saved")
        assert "Kind [b]" in Path("prisoners-dilemma-tournament.csv").read_text()
    async with launch("arena") as user:
        await user.press("tab")
        await user.click("Kind [b]")
        await user.press("delete", "y")
        await user.until(lambda: len(user.page.pane.league.names) == 15)
        await user.press("t", "enter")
        await user.see("Lab  Prisoners' dilemma, repeated")


async def test_patience_follows_the_chosen_cell_and_the_population_its_nudges():
    async with launch("arena") as user:
        await user.click("Patience")
        await user.see("at least 1/2")
        assert "(5 - 3)/(5 - 1) = 1/2" in user.text
        await user.press("right")
        await user.see("No patience")
        await user.press("tab")
        await user.see("Generation", timeout=60)
        await user.until(lambda: user.page.pane.population)
        await user.press(*["up"] * 10)
        await user.see("to 100%")
        await user.press(*"<" * 10)
        await user.see("to 0%")


async def test_dynamics_are_paused_stepped_restarted_by_a_click_and_saved():
    async with launch(ArenaRequest("stag-hunt")) as user:
        await user.press("shift+tab")
        await user.see("Step ", timeout=60)
        await user.press("space")
        pane = user.page.pane
        steps = pane.dynamics.steps
        await user.press("right")
        assert pane.dynamics.steps == steps + 4 and "paused" in user.text and user.fits()
        await user.pilot.click(offset=(36, 6))
        await user.until(lambda: pane.dynamics.trail[0].mixes[0][0] > 0.85)
        await user.see("settles near Nash: both Stag")
        await user.press("w")
        await user.see("is invaded by")
        await user.press("escape", "up")
        await user.see("What the average play pays")
        await user.until(lambda: pane.dynamics.rule == "regret-matching")
        await user.press("f")
        await user.fill()
        await user.until(Path("stag-hunt-regret-matching.svg").exists)


async def test_every_tab_takes_a_large_table_and_a_degenerate_one():
    for game in ("cournot", "0,0 0,0 0,0"):
        async with launch(TableRequest(game)) as user:
            await user.see("Nash")
            await user.press("y")
            for text in ("Your move", "Score a round", "sustainable", "lead", "Step "):
                await user.settled()
                await user.see(text, timeout=60)
                await user.press("tab")
            assert np.isfinite(user.page.panes[-1].dynamics.joint).all()


async def test_a_move_that_is_a_number_is_typed_and_a_series_is_not_dropped_unasked():
    async with launch(ArenaRequest("x in 0..30; y in 0..30; x*(40-x-y)")) as user:
        await user.see("Type a move")
        await user.press("2", "2", "enter", "1", "0", "enter", "9", "7", "enter")
        bout = user.page.pane.bout
        assert [x.played[0] for x in bout.rounds] == [22, 10, 7]
        await user.press("r")
        await user.see("That ends this series")
        await user.press("escape")
        assert user.page.pane.bout is bout


async def test_a_bad_count_of_populations_is_refused_under_any_rule():
    async with launch("arena") as user:
        await user.press("shift+tab", "l", "o")
        await user.fill(populations="x")
        await user.see("! Populations")


async def test_a_table_that_is_cut_down_says_so():
    async with launch(ArenaRequest("cournot")) as user:
        await user.press("tab")
        await user.see("Score a round, with 2 moves only")
