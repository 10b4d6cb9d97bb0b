"""A game's parameters as a strip, with the keys that choose, nudge and set them."""

from collections.abc import Callable
from contextlib import suppress

from rich.cells import cell_len

from ccq_tui.app.shared.drawing import Drawing
from ccq_tui.app.shared.fields import Field
from ccq_tui.app.shared.form import Form
from ccq_tui.app.shared.page import key
from ccq_tui.app.shared.shell import Shell
from ccq_tui.engine.core.errors import InputError
from ccq_tui.engine.table.formulas.parametric import Parametric
from ccq_tui.views.canvas import Canvas, clip

# A screen that takes these keys passes its `parameters` action on to the strip's `do`.
PARAMETER_KEYS = [
    key("greater_than_sign", "parameters('nudge', 1)", "", "Nudge the chosen parameter up"),
    key("less_than_sign", "parameters('nudge', -1)", "", "Nudge the chosen parameter down"),
    key("p", "parameters('next')", "", "Choose the next parameter"),
    key("o", "parameters('ask')", "", "Type the parameters' values"),
]
_TOOLS = """\
[@click="screen.parameters('nudge', -1)"]<[/] [@click=screen.parameters('nudge', 1)]>[/] \
nudge  [@click=screen.parameters('next')]p next[/]  [@click=screen.parameters('ask')]o set[/]"""


class ParameterStrip[Typed: Parametric](Drawing):
    """`typed` gives the game as it stands, and `change` is handed it with other values."""

    DEFAULT_CSS = "ParameterStrip { height: 3; }"
    app: Shell

    def __init__(self, typed: Callable[[], Typed], change: Callable[[Typed], None]) -> None:
        super().__init__(self._draw_strip, "parameters", "panel")
        self._typed, self._change, self._chosen = typed, change, ""
        self.frame("Parameters", _TOOLS)

    @property
    def chosen(self) -> str:
        names = self._typed().names
        return self._chosen if self._chosen in names else "".join(names[:1])

    def choose(self, name: str) -> None:
        self._chosen = name
        self.redraw()

    def do(self, name: str, *arguments: int) -> None:
        getattr(self, name)(*arguments)

    def next(self) -> None:
        names = self._typed().names
        self.choose(names[(names.index(self.chosen) + 1) % len(names)])

    def nudge(self, steps: int) -> None:
        with suppress(InputError):  # It is at the limit of a number's size.
            self._change(self._typed().with_nudged(self.chosen, steps))

    def ask(self) -> None:
        typed, hint = self._typed(), "Such as 3, 0.9 or 1/3. Nudges move its last digit."
        known, read = dict(typed.parameters), typed.with_values
        fields = [Field(x, clip(x, 16), known.get(x, ""), hint=hint) for x in typed.names]
        title = f"What is {typed.unknown[0]}?" if typed.unknown else "Parameters"
        first = [*typed.unknown, self.chosen][0]
        self.app.push_screen(
            Form(title, fields, lambda v: self._change(read(v)), read, first=first, required=True)
        )

    def _draw_strip(self, width: int, height: int) -> Canvas:
        """It scrolls to show the chosen one."""
        canvas, look, chosen = Canvas(width, height), self.app.look, self.chosen
        names, values, x = list(self._typed().names), dict(self._typed().parameters), 0
        chips = {name: f" {clip(name, 12)} = {clip(values.get(name, '?'), 12)} " for name in names}
        while chosen in names[1:]:
            if sum(cell_len(chips[name]) for name in names[: names.index(chosen) + 1]) <= width:
                break
            del names[0]
        for name in names:
            style = f"bold {look.accent if name in values else look.bad}"
            canvas.target(x, 0, cell_len(chips[name]), 1, name)
            x = canvas.put(x, 0, chips[name], f"{style} reverse" if name == chosen else style)
        return canvas

    def on_drawing_picked(self, event: Drawing.Picked) -> None:
        event.stop()
        self.choose(str(event.target))

    def on_drawing_wheeled(self, event: Drawing.Wheeled) -> None:
        event.stop()
        self.nudge(-event.steps)
