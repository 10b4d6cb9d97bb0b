"""A table as it is being typed: text in every cell, or a rule, and its parameters' values."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from itertools import count
from typing import Any, NamedTuple

from ccq_tui.engine.core.errors import InputError, located
from ccq_tui.engine.core.numbers import parse_number, to_fraction, typed_text
from ccq_tui.engine.core.text import quoted
from ccq_tui.engine.table.formulas.syntax import Formula, parse_formula, refuse_exponents
from ccq_tui.engine.table.game import Cells, MatrixGame, require_size
from ccq_tui.engine.table.labels import symmetric_order
lazy from ccq_tui.engine.table.formulas.evaluation import as_fraction, evaluate, exact
lazy from ccq_tui.engine.table.formulas.rule import Rule, parse_rule

MAX_EDITED, MAX_PARAMETERS = 10_000, 26  # cells, and names
VERSION = 2  # of a stored sheet; version 1 has no number, parameters, rule or mirror


class Spot(NamedTuple):
    """One payoff."""

    row: int
    column: int
    player: int


class UnknownNames(InputError):
    """The `sheet` is sound, but for parameters that have no value."""

    def __init__(self, sheet: Sheet, lead: str = "") -> None:
        first, names = sheet.unknown[0], sheet.unknown
        used = (
            f"Row {i + 1}, column {j + 1} holds {quoted(text)}, and "
            for i, line in enumerate(sheet.cells)
            for j, pair in enumerate(line)
            for text in pair
            if first in names_in(text)
        )
        listed = f"{', '.join(names[:-1])} and {names[-1]} have" if names[1:] else f"{first} has"
        super().__init__(f"{lead or next(used, 'In the rule, ')}{listed} no value.")
        self.sheet = sheet


def read_payoff(text: str) -> Fraction | Formula:
    try:
        return parse_number(text)
    except InputError:
        if re.fullmatch(r"[-+]?([\d.,\s]+([eE][-+]?\d*)?(/[-+]?[\d\s]*)?)?", text):
            raise
    return parse_formula(text)


def read_value(value: object) -> Fraction:
    """A parameter's value, which may be a percentage."""
    if isinstance(value, str) and (percent := re.fullmatch(r"(.+?) ?\\?%", value)):
        return parse_number(percent[1]) / 100
    return to_fraction(value)


def cell_texts(a: Iterable[Any], b: Iterable[Any], text: Callable[[Any], str]) -> Cells:
    """Two matrices as one table of pairs of text."""
    return tuple(tuple(zip(map(text, ours), map(text, theirs))) for ours, theirs in zip(a, b))


def nudged_text(text: str, steps: int) -> str:
    """Step a number in its last place: 3 goes to 4, 0.25 to 0.26, and 1/3 to 2/3."""
    value, (whole, _, places) = parse_number(text), text.partition(".")
    if not places.isdigit() or len(places) > 12:
        return typed_text(value + Fraction(steps, value.denominator))
    units = int(whole + places) + steps
    digits = f"{abs(units):0{len(places) + 1}}"
    return f"{'-' if units < 0 else ''}{digits[: -len(places)]}.{digits[-len(places) :]}"


def _formula_in(text: str) -> Formula | None:
    with suppress(InputError):
        return None if isinstance(read := read_payoff(text), Fraction) else read
    return None


def names_in(text: str) -> list[str]:
    return formula.names if (formula := _formula_in(text)) else []


