"""Keeping the Lab's trials for next time."""

from contextlib import suppress
from threading import Lock
from typing import Any
from weakref import WeakKeyDictionary

from ccq_tui.app.lab.bench import Bench, Trial
from ccq_tui.engine.core.cancel import checkpoint
from ccq_tui.storage import recent

_DETAILS = ("choice", "values", "title", "finished", "hidden", "exact")


class Keeper:
    """Its methods may run in any thread."""

    def __init__(self) -> None:
        self._kept: WeakKeyDictionary[Trial[Any], object] = WeakKeyDictionary()
        self._writing = Lock()

    def load(self, bench: Bench[Any]) -> list[Trial[Any]]:
        found = []
        for name, details, runs in recent.trials(bench.name):
            checkpoint()
            with suppress(ValueError, TypeError):  # It is damaged, or from other rules.
                by_seed = {seed: bench.unpack(content) for seed, content in runs.items()}
                found.append(trial := Trial(**details, name=name, by_seed=by_seed))
                self._kept[trial] = _state(trial)
        return found

    def save(self, bench: Bench[Any]) -> None:
        """Write the trials that are new or have changed."""
        with self._writing:
            for trial in bench.trials[-recent.MAX_TRIALS :]:
                if trial.by_seed and self._kept.get(trial) != (state := _state(trial)):
                    runs = {seed: bench.pack(run) for seed, run in trial.by_seed.copy().items()}
                    recent.keep(bench.name, trial.name, _details(trial), runs)
                    self._kept[trial] = state

    def forget(self, bench: Bench[Any], trial: Trial[Any]) -> None:
        with self._writing:
            recent.forget(bench.name, trial.name)


def _details(trial: Trial[Any]) -> dict[str, object]:
    return {name: getattr(trial, name) for name in _DETAILS}


def _state(trial: Trial[Any]) -> object:
    return _details(trial), trial.version
