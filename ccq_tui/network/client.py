"""A player's end of a room, for a terminal or an agent. All that the host sends is checked."""

import asyncio
import json
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import Any

import aiohttp

from ccq_tui.engine.catalogue.portable import unpacked
from ccq_tui.engine.core.errors import InputError, require_whole
from ccq_tui.engine.core.numbers import parse_number
from ccq_tui.engine.core.text import visible
from ccq_tui.engine.play.roster import Entrant
from ccq_tui.engine.play.rules import AnyRules, Score
from ccq_tui.engine.room.mirror import Mirror
from ccq_tui.engine.room.room import typed_code, typed_name
from ccq_tui.engine.room.terms import RoomTerms
from ccq_tui.network.addresses import spoken, url_of
from ccq_tui.storage.rooms import token_for
from ccq_tui.views.room.briefing import PROTOCOL

MAX_NEWS = 32_000_000  # bytes in a message from the host, which may hold a large game
FIRST_PATIENCE = 60  # seconds to look for a host that has never answered
_RETRY = 0.4


@dataclass(frozen=True)
class RoomStatus:
    """What the host last said, as text and numbers that are safe to show."""

    title: str = ""
    story: str = ""
    status: str = "Looking for the room…"
    stage: str = ""
    round: int = 0
    rounds: int = 0
    score: Score = 0.0
    number: int = 0
    deadline: float | None = None

    @classmethod
    def of(cls, news: dict[str, Any]) -> RoomStatus:
        title, story, status, stage = (
            visible(news[x])[:2000] for x in ("title", "story", "status", "stage")
        )
        round_, rounds, number = (
            require_whole(x, news[x], 0, 10**9) for x in ("round", "rounds", "number")
        )
        score = parse_number(x) if isinstance(x := news["score"], str) else float(x)
        left = news["seconds"]
        deadline = None if left is None else time.monotonic() + min(3600, int(left))
        return cls(title, story, status, stage, round_, rounds, score, number, deadline)


class Client:
    """With an `agent`, that plays. Otherwise moves are made in the `mirror`."""

    def __init__(self, address: str, code: str, name: str, agent: str | None = None) -> None:
        self.url, code, self.name = url_of(address), typed_code(code), typed_name(name)
        self._agent = agent
        self.token = token_for(self.url, code, self.name)
        self._hello = {"code": code, "name": self.name, "token": self.token, "terminal": True}
        self.standing, self.connected = RoomStatus(), False
        self.rules: AnyRules | None = None
        self.mirror: Mirror | None = None
        self._entrant: Entrant[Any] | None = None
        self._setup: object = None
        self._move: dict[str, int] | None = None  # until the host has it
        self._moved = asyncio.Event()

    async def run(self, notify: Callable[[], object] = lambda: None) -> None:
        """Until the game is over, or `notify` returns true. It waits for a host that is away."""
        began, url = time.monotonic(), f"{self.url}play"
        self.connected, self._moved = False, asyncio.Event()
        async with aiohttp.ClientSession(timeout=aiohttp.ClientTimeout(total=10)) as session:
            while True:
                with suppress(aiohttp.ClientError, OSError):
                    async with session.ws_connect(url, heartbeat=10, max_msg_size=MAX_NEWS) as link:
                        if await self._converse(link, notify):
                            return
                if not self.rules and time.monotonic() - began > FIRST_PATIENCE:
                    raise InputError(f"No room answers at {spoken(self.url)}.")
                self.connected = False
                notify()
                await asyncio.sleep(_RETRY)

    async def _converse(
        self, socket: aiohttp.ClientWebSocketResponse, notify: Callable[[], object]
    ) -> bool:
        """Play over one socket. Returns False if the connection was lost."""

        async def send_moves() -> None:
            with suppress(ConnectionError):
                while await self._moved.wait():
                    self._moved.clear()
                    if self._move:
                        await socket.send_json(self._move)

        await socket.send_json(self._hello)
        sending = asyncio.create_task(send_moves())
        try:
            async for message in socket:
                if message.type is not aiohttp.WSMsgType.TEXT:
                    break
                await self._hear(message.data)
                if notify() or self.standing.stage == "over":
                    return True
        finally:
            sending.cancel()
        return False

    async def _hear(self, text: str) -> None:
        with _host_data():
            news = json.loads(text)
            if "refused" in news:
                raise InputError(visible(news["refused"])[:200])
            if "error" in news:
                self._move = None
            if "error" in news or "stored" in news:
                return
            if news["protocol"] != PROTOCOL:
                raise InputError("The host has another version of ccq-tui. Join in a browser.")
            if "setup" in news:
                await asyncio.to_thread(self._set_up, news["setup"])
            self.standing = RoomStatus.of(news)
            if self._move and self._move["number"] != self.standing.number:
                self._move = None
            if "series" in news:
                self._follow(news["series"])
        if not self.connected:  # The last socket may have lost the move.
            self._moved.set()
        self.connected = True
        if self._entrant and (mirror := self.mirror) and mirror.waiting:
            mirror.act(mirror.seat, mirror.agents_move())

    def _set_up(self, setup: dict[str, Any]) -> None:
        """For a thread, as an agent may have to be trained. That is done once."""
        if setup != self._setup:
            self.rules = RoomTerms(**setup["terms"]).rules(unpacked(setup["game"]))
            self._entrant = self.rules.roster.entrant(self._agent) if self._agent else None
            if self._entrant and self._entrant.make:
                self._entrant.make()
            self._setup = setup

    def _follow(self, series: dict[str, Any]) -> None:
        assert self.rules
        if series["fresh"]:
            self.mirror = Mirror(self.rules, series["seat"], self._send, self._entrant)
        assert self.mirror
        self.mirror.follow(series, self._move["move"] if self._move else series["chosen"])
        self.mirror.length = require_whole("The length", series["length"], 1, 1000)

    def _send(self, move: int) -> None:
        self._move = {"number": self.standing.number, "move": move}
        self._moved.set()


@contextmanager
def _host_data() -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except (
        ValueError,
        LookupError,
        TypeError,
        AttributeError,
        AssertionError,
        ArithmeticError,
        RecursionError,
    ):
        raise InputError("The host sent something that this ccq-tui cannot read.") from None
