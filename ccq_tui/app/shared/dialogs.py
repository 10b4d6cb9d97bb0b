"""Small modal screens: read something, pick something, or confirm."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.content import Content
from textual.screen import ModalScreen
from textual.widgets import OptionList, Static

from ccq_tui.app.shared.page import button
from ccq_tui.engine.errors import InputError
from ccq_tui.engine.text import visible


class Option(NamedTuple):
    key: str
    title: str
    description: str = ""


class Listing(OptionList):
    """Textual's own page keys crash a list that has no room on the screen."""

    BINDINGS = [
        Binding("pageup", "move(-10)", show=False),
        Binding("pagedown", "move(10)", show=False),
    ]

    def is_current(self, event: OptionList.OptionSelected) -> bool:
        """The second half of a double click can arrive after the first has changed the list."""
        return any(option is event.option for option in self.options)

    def action_move(self, by: int) -> None:
        if self.option_count:
            self.highlighted = min(max((self.highlighted or 0) + by, 0), self.option_count - 1)


class Dialog(ModalScreen[None]):
    """Subclasses give `contents`, and `action_accept` if they have a button for it."""

    BINDINGS = [Binding("escape", "close")]

    def __init__(self, title: str, hint: str = "", accept: str = "") -> None:
        super().__init__()
        self._heading, self._hint, self._accept = title, hint, accept

    def compose(self) -> ComposeResult:
        with Vertical(id="dialog") as frame:
            frame.border_title, frame.border_subtitle = Content(self._heading), self._hint
            yield from self.contents()
            with Horizontal(classes="buttons"):
                if self._accept:
                    yield button(self._accept, "accept", primary=True)
                yield button("Esc Cancel" if self._accept else "Esc Close", "close")

    def contents(self) -> ComposeResult:
        raise NotImplementedError

    def action_close(self) -> None:
        self.close_then(lambda: None)

    def show_note(self, text: str, *, error: bool = False) -> None:
        for note in self.query(Static).filter("#note"):
            note.set_class(error, "error").update(Content(visible(text) if error else text))

    def submit(self, check: Callable[[], object], act: Callable[[], object]) -> None:
        """If the check refuses, the dialog stays as it is, with the reason in its note."""
        try:
            check()
        except InputError as error:
            self.show_note(f"! {error}", error=True)
        else:
            self.close_then(act)

    def close_then(self, act: Callable[[], object]) -> None:
        # A second click can arrive after the first has closed the dialog.
        if self.is_active:
            self.dismiss()
            act()


class Reader(Dialog):
    BINDINGS = [Binding("f1,enter", "close"), Binding("x", "accept")]

    def __init__(
        self, title: str, text: Content | Text, export: Callable[[], object] | None = None
    ) -> None:
        super().__init__(title, "↑↓ scroll", "x Export" if export else "")
        self._text, self._export = text, export

    def action_accept(self) -> None:
        if self._export:
            self.close_then(self._export)

    def contents(self) -> ComposeResult:
        yield VerticalScroll(Static(self._text))


class Confirm(Dialog):
    BINDINGS = [Binding("y", "accept"), Binding("n", "close")]

    def __init__(self, title: str, question: str, accept: str, act: Callable[[], object]) -> None:
        super().__init__(title, accept=f"y {accept}")
        self._question, self._act = question, act

    def contents(self) -> ComposeResult:
        yield Static(Content(f"\n{self._question}\n"))

    def action_accept(self) -> None:
        self.close_then(self._act)


class Picker(Dialog):
    def __init__(
        self,
        title: str,
        options: Sequence[Option],
        pick: Callable[[str], object],
        current: str = "",
    ) -> None:
        super().__init__(title, "↑↓ choose · Enter picks")
        self._options, self._pick, self._current = options, pick, current

    def contents(self) -> ComposeResult:
        width = min(max(len(option.title) for option in self._options) + 2, 32)
        lines = [
            Content.assemble(
                f"{option.title} ".ljust(width), (option.description.split("\n")[0], "$text-muted")
            )
            for option in self._options
        ]
        listing = Listing(*lines, compact=True)
        listing.styles.text_wrap, listing.styles.text_overflow = "nowrap", "ellipsis"
        keys = [option.key for option in self._options]
        listing.highlighted = keys.index(self._current) if self._current in keys else 0
        yield listing
        if any(len(option.description) + width > 70 for option in self._options):
            yield Static(id="note")

    def on_option_list_option_highlighted(self, event: OptionList.OptionHighlighted) -> None:
        self.show_note(self._options[event.option_index].description)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.close_then(lambda: self._pick(self._options[event.option_index].key))


class Ticks(Listing):
    """A list of boxes to tick. It changes the list of ticked keys that it is given."""

    BINDINGS = [Binding("space", "select", show=False)]

    def offer(self, options: Sequence[Option], ticked: list[str]) -> "Ticks":
        self._offered, self._ticked = options, ticked
        self.set_options(map(self._line, options))
        self.highlighted = 0
        return self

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


class Checklist(Dialog):
    BINDINGS = [Binding("enter", "accept", priority=True)]

    def __init__(
        self,
        title: str,
        options: Sequence[Option],
        ticked: Sequence[str],
        pick: Callable[[list[str]], object],
    ) -> None:
        super().__init__(title, "space ticks", "Enter OK")
        self._options, self._ticked, self._pick = options, list(ticked), pick

    def contents(self) -> ComposeResult:
        lines = [Option(o.key, f"{o.title:<18} {o.description}") for o in self._options]
        yield Ticks(compact=True).offer(lines, self._ticked)

    def action_accept(self) -> None:
        self.close_then(lambda: self._pick(self._ticked))
