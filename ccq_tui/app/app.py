"""The application: navigation, settings and the command palette."""

import random
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from functools import partial
from importlib import import_module
from typing import Any

from textual.actions import ActionParseResult
from textual.app import App, SystemCommand
from textual.binding import Binding
from textual.dom import DOMNode
from textual.screen import Screen

from ccq_tui.app.home.screen import HomeScreen
from ccq_tui.app.shared import jobs
from ccq_tui.app.shared.page import Page
from ccq_tui.app.themes import THEMES, look_of
from ccq_tui.app.tour import STOPS
from ccq_tui.engine.errors import InputError
from ccq_tui.engine.text import visible
from ccq_tui.storage import store
from ccq_tui.views.look import Look

PAGES = ("centipede", "soccer", "equilibria", "lab", "tournament")


class CcqApp(App[None]):
    TITLE = "ccq-tui"
    ALLOW_SELECT = False  # Dragging scrubs and picks here; Shift+drag selects in the terminal.
    CSS_PATH = ["app.tcss", "home/screen.tcss"]
    BINDINGS = [Binding("ctrl+c,ctrl+q", "quit", "Quit", show=False, priority=True)]

    def __init__(
        self,
        page: str | None = None,
        request: object = None,
        *,
        braille: bool | None = None,
        seed: int | None = None,
    ) -> None:
        super().__init__()
        self.animation_level = "none"
        self._first = page, request
        self._rng = random.Random(seed)
        self._pages: dict[str, Page] = {}
        self._storage_faults: set[str] = set()
        self.tour_stop: int | None = None
        self.settings: dict[str, Any] = {}
        self.keep(lambda: self.settings.update(store.load_settings()))
        if braille is not None:
            self.remember("braille", braille)
        for theme in THEMES:
            self.register_theme(theme)
        saved = self.settings.get("theme")
        self.theme = saved if saved in self.available_themes else THEMES[0].name

    def get_default_screen(self) -> Screen[None]:
        return HomeScreen()

    def on_mount(self) -> None:
        self.theme_changed_signal.subscribe(self, lambda _: self.restyle(theme=self.theme))
        if page := self._first[0]:
            self.open(page, self._first[1])

    def on_unmount(self) -> None:
        for page in self._pages.values():
            page.save_work()
        jobs.cancel_all()

    @property
    def look(self) -> Look:
        return replace(
            look_of(self.current_theme),
            braille=self.settings.get("braille", True),
            decimals=self.settings.get("decimals", False),
        )

    def new_seed(self) -> int:
        return self._rng.randrange(1_000_000)

    def keep(self, write: Callable[[], object]) -> None:
        """Use the store. If that fails, say so once and carry on without it."""
        try:
            write()
        except InputError as error:
            if str(error) not in self._storage_faults:
                self._storage_faults.add(str(error))
                self.call_later(self.complain, f"{error} New work is not being kept.")

    def complain(self, message: object) -> None:
        self.notify(visible(str(message)), severity="error", markup=False, timeout=8)

    def remember(self, name: str, value: object) -> None:
        if self.settings.get(name) != value:
            self.settings[name] = value
            self.keep(partial(store.save_setting, name, value))

    def restyle(self, **settings: object) -> None:
        for name, value in settings.items():
            self.remember(name, value)
        for screen in self.screen_stack:
            if isinstance(screen, Page):
                screen.redraw()

    def open(self, name: str, request: object = None) -> None:
        """Show a screen as it was left. The request, if any, tells it what to show instead."""
        if name == "home":
            self._back_to(self.screen_stack[0])
            return
        if name not in self._pages:
            # Each screen loads its part of the engine, so the home screen waits for none.
            module = import_module(f"ccq_tui.app.{name}.screen")
            self._pages[name] = getattr(module, f"{name.title()}Screen")()
            self.install_screen(self._pages[name], name)
        page = self._pages[name]
        page.request = request
        if page is self.screen:
            page.on_screen_resume()
        elif page in self.screen_stack:
            self._back_to(page)
        else:
            self.push_screen(page)

    def _back_to(self, screen: Screen[Any]) -> None:
        while self.screen is not screen:
            self.pop_screen()

    async def run_action(
        self,
        action: "str | ActionParseResult",
        default_namespace: DOMNode | None = None,
        namespaces: Mapping[str, DOMNode] | None = None,
    ) -> bool:
        """A key typed ahead can reach a screen that has no widgets yet, and is then dropped."""
        if isinstance(default_namespace, Screen) and not default_namespace.is_mounted:
            return False
        return await super().run_action(action, default_namespace, namespaces)

    def action_open(self, name: str) -> None:
        self.open(name)

    def action_tour(self, stop: int | None = 0) -> None:
        """Go to a stop of the guided tour. None leaves it."""
        self.tour_stop = stop if stop is not None and stop < len(STOPS) else None
        if stop is not None:
            self.open(*(STOPS[stop][:2] if stop < len(STOPS) else ("home", None)))
        if stop == len(STOPS):
            self.notify("That was the tour. Every screen is yours now, and F1 explains it.")
        for screen in self.screen_stack:
            if isinstance(screen, Page) and screen.is_mounted:
                screen.show_tour()

    def action_settings(self) -> None:
        from ccq_tui.app.shared.dialogs import Option
        from ccq_tui.app.shared.form import Field, Form

        def apply(values: dict[str, str]) -> None:
            self.theme = values["theme"]
            self.restyle(
                braille=values["dots"] == "braille", decimals=values["numbers"] == "decimals"
            )

        dots = [
            Option("braille", "Braille", "Fine lines: ⠑⠢⠔⠊"),
            Option("blocks", "Blocks", "For fonts without braille: ▚▄▞"),
        ]
        numbers = [
            Option("fractions", "Fractions", "Such as 4/15"),
            Option("decimals", "Decimals", "Such as ≈0.2667"),
        ]
        fields = [
            Field(
                "theme",
                "Theme",
                self.theme,
                [Option(name, name) for name in sorted(self.available_themes)],
            ),
            Field("dots", "Chart dots", dots[not self.look.braille].key, dots),
            Field("numbers", "Numbers", numbers[self.look.decimals].key, numbers),
        ]
        self.push_screen(Form("Settings", fields, apply))

    def get_system_commands(self, screen: Screen[Any]) -> Iterable[SystemCommand]:
        if not isinstance(screen, Page):
            return
        for key, title, action in screen.commands():
            yield SystemCommand(title, f"Key: {key}", partial(screen.run_action, action))
        for name in ("home", *PAGES):
            yield SystemCommand(f"Go to {name.title()}", "", partial(self.open, name))
        yield SystemCommand("Settings", "Theme, chart dots and numbers", self.action_settings)
        yield SystemCommand("Start the guided tour", "Five minutes", self.action_tour)
        yield SystemCommand("Quit", "Key: ctrl+q", self.action_quit)
