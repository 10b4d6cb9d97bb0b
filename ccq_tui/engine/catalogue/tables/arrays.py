"""Reading a table from lists, arrays or DataFrames. pandas is never imported."""

from dataclasses import replace
from functools import reduce
from operator import getitem
from typing import Any

import numpy as np

from ccq_tui.engine.catalogue.layouts import grid
from ccq_tui.engine.catalogue.layouts.grid import Grid, GridRow, as_text, corner_of, numbered
from ccq_tui.engine.catalogue.layouts.outcomes import PAID, WIDEST
from ccq_tui.engine.catalogue.layouts.payoffs import is_payoff
from ccq_tui.engine.catalogue.sheet import Sheet, cell_texts
from ccq_tui.engine.catalogue.tables import literals
from ccq_tui.engine.catalogue.tables.parse import checked, mirrored, read_source
from ccq_tui.engine.catalogue.tables.reading import Reading
from ccq_tui.engine.core.errors import InputError
from ccq_tui.engine.many.game import MAX_PAYOFFS, ManyTable
from ccq_tui.engine.table.game import MatrixGame, require_size


def table_of(given: Any, reading: Reading) -> object:
    """One matrix of pairs or of numbers as a game. Anything else comes back as it is."""
    if is_frame(given):
        return read_source(parse_frame(given), reading)
    if not isinstance(given, list | tuple | np.ndarray):
        return given
    if isinstance(given, list | tuple) and given and all(getattr(x, "ndim", 0) > 2 for x in given):
        return checked(ManyTable.of(given), reading)
    try:
        cells = np.array(given, dtype=object)
    except ValueError:
        raise InputError("A payoff matrix is a list of rows, each a list of numbers.") from None
    if cells.ndim > 3:
        return checked(_from_arrays(given, cells), reading)
    if cells.ndim == 3:
        in_tuples = not isinstance(given[0], tuple) and isinstance(given[0][0], tuple)
        if cells.shape[2] != 2 or (len(cells) == 2 and not in_tuples):
            raise InputError(
                "Pass two matrices as solve(a, b), or pairs as tuples in lists: [[(3, 1), (0, 0)]]."
            )
        return from_matrices(cells[..., 0], cells[..., 1], reading)
    if reading.parameters:
        return read_source(Grid(numbered("Row", (map(str, line) for line in given))), reading)
    game = MatrixGame.of(given, given)
    if reading.symmetric:
        return checked(mirrored(game), reading)
    if not reading.zero_sum:
        raise grid.LoneMatrixError
    row = game.payoffs[0]
    return replace(game, payoffs=(row, tuple(tuple(-x for x in line) for line in row)))


def _from_arrays(given: Any, cells: Any) -> ManyTable:
    """The first axis is the players, or else the last is. Tuples in lists are cells."""
    by_player, by_cell = (cells.shape[axis] == cells.ndim - 1 for axis in (0, -1))
    if by_player and by_cell:
        innermost = reduce(getitem, [0] * (cells.ndim - 1), given)
        if not (isinstance(innermost, tuple) and isinstance(given[0], list)):
            raise InputError(
                "The first axis or the last could be the players. If it is the first, pass "
                "ManyTable.of(payoffs). If it is the last, use np.moveaxis(payoffs, -1, 0) in that."
            )
    return ManyTable.of(np.moveaxis(np.asarray(given), -1, 0) if by_cell else given)


def from_matrices(row: Any, column: Any, reading: Reading) -> MatrixGame:
    if reading.parameters:
        blank = MatrixGame.of(*(np.zeros(np.shape(x), dtype=int) for x in (row, column)))
        cells = cell_texts(np.asarray(row), np.asarray(column), str)
        (sheet := replace(Sheet.of(blank), cells=cells)).require_parameters(reading.parameters)
        return sheet.with_values(reading.parameters).table()
    framed = is_frame(row) or is_frame(column)
    return _from_frames(row, column) if framed else MatrixGame.of(row, column)


def is_frame(value: object) -> bool:
    return hasattr(value, "columns") and hasattr(value, "iloc")


def parse_frame(frame: Any) -> Grid:
    """A DataFrame as a grid. If its index only counts rows, the first column may be labels."""
    height, width = frame.shape
    many = width in range(6, WIDEST, 2) and height * width <= 2 * MAX_PAYOFFS
    require_size(1 if many else height, max(width - 4, 1))
    cells = [list(map(literals.cell_text, line)) for line in _frame_lines(frame)]
    corner, header = corner_of(_players(frame)), [as_text(_name(x)) for x in frame.columns]
    counted = frame.index.name is None and frame.index.dtype.kind == "i"
    worded = not any(is_payoff(line[0]) for line in cells)
    repeats = (width in (3, 4) or many) and len({line[0] for line in cells}) < len(cells)
    outcomes = counted and repeats and (worded or PAID.search(header[-1][1:]))
    if counted and worded and not outcomes:
        header, cells = [corner, *header[1:]], [[as_text(x[0]), *x[1:]] for x in cells]
    elif not outcomes:
        header = [corner, *header]
        cells = [[as_text(_name(label)), *line] for label, line in zip(frame.index, cells)]
    return Grid([GridRow("The header", header), *numbered("Row", cells)])


def _from_frames(row: Any, column: Any) -> MatrixGame:
    """Each player's matrix, of which at least one is a DataFrame. Labels must agree."""
    frames = [matrix for matrix in (row, column) if is_frame(matrix)]
    first, last = frames[0], frames[-1]
    for axis, (ours, theirs) in enumerate(zip(first.axes, last.axes)):
        if not ours.equals(theirs):
            if not (ours.is_unique and theirs.is_unique and set(ours) == set(theirs)):
                raise InputError("The two DataFrames need the same rows and columns.")
            column = column.reindex(ours, axis=axis)
    a, b = (_frame_lines(matrix) if is_frame(matrix) else matrix for matrix in (row, column))
    rows, columns = (list(map(_name, side)) for side in (first.index, first.columns))
    return MatrixGame.of(a, b, rows=rows, columns=columns, players=_players(first))


def _frame_lines(frame: Any) -> list[tuple[object, ...]]:
    """A frame's rows. It is read by column, so that each keeps its own type of number."""
    return list(zip(*(column.to_numpy() for _, column in frame.items())))


def _players(frame: Any) -> tuple[str, str]:
    return str(frame.index.name or "Row"), str(frame.columns.name or "Column")


def _name(label: object) -> str:
    return ", ".join(map(str, label)) if isinstance(label, tuple) else str(label)
