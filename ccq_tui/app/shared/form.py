"""One dialog for every set of options. A bad value keeps it open and says why."""

from collections.abc import Callable, Sequence

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Container
from textual.content import Content
from textual.geometry import Region
from textual.widgets import Static

from ccq_tui.app.shared.dialogs import Dialog, Picker
from ccq_tui.app.shared.entry import Entry
from ccq_tui.app.shared.fields import Field, Values
from ccq_tui.app.shared.lists import Option
from ccq_tui.engine.text import visible

_LABEL = 20


class Form(Dialog):
    """`check` raises InputError to refuse the values. `apply` runs once the dialog has closed.

    The rows are one widget, and one Input moves among them, so a long form opens as fast as a
    short one.
    """

    AUTO_FOCUS = ""
    BINDINGS = [
        Binding("enter", "accept"),
        Binding("up,shift+tab", "move(-1)"),
        Binding("down,tab", "move(1)"),
        Binding("left", "step(-1)"),
        Binding("right", "step(1)"),
        Binding("space", "list"),
    ]

    def __init__(
        self,
        title: str,
        fields: Sequence[Field],
        apply: Callable[[Values], object],
        check: Callable[[Values], object] = lambda _: None,
        first: str = "",
        error: str = "",
    ) -> None:
        choices = any(field.options for field in fields)
        super().__init__(title, "↑↓ move" + " · ←→ change · space lists" * choices, "Enter OK")
        self._fields, self._apply, self._check = fields, apply, check
        self._values = {field.key: field.value for field in fields}
        self._values |= {field.key: self._chosen(field).key for field in fields if field.options}
        self.field = next((field for field in fields if field.key == first), fields[0])
        self._error = error
        self._rows = Static(id="rows")
        self._entry = Entry()
        self._window = Container(self._rows, self._entry, id="fields")

    def contents(self) -> ComposeResult:
        yield from (self._window, Static(id="note"))

    def on_mount(self) -> None:
        if self._entry.is_mounted:  # A dialog that is closed at once never mounts its widgets.
            self._enter(self.field)
            if self._error:
                self.show_note(self._error, error=True)

    def on_resize(self) -> None:
        self._show_rows()

    @property
    def values(self) -> Values:
        return {key: value.strip() for key, value in self._values.items()}

    @property
    def shown(self) -> list[Field]:
        values = self.values
        return [field for field in self._fields if field.when(values) or field is self.field]

    def _chosen(self, field: Field) -> Option:
        return min(field.options, key=lambda option: option.key != self._values[field.key])

    def _keep_typing(self) -> None:
        if not self.field.options:
            self._values[self.field.key] = self._entry.value

    def _enter(self, field: Field) -> None:
        self.field, entry = field, self._entry
        entry.display = not field.options
        if not field.options:
            entry.value, entry.placeholder = self._values[field.key], field.placeholder
            entry.select_all()
        self.set_focus(None if field.options else entry, scroll_visible=False)
        self._show_rows()
        self.show_note((self._chosen(field).description if field.options else "") or field.hint)

    def _show_rows(self) -> None:
        shown = self.shown
        row = shown.index(self.field)
        self._entry.styles.offset = _LABEL, row
        self._rows.update(Content("\n").join(map(self._row, shown)))
        self.call_after_refresh(self._window.scroll_to_region, Region(0, row, 1, 1), animate=False)

    def _row(self, field: Field) -> Content:
        current, text, ink = field is self.field, visible(self._values[field.key]), ""
        if field.options:
            text, ink = f"◀ {self._chosen(field).title} ▶", "bold" * current
        elif not text:
            text, ink = field.placeholder, "$text-muted"
        box = Content(text).truncate(max(self.room - _LABEL, 1), ellipsis=True, pad=True)
        label = f"{'›' if current else ' '} {field.label}".ljust(_LABEL)
        return Content.assemble(
            (label, "bold $primary" * current),
            box.stylize(f"{ink} on {'$primary 35%' if current else '$panel'}"),
        )

    def _choose(self, key: str) -> None:
        self._values[self.field.key] = key
        self._enter(self.field)

    def on_click(self, event: events.Click) -> None:
        shown, (x, y) = self.shown, event.screen_offset
        row = y - self._rows.region.y
        if self.is_active and self._rows.region.contains(x, y) and row < len(shown):
            if shown[row] is not self.field:
                self.action_move(row - shown.index(self.field))
            self.action_list()

    def on_input_submitted(self) -> None:
        self.action_accept()

    def action_move(self, by: int) -> None:
        self._keep_typing()
        shown = self.shown
        self._enter(shown[(shown.index(self.field) + by) % len(shown)])

    def action_step(self, by: int) -> None:
        if options := self.field.options:
            self._choose(options[(options.index(self._chosen(self.field)) + by) % len(options)].key)

    def action_list(self) -> None:
        field = self.field
        if field.options:
            picker = Picker(field.label, field.options, self._choose, self._values[field.key])
            self.app.push_screen(picker)

    def action_accept(self) -> None:
        self._keep_typing()
        values = self.values
        self.submit(lambda: self._check(values), lambda: self._apply(values))
