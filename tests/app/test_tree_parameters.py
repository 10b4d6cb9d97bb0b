"""Parameters, rules and choices on the Trees screen."""

from pathlib import Path

import ccq_tui as ccq
from ccq_tui.app.requests import TreeRequest
from ccq_tui.app.trees.files import drafts
from tests.app.driver import launch

SHOP = b"Shop\n  Wait: 1, 1\n  Expand: Rival\n    Match: 2-k, 0\n    Hold: 5-k, 2"
LEADER = "x in 0..4; y in 0..4 knowing x; x*(a-x-y), y*(a-x-y); a = 8"


async def test_a_value_is_asked_for_nudged_swept_and_kept():
    async with launch("trees") as user:
        await user.paste(SHOP.decode())
        await user.see("What is k?")
        await user.fill(k="3")
        await user.see("Shop: Expand; Rival: Hold  2, 2")
        await user.press("greater_than_sign", "greater_than_sign")
        await user.see("Shop: Wait  1, 1  subgame perfect")
        assert user.fits() and drafts(user.app) == [f"{SHOP.decode()}\nk = 5\n"]
        await user.press("i")
        await user.see("k = 0, …, 3.5: Shop: Expand; Rival: Hold")


async def test_a_rule_opens_on_its_choices_and_is_edited_and_saved():
    async with launch(TreeRequest(ccq.game(LEADER))) as user:
        await user.see("3  2 ← played")
        await user.press("v")
        await user.see("Player 2 [x=0]")
        await user.press("v", "f")
        await user.fill(format=".svg")
        await user.see("Saved")
        assert "Player 2" in Path("tree-choices.svg").read_text()
        await user.press("n", "down", "down", "down", "end", "plus")
        await user.see("To mend")
        await user.press("backspace", "backspace", "6", "escape")
        await user.see("a = 6")
        await user.until(lambda: user.page.solution)
        await user.press("s")
        await user.fill()
        await user.until(Path("tree.rule").exists)
        await user.until(lambda: Path("tree.rule").stat().st_size)
        assert ccq.read_game("tree.rule") == ccq.game(LEADER, parameters={"a": 6})
    async with launch("trees") as user:
        await user.see("← played")
        await user.paste("x in 0..2; y in 0..2; x*y")
        await user.see("This rule is a table")


async def test_hiding_the_answers_hides_the_choices():
    async with launch(TreeRequest(ccq.game("second-price-private", parameters={"top": 1}))) as user:
        await user.see("x = v and y = w")
        assert "Ann's x" in user.text and user.fits()
        await user.press("h")
        await user.see("What do you predict?")
        assert "Ann's x" not in user.text
