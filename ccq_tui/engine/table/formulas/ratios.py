"""Ratios of polynomials in one parameter, and the values at which they change sign."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from functools import total_ordering
from math import gcd
from typing import Any

from flint import fmpq, fmpq_poly

from ccq_tui.engine.core.errors import InputError
from ccq_tui.engine.core.numbers import decimal_text, exact_text
from ccq_tui.engine.table.formulas.evaluation import as_fraction, exact

MAX_DEGREE = 24
_NO_RATIO = "Exact regimes need a parameter that is not in a power or a floor."


@dataclass(frozen=True, order=True)
class Root:
    """A real root of a polynomial. If it is not `rational`, its `value` is approximate."""

    value: Fraction
    rational: bool = field(compare=False)
    text: str = field(compare=False)

    def __str__(self) -> str:
        return self.text


@total_ordering
class Ratio:
    """A rational function of the parameter, which compares as its value `at` one point.

    Each comparison adds to `breakpoints` the values at which its result could change.
    """

    def __init__(self, top: Any, bottom: Any, at: Any, breakpoints: set[Root]) -> None:
        top, bottom = fmpq_poly(top), fmpq_poly(bottom)
        if max(top.degree(), bottom.degree()) > MAX_DEGREE:
            raise InputError(f"Exact regimes are found for powers up to {MAX_DEGREE}.")
        common = top.gcd(bottom)
        self.top, self.bottom = top // common, bottom // common
        self.at, self.breakpoints = at, breakpoints

    def like(self, other: Any) -> Ratio:
        return other if isinstance(other, Ratio) else self._new([other], [1])

    def _new(self, top: Any, bottom: Any) -> Ratio:
        return Ratio(top, bottom, self.at, self.breakpoints)

    def value(self, at: Fraction | None = None) -> Fraction:
        point = self.at if at is None else exact(at)[0]
        return as_fraction(self.top(point) / self.bottom(point))

    def __add__(self, other: Any) -> Ratio:
        x = self.like(other)
        return self._new(self.top * x.bottom + x.top * self.bottom, self.bottom * x.bottom)

    def __mul__(self, other: Any) -> Ratio:
        x = self.like(other)
        return self._new(self.top * x.top, self.bottom * x.bottom)

    __radd__, __rmul__ = __add__, __mul__

    def __neg__(self) -> Ratio:
        return self * -1

    def __sub__(self, other: Any) -> Ratio:
        return self + -self.like(other)

    def __rsub__(self, other: Any) -> Ratio:
        return self.like(other) - self

    def __truediv__(self, other: Any) -> Ratio:
        return self * self.like(other) ** -1

    def __rtruediv__(self, other: Any) -> Ratio:
        return self.like(other) / self

    def __pow__(self, power: int) -> Ratio:
        top, bottom = (self.bottom, self.top) if power < 0 else (self.top, self.bottom)
        return self._new(top ** abs(power), bottom ** abs(power))

    def __abs__(self) -> Ratio:
        return -self if self < 0 else self

    def evaluate(self) -> Fraction:
        """The value at `at`, recording zeros and poles as breakpoints."""
        roots = list(_roots(self.top))
        self.breakpoints.update(roots, _roots(self.bottom))
        # At an irrational root `at` is only close, and the value must still be 0.
        return Fraction() if as_fraction(self.at) in (x.value for x in roots) else self.value()

    def __lt__(self, other: Any) -> bool:
        return (self - self.like(other)).evaluate() < 0

    def __eq__(self, other: Any) -> bool:
        return (self - self.like(other)).evaluate() == 0

    def height_bits(self) -> int:
        return int(max(x.height_bits() for x in (*self.top.coeffs(), *self.bottom.coeffs())))

    def floor(self) -> Any:
        raise InputError(_NO_RATIO)

    q = property(floor)

    def text(self, name: str) -> str:
        """Such as `(3C - 2)/(C + 1)`."""
        scale = self.top.denom() * self.bottom.denom()
        top, bottom = ([int(x.p) for x in (y * scale).coeffs()] for y in (self.top, self.bottom))
        # Of the two ways to sign it, the one in which the lower line is positive here.
        unit = gcd(*top, *bottom) * (1 if self.bottom(self.at) > fmpq(0) else -1)
        above, below = (_polynomial([x // unit for x in side], name) for side in (top, bottom))
        if below == "1":
            return above
        alone = below.isdecimal() or below == name
        return f"{f'({above})' if ' ' in above else above}/{below if alone else f'({below})'}"


def _polynomial(coefficients: list[int], name: str) -> str:
    terms = [(x, power) for power, x in enumerate(coefficients) if x][::-1]
    parts = []
    for x, power in sorted(terms, key=lambda term: term[0] < 0):
        factor = "" if abs(x) == 1 and power else f"{abs(x)}{'*' if power and name[1:] else ''}"
        variable = f"{name}^{power}" if power > 1 else name if power else ""
        parts.append(f"{'-' if x < 0 else '+'} {factor}{variable}")
    text = " ".join(parts)
    return text[2:] if text[:1] == "+" else text.replace("- ", "-", 1) or "0"


def _roots(polynomial: Any) -> Iterator[Root]:
    for factor, _ in polynomial.numer().factor()[1] if polynomial.degree() > 0 else ():
        coefficients = list(map(int, factor.coeffs()))
        if len(coefficients) == 2:
            value = Fraction(-coefficients[0], coefficients[1])
            yield Root(value, True, exact_text(value))
            continue
        for root in (x.real for x, _ in factor.complex_roots() if x.imag == 0):
            digits, power = map(int, root.mid().man_exp())
            near = digits * Fraction(2) ** power
            text = _surd(coefficients, near) if len(coefficients) == 3 else ""
            yield Root(near, False, text or f"≈{decimal_text(near, 6)}")


def _surd(coefficients: list[int], near: Fraction) -> str:
    """The root of ax² + bx + c that is near a value, such as `(1 + √5)/2`."""
    c, b, a = coefficients
    inside, outside = b * b - 4 * a * c, 1
    for n in range(2, 1000):
        while inside % (n * n) == 0:
            inside, outside = inside // (n * n), outside * n
    unit, above = gcd(b, outside, 2 * a), near > Fraction(-b, 2 * a)
    surd = f"{outside // unit if outside > unit else ''}√{inside}"
    top = f"{-b // unit} {'+' if above else '-'} {surd}" if b else surd if above else f"-{surd}"
    return top if 2 * a == unit else f"{f'({top})' if b else top}/{2 * a // unit}"
