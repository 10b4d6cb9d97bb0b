"""Playing in a room from a terminal: a screen to wait on, and then the game's own."""

from collections.abc import Callable
from functools import cache
from math import ceil
from time import monotonic
from typing import Any

from rich.text import Text
from textual.app import ComposeResult
from textual.widgets import Static

from ccq_tui.app.loading import PLAY_PAGES, page_class
from ccq_tui.app.requests import JoinRequest
from ccq_tui.app.shared.dialogs import Confirm
from ccq_tui.app.shared.fields import Field, Values
from ccq_tui.app.shared.form import Form
from ccq_tui.app.shared.page import COMMON_KEYS, Page
from ccq_tui.app.shared.shell import Shell
from ccq_tui.engine.core.errors import InputError
from ccq_tui.engine.play.series import YOU, AnySeries
from ccq_tui.views.play.words import amount
from ccq_tui.views.room.portrait import PARTNER
lazy from ccq_tui.network.client import Client

_MOVING = "digit choose move arrow stay look help back"  # all that a guest may do


def join_form(app: Shell) -> Form:
    def client(values: Values) -> Client:
        return Client(values["address"], values["code"], values["name"])

    fields = [
        Field("address", "Address", "", hint="As the host's screen shows it: 192.168.1.20:8040"),
        Field("code", "Code", "", hint="It is on the host's screen too."),
        Field("name", "Your name", "", hint="It shows on the host's screen."),
    ]
    return Form(
        "Join a room", fields, lambda x: app.open(JoinRequest(client(x))), client, required=True
    )


def status_of(client: Client) -> str:
    standing = client.standing
    if standing.stage not in ("", "over") and not client.connected:
        return "The host is away. Trying again…"
    left = ceil(standing.deadline - monotonic()) if standing.deadline else 0
    return standing.status + (f"  {left} s left." if left > 0 else "")


class JoinScreen(Page[JoinRequest]):
    """It keeps the connection, beneath the game's screen."""

    TITLE, BINDINGS = "Together", [*COMMON_KEYS]
    HELP_TEXT = "The game's own screen opens once the host starts. To come back to your seat, join \
again with the same address, code and name."
    client: Client | None = None
    _guest: Any = None
    _refusal = ""

    def body(self) -> ComposeResult:
        yield Static(id="waiting")

    def begin(self, request: JoinRequest | None) -> None:
        if request:
            self.client, self._guest, self._refusal = request.client, None, ""
            self.run_worker(self._play(request.client), group="room", exclusive=True)

    async def _play(self, client: Client) -> None:
        try:
            await client.run(self._heard)
        except InputError as error:
            self._refusal = str(error)
            self.app.open("join")
            self.redraw()

    def _heard(self) -> None:
        if self._guest in self.app.screen_stack:
            self._guest.follow()
        else:
            self.redraw()

    def redraw(self) -> None:
        if not (client := self.client):
            return
        look, standing = self.app.look, client.standing
        colour = look.bad if self._refusal else look.accent
        said = self._refusal or status_of(client), f"bold {colour}"
        self.show("#context", standing.title)
        self.show("#status", client.name)
        self.show("#waiting", Text.assemble(said, "\n\n", standing.story))
        if client.mirror and self.is_active and not self._refusal:
            kind = client.mirror.rules.roster.game.KIND
            self._guest = guest_screen(PLAY_PAGES[kind])(client, self.action_back)
            self.app.push_screen(self._guest)

    def action_back(self) -> None:
        self.client = None
        self.workers.cancel_node(self)
        super().action_back()


@cache
def guest_screen(page: str) -> Any:
    """A kind of game's play screen, made to follow a room in place of a series of its own."""

    class GuestScreen(page_class(page)):  # type: ignore[misc]
        may_hurry, onward = False, ""

        def __init__(self, client: Client, leave: Callable[[], None]) -> None:
            super().__init__()
            self.client, self._leave_room = client, leave
            self._mirror: AnySeries | None = None

        def body(self) -> ComposeResult:
            yield Static(id="room")
            yield from super().body()

        def on_mount(self) -> None:
            self.set_interval(0.5, self._tell)

        def _tell(self) -> None:
            self.show("#room", status_of(self.client))

        def begin(self, request: object) -> None:
            self.follow()

        def follow(self) -> None:
            if not (self.is_mounted and (mirror := self.client.mirror)):
                return
            if mirror is not self._mirror:
                self._mirror, roster = mirror, mirror.rules.roster
                setup = self.SETUP(self.app, roster.game, roster, fixed=lambda _: mirror)
                self.start(setup.renewed())
            elif self.series:
                self.moved(mirror)
            self._tell()

        @property
        def names(self) -> list[str]:
            seats = range(len(self.series.entrants) if self.series else 0)
            return [YOU if seat == self.series.person else PARTNER for seat in seats]

        def captions(self, series: AnySeries) -> tuple[str, Text]:
            now, colour = self.client.standing, self.app.look.player(series.people[0])
            score = f"Your score {amount(now.score)}", f"bold {colour}"
            return now.title, Text.assemble(f"Round {now.round}/{now.rounds}  ", score)

        def hostable(self) -> None:
            return None

        def offers(self, action: str, parameters: tuple[object, ...]) -> bool:
            return action in _MOVING.split() and bool(super().offers(action, parameters))

        def action_back(self) -> None:
            def leave() -> None:
                self.app.pop_screen()
                self._leave_room()

            if self.client.standing.stage == "over":
                leave()
            else:
                ask = "An agent will stand in for you until you join again."
                self.app.push_screen(Confirm("Leave the room?", ask, "Leave", leave))

    return GuestScreen
