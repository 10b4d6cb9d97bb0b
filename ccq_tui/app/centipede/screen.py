"""Play the centipede, and see how theory, learners and people differ."""

import secrets
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from textual.app import ComposeResult

from ccq_tui.app.centipede.help import BINDINGS, HELP_TEXT
from ccq_tui.app.centipede.history import export_history, show_history
from ccq_tui.app.centipede.panels import Featured, Panels
from ccq_tui.app.centipede.payoff_editor import PayoffEditor
from ccq_tui.app.centipede.scene import Scene
from ccq_tui.app.centipede.setup import (
    DEFAULTS,
    FEATURED,
    Setup,
    fields,
    in_turns,
    values_of,
)
from ccq_tui.app.requests import CentipedeRequest, TableRequest
from ccq_tui.app.shared.dialogs import Picker
from ccq_tui.app.shared.drawing import Drawing
from ccq_tui.app.shared.fields import Values
from ccq_tui.app.shared.form import Form
from ccq_tui.app.shared.jobs import Job
from ccq_tui.app.shared.page import Page
from ccq_tui.engine.centipede.normal_form import normal_form
from ccq_tui.engine.centipede.people import POPULATIONS, THEIR_GAME
from ccq_tui.engine.core.errors import InputError
from ccq_tui.engine.learning.bandits.training import train_bandits
from ccq_tui.engine.play.centipede_series import Series
from ccq_tui.storage.history import PERSON, Past, past_series, record_round
from ccq_tui.views.centipede import narration


