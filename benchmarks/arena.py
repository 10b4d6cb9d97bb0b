"""Learning dynamics against Nashpy, a tournament against Axelrod, and the Arena's frame rate."""

import re
from collections import deque
from collections.abc import Iterator
from functools import partial

import axelrod
import nashpy
import numpy as np

import ccq_tui as ccq
from benchmarks.equilibria import games
from benchmarks.measure import Row, command, duration, seconds
from benchmarks.terminal import APP, KEYS, Terminal
from ccq_tui.engine.agents.strategies import STRATEGIES

DILEMMA = "3,3 0,5; 5,0 1,1"


def steps_a_second() -> Iterator[Row]:
    for rule, size, factor in (
        ("fictitious-play", 3, 300),
        ("fictitious-play", 50, 100),
        ("regret-matching", 3, 100),
    ):
        (game,) = games(size, size, 1)
        table, peer = ccq.MatrixGame.of(*game), nashpy.Game(*game)
        ccq.train(table, rule, steps=10)
        ours = 10**7 / seconds(partial(ccq.train, table, rule, steps=10**7))
        run = (
            peer.fictitious_play
            if rule == "fictitious-play"
            else partial(peer.regret_minimization, 0.1)
        )
        theirs = 20_000 / seconds(lambda run=run: deque(run(iterations=20_000), 0))
        result = f"{ours / theirs:,.0f}x ({ours / 1e6:.3g}M against {theirs / 1e3:.3g}k)"
        yield Row(
            f"{rule} at {size}x{size}, in Nashpy's steps a second",
            result,
            f"{factor}x",
            ours >= factor * theirs,
        )


def tournament() -> Row:
    names, table = [name for name in STRATEGIES if name != "grim"][:12], ccq.game(DILEMMA)
    ours = seconds(partial(ccq.tournament, table, names, rounds=200, noise=0.05), 5)
    players = [
        axelrod.MemoryOnePlayer(x[1:], axelrod.Action.C if x[0] else axelrod.Action.D)
        for x in (STRATEGIES[name].chances(table, 0) for name in names)
    ]
    results = []
    peer = axelrod.Tournament(players, turns=200, noise=0.05, repetitions=100, seed=0)
    theirs = seconds(lambda: results.append(peer.play(progress_bar=False)), 1)
    found = ccq.tournament(table, names, rounds=200, noise=0.05)
    exact = found.against[np.ix_(found.places, found.places)] / 200
    assert abs(exact - np.array(results[0].payoff_matrix)).max() < 0.15, "Axelrod disagrees"
    result = f"{theirs / ours:,.0f}x ({duration(ours)} against {duration(theirs)})"
    return Row(
        "A noisy tournament of 12, against Axelrod's 100 repetitions",
        result,
        "100x",
        theirs >= 100 * ours,
    )


def frame_rate(game: str, size: tuple[int, int]) -> float:
    """The replicator makes four steps a frame, and shows its count."""
    with Terminal(*APP, "open", "arena", game, size=size) as terminal:
        terminal.until("Patience")
        terminal.press(KEYS["shift+tab"]).until("Step ")
        terminal.drain(5)
        shown = terminal.press(" ").drain(0.5)
    return int(re.findall(r"Step ([\d,]+)", shown)[-1].replace(",", "")) / 4 / 5


def run() -> Iterator[Row]:
    yield from steps_a_second()
    yield tournament()
    ccq.train("chicken", "replicator", steps=10)
    for size in ((80, 24), (200, 50)):
        rates = [
            frame_rate(game, size)
            for game in ("matching-pennies", "rock-paper-scissors", "cournot")
        ]
        result = ", ".join(f"{rate:.0f}" for rate in rates)
        yield Row(
            "Frames a second at {}x{}: square, triangle, 101x101".format(*size),
            result,
            "30",
            min(rates) >= 30,
        )
    for words in (
        "match chicken grim pavlov",
        "tournament chicken --evolve",
        "train shapley --learner hedge",
    ):
        yield Row(f"`{words}`", duration(seconds(partial(command, *words.split()))))
