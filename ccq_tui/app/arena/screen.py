"""Repeat and evolve any table."""

from collections.abc import Sequence
from functools import partial

from textual.app import ComposeResult
from textual.widgets import Static

from ccq_tui.app.arena.evolve import EvolvePane
from ccq_tui.app.arena.help import BINDINGS, HELP_TEXT
from ccq_tui.app.arena.pane import Pane, Venue
from ccq_tui.app.arena.patience import PatiencePane
from ccq_tui.app.arena.population import PopulationPane
from ccq_tui.app.equilibria.files import pick_game
from ccq_tui.app.requests import (
    ArenaRequest,
    LabRequest,
    PlayRequest,
    TableRequest,
    TournamentRequest,
)
from ccq_tui.app.shared.boxes import Row
from ccq_tui.app.shared.dialogs import Picker
from ccq_tui.app.shared.drawing import Drawing, panel
from ccq_tui.app.shared.lists import Option
from ccq_tui.app.shared.page import Page
from ccq_tui.engine.agents.repeat import repeat
from ccq_tui.engine.catalogue.resolver import table
from ccq_tui.engine.table.formulas.sheet import Sheet
from ccq_tui.engine.table.game import MatrixGame
from ccq_tui.engine.table.roles import float_payoffs
from ccq_tui.views.canvas import Canvas

PANES = PatiencePane, PopulationPane, EvolvePane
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

    @property
    def pane(self) -> Pane:
        return self.panes[self.tab]

    def body(self) -> ComposeResult:
        yield Drawing(self._draw_tabs, "tabs")
        yield Static(id="headline")
        yield Row(self._left, self._right)

    def begin(self, request: ArenaRequest | None) -> None:
        if request and request.conditions:
            self.venue.conditions, self.tab = request.conditions, PANES.index(PopulationPane)
        self._use(table(request.game) if request else self.venue.table)

    def _use(self, game: MatrixGame) -> None:
        if game != self.venue.table:
            self.venue = Venue(game, self.venue.conditions)
            self.panes = [kind(self, self.venue) for kind in PANES]
        self.action_tab(0)

    def offers(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "do" or hasattr(self.pane, f"do_{parameters[0]}")

    def redraw(self) -> None:
        pane = self.pane
        self.show("#context", self.venue.table.title or "Your table")
        self.show("#headline", pane.headline())
        self.show("#status", pane.status() or ("Working…" if self.busy else ""))
        frames = pane.frames()
        self._left.label(*frames[:2])
        self._right.label(*frames[2:])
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

    def action_play(self) -> None:
        self.app.open(PlayRequest(self.venue.table))

    def action_tournament(self) -> None:
        self.app.open(TournamentRequest(self.venue.table, self.venue.conditions))

    def action_train(self) -> None:
        def go(how: str) -> None:
            now = self.venue.conditions
            work = partial(repeat, self.venue.table, now.noise, now.discount, how == "once")
            self.run_job(work, lambda game: self.app.open(LabRequest(game)))

        options = [
            Option("repeated", "Repeated", "Learners remember the last round."),
            Option("once", "One shot", "Each game is a single round."),
        ]
        self.app.push_screen(Picker("Train in the Lab", options, go))

    def action_games(self) -> None:
        def load(sheet: Sheet) -> None:
            def playable() -> MatrixGame:
                float_payoffs(game := sheet.game())
                return game

            self.run_job(playable, self._use)

        pick_game(self, load, None)
