"""Tables from Python objects: lists, arrays and DataFrames."""

from typing import Any

import numpy as np

from ccq_tui.engine.errors import InputError
from ccq_tui.engine.matrix.formats import checked
from ccq_tui.engine.matrix.formats.frames import from_frames, is_frame, parse_frame
from ccq_tui.engine.matrix.formats.grid import LoneMatrixError
from ccq_tui.engine.matrix.formats.table import interpret
from ccq_tui.engine.matrix.game import MatrixGame


def table_of(given: Any, zero_sum: bool) -> object:
    """One matrix of pairs or of numbers as a game. Anything else comes back as it is."""
    if is_frame(given):
        return checked(interpret(parse_frame(given), zero_sum), zero_sum)
    if not isinstance(given, list | tuple | np.ndarray):
        return given
    try:
        cells = np.array(given, dtype=object)
    except ValueError:
        raise InputError("A payoff matrix is a list of rows, each a list of numbers.") from None
    if cells.ndim == 3:
        in_tuples = not isinstance(given[0], tuple) and isinstance(given[0][0], tuple)
        if cells.shape[2] != 2 or (len(cells) == 2 and not in_tuples):
            raise InputError(
                "Pass two matrices as solve(a, b), or pairs as tuples in lists: [[(3, 1), (0, 0)]]."
            )
        return MatrixGame.of(cells[..., 0], cells[..., 1])
    row = MatrixGame.of(given, given).payoffs[0]
    if not zero_sum:
        raise LoneMatrixError
    return MatrixGame.of(row, [[-x for x in line] for line in row])


def from_matrices(row: Any, column: Any) -> MatrixGame:
    framed = is_frame(row) or is_frame(column)
    return from_frames(row, column) if framed else MatrixGame.of(row, column)
