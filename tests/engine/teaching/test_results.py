"""Results files, damaged as people damage them, give the same grades or say what is wrong."""

import csv
from datetime import UTC, datetime, timedelta
from itertools import chain, product
from pathlib import Path
from random import Random

import openpyxl
import pytest

import ccq_tui as ccq
from ccq_tui.engine.core.text import records_csv
from ccq_tui.engine.teaching.results import Attempt, attempts_csv

NAMES = "Ann", "O'Neil, Bo", 'Cy "C" Lee', "zoë"


def export(rng, name):
    rows = []
    for n in range(3):
        number, stars = rng.randint(1, 2), rng.randrange(4)
        guess = rng.choice(["Yes", "1/2", "(Top, Left) and (Top, Right)", "a; b"])
        right = stars == 3 or (rng.random() < 0.5 and stars != 1)
        outcome = guess, right, stars > 0, stars, rng.choice([None, 1, 2.5])
        key = f"r{rng.getrandbits(48):012x}"
        rows.append(Attempt(name, "W", f"C{number}", *outcome, f"2027-01-0{n + 1}", key, number))
    return rows


def lines_of(attempts, separator=","):
    rows = csv.reader(attempts_csv(attempts).lstrip("\ufeff").splitlines())
    quote = lambda x: '"{}"'.format(x.replace('"', '""')) if {separator, '"'} & {*x} else x  # noqa: E731
    return [separator.join(map(quote, row)) for row in rows]


def counted(lines, name="all.csv"):
    Path(name).write_text("\n".join(lines), "utf-8")
    return ccq.class_results(name)


def graded(attempts):
    return sorted(x._replace(result=0) for x in attempts)


def test_pasted_and_sorted_exports_lose_nobody():
    for rng in map(Random, range(100)):
        exports = [export(rng, name) for name in NAMES]
        lines = [line for x in exports for line in lines_of(x, rng.choice(",;\t|"))]
        rng.choice([list.sort, rng.shuffle, list.reverse, len])(lines)
        found = counted(lines, rng.choice(["a.csv", "a.csv.bak", "a"]))
        assert graded(found.attempts) == graded(chain(*exports)) and not found.notes


def damaged(rng, line, after):
    at = rng.randrange(1, len(line))
    comma = rng.choice([n for n, x in enumerate(line) if x == ","])
    return rng.choice(
        [
            [line[:at] + '"' + line[at:], after],
            [line[:comma] + ',"' + line[comma + 1 :], after],
            [line[:at] + "," + line[at:], after],
            [line[:comma] + line[comma + 1 :], after],
            [line[:at], line[at:], after],
            [line[:at], after],
            [line + after],
            [f"{line},{after}"],
        ]
    )


def test_a_damaged_row_changes_no_grade_in_silence_and_harms_no_other():
    for rng in map(Random, range(400)):
        attempts = [x for name in NAMES for x in export(rng, name)]
        lines, n = lines_of(attempts), rng.randrange(len(attempts))
        lines[n : n + 2] = changed = damaged(rng, *lines[n : n + 2])
        found = counted(lines)
        others = attempts[: n - 1] + attempts[n + 1 :] if n else []  # Line 0 is the header.
        assert {*graded(others)} <= {*graded(found.attempts)}
        if graded(found.attempts) != graded(attempts) and not found.notes:
            # A comma or a line break inside quotation marks leaves a file that is well formed.
            assert [len(row) for row in csv.reader(changed, strict=True)] == [12, 12]
            assert "".join(changed).count('"') % 2 == 0
        assert not (n and found.notes) or any(f"row {n + 1}" in x for x in found.notes)


def test_a_space_that_does_not_break_makes_no_other_challenge():
    attempt = Attempt("Ann", "W", "Two pigs", "Yes", True, True, 3)
    assert counted(lines_of([attempt._replace(challenge="Two\xa0pigs")])).attempts == (attempt,)


def test_a_stray_quote_costs_no_row():
    lines = lines_of(attempts := export(Random(0), "Ann"))
    found = counted([*lines[:2], lines[2].replace(",W,", ',"W,'), lines[3]])
    assert graded(found.attempts) == graded(attempts)
    assert found.notes == ("Counted all.csv, row 3, which has a stray quotation mark.",)


def test_a_cell_may_hold_a_line_break_but_two_stray_quotes_swallow_no_row():
    head, a, b, c = lines_of(attempts := export(Random(0), "Ann Li"))
    broken = counted([head, a.replace("Ann Li", '"Ann\nLi"'), b, c])
    assert graded(broken.attempts) == graded(attempts) and not broken.notes
    found = counted([head, 'Bo,W,"C1,x,no,no,0,,1,r1,1,1', b, 'Cy,W,C1",x,no,no,0,,1,r2,1,1'])
    assert {x.name for x in found.attempts} == {"Bo", "Ann Li", "Cy"}


