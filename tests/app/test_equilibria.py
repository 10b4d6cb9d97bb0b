import sqlite3
from pathlib import Path

import numpy as np
import pytest

from ccq_tui import MatrixGame, read_game
from ccq_tui.app.requests import TableRequest
from tests.app.driver import key_event, launch


async def test_typing_a_game_shows_exact_answers_and_half_a_number_loses_nothing():
    async with launch("equilibria") as user:
        await user.see("Both: 4/15 Go")
        await user.press(*"1/")
        await user.see("'1/' is not finished")
        assert "1/!" in user.text and "Nash equilibria" not in user.text
        await user.press(
            *"3,-2.5", "tab", "0", "right", "0", "down", "1", "left", "1", "left", "0", "left", "0"
        )
        await user.see("1 Nash equilibrium")
        assert user.page.editor.sheet.cells == (
            (("1/3", "-2.5"), ("0", "0")),
            (("0", "0"), ("1", "1")),
        )
        await user.press("escape")
        assert user.page.editor.sheet.cells[1][0] == ("1", "0")


async def test_presets_continua_working_and_pictures():
    async with launch("equilibria") as user:
        await user.press("a", "a", "w")
        await user.see("so q = 4/15")
        await user.press("escape", "d")
        await user.see("≈0.2667 Go")
        await user.press("d")
        await user.click("each its own")
        assert user.page.results.chosen.joint == ((1, 0), (0, 0)) and "↑100%" in user.text
        await user.press("v")
        await user.see("Payoff plane")
        await user.press("v")
        await user.see("p=4/15, q=4/15")
        await user.press("v", "g")
        await user.click("Market entry")
        await user.see("with any probability from")


async def test_rows_columns_names_nudges_and_undo():
    async with launch("equilibria") as user:
        start = user.page.editor.sheet
        await user.press("]", "]", "[")
        assert user.page.analysis.game.cell(0, 0)[0] == -9
        await user.press("r")
        await user.click("c+")
        await user.see("3x3")
        await user.press("l")
        await user.fill(row1="[/]", column1="\x1b[2J", title="[b]50%_&")
        await user.settled()
        assert "[b]50%_&" in user.lines[0] and "[/]" in user.text and "\x1b" not in user.text
        await user.press("R", "C", *"u" * 8)
        assert user.page.editor.sheet == start
        await user.press("U")
        assert user.page.editor.sheet.cells[0][0][0] == "-9"


async def test_paste_check_save_and_open():
    async with launch("equilibria") as user:
        await user.paste("1,1 oops")
        await user.see("'oops' is not a pair")
        await user.paste("1\t-1\n-1\t1")
        await user.press("y")
        await user.see("Row: 1/2 Up")
        await user.press("k")
        await user.fill(joint="3/4 1/4")
        await user.see("It is sure of -1/2 on average")
        await user.press("k")
        await user.fill(joint="1 1 1")
        await user.see("Give 4 probabilities")
        await user.fill(joint="1 0; 0 0")
        await user.see("Column, told Left, gains 2")
        Path("game.csv").write_text("mine")
        await user.press("s")
        await user.fill(format=".csv")
        await user.see("already exists")
        await user.press("n")
        await user.see("Format            CSV")
        assert Path("game.csv").read_text() == "mine"
        await user.press("enter")
        await user.see("already exists")
        await user.press("y")
        await user.see("Saved")
        assert read_game("game.csv") == user.page.analysis.game
        await user.press("r", "ctrl+o")
        await user.see("game.csv")
        await user.press(*"gone", "enter")
        await user.see("Cannot read")
        await user.press("up", "enter")
        await user.see("Untitled game  2x2")


async def test_the_table_survives_quitting_and_choosing_another():
    async with launch("equilibria") as user:
        await user.press(*"12/")
    async with launch("equilibria") as user:
        assert user.page.editor.sheet.cells[0][0][0] == "12/"
    async with launch(TableRequest("chicken")) as user:
        await user.press("g")
        await user.click("12/,-10")
        await user.see("'12/' is not finished")


