"""Numbered answers to choose from."""

from collections.abc import Sequence
from dataclasses import dataclass

from textual.binding import Binding
from textual.content import Content
from textual.message import Message
from textual.widgets import OptionList

from ccq_tui.app.shared.lists import Listing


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
