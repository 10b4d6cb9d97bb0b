"""Keeping what is typed. Each game that is loaded begins a draft of its own."""

import secrets
from typing import Any

from textual.timer import Timer

from ccq_tui.app.shared.shell import Shell
from ccq_tui.storage import store
lazy from ccq_tui.app.shared.page import Page


def stored(app: Shell, table: str, version: int, limit: int = -1) -> list[dict[str, Any]]:
    """The stored drafts, newest first, without those that a later version wrote."""
    found: list[dict[str, Any]] = app.load(lambda: store.load_drafts(limit, table), [])
    return [data for data in found if data.get("version", 1) <= version]


class Drafts:
    def __init__(self, page: Page[Any], table: str) -> None:
        self._page, self._table, self._current = page, table, secrets.token_hex(8)
        self._timer: Timer | None = None
        self._unsaved: dict[str, dict[str, Any]] = {}

    def begin_another(self) -> None:
        self.save()
        self._current = secrets.token_hex(8)

    def keep(self, data: dict[str, Any]) -> None:
        self._unsaved[self._current] = data
        self._timer = self._timer or self._page.set_timer(1, self.save)

    def save(self) -> None:
        if self._timer:
            self._timer.stop()
            self._timer = None
        # One that cannot be written now is tried again with the next.
        self._unsaved = {x: data for x, data in self._unsaved.items() if not self._write(x, data)}

    def _write(self, draft: str, data: dict[str, Any]) -> bool:
        return self._page.app.keep(lambda: store.save_draft(draft, data, self._table))