async def test_slow_answers_can_be_stopped_and_never_arrive_stale():
    large = MatrixGame.of(*np.random.default_rng(0).integers(0, 100, (2, 16, 16)))
    async with launch("equilibria") as user:
        user.app.open(TableRequest(large))
        await user.see("Finding Nash")
        assert "Go, Stop" not in user.text
        job = user.page.job
        await user.press("space")
        await user.see("Stopped")
        await user.until(lambda: not job.thread.is_alive())
        await user.press("space")
        job = user.page.job
        await user.press("u")
        await user.until(lambda: not job.thread.is_alive())
        await user.settled()
        assert "3 Nash equilibria" in user.text


async def test_keys_that_arrive_together_keep_their_order():
    async with launch("equilibria") as user:
        for character in "3,4,0,5,5,0,1,1]":
            user.app.post_message(key_event(character))
        await user.until(lambda: user.page.editor.sheet.cells[1][1] == ("1", "2"))
        assert user.page.editor.sheet.cells[0] == (("3", "4"), ("0", "5"))


async def test_both_columns_of_a_2x2_game_show_whatever_the_payoffs():
    async with launch(TableRequest("prisoners-dilemma")) as user:
        await user.press(*"3000000001", "tab")
        assert "Confess" in user.lines[5] and "≈3e9" in user.text


async def test_a_game_brought_by_another_screen_does_not_displace_your_own():
    async with launch("equilibria") as user:
        await user.press("7")
        user.app.open(TableRequest("chicken"))
        await user.see("Chicken")
    async with launch("equilibria") as user:
        assert user.page.editor.sheet.cells[0][0][0] == "7"


async def test_a_double_click_on_a_folder_opens_it_once():
    for name in "abc":
        Path(name).mkdir()
    async with launch("equilibria") as user:
        await user.press("ctrl+o", "down", "down")
        listing = user.page.query_one("Listing")
        listing.action_select()
        listing.action_select()
        await user.until(lambda: listing.option_count == 1)
        await user.pilot.pause()
        assert "Open a game" in user.text


@pytest.mark.parametrize("formula", ["(V-C)/2", "=V - C", "2R", "3-c*r", "b-c", "=min(a, 2)"])
async def test_a_formula_stays_in_its_cell(formula):
    async with launch("equilibria") as user:
        await user.press(*formula)
        sheet = user.page.editor.sheet
        assert sheet.shape == (2, 2) and sheet.cells[0][0] == (formula, "-10")
        await user.see("has no value")


async def test_the_keypad_under_the_kitty_protocol():
    async with launch("equilibria") as user:
        await user.burst("subtract", "1", "decimal", "5", "separator", "1", "divide", "3")
        assert user.page.editor.sheet.cells[0][0] == ("-1.5", "1/3")


async def test_a_quoted_path_opens_and_the_screen_says_what_was_read():
    Path("my game.txt").write_text("In Out\nGo 1,2 3,4\nWait 5,6 7,8\nSource: a lecture")
    async with launch("equilibria") as user:
        await user.press("ctrl+o")
        await user.paste(f'"{Path("my game.txt").absolute()}"')
        await user.press("enter")
        await user.see("Read 2x2: Go, Wait against In, Out.")
        assert "Skipped Line 4: 'Source: a lecture'" in user.text


async def test_an_edit_made_while_the_store_is_locked_is_there_next_time(home):
    async with launch("equilibria") as user:
        other = sqlite3.connect(home / "store.sqlite")
        other.execute("BEGIN EXCLUSIVE")
        await user.press("7")
    other.close()
    async with launch("equilibria") as user:
        assert user.page.editor.sheet.cells[0][0][0] == "7"


async def test_a_command_with_no_use_here_is_not_typed_into_the_table():
    async with launch("equilibria") as user:
        before = user.page.editor.sheet
        await user.press("i", "p", "o", ">")
        assert user.page.editor.sheet == before
