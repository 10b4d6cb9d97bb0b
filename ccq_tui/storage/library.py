"""The folder of saved runs that the app offers as agents."""

import re
from contextlib import suppress
from dataclasses import replace
from itertools import count
from pathlib import Path

from ccq_tui.engine.agents.repeat import remembering
from ccq_tui.engine.catalogue.presets.boards import is_built_in
from ccq_tui.engine.core.files import make_folder
from ccq_tui.engine.learning.markov.run import Run
from ccq_tui.engine.learning.markov.saved import save_run
from ccq_tui.engine.markov.game import MarkovGame
from ccq_tui.engine.markov.identity import fingerprint
from ccq_tui.storage.store import data_folder


def storage_key(game: MarkovGame) -> str:
    """The name under which a game's runs and settings are kept. A user's includes its rules."""
    game = remembering(game, ())
    return game.name if is_built_in(game) else f"{_stem(game.name)}-{fingerprint(game)[:8]}"


def saved_runs(game: MarkovGame) -> list[Path]:
    return sorted(_folder(game).glob("*.npz"))


def add_run(run: Run, name: str) -> Path:
    """A name that is taken gets a number, so nothing is ever replaced."""
    make_folder(folder := _folder(run.game))
    stem = _stem(name)
    # Windows keeps these names for devices.
    if re.fullmatch(r"con|prn|aux|nul|(com|lpt)\d", stem, re.I):
        stem += "-run"
    path, numbers = folder / f"{stem}.npz", count(2)
    while True:
        with suppress(FileExistsError):
            save_run(replace(run, name=name), path)
            return path
        path = folder / f"{stem}-{next(numbers)}.npz"


def _folder(game: MarkovGame) -> Path:
    return data_folder() / "runs" / storage_key(game)


def _stem(name: str) -> str:
    return re.sub(r"[^\w-]+", "-", name).strip("-")[:50] or "run"
