"""A rule as mathematics, in LaTeX, which Markdown takes too."""

import ast
import re
from collections.abc import Iterator
from fractions import Fraction

from ccq_tui.engine.catalogue.sheet import Sheet
from ccq_tui.engine.catalogue.tables.latex import to_latex
from ccq_tui.engine.core.errors import InputError
from ccq_tui.engine.core.numbers import typed_text
from ccq_tui.engine.core.text import listed
from ccq_tui.engine.table.formulas.ranges import Range
from ccq_tui.engine.table.formulas.syntax import NAME, OTHERS, Formula, parse_formula

_LOGIC, _SUM, _PRODUCT, _POWER, _ATOM = range(5)  # how tightly each kind of term binds
_SIGNS: dict[type, str] = {
    ast.Add: "+", ast.UAdd: "+", ast.Sub: "-", ast.USub: "-", ast.Eq: "=", ast.NotEq: r"\ne",
    ast.Lt: "<", ast.LtE: r"\le", ast.Gt: ">", ast.GtE: r"\ge",
    ast.And: r"\text{ and }", ast.Or: r"\text{ or }",
}  # fmt: skip
_BRACKETS = {
    "MIN": r"\min\left\lbrace {} \right\rbrace",
    "MAX": r"\max\left\lbrace {} \right\rbrace",
    "ABS": r"\left\lvert {} \right\rvert",
    "FLOOR": r"\left\lfloor {} \right\rfloor",
}


def rule_lines(sheet: Sheet) -> Iterator[tuple[str, str]]:
    """Each step of the rule in words, with the mathematics that completes the sentence."""
    rule, players = sheet.parsed_rule, sheet.players or ("Each",)
    if rule.headcount:
        yield "The number of players is", formula(rule.headcount)
    for step in rule.order_of_play:
        seen = f", knowing {listed(step.knows)}," if step.knows else ""
        if step.drawn:
            yield f"Chance draws{'' if step.chances else ', with even chances,'}", _range(step)
        else:
            yield f"{players[rule.seats[rule.ranges.index(step)]]}{seen} chooses", _range(step)
    for name, defined in rule.definitions:
        yield "Let", f"{_name(name)} = {formula(defined)}"
    for player, payoff in zip(players, rule.payoffs):
        yield f"{player} gets", formula(payoff)
    if rule.is_shared:
        x, y = (_name(side.name) for side in rule.ranges)
        yield f"{players[1]} gets the same, with the choices swapped:", rf"{x} \leftrightarrow {y}"


def formula(given: Formula) -> str:
    return _Printer(given).value(given.tree)


def statement(source: str) -> str:
    """Such as `y(c=10) = (a - x)/2`, where `y(c=10)` is one name. Empty if it is too long."""
    types = {f"type__{n}": x for n, x in enumerate(re.findall(rf"{NAME}\({NAME}=.*?\)", source))}
    for stand_in, name in types.items():
        source = source.replace(name, stand_in, 1)
    try:
        given = parse_formula(source).renamed(types)
    except InputError:
        return ""
    return _Printer(given).term(given.tree)[0]


def _range(step: Range) -> str:
    name, parts = _name(step.name), list(map(formula, step.parts))
    if step.chances:
        pairs = zip(parts, map(formula, step.chances))
        return f"{name} = {_cases([(x, rf'\text{{with chance }} {p}') for x, p in pairs])}"
    if step.real:
        return rf"{name} \in [{', '.join(parts)}]"
    inner = ", ".join(parts) if step.listed else rf"{parts[0]}, \dots, {parts[1]}"
    stride = rf" \text{{ in steps of }} {parts[2]}" if len(parts) > 2 and not step.listed else ""
    return rf"{name} \in \lbrace {inner} \rbrace{stride}"


def _cases(lines: list[tuple[str, str]]) -> str:
    return r"\begin{cases} " + r" \cr ".join(map(" & ".join, lines)) + r" \end{cases}"


def _name(name: str) -> str:
    """`q1` and `u_x` have subscripts, and a word is set as one."""
    for word in (word for word, own in OTHERS.items() if own == name):
        return rf"\operatorname{{{word}}}(\text{{others}})"
    if known := re.fullmatch(r"(\w+)\((.*)\)", name):
        return f"{_name(known[1])}({re.sub(NAME, lambda x: _name(x[0]), known[2])})"
    if split := re.fullmatch(r"([^\W\d_]+)(?:_(\w+)|(\d+))", name):
        return f"{_name(split[1])}_{{{_name(split[2]) if split[2] else split[3]}}}"
    letters = to_latex(name).replace(r"\ensuremath", "")
    return rf"\mathit{{{letters}}}" if len(name) > 1 and not name.isdigit() else letters


class _Printer:
    def __init__(self, given: Formula) -> None:
        self.atoms = given.atoms

    def value(self, node: ast.expr, least: int = _SUM) -> str:
        """In brackets, unless it binds at least so tightly. A condition counts as 1 or 0."""
        text, binding = self.term(node)
        if binding == _LOGIC and least > _LOGIC:
            return rf"\mathbf{{1}}[{text}]"
        return text if binding >= least else rf"\left({text}\right)"

    def _condition(self, node: ast.expr, within: bool = False) -> str:
        text, binding = self.term(node)
        if binding != _LOGIC:
            return rf"{text} \ne 0"
        return f"({text})" if within and isinstance(node, ast.BoolOp) else text

    def term(self, node: ast.expr) -> tuple[str, int]:
        match node:
            case ast.Name(stand_in):
                atom = self.atoms[stand_in]
                return (typed_text(atom) if isinstance(atom, Fraction) else _name(atom)), _ATOM
            case ast.BinOp(left, ast.Div(), right):
                return rf"\frac{{{self.value(left)}}}{{{self.value(right)}}}", _POWER
            case ast.BinOp(left, ast.Pow(), right):
                return f"{{{self.value(left, _ATOM)}}}^{{{self.value(right)}}}", _POWER
            case ast.BinOp(left, ast.Mult(), right):
                first, second = self.value(left, _PRODUCT), self.value(right, _PRODUCT)
                unclear = re.match(r"\{?(\d|\\frac|\\math)", second) or r"\mathit" in first
                return first + (r" \cdot " if unclear else " ") + second, _PRODUCT
            case ast.BinOp(left, op, right):
                return f"{self.value(left)} {_SIGNS[type(op)]} {self.value(right, _PRODUCT)}", _SUM
            case ast.UnaryOp(ast.Not(), operand):
                return rf"\neg({self._condition(operand)})", _LOGIC
            case ast.UnaryOp(op, operand):
                return _SIGNS[type(op)] + self.value(operand, _PRODUCT), _SUM
            case ast.Compare(left, ops, others):
                steps = (f" {_SIGNS[type(op)]} {self.value(x)}" for op, x in zip(ops, others))
                return self.value(left) + "".join(steps), _LOGIC
            case ast.BoolOp(op, parts):
                return _SIGNS[type(op)].join(self._condition(x, True) for x in parts), _LOGIC
            case ast.Call(ast.Name(name), arguments) if name in _BRACKETS:
                return _BRACKETS[name].format(", ".join(map(self.value, arguments))), _ATOM
        return _cases(list(self._branches(node))), _SUM

    def _branches(self, node: ast.expr) -> Iterator[tuple[str, str]]:
        match node:
            case ast.IfExp(test, yes, no) | ast.Call(ast.Name("IF"), [test, yes, no]):
                yield self.value(yes), rf"\text{{if }} {self._condition(test)}"
                yield from self._branches(no)
            case _:
                yield self.value(node), r"\text{otherwise}"
