"""Rooms on real sockets, on loopback."""

import asyncio
import json
import random
import re
from collections import defaultdict
from pathlib import Path
from types import SimpleNamespace

import aiohttp
import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer as LocalServer

from ccq_tui.engine.core.errors import InputError
from ccq_tui.network import addresses, server
from ccq_tui.network.client import Client
from ccq_tui.storage.rooms import Door
from tests.network.hosting import CODE, hosting, until


async def play_out(host, count, **hello):
    """Players who move at random. Gives their phones."""
    rng, phones = random.Random(0), [await host.phone(f"P{n}", **hello) for n in range(count)]
    await host.start()
    await asyncio.gather(*(x.play(lambda news: rng.randrange(len(news["moves"]))) for x in phones))
    return phones


@pytest.mark.parametrize(
    ("game", "terms", "agent"),
    [
        ("chicken", {"referee": "utilitarian"}, "random"),
        ("kuhn-poker", {"matching": "fixed"}, "best-response"),
        ("public-goods", {}, "equilibrium"),
        ("soccer", {"matching": "fixed", "max_moves": 8}, "scripted"),
    ],
)
async def test_phones_and_agents_play_together(game, terms, agent):
    async with hosting(game, rounds=3, **terms) as host:
        clients = [Client(host.address, CODE.lower(), f"Agent {n}", agent) for n in range(3)]
        running = asyncio.gather(*(x.run() for x in clients))
        await until(lambda: len(host.room.players) == 3)
        phones = await play_out(host, 2)
        await running
    rows, totals = list(host.room.records()), defaultdict(float)
    for row in rows:
        totals[row["name"]] += row["payoff"]
    assert len(rows) == 15 and not any(x["stand_in"] for x in rows)
    told = {x.name: float(x.standing.score) for x in clients}
    told |= {x.heard[-1]["name"]: float(x.heard[-1]["points"]) for x in phones}
    assert told == pytest.approx(totals)


async def test_a_students_own_agent_runs_on_their_side_and_remembers():
    Path("my.py").write_text(
        "def mine(state, player):\n"
        "    return 'Stay silent' if state == 'start' else state[1 - player]"
    )
    async with hosting("prisoners-dilemma", rounds=3, matching="fixed") as host:
        running = asyncio.create_task(Client(host.address, CODE, "Ann", "my.py:mine").run())
        phone = await host.phone("Bob")
        await host.start(2)
        await phone.play(lambda news: news["round"] % 2)
        await running
    chosen = [x["choices"] for x in host.room.records() if x["name"] == "Ann"]
    assert chosen == ["Stay silent", "Confess", "Stay silent"]


def unclocked(news):
    """Without what changes from round to round, and says nothing about this one."""
    apart = "seconds", "round", "score", "points", "number", "last", "when", "name"
    return json.dumps({key: x for key, x in news.items() if key not in apart})


@pytest.mark.parametrize(
    ("game", "terms", "cases"), [("kuhn-poker", {}, 12), ("chicken", {"referee": "utilitarian"}, 4)]
)
async def test_what_a_player_is_sent_depends_only_on_what_they_may_know(game, terms, cases):
    """However the other's card or advice fell, the same knowledge gets the very same message."""
    async with hosting(game, rounds=6, **terms) as host:
        phones = await play_out(host, 20, terminal=True)
    sent = defaultdict(set)
    for news in (x for phone in phones for x in phone.heard if x.get("moves")):
        assert news["series"].pop("tape") == []
        del news["series"]["fresh"]
        sent[news["part"], *news["says"]].add(unclocked(news))
    assert cases / 2 < len(sent) <= cases and {len(x) for x in sent.values()} == {1}


async def test_no_seed_token_name_or_unrevealed_move_is_sent():
    async with hosting("soccer", rounds=1) as host:
        ann, bob = [await host.phone(name, terminal=True) for name in ("Ann", "Bob")]
        await host.start()
        before = await bob.turn()
        await ann.move(0, 1)
        await ann.hear(lambda news: news["number"] == 1)
        again = await host.phone("Bob", terminal=True)
        del again.heard[0]["setup"]
        assert unclocked(again.heard[0]) == unclocked(before)
        host.do(host.room.go_on)
        await again.turn()
        text = json.dumps(bob.heard + again.heard)
        assert "Ann" not in text and not re.search(r"[0-9a-f]{12}", text)


async def test_a_move_is_stored_before_it_is_acknowledged(monkeypatch):
    async with hosting("chicken") as host:
        ann, _ = await host.phone("Ann"), await host.phone("Bob")
        await host.start()
        await ann.turn()
        send, unsaved = server.Link.send, []
        monkeypatch.setattr(
            server.Link, "send", lambda *x: (unsaved.extend(host.room.unsaved), send(*x))
        )
        await ann.move(0, 1)
        assert (await ann.hear())["number"] == 1 and not unsaved
        assert host.server.journal.load()[0].players[0].moves == 1


