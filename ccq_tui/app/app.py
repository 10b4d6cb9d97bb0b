"""The application: its screens, its keys and the command palette."""

import asyncio
import signal
import sys
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Any

from textual import events
from textual.app import SystemCommand
from textual.await_complete import AwaitComplete
from textual.binding import Binding
from textual.command import CommandList, CommandPalette
from textual.dom import DOMNode
from textual.screen import Screen
from textual.scroll_view import ScrollView

from ccq_tui.app import collector
from ccq_tui.app.home.screen import HomeScreen
from ccq_tui.app.loading import PAGES, page_class, preload
from ccq_tui.app.requests import HostRequest, LadderRequest, Own, PlayRequest, Request
from ccq_tui.app.shared import jobs
from ccq_tui.app.shared.page import Page
from ccq_tui.app.shared.shell import Shell
from ccq_tui.app.type_ahead import TypeAhead
from ccq_tui.storage import store
lazy from ccq_tui.app.room.join import join_form
lazy from ccq_tui.app.settings import settings_form
lazy from ccq_tui.app.shared.dialogs import MenuItem, menu
lazy from ccq_tui.app.shared.games import pick_any_game

_EVERYWHERE = {
    **{f"app.open('{name}')": f"Go to {name.title()}" for name in ("home", *PAGES)},
    "app.settings": "Settings: theme, chart dots and numbers",
    "app.ladder": "Go to the soccer ladder",
    "app.friend": "Play a friend, at any game",
    "app.host": "Host a room, at any game",
    "app.join": "Join a room",
    "app.quit": "Quit  (^q)",
}
# Under the kitty protocol these keys have names of their own, and may carry no character.
_KEYPAD = {
    "add": ("plus", "+"), "subtract": ("minus", "-"), "decimal": ("full_stop", "."),
    "divide": ("slash", "/"), "multiply": ("asterisk", "*"), "separator": ("comma", ","),
    "equal": ("equals_sign", "="),
}  # fmt: skip


class Palette(CommandPalette):
    """Textual's command palette, made safe against a double click and a tiny terminal."""

    def dismiss(self, result: Any = None) -> AwaitComplete:
        """A second click beside it would otherwise close the screen beneath as well."""
        return super().dismiss(result) if self.is_active else AwaitComplete()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        """The page keys crash a list that has no room on the screen."""
        return action != "command_list" or any(
            x.scrollable_content_region.area for x in self.query(CommandList)
        )


