"""Play, repeat and evolve any table."""

from collections.abc import Sequence

from rich.text import Text
from textual.app import ComposeResult
from textual.widgets import Static

from ccq_tui.app.arena.evolve import EvolvePane
from ccq_tui.app.arena.help import BINDINGS, HELP_TEXT
from ccq_tui.app.arena.pane import Pane, Venue
from ccq_tui.app.arena.patience import PatiencePane
from ccq_tui.app.arena.play import PlayPane
from ccq_tui.app.arena.repeat import LeaguePane, PopulationPane
from ccq_tui.app.equilibria.files import pick_game
from ccq_tui.app.requests import ArenaRequest, TableRequest
from ccq_tui.app.shared.boxes import Row
from ccq_tui.app.shared.drawing import Drawing, panel
from ccq_tui.app.shared.page import Page
from ccq_tui.engine.catalogue.resolver import table
from ccq_tui.engine.table.formulas.sheet import Sheet
from ccq_tui.engine.table.game import MatrixGame
from ccq_tui.engine.table.roles import float_payoffs
from ccq_tui.views.canvas import Canvas

PANES = PlayPane, LeaguePane, PatiencePane, PopulationPane, EvolvePane
_FRAME_RATE = 40


class ArenaScreen(Page[ArenaRequest]):
    TITLE = "Arena"
    BINDINGS = BINDINGS
    HELP_TEXT = HELP_TEXT

    def __init__(self) -> None:
        super().__init__()
        self.venue, self.tab = Venue(table("prisoners-dilemma")), 0
        self.panes = [kind(self, self.venue) for kind in PANES]
        self._left = panel(lambda *size: self.pane.draw_left(size), "left")
        self._right = panel(lambda *size: self.pane.draw_right(size), "right")
        self._frames = ("",) * 4

    @property
    def pane(self) -> Pane:
        return self.panes[self.tab]

    def body(self) -> ComposeResult:
        if not self.assignment:
            yield Drawing(self._draw_tabs, "tabs")
        yield Static(id="headline")
        yield Row(self._left, self._right)

    def begin(self, request: ArenaRequest | None) -> None:
        if self.assignment:
            self._use(self.assignment.goal.game)
        elif request:
            self._use(table(request.game), request)
        else:
            self.pane.enter()

    def _use(self, game: MatrixGame, request: ArenaRequest | None = None) -> None:
        if game != self.venue.table:
            self.venue = Venue(game, self.venue.conditions)
            self.panes = [kind(self, self.venue) for kind in PANES]
        if request and isinstance(play := self.panes[0], PlayPane) and request.play:
            play.values, play.bout, self.tab = play.values | dict(request.play), None, 0
        self.action_tab(0)

    def allows(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action == "do" and parameters[0] in ("digit", "pick", "move")

    def work(self) -> object:
        bout = self.pane.bout if isinstance(self.pane, PlayPane) else None
        return bout if bout and bout.finished else None

    def offers(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "do" or hasattr(self.pane, f"do_{parameters[0]}")

    def redraw(self) -> None:
        pane = self.pane
        self.show(
            "#context",
            self.assignment.challenge.title
            if self.assignment
            else self.venue.table.title or "Your table",
        )
        self.show("#headline", pane.headline())
        self.show("#status", pane.status() or ("Working…" if self.busy else ""))
        if (frames := pane.frames()) != self._frames:
            self._frames, (a, b, c, d) = frames, (Text(x) if x else None for x in frames)
            self._left.border_title, self._left.border_subtitle = a, b
            self._right.border_title, self._right.border_subtitle = c, d
        self.keep_time(pane.playing, _FRAME_RATE, self._tick)
        super().redraw()

    def _tick(self) -> None:
        self.pane.tick()
        self.redraw()

    def _draw_tabs(self, width: int, height: int) -> Canvas:
        canvas, look, x = Canvas(width, height), self.app.look, 1
        for kind in PANES:
            text = f" {kind.TITLE} "
            canvas.target(x, 0, len(text), 1, (kind,))
            style = f"bold reverse {look.accent}" if kind is PANES[self.tab] else look.muted
            x = canvas.put(x, 0, text, style) + 1
        return canvas

    def on_drawing_picked(self, event: Drawing.Picked) -> None:
        if event.dragged:
            return
        if event.drawing.id == "tabs" and isinstance(event.target, tuple):
            self.action_tab(PANES.index(event.target[0]) - self.tab)
        else:
            self.pane.picked(event.target)
            self.redraw()

    def action_tab(self, by: int) -> None:
        self.cancel_job()
        self.tab = (self.tab + by) % len(PANES)
        self.pane.enter()
        self.refresh_bindings()
        self.redraw()

    def action_do(self, name: str, arguments: Sequence[int] = ()) -> None:
        getattr(self.pane, f"do_{name}")(*arguments)
        self.redraw()

    def action_table(self) -> None:
        self.app.open(TableRequest(self.venue.table))

    def action_games(self) -> None:
        def load(sheet: Sheet) -> None:
            def playable() -> MatrixGame:
                float_payoffs(game := sheet.game())
                return game

            self.run_job(playable, self._use)

        pick_game(self, load, None)
