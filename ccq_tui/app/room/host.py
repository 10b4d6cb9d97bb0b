"""The host's screen, which is the projector: the lobby, each round's progress, and the results."""

from collections.abc import Callable
from functools import partial
from textwrap import fill
from typing import Any

from rich.text import Text
from textual.app import ComposeResult
from textual.widgets import Static

from ccq_tui.app.requests import HostRequest, JoinRequest
from ccq_tui.app.shared.dialogs import Confirm, MenuItem, menu
from ccq_tui.app.shared.drawing import Drawing, notice, panel
from ccq_tui.app.shared.fields import Values, field_for
from ccq_tui.app.shared.files import file_stem, save_records
from ccq_tui.app.shared.form import Form
from ccq_tui.app.shared.jobs import Job
from ccq_tui.app.shared.page import COMMON_KEYS, Page, key
from ccq_tui.engine.catalogue.portable import packed
from ccq_tui.engine.core.errors import InputError
from ccq_tui.engine.core.settings import typed
from ccq_tui.engine.core.text import plural
from ccq_tui.engine.play.kinds.choosing import unused
from ccq_tui.engine.room.group import Player
from ccq_tui.engine.room.room import Room
from ccq_tui.engine.room.terms import OF_THE_GAME, RoomTerms
from ccq_tui.network.addresses import new_door, own_url, qr_code, spoken, urls
from ccq_tui.storage.rooms import Journal
from ccq_tui.views.canvas import Canvas
from ccq_tui.views.centipede.histogram import Group
from ccq_tui.views.room import projector
from ccq_tui.views.room.charts import Poll, Tally, draw_poll, draw_trend
lazy from ccq_tui.network.client import Client
lazy from ccq_tui.network.server import Server

GRACE = 2  # seconds at the start of a round, in which space was meant for the last one


