"""Where compiled kernels are kept. Asking does not import Numba."""

import hashlib
import os
import re
import shutil
import sys
import time
import zlib
from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Self
lazy from importlib.metadata import version

from platformdirs import user_cache_path

COMPILING = "Compiling the learners: about 15 seconds, once."
# Each kernel, and how many versions of it. Two different learners need a second loop.
MARKOV_KERNELS, PAIR_KERNELS = {"learn": 1, "iterate": 1}, {"learn": 2, "iterate": 1}
BANDIT_KERNELS, TREE_KERNELS = {"play_games": 1}, {"regret_matching": 1, "best_replies": 1}
_ENGINE = Path(__file__).parents[1]
_SOURCES = (
    "core/jit.py",
    "core/chance.py",
    "core/incentives.py",
    "core/pivoting.py",
    "markov/stage_rules.py",
    "learning/bandits/compiled.py",
    "**/kernel/*.py",
    "**/kernel.py",
)
_UNUSED = 30 * 24 * 3600  # seconds


@cache
def cache_folder() -> Path:
    """Named after the content of all the kernels' files, wherever and whenever they were written.

    Numba itself would watch only the file of each entry point.
    """
    files = sorted(path for pattern in _SOURCES for path in _ENGINE.glob(pattern))
    key = sys.version, version("numba"), [path.read_bytes() for path in files]
    name = hashlib.sha256(repr(key).encode()).hexdigest()[:16]
    folder = Path(os.environ.get("CCQ_TUI_CACHE") or user_cache_path("ccq-tui")) / name
    with suppress(OSError):  # With nowhere to write, each process compiles for itself.
        folder.mkdir(parents=True, exist_ok=True)
        (folder / "install").touch()
        _prune(folder.parent)
    return folder


class CacheLocator:
    """Numba's cache locator interface. Its own locators depend on the source file's path."""

    @classmethod
    def from_function(cls, function: object, file: str) -> Self:
        return cls()

    def get_cache_path(self) -> str:
        return str(cache_folder())

    def ensure_cache_path(self) -> None:
        cache_folder().mkdir(parents=True, exist_ok=True)

    def get_source_stamp(self) -> str:
        return cache_folder().name

    get_disambiguator = get_source_stamp


def is_compiled(kernels: Mapping[str, int] = MARKOV_KERNELS) -> bool:
    return os.environ.get("NUMBA_DISABLE_JIT") == "1" or all(
        _is_intact(name) and sum(path.suffix == ".nbc" for path in _files(name)) >= versions
        for name, versions in kernels.items()
    )


def seal(kernel: str) -> None:
    """Record what Numba has just written, as it would run a damaged file without checking it."""
    with suppress(OSError):
        (cache_folder() / f"{kernel}.checksum").write_bytes(_checksum(kernel))


def discard_if_damaged(kernel: str) -> None:
    if not _is_intact(kernel):
        for path in _files(kernel):
            with suppress(OSError):
                path.unlink()


def _is_intact(kernel: str) -> bool:
    with suppress(OSError):
        sealed = (cache_folder() / f"{kernel}.checksum").read_bytes()
        return bool(sealed) and sealed == _checksum(kernel)
    return False


def _files(kernel: str) -> list[Path]:
    return sorted(cache_folder().glob(f"*.{kernel}-*.nb[ci]"))


def _checksum(kernel: str) -> bytes:
    return b" ".join(b"%d" % zlib.crc32(path.read_bytes()) for path in _files(kernel))


def _prune(root: Path) -> None:
    """Remove the folders that have not been used for a month."""
    for folder in (x for x in root.iterdir() if re.fullmatch(r"[0-9a-f]{16}", x.name)):
        if (stamp := folder / "install").exists():
            stale = time.time() - stamp.stat().st_mtime > _UNUSED
        else:  # The folder that holds the cache may hold other things too.
            stale = all(x.suffix in (".nbc", ".nbi") or x.is_dir() for x in folder.rglob("*"))
        if stale:
            shutil.rmtree(folder, ignore_errors=True)
