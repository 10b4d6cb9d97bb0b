"""Hosting and joining from the command line, on loopback."""

import asyncio
import csv
import json
import re
import socket
import sys
from contextlib import asynccontextmanager
from pathlib import Path
from types import SimpleNamespace

import aiohttp
import pytest

from ccq_tui.cli.main import build_parser, main
from ccq_tui.network.client import Client
from tests.engine.room.test_room import room_of, stored
from tests.network.hosting import CODE, Host, hosting, until

LOOPBACK = "--bind", "127.0.0.1"


@asynccontextmanager
async def host_process(*arguments):
    """Gives the process and its port."""
    command = sys.executable, "-m", "ccq_tui", "host", *arguments, "--headless", *LOOPBACK
    process = await asyncio.create_subprocess_exec(*command, stdout=asyncio.subprocess.PIPE)
    try:
        line = (await process.stdout.readline()).decode()
        yield (
            process,
            int(re.fullmatch(rf"Join at 127.0.0.1:(\d+) with the code {CODE}\s+", line)[1]),
        )
    finally:
        if process.returncode is None:
            process.kill()
        await process.communicate()


async def test_a_killed_host_goes_on_from_the_last_acknowledged_move():
    terms = "--rounds", "3", "--pause", "0", "--matching", "fixed", "--code", CODE, "--port", "0"
    terms += "--csv", "class.csv"
    async with aiohttp.ClientSession() as session:
        async with host_process("prisoners-dilemma", "--players", "3", *terms) as (_, port):
            host = Host(SimpleNamespace(room=None, door=SimpleNamespace(port=port)), session)
            agent = Client(host.address, CODE, "Agent", "always-defect")
            running = asyncio.create_task(agent.run())
            ann, bob = await host.phone("Ann"), await host.phone("Bob")
            for phone in (ann, bob):
                if not phone.heard[0]["round"]:
                    await phone.turn()
                await phone.move(0, 0)
            await ann.hear(lambda news: news["round"] == 2)
            await ann.move(1, 1)
            await ann.hear(lambda news: news["number"] == 2)
        await until(lambda: not agent.connected)
        async with host_process("--resume") as (process, again):
            ann, bob = await host.phone("Ann"), await host.phone("Bob")
            assert again == port and [x.heard[0]["number"] for x in (ann, bob)] == [2, 1]
            await bob.move(1, 0)
            await asyncio.gather(running, *(x.play(lambda news: 0) for x in (ann, bob)))
            assert await process.wait() == 0
    rows = list(csv.DictReader(Path("class.csv").read_text().splitlines()))
    assert {"round", "group", "name", "seat", "payoff"} <= set(rows[0]) and len(rows) == 9
    assert [x["choices"] for x in rows if x["name"] == "Ann"] == [
        "Stay silent",
        "Confess",
        "Stay silent",
    ]
    assert {x["stand_in"] for x in rows} == {"0"}
    assert agent.standing.score == sum(float(x["payoff"]) for x in rows if x["name"] == "Agent")
    reopen = ["host", "--resume", "--headless"]
    assert await asyncio.to_thread(main, reopen) == 0  # It may replace its own file.
    Path("class.csv").write_text("My marks")
    assert await asyncio.to_thread(main, reopen) == 2
    assert Path("class.csv").read_text() == "My marks"


def test_a_room_that_is_resumed_on_screen_waits_for_the_host(monkeypatch):
    opened, room = [], room_of("chicken", 2)
    room.go_on()
    stored(room)
    monkeypatch.setattr("ccq_tui.cli.open_app.launch", lambda x, *_: opened.append(x.room))
    assert main(["host", "--resume"]) == 0
    opened[0].journal.close()
    assert opened[0].room.held


async def test_join_prints_its_score_and_a_wrong_code_gives_status_2(capsys):
    async with hosting("prisoners-dilemma", rounds=2) as host:
        join = ["join", host.address, "--name", "Ann", "--agent", "always-cooperate", "--code"]
        assert await asyncio.to_thread(main, [*join, "WRONG"]) == 2
        assert "not the room's code" in capsys.readouterr().err
        playing = asyncio.to_thread(main, [*join, CODE, "--json", "--copies", "2"])
        assert (await asyncio.gather(playing, host.start(2)))[0] == 0
    printed = [json.loads(x) for x in capsys.readouterr().out.splitlines()]
    assert printed == [{"name": f"Ann {n}", "score": "6", "rounds": 2} for n in (1, 2)]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("", "Name a GAME"),
        ("--resume", "no stored room"),
        ("--room nothing.room", "no file"),
        ("chicken --headless", "number of --players"),
        ("chicken --players 2", "Add --headless"),
        ("chicken --headless --players 0", "from 1 to 500"),
        ("chicken --rematch 2", "--matching fixed"),
        ("chicken --code a/b", "letters and digits"),
        ("chicken --group 3", "group does not apply"),
        ("soccer --referee egalitarian", "does not apply"),
        ("chicken --headless --players 2 --port {}", "Cannot listen on 127.0.0.1"),
        ("chicken --port {}", "Cannot listen on 127.0.0.1"),
    ],
)
def test_what_a_host_cannot_ask(arguments, cause, capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert main(["host", *arguments.format(taken.getsockname()[1]).split(), *LOOPBACK]) == 2
    assert cause in capsys.readouterr().err


async def test_the_manuals_simulated_class_plays():
    text = (Path(__file__).parents[2] / "docs" / "live.md").read_text(encoding="utf-8")
    commands = [x.split()[1:] for x in text.splitlines() if x.startswith("ccq-tui ")]
    (_, *host), (_, _, *join), *_ = commands
    assert all(build_parser().parse_args(x) for x in commands)
    async with host_process(*host, "--players", "30", "--pause", "0", "--port", "0") as (
        process,
        port,
    ):
        assert await asyncio.to_thread(main, ["join", f"127.0.0.1:{port}", *join]) == 0
        assert await process.wait() == 0
    assert len(Path("class.csv").read_text().splitlines()) == 1 + 30 * 5
