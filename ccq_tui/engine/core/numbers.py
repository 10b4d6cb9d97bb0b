"""Exact numbers, to and from text."""

import re
from decimal import Context, Decimal
from fractions import Fraction
from math import lcm
from numbers import Rational
from typing import Any
from unicodedata import normalize

from ccq_tui.engine.core.errors import InputError
from ccq_tui.engine.core.text import quoted

MAX_DIGITS = 400
_LIMIT = 10**MAX_DIGITS
_PLACES = 24  # enough for a float that is printed in full
_DECIMAL = r"[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE](?P<exponent>[-+]?\d+))?"
_NUMBER = re.compile(rf"(?P<top>{_DECIMAL})(?:\s*/\s*(?P<bottom>[-+]?\d+))?")
_SHORT = re.compile(r"(-?[0-9]{1,30})(?:\.([0-9]{1,30}))?(?:e([-+][0-9]{1,2}))?")
PLAIN_SIGNS = str.maketrans("\u2212\u2010\u2013\u2014\uff0d\u2044\u00a0\u202f\uff0e", "-----/  .")
VULGAR = "[¼-¾⅐-⅞]|[⁰¹²³⁴-⁹]{1,9}[/\u2044][₀-₉]{1,9}"
_MIXED = re.compile(r"([-+]?)(\d+) +(\d+)/(\d+)")


def plain_fraction(text: str) -> str:
    """`⅓` as `1/3`, and `2½` or `2 1/2` as `5/2`. Any other text comes back as it is."""
    plain = text
    if vulgar := re.fullmatch(rf"([-+]?)(?:(\d+) *)?({VULGAR})", text):
        sign, whole, part = vulgar.groups("")
        plain = sign + f"{whole} {normalize('NFKC', part).translate(PLAIN_SIGNS)}".lstrip()
    if len(plain) <= MAX_DIGITS and (mixed := _MIXED.fullmatch(plain)):
        units, top, bottom = map(int, mixed.groups()[1:])
        return f"{mixed[1]}{units * bottom + top}/{bottom}" if 0 < top < bottom else text
    return plain


def parse_number(text: str) -> Fraction:
    """Read an integer, a decimal (with a point or a comma), a fraction or a mixed number."""
    if short := _SHORT.fullmatch(text):  # A large table has half a million of these.
        whole, places, exponent = short.groups("")
        shift = int(exponent or 0) - len(places)
        return Fraction(int(whole + places) * 10 ** max(shift, 0), 10 ** max(-shift, 0))
    plain = plain_fraction(text.translate(PLAIN_SIGNS).strip())
    if not plain:
        raise InputError("a number is missing")
    too_large = InputError(f"{quoted(text)} has more than {MAX_DIGITS} digits")
    if len(plain) > 2 * MAX_DIGITS + 4:
        raise too_large
    if re.fullmatch(r"[-+]?[1-9]\d{0,2},\d{3}", plain):
        whole, decimal = plain.replace(",", ""), plain.replace(",", ".")
        raise InputError(f"{quoted(text)} could mean {whole} or {decimal}: write one of those")
    match = _NUMBER.fullmatch(plain.replace(",", "."))
    if not match:
        if _NUMBER.fullmatch(plain + "1"):
            raise InputError(f"{quoted(text)} is not finished")
        raise InputError(f"{quoted(text)} is not a number such as 3, -0.5 or 1/3")
    if abs(int(match["exponent"] or 0)) > MAX_DIGITS:
        raise too_large
    if int(match["bottom"] or 1) == 0:
        raise InputError(f"{quoted(text)} divides by zero")
    value = Fraction(match["top"]) / int(match["bottom"] or 1)
    if max(abs(value.numerator), value.denominator) > _LIMIT:
        raise too_large
    return value


def parse_whole(text: str) -> int:
    """Read a count, such as 1e6 or 1,000,000."""
    value = parse_number(re.sub(r"(?<=\d)[,_ ](?=\d{3}(?!\d))", "", text))
    if value.denominator != 1:
        raise InputError(f"{quoted(text)} is not a whole number")
    return int(value)


def to_fraction(value: object) -> Fraction:
    """Any number as a fraction. A float counts as the decimal it prints as, so 0.1 is 1/10."""
    if type(value) is Fraction and max(abs(value.numerator), value.denominator) <= _LIMIT:
        return value
    if isinstance(value, Rational):
        top, bottom = int(value.numerator), int(value.denominator)
        if max(abs(top), bottom) > _LIMIT:
            raise InputError(f"a number has more than {MAX_DIGITS} digits")
        return Fraction(top, bottom)
    return parse_number(str(value))


def as_fraction(value: Any) -> Fraction:
    """From one of FLINT's rationals."""
    return Fraction(int(value.p), int(value.q))


def exact_text(value: Fraction) -> str:
    if max(abs(value.numerator), value.denominator) <= _LIMIT:
        return str(value)
    # Decimal prints integers of any length; str() stops at 4300 digits.
    top, bottom = Decimal(value.numerator), Decimal(value.denominator)
    return f"{top}" if bottom == 1 else f"{top}/{bottom}"


def decimal_text(value: Fraction, digits: int = 4) -> str:
    """Rounded to significant digits, at any magnitude."""
    if value.denominator == 1 and abs(value) < 10 ** (digits + 2):
        return str(value)
    context = Context(prec=digits)
    rounded = context.divide(value.numerator, value.denominator).normalize(context)
    if -4 <= rounded.adjusted() < digits + 2:
        return f"{rounded:f}"
    return f"{rounded:e}".replace("e+", "e")


def typed_text(value: Fraction) -> str:
    """Exact, as a person would type it: 0.4 for 2/5, and 1/3 as it is."""
    top, bottom = value.numerator, value.denominator
    if bottom == 1 or 10**_PLACES % bottom:
        return exact_text(value)
    whole, rest = divmod(abs(top) * (10**_PLACES // bottom), 10**_PLACES)
    return f"{'-' if top < 0 else ''}{whole}.{rest:0{_PLACES}}".rstrip("0")


def fitted_text(value: Fraction | float, width: int, *, decimals: bool = False) -> str:
    """Exact if it fits the width, and otherwise rounded and marked so. A float is never exact."""
    if not isinstance(value, float):
        text = typed_text(value) if decimals else exact_text(value)
        if len(text) <= width and not (decimals and "/" in text):
            return text
    for digits in (4, 3, 2, 1):
        text = decimal_text(Fraction(value), digits)
        if isinstance(value, float) or Fraction(text) != value:
            text = f"≈{text}"
        if len(text) <= width:
            break
    return text


def surd_text(rational: Fraction, times: Fraction, inside: int) -> str:
    """`rational + times·√inside` over one denominator, such as `(3 - √5)/2`."""
    under = lcm(rational.denominator, times.denominator)
    factor, sign = abs(times * under), "+" if times > 0 else "-"
    root = f"√{inside}" if factor == 1 else f"{factor}√{inside}"
    top = f"{rational * under} {sign} {root}" if rational else f"{sign}{root}".removeprefix("+")
    if under == 1:
        return top
    return f"({top})/{under}" if rational else f"{top}/{under}"


def gain_text(gain: float, limit: float) -> str:
    """A gain to three digits, or 0 if it is as small as the solver's rounding."""
    return "0" if gain < 1e-4 * limit else f"{float(f'{gain:.3g}'):,.12g}"
