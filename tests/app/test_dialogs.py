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
        await user.see("› Extra")
        await user.press("7")
        await user.click("Enter OK")
    assert answers == [{"name": "old", "size": "l", "extra": "7"}]


async def test_a_long_form_scrolls_to_its_field_in_a_small_terminal():
    async with launch("lab", size=(60, 10)) as user:
        await user.press("o", "up")
        await user.see("› Updates kept")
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
    async with launch("equilibria") as user:
        await user.press("ctrl+o")
        style = Style.from_meta({"option": 9})
        click = events.Click(None, 0, 0, 0, 0, 1, False, False, False, style=style)
        user.page.query_one("Listing").post_message(click)
        await user.pilot.pause()
        assert "Open a game" in user.text and user.app.is_running


async def test_keys_that_arrive_together_take_effect_in_order():
    async with launch() as user:
        await user.burst(*"3lRoc", "left", "X", "home", "Y", "tab", *"Cr", "enter", "7")
        sheet = user.page.editor.sheet
        assert sheet.labels[0] == ("YRoXc", "Cr") and sheet.cells[0][0] == ("7", "-10")
        await user.burst("ctrl+p", *"addarow", "enter", "5")
        assert user.page.editor.sheet.cells[1][0] == ("5", "0")


async def test_the_end_of_a_long_value_stays_in_sight():
    async with launch("equilibria") as user:
        await user.press("s")
        await user.paste("a" * 90)
        await user.press(*"end")
        await user.see("aaend")


async def test_a_pasted_distribution_may_have_several_lines():
    async with launch("equilibria") as user:
        await user.press("k")
        await user.fill(joint="0\t1/2\r\n1/2\t0\r\n")
        await user.see("✓ A correlated equilibrium")


async def test_a_short_terminal_shows_the_field_and_its_error():
    async with launch("lab") as user:
        await user.press("r", "up", "up", "up")
        await user.pilot.resize_terminal(60, 10)
        await user.see("› Initial Q")
        await user.press("x", "enter")
        await user.see("! Initial")
        assert "› Initial Q" in user.text and "Enter OK" in user.text


async def test_a_failed_save_comes_back_to_what_was_typed(tmp_path):
    async with launch("equilibria") as user:
        await user.press("s")
        await user.fill(file="mine", folder="missing")
        await user.see("! Cannot write")
        await user.fill(folder=".")
        await user.until((tmp_path / "mine.nfg").exists)


DIALOGS = {
    None: "o",
    "centipede": "o g r x",
    "soccer": "o g w l",
    "equilibria": "g w k l s ctrl+o",
    "lab": "o g",
    "tournament": "o g",
    "challenges": "g x ctrl+o",
    "practice": "g x",
}


@pytest.mark.parametrize("size", [(80, 24), (120, 36)])
@pytest.mark.parametrize("page", DIALOGS)
async def test_every_dialog_fits_with_its_way_out_in_sight(page, size):
    async with launch(page, size=size) as user:
        for key in DIALOGS[page].split():
            await user.press(key)
            await user.see(" Esc C")
            assert user.fits() and not user.page.query_one("#dialog").max_scroll_y, user.text
            await user.press("escape")


async def test_a_long_text_goes_on_arriving_after_it_was_covered():
    async with launch() as user:
        reader = Reader("Long", (Text(str(n)) for n in range(300)))
        user.app.push_screen(reader)
        await user.app.push_screen(Form("Ask", FIELDS, print))
        await user.press("escape")
        await user.until(lambda: reader.query_one("VerticalScroll").virtual_size.height == 300, 10)


async def test_page_keys_are_safe_in_a_forms_list_with_no_room():
    async with launch(size=(24, 6)) as user:
        await user.press("o", "space", "down", "pagedown", "pageup")
        assert user.app.is_running and not user.page.focused.scrollable_content_region.area
