import json
import subprocess
import sys

import pytest

import ccq_tui as ccq
from ccq_tui.cli.main import main
from ccq_tui.engine.core.text import textbook
from ccq_tui.views import continuous
from ccq_tui.views.look import DARK
from ccq_tui.views.mathematics import statement


def printed(capsys, *arguments):
    assert main(["solve", *arguments]) == 0
    return capsys.readouterr().out


def test_the_plain_answer_has_the_formula_the_working_and_the_picture(capsys):
    out = printed(capsys, "cournot-real", "--why")
    for part in ("1 pure Nash equilibrium", "x = 40, y = 40  → 1600, 1600", "x = (a - c)/3"):
        assert part in out
    assert "holds while a ≥ c" in out and "best reply is y = (a - c - x)/2" in out
    assert "y's best reply" in out


def test_json_names_the_kind_of_equilibrium(capsys):
    (found,) = json.loads(printed(capsys, "stackelberg-real", "--json"))["subgame_perfect"]
    assert (found["choices"], found["payoffs"]) == (["60", "30"], ["1800", "900"])
    assert found["formula"]["payoffs"] == ["(a - c)^2/8", "(a - c)^2/16"]
    assert json.loads(printed(capsys, "oligopoly", "--json"))["nash"][0]["payoffs"] == ["400"] * 5


def test_grim_and_the_figure(capsys, tmp_path):
    assert "δ ≥ 9/17" in printed(capsys, "cournot-real", "--grim", "30,30")
    answer = json.loads(printed(capsys, "cournot-real", "--grim", "30,30", "--json"))
    assert answer["threshold"] == "9/17"
    printed(capsys, "cournot-real", "--replies", str(tmp_path / "replies.svg"))
    assert "best reply" in (tmp_path / "replies.svg").read_text()
    assert main(["solve", "stackelberg-real", "--grim", "30,30"]) == 2


@pytest.mark.parametrize(
    "rule",
    [
        "oligopoly",
        "q in [0, 9]; q*(8 - q)",
        "q in [0, 9]; q*(q < 5)",
        "x, y in [0, 120]; x*max(0, 100-x-y)",
        "x, y, z in [0, 9]; T = x+y+z; 5*T - T^2/2, 5*T - T^2/2, 5*T - T^2/2",
        "x, y in [0, 1]; 2*(x > y) + (x == y) - 2*x",
        "x in [3, 3]; y in [0, 1]; x, y",
    ],
)
def test_every_shape_of_answer_is_drawn_at_any_size(rule):
    solution = ccq.solve(rule)
    for answer in continuous.answers(solution, DARK, 12):
        assert all(line.plain for line in (answer.why or list)())
        marks = continuous.draw(solution, answer, (40, 12), DARK).plain.splitlines()[:10]
        assert ("●" in "".join(marks)) == bool(solution.nash)
    continuous.draw(solution, None, (3, 2), DARK)


def test_a_table_is_told_of_its_grid_without_sympy():
    code = (
        "import sys; from ccq_tui.cli.main import main; main(['solve', 'cournot', '--only=nash'])"
        "; assert 'sympy' not in sys.modules"
    )
    done = subprocess.run([sys.executable, "-c", code], check=True, capture_output=True)
    assert b"The grid causes extra equilibria" in done.stdout


def test_the_best_total_is_printed_and_asked_for(capsys):
    assert "x = 30, y = 30, for 3600 in all" in printed(capsys, "cournot-real")
    assert main(["handout", "oligopoly", "--ask", "nash,optimum", "--key"]) == 0
    assert "each $x = 12$" in capsys.readouterr().out


def test_a_key_works_towards_its_answer_in_mathematics(capsys):
    assert main(["handout", "q1, q2 in [0, a]; q1*(a-q1-q2); a = 9", "--ask=nash", "--key"]) == 0
    out = capsys.readouterr().out
    parts = (
        "Player 1 chooses $q_{1}$", "condition is $a - 2 q_{1} - q_{2} = 0$",
        r"reply is $q_{1} = \frac{a - q_{2}}{2}$", r"together gives $q_{1} = \frac{a}{3}$",
        "Check the corners", "Answer:", "paying 9, 9",
    )  # fmt: skip
    assert (places := [out.index(x) for x in parts]) == sorted(places)
    assert statement("y(c=1/2) = y(c=3)*b") == "y(c=1/2) = y(c=3) b"
    assert not statement("+".join("x" * 200))


def test_a_choice_to_accept_is_not_charted(capsys, tmp_path):
    rule = "x in [0, 1]; a in {0, 1} knowing x; x*a, (1-x)*a"
    assert "needs two real choices" in printed(capsys, rule)
    assert main(["solve", rule, "--replies", str(tmp_path / "replies.svg")]) == 2


def test_formulas_read_as_in_a_textbook():
    assert textbook("2*b*q1*(a - c)^2 - q1*q2") == "2bq1(a - c)² - q1·q2"
    assert textbook("2*cost*x*(a - 2*e1)") == "2cost·x(a - 2·e1)"


def test_the_key_to_a_chart_names_only_what_is_drawn(capsys):
    out = printed(capsys, "x, y in [0, 1]; (x+y)/2 if x < y else (1 - (x+y)/2 if x > y else 1/2)")
    assert "x has no other best reply" in out and "x's best reply" not in out
