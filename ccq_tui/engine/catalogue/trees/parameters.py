"""An outline's parameters: the lines that set them, and the formulas that use them."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from fractions import Fraction

from ccq_tui.engine.catalogue.trees.chances import read_number
from ccq_tui.engine.core.errors import InputError, is_readable
from ccq_tui.engine.core.numbers import plain_fraction
from ccq_tui.engine.table.formulas.parametric import read_value
from ccq_tui.engine.table.formulas.syntax import (
    NAME,
    parse_formula,
    refuse_exponents,
    split_formulas,
)
lazy from ccq_tui.engine.table.formulas.ranges import numbers

_THE_REST = re.compile(r"\b1(?: ?[-−] ?[^\W\d]\d?\b)+(?=[)\]]?$)")  # such as 1-p or 1-p-q
_VALUE = r"(?:[^,;#\n]|,(?=\d))+?(?=\s*(?:[;#]|,(?!\d)|$))"


def with_settings(text: str, parameters: Sequence[tuple[str, str]]) -> str:
    """An outline or a rule, with these values written over its own, or else added at the end."""
    for name, value in parameters:
        setting = rf"^(?!\s*(?:#|title))(?:.*[,;])?\s*{name}\s*=\s*({_VALUE})(?![^()\n]*\))"
        found = [x for x in re.finditer(setting, text, re.M) if is_readable(read_value, x[1])]
        for old in reversed(found):
            text = text[: old.start(1)] + value + text[old.end(1) :]
        text = text if found else f"{text.removesuffix('\n')}\n{name} = {value}\n"
    return text


class OutlineNumbers:
    """Reads payoffs and chances at some `values`. `used` has a line that uses each parameter."""

    def __init__(self) -> None:
        self.values: Mapping[str, Fraction] = {}
        self.used: dict[str, int] = {}
        self._settings: list[tuple[str, str, int]] = []  # each name, its value and its line

    def take_settings(self, text: str, line: int) -> bool:
        """Whether a line is one such as `k = 3, p = 1/2`."""
        parts = re.split(rf"[,;]\s*(?={NAME}\s*=)", text)
        found = [re.fullmatch(rf"({NAME})\s*=\s*([^=:]+)", part.strip()) for part in parts]
        self._settings += [(x[1], x[2], line) for x in found if x and all(found)]
        return all(found)

    @property
    def readable(self) -> dict[str, object]:
        """The values that those lines give."""
        return {name: x for name, x, _ in reversed(self._settings) if is_readable(read_value, x)}

    def faults(self) -> dict[int, str]:
        """By line, each value that is unused, unreadable or at odds with another."""
        found, readable = {}, self.readable
        for name, value, line in self._settings:
            if name not in self.used:
                found[line] = f"{name} is given a value, but no payoff or chance uses it"
            elif not is_readable(read_value, value):
                found[line] = f"give {name} a number, such as 3, 0.9 or 1/3"
            elif value != readable[name]:
                found[line] = f"{name} is given two values"
        return found

    def are_payoffs(self, text: str) -> bool:
        """Whether what follows a colon is meant for payoffs, and not for who moves next."""
        if re.match(r"\W*\d", text) or text in self.values:
            return True
        return bool(re.search(r"[*/^+]|\W\d|^-", text) or split_formulas(text)[1:])

    def payoffs(self, text: str, count: int, line: int) -> list[Fraction | None]:
        """A payoff is None if it needs a parameter that has no value."""
        if self.values:
            refuse_exponents(text, self.values)
        try:
            return list(map(read_number, payoff_parts(text, count)))
        except InputError:
            if not re.search(r"[^\W\d]|[*^+×·]|[\d)] ?[-−]|[-−] ", text):
                raise
        parts = split_formulas(re.sub("[$£€¥₹]", "", text).rstrip(" ;.,").replace(";", ","))
        return [self._value(part, line) for part in parts]

    def with_chances(self, moves: Sequence[str], line: int) -> tuple[list[str], bool]:
        """The moves, each with a number for the formula at its end, and whether all have values.

        `Type A` has no formula. A name counts only if it has a value, or is in the like of `1-p`.
        """
        rests = (x[0] for x in map(_THE_REST.search, moves) if x)
        known, found, valued = {*self.values, *re.findall(NAME, " ".join(rests))}, [], True
        for move in moves:
            if span := known and _formula_at_end(move, known):
                chance = self._value(move[span], line)
                valued &= chance is not None
                top, bottom = (chance or Fraction()).as_integer_ratio()
                gap = " " if move[span][0] == "(" else ""
                move = f"{move[: span.start].rstrip(gap)}{gap}{top}/{bottom}{move[span.stop :]}"
            found.append(move)
        return found, valued

    def _value(self, text: str, line: int) -> Fraction | None:
        if is_readable(read_number, text):
            return read_number(text)
        formula = parse_formula(text)
        self.used |= {name: line for name in formula.names if name not in self.used}
        valued = all(name in self.values for name in formula.names)
        return numbers([formula], self.values)[0] if valued else None


def _formula_at_end(move: str, known: set[str]) -> slice | None:
    """The longest formula that ends a move, as in `Weak 1 - p` or `Weak (probability 1-p)`."""
    starts = (x.start() for x in re.finditer(r"(?<=[\s\[=@])\S|(?<=.)\(", move[:200]))
    for start in starts if move[:1] != '"' or move[-1] != '"' else ():
        for span in (slice(start, len(move)), slice(start, len(move) - (move[-1] in ")]"))):
            with suppress(InputError):
                spaced = re.search(r"[\w)] +[\w(]|=|^[-−] ", move[span])
                if not spaced and set() < set(parse_formula(move[span]).names) <= known:
                    return span
    return None


def are_numbers(text: str) -> bool:
    return all(is_readable(read_number, part) for part in payoff_parts(text, 0) if part)


def payoff_parts(text: str, count: int) -> list[str]:
    """A comma with no space after it is a decimal one only if that gives several players theirs."""
    inner = text if text.startswith(".") else text.strip(" ;.,")
    inner = inner[1:-1].strip() if inner[:1] + inner[-1:] in ("()", "[]") else inner
    inner = re.sub(r"\s*(/)\s*|[$£€¥₹]", r"\1", inner)
    parts = [plain_fraction(x.strip()) for x in re.split(r";|,\s|(?<=/\d),", inner)]  # 2 1/2, 3
    if len(parts) != count or re.search(r"\s", "".join(parts)):
        parts = re.split(r"\s*;\s*|\s*,\s+|\s+,?", inner)
    return parts if len(parts) == count > 1 else re.split(r"\s*[,;]\s*|\s+", inner)
