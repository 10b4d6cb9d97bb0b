"""Settings, drafts, history and results in one SQLite file.

Every write is a transaction, so a kill, a full disk or a second copy loses nothing already stored.
A write that finds the store locked waits in a file of its own, and goes in with the next use.
A write that fails altogether waits in memory, where it can still be read and exported.
"""

import json
import os
import secrets
import sqlite3
import time
from collections import defaultdict
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path
from threading import RLock
from typing import Any

from platformdirs import user_data_path

from ccq_tui.engine.core.errors import InputError
from ccq_tui.engine.core.files import write_atomically
from ccq_tui.storage.schema import DAMAGE, VERSION, Write, is_sound, parse_last, put, salvage

WAITING_VERSION = 1
_BUSY_TIMEOUT = 0.2  # seconds, for which the screen stands still
_unsaved = defaultdict[Path, dict[object, Write]](dict)  # by folder, and then by the row's key
_lock = RLock()
report_repair: Callable[[str], object] = print  # The app puts its own notice here.


class Locked(InputError):
    """Another program is using the store."""


class Unwritable(InputError):
    """The folder is read-only, or the disk is full."""


def data_folder() -> Path:
    return Path(os.environ.get("CCQ_TUI_HOME") or user_data_path("ccq-tui"))


def read(query: str, *parameters: object, as_json: bool = False) -> list[Any]:
    """With `as_json`, the last column is parsed."""

    def select(database: sqlite3.Connection) -> list[Any]:
        rows = database.execute(query, parameters).fetchall()
        return list(map(parse_last, rows)) if as_json else rows

    try:
        return _transact(select)
    except Locked:  # A program that only writes does not keep readers out.
        return _transact(select, catch_up=False)
    except Unwritable:
        with _lock, closing(sqlite3.connect(":memory:")) as copy:
            copy.deserialize(salvage(_content())[0])
            put(copy, _backlog()[1])
            return select(copy)


def write(*writes: Write) -> None:
    with _lock:
        unsaved = _unsaved[data_folder()]
        unsaved |= {(x, *row[: 2 if x == "rounds" else 1]): (x, row) for x, row in writes}
        try:
            _transact(lambda _: [])
        except Locked:
            path = data_folder() / f"waiting-{time.time_ns()}-{secrets.token_hex(4)}.json"
            content = {"version": WAITING_VERSION, "writes": list(unsaved.values())}
            write_atomically(path, json.dumps(content))
            unsaved.clear()


def check() -> None:
    """Find out now, and not after an hour's work, whether the store is damaged or read-only."""

    def examine(database: sqlite3.Connection) -> list[Any]:
        if database.execute("PRAGMA integrity_check(1)").fetchall() != [("ok",)]:
            raise sqlite3.DatabaseError("it is damaged")
        for row in database.execute("SELECT kind, result FROM results GROUP BY kind"):
            parse_last(row)  # No other query would meet a result whose kind is damaged.
        return database.execute(f"PRAGMA user_version = {VERSION}").fetchall()

    with suppress(Locked):
        _transact(examine)


def load_settings() -> dict[str, Any]:
    return dict(read("SELECT name, value FROM settings", as_json=True))


def save_setting(name: str, value: object) -> None:
    write(("settings", (name, json.dumps(value))))


def save_draft(draft: str, sheet: dict[str, Any], table: str = "drafts") -> None:
    """Each draft has an id of its own, so opening another never overwrites it."""
    write((table, (draft, time.time(), json.dumps(sheet))))


def load_drafts(limit: int = -1, table: str = "drafts") -> list[dict[str, Any]]:
    """The drafts, newest first and without repeats."""
    query = f"SELECT sheet FROM {table} GROUP BY sheet ORDER BY max(saved) DESC LIMIT ?"
    return [sheet for (sheet,) in read(query, limit, as_json=True)]


def _transact(
    use: Callable[[sqlite3.Connection], list[Any]], *, catch_up: bool = True, repair: bool = True
) -> list[Any]:
    path = data_folder() / "store.sqlite"
    with _lock:
        files, writes = _backlog() if catch_up else ([], [])
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            with closing(sqlite3.connect(path, timeout=_BUSY_TIMEOUT)) as database, database:
                put(database, writes)
                found = use(database)
            if catch_up:
                _unsaved.pop(path.parent, None)
            for done in files:
                done.unlink(missing_ok=True)
        except (OSError, *DAMAGE) as error:
            code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF
            if code in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
                message = f"Another program has locked {path}. New work is still kept."
                raise Locked(message) from error
            damaged = code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)
            if damaged and not isinstance(error, OSError) and repair and _repaired(path):
                return _transact(use, catch_up=catch_up, repair=False)
            raise Unwritable(
                f"New work is not being kept, so export your results before you quit. Cannot write "
                f"{path}: {error}."
            ) from error
    return found


def _backlog() -> tuple[list[Path], list[Write]]:
    """The waiting files, and all that is yet to go in. A file that cannot be read is left alone."""
    files, found = [], []
    for path in sorted(data_folder().glob("waiting-*.json")):
        with suppress(*DAMAGE, OSError, ValueError, LookupError, TypeError):
            content = json.loads(path.read_bytes())
            writes = [(table, row) for table, row in content["writes"]]
            if content["version"] == WAITING_VERSION and all(is_sound(*x) for x in writes):
                files.append(path)
                found += writes
    return files, [*found, *_unsaved[data_folder()].values()]


def _content() -> bytes:
    with suppress(OSError):
        return (data_folder() / "store.sqlite").read_bytes()
    return b""


def _repaired(path: Path) -> bool:
    """The damaged file is copied before it is replaced, so a kill in between loses nothing."""
    kept = path.with_name(f"store-damaged-{time.strftime('%Y%m%d')}-{secrets.token_hex(3)}.sqlite")
    with suppress(OSError, InputError):
        mended, lost = salvage(content := path.read_bytes())
        write_atomically(kept, content)
        write_atomically(path, mended, overwrite=True)
        outcome = f"Lost: {', '.join(lost)}. The rest was" if lost else "All that it listed was"
        report_repair(f"The store was damaged. {outcome} recovered. The old one is {kept}.")
        return True
    return False
