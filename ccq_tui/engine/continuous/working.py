"""An equilibrium's first-order conditions, solved again with the parameters kept as letters."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from fractions import Fraction
from itertools import combinations, groupby
from math import prod
from typing import Any

lazy import sympy

from ccq_tui.engine.continuous.equilibria import Search
from ccq_tui.engine.continuous.expressions import always_holds, implied, sum_text, term_bound
from ccq_tui.engine.continuous.game import ContinuousGame, NotCovered, PlayerType
from ccq_tui.engine.continuous.pieces import Expansion, Piece
from ccq_tui.engine.continuous.regions import Condition, Polynomial
from ccq_tui.engine.core.cancel import checkpoint
from ccq_tui.engine.core.numbers import as_fraction
from ccq_tui.engine.core.text import listed
from ccq_tui.engine.table.formulas.evaluation import exact
from ccq_tui.engine.table.formulas.ranges import Range
from ccq_tui.engine.table.game import Mix

MAX_WORKED, _MAX_TERMS = 10, 20_000  # choosers, and the terms of an expression multiplied out
_MAX_LETTERS = 30  # choosers, times the parameters that multiply a choice in their conditions
_MAX_COMPARED = 5  # separate values of one choice, each of which is worked to the end of the game


@dataclass(frozen=True)
class Working:
    """`steps` and `replies` start with the last to move. The rest is empty without a formula.

    A step has each of its formulas between backticks.
    The formulas meet every first-order condition wherever the `conditions` hold. If that is
    `sufficient`, as it is with no turns or kinks, they are an equilibrium there.
    """

    steps: list[str] = field(default_factory=list)
    replies: dict[str, str] = field(default_factory=dict)
    choices: dict[str, str] = field(default_factory=dict)
    payoffs: list[str] = field(default_factory=list)
    conditions: list[str] = field(default_factory=list)
    sufficient: bool = False
    total: str = ""  # of an optimum


def working(game: ContinuousGame, choices: Mix, sufficient: bool, planner: bool) -> Working:
    """With the parameters' values in their place, if the formulas would be too long."""
    for letters in (game.rule.names, []) if len(game.choosers) <= MAX_WORKED else ():
        with suppress(NotCovered):
            algebra = _Algebra(Search(game, game.choosers), choices, letters, planner)
            return algebra.solve(Working(sufficient=sufficient))
    return Working()


