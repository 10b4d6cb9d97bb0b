"""The exact regimes of a 2x2 game: how its equilibria change as one parameter moves.

Between the values at which some comparison flips, each payoff is one ratio of polynomials in the
parameter. So the game is worked out at one value of each stretch, with those ratios carried along.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import pairwise

import numpy as np

from ccq_tui.engine.core.cancel import checkpoint
from ccq_tui.engine.core.errors import InputError
from ccq_tui.engine.core.numbers import exact_text
from ccq_tui.engine.table.formulas.evaluation import Undefined, evaluate, exact
from ccq_tui.engine.table.formulas.ratios import Ratio, Root
from ccq_tui.engine.table.formulas.sheet import Sheet, read_payoff
from ccq_tui.engine.table.game import MatrixGame, Pair
from ccq_tui.engine.table.nash import nash_equilibria
from ccq_tui.engine.table.two_by_two import continua

MAX_BREAKPOINTS = 40
_NO_GAME = "some payoff has no value"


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


def regimes(sheet: Sheet, name: str) -> tuple[Regime, ...]:
    """The regimes in rising order of the parameter. Every value lies in one of them."""
    breakpoints: set[Root] = set()
    while True:
        bounds = list(pairwise([None, *sorted(breakpoints), None]))
        stretches = [_Stretch(sheet, name, _inside(*ends), breakpoints) for ends in bounds]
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
            text = (point := _Stretch(sheet, name, low.value, set())).text(low.value)
            beside = (x for x in stretches[place - 1 : place + 1] if x.text(low.value) == text)
            alike = next((x.text() for x in beside), text if low.rational else point.text())
            add(Regime(name, low, low, (True, True), alike))
        add(Regime(name, low, high, (False, False), stretches[place].text()))
    return tuple(found)


def _inside(low: Root | None, high: Root | None) -> Fraction:
    if low and high:
        return (low.value + high.value) / 2
    return low.value + 1 if low else high.value - 1 if high else Fraction(1)


class _Stretch:
    """The game at one value. The values at which it could change are added to `breakpoints`."""

    def __init__(self, sheet: Sheet, name: str, at: Fraction, breakpoints: set[Root]) -> None:
        checkpoint()
        self.name, self.game, parameter = name, None, Ratio([0, 1], [1], exact(at)[0], breakpoints)
        scope = {other: exact(value) for other, value in sheet.values.items()}
        scope[name] = np.array([parameter], dtype=object)

        def payoff(text: str) -> Ratio:
            read = read_payoff(text)
            (value,) = exact(read) if isinstance(read, Fraction) else evaluate(read, scope)
            return parameter.like(value)

        try:
            paid = np.array([[list(map(payoff, cell)) for cell in line] for line in sheet.cells])
        except Undefined:
            return
        # What each player's first strategy gains over its second, against each of the other's.
        self.leads = paid[0, :, 0] - paid[1, :, 0], paid[:, 0, 1] - paid[:, 1, 1]
        (a, b), (c, d) = ([lead.evaluate() for lead in own] for own in self.leads)
        zero = Fraction()
        same_replies = ((a, b), (zero, zero)), ((c, zero), (d, zero))
        self.game = MatrixGame(same_replies, sheet.labels, sheet.players)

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
