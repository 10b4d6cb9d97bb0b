"""Labels in another order, workbooks that hide things, and files that are no tables."""

import io
import zipfile
from fractions import Fraction as F
from itertools import permutations

import openpyxl
import pandas as pd
import pytest
from odf.opendocument import OpenDocumentSpreadsheet
from odf.style import Style, TableProperties
from odf.table import Table, TableCell, TableRow
from odf.text import P

import ccq_tui as ccq
from ccq_tui.engine.catalogue.resolver import from_content

A = pd.DataFrame([[1, 2, 3], [4, 5, 6], [7, 8, 9]], index=list("RPS"), columns=list("RPS"))
SYMMETRIC = ccq.solve(A.to_numpy(), A.to_numpy().T).game.payoffs


@pytest.mark.parametrize("order", list(map(list, permutations("RPS"))))
def test_columns_are_matched_by_their_labels(order):
    text = A[order].to_csv()
    spelt = A[order].rename(columns={"R": "rock", "P": "paper", "S": "scissors"}).to_csv()
    for source in (A[order], text, spelt, text.replace("9", "V") + "V = 9"):
        assert ccq.game(source, symmetric=True).payoffs == SYMMETRIC
    second = A.T.loc[order[::-1], order]
    assert ccq.game(f"{A.to_csv()}\n{second.to_csv()}").payoffs == SYMMETRIC
    assert ccq.solve(A, second).game.payoffs == SYMMETRIC


def test_labels_that_only_partly_match_are_refused():
    with pytest.raises(ccq.InputError, match="'D' is row 2 but column 1"):
        ccq.game(",D,Help\nC,0,3\nD,1,5", symmetric=True)


def xlsx(first="1,2", hidden=None, xml=(b"", b"")):
    book, saved, out = openpyxl.Workbook(), io.BytesIO(), io.BytesIO()
    for row in ([first, "3,4"], ["5,6", "7,8"]):
        book.active.append(row)
    if hidden:
        (sheet := book.create_sheet("Work")).sheet_state = "hidden"
        sheet[hidden] = "=1+1"
    book.save(saved)
    with zipfile.ZipFile(saved) as old, zipfile.ZipFile(out, "w") as new:
        for name in old.namelist():
            new.writestr(name, old.read(name).replace(*xml))
    return out.getvalue()


def ods(extra, hidden=False):
    book, out = OpenDocumentSpreadsheet(), io.BytesIO()
    book.automaticstyles.addElement(style := Style(name="away", family="table"))
    style.addElement(TableProperties(display="false"))
    tables = [Table(name="Game"), Table(name="Work", stylename=style)]
    for texts in (["1,2", "3,4"], ["5,6", "7,8"]):
        tables[0].addElement(row := TableRow())
        for text in texts:
            row.addElement(cell := TableCell(valuetype="string"))
            cell.addElement(P(text=text))
    tables[hidden].addElement(row := TableRow())
    row.addElement(extra)
    for table in tables[: 1 + hidden]:
        book.spreadsheet.addElement(table)
    book.write(out)
    return out.getvalue()


def test_formulas_that_were_never_calculated_are_refused():
    stored = (b"<v />", b"<v>0</v>"), (b"<f>1+1</f><v />", b'<f t="shared" si="0"/>')
    for data in (*(xlsx("=1+1", xml=x) for x in stored), ods(TableCell(formula="of:=[.A1]>1"))):
        with pytest.raises(ccq.InputError, match="is a formula with no value"):
            from_content(data)


def test_a_calculated_formula_is_read():
    data = xlsx("=B1", xml=(b"><f>B1</f><v />", b' t="str"><f>B1</f><v>3,4</v>'))
    assert from_content(data).cell(0, 0) == (3, 4)


def test_a_hidden_sheet_is_reported_whatever_it_holds():
    for data in (xlsx(hidden="A1"), xlsx(hidden="AAA9000"), ods(TableCell(formula="of:=1"), True)):
        game = from_content(data)
        assert (game.cell(1, 1), game.skipped) == ((7, 8), ("the hidden sheet 'Work'",))


@pytest.mark.parametrize("error", ["#N/A", "#DIV/0!", "#NAME?", "#WERT!", "Err:502", "NA", "#####"])
@pytest.mark.parametrize("gap", ",\t ")
@pytest.mark.parametrize("place", range(3))
def test_a_row_of_errors_is_refused(error, gap, place):
    rows = [["3", "-1"], ["-2", "1"]]
    rows.insert(place, [error] * 2)
    with pytest.raises(ccq.InputError, match=f"Line {place + 1} holds"):
        ccq.game("\n".join(map(gap.join, rows)), zero_sum=True)


