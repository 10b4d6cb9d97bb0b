"""Ranking a table of results, against answers that are worked out in other ways."""

import json
from itertools import permutations
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy.optimize import linprog

import ccq_tui as ccq
from ccq_tui.cli.main import main

NAMES = ["rock", "paper", "scissors", "dud"]
RATES = np.array(
    [[0.5, 0.2, 0.9, 1], [0.8, 0.5, 0.3, 0.75], [0.1, 0.7, 0.5, 0.6], [0, 0.25, 0.4, 0.5]]
)


def in_order(ranking, part):
    return np.array([getattr(ranking, part)[ranking.names.index(x)] for x in sorted(ranking.names)])


def random_margins(seed):
    rng = np.random.default_rng(seed)
    upper = np.triu(rng.integers(-2, 3, (count := rng.integers(2, 7), count)), 1)
    return upper - upper.T


@pytest.mark.parametrize("seed", range(40))
def test_the_mix_alpha_rank_and_cycles_of_random_margins_with_ties(seed):
    margins, count = random_margins(seed), len(random_margins(seed))
    ranking = ccq.rank(margins, kind="margins", alpha=0.03)
    mix = in_order(ranking, "mix")
    assert np.allclose(in_order(ranking, "nash_averages"), margins @ mix, atol=1e-6)
    for agent in range(count):
        most = -linprog(-np.eye(count)[agent], margins, np.zeros(count), [[1] * count], [1]).fun
        assert (mix[agent] > 0) == (most > 1e-9)

    lead = 2 * 0.03 * margins.T
    fixation = 1 / sum(np.exp(-step * lead) for step in range(50))
    chain = (fixation - np.diag(fixation.sum(1))) / count + np.eye(count)
    assert np.allclose(in_order(ranking, "alpha_rank"), np.linalg.matrix_power(chain, 10**7)[0])

    def is_cycle(agents):
        return (margins[agents, np.roll(agents, -1)] > 0).all()

    loops = (x for size in range(3, count + 1) for x in permutations(range(count), size))
    assert ranking.cyclic == any(map(is_cycle, loops)) == ("are cyclic" in ranking.verdict)
    assert not ranking.cycle or is_cycle(list(map(int, ranking.cycle)))


def test_elo_recovers_the_ratings_that_gave_the_win_rates():
    ratings = np.array([1200, 1450, 1500, 1850])
    ranking = ccq.rank(1 / (1 + 10 ** (-np.subtract.outer(ratings, ratings) / 400)))
    assert np.allclose(ranking.elo, ratings[::-1]) and ranking.alpha_rank[0] > 0.999
    assert ranking.verdict == "3 comes first. The results are not cyclic."


def lines(cells, separator=","):
    return "\n".join(separator.join(map(str, row)) for row in cells)


TABLE = [["", *NAMES], *([name, *row] for name, row in zip(NAMES, RATES))]
FORMS = {
    "csv": lines(TABLE),
    "titled": f"Win rates, run 3\n\n{lines(TABLE)}\n\nFrom 1000 games each",
    "decimal commas": lines(TABLE, ";").replace(".", ","),
    "shuffled": lines(
        [row[0].upper() if n else "agent", *row[:0:-1]] for n, row in enumerate(TABLE)
    ),
    "no corner": lines([NAMES, *TABLE[1:]], " "),
    "no row labels": lines([NAMES, *RATES]),
    "percent": lines([TABLE[0], *([x[0], *(f"{y:.0%}" for y in x[1:])] for x in TABLE[1:])]),
    "upper half": lines(
        [TABLE[0], *([x[0], *[""] * n, *x[n + 1 :]] for n, x in enumerate(TABLE) if n)]
    ),
    "markdown": lines([["", *x, ""] for x in (TABLE[0], ["---"] * 5, *TABLE[1:])], "|").replace(
        "0.5", "-"
    ),
    "zeros below": lines([TABLE[0], *zip(NAMES, *np.triu(RATES).T)]),
    "counted pairs": pd.DataFrame(RATES, NAMES, NAMES).stack().reset_index(name="rate").to_csv(),
    "a line a pair": lines(
        [("agent", "opponent", "rate")]
        + [(NAMES[i], NAMES[j], RATES[i, j]) for i in range(4) for j in range(i + 1, 4)]
    ),
}


@pytest.mark.parametrize("form", FORMS)
def test_a_file_as_people_save_it_gives_the_same_ranking(form, home):
    Path("results.txt").write_text(FORMS[form])
    frame = pd.DataFrame(RATES, index=NAMES, columns=NAMES)[NAMES[::-1]]
    ranking, wanted = ccq.rank("results.txt"), ccq.rank(frame)
    assert tuple(map(str.lower, ranking.names)) == wanted.names
    assert np.allclose(ranking.margins, wanted.margins)
    assert np.allclose(in_order(wanted, "mix"), np.array([0, 4, 2, 3]) / 9)
    assert len(ranking.notes) == (2 if form == "titled" else 0)


def test_counts_of_wins_need_saying_and_draws_are_noted():
    wins = [[0, 6], [2, 0]]
    with pytest.raises(ccq.InputError, match="Say which kind"):
        ccq.rank(wins)
    assert ccq.rank(wins, kind="wins").nash_averages == pytest.approx((0, -0.25))
    drawn = ccq.rank([[0, 0.6], [0.2, 0]])
    assert drawn.nash_averages == pytest.approx((0, -0.2)) and "draws" in drawn.notes[0]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (",a,b\na,0.5,0.6\nc,0.4,0.5", "'c' has only a row"),
        (",a,b,c\na,0.5,0.6,0.1\nb,0.4,0.5,0.3", "'c' has only a column"),
        (",a,b\na,0.5,0.6\nb,0.4,0.5\nA,0.5,0.6", "gives 'A' against 'a' again"),
        (",a,b\na,0.5,lots\nb,0.4,0.5", "Line 2, against 'b': 'lots' is not a number"),
        (",a,b,c\na,,0.6,\nb,0.4,,0.3\nc,,0.7,", "'a' against 'c' has no result"),
        (",a,b\na,0.5,0.6,0.7\nb,0.4,0.5", "Line 2 has more cells"),
        (",a,b\na,50%,160%\nb,,50%", "not from 0 to 100%"),
        ('{"a": {"a": 0.5, "b": 0.1}, "b": {"a": 0.9, "b": 0.5}}', "rows or the columns"),
        ("agent,rival,wins,losses\na,b,3,1\nb,c,2,2", "Line 1 needs three cells"),
        (",a,b\na,0.5 ± 0,0.6 ± 0.1\nb,0.4 ± 0.1,0.5 ± 0", "is not a number"),
        ("", "two agents or more"),
        (",a\na,0.5", "two agents or more"),
    ],
)
def test_refusals_name_their_cause(text, cause, home):
    Path("results.csv").write_text(text)
    with pytest.raises(ccq.InputError, match=cause):
        ccq.rank("results.csv")


def test_the_command_prints_and_writes_the_ranking(home, capsys):
    Path("results.csv").write_text(FORMS["csv"].replace("dud", "=dud"))
    assert main(["rank", "results.csv", "--json", "--csv", "out.csv"]) == 0
    printed = json.loads(capsys.readouterr().out)
    assert printed["cyclic"] and printed["agents"][0]["mix"] == pytest.approx(4 / 9)
    assert list(pd.read_csv("out.csv")["name"]) == ["paper", "scissors", "rock", "'=dud"]
