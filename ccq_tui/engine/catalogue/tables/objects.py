"""Tables from Python objects: lists, arrays and DataFrames."""

from dataclasses import replace
from typing import Any

import numpy as np

from ccq_tui.engine.catalogue.layouts.grid import Grid, GridRow, LoneMatrixError
from ccq_tui.engine.catalogue.tables.frames import from_frames, is_frame, parse_frame
from ccq_tui.engine.catalogue.tables.parse import checked, mirrored, read_source
from ccq_tui.engine.catalogue.tables.reading import Reading
from ccq_tui.engine.core.errors import InputError
from ccq_tui.engine.table.formulas.sheet import Sheet
from ccq_tui.engine.table.game import MatrixGame


def table_of(given: Any, reading: Reading) -> object:
    """One matrix of pairs or of numbers as a game. Anything else comes back as it is."""
    if is_frame(given):
        return read_source(parse_frame(given), reading)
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
        return from_matrices(cells[..., 0], cells[..., 1], reading)
    if reading.parameters:
        return read_source(
            Grid([GridRow(f"Row {n}", list(map(str, x))) for n, x in enumerate(given, 1)]), reading
        )
    game = MatrixGame.of(given, given)
    if reading.symmetric:
        return checked(mirrored(game), reading)
    if not reading.zero_sum:
        raise LoneMatrixError
    row = game.payoffs[0]
    return replace(game, payoffs=(row, tuple(tuple(-x for x in line) for line in row)))


def from_matrices(row: Any, column: Any, reading: Reading) -> MatrixGame:
    if reading.parameters:
        blank = MatrixGame.of(*(np.zeros(np.shape(x), dtype=int) for x in (row, column)))
        cells = tuple(
            tuple(zip(map(str, a), map(str, b))) for a, b in zip(*map(np.asarray, (row, column)))
        )
        (sheet := replace(Sheet.of(blank), cells=cells)).require_parameters(reading.parameters)
        return sheet.with_values(reading.parameters).game()
    framed = is_frame(row) or is_frame(column)
    return from_frames(row, column) if framed else MatrixGame.of(row, column)
