import io
import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

from ccq_tui.cli.main import main
from ccq_tui.reproduce import grid_games, littman


def test_solve_json(ccq):
    answer = ccq("solve", "traffic-light", "--json")
    assert answer["rows"] == answer["columns"] == ["Go", "Stop"]
    assert answer["payoffs"] == {
        "row": [["-10", "3"], ["1", "-1"]],
        "column": [["-10", "1"], ["3", "-1"]],
    }
    assert answer["nash"][0] == {
        "row": ["1", "0"],
        "column": ["0", "1"],
        "payoffs": ["3", "1"],
        "component": 0,
    }
    fair = {
        "joint": [["0", "1/2"], ["1/2", "0"]],
        "payoffs": ["2", "2"],
        "is_equilibrium": True,
        "unique": False,
    }
    assert answer["correlated"]["utilitarian"] == fair
    assert (
        len(answer["correlated"]["vertices"]) == 5 and ["3", "1"] in answer["correlated"]["polygon"]
    )
    assert "correlated" not in ccq("solve", "chicken", "--only", "nash", "--json")
    assert "nash" not in ccq("solve", "chicken", "--only", "correlated", "--json")


def test_solve_takes_tables_files_and_standard_input(ccq, monkeypatch):
    assert ccq("solve", "-1,2;-3,4", "--json")["payoffs"]["row"] == [["-1"], ["-3"]]
    ccq("solve", "chicken", "--out", "c.csv")
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(Path("c.csv").read_bytes())))
    assert (
        ccq("solve", "c.csv", "--json")
        == ccq("solve", "-", "--json")
        == ccq("solve", "Chicken", "--json")
    )
    assert ccq("solve", "2 -1; -1 1", "--zero-sum", "--json")["value"] == "1/5"


def test_solve_writes_the_table_and_still_says_why(ccq):
    assert ccq("solve", "chicken", "--out", "a.md") == ""
    assert "so q = 2/3" in ccq("solve", "chicken", "--out", "b.md", "--why")
    assert Path("a.md").read_text() == Path("b.md").read_text()


def test_solve_reports_what_it_skipped(capsys):
    assert main(["solve", "1,1 0,0\n0,0 1,1\n# mine", "--json"]) == 0
    out, err = capsys.readouterr()
    assert err == "Skipped Line 3: '# mine'\n" and json.loads(out)["skipped"] == [
        "Line 3: '# mine'"
    ]


def test_zero_sum_is_not_advised_for_a_table_that_may_be_damaged(capsys):
    assert main(["solve", "3,3\t0,5\n5,0\t11"]) == 2
    assert "--zero-sum" not in capsys.readouterr().err


def test_solve_for_people(ccq):
    assert "so q = 4/15" in ccq("solve", "traffic-light", "--why")
    assert "≈0.2667 Go" in ccq("solve", "traffic-light", "--decimals")
    assert "Row, told Go, gains 11 by playing Stop." in ccq(
        "solve", "traffic-light", "--check", "1 0; 0 0"
    )
    assert ccq("solve", "chicken", "--check", "0 1 0 0", "--json")["check"]["is_equilibrium"]
    shown = ccq("solve", "\t[/]\t\x1b[2J\n[b]\t1,1\t0,0")
    assert "[b], [/]" in shown and "\x1b" not in shown


def test_train_save_and_play(ccq):
    arguments = "train", "soccer", "--learner", "uce-q", "--json"
    result = ccq(*arguments, "--out", "run", "--csv", "run.csv")
    assert result["steps"] == 10**6 and result["exploitability"] < 16
    assert result["start"]["values"] == pytest.approx([-26.9, 26.9], abs=2)
    assert result["start"]["policy"]["A"] == pytest.approx(
        {"N": 0, "S": 0.5, "E": 0, "W": 0, "stick": 0.5}, abs=0.1
    )
    assert ccq(*arguments)["start"] == result["start"]
    assert "uCE-Q,soccer,uce-q,0,exploitability,1000000," in Path("run.csv").read_text()
    series = ccq("match", "soccer", "run", "random", "--games", "500", "--seed", "2", "--json")
    assert (
        sum(series["wins"]) + series["draws"] == series["games"] == 500 and series["scores"][0] > 50
    )
    assert series == ccq(
        "match", "soccer", "run", "random", "--games", "500", "--seed", "2", "--json"
    )
    assert [
        a["agent"] for a in ccq("tournament", "soccer", "random", "run", "--json")["agents"]
    ] == ["run", "random"]


def test_text_results(ccq):
    assert "exact -26.91" in ccq("train", "soccer", "--learner", "foe-q", "--steps", "1e4")
    assert not re.search("exact|error", ccq("train", "gg1", "--learner", "uce-q"))
    assert "A wins 66.7%" in ccq("match", "soccer", "random", "random", "--exact")
    assert " 2 Random" in ccq("tournament", "gg1", "random", "exact")
    assert "batch 9, epsilon 0.10:  P1 0.9" in ccq("train", "centipede", "--runs", "3")


