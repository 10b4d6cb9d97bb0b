"""Long work calls `checkpoint` and `progress`. A front end sets the flag, and hears the shares.

A search that might never finish also calls `spend`, and stops once its `allowance` is gone.
"""

import os
from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager
from contextvars import ContextVar, copy_context
from math import inf
from threading import Event
lazy from concurrent.futures import ThreadPoolExecutor, wait

stop_flag: ContextVar[Event | None] = ContextVar("stop_flag", default=None)
allowance: ContextVar[float] = ContextVar("allowance", default=inf)
_listener: ContextVar[Callable[[float], None]] = ContextVar("listener", default=lambda _: None)


class Cancelled(Exception):
    """Raised inside work whose result nobody wants any more."""


class OutOfWork(Exception):
    """The `allowance` is spent."""


def checkpoint() -> None:
    flag = stop_flag.get()
    if flag is not None and flag.is_set():
        raise Cancelled


def spend(work: int) -> None:
    """Work is counted, and not timed, so that every machine stops at the same point."""
    allowance.set(allowance.get() - work)
    if allowance.get() < 0:
        raise OutOfWork


def progress(share: float) -> None:
    """Say that this much more of the work is done. The shares of one piece of work add up to 1."""
    _listener.get()(share)


def reporting(listener: Callable[[float], None]) -> AbstractContextManager[object]:
    """The listener hears of the progress that is made inside."""
    return _listener.set(listener)


def share_of_progress(share: float) -> AbstractContextManager[object]:
    """The work inside counts for this much of the whole."""
    listener = _listener.get()
    return reporting(lambda part: listener(share * part))


def on_all_cores[T, R](work: Callable[[T], R], items: Iterable[T]) -> list[R]:
    """Map over threads, which compiled kernels run in parallel. A failure stops the rest."""
    flag = stop_flag.get() or Event()

    def guarded(item: T) -> R:
        stop_flag.set(flag)
        checkpoint()
        return work(item)

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        futures = [pool.submit(copy_context().run, guarded, item) for item in items]
        try:
            for future in futures:
                # On Windows, Ctrl+C cannot interrupt a wait that has no time limit.
                while not wait([future], 0.1).done:
                    pass
                future.result()
        except KeyboardInterrupt:
            flag.set()
            raise
        finally:
            pool.shutdown(wait=False, cancel_futures=True)
    return [future.result() for future in futures]
