"""Formulas, rules, large tables and hidden answers on the Equilibria screen."""

from pathlib import Path

import numpy as np

import ccq_tui as ccq
from ccq_tui.app.requests import TableRequest
from ccq_tui.engine.table import finder
from ccq_tui.storage import store
from tests.app.driver import key_event, launch


async def type_in(user, text):
    for character in text:
        user.app.post_message(key_event(character))
    await user.burst()


async def test_an_unknown_name_is_asked_for_and_a_nudge_moves_every_answer():
    async with launch(TableRequest("chicken")) as user:
        await type_in(user, "=6 + rush,")
        await user.see("What is rush?")
        await user.fill(rush="1/0")
        await user.see("divides by zero")
        await user.fill(rush="0")
        await user.see("Both: 2/3 Swerve")
        await type_in(user, ">>")
        await user.see("1 Nash equilibrium")
        assert "rush = 2" in user.text and "8*" in user.text and user.fits()
    async with launch("equilibria") as user:
        await user.see("rush = 2")
        await user.press("[", "[")
        await user.see("3 Nash equilibria")


async def test_a_pasted_matrix_of_formulas_asks_what_it_is_and_then_for_each_value():
    async with launch("equilibria") as user:
        await user.paste("\tC\tD\nC\tb-c\t-c\nD\tb\t0")
        await user.press("s")
        await user.see("What is b?")
        await user.press("3", "enter", "1", "enter")
        await user.see("b = 3")
        assert user.page.analysis.game.payoffs[0] == ((2, -1), (3, 0))


async def test_what_if_states_the_regimes_and_exports():
    async with launch(TableRequest("hawk-dove")) as user:
        await user.press("h", "i")
        await user.see("answers are hidden")
        user.app.clear_notifications()  # It would cover the regimes for five seconds.
        await user.press("h", "p", "i")
        await user.see("C < 4: both Hawk.")
        await user.see("Hawk with chance 4/C")
        assert user.fits()
        await user.press("v", "o")
        await user.fill(range="1..8 step 7")
        await user.settled()
        await user.press("x")
        await user.fill()
        await user.see("Saved")
        assert (
            Path("hawk-and-dove-sweep.csv").read_text().splitlines()[-1]
            == "8.0,0.5,0.5,1.0,1.0,True"
        )
        await user.press("p")
        await user.see("V > 6: both Hawk.")


async def test_a_rule_is_mapped_zoomed_nudged_and_edited():
    async with launch(TableRequest("cournot")) as user:
        await user.see("33, 34")
        assert "Row's payoff, and best replies" in user.text and user.fits()
        await user.press("z")
        await user.see("1122*")
        await user.press("5")
        await user.see("comes from a rule")
        await user.press("z", "[")
        await user.see("1056 1122")
        await user.press("n")
        await user.fill(payoff0="x*(a - x - y) - fee")
        await user.see("What is fee?")
        await user.fill(fee="89")
        await user.see("1000 1000")
        await user.press("s")
        await user.fill()
        await user.see("Saved")
        assert ccq.read_game("cournot.rule").sheet.settings == ["a = 99", "fee = 89"]


async def test_a_symmetric_game_is_typed_or_pasted_as_one_matrix():
    dilemma = ccq.game("prisoners-dilemma").payoffs
    async with launch("equilibria") as user:
        await user.press("g", "down", "down", "enter")
        await type_in(user, "3,0,5,1")
        assert user.page.analysis.game.payoffs == dilemma
        await user.press("tab", "r")
        await user.see("3x3, symmetric")
        await user.paste("3 0\n5 1")
        await user.press("s")
        await user.see("Read 2x2")
        assert user.page.analysis.game.payoffs == dilemma


async def test_hidden_answers_give_nothing_away():
    async with launch(TableRequest("prisoners-dilemma")) as user:
        await user.press("h", "w")
        await user.see("What do you predict?")
        assert not any(x in user.text for x in ("5*", "100%", "Both confess", "pays 1", "Nash e"))
        await user.press("h")
        await user.see("1 Nash equilibrium")


async def test_a_search_that_stops_goes_on_with_space(monkeypatch):
    rng = np.random.default_rng(0)
    while ccq.solve(game := ccq.MatrixGame.of(*rng.integers(0, 999, (2, 110, 110)))).pure:
        continue
    monkeypatch.setattr(finder, "_WORK", 0)
    async with launch(TableRequest(game)) as user:
        await user.see("Space goes on looking")
        monkeypatch.setattr(finder, "_WORK", 10**10)
        await user.press("space")
        await user.see("Nash: at least 1")
        await user.press("z", "7")
        await user.see("10,000 cells can be edited")


async def test_both_pictures_are_saved():
    async with launch(TableRequest("chicken")) as user:
        for picture, form in (("plane", ".png"), ("replies", ".svg")):
            await user.press("f")
            await user.fill(format=form, picture=picture)
            await user.until(Path(f"chicken{form}").exists)
        await user.until(lambda: b"</svg>" in Path("chicken.svg").read_bytes())
        assert Path("chicken.png").read_bytes().startswith(b"\x89PNG")


async def test_a_draft_of_version_1_opens_whole():
    cells, labels = [[["1", "2/"], ["3", "4"]]], [["A"], ["B", "C"]]
    store.save_draft(
        "old",
        {"cells": cells, "labels": labels, "players": ["P", "Q"], "title": "Old", "story": ""},
    )
    async with launch("equilibria") as user:
        await user.see("Old  1x2")
        assert user.page.editor.sheet.cells == ((("1", "2/"), ("3", "4")),)


async def test_the_tools_on_a_frame_work_by_mouse():
    async with launch("equilibria") as user:
        await user.paste("V,1 0,0; 0,0 1,2; V=5")
        first = user.page.results.chosen.key
        await user.click("A choose")
        assert user.page.results.chosen.key != first
        await user.click("a A choose")
        assert user.page.results.chosen.key == first
        for tool, value in (("< > nudge", 4), ("> nudge", 5), ("u undo", 4)):
            await user.click(tool)
            assert user.page.analysis.game.cell(0, 0) == (value, 1)
        for tool, shape in (("r+", (3, 2)), ("c+", (3, 3)), ("R-", (2, 3)), ("C-", (2, 2))):
            await user.click(tool)
            assert user.page.editor.sheet.shape == shape
