"""Work in the background. Quitting does not wait for it, and a cancelled job never reports."""

import time
from collections.abc import Callable
from contextlib import suppress
from contextvars import copy_context
from threading import Event, Thread
from typing import Any
from weakref import WeakSet

from textual.message_pump import MessagePump

from ccq_tui.engine.cancel import Cancelled, stop_flag
from ccq_tui.engine.errors import InputError

_jobs: "WeakSet[Job]" = WeakSet()


class Job:
    """`done` and `failed` run in the owner's message loop."""

    def __init__(
        self,
        owner: MessagePump,
        work: Callable[[], Any],
        done: Callable[[Any], None],
        failed: Callable[[str], None],
    ) -> None:
        self.running = True
        self._owner, self._stop = owner, Event()
        self.thread = Thread(
            target=copy_context().run, args=(self._run, work, done, failed), daemon=True
        )
        _jobs.add(self)
        self.thread.start()

    def cancel(self) -> None:
        self.running = False
        self._stop.set()

    def _run(
        self, work: Callable[[], Any], done: Callable[[Any], None], failed: Callable[[str], None]
    ) -> None:
        stop_flag.set(self._stop)
        try:
            handler, result = done, work()
        except Cancelled:
            return
        except InputError as error:
            handler, result = failed, str(error)
        except Exception as error:  # A fault in one calculation should not cost the user's work.
            handler, result = failed, f"Unexpected {type(error).__name__}: {error}"
        with suppress(RuntimeError):  # The app has already closed.
            self._owner.call_later(self._deliver, handler, result)

    def _deliver(self, handler: Callable[[Any], None], result: object) -> None:
        if self.running:
            self.running = False
            handler(result)


def cancel_all() -> None:
    """Give threads a moment to leave compiled code, which must not outlive the interpreter."""
    jobs, deadline = list(_jobs), time.monotonic() + 0.5
    for job in jobs:
        job.cancel()
    for job in jobs:
        job.thread.join(max(0.0, deadline - time.monotonic()))
