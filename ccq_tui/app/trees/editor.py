"""The outline's editor. It indents for you, and marks bad lines."""

import re
from collections.abc import Callable, Mapping

from rich.text import Text
from textual import events
from textual.binding import Binding
from textual.widgets import TextArea
from textual.widgets.text_area import Edit, EditResult

from ccq_tui.engine.catalogue.trees.parse import is_efg

# A remark or a header, a line of a rule or a parameter's value, and payoffs.
_ENDS_A_BRANCH = re.compile(
    r"^\s*(#|title\s*:|players\s*:|$)|^[^:>]*(=|\.\.)[^:>]*$|:\W*\d[\W\d]*$|:[^\[\"]*,.*[^)]$",
    re.I,
)


class OutlineEditor(TextArea):
    """When most of an outline is erased or written over, `replaced` is given what it was."""

    BINDINGS = [
        Binding("enter", "new_line", show=False, priority=True),
        Binding("shift+tab", "dedent", show=False, priority=True),
        Binding("ctrl+a", "select_all", "Select all"),
        Binding("escape", "screen.leave_editor", "Done", priority=True),
    ]

    def __init__(self, replaced: Callable[[str], None]) -> None:
        super().__init__(
            soft_wrap=False, tab_behavior="indent", compact=True, classes="panel", id="editor"
        )
        self.indent_width, self.cursor_blink, self.match_cursor_bracket = 2, False, False
        self._problems: Mapping[int, str] = {}
        self._colour = ""
        self._replaced, self._whole, self._erased = replaced, "", 0

    def edit(self, edit: Edit) -> EditResult:
        if not (self._erased and self.history.undo_stack):  # Loading a text empties the stack.
            self._whole, self._erased = self.text, 0
        result = super().edit(edit)
        self._erased += len(result.replaced_text)
        if 2 * self._erased > len(self._whole) and "\n" in self._whole.strip():
            self._replaced(self._whole)
            self._whole = ""
        if edit.text:
            self._erased = 0
        return result

    def rewrite(self, text: str) -> None:
        """Change only the lines that differ, so that it can be undone like any typing."""
        old, new = self.text.split("\n"), text.split("\n")
        new[len(old) - 1 :] = ["\n".join(new[len(old) - 1 :])]
        for row, (before, after) in enumerate(zip(old, new)):
            if before != after:
                self.replace(after, (row, 0), (row, len(before)))

    def mark(self, problems: Mapping[int, str], colour: str) -> None:
        if (problems.keys(), colour) != (self._problems.keys(), self._colour):
            self._problems, self._colour = problems, colour
            self.notify_style_update()
            self.refresh()

    def get_line(self, line_index: int) -> Text:
        line = super().get_line(line_index)
        if line_index + 1 in self._problems:
            line.stylize(f"underline {self._colour}", len(line) - len(line.plain.lstrip()))
        elif line.plain.lstrip().startswith(("#", "title:")):
            line.stylize("dim")
        return line

    def on_paste(self, event: events.Paste) -> None:
        """An outline goes in at the cursor. An .efg goes on to the screen, to be opened."""
        if is_efg(event.text):
            event.prevent_default()
        else:
            event.stop()

    def action_new_line(self) -> None:
        """After a line that names a mover, its moves come one step further in."""
        row, column = self.cursor_location
        before = self.document[row][:column]
        margin = before[: len(before) - len(before.lstrip())]
        if not self.read_only:
            deeper = "" if _ENDS_A_BRANCH.search(before) else "  "
            self.replace(f"\n{margin}{deeper}", *self.selection, maintain_selection_offset=False)

    def action_dedent(self) -> None:
        (first, _), (last, _) = sorted(self.selection)
        for row in range(first, last + 1) if not self.read_only else ():
            self.delete((row, 0), (row, len(re.findall(r"^(?:\t| {0,2})", self.document[row])[0])))
