"""Keys and clicks that arrive together, as over a slow connection, take effect in order.

Textual sends a key to the focused widget at once, but runs its binding only when it has bubbled
back up. The keys behind it would overtake it, and land in the wrong field or on the wrong screen.
"""

import asyncio
import time
from collections import deque

from textual.app import App
from textual.events import Event

_PATIENCE = 0.5  # seconds


class TypeAhead:
    def __init__(self, app: App[None]) -> None:
        self._app = app
        self._waiting: deque[Event] = deque()
        self._released: Event | None = None
        self._arrived = asyncio.Event()
        self._task: asyncio.Task[None] | None = None

    @property
    def busy(self) -> bool:
        return self._task is not None

    def holds(self, event: Event) -> bool:
        """True if the event has to wait. It is then posted to the app again in its turn."""
        if self._task is None:
            self._task = asyncio.create_task(self._release())
        elif event is self._released:
            self._arrived.set()
        else:
            self._waiting.append(event)
            return True
        return False

    async def _release(self) -> None:
        await self._handled()
        while self._waiting and self._app.is_running:
            self._released = self._waiting.popleft()
            self._arrived.clear()
            self._app.post_message(self._released)
            await self._arrived.wait()
            await self._handled()
        self._task = None

    async def _handled(self) -> None:
        """Wait until no message is queued for a few turns, as a handler may itself be waiting."""
        deadline, quiet = time.monotonic() + _PATIENCE, 0
        while self._app.screen_stack and time.monotonic() < deadline and quiet < 3:
            quiet = quiet + 1 if self._is_quiet() else 0
            await asyncio.sleep(0)

    def _is_quiet(self) -> bool:
        app, screen = self._app, self._app.screen
        # The command palette's workers are waited for, but a room's last as long as it does.
        searching = any(not (x.is_finished or x.group == "room") for x in app.workers)
        waiting = any(node.message_queue_size for node in (app, screen, *screen.walk_children()))
        return screen.is_mounted and not (searching or waiting)
