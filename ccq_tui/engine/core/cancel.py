"""Cooperative cancellation: long loops call `checkpoint`, and a front end sets the flag."""

import os
from collections.abc import Callable, Iterable
from contextvars import ContextVar
from threading import Event
from typing import TypeVar

T = TypeVar("T")
R = TypeVar("R")

stop_flag: ContextVar[Event | None] = ContextVar("stop_flag", default=None)


class Cancelled(Exception):
    """Raised inside work whose result nobody wants any more."""


def checkpoint() -> None:
    flag = stop_flag.get()
    if flag is not None and flag.is_set():
        raise Cancelled


def on_all_cores(work: Callable[[T], R], items: Iterable[T]) -> list[R]:
    """Map over threads, which compiled kernels run in parallel. A failure stops the rest."""
    from concurrent.futures import ThreadPoolExecutor, wait

    flag = stop_flag.get() or Event()

    def guarded(item: T) -> R:
        stop_flag.set(flag)
        checkpoint()
        return work(item)

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        futures = [pool.submit(guarded, item) for item in items]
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
