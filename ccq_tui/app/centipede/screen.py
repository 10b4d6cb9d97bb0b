"""Play the centipede, and see how theory, learners and people differ."""

import secrets

from textual.app import ComposeResult

from ccq_tui.app.centipede.help import BINDINGS, HELP_TEXT
from ccq_tui.app.centipede.history import export_history, show_history
from ccq_tui.app.centipede.panels import Panels, Scene
from ccq_tui.app.centipede.payoff_editor import PayoffEditor
from ccq_tui.app.centipede.setup import DEFAULTS, Setup, fields, values_of
from ccq_tui.app.requests import CentipedeRequest, TableRequest
from ccq_tui.app.shared.drawing import Drawing
from ccq_tui.app.shared.fields import Values
from ccq_tui.app.shared.form import Form
from ccq_tui.app.shared.page import Page
from ccq_tui.engine.centipede.bandit import train_bandits
from ccq_tui.engine.centipede.normal_form import normal_form
from ccq_tui.engine.centipede.people import POPULATIONS
from ccq_tui.engine.centipede.series import Series
from ccq_tui.engine.errors import InputError
from ccq_tui.storage.history import PERSON, record_round
from ccq_tui.views.centipede import narration


class CentipedeScreen(Page[CentipedeRequest]):
    TITLE = "Centipede"
    BINDINGS = BINDINGS
    HELP_TEXT = HELP_TEXT
    THINKING = 0.45  # seconds an agent seems to take

    def __init__(self) -> None:
        super().__init__()
        self.values = dict(DEFAULTS)
        self.setup = Setup.read(self.values)
        self.series: Series | None = None
        self.induction: int | None = None
        self.paused = False
        self.looking: int | None = None
        self.learner: list[float] = []
        self._recorded, self._series_id = ("", ""), ""
        self._panels = Panels(Scene(self.setup))

    def body(self) -> ComposeResult:
        return self._panels.compose()

    def begin(self, request: CentipedeRequest | None) -> None:
        values = DEFAULTS | self.app.settings.get("centipede", {})
        if request:  # It sets up its own game, but the user's own payoffs stay to hand.
            values = DEFAULTS | {"endings": values["endings"], **request.values}
            values |= values_of(request.game) if request.game else {}
        self.start(values)

    @property
    def scene(self) -> Scene:
        return Scene(
            self.setup, self.app.look, self.series, self.induction, self.looking, self.learner,
            self.paused, self.busy,
        )  # fmt: skip

    def choose(self, values: Values) -> None:
        self.start(self.values | values)
        self.app.remember("centipede", self.values)

    def start(self, values: Values) -> None:
        self.setup, self.values = (setup := Setup.read(values)), values
        self.series = self.induction = self.looking = None
        self.learner, self.paused, seed = [], False, self.app.new_seed()

        def compare(endings: list[float]) -> None:
            self.learner = endings
            self.redraw()

        def play(started: tuple[Series, tuple[str, str]]) -> None:
            self.series, self._recorded = started
            self._series_id = f"s{secrets.token_hex(6)}"  # A spreadsheet takes 12e3 for a number.
            self.run_job(
                lambda: train_bandits(setup.game, seed=seed)[0].endings[-1].tolist(), compare
            )
            self.redraw()

        self.run_job(lambda: setup.start(seed), play)
        self.redraw()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action in ("take", "pass"):
            return self.scene.may_move
        return action != "go_on" or self.scene.may_go_on

    def redraw(self) -> None:
        scene = self.scene
        self.show("#context", scene.pairing)
        self.show("#message", scene.message)
        self.show("#status", narration.score(self.series, scene.look) if self.series else "")
        self._panels.update(scene)
        self._schedule()
        super().redraw()

    def _schedule(self) -> None:
        """Let an agent move after a moment. Between two agents, rounds follow each other."""
        series, watching = self.series, PERSON not in self.setup.seats
        due = series and (series.agent_to_move or (watching and not series.finished))
        pace = min(1, 12 / self.setup.game.nodes) if watching else 1
        delay = self.THINKING * (3 if series and series.round_over else pace)
        self.keep_time(
            bool(due) and not self.paused and self.induction is None, 1 / delay, self.step
        )

    def step(self) -> None:
        self.stop_clock()
        if (series := self.series) and series.agent_to_move:
            series.step()
        elif (
            series and series.round_over and not series.finished and PERSON not in self.setup.seats
        ):
            series.next_round()
        else:
            return
        self._moved(series)

    def _moved(self, series: Series) -> None:
        if series.round_over and PERSON in self.setup.seats:
            self.app.keep(lambda: record_round(self._series_id, series, self._recorded))
        self.looking = None
        self.redraw()

    def on_drawing_picked(self, event: Drawing.Picked) -> None:
        """A click on the mover's node takes, and one further on passes."""
        if not isinstance(event.target, int) or event.dragged:
            return
        if self.induction is not None:
            self.action_look(event.target - self.induction)
        elif self.series and self.check_action("take", ()) and event.target >= self.series.node:
            self._move(take=event.target == self.series.node)

    def on_drawing_wheeled(self, event: Drawing.Wheeled) -> None:
        self.action_look(event.steps)

    def _move(self, take: bool) -> None:
        if self.series and self.check_action("take", ()):
            self.series.move(take)
            self._moved(self.series)

    def action_take(self) -> None:
        self._move(take=True)

    def action_pass(self) -> None:
        self._move(take=False)

    def action_go_on(self) -> None:
        if not self.series or self.series.finished:
            self.action_new()
        elif PERSON in self.setup.seats:
            self.series.next_round()
            self._moved(self.series)
        else:
            self.paused = not self.paused
            self.redraw()

    def action_look(self, by: int) -> None:
        nodes = self.setup.game.nodes
        if self.induction is not None:
            self.induction = min(max(self.induction + by, 0), nodes - 1)
        elif self.series:
            here = self.series.node if self.looking is None else self.looking
            self.looking = min(max(here + 4 * by, 0), nodes)
        self.redraw()

    def action_why(self) -> None:
        self.induction = self.setup.game.nodes - 1 if self.induction is None else None
        self.redraw()

    def action_back(self) -> None:
        if self.induction is None:
            super().action_back()
        else:
            self.action_why()

    def action_new(self) -> None:
        self.start(self.values)

    def action_swap(self) -> None:
        self.choose({"one": self.values["two"], "two": self.values["one"]})

    def action_options(self) -> None:
        def check(values: Values) -> Setup:
            return Setup.read(self.values | values)

        opponent = "one" if self.setup.seats[1] == PERSON else "two"
        self.app.push_screen(
            Form("Players and game", fields(self.values), self.choose, check, opponent)
        )

    def action_edit(self) -> None:
        # People played only their own game, so on another the subgame perfect agent steps in.
        seats = {seat: "perfect" for seat in ("one", "two") if self.values[seat] in POPULATIONS}
        self.app.push_screen(
            PayoffEditor(
                self.setup.game,
                lambda text: self.choose(seats | {"payoffs": "custom", "endings": text}),
            )
        )

    def action_table(self) -> None:
        try:
            self.app.open(TableRequest(normal_form(self.setup.game)))
        except InputError as error:
            self.app.complain(error)

    def action_history(self) -> None:
        show_history(self.app)

    def action_export(self) -> None:
        export_history(self.app)
