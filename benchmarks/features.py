"""Each feature from Python and from the command line, at the usual size and ten times it."""

import tempfile
from collections.abc import Iterator
from functools import partial

import numpy as np

import ccq_tui as ccq
from benchmarks.measure import Row, command, duration, seconds, within


def table(size: int) -> str:
    pairs = np.random.default_rng(size).integers(0, 100, (size, size, 2))
    return "; ".join(" ".join(f"{a},{b}" for a, b in row) for row in pairs)


def ring(size: int) -> ccq.MarkovGame:
    """A general-sum game of any size: two players push a token round a ring."""

    def rules(state: int, a: str, b: str) -> list[ccq.Outcome]:
        rewards = (state * 7 + int(a) * 3 - int(b)) % 5, (state * 3 + int(b) * 2 + int(a)) % 4
        steps = 1 + int(a), -1 - 2 * int(b)
        return [ccq.Outcome(0.5, (state + step) % size, rewards) for step in steps]

    actions = list("0123")
    return ccq.MarkovGame.from_rules(
        "ring", rules, states=range(size), actions=(actions, actions), start=0
    )


def solve(text: str) -> object:
    solution = ccq.solve(text)
    return repr(solution), solution.vertices, solution.security, solution.polygon


FEATURES = {
    "solve, 4 and 49 cells": [(partial(solve, table(n)), ["solve", table(n)]) for n in (2, 7)],
    "train uce-q, 10^6 and 10^7 steps": [
        (
            partial(ccq.train, "soccer", "uce-q", steps=n),
            f"train soccer --learner uce-q --steps {n}".split(),
        )
        for n in (10**6, 10**7)
    ],
    "train centipede, 6 and 60 turns": [
        (partial(ccq.train_bandits, ccq.Centipede.of(n)), f"train centipede --turns {n}".split())
        for n in (6, 60)
    ],
    "match, 1,000 and 10,000 games": [
        (
            partial(ccq.match, "soccer", "uce-q", "q", games=n),
            f"match soccer uce-q q --games {n}".split(),
        )
        for n in (1000, 10_000)
    ],
    "tournament, 56 and 760 states": [
        (partial(ccq.tournament, game), ["tournament", game]) for game in ("soccer", "soccer-4x5")
    ],
}


def large_markov_game() -> Iterator[Row]:
    game = ring(105_000)
    train = partial(ccq.train, game, "q", steps=1000)
    yield within("1,000 steps of `train` on 105,000 states", seconds(train, 1), 1)
    first, second = train(), train()
    ratio = seconds(lambda: first.verdict, 1) / seconds(lambda: second.exploitability, 1)
    yield Row(
        "Its verdict, in its exploitability's time", f"{ratio:.2f}", "at most 1.5", ratio <= 1.5
    )


def large_zero_sum_table() -> Iterator[Row]:
    a = np.random.default_rng(40).integers(0, 100, (40, 40))
    yield within("Printing a 40x40 zero-sum solution", seconds(lambda: repr(ccq.solve(a, -a))), 0.2)
    yield Row("Its JSON", duration(seconds(lambda: ccq.solve(a, -a).to_json(), 1)))


def run() -> Iterator[Row]:
    ccq.train("soccer", "q", steps=1)
    yield within("`--help`", seconds(partial(command, "--help"), 5), 0.3)
    yield within("`solve` on a 2x2 game", seconds(partial(command, "solve", "chicken"), 5), 0.3)
    for name, sizes in FEATURES.items():
        python = " and ".join(duration(seconds(call, 1)) for call, _ in sizes)
        shell = " and ".join(duration(seconds(partial(command, *words), 1)) for _, words in sizes)
        yield Row(name, f"Python {python}; command {shell}")
    yield from large_markov_game()
    yield from large_zero_sum_table()
    with tempfile.TemporaryDirectory() as folder:
        yield within(
            "`reproduce`, all of it",
            seconds(partial(command, "reproduce", "--out", folder), 1),
            180,
        )
