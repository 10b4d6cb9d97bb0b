"""What the Lab needs from a kind of experiment, and the record of one trial."""

import secrets
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from ccq_tui.app.shared.fields import Field, Values
from ccq_tui.app.shared.lists import Option
from ccq_tui.views.canvas import Canvas
from ccq_tui.views.look import Look

R = TypeVar("R")


@dataclass(eq=False)
class Trial(Generic[R]):
    """One line on the charts. A training thread fills `by_seed` while the screen reads it."""

    choice: str
    values: Values
    title: str
    number: int = 0
    by_seed: dict[int, R] = field(default_factory=dict)
    finished: bool = False
    hidden: bool = False
    name: str = field(default_factory=lambda: f"{time.time_ns()}-{secrets.token_hex(3)}")
    exact: tuple[float, float] | None = None  # the tracked entry and the start's value, if known

    @property
    def runs(self) -> list[R]:
        return [run for _, run in sorted(self.by_seed.copy().items())]


class Bench(ABC, Generic[R]):
    """A game's choices, settings and trials."""

    name: str
    title: str
    heading: str
    choices: Sequence[Option]
    charts: Sequence[tuple[str, str]]
    advice: str
    defaults: Values

    def __init__(self, ticked: list[str]) -> None:
        self.ticked, self.values = ticked, dict(self.defaults)
        self.trials: list[Trial[R]] = []

    def new_trial(self, choice: str) -> Trial[R]:
        """Its title names each setting that is not the default."""
        changed = self.changes()
        title = next(option.title for option in self.choices if option.key == choice)
        number = 1 + max((trial.number for trial in self.trials), default=0)
        self.trials.append(Trial(choice, self.values, ", ".join([title, *changed]), number))
        return self.trials[-1]

    def changes(self) -> list[str]:
        return [f"{key} {x}" for key, x in self.values.items() if x != self.defaults.get(key, x)]

    @property
    @abstractmethod
    def kernels(self) -> Mapping[str, int]:
        """Those that training needs, with the present settings."""

    @property
    def shown(self) -> list[Trial[R]]:
        return [trial for trial in self.trials if trial.by_seed and not trial.hidden]

    @abstractmethod
    def fields(self) -> list[Field]: ...

    @abstractmethod
    def check(self, values: Values) -> object:
        """Raise InputError for settings that cannot be used."""

    @abstractmethod
    def train(self, trial: Trial[R], report: Callable[[float], None]) -> None:
        """For a job's thread. `report` hears each share of the trial as it is done."""

    @abstractmethod
    def describe(self) -> str:
        """The main settings, in two short lines."""

    @abstractmethod
    def summary(self, trial: Trial[R]) -> str: ...

    @abstractmethod
    def draw(self, chart: int, width: int, height: int, look: Look) -> Canvas: ...

    @abstractmethod
    def pack(self, run: R) -> bytes: ...

    @abstractmethod
    def unpack(self, content: bytes) -> R: ...

    @abstractmethod
    def csv(self, trial: Trial[R]) -> str: ...
