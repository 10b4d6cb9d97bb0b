"""A class at the public-goods game over loopback, and the same class in oTree.

The host is the real app in a terminal. Everyone moves the moment a round begins, which is the
worst case. Set OTREE to the `otree` program of another environment to race it.
"""

import asyncio
import os
import re
import secrets
import signal
import socket
import subprocess
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

import aiohttp
import numpy as np
import psutil

from benchmarks.measure import Row, within
from benchmarks.terminal import APP, Terminal
from ccq_tui.network.addresses import allow_sockets

SIZES = tuple(map(int, os.environ.get("PLAYERS", "30 300").split()))
GROUP, ROUNDS, OTREE_ROUNDS = 5, 20, 3
GAME = f"players: {GROUP}; x in 0..10; 10 - x + 0.4*(x + sum(others))"

OTREE_SETTINGS = """
SESSION_CONFIGS = [dict(name="goods", app_sequence=["goods"], num_demo_participants=5)]
SESSION_CONFIG_DEFAULTS = dict(real_world_currency_per_point=1, participation_fee=0)
LANGUAGE_CODE, REAL_WORLD_CURRENCY_CODE, USE_POINTS, SECRET_KEY = "en", "USD", True, "benchmark"
"""
OTREE_APP = f"""
from otree.api import *

class C(BaseConstants):
    NAME_IN_URL, PLAYERS_PER_GROUP, NUM_ROUNDS = "goods", {GROUP}, {OTREE_ROUNDS}

class Subsession(BaseSubsession):
    pass

class Group(BaseGroup):
    pass

class Player(BasePlayer):
    x = models.IntegerField(min=0, max=10)

def creating_session(subsession):
    subsession.group_randomly()

def pay(group):
    total = sum(player.x for player in group.get_players())
    for player in group.get_players():
        player.payoff = 10 - player.x + 0.4 * total

class Give(Page):
    form_model, form_fields = "player", ["x"]

class Wait(WaitPage):
    after_all_players_arrive = pay

page_sequence = [Give, Wait]
"""
# The next page shows the last payoff, which spares oTree a page of results.
OTREE_PAGE = """{{ block content }}{{ formfields }}{{ next_button }}
{{ for past in player.in_previous_rounds() }}{{ past.payoff }}{{ endfor }}{{ endblock }}"""


@dataclass
class Timings:
    """`sent` and `seen` have each round's moves, and when each player had its result."""

    waits: list[float] = field(default_factory=list)
    sent: dict[int, list[float]] = field(default_factory=dict)
    seen: dict[int, list[float]] = field(default_factory=dict)

    @property
    def moves_a_second(self) -> float:
        first, last = min(self.sent[1]), max(self.seen[max(self.seen)])
        return len(self.waits) / (last - first)


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


async def phone(session: aiohttp.ClientSession, port: int, name: int, found: Timings) -> None:
    """It speaks as the page does."""
    async with session.ws_connect(f"http://127.0.0.1:{port}/play") as link:
        await link.send_json({"code": "CODE", "name": f"P{name}", "token": secrets.token_hex(16)})
        made, sent = 0, None
        async for message in link:
            news, now = message.json(), time.perf_counter()
            if sent and news.get("stored", news.get("number")) == made:
                found.waits.append(now - sent)
                sent = None
            if "stored" in news:
                continue
            if news["stage"] in ("between", "over"):
                found.seen.setdefault(news["round"], []).append(now)
            if news["stage"] == "over":
                return
            if news.get("moves") and not sent:
                made, sent = made + 1, time.perf_counter()
                found.sent.setdefault(news["round"], []).append(sent)
                await link.send_json({"number": news["number"], "move": (name + made) % 11})


async def browser(session: aiohttp.ClientSession, url: str, found: Timings, start: asyncio.Barrier):
    """It posts oTree's form, and waits on the wait page's socket. It fetches no static files."""

    async def fetch(url: object, **form: int) -> tuple[object, str]:
        async with session.request("POST" if form else "GET", url, data=form or None) as reply:
            reply.raise_for_status()
            return reply.url, await reply.text()

    url, page = await fetch(url)
    await start.wait()
    for number in range(1, OTREE_ROUNDS + 1):
        assert "/Give/" in str(url), url
        found.sent.setdefault(number, []).append(sent := time.perf_counter())
        url, page = await fetch(url, x=number)
        found.waits.append(time.perf_counter() - sent)
        while "/Wait/" in str(url):
            path = re.search(r'makeReconnectingWebSocket\("(.*?)"', page)[1]
            async with session.ws_connect(f"{url.origin()}{path}") as link:
                await link.receive()
            url, page = await fetch(url)
        found.seen.setdefault(number, []).append(time.perf_counter())


