"""The one error that front ends show to the user as it stands."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from numbers import Real
from typing import Any


class InputError(ValueError):
    """Input that cannot be used. The message names the cause."""


@contextmanager
def located(place: str) -> Iterator[None]:
    """Make a sentence of an error inside, starting with its place, such as "In the rule,"."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{place} {error}.") from None


def is_readable(read: Callable[[str], object], text: str) -> bool:
    try:
        read(text)
    except InputError:
        return False
    return True


def require_between(name: str, value: Any, low: float, high: float) -> None:
    if not (isinstance(value, Real) and low <= value <= high):  # type: ignore[operator]
        raise InputError(f"{name} must be from {low:,} to {high:,}, not {repr(value)[:30]}.")


def require_whole(name: str, value: Any, low: int, high: int) -> int:
    """Returns an int, so that 1e3 will do for a count."""
    require_between(name, value, low, high)
    if value % 1:
        raise InputError(f"{name} must be a whole number, not {value}.")
    return int(value)
