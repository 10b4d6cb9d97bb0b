"""Cutting typed or saved text into cells, and telling payoffs from labels by their look."""

import csv
import re
from collections import Counter
from itertools import groupby, islice
from typing import NamedTuple

from ccq_tui.engine.errors import InputError
from ccq_tui.engine.matrix.game import MAX_CELLS
from ccq_tui.engine.numbers import PLAIN_SIGNS

MAX_LINES, MAX_WORDS = 2000, 10_000

# Looser than a valid number, so that 1/0 and nan are reported and never taken for labels.
_NUMBERLIKE = re.compile(
    r"[-+]?(?:[.,]?\d[\d.,]*+(?:e[-+]?\d*+)?(?: ?/ ?[-+]?[\d.]*+)?|nan|inf|infinity)", re.I
)
_WORD = re.compile(r'\([^()]*\)|\[[^\[\]]*\]|"[^"]*"|\S+')
_FIELD = re.compile(r"[^\s,;|]+")
_NOISE = re.compile(r"(?::?-{2,}:?|:-:?|-:)+|```.*|sep=.?")  # Markdown's lines, and Excel's hint
SPACES = " "


class Row(NamedTuple):
    """`place` is for error messages, such as "Line 3"."""

    place: str
    cells: list[str]

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


def is_number(cell: str) -> bool:
    return bool(_NUMBERLIKE.fullmatch(cell.translate(PLAIN_SIGNS)))


def split_pair(cell: str) -> tuple[str, str] | None:
    """The two halves of a cell such as `3,1`, `(3, 1)` or `1,5; 2,5`."""
    inner = cell.translate(PLAIN_SIGNS)
    if inner[:1] + inner[-1:] in ("()", "[]"):
        inner = inner[1:-1].strip()
    for separator in (";", "|", ", ", None, ","):
        parts = [part.strip() for part in inner.split(separator)]
        if len(parts) == 2 and all(map(is_number, parts)):
            # The second half of 1,000 or 1 000 is no way to write zero.
            thousands = separator in (",", None) and re.fullmatch(r"0\d+", parts[1])
            return None if thousands else (parts[0], parts[1])
    return None


def is_caption(row: Row) -> bool:
    """Whether the row is like `Player 1` or `Exported 2024`: words, and then one number."""
    cells = row.filled
    if len(cells) < 2 or not re.match(r"#|[^\W\d]{2}", cells[0]) or is_number(cells[0]):
        return False
    return sum(map(is_number, cells)) == 1 and not any(map(split_pair, cells))


def split_rows(text: str, zero_sum: bool) -> tuple[list[Row], str]:
    """The rows, under whichever separator makes sense of the most of them, and that separator."""
    if re.match(r"\s*\[(\(|\[(?!\[))", text):
        # Rows in square brackets, as Python and NumPy print them.
        text = re.sub(r"[\[\]]", "", re.sub(r"\]\s*,?\s*\[", "\n", text))
    lines = [(f"Line {number}", line) for number, line in enumerate(text.split("\n"), 1)]
    filled = [line for _, line in lines if line.strip(" \t,;")]
    if len(filled) > MAX_LINES or len(_FIELD.findall(text)) > MAX_WORDS:
        raise InputError(f"The table is far past the limit of {MAX_CELLS} cells.")
    # Spreadsheets can save thousands of empty rows, and one says as much as many.
    runs = groupby(lines, lambda line: bool(line[1].strip(" \t,;")))
    lines = [line for has_text, run in runs for line in islice(run, None if has_text else 1)]
    separators = ["\t", "|", ";", ",", SPACES]
    joined = [index for index, (_, line) in enumerate(lines) if ";" in line.strip(" ;")]
    numeric = [line for line in filled if re.search(r"\d\s*,\s*\W?\d|\d\s+\W?\d", line)]
    marks = '"' if len(filled) == 1 else r'[\t"|]'
    if len(joined) == 1 and len(numeric) < 2 and not re.search(marks, lines[joined[0]][1]):
        # A table typed on one line, in which semicolons end the rows.
        parts = re.split(r";(?![^()]{0,900}\))", lines[joined[0]][1])
        lines[joined[0] : joined[0] + 1] = [(f"Row {n}", row) for n, row in enumerate(parts, 1)]
    if len(filled) == 1 and not zero_sum:
        separators[-2:] = SPACES, ","
    readings = [
        (_read(lines, separator), separator)
        for separator in separators
        if separator in text or separator == SPACES
    ]
    return max(readings, key=lambda reading: _score(*reading))