def crowd(port: int, players: int, otree: bool = False) -> Timings:
    """For a process of its own."""

    async def play() -> None:
        connector = aiohttp.TCPConnector(limit=0, keepalive_timeout=2)
        async with aiohttp.ClientSession(connector=connector) as session:
            if not otree:
                await asyncio.gather(*(phone(session, port, n, found) for n in range(players)))
                return
            wanted = {"session_config_name": "goods", "num_participants": players}
            async with session.post(f"http://127.0.0.1:{port}/api/sessions", json=wanted) as reply:
                url, start = (await reply.json())["session_wide_url"], asyncio.Barrier(players)
            await asyncio.gather(*(browser(session, url, found, start) for _ in range(players)))

    found = Timings()
    allow_sockets(3 * players)
    asyncio.run(play())
    return found


def ours(players: int) -> tuple[Timings, float, float]:
    """With the slowest key during play, and the host's memory at the end."""
    port = free_port()
    options = f"--bind 127.0.0.1 --port {port} --code CODE --rounds {ROUNDS} --pause 0".split()
    with Terminal(*APP, "host", GAME, *options) as host, ProcessPoolExecutor(1) as pool:
        host.until("Scan this")
        host.rest()
        playing = pool.submit(crowd, port, players)
        host.until(f"{players} joined")
        host.press(" ").until("Round")
        keys = []
        while not (keys and playing.done()):
            keys.append(host.press("k").until("Join at" if len(keys) % 2 else "locked"))
            host.drain(0.1)
        return playing.result(), max(keys), host.megabytes()


@contextmanager
def otree_server(program: str) -> Iterator[int]:
    """In production mode, with the SQLite file that it uses unless it is given PostgreSQL."""
    with tempfile.TemporaryDirectory() as folder:
        for name in ("goods", "_static"):
            Path(folder, name).mkdir()
        Path(folder, "settings.py").write_text(OTREE_SETTINGS)
        Path(folder, "goods", "__init__.py").write_text(OTREE_APP)
        Path(folder, "goods", "Give.html").write_text(OTREE_PAGE)
        port, path = free_port(), f"{Path(program).parent}{os.pathsep}{os.environ['PATH']}"
        server = subprocess.Popen(
            [program, "prodserver", f"127.0.0.1:{port}"],
            cwd=folder,
            env={"PATH": path, "OTREE_PRODUCTION": "1"},
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )
        try:
            while not any(
                x.status == "LISTEN" for x in psutil.Process(server.pid).net_connections()
            ):
                if server.poll() is not None:
                    raise ChildProcessError("oTree did not start.")
                time.sleep(0.2)
            yield port
        finally:
            os.killpg(server.pid, signal.SIGKILL)
            server.wait()


def run() -> Iterator[Row]:
    for players in SIZES:
        found, key, megabytes = ours(players)
        assert len(found.waits) == players * ROUNDS
        among, rate = f"{players} players:", found.moves_a_second
        closing = max(max(found.seen[n]) - max(found.sent[n]) for n in found.sent)
        yield within(f"{among} 99% of moves acknowledged", np.quantile(found.waits, 0.99), 0.1)
        yield within(f"{among} from a round's last move until all see it closed", closing, 0.5)
        yield within(f"{among} the host's slowest key during play", key, 0.25)
        yield Row(
            f"{among} the host's memory", f"{megabytes:.0f} MB", "under 300 MB", megabytes < 300
        )
        if not (program := os.environ.get("OTREE")):
            yield Row(f"{among} moves a second", f"{rate:,.0f}; set OTREE to race oTree")
            continue
        with otree_server(program) as port:
            theirs = crowd(port, players, otree=True).moves_a_second
        result = f"{rate / theirs:,.0f}x ({rate:,.0f} against {theirs:,.0f})"
        yield Row(f"{among} moves a second, against oTree", result, "10x", rate >= 10 * theirs)
