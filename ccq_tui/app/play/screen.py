"""The screen on which any game is played or watched. Each kind of game supplies a picture."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, ClassVar

from textual.app import ComposeResult

from ccq_tui.app.play.picture import Picture, snapshot
from ccq_tui.app.play.setup import Asked, Setup
from ccq_tui.app.requests import LadderRequest, PlayRequest, TableRequest
from ccq_tui.app.shared.boxes import Column
from ccq_tui.app.shared.dialogs import Picker
from ccq_tui.app.shared.drawing import Drawing, notice, panel
from ccq_tui.app.shared.games import pick_any_game
from ccq_tui.app.shared.jobs import Job
from ccq_tui.app.shared.lists import Option
from ccq_tui.app.shared.page import Page
from ccq_tui.engine.core.jit_cache import COMPILING, is_compiled
from ccq_tui.engine.core.settings import SEED
from ccq_tui.engine.play.kinds.table_rules import TableRules
from ccq_tui.engine.play.series import PERSON, AnySeries
from ccq_tui.views.canvas import Canvas
from ccq_tui.views.play.drawings import Pick, Result
from ccq_tui.views.play.words import are_numbers, unmasking

_NEED_A_SERIES = "why", "table", "export", "go_on"


class PlayScreen(Page[PlayRequest | LadderRequest]):
    """A subclass names its `SETUP` and `PICTURE`, and puts its own keys before the others."""

    SETUP: ClassVar[type[Setup]]
    PICTURE: ClassVar[type[Picture]]
    REST = 1.35  # seconds between two rounds of agents

    def __init__(self) -> None:
        super().__init__()
        self.setup: Setup | None = None
        self.series: AnySeries | None = None
        self.result_panel = panel(self._draw_result, "result", "Series over")
        self.picture = self.PICTURE(self)
        self._reset()

    def _reset(self) -> None:
        self.series, self.chosen, self.paused = None, 0, False
        self.result: Result | None = None
        self.revealed = self.showing_result = False  # Until then, nothing is given away.
        self._guess = self._typed = ""
        self._keys_for: object = None  # the stage for which the footer was last drawn
        self._looking: int | None = None  # the seat that has the keyboard
        self.picture.begin(None, None)

    def body(self) -> ComposeResult:
        yield Column(*self.picture.compose(), id="picture")
        yield Drawing(self._draw_curtain, "curtain")

    def begin(self, request: Asked) -> None:
        if self.assignment:
            goal = self.assignment.goal
            self.start(self.SETUP(self.app, goal.game, fixed=goal.start).renewed())
        else:
            self._set_up(request, self.start)

    def _set_up(self, asked: Asked, then: Callable[[Setup], None]) -> None:
        self.run_job(partial(self.SETUP.of, self.app, asked, self.setup, self.app.new_seed()), then)
        self.setup = None
        self._reset()
        self.redraw()

    def choose(self, setup: Setup) -> None:
        setup.remember()
        self.start(replace(setup, game=setup.read()[0], fixed=None, rung=None))

    def start(self, setup: Setup) -> None:
        def make() -> tuple[AnySeries, object]:
            series = setup.series(SEED.parse(setup.values["seed"]))
            return series, self.picture.prepare(series)

        def play(made: tuple[AnySeries, object]) -> None:
            self.series = made[0]
            self.picture.begin(*made)
            self.moved()

        self.setup = setup
        self._reset()
        self.run_job(make, play)
        self.redraw()

    @property
    def names(self) -> list[str]:
        return self.series.names(self.revealed) if self.series else []

    @property
    def watching(self) -> bool:
        return bool(self.series and not self.series.people)

    @property
    def mover(self) -> int | None:
        """The person who is to move now, if any."""
        return self.picture.mover(self.series) if self.series and not self.handing_over else None

    @property
    def moves(self) -> Sequence[str]:
        """The names of that person's moves."""
        series, seat = self.series, self.mover
        return series.rules.legal(series.state, seat) if series and seat is not None else ()

    @property
    def handing_over(self) -> bool:
        """Where people share the keyboard and have secrets, the screen is blank between turns."""
        series = self.series
        if not (series and series.rules.secret and series.people[1:] and series.waiting):
            return False
        return series.waiting[0] != self._looking

    @property
    def onward(self) -> str:
        """What the key that goes on does now, or nothing."""
        if not (series := self.series) or self.busy or not self.picture.settled:
            return ""
        if series.finished and self.assignment:
            return "Hand it in"
        if series.finished:
            return "Play again" if self.revealed else "Your result"
        if self.watching:
            return "Go on" if self.paused else "Pause"
        return "Next round" if series.round_over else "Show me" if self.handing_over else ""

    @property
    def waiting_text(self) -> str:
        """What to say while there is no series."""
        if not self.busy:
            return "Press o to choose who plays, or g for another game."
        quick = not self.setup or self.setup.game.KIND != "Markov game" or is_compiled()
        return "Getting ready…" if quick else f"Getting ready…\n{COMPILING}"

    @property
    def unmasking(self) -> str:
        return unmasking(self.series, self._guess) if self.series and self.revealed else ""

    def work(self) -> object:
        series = self.series
        return series if series and series.finished and self.picture.settled else None

    def allows(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "do":
            return parameters[0] in self.picture.IN_A_CHALLENGE.split()
        return action in ("digit", "choose", "move", "go_on")

    def offers(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action in ("help", "back", "games"):
            return True
        if not self.setup or (action in _NEED_A_SERIES and not self.series):
            return False
        if not self.picture.offers(str(parameters[0]) if action == "do" else action):
            return False
        if action in ("move", "choose", "digit"):
            return self.mover is not None or (action == "digit" and self.may_hurry)
        if action == "view":
            return bool(self.result) and self.has_class("-short")
        if action == "join":
            return parameters == (PERSON not in self.setup.seats,)
        if action not in ("go_on", "pause"):
            return True
        running = self.watching and not (self.paused or self.work())
        return running == (action == "pause") and (bool(self.onward) or self.picture.OWN_CLOCK)

    @property
    def may_hurry(self) -> bool:
        """Where each round is the same one choice, a move's key goes on and makes it."""
        rules = self.series and self.series.rules
        return isinstance(rules, TableRules) and not rules.secret and self.onward == "Next round"

    def redraw(self) -> None:
        series, picture = self.series, self.picture
        heading = picture.heading(series) if series else ""
        self.show("#context", self.assignment.challenge.title if self.assignment else heading)
        self.show("#status", picture.status(series, self.names) if series else "")
        self.set_class(self.handing_over, "-curtain")
        self.set_class(self.showing_result and picture.settled, "-result")
        picture.update()
        if self._keys_for != (stage := (self.onward, self.mover, self.revealed, picture.settled)):
            self._keys_for = stage
            self.refresh_bindings()
        if not picture.OWN_CLOCK:
            due = series and not (series.finished or series.waiting or self.busy or self.paused)
            resting = bool(series and series.round_over)
            pace = (self.REST if resting else picture.pace) if self.watching else picture.THINKING
            running = bool(due) and picture.settled and (self.watching or not resting)
            self.keep_time(running, 1 / (pace or 1), self.step)
        super().redraw()

    def _draw_result(self, width: int, height: int) -> Canvas | None:
        return self.result.draw(width, height, self.app.look) if self.result else None

    def _draw_curtain(self, width: int, height: int) -> Canvas | None:
        if not (self.series and self.handing_over):
            return None
        name = self.names[self.series.waiting[0]]
        return notice(f"Only {name} should look now.\nPress space.", width, height, "bold")

    def step(self) -> None:
        """Let an agent move or, between agents, let the next round begin."""
        self.stop_clock()
        if not (series := self.series) or series.finished or series.waiting:
            return
        if not series.round_over:
            series.step()
            self.moved()
        elif self.watching:
            self.next_round()

    def act(self, seat: int, move: int) -> None:
        if not (self.series and self.picture.accepts(seat)):
            return
        self.series.act(seat, move)
        again = self.series.person is not None and not self.series.rules.secret
        self.chosen, self._typed = (move if again else 0), ""
        self.moved()

    def next_round(self) -> None:
        def begin(policies: Sequence[Any] | None = None) -> None:
            series.next_round(policies)
            self._looking = None
            self.moved()

        assert self.series
        series = self.series
        if series.adapts and not isinstance(series.rules, TableRules):
            self.run_job(series.prepare, begin)
            self.redraw()
        else:
            begin()

    def moved(self) -> None:
        assert self.series
        series, picture = self.series, self.picture
        while series.to_move and not (series.waiting or picture.THINKING or self.watching):
            series.step()
        if series.legal and self.chosen >= len(series.legal):
            self.chosen = 0
        picture.moved(series)
        if series.finished and series.person is None and not series.mysteries:
            self.revealed = True
        self.redraw()

    def reveal(self, guess: str = "") -> None:
        def show(result: Result | None) -> None:
            self.revealed, self._guess = True, guess
            self.result, self.showing_result = result, result is not None
            self.redraw()

        assert self.series
        self.run_job(partial(self.picture.result, snapshot(self.series)), show)

    def on_drawing_picked(self, event: Drawing.Picked) -> None:
        if not isinstance(event.target, Pick):
            self.picture.picked(event.target, event.dragged)
        elif not event.dragged and self.check_action("move", ()):
            self.action_move(event.target.move)

    def action_do(self, name: str, *arguments: object) -> None:
        getattr(self.picture, f"do_{name}")(*arguments)
        self.redraw()

    def action_choose(self, by: int) -> None:
        self.chosen, self._typed = (self.chosen + by) % len(self.moves), ""
        self.redraw()

    def action_digit(self, digit: int) -> None:
        """A move's place in the list, or where the moves are numbers, one of its digits."""
        if self.may_hurry:
            self.next_round()
        if not are_numbers(moves := self.moves):
            self.action_move((digit or 10) - 1)
            return
        for typed in (f"{self._typed}{digit}", str(digit)):
            if found := [move for move in moves if move.startswith(typed)]:
                self.chosen, self._typed = moves.index(min(found, key=len)), typed
                break
        self.redraw()

    def action_move(self, move: int | None = None) -> None:
        move = self.chosen if move is None else move
        if (seat := self.mover) is not None and move < len(self.moves):
            self.act(seat, move)

    def action_go_on(self) -> None:
        if not (series := self.series) or self.picture.go_on() or not self.onward:
            self.redraw()
        elif series.finished:
            self._finish(series)
        elif series.round_over and not self.watching:
            self.next_round()
        else:
            self.paused = self.watching and not self.paused
            self._looking = series.waiting[0] if series.waiting else None
            self.moved()

    action_pause = action_go_on

    def _finish(self, series: AnySeries) -> None:
        roster = series.rules.roster
        if self.assignment:
            self.action_hand_in()
        elif self.revealed:
            self.action_new()
        elif series.mysteries:
            suspects = [roster.entrant(name) for name in roster.suspects]
            options = [Option(x.key, x.title, x.description) for x in suspects]
            self.app.push_screen(Picker("Who was the mystery opponent?", options, self.reveal))
        else:
            self.reveal()

    def action_view(self) -> None:
        self.showing_result = not self.showing_result
        self.redraw()

    def action_back(self) -> None:
        if self.picture.back():
            self.redraw()
        else:
            super().action_back()

    def action_new(self) -> None:
        if self.setup:
            self.start(self.setup.renewed())

    def reseat(self, seats: Sequence[str] = (), **values: str) -> None:
        """A new series, with other players or other values."""
        if self.setup:
            self.choose(self.setup.renewed(seats, **values))

    def action_swap(self) -> None:
        if setup := self.setup:
            self.choose(replace(setup, seats=(setup.seats[-1], *setup.seats[:-1])))

    def action_join(self, _play: bool) -> None:
        if self.setup:
            self.choose(self.setup.joined())

    def action_options(self) -> None:
        if self.setup:
            self.app.push_screen(self.setup.form(self.choose))

    def action_games(self) -> None:
        def switch(game: Any) -> None:
            friends = bool(self.series and self.series.people[1:])
            if self.setup and game.KIND == self.setup.game.KIND:
                self._set_up(PlayRequest(game, self.setup.seats, friends=friends), self.choose)
            elif self.is_active:
                self.app.pop_screen()
                self.app.open(PlayRequest(game, friends=friends))

        pick_any_game(self, "Games", switch)

    def action_why(self) -> None:
        if self.series:
            self.picture.why(snapshot(self.series))

    def action_table(self) -> None:
        if self.series:
            work = partial(self.picture.table, self.series)
            Job(self, work, lambda table: self.app.open(TableRequest(table)), self.app.complain)

    def action_export(self) -> None:
        if self.series:
            self.picture.export(self.series)
