"""Small modal screens: the frame that they share, and those that pick or confirm."""

from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple

from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical
from textual.content import Content
from textual.screen import ModalScreen
from textual.widgets import OptionList, Static

from ccq_tui.app.shared.boxes import Row
from ccq_tui.app.shared.buttons import button
from ccq_tui.app.shared.lists import Listing, Option, Ticks, described
from ccq_tui.engine.core.errors import InputError
from ccq_tui.engine.core.text import visible


class Dialog(ModalScreen[None]):
    """Subclasses give `contents`, and `action_accept` if they have a button for it."""

    BINDINGS = [Binding("escape", "close")]
    LEAVE, WIDTH = "Cancel", 86

    def __init__(self, title: str, hint: str = "", accept: str = "") -> None:
        super().__init__()
        self._heading, self._hint, self._accept = title, hint, accept

    def compose(self) -> ComposeResult:
        with Vertical(id="dialog") as frame:
            frame.border_title, frame.border_subtitle = Content(self._heading), self._hint
            frame.styles.width = self.WIDTH
            yield from self.contents()
            with Row(classes="buttons"):
                if self._accept:
                    yield button(self._accept, "accept")
                yield from self.more_buttons()
                yield button(f"Esc {self.LEAVE}", "close", primary=False)

    def contents(self) -> ComposeResult:
        raise NotImplementedError

    def more_buttons(self) -> ComposeResult:
        return ()

    @on(events.ScreenResume)
    def _keep_styles(self, event: events.ScreenResume) -> None:
        """A dialog is made afresh each time, so Textual need not style its widgets again."""
        event.refresh_styles = False

    @on(events.Mount)
    @on(events.Resize)
    def _fit(self) -> None:
        """A list gets the rows that are left. Textual leaves a gap under a limit in percent."""
        others = 4 + 3 * len(self.query("#note, #intro"))
        for scrolling in self.query("Listing, VerticalScroll, #fields"):
            scrolling.styles.max_height = max(self.app.size.height - others, 3)

    def action_close(self) -> None:
        self.close_then(lambda: None)

    def show_note(self, text: str, *, error: bool = False) -> None:
        for note in self.query(Static).filter("#note"):
            note.set_class(error, "error").update(Content(f"! {visible(text)}" if error else text))

    def submit(self, check: Callable[[], object], act: Callable[[], object]) -> None:
        """Close and act, unless `check` raises InputError. Its message is then shown."""
        try:
            check()
        except InputError as error:
            self.show_note(str(error), error=True)
        else:
            self.close_then(act)

    def close_then(self, act: Callable[[], object]) -> None:
        # A second click can arrive after the first has closed the dialog.
        if self.is_active:
            self.dismiss()
            act()


class Confirm(Dialog):
    BINDINGS = [Binding("y", "accept"), Binding("n", "close")]

    def __init__(
        self,
        title: str,
        question: str,
        accept: str,
        act: Callable[[], object],
        decline: Callable[[], object] = lambda: None,
    ) -> None:
        super().__init__(title, accept=f"y {accept}")
        self._question, self._act, self._decline = question, act, decline

    def contents(self) -> ComposeResult:
        yield Static(Content(f"\n{self._question}\n"))

    def action_accept(self) -> None:
        self.close_then(self._act)

    def action_close(self) -> None:
        self.close_then(self._decline)


class Picker(Dialog):
    def __init__(
        self,
        title: str,
        options: Sequence[Option],
        pick: Callable[[str], object],
        current: str = "",
        intro: str = "",
        locked: Collection[str] = (),
    ) -> None:
        super().__init__(title, "↑↓ choose · Enter picks")
        self._intro, self._locked = intro, locked
        self._options, self._pick, self._current = options, pick, current

    def contents(self) -> ComposeResult:
        width = min(max(len(option.title) for option in self._options) + 2, 32)
        listing = Listing(*(described(option, width) for option in self._options), compact=True)
        listing.styles.text_wrap, listing.styles.text_overflow = "nowrap", "ellipsis"
        keys = [option.key for option in self._options]
        for key in self._locked:
            listing.disable_option_at_index(keys.index(key))
        if self._intro:
            yield Static(Content(f"{self._intro}\n"), id="intro")
        listing.highlighted = keys.index(self._current) if self._current in keys else 0
        yield listing
        if any(len(option.description) + width > 70 for option in self._options):
            yield Static(id="note")

    def on_option_list_option_highlighted(self, event: OptionList.OptionHighlighted) -> None:
        self.show_note(self._options[event.option_index].description)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.close_then(lambda: self._pick(self._options[event.option_index].key))


class MenuItem(NamedTuple):
    title: str
    description: str
    act: Callable[[], object]


def menu(title: str, items: Sequence[MenuItem]) -> Picker:
    options = [Option(str(n), item.title, item.description) for n, item in enumerate(items)]
    return Picker(title, options, lambda key: items[int(key)].act())


class Checklist(Dialog):
    BINDINGS = [Binding("enter", "accept", priority=True)]

    def __init__(
        self,
        title: str,
        options: Sequence[Option],
        ticked: Sequence[str],
        pick: Callable[[list[str]], object],
        check: Callable[[list[str]], object],
    ) -> None:
        super().__init__(title, "space ticks one · a ticks all or none", "Enter OK")
        self._options, self._ticked, self._pick, self._check = options, list(ticked), pick, check

    def contents(self) -> ComposeResult:
        lines = [Option(o.key, f"{o.title:<18} {o.description}") for o in self._options]
        yield Ticks(compact=True).offer(lines, self._ticked)
        yield Static(id="note")

    def action_accept(self) -> None:
        self.submit(lambda: self._check(self._ticked), lambda: self._pick(self._ticked))
