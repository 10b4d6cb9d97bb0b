"""What if a parameter were different? Its equilibria, charted and in words."""

from typing import Any

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.widgets import Static

from ccq_tui.app.shared.drawing import notice, panel
from ccq_tui.app.shared.fields import Field, Values
from ccq_tui.app.shared.files import FIGURES, ask_to_save, file_stem
from ccq_tui.app.shared.form import Form
from ccq_tui.app.shared.page import COMMON_KEYS, Page, key
from ccq_tui.engine.api.solving import solve
from ccq_tui.engine.core.errors import InputError
from ccq_tui.engine.core.numbers import typed_text
from ccq_tui.engine.table.formulas.sweep import ParameterSweep, sweep_csv
from ccq_tui.engine.table.game import MatrixGame
from ccq_tui.views.canvas import Canvas
from ccq_tui.views.sweep import draw_sweep, sweep_figure, sweep_lines


class SweepScreen(Page[None]):
    TITLE = "What if"
    AUTO_FOCUS = "#regimes"
    BINDINGS = [
        key("p", "parameter", "Parameter", "Sweep the next parameter", show=True),
        key("o", "range", "Range", "Choose the values", show=True),
        key("v", "view", "View", "Each player's play, or payoff", show=True),
        key("f", "figure", "Figure", "Save the chart as PNG, PDF or SVG", show=True),
        key("x", "export", "CSV", "Export the equilibria as CSV", show=True),
        *COMMON_KEYS[:2],
    ]
    HELP_TEXT = """\
One parameter moves, and the others stay as they are. Each dot is a Nash equilibrium at one value, \
and ● marks those at the present one. A tree's dots are its subgame perfect outcomes, if known.

In a 2x2 table the [b]regimes[/] are exact, and hold for every value, on the chart or off it. A \
dashed line parts two of them.
"""

    def __init__(self, game: Any, name: str) -> None:
        """The game is of any kind that has a `sheet` with this parameter."""
        super().__init__()
        self.game, self.sheet, self.parameter = game, game.sheet, name
        self.sweep: ParameterSweep | None = None
        self._view, self._stem = 0, f"{file_stem(game.title) or 'game'}-sweep"

    def body(self) -> ComposeResult:
        yield panel(self._draw_chart, "chart", "Equilibria", "[$success]●[/] as it is now")
        yield VerticalScroll(Static(id="lines"), id="regimes", classes="panel")

    def begin(self, request: None) -> None:
        self._start(None)

    def _start(self, values: str | None) -> None:
        def show(found: ParameterSweep) -> None:
            self.sweep = found
            lines = sweep_lines(found, self.app.look)
            self.query_one("#lines", Static).update(Text("\n").join(lines))
            self.redraw()

        name = self.parameter
        self.run_job(lambda: solve(self.game).sweep(name, values), show)
        self.redraw()

    def redraw(self) -> None:
        fixed = [x for x in self.sheet.settings if not x.startswith(f"{self.parameter} = ")]
        given = f", with {', '.join(fixed)}" if fixed else ""
        self.show("#context", f"{self.game.title or 'Your game'}, as {self.parameter} moves{given}")
        self.show("#status", f"Solving… {self.share_done:.0%}" if self.busy else "")
        self.keep_time(self.busy, 5, self.redraw)
        super().redraw()

    def _draw_chart(self, width: int, height: int) -> Canvas | None:
        if not self.sweep:
            return None
        try:
            canvas: Canvas = draw_sweep(self.sweep, *self._charted, (width, height), self.app.look)
            return canvas
        except InputError as error:
            return notice(str(error), width, height, self.app.look.muted)

    @property
    def _charted(self) -> tuple[int, bool]:
        """The player, and whether it is the payoff."""
        alike = isinstance(self.game, MatrixGame) and self.game.symmetric
        count = len(self.sweep.choosers) if self.sweep and not alike else 1
        turn, player = divmod(self._view, count)
        return player, turn % 2 == 1

    def action_view(self) -> None:
        self._view += 1
        self.redraw()

    def action_parameter(self) -> None:
        names = self.sheet.names
        self.parameter = names[(names.index(self.parameter) + 1) % len(names)]
        self._start(None)

    def action_range(self) -> None:
        ends = (self.sweep.values[0], self.sweep.values[-1]) if self.sweep else ()
        hint = "Such as 0..10, 0..1 step 0.05, or {1, 2, 5}."
        field = Field("range", self.parameter[:16], "..".join(map(typed_text, ends)), hint=hint)
        self.app.push_screen(Form("Range", [field], lambda values: self._start(values["range"])))

    def action_figure(self) -> None:
        if found := self.sweep:
            shown = self._charted

            def content(values: Values) -> bytes:
                return sweep_figure(found, values["format"], *shown)

            ask_to_save(self.app, "Save the chart", self._stem, content, FIGURES)

    def action_export(self) -> None:
        if found := self.sweep:
            ask_to_save(self.app, "Export the sweep", self._stem, lambda _: sweep_csv(found))