class CentipedeScreen(Page[CentipedeRequest]):
    TITLE = "Centipede"
    BINDINGS = BINDINGS
    HELP_TEXT = HELP_TEXT
    IN_A_CHALLENGE = "take pass go_on look"
    THINKING = 0.45  # seconds an agent seems to take

    def __init__(self) -> None:
        super().__init__()
        self.values = dict(DEFAULTS)
        self.scene = Scene(Setup.read(self.values))
        self._series_id = ""
        self._panels = Panels(self.scene)

    @property
    def series(self) -> Series | None:
        return self.scene.series

    def body(self) -> ComposeResult:
        return self._panels.compose()

    def begin(self, request: CentipedeRequest | None) -> None:
        if self.assignment:
            goal = self.assignment.goal
            seats = dict(
                zip(("two", "one") if goal.seat else ("one", "two"), (PERSON, goal.opponent))
            )
            rounds = {"rounds": str(goal.rounds)}
            self.start(DEFAULTS | values_of(goal.game) | seats | rounds, goal.start)
            return
        values = DEFAULTS | self.app.settings.get("centipede", {})
        if request:  # It sets up its own game, but the user's own payoffs stay to hand.
            values = DEFAULTS | {"endings": values["endings"], **request.values}
            values |= values_of(request.game) if request.game else {}
            if request.game not in (None, THEIR_GAME) and "two" not in request.values:
                values["two"] = "bandit"
        self.start(values)

    def choose(self, values: Values) -> None:
        self.start(self.values | values)
        self.app.remember("centipede", self.values)

    def start(self, values: Values, ready: Callable[[int], Series] | None = None) -> None:
        self.values, setup, seed = values, Setup.read(values), self.app.new_seed()
        scene = self.scene = Scene(setup)

        def prepare() -> tuple[Series, tuple[str, str], list[Past]]:
            past: list[Past] = []
            with suppress(InputError):  # Recording a round will say what is wrong with the store.
                past = past_series(setup.game)
            return *setup.start(seed, ready), past

        def compare(endings: list[float]) -> None:
            scene.learner = endings
            self.redraw()

        def play(started: tuple[Series, tuple[str, str], list[Past]]) -> None:
            scene.series, scene.recorded, scene.past = started
            self._series_id = f"s{secrets.token_hex(6)}"  # A spreadsheet takes 12e3 for a number.
            self.run_job(lambda: train_bandits(setup.game)[0].endings[-1].tolist(), compare)
            self.redraw()

        self.run_job(prepare, play)
        self.redraw()

    def work(self) -> object:
        return self.series if self.series and self.series.finished else None

    def offers(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action in ("take", "pass"):
            return self.scene.may_move
        if action == "view":
            return bool(self.scene.result) and self.has_class("-short")
        return action != "go_on" or self.scene.may_go_on

    def redraw(self) -> None:
        scene, look = self.scene, self.app.look
        waiting = "Getting ready…" if self.busy else "Press n to start."
        self.show("#context", scene.pairing(look))
        self.show("#message", scene.message or waiting)
        self.show("#status", narration.score(scene.series, look) if scene.series else "")
        self._panels.update(scene, look, self.has_class("-tall"), not self.assignment)
        self._schedule()
        super().redraw()

    def _schedule(self) -> None:
        """Let an agent move after a moment. Between two agents, rounds follow each other."""
        scene, series = self.scene, self.series
        due = series and (series.agent_to_move or (scene.watching and not series.finished))
        pace = min(1, 12 / scene.setup.game.nodes) if scene.watching else 1
        delay = self.THINKING * (3 if series and series.round_over else pace)
        running = bool(due) and not scene.paused and scene.induction is None
        self.keep_time(running, 1 / delay, self.step)

    def step(self) -> None:
        self.stop_clock()
        if (series := self.series) and series.agent_to_move:
            series.step()
        elif series and series.round_over and not series.finished and self.scene.watching:
            series.next_round()
        else:
            return
        self._moved(series)

    def _moved(self, series: Series) -> None:
        scene = self.scene
        if series.round_over and not scene.watching:
            self.app.keep(lambda: record_round(self._series_id, series, scene.recorded))
        if series.finished and series.person is None:
            scene.reveal()
        scene.looking = None
        self.redraw()

    def on_drawing_picked(self, event: Drawing.Picked) -> None:
        """A click on the mover's node takes, and one further on passes."""
        target, induction = event.target, self.scene.induction
        if isinstance(target, Featured) and not event.dragged:
            self.action_opponent(target.place)
        elif not isinstance(target, int) or event.dragged:
            return
        elif induction is not None:
            self.action_look(target - induction)
        elif self.series and target >= self.series.node:
            self._move(take=target == self.series.node)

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
        scene = self.scene
        if not scene.series or scene.revealed:
            self.action_new()
        elif scene.series.finished and self.assignment:
            self.action_hand_in()
        elif scene.series.finished and scene.mysteries:
            suspects = scene.setup.suspects
            self.app.push_screen(Picker("Who was the mystery opponent?", suspects, self._reveal))
        elif scene.series.finished:
            self._reveal()
        elif scene.watching:
            scene.paused = not scene.paused
            self.redraw()
        else:
            scene.series.next_round()
            self._moved(scene.series)

    def _reveal(self, guess: str = "") -> None:
        self.scene.reveal(guess)
        self.redraw()

    def action_view(self) -> None:
        self.scene.showing_result = not self.scene.showing_result
        self.redraw()

    def action_look(self, by: int) -> None:
        scene, nodes = self.scene, self.scene.setup.game.nodes
        if scene.induction is not None:
            scene.induction = min(max(scene.induction + by, 0), nodes - 1)
        elif scene.series:
            here = scene.series.node if scene.looking is None else scene.looking
            scene.looking = min(max(here + 4 * by, 0), nodes)
        self.redraw()

    def action_why(self) -> None:
        scene = self.scene
        scene.induction = scene.setup.game.nodes - 1 if scene.induction is None else None
        self.redraw()

    def action_back(self) -> None:
        if self.scene.induction is None:
            super().action_back()
        else:
            self.action_why()

    def action_opponent(self, place: int) -> None:
        second = self.scene.setup.seats[0] != PERSON == self.scene.setup.seats[1]
        seats = (FEATURED[place], PERSON) if second else (PERSON, FEATURED[place])
        self.choose(dict(zip(("one", "two"), seats)))

    def action_new(self) -> None:
        self.start(self.values)

    def action_swap(self) -> None:
        self.choose({"one": self.values["two"], "two": self.values["one"]})

    def action_options(self) -> None:
        def apply(values: Values) -> None:
            self.choose(in_turns(values))

        def check(values: Values) -> Setup:
            return Setup.read(self.values | in_turns(values))

        opponent = "one" if self.scene.setup.seats[1] == PERSON else "two"
        self.app.push_screen(Form("Players and game", fields(self.values), apply, check, opponent))

    def action_edit(self) -> None:
        # People played only their own game, so on another the subgame perfect agent steps in.
        seats = {seat: "perfect" for seat in ("one", "two") if self.values[seat] in POPULATIONS}
        self.app.push_screen(
            PayoffEditor(
                self.scene.setup.game,
                lambda text: self.choose(seats | {"payoffs": "custom", "endings": text}),
            )
        )

    def action_table(self) -> None:
        try:
            self.app.open(TableRequest(normal_form(self.scene.setup.game)))
        except InputError as error:
            self.app.complain(error)

    def action_history(self) -> None:
        Job(self, past_series, partial(show_history, self.app), self.app.complain)

    def action_export(self) -> None:
        export_history(self.app)
