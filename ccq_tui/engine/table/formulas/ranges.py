"""The part of a rule that says who chooses or draws what: `y in 0..9 knowing x`."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction

from ccq_tui.engine.core.errors import InputError
from ccq_tui.engine.core.numbers import as_fraction, typed_text
from ccq_tui.engine.core.text import quoted
from ccq_tui.engine.table.formulas.evaluation import evaluate, exact
from ccq_tui.engine.table.formulas.syntax import NAME, Formula, parse_formula, split_formulas
from ccq_tui.engine.table.game import MAX_STRATEGIES, Mix

_NAMES = rf"{NAME}(?:(?: ?, ?|,? and ){NAME})*"
RANGE = re.compile(rf"({_NAMES}) ?(\bin\b|\bfrom\b|∈|=(?=.*\.\.)) ?(.+)", re.I)
_SPAN = re.compile(r"\[?(.+?)(?:\.{2,3}|…| to )(.+?)\]?(?:,? (?:step|by) (.+))?", re.I)
_KNOWING = re.compile(r",? ?\bknowing\b ?", re.I)
_UNBOUNDED = re.compile(r"∞|\b(inf|infinity|oo)\b", re.I)
Parameters = Mapping[str, Fraction]


@dataclass(frozen=True)
class Range:
    """One player's choice or, if it is `drawn`, chance's.

    The values are `listed`, or else `parts` has the first, the last and any step. A `real` choice
    may be any number from the first to the last. A draw with no `chances` has even ones.
    """

    name: str
    parts: tuple[Formula, ...]
    listed: bool
    real: bool = False
    drawn: bool = False
    chances: tuple[Formula, ...] = ()
    knows: tuple[str, ...] = ()

    @classmethod
    def parse(cls, name: str, text: str) -> Range:
        """From what follows `in`, such as `0..10`, `{1, 2, 5}` or `[0, 1]`."""
        text = text.strip()
        if _UNBOUNDED.search(text):
            raise InputError(f"{name}'s range needs two finite ends, as in [0, 1000]")
        if re.search(r"\d,0\d\d\b", text) or (", " in text and re.search(r"\d,\d{3}\b", text)):
            raise InputError(f"in {name}'s range, write a thousand as 1000, with no comma")
        if run := re.fullmatch(r"\{([^,]+),([^,]+), ?(?:\.{2,3}|…) ?,([^,]+)\}", text):
            text = f"{run[1]}..{run[3]} step ({run[2]}) - ({run[1]})"
        if span := _SPAN.fullmatch(text):
            return cls(name, tuple(map(parse_formula, filter(None, span.groups()))), listed=False)
        parts = split_formulas(text.strip(" {}"))
        if len(parts) == 2 and text[0] + text[-1] == "[]":
            return cls(name, tuple(map(parse_formula, parts)), listed=False, real=True)
        if text[:1] != "{" and len(parts) < 3:
            raise InputError(
                f"write {name}'s range as 0..10, 0..1 step 0.1 or {{1, 2, 5}}, or for real numbers "
                "as [0, 10]"
            )
        return cls(name, tuple(map(parse_formula, parts[: MAX_STRATEGIES + 1])), listed=True)

    @property
    def names(self) -> list[str]:
        return [name for formula in (*self.parts, *self.chances) for name in formula.names]

    def rewritten(self, values: str) -> str:
        """The statement of this choice, with other values."""
        known = f" knowing {', '.join(self.knows)}" if self.knows else ""
        return f"{self.name} in {values}{known}"

    def values(self, parameters: Parameters) -> Mix:
        """Every value or, of a real choice, the two ends."""
        found = numbers(self.parts, parameters)
        if self.listed:
            return found
        first, last, step = (*found, Fraction(1))[:3]
        if step <= 0 or last < first:
            raise InputError(f"{self.name}'s range must run upwards, in steps above 0")
        if self.real:
            return found
        if (count := (last - first) // step + 1) > MAX_STRATEGIES:
            raise InputError(f"{self.name}'s range is past the limit of {MAX_STRATEGIES:,} values")
        return tuple(first + n * step for n in range(count))

    def distribution(self, parameters: Parameters) -> dict[Fraction, Fraction]:
        """Each value of a draw, with its chance. A value that cannot come up is left out."""
        values = self.values(parameters)
        chances = numbers(self.chances, parameters) or (Fraction(1, len(values)),) * len(values)
        if min(chances) < 0:
            raise InputError(f"{self.name} has a chance of {typed_text(min(chances))}, below 0")
        if (total := sum(chances, Fraction())) != 1:
            raise InputError(f"{self.name}'s chances add up to {typed_text(total)}, and not to 1")
        found = dict.fromkeys(values, Fraction())
        for value, chance in zip(values, chances):
            found[value] += chance
        return {value: chance for value, chance in found.items() if chance}


def numbers(formulas: Iterable[Formula], parameters: Parameters) -> Mix:
    """The values of formulas that use only parameters."""
    scope, found = {name: exact(value) for name, value in parameters.items()}, []
    for formula in formulas:
        for name in (name for name in formula.names if name not in parameters):
            raise InputError(f"{name} has no value")
        found.append(as_fraction(evaluate(formula, scope)[0]))
    return tuple(found)


def range_statements(parts: Iterable[str]) -> list[str]:
    """The ranges among a rule's statements, with `x, y in 0..9` as two."""
    return [
        f"{name} {'from' if found[2].lower() == 'from' else 'in'} {found[3]}"
        for found in filter(None, map(RANGE.fullmatch, parts))
        for name in _split_names(found[1])
    ]


def parse_range(statement: str) -> Range:
    """From one of the `range_statements`."""
    name, verb, rest = statement.split(" ", 2)
    text, *known = _KNOWING.split(rest, maxsplit=1)
    if known and not re.fullmatch(_NAMES, known[0]):
        raise InputError(f"after knowing, list names, as in knowing v, x. Not {quoted(known[0])}")
    if verb == "in":
        if ":" in text:
            raise InputError(f"{name} has chances, so it is a draw: write {name} from {text}")
        return replace(Range.parse(name, text), knows=_split_names(known[0]) if known else ())
    if known:
        raise InputError(f"{name} is drawn by chance, which knows nothing. A choice takes in")
    return _parse_draw(name, text)


def _parse_draw(name: str, text: str) -> Range:
    if ":" not in text:
        if (even := Range.parse(name, text)).real:
            raise InputError(
                f"a draw from an interval is not covered. Put {name} on a grid, as in "
                f"{name} from 0..1 step 0.1"
            )
        return replace(even, drawn=True)
    pairs = [part.split(":") for part in split_formulas(text.strip(" {}"))[: MAX_STRATEGIES + 1]]
    if any(len(pair) != 2 for pair in pairs):
        raise InputError(f"give each value of {name} a chance, as in {{10: 1/3, 30: 2/3}}")
    values, chances = zip(*pairs)
    percentages = (re.sub(r"([\d.]+) ?%", r"(\1/100)", chance) for chance in chances)
    parts, weights = tuple(map(parse_formula, values)), tuple(map(parse_formula, percentages))
    return Range(name, parts, listed=True, drawn=True, chances=weights)


def _split_names(text: str) -> tuple[str, ...]:
    return tuple(re.split(r",? and | ?, ?", text, flags=re.I))
