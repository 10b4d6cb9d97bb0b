"""A game as it is being typed: text in every cell, or a rule, and its parameters' values."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from math import prod
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ccq_tui.engine.continuous.game import ContinuousGame
from ccq_tui.engine.core.errors import InputError
from ccq_tui.engine.core.numbers import typed_text
from ccq_tui.engine.core.text import quoted
from ccq_tui.engine.crowd.game import Crowd
from ccq_tui.engine.many.game import ManyTable
from ccq_tui.engine.table.formulas.parametric import TypedKind, nudged_text
from ccq_tui.engine.table.formulas.syntax import Formula, read_payoff, refuse_exponents
from ccq_tui.engine.table.game import Cells, MatrixGame, Mix, TableText
from ccq_tui.engine.table.labels import symmetric_order
from ccq_tui.engine.tree.game import Tree
lazy from ccq_tui.engine.catalogue.rule_games import game_from_rule
lazy from ccq_tui.engine.table.formulas.ranges import numbers
lazy from ccq_tui.engine.table.formulas.rule import Rule, parse_rule

SheetGame = MatrixGame | ManyTable | Crowd | ContinuousGame | Tree
MAX_EDITED = 10_000  # cells
# Of a stored sheet. Version 2 has two players, and version 1 has no parameters, rule or mirror.
VERSION = 3


class Spot(NamedTuple):
    """One payoff. With more than two players, the rows count on through the slices."""

    row: int
    column: int
    player: int


def cell_texts(a: Iterable[Any], b: Iterable[Any], text: Callable[[Any], str]) -> Cells:
    """Two matrices as one table of pairs of text."""
    return tuple(tuple(zip(map(text, ours), map(text, theirs))) for ours, theirs in zip(a, b))


def _formula_in(text: str) -> Formula | None:
    with suppress(InputError):
        return None if isinstance(read := read_payoff(text), Fraction) else read
    return None


def names_in(text: str) -> list[str]:
    return formula.names if (formula := _formula_in(text)) else []


@dataclass(frozen=True)
class Sheet(TableText):
    """With a `rule`, or a `fixed` game that is too large to edit, it has no `cells`.

    A table of three or more players has a slice of rows and columns for each way that the others
    can choose. Its `cells` have the slices one below another.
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
    fixed: MatrixGame | ManyTable | None = None

    @classmethod
    def of(cls, game: SheetGame, story: str = "") -> Sheet:
        """A game that is no table must have come from a rule."""
        if isinstance(game.sheet, Sheet):
            return replace(game.sheet, story=story or game.sheet.story)
        assert isinstance(game, MatrixGame | ManyTable)
        if prod(game.shape) > MAX_EDITED:
            return cls((), game.labels, game.players, game.title, story, fixed=game)
        if isinstance(game, MatrixGame):
            cells = cell_texts(*game.payoffs, typed_text)
        else:
            cells = stacked(np.vectorize(typed_text, "O")(np.moveaxis(game.payoffs, 0, -1)))
        return cls(cells, game.labels, game.players, game.title, story)

    def to_json(self) -> dict[str, Any]:
        names = "cells", "labels", "players", "title", "story", "parameters", "rule", "mirrored"
        return {"version": VERSION} | {name: getattr(self, name) for name in names}

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> Sheet:
        cells = tuple(tuple(map(tuple, line)) for line in data["cells"])
        labels, players = tuple(map(tuple, data["labels"])), tuple(data["players"])
        parameters = tuple((name, value) for name, value in data.get("parameters", ()))
        return cls(
            cells, labels, players, data["title"], data["story"],
            parameters, data.get("rule", ""), data.get("mirrored", False),
        )  # fmt: skip

    @property
    def sizes(self) -> tuple[int, ...]:
        """Each player's number of strategies."""
        return tuple(map(len, self.labels))

    @property
    def shape(self) -> tuple[int, int]:
        """The rows and columns of one slice."""
        return len(self.labels[0]), len(self.labels[1])

    @property
    def slices(self) -> int:
        return prod(self.sizes[2:])

    def profile(self, row: int, column: int) -> tuple[int, ...]:
        """Each player's strategy in a cell."""
        number, row = divmod(row, self.shape[0])
        return row, column, *map(int, np.unravel_index(number, self.sizes[2:]))

    def row_of(self, profile: Sequence[int]) -> int:
        return int(
            np.ravel_multi_index((*profile[2:], profile[0]), (*self.sizes[2:], self.shape[0]))
        )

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
    def kind(self) -> TypedKind:
        if self.rule:
            return self.parsed_rule.kind
        return "table" if len(self.players) == 2 else "many-player table"

    @property
    def is_table(self) -> bool:
        return self.kind in ("table", "many-player table")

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
        lists = (x for x in self.parsed_rule.ranges if x.listed) if self.rule else ()
        for side in (x for x in lists if {part.text for part in x.parts} <= set(self.unknown)):
            return f"In the rule, {side.name} must be a number, as in {side.name} in {{0, 1}}, and "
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
        read = read_payoff(text)
        return read if isinstance(read, Fraction) else numbers([read], self.values)[0]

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
        if self.fixed:
            return replace(self.fixed, labels=self.labels, players=self.players, title=self.title)
        self.require_values(self.first_use)
        for (i, j, _), fault in self.problems().items():
            raise InputError(f"Row {i + 1}, column {j + 1}: {fault}.")
        try:
            game = self._from_rule() if self.rule else self._from_cells()
        except InputError as error:
            if self.rule:
                raise InputError(f"In the rule, {str(error).rstrip('.')}.") from None
            raise
        return replace(
            game, title=self.title, sheet=self if self.has_formulas or self.story else None
        )

    def table(self) -> MatrixGame:
        """The game, where only a table of two players will do."""
        if not isinstance(game := self.game(), MatrixGame):
            raise InputError(f"This is a {game.KIND}, where a table of two players is needed.")
        return game

    def _from_rule(self) -> SheetGame:
        if self.kind == "table":
            return self._matrix_game(*self.parsed_rule.matrices(self.values))
        game = game_from_rule(self.parsed_rule, self.values, self.players)
        return replace(game, story=self.story) if isinstance(game, Tree) else game

    def _from_cells(self) -> MatrixGame | ManyTable:
        paid = np.moveaxis(np.vectorize(self._read.get, "O")(self.array), -1, 0)
        if self.kind == "table":
            return self._matrix_game(*paid.tolist())
        return ManyTable(paid, self.labels, self.players)

    def _matrix_game(self, a: Iterable[Mix], b: Iterable[Mix]) -> MatrixGame:
        rows, columns = self.labels
        return MatrixGame.of(a, b, rows=rows, columns=columns, players=self.players)

    @property
    def array(self) -> NDArray[Any]:
        """The texts, by each player's strategy and then by whose payoff it is."""
        count = len(self.players)
        slices = np.array(self.cells, dtype=object).reshape(*self.sizes[2:], *self.shape, count)
        return np.moveaxis(slices, (-3, -2), (0, 1))

    def typed(self, spot: Spot, text: str) -> Sheet:
        cells, mirror = list(self.cells), Spot(spot.column, spot.row, 1 - spot.player)
        for row, column, player in (spot, mirror) if self.mirrored else (spot,):
            cells[row] = _with(cells[row], column, _with(cells[row][column], player, text))
        return replace(self, cells=tuple(cells))

    def nudged(self, spot: Spot, steps: int) -> Sheet:
        return self.typed(spot, nudged_text(self.text(spot), steps))

    def symmetric(self) -> Sheet:
        """The symmetric sheet in which both have the row player's payoffs and strategies."""
        if self.kind != "table":
            raise InputError("Only a table of two players can be kept symmetric.")
        order = symmetric_order(*self.labels)
        paid = [[line[j][0] for j in order] for line in self.cells]
        cells = tuple(tuple(zip(*lines)) for lines in zip(paid, zip(*paid)))
        return replace(self, cells=cells, labels=(self.labels[0],) * 2, mirrored=True)

    def relabelled(self, player: int, index: int, label: str) -> Sheet:
        own = _with(self.labels[player], index, label)
        return replace(
            self, labels=(own, own) if self.mirrored else _with(self.labels, player, own)
        )


def _with[T](items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    return *items[:index], item, *items[index + 1 :]


def stacked(texts: NDArray[Any]) -> Cells:
    """From texts by each player's strategy, and then by whose payoff it is."""
    lines = np.moveaxis(texts, (0, 1), (-3, -2)).reshape(-1, texts.shape[1], texts.shape[-1])
    return tuple(tuple(map(tuple, line)) for line in lines.tolist())