def test_merges_conflicts_and_other_files_are_named():
    (folder := Path("class")).mkdir()
    first, second = export(Random(0), "Ann"), export(Random(1), "ANN")
    (folder / "a.dat").write_text(attempts_csv(first))
    (folder / "b.csv").write_text(attempts_csv([*second, first[0]._replace(challenge="X")]))
    (folder / "c.png").write_bytes(b"\x89PNG\0\0")
    for found in map(ccq.class_results, ["class", "class/*.*"]):
        assert found.skipped == (f"{folder / 'b.csv'}, row 5", str(folder / "c.png"))
        assert f"Ann, in {folder / 'a.dat'} and {folder / 'b.csv'}" in found.notes[-1]
        assert len(found.attempts) == 6
    with pytest.raises(ccq.InputError, match="Cannot read"):
        ccq.class_results("class", "*.nothing")


def test_challenges_that_nobody_tried_are_listed():
    def tries(*paths):
        return [(x["challenge"], x["tried"]) for x in ccq.class_results(*paths).challenges()]

    counted(lines_of([Attempt("Ann", "W", "B", "x", True, True, 3, number=2)]))
    one = '[[challenge]]\ntitle="{}"\nquestion="?"\nchoices=["x","y"]\nanswer="x"\n'
    Path("W.toml").write_text("".join(map(one.format, "ABC")))
    assert tries("all.csv") == [("Number 1", 0), ("B", 1)]
    assert tries("all.csv", "W.toml") == [("A", 0), ("B", 1), ("C", 0)]


def test_a_header_is_never_a_formula():
    assert records_csv([{"name": "a", "=1+1: x": 2}]) == "name,'=1+1: x\na,2\n"


def tries(*played, name="Ann"):
    """Each has another prediction, which is its place in the list."""
    return [
        Attempt(name, "W", "C", str(n), False, False, 0, None, x, f"r{n}", 1)
        for n, x in enumerate(played)
    ]


def order_of(found):
    return "".join(x.prediction for x in found.attempts if x.name == "Ann")


@pytest.mark.parametrize(
    "played",
    [
        ("1/9/2027 9:00", "1/10/2027 10:00"),
        ("1/9/2027 9:00", "1/9/2027 10:00"),
        ("31/01/2027", "01/02/2027"),
        ("01/31/2027", "02/01/2027"),
        ("31.12.26 23:59", "01.01.27 00:00"),
        ("1/9/27 12:30 AM", "1/9/27 11:00 AM", "1/9/27 12:10 PM", "1/9/27 1:05:07 p.m."),
        ("9-Jan-27", "Saturday, January 16th, 2027 at 9:00", "1 Feb 2027"),
        ("2027/1/9 9:00", "2027-01-09 9:30", "2027-01-09T09:31:00.000+00:00"),
        ("2027-01-09T10:00:00+02:00", "2027-01-09 09:00:00Z"),
        ("2027/1/9 8:59", "46396.375", "46396,5", "2027-01-09T12:01", "46397"),
    ],
)
def test_rewritten_dates_give_the_order_of_play_whatever_that_of_the_rows(played):
    for rows in (tries(*played), tries(*played)[::-1]):
        found = counted(lines_of(rows))
        assert order_of(found) == "01234"[: len(played)] and not found.notes


@pytest.mark.parametrize(
    "played",
    [
        ("########", "########"),
        ("", ""),
        ("59:10.5", "02:00.1"),
        ("2027-01-09T10:00", "########"),
        ("########", "2027-01-09T10:00"),
        ("1/9/2027", "1/9/2027"),
        ("1/9/2027", "2027-01-09T10:00", "1/13/2027"),
        ("1/2/2027", "2/1/2027"),
        ("2/1/2027", "1/2/2027"),
        ("9" * 5000 + "/1/1", "2027-13-45T10+99"),
    ],
    ids=lambda played: " ".join(played)[-40:],
)
def test_where_dates_cannot_tell_the_rows_do_and_a_note_says_so(played):
    found = counted(lines_of(tries(*played)))
    (note,) = found.notes
    assert order_of(found)[:2] == "01"
    assert note.startswith("Assumed that Ann's first try at C is all.csv, row 2, and not all.csv,")