class HostScreen(Page[HostRequest]):
    TITLE = "Together"
    BINDINGS = [
        key("space", "go_on('lobby')", "Start", "Start the first round", show=True),
        key("space", "go_on('playing')", "Close the round", "Let agents finish it", show=True),
        key("space", "go_on('between')", "Next round", "Begin the next round now", show=True),
        key("space", "go_on('paused')", "Go on", "Start the clock again", show=True),
        key("r", "reveal", "Theory", "Reveal or hide what theory predicts", show=True),
        key("l", "show('leaders')", "Leaders", "Show or hide the leaderboard", show=True),
        key("v", "question", "Next chart", "Chart another of the class's choices", show=True),
        key("p", "hold", "Pause", "Stop the clock, or start it again", show=True),
        key("x", "export", "Export", "Export every player's rounds as CSV", show=True),
        key("o", "options", "Options", "Choose the rounds, partners and time limit", show=True),
        key("y", "play", "Play too", "Take a seat yourself", show=True),
        key("k", "lock", "Lock", "Lock the room, or unlock it", show=True),
        key("d", "remove", "Remove", "Remove someone from the room", show=True),
        key("f", "free", "Free a seat", "Let someone come back on another device", show=True),
        key("j", "show('lobby')", "Lobby", "Show or hide the QR code and the names", show=True),
        *COMMON_KEYS,
    ]
    HELP_TEXT = """\
Players open the address in a browser, or scan the [b]QR code[/], and need nothing else. In a \
terminal they can use [b]ccq-tui join[/]. Their devices must be on the same network as this one.

An agent that moves at random fills an odd seat, and [b]stands in[/] for anyone who runs out of \
time. Its moves are left out of the charts, and those rounds out of the leaderboard. Latecomers \
play from the next round. The clock stops while nobody is connected.

[b]Theory[/] is an equilibrium of a single round. A game may have others. Every move is stored, \
and [b]ccq-tui host --resume[/] opens the room again.
"""
    server: Server

    def __init__(self) -> None:
        super().__init__()
        self.is_open, self._fault = False, ""
        self._keys_for: object = None

    @property
    def room(self) -> Room:
        return self.server.room

    def body(self) -> ComposeResult:
        self._main, self._trend = Drawing(self._draw_main, "main"), panel(self._draw_trend, "trend")
        yield from (Static(id="door"), Static(id="headline"), self._main, self._trend)
        yield Static(id="next")

    def begin(self, request: HostRequest | None) -> None:
        def make(room: Any) -> Server:
            if isinstance(room, Server):
                return room
            return Server(Room(packed(room)), new_door(), Journal(), any_port=True)

        def serve(server: Server) -> None:
            self.run_worker(self._serve(server), group="room", exclusive=True)

        if self.is_open:
            self.notify("This room is still open. Esc closes it.")
        elif request:
            self.run_job(partial(make, request.room), serve)

    async def _serve(self, server: Server) -> None:
        try:
            async with server:
                self.server, self.is_open = server, True
                self._urls = urls(server.door)
                self._squares = qr_code(f"{self._urls[0]}#{server.door.code}")
                self._tally, self._theory = Tally(), dict[str, list[Group]]()
                self._revealed, self._shown, self._question = False, "", 0
                self.redraw()
                await server.run(lambda: not self.is_open)
        except InputError as error:
            self.is_open = False
            self.job_failed(str(error))

    def job_failed(self, message: str) -> None:
        self._fault = message
        self.redraw()

    @property
    def _stage(self) -> str:
        return "paused" if self.room.held and self.room.stage == "playing" else self.room.stage

    @property
    def _view(self) -> str:
        """The lobby, the leaders, a round's progress or the charts."""
        stages = {"lobby": "lobby", "playing": "progress"}
        return (self._shown or stages.get(self.room.stage, "charts")) if self.is_open else ""

    @property
    def _polls(self) -> list[Poll]:
        return self._tally.polls(self.server.portrait, self.room.results)

    @property
    def _poll(self) -> Poll | None:
        polls = self._polls if self._view == "charts" else []
        return polls[self._question % len(polls)] if polls else None

    def _beside(self, poll: Poll) -> list[Group]:
        """Theory is worked out only once it is asked for."""
        question, look = poll.sample.question, self.app.look
        blank = partial(Group, "Theory", [0] * len(poll.answers), look.ink)
        if not self._revealed:
            return [blank("r reveals it")]
        if question not in self._theory:
            self._theory[question] = [blank("not known yet")]
            work = partial(self.server.portrait.theory, poll.sample, look)
            Job(self, work, partial(self._theory.__setitem__, question), self.app.complain)
        return self._theory[question]

    def offers(self, action: str, parameters: tuple[object, ...]) -> bool:
        if not self.is_open:
            return action in ("help", "back")
        room = self.room
        sensible = {
            "go_on": parameters == (self._stage,),
            "reveal": self._poll,
            "question": self._poll and self._polls[1:],
            "show": room.results if parameters == ("leaders",) else room.round,
            "export": room.results,
            "hold": room.stage in ("playing", "between"),
            "play": room.players and room.stage != "over",
            "remove": room.players,
            "free": room.players,
        }
        return bool(sensible.get(action, True))

    def redraw(self) -> None:
        self.keep_time(self.is_open, 4, self.redraw)
        if self.is_open:
            self._caption(self.room, self._poll)
        self._trend.display = self.is_open and self._poll is not None
        self.set_class(self._view in ("lobby", ""), "-lobby")
        stage = self._view, self.is_open and (self._stage, bool(self.room.players))
        if self._keys_for != stage:
            self._keys_for = stage
            self.refresh_bindings()
        super().redraw()

    def _caption(self, room: Room, poll: Poll | None) -> None:
        accent, count = f"bold {self.app.look.accent}", plural(len(room.players), "player")
        if (here := sum(x.present for x in room.players)) < len(room.players):
            count = f"{here} of {len(room.players)} connected"
        where = (spoken(self._urls[0]), accent), "   code ", (self.server.door.code, accent)
        self.show("#context", self.server.portrait.title)
        status = f"Round {room.round}/{room.terms.rounds}  {count}"
        self.show("#status", status if room.round else "")
        self.show(
            "#door", "The room is locked." if room.locked else Text.assemble("Join at ", *where)
        )
        about = "Points in the rounds that each played without a stand-in"
        about = about if self._view == "leaders" else ""
        if poll:
            about = f"{poll.conclusion(self._beside(poll))} {self.server.portrait.legend}"
        self.show("#headline", about)
        self.show("#next", projector.next_step(room))
        caveat = "Theory, dashed, is one equilibrium. There may be others."
        self._trend.label("Round by round", caveat if self._revealed else "")

    def _invitation(self) -> list[Text]:
        look, (first, *others) = self.app.look, map(spoken, self._urls)
        accent, others = f"bold {look.accent}", [x for x in others if not x.startswith("127.")]
        return [
            Text("Scan this, or open a browser at"),
            Text(first, accent),
            Text.assemble("and give the code ", (self.server.door.code, accent)),
            *([Text(f"Or try {', '.join(others[:2])}", look.muted)] if others else []),
        ]

    def _draw_main(self, width: int, height: int) -> Canvas:
        view, size = self._view, (width, height, self.app.look)
        if view == "lobby":
            return projector.draw_lobby(self.room, self._invitation(), self._squares, *size)
        if view == "leaders":
            return projector.draw_leaders(self.room, *size)
        if view == "progress":
            return projector.draw_progress(self.room, self.server.portrait, *size)
        if poll := self._poll:
            return draw_poll(poll, self._beside(poll), *size)
        said = "Opening the room…" if self.busy else f"No room is open.\n{fill(self._fault, 70)}"
        said = "Agents stood in, so there is nothing to chart yet." if view else said
        return notice(said, width, height, self.app.look.muted)

    def _draw_trend(self, width: int, height: int) -> Canvas | None:
        if not (poll := self._poll):
            return None
        rounds = self.room.terms.rounds
        return draw_trend(poll, self._beside(poll), rounds, width, height, self.app.look)

    def _change(self, change: Callable[[], object]) -> None:
        try:
            change()
        except InputError as error:
            self.app.complain(error)
        self.server.wake()
        self.redraw()

    def action_go_on(self, stage: str) -> None:
        def go_on() -> None:
            if (self._stage, room.round) == (stage, number):  # The room may have moved on.
                self._shown = ""
                self._change(room.go_on)

        room, number, moved = self.room, self.room.round, self.room.have_moved
        if stage == "playing" and room.clock() < room.began + GRACE:
            return
        if stage == "playing" and 2 * sum(moved) < len(moved):
            ask = f"{sum(moved)} of {len(moved)} have moved. Agents will play for the rest."
            self.app.push_screen(Confirm("Close the round?", ask, "Close it", go_on))
        else:
            go_on()

    def action_hold(self) -> None:
        self._change(partial(self.room.hold, not self.room.held))

    def action_lock(self) -> None:
        self._change(partial(self.room.lock, not self.room.locked))

    def action_reveal(self) -> None:
        self._revealed = not self._revealed
        self.redraw()

    def action_show(self, view: str) -> None:
        self._shown = "" if self._shown == view else view
        self.redraw()

    def action_question(self) -> None:
        self._question += 1
        self.redraw()

    def action_remove(self) -> None:
        self._pick("Remove", self.room.players[::-1], self.room.remove)

    def action_free(self) -> None:
        def free(player: Player) -> None:
            player.freed = True
            self.notify("The next who joins with that name takes the seat and its score.")

        self._pick("Free a seat", sorted(self.room.players, key=lambda x: x.present), free)

    def _pick(self, title: str, players: list[Player], act: Callable[[Player], None]) -> None:
        items = [
            MenuItem(x.name, "" if x.present else "away", partial(self._change, partial(act, x)))
            for x in players
        ]
        self.app.push_screen(menu(title, items))

    def action_options(self) -> None:
        def check(values: Values) -> None:
            room.set_terms(RoomTerms.parse(now | values))

        room, now = self.room, {name: typed(x) for name, x in vars(self.room.terms).items()}
        fixed = OF_THE_GAME if room.round else unused(room.game, OF_THE_GAME)
        fields = [field_for(x, now) for x in RoomTerms.declared() if x.name not in fixed]
        self.app.push_screen(Form("The room", fields, lambda _: self.server.wake(), check))

    def action_play(self) -> None:
        """With a friend waiting in the lobby, the game begins."""

        def sit() -> None:
            if not self.room.find(client.token):
                self.room.admit(client.name, client.token)
            if self.room.stage == "lobby":
                self.room.go_on()
            self.app.open(JoinRequest(client))

        client = Client(own_url(self.server.door), self.server.door.code, "Host")
        self._change(sit)

    def action_export(self) -> None:
        save_records(self.app, f"{file_stem(self.server.portrait.title)}-class", self.room)

    def action_back(self) -> None:
        def leave() -> None:
            if self.is_open:
                self.is_open = False
                self.server.wake()
            self.cancel_job()
            back()

        back, ask = super().action_back, "ccq-tui host --resume opens it again, just as it is."
        if self.is_open and self.room.players and self.room.stage != "over":
            self.app.push_screen(Confirm("Close the room?", ask, "Close it", leave))
        else:
            leave()
