"""Serving a room: one page, and a WebSocket for each player.

A player sends JSON: first a `token`, with a `code` and a `name`, and then each `move` with its
`number`. Every answer is all that the player may know just now, and is sent only once stored.
When the host is busy, the count of the player's `stored` moves goes ahead of that.
"""

import asyncio
import hmac
import json
import logging
import os
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from importlib.resources import files
from itertools import batched
from socket import AF_INET, AF_INET6, create_server
from socket import socket as Socket
from typing import Any, Self

from aiohttp import WSMessage, WSMsgType, web

from ccq_tui.engine.core.errors import InputError
from ccq_tui.engine.room.group import Player, RoomGroup
from ccq_tui.engine.room.room import Room
from ccq_tui.engine.room.terms import MAX_PLAYERS, OF_THE_GAME
from ccq_tui.network.addresses import allow_sockets
from ccq_tui.storage.rooms import Door, Journal
from ccq_tui.views.room.briefing import briefing
from ccq_tui.views.room.kinds import portrait_of

MAX_MESSAGE, MAX_SOCKETS = 1024, 2 * MAX_PLAYERS
MESSAGES_A_SECOND = 200  # from one socket
HELLO_SECONDS = 10
FREE_GUESSES, GUESS_SECONDS = 10, 2.0  # wrong codes in a minute, and then the wait for any code
HEARTBEAT = 4  # seconds of silence before a ping, which has half as long to be answered
_BATCH = 20  # players, who are sent their news in one go
_BACKLOG = 200  # messages that a socket may fall behind
# aiohttp would report each stranger's bad request on the projector.
_QUIET = logging.Logger("quiet", logging.CRITICAL)
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'unsafe-inline'; "
    "style-src 'unsafe-inline'; connect-src 'self' ws: wss:; img-src data:; frame-ancestors 'none'",
    "Cache-Control": "no-cache",
}


@dataclass(eq=False)
class Link:
    """A player's socket. A `terminal` also gets the game and the tape, so far up to `known`."""

    terminal: bool
    outbox: asyncio.Queue[dict[str, Any]] = field(default_factory=lambda: asyncio.Queue(_BACKLOG))
    rules: object = None
    group: RoomGroup | None = None
    known: int = 0

    def send(self, message: dict[str, Any]) -> None:
        """Queue a message. The link is closed after a refusal, or if it falls far behind."""
        with suppress(asyncio.QueueShutDown):
            self.outbox.put_nowait(message)
        if "refused" in message or self.outbox.full():
            self.outbox.shutdown()


