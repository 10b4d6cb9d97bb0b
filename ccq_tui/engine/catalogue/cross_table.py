"""Reading a table of results: what each agent, in a row, scores against each in a column."""

import os
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from ccq_tui.engine.catalogue.layouts.grid import Grid, GridRow, label_of, numbered, tidy
from ccq_tui.engine.catalogue.tables.arrays import is_frame, parse_frame
from ccq_tui.engine.catalogue.tables.literals import cell_text
from ccq_tui.engine.catalogue.tables.parse import MAX_BYTES, grid_of
from ccq_tui.engine.catalogue.tables.workbook import is_workbook, parse_workbook
from ccq_tui.engine.core.arrays import Floats
from ccq_tui.engine.core.errors import InputError, is_readable, located
from ccq_tui.engine.core.files import read_file
from ccq_tui.engine.core.numbers import parse_number
from ccq_tui.engine.core.text import decoded, quoted, visible

MAX_AGENTS = 500
_WHICH_WAY = (
    "JSON or a dictionary does not say whether its outer keys are the rows or the columns. Give a "
    "CSV file or a DataFrame, with a row for each agent's results."
)
_BLANK = re.compile(r"|[-–—x×*/]+|nan|n/?a|none|null", re.I)
_DECIMAL = re.compile(r"-?[0-9]{1,30}(\.[0-9]{1,30})?")


@dataclass(frozen=True)
class CrossTable:
    """`scores[i, j]` is i's result against j, or NaN. `skipped` has the lines that were notes."""

    names: tuple[str, ...]
    scores: Floats
    percentages: bool
    skipped: tuple[str, ...]


def read_cross_table(source: object) -> CrossTable:
    """From a DataFrame, a file or a square array."""
    grid, percentages = _grid(source)
    rows = [GridRow(x.place, list(map(label_of, x.cells))) for x in tidy(grid.rows) if x.filled]
    rows, notes = _without_notes(rows) if len(rows) > 1 else (rows, [])
    if len(rows) < 2:
        raise InputError(
            "A table of results has a row and a column for each of two agents or more."
        )
    entries, names = list(_entries(rows)), dict[str, str]()  # by their keys
    keys = {name: _key(name) for side in (1, 2) for name in dict.fromkeys(x[side] for x in entries)}
    for name, key in keys.items():
        names.setdefault(key, name)
    if len(names) > MAX_AGENTS:
        raise InputError(f"Up to {MAX_AGENTS} agents can be ranked.")
    found: dict[tuple[str, str], float] = {}
    for place, agent, rival, cell in entries:
        if (pair := (keys[agent], keys[rival])) in found:
            raise InputError(
                f"{place} gives {quoted(agent)} against {quoted(rival)} again. "
                "Give one result for each pair, such as their mean."
            )
        if _DECIMAL.fullmatch(cell):  # Nearly all are, and need no fraction on the way.
            found[pair] = float(cell) or 0.0
            continue
        with located(f"{place}, against {quoted(rival)}:"):
            found[pair] = np.nan if _BLANK.fullmatch(cell) else _number(cell)
    scores = np.array([[found.get((x, y), np.nan) for y in names] for x in names])
    skipped = *(visible(row.text) for row in notes), *grid.hidden_sheets
    return CrossTable(tuple(map(visible, names.values())), scores, percentages, skipped)


def _grid(source: object) -> tuple[Grid, bool]:
    """The cells, and whether any had a percent sign."""
    if is_frame(source):
        return parse_frame(source), False
    if isinstance(source, str | os.PathLike):
        if is_workbook(content := read_file(Path(source), MAX_BYTES)):
            return parse_workbook(content), False
        text, signs = re.subn(r"(?<=\d) ?\\?%", "", re.sub(r"\r\n?", "\n", decoded(content)))
        if text.lstrip().startswith("{"):
            raise InputError(_WHICH_WAY)
        return grid_of(text, True), bool(signs)
    if isinstance(source, Mapping):
        raise InputError(_WHICH_WAY)
    try:
        return Grid(numbered("Row", (map(cell_text, x) for x in np.asarray(source)))), False
    except TypeError, ValueError:
        raise InputError("Give the results as a DataFrame, a file, or a square array.") from None


