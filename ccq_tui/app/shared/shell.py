"""What every screen may use of the app: settings, storage, notices and moving between screens."""

import random
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from textual.app import App
from textual.notifications import Notification, Notify, SeverityLevel
from textual.theme import Theme

from ccq_tui.app.requests import Own, Request
from ccq_tui.engine.core.errors import InputError
from ccq_tui.engine.core.text import visible
from ccq_tui.storage import store
from ccq_tui.views.look import DARK, LIGHT, Look, blend


def _theme(name: str, look: Look) -> Theme:
    return Theme(
        name=name,
        dark=look is DARK,
        primary=look.accent,
        secondary=look.players[0],
        accent=look.accent,
        warning=look.players[1],
        error=look.bad,
        success=look.good,
        foreground=look.ink,
        background=look.paper,
        surface=blend(look.paper, look.ink, 0.05),
        panel=blend(look.paper, look.accent, 0.14),
        variables={
            "frame": look.faint,
            "text-muted": look.muted,
            "block-cursor-background": blend(look.paper, look.accent, 0.32),
            "block-cursor-foreground": look.ink,
            "block-cursor-blurred-background": blend(look.paper, look.accent, 0.18),
            "block-cursor-blurred-text-style": "bold",
        },
    )


THEMES = _theme("ccq-dark", DARK), _theme("ccq-light", LIGHT)


class Notice(Notification):
    """A toast that is made just as its notice expires gets a negative delay, and spins for ever."""

    @property
    def time_left(self) -> float:
        return max(super().time_left, 0.01)

    @property
    def has_expired(self) -> bool:
        return super().time_left <= 0


class Shell(App[None]):
    """It imports no screen, so any screen may import it. `CcqApp` adds the screens."""

    def __init__(self, own: Own | None = None, seed: int | None = None) -> None:
        super().__init__()
        self.own = own or Own()
        self.settings: dict[str, Any] = {}
        self._rng = random.Random(seed)
        self._storage_faults: set[str] = set()
        store.report_repair = self.warn_once
        self.keep(lambda: self.settings.update(store.load_settings()))
        for theme in THEMES:
            self.register_theme(theme)
        saved = self.settings.get("theme")
        self.theme = saved if saved in self.available_themes else THEMES[0].name

    def open(self, wanted: Request | str) -> None:
        """Show what a request asks for or, given a screen's name, that screen as it was left."""
        raise NotImplementedError

    def restyle(self, **settings: object) -> None:
        """Remember these settings, and redraw every screen."""
        raise NotImplementedError

    def get_theme_variable_defaults(self) -> dict[str, str]:
        return {"frame": "#70788c"}  # In most of Textual's themes a blurred border is invisible.

    @property
    def look(self) -> Look:
        """The drawing colours for the theme, whichever it is, and the user's display choices."""
        theme = self.current_theme
        look, paper = DARK if theme.dark else LIGHT, theme.background or ""
        return replace(
            look,
            paper=paper if paper.startswith("#") and len(paper) == 7 else look.paper,
            braille=self.settings.get("braille", True),
            decimals=self.settings.get("decimals", False),
        )

    def new_seed(self) -> int:
        return self._rng.randrange(1_000_000)

    def keep(self, use: Callable[[], object]) -> bool:
        """Use the store. If that fails, say so and carry on without it."""
        try:
            use()
        except InputError as error:
            self.warn_once(str(error))
            return False
        return True

    def load[T](self, read: Callable[[], T], otherwise: T) -> T:
        found = [otherwise]
        self.keep(lambda: found.append(read()))
        return found[-1]

    def warn_once(self, fault: str) -> None:
        if fault not in self._storage_faults:
            self._storage_faults.add(fault)
            self.call_later(self.complain, fault)

    def notify(
        self,
        message: str,
        *,
        title: str = "",
        severity: SeverityLevel = "information",
        timeout: float | None = None,
        markup: bool = True,
    ) -> None:
        notice = Notice(message, title, severity, timeout or self.NOTIFICATION_TIMEOUT, markup)
        self.post_message(Notify(notice))

    def complain(self, message: object) -> None:
        self.notify(visible(str(message)), severity="error", markup=False, timeout=8)

    def remember(self, name: str, value: object) -> None:
        if self.settings.get(name) != value:
            self.settings[name] = value
            self.keep(partial(store.save_setting, name, value))
