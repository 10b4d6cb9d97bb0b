"""Tables of three or more players, crowds and real numbers on the Equilibria screen."""

from pathlib import Path

import ccq_tui as ccq
from ccq_tui.app.requests import TableRequest
from tests.app.driver import launch


async def test_a_third_player_is_added_and_typed_in_a_slice_at_a_time():
    async with launch(TableRequest("0,0 0,0; 0,0 0,0")) as user:
        await user.press("#")
        await user.fill(size="2x2x0")
        await user.see("at least one strategy")
        await user.fill(size="2 x 2 x 2")
        await user.see("If Player 3 picks S1")
        await user.press(*"1,1,1")
        await user.press("}", "down", "right", *"4,5,6")
        await user.see("If Player 3 picks S2")
        await user.see("Down, Right, S2")
        game = user.page.analysis.game
        assert (game.cell(0, 0, 0), game.cell(1, 1, 1)) == ((1, 1, 1), (4, 5, 6))
        assert game.payoffs.sum() == 18 and user.fits()
        await user.click("Up, Left, S1")
        await user.see("If Player 3 picks S1")
        assert "↑100%" in user.text
        await user.press("r", "l")
        await user.fill(**{"player 3": "Cy", "player 31": "Stay"})
        await user.press("s")
        await user.fill()
        await user.see("Saved")
    saved = ccq.read_game("game.nfg")
    assert saved.cell(2, 1, 1) == (4, 5, 6) and saved.labels[2] == ("S1", "Stay")
    async with launch("equilibria") as user:
        await user.see("If Cy picks S1")


async def test_a_crowd_grows_and_is_pictured_swept_and_played():
    async with launch(TableRequest("volunteers-dilemma")) as user:
        await user.see("≈0.1591")
        await user.press(">")
        await user.see("6 players")
        await user.see(f"≈{1 - 0.5 ** (1 / 5):.4f}")
        await user.press("5")
        await user.see("comes from a rule")
        await user.press("f")
        await user.fill()
        await user.see("Saved")
        assert "<svg" in next(Path().glob("*.svg")).read_text()
        await user.press("i")
        await user.see("What if")
        await user.press("escape", "y")
        await user.until(lambda: len(getattr(user.page, "series", None).entrants) == 6)


async def test_a_rule_in_real_numbers_is_started_refused_mended_and_made_a_tree():
    async with launch("equilibria") as user:
        await user.press("n")
        await user.click("Real numbers")
        await user.fill()
        await user.see("x = a/3")
        assert "x = 40, y = 40" in user.text and user.fits()
        await user.press("n")
        await user.fill(payoff0="x^3*y - a")
        await user.see("quadratic")
        await user.press("u")
        await user.see("x = 40, y = 40")
        await user.press("n")
        await user.fill(range0="x in 0..2", range1="y in 0..2 knowing x")
        await user.see("Trees")
        await user.see("[x=2]")