async def test_a_busy_host_acknowledges_first_and_everyone_still_sees_each_round_close(monkeypatch):
    monkeypatch.setattr(server, "_BATCH", 1)
    async with hosting("public-goods", rounds=3) as host:
        playing = asyncio.create_task(Client(host.address, CODE, "Agent", "random").run())
        await until(lambda: host.room.players)
        phones = await play_out(host, 11)
        await playing
    assert {x["stored"] for phone in phones for x in phone.heard if "stored" in x} <= {1, 2, 3}
    assert any("stored" in x for phone in phones for x in phone.heard)
    for phone in phones:
        assert {x["round"] for x in phone.heard if x.get("stage") == "between"} == {1, 2}


async def test_a_dropped_player_comes_back_to_the_same_seat_and_a_repeat_counts_once():
    async with hosting("centipede", rounds=1) as host:
        phones = {name: await host.phone(name) for name in ("Ann", "Bob")}
        await host.start()
        first, second = (x.name for x in host.room.groups[0].players)
        await phones[first].move(0, 1)
        await phones[second].move((await phones[second].turn())["number"], 1)
        await phones[first].turn()
        await phones[first].socket.close()
        await until(lambda: not all(x.present for x in host.room.players))
        host.do(host.room.lock, True)
        back = await host.phone(first, code="")
        assert (back.heard[0]["part"], back.heard[0]["number"]) == ("P1", 1)
        await back.move(0, 1)
        await back.move(1, 0)
        assert (await back.hear(lambda news: news["stage"] == "over"))["score"] == "2"


async def test_an_agent_stands_in_for_one_who_does_not_come_back():
    async with hosting("chicken", rounds=3, seconds=0.3) as host:
        ann, bob = await host.phone("Ann"), await host.phone("Bob")
        await bob.socket.close()
        await host.start()
        await ann.play(lambda news: 0)
    assert [x["stand_in"] for x in host.room.records() if x["name"] == "Bob"] == [1, 1, 1]


async def test_a_network_that_goes_silent_stops_the_clock(monkeypatch):
    monkeypatch.setattr(server, "HEARTBEAT", 0.1)
    async with hosting("chicken") as host:
        silent = await host.phone("Ann")  # It reads no more, and so answers no ping.
        await host.start()
        await until(lambda: host.room.due is None)
        assert host.room.awaited and not silent.socket.closed


async def test_each_refusal_at_the_door():
    async with hosting("chicken") as host:

        async def refusal(name, **hello):
            phone = await host.phone(name, **hello)
            assert (await phone.socket.receive()).type is aiohttp.WSMsgType.CLOSE
            return phone.heard[0]["refused"]

        ann = await host.phone("Ann")
        assert "not the room's code" in await refusal("Bob", code="FERN43")
        assert "has that name" in await refusal("ann")
        assert "1 to 24" in await refusal("x" * 25)
        assert "a token of 32" in await refusal("Bob", token="short")
        assert "Give the code" in await refusal("Bob", code=None)
        twin = await host.phone("Ann")
        assert "somewhere else" in (await ann.hear())["refused"]
        host.do(host.room.remove, host.room.players[0])
        assert "removed" in (await twin.hear())["refused"] and "removed" in await refusal("Ann")
        host.do(host.room.lock, True)
        assert "locked" in await refusal("Bob")
        assert not host.room.players


async def test_only_a_legal_move_is_taken_from_a_player():
    async with hosting("centipede") as host:
        phones = {name: await host.phone(name) for name in ("Ann", "Bob")}
        await host.start()
        first, second = (phones[x.name] for x in host.room.groups[0].players)
        await second.move(0, 0)
        assert "not your move" in (await second.hear(lambda x: "error" in x))["error"]
        moves = [{"number": 0, "move": x} for x in (2, -1, True, "Take", None, 0.0)]
        for text in (*map(json.dumps, moves), '{"start": true}', "[]", "[" * 1000, "{"):
            await first.socket.send_str(text)
            await first.hear(lambda news: "error" in news)
        assert [x.moves for x in host.room.players] == [0, 0]
        await first.socket.send_str(" " * (server.MAX_MESSAGE + 1))
        await until(lambda: sum(x.present for x in host.room.players) == 1)
        for path in ("start", "page.html", "results.csv"):
            assert (await host.session.get(f"http://{host.address}/{path}")).status == 404


