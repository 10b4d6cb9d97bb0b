"""One dialog for every set of options. A bad value keeps it open and says why."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal
from textual.content import Content
from textual.message import Message
from textual.widget import Widget
from textual.widgets import Input, Label, Static

from ccq_tui.app.shared.dialogs import Dialog, Option, Picker
from ccq_tui.engine.errors import InputError
from ccq_tui.engine.numbers import parse_number, parse_whole

Values = dict[str, str]


@dataclass(frozen=True)
class Field:
    """Typed text, or one of the `options`. It shows only `when` the other values call for it."""

    key: str
    label: str
    value: str
    options: Sequence[Option] = ()
    hint: str = ""
    when: Callable[[Values], bool] = lambda _: True
    placeholder: str = ""


def number(values: Values, key: str) -> float:
    return float(_read(values, key, parse_number))


def whole(values: Values, key: str) -> int:
    return int(_read(values, key, parse_whole))


def _read(values: Values, key: str, parse: Callable[[str], Fraction | int]) -> Fraction | int:
    name = key.replace("_", " ").capitalize()
    try:
        value = parse(values[key])
    except InputError as error:
        raise InputError(f"{name}: {error}.") from None
    if not -(10**300) < value < 10**300:
        raise InputError(f"{name} is far too large.")
    return value


class Chooser(Widget, can_focus=True):
    DEFAULT_CSS = "Chooser { height: 1; }"
    BINDINGS = [Binding("left", "step(-1)"), Binding("right", "step(1)"), Binding("space", "list")]

    class Changed(Message):
        pass

    def __init__(self, field: Field) -> None:
        super().__init__(id=field.key)
        self._field, self._keys = field, [option.key for option in field.options]
        self.value = field.value if field.value in self._keys else self._keys[0]

    @property
    def option(self) -> Option:
        return self._field.options[self._keys.index(self.value)]

    def render(self) -> Content:
        return Content(f"◀ {self.option.title} ▶")

    def choose(self, key: str) -> None:
        self.value = key
        self.refresh()
        self.post_message(self.Changed())

    def action_step(self, by: int) -> None:
        self.choose(self._keys[(self._keys.index(self.value) + by) % len(self._keys)])

    def action_list(self) -> None:
        self.app.push_screen(
            Picker(self._field.label, self._field.options, self.choose, self.value)
        )

    def on_click(self) -> None:
        self.action_list()


def _input(field: Field) -> Input:
    entry = Input(field.value, field.placeholder, id=field.key, compact=True, max_length=5000)
    entry.cursor_blink = False
    return entry


class Form(Dialog):
    """`check` raises InputError to refuse the values. `apply` runs once the dialog has closed."""

    BINDINGS = [
        Binding("enter", "accept"),
        Binding("up", "app.focus_previous"),
        Binding("down", "app.focus_next"),
    ]

    def __init__(
        self,
        title: str,
        fields: Sequence[Field],
        apply: Callable[[Values], object],
        check: Callable[[Values], object] = lambda _: None,
        first: str = "",
    ) -> None:
        choices = any(field.options for field in fields)
        super().__init__(title, "↑↓ move" + " · ←→ change · space lists" * choices, "Enter OK")
        self._fields, self._apply, self._check = fields, apply, check
        self._first = first or fields[0].key
        # Kept, and not looked up: a dialog that is closed at once never mounts its widgets.
        self._entries: dict[str, Input | Chooser] = {}
        self._rows: dict[str, Horizontal] = {}

    def contents(self) -> ComposeResult:
        for field in self._fields:
            entry = self._entries[field.key] = Chooser(field) if field.options else _input(field)
            self._rows[field.key] = Horizontal(Label(Content(field.label)), entry, classes="field")
        self.on_chooser_changed()
        yield from (*self._rows.values(), Static(id="note"))

    @property
    def values(self) -> Values:
        return {key: entry.value.strip() for key, entry in self._entries.items()}

    def on_mount(self) -> None:
        if self._entries[self._first].is_mounted:
            self.set_focus(self._entries[self._first])

    def on_chooser_changed(self) -> None:
        values = self.values
        for field in self._fields:
            self._rows[field.key].display = field.when(values)
        self._explain(self.focused)

    def on_input_submitted(self) -> None:
        self.action_accept()

    def on_descendant_focus(self, event: events.DescendantFocus) -> None:
        self._explain(event.widget)

    def _explain(self, widget: Widget | None) -> None:
        for field in self._fields:
            if widget and widget.id == field.key:
                described = widget.option.description if isinstance(widget, Chooser) else ""
                self.show_note(described or field.hint)

    def action_accept(self) -> None:
        values = self.values
        self.submit(lambda: self._check(values), lambda: self._apply(values))
