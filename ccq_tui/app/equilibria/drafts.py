"""Keeping what is typed. Each table that is loaded begins a draft of its own."""

import secrets
from typing import TYPE_CHECKING, Any

from textual.timer import Timer

from ccq_tui.engine.matrix.sheet import VERSION, Sheet
from ccq_tui.storage import store

if TYPE_CHECKING:
    from ccq_tui.app.app import CcqApp
    from ccq_tui.app.shared.page import Page


def stored(app: "CcqApp", limit: int = -1) -> list[Sheet]:
    found: list[dict[str, Any]] = []
    app.keep(lambda: found.extend(store.load_drafts(limit)))
    return [Sheet.from_json(data) for data in found if data.get("version", 1) <= VERSION]


class Drafts:
    """A `borrowed` sheet is not the user's work until it is edited."""

    def __init__(self, page: "Page[Any]") -> None:
        self.borrowed: Sheet | None = None
        self._page, self._current = page, secrets.token_hex(8)
        self._timer: Timer | None = None
        self._unsaved: dict[str, Sheet] = {}

    def begin_another(self) -> None:
        self.save()
        self._current = secrets.token_hex(8)

    def keep(self, sheet: Sheet) -> None:
        if sheet is not self.borrowed and not sheet.fixed:
            self._unsaved[self._current] = sheet
            self._timer = self._timer or self._page.set_timer(1, self.save)

    def save(self) -> None:
        if self._timer:
            self._timer.stop()
            self._timer = None
        # One that cannot be written now is tried again with the next.
        self._unsaved = {
            x: sheet for x, sheet in self._unsaved.items() if not self._write(x, sheet)
        }

    def _write(self, draft: str, sheet: Sheet) -> bool:
        return self._page.app.keep(lambda: store.save_draft(draft, sheet.to_json()))