def test_train_centipede(ccq):
    runs = ccq(
        "train",
        "centipede",
        "--turns",
        "2",
        "--payoffs",
        "doubling",
        "--runs",
        "2",
        "--seed",
        "5",
        "--json",
    )["runs"]
    assert [run["seed"] for run in runs] == [5, 6]
    assert [len(shares) for shares in runs[0]["take_first"]] == [9, 9] and runs[0]["take_first"][0][
        -1
    ] < 0.1


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("solve nothing.csv", "no file nothing.csv"),
        ("solve nothing", "no game 'nothing'"),
        ("train soccer --learner q --seat B", "needs --opponent"),
        ("train soccer --learner q --out . --force", "is a folder"),
        ("train soccer --learner q --out x --csv x", "same file"),
        ("solve 1/0,1", "divides by zero"),
        ("solve 1;2", "--zero-sum"),
        ("solve chicken --out taken.csv", "--force"),
        ("solve chicken --out a.doc", ".nfg"),
        ("solve", "required"),
        ("dance", "invalid choice"),
        ("train chess --learner q", "no game 'chess'"),
        ("train soccer", "--learner"),
        ("train soccer --learner x", "no learner 'x'"),
        ("train soccer --learner q --steps -5", "Steps must be"),
        ("train soccer --learner q --steps many", "not a number"),
        ("train soccer --learner q --turns 3", "does not apply"),
        ("train soccer --learner q --out taken.csv", "--force"),
        ("train soccer --learner q --out no/where", "folder is missing"),
        ("train centipede --turns 501", "from 1 to 500"),
        ("match soccer taken.csv random", "not a saved run"),
        ("match soccer nobody random", "neither a saved run nor an agent"),
        ("match soccer q q --games 0", "Games must be"),
        ("tournament soccer q", "entrants"),
        ("tournament gg1 q nobody", "neither a saved run nor an agent"),
        ("open soccer gg9", "no game"),
        ("open centipede tripling", "linear, doubling"),
        ("reproduce alchemy --out x", "no experiment"),
        ("reproduce --out taken.csv", "Cannot make the folder"),
    ],
)
def test_bad_input_gets_one_message_and_status_2(command, cause, capsys):
    Path("taken.csv").write_text("mine")
    assert main(command.split()) == 2
    out, err = capsys.readouterr()
    assert out == "" and cause in err and err.count("\n") == 1
    assert Path("taken.csv").read_text() == "mine"


def test_reproduce(ccq, monkeypatch):
    # The other learners, and Littman's full-length runs, would only go through the same code.
    # Q-learning is given scores that it cannot reach, so that a failure has to be explained.
    rows = {name: grid_games.PUBLISHED[name] for name in ("friend-q", "ece-q")}
    monkeypatch.setattr(grid_games, "PUBLISHED", rows | {"q": ((1, 1),) * 3})
    monkeypatch.setitem(littman.HIS_SETTINGS, "steps", 20_000)
    ccq("reproduce", "--out", "out", "--seeds", "1")
    report = Path("out/report.md").read_text()
    assert "| Nash equilibria | 2 | 3 | **Does not reproduce** |" in report
    assert "| GG3, eCE-Q | 117, 117 | 117, 117 in 1 of 1 | Reproduces |" in report
    assert "| GG1, Friend-Q | endless collisions | endless collisions in 1 of 1 | Rep" in report
    assert "**GG2, Q-learning** depends on the seed" in report
    assert "| QQ against its challenger | 0.0 |" in report
    assert [len(list(Path("out").glob(pattern))) for pattern in ("*.png", "*.csv")] == [10, 5]
    assert main(["reproduce", "traffic-light", "--out", "out"]) == 2


@pytest.mark.parametrize(
    ("code", "unwanted"),
    [
        ("from ccq_tui.cli.main import build_parser; build_parser()", "numpy rich textual"),
        (
            "from ccq_tui.cli.main import main; main(['solve', 'chicken'])",
            "numba scipy highspy textual",
        ),
        (
            "from ccq_tui.cli.main import main; main(['match', 'chicken', 'grim', 'random'])",
            "numba scipy flint textual",
        ),
        ("import ccq_tui.app.app", "numpy numba scipy flint"),
        (
            "import ccq_tui.app.soccer.screen, ccq_tui\n"
            "ccq_tui.play('soccer', 'equilibrium').move(0)",
            "numba scipy",
        ),
        ("from ccq_tui import *", "textual rich numba"),
    ],
)
def test_start_up_imports_stay_light(code, unwanted):
    probe = f"{code}\nimport sys; print([m for m in {unwanted.split()} if m in sys.modules])"
    assert subprocess.check_output(
        [sys.executable, "-c", probe], text=True, errors="replace"
    ).endswith("[]\n")
