"""What a type checker makes of the public functions. Each wrong use is marked with its error."""

import re
from pathlib import Path

import pytest

import ccq_tui

ROOT = Path(ccq_tui.__file__).parents[1]

USES = """
from fractions import Fraction
from pathlib import Path
from typing import assert_type

import numpy as np

import ccq_tui as ccq

assert_type(ccq.solve("chicken").nash[0].row, tuple[Fraction, ...])
assert_type(ccq.solve("chicken").nash[0], ccq.Nash)
assert_type(ccq.solve("hawk-dove", parameters={"V": 2}).sweep("C"), ccq.ParameterSweep)
assert_type(ccq.solve("chicken").grim(0, 0), ccq.Grim)
assert_type(ccq.solve([[1, 2], [3, 4]], zero_sum=True).value, Fraction | None)
assert_type(ccq.solve(np.eye(2), [[1, 0], [0, 1]]), ccq.Solution)
assert_type(ccq.solve(ccq.game("entry")), ccq.Solution)
assert_type(ccq.solve("entry-tree"), ccq.TreeSolution)
assert_type(ccq.solve("centipede"), ccq.TreeSolution)
assert_type(ccq.solve("centipede-table"), ccq.Solution)
assert_type(ccq.solve("soccer"), ccq.MarkovSolution)
assert_type(ccq.solve("el-farol", parameters={"n": 50}), ccq.CrowdSolution)
assert_type(ccq.solve(ccq.Centipede.of(3)), ccq.TreeSolution)
assert_type(ccq.solve("soccer").start_values, tuple[float, float])
assert_type(ccq.game("gg1"), ccq.MarkovGame)
assert_type(ccq.game("doubling"), ccq.Centipede)
assert_type(ccq.read_game(Path("my.csv")),
    ccq.MatrixGame | ccq.ManyTable | ccq.Crowd | ccq.ContinuousGame | ccq.Tree)
ccq.solve("chicken").correlated["utilitarian"].joint
ccq.solve("kuhn-poker").subgame_perfect[0].payoffs
ccq.solve(Path("my.nfg")).pure
ccq.solve("my.py:game").policy()
ccq.solve("chicken").to_json(["nash"])["nash"]
ccq.solve("soccer").to_json()["start"]
ccq.solve(ccq.read_game("my.efg")).value
ccq.write_game(ccq.game("trust"), "trust.efg", overwrite=True)
series = ccq.play("kuhn-poker", "equilibrium", rounds=2, seed=1)
series.move(series.legal[0])
assert_type(series.score(0), Fraction | float)
assert_type(series.review(), ccq.Account | None)
assert_type(ccq.play("chicken", seats=[None, "grim"], noise=0.1).to_move, tuple[int, ...])
assert_type(ccq.match("soccer", "q", "random", games=10, exact=True).exact, ccq.Odds | None)
assert_type(ccq.match("doubling", "random", "best-response").scores, tuple[float, ...])
assert_type(ccq.evaluate("chicken", "random"), ccq.Evaluation)
assert_type(ccq.evaluate("chicken", "random").exploitability, float)
assert_type(ccq.tournament("kuhn-poker", ["random", "equilibrium"]).names, tuple[str, ...])
assert_type(ccq.tournament("chicken", {"Mine": "grim", "Yours": "joss"}), ccq.Tournament)

ccq.solve("chicken").nahs  # attr-defined
ccq.solve("chicken").subgame_perfect  # attr-defined
ccq.solve("chicken").nash[0].rwo  # attr-defined
ccq.solve("chicken").correlated["utilitarian"].jiont  # union-attr
ccq.solve("kuhn-poker").correlated  # attr-defined
ccq.solve("soccer").nash  # attr-defined
ccq.solve("soccer").to_json(["nash"])  # call-arg
ccq.solve("3,3 0,5; 5,0 1,1").nahs  # attr-defined
ccq.solve([[1, 2], [3, 4]], zero_sum=True).outcomes  # attr-defined
ccq.solve([[1, 2], [3, 4]], zerosum=True)  # call-overload
ccq.game("soccer").payoffs  # attr-defined
ccq.read_game(3)  # arg-type
ccq.write_game("chicken", "a.csv", force=True)  # call-arg
ccq.play("chicken", rouds=3)  # call-arg
ccq.play("chicken", seat="column")  # arg-type
series.move(0.5)  # arg-type
series.scores  # attr-defined
ccq.match("soccer", "q")  # call-arg
ccq.match("soccer", "q", "q", games="many")  # arg-type
ccq.match("soccer", "q", "q").winner  # attr-defined
ccq.evaluate("chicken")  # call-arg
ccq.evaluate("chicken", "random").exploitabilty  # attr-defined
ccq.tournament("chicken", games=10)  # call-arg
ccq.tournament("chicken", 3)  # arg-type
ccq.tournament("chicken").ranking  # attr-defined
"""


def examples(page, stop="\0"):
    """The statements of a page of the manual, up to some heading."""
    text = (Path(__file__).parents[1] / "docs" / page).read_text("utf-8").partition(stop)[0]
    return "\n".join(re.findall(r"^(?:>>>|\.\.\.) (.*)", text, re.M))


def test_mypy_accepts_right_uses_and_the_manual_and_refuses_wrong_ones(tmp_path, monkeypatch):
    api = pytest.importorskip("mypy.api")
    sources = {
        "uses.py": USES,
        "python.py": examples("python.md", "## Learning"),
        "tables.py": examples("tables.md"),
        "trees.py": examples("trees.md"),
    }
    for name, source in sources.items():
        (tmp_path / name).write_text(source, "utf-8")
    monkeypatch.chdir(ROOT)  # It has the project's settings, and mypy's cache.
    report = api.run([str(tmp_path / name) for name in sources])[0]
    found = re.findall(r"(\w+\.py):(\d+): error: .*\[([\w-]+)\]$", report, re.M)
    assert {error for error in found if error[0] in sources} == {
        ("uses.py", str(number), line.partition("  # ")[2])
        for number, line in enumerate(USES.split("\n"), 1)
        if "  # " in line
    }, report
