"""The projector and a guest's terminal, on loopback."""

import asyncio
import socket
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import pytest

import ccq_tui as ccq
from ccq_tui.app.requests import HostRequest, JoinRequest, PlayRequest
from ccq_tui.network.client import Client
from ccq_tui.storage.history import past_series
from tests.app.driver import launch
from tests.network.hosting import CODE, hosting, server_for


async def test_a_class_from_the_lobby_to_the_export(monkeypatch):
    in_order = SimpleNamespace(shuffle=lambda _: None, sample=lambda seats, _: seats)
    monkeypatch.setattr("secrets.SystemRandom", lambda: in_order)
    monkeypatch.setattr("ccq_tui.app.room.host.GRACE", 0)
    server = server_for("centipede-1992", rounds=5, pause=600)
    async with launch(HostRequest(server)) as user:
        await user.see("Nobody has joined yet")
        room, address = server.room, f"127.0.0.1:{server.door.port}"
        assert address in user.text and CODE in user.text and "█▀▀▀▀▀█" in user.text
        await user.press("o")
        await user.fill(rounds="2")
        await user.see("2 rounds in groups of 2")
        names = ["[b]Ann[/]", "Bob", "Cat", "Dan"]
        playing = asyncio.gather(*(Client(address, CODE, x, "equilibrium").run() for x in names))
        await user.see("4 joined")
        await user.until(user.app.type_ahead._is_quiet)  # Keys do not wait for the server to end.
        assert "[b]Ann[/]" in user.text
        room.admit("Nuisance", "one"), room.admit("Slow", "two"), room.admit("Slower", "three")
        await user.press("d", "down", "down", "enter", "k")
        await user.see("6 joined. The room is locked.")
        assert "Nuisance" not in user.text
        await user.press("space")
        await user.see("4 of 6 have moved")
        assert "Bob" not in user.text and "Your class" not in user.text
        await user.press("space")
        await user.see("Where games ended: the average is 1.")
        assert "r reveals it" in user.text and "1992" not in user.text and "Bob" not in user.text
        await user.press("r")
        await user.see("1992 students")
        assert "Theory says 1." in user.text and "Trained agent" in user.text and user.fits()
        await user.press("l")
        await user.see("Bob")
        room.find("three").idle = True  # The last round may have ended before their turn.
        await user.press("space")
        await user.see("That was the last round.")  # Those who have gone are not waited for again.
        await user.press("x")
        await user.fill(file="class.csv")
        await user.until(Path("class.csv").exists)
        await playing
        await user.press("escape")
        await user.see("Play a friend")
    assert len(Path("class.csv").read_text().splitlines()) == 13


async def test_a_stray_space_closes_no_round_and_the_host_frees_a_seat():
    server = server_for("stag-hunt", pause=600)
    room, now = server.room, [0]
    room.clock = lambda: now[0]
    ann, _ = room.admit("Ann", "one"), room.admit("Bob", "two")
    async with launch(HostRequest(server)) as user:
        await user.see("2 joined")
        await user.press("space", "space")
        await user.see("Nobody is connected")
        assert "0 of 2 connected" in user.text and "Close the round?" not in user.text
        now[0] = 3
        await user.press("space")
        await user.see("Close the round?")
        await user.press("n", "p")
        await user.see("Paused")
        await user.press("space", "f", "enter")
        assert (room.stage, room.held) == ("playing", False) and room.admit("Ann", "new") is ann
        await user.press("space", "y")
        await user.until(lambda: room.stage == "between")


async def test_the_reason_that_a_room_did_not_open_stays_on_screen():
    server = server_for("chicken")
    with socket.create_server(("127.0.0.1", 0)) as taken:
        server.door = replace(server.door, port=taken.getsockname()[1])
        async with launch(HostRequest(server)) as user:
            await user.see("Cannot listen on 127.0.0.1")
            user.app.clear_notifications()
            await user.settled()
            assert "Cannot listen on 127.0.0.1" in user.text


