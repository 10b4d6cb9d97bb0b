"""Driving the app as a person does, and reading what is on the screen."""

import asyncio
import html
import re
import time
import unicodedata
from contextlib import asynccontextmanager

from rich.cells import cell_len
from textual import events
from textual.geometry import Region

from ccq_tui.app.app import CcqApp

_RUN = re.compile(r'<text [^>]*? x="([\d.]+)"[^>]*?-line-(\d+)\)">([^<]*)</text>')
_CELL = 12.2  # pixels
_KEY_NAMES = {"-": "minus", "+": "plus", "/": "slash"}


def key_event(character):
    name = _KEY_NAMES.get(character) or unicodedata.name(character).lower().replace(" ", "_")
    name = name.replace("-", "_")
    return events.Key(character if character.isalnum() else name, character)


class User:
    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app

    @property
    def page(self):
        return self.app.screen

    @property
    def lines(self):
        """Read back from a screenshot, in which each run of text has its line and its place."""
        lines = [""] * self.app.size.height
        for x, y, text in _RUN.findall(self.app.export_screenshot(simplify=True)):
            if int(y) < len(lines):
                gap = round(float(x) / _CELL) - cell_len(lines[int(y)])
                lines[int(y)] += " " * gap + html.unescape(text).replace("\xa0", " ").rstrip("\n")
        return lines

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

    async def until(self, condition, timeout=90):
        deadline = time.monotonic() + timeout
        while not condition():
            assert time.monotonic() < deadline, self.text
            await asyncio.sleep(0.02)

    async def see(self, text, timeout=20):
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
            await self.press(*["down"] * (rows % len(keys)))
            if options := [option.key for option in form.field.options]:
                steps = options.index(value) - options.index(form.values[name])
                await self.press(*["right"] * (steps % len(options)))
            else:
                await self.press("ctrl+e", "ctrl+u")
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
    async with app.run_test(size=size, notifications=True) as pilot:
        user = User(pilot)
        await user.settled()
        yield user


async def play_match(user, choose):
    """Play soccer to the end. `choose` gives the number of an action."""
    await user.until(lambda: user.page.playback and not user.page.playback.match.moves)
    playback = user.page.playback
    while playback.match.winner is None:
        await user.key(("up", "down", "right", "left", "space")[choose(playback.match)])
    await user.until(lambda: playback.over)
    return playback.match
