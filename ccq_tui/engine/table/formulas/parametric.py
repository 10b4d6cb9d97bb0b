"""The text of a game whose formulas have parameters, with a value for each."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from functools import cached_property
from typing import Any, Literal, Self
from unicodedata import lookup

from ccq_tui.engine.core.errors import InputError, located
from ccq_tui.engine.core.numbers import parse_number, to_fraction, typed_text
from ccq_tui.engine.core.text import listed, quoted

MAX_PARAMETERS = 26
TypedKind = Literal["table", "many-player table", "crowd", "tree", "continuous game"]


class Parametric(ABC):
    """A frozen dataclass that holds a game as it was typed. Each value is kept as typed too.

    A game that came from one has it as its `sheet`, and so can be had at other values.
    """

    parameters: tuple[tuple[str, str], ...]
    rule: str  # empty, unless the text is a rule

    @property
    @abstractmethod
    def names(self) -> list[str]:
        """The parameters that it uses."""

    @abstractmethod
    def game(self) -> Any:
        """The game at these values, of whichever kind the text describes."""

    @property
    def unknown(self) -> list[str]:
        return [name for name in self.names if name not in self.values]

    @cached_property
    def values(self) -> dict[str, Fraction]:
        return {name: parse_number(text) for name, text in self.parameters}

    @property
    def settings(self) -> list[str]:
        """Each parameter with its value, such as `V = 2`."""
        return [f"{name} = {x}" for name in self.names if (x := dict(self.parameters).get(name))]

    def own_name(self, name: str) -> str:
        """A Greek letter may be spelled out, as `delta` for δ."""
        with suppress(KeyError):
            letter = lookup(f"GREEK SMALL LETTER {str(name).replace('lambda', 'lamda')}")
            return letter if letter in self.names and name not in self.names else name
        return name

    def require_parameters(self, names: Iterable[str]) -> None:
        for name in (name for name in names if self.own_name(name) not in self.names):
            own = f"It has {', '.join(self.names)}." if self.names else "It has none."
            raise InputError(f"This game has no parameter {quoted(str(name))}. {own}")

    def require_values(self, lead: str) -> None:
        """`lead` says where the first parameter without a value is used."""
        if len(self.names) > MAX_PARAMETERS:
            raise InputError(f"A game has up to {MAX_PARAMETERS} parameters.")
        if self.unknown:
            raise UnknownNames(self, lead)

    def with_values(self, values: Mapping[str, object]) -> Self:
        texts = dict(self.parameters)
        for name, value in values.items():
            with located(f"For {name},"):
                number = read_value(value)
            typed = isinstance(value, str) and re.fullmatch(r"-?[\d.]+(/\d+)?", value)
            texts[self.own_name(name)] = str(value) if typed else typed_text(number)
        return replace(self, parameters=tuple(texts.items()))  # type: ignore[type-var]

    def with_own_values(self, values: Mapping[str, object]) -> Self:
        """With those of the values that are for its parameters."""
        return self.with_values({x: v for x, v in values.items() if self.own_name(x) in self.names})

    def with_nudged(self, name: str, steps: int) -> Self:
        return self.with_values({name: nudged_text(dict(self.parameters).get(name, "0"), steps)})


class UnknownNames(InputError):
    """The `sheet` is sound, but for parameters that have no value."""

    def __init__(self, sheet: Parametric, lead: str) -> None:
        verb = "have" if len(sheet.unknown) > 1 else "has"
        super().__init__(f"{lead}{listed(sheet.unknown)} {verb} no value.")
        self.sheet: Any = sheet


def read_value(value: object) -> Fraction:
    """A parameter's value, which may be a percentage."""
    if isinstance(value, str) and (percent := re.fullmatch(r"(.+?) ?\\?%", value)):
        return parse_number(percent[1]) / 100
    return to_fraction(value)


def nudged_text(text: str, steps: int) -> str:
    """Step a number in its last place: 3 goes to 4, 0.25 to 0.26, and 1/3 to 2/3."""
    value, (whole, _, places) = parse_number(text), text.partition(".")
    if not places.isdigit() or len(places) > 12:
        return typed_text(value + Fraction(steps, value.denominator))
    units = int(whole + places) + steps
    digits = f"{abs(units):0{len(places) + 1}}"
    return f"{'-' if units < 0 else ''}{digits[: -len(places)]}.{digits[-len(places) :]}"
