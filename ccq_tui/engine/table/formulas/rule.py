"""A table given by two ranges and a payoff rule: `x in 0..9; y in 0..9; x*y - x, x*y - y`."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from graphlib import CycleError, TopologicalSorter

import numpy as np

from ccq_tui.engine.core.errors import InputError
from ccq_tui.engine.core.numbers import typed_text
from ccq_tui.engine.core.text import plural, quoted
from ccq_tui.engine.table.formulas import syntax
from ccq_tui.engine.table.formulas.evaluation import Undefined, as_fraction, evaluate, exact
from ccq_tui.engine.table.formulas.syntax import NAME, Formula, parse_formula, split_formulas
from ccq_tui.engine.table.game import MAX_STRATEGIES, Matrix, Mix, require_size

MAX_WORK = 10_000_000  # names and numbers in the formulas, times cells
RANGE = re.compile(rf"({NAME})(?: ?(?:,|and) ?({NAME}))? ?(?:\bin\b|∈|=(?=.*\.\.)) ?(.+)", re.I)
DEFINITION = re.compile(rf"(?!abs\(|floor\()({NAME})(?:\({NAME}(?:, ?{NAME})*\))? ?=(?!=) ?(.+)")
_SPAN = re.compile(r"\[?(.+?)(?:\.{2,3}|…| to )(.+?)\]?(?:,? (?:step|by) (.+))?", re.I)
Parameters = Mapping[str, Fraction]


@dataclass(frozen=True)
class Range:
    """The values are listed, or else `parts` has the first, the last and any step."""

    name: str
    parts: tuple[Formula, ...]
    listed: bool

    @classmethod
    def parse(cls, name: str, text: str) -> Range:
        if run := re.fullmatch(r"\{([^,]+),([^,]+), ?(?:\.{2,3}|…) ?,([^,]+)\}", text.strip()):
            text = f"{run[1]}..{run[3]} step ({run[2]}) - ({run[1]})"
        if span := _SPAN.fullmatch(text.strip()):
            return cls(name, tuple(map(parse_formula, filter(None, span.groups()))), listed=False)
        parts = split_formulas(text.strip(" {}"))
        if text.lstrip()[:1] != "{" and len(parts) < 3:
            raise InputError(f"write {name}'s range as 0..10, 0..1 step 0.1 or {{1, 2, 5}}")
        return cls(name, tuple(map(parse_formula, parts[: MAX_STRATEGIES + 1])), listed=True)

    def values(self, parameters: Parameters) -> Mix:
        for name in (x for part in self.parts for x in part.names if x not in parameters):
            raise InputError(f"{name} has no value")
        scope = {name: exact(value) for name, value in parameters.items()}
        found = tuple(as_fraction(evaluate(part, scope)[0]) for part in self.parts)
        if self.listed:
            return found
        first, last, step = (*found, Fraction(1))[:3]
        if step <= 0 or last < first:
            raise InputError(f"{self.name}'s range must run upwards, in steps above 0")
        if (count := (last - first) // step + 1) > MAX_STRATEGIES:
            raise InputError(f"{self.name}'s range is past the limit of {MAX_STRATEGIES:,} values")
        return tuple(first + n * step for n in range(count))


@dataclass(frozen=True)
class Rule:
    """With one payoff, the column player's is the same with the two choices swapped."""

    ranges: tuple[Range, Range]
    definitions: tuple[tuple[str, Formula], ...]
    payoffs: tuple[Formula, ...]
    payoff_names: tuple[str, ...]  # if they were given as u1 = ...

    @property
    def names(self) -> list[str]:
        """The names of the rule's parameters."""
        own = {x.name for x in self.ranges} | dict(self.definitions).keys()
        formulas = [*(x for side in self.ranges for x in side.parts), *self._formulas]
        return list(dict.fromkeys(x for f in formulas for x in f.names if x not in own))

    @property
    def _formulas(self) -> list[Formula]:
        return [*dict(self.definitions).values(), *self.payoffs]

    def labels(self, parameters: Parameters) -> tuple[tuple[str, ...], tuple[str, ...]]:
        rows, columns = (tuple(map(typed_text, x.values(parameters))) for x in self.ranges)
        require_size(len(rows), len(columns))
        return rows, columns

    def matrices(self, parameters: Parameters) -> tuple[Matrix, Matrix]:
        rows, columns = (side.values(parameters) for side in self.ranges)
        require_size(len(rows), len(columns))
        if len(rows) * len(columns) * sum(len(x.atoms) for x in self._formulas) > MAX_WORK:
            raise InputError("the rule is too long for so large a table: shorten one of them")
        a, *b = self._tables(rows, columns, parameters)
        if b:
            return a, b[0]
        (swapped,) = [a] if rows == columns else self._tables(columns, rows, parameters)
        return a, tuple(zip(*swapped))

    def _tables(self, rows: Mix, columns: Mix, parameters: Parameters) -> list[Matrix]:
        (x, y), cells = (side.name for side in self.ranges), len(rows) * len(columns)
        scope = {name: exact(value) for name, value in parameters.items()}
        scope |= {x: exact(*rows).repeat(len(columns)), y: np.tile(exact(*columns), len(rows))}
        try:
            for name, formula in self.definitions:
                scope[name] = evaluate(formula, scope, cells)
            paid = [evaluate(formula, scope, cells) for formula in self.payoffs]
        except Undefined as error:
            i, j = divmod(error.cell, len(columns))
            at = f"{x} = {typed_text(rows[i])} and {y} = {typed_text(columns[j])}"
            raise InputError(f"at {at}, {error}") from None
        return [tuple(tuple(map(as_fraction, x)) for x in v.reshape(len(rows), -1)) for v in paid]


