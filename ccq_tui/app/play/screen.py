"""The screen on which any game is played or watched. A subclass pictures each kind of game."""

from collections.abc import Callable, Sequence
from copy import copy
from dataclasses import replace
from functools import partial
from typing import Any, ClassVar

from rich.text import Text
from textual.binding import Binding, BindingType

from ccq_tui.app.loading import PLAY_PAGES
from ccq_tui.app.play.setup import Asked, Setup
from ccq_tui.app.requests import LadderRequest, PlayRequest, TableRequest
from ccq_tui.app.shared.compiler import will_compile
from ccq_tui.app.shared.dialogs import Picker
from ccq_tui.app.shared.drawing import notice
from ccq_tui.app.shared.files import file_stem, save_records
from ccq_tui.app.shared.games import pick_any_game
from ccq_tui.app.shared.jobs import Job
from ccq_tui.app.shared.lists import Option
from ccq_tui.app.shared.page import Page, key
from ccq_tui.engine.core.jit_cache import COMPILING
from ccq_tui.engine.core.settings import SEED
from ccq_tui.engine.play.series import PERSON, YOU, AnySeries
from ccq_tui.engine.table.game import MatrixGame
from ccq_tui.views.canvas import Canvas
from ccq_tui.views.play.words import are_numbers, unmasking

PLAY_KEYS: list[BindingType] = [
    *(Binding(str(n), f"digit({n})", show=False) for n in range(10)),
    Binding("left,up", "choose(-1)", show=False),
    Binding("right,down", "choose(1)", show=False),
    key("space,enter", "go_on", "Go on", "Go on to the next round, or the next series", show=True),
    key("space,enter", "pause", "Pause", "Pause a game between agents", show=True),
    key("enter", "move", "Play it", "Make the chosen move, or type its number", show=True),
    key("y", "join(True)", "Play", "Play yourself", show=True),
    key("y", "join(False)", "", "Leave your seat to an agent, and watch"),
    key("w", "why", "Why", "See the reasoning behind the best moves", show=True),
    key("o", "options", "Options", "Choose who plays, and for how long", show=True),
    key("g", "games", "Game", "Choose another game, of any kind", show=True),
    key("v", "view", "View", "Switch between the result and the last round", show=True),
    key("n", "new", "New", "Start a new series"),
    key("b", "swap", "", "Swap sides"),
    key("e", "table", "", "Open it as a table in Equilibria"),
    key("x", "export", "", "Export the rounds as CSV"),
]

PLAY_HELP = """
Every game is played alike. [b]o[/] puts you, a friend or an agent in any seat, and space goes on \
to the next round. [b]Equilibrium[/] plays by theory, and [b]Best response[/] exploits whomever it \
faces. [b]Par[/] is what the best choices against your opponent earn on average. Your own are \
judged by what you could know, and never by how the chances fell.
"""


