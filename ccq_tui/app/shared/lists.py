"""Lists to choose from, lists to tick, and numbered answers."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from textual import events
from textual.binding import Binding
from textual.content import Content
from textual.message import Message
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


class Choices(Listing):
    """A number, Enter or a click chooses one. With `many`, numbers tick, and Enter sends them."""

    BINDINGS = [
        *(Binding(str(n), f"pick({n - 1})", show=False) for n in range(1, 10)),
        Binding("space", "select", show=False),
        Binding("enter", "send", show=False),
    ]

    @dataclass
    class Chosen(Message):
        places: list[int]

    class Ticked(Message):
        """One has been ticked, or cleared."""

    def __init__(self) -> None:
        super().__init__(compact=True)
        self.ticked: set[int] = set()
        self._texts: Sequence[str] = ()
        self._many = False

    def offer(self, texts: Sequence[str], many: bool = False) -> None:
        self._texts, self._many, self.ticked = texts, many, set()
        last = [Content.styled("Enter  That is all", "bold $primary")] if many else []
        self.set_options([*map(self._line, range(len(texts))), *last]).highlighted = 0

    def _line(self, place: int) -> Content:
        box = ("[x] " if place in self.ticked else "[ ] ") if self._many else ""
        return Content.assemble((f"{place + 1}) ", "bold"), box, self._texts[place])

    def action_pick(self, place: int) -> None:
        if place >= len(self._texts):
            return
        self.highlighted = place
        if self._many:
            self.ticked ^= {place}
            self.replace_option_prompt_at_index(place, self._line(place))
        self.post_message(self.Ticked() if self._many else self.Chosen([place]))

    def action_send(self) -> None:
        if self._texts:
            places = sorted(self.ticked) if self._many else [self.highlighted or 0]
            self.post_message(self.Chosen(places))

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        event.stop()
        if self.is_current(event) and event.option_index < len(self._texts):
            self.action_pick(event.option_index)
        elif self.is_current(event):
            self.action_send()
