"""The store's tables: making them, filling them, and salvaging their rows from a damaged file."""

import json
import sqlite3
from collections.abc import Iterable, Sequence
from contextlib import closing, suppress
from functools import lru_cache
from typing import Any

from ccq_tui.engine.core.errors import InputError

VERSION = 1
Write = tuple[str, Sequence[object]]  # a table, and a whole row of it
DAMAGE = sqlite3.Error, UnicodeDecodeError  # SQLite's own message may quote the bad bytes.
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
_TYPES = "TEXT", "REAL", "INTEGER"
_HEADER, _PAGE_COUNT, _LEAF = 100, slice(28, 32), 13  # by SQLite's file format


def put(database: sqlite3.Connection, writes: Iterable[Write]) -> None:
    """Make any table that is missing, and then write the rows."""
    (version,) = database.execute("PRAGMA user_version").fetchone()
    if not 0 <= version < 1000:
        raise sqlite3.DatabaseError("its version is damaged")
    if version > VERSION:
        raise InputError("The store is from a newer ccq-tui, so new work is not being kept.")
    if version == 0:  # In one transaction, or each table would wait for the disk in turn.
        database.execute("BEGIN IMMEDIATE")
        database.execute(f"PRAGMA user_version = {VERSION}")
    for table, columns in _TABLES.items():
        database.execute(f"CREATE TABLE IF NOT EXISTS {table} ({columns})")
    database.commit()
    for table, row in writes:
        database.execute(f"REPLACE INTO {table} VALUES ({', '.join('?' * len(row))})", row)


def parse_last(row: Sequence[Any]) -> tuple[Any, ...]:
    """The row with its last column parsed. SQLite does not notice damage inside a value."""
    with suppress(ValueError, TypeError):
        # Before the JSON come only names and times.
        if all("\0" not in x if isinstance(x, str) else 0 <= x < 10**10 for x in row[:-1]):
            return *row[:-1], json.loads(row[-1])
    raise sqlite3.DatabaseError("a row is damaged")


def is_sound(table: str, row: Sequence[object]) -> bool:
    """Whether it has its table's columns, each of the right type."""
    texts = [x == "TEXT" for x in _TABLES[table].replace(",", "").split() if x in _TYPES]
    if [isinstance(x, str) for x in row] != texts or any(isinstance(x, bytes | None) for x in row):
        return False
    return table in ("series", "rounds") or bool(parse_last(row))


@lru_cache(maxsize=1)
def salvage(content: bytes) -> tuple[bytes, list[str]]:
    """A new store with every row that can still be read, and what was lost, in words."""
    with closing(sqlite3.connect(":memory:")) as new:
        put(new, [])
        blank, lost = bytearray(new.serialize()), []
        blank[_PAGE_COUNT] = bytes(4)  # SQLite then goes by the file's length.
        (page,) = new.execute("PRAGMA page_size").fetchone()
        for table in _TABLES:
            # A new header stands in for the old and, if need be, a whole new list of the tables.
            rows, count = _readable(bytes(blank[:_HEADER]) + content[_HEADER:], table)
            if count != 0 and not rows:
                rows, count = _readable(bytes(blank[:page]) + content[page:], table)
            if table == "results" and count != len(rows):
                rows = list({row[0]: row for row in rows + _loose_results(content)}.values())
            put(new, ((table, row) for row in rows))
            if count is None or count > len(rows):
                lost.append(f"{count - len(rows) if count else 'any'} of your {table}")
        new.commit()
        return new.serialize(), lost


def _loose_results(content: bytes) -> list[Any]:
    """Results read from each page on its own. Results never change, so none is out of date."""
    with closing(sqlite3.connect(":memory:")) as lone:
        lone.execute(f"CREATE TABLE results ({_TABLES['results']})")
        blank = lone.serialize()
    size = len(blank) // 3  # a page each for the list of tables, the table and its index
    pages = (content[at : at + size] for at in range(size, len(content), size))
    stores = (blank[:size] + x + blank[2 * size :] for x in pages if x[0] == _LEAF)
    return [row for x in stores for row in _readable(x, "results")[0]]


def _readable(content: bytes, table: str) -> tuple[list[Any], int | None]:
    """The table's sound rows, and how many it had, if that can be told."""
    rows, listed, ended = [], [], False
    with closing(sqlite3.connect(":memory:")) as old:
        old.deserialize(content)
        old.execute("PRAGMA writable_schema = ON")  # It then passes over what it cannot parse.
        # A scan stops at the first bad page, so come at the rows by the index and from both ends.
        index = f"INDEXED BY sqlite_autoindex_{table}_1"
        for way in (index, "NOT INDEXED", "NOT INDEXED ORDER BY rowid DESC"):
            listed.append(numbers := set[int]())
            with suppress(*DAMAGE):
                numbers.update(x for (x,) in old.execute(f"SELECT rowid FROM {table} {way}"))
                ended = True
        for number in sorted(x for x in set().union(*listed) if isinstance(x, int)):
            with suppress(*DAMAGE):
                found = old.execute(f"SELECT * FROM {table} WHERE rowid = ?", (number,))
                rows += [row for row in found if is_sound(table, row)]
    return rows, max(map(len, listed)) if ended else None