class CcqApp(Shell):
    TITLE = "ccq-tui"
    ALLOW_SELECT = False  # Dragging scrubs and picks here; Shift+drag selects in the terminal.
    # A stylesheet that came with its screen would have all the others parsed again.
    CSS_PATH = ["app.tcss", *(f"{name}/screen.tcss" for name in ("home", "room", *PAGES))]
    BINDINGS = [Binding("ctrl+c,ctrl+q", "quit", "Quit", show=False, priority=True)]

    def __init__(
        self,
        first: Request | str | None = None,
        own: Own | None = None,
        *,
        braille: bool | None = None,
        seed: int | None = None,
    ) -> None:
        super().__init__(own, seed)
        self.animation_level = "none"
        self._first = first
        self._pages: dict[str, Page[Any]] = {}
        self.type_ahead = TypeAhead(self)
        if braille is not None:
            self.remember("braille", braille)

    def get_default_screen(self) -> Screen[None]:
        """An app that opens at another screen makes its home screen only on going back to it."""
        return Screen() if self._first else HomeScreen()

    def pop_screen(self) -> AwaitComplete:
        if self._first and len(self.screen_stack) == 2:
            return self.switch_screen(HomeScreen())
        return super().pop_screen()

    def on_mount(self) -> None:
        self.theme_changed_signal.subscribe(self, lambda _: self.restyle(theme=self.theme))
        if not self.is_headless and sys.platform != "win32":
            for number in (signal.SIGHUP, signal.SIGTERM):
                asyncio.get_running_loop().add_signal_handler(number, self._terminate, number)
            signal.signal(signal.SIGHUP, _hung_up)  # The loop still hears of it, when it next runs.
        if self._first:
            self.open(self._first)

    def _terminate(self, number: int) -> None:
        """Save first: after a hang-up there is no terminal for a tidy exit to write to."""
        self._save_work()
        self.exit(return_code=128 + number)

    def _save_work(self) -> None:
        for page in self._pages.values():
            page.save_work()

    def on_ready(self) -> None:
        self.keep(store.check)
        jobs.Job(self, preload, lambda _: None, self.complain)

    def _page(self, name: str) -> Page[Any]:
        if name not in self._pages:
            self._pages[name] = page_class(name)()
            self.install_screen(self._pages[name], name)
        return self._pages[name]

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key) and event.key in _KEYPAD:
            event = events.Key(*_KEYPAD[event.key])
        in_order = events.Key | events.Paste | events.MouseDown | events.MouseUp
        if isinstance(event, in_order) and not event.is_forwarded:
            if self.type_ahead.holds(event):
                return
            collector.postpone()
        await super().on_event(event)

    def on_unmount(self) -> None:
        collector.resume()
        jobs.cancel_all()
        self._save_work()

    def restyle(self, **settings: object) -> None:
        for name, value in settings.items():
            self.remember(name, value)
        for screen in self.screen_stack:
            if isinstance(screen, Page):
                screen.redraw()

    def open(self, wanted: Request | str) -> None:
        name, request = (wanted, None) if isinstance(wanted, str) else (wanted.PAGE, wanted)
        if name == "home":
            while not isinstance(self.screen, HomeScreen):
                self.pop_screen()
            return
        page = self._page(name)
        page.request = request
        if page is self.screen:
            page.take_request()
        elif page in self.screen_stack:
            while self.screen is not page:
                self.pop_screen()
        else:
            self.push_screen(page)

    async def run_action(
        self,
        action: str | tuple[str, str, tuple[object, ...]],
        default_namespace: DOMNode | None = None,
        namespaces: Mapping[str, DOMNode] | None = None,
    ) -> bool:
        """A key typed ahead can reach a screen that has no widgets yet, and is then dropped."""
        if isinstance(default_namespace, Screen) and not default_namespace.is_mounted:
            return False
        listing = default_namespace if action in ("page_up", "page_down") else None
        if isinstance(listing, ScrollView) and not listing.scrollable_content_region.area:
            return False  # These keys crash a list of Textual's that has no room.
        return await super().run_action(action, default_namespace, namespaces)

    def action_open(self, name: str) -> None:
        self.open(name)

    def action_ladder(self) -> None:
        self.open(LadderRequest())

    def _pick_game(self, title: str, request: Callable[[Any], Request]) -> None:
        page_class("play")  # The list of games needs NumPy, which this loads under its lock.
        if isinstance(self.screen, Page):
            pick_any_game(self.screen, title, lambda game: self.open(request(game)))

    def action_friend(self) -> None:
        here = partial(self._pick_game, "Play a friend at", partial(PlayRequest, friends=True))
        ways = [
            MenuItem("At this keyboard", "Take turns at the keys.", here),
            MenuItem("Host a room", "A friend or a class joins, by phone.", self.action_host),
            MenuItem("Join a room", "Someone else is hosting.", self.action_join),
        ]
        self.push_screen(menu("Play a friend", ways))

    def action_host(self) -> None:
        self._pick_game("Host a room for", HostRequest)

    def action_join(self) -> None:
        page_class("join")
        self.push_screen(join_form(self))

    def action_settings(self) -> None:
        self.push_screen(settings_form(self))

    def action_command_palette(self) -> None:
        if isinstance(self.screen, Page):
            self.push_screen(Palette())

    def get_system_commands(self, screen: Screen[Any]) -> Iterable[SystemCommand]:
        """The palette's commands: the screen's own, with their keys, and those for everywhere."""
        own = screen.commands() if isinstance(screen, Page) else ()
        commands = {action: f"{title}  ({key})" for key, title, action in own} | _EVERYWHERE
        for action, title in commands.items():
            yield SystemCommand(title, "", partial(screen.run_action, action))


def _hung_up(*_: object) -> None:
    """Textual can wait for ever on output that nothing reads, and it writes some on SIGCONT."""
    if sys.platform != "win32":
        signal.signal(signal.SIGCONT, lambda *_: None)
        signal.alarm(30)
