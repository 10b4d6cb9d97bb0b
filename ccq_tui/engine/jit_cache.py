"""Where compiled kernels are kept. Asking does not import Numba."""

import hashlib
import os
import sys
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from platformdirs import user_cache_path

COMPILING = "Compiling the learners: up to 15 seconds, once."
MARKOV_KERNELS, BANDIT_KERNELS = ("learn", "iterate"), ("play_games",)
_ENGINE = Path(__file__).parent
_SOURCES = (
    "jit.py",
    "incentives.py",
    "pivoting.py",
    "markov/learners.py",
    "markov/kernel/*.py",
    "centipede/kernel.py",
)


@cache
def cache_folder() -> Path:
    """Named after all the kernels' files, as Numba itself watches only an entry point's own."""
    numba = find_spec("numba")
    files = sorted(path for pattern in _SOURCES for path in _ENGINE.glob(pattern))
    files += [Path(numba.origin)] if numba and numba.origin else []
    stamps = [(str(path), path.stat().st_mtime, path.stat().st_size) for path in files]
    name = hashlib.sha256(repr((sys.version, stamps)).encode()).hexdigest()[:16]
    folder = Path(os.environ.get("CCQ_TUI_CACHE") or user_cache_path("ccq-tui")) / name
    with suppress(OSError):  # With nowhere to write, each process compiles for itself.
        folder.mkdir(parents=True, exist_ok=True)
    return folder


def is_compiled(kernels: Iterable[str] = MARKOV_KERNELS) -> bool:
    return all(any(cache_folder().glob(f"*/*.{name}-*.nbc")) for name in kernels)
