"""The exact solver against pygambit and lrsnash, on random games with payoffs from 0 to 999."""

import subprocess
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from statistics import median

import numpy as np
import pygambit

from benchmarks.measure import Row, ahead, duration, seconds, within
from ccq_tui import solve

PARTS = (
    "nash",
    "correlated",
    "vertices",
    "dominance",
    "security",
    "pareto",
    "value",
    "coarse",
    "outline",
)


def games(rows: int, columns: int, count: int) -> np.ndarray:
    return np.random.default_rng([rows, columns]).integers(0, 1000, (count, 2, rows, columns))


def whole_answer(game: np.ndarray, parts: tuple[str, ...] = PARTS) -> None:
    solution = solve(*game)
    for part in parts:
        getattr(solution, part)


def gambit(game: np.ndarray) -> int:
    table = pygambit.StrategicGame.from_arrays(*game.tolist())
    return len(pygambit.nash.enummixed_solve(table, rational=True).equilibria)


def lrsnash(game: np.ndarray) -> int:
    with tempfile.TemporaryDirectory() as folder:
        blocks = ["\n".join(" ".join(map(str, row)) for row in matrix) for matrix in game]
        path = Path(folder, "game")
        path.write_text("\n\n".join(["{} {}".format(*game[0].shape), *blocks]) + "\n")
        out = subprocess.check_output(["lrsnash", path], text=True, stderr=subprocess.DEVNULL)
    return sum(line.startswith("1 ") for line in out.splitlines())


def run() -> Iterator[Row]:
    whole_answer(games(4, 4, 1)[0])
    for name, peer, size, count, factor in (
        ("pygambit", gambit, 10, 5, 20),
        ("lrsnash", lrsnash, 12, 10, 4),
    ):
        ours = theirs = 0.0
        for game in games(size, size, count):
            counts: list[int] = []
            ours += seconds(lambda g=game, c=counts: c.append(len(solve(*g).nash)), 1) / count
            theirs += seconds(lambda g=game, c=counts, p=peer: c.append(p(g)), 1) / count
            assert counts[0] == counts[1], f"{name} disagrees"
        yield ahead(f"Nash at {size}x{size}, against {name}", ours, theirs, factor)
    for size, limit in ((5, 0.3), (12, 1)):
        times = [seconds(partial(whole_answer, game), 1) for game in games(size, size, 10)]
        note = f" (median {duration(median(times))})"
        yield within(f"The whole answer at {size}x{size}, slowest of 10", max(times), limit, note)
    for shape in ((2, 100), (16, 16)):
        (game,) = games(*shape, 1)
        whole, polygon = (seconds(partial(whole_answer, game, x), 1) for x in (PARTS, ("polygon",)))
        result = f"{duration(whole)}; every corner of the CE payoffs, {duration(polygon)}"
        yield Row("The whole answer at {}x{}".format(*shape), result)
