"""The command palette: every action by name, with its key."""

from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content
from textual.fuzzy import Matcher
from textual.widgets import Input, OptionList

from ccq_tui.app.loading import PAGES
from ccq_tui.app.shared.dialogs import Dialog
from ccq_tui.app.shared.entry import Entry
from ccq_tui.app.shared.lists import Listing
from ccq_tui.app.shared.page import Page

_EVERYWHERE = {
    **{f"app.open('{name}')": f"Go to {name.title()}" for name in ("home", *PAGES)},
    "app.settings": "Settings: theme, chart dots and numbers",
    "app.tour": "Start the guided tour",
    "app.quit": "Quit",
}


class Palette(Dialog):
    BINDINGS = [Binding("up", "move(-1)"), Binding("down", "move(1)")]

    def __init__(self, page: Page) -> None:
        super().__init__("Commands", "↑↓ choose, or type to search", "Enter Run")
        self._page, commands = page, list(page.commands())
        self._keys = {"app.quit": "^q"} | {action: key for key, _, action in commands}
        self._titles = {action: title for _, title, action in commands} | _EVERYWHERE

    def contents(self) -> ComposeResult:
        typed = Entry("Search", max_length=40)
        self._listing = Listing(compact=True, classes="fixed")
        self._listing.can_focus = False
        self._search("")
        yield from (typed, self._listing)

    def on_input_changed(self, event: Input.Changed) -> None:
        self._search(event.value.strip())

    def _search(self, words: str) -> None:
        match = Matcher(words).match if words else bool
        scores = {action: match(title) for action, title in self._titles.items()}
        self._found = sorted(filter(scores.get, scores), key=lambda action: -scores[action])
        self._listing.set_options(
            Content.assemble((f"{self._keys.get(a, ''):>7}  ", "bold"), self._titles[a])
            for a in self._found
        )
        self._listing.action_move(0)

    def action_move(self, by: int) -> None:
        self._listing.action_move(by)

    def on_input_submitted(self) -> None:
        self.action_accept()

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        if self._listing.is_current(event):
            self.action_accept()

    def action_accept(self) -> None:
        if (index := self._listing.highlighted) is not None:
            self.close_then(
                lambda: self._page.call_later(self._page.run_action, self._found[index])
            )
