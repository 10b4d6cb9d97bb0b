"""The Lab's recent trials, kept without being asked. Each is a zip archive of its own."""

import io
import json
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from ccq_tui.engine.core.files import make_folder, write_atomically
from ccq_tui.storage.store import data_folder

VERSION = 1
MAX_TRIALS, MAX_BYTES = 500, 100_000_000


def keep(game: str, name: str, details: Mapping[str, object], runs: Mapping[int, bytes]) -> None:
    """Save a trial. Names sort by age, and past the limits the oldest of any game are deleted."""
    path, content = _path(game, name), io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        archive.writestr("trial.json", json.dumps({"version": VERSION, **details}))
        for seed, run in runs.items():
            archive.writestr(f"{seed}.npz", run)
    make_folder(path.parent)
    write_atomically(path, content.getvalue(), overwrite=True)
    size, kept = 0, sorted(path.parent.parent.glob("*/*.zip"), key=lambda x: x.name, reverse=True)
    for count, other in enumerate(kept, 1):
        with suppress(OSError):  # Another copy of the app may have got there first.
            size += other.stat().st_size
            if other != path and (count > MAX_TRIALS or size > MAX_BYTES):
                other.unlink()


def forget(game: str, name: str) -> None:
    with suppress(OSError):
        _path(game, name).unlink()


def trials(game: str) -> Iterator[tuple[str, dict[str, Any], dict[int, bytes]]]:
    """Oldest first. One that is damaged or newer is passed over, and left as it is."""
    for path in sorted(_path(game, "any").parent.glob("*.zip")):
        unreadable = OSError, ValueError, LookupError, EOFError, zipfile.BadZipFile, zlib.error
        with suppress(*unreadable), zipfile.ZipFile(path) as archive:
            details = json.loads(archive.read("trial.json"))
            seeds = [int(name[:-4]) for name in archive.namelist() if name.endswith(".npz")]
            if details.pop("version") == VERSION:
                yield path.stem, details, {seed: archive.read(f"{seed}.npz") for seed in seeds}


def _path(game: str, name: str) -> Path:
    return data_folder() / "recent" / game / f"{name}.zip"
