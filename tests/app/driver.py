"""Driving the app as a person does, and reading what is on the screen."""

import asyncio
import time
from contextlib import asynccontextmanager

from textual import events
from textual.geometry import Region

from ccq_tui.app.app import CcqApp


class User:
    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app

    @property
    def page(self):
        return self.app.screen

    @property
    def lines(self):
        # Textual has no public call for the cells of a whole screen.
        return [strip.text for strip in self.page._compositor.render_strips()]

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

    async def click(self, text, last=False):
        await self.see(text)
        places = [(line.index(text), y) for y, line in enumerate(self.lines) if text in line]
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
            keys = [field.key for field in form.shown]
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
async def launch(page=None, request=None, size=(80, 24), **options):
    app = CcqApp(page, request, seed=0, **options)
    async with app.run_test(size=size, notifications=True) as pilot:
        user = User(pilot)
        await user.settled()
        yield user
