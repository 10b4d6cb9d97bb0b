"""An instructor's commands: a set's pars, a practice sheet, and a class's results."""

import csv
import io
from pathlib import Path

import openpyxl
import pytest

import ccq_tui
from ccq_tui.cli.main import main
from ccq_tui.engine.teaching.results import Attempt, attempts_csv

ZOE = [
    Attempt("Zoë", "Week 3", "=Hunt", "1/2", False, False, 0, 1.5, "2027-01-01T10", "r1"),
    Attempt("Zoë", "Week 3", "=Hunt", "2/3", True, True, 3, 2.5, "2027-01-01T11", "r2"),
    Attempt("Zoë", "Week 3", "=Hunt", "2/3", True, True, 2, 2.0, "2027-01-01T12", "r3"),
]
AL = [
    Attempt("al", "Week 3", "=Hunt", "1/2", False, True, 1, 2.0, "2027-01-02T10", "r4"),
    Attempt("al", "Week 3", "Light, fair", "Yes", True, False, 0, None, "2027-01-02T11", "r5"),
]


@pytest.fixture
def folder():
    Path("class").mkdir()
    Path("class/zoe.csv").write_text(attempts_csv(ZOE), "utf-8")
    Path("class/al.csv").write_text(attempts_csv(AL), "utf-8")
    return Path("class")


def test_a_class_is_summed_up_by_best_stars_and_first_predictions(ccq, folder):
    found = ccq("results", "class", "--json", "--out", "grades.csv")
    assert [list(x.values())[1:] for x in found["students"]] == [
        ["al", 1, 2, 1, 1, 2],
        ["Zoë", 3, 1, 1, 0, 3],
    ]
    assert [list(x.values())[1:] for x in found["challenges"]] == [
        ["=Hunt", 2, 2, 0, "1/2 (2)"],
        ["Light, fair", 1, 0, 1, ""],
    ]
    assert Path("grades.csv").read_text("utf-8-sig").splitlines() == [
        'name,stars,predicted,Week 3: =Hunt,"Week 3: Light, fair"', "al,1,1,1,0", "Zoë,3,0,3,",
    ]  # fmt: skip
    assert "Zoë       3      1    1          0         3" in ccq("results", "class")


def grades(ccq, *files):
    found = ccq("results", *files, "--json")
    return found["students"], found["challenges"]


def resaved(rows, delimiter):
    csv.writer(out := io.StringIO(), delimiter=delimiter).writerows(rows)
    return out.getvalue()


@pytest.mark.parametrize(
    "save",
    [
        lambda rows: resaved(rows, ";").encode("cp1252"),
        lambda rows: resaved(rows, "\t").encode("utf-16"),
        lambda rows: resaved(
            [["My results"], [], *rows[:2], [""] * 11, *rows[2:], ["Total", "", ""]], ","
        ).encode(),
        lambda rows: resaved(
            [[x.upper().replace("_", " ") for x in rows[0]], *rows[1:]], ","
        ).encode(),
        lambda rows: resaved([row[::-1] for row in (rows[0], *rows[:0:-1])], ",").encode(),
        lambda rows: resaved(rows[:2] + rows, ",").encode("utf-8-sig"),
    ],
)
def test_a_file_that_was_saved_again_gives_the_same(ccq, folder, save):
    before, path = grades(ccq, "class"), folder / "zoe.csv"
    path.write_bytes(save(list(csv.reader(path.read_text("utf-8-sig").splitlines()))))
    assert grades(ccq, "class") == before


def test_files_may_be_joined_repeated_or_workbooks(ccq, folder):
    before, book = grades(ccq, "class"), openpyxl.Workbook()
    Path("all.csv").write_bytes(b"".join(x.read_bytes() for x in sorted(folder.iterdir())))
    for row in csv.reader(attempts_csv(AL).splitlines()):
        book.active.append([int(x) if x.isdigit() else x for x in row])
    book.save("al.xlsx")
    for files in (["all.csv"], ["all.csv", "class"], ["al.xlsx", "class/zoe.csv"]):
        assert grades(ccq, *files) == before


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("no,yes,1", "no,yes,7", "al.csv, row 2: stars is '7'"),
        ("no,yes,1", "no,maybe,1", "won is 'maybe'"),
        ("r4,0,1", "r4,0,2", "version '2'"),
    ],
)
def test_a_damaged_row_is_named(folder, capsys, old, new, message):
    (folder / "al.csv").write_text(attempts_csv(AL).replace(old, new))
    assert main(["results", "class"]) == 0 and message in capsys.readouterr().err


def test_a_stray_file_is_skipped_in_a_folder_and_refused_by_name(ccq, folder, capsys):
    before = ccq("results", "class", "--json", "--out", "class/grades.csv")
    after = ccq("results", "class", "--json")
    assert after["students"] == before["students"]
    assert after["skipped"] == [str(folder / "grades.csv")]
    assert main(["results", "class/grades.csv"]) == 2 and "not an export" in capsys.readouterr().err


def test_the_json_of_each_command_is_its_results_own(ccq, folder):
    assert ccq("results", "class", "--json") == ccq_tui.class_results(folder).to_json()
    assert ccq("practice", "week-3", "--json") == ccq_tui.practice("week-3").to_json()
    assert ccq("challenges", "--json") == ccq_tui.challenges().to_json()


def test_challenges_come_in_their_sets_order(ccq):
    late, early = AL[0]._replace(number=2), AL[1]._replace(number=1)
    Path("al.csv").write_text(attempts_csv([late, early]))
    assert [x["challenge"] for x in ccq("results", "al.csv", "--json")["challenges"]] == [
        early[2],
        late[2],
    ]


def test_the_built_in_set_is_listed_and_can_be_copied(ccq):
    rows = ccq("challenges", "--json")["challenges"]
    assert len(rows) == 21 and rows[11]["par"] == pytest.approx(33.49, abs=0.005)
    Path("mine.toml").write_text(ccq("challenges", "--source").replace("A first course", "Mine"))
    assert ccq("challenges", "mine.toml").startswith("Mine: 21 challenges\n\nDominance\n")


def test_a_practice_sheet_has_its_key_only_on_request(ccq):
    problems = ccq_tui.practice("x", 7).problems
    sheet, key = (ccq("practice", "X", "--count", "7", *more) for more in ((), ("--key",)))
    assert key.startswith(sheet) and sheet.count("payoff comes first") == 7
    assert all(f"{n}. {x.answer}. " in key[len(sheet) :] for n, x in enumerate(problems, 1))
    for listed, problem in zip(ccq("practice", "x", "--json")["problems"], problems):
        assert list(ccq_tui.game(listed["game"]).payoffs) == list(problem.game.payoffs)
