"""The chances at which a player is indifferent between two choices, by Descartes' rule of signs."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import accumulate, pairwise
from math import lcm

from flint import arb, arb_poly, fmpq, fmpq_poly, fmpz_poly

from ccq_tui.engine.core.cancel import checkpoint
from ccq_tui.engine.core.numbers import as_fraction
from ccq_tui.engine.table.formulas.evaluation import exact

_FACTORED = 60  # the highest degree at which every rational root is sure to be seen as one


def binomial_average(values: Sequence[Fraction]) -> fmpq_poly:
    """The average of `values[k]` as a polynomial in p, if k counts successes of chance p."""
    trials, scale = len(values) - 1, lcm(*(x.denominator for x in values))
    ways = accumulate(range(trials), lambda last, k: last * (trials - k) // (k + 1), initial=1)
    weighted = [n * int(x * scale) for n, x in zip(ways, values)]
    return fmpq_poly(_reversed(fmpz_poly(weighted[::-1])(fmpz_poly([-1, 1])), trials), scale)


def inner_roots(polynomial: fmpq_poly) -> Iterator[tuple[Fraction, bool]]:
    """Each root between 0 and 1, and whether it is exact. If not, it is right to 12 digits."""
    whole = polynomial.numer()
    _, factors = whole.factor() if whole.degree() <= _FACTORED else whole.factor_squarefree()
    for factor, _ in factors:
        if factor.degree() > 1:
            yield from _isolated(factor)
        elif 0 < (root := Fraction(-int(factor[0]), int(factor[1]))) < 1:
            yield root, True


def _isolated(polynomial: fmpz_poly) -> Iterator[tuple[Fraction, bool]]:
    """An interval's Bernstein coefficients change sign once for each root, or more by pairs."""
    degree, halve = polynomial.degree(), fmpz_poly([1, 2])
    # An interval's polynomial is in (high - p) / (p - low), so one shift gives that of a half.
    waiting = [(fmpq(0), fmpq(1), _reversed(polynomial, degree)(fmpz_poly([1, 1])))]
    while waiting:
        checkpoint()
        low, high, own = waiting.pop()
        bernstein = own.coeffs()[::-1]
        signs = [x > 0 for x in bernstein if x]
        changes, middle = sum(a != b for a, b in pairwise(signs)), (low + high) / 2
        if changes == 1:
            near = _bisected(arb_poly(bernstein), low, high, signs[0])
            (simple,) = exact(near.limit_denominator(10**6))
            is_root = low < simple < high and polynomial(simple) == 0
            yield as_fraction(simple) if is_root else near, is_root
        elif changes:
            upper = _reversed(_reversed(own, degree)(halve), degree)
            waiting += (low, middle, own(halve)), (middle, high, upper)
            if own(1) == 0:  # at the middle
                yield as_fraction(middle), True


def _bisected(bernstein: arb_poly, start: fmpq, end: fmpq, falls: bool) -> Fraction:
    """With one change of sign, the coefficients hardly cancel, and 53 bits find the root."""
    low, high = start, end
    while (high - low) * 2**53 > min(low, 1 - high):
        middle = (low + high) / 2
        above = bernstein(arb((middle - start) / (end - middle))).mid() > 0
        low, high = (middle, high) if above == falls else (low, middle)
    return as_fraction((low + high) / 2)


def _reversed(polynomial: fmpz_poly, degree: int) -> fmpz_poly:
    return fmpz_poly([polynomial[k] for k in range(degree, -1, -1)])
