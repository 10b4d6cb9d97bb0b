"""A payoff as polynomials in the choices, each with the conditions under which it applies."""

import ast
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from functools import partial, reduce
from itertools import pairwise
from math import prod
from typing import NamedTuple

from flint import fmpq, fmpq_mpoly_ctx

from ccq_tui.engine.continuous.game import ContinuousGame, NotCovered, PlayerType
from ccq_tui.engine.continuous.regions import Condition, Polynomial, zero
from ccq_tui.engine.core.cancel import checkpoint, spend
from ccq_tui.engine.core.errors import InputError
from ccq_tui.engine.core.text import quoted
from ccq_tui.engine.table.formulas.evaluation import OPERATIONS
from ccq_tui.engine.table.formulas.ranges import Range
from ccq_tui.engine.table.formulas.syntax import OTHERS, Formula, spelt

_MAX_POWER, _MAX_BITS = 12, 10_000


class Piece(NamedTuple):
    value: Polynomial
    conditions: tuple[Condition, ...] = ()


type Pieces = list[Piece]
type Case = dict[int, Fraction]  # the values at which some choosers are held


class Expansion:
    """Each chooser has a variable. A crowd has one more, for the total of everyone else."""

    def __init__(self, game: ContinuousGame, choosers: Sequence[PlayerType]) -> None:
        self.game, self.choosers, self._text = game, choosers, ""
        self.ring = fmpq_mpoly_ctx.get(("v", len(choosers) + bool(game.rule.headcount)))
        self.variables: Sequence[Polynomial] = self.ring.gens()
        self.parameters = {name: self.constant(x) for name, x in game.values.items()}

    def constant(self, value: Fraction | int) -> Polynomial:
        return self.ring.constant(fmpq(value.numerator, value.denominator))

    def degree(self, value: Polynomial) -> int:
        """In the choices. This also counts the work, and refuses numbers that are too long."""
        spend(10 + len(value) ** 2 // 10)
        if any(x.height_bits() > _MAX_BITS for x in value.coeffs()):
            raise InputError(f"{self._text} needs numbers that are too long.")
        return int(value.total_degree())

    def may_hold(self, condition: Condition) -> bool:
        if (degree := self.degree(condition.margin)) > 1:
            raise NotCovered(f"{self._text} has a min, max, abs or comparison that is not linear")
        value = condition.margin.leading_coefficient()
        return degree > 0 or bool(value > 0 if condition.strict else value >= 0)

    def outcome(self, draw: Range, value: Fraction) -> tuple[Polynomial, Polynomial]:
        """A value of a draw, and its chance."""
        return self.constant(value), self.constant(self.game.odds[draw.name][value])

    def plain(self, formula: Formula) -> Polynomial:
        """The value of a formula that uses only parameters."""
        return self._formula(formula, {})[0].value

    def payoff(self, numbers: Iterable[int], case: Case) -> Pieces:
        """These choosers' payoffs in each of their states, times their chances, added up."""
        rule, parts = self.game.rule, []
        chosen = [self.constant(case[n]) if n in case else x for n, x in enumerate(self.variables)]
        for number, state in ((n, x) for n in numbers for x in self.choosers[n].states):
            drawn = {draw.name: self.outcome(draw, x) for draw, x in zip(rule.draws, state)}
            values = {name: value for name, (value, _) in drawn.items()}
            for other, variable in zip(self.choosers, chosen):
                if state in other.states:
                    values[other.side.name] = variable
            if rule.headcount:
                values[rule.ranges[0].name] = own = self.variables[number]
                values[OTHERS["sum"]] = total = sum(self.variables) - own
                values[OTHERS["mean"]] = total / (self.plain(rule.headcount) - 1)
            scope = {name: [Piece(value)] for name, value in values.items()}
            paid = self._formula(rule.payoffs[self.choosers[number].seat], scope)
            chance = prod(chance for _, chance in drawn.values())
            parts.append([Piece(chance * value, conditions) for value, conditions in paid])
        return self._joined(partial(self._arithmetic, ast.Add()), parts)

    def _formula(self, formula: Formula, scope: dict[str, Pieces]) -> Pieces:
        definitions = dict(self.game.rule.definitions)
        for name in (name for name in formula.names if name not in scope):
            if name in OTHERS.values():
                raise NotCovered(f"the payoff uses {spelt(name)}")
            if name in definitions:
                scope[name] = self._formula(definitions[name], scope)
            else:
                scope[name] = [Piece(self.parameters[name])]
        self._text, nought = quoted(formula.text), self.constant(0)

        def truth(node: ast.expr, op: ast.cmpop) -> Pieces:
            return self._then(pieces(node), lambda value: self._compared(op, value, nought))

        def pieces(node: ast.expr) -> Pieces:
            match node:
                case ast.Name(id=stand_in):
                    atom = formula.atoms[stand_in]
                    return scope[atom] if isinstance(atom, str) else [Piece(self.constant(atom))]
                case ast.BinOp(left, op, right):
                    return self._joined(partial(self._arithmetic, op), map(pieces, (left, right)))
                case ast.UnaryOp(ast.Not(), operand):
                    return truth(operand, ast.Eq())
                case ast.UnaryOp(sign, operand):
                    return [Piece(OPERATIONS[type(sign)](x), when) for x, when in pieces(operand)]
                case ast.IfExp(test, yes, no) | ast.Call(ast.Name("IF"), [test, yes, no]):
                    return self._then(truth(test, ast.NotEq()), lambda x: pieces(yes if x else no))
                case ast.Call(ast.Name("ABS"), [operand]):
                    return self._then(pieces(operand), lambda x: _extreme(1, x, -x))
                case ast.Call(ast.Name("MIN" | "MAX" as name), args):
                    pick = partial(_extreme, 1 if name == "MAX" else -1)
                    return self._joined(pick, map(pieces, args))
                case ast.BoolOp(word, args):
                    pick = partial(_extreme, 1 if isinstance(word, ast.Or) else -1)
                    return self._joined(pick, (truth(x, ast.NotEq()) for x in args))
                case ast.Compare(left, ops, others):
                    sides = [pieces(x) for x in (left, *others)]
                    tests = (partial(self._compared, op) for op in ops)
                    links = map(self._joined, tests, pairwise(sides))
                    return self._joined(partial(self._arithmetic, ast.Mult()), links)
            raise NotCovered(f"{self._text} uses floor")

        return pieces(formula.tree)

    def _then(self, pieces: Pieces, step: Callable[[Polynomial], Pieces]) -> Pieces:
        checkpoint()
        return [
            Piece(value, (*before, *conditions))
            for old, before in pieces
            for value, conditions in step(old)
            if all(map(self.may_hold, conditions))
        ]

    def _joined(self, step: Callable[..., Pieces], parts: Iterable[Pieces]) -> Pieces:
        def join(left: Pieces, right: Pieces) -> Pieces:
            return self._then(left, lambda a: self._then(right, partial(step, a)))

        return reduce(join, parts)

    def _arithmetic(self, op: ast.operator, a: Polynomial, b: Polynomial) -> Pieces:
        self.degree(a)  # Each side counts as work, and may be refused.
        varies = self.degree(b) > 0
        if isinstance(op, ast.Div) and varies:
            raise NotCovered(f"{self._text} divides by a choice")
        if isinstance(op, ast.Div) and b == 0:
            raise InputError(f"{self._text} divides by zero.")
        if not isinstance(op, ast.Pow):
            return [Piece(OPERATIONS[type(op)](a, b))]
        power = next((n for n in range(-_MAX_POWER, _MAX_POWER + 1) if b == n), None)
        if power is None:
            raise NotCovered(f"{self._text} has a power that is not a small whole number")
        step = partial(self._arithmetic, ast.Div() if power < 0 else ast.Mult())
        return self._joined(step, [[Piece(self.constant(1))], *[[Piece(a)]] * abs(power)])

    def _compared(self, op: ast.cmpop, a: Polynomial, b: Polynomial) -> Pieces:
        if isinstance(op, ast.Eq | ast.NotEq):
            same = isinstance(op, ast.Eq)
            apart = [Piece(self.constant(1 - same), (Condition(x, True),)) for x in (a - b, b - a)]
            return [Piece(self.constant(int(same)), zero(a - b)), *apart]
        margin = a - b if isinstance(op, ast.Gt | ast.GtE) else b - a
        holds = Condition(margin, isinstance(op, ast.Gt | ast.Lt))
        return [Piece(self.constant(1), (holds,)), Piece(self.constant(0), (holds.opposite(),))]


def _extreme(way: int, a: Polynomial, b: Polynomial) -> Pieces:
    """The greater if `way` is 1, and the lesser if it is -1."""
    if a == b:
        return [Piece(a)]
    return [Piece(a, (Condition(way * (a - b)),)), Piece(b, (Condition(way * (b - a)),))]
