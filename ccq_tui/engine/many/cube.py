"""Three players who each mix two strategies, solved exactly: roots, square roots and continua.

Their chances are p, q and r. The line of p is cut where the answer could change. One value is
tried in each piece and at each cut, and the same is then done for q and for r.
"""

from collections.abc import Iterator
from fractions import Fraction
from itertools import pairwise
from math import isqrt, prod
from typing import Any

from flint import fmpq, fmpz

from ccq_tui.engine.core.numbers import as_fraction, surd_text
from ccq_tui.engine.many.game import Chances
from ccq_tui.engine.many.supports import Polynomial, Support


class Surd(float):
    """An irrational number whose exact `text` is known, such as (3 - √5)/2."""

    text: str


def solve_cube(support: Support) -> None:
    first, second, third, *limits = support.polynomials()
    with_p = _without("r", second, _without("q", third, first))
    cuts = [with_p] if with_p else [*_ends("q", third), *_ends("r", second)]
    if not with_p:
        cuts += [_without("r", second, end) for end in _ends("q", first)]
        cuts += [_without("q", third, end) for end in _ends("r", first)]
    for p, p_moves in _trials("p", cuts, with_p):
        for_q, for_r = third.subs({"p": p}), second.subs({"p": p})
        for q, q_moves in _trials("q", [*_ends("r", first), _without("r", for_r, first)], for_q):
            for r, r_moves in _trials("r", [], for_r or first.subs({"q": q})):
                if first(p, q, r):
                    continue
                gains, moves = [x(p, q, r) for x in limits if x], p_moves or q_moves or r_moves
                support.infinite |= moves and all(gain < 0 for gain in gains)
                support.decided &= not (moves and gains)
                if all(gain <= 0 for gain in gains) and not (moves and support.points):
                    support.points.append([(x, 1 - x) for x in map(as_fraction, (p, q, r))])
    for factor, _ in with_p.factor()[1]:
        if factor.total_degree() == 2:
            support.points += _irrational(factor, _ends("q", third), _ends("r", second), limits)


def _ends(name: str, line: Polynomial) -> list[Polynomial]:
    return [line.subs({name: end}) for end in (0, 1)]


def _without(name: str, one: Polynomial, other: Polynomial) -> Polynomial:
    """Eliminate one chance from two equations, in each of which it is linear."""
    (a, b), (c, d) = _ends(name, one), _ends(name, other)
    return a * d - b * c


def _trials(name: str, cuts: list[Polynomial], equation: Polynomial) -> list[tuple[Any, bool]]:
    """Rational chances that solve the equation, and whether each stands for a whole piece."""
    factors = [x for cut in ([equation] if equation else cuts) for x, _ in cut.factor()[1]]
    lines = [_ends(name, x) for x in factors if x.total_degree() == 1]
    roots = sorted({x for a, b in lines if 0 < (x := (a / (a - b))(0, 0, 0)) < 1})
    pieces = [] if equation else [(a + b) / 2 for a, b in pairwise([fmpq(0), *roots, fmpq(1)])]
    return [(x, True) for x in pieces] + [(x, False) for x in roots]


def _irrational(
    quadratic: Polynomial,
    for_q: list[Polynomial],
    for_r: list[Polynomial],
    limits: list[Polynomial],
) -> Iterator[list[Chances]]:
    """The equilibria at a quadratic's roots. There, any polynomial equals a line in p."""
    a, b, c = (as_fraction(quadratic[power, 0, 0]) for power in (2, 1, 0))
    middle, square = -b / (2 * a), (b * b - 4 * a * c) / (4 * a * a)
    chances = [quadratic.context().gen(0)]
    for low, high in (for_q, for_r):
        if low == high or square < 0:
            return
        quotient, rest = divmod(quadratic, low - high)
        chances.append(-low * quotient / rest if rest else low / (low - high))

    def at(root: int, polynomial: Polynomial) -> tuple[Fraction, Fraction]:
        """Its value, as a rational part and a signed square."""
        line = polynomial.compose(*chances) % quadratic
        level, slope = as_fraction(line[0, 0, 0]), as_fraction(line[1, 0, 0])
        return level + slope * middle, root * slope * abs(slope) * square

    mixes = [(x, 1 - x) for x in quadratic.context().gens()]
    for root in (1, -1):
        inside = all(x * abs(x) + y > 0 for x, y in (at(root, z) for mix in mixes for z in mix))
        if inside and all(x * abs(x) + y <= 0 for x, y in (at(root, z) for z in limits)):
            yield [tuple(_surd(*at(root, chance)) for chance in mix) for mix in mixes]


def _surd(rational: Fraction, square: Fraction) -> Fraction | Surd:
    """`rational + √square` or, if `square` is negative, `rational - √-square`."""
    if not square:
        return rational
    inside = abs(square.numerator) * square.denominator
    outside = prod(int(x) ** (n // 2) for x, n in fmpz(inside).factor_smooth(12))
    inside //= outside**2
    times = Fraction(outside if square > 0 else -outside, square.denominator)
    scale = 2 ** (64 + 2 * inside.bit_length())
    number = Surd(rational + times * Fraction(isqrt(inside * scale**2), scale))
    number.text = surd_text(rational, times, inside)
    return number
