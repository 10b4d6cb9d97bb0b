"""What a form asks for, and reading numbers from its answers."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction

from ccq_tui.app.shared.lists import Option
from ccq_tui.engine.errors import InputError
from ccq_tui.engine.numbers import parse_number, parse_whole

Values = dict[str, str]


@dataclass(frozen=True)
class Field:
    """Typed text, or one of the `options`. It shows only `when` the other values call for it."""

    key: str
    label: str
    value: str
    options: Sequence[Option] = ()
    hint: str = ""
    when: Callable[[Values], bool] = lambda _: True
    placeholder: str = ""


def number(values: Values, key: str) -> float:
    return float(_read(values, key, parse_number))


def whole(values: Values, key: str) -> int:
    return int(_read(values, key, parse_whole))


def _read(values: Values, key: str, parse: Callable[[str], Fraction | int]) -> Fraction | int:
    name = key.replace("_", " ").capitalize()
    try:
        value = parse(values[key])
    except InputError as error:
        raise InputError(f"{name}: {error}.") from None
    if not -(10**300) < value < 10**300:
        raise InputError(f"{name} is far too large.")
    return value