class Server:
    """It listens inside `async with`. With `any_port`, it takes another if the door's is in use.

    Call `wake` after changing the room.
    """

    def __init__(self, room: Room, door: Door, journal: Journal, any_port: bool = False) -> None:
        self.room, self.door, self.journal, self._any_port = room, door, journal, any_port
        self.portrait = portrait_of(room.rules, room.packed.get("story", ""))
        self._links: dict[Player, Link] = {}
        self._movers: set[Player] = set()  # whose moves have yet to be acknowledged
        self._sockets: set[web.WebSocketResponse] = set()
        self._wrong_codes = deque([-float("inf")] * FREE_GUESSES, FREE_GUESSES)
        self._woken = asyncio.Event()
        self._listener: Socket | None = None
        self._html = files(__package__).joinpath("page.html").read_text("utf-8")
        app = web.Application(client_max_size=MAX_MESSAGE)
        app.add_routes([web.get("/", self._page), web.get("/play", self._socket)])
        self._runner = web.AppRunner(app, access_log=None, logger=_QUIET, shutdown_timeout=0.5)

    async def __aenter__(self) -> Self:
        allow_sockets(MAX_SOCKETS)
        await self._runner.setup()
        try:
            await web.SockSite(self._runner, self.listen(), backlog=MAX_SOCKETS).start()
            self.door = replace(self.door, port=self._runner.addresses[0][1])
            self.journal.open(self.room, self.door)
        except InputError:
            await self.__aexit__()
            raise
        return self

    def listen(self) -> Socket:
        """Take the port. A command does so early, to refuse a busy one before any screen opens."""
        self._listener = self._listener or self._listen_on(self.door.port)
        return self._listener

    def _listen_on(self, port: int) -> Socket:
        family = AF_INET6 if ":" in self.door.bind else AF_INET
        try:
            return create_server((self.door.bind, port), family=family)
        except (OSError, ValueError, TypeError) as error:
            if self._any_port and port:
                return self._listen_on(0)
            number = getattr(error, "errno", None) or 0
            cause = os.strerror(number) if number > 0 else "There is no such address"
            raise InputError(f"Cannot listen on {self.door.bind}, port {port}. {cause}.") from None

    async def __aexit__(self, *error: object) -> None:
        """What is on its way to the players gets a second to arrive."""
        for link in self._links.values():
            link.outbox.shutdown()
        for _ in range(100):
            await asyncio.sleep(0.01 if self._links else 0)
        await self._runner.cleanup()
        self.journal.close()

    def wake(self) -> None:
        self._woken.set()

    async def run(self, notify: Callable[[], object]) -> None:
        """Until `notify`, which hears of each change, returns true."""
        room = self.room
        while True:
            self._woken.clear()
            stage = room.stage
            await self._publish()
            if room.stage != stage:
                continue  # Everyone sees a round close before the next begins.
            room.tick()
            self.journal.save(room)
            if notify() and room.stage == stage:
                return
            if not room.changed:
                with suppress(TimeoutError):
                    wait = None if (due := room.due) is None else due - room.clock()
                    await asyncio.wait_for(self._woken.wait(), wait)

    async def _publish(self) -> None:
        """A few players at a time, so that neither new moves nor the screen wait for all of them.

        Moves that come together share one write.
        """
        room = self.room
        for batch in batched(list(room.changed), _BATCH, strict=False):
            self.journal.save(room)
            if self.portrait.rules is not room.rules:
                self.portrait = portrait_of(room.rules, room.packed.get("story", ""))
            for player in self._movers.union(batch):
                if link := self._links.get(player):
                    link.send(
                        self._news(player, link) if player in batch else {"stored": player.moves}
                    )
            self._movers.clear()
            room.changed.difference_update(batch)
            await asyncio.sleep(0)

    def _news(self, player: Player, link: Link) -> dict[str, Any]:
        room, group = self.room, player.group
        if player.removed:
            return {"refused": "The host has removed you from the room."}
        news = briefing(room, self.portrait, player)
        if link.terminal and link.rules is not room.rules:
            terms = {name: getattr(room.terms, name) for name in OF_THE_GAME}
            news["setup"], link.rules = {"game": room.packed, "terms": terms}, room.rules
        if link.terminal and group:
            known = link.known if link.group is group else 0
            length = room.length_of(group)
            news["series"] = group.news(player.seat, known)
            news["series"] |= {"fresh": link.group is not group, "length": length}
            link.group, link.known = group, len(group.tape)
        return news

    async def _page(self, _: web.Request) -> web.Response:
        return web.Response(text=self._html, content_type="text/html", headers=_HEADERS)

    async def _socket(self, request: web.Request) -> web.StreamResponse:
        if len(self._sockets) >= MAX_SOCKETS:
            raise web.HTTPServiceUnavailable
        socket = web.WebSocketResponse(
            heartbeat=HEARTBEAT, max_msg_size=MAX_MESSAGE, compress=False, timeout=1
        )
        self._sockets.add(socket)
        try:
            await socket.prepare(request)
            with suppress(ConnectionError, TimeoutError):
                await self._serve(socket)
        finally:
            self._sockets.discard(socket)
        return socket

    async def _serve(self, socket: web.WebSocketResponse) -> None:
        try:
            async with asyncio.timeout(HELLO_SECONDS):
                hello = _read(await socket.receive())
            player = await self._admit(hello)
        except InputError as error:
            await socket.send_json({"refused": str(error)})
            return
        if old := self._links.get(player):
            old.send({"refused": "Your seat has been opened somewhere else."})
        link = self._links[player] = Link(hello.get("terminal") is True)
        self.room.arrive(player)
        self.wake()
        listening = asyncio.create_task(self._hear(socket, player, link))
        try:
            with suppress(asyncio.QueueShutDown):
                while True:
                    await socket.send_json(await link.outbox.get())
        finally:
            listening.cancel()
            if self._links.get(player) is link:
                del self._links[player]
                player.present = False
                self.wake()

    async def _admit(self, hello: dict[str, Any]) -> Player:
        """After many wrong codes, right ones wait too, or a quick answer would give them away.

        They wait side by side, so a class is slowed by two seconds and never locked out.
        """
        match hello:
            case {"token": str(token)} if player := self.room.find(token):
                return player
            case {"token": str(token), "code": str(code), "name": str(name)} if len(token) >= 32:
                if time.monotonic() - self._wrong_codes[0] < 60:
                    await asyncio.sleep(GUESS_SECONDS)
                typed = "".join(code.split()).upper().encode(errors="replace")
                if hmac.compare_digest(typed, self.door.code.encode()):
                    return self.room.find(token) or self.room.admit(name, token)
                self._wrong_codes.append(time.monotonic())
                raise InputError("That is not the room's code.")
        raise InputError("Give the code, a name, and a token of 32 characters or more.")

    async def _hear(self, socket: web.WebSocketResponse, player: Player, link: Link) -> None:
        try:
            async for message in socket:
                try:
                    match _read(message):
                        case {"number": int(number), "move": int(move)} if type(move) is int:
                            self.room.move(player, number, move)
                            self._movers.add(player)
                        case _:
                            raise InputError("That is not a move.")
                except InputError as error:
                    link.send({"error": str(error)})
                self.wake()
                await asyncio.sleep(1 / MESSAGES_A_SECOND)
        finally:
            link.outbox.shutdown()


def _read(message: WSMessage) -> dict[str, Any]:
    with suppress(ValueError, RecursionError):
        if message.type is WSMsgType.TEXT and isinstance(found := json.loads(message.data), dict):
            return found
    raise InputError(f"A message is a JSON object of up to {MAX_MESSAGE} bytes.")