def _read(lines: list[tuple[str, str]], separator: str) -> list[Row]:
    if separator == SPACES:
        rows = [Row(place, _words(line)) for place, line in lines]
    else:
        texts = (f"{line}\n" for _, line in lines)
        reader = csv.reader(texts, delimiter=separator, skipinitialspace=True)
        try:
            rows = [Row(lines[reader.line_num - 1][0], _rejoin(x, separator)) for x in reader]
        except csv.Error:
            return []
    rows = [row for row in rows if not _NOISE.fullmatch("".join(row.cells))]
    used = {index for row in rows for index, cell in enumerate(row.cells) if cell}
    tidy: list[Row] = []
    for row in rows:
        kept = [cell for index, cell in enumerate(row.cells) if index in used]
        while kept and not kept[-1]:
            kept.pop()
        if kept or (tidy and tidy[-1].cells):
            tidy.append(Row(row.place, kept))
    return tidy


def _words(line: str) -> list[str]:
    line = re.sub(r"(\d,[-+]?[\d./]+),\s", r"\1 ", line)  # a comma after each pair
    closed = ",".join(part.strip() for part in line.strip(" \t;").split(",")).strip(",")
    words = [word.strip('"') for word in _WORD.findall(re.sub(r"([)\]]),", r"\1 ", closed))]
    start = next((i for i, word in enumerate(words) if split_pair(word) or is_number(word)), 0)
    # The words before the first payoff are one label.
    if start > 1 and not any("," in word for word in words[:start]):
        return [" ".join(words[:start]), *words[start:]]
    return words


def _rejoin(cells: list[str], separator: str) -> list[str]:
    """Put back together an unquoted pair in brackets that the separator cut in two."""
    joined: list[str] = []
    for cell in map(str.strip, cells):
        if joined and cell.endswith((")", "]")) and split_pair(f"{joined[-1]}{separator} {cell}"):
            joined[-1] += f"{separator} {cell}"
        else:
            joined.append(cell)
    return joined


def _score(rows: list[Row], separator: str) -> tuple[int, int]:
    """How many rows agree in their number and kind of payoffs; and a tie-break."""
    shapes, holding = Counter[tuple[bool, int]](), 0
    for row in rows:
        if len(row.filled) < 2 and (separator != SPACES or not row.filled):
            continue
        cells = row.cells[row.cells.index(row.filled[0]) :]
        pairs, numbers = [bool(split_pair(cell)) for cell in cells], list(map(is_number, cells))
        if separator == SPACES:
            # Here a comma is never decimal, and a title such as `Problem 3` is never a row.
            numbers = [n and not pair and not is_caption(row) for n, pair in zip(numbers, pairs)]
        elif separator == "," and pairs == [False, False] and re.search(r"\s\W?\d+$", cells[0]):
            continue  # `Up 1, -1` is a label and a pair.
        for kind in (pairs, numbers):
            shapes[kind is pairs, sum(kind)] += kind[-1] and all(kind[1:])
        holding += any(pairs + numbers)
    agreeing = max(shapes.values(), default=0)
    # A tab, bar or semicolon that works at all was meant. Commas and spaces may be chance.
    if agreeing and separator not in (",", SPACES):
        return agreeing, 2 * MAX_LINES
    regular = sum(count for (pair, _), count in shapes.items() if pair or separator == ",")
    return agreeing, regular if agreeing else holding
