"""Columns lined up under a header, with two spaces or more between them."""

import re

from ccq_tui.engine.catalogue.layouts.payoffs import is_payoff

Chunks = list[re.Match[str]]


def aligned_cells(texts: list[str]) -> dict[int, list[str]]:
    """By line number, the cells of each header and of the rows that line up beneath it."""
    lines = [list(re.finditer(r"\S+(?: \S+)*", text.expandtabs())) for text in texts]
    found: dict[int, list[str]] = {}
    columns: Chunks = []
    for number, line in enumerate(lines):
        rows = _paragraph(lines[number + 1 : number + 300])
        if header := _header(line, rows, first=not columns):
            found[number], columns = header, line[len(line) - len(header) + 1 :]
        elif columns and (cells := _row(line, columns)):
            found[number] = cells
        elif len(line) < 2:
            columns = []
    return found


def _paragraph(lines: list[Chunks]) -> list[Chunks]:
    return lines[: next((n for n, line in enumerate(lines) if len(line) < 2), len(lines))]


def _header(line: Chunks, rows: list[Chunks], first: bool) -> list[str] | None:
    """The line as a header with a corner cell, if it has a label for each column below."""
    names, sound = _texts(line), [row for row in rows if _is_sound(row)]
    if len(line) < 2 or not sound:
        return None
    length, worded = max(map(len, sound)), not any(map(is_payoff, names))
    indented = all(line[0].start() > row[0].end() for row in sound)
    if length == len(line) + 1 and (indented or (first and worded)):
        return ["", *names]
    # In `U 3  0`, the first gap is narrow by chance.
    crowded = all(is_payoff(row[0][0].split()[-1]) and " " in row[0][0] for row in sound)
    crowded = crowded and all(map(is_payoff, _texts(sound[0][1:])))
    ended = is_payoff(names[-1].split()[-1]) and not re.match(r"[^\W\d]", names[-1])
    return names if length == len(line) and first and worded and not (crowded or ended) else None


def _is_sound(row: Chunks) -> bool:
    """Whether a row ends in payoffs, after at most two labels."""
    return is_payoff(row[-1][0]) and all(map(is_payoff, _texts(row[2:])))


def _row(line: Chunks, columns: Chunks) -> list[str] | None:
    if len(line) == len(columns) + 1:
        return _texts(line)
    if not 1 < len(line) <= len(columns) or line[0].end() >= columns[0].start():
        return None
    under = [
        [cell[0] for cell in line[1:] if cell.start() < name.end() and name.start() < cell.end()]
        for name in columns
    ]
    cells = [cell for found in under for cell in found]
    whole = cells == _texts(line[1:]) and all(map(is_payoff, cells))
    return [line[0][0], *("".join(found) for found in under)] if whole else None


def _texts(line: Chunks) -> list[str]:
    return [re.sub(r'^"(.*)"$', r"\1", chunk[0]) for chunk in line]
