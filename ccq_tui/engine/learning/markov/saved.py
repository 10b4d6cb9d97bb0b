"""Saved runs and agents: a NumPy .npz archive with a JSON header, and nothing pickled."""

import io
import json
import zipfile
import zlib
from dataclasses import asdict
from functools import partial
from pathlib import Path
from tokenize import TokenError
from typing import Any

import numpy as np

from ccq_tui.engine.agents.agent import Agent
from ccq_tui.engine.agents.repeat import remembering
from ccq_tui.engine.agents.tree_agent import TreeAgent
from ccq_tui.engine.catalogue.presets.boards import GAMES
from ccq_tui.engine.catalogue.resolver import markov_game, resolve
from ccq_tui.engine.core.arrays import Floats
from ccq_tui.engine.core.errors import InputError, require_between
from ccq_tui.engine.core.files import require_path, write_atomically
from ccq_tui.engine.core.text import quoted, visible
from ccq_tui.engine.learning.cfr import saved as trees
from ccq_tui.engine.learning.cfr.training import TreeRun
from ccq_tui.engine.learning.markov.learners import Q_LEARNERS
from ccq_tui.engine.learning.markov.lesson import MAX_KEPT_STEPS, tracked_by
from ccq_tui.engine.learning.markov.run import TRACE_POINTS, Run
from ccq_tui.engine.learning.markov.settings import Settings
from ccq_tui.engine.markov.game import MarkovGame
from ccq_tui.engine.markov.identity import fingerprint, listing, mismatch

FORMAT, VERSION = "ccq-tui run", 5
_RECORD = (
    "opponent", "steps", "seconds", "rescues", "shortfall", "against_opponent", "label",
    "own_settings",
)  # fmt: skip
_DAMAGE = (
    ArithmeticError, EOFError, LookupError, RuntimeError, SyntaxError, TokenError, TypeError,
    ValueError, zipfile.BadZipFile, zlib.error,
)  # fmt: skip


def save_run(
    run: Agent | TreeAgent | TreeRun, path: str | Path, *, overwrite: bool = False
) -> None:
    """Save a run or any other agent, atomically. Raises FileExistsError unless `overwrite`."""
    if not isinstance(run, Agent | TreeAgent | TreeRun):
        raise InputError(f"Only a run or an agent can be saved, not a {type(run).__name__}.")
    content = run_bytes(run) if isinstance(run, Agent) else _archived(*trees.contents(run))
    write_atomically(require_path(path), content, overwrite=overwrite)


def run_bytes(run: Agent) -> bytes:
    header = {
        "format": FORMAT,
        "version": VERSION,
        "game": run.game.name,
        "game_discount": run.game.discount,
        "rules": fingerprint(run.game),
        "listing": listing(run.game),
        "memories": run.game.memories,
        **{key: getattr(run, key) for key in ("name", "discount", "signalled")},
    }
    arrays: dict[str, Any] = {"joint": run.joint, "q": run.q, "values": run.values}
    if isinstance(run, Run):
        header |= {"settings": asdict(run.settings), **{key: getattr(run, key) for key in _RECORD}}
        arrays |= {key: getattr(run, key) for key in ("trace", "curve", "updates", "visits")}
    return _archived(header, arrays)


def _archived(header: dict[str, Any], arrays: dict[str, Any]) -> bytes:
    buffer = io.BytesIO()
    kept: dict[str, Any] = {name: x.astype("<f8") for name, x in arrays.items() if x is not None}
    np.savez_compressed(buffer, **kept)
    with zipfile.ZipFile(buffer, "a") as archive:
        archive.writestr("run.json", json.dumps(header, indent=1))
    return buffer.getvalue()


def load_run(path: str | Path | io.BytesIO, game: object = None) -> Any:
    """A run, or an agent if it was not trained. One of your own game needs that game."""
    source = path if isinstance(path, io.BytesIO) else require_path(path)
    played = None if game is None else resolve(game, "Markov game", "tree")
    try:
        with zipfile.ZipFile(source) as archive:
            return _read(archive, played)
    except InputError as error:
        raise InputError(f"Cannot use {path}: {error}") from None
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror or 'it is damaged'}.") from None
    except _DAMAGE as error:
        raise InputError(f"{path} is damaged, or is not a saved run.") from error


