import asyncio
import gc
import inspect
import pkgutil
import re
from importlib import import_module

import pytest
from textual import events
from textual.message_pump import MessagePump

import ccq_tui.app
from ccq_tui.app.app import CcqApp
from ccq_tui.app.loading import PAGES, page_class
from ccq_tui.app.requests import TableRequest
from ccq_tui.app.shared.drawing import Drawing
from ccq_tui.app.shared.shell import Notice
from ccq_tui.engine.teaching.course import built_in
from tests.app.driver import launch


@pytest.mark.parametrize("size", [(80, 24), (200, 50)])
async def test_every_screen_opens_fits_has_help_and_goes_back(size):
    async with launch(size=size) as user:
        for key, name in zip("1234567cp", [x for x in PAGES if x != "play"], strict=True):
            await user.press(key)
            await user.settled()
            assert user.lines[0].startswith(f" {name.title()} ") and user.fits()
            assert user.app.focused or not user.page.AUTO_FOCUS
            assert "f1 Help" in user.lines[-1] and "esc Back" in user.lines[-1]
            await user.press("f1")
            await user.see(f"Help: {name.title()}")
            assert user.fits()
            await user.press("escape", "escape")
            await user.see("A game-theory playground")


async def test_home_by_arrows_and_by_mouse():
    async with launch() as user:
        await user.press("right", "right", "enter")
        await user.see("Traffic light")
        await user.click("Back")
        await user.click("growing pot")
        await user.see("doubling payoffs")
        await user.press("escape", "down", "enter")
        await user.see("Press Enter to play")


async def test_the_palette_reaches_a_screens_actions():
    async with launch(TableRequest("hawk-dove")) as user:
        offered = "\n".join(command.title for command in user.app.get_system_commands(user.page))
        assert all((x.tooltip in offered) != ("slice" in x.action) for x in user.page.BINDINGS)
        await user.press("ctrl+p", *"add a row")
        await user.see("Add a row  (r)")
        await user.press("enter")
        await user.see("3x2")
        await user.press("ctrl+p", *"zzz")
        await user.see("No matches")
        await user.press("ctrl+u", *"go lab")
        await user.click("Go to Lab")
        await user.see("Tick learners")


async def test_a_new_theme_reaches_screens_that_are_out_of_sight():
    async with launch("soccer") as user:
        dark = user.page.query_one("#top").styles.background
        await user.press("escape", "o")
        await user.fill(theme="ccq-light")
        await user.press("2")
        assert user.page.query_one("#top").styles.background.brightness > 0.5 > dark.brightness


async def test_a_screen_fits_a_terminal_that_was_resized_behind_its_back():
    async with launch("equilibria") as user:
        await user.press("escape")
        await user.pilot.resize_terminal(200, 50)
        await user.press("3")
        await user.see("Best responses")
        assert "Payoff plane" in user.text and user.fits()


async def test_repainting_changed_lines_leaves_nothing_stale():
    async with launch("equilibria", size=(120, 36)) as user:
        for key in ["]", "a", "right", "5", "r", "u", "d", "A"]:
            await user.press(key)
            await user.settled()
            patched = user.text
            for drawing in user.page.query(Drawing):
                drawing.refresh()
            await user.pilot.pause()
            assert user.text == patched


@pytest.mark.parametrize("delay", [0, 0.02, 0.05, 0.1])
async def test_quitting_while_screens_are_loading(delay):
    app = CcqApp()
    async with app.run_test():
        await asyncio.sleep(delay)
        app.exit()
    assert app.return_code == 0 and gc.isenabled()


@pytest.mark.parametrize("title", ["Two pigs", "Change the deal", "Unbeatable"])
async def test_a_challenge_keeps_its_title_on_any_screen(title):
    place = [x.title for x in built_in().challenges].index(title)
    async with launch("challenges") as user:
        await user.burst(*["down"] * place, "enter")
        await user.see("your prediction")
        await user.press("1")
        await user.until(lambda: user.page.assignment)
        await user.see("⚑")
        assert user.lines[0].startswith(" Challenge ")