def _key(name: str) -> str:
    return " ".join(name.casefold().split())


def _number(cell: str) -> float:
    if not abs(value := parse_number(cell)) < 10**100:
        raise InputError(f"{quoted(cell)} is past the limit of 1e100")
    return float(value)


def _is_result(cell: str) -> bool:
    return bool(_BLANK.fullmatch(cell)) or is_readable(parse_number, cell)


def _without_notes(rows: list[GridRow]) -> tuple[list[GridRow], list[GridRow]]:
    """The table, and its notes: the lines above its header, and lone cells that name no agent."""
    first = next((n for n, x in enumerate(rows) if any(map(_is_result, x.after(1).filled))), 1)
    labels = {_key(row.cells[0]) for row in rows[1:]}
    headers = [n for n in range(first + 1) if len(labels & set(map(_key, rows[n].filled))) > 1]
    headers = [] if _has_pairs(rows[first:], 1) else headers
    start = headers[0] if headers else max(first - 1, 0)
    start += len(rows[start].filled) < 2
    agents = set(map(_key, rows[start].filled))
    notes = [x for x in rows[start:] if len(x.cells) <= 1 and _key(x.text) not in agents]
    return [x for x in rows[start:] if x not in notes], rows[:start] + notes


def _has_pairs(rows: list[GridRow], column: int) -> bool:
    """Whether each line is for one pair, with an opponent's name in this column."""
    return not any(_is_result(row.cell(column)) or "±" in row.cell(column) for row in rows)


def _entries(rows: list[GridRow]) -> Iterator[tuple[str, str, str, str]]:
    """Each cell's place, its agent, that agent's rival, and its text."""
    if not rows[0].cells[0] and all(x.cells[0] == str(n) for n, x in enumerate(rows[1:])):
        rows = [row.after(1) for row in rows] if _has_pairs(rows[1:], 2) else rows  # pandas' index
    header, *body = rows
    if _has_pairs(body, 1):
        for row in (row for row in rows if len(row.cells) != 3):
            raise InputError(f"{row.place} needs three cells: an agent, its opponent and a result.")
        for place, (agent, rival, cell) in rows if _is_result(header.cells[2]) else body:
            yield place, agent, rival, cell
        return
    width = max(len(row.cells) for row in rows)
    if width == len(rows) and all(_is_result(x) for row in rows for x in row.cells):
        labelled = set(header.cells[1:]) == {row.cells[0] for row in body} and not header.cells[0]
        if not labelled:
            header, body = GridRow("", [str(n) for n in range(width)]), rows
    columns = header.filled[-len(body) :] if len(header.filled) == len(body) else header.cells[1:]
    if width == len(body) and all(_is_result(row.cells[0]) for row in body):  # no labels
        body = [GridRow(row.place, [name, *row.cells]) for name, row in zip(columns, body)]
    labels = [row.cells[0] for row in body]
    if labels == [str(n) for n in range(len(columns))] and not set(labels) & set(columns):
        labels = columns  # A DataFrame's index may only count its rows.
    for side, own, other in (("row", labels, columns), ("column", columns, labels)):
        known = set(map(_key, other))
        for name in (name for name in own if _key(name) not in known):
            raise InputError(
                f"{quoted(name)} has only a {side}. Name each agent in the first column, "
                "and again in the header."
            )
    for agent, row in zip(labels, body):
        if row.cells[len(columns) + 1 :]:
            raise InputError(f"{row.place} has more cells than the header has agents.")
        yield from ((row.place, agent, x, row.cell(n)) for n, x in enumerate(columns, 1))
