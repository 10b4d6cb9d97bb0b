"""Payoffs and chances, as people type them and as programs print them."""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache

from ccq_tui.engine.core.errors import InputError
from ccq_tui.engine.core.numbers import fitted_text, parse_number


@lru_cache(maxsize=65_536)
def read_number(text: str) -> Fraction:
    """A float's worth of digits, such as 0.3333333333333333, means the fraction that it rounds."""
    if len(text) < 16 and text.removeprefix("-").isdecimal():
        return Fraction(int(text))
    value = parse_number(text)
    if 15 <= len(text.partition(".")[2]) <= 18 and "e" not in text.lower():
        near = value.limit_denominator(10_000)
        if near and abs(near - value) <= (abs(value) + 1) / 10**15:
            return near
    return value


def as_chances(given: Sequence[Fraction]) -> tuple[Fraction, ...]:
    """They must add up to 1, but for rounding in the sixth place or later."""
    if min(given) < 0:
        raise InputError("a chance is negative")
    if (total := sum(given, Fraction())) == 1:
        return tuple(given)
    if abs(total - 1) > Fraction(len(given), 10**6):
        hint = " (write a third as 1/3)" if abs(total - 1) < Fraction(1, 50) else ""
        raise InputError(
            f"the chances add up to {fitted_text(total, 12, decimals=True)}, not 1{hint}"
        )
    near = tuple(chance.limit_denominator(1000) for chance in given)
    close = all(abs(a - b) <= Fraction(1, 10**6) for a, b in zip(near, given))
    return near if close and sum(near) == 1 else tuple(chance / total for chance in given)