def range_statements(parts: Iterable[str]) -> list[str]:
    """The ranges among a rule's syntax.statements, with `x, y in 0..9` as two."""
    found = filter(None, map(RANGE.fullmatch, parts))
    return [f"{name} in {x[3]}" for x in found for name in x.group(1, 2) if name]


@lru_cache(maxsize=64)
def parse_rule(text: str) -> Rule:
    ranges, definitions, payoffs = list[Range](), dict[str, Formula](), list[Formula]()
    for statement in syntax.statements(text):
        if found := RANGE.fullmatch(statement):
            ranges += [Range.parse(name, found[3]) for name in found.group(1, 2) if name]
        elif found := DEFINITION.fullmatch(statement):
            if found[1] in definitions:
                raise InputError(f"{found[1]} is defined twice")
            definitions[found[1]] = parse_formula(found[2])
        elif _has_decimal_comma(statement):
            raise InputError(
                "write decimals with a point, and a space after a comma between payoffs"
            )
        else:
            payoffs += map(parse_formula, split_formulas(statement))
    if len(ranges) != 2 or ranges[0].name == ranges[1].name:
        raise InputError("there must be two ranges, as in x in 0..10; y in 0..10")
    used = {name for formula in (*definitions.values(), *payoffs) for name in formula.names}
    spare = [name for name in definitions if name not in used]
    order = _working_order(ranges, definitions)
    if not payoffs and len(spare) > 2:
        raise InputError(f"{', '.join(spare)} are never used, and only two can be payoffs")
    if not payoffs:
        payoffs = [definitions.pop(name) for name in spare]
    elif spare:
        raise InputError(f"{spare[0]} is defined, but never used")
    if len(payoffs) not in (1, 2):
        found_count = plural(len(payoffs), "formula")
        raise InputError(f"give the two payoffs, or one for both, and not {found_count}")
    steps = tuple((name, definitions[name]) for name in order if name in definitions)
    rule = Rule((ranges[0], ranges[1]), steps, tuple(payoffs), tuple(spare))
    for name in (name for name in rule.names if set(name) <= {side.name for side in ranges}):
        raise InputError(f"{name} is one name: for a product, write {'*'.join(name)}")
    return rule


def _has_decimal_comma(statement: str) -> bool:
    """Whether what divides two payoffs may be a decimal comma. That in `max(0,9-x)` is not."""
    first, *others = split_formulas(statement)
    after_zero = re.search(r"(?<![\w.])0$", first)
    return bool(len(others) == 1 and after_zero and re.search(rf"{re.escape(first)},\d", statement))


def _working_order(ranges: list[Range], definitions: dict[str, Formula]) -> list[str]:
    """Order the defined names so that each comes after those that it uses."""
    choices = {side.name for side in ranges}
    for name in choices & definitions.keys():
        raise InputError(f"{name} has both a range and a definition")
    for name in (x for side in ranges for part in side.parts for x in part.names):
        if name in choices or name in definitions:
            raise InputError(f"a range can use only parameters, and not {quoted(name)}")
    try:
        return list(TopologicalSorter({x: f.names for x, f in definitions.items()}).static_order())
    except CycleError as error:
        circle = " needs ".join(reversed(error.args[1]))
        raise InputError(f"the definitions go in a circle: {circle}") from None
