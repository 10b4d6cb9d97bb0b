"""Keeping Python's garbage collector, which stops everything as it runs, out of the user's way."""

import asyncio
import gc
import sys

_ANSWER = 0.06  # seconds


def exempt_imports() -> None:
    """A full collection visits every object, and most of them belong to libraries. So whenever
    more has been imported, what exists is set aside for good."""
    modules = 0

    def before(phase: str, details: dict[str, int]) -> None:
        nonlocal modules
        if phase == "start" and details["generation"] == 2 and modules != len(sys.modules):
            modules = len(sys.modules)
            gc.freeze()

    gc.callbacks.append(before)


def postpone() -> None:
    """Collect after the frame that answers a key, and not before it."""
    if gc.isenabled():
        gc.disable()
        asyncio.get_running_loop().call_later(_ANSWER, resume)


def resume() -> None:
    gc.enable()
