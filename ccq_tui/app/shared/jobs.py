"""Work in the background. A cancelled job never reports, and quitting waits only for saving."""

import time
from collections.abc import Callable
from contextlib import suppress
from contextvars import copy_context
from threading import Event, Thread, get_ident
from typing import Any
from weakref import WeakSet

from textual.message_pump import MessagePump

from ccq_tui.engine.core.cancel import Cancelled, checkpoint, reporting, stop_flag
from ccq_tui.engine.core.errors import InputError

_jobs: WeakSet[Job] = WeakSet()


class Job:
    """`done` and `failed` run in the owner's message loop.

    While `paused`, the work waits wherever it reports its progress.
    """

    DISPOSABLE = True

    def __init__(
        self,
        owner: MessagePump,
        work: Callable[[], Any],
        done: Callable[[Any], None],
        failed: Callable[[str], None],
    ) -> None:
        self.running, self.paused = True, False
        self._owner, self._stop, self._drawn = owner, Event(), Event()
        self._shares: dict[int, float] = {}
        owner.call_after_refresh(self._drawn.set)
        self.thread = Thread(
            target=copy_context().run, args=(self._run, work, done, failed), daemon=self.DISPOSABLE
        )
        _jobs.add(self)
        self.thread.start()

    @property
    def share_done(self) -> float:
        return sum(self._shares.copy().values())

    def _report(self, share: float) -> None:
        # Each thread adds to an entry of its own, so no update is lost.
        self._shares[get_ident()] = self._shares.get(get_ident(), 0.0) + share
        while self.paused:
            checkpoint()
            time.sleep(0.05)

    def cancel(self) -> None:
        self.running = False
        self._stop.set()
        self._drawn.set()

    def _run(
        self, work: Callable[[], Any], done: Callable[[Any], None], failed: Callable[[str], None]
    ) -> None:
        stop_flag.set(self._stop)
        # The frame that answers the key goes first, with the interpreter to itself.
        self._drawn.wait(0.1)
        try:
            checkpoint()
            with reporting(self._report):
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


class Saving(Job):
    """A job that writes the user's files. It cannot be cancelled, and the program waits for it."""

    DISPOSABLE = False

    def cancel(self) -> None:
        self._drawn.set()


def cancel_all() -> None:
    """Give threads a moment to leave compiled code, which must not outlive the interpreter."""
    jobs, deadline = list(_jobs), time.monotonic() + 0.5
    for job in jobs:
        job.cancel()
    for job in jobs:
        job.thread.join(max(0.0, deadline - time.monotonic()))
