"""A table as it is being typed: text in every cell, whether or not it is a number yet."""

from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import count
from typing import Any, NamedTuple

from ccq_tui.engine.errors import InputError
from ccq_tui.engine.matrix.game import MatrixGame, require_size
from ccq_tui.engine.numbers import parse_number, typed_text

Cells = tuple[tuple[tuple[str, str], ...], ...]


class Spot(NamedTuple):
    """One payoff."""

    row: int
    column: int
    player: int


@dataclass(frozen=True)
class Sheet:
    cells: Cells
    labels: tuple[tuple[str, ...], tuple[str, ...]]
    players: tuple[str, str]
    title: str
    story: str = ""

    @classmethod
    def of(cls, game: MatrixGame, story: str = "") -> "Sheet":
        cells = tuple(
            tuple((typed_text(a), typed_text(b)) for a, b in zip(*lines))
            for lines in zip(*game.payoffs)
        )
        return cls(cells, game.labels, game.players, game.title, story)

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> "Sheet":
        cells = tuple(tuple((a, b) for a, b in line) for line in data["cells"])
        (rows, columns), (first, second) = data["labels"], data["players"]
        labels = tuple(rows), tuple(columns)
        return cls(cells, labels, (first, second), data["title"], data["story"])

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.cells), len(self.cells[0])

    def text(self, spot: Spot) -> str:
        return self.cells[spot.row][spot.column][spot.player]

    def problems(self) -> dict[Spot, str]:
        """Why each payoff that is not a number is not."""
        found = {}
        for i, line in enumerate(self.cells):
            for j, pair in enumerate(line):
                for player, text in enumerate(pair):
                    try:
                        parse_number(text)
                    except InputError as error:
                        found[Spot(i, j, player)] = str(error)
        return found

    def game(self) -> MatrixGame:
        a, b = ([[pair[player] for pair in line] for line in self.cells] for player in (0, 1))
        rows, columns = self.labels
        return MatrixGame.of(
            a, b, rows=rows, columns=columns, players=self.players, title=self.title
        )

    def typed(self, spot: Spot, text: str) -> "Sheet":
        cells = [list(line) for line in self.cells]
        a, b = cells[spot.row][spot.column]
        cells[spot.row][spot.column] = (a, text) if spot.player else (text, b)
        return replace(self, cells=tuple(map(tuple, cells)))

    def nudged(self, spot: Spot, steps: int) -> "Sheet":
        """By one in the last place typed: 3 goes to 4, 0.25 to 0.26, and 1/3 to 2/3."""
        text = self.text(spot)
        value, (whole, _, places) = parse_number(text), text.partition(".")
        if not places.isdigit() or len(places) > 12:
            return self.typed(spot, typed_text(value + Fraction(steps, value.denominator)))
        units = int(whole + places) + steps
        digits = f"{abs(units):0{len(places) + 1}}"
        sign = "-" if units < 0 else ""
        return self.typed(spot, f"{sign}{digits[: -len(places)]}.{digits[-len(places) :]}")

    def with_strategy(self, player: int, index: int) -> "Sheet":
        """A new strategy of zeros at that place."""
        rows, columns = self.shape
        require_size(rows + 1 - player, columns + player)
        lines, labels = self._lines(player), list(self.labels[player])
        names = (f"{'RC'[player]}{number}" for number in count(len(labels) + 1))
        labels.insert(index, next(name for name in names if name not in labels))
        lines.insert(index, (("0", "0"),) * len(lines[0]))
        return self._rebuilt(player, lines, labels)

    def without_strategy(self, player: int, index: int) -> "Sheet":
        lines, labels = self._lines(player), list(self.labels[player])
        require_size(len(lines) - 1, 1)
        del lines[index], labels[index]
        return self._rebuilt(player, lines, labels)

    def relabelled(self, player: int, index: int, label: str) -> "Sheet":
        labels = list(self.labels[player])
        labels[index] = label
        return self._rebuilt(player, self._lines(player), labels)

    def _lines(self, player: int) -> list[tuple[tuple[str, str], ...]]:
        return list(zip(*self.cells) if player else self.cells)

    def _rebuilt(
        self, player: int, lines: list[tuple[tuple[str, str], ...]], labels: list[str]
    ) -> "Sheet":
        both = (self.labels[0], tuple(labels)) if player else (tuple(labels), self.labels[1])
        return replace(self, cells=tuple(zip(*lines) if player else lines), labels=both)