@dataclass(frozen=True)
class Sheet:
    """With a `rule`, or a `fixed` game that is too large to edit, it has no `cells`.

    In one that is `mirrored`, each change is made for both players, so that it stays symmetric.
    """

    cells: Cells
    labels: tuple[tuple[str, ...], tuple[str, ...]]
    players: tuple[str, str]
    title: str
    story: str = ""
    parameters: tuple[tuple[str, str], ...] = ()
    rule: str = ""
    mirrored: bool = False
    fixed: MatrixGame | None = None

    @classmethod
    def of(cls, game: MatrixGame, story: str = "") -> Sheet:
        if isinstance(game.sheet, Sheet):
            return replace(game.sheet, story=story or game.sheet.story)
        if game.size > MAX_EDITED:
            return cls((), game.labels, game.players, game.title, story, fixed=game)
        cells = cell_texts(*game.payoffs, typed_text)
        return cls(cells, game.labels, game.players, game.title, story)

    def to_json(self) -> dict[str, Any]:
        names = "cells", "labels", "players", "title", "story", "parameters", "rule", "mirrored"
        return {"version": VERSION} | {name: getattr(self, name) for name in names}

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> Sheet:
        cells = tuple(tuple((a, b) for a, b in line) for line in data["cells"])
        (rows, columns), (first, second) = data["labels"], data["players"]
        parameters = tuple((name, value) for name, value in data.get("parameters", ()))
        return cls(
            cells, (tuple(rows), tuple(columns)), (first, second), data["title"], data["story"],
            parameters, data.get("rule", ""), data.get("mirrored", False),
        )  # fmt: skip

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.labels[0]), len(self.labels[1])

    def text(self, spot: Spot) -> str:
        return self.cells[spot.row][spot.column][spot.player] if self.cells else ""

    @cached_property
    def _texts(self) -> list[str]:
        return list(dict.fromkeys(x for line in self.cells for pair in line for x in pair))

    @cached_property
    def _formulas(self) -> list[str]:
        return [x for x in self._texts if re.search(r"[^-\d./]|.-", x) and _formula_in(x)]

    def is_formula(self, spot: Spot) -> bool:
        return _formula_in(self.text(spot)) is not None

    @property
    def has_formulas(self) -> bool:
        return bool(self.rule or self._formulas)

    @property
    def parsed_rule(self) -> Rule:
        return parse_rule(self.rule)

    @cached_property
    def names(self) -> list[str]:
        """The parameters that it uses."""
        if self.rule:
            return self.parsed_rule.names
        return list(dict.fromkeys(name for text in self._formulas for name in names_in(text)))

    @property
    def unknown(self) -> list[str]:
        return [name for name in self.names if name not in self.values]

    @cached_property
    def values(self) -> dict[str, Fraction]:
        return {name: parse_number(text) for name, text in self.parameters}

    @property
    def settings(self) -> list[str]:
        """Each parameter with its value, such as `V = 2`."""
        return [f"{name} = {x}" for name in self.names if (x := dict(self.parameters).get(name))]

    def require_parameters(self, names: Iterable[str]) -> None:
        for name in (name for name in names if name not in self.names):
            own = f"It has {', '.join(self.names)}." if self.names else "It has none."
            raise InputError(f"This game has no parameter {quoted(str(name))}. {own}")

    def with_values(self, values: Mapping[str, object]) -> Sheet:
        texts = dict(self.parameters)
        for name, value in values.items():
            with located(f"For {name},"):
                number = read_value(value)
            typed = isinstance(value, str) and re.fullmatch(r"-?[\d.]+(/\d+)?", value)
            texts[name] = str(value) if typed else typed_text(number)
        sheet = replace(self, parameters=tuple(texts.items()))
        if self.rule:
            with suppress(InputError):  # The game will say what is wrong.
                return replace(sheet, labels=sheet.parsed_rule.labels(sheet.values))
        return sheet

    def value(self, text: str) -> Fraction:
        refuse_exponents(text, self.names)
        if isinstance(read := read_payoff(text), Fraction):
            return read
        for name in (name for name in read.names if name not in self.values):
            raise InputError(f"{name} has no value")
        return as_fraction(evaluate(read, {x: exact(self.values[x]) for x in read.names})[0])

    @cached_property
    def _read(self) -> dict[str, Fraction | str]:
        """Each text's value, or why it has none."""
        found: dict[str, Fraction | str] = {}
        for text in self._texts:
            try:
                found[text] = self.value(text)
            except InputError as error:
                found[text] = str(error)
        return found

    def problems(self) -> dict[Spot, str]:
        faults = {text: x for text, x in self._read.items() if isinstance(x, str)}
        return {
            Spot(i, j, player): faults[text]
            for i, line in enumerate(self.cells if faults else ())
            for j, pair in enumerate(line)
            for player, text in enumerate(pair)
            if text in faults
        }

    def game(self) -> MatrixGame:
        if self.fixed:
            return replace(self.fixed, labels=self.labels, players=self.players, title=self.title)
        if len(self.names) > MAX_PARAMETERS:
            raise InputError(f"A table has up to {MAX_PARAMETERS} parameters.")
        if self.unknown:
            raise UnknownNames(self)
        for (i, j, _), fault in self.problems().items():
            raise InputError(f"Row {i + 1}, column {j + 1}: {fault}.")
        read, (rows, columns) = self._read, self.labels
        paid: Sequence[Any] = [[[read[x[n]] for x in line] for line in self.cells] for n in (0, 1)]
        if self.rule:
            try:
                paid = self.parsed_rule.matrices(self.values)
            except InputError as error:
                raise InputError(f"In the rule, {str(error).rstrip('.')}.") from None
        (a, b), title = paid, self.title
        game = MatrixGame.of(a, b, rows=rows, columns=columns, players=self.players, title=title)
        return replace(game, sheet=self) if self.has_formulas or self.story else game

    def typed(self, spot: Spot, text: str) -> Sheet:
        cells, mirror = list(self.cells), Spot(spot.column, spot.row, 1 - spot.player)
        for row, column, player in (spot, mirror) if self.mirrored else (spot,):
            a, b = (line := cells[row])[column]
            cells[row] = (*line[:column], (a, text) if player else (text, b), *line[column + 1 :])
        return replace(self, cells=tuple(cells))

    def nudged(self, spot: Spot, steps: int) -> Sheet:
        return self.typed(spot, nudged_text(self.text(spot), steps))

    def with_nudged(self, name: str, steps: int) -> Sheet:
        return self.with_values({name: nudged_text(dict(self.parameters).get(name, "0"), steps)})

    def symmetric(self) -> Sheet:
        """The symmetric sheet in which both have the row player's payoffs and strategies."""
        order = symmetric_order(*self.labels)
        paid = [[line[j][0] for j in order] for line in self.cells]
        cells = tuple(tuple(zip(*lines)) for lines in zip(paid, zip(*paid)))
        return replace(self, cells=cells, labels=(self.labels[0],) * 2, mirrored=True)

    def with_strategy(self, player: int, index: int) -> Sheet:
        """A new strategy of zeros at that place."""
        labels, letter = list(self.labels[player]), "C" if player and not self.mirrored else "R"
        kept = [*range(index), None, *range(index, len(labels))]
        names = (f"{letter}{number}" for number in count(len(labels) + 1))
        labels.insert(index, next(name for name in names if name not in labels))
        return self._with_lines(player, kept)._with_labels(player, labels)

    def without_strategy(self, player: int, index: int) -> Sheet:
        kept = [n for n in range(self.shape[player]) if n != index]
        labels = [self.labels[player][n] for n in kept]
        return self._with_lines(player, kept)._with_labels(player, labels)

    def relabelled(self, player: int, index: int, label: str) -> Sheet:
        own = self.labels[player]
        return self._with_labels(player, [*own[:index], label, *own[index + 1 :]])

    def _with_lines(self, player: int, kept: Sequence[int | None]) -> Sheet:
        """With just these of a player's rows or columns, and zeros for each None."""
        rows, columns = (
            kept if self.mirrored or n == player else range(self.shape[n]) for n in (0, 1)
        )
        require_size(len(rows), len(columns))
        cells = tuple(
            tuple(("0", "0") if i is None or j is None else self.cells[i][j] for j in columns)
            for i in rows
        )
        return replace(self, cells=cells)

    def _with_labels(self, player: int, own: Sequence[str]) -> Sheet:
        rows, columns = (own if self.mirrored or n == player else self.labels[n] for n in (0, 1))
        return replace(self, labels=(tuple(rows), tuple(columns)))
