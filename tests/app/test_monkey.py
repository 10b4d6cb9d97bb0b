"""Random keys, clicks, pastes and resizes. Set MONKEY_EVENTS and MONKEY_SEED for a long run."""

import asyncio
import os
import random

from textual import events
from textual.geometry import Size

import ccq_tui as ccq
from ccq_tui.app.loading import PAGES
from ccq_tui.app.requests import PlayRequest, TournamentRequest
from ccq_tui.app.shared import files
from ccq_tui.app.shared.page import Page
from tests.app.driver import key_event, launch

CHARACTERS = "abcdefghiklmnoprstuvwxyzACRU0123456789-+./,;[]=<>():  "
KEYS = [
    *["up", "down", "left", "right", "enter", "tab", "escape"] * 4,
    "shift+tab",
    "backspace",
    "delete",
    "home",
    "end",
    "pagedown",
    "f1",
    "ctrl+s",
    "ctrl+z",
    "ctrl+o",
    "ctrl+p",
    "ctrl+y",
    "pageup",
]
PASTES = [
    "3,3 0,5; 5,0 1,1",
    "1 2 3\n4 5 6",
    "[/]",
    "\x1b[31m\0",
    "1/0",
    "nan",
    "1e999999999",
    "1e300",
    "9" * 900,
    "500",
    "\t[/]\t=1+1\n合作\t1e300,1\t-1e-300,2",
    "1,1 " * 100,
    "0,0\n(1, 1)\n" * 30,
    "x" * 300,
    "1e9",
    "x in 0..n; y in 0..12; x*(a-x-y)/b",
    "V/C,V 0,V^2; V,0 1,1; V=1; C=0.5",
    "Ann\n  a: Bob [x]\n    l: 1, 0\n    r: 0, 1\n  b: Bob [x]\n    l: 0, 2\n    r: 2, 0",
    "0",
]
GAMES = ["chicken", "kuhn-poker", "seltens-horse", "doubling", "soccer", "gg1"]
SIZES = [(80, 24), (80, 24), (120, 36), (200, 50), (50, 14), (12, 5)]
MOUSE = [
    (events.MouseDown, events.MouseUp),
    (events.MouseMove,),
    (events.MouseScrollDown,),
    (events.MouseScrollUp,),
]


def random_events(rng, app):
    roll = rng.random()
    if roll < 0.4:
        character = rng.choice(CHARACTERS)
        return [key_event(character)]
    if roll < 0.75:
        return [events.Key(rng.choice(KEYS), None)]
    if roll < 0.93:
        x, y = rng.randrange(app.size.width), rng.randrange(app.size.height)
        return [
            kind(None, x, y, 0, 0, 1, False, False, False, x, y)
            for kind in rng.choices(MOUSE, [6, 1, 1, 1])[0]
        ]
    if roll < 0.985:
        return [events.Paste(rng.choice(PASTES))]
    size = Size(*rng.choice(SIZES))
    return [events.Resize(size, size)]


async def start_a_challenge(user, rng):
    """Any of them, as random keys would seldom get past the first few."""
    await user.burst("home", *["down"] * rng.randrange(21), "enter")
    await user.until(lambda: not getattr(user.page, "busy", False))
    await user.burst("1")


def any_game(page, rng):
    game = ccq.game(rng.choice(GAMES))
    if page == "tournament":
        return TournamentRequest(game)
    seats = rng.choices(["person", "person", "mystery", "best-response", "random"], k=2)
    return PlayRequest(game, seats, {"rounds": "2"})


async def test_random_use_never_crashes(monkeypatch, tmp_path):
    rng = random.Random(int(os.environ.get("MONKEY_SEED", 0)))
    count = int(os.environ.get("MONKEY_EVENTS", 1500))
    write, complaints, seen = files.write_atomically, [], set()
    # Whatever folder the monkey types, its files stay in the test's own.
    monkeypatch.setattr(
        files, "write_atomically", lambda path, *a, **k: write(tmp_path / path.name[:99], *a, **k)
    )
    # Nor does it connect to whatever address it types.
    monkeypatch.setattr("ccq_tui.network.client.Client.run", lambda *_: asyncio.sleep(0))
    async with launch() as user:
        app = user.app
        app.exit = lambda *_, **__: None
        monkeypatch.setattr(app, "complain", lambda message: complaints.append(str(message)))
        for number in range(count):
            if number % 100 == 0:
                await user.burst()
                app.call_later(app.open, "home")
                app.call_later(app.open, page := PAGES[number // 100 % len(PAGES)])
                await user.pilot.pause()
                await user.press(*(["t"] if page == "lab" else []))
                seen.add(app.screen.TITLE)
                if page == "challenges":
                    await start_a_challenge(user, rng)
                elif page == "soccer" and rng.random() < 0.5:
                    app.call_later(app.action_ladder)
                elif page in ("play", "tournament"):
                    app.call_later(app.open, any_game(page, rng))
            for event in random_events(rng, app):
                app.post_message(event)
            if rng.random() < 0.3:  # Otherwise the next event arrives before this one is handled.
                await asyncio.sleep(0.004)
            assert app.is_running and not app.return_code
            seen |= {app.screen.TITLE} if isinstance(app.screen, Page) else set()
        await user.burst()
        del app.exit
    assert {name.title() for name in PAGES} <= seen
    assert not [message for message in complaints if message.startswith("Unexpected")]
