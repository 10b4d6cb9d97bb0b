"""A room as it is stored: an SQLite file of its events, and a player's token on their own side."""

import hashlib
import json
import secrets
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from ccq_tui.engine.core.errors import InputError
from ccq_tui.engine.core.files import is_file, write_atomically
from ccq_tui.engine.room.room import Room
from ccq_tui.storage.store import data_folder

VERSION = 1
_SEARCHED = 10  # of the latest rooms, for one to resume


@dataclass(frozen=True)
class Door:
    """How players get in. `url` is the address to show, where a proxy stands in front."""

    code: str
    bind: str
    port: int
    url: str = ""


class Journal:
    """One host at a time has the file."""

    def __init__(self, path: Path | None = None) -> None:
        name = f"{datetime.now():%Y-%m-%d-%H%M%S-%f}.room"
        self.path = path or data_folder() / "rooms" / name
        self._database: sqlite3.Connection | None = None

    @contextmanager
    def _using(self, verb: str) -> Iterator[sqlite3.Connection]:
        try:
            if self._database is None:
                self.path.parent.mkdir(parents=True, exist_ok=True)
                self._database = sqlite3.connect(self.path, timeout=0, check_same_thread=False)
                self._database.execute("PRAGMA locking_mode = EXCLUSIVE")
            with self._database:
                yield self._database
        except (OSError, sqlite3.Error, InputError) as error:
            busy = getattr(error, "sqlite_errorcode", 0) == sqlite3.SQLITE_BUSY
            cause = "another host has it open" if busy else str(error).rstrip(".")
            raise InputError(f"Cannot {verb} the room {self.path}: {cause}.") from error
        except (ValueError, LookupError, TypeError) as error:
            raise InputError(f"Cannot {verb} the room {self.path}: it is damaged.") from error

    def open(self, room: Room, door: Door) -> None:
        """Store the game, and the door by which players will come back."""
        with self._using("store") as database:
            database.executescript(
                f"PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; BEGIN;"
                f"PRAGMA user_version = {VERSION};"
                "CREATE TABLE IF NOT EXISTS events (event TEXT);"
                "CREATE TABLE IF NOT EXISTS room (game TEXT, door TEXT); DELETE FROM room;"
            )
            row = json.dumps(room.packed), json.dumps(vars(door))
            database.execute("INSERT INTO room VALUES (?, ?)", row)

    def save(self, room: Room) -> None:
        """Once this returns, all that has happened is on the disk."""
        if room.unsaved:
            with self._using("store") as database:
                rows = ([json.dumps(event)] for event in room.unsaved)
                database.executemany("INSERT INTO events VALUES (?)", rows)
            room.unsaved.clear()

    def load(self) -> tuple[Room, Door]:
        if not is_file(self.path):
            raise InputError(f"There is no file {self.path}.")
        with self._using("read") as database:
            if (version := database.execute("PRAGMA user_version").fetchone()[0]) != VERSION:
                raise InputError("it is from a newer ccq-tui" if version else "it is not a room")
            game, door = map(json.loads, database.execute("SELECT * FROM room").fetchone())
            room = Room(game)
            for (event,) in database.execute("SELECT event FROM events ORDER BY rowid"):
                room.apply(json.loads(event))
            return room, Door(**door)

    def close(self) -> None:
        if self._database:
            self._database.close()
            self._database = None


def latest_room(game: object = None) -> Path:
    """The latest room that anyone joined, of this game if given. An unfinished one comes first."""
    finished = []
    for path in sorted((data_folder() / "rooms").glob("*.room"), reverse=True)[:_SEARCHED]:
        with closing(Journal(path)) as journal:
            room, _ = journal.load()
        if room.players and game in (None, room.packed):
            if room.stage != "over":
                return path
            finished.append(path)
    if not finished:
        raise InputError(f"There is no stored room{' of that game' if game else ''} to resume.")
    return finished[0]


def token_for(*seat: str) -> str:
    """The same for the same address, code and name, so that a new process finds its seat."""
    path = data_folder() / "tokens" / hashlib.sha256(json.dumps(seat).encode()).hexdigest()[:32]
    with suppress(OSError):
        return path.read_text()
    token = secrets.token_hex(16)
    with suppress(OSError, InputError):
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        write_atomically(path, token)
    return token