@pytest.mark.parametrize(
    ("content", "kind"),
    [('<?xml version="1.0"?>\n<game>\n  <cell>1,2</cell>\n</game>', "XML"),
     ("<gte>\n  <node>3,3 0,5</node>\n</gte>\n", "XML"),
     ("<!DOCTYPE html>\n<table><tr><td>3,3</td></tr></table>", "HTML"),
     (b"%PDF-1.7\n\x00\xff", "a PDF"), (b"\x89PNG\r\n\x1a\n\x00", "a picture"),
     (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1\x00", "an old Office file"),
     ("import os\n\ndef f(x):\n    if x:\n        return 1\n", "Python source"),
     ('title = "Week 1"\n[[challenge]]\ngame = "chicken"\n', "a set of challenges"),
     ('[project]\nname = "a"\n', "a file of settings"),
     ("Two firms chose prices in 1990.\nNeither of them knew what the other did.", "prose")],
)  # fmt: skip
def test_what_is_no_table_is_named(content, kind):
    with pytest.raises(ccq.InputError, match=f"seems to be {kind}"):
        from_content(content)


def test_a_markdown_table_inside_html_is_read():
    assert from_content("<div>\n\n| | L |\n|-|-|\n| U | 1, 2 |\n\n</div>").cell(0, 0) == (1, 2)


def test_an_error_as_libreoffice_stores_it_is_refused():
    cell = TableCell(formula="of:=1/0", valuetype="string", stringvalue="")
    cell.attributes["urn:calcext", "value-type"] = "error"
    with pytest.raises(ccq.InputError, match="'=1/0' gives an error"):
        from_content(ods(cell))


PAID = ((1, 2), (3, 4)), ((5, 6), (7, 8))
FIRST, SECOND = ",L,R\nU,1,2\nD,3,4\n", ",L,R\nU,5,6\nD,7,8\n"
OUTCOMES = "U,L,5,1\nU,R,6,2\nD,L,7,3\nD,R,8,4"  # with the second player's payoff first


def workbook(sheets):
    book, out = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(out)
    return out.getvalue()


@pytest.mark.parametrize(
    "content",
    ["Ann \\ Bob,L,,R,\n,Bob,Ann,Bob,Ann\nU,5,1,6,2\nD,7,3,8,4",
     "Ann \\ Bob,L,,R,\n,Ann,Bob,Ann,Bob\nU,1,5,2,6\nD,3,7,4,8",
     ",L,,R,\n,Firm 2,Firm 1,Firm 2,Firm 1\nU,5,1,6,2\nD,7,3,8,4",
     f"Firm 1,Firm 2,Profit 2,Profit 1\n{OUTCOMES}", f"Firm 2,Firm 1,u1,u2\n{OUTCOMES}",
     f"Ann,Bob,uB,uA\n{OUTCOMES}", f"q1,q2,Profit of firm 2,Firm 1's profit\n{OUTCOMES}",
     f"Firm 2's profits\n{SECOND}\nFirm 1's profits\n{FIRST}",
     f"Table 1: Profits of Firm B\n{SECOND}\nTable 2: Firm A's profits\n{FIRST}",
     f"Player II\n{SECOND}\nPlayer I\n{FIRST}", f"Second firm\n{SECOND}\nFirst firm\n{FIRST}",
     f"Firm 2{SECOND}\nFirm 1{FIRST}", f"Table 2\n{FIRST}\nTable 1\n{SECOND}",
     workbook({"Firm 2's profits": [[5, 6], [7, 8]], "Firm 1's profits": [[1, 2], [3, 4]]}),
     workbook({"Firm 2": [["In euros"], [5, 6], [7, 8]], "Firm 1": [[1, 2], [3, 4]]}),
     workbook({"Sheet2": [[1, 2], [3, 4]], "Sheet1": [[5, 6], [7, 8]]})],
    ids=lambda content: content[:30] if isinstance(content, str) else "workbook",
)  # fmt: skip
def test_payoffs_go_to_the_players_that_their_labels_name(content):
    assert from_content(content).payoffs == PAID


def test_a_spreadsheets_fractions_are_read_as_meant():
    meant = (F(1, 3), F(4, 3), F(-200, 7)), (F(4, 21), F(1, 300), F("3.14159265358979"))
    floats = [[1 / 3, 4 / 3, -200 / 7], [4 / 21, 1 - 299 / 300, 3.14159265358979]]
    saved = "\n".join(",".join(f"{x:.15g}" for x in line) for line in floats)
    for content in (workbook({"A": floats, "B": floats}), f"{saved}\n\n{saved}"):
        assert from_content(content).payoffs == (meant, meant)


@pytest.mark.parametrize("number", ["0.333333", "0.500000000000001", "0.3333333333333333"])
def test_other_decimals_stay_as_they_are(number):
    assert ccq.game(f"{number},0 1,1; 2,2 3,3").cell(0, 0) == (F(number), 0)


def test_a_table_with_only_unknown_names_is_refused_and_does_not_crash():
    with pytest.raises(ccq.InputError, match="a and b have no value"):
        ccq.game("Table 4.2b\n\tL\tR\nU\ta\t2b\nD\t2b\ta", zero_sum=True)
    with pytest.raises(ccq.InputError, match="x has no value"):
        ccq.game("1,1 2,3x; 3,2 0,0", symmetric=True)


def test_quoted_labels_in_spaced_columns_lose_only_their_quotes():
    game = ccq.game('   "Hold on"   "Let go"\n"Stay put"  1,2   3,4\n"Run off"   5,6   7,8')
    assert game.labels == (("Stay put", "Run off"), ("Hold on", "Let go"))


def test_labels_that_look_like_pairs_are_known_by_being_the_same_on_both_sides():
    game = ccq.game('\t"3,1"\t"1,2"\n"3,1"\t"1,1"\t"2,2"\n"1,2"\t"3,3"\t"4,4"')
    assert game.labels == (("3,1", "1,2"),) * 2 and game.cell(1, 0) == (3, 3)


def test_one_line_may_have_tabs_between_cells_and_semicolons_between_rows():
    assert ccq.game("1,2\t3,4; 5,6\t7,8") == ccq.game("1,2 3,4; 5,6 7,8")


def test_a_whole_row_of_words_below_a_gap_is_no_note():
    with pytest.raises(ccq.InputError, match="Line 5, cell 1: 'tbd'"):
        ccq.game(",L,R\nU,1 2,3 4\nD,5 6,7 8\n\nM,tbd,tbd")
