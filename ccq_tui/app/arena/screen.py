"""Repeat and evolve any table."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from rich.text import Text
from textual.app import ComposeResult
from textual.widgets import Static

from ccq_tui.app import requests
from ccq_tui.app.arena.panes import EvolvePane, Half, Pane, PatiencePane, PopulationPane
from ccq_tui.app.equilibria.files import pick_game
from ccq_tui.app.shared.boxes import Row
from ccq_tui.app.shared.dialogs import MenuItem, menu
from ccq_tui.app.shared.drawing import Drawing, panel
from ccq_tui.app.shared.page import COMMON_KEYS, Page, arrow_keys, key
from ccq_tui.app.shared.repeating import nudge_keys
from ccq_tui.engine.agents.repeat import repeat
from ccq_tui.engine.catalogue.resolver import table
from ccq_tui.engine.catalogue.sheet import Sheet
from ccq_tui.engine.play.settings import Conditions
from ccq_tui.engine.table.game import MatrixGame
from ccq_tui.engine.table.roles import float_payoffs
from ccq_tui.engine.table.solution import Solution
from ccq_tui.views.canvas import Canvas

_FRAME_RATE = 40
_BLANK = Half(lambda size, _: Canvas(*size), "")
_SETTINGS = "options", "nudge", "rule", "again"  # the actions that a pane need not be ready for


class ArenaScreen(Page[requests.ArenaRequest]):
    TITLE = "Arena"
    BINDINGS = [
        key("tab", "tab(1)", "Tabs", "Go to the next tab", show=True),
        key("shift+tab", "tab(-1)", "", "Go to the tab before"),
        key("g", "games", "Game", "Choose a table", show=True),
        *arrow_keys("do('move', [{}, {}])"),
        key("space", "do('pause')", "Pause", "Play or pause. → makes one step.", show=True),
        key("l", "do('rule')", "Learner", "Evolve by the next kind of learning", show=True),
        key("n", "do('again')", "New", "Evolve from a new random start", show=True),
        key("w", "do('why')", "Why", "The working, or in Evolve, who can invade", show=True),
        key("v", "do('view')", "View", "Switch between time and the payoff plane", show=True),
        key("o", "do('options')", "Options", "This tab's options", show=True),
        *nudge_keys("do('nudge', [{}, {}])"),
        key("y", "play", "Play", "Play this table yourself", show=True),
        key("r", "tournament", "Ranking", "Rank the strategies in a tournament", show=True),
        key("t", "train", "Train", "Train learners on this table in the Lab", show=True),
        key("f", "do('figure')", "Figure", "Save the picture as SVG, PNG or PDF", show=True),
        key("x", "do('export')", "CSV", "Export as CSV", show=True),
        key("e", "table", "", "Open the table in Equilibria"),
        *COMMON_KEYS,
    ]
    HELP_TEXT = """\
[b]Patience[/] is the chance that a match goes on for another round. That tab shows how much of it \
keeps both players at a cell.

In [b]Population[/], strategies for repeated play all meet each other, and those that score more \
spread. With [b]noise[/], a move sometimes comes out wrong.

[b]Evolve[/] shows players who learn, or populations that breed. Arrows show where play is pulled, \
and a click starts it there. A mix is [b]evolutionarily stable[/] if no small group of mutants can \
invade it.
"""
    panes: list[Pane[Any]]

    def __init__(self) -> None:
        super().__init__()
        self.tab, self._sides = 0, [_BLANK, _BLANK]
        self._make_panes(table("prisoners-dilemma"), Conditions())
        self._panels = [panel(partial(self._draw_side, n), f"side{n}") for n in (0, 1)]

    def _make_panes(self, game: MatrixGame, conditions: Conditions) -> None:
        self.game, solution = game, Solution(game)
        self.population = PopulationPane(self, solution)
        self.population.conditions = conditions
        self.panes = [PatiencePane(self, solution), self.population, EvolvePane(self, solution)]

    @property
    def pane(self) -> Pane[Any]:
        return self.panes[self.tab]

    def body(self) -> ComposeResult:
        yield from (Drawing(self._draw_tabs, "tabs"), Static(id="headline"), Row(*self._panels))

    def begin(self, request: requests.ArenaRequest | None) -> None:
        if request and request.conditions:
            self.population.conditions = request.conditions
            self.tab = self.panes.index(self.population)
        self._use(table(request.game) if request else self.game)

    def _use(self, game: MatrixGame) -> None:
        if game != self.game:
            self._make_panes(game, self.population.conditions)
        self.action_tab(0)

    def offers(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action != "do":
            return True
        name = parameters[0]
        return hasattr(self.pane, f"do_{name}") and (self.pane.ready or name in _SETTINGS)

    def redraw(self) -> None:
        pane, look = self.pane, self.app.look
        waiting = Text(pane.WAITING if self.busy else "", look.muted), "", _BLANK, _BLANK
        headline, status, *self._sides = pane.scene(look) if pane.ready else waiting
        self.show("#context", self.game.title or "Your table")
        self.show("#headline", headline)
        self.show("#status", status)
        for shown, side in zip(self._panels, self._sides):
            shown.label(side.title, side.tools)
        self.keep_time(pane.playing, _FRAME_RATE, self._tick)
        super().redraw()

    def _tick(self) -> None:
        if self.pane.playing:
            self.pane.tick()
        self.redraw()

    def _draw_side(self, side: int, width: int, height: int) -> Canvas:
        return self._sides[side].draw((width, height), self.app.look)

    def _draw_tabs(self, width: int, height: int) -> Canvas:
        canvas, look, x = Canvas(width, height), self.app.look, 1
        for number, pane in enumerate(self.panes):
            canvas.target(x, 0, len(pane.TITLE) + 2, 1, number)
            style = f"bold reverse {look.accent}" if number == self.tab else look.muted
            x = canvas.put(x, 0, f" {pane.TITLE} ", style) + 1
        return canvas

    def on_drawing_picked(self, event: Drawing.Picked) -> None:
        if event.dragged:
            return
        if event.drawing.id == "tabs" and isinstance(event.target, int):
            self.action_tab(event.target - self.tab)
        elif self.pane.ready:
            self.pane.picked(event.target)
            self.redraw()

    def action_tab(self, by: int) -> None:
        self.cancel_job()
        self.tab = (self.tab + by) % len(self.panes)
        self.pane.enter()
        self.refresh_bindings()
        self.redraw()

    def action_do(self, name: str, arguments: Sequence[int] = ()) -> None:
        getattr(self.pane, f"do_{name}")(*arguments)
        self.redraw()

    def action_table(self) -> None:
        self.app.open(requests.TableRequest(self.game))

    def action_play(self) -> None:
        self.app.open(requests.PlayRequest(self.game))

    def action_tournament(self) -> None:
        self.app.open(requests.TournamentRequest(self.game, self.population.conditions))

    def action_train(self) -> None:
        def go(one_shot: bool) -> None:
            now = self.population.conditions
            work = partial(repeat, self.game, now.noise, now.discount, one_shot)
            self.run_job(work, lambda game: self.app.open(requests.LabRequest(game)))

        repeated = MenuItem("Repeated", "Learners remember the last round.", partial(go, False))
        once = MenuItem("One shot", "Each game is a single round.", partial(go, True))
        self.app.push_screen(menu("Train in the Lab", [repeated, once]))

    def action_games(self) -> None:
        def load(sheet: Sheet) -> None:
            def playable() -> MatrixGame:
                float_payoffs(game := sheet.table())
                return game

            self.run_job(playable, self._use)

        pick_game(self, load, any_kind=False)
