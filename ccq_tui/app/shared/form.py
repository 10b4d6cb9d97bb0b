"""One dialog for every set of options. A bad value keeps it open and says why."""

from collections.abc import Callable, Sequence

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Container
from textual.content import Content
from textual.widgets import Label, Select, Static

from ccq_tui.app.shared.dialogs import Dialog
from ccq_tui.app.shared.entry import Entry
from ccq_tui.app.shared.fields import Field, Values
from ccq_tui.app.shared.lists import described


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
        self.keys = [option.key for option in field.options]
        super().__init__(
            [(described(option), option.key) for option in field.options],
            value=field.value if field.value in self.keys else self.keys[0],
            allow_blank=False,
            compact=True,
        )

    def action_step(self, by: int) -> None:
        self.value = self.keys[(self.keys.index(str(self.value)) + by) % len(self.keys)]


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
        self._values = {field.key: field.value for field in fields}
        self._rows: dict[str, tuple[Label, Entry | Choice]] = {}

    def contents(self) -> ComposeResult:
        for field in self.fields:
            control = Choice(field) if field.options else Entry(field.placeholder, field.value)
            control.set_class(field.key == self._first, "first")
            self._rows[field.key] = Label(Content(f"  {field.label}")), control
            if isinstance(control, Choice) and field.value not in control.keys:
                self._values[field.key] = control.keys[0]
        self._show_rows()
        yield Container(*(widget for row in self._rows.values() for widget in row), id="fields")
        yield Static(id="note")

    @property
    def values(self) -> Values:
        return {key: value.strip() for key, value in self._values.items()}

    @property
    def field(self) -> Field | None:
        """The one that has the focus."""
        focused = self.focused.ancestors_with_self if self.focused else []
        return next((x for x in self.fields if self._rows[x.key][1] in focused), None)

    def _read(self) -> None:
        for key, (_, control) in self._rows.items():
            if control.is_mounted and isinstance(control.value, str):
                self._values[key] = control.value

    def _show_rows(self) -> None:
        for field in self.fields:
            for widget in self._rows[field.key]:
                widget.display = field.when(self.values)

    def _explain(self) -> None:
        if field := self.field:
            about = {option.key: option.description for option in field.options}
            hint = about.get(self._values[field.key]) or field.hint
            self.show_note(self._error or hint, error=bool(self._error))

    def on_descendant_focus(self, event: events.DescendantFocus) -> None:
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

    def on_select_changed(self, event: Select.Changed) -> None:
        self._read()
        self._show_rows()
        self._explain()

    def on_input_submitted(self) -> None:
        self.action_accept()

    def action_accept(self) -> None:
        self._read()
        values = self.values
        empty = [x for x in self.fields if not values[x.key]] if self._required else []
        if empty and self.field not in empty:
            self._rows[empty[0].key][1].focus()
            return
        self.submit(lambda: self._check(values), lambda: self._apply(values))
