"""Excel and OpenDocument workbooks."""

import io
import re
import zipfile
import zlib
from collections.abc import Sequence
from datetime import date, time

from ccq_tui.engine.errors import InputError
from ccq_tui.engine.matrix.formats.grid import MAX_ROWS, Grid, Row, as_text, require_small

MAX_UNPACKED = 100_000_000
_DAMAGED = "This is damaged, or is not an .xlsx or .ods workbook."


def is_workbook(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04")


def parse_workbook(data: bytes) -> Grid:
    """Every visible sheet in turn, so that each player's matrix may have its own."""
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    try:
        _require_compact(data)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets: dict[str, Sequence[Sequence[object]]] = {
            sheet.name: book.get_sheet_by_name(sheet.name, load_merged_cells=False).to_python(
                skip_empty_area=False, preserve_errors=True
            )
            for sheet in book.sheets_metadata
            if sheet.visible == SheetVisibleEnum.Visible
        }
    except (CalamineError, zipfile.BadZipFile, zlib.error, EOFError, RuntimeError) as error:
        raise InputError(_DAMAGED) from error
    sheets = {name: lines for name, lines in sheets.items() if lines}
    rows = []
    for name, lines in sheets.items():
        if several := len(sheets) > 1:
            rows += [Row("", []), Row(f"Sheet {name}", [as_text(name)])]
        require_small(len(lines), sum(len(line) - line.count("") for line in lines))
        for number, line in enumerate(lines, 1):
            place = f"{name}, row {number}" if several else f"Row {number}"
            rows.append(Row(place, list(map(_cell, line))))
    return Grid(rows, decimal_commas=True)


def _cell(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.15g}"  # A spreadsheet's own precision, so that 0.1 + 0.2 is 0.3.
    if isinstance(value, date | time):
        return f"the date {value}"
    return str(value).strip()


def _require_compact(data: bytes) -> None:
    """The library would make room for every cell up to the furthest, however far that is."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED:
            raise InputError(f"The workbook unpacks to more than {MAX_UNPACKED:,} bytes.")
        parts = [archive.read(name) for name in archive.namelist() if name.endswith(".xml")]
    for sheet in (sheet for part in parts for sheet in part.split(b"<table:table ")):
        if formula := re.search(rb'c r="(\w+)"[^<>]*+><f>[^<]*+</f>(<v ?/>|<v></v>|</c>)', sheet):
            raise InputError(
                f"{formula[1].decode()} is a formula with no value. Open the workbook and save "
                "it again."
            )
        filled = re.findall(rb'c r="([A-Z]+)(\d{1,9})"[^<>]*+(?<!/)>', sheet)
        above = sheet[: max(sheet.rfind(b"office:value-type"), 0)]
        skipped = sum(map(int, re.findall(rb'number-rows-repeated="(\d{1,9})', above)))
        if skipped > MAX_ROWS or any(len(x) > 2 or int(y) > MAX_ROWS for x, y in filled):
            raise InputError(f"The workbook has a cell past row {MAX_ROWS:,} or column ZZ.")
