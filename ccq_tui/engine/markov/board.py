"""What the built-in games share: two players on a grid, and names for what happens to them."""

from dataclasses import dataclass
from itertools import product
from typing import Literal, NamedTuple

Cell = tuple[int, int]

STEPS: dict[str, Cell] = {"N": (-1, 0), "S": (1, 0), "E": (0, 1), "W": (0, -1), "stick": (0, 0)}
WAYS = {"N": "north", "S": "south", "E": "east", "W": "west", "stick": "stay"}


class Position(NamedTuple):
    """`ball` is the player who has it, in a game with one."""

    cells: tuple[Cell, Cell]
    ball: int | None = None

    def moving(self, player: int, cell: Cell) -> Position:
        return Position((self.cells[0], cell) if player else (cell, self.cells[1]), self.ball)


class Event(NamedTuple):
    kind: Literal["first", "blocked", "lost ball", "goal", "own goal", "collision", "barrier"]
    player: int


@dataclass(frozen=True)
class Board:
    """`goals[player]` is where that player scores, which may be just off the board."""

    rows: int
    columns: int
    goals: tuple[frozenset[Cell], frozenset[Cell]]
    summary: str
    barriers: frozenset[Cell] = frozenset()

    def holds(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self.rows and 0 <= cell[1] < self.columns

    def placings(self) -> list[tuple[Cell, Cell]]:
        cells = list(product(range(self.rows), range(self.columns)))
        return [(a, b) for a in cells for b in cells if a != b]


def towards(cell: Cell, action: str) -> Cell:
    down, across = STEPS[action]
    return cell[0] + down, cell[1] + across
