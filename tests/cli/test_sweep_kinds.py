"""One sweep for every kind of game, against the textbook's formulas."""

from fractions import Fraction as F

import pytest

import ccq_tui as ccq
from ccq_tui.cli.main import main

VOLUNTEERS = "players: n; x in 0..1; 10*max(x, max(others)) - x"


def test_a_crowds_size_takes_whole_values_from_two():
    found = ccq.solve(f"{VOLUNTEERS}; n = 3").sweep("n")
    assert found.values == (2, 3, 4, 5, 6)
    for n in found.values:
        mixed, alone = (x for x in found.points if x.value == n)
        assert float(1 - mixed.play[0]) ** (n - 1) == pytest.approx(0.1)
        assert (alone.play, alone.payoffs) == ((1 / n,), (10 - 1 / n,))


def test_the_end_of_a_trees_range_takes_whole_values():
    found = ccq.solve("second-price-private").sweep("top", "2..3")
    assert found.values == (2, 3) and found.points[0].payoffs == (F(4, 9),) * 2


def test_the_swept_parameter_needs_no_value(capsys, tmp_path):
    main(["solve", VOLUNTEERS, "--sweep", "n=2..3", "--csv", str(file := tmp_path / "a.csv")])
    said = "n = 2: each plays 0 (1/10) or 1 (9/10), or exactly 1 choosing 1"
    assert capsys.readouterr().out.splitlines()[0] == said
    assert file.read_text().splitlines()[1:3] == [
        "2.0,0.9,9.0,True,",
        "2.0,0.5,9.5,True,exactly 1 choosing 1",
    ]
    main(
        ["solve", "Ann\n  Stop: 1, 0\n  Go: Bob\n    a: δ, 1\n    b: 0, 0", "--sweep", "delta=2..9"]
    )
    assert capsys.readouterr().out == "δ = 2, …, 9: Ann: Go; Bob: a\n"
