"""Driving the app as a person does, and reading what is on the screen."""

import asyncio
import sqlite3
import time
import unicodedata
from contextlib import asynccontextmanager, suppress
from functools import partial
from string import punctuation
from unittest.mock import patch

from rich.console import Console
from textual import events
from textual.css import stylesheet
from textual.css.parse import parse
from textual.geometry import Region
from textual.keys import KEY_NAME_REPLACEMENTS
from textual.pilot import Pilot

from ccq_tui.app.app import CcqApp

_NAMES = {
    x: unicodedata.name(x).lower().replace(" ", "_").replace("-", "_") for x in punctuation + " "
}
_NAMES = {character: KEY_NAME_REPLACEMENTS.get(name, name) for character, name in _NAMES.items()}
_CHARACTERS = {name: character for character, name in _NAMES.items()}
_parsed = {}


def parse_once(scope, css, read_from, variable_tokens, **options):
    """Every app would otherwise parse the same stylesheets again."""
    key = scope, css, *options.values(), *(x.value for xs in variable_tokens.values() for x in xs)
    if key not in _parsed:
        _parsed[key] = list(parse(scope, css, read_from, None, variable_tokens, **options))
    return _parsed[key]


def connect_unsynced(connect, *arguments, **options):
    """No test cuts the power, so none needs to wait for the disk."""
    database = connect(*arguments, **options)
    with suppress(sqlite3.Error):  # A damaged store is for the app to find.
        database.execute("PRAGMA synchronous = OFF")
    return database


def key_event(key):
    """From a character or a key's name, as a terminal would send it."""
    return events.Key(_NAMES.get(key, key), key if len(key) == 1 else _CHARACTERS.get(key))


class QuickPilot(Pilot):
    """Textual's pilot sleeps until the process looks idle, for 40 ms or more after each key.

    This one asks the app whether it has anything left to do.
    """

    _long_job = None  # one that has had its moment, and is not waited for again

    async def press(self, *keys):
        for key in keys:
            self.app.post_message(key_event(key))
            await self.pause()

    async def pause(self, delay=None):
        """Until every message is handled and drawn. A job gets a moment to finish, too."""
        await asyncio.sleep(delay or 0)
        deadline = time.monotonic() + 0.5
        await self._drain(deadline)
        while self.app.is_running and self.app.screen_stack:
            await super().pause(0)  # It waits for the handlers under way, and draws a frame.
            if not await self._drain(deadline):
                break

    async def _drain(self, deadline):
        """Let the app run until it is quiet for a few turns. True if it had anything to do."""
        app, quiet, worked = self.app, 0, False
        while quiet < 3 and app.screen_stack:
            nodes = app, *app.screen.walk_children(with_self=True)
            job = getattr(app.screen, "busy", False) and app.screen.job
            if job and time.monotonic() >= deadline and job.share_done:
                self._long_job = job
            job = job and job is not self._long_job
            waiting = job or any(node.message_queue_size for node in nodes)
            quiet += 1
            if app.type_ahead.busy or (waiting and time.monotonic() < deadline):
                quiet, worked = 0, True
            await asyncio.sleep(0.002 if job and not quiet else 0)
        return worked


class User:
    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app

    @property
    def page(self):
        return self.app.screen

    @property
    def lines(self):
        """A screenshot, taken as text."""
        with patch.object(Console, "export_svg", lambda console, **_: console.export_text()):
            lines = self.app.export_screenshot().splitlines()
        return lines + [""] * (self.app.size.height - len(lines))

    @property
    def text(self):
        return "\n".join(self.lines)

    async def press(self, *keys):
        await self.pilot.press(*keys)
        await self.until(lambda: not self.app.type_ahead.busy)

    async def burst(self, *keys):
        """Keys that arrive in one read."""
        for key in keys:
            self.app.post_message(events.Key(key, key if len(key) == 1 else None))
        await self.pilot.pause()
        await self.press()

    async def key(self, key):
        """For long runs of keys, as it waits for no frame."""
        self.app.post_message(events.Key(key, key if len(key) == 1 else None))
        await asyncio.sleep(0.001)
        while self.app.type_ahead.busy or self.app.message_queue_size:
            await asyncio.sleep(0.001)

    async def until(self, condition, timeout=60):
        """Any test may be the first to need a kernel, and then waits for the compiler."""
        started = time.monotonic()
        while not condition():
            waited = time.monotonic() - started
            assert waited < timeout, self.text
            await asyncio.sleep(min(0.005 + waited / 10, 0.05))  # Each look may take a screenshot.

    async def see(self, text, timeout=60):
        await self.until(lambda: text in self.text, timeout)

    async def settled(self):
        await self.pilot.pause()
        await self.until(lambda: not self.page.busy)
        await self.pilot.pause()

    async def click(self, text, last=False, above=None):
        await self.see(text)
        places = [
            (line.index(text), y) for y, line in enumerate(self.lines[:above]) if text in line
        ]
        await self.pilot.click(offset=places[-last])
        await self.pilot.pause()

    async def paste(self, text):
        self.app.post_message(events.Paste(text))
        await self.pilot.pause()

    async def fill(self, **values):
        """Type a dialog's fields, and press Enter."""
        await self.pilot.pause()
        form = self.page
        for name, value in values.items():
            keys = [field.key for field in form.fields if field.when(form.values)]
            rows = keys.index(name) - keys.index(form.field.key)
            await self.burst(*["down"] * (rows % len(keys)))
            if options := [option.key for option in form.field.options]:
                steps = options.index(value) - options.index(form.values[name])
                await self.burst(*["right"] * (steps % len(options)))
            else:
                await self.burst("ctrl+e", "ctrl+u")
                await self.paste(value)
        await self.press("enter")
        await self.pilot.pause()

    def fits(self):
        screen = Region(0, 0, *self.app.size)
        frames = self.page.query("#dialog, .panel, KeyBar")
        return all(screen.contains_region(w.region) for w in frames if w.region.area)


@asynccontextmanager
async def launch(first=None, size=(80, 24), **options):
    app = CcqApp(first, seed=0, **options)
    with (
        patch.object(stylesheet, "parse", parse_once),
        patch.object(sqlite3, "connect", partial(connect_unsynced, sqlite3.connect)),
    ):
        async with app.run_test(size=size, notifications=True):
            user = User(QuickPilot(app))
            await user.settled()
            yield user


async def play_match(user, choose):
    """Play soccer to the end. `choose` gives the number of an action, from the series."""
    await user.until(lambda: user.page.series and not user.page.series.turns)
    series = user.page.series
    while not series.finished:
        move = 4 if series.round_over else choose(series)
        await user.key(("up", "down", "right", "left", "space")[move])
    await user.key("end")  # of the last move's animation
    await user.settled()
    return series