async def test_settings_persist():
    async with launch() as user:
        await user.press("o")
        await user.fill(theme="ccq-light", dots="blocks")
    async with launch("equilibria") as user:
        assert user.app.theme == "ccq-light"
        assert not any("\u2801" <= character <= "\u28ff" for character in user.text)


async def test_a_small_terminal_scrolls_and_still_works():
    async with launch("equilibria", size=(50, 14)) as user:
        assert user.page.max_scroll_x > 0 and user.page.max_scroll_y > 0
        await user.press("7")
        assert user.page.analysis.game.cell(0, 0) == (7, -10)


async def test_an_unusable_store_is_reported_and_the_app_goes_on(home):
    home.write_text("a file where the folder should be")
    async with launch("equilibria") as user:
        await user.see("not being kept")
        await user.press("5")
        assert user.page.analysis.game.cell(0, 0) == (5, -10)


async def test_keys_keep_their_order_when_the_app_is_too_busy_to_wait_for(monkeypatch):
    monkeypatch.setattr("ccq_tui.app.type_ahead._PATIENCE", 0)
    async with launch("equilibria") as user:
        await user.burst(*"123456")
        assert user.page.editor.sheet.cells[0][0] == ("123456", "-10")


async def test_a_double_click_beside_the_palette_closes_only_the_palette():
    async with launch("equilibria") as user:
        page = user.page
        await user.press("ctrl+p")
        await user.see("Search")
        for kind in (events.MouseDown, events.MouseUp) * 2:
            user.app.post_message(kind(None, 1, 0, 0, 0, 1, False, False, False, 1, 0))
        await user.until(lambda: "Search" not in user.text)
        await user.burst()
        assert user.page is page


SHARED_KEYS = {
    "g": {"games", "edit", "code"}, "o": {"options", "parameters"}, "w": {"why"}, "b": {"swap"},
    "y": {"play", "join"}, "e": {"table"}, "n": {"new", "again", "rule", "edit"},
    "h": {"hide"}, "d": {"decimals"},
    "v": {"view", "picture", "chart"}, "s": {"save"}, "x": {"export", "save"},
    "f": {"figure", "save"}, "f1": {"help"}, "escape": {"back"},
}  # fmt: skip


@pytest.mark.parametrize("name", PAGES)
def test_a_shared_key_does_the_same_on_every_screen(name):
    for binding in page_class(name).BINDINGS:
        verb = re.match(r"(?:do\(')?(\w+)", binding.action)[1]
        if verb == "steer":  # The second keypad, which works only between two people.
            continue
        for key in SHARED_KEYS.keys() & binding.key.split(","):
            assert verb in SHARED_KEYS[key], (key, binding.action)


async def test_the_palettes_page_keys_are_safe_with_no_room():
    async with launch(size=(12, 4)) as user:
        await user.press("ctrl+p")
        await user.until(lambda: user.page.query_one("CommandList").option_count > 1)
        await user.press("down", "pagedown", "pageup")
        assert user.app.is_running and user.page.query_one("CommandList").size.height == 0


async def test_a_notice_expires_but_never_gives_its_toast_a_negative_delay():
    late = Notice("Late", timeout=-1)
    assert late.has_expired and late.time_left > 0
    async with launch() as user:
        user.app.notify("Passing by", timeout=1)
        await user.see("Passing by")
        await user.until(lambda: "Passing by" not in user.text, 5)


def test_every_annotation_in_the_app_can_be_evaluated():
    """Textual inspects a handler's signature as it calls it, which evaluates the annotations."""
    found = pkgutil.walk_packages(ccq_tui.app.__path__, "ccq_tui.app.")
    classes = [x for module in found for x in vars(import_module(module.name)).values()]
    pumps = {x for x in classes if isinstance(x, type) and issubclass(x, MessagePump)}
    methods = [x for pump in pumps for x in vars(pump).values() if inspect.isfunction(x)]
    ours = [x for x in methods if x.__module__.startswith("ccq_tui")]
    assert len([inspect.signature(x) for x in ours]) > 200
