"""The screen on which any game is played or watched. Each kind of game supplies a picture."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, ClassVar

from textual.app import ComposeResult

from ccq_tui.app.play.picture import Picture
from ccq_tui.app.play.setup import Setup
from ccq_tui.app.requests import LadderRequest, PlayRequest, TableRequest
from ccq_tui.app.shared.boxes import Column
from ccq_tui.app.shared.compiler import wait_for_kernels
from ccq_tui.app.shared.dialogs import Picker
from ccq_tui.app.shared.drawing import Drawing, notice, panel
from ccq_tui.app.shared.fields import Values
from ccq_tui.app.shared.form import Form
from ccq_tui.app.shared.games import pick_any_game
from ccq_tui.app.shared.jobs import Job
from ccq_tui.app.shared.lists import Option
from ccq_tui.app.shared.page import Page
from ccq_tui.engine.core.jit_cache import COMPILING, is_compiled
from ccq_tui.engine.core.settings import SEED
from ccq_tui.engine.play.kinds.choosing import rules_for
from ccq_tui.engine.play.series import PERSON, AnySeries, Series
from ccq_tui.views.canvas import Canvas
from ccq_tui.views.play.drawings import Pick, Result
from ccq_tui.views.play.words import are_numbers, unmasking

_REST = 1.35  # seconds between two rounds of agents
_NEED_A_SERIES = "why", "table", "export", "go_on", "move", "digit", "choose"


class PlayScreen(Page[PlayRequest | LadderRequest]):
    """A subclass names its `PICTURE`, and puts the picture's keys before the common ones."""

    PICTURE: ClassVar[type[Picture]]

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

    def body(self) -> ComposeResult:
        yield Column(*self.picture.compose(), id="picture")
        yield Drawing(self._draw_curtain, "curtain")

    def begin(self, request: PlayRequest | LadderRequest | None) -> None:
        if self.assignment:
            goal = self.assignment.goal
            self.start(Setup(goal.game, fixed=goal.start))
        else:
            self.set_up(request)

    def set_up(
        self, asked: PlayRequest | LadderRequest | None, then: Callable[[Setup], None] | None = None
    ) -> None:
        """Find the game and who can play it. The same game again keeps its seats and values."""
        picture, last = self.picture, self.setup

        def arrange() -> Setup:
            request = asked if isinstance(asked, PlayRequest) else picture.usual_request(asked)
            roster = rules_for(game := request.game, **request.options).roster
            kept = last if last and not last.fixed and last.game == game else Setup(game)
            values = picture.first_values(game) | kept.values | {"seed": seed, **request.values}
            setup = Setup(game, (), picture.agents(roster), (), values, request.options)
            wanted = [PERSON] * len(roster.players) if request.friends else request.seats
            seated = setup.seating(roster, wanted or kept.seats, picture.usual_seats(roster))
            return picture.arranged(seated, roster)

        seed, self.setup = str(self.app.new_seed()), None
        self._clear()
        self.run_job(arrange, then or self.start)
        self.redraw()

    def choose(self, setup: Setup) -> None:
        self.picture.remember(setup)
        values = {name: text for name, text in setup.values.items() if name != "rung"}
        self.start(replace(setup, game=self.picture.read(setup)[0], values=values, fixed=None))

    def start(self, setup: Setup) -> None:
        def make() -> tuple[AnySeries, object]:
            series = setup.fixed(seed) if setup.fixed else self._series_of(setup, seed)
            return series, self.picture.prepare(series)

        def play(made: tuple[AnySeries, object]) -> None:
            self.series = made[0]
            self.picture.begin(*made)
            self.moved()

        self.setup, seed = setup, SEED.parse(setup.values.get("seed") or str(self.app.new_seed()))
        self._clear()
        self.run_job(make, play)
        self.redraw()

    def _clear(self) -> None:
        self._reset()
        self.picture.begin(None, None)

    def _series_of(self, setup: Setup, seed: int) -> AnySeries:
        game, options, rounds = self.picture.read(setup)
        rules = rules_for(game, **options, **setup.options)
        sources = [setup.offers[key].source for key in setup.seats]
        entrants = [None if x is None else rules.roster.entrant(x) for x in sources]
        if not all(x.ready for x in entrants if x):
            wait_for_kernels()
        return Series(rules, entrants, rounds, seed)

    @property
    def names(self) -> list[str]:
        return self.series.names(self.revealed) if self.series else []

    @property
    def watching(self) -> bool:
        return bool(self.series and not self.series.people)

    @property
    def mover(self) -> int | None:
        """The person who is to move now, if any."""
        series = self.series
        ready = series and series.waiting and self.picture.settled and not self.handing_over
        return series.waiting[0] if series and ready else None

    @property
    def handing_over(self) -> bool:
        """Where people share the keyboard and have secrets, the screen is blank between turns."""
        series = self.series
        if not (series and series.rules.secret and series.people[1:] and series.waiting):
            return False
        return series.waiting[0] != self._looking

    @property
    def view(self) -> dict[str, Any]:
        """All that may be shown: the mover's view, or else a lone person's, or an onlooker's."""
        assert self.series
        series = self.series
        seat = series.to_move[0] if self.watching and series.to_move else self.mover
        return series.view(series.person if seat is None else seat)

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
        setup, series = self.setup, self.series
        if action in ("help", "back", "games"):
            return True
        if not setup or (action in _NEED_A_SERIES and not series):
            return False
        if not self.picture.offers(action, parameters):
            return False
        if action in ("move", "choose"):
            return self.picture.LISTS_MOVES and self.mover is not None
        if action == "digit":
            return self.picture.LISTS_MOVES and (self.mover is not None or self._may_hurry)
        if action == "view":
            return bool(self.result) and self.has_class("-short")
        if action == "join":
            return parameters == (PERSON not in setup.seats,)
        if action not in ("go_on", "pause"):
            return True
        running = self.watching and not (self.paused or self.work())
        return running == (action == "pause") and (bool(self.onward) or self.picture.OWN_CLOCK)

    @property
    def _may_hurry(self) -> bool:
        """Where each round is the same one choice, a move's key goes on and makes it."""
        series = self.series
        alike = series and series.rules.roster.game.KIND == "table" and not series.rules.secret
        return bool(alike) and self.onward == "Next round"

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
            pace = (_REST if resting else picture.pace) if self.watching else picture.THINKING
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

    def next_round(self, then: Callable[[], None] = lambda: None) -> None:
        def begin(policies: Sequence[Any] | None = None) -> None:
            series.next_round(policies)
            self._looking = None
            self.moved()
            then()

        assert self.series
        series = self.series
        if series.adapts and series.rules.roster.game.KIND != "table":
            self.run_job(series.prepare, begin)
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
        self.run_job(partial(self.picture.result, self.series), show)

    def on_drawing_picked(self, event: Drawing.Picked) -> None:
        if not isinstance(event.target, Pick):
            self.picture.picked(event.target, event.dragged)
        elif not event.dragged and self.check_action("move", ()):
            self.action_move(event.target.move)

    def on_drawing_wheeled(self, event: Drawing.Wheeled) -> None:
        self.picture.wheeled(event.steps)

    def action_do(self, name: str, *arguments: object) -> None:
        getattr(self.picture, f"do_{name}")(*arguments)
        self.redraw()

    def action_choose(self, by: int) -> None:
        if self.series:
            self.chosen, self._typed = (self.chosen + by) % len(self.series.legal), ""
            self.redraw()

    def action_digit(self, digit: int) -> None:
        """A move's place in the list, or where the moves are numbers, one of its digits."""
        if self._may_hurry:
            self.next_round()
        moves = self.series.legal if self.series else ()
        if not are_numbers(moves):
            self.action_move((digit or 10) - 1)
            return
        for typed in (f"{self._typed}{digit}", str(digit)):
            if found := [move for move in moves if move.startswith(typed)]:
                self.chosen, self._typed = moves.index(min(found, key=len)), typed
                break
        self.redraw()

    def action_move(self, move: int | None = None) -> None:
        move = self.chosen if move is None else move
        if self.series and (seat := self.mover) is not None and move < len(self.series.legal):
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

    def action_pause(self) -> None:
        self.action_go_on()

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
        if setup := self.setup:
            self.start(replace(setup, values=setup.values | {"seed": str(self.app.new_seed())}))

    def reseat(self, seats: Sequence[str], **values: str) -> None:
        """A new series, with other players or other values."""
        if setup := self.setup:
            values = setup.values | {"seed": str(self.app.new_seed()), **values}
            self.choose(replace(setup, seats=tuple(seats), values=values))

    def action_swap(self) -> None:
        if setup := self.setup:
            self.choose(replace(setup, seats=(setup.seats[-1], *setup.seats[:-1])))

    def action_join(self, play: bool) -> None:
        if not (setup := self.setup):
            return
        first, *others = setup.seats
        if play:
            self.reseat([PERSON, *(first if x == "best-response" else x for x in others)])
        else:
            self.reseat([self.picture.stand_in(setup) if x == PERSON else x for x in setup.seats])

    def action_options(self) -> None:
        if not self.setup:
            return
        setup = self.setup

        def check(values: Values) -> None:
            SEED.parse((filled := setup.filled_in(values)).values["seed"])
            self.picture.read(filled)

        def apply(values: Values) -> None:
            self.choose(setup.filled_in({"seed": str(self.app.new_seed())} | values))

        if self.series and not setup.fixed:  # Runs and strategies may have been saved since.
            offers = {**setup.offers, **self.picture.agents(self.series.rules.roster)}
            setup = replace(setup, offers=offers)
        first = next((n for n, key in enumerate(setup.seats) if key != PERSON), 0)
        fields = [*setup.seat_fields(), *self.picture.fields(setup)]
        self.app.push_screen(Form("Who plays", fields, apply, check, f"seat {first}"))

    def action_games(self) -> None:
        def switch(game: Any) -> None:
            friends = bool(self.series and self.series.people[1:])
            alike = bool(self.setup and game.KIND == self.setup.game.KIND)
            seats = self.setup.seats if self.setup and alike and self.picture.KEEPS_SEATS else ()
            request = PlayRequest(game, seats, friends=friends)
            if alike:
                self.set_up(request, self.choose)
            else:
                self.app.pop_screen()
                self.app.open(request)

        pick_any_game(self, "Games", switch)

    def action_why(self) -> None:
        if self.series:
            self.picture.why(self.series)

    def action_table(self) -> None:
        if self.series:
            work = partial(self.picture.table, self.series)
            Job(self, work, lambda table: self.app.open(TableRequest(table)), self.app.complain)

    def action_export(self) -> None:
        if self.series:
            self.picture.export(self.series)
