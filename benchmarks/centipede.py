"""The sparse bandit against a dense one in NumPy."""

from collections.abc import Iterator

from benchmarks.measure import Row, ahead, command, peak_megabytes, seconds, within
from ccq_tui import Centipede, Schedule, train_bandits
from tests.oracles import dense_bandits


def run() -> Iterator[Row]:
    game, schedule = Centipede.of(20), Schedule()
    train_bandits(game, compiled=True)
    ours = seconds(lambda: train_bandits(game, seed=1, compiled=True), 5)
    theirs = seconds(lambda: dense_bandits(game.floats, schedule.epsilons, schedule.games, 1), 1)
    yield ahead("The 20-turn bandit run, against dense NumPy", ours, theirs, 200)
    hundred = seconds(lambda: command("train", "centipede", "--turns", "20", "--runs", "100"))
    yield within("100 seeds of it, as a whole command", hundred, 2)
    peak = peak_megabytes("import ccq_tui as c; c.train_bandits(c.Centipede.of(20), runs=100)")
    yield Row("Their peak memory", f"{peak:.0f} MB", "under 300 MB", peak < 300)
