"""What the Lab needs from a kind of experiment, and the trials that it keeps for next time."""

import secrets
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from threading import Lock
from typing import Any, cast

from rich.text import Text

from ccq_tui.app.shared.fields import Field, Values, field_for
from ccq_tui.app.shared.lists import Option
from ccq_tui.engine.core.cancel import checkpoint
from ccq_tui.engine.core.settings import Setting
from ccq_tui.storage import recent
from ccq_tui.views.canvas import Canvas
from ccq_tui.views.curves import IN_FRONT
from ccq_tui.views.look import Look

_DETAILS = "choice", "values", "title", "finished", "hidden", "exact"


@dataclass(eq=False)
class Trial[R]:
    """One line on the charts. A training thread adds its runs while the screen reads them."""

    choice: str
    values: Values
    title: str
    number: int = 0
    by_seed: dict[int, R] = field(default_factory=dict)
    finished: bool = False
    hidden: bool = False
    name: str = field(default_factory=lambda: f"{time.time_ns()}-{secrets.token_hex(3)}")
    exact: tuple[float, float] | None = None  # the tracked entry and the start's value, if known
    version: int = 0
    stored: object = None  # its details and version, as they are on the disk
    _cache: dict[Hashable, Any] = field(default_factory=dict)

    @property
    def runs(self) -> list[R]:
        return [run for _, run in sorted(self.by_seed.copy().items())]

    @property
    def details(self) -> dict[str, object]:
        return {name: getattr(self, name) for name in _DETAILS}

    def add(self, seed: int, run: R) -> None:
        self.by_seed[seed], self._cache, self.version = run, {}, self.version + 1

    def once[T, *Rest](self, work: Callable[[list[R], *Rest], T], *rest: *Rest) -> T:
        """Call a function of the runs, and keep its result until they change."""
        known = self._cache  # A training thread may replace it meanwhile.
        if (work, rest) not in known:
            known[work, rest] = work(self.runs, *rest)
        return cast(T, known[work, rest])


class Bench[R](ABC):
    """A game's choices, settings and trials."""

    name: str
    title: str
    heading: str
    choices: Sequence[Option]
    charts: Sequence[tuple[str, str]]
    question: str  # the headline, until there is a trial
    advice: str
    settings: Sequence[Setting] = ()
    defaults: Values

    def __init__(self, ticked: list[str]) -> None:
        self.ticked, self.values = ticked, dict(self.defaults)
        self.trials: list[Trial[R]] = []
        self._place, self._writing = 0, Lock()

    @property
    def place(self) -> int:
        return min(self._place, len(self.trials) - 1)

    def choose(self, place: int) -> None:
        self._place = max(0, min(place, len(self.trials) - 1))

    @property
    def chosen(self) -> Trial[R]:
        return self.trials[self.place]

    @property
    def trial(self) -> Trial[R] | None:
        """The chosen one, if it has anything to show."""
        return self.chosen if self.trials and self.chosen.by_seed else None

    @property
    def shown(self) -> list[Trial[R]]:
        """The trials to draw, in order. If there are many, the notable ones are drawn on top."""
        shown = [x for x in self.trials if x.by_seed and not x.hidden]
        for trial in self.notable(shown) if len(shown) > IN_FRONT else ():
            shown.remove(trial)
            shown.append(trial)
        return shown

    def notable(self, shown: Sequence[Trial[R]]) -> list[Trial[R]]:
        return [trial for trial in shown if trial is self.trial]

    def subtitle(self, chart: int) -> str:
        return self.charts[chart][1]

    def enter(self, trials: Sequence[Trial[R]], *, earlier: bool = False) -> None:
        """Number and list the trials: last, or first if they are `earlier`. Choose the last row."""
        last = max((trial.number for trial in self.trials), default=0)
        for number, trial in enumerate(trials, last + 1):
            trial.number = number
        self.trials = [*trials, *self.trials] if earlier else [*self.trials, *trials]
        self.choose(len(self.trials))

    def stored_trials(self) -> list[Trial[R]]:
        found = []
        for name, details, runs in recent.trials(self.name):
            checkpoint()
            with suppress(ValueError, TypeError):  # It is damaged, or from other rules.
                by_seed = {seed: self.unpack(content) for seed, content in runs.items()}
                found.append(trial := Trial(**details, name=name, by_seed=by_seed))
                trial.stored = trial.details, trial.version
        return found

    def store(self) -> None:
        """Write the trials that are new or have changed. It may be called in any thread."""
        with self._writing:
            for trial in self.trials[-recent.MAX_TRIALS :]:
                if trial.by_seed and trial.stored != (state := (trial.details, trial.version)):
                    runs = {seed: self.pack(run) for seed, run in trial.by_seed.copy().items()}
                    recent.keep(self.name, trial.name, trial.details, runs)
                    trial.stored = state

    def forget(self, trial: Trial[R]) -> None:
        with self._writing:
            recent.forget(self.name, trial.name)

    def new_trials(self) -> list[Trial[R]]:
        """One for each ticked choice that is not yet trained, titled by its changed settings."""
        titles, variants = {option.key: option.title for option in self.choices}, self.variants()
        done = [(x.choice, x.values) for x in self.trials if x.finished and self.is_repeatable(x)]
        return [
            Trial(choice, values, ", ".join([titles[choice], *self.changes(values)]))
            for choice in self.ticked
            for values in variants
            if (choice, values) not in done
        ]

    def is_repeatable(self, trial: Trial[R]) -> bool:
        """Whether training it again is sure to give the same."""
        return True

    def variants(self) -> list[Values]:
        """The settings, once for each trial that they ask for."""
        return [self.values]

    def changed(self, values: Values) -> Values:
        return {key: x for key, x in values.items() if x != self.defaults.get(key, x)}

    def changes(self, values: Values) -> list[str]:
        return [f"{key} {x}" for key, x in self.changed(values).items()]

    @abstractmethod
    def headline(self, width: int, look: Look) -> Text:
        """What the shown trials add up to, in one line."""

    @abstractmethod
    def verdict(self, trial: Trial[R], room: int, look: Look) -> Text: ...

    @property
    @abstractmethod
    def kernels(self) -> Mapping[str, int]:
        """The kernels that training needs, with the present settings."""

    def fields(self) -> list[Field]:
        return [field_for(setting, self.values) for setting in self.settings]

    @abstractmethod
    def check(self, values: Values) -> object:
        """Raise InputError for settings that cannot be used."""

    @abstractmethod
    def train(self, trial: Trial[R]) -> None:
        """Add the trial's runs as they come. It is called in a job's thread."""

    @abstractmethod
    def describe(self) -> str:
        """The main settings, in a few short lines."""

    @abstractmethod
    def summary(self, trial: Trial[R], width: int, look: Look) -> Text: ...

    @abstractmethod
    def draw(self, chart: int, size: tuple[int, int], look: Look) -> Canvas: ...

    @abstractmethod
    def pack(self, run: R) -> bytes: ...

    @abstractmethod
    def unpack(self, content: bytes) -> R: ...

    @abstractmethod
    def csv(self, trial: Trial[R]) -> str: ...
