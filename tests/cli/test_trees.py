from pathlib import Path

import pytest

from ccq_tui.cli.main import main
from tests.engine.tree.samples import FORGETFUL

ENTRY = "Entrant\n  Out: 0, 4\n  In: Incumbent\n    Fight: -1, -1\n    Yield: 2, 1\n"


def test_solve_gives_the_agreed_fields(ccq):
    Path("entry.txt").write_text(ENTRY)
    answer = ccq("solve", "entry.txt", "--json")
    assert (answer["nodes"], answer["infosets"], answer["value"]) == (5, [1, 1], None)
    assert answer["perfect_recall"] and answer["perfect_information"] and answer["nash_complete"]
    assert [x["payoffs"] for x in answer["subgame_perfect"]] == [["2", "1"]]
    verdicts = {(*x["payoffs"], x["subgame_perfect_outcome"], x["threat"]) for x in answer["nash"]}
    assert verdicts == {
        ("2", "1", True, None),
        ("0", "4", False, "after In, Fight costs Incumbent 2"),
    }


def test_what_cannot_be_had_is_null(ccq):
    answer = ccq("solve", FORGETFUL, "--json")
    assert answer["nash"] is answer["subgame_perfect"] is None
    assert "perfect recall" in answer["notes"]["nash"]


def test_the_text_draws_the_tree_and_shows_its_working(ccq):
    out = ccq("solve", ENTRY, "--why")
    assert "━ Yield ━" in out and "After In, Incumbent gets -1 by Fight; 1 by Yield" in out


@pytest.mark.parametrize("ending", [".tree", ".efg"])
def test_a_written_tree_has_the_same_answers(ccq, ending):
    ccq("solve", "beer-quiche", "--out", f"game{ending}")
    assert ccq("solve", f"game{ending}", "--json") == ccq("solve", "beer-quiche", "--json")


def test_train_reports_cfr(ccq):
    answer = ccq("train", "kuhn-poker", "--learner", "cfr", "--steps", "2000", "--json")
    assert answer["steps"] == 2000 and answer["exploitability"] < 1e-3
    assert answer["values"] == pytest.approx([-1 / 18, 1 / 18], abs=1e-3)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["solve", ENTRY.replace("2, 1", "2")], "Line 5"),
        (["solve", "trust", "--check", "1 0; 0 0"], "is for tables"),
        (["train", "trust", "--learner", "foe-q"], "is cfr"),
    ],
)
def test_refusals_name_the_cause(capsys, arguments, cause):
    assert main(arguments) == 2
    assert cause in capsys.readouterr().err