def test_an_order_that_changes_no_prediction_needs_no_note():
    assert not counted(lines_of(x._replace(prediction="a") for x in tries("#", "#"))).notes


def test_other_students_dates_suggest_an_order_and_a_copy_that_is_intact_settles_it():
    rows = [*tries("1/2/2027", "2/1/2027"), *tries("31/1/2027", name="Bo")]
    found = counted(lines_of(rows))
    assert order_of(found) == "10" and "is all.csv, row 3, and not" in found.notes[0]
    counted(lines_of(tries("2027-01-02T09:00", "2027-02-01T09:00")), "intact.csv")
    found = ccq.class_results("all.csv", "intact.csv")
    assert order_of(found) == "01" and not any("Assumed" in x for x in found.notes)


def test_a_workbooks_dates_are_read():
    book, rows = openpyxl.Workbook(), list(csv.reader(lines_of(tries("", ""))))
    rows[1][8], rows[2][8] = map(datetime.fromisoformat, ("2027-02-01 09:00", "2027-01-02"))
    for row in rows:
        book.active.append(row)
    book.save("all.xlsx")
    found = ccq.class_results("all.xlsx")
    assert order_of(found) == "10" and not found.notes


def test_no_rewriting_of_dates_changes_a_first_try_in_silence():
    forms = "%d/%m/%Y", "%m/%d/%y %I:%M %p", "%d.%m.%y %H:%M", "%y-%m-%d", "%b %d", "%M:%S.0"
    silent, start = 0, datetime(2026, 9, 1, tzinfo=UTC)
    for rng in map(Random, range(300)):
        form, span = rng.choice(forms), rng.choice([1, 40, 400])
        times = sorted(start + timedelta(span * rng.random()) for _ in range(3))
        found = counted(lines_of(rng.sample(tries(*(x.strftime(form) for x in times)), 3)))
        assert order_of(found)[0] == "0" or found.notes
        silent += not found.notes
    assert silent > 100


def test_just_the_rows_that_no_try_could_give_are_named():
    challenge = {(0, 0, 0), (1, 0, 0), (0, 1, 1), (0, 1, 2), (1, 1, 2), (1, 1, 3)}
    kinds = {("W", "C"): challenge, ("Practice x", "1. Pure equilibria"): {(0, 0, 0), (1, 1, 1)}}
    for where, outcome in product(kinds, product((0, 1), (0, 1), range(4))):
        found = counted(lines_of([Attempt("Ann", *where, "a", *outcome)]))
        assert len(found.notes) == (outcome not in kinds[where]) and len(found.attempts) == 1
    assert counted(lines_of([Attempt("Ann", "W", "C", "a", True, False, 3)])).notes == (
        "Counted all.csv, row 2, which contradicts itself: stars is 3, but a loss earns 0.",
    )


def test_exports_side_by_side_or_with_no_attempts_are_named():
    ann, bo = (lines_of(export(Random(0), name)) for name in ("Ann", "Bo"))
    Path("class").mkdir()
    for name, lines in {"a": ann, "side": map(",,".join, zip(ann, bo)), "empty": ann[:1]}.items():
        Path("class", f"{name}.csv").write_text("\n".join(lines), "utf-8")
    found = ccq.class_results("class")
    assert [Path(x).stem for x in found.skipped] == ["empty", "side"] and len(found.attempts) == 3
    assert "no attempts" in found.notes[0] and "side by side" in found.notes[1]


def test_a_row_that_runs_into_the_next_header_is_named_and_the_rest_are_counted():
    ann, bo = (lines_of(export(Random(0), name)) for name in ("Ann", "Bo"))
    ann[-1] = ann[-1].replace("yes", "1").replace("no", "0") + bo[0]
    found = counted([*ann, *bo[1:]])
    assert found.skipped == ("all.csv, row 4",) and len(found.attempts) == 5


def test_a_workbook_with_a_sheet_for_each_student_skips_nothing():
    book = openpyxl.Workbook()
    for name in ("Ann", "Bo"):
        sheet = book.create_sheet(name)
        for row in csv.reader(lines_of(export(Random(0), name))):
            sheet.append(row)
    book.save("all.xlsx")
    found = ccq.class_results("all.xlsx")
    assert len(found.attempts) == 6 and not found.skipped


def test_wide_letters_and_flags_saved_as_decimals_change_nothing():
    lines = lines_of(attempts := export(Random(1), "Ann"))
    lines[2] = lines[2].replace("Ann", "Ａｎｎ").replace("yes", "1.0").replace("no", "0.0")
    assert graded(counted(lines).attempts) == graded(attempts)
