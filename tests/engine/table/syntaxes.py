"""Writing a grid of strings in each syntax, with no help from the product."""

import csv
import io

import openpyxl
from odf.opendocument import OpenDocumentSpreadsheet
from odf.table import Table, TableCell, TableRow
from odf.text import P


def delimited(separator):
    def write(grid):
        out = io.StringIO()
        csv.writer(out, delimiter=separator).writerows(grid)
        return out.getvalue()

    return write


def aligned(justify):
    def write(grid):
        widths = [max(map(len, column)) for column in zip(*filter(None, grid))]
        return "\n".join("  ".join(map(justify, row, widths)).rstrip() for row in grid)

    return write


def markdown(grid):
    def escaped(cell):
        return "".join(f"\\{c}" if c in "\\|_[]<&" else c for c in cell)

    lines = [f"| {' | '.join(map(escaped, row))} |" if row else "" for row in grid]
    return "\n".join([lines[0], "|" + ":-:|" * len(grid[0]), *lines[1:]])


def latex(grid):
    def escaped(cell):
        return "".join(f"\\{c}" if c in "&%$#_" else f"{{{c}}}" if c == "[" else c for c in cell)

    tables = [[]]
    for row in grid:
        tables[-1].append(" & ".join(map(escaped, row))) if row else tables.append([])
    return "\n\n".join(
        "\\begin{tabular}{c|cc}\n" + " \\\\ \\hline\n".join(table) + "\n\\end{tabular}"
        for table in tables
    )


def xlsx(grid):
    book, out = openpyxl.Workbook(), io.BytesIO()
    for row in grid:
        book.active.append([int(x) if x.removeprefix("-").isdigit() else x or None for x in row])
    for row in book.active.iter_rows():
        for cell in row:
            cell.data_type = "s" if cell.data_type == "f" else cell.data_type
    book.save(out)
    return out.getvalue()


def ods(grid):
    book, table, out = OpenDocumentSpreadsheet(), Table(name="Game"), io.BytesIO()
    for row in grid:
        table.addElement(line := TableRow())
        for text in row or [""]:
            line.addElement(cell := TableCell(valuetype="string") if text else TableCell())
            if text:
                cell.addElement(P(text=text))
    book.spreadsheet.addElement(table)
    book.write(out)
    return out.getvalue()


SYNTAXES = {
    "csv": delimited(","),
    "semicolons": delimited(";"),
    "tabs": delimited("\t"),
    "left-aligned": aligned(str.ljust),
    "right-aligned": aligned(str.rjust),
    "markdown": markdown,
    "latex": latex,
    "xlsx": xlsx,
    "ods": ods,
}
