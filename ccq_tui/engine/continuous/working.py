"""An equilibrium's first-order conditions, solved again with the parameters kept as letters."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import groupby
from math import prod
from typing import Any

lazy import sympy

from ccq_tui.engine.continuous.game import ContinuousGame, NotCovered
from ccq_tui.engine.continuous.pieces import Expansion
from ccq_tui.engine.continuous.regions import Condition, Polynomial
from ccq_tui.engine.core.cancel import checkpoint
from ccq_tui.engine.table.formulas.ranges import Range

MAX_WORKED, _MAX_TERMS = 10, 20_000  # choosers, and the terms of an expression multiplied out
_MAX_LETTERS = 30  # choosers, times the parameters that multiply a choice in their conditions


@dataclass(frozen=True)
class Working:
    """`steps` and `replies` start with the last to move. The rest is empty without a formula.

    The formulas meet every first-order condition wherever the `conditions` hold. If that is
    `sufficient`, as it is with no turns or kinks, they are an equilibrium there.
    """

    steps: list[str] = field(default_factory=list)
    replies: dict[str, str] = field(default_factory=dict)
    choices: dict[str, str] = field(default_factory=dict)
    payoffs: list[str] = field(default_factory=list)
    conditions: list[str] = field(default_factory=list)
    sufficient: bool = False


def working(game: ContinuousGame, choices: tuple[Fraction, ...], sufficient: bool) -> Working:
    """With the parameters' values in their place, if the formulas would be too long."""
    for letters in (game.rule.names, []) if len(game.choosers) <= MAX_WORKED else ():
        with suppress(NotCovered):
            return _Algebra(game, choices, letters).solve(Working(sufficient=sufficient))
    return Working()


