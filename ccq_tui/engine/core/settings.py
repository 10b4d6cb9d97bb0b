"""Declaring a setting once. Checks, flags, forms and saved runs all come from the declaration."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, fields, replace
from typing import Any, Self

from ccq_tui.engine.core.errors import InputError, located, require_between, require_whole
from ccq_tui.engine.core.numbers import parse_number, parse_whole


@dataclass(frozen=True)
class Setting:
    """A number `between` two ends, one of the `choices` (keys and titles), or `free` text.

    A default of None leaves it to the game or the learner, and `unset` says what that means.
    It matters only `when` another setting has a certain value, if that is given.
    """

    default: Any
    label: str
    help: str = ""
    between: tuple[float, float] = (0, 1)
    whole: bool = False
    choices: Mapping[str, str] = field(default_factory=dict)
    free: bool = False
    unset: str = ""
    when: tuple[str, str] | None = None
    name: str = ""

    @property
    def title(self) -> str:
        return self.name.replace("_", " ").capitalize()

    def check(self, value: Any) -> Any:
        """The value as it should be kept, such as 1000 for 1e3."""
        if value is None and self.default is None:
            return None
        if self.free:
            return str(value)
        if self.choices:
            for key in self.choices:
                if isinstance(value, str) and value.lower() == key.lower():
                    return key
            choices = " or ".join(self.choices)
            raise InputError(f"{self.title} must be {choices}, not {value!r:.30}.")
        if self.whole:
            return require_whole(self.title, value, *map(int, self.between))
        require_between(self.title, value, *self.between)
        return float(value)

    def parse(self, text: str) -> Any:
        """From what a person typed, such as 1,000,000 or 1/3."""
        if self.choices or self.free or (self.default is None and not text.strip()):
            return self.check(text.strip() or None)
        with located(f"{self.title}:"):
            number = parse_whole(text) if self.whole else parse_number(text)
        return self.check(number if self.whole or abs(int(number)) >= 10**300 else float(number))

    def parse_all(self, text: str) -> list[Any]:
        """One value, or several with spaces or commas between them."""
        parts = re.split(r",?\s+" if " " in text.strip() else ",", text.strip())
        if self.free or len(parts) == 1 or not all(parts):
            return [self.parse(text)]
        try:
            one = self.parse(text)
        except InputError:
            return list(dict.fromkeys(map(self.parse, parts)))
        try:
            several = [typed(self.parse(part)) for part in parts]
        except InputError:
            return [one]
        raise InputError(
            f"{self.title}: for one value write {typed(one)}, and for several {', '.join(several)}."
        )

    @property
    def text(self) -> str:
        return typed(self.default)


def typed(value: object) -> str:
    """A setting's value as a person would type it."""
    return "" if value is None else f"{value:.12g}" if isinstance(value, float) else str(value)


def declare(setting: Setting) -> Any:
    """A field of a `Declared` class, which gives the setting its name."""
    return field(default=setting.default, metadata={"setting": setting})


@dataclass(frozen=True)
class Declared:
    """A group of settings, each checked as the group is made."""

    def __post_init__(self) -> None:
        for setting in self.declared():
            object.__setattr__(self, setting.name, setting.check(getattr(self, setting.name)))

    @classmethod
    def declared(cls) -> list[Setting]:
        return [replace(f.metadata["setting"], name=f.name) for f in fields(cls) if f.metadata]

    @classmethod
    def of(cls, **values: Any) -> Self:
        known = [setting.name for setting in cls.declared()]
        if unknown := [name for name in values if name not in known]:
            raise InputError(f"There is no setting {unknown[0]!r}. Choose from {', '.join(known)}.")
        return cls(**values)

    @classmethod
    def parse(cls, texts: Mapping[str, str]) -> Self:
        return cls(**{s.name: s.parse(texts[s.name]) for s in cls.declared() if s.name in texts})


def default_texts(settings: Iterable[Setting]) -> dict[str, str]:
    return {setting.name: setting.text for setting in settings}


SEED = Setting(
    0, "Seed", "The same seed gives the same result.", (0, 2**63 - 1), whole=True, name="seed"
)
