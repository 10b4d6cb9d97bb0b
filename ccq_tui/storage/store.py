"""Settings, drafts, history and results in one SQLite file.

Every write is a transaction, so a kill, a full disk or a second copy loses nothing already stored.
One that finds the file locked waits in a file of its own, and goes in with the next use.
"""

import json
import os
import secrets
import sqlite3
import time
from collections.abc import Sequence
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from platformdirs import user_data_path

from ccq_tui.engine.errors import InputError
from ccq_tui.engine.files import write_atomically

VERSION, WAITING_VERSION = 1, 1
Write = tuple[str, Sequence[object]]  # a table, and a whole row of it
_TABLES = {
    "settings": "name TEXT PRIMARY KEY, value TEXT NOT NULL",
    "drafts": "id TEXT PRIMARY KEY, saved REAL NOT NULL, sheet TEXT NOT NULL",
    "trees": "id TEXT PRIMARY KEY, saved REAL NOT NULL, sheet TEXT NOT NULL",
    "sets": "id TEXT PRIMARY KEY, saved REAL NOT NULL, sheet TEXT NOT NULL",
    "results": "id TEXT PRIMARY KEY, saved REAL NOT NULL, kind TEXT NOT NULL, result TEXT NOT NULL",
    "series": "id TEXT PRIMARY KEY, payoffs TEXT, turns INTEGER, endings TEXT, player_1 TEXT, "
    "player_2 TEXT",
    "rounds": "series TEXT REFERENCES series, round INTEGER, played TEXT, ending INTEGER, "
    "payoff_1 TEXT, payoff_2 TEXT, PRIMARY KEY (series, round)",
}
_PATIENCE = 0.2  # seconds, for which the screen stands still


class Locked(InputError):
    """Another program is using the store."""


class SetAside(InputError):
    """The store was damaged, and a new one has taken its place."""


def data_folder() -> Path:
    return Path(os.environ.get("CCQ_TUI_HOME") or user_data_path("ccq-tui"))


def read(query: str, *parameters: object) -> list[Any]:
    try:
        return _transact([], query, parameters, _waiting())
    except Locked:  # A program that only writes does not keep readers out.
        return _transact([], query, parameters, [])


def write(*writes: Write) -> None:
    try:
        _transact(writes, "", (), _waiting())
    except Locked:
        path = data_folder() / f"waiting-{time.time_ns()}-{secrets.token_hex(4)}.json"
        write_atomically(path, json.dumps({"version": WAITING_VERSION, "writes": writes}))
    except SetAside:
        write(*writes)
        raise


def load_settings() -> dict[str, Any]:
    rows = read("SELECT name, value FROM settings WHERE json_valid(value)")
    return {name: json.loads(value) for name, value in rows}


def save_setting(name: str, value: object) -> None:
    write(("settings", (name, json.dumps(value))))


def save_draft(draft: str, sheet: dict[str, Any], table: str = "drafts") -> None:
    """Each draft has an id of its own, so opening another never overwrites it."""
    write((table, (draft, time.time(), json.dumps(sheet))))


def load_drafts(limit: int = -1, table: str = "drafts") -> list[dict[str, Any]]:
    """Newest first, and each only once."""
    query = (
        f"SELECT sheet FROM {table} WHERE json_valid(sheet)"
        " GROUP BY sheet ORDER BY max(saved) DESC LIMIT ?"
    )
    return [json.loads(sheet) for (sheet,) in read(query, limit)]


def _waiting() -> list[Path]:
    return sorted(data_folder().glob("waiting-*.json"))


def _transact(
    writes: Sequence[Write], query: str, parameters: Sequence[object], waiting: list[Path]
) -> list[Any]:
    path, earlier = data_folder() / "store.sqlite", _earlier_writes(waiting)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with closing(sqlite3.connect(path, timeout=_PATIENCE)) as database, database:
            _prepare(database, path)
            for table, row in [*(x for group in earlier.values() for x in group), *writes]:
                database.execute(f"REPLACE INTO {table} VALUES ({', '.join('?' * len(row))})", row)
            found = database.execute(query, parameters).fetchall()
        for done in earlier:
            done.unlink(missing_ok=True)
    except (OSError, sqlite3.Error) as error:
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        if code in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
            raise Locked(f"Another program has locked {path}. New work is still kept.") from error
        if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB) and (kept := _set_aside(path)):
            raise SetAside(
                f"The store was damaged, so a new one has begun. The old one is {kept}."
            ) from error
        raise InputError(f"Cannot use {path}: {error}. New work is not being kept.") from error
    return found


def _prepare(database: sqlite3.Connection, path: Path) -> None:
    (version,) = database.execute("PRAGMA user_version").fetchone()
    if version > VERSION:
        raise InputError(f"{path} is from a newer ccq-tui, so new work is not being kept.")
    for table, columns in _TABLES.items():
        database.execute(f"CREATE TABLE IF NOT EXISTS {table} ({columns})")
    if version == 0:
        database.execute(f"PRAGMA user_version = {VERSION}")


def _earlier_writes(waiting: list[Path]) -> dict[Path, list[Write]]:
    """A file that cannot be read is left where it is."""
    found = {}
    for path in waiting:
        with suppress(OSError, ValueError, LookupError, TypeError):
            content = json.loads(path.read_bytes())
            writes = [(table, row) for table, row in content["writes"]]
            if content["version"] == WAITING_VERSION and all(x in _TABLES for x, _ in writes):
                found[path] = writes
    return found


def _set_aside(path: Path) -> Path | None:
    kept = path.with_name(f"store-damaged-{time.strftime('%Y%m%d')}-{secrets.token_hex(3)}.sqlite")
    with suppress(OSError):
        path.rename(kept)
        with suppress(FileNotFoundError):  # Its journal belongs with it.
            Path(f"{path}-journal").rename(f"{kept}-journal")
        return kept
    return None