async def test_wrong_codes_slow_everyone_and_lock_out_nobody(monkeypatch):
    naps, sleep = [], asyncio.sleep
    monkeypatch.setattr(asyncio, "sleep", lambda x: (naps.append(x), sleep(min(x, 0.01)))[1])
    async with hosting("chicken") as host:
        await host.phone("Early")
        for number in range(server.FREE_GUESSES + 5):
            assert "refused" in (await host.phone("Eve", code=f"X{number}")).heard[0]
        assert naps.count(server.GUESS_SECONDS) == 5
        await host.phone("Early")
        assert naps.count(server.GUESS_SECONDS) == 5  # A token never waits.
        await asyncio.gather(*(host.phone(f"P{n}") for n in range(30)))
        assert len(host.room.players) == 31 and naps.count(server.GUESS_SECONDS) == 35
        await (phone := await host.phone("P0")).move(0, 0)
        await phone.hear()
        assert 1 / server.MESSAGES_A_SECOND in naps


async def test_silent_sockets_are_limited_and_dropped(monkeypatch):
    async with hosting("chicken") as host:
        monkeypatch.setattr(server, "MAX_SOCKETS", 1)
        silent = await host.session.ws_connect(f"http://{host.address}/play")
        with pytest.raises(aiohttp.WSServerHandshakeError, match="503"):
            await host.phone("Ann")
        await silent.close()
        monkeypatch.setattr(server, "MAX_SOCKETS", 10)
        monkeypatch.setattr(server, "HELLO_SECONDS", 0.05)
        silent = await host.session.ws_connect(f"http://{host.address}/play")
        assert (await silent.receive(timeout=30)).type is aiohttp.WSMsgType.CLOSE


async def heard_from_a_stand_in_host(*messages):
    async def play(request):
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.receive()
        for message in messages:
            await socket.send_json(message)
        await socket.receive()
        return socket

    app = web.Application()
    app.add_routes([web.get("/class/play", play)])
    async with LocalServer(app, host="127.0.0.1") as local:
        client = Client(f"http://127.0.0.1:{local.port}/class", CODE, "Ann")
        await client.run()
        return client


async def test_a_guest_takes_what_a_host_sends_as_text_and_data():
    Path("my.py").write_text("open('ran', 'w')")
    async with hosting("chicken", rounds=1) as host:
        (phone,) = await play_out(host, 1, terminal=True)
    tape = [step for news in phone.heard[1:] for step in news["series"]["tape"]]
    series = phone.heard[-1]["series"] | {"fresh": True, "tape": tape}
    sound = phone.heard[0] | phone.heard[-1] | {"series": series}
    client = await heard_from_a_stand_in_host(sound | {"status": "\x1b]0;[b]x\a"})
    assert client.standing.status == "␛]0;[b]x␇" and client.mirror.round_over
    for change, cause in (
        ({"setup": {"game": {"text": "my.py:game"}, "terms": {}}}, "no built-in game"),
        ({"series": series | {"seat": 5}}, "cannot read"),
        (
            {"series": series | {"tape": [tape[0], {"moves": [[0, 9], [1, 0]], "draws": []}]}},
            "cannot read",
        ),
        ({"title": 7}, "cannot read"),
        ({"protocol": 2}, "another version"),
    ):
        with pytest.raises(InputError, match=cause):
            await heard_from_a_stand_in_host(sound | change)
    assert not Path("ran").exists()


def test_the_address_comes_from_the_interfaces(monkeypatch):
    listed = {
        "lo": "127.0.0.1",
        "docker0": "172.17.0.1",
        "eth0": "169.254.3.4",
        "wlan0": "10.1.2.3",
    }
    adapters = [
        SimpleNamespace(nice_name=k, ips=[SimpleNamespace(ip=x)]) for k, x in listed.items()
    ]
    monkeypatch.setattr("ifaddr.get_adapters", lambda: adapters)
    door = Door(CODE, "0.0.0.0", 8040)  # Nothing listens there in this test.
    assert addresses.urls(door)[:2] == ["http://10.1.2.3:8040/", "http://172.17.0.1:8040/"]
    assert addresses.own_url(door) == "http://127.0.0.1:8040/"
    assert addresses.urls(Door(CODE, "::1", 1, "https://a.example/x")) == ["https://a.example/x/"]
    assert addresses.url_of("[::1]") == "http://[::1]:8040/"
    for url in ("http://a.example/", "http://a.example:81/x/", "https://a.example:81/"):
        assert addresses.url_of(addresses.spoken(url)) == url
    for address in ("", "ftp://a", "a:port", "a b", "a:99999"):
        with pytest.raises(InputError, match="is no address"):
            addresses.url_of(address)
