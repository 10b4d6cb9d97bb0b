"""The exact regimes of a 2x2 game: how its equilibria change as one parameter moves.

Between the values at which some comparison flips, each payoff is one ratio of polynomials in the
parameter. So the game is worked out at one value of each stretch, with those ratios carried along.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import total_ordering
from itertools import pairwise
from math import gcd, prod
from typing import Any

import numpy as np
from flint import fmpq_mpoly_ctx, fmpq_poly

from ccq_tui.engine.core.cancel import checkpoint
from ccq_tui.engine.core.errors import InputError
from ccq_tui.engine.core.numbers import as_fraction, decimal_text, exact_text, surd_text
from ccq_tui.engine.table.formulas.evaluation import Undefined, evaluate, exact
from ccq_tui.engine.table.formulas.syntax import read_payoff
from ccq_tui.engine.table.game import MatrixGame, Pair, TableText
from ccq_tui.engine.table.nash import continua, nash_equilibria

MAX_BREAKPOINTS, MAX_DEGREE, _MAX_TERMS = 40, 24, 60
_NO_GAME = "some payoff has no value"


@dataclass(frozen=True, order=True)
class Root:
    """A real root of a polynomial. If it is not `rational`, its `value` is approximate."""

    value: Fraction
    rational: bool = field(compare=False)
    text: str = field(compare=False)

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True)
class Regime:
    """From `low` to `high`, where None is no bound. `closed` says which ends are included."""

    parameter: str
    low: Root | None
    high: Root | None
    closed: tuple[bool, bool]
    equilibria: str

    @property
    def condition(self) -> str:
        name, (above, below) = self.parameter, ("≤" if x else "<" for x in self.closed)
        if self.low and self.high:
            between = f"{self.low} {above} {name} {below} {self.high}"
            return f"{name} = {self.low}" if self.low == self.high else between
        if self.low:
            return f"{name} {'≥' if self.closed[0] else '>'} {self.low}"
        return f"{name} {below} {self.high}" if self.high else f"Any {name}"

    def __repr__(self) -> str:
        return f"{self.condition}: {self.equilibria}."


def regimes(game: MatrixGame, name: str) -> tuple[Regime, ...]:
    """The regimes in rising order of the parameter. Every value lies in one of them."""
    breakpoints: set[Root] = set()
    while True:
        bounds = list(pairwise([None, *sorted(breakpoints), None]))
        stretches = [_Stretch(game, name, _inside(*ends), breakpoints) for ends in bounds]
        if len(breakpoints) == len(bounds) - 1:
            break
        if len(breakpoints) > MAX_BREAKPOINTS:
            raise InputError(f"Its payoffs turn at more than {MAX_BREAKPOINTS} values of {name}.")
    found: list[Regime] = []

    def add(regime: Regime) -> None:
        if found and found[-1].equilibria == regime.equilibria:
            last = found.pop()
            regime = replace(regime, low=last.low, closed=(last.closed[0], regime.closed[1]))
        found.append(regime)

    for place, (low, high) in enumerate(bounds):
        if low:
            text = (point := _Stretch(game, name, low.value, set())).text(low.value)
            beside = (x for x in stretches[place - 1 : place + 1] if x.text(low.value) == text)
            alike = next((x.text() for x in beside), text if low.rational else point.text())
            add(Regime(name, low, low, (True, True), alike))
        add(Regime(name, low, high, (False, False), stretches[place].text()))
    return tuple(found)


def mixed_formula(game: MatrixGame) -> dict[str, list[str]] | None:
    """A completely mixed equilibrium's chances and payoffs, in all the parameters."""
    with suppress(InputError):  # A cell switches at these values, or a formula is too long.
        if (sheet := game.sheet) and sheet.cells and (names := sheet.names):
            paid = _paid(sheet, {name: sheet.values[name] for name in names}, None)
            found = dict[str, list[str]](row=[], column=[], payoffs=[])
            for other, ((a, b), (c, d)) in {"column": paid[..., 0], "row": paid[..., 1].T}.items():
                if (a - c).value() * (b - d).value() >= 0:
                    return None
                first = (d - b) / (a - c + d - b)  # The other's chance that leaves it indifferent.
                found[other] += first.text(*names), (1 - first).text(*names)
                found["payoffs"].append((b + first * (a - b)).text(*names))
            return found
    return None


