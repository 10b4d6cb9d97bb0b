"""Tables from Python objects: lists, arrays and DataFrames. pandas is never imported."""

from dataclasses import replace
from typing import Any

import numpy as np

from ccq_tui.engine.catalogue.layouts.grid import (
    Grid,
    GridRow,
    LoneMatrixError,
    as_text,
    corner_of,
    numbered,
)
from ccq_tui.engine.catalogue.layouts.outcomes import PAID
from ccq_tui.engine.catalogue.layouts.payoffs import is_payoff
from ccq_tui.engine.catalogue.tables.parse import checked, mirrored, read_source
from ccq_tui.engine.catalogue.tables.reading import Reading
from ccq_tui.engine.core.errors import InputError
from ccq_tui.engine.table.formulas.sheet import Sheet, cell_texts
from ccq_tui.engine.table.game import MatrixGame, require_size


def table_of(given: Any, reading: Reading) -> object:
    """One matrix of pairs or of numbers as a game. Anything else comes back as it is."""
    if _is_frame(given):
        return read_source(_parse_frame(given), reading)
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
        return read_source(Grid(numbered("Row", (map(str, line) for line in given))), reading)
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
        cells = cell_texts(np.asarray(row), np.asarray(column), str)
        (sheet := replace(Sheet.of(blank), cells=cells)).require_parameters(reading.parameters)
        return sheet.with_values(reading.parameters).game()
    framed = _is_frame(row) or _is_frame(column)
    return _from_frames(row, column) if framed else MatrixGame.of(row, column)


def _is_frame(value: object) -> bool:
    return hasattr(value, "columns") and hasattr(value, "iloc")


def _parse_frame(frame: Any) -> Grid:
    """A DataFrame as a grid. If its index only counts rows, the first column may be labels."""
    require_size(frame.shape[0], max(frame.shape[1] - 4, 1))
    cells = [list(map(_cell, line)) for line in _lines(frame)]
    header = [as_text(_name(name)) for name in frame.columns]
    counted = frame.index.name is None and frame.index.dtype.kind == "i"
    worded = not any(is_payoff(line[0]) for line in cells)
    repeats = len(header) in (3, 4) and len({line[0] for line in cells}) < len(cells)
    if counted and repeats and (worded or PAID.search(header[-1][1:])):  # a line for each outcome
        return _grid(header, cells)
    if counted and worded:
        header, labels, cells = header[1:], [x[0] for x in cells], [x[1:] for x in cells]
    else:
        labels = list(map(_name, frame.index))
    lines = [[as_text(label), *line] for label, line in zip(labels, cells)]
    return _grid([corner_of(_players(frame)), *header], lines)


def _from_frames(row: Any, column: Any) -> MatrixGame:
    """Each player's matrix, of which at least one is a DataFrame. Labels must agree."""
    frames = [matrix for matrix in (row, column) if _is_frame(matrix)]
    first, last = frames[0], frames[-1]
    for axis, (ours, theirs) in enumerate(zip(first.axes, last.axes)):
        if not ours.equals(theirs):
            if not (ours.is_unique and theirs.is_unique and set(ours) == set(theirs)):
                raise InputError("The two DataFrames need the same rows and columns.")
            column = column.reindex(ours, axis=axis)
    a, b = (_lines(matrix) if _is_frame(matrix) else matrix for matrix in (row, column))
    rows, columns = (list(map(_name, side)) for side in (first.index, first.columns))
    return MatrixGame.of(a, b, rows=rows, columns=columns, players=_players(first))


def _grid(header: list[str], lines: list[list[str]]) -> Grid:
    return Grid([GridRow("The header", header), *numbered("Row", lines)])


def _lines(frame: Any) -> list[tuple[object, ...]]:
    """A frame's rows. It is read by column, so that each keeps its own type of number."""
    return list(zip(*(column.to_numpy() for _, column in frame.items())))


def _players(frame: Any) -> tuple[str, str]:
    return str(frame.index.name or "Row"), str(frame.columns.name or "Column")


def _name(label: object) -> str:
    return ", ".join(map(str, label)) if isinstance(label, tuple) else str(label)


def _cell(value: Any) -> str:
    if isinstance(value, tuple | list | np.ndarray):
        return f"({', '.join(map(str, value))})"
    return str(value).strip()
