"""Lists to choose from, and lists to tick."""

from collections.abc import Sequence
from typing import NamedTuple

from textual import events
from textual.binding import Binding
from textual.content import Content
from textual.widgets import OptionList


class Option(NamedTuple):
    key: str
    title: str
    description: str = ""


def described(option: Option, width: int = 18) -> Content:
    """The title, and the first line of the description in a column beside it."""
    about = option.description.partition("\n")[0]
    return Content.assemble(f"{option.title} ".ljust(width), (about, "$text-muted"))


class Listing(OptionList):
    """Its page keys move by ten, and never stop on a heading."""

    BINDINGS = [
        Binding("pageup", "move(-10)", show=False),
        Binding("pagedown", "move(10)", show=False),
    ]

    def on_click(self, event: events.Click) -> None:
        """The list can shrink between the click and its arrival."""
        if event.style.meta.get("option", 0) >= self.option_count:
            event.prevent_default()

    def is_current(self, event: OptionList.OptionSelected) -> bool:
        """The second half of a double click can arrive after the first has changed the list."""
        return any(option is event.option for option in self.options)

    def action_move(self, by: int) -> None:
        wanted = (self.highlighted or 0) + by
        if places := [n for n, option in enumerate(self.options) if not option.disabled]:
            self.highlighted = min(places, key=lambda place: abs(place - wanted))


class Ticks(Listing):
    """A list of boxes to tick. It changes the list of ticked keys that it is given."""

    BINDINGS = [Binding("space", "select", show=False), Binding("a", "all", show=False)]

    def offer(self, options: Sequence[Option], ticked: list[str]) -> Ticks:
        self._offered, self._ticked = options, ticked
        self.set_options(map(self._line, options))
        self.highlighted = 0
        return self

    def action_all(self) -> None:
        """Tick them all or, if they all are, none."""
        keys = [option.key for option in self._offered]
        self._ticked[:] = [] if set(keys) <= set(self._ticked) else keys
        chosen = self.highlighted
        self.offer(self._offered, self._ticked).highlighted = chosen

    def _line(self, option: Option) -> Content:
        box = ("[x]", "bold $success") if option.key in self._ticked else ("[ ]", "$text-muted")
        return Content.assemble(box, f" {option.title}")

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        event.stop()
        if not self.is_current(event):
            return
        option = self._offered[event.option_index]
        wanted = {*self._ticked} ^ {option.key}
        self._ticked[:] = [offered.key for offered in self._offered if offered.key in wanted]
        self.replace_option_prompt_at_index(event.option_index, self._line(option))
