import io

import pytest
from rich.console import Console

from ccq_tui.cli.main import main

DILEMMA = "3,3 0,5; 5,0 1,1"


def test_the_agreed_fields(ccq):
    match = ccq(
        "match", DILEMMA, "tit-for-tat", "always-defect", "--rounds", "200", "--exact", "--json"
    )
    assert match["scores"] == match["exact"]["scores"] == [199, 204]
    league = ccq("tournament", DILEMMA, "tit-for-tat", "always-defect", "--json")
    assert league["scores"] == [[600, 199], [204, 200]]
    assert [(x["agent"], x["rank"]) for x in league["agents"]] == [
        ("tit-for-tat", 1),
        ("always-defect", 2),
    ]
    run = ccq("train", "entry", "--learner", "hedge", "--steps", "50", "--json")
    assert run["steps"] == 50 and sum(map(sum, run["joint"])) == pytest.approx(1)
    assert run["exploitability"] > 0 < run["ce_gap"]
    assert ccq("solve", "hawk-dove", "--json")["stable"] == [["2/3", "1/3"]]
    assert ccq("solve", DILEMMA, "--grim", "up, left", "--json")["threshold"] == "1/2"


def test_a_saved_run_plays_a_match(ccq):
    ccq("train", DILEMMA, "--learner", "foe-q", "--steps", "20000", "--out", "run.npz")
    assert ccq("match", DILEMMA, "run.npz", "grim", "--json")["scores"] == [204, 199]


def test_play_reads_a_move_a_line(ccq, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO("down\nsideways\n1\n"))
    out = ccq("play", DILEMMA, "tit-for-tat", "--rounds", "2")
    assert "not one of the moves" in out and "total 8 on average. You got 5." in out


def test_people_at_one_terminal_see_their_cards_in_private(ccq, monkeypatch):
    keyboard = io.StringIO("\nnonsense\nBet\n\nCall\n")
    keyboard.isatty = lambda: True
    monkeypatch.setattr("sys.stdin", keyboard)
    terminal = Console(force_terminal=True, color_system=None, legacy_windows=False)
    monkeypatch.setattr("ccq_tui.cli.output.console", lambda: terminal)
    before, *turns = ccq("play", "kuhn-poker", "person", "--rounds", "1").split("\x1b[?1049h")
    private, public = zip(*(turn.split("\x1b[?1049l") for turn in turns))
    assert ["Only Ann" in private[0], "Only Bob" in private[1]] == [True, True]
    assert "not one of the moves" in private[0] and "Chance: ?" in private[1]
    assert (before + public[0]).strip() == "" and "Bob: Call" in public[1]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["match", "soccer", "q", "q", "--noise", "0.1"], "--noise does not apply"),
        (["match", "chicken", "grim", "nobody"], "tit-for-tat"),
        (["train", "chicken", "--learner", "hedge", "--alpha", "1"], "--alpha does not apply"),
        (["train", "soccer", "--learner", "hedge"], "a table is needed"),
        (["train", "chicken", "--learner", "hedge", "--start", "1 0 0"], "needs 2 shares"),
        (["solve", "chicken", "--grim", "1,1"], "Swerve,Swerve"),
    ],
)
def test_refusals_name_the_cause(capsys, arguments, cause):
    assert main(arguments) == 2
    assert cause in capsys.readouterr().err
