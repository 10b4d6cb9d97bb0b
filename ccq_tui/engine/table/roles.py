"""What cooperating and defecting mean in a table."""

from typing import NamedTuple

import numpy as np

from ccq_tui.engine.core.arrays import Floats
from ccq_tui.engine.core.errors import InputError
from ccq_tui.engine.table.game import MatrixGame


class Roles(NamedTuple):
    """The cell in which both cooperate, and the cell in which both defect."""

    cooperate: tuple[int, int]
    defect: tuple[int, int]

    def sentence(self, table: MatrixGame) -> str:
        def named(cell: tuple[int, int]) -> str:
            row, column = table.names(0)[cell[0]], table.names(1)[cell[1]]
            return row if row == column else f"({row}, {column})"

        return f"To cooperate is {named(self.cooperate)}, and to defect is {named(self.defect)}."


def roles(table: MatrixGame) -> Roles:
    """Cooperating is the cell with the best total, on the diagonal if the table is symmetric.

    Defecting is the best of the other strategies against that.
    """
    a, b = table.integers
    if table.symmetric:
        row = column = int(a.diagonal().argmax())
    else:
        row, column = divmod(int((a + b).argmax()), table.shape[1])

    def best_other(paid: list[int], own: int) -> int:
        return max((n for n in range(len(paid)) if n != own), key=paid.__getitem__, default=own)

    defect = best_other(list(a[:, column]), row), best_other(list(b[row]), column)
    return Roles((row, column), defect)


def float_payoffs(table: MatrixGame) -> Floats:
    """The payoffs as floats, by player, row and column."""
    if abs(table.integers).max() > 10**99 * table.denominator:
        raise InputError("Players and learners work in floats, so keep payoffs within 1e99.")
    return np.array(table.integers / table.denominator, dtype=float)
