import re
from pathlib import Path

import ccq_tui as ccq
from ccq_tui.app.requests import TreeRequest
from ccq_tui.app.trees.files import drafts
from ccq_tui.engine.catalogue.trees.efg import write_efg
from tests.app.driver import launch

THREE = """Ann
  Take: 1, 0
  Pass: Bob
    Take: 0, 2
    Pass: Ann
      Take: 3, 1
      Pass: 2, 4"""


def keys(text):
    return [{" ": "space", "\n": "enter", ":": "colon", ",": "comma"}.get(x, x) for x in text]


async def test_it_opens_on_entry_and_names_the_empty_threat():
    async with launch("trees") as user:
        await user.see("Entrant: In; Incumbent: Yield  2, 1  subgame perfect")
        assert "after In, Fight costs Incumbent 2" in user.text and user.fits()
        assert "━ Yield ━" in user.text
        await user.press("down")
        await user.see("━ Out ━")
        assert "╍ Fight ╍" in user.text
        await user.press("w")
        await user.see("would get 2 more by Yield than by Fight")


async def test_a_typed_tree_is_marked_mended_and_kept():
    async with launch("trees") as user:
        await user.press("i", "ctrl+a", "backspace", *keys("Al\nUp: 1, 2\nDown: Bo\nL: 3, 0\nR: 4"))
        await user.see("Line 5: 1 payoff for 2 players")
        await user.press("escape", "enter", *keys(", 1"), "escape")
        await user.see("Al: Down; Bo: R  4, 1  subgame perfect")
        await user.press("i", *keys("x"))
        await user.see("To mend")
    async with launch("trees") as user:
        assert user.page.editor.text.endswith("    R: 4, 1x")
        await user.press("g")
        await user.see("Yours: untitled")


async def test_pasting_in_the_editor_loses_nothing():
    async with launch(TreeRequest(b"Ann\n  Stop: 1, 1\n  Go: ")) as user:
        await user.see("To mend")
        await user.press("enter")
        await user.paste("Bob\n    u: 3, 2\n    d: 0, 0")
        await user.see("Ann: Go; Bob: u  3, 2")
        typed = user.page.editor.text
        await user.paste(write_efg(ccq.game("trust")))
        await user.see("Trust: 2 players")
        assert drafts(user.app) == [user.page.editor.text, typed]


async def test_a_new_tree_is_ready_to_type_over():
    async with launch("trees", size=(140, 40)) as user:
        await user.see("In pays 2")
        await user.press("g", "enter")
        await user.until(lambda: user.page.editor.has_focus)
        await user.press(*"eve")
        assert user.page.editor.text == "eve"


async def test_induction_steps_from_the_last_node_to_the_first():
    async with launch(TreeRequest(THREE.encode())) as user:
        await user.see("subgame perfect")
        await user.press("r")
        await user.see("Ann gets 3 by Take; 2 by Pass, and chooses Take")
        await user.press("right")
        await user.see("Bob gets 2 by Take; 1 by Pass")
        await user.press("right", "right")
        await user.see("step 3 of 3")
        await user.press("escape", "e")
        await user.see("Equilibria  Untitled game  3x2")


async def test_a_pasted_efg_folds_and_is_saved():
    async with launch("trees") as user:
        await user.paste(write_efg(ccq.game("kuhn-poker")))
        await user.see("The value to Ann is -1/18")
        await user.press("tab", "space")
        await user.see("▸ 57 nodes")
        await user.press("space", "right", "down", "end", "minus", "plus", "s")
        await user.fill(format=".efg")
        await user.see("Saved")
        assert ccq.read_game(next(Path().rglob("kuhn-poker.efg"))) == ccq.game("kuhn-poker")


async def test_three_players_get_verdicts_but_no_table():
    async with launch(TreeRequest("seltens-horse")) as user:
        await user.see("but not")
        assert "Three [called on]" in user.text
        await user.press("e")
        await user.see("A table needs two players")


async def test_poker_hides_the_other_card_until_the_round_ends():
    async with launch(TreeRequest("kuhn-poker")) as user:
        await user.see("The value")
        await user.press("y", "o")
        await user.fill(rounds="2")
        for _ in range(2):
            await user.see("Your move")
            assert user.text.count("▒ ? ▒") + user.text.count("│▒ ?") >= 1 and user.fits()
            while not user.page.series.round_over:
                await user.press("2")
            await user.see("on average")
            assert "?" not in "".join(user.lines[2:6])
            await user.press("space")
        await user.see("Series over")
        assert re.search(r"Par +0 ", user.text), user.text


async def test_the_lab_trains_cfr_on_the_tree():
    async with launch(TreeRequest("kuhn-poker")) as user:
        await user.see("The value")
        await user.press("t")
        await user.see("Lab  Kuhn poker")
        await user.press("t")
        await user.see("After 10,000 iterations", timeout=90)
        assert user.page.bench.trial.runs[0].exploitability < 1e-3 and user.fits()
