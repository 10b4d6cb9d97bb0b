"""Working out a formula exactly, in every cell of a table at once."""

import ast
import operator
from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import reduce
from typing import Any

import numpy as np
from flint import fmpq
from numpy.typing import NDArray

from ccq_tui.engine.core.cancel import checkpoint
from ccq_tui.engine.core.errors import InputError
from ccq_tui.engine.core.numbers import MAX_DIGITS
from ccq_tui.engine.core.text import quoted
from ccq_tui.engine.table.formulas.syntax import Formula

MAX_POWER = 1000
_MAX_BITS = (10**MAX_DIGITS).bit_length() - 1
Values = NDArray[Any]  # of rationals: one for each cell, or one for all of them
Scope = Mapping[str, Values]
_TRUTH = np.array([fmpq(0), fmpq(1)], dtype=object)
OPERATIONS: dict[type, Callable[..., Any]] = {
    ast.Add: operator.add, ast.Sub: operator.sub, ast.Mult: operator.mul,
    ast.Div: operator.truediv, ast.USub: operator.neg, ast.UAdd: lambda x: x,
    ast.Lt: operator.lt, ast.LtE: operator.le, ast.Gt: operator.gt, ast.GtE: operator.ge,
    ast.Eq: operator.eq, ast.NotEq: operator.ne,
}  # fmt: skip


class Undefined(InputError):
    """A formula has no value in this `cell`, counted row by row."""

    def __init__(self, message: str, cell: int) -> None:
        super().__init__(message)
        self.cell = cell


def exact(*values: Fraction) -> Values:
    return np.array([fmpq(x.numerator, x.denominator) for x in values], dtype=object)


def evaluate(formula: Formula, scope: Scope, cells: int = 1) -> Values:
    """A comparison counts as 1 or 0. A branch is worked out only where it is taken."""
    return np.broadcast_to(_Evaluation(formula, scope).value(formula.tree, np.arange(cells)), cells)


class _Evaluation:
    def __init__(self, formula: Formula, scope: Scope) -> None:
        self.formula, self.scope = formula, scope

    def value(self, node: ast.expr, cells: NDArray[np.intp]) -> Values:
        checkpoint()
        match node:
            case ast.Name(id=stand_in):
                atom = self.formula.atoms[stand_in]
                known = self.scope[atom] if isinstance(atom, str) else exact(atom)
                return known[cells] if len(known) > 1 else known
            case ast.BinOp(left=left, op=op, right=right):
                a, b = self.value(left, cells), self.value(right, cells)
                return self._arithmetic(op, a, b, cells)
            case ast.UnaryOp(op=ast.USub() | ast.UAdd() as op, operand=operand):
                return np.asarray(OPERATIONS[type(op)](self.value(operand, cells)))
            case ast.IfExp(test, yes, no) | ast.Call(ast.Name("IF"), [test, yes, no]):
                found, holds = np.empty(len(cells), dtype=object), self.holds(test, cells)
                for branch, taken in ((yes, holds), (no, ~holds)):
                    if taken.any():
                        found[taken] = self.value(branch, cells[taken])
                return found
            case ast.Call(func=ast.Name(id=name), args=args):
                values = [self.value(x, cells) for x in args]
                if name == "FLOOR":
                    return np.array([fmpq(x.floor()) for x in values[0]], dtype=object)
                pick = np.minimum if name == "MIN" else np.maximum
                return abs(values[0]) if name == "ABS" else reduce(pick, values)
        return np.where(self.holds(node, cells), _TRUTH[1:], _TRUTH[:1])

    def holds(self, node: ast.expr, cells: NDArray[np.intp]) -> NDArray[np.bool_]:
        found = np.ones(len(cells), dtype=bool)
        match node:
            case ast.Compare(left=left, ops=ops, comparators=others):
                values = [self.value(x, cells) for x in (left, *others)]
                for op, a, b in zip(ops, values, values[1:]):
                    found &= OPERATIONS[type(op)](a, b)
            case ast.BoolOp(op=op, values=parts):
                either = isinstance(op, ast.Or)
                for part in parts:  # Here `found` marks the cells that are still undecided.
                    if found.any():
                        found[found] = self.holds(part, cells[found]) != either
                return ~found if either else found
            case ast.UnaryOp(op=ast.Not(), operand=operand):
                return ~self.holds(operand, cells)
            case _:
                found &= self.value(node, cells) != 0
        return found

    def _arithmetic(self, op: ast.operator, a: Values, b: Values, cells: Any) -> Values:
        def refuse(where: Any, fault: str) -> None:
            if np.any(where):
                cell = int(cells[np.argmax(where)])
                raise Undefined(f"{quoted(self.formula.text)} {fault}", cell)

        too_long = f"needs a number of more than {MAX_DIGITS} digits"
        if isinstance(op, ast.Pow):
            refuse([x.q != 1 for x in b], "has a power that is not whole, and so no exact value")
            refuse([abs(x.p) > MAX_POWER for x in b], f"has a power past {MAX_POWER:,}")
            powers = np.array([int(x.p) for x in b], dtype=object)
            refuse((_bits(a) - 1) * abs(powers) > _MAX_BITS, too_long)
            if min(powers) < 0:
                refuse((powers < 0) & (a == 0), "divides by zero")
            found = a**powers
        else:
            if isinstance(op, ast.Div):
                refuse(b == 0, "divides by zero")
            found = OPERATIONS[type(op)](a, b)
        refuse(_bits(found) > _MAX_BITS, too_long)
        return np.asarray(found)


def _bits(values: Values) -> NDArray[np.int64]:
    return np.array([x.height_bits() for x in values.tolist()])