class _Algebra(Expansion):
    """It follows only the piece of each payoff that applies at the equilibrium."""

    def __init__(self, game: ContinuousGame, choices: tuple[Fraction, ...], letters: list[str]):
        super().__init__(game, game.choosers)
        here = {chooser.name: x for chooser, x in zip(self.choosers, choices)}
        here |= {"sum(others)": sum(choices[1:], Fraction())} if game.rule.headcount else {}
        self.variables, self.letters = [sympy.Symbol(name) for name in here], letters
        self.parameters |= {name: sympy.Symbol(name) for name in letters}
        self.here = {sympy.Symbol(x): self.constant(v) for x, v in {**game.values, **here}.items()}

    def constant(self, value: Fraction | int) -> Polynomial:
        return sympy.Rational(value.numerator, value.denominator)

    def degree(self, value: Polynomial) -> int:
        """The search has made its checks, so only the length is left to check."""
        if _terms(value) > _MAX_TERMS:
            raise NotCovered
        return 0

    def may_hold(self, condition: Condition) -> bool:
        margin = condition.margin.xreplace(self.here)
        return bool(margin > 0 if condition.strict else margin >= 0)

    def outcome(self, draw: Range, value: Fraction) -> tuple[Polynomial, Polynomial]:
        if not set(draw.names) & set(self.letters):
            return super().outcome(draw, value)
        values = list(self.game.odds[draw.name])
        if not draw.listed or len(values) < len(draw.parts):
            raise NotCovered
        n, even = values.index(value), self.constant(Fraction(1, len(values)))
        return self.plain(draw.parts[n]), self.plain(draw.chances[n]) if draw.chances else even

    def solve(self, found: Working) -> Working:
        rule, known, needs = self.game.rule, dict[Any, Any](), list[Condition]()
        pieces = [self.payoff(n)[0] for n in range(len(self.choosers))]
        for _, members in groupby(range(len(pieces))[::-1], lambda n: self.choosers[n].stage):
            stage, equations, later = sorted(members), [], list(needs)
            for n in stage:
                low, high = map(self.plain, rule.ranges[self.choosers[n].seat].parts)
                own, paid = self.variables[n], pieces[n].value.xreplace(known)
                inside = [Condition(own - low), Condition(high - own), *pieces[n].conditions]
                walls = [margin.xreplace(known) for margin, _ in inside + later]
                needs += inside
                equations.append(self._step(n, paid, walls, needs, found))
            if None in equations:
                return found
            unknowns = [self.variables[n] for n in stage]
            if rule.headcount:
                known = {self.variables[1]: (self.plain(rule.headcount) - 1) * unknowns[0]}
            equations = [x.xreplace(known) for x in equations]
            used = {s for x in equations for own in unknowns for s in x.diff(own).free_symbols}
            if len(used) * len(stage) > _MAX_LETTERS:
                raise NotCovered
            solved = dict(zip(unknowns, next(iter(sympy.linsolve(equations, unknowns)), ())))
            if not solved or any(x.has(*unknowns) for x in solved.values()):
                return found
            if any(x.xreplace(self.here) != self.here[own] for own, x in solved.items()):
                return found  # The equations are singular at just these values.
            known = {own: x.xreplace(solved) for own, x in known.items()} | solved
        if self.letters:
            choices = self.variables[: len(pieces)]
            found.choices.update({x.name: self.text(known[x]) for x in choices})
            for seat in range(len(rule.ranges)):
                paid = sum(x.value for x, y in zip(pieces, self.choosers) if y.seat == seat)
                found.payoffs.append(self.text(sympy.Add(paid).xreplace(known)))
            needs = [Condition(margin.xreplace(known), strict) for margin, strict in needs]
            found.conditions.extend(self._inequalities(needs))
        return found

    def _step(
        self, number: int, paid: Any, walls: list[Any], needs: list[Condition], found: Working
    ) -> Any:
        """The equation that settles one choice. This adds to what it `needs`, and to `found`."""
        own, chooser = self.variables[number], self.choosers[number]
        chance = sum(
            prod(self.outcome(*pair)[1] for pair in zip(self.game.rule.draws, state))
            for state in chooser.states
        )
        lead = f"{own} {'earns on average' if len(chooser.states) > 1 else 'earns'}"
        lead = f"{lead} {self.text(paid := paid / chance)}"
        slope = sympy.expand(sympy.cancel(paid.diff(own)))
        bend, rate = slope.diff(own), slope.xreplace(self.here)
        lead += f". The slope of that in {own} is {_sum(slope)}"
        if curved := bend.xreplace(self.here) < 0 and (found.sufficient or not rate):
            found.replies[own.name] = self.text(own - slope / bend)
        if bend.xreplace(self.here) <= 0:
            needs.append(Condition(-bend))
        if not rate:
            end = f"at {own} = {found.replies[own.name]}" if curved else "here"
            found.steps.append(f"{lead}, which is 0 {end}.")
            return slope
        needs.append(Condition(slope * sympy.sign(rate)))
        lead += f", which is {rate} here. It would go {'higher' if rate > 0 else 'lower'}, but"
        for wall in (wall for wall in walls if not wall.xreplace(self.here)):
            if wall.diff(own).xreplace(self.here) * rate < 0:
                limit = self.text(own - wall / wall.diff(own))
                found.steps.append(f"{lead} meets a corner at {own} = {limit}.")
                return wall
        found.steps.append(f"{lead} a later player would then switch to another reply.")
        return None

    def _factors(self, value: Any) -> tuple[Any, list[tuple[Any, int]]]:
        """A number, and powers of factors. No factor is negative at the present values."""
        checkpoint()
        self.degree(value)
        scale, rest = sympy.factor(value).as_coeff_Mul()
        factors = []
        for base, power in (x.as_base_exp() for x in sympy.Mul.make_args(rest) if x != 1):
            level = base.xreplace(self.here)
            sign = -1 if level < 0 or (not level and scale < 0 and power % 2) else 1
            scale *= sign**power
            factors.append((sign * base, power))
        return scale, factors

    def text(self, value: Any) -> str:
        scale, factors = self._factors(value)
        for n, (factor, power) in enumerate(factors):
            if scale < 0 and power == 1 and factor.is_Add:
                scale, factors[n] = -scale, (-factor, 1)
        if scale == 1 and [power for _, power in factors] == [1]:
            return _sum(factors[0][0])
        whole = prod((sympy.Symbol(f"({_sum(x)})") if x.is_Add else x) ** k for x, k in factors)
        return str(scale * whole).replace("**", "^")

    def _inequalities(self, needs: list[Condition]) -> Iterator[str]:
        """Each factor of each condition keeps its sign."""
        strictly: dict[Any, bool] = {}
        for margin, strict in needs:
            scale, factors = self._factors(margin)
            if scale < 0:  # It is minus a square, so it holds only at these very values.
                raise NotCovered
            for factor, power in factors:
                if strict or power < 0 or power % 2:
                    strictly[factor] = strictly.get(factor, False) or strict or power < 0
        headcount = self.game.rule.headcount
        two_up = {self.plain(headcount): 2 + sympy.Dummy(nonnegative=True)} if headcount else {}
        for factor, strict in strictly.items():
            if not factor.xreplace(two_up).expand().is_positive:
                terms = sympy.Add.make_args(factor)
                more = sum(x for x in terms if not x.could_extract_minus_sign())
                yield f"{_sum(more)} {'>' if strict else '≥'} {_sum(more - factor)}"


def _sum(value: Any) -> str:
    """With the positive terms first, as in `100 - c`."""
    terms = sorted(sympy.Add(value).as_ordered_terms(), key=lambda x: x.could_extract_minus_sign())
    return " + ".join(map(str, terms)).replace("+ -", "- ").replace("**", "^")


def _terms(value: Any) -> int:
    """A bound on the number of terms once it is multiplied out. A long number counts for many."""
    if value.is_Rational:
        return int(1 + (max(abs(value.p), value.q).bit_length() // 64) ** 4)
    if value.is_Pow:
        return int(_terms(value.base) ** min(abs(value.exp), 20))
    return sum(map(_terms, value.args)) if value.is_Add else prod(map(_terms, value.args))
