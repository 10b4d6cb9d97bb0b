from pathlib import Path

import numpy as np
import pytest

from ccq_tui.app.requests import ArenaRequest, TableRequest
from tests.app.driver import launch


async def test_patience_follows_the_chosen_cell_and_the_population_its_nudges():
    async with launch("arena") as user:
        await user.click("Patience")
        await user.see("at least 1/2")
        assert "(5 - 3)/(5 - 1) = 1/2" in user.text
        await user.press("right")
        await user.see("No patience")
        await user.press("tab")
        await user.see("Generation")
        await user.until(lambda: user.page.pane.ready)
        await user.press(*["up"] * 10)
        await user.see("to 100%")
        await user.press(*"<" * 10)
        await user.see("to 0%")


async def test_dynamics_are_paused_stepped_restarted_by_a_click_and_saved():
    async with launch(ArenaRequest("stag-hunt")) as user:
        await user.press("shift+tab")
        await user.see("Step ")
        await user.press("space")
        pane = user.page.pane
        steps = pane.found.steps
        await user.press("right")
        assert pane.found.steps == steps + 4 and "paused" in user.text and user.fits()
        await user.pilot.click(offset=(36, 6))
        await user.until(lambda: pane.found.trail[0].mixes[0][0] > 0.85)
        await user.see("settles near Nash: both Stag")
        await user.press("w")
        await user.see("is invaded by")
        await user.press("escape", "up")
        await user.see("What the average play pays")
        await user.until(lambda: pane.found.rule == "regret-matching")
        await user.press("f")
        await user.fill()
        await user.until(Path("stag-hunt-regret-matching.svg").exists)


@pytest.mark.parametrize("game", ["cournot", "0,0 0,0 0,0"])
async def test_every_tab_takes_a_large_table_and_a_degenerate_one(game):
    async with launch(ArenaRequest(game)) as user:
        for key, text in (("y", "Your move"), ("r", "a round")):
            await user.press(key)
            await user.see(text)
            await user.press("escape")
        for text in ("sustainable", "lead", "Step "):
            await user.see(text)
            await user.press("tab")
        assert np.isfinite(user.page.panes[-1].found.joint).all()


async def test_equilibria_opens_the_arena_and_the_arena_the_lab():
    async with launch(TableRequest("prisoners-dilemma")) as user:
        await user.press("t")
        await user.see("Arena  Prisoners' dilemma")
        await user.press("t", "enter")
        await user.see("Lab  Prisoners' dilemma, repeated")


async def test_a_bad_count_of_populations_is_refused_under_any_rule():
    async with launch("arena") as user:
        await user.press("shift+tab", "l", "o")
        await user.fill(populations="x")
        await user.see("! Populations")


async def test_a_table_that_is_cut_down_says_so():
    async with launch(ArenaRequest("cournot")) as user:
        await user.press("r")
        await user.see("The classic strategies play no other")


async def test_a_rule_that_was_left_while_it_loaded_is_loaded_on_return():
    async with launch(ArenaRequest("stag-hunt")) as user:
        await user.press("shift+tab")
        await user.see("Step ")
        pane = user.page.pane
        pane.do_rule()
        user.page.action_tab(1)
        await user.press("shift+tab")
        await user.until(lambda: pane.found.rule == pane.rule != "replicator")