class _Algebra(Expansion):
    """It follows only the piece of each payoff that applies at the equilibrium.

    `known` has the choices that are solved so far, and `needs` the conditions on which they rest.
    """

    def __init__(self, search: Search, choices: Mix, letters: list[str], planner: bool = False):
        super().__init__(game := search.game, game.choosers)
        here = {chooser.name: x for chooser, x in zip(self.choosers, choices)}
        here |= {"sum(others)": sum(choices[1:], Fraction())} if game.rule.headcount else {}
        self.variables, self.letters = [sympy.Symbol(name) for name in here], letters
        self.parameters |= {name: sympy.Symbol(name) for name in letters}
        self.here = {sympy.Symbol(x): self.constant(v) for x, v in {**game.values, **here}.items()}
        self.search, self.choices, self.planner = search, choices, planner
        self.idle, self.aside = search.idle(choices), dict[Any, Any]()
        self.known, self.needs = dict[Any, Any](), list[Condition]()
        self.case = {n: choices[n] for n in (*game.finite, *self.idle)}
        if any(not x.real and set(x.names) & set(letters) for x in game.rule.ranges):
            raise NotCovered

    def constant(self, value: Fraction | int) -> Polynomial:
        return sympy.Rational(value.numerator, value.denominator)

    def degree(self, value: Polynomial) -> int:
        """The search has made its checks, so only the length is left to check."""
        if term_bound(value) > _MAX_TERMS:
            raise NotCovered
        return 0

    def may_hold(self, condition: Condition) -> bool:
        margin = condition.margin.xreplace(self.here) or self._drift(condition.margin)
        return bool(margin > 0 if condition.strict else margin >= 0)

    def _drift(self, value: Any) -> Any:
        """How fast it changes as the choices move `aside`."""
        return sum(value.diff(x).xreplace(self.here) * rate for x, rate in self.aside.items())

    def outcome(self, draw: Range, value: Fraction) -> tuple[Polynomial, Polynomial]:
        if not set(draw.names) & set(self.letters):
            return super().outcome(draw, value)
        values = list(self.game.odds[draw.name])
        if not draw.listed or len(values) < len(draw.parts):
            raise NotCovered
        n, even = values.index(value), self.constant(Fraction(1, len(values)))
        return self.plain(draw.parts[n]), self.plain(draw.chances[n]) if draw.chances else even

    def _piece(self, number: int) -> Piece:
        """What a chooser makes as large as it can, given the later choices."""
        numbers = [n for own in self.game.earners for n in own] if self.planner else [number]
        (value, conditions), rule = self.payoff(numbers, self.case)[0], self.game.rule
        if self.planner:
            value *= self.plain(rule.headcount) if rule.headcount else 1
        else:
            odds = (zip(rule.draws, state) for state in self.choosers[number].states)
            value /= sum(prod(self.outcome(*pair)[1] for pair in pairs) for pairs in odds)
        return Piece(value.xreplace(self.known), conditions)

    def solve(self, found: Working) -> Working:
        solved = self._backwards(found, 0)
        known, headcount = self.known, self.game.rule.headcount
        free = {self.variables[n]: x for n, x in enumerate(self.choosers) if n not in self.case}
        if solved and not self.planner and (later := [x for x in free if free[x].stage]):
            found.steps.append(f"Substituting back gives {self._equalities(known, later)}.")
        if places := listed([self._place(chooser, own) for own, chooser in free.items()]):
            found.steps.append(f"Check the corners: {places}.")
        if not (solved and self.letters):
            return found
        for n in (n for n in range(len(self.choosers)) if n not in self.idle):
            found.choices[self.choosers[n].name] = self.text(known[self.variables[n]])
        paid = [self.payoff(own, self.case)[0].value.xreplace(known) for own in self.game.earners]
        found.payoffs.extend(map(self.text, paid))
        needs = [Condition(margin.xreplace(known), strict) for margin, strict in self.needs]
        found.conditions.extend(self._inequalities(needs))
        total = sum(paid) * (self.plain(headcount) if headcount else 1)
        return replace(found, total=self.text(total)) if self.planner else found

    def _equalities(self, values: dict[Any, Any], names: list[Any]) -> str:
        return listed([f"`{x} = {self.text(values[x])}`" for x in names])

    def _place(self, chooser: PlayerType, own: Any) -> str:
        low, high = chooser.side.values(self.game.values)
        where = f"between {low} and {high}" if low < self.here[own] < high else "at a corner"
        return f"`{own} = {self.here[own]}` is {where}"

    def _backwards(self, found: Working, first: int) -> bool:
        """Whether the choices from the `first` stage on could be solved, starting with the last."""
        numbers = [n for n, x in enumerate(self.choosers) if x.stage >= first][::-1]
        alike, headcount = {}, self.game.rule.headcount
        if headcount:
            alike = {self.variables[1]: (self.plain(headcount) - 1) * self.variables[0]}
        self.known |= alike if self.planner else {}
        for _, members in groupby(numbers, lambda n: self.planner or self.choosers[n].stage):
            stage, later = sorted(members), [x.margin.xreplace(self.known) for x in self.needs]
            unknowns = [self.variables[n] for n in stage]
            equations = [self._equation(n, later, found) for n in stage]
            if None in equations:
                return False
            equations = [x.xreplace(alike) for x in equations]
            used = {s for x in equations for own in unknowns for s in x.diff(own).free_symbols}
            if len(used) * len(stage) > _MAX_LETTERS:
                raise NotCovered
            how = "Solving these together"
            if self.planner and sympy.Tuple(*sympy.linsolve(equations, unknowns)).has(*unknowns):
                how, pairs = "These have many solutions. Sharing evenly", combinations(unknowns, 2)
                equations += [x - y for x, y in pairs if self.here[x] == self.here[y]]
            solved = dict(zip(unknowns, next(iter(sympy.linsolve(equations, unknowns)), ())))
            if not solved or any(x.has(*unknowns) for x in solved.values()):
                return False
            if any(x.xreplace(self.here) != self.here[own] for own, x in solved.items()):
                return False  # The equations are singular at just these values.
            moving = [self.variables[n] for n in stage if n not in self.case]
            if moving and (alike or len(moving) > 1):
                if alike:
                    how = f"If all choose alike, then {self._equalities(alike, [*alike])}. That"
                found.steps.append(f"{how} gives {self._equalities(solved, moving)}.")
            self.known = {x: y.xreplace(solved) for x, y in (self.known | alike).items()} | solved
        return True

    def _aim(self, chooser: PlayerType) -> str:
        """Such as "Ann chooses `x` to maximise its payoff"."""
        if self.planner:
            return f"Choose `{chooser.name}` to maximise the total"
        who = "Each player" if self.game.rule.headcount else self.game.players[chooser.seat]
        who += ", foreseeing what follows," * (chooser.stage < self.choosers[-1].stage)
        aim = "expected payoff" if len(chooser.states) > 1 else "payoff"
        return f"{who.replace('`', "'")} chooses `{chooser.name}` to maximise the {aim}"

    def _equation(self, number: int, later: list[Any], found: Working) -> Any:
        """The one that settles a choice, if any. `later` players' replies rest on those margins."""
        own, chooser = self.variables[number], self.choosers[number]
        if number in self.idle or (self.planner and number in self.case):
            return own - self.here[own]
        (paid, conditions), lead = self._piece(number), self._aim(chooser)
        self.needs += conditions
        if number in self.case:
            return self._among_values(number, paid, lead, found)
        low, high = map(self.plain, chooser.side.parts)
        self.needs += (ends := [Condition(own - low), Condition(high - own)])
        walls = [margin.xreplace(self.known) for margin, _ in (*ends, *conditions)]
        found.steps.append(f"{lead}{', which here is' if conditions else ''} `{self.text(paid)}`.")
        if sides := self._kink(number, paid, walls[:2] + later):
            wall = self._wall(own, walls, 1) or self._wall(own, walls, -1)
            level = f"At `{own} = {self.here[own]}` that is `{paid.xreplace(self.here)}`"
            found.steps.extend([f" {level}, with a kink or a jump.", *sides])
            found.steps.append(f" So the best choice is {self._stop(own, wall)}.")
            return wall
        slope = sympy.expand(sympy.cancel(paid.diff(own)))
        bend, rate = slope.diff(own), slope.xreplace(self.here)
        if curved := bend.xreplace(self.here) < 0 and (found.sufficient or not rate):
            found.replies[own.name] = self.text(own - slope / bend)
        if bend.xreplace(self.here) <= 0:
            self.needs.append(Condition(-bend))
        if not rate:
            best = "best choice" if self.planner or len(self.variables) == 1 else "best reply"
            end = f", so the {best} is `{own} = {found.replies[own.name]}`" if curved else ""
            found.steps.append(f" The first-order condition is `{sum_text(slope)} = 0`{end}.")
            return slope
        self.needs.append(Condition(slope * sympy.sign(rate)))
        wall = (corner := self._wall(own, walls, rate)) or self._wall(own, later, rate)
        limit = "it meets a corner" if corner else "a later player would switch to another reply"
        level = "" if slope.is_number else f", here `{rate}`"
        place = self._stop(own, wall)
        move = f"`{own}` {'rises' if rate > 0 else 'falls'} until {limit}"
        found.steps.append(f" The slope is `{sum_text(slope)}`{level}, so {move}, at {place}.")
        return wall

    def _stop(self, own: Any, wall: Any) -> str:
        return f"`{own} = {self.text(own - wall / wall.diff(own)) if wall else self.here[own]}`"

    def _wall(self, own: Any, margins: list[Any], way: Any) -> Any:
        """The first straight one that is 0 here, and falls as a choice moves that way."""
        tight = (x for x in margins if not (x.xreplace(self.here) or x.diff(own, 2).expand()))
        return next((x for x in tight if x.diff(own).xreplace(self.here) * way < 0), None)

    def _kink(self, number: int, paid: Any, limits: list[Any]) -> list[str]:
        """What lies on each side of a choice, if its payoff has a kink or a jump there."""
        own, lines, needs, turns = self.variables[number], [], [], False
        for way, side in ((-1, "below"), (1, "above")):
            if self._wall(own, limits, way):
                continue
            moves = {own: own} | self.known
            self.aside = {x: way * y.diff(own).xreplace(self.here) for x, y in moves.items()}
            beside, self.aside = self._piece(number).value, {}
            turns |= bool(sympy.cancel(beside - paid))
            drop, slope = (paid - beside).xreplace(self.here), beside.diff(own)
            needs += [Condition(paid - beside), Condition(drop or -way * slope)]
            how = f"`{drop}` less" if drop else f"with a slope of `{slope.xreplace(self.here)}`"
            lines.append(f" Just {side}, it is `{self.text(beside)}`, {how}.")
            bend = slope.diff(own)
            if drop and bend.xreplace(self.here) < 0 < way * slope.xreplace(self.here):
                peak = own - slope / bend  # It climbs again after the jump, as an entrant's does.
                top = beside.xreplace({own: peak}).xreplace(self.here)
                if top <= paid.xreplace(self.here):
                    at = f"`{own} = {self.text(peak)}`, here `{peak.xreplace(self.here)}`"
                    lines.append(f" Its peak is at {at}: only `{top + drop} - {drop} = {top}`.")
        if not turns:
            return []
        self.needs += needs
        return lines

    def _among_values(self, number: int, paid: Any, lead: str, found: Working) -> Any:
        """A choice from separate values must pay as much as each other one, and what follows it."""
        own, values, rivals = self.variables[number], self.game.finite[number], []
        lead += f". With `{own} = {self.here[own]}` it is `{self.text(paid)}`"
        for value in (x for x in values if x != self.choices[number]):
            point = exact(*self.choices[:number], value, *self.choices[number + 1 :])
            outcome = tuple(map(as_fraction, self.search.after(number, tuple(point))))
            other, stage = _Algebra(self.search, outcome, self.letters), self.choosers[number].stage
            if len(values) > _MAX_COMPARED or not other._backwards(Working(), stage + 1):
                found.steps.append(f"{lead}. No other value pays more.")
                return None
            instead, conditions = other._piece(number)
            needs = *other.needs, *conditions, Condition(paid - instead)
            self.needs += [Condition(x.xreplace(other.known), strict) for x, strict in needs]
            rivals.append(f"`{self.text(instead)}` with `{own} = {value}`")
        rest = f", which here is no less than {listed(rivals)}" if rivals else ""
        found.steps.append(f"{lead}{rest}.")
        return own - self.here[own]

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
        factors.sort(key=lambda x: x[0].is_Add)  # A minus sign goes into a bracket if it can.
        for n, (factor, power) in enumerate(factors):
            if power == 1 and (scale < 0 if factor.is_Add else factor.is_Mul):
                scale, factors[n] = -scale, (-factor, 1)
        if scale == 1 and [power for _, power in factors] == [1]:
            return sum_text(factors[0][0])
        # SymPy sorts by name, and the tilde puts brackets last, as in x*(a - x).
        whole = prod(
            (sympy.Symbol(f"~({sum_text(x)})") if x.is_Add else x) ** k for x, k in factors
        )
        return str(scale * whole).replace("**", "^").replace("~", "")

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
        kept = [x for x in strictly if not always_holds(x.xreplace(two_up), strictly[x])]
        for factor in kept[::-1]:
            if not strictly[factor] and implied(factor, [x for x in kept if x != factor]):
                kept.remove(factor)
        for factor in kept:
            terms = sympy.Add.make_args(factor)
            more = sympy.Add(*(x for x in terms if not x.could_extract_minus_sign()))
            left, right, signs = sum_text(more), sum_text(less := more - factor), "≥>"
            if not less.is_number and (more.is_number or (more.is_Add and not less.is_Add)):
                left, right, signs = right, left, "≤<"
            yield f"{left} {signs[bool(strictly[factor])]} {right}"
