import re
import shutil
import subprocess
from pathlib import Path

import pytest

from ccq_tui.cli.main import main

AWKWARD = ',50% & $,a_b^{\n#1,"3,3","0,5"\n合作 α,"5,0","1,1"\n'
GAMES = "hawk-dove", "matching-pennies", "cournot", "trust", "job-market", "kuhn-poker", "odd.csv"


@pytest.fixture(autouse=True)
def awkward(home):
    Path("odd.csv").write_text(AWKWARD, encoding="utf-8")


def test_the_set_gives_nothing_away_and_the_key_answers_each_question(ccq):
    problems, key = ccq("handout", *GAMES, "--set", "V=2", "--key").split("\n---\n")
    assert problems.strip() == ccq("handout", *GAMES, "--set", "V=2").strip()
    assert re.findall(r"^## .*|^\(\w\)", problems, re.M) == re.findall(r"^## .*|^\(\w\)", key, re.M)
    assert "Take V = 2, C = 6." in problems and "(V-C)/2, (V-C)/2" in problems
    for answer in (
        "1/3 Hawk",
        "chance 2/C",
        "Row keeps 33, 34",
        "separating",
        "-1/18",
        "chooses Take it",
    ):
        assert answer in key and answer not in problems


def test_the_instructor_chooses_the_questions_and_their_order(ccq):
    games = "chicken", "prisoners-dilemma", "entry-tree"
    text = ccq("handout", *games, "--ask", "Pure, strategies", "--ask", "2:grim,dominance", "--key")
    problems, key = text.split("\n---\n")
    asked = [re.findall(r"^\(\w\) (\w+ \w+ \w+)", x, re.M) for x in problems.split("## ")[1:]]
    assert asked == [
        ["Find every pure"],
        ["The game is", "Which strategies survive"],
        ["How many pure"],
    ]
    assert key.count("**Answer:") == 4
    assert "is at least 1/2" in key and "2 for Entrant and 2 for Incumbent" in key


def test_a_rule_is_printed_as_mathematics(ccq):
    text = ccq("handout", "x in 0..3; y in 0..3 knowing x; x*(4 - x - y)/2, y^2 - x")
    assert r"knowing x, chooses $y \in \lbrace 0, \dots, 3 \rbrace$" in text
    assert r"gets $\frac{x \left(4 - x - y\right)}{2}$" in text


def test_solve_is_short_unless_more_is_asked_for(ccq):
    game = "x in 0..6; y in 0..6; x if x + y <= 6 else 0"
    short, full = (ccq("solve", game, "--only", "nash", *more) for more in ((), ("--all",)))
    count = len(ccq("solve", game, "--only", "nash", "--json")["nash"])
    assert (short.count("→"), full.count("→")) == (12, count)
    assert f"{count - 12} more. --all lists them" in short
    assert "--why dominance has the rest" in (why := ccq("solve", "--why", "bertrand"))
    topic = ccq("solve", "bertrand", "--why", "dominance")
    assert "Nash" in why and "Nash" not in topic and "Row keeps" in topic and "rest" not in topic


def test_the_latex_is_balanced_and_keeps_names_as_text(ccq):
    ccq("handout", *GAMES, "--key", "--title", "A & B", "--out", "set.tex")
    text = Path("set.tex").read_text(encoding="utf-8")
    plain = re.sub(r"\\[{}$]", "", text)
    assert plain.count("{") == plain.count("}") and plain.count("$") % 2 == 0
    assert sorted(re.findall(r"\\begin(\{\w+\})", text)) == sorted(
        re.findall(r"\\end(\{\w+\})", text)
    )
    assert r"50\% \& \$" in text and "[U+5408]" in text and r"A \& B" in text


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex")
def test_the_latex_compiles(ccq):
    ccq("handout", *GAMES, "--key", "--out", "set.tex")
    command = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "set.tex"]
    result = subprocess.run(command, capture_output=True)
    assert result.returncode == 0, result.stdout[-600:]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["handout", "chicken", "--set", "V=1"], "parameter 'V'"),
        (["handout", "chicken", "--out", "set.doc"], ".tex or .md"),
        (["handout", "chicken", "--ask", "nsh"], "no topic 'nsh'"),
        (["handout", "chicken", "--ask", "2:nash"], "from 1 to 1"),
        (["handout", "chicken", "--ask", "nash,induction"], "cannot answer induction"),
        (["handout", "chicken", "trust", "--ask", "grim"], "Problem 2 would have no question"),
        (["solve", "trust", "--why", "pareto"], "nash or induction"),
        (["solve", "--json"], "GAME is required"),
        (["handout", "leduc-poker"], "100 nodes"),
        (["solve", "V,0 1,1; 0,V 2,2"], "--set V=1"),
        (["solve", "hawk-dove", "--set", "V"], "a name and a value"),
        (["solve", "hawk-dove", "--chart", "a.svg"], "needs --sweep"),
        (["solve", "hawk-dove", "--sweep", "C=8..0"], "upwards"),
        (["solve", "trust", "--plane", "a.svg"], "is for tables"),
    ],
)
def test_refusals_name_the_cause(capsys, arguments, cause):
    assert main(arguments) == 2
    assert cause in capsys.readouterr().err


def test_a_swept_parameter_needs_no_value(ccq):
    table = "(V-C)/2,(V-C)/2 V,0; 0,V V/2,V/2"
    answer = ccq("solve", table, "--set", "V=2", "--sweep", "C={1, 8}", "--json")
    assert [x["condition"] for x in answer["regimes"]] == ["C < 2", "C = 2", "C > 2"]
    assert answer["equilibria"][-1]["play"] == ["1/4", "1/4"]


def test_parts_past_their_limits_are_null(ccq):
    answer = ccq("solve", "x in 0..70; y in 0..70; (x = y), -2*(x = y)", "--json")
    assert answer["correlated"] is answer["coarse"] is None and "correlated" in answer["notes"]
    assert not answer["nash_complete"] and set(answer["nash"][0]["row"]) == {"1/71"}
