"""The keys of one challenge in a file, each read as the kind of value that it should be."""

from collections.abc import Mapping, Sequence
from difflib import get_close_matches
from fractions import Fraction

from ccq_tui.engine.core.errors import InputError, located, require_whole
from ccq_tui.engine.core.numbers import to_fraction
from ccq_tui.engine.core.text import quoted, visible


class Terms:
    """Keys may be in any case. One with no default is required."""

    def __init__(self, given: Mapping[str, object]) -> None:
        self._given = {key.lower().replace("-", "_"): value for key, value in given.items()}
        if len(self._given) < len(given):
            raise InputError("A key is given twice.")

    def __contains__(self, key: str) -> bool:
        return key in self._given

    def allow_only(self, keys: Sequence[str]) -> None:
        if (key := next((x for x in self._given if x not in keys), None)) is not None:
            near = get_close_matches(key, keys, 1)
            hint = f"Did you mean {near[0]}?" if near else f"The keys are {', '.join(keys)}."
            raise InputError(f"The key {quoted(key)} has no use here. {hint}")

    def raw(self, key: str, default: str | None = None) -> str:
        if (value := self._given.get(key, default)) is None:
            raise InputError(f'It needs a {key}, as in: {key} = "..."')
        if isinstance(value, dict | list):
            raise InputError(f"Put the {key} in quotation marks, as one piece of text.")
        return str(value)

    def text(self, key: str, most: int = 80, default: str | None = None) -> str:
        """The text on one line, of at most `most` characters."""
        text = visible(" ".join(self.raw(key, default).split()))
        if len(text) > most:
            raise InputError(f"The {key} has {len(text)} characters, and there is room for {most}.")
        if not text and default is None:
            raise InputError(f"The {key} is empty.")
        return text

    def texts(self, key: str, most: int) -> tuple[str, ...]:
        if not isinstance(values := self._given.get(key), list):
            raise InputError(f'It needs a list of {key}, as in: {key} = ["Up", "Down"]')
        return tuple(Terms({key: value}).text(key, most) for value in values)

    def whole(self, key: str, default: int, low: int, high: int) -> int:
        return require_whole(f"The {key}", self.number(key, Fraction(default)), low, high)

    def number(self, key: str, default: Fraction | None = None) -> Fraction:
        if key not in self and default is not None:
            return default
        text = self.raw(key)
        with located(f"In the {key},"):
            return to_fraction(text)

    def flag(self, key: str) -> bool:
        if (text := self.raw(key, "false").lower()) not in ("true", "false", "yes", "no"):
            raise InputError(f"Set {key} to true or false.")
        return text in ("true", "yes")


def place_of(name: str, names: Sequence[str], what: str) -> int:
    folded = [x.casefold() for x in names]
    if name.strip().casefold() not in folded:
        raise InputError(f"The {what}, {quoted(name)}, is not one of: {', '.join(names[:40])}.")
    return folded.index(name.strip().casefold())
