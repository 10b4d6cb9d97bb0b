"""The time to the answer for games in real numbers."""

from collections.abc import Iterator
from functools import partial

import ccq_tui as ccq
from benchmarks.measure import Row, command, seconds, within

GAMES = {
    "1,000 firms": "players: 1000; x in [0, 120]; x*(120 - x - sum(others))",
    "three firms in turn, with a price that stops at 0": (
        "x in [0, 99]; y in [0, 99] knowing x; z in [0, 99] knowing x, y; "
        "P = max(0, 99 - x - y - z); (P - 5)*x, (P - 10)*y, (P - 15)*z"
    ),
    "two firms with 10 private costs each": (
        "c, d from 1..10; x in [0, 30] knowing c; y in [0, 30] knowing d; "
        "x*(30 - c - x - y), y*(30 - d - x - y)"
    ),
}


def run() -> Iterator[Row]:
    whole = seconds(partial(command, "solve", "cournot-real"))
    yield within("`solve cournot-real`, with its formulas and its picture", whole, 1.5)
    for name, rule in GAMES.items():
        yield within(f"In real numbers, {name}", seconds(partial(ccq.solve, rule)), 0.3)
