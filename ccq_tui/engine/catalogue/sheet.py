"""A table as it is being typed: text in every cell, or a rule, and its parameters' values."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from itertools import count
from typing import Any, NamedTuple

from ccq_tui.engine.continuous.game import ContinuousGame
from ccq_tui.engine.core.errors import InputError
from ccq_tui.engine.core.numbers import typed_text
from ccq_tui.engine.core.text import quoted
from ccq_tui.engine.crowd.game import Crowd
from ccq_tui.engine.many.game import ManyTable
from ccq_tui.engine.table.formulas.parametric import nudged_text
from ccq_tui.engine.table.formulas.syntax import Formula, read_payoff, refuse_exponents
from ccq_tui.engine.table.game import Cells, MatrixGame, TableText, require_size
from ccq_tui.engine.table.labels import symmetric_order
from ccq_tui.engine.tree.game import Tree
lazy from ccq_tui.engine.catalogue.rule_games import game_from_rule
lazy from ccq_tui.engine.table.formulas.evaluation import as_fraction, evaluate, exact
lazy from ccq_tui.engine.table.formulas.rule import Rule, parse_rule

SheetGame = MatrixGame | ManyTable | Crowd | ContinuousGame | Tree
MAX_EDITED = 10_000  # cells
VERSION = 2  # of a stored sheet; version 1 has no number, parameters, rule or mirror


class Spot(NamedTuple):
    """One payoff."""

    row: int
    column: int
    player: int


def cell_texts(a: Iterable[Any], b: Iterable[Any], text: Callable[[Any], str]) -> Cells:
    """Two matrices as one table of pairs of text."""
    return tuple(tuple(zip(map(text, ours), map(text, theirs))) for ours, theirs in zip(a, b))


@contextmanager
def _in_the_rule() -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"In the rule, {str(error).rstrip('.')}.") from None


def _formula_in(text: str) -> Formula | None:
    with suppress(InputError):
        return None if isinstance(read := read_payoff(text), Fraction) else read
    return None


def names_in(text: str) -> list[str]:
    return formula.names if (formula := _formula_in(text)) else []


@dataclass(frozen=True)
class Sheet(TableText):
    """With a `rule`, or a `fixed` game that is too large to edit, it has no `cells`.

    In one that is `mirrored`, each change is made for both players, so that it stays symmetric.
    """

    cells: Cells
    labels: tuple[tuple[str, ...], ...]
    players: tuple[str, ...]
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
        labels, players = tuple(map(tuple, data["labels"])), tuple(data["players"])
        parameters = tuple((name, value) for name, value in data.get("parameters", ()))
        return cls(
            cells, labels, players, data["title"], data["story"],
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

    @property
    def is_table(self) -> bool:
        return not self.rule or self.parsed_rule.kind in ("table", "many-player table")

    @cached_property
    def names(self) -> list[str]:
        if self.rule:
            return self.parsed_rule.names
        return list(dict.fromkeys(name for text in self._formulas for name in names_in(text)))

    def with_values(self, values: Mapping[str, object]) -> Sheet:
        sheet = super().with_values(values)
        if self.rule and self.is_table:
            with suppress(InputError):  # The game will say what is wrong.
                return replace(sheet, labels=sheet.parsed_rule.labels(sheet.values))
        return sheet

    @property
    def first_use(self) -> str:
        """The start of a sentence about the first parameter that has no value."""
        used = (
            f"Row {i + 1}, column {j + 1} holds {quoted(text)}, and "
            for i, line in enumerate(self.cells if self.unknown else ())
            for j, cell in enumerate(line)
            for text in cell
            if self.unknown[0] in names_in(text)
        )
        return next(used, "In the rule, ")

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

    def game(self) -> SheetGame:
        if not self.rule or self.parsed_rule.kind == "table":
            return self.table()
        self.require_values(self.first_use)
        with _in_the_rule():
            game = game_from_rule(self.parsed_rule, self.values, self.players)
        named = replace(game, title=self.title, sheet=self)
        return replace(named, story=self.story) if named.KIND == "tree" else named

    def table(self) -> MatrixGame:
        """The game, if it is known to be a table of two players."""
        if self.fixed:
            return replace(self.fixed, labels=self.labels, players=self.players, title=self.title)
        self.require_values(self.first_use)
        for (i, j, _), fault in self.problems().items():
            raise InputError(f"Row {i + 1}, column {j + 1}: {fault}.")
        read, (rows, columns) = self._read, self.labels
        paid: Sequence[Any] = [[[read[x[n]] for x in line] for line in self.cells] for n in (0, 1)]
        if self.rule:
            with _in_the_rule():
                paid = self.parsed_rule.matrices(self.values)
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
