import time

import pytest
from rich.style import Style
from rich.text import Text
from textual import events

from ccq_tui.app.shared.fields import Field
from ccq_tui.app.shared.files import ask_to_save
from ccq_tui.app.shared.form import Form
from ccq_tui.app.shared.lists import Option
from ccq_tui.app.shared.reader import Reader
from tests.app.driver import launch

FIELDS = [
    Field("name", "Name", "old"),
    Field("size", "Size", "s", [Option("s", "Small"), Option("l", "Large")]),
    Field("extra", "Extra", "kept", when=lambda values: values["size"] == "l"),
]


async def test_a_form_keeps_each_fields_typing_as_the_keys_move_among_them():
    answers = []
    async with launch() as user:
        await user.app.push_screen(Form("Ask", FIELDS, answers.append))
        await user.press(*"[/]", "down")
        assert "[/]" in user.text and "› Size" in user.text and "Extra" not in user.text
        await user.press("right", "tab", "end", "!", "down", "end", "x", "enter")
    assert answers == [{"name": "[/]x", "size": "l", "extra": "kept!"}]


async def test_a_form_by_mouse():
    answers = []
    async with launch() as user:
        await user.app.push_screen(Form("Ask", FIELDS, answers.append))
        for text in ("Small", "Large", "Extra"):
            await user.click(text)
        await user.press("7")
        await user.click("Enter OK")
    assert answers == [{"name": "old", "size": "l", "extra": "7"}]


async def test_a_long_form_scrolls_to_its_field_in_a_small_terminal():
    async with launch("lab", size=(60, 10)) as user:
        await user.press("o", "up")
        await user.see("› Against")
        await user.press("down")
        await user.see("› Steps")


async def test_a_long_text_arrives_whole():
    async with launch() as user:
        await user.app.push_screen(Reader("Long", (Text(f"[{n}]") for n in range(300))))
        await user.see("[0]")
        await user.until(lambda: user.page.query_one("VerticalScroll").virtual_size.height == 300)
        await user.press("end")
        await user.see("[299]")
        assert "Esc Close" in user.text and user.fits()


async def test_the_screen_beneath_a_dialog_shows_and_follows_a_resize():
    async with launch("equilibria") as user:
        await user.press("k")
        await user.pilot.resize_terminal(140, 40)
        await user.until(lambda: "Traffic light" in user.lines[0] and "f1 Help" in user.lines[39])


async def test_a_slow_save_leaves_the_screen_free_and_outlasts_quitting(tmp_path):
    def content(_):
        while app.is_running:
            time.sleep(0.01)
        return "all of it"

    async with launch() as user:
        ask_to_save(app := user.app, "Save", "slow", content)
        await user.fill()
        await user.press("3")
        await user.see("Traffic light")
    await user.until((tmp_path / "slow.csv").exists)
    assert (tmp_path / "slow.csv").read_text() == "all of it"


async def test_a_click_on_a_line_that_has_gone_is_ignored():
    async with launch() as user:
        await user.press("ctrl+p", *"quit")
        style = Style.from_meta({"option": 9})
        click = events.Click(None, 0, 0, 0, 0, 1, False, False, False, style=style)
        user.page.query_one("Listing").post_message(click)
        await user.pilot.pause()
        assert "Commands" in user.text and user.app.is_running


DIALOGS = {
    None: "o ctrl+p",
    "centipede": "o g h x",
    "soccer": "o g w",
    "equilibria": "g w k l s ctrl+o",
    "lab": "o g",
    "tournament": "o g",
}


@pytest.mark.parametrize("size", [(80, 24), (120, 36)])
@pytest.mark.parametrize("page", DIALOGS)
async def test_every_dialog_fits_with_its_way_out_in_sight(page, size):
    async with launch(page, size=size) as user:
        for key in DIALOGS[page].split():
            await user.press(key)
            await user.see("  Esc C")
            assert user.fits() and not user.page.query_one("#dialog").max_scroll_y, user.text
            await user.press("escape")
