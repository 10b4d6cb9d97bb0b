"""The rows of a results file, which may have been edited, pasted together or saved again."""

import csv
import re
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from unicodedata import normalize

from ccq_tui.engine.core.errors import InputError
from ccq_tui.engine.core.files import read_file
from ccq_tui.engine.core.text import decoded, visible
lazy from ccq_tui.engine.catalogue.tables.workbook import parse_workbook

MAX_BYTES, _MAX_LINE = 20_000_000, 10_000
_SEPARATORS = ",;\t|"
_QUOTED = re.compile(rf'"(?<![^{_SEPARATORS} ]")(?:[^"]|"")*+"(?![^{_SEPARATORS} ])')  # a cell
# A quoted cell can hold a line break, but not so many separators that it swallows a row.
_WORDS = rf'(?:[^"{_SEPARATORS}]++|"")*+'
_CELL = rf'(?<![^{_SEPARATORS}\n])"{_WORDS}(?:[^"]{_WORDS}){{0,9}}+"(?![^{_SEPARATORS}\n])'
_ROW = rf'((?:[^"\n]++|{_CELL}|")*+)\n'


def read_rows(path: Path) -> Iterator[tuple[str, list[str], bool]]:
    """Each row's place, its cells, and whether it had a stray quotation mark."""
    if len(content := read_file(path, MAX_BYTES)) > MAX_BYTES:
        raise InputError(f"a results file has up to {MAX_BYTES:,} bytes.")
    if content.startswith(b"PK\3\4"):
        numbered = (x for x in parse_workbook(content).rows if re.search(r"[Rr]ow \d+$", x.place))
        rows = [(x.place.replace("Row", "row"), x.cells, False) for x in numbered]
    else:
        text = decoded(content).replace("\r\n", "\n").replace("\r", "\n")
        lines = enumerate(re.findall(_ROW, f"{text}\n"), 1)
        rows = [(f"row {number}", *_split(line)) for number, line in lines]
    file = str(path)
    for place, cells, mended in rows:
        texts = list(map(_text, cells))
        if cells and not any(texts[1:]):  # A spreadsheet took a whole line for one cell.
            cells, again = _split(cells[0])
            texts, mended = list(map(_text, cells)), mended or again
        if mended or any(texts):
            yield f"{file}, {place}", texts, mended


def _split(line: str) -> tuple[list[str], bool]:
    """Each row has its own separator, as exports get pasted together."""
    line = line[:_MAX_LINE].lstrip("\ufeff").replace("\n", " ")
    outside = _QUOTED.sub("x", line) if '"' in line else line
    separator = max(_SEPARATORS, key=(outside.rstrip(_SEPARATORS) or line).count)
    if '"' not in line:
        return line.split(separator), False
    if outside.count('"') % 2:
        line = re.sub(f'({_QUOTED.pattern})|"', lambda found: found[1] or "", line)
    return next(csv.reader([line], delimiter=separator, skipinitialspace=True), []), '"' in outside


@lru_cache(maxsize=4096)
def _text(cell: str) -> str:
    """The cell without the apostrophe that kept a spreadsheet from taking it for a formula."""
    return normalize("NFC", visible(cell).replace("\xa0", " ")).removeprefix("'")
