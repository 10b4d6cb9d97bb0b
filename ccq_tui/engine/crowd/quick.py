"""A rule's payoff in millions of cells at once, each as the float nearest to its exact value.

A number is a top and a bottom: whole numbers, held in floats. One that grows too large to be
held exactly, or divides by zero, becomes NaN. The caller works those cells out in rationals.
"""

import ast
import operator
from collections.abc import Mapping
from fractions import Fraction
from functools import reduce
from itertools import pairwise
from typing import Any

import numpy as np

from ccq_tui.engine.core.arrays import Floats
from ccq_tui.engine.core.cancel import checkpoint
from ccq_tui.engine.table.formulas.evaluation import OPERATIONS
from ccq_tui.engine.table.formulas.ranges import Parameters
from ccq_tui.engine.table.formulas.rule import Rule
from ccq_tui.engine.table.formulas.syntax import Formula

LARGEST = 2**48
Ratio = tuple[Any, Any]  # Each is a number or an array. The bottom is above 0.


def nearest_payoffs(rule: Rule, parameters: Parameters, given: Mapping[str, Ratio]) -> Floats:
    """Rounding keeps order, so where one of these is above another, so is the exact payoff."""
    scope = {name: _ratio(value) for name, value in parameters.items()} | dict(given)

    def work_out(formula: Formula) -> Ratio:
        atoms = {k: scope[x] if isinstance(x, str) else _ratio(x) for k, x in formula.atoms.items()}
        return _value(formula.tree, atoms)

    with np.errstate(all="ignore"):
        for name, formula in rule.definitions:
            scope[name] = work_out(formula)
        top, bottom = work_out(rule.payoffs[0])
        # A definition with no value is an error, even in a cell that does not use it.
        gaps = sum(0 * np.add(*scope[name]) for name, _ in rule.definitions)
        return np.asarray(top / bottom + gaps)


def _value(node: ast.expr, atoms: Mapping[str, Ratio]) -> Ratio:
    checkpoint()
    parts = [_value(x, atoms) for x in _operands(node)]
    match node:
        case ast.Name(id=name):
            return atoms[name]
        case ast.BinOp(op=op):
            return _arithmetic(op, *parts)
        case ast.UnaryOp(op=ast.Not()):
            return 1 - _truth(parts[0]), 1
        case ast.UnaryOp(op=op):
            return OPERATIONS[type(op)](parts[0][0]), parts[0][1]
        case ast.Compare(ops=ops):
            gaps = (np.subtract(*_over_one_bottom(*pair)[:2]) for pair in pairwise(parts))
            holds = (OPERATIONS[type(op)](x, 0) + 0 * x for op, x in zip(ops, gaps))
            return reduce(operator.mul, holds), 1
        case ast.BoolOp(op=op):
            pick = np.maximum if isinstance(op, ast.Or) else np.minimum
            return reduce(pick, map(_truth, parts)), 1
        case ast.Call(func=ast.Name("ABS")):
            return abs(parts[0][0]), parts[0][1]
        case ast.Call(func=ast.Name("FLOOR")):
            return np.floor_divide(*parts[0]), 1
        case ast.Call(func=ast.Name("MIN" | "MAX" as name)):
            found, pick = parts[0], np.minimum if name == "MIN" else np.maximum
            for part in parts[1:]:
                a, b, bottom = _over_one_bottom(found, part)
                found = pick(a, b), bottom
            return found
    holds, yes, no = _truth(parts[0]), *parts[1:]  # It is one of the two forms of `if`.
    return np.where(holds, yes[0], no[0]) + 0 * holds, np.where(holds, yes[1], no[1])


def _operands(node: ast.expr) -> list[ast.expr]:
    children = (x for x in ast.iter_child_nodes(node) if isinstance(x, ast.expr))
    return node.args if isinstance(node, ast.Call) else list(children)


def _arithmetic(op: ast.operator, a: Ratio, b: Ratio) -> Ratio:
    if isinstance(op, ast.Add | ast.Sub):
        left, right, bottom = _over_one_bottom(a, b)
        return _held(OPERATIONS[type(op)](left, right)), bottom
    if isinstance(op, ast.Pow):
        power = np.divide(*b)
        gaps = np.where((np.mod(*b) == 0) & (power >= 0), 0 * np.add(*a), np.nan)
        return _held(np.rint(np.power(a[0], power)) + gaps), _held(np.rint(np.power(a[1], power)))
    if isinstance(op, ast.Div):
        b = np.divide(b[1], np.sign(b[0])), abs(b[0])
    return _held(a[0] * b[0]), _held(a[1] * b[1])


def _over_one_bottom(a: Ratio, b: Ratio) -> tuple[Any, Any, Any]:
    if np.array_equal(a[1], b[1]):
        return a[0], b[0], a[1]
    return _held(a[0] * b[1]), _held(b[0] * a[1]), _held(a[1] * b[1])


def _truth(value: Ratio) -> Any:
    return abs(np.sign(value[0] * value[1]))


def _ratio(value: Fraction) -> Ratio:
    fits = max(abs(value.numerator), value.denominator) < LARGEST
    return (float(value.numerator), float(value.denominator)) if fits else (np.nan, np.nan)


def _held(whole: Any) -> Any:
    return np.where(abs(whole) < LARGEST, whole, np.nan)