def _paid(sheet: TableText, letters: dict[str, Fraction], breakpoints: set[Root] | None) -> Any:
    """Ratios in these parameters, by row, column and player."""
    ring, at = fmpq_mpoly_ctx.get(("v", len(letters))), exact(*letters.values())
    ratios = [Ratio(x, ring.constant(1), at, breakpoints) for x in ring.gens()]
    scope = {other: exact(value) for other, value in sheet.values.items()}
    scope |= {name: np.array([x], dtype=object) for name, x in zip(letters, ratios)}

    def payoff(text: str) -> Ratio:
        read = read_payoff(text)
        (value,) = exact(read) if isinstance(read, Fraction) else evaluate(read, scope)
        return ratios[0].like(value)

    return np.array([[list(map(payoff, cell)) for cell in line] for line in sheet.cells])


def _inside(low: Root | None, high: Root | None) -> Fraction:
    if low and high:
        return (low.value + high.value) / 2
    return low.value + 1 if low else high.value - 1 if high else Fraction(1)


class _Stretch:
    """The game at one value. The values at which it could change are added to `breakpoints`."""

    def __init__(self, game: MatrixGame, name: str, at: Fraction, breakpoints: set[Root]) -> None:
        checkpoint()
        assert game.sheet
        self.name, self.game = name, None
        try:
            paid = _paid(game.sheet, {name: at}, breakpoints)
        except Undefined:
            return
        # What each player's first strategy gains over its second, against each of the other's.
        self.leads = paid[0, :, 0] - paid[1, :, 0], paid[:, 0, 1] - paid[:, 1, 1]
        (a, b), (c, d) = ([lead.evaluate() for lead in own] for own in self.leads)
        zero = Fraction()
        same_replies = ((a, b), (zero, zero)), ((c, zero), (d, zero))
        self.game = MatrixGame(same_replies, game.labels, game.players)

    def text(self, at: Fraction | None = None) -> str:
        """The equilibria in words, with chances as formulas, or as numbers `at` one value."""

        def chance(player: int, p: Fraction) -> str:
            if p in (0, 1):
                return str(p)
            first, second = self.leads[1 - player]
            mix = second / (second - first)
            return mix.text(self.name) if at is None else exact_text(mix.value(at))

        try:
            return _described(self.game, chance) if self.game else _NO_GAME
        except ZeroDivisionError:
            return ""


def _described(game: MatrixGame, chance: Callable[[int, Fraction], str]) -> str:
    equilibria = nash_equilibria(game)
    boxes = continua(equilibria)
    points = [((x.row[0],) * 2, (x.column[0],) * 2) for x in equilibria]
    alone = [(p, q) for p, q in points if not any(p[0] in x and q[0] in y for x, y in boxes)]

    def plays(player: int, span: Pair) -> str:
        (first, second), (low, high) = game.names(player), (chance(player, p) for p in span)
        if span[0] == span[1]:
            return {"1": first, "0": second}.get(low, f"{first} with chance {low}")
        some = f"{first} with any chance from {low} to {high}"
        return "anything" if span[1] - span[0] == 1 else some

    def both(p: Pair, q: Pair) -> str:
        row, column = plays(0, p), plays(1, q)
        if row == column:
            return f"both {row}"
        if {*p, *q} <= {0, 1} and p[0] == p[1] and q[0] == q[1]:
            return f"({row}, {column})"
        return f"{game.player(0)} plays {row} and {game.player(1)} {column}"

    return ", or ".join(both(*box) for box in (*alone, *boxes))


