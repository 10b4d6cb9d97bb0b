"""Saved runs: a NumPy .npz archive with a JSON header, and nothing pickled."""

import io
import json
import zipfile
import zlib
from dataclasses import asdict
from pathlib import Path
from tokenize import TokenError
from typing import Any

import numpy as np

from ccq_tui.engine.arrays import Floats
from ccq_tui.engine.errors import InputError
from ccq_tui.engine.files import write_atomically
from ccq_tui.engine.markov.game import MarkovGame
from ccq_tui.engine.markov.games import GAMES, get_game
from ccq_tui.engine.markov.learners import LEARNERS
from ccq_tui.engine.markov.settings import Settings
from ccq_tui.engine.markov.training import TRACE_POINTS, Run
from ccq_tui.engine.text import quoted, visible

FORMAT, VERSION = "ccq-tui run", 1
_ARRAYS = ("q", "values", "joint", "trace", "curve")
_DAMAGE = (
    ArithmeticError, EOFError, LookupError, RuntimeError, SyntaxError, TokenError, TypeError,
    ValueError, zipfile.BadZipFile, zlib.error,
)  # fmt: skip


def save_run(run: Run, path: str | Path, *, overwrite: bool = False) -> None:
    """Write atomically. Raises FileExistsError unless `overwrite` is set."""
    if not isinstance(run, Run):
        raise InputError("Only the result of training can be saved.")
    write_atomically(Path(path), run_bytes(run), overwrite=overwrite)


def run_bytes(run: Run) -> bytes:
    header = {
        "format": FORMAT,
        "version": VERSION,
        "game": run.game.name,
        "rules": run.game.fingerprint(),
        "settings": asdict(run.settings),
        **{key: getattr(run, key) for key in ("name", "opponent", "steps", "seconds", "rescues")},
    }
    buffer = io.BytesIO()
    np.savez_compressed(buffer, **{name: getattr(run, name).astype("<f8") for name in _ARRAYS})
    with zipfile.ZipFile(buffer, "a") as archive:
        archive.writestr("run.json", json.dumps(header, indent=1))
    return buffer.getvalue()


def load_run(path: str | Path | io.BytesIO, game: MarkovGame | str | None = None) -> Run:
    """A run of a game of your own needs that game passed in."""
    try:
        with zipfile.ZipFile(path) as archive:
            return _read(archive, get_game(game) if game else None)
    except InputError as error:
        raise InputError(f"Cannot use {path}: {error}") from None
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror or 'it is damaged'}.") from None
    except _DAMAGE as error:
        raise InputError(f"{path} is damaged, or is not a saved run.") from error


def _read(archive: zipfile.ZipFile, game: MarkovGame | None) -> Run:
    with archive.open("run.json") as file:
        header: dict[str, Any] = json.loads(file.read(100_000))
    if header["format"] != FORMAT:
        raise ValueError
    if header["version"] != VERSION:
        version = quoted(str(header["version"]))
        raise InputError(f"it has format version {version}, and needs a newer ccq-tui.")
    name = str(header["game"])
    if game is None and name not in GAMES:
        raise InputError(f"it was trained on {quoted(name)}, which is not a built-in game.")
    game = game or get_game(name)
    if header["rules"] != game.fingerprint():
        other = "other rules" if name == game.name else quoted(name)
        raise InputError(f"it was trained on {other}, not on {game.name}.")
    settings = Settings(**header["settings"])
    live, rows, columns = game.shape
    joint = _array(archive, "joint", (live, rows, columns))
    if joint.min() < 0 or joint.max() > 2 or not np.allclose(joint.sum(axis=(1, 2)), 1):
        raise InputError("its policy is not made of probabilities.")
    return Run(
        game=game,
        name=visible(str(header["name"])),
        joint=joint,
        q=_array(archive, "q", (live, 2, rows, columns)),
        values=_array(archive, "values", (live, 2)),
        discount=game.discount if settings.discount is None else settings.discount,
        signalled=LEARNERS[settings.learner].signalled,
        settings=settings,
        opponent=visible(str(header["opponent"])),
        steps=min(abs(int(header["steps"])), settings.steps),
        seconds=float(header["seconds"]),
        rescues=int(header["rescues"]),
        trace=_array(archive, "trace", (TRACE_POINTS, 3), or_shorter=True),
        curve=_array(archive, "curve", (TRACE_POINTS, 2), or_shorter=True),
    )


def _array(
    archive: zipfile.ZipFile, name: str, expected: tuple[int, ...], *, or_shorter: bool = False
) -> Floats:
    """The shape is checked before any data is read, so a false claim costs no memory."""
    with archive.open(f"{name}.npy") as file:
        if np.lib.format.read_magic(file) != (1, 0):
            raise ValueError
        shape, _, dtype = np.lib.format.read_array_header_1_0(file)
        length_fits = 0 <= shape[0] <= expected[0] if or_shorter else shape[0] == expected[0]
        if not length_fits or shape[1:] != expected[1:] or dtype != "<f8":
            raise InputError(f"its {name} table does not fit the game.")
        file.seek(0)
        values = np.lib.format.read_array(file, allow_pickle=False)
    if not (abs(values) < 1e150).all():
        raise InputError(f"its {name} table holds values that are not finite.")
    return np.ascontiguousarray(values, dtype=float)
