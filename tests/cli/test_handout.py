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