class PlayScreen[Prepared](Page[PlayRequest | LadderRequest]):
    """`prepared` is what the picture keeps beside the `series`, and is set along with it."""

    SETUP: ClassVar[type[Setup]]
    IN_A_CHALLENGE = "digit choose move go_on pause"
    prepared: Prepared

    def __init__(self) -> None:
        super().__init__()
        self.setup = self.SETUP(self.app)
        self.forget_series()

    def forget_series(self) -> None:
        self.series: AnySeries | None = None
        self.chosen, self.paused = 0, False
        self.revealed = False  # Until then, nothing is given away.
        self._guess = self._typed = ""
        self._keys_for: object = None  # the stage for which the footer was last drawn

    def prepare(self, series: AnySeries) -> Any:
        """For a job's thread: what is to be `prepared`, if anything."""

    def moved(self, series: AnySeries) -> None:
        """Called after each change in the series."""

    def captions(self, series: AnySeries) -> tuple[str | Text, Text]:
        """The heading and the score."""
        raise NotImplementedError

    def judge(self, series: AnySeries) -> None:
        """Work out how a lone person did. The series is a snapshot of one that is finished."""

    @property
    def settled(self) -> bool:
        """Whether the picture shows the series as it stands, and not something else."""
        return True

    def begin(self, request: Asked) -> None:
        if self.assignment:
            goal = self.assignment.goal
            self.start(self.SETUP(self.app, goal.game, fixed=goal.start).renewed())
        else:
            self._set_up(request, self.start)

    def _set_up(self, asked: Asked, then: Callable[[Setup], None]) -> None:
        self.run_job(partial(self.SETUP.of, self.app, asked, self.setup, self.app.new_seed()), then)
        self.setup = self.SETUP(self.app)
        self.forget_series()
        self.redraw()

    def choose(self, setup: Setup) -> None:
        setup.remember()
        self.start(replace(setup, game=setup.read()[0], fixed=None, rung=None))

    def start(self, setup: Setup) -> None:
        def make() -> tuple[AnySeries, Prepared]:
            series = setup.series(SEED.parse(setup.values["seed"]))
            return series, self.prepare(series)

        def play(made: tuple[AnySeries, Prepared]) -> None:
            self.series, self.prepared = made
            self.moved(self.series)

        self.setup = setup
        self.forget_series()
        self.run_job(make, play)
        self.redraw()

    @property
    def names(self) -> list[str]:
        """Of whoever holds each seat. Two may be alike."""
        if not (series := self.series):
            return []
        person = "Person" if series.person is None else YOU
        titles = [x.title if x else person for x in series.entrants]
        hidden = () if self.revealed else series.mysteries
        return ["Mystery" if seat in hidden else x for seat, x in enumerate(titles)]

    @property
    def watching(self) -> bool:
        return bool(self.series and not self.series.people)

    @property
    def mover(self) -> int | None:
        """The person who is to move in what is on show, if any."""
        series = self.series
        return series.waiting[0] if series and series.waiting and self.settled else None

    @property
    def moves(self) -> Sequence[str]:
        """The names of that person's moves."""
        series, seat = self.series, self.mover
        return series.rules.legal(series.state, seat) if series and seat is not None else ()

    @property
    def onward(self) -> str:
        """What the key that goes on does now, or nothing."""
        if not (series := self.series) or self.busy or not self.settled:
            return ""
        if series.finished and self.assignment:
            return "Hand it in"
        if series.finished:
            return "Play again" if self.revealed else "Your result"
        if self.watching:
            return "Go on" if self.paused else "Pause"
        return "Next round" if series.round_over else ""

    @property
    def waiting_text(self) -> str:
        """What to say while there is no series."""
        if not self.busy:
            return "Press o to choose who plays, or g for another game."
        slow = self.SETUP.KIND == "Markov game" and will_compile()
        return f"Getting ready…\n{COMPILING}" if slow else "Getting ready…"

    @property
    def unmasking(self) -> str:
        return unmasking(self.series, self._guess) if self.series and self.revealed else ""

    def drawer(
        self, draw: Callable[[AnySeries, int, int], Canvas | None], main: bool = False
    ) -> Callable[[int, int], Canvas | None]:
        """For a drawing of the series. While there is none, the `main` drawing says why."""

        def drawn(width: int, height: int) -> Canvas | None:
            if self.series:
                return draw(self.series, width, height)
            return notice(self.waiting_text, width, height, self.app.look.muted) if main else None

        return drawn

    def hostable(self) -> Any:
        return self.setup.game

    def work(self) -> object:
        return self.series if self.series and self.series.finished and self.settled else None

    def offers(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action in ("move", "choose", "digit"):
            return self.mover is not None
        if action == "join":
            return bool(self.setup.seats) and parameters == (PERSON not in self.setup.seats,)
        if action in ("go_on", "pause"):
            running = self.watching and not (self.paused or self.work())
            return bool(self.series) and running == (action == "pause")
        if action in ("why", "table", "export"):
            return bool(self.series)
        return self.setup.game is not None or action in ("help", "back", "games")

    def redraw(self) -> None:
        heading, score = self.captions(self.series) if self.series else ("", Text())
        self.show("#context", self.assignment.challenge.title if self.assignment else heading)
        self.show("#status", score)
        if self._keys_for != (stage := (self.onward, self.mover, self.revealed, self.settled)):
            self._keys_for = stage
            self.refresh_bindings()
        super().redraw()

    def act(self, series: AnySeries, seat: int, move: int) -> None:
        series.act(seat, move)
        again = series.person is not None and not series.rules.secret
        self.chosen, self._typed = (move if again else 0), ""
        self.moved(series)

    def next_round(self, series: AnySeries, then: Callable[[AnySeries], None]) -> None:
        """Agents that adapt do so in a job, but for a table's, which take no time."""

        def begin(policies: Sequence[Any] | None = None) -> None:
            series.next_round(policies)
            then(series)

        if series.adapts and series.rules.roster.game.KIND != "table":
            self.run_job(series.prepare, begin)
            self.redraw()
        else:
            begin()

    def reveal(self, guess: str = "") -> None:
        self.revealed, self._guess = True, guess
        if self.series and self.series.person is not None:
            self.judge(snapshot(self.series))
        self.redraw()

    def finish(self, series: AnySeries) -> None:
        """Go on from a series that is finished: to its result, and then to a new one."""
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

    def open_table(self, make: Callable[[], MatrixGame]) -> None:
        Job(self, make, lambda table: self.app.open(TableRequest(table)), self.app.complain)

    def action_choose(self, by: int) -> None:
        self.chosen, self._typed = (self.chosen + by) % len(self.moves), ""
        self.redraw()

    def action_digit(self, digit: int) -> None:
        """A move's place in the list, or where the moves are numbers, one of its digits."""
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
        if self.series and (seat := self.mover) is not None and move < len(self.moves):
            self.act(self.series, seat, move)

    def action_new(self) -> None:
        self.start(self.setup.renewed())

    def action_swap(self) -> None:
        *others, last = self.setup.seats
        self.choose(replace(self.setup, seats=(last, *others)))

    def action_join(self, _play: bool) -> None:
        self.choose(self.setup.joined())

    def action_options(self) -> None:
        self.app.push_screen(self.setup.form(self.choose))

    def action_games(self) -> None:
        def switch(game: Any) -> None:
            friends = bool(self.series and self.series.people[1:])
            if PLAY_PAGES[game.KIND] == PLAY_PAGES[self.SETUP.KIND]:
                self._set_up(PlayRequest(game, self.setup.seats, friends=friends), self.choose)
            elif self.is_active:
                self.app.pop_screen()
                self.app.open(PlayRequest(game, friends=friends))

        pick_any_game(self, "Games", switch)

    def action_export(self) -> None:
        if self.series:
            name = f"{file_stem(self.series.rules.roster.title)}-series"
            save_records(self.app, name, self.series)


def snapshot(series: AnySeries) -> AnySeries:
    """A copy that a job can read while play goes on."""
    found = copy(series)
    for name, value in vars(series).items():
        if isinstance(value, list | dict):
            setattr(found, name, copy(value))
    return found
