import csv
import json
import shlex
from pathlib import Path

import pytest

import ccq_tui as ccq
from ccq_tui.cli.main import main


@pytest.fixture
def run(capsys):
    def command(line, status=0):
        assert main(shlex.split(line)) == status
        out, err = capsys.readouterr()
        return err if status else json.loads(out) if "--json" in line else out

    return command


def test_every_run_ends_with_its_verdict(run):
    trained = ccq.train("soccer", "model-based", until=1)
    assert run("train soccer --learner model-based --until 1").endswith(f"{trained.verdict}\n")
    result = run("train soccer --learner model-based --until 1 --json")
    assert result["converged"] is result["verdict"]["reached"] is True
    assert result["steps"] == trained.steps < 10**6
    assert run("train soccer --learner q --until 1 --steps 900 --json")["converged"] is False


def test_seeds_give_a_run_each_and_their_median(run):
    line = "train soccer --learner foe-q --steps 9000 --seed 5 --seeds 3"
    result = run(f"{line} --json --out r.npz --csv c.csv")
    gains = [ccq.train("soccer", "foe-q", steps=9000, seed=s).exploitability for s in (5, 6, 7)]
    assert [(x["seed"], x["exploitability"]) for x in result["runs"]] == list(zip((5, 6, 7), gains))
    assert result["exploitability"] == sorted(gains)[1]
    assert ccq.load_run("r-seed-7.npz").exploitability == gains[2]
    assert Path("c.csv").read_text().count("exploitability") == 3 * 26
    assert "r-seed-5.npz exists" in run(f"{line} --out r.npz", 2)
    assert run(line).splitlines()[2].split()[-2:] == [f"{gains[0]:.3g}", "no"]


def test_a_sweep_is_tidy(run):
    line = "sweep gg2 --learner q,sarsa --steps 200 400 --initial -1 1 --seeds 2"
    assert len(run(f"{line} --csv s.csv").splitlines()) == 2 + 8
    rows = list(csv.DictReader(Path("s.csv").read_text().splitlines()))
    assert (
        len({(x["learner"], x["steps"], x["initial"], x["seed"]) for x in rows}) == len(rows) == 16
    )
    alone = ccq.train("gg2", "sarsa", steps=400, initial=1, seed=1).exploitability
    assert float(rows[-1]["exploitability"]) == alone
    assert run(f"{line} --json")["runs"][-1]["exploitability"] == alone


def test_the_figure_takes_learners_and_saved_runs(run):
    run("figure --steps 3000 --out f.svg")
    assert all(x in Path("f.svg").read_text() for x in ("(a) Correlated-Q", "(d) Q-learning"))
    run("train gg3 --learner q --steps 3000 --track-a W --out r.npz")
    run("figure r.npz foe-q --steps 500 --out g.svg --csv g.csv")
    picture = Path("g.svg").read_text()
    assert "A W at" in picture and "(b) Foe-Q" in picture and "slices" not in picture
    updates = ccq.load_run("r.npz").visits[ccq.game("gg3").home, 3].sum()
    assert Path("g.csv").read_text().count("q,0,tracked_q") > updates


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("figure --out f.gif", ".png"),
        ("figure soccer lost.npz --out f.png", "Cannot read lost.npz"),
        ("sweep soccer --steps 10", "Choose a learner"),
        ("sweep soccer --learner q --alpha 1 x", "'x'"),
        ("train soccer --learner q --until 0", "Until must be"),
        ("train soccer --learner q --track-state 9,9", "not a position"),
        ("train centipede --seeds 2", "--seeds does not apply"),
    ],
)
def test_slips_are_named(run, line, cause):
    assert cause in run(line, 2)


def test_a_tournament_says_who_won(run):
    line, table = (
        "tournament soccer random scripted exact",
        ccq.tournament("soccer", ["random", "scripted", "exact"]),
    )
    result = run(f"{line} --json")
    assert result["verdict"] == table.verdict and result["margins"][0][1] == 0
    assert [(x["agent"], x["mix"]) for x in result["agents"]] == [
        ("exact", 0.5),
        ("scripted", 0.5),
        ("random", 0),
    ]
    text = run(line)
    assert text.index("Exact wins") < text.index("best mix") < text.index("0 is even")
