"""What a correlated equilibrium is, and the four ways to pick one.

Both solvers read this file: the exact one runs it on integers, and learning compiles it.
"""

from typing import Any

# Weights on the row player's payoff, the column player's, and the smaller of the two.
Objective = tuple[int, int, int]
ROW, COLUMN, WELFARE, FLOOR = (1, 0, 0), (0, 1, 0), (1, 1, 0), (0, 0, 1)

# Each selection solves one programme or two, each an objective and then its tie-break.
SELECTIONS: dict[str, tuple[tuple[Objective, Objective], ...]] = {
    "utilitarian": ((WELFARE, FLOOR),),
    "egalitarian": ((FLOOR, WELFARE),),
    "republican": ((ROW, WELFARE), (COLUMN, WELFARE)),
    "libertarian": ((ROW, WELFARE), (COLUMN, WELFARE)),
}


def constraint_count(rows: int, columns: int) -> int:
    return rows * (rows - 1) + columns * (columns - 1)


def fill_gains(payoffs: Any, rows: int, columns: int, gains: Any) -> None:
    """Set `gains[cell, constraint]` to what the deviation gains in that cell.

    `payoffs[player, cell]` runs row by row, and constraints by player, advice and deviation.
    A joint p is a correlated equilibrium when p @ gains <= 0. Entries that the deviation does not
    touch are left as they are, at zero.
    """
    for i in range(rows):
        for j in range(columns):
            cell = i * columns + j
            first = i * (rows - 1)
            for k in range(rows - 1):
                instead = (k + (k >= i)) * columns + j
                gains[cell, first + k] = payoffs[0, instead] - payoffs[0, cell]
            first = rows * (rows - 1) + j * (columns - 1)
            for k in range(columns - 1):
                instead = i * columns + k + (k >= j)
                gains[cell, first + k] = payoffs[1, instead] - payoffs[1, cell]
