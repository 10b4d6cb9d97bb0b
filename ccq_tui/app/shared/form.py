"""One dialog for every set of options. A bad value keeps it open and says why."""

from collections.abc import Callable, Sequence

from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Container
from textual.content import Content
from textual.widgets import Input, Label, Select, Static

from ccq_tui.app.shared.dialogs import Dialog
from ccq_tui.app.shared.fields import Field, Values
from ccq_tui.app.shared.lists import described
from ccq_tui.engine.core.text import visible


class Entry(Input):
    def __init__(self, placeholder: str = "", value: str = "") -> None:
        super().__init__(visible(value), placeholder, compact=True, max_length=5000)
        self.cursor_blink = False  # Blinking would keep an idle screen busy.

    @property
    def text(self) -> str:
        return self.value.strip()

    def on_paste(self, event: events.Paste) -> None:
        """Textual would keep only the first line, with any control characters in it."""
        event.text = visible("; ".join(filter(str.strip, event.text.splitlines())))


class Choice(Select[str]):
    """Left and right change it and space lists it, which leaves up, down and Enter to the form."""

    BINDINGS = [
        Binding("left", "step(-1)"),
        Binding("right", "step(1)"),
        Binding("up", "app.focus_previous"),
        Binding("down", "app.focus_next"),
        Binding("enter", "screen.accept"),
    ]

    def __init__(self, field: Field) -> None:
        self._keys = [option.key for option in field.options]
        self._initial = field.value if field.value in self._keys else self._keys[0]
        options = [(described(option), option.key) for option in field.options]
        super().__init__(options, value=self._initial, allow_blank=False, compact=True)

    @property
    def text(self) -> str:
        """Textual gives it no value until it is mounted."""
        return self._initial if self.selection is None else self.selection

    def action_step(self, by: int) -> None:
        self.value = self._keys[(self._keys.index(self.text) + by) % len(self._keys)]


class Form(Dialog):
    """`check` raises InputError to refuse the values. `apply` runs once the dialog has closed."""

    AUTO_FOCUS = ".first"
    BINDINGS = [Binding("up", "app.focus_previous"), Binding("down", "app.focus_next")]

    def __init__(
        self,
        title: str,
        fields: Sequence[Field],
        apply: Callable[[Values], object],
        check: Callable[[Values], object] = lambda _: None,
        first: str = "",
        error: str = "",
        required: bool = False,
    ) -> None:
        choices = any(field.options for field in fields)
        hint = "↑↓ move · ←→ change · space lists" if choices else "↑↓ move"
        super().__init__(title, hint, "Enter OK")
        self.fields, self._apply, self._check, self._error = fields, apply, check, error
        self._required = required  # Enter then goes on to any other field that is empty.
        self._first = first or fields[0].key
        self._rows: dict[str, tuple[Label, Entry | Choice]] = {}

    def contents(self) -> ComposeResult:
        for field in self.fields:
            control = Choice(field) if field.options else Entry(field.placeholder, field.value)
            control.set_class(field.key == self._first, "first")
            self._rows[field.key] = Label(Content(f"  {field.label}")), control
        self._show_rows()
        yield Container(*(widget for row in self._rows.values() for widget in row), id="fields")
        yield Static(id="note")

    @property
    def values(self) -> Values:
        return {key: control.text for key, (_, control) in self._rows.items()}

    @property
    def field(self) -> Field | None:
        """The one that has the focus."""
        focused = self.focused.ancestors_with_self if self.focused else []
        return next((x for x in self.fields if self._rows[x.key][1] in focused), None)

    def _show_rows(self) -> None:
        for field in self.fields:
            for widget in self._rows[field.key]:
                widget.display = field.when(self.values)

    def _explain(self) -> None:
        if field := self.field:
            about = {option.key: option.description for option in field.options}
            hint = about.get(self.values[field.key]) or field.hint
            self.show_note(self._error or hint, error=bool(self._error))

    def on_descendant_focus(self) -> None:
        current = self.field
        for field in self.fields:
            label, _ = self._rows[field.key]
            if label.has_class("current") != (field is current):
                mark = "›" if field is current else " "
                label.set_class(field is current, "current")
                label.update(Content(f"{mark} {field.label}"), layout=False)
        self._explain()

    def on_descendant_blur(self) -> None:
        self._error = ""

    def on_resize(self) -> None:
        if self.focused:
            self.call_after_refresh(self.focused.scroll_visible, animate=False)

    def on_click(self, event: events.Click) -> None:
        for label, control in self._rows.values():
            if label.display and label.region.contains_point(event.screen_offset):
                control.focus()

    def on_select_changed(self) -> None:
        self._show_rows()
        self._explain()

    @on(Input.Submitted)
    def action_accept(self) -> None:
        values = self.values
        empty = [x for x in self.fields if not values[x.key]] if self._required else []
        if empty and self.field not in empty:
            self._rows[empty[0].key][1].focus()
            return
        self.submit(lambda: self._check(values), lambda: self._apply(values))
