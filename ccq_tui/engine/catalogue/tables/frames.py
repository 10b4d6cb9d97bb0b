"""pandas DataFrames, which are recognised by their attributes, so pandas is never imported."""

from typing import Any

import numpy as np

from ccq_tui.engine.catalogue.layouts.grid import Grid, GridRow, as_text, corner_of
from ccq_tui.engine.catalogue.layouts.outcomes import PAID
from ccq_tui.engine.catalogue.layouts.payoffs import is_payoff
from ccq_tui.engine.core.errors import InputError
from ccq_tui.engine.table.game import MatrixGame, require_size


def is_frame(value: object) -> bool:
    return hasattr(value, "columns") and hasattr(value, "iloc")


def parse_frame(frame: Any) -> Grid:
    """Where the index only counts the rows, words in the first column are the labels."""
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


def from_frames(row: Any, column: Any) -> MatrixGame:
    """Each player's matrix, of which at least one is a DataFrame. Labels must agree."""
    frames = [matrix for matrix in (row, column) if is_frame(matrix)]
    first, last = frames[0], frames[-1]
    for axis, (ours, theirs) in enumerate(zip(first.axes, last.axes)):
        if not ours.equals(theirs):
            if not (ours.is_unique and theirs.is_unique and set(ours) == set(theirs)):
                raise InputError("The two DataFrames need the same rows and columns.")
            column = column.reindex(ours, axis=axis)
    a, b = (_lines(matrix) if is_frame(matrix) else matrix for matrix in (row, column))
    rows, columns = (list(map(_name, side)) for side in (first.index, first.columns))
    return MatrixGame.of(a, b, rows=rows, columns=columns, players=_players(first))


def _grid(header: list[str], lines: list[list[str]]) -> Grid:
    return Grid(
        [GridRow("The header", header), *(GridRow(f"Row {n}", x) for n, x in enumerate(lines, 1))]
    )


def _lines(frame: Any) -> list[tuple[object, ...]]:
    """Column by column, so that each keeps its own type of number."""
    return list(zip(*(column.to_numpy() for _, column in frame.items())))


def _players(frame: Any) -> tuple[str, str]:
    return str(frame.index.name or "Row"), str(frame.columns.name or "Column")


def _name(label: object) -> str:
    return ", ".join(map(str, label)) if isinstance(label, tuple) else str(label)


def _cell(value: Any) -> str:
    if isinstance(value, tuple | list | np.ndarray):
        return f"({', '.join(map(str, value))})"
    return str(value).strip()