@total_ordering
class Ratio:
    """A rational function of the parameters, which compares as its value `at` one point.

    With one parameter, each comparison adds to `breakpoints` the values at which its result could
    change. Without `breakpoints`, a comparison that is about to change is refused.
    """

    def __init__(self, top: Any, bottom: Any, at: Any, breakpoints: set[Root] | None) -> None:
        if any(x.total_degree() > MAX_DEGREE or len(x) > _MAX_TERMS for x in (top, bottom)):
            raise InputError(f"Exact regimes are found for powers up to {MAX_DEGREE}.")
        common = top.gcd(bottom)
        self.top, self.bottom = top / common, bottom / common
        self.at, self.breakpoints = at, breakpoints

    def like(self, other: Any) -> Ratio:
        constant = self.top.context().constant
        return other if isinstance(other, Ratio) else self._new(constant(other), constant(1))

    def _new(self, top: Any, bottom: Any) -> Ratio:
        return Ratio(top, bottom, self.at, self.breakpoints)

    def value(self, at: Fraction | None = None) -> Fraction:
        point = self.at if at is None else exact(at)
        return as_fraction(self.top(*point) / self.bottom(*point))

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
        base = self._new(self.bottom, self.top) if power < 0 else self
        return prod([base] * abs(power), start=self.like(1))  # Each step checks the size.

    def __abs__(self) -> Ratio:
        return -self if self < 0 else self

    def evaluate(self) -> Fraction:
        """The value at `at`, recording zeros and poles as breakpoints."""
        if self.breakpoints is None:
            if self.top and not self.value():
                raise InputError("A comparison changes at these values.")
            return self.value()
        roots = list(_roots(self.top))
        self.breakpoints.update(roots, _roots(self.bottom))
        # At an irrational root `at` is only close, and the value must still be 0.
        return Fraction() if as_fraction(*self.at) in (x.value for x in roots) else self.value()

    def __lt__(self, other: Any) -> bool:
        return (self - self.like(other)).evaluate() < 0

    def __eq__(self, other: Any) -> bool:
        return (self - self.like(other)).evaluate() == 0

    def height_bits(self) -> int:
        return int(max(x.height_bits() for x in (*self.top.coeffs(), *self.bottom.coeffs())))

    def floor(self) -> Any:
        raise InputError("Exact regimes need a parameter that is not in a power or a floor.")

    q = property(floor)

    def text(self, *names: str) -> str:
        """Such as `(3C - 2)/(C + 1)`."""
        numbers = [*self.top.coeffs(), *self.bottom.coeffs()]
        scale = prod(int(x.q) for x in numbers)
        # Of the two ways to sign it, the one in which the lower line is positive here.
        unit = gcd(*(int(x * scale) for x in numbers)) * (1 if self.bottom(*self.at) > 0 else -1)
        above, below = (_polynomial(x * scale / unit, names) for x in (self.top, self.bottom))
        if below == "1":
            return above
        alone = below.isdecimal() or below in names
        return f"{f'({above})' if ' ' in above else above}/{below if alone else f'({below})'}"


def _polynomial(polynomial: Any, names: tuple[str, ...]) -> str:
    parts = []
    for powers, x in sorted(polynomial.terms(), key=lambda term: term[1] < 0):
        used = [(name, power) for name, power in zip(names, powers) if power]
        factor = "" if abs(x) == 1 and used else f"{abs(x)}{'*' if used and used[0][0][1:] else ''}"
        variables = "*".join(f"{name}^{power}" if power > 1 else name for name, power in used)
        parts.append(f"{'-' if x < 0 else '+'} {factor}{variables}")
    text = " ".join(parts)
    return text[2:] if text[:1] == "+" else text.replace("- ", "-", 1) or "0"


def _roots(polynomial: Any) -> Iterator[Root]:
    dense = fmpq_poly([polynomial[n,] for n in range(polynomial.total_degree() + 1)])
    for factor, _ in dense.numer().factor()[1] if dense.degree() > 0 else ():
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
    middle, times = Fraction(-b, 2 * a), Fraction(outside, 2 * a)
    return surd_text(middle, times if near > middle else -times, inside)
