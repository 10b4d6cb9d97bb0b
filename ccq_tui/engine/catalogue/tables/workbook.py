"""Excel and OpenDocument workbooks."""

import io
import posixpath
import re
import zipfile
import zlib
from collections.abc import Sequence
from datetime import date, time
from html import unescape
lazy from xml.etree.ElementTree import ParseError, fromstring

lazy from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

from ccq_tui.engine.catalogue.layouts import grid
from ccq_tui.engine.catalogue.layouts.grid import MAX_ROWS, Grid, GridRow
from ccq_tui.engine.core.errors import InputError
from ccq_tui.engine.core.text import quoted, visible

MAX_UNPACKED = 100_000_000
_DAMAGED = "This is damaged, or is not an .xlsx or .ods workbook."
_HIDDEN_STYLE = rb'style:name="([^"]*)"[^<>]*>\s*<style:table-properties[^<>]*display="false"'
_STYLED_TABLE = (
    rb'<table:table (?=[^>]*style-name="%s")[^>]*?table:name="([^"]*)"[^>]*+(?<!/)>'
    rb".*?</table:table>"
)
_FORMULA = re.compile(
    rb'c r="(\w+)"([^<>]*+)>\s*<(?:\w+:)?f\b[^<>]*+>(?:[^<]*+</(?:\w+:)?f>)?\s*'
    rb"(?:<(?:\w+:)?v\b[^<>]*+>([^<]*+))?"
)
_ODS_FORMULA = re.compile(
    rb'<table:table-cell(?=[^<>]*?formula="(?:\w+:)?([^"]*))((?:"[^"]*+"|[^<>"])*+)>\s*(<text:p)?'
)


def is_workbook(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04")


def parse_workbook(data: bytes) -> Grid:
    """Every visible sheet in turn, so that each player's matrix may have its own."""
    try:
        shown, hidden = _visible_part(data)
        shown.seek(0)
        book = CalamineWorkbook.from_filelike(shown)
        hidden += [x.name for x in book.sheets_metadata if x.visible != SheetVisibleEnum.Visible]
        sheets: dict[str, Sequence[Sequence[object]]] = {
            sheet.name: book.get_sheet_by_name(sheet.name, load_merged_cells=False).to_python(
                skip_empty_area=False, preserve_errors=True
            )
            for sheet in book.sheets_metadata
            if sheet.name not in hidden
        }
    except (
        CalamineError, zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ParseError, KeyError,
        UnicodeError,
    ) as error:  # fmt: skip
        raise InputError(_DAMAGED) from error
    sheets = {name: lines for name, lines in sheets.items() if lines}
    rows = []
    for name, lines in sheets.items():
        if several := len(sheets) > 1:
            rows += [GridRow("", []), GridRow(f"Sheet {name}", [grid.as_text(name)])]
        grid.require_small(len(lines), sum(len(line) - line.count("") for line in lines))
        rows += grid.numbered(f"{name}, row" if several else "Row", (map(_cell, x) for x in lines))
    return Grid(rows, decimal_commas=True, hidden_sheets=tuple(hidden))


def _cell(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.15g}"  # A spreadsheet's own precision, so that 0.1 + 0.2 is 0.3.
    if isinstance(value, date | time):
        return f"the date {value}"
    return str(value).strip()


def _visible_part(data: bytes) -> tuple[io.BytesIO, list[str]]:
    """The workbook with hidden sheets emptied or removed, and the names of those removed."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED:
            raise InputError(f"The workbook unpacks to more than {MAX_UNPACKED:,} bytes.")
        parts = {name: archive.read(name) for name in archive.namelist()}
    book, hidden = parts.get("xl/workbook.xml", b""), []
    for sheet in fromstring(book).iterfind(".//{*}sheet") if book else ():
        if sheet.get("state", "visible") != "visible":
            for link in fromstring(parts["xl/_rels/workbook.xml.rels"]):
                if link.get("Id") in [x for key, x in sheet.items() if key.endswith("}id")]:
                    parts[posixpath.join("/xl", link.get("Target", ""))[1:]] = b"<worksheet/>"
    for style in re.findall(_HIDDEN_STYLE, parts.get("content.xml", b"")):
        pattern = re.compile(_STYLED_TABLE % re.escape(style), re.S)
        hidden += [unescape(x.decode()) for x in pattern.findall(parts["content.xml"])]
        parts["content.xml"] = pattern.sub(b"", parts["content.xml"])
    with zipfile.ZipFile(out := io.BytesIO(), "w") as archive:
        for name, part in parts.items():
            for table in part.split(b"<table:table ") if name.endswith(".xml") else ():
                _require_values(table, bool(re.search(rb'fullCalcOnLoad="(1|true)', book)))
                _require_compact(table)
            archive.writestr(name, part)
    return out, hidden


def _require_values(sheet: bytes, to_be_calculated: bool) -> None:
    """A program that writes formulas leaves out their values, or stores 0 for them all."""
    formulas = _FORMULA.findall(sheet)
    zeros = to_be_calculated and all(value in (b"", b"0") for *_, value in formulas)
    blank = [place for place, rest, value in formulas if zeros or not (value or b'"str"' in rest)]
    for formula, rest, content in _ODS_FORMULA.findall(sheet):
        if b'value-type="error"' in rest:  # The library reads these as empty.
            raise InputError(f"The formula {quoted(unescape(formula.decode()))} gives an error.")
        if not content and b'value="' not in rest:
            blank.append(formula)
    if blank:
        raise InputError(
            f"{visible(unescape(blank[0].decode()))[:40]} is a formula with no value. Open the "
            "workbook in a spreadsheet, recalculate it, and save it again."
        )


def _require_compact(sheet: bytes) -> None:
    """Refuse a very distant cell, as the library would allocate every cell before it."""
    filled = re.findall(rb'c r="([A-Z]+)(\d{1,9})"[^<>]*+(?<!/)>', sheet)
    above = sheet[: max(sheet.rfind(b"office:value-type"), 0)]
    skipped = sum(map(int, re.findall(rb'number-rows-repeated="(\d{1,9})', above)))
    if skipped > MAX_ROWS or any(len(x) > 2 or int(y) > MAX_ROWS for x, y in filled):
        raise InputError(f"The workbook has a cell past row {MAX_ROWS:,} or column ZZ.")
