"""The sparse bandit against a dense one in NumPy."""

from collections.abc import Iterator

import numpy as np

from benchmarks.measure import Row, ahead, command, peak_megabytes, seconds, within
from ccq_tui import Centipede, Schedule, train_bandits


def dense_bandits(game: Centipede, schedule: Schedule) -> None:
    """The paper's algorithm as printed, over all 2^n strategies."""
    rng, endings = np.random.default_rng(1), game.floats
    q, plays = np.zeros((2, 2, 2**game.turns))
    for epsilon in np.repeat(schedule.epsilons, schedule.games):
        picks = []
        for table in q:
            if rng.random() < epsilon:
                picks.append(int(rng.integers(len(table))))
            else:
                best = np.flatnonzero(table == table.max())
                picks.append(int(best[rng.integers(len(best))]))
        # A strategy's bits, from the highest, say whether it takes in each turn.
        first = [game.turns - pick.bit_length() for pick in picks]
        paid = endings[min(2 * first[0], 2 * first[1] + 1)]
        for player, pick in enumerate(picks):
            plays[player, pick] += 1
            q[player, pick] += (paid[player] - q[player, pick]) / plays[player, pick]


def run() -> Iterator[Row]:
    game, schedule = Centipede.of(20), Schedule()
    train_bandits(game, compiled=True)
    ours = seconds(lambda: train_bandits(game, seed=1, compiled=True), 5)
    theirs = seconds(lambda: dense_bandits(game, schedule), 1)
    yield ahead("The 20-turn bandit run, against dense NumPy", ours, theirs, 200)
    hundred = seconds(lambda: command("train", "centipede", "--turns", "20", "--runs", "100"))
    yield within("100 seeds of it, as a whole command", hundred, 2)
    peak = peak_megabytes("import ccq_tui as c; c.train_bandits(c.Centipede.of(20), runs=100)")
    yield Row("Their peak memory", f"{peak:.0f} MB", "under 300 MB", peak < 300)
