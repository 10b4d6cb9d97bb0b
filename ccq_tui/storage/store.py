"""Settings, drafts and history in one SQLite file.

Every write is a transaction, so a kill, a full disk or a second copy loses nothing already stored.
"""

import json
import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from platformdirs import user_data_path

from ccq_tui.engine.errors import InputError

VERSION = 1
_SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS drafts (id TEXT PRIMARY KEY, saved REAL NOT NULL, sheet TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS series (
    id TEXT PRIMARY KEY, payoffs TEXT, turns INTEGER, endings TEXT, player_1 TEXT, player_2 TEXT
);
CREATE TABLE IF NOT EXISTS rounds (
    series TEXT REFERENCES series, round INTEGER, played TEXT, ending INTEGER,
    payoff_1 TEXT, payoff_2 TEXT, PRIMARY KEY (series, round)
);
PRAGMA user_version = {VERSION};
COMMIT;
"""


def data_folder() -> Path:
    return Path(os.environ.get("CCQ_TUI_HOME") or user_data_path("ccq-tui"))


@contextmanager
def transaction() -> Iterator[sqlite3.Connection]:
    path = data_folder() / "store.sqlite"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with closing(sqlite3.connect(path, timeout=2)) as database, database:
            (version,) = database.execute("PRAGMA user_version").fetchone()
            if version > VERSION:
                raise InputError(f"{path} is from a newer ccq-tui, and is left as it is.")
            if version == 0:
                database.executescript(_SCHEMA)
            yield database
    except (OSError, sqlite3.Error, json.JSONDecodeError) as error:
        raise InputError(f"Cannot use {path}: {error}.") from error


def load_settings() -> dict[str, Any]:
    with transaction() as database:
        rows = database.execute("SELECT name, value FROM settings")
        return {name: json.loads(value) for name, value in rows}


def save_setting(name: str, value: object) -> None:
    with transaction() as database:
        database.execute("REPLACE INTO settings VALUES (?, ?)", (name, json.dumps(value)))


def save_draft(draft: str, sheet: dict[str, Any]) -> None:
    """Each table has an id of its own, so opening another never overwrites it."""
    with transaction() as database:
        row = draft, time.time(), json.dumps(sheet)
        database.execute("REPLACE INTO drafts VALUES (?, ?, ?)", row)


def load_drafts(limit: int = -1) -> list[dict[str, Any]]:
    """Newest first, and each only once."""
    with transaction() as database:
        query = "SELECT sheet FROM drafts GROUP BY sheet ORDER BY max(saved) DESC LIMIT ?"
        return [json.loads(sheet) for (sheet,) in database.execute(query, (limit,))]
