"""A room on loopback, and a player who speaks to it as the page does."""

import asyncio
from contextlib import asynccontextmanager
from hashlib import sha256

import aiohttp

import ccq_tui as ccq
from ccq_tui.engine.catalogue.portable import packed
from ccq_tui.engine.room.room import Room
from ccq_tui.engine.room.terms import RoomTerms
from ccq_tui.network.server import Server
from ccq_tui.storage.rooms import Door, Journal

CODE = "FERN42"


def server_for(game, **terms):
    room = Room(packed(ccq.game(game)))
    room.set_terms(RoomTerms(**{"pause": 0, **terms}))
    return Server(room, Door(CODE, "127.0.0.1", 0), Journal())


async def until(condition, timeout=30):
    async with asyncio.timeout(timeout):
        while not condition():
            await asyncio.sleep(0.005)


class Phone:
    """`heard` is everything that it has been sent."""

    def __init__(self, socket):
        self.socket, self.heard = socket, []

    async def hear(self, wanted=lambda news: True):
        while True:
            self.heard.append(await self.socket.receive_json(timeout=30))
            if "stored" not in self.heard[-1] and wanted(self.heard[-1]):
                return self.heard[-1]

    async def turn(self):
        return await self.hear(lambda news: news.get("moves") or news["stage"] == "over")

    async def move(self, number, move):
        await self.socket.send_json({"number": number, "move": move})

    async def play(self, choose):
        while (news := await self.turn())["stage"] != "over":
            await self.move(news["number"], choose(news))
        return news


class Host:
    def __init__(self, server, session):
        self.server, self.room, self.session = server, server.room, session
        self.address = f"127.0.0.1:{server.door.port}"

    async def phone(self, name, **hello):
        """One that has said hello, and had the answer."""
        phone = Phone(await self.session.ws_connect(f"http://{self.address}/play"))
        token = sha256(name.encode()).hexdigest()
        await phone.socket.send_json({"code": CODE, "name": name, "token": token} | hello)
        await phone.hear()
        return phone

    def do(self, change, *arguments):
        change(*arguments)
        self.server.wake()

    async def start(self, players=0):
        await until(lambda: len(self.room.players) >= players)
        self.do(self.room.go_on)


@asynccontextmanager
async def hosting(game, **terms):
    async with server_for(game, **terms) as server, aiohttp.ClientSession() as session:
        running = asyncio.create_task(server.run(lambda: False))
        try:
            yield Host(server, session)
        finally:
            assert running.cancel() or running.result()
