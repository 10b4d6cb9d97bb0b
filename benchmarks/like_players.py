"""Crowds of a thousand like players, solved and played."""

from collections.abc import Iterator
from functools import partial

import ccq_tui as ccq
from benchmarks.measure import Row, duration, seconds, within

BANDS = "players: 1000; x in {0, 1}; s = sum(others); x*(1 if s - 100*floor(s/100) < 50 else -1)"


def solve(name: str) -> None:
    ccq.solve(name, parameters={"n": 1000}).to_json()


def play(agent: str) -> None:
    series = ccq.play(ccq.game("beauty-contest", parameters={"n": 1000}), agent)
    while not series.finished:
        series.move("30")


def run() -> Iterator[Row]:
    solve("el-farol")
    slowest = max(seconds(partial(solve, x)) for x in ("volunteers-dilemma", "el-farol", "braess"))
    yield within("A crowd of 1,000 with two choices, the slowest of 3 presets", slowest, 0.3)
    roots = seconds(lambda: ccq.solve(BANDS).to_json())
    yield within("One whose payoff changes sign 19 times", roots, 0.3)
    contest = seconds(partial(solve, "beauty-contest"))
    yield Row("A beauty contest of 1,000, with 101 choices", duration(contest))
    rounds = seconds(partial(play, "best-response"))
    yield Row("Ten rounds of it, against 999 best responses", duration(rounds))