async def test_one_key_hosts_and_two_friends_play_soccer(monkeypatch):
    monkeypatch.setattr("ccq_tui.network.addresses.USUAL_PORT", 0)
    async with launch(PlayRequest(ccq.game("soccer"))) as user:
        await user.press("ctrl+r")
        await user.see("Nobody has joined yet")
        server = user.page.server
        assert server.door.bind == "127.0.0.1"
        friend = Client(f"127.0.0.1:{server.door.port}", server.door.code, "Friend")
        running = asyncio.create_task(friend.run())
        await user.see("1 joined")
        await user.press("y")
        await user.see("Press an arrow key to move.")
        assert "seed" not in user.text and "best play" not in user.text
        for count, (key, move) in enumerate((("down", 4), ("space", 0)), 1):
            await user.press(key)
            await user.see("has chosen")
            friend.mirror.act(friend.mirror.seat, move)
            await user.until(
                lambda n=count: len(user.page.series.turns) == len(friend.mirror.turns) == n
            )
        assert user.page.series.state == friend.mirror.state == server.room.groups[0].series.state
        await user.see("went south")
        await user.press("escape", "y", "escape", "y")
        await user.until(lambda: not friend.connected)
        running.cancel()


@pytest.mark.parametrize(
    ("game", "terms", "keys", "seen"),
    [
        ("centipede-1992", {}, ["p"], "t Take"),
        ("kuhn-poker", {"matching": "fixed"}, ["2"], "?"),
        ("chicken", {"referee": "utilitarian"}, ["1"], "The referee whispers"),
        ("public-goods", {"matching": "fixed"}, ["7", "enter"], "Your move"),
    ],
)
async def test_a_guest_plays_on_the_games_own_screen(game, terms, keys, seen):
    async with hosting(game, rounds=2, seconds=600, **terms) as host:
        partner = await host.phone("Bob")
        passing = asyncio.create_task(partner.play(lambda news: 1))
        async with launch(JoinRequest(Client(host.address, CODE, "Ann"))) as user:
            await user.see("You are in.")
            await host.start(2)
            ann, room = host.room.players[1], host.room
            while room.stage != "over":
                await user.until(lambda: room.stage == "over" or asked(user, ann, room))
                if room.stage != "over":
                    await user.see(seen)
                    made = ann.moves
                    await user.press("n", "o", "w", *keys)
                    await user.until(lambda made=made: ann.moves > made)
            await user.see(f"You scored {float(ann.score):g}.")
            assert user.fits() and not past_series()
        await passing
    assert not any(x["stand_in"] for x in room.records())


def asked(user, player, room):
    """Whether it is the player's move, and the screen has caught up with that."""
    page = user.page
    shown = getattr(page, "mover", None) is not None and page.series is page.client.mirror
    return player in room.awaited and shown and page.client.standing.number == player.moves


async def test_joining_from_home_with_a_wrong_code_says_so():
    async with hosting("chicken") as host, launch() as user:
        await user.press("f", "down", "down", "enter")
        await user.fill(address=host.address, code="WRONG", name="Ann")
        await user.see("That is not the room's code.")


async def test_a_guest_who_wanders_off_or_is_removed():
    async with hosting("chicken") as host:
        client = Client(host.address, CODE, "Ann")
        async with launch(JoinRequest(client)) as user:
            await host.start(1)
            await user.see("Your move")
            user.app.open("home")
            await user.settled()
            host.do(host.room.go_on)
            await user.until(lambda: client.standing.round == 2)
            host.do(host.room.remove, host.room.players[0])
            await user.see("The host has removed you")


async def test_the_key_hosts_from_every_screen_that_shows_a_game(monkeypatch):
    monkeypatch.setattr("ccq_tui.network.addresses.USUAL_PORT", 0)
    async with launch() as user:
        for name in ("equilibria", "trees", "arena", "centipede"):
            user.app.open(name)
            await user.until(user.page.hostable)
            await user.settled()
            page = user.page
            await user.press("ctrl+r")
            await user.see("Nobody has joined yet")
            assert user.page.room.game.KIND == page.hostable().KIND
            await user.press("escape")
            assert user.page is page