def load_trained(path: str | Path | io.BytesIO, game: object = None) -> Run:
    found = load_run(path, game)
    if not isinstance(found, Agent):
        raise InputError(f"{path} was made for a tree, where a Markov game is needed.")
    if not isinstance(found, Run):
        raise InputError(f"{path} holds an agent that was not trained, so it has no curves.")
    return found


def _read(archive: zipfile.ZipFile, game: object) -> Agent | TreeAgent | TreeRun:
    with archive.open("run.json") as file:
        header: dict[str, Any] = json.loads(file.read(100_000))
    latest = {FORMAT: VERSION, trees.FORMAT: trees.VERSION}[header["format"]]
    if header["version"] not in range(1, latest + 1):
        version = quoted(str(header["version"]))
        raise InputError(f"it has format version {version}, and needs a newer ccq-tui.")
    if header["format"] == trees.FORMAT:
        return trees.restored(header, partial(_array, archive), game)
    if not isinstance(game, MarkovGame | None):
        raise InputError("it was made for a Markov game, and not for a tree.")
    # The file's game is only looked up among the built-in ones, so a file can run no code.
    name = str(header["game"])
    if game is None and name.partition("@")[0] not in GAMES:
        raise InputError(f"it was trained on {quoted(name)}, which is not a built-in game.")
    game = game or markov_game(name)
    if game.table and game.rounds:
        game = remembering(game, header.get("memories", ()))
    if header["version"] == 1:
        header = _from_version_1(header, game)
    if why := mismatch(game, name, header["rules"], header["listing"]):
        raise InputError(f"it {why}.")
    live, rows, columns = game.shape
    joint = _array(archive, "joint", game.shape)
    if joint.min() < 0 or joint.max() > 2 or not np.allclose(joint.sum(axis=(1, 2)), 1):
        raise InputError("its policy is not made of probabilities.")
    require_between("its discount", header["discount"], 0, 1)
    shapes = {"q": (live, 2, rows, columns), "values": (live, 2)}
    agent: dict[str, Any] = {
        "game": game,
        "name": visible(str(header["name"])),
        "joint": joint,
        "discount": float(header["discount"]),
        "signalled": bool(header["signalled"]),
        **{x: _array(archive, x, shapes[x]) for x in shapes if f"{x}.npy" in archive.namelist()},
    }
    if "settings" not in header:
        return Agent(**agent)
    settings = Settings(**header["settings"])
    records: dict[str, Any] = {}
    if "visits.npy" in archive.namelist():
        records["visits"] = _array(archive, "visits", game.shape).clip(0, 1e18).astype(np.int64)
    if "updates.npy" in archive.namelist():
        most = min(settings.steps, MAX_KEPT_STEPS)
        records["updates"] = _array(archive, "updates", (most, 3), or_shorter=True)
    if header.get("shortfall") is not None:
        records["shortfall"] = float(header["shortfall"])
    if header.get("against_opponent") is not None:
        a, b = map(float, header["against_opponent"])
        records["against_opponent"] = a, b
    tracked_by(game, settings)
    # Before version 5 there were no labels or own settings, and the game's discount was not kept.
    own = dict(header.get("own_settings", {}))
    if not all(x is None or isinstance(x, str | int | float) for x in own.values()):
        raise ValueError
    curve = _array(archive, "curve", (TRACE_POINTS, 2), or_shorter=True)
    if header.get("game_discount", game.discount) != game.discount:
        curve = curve[:0]  # It was measured at the other discount.
    return Run(
        **records,
        **agent,
        settings=settings,
        opponent=visible(str(header["opponent"])),
        steps=min(abs(int(header["steps"])), settings.steps),
        seconds=float(header["seconds"]),
        rescues=int(header["rescues"]),
        trace=_array(archive, "trace", (TRACE_POINTS, 3), or_shorter=True),
        curve=curve,
        label=visible(str(header.get("label", ""))),
        own_settings={visible(name): x for name, x in own.items()},
    )


def _from_version_1(header: dict[str, Any], game: MarkovGame) -> dict[str, Any]:
    """Version 1 held only runs of the built-in learners, and they never cut a game short."""
    settings = Settings(**header["settings"], restart_after=0)
    return header | {
        "settings": asdict(settings),
        "listing": listing(game),
        "discount": game.discount if settings.discount is None else settings.discount,
        "signalled": Q_LEARNERS[settings.learner].signalled,
    }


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
