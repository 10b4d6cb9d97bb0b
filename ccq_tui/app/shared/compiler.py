"""Compiling the kernels in another process, where it cannot hold up the screen."""

import atexit
import subprocess
import sys
import time
from collections.abc import Mapping
from functools import cache
from threading import Lock

from ccq_tui.engine.core.cancel import checkpoint
from ccq_tui.engine.core.jit_cache import MARKOV_KERNELS, PAIR_KERNELS, is_compiled

_starting = Lock()
_sound: list[Mapping[str, int]] = []


@cache
def _process(pair: bool) -> subprocess.Popen[bytes]:
    module = "ccq_tui.engine.learning.markov.warm_up"
    command = [sys.executable, "-P", "-m", module, "pair" if pair else "single"]
    quiet = subprocess.DEVNULL
    process = subprocess.Popen(command, stdin=quiet, stdout=quiet, stderr=quiet)
    atexit.register(process.terminate)
    return process


def will_compile(kernels: Mapping[str, int] = MARKOV_KERNELS) -> bool:
    """Finding out reads the compiled files, so those that were sound once are not read again."""
    if kernels not in _sound and is_compiled(kernels):
        _sound.append(kernels)
    return kernels not in _sound


def wait_for_kernels(kernels: Mapping[str, int] = MARKOV_KERNELS) -> None:
    """For a job's thread. If the process fails, the first use compiles in place instead."""
    if will_compile(kernels):
        with _starting:
            process = _process(kernels == PAIR_KERNELS)
        while process.poll() is None:
            checkpoint()
            time.sleep(0.05)
