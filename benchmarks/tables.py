"""Large tables, rules and handouts. Random payoffs run from 0 to 999."""

import multiprocessing
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from statistics import median
from typing import Any

import numpy as np
import pygambit

import ccq_tui as ccq
from benchmarks.equilibria import games
from benchmarks.measure import Row, ahead, command, duration, seconds, within
from benchmarks.terminal import APP, Terminal

PATIENCE = 3


def one(game: np.ndarray) -> object:
    found = ccq.solve(*game).one_equilibrium()
    assert found
    return found


def _lcp(game: np.ndarray, sender: Any) -> None:
    table = pygambit.StrategicGame.from_arrays(*game.tolist())
    sender.send(None)
    sender.send(seconds(partial(pygambit.nash.lcp_solve, table, True, stop_after=1), 1))


def gambit(game: np.ndarray) -> float:
    """It can take minutes, so it is stopped after PATIENCE seconds, which count as its time."""
    receiver, sender = multiprocessing.Pipe()
    (process := multiprocessing.Process(target=_lcp, args=(game, sender))).start()
    receiver.recv()
    time = receiver.recv() if receiver.poll(PATIENCE) else PATIENCE
    process.kill()
    return time


def one_equilibrium() -> Iterator[Row]:
    """A pure equilibrium needs no search, so the games that have none are also timed apart."""
    hundreds = games(100, 100, 21)
    mixed = [not ccq.solve(*game).pure for game in hundreds]
    one(hundreds[mixed.index(True)])
    ours = [seconds(partial(one, game), 1) for game in hundreds]
    theirs = [gambit(game) for game in hundreds]
    yield ahead(
        "One exact equilibrium at 100x100, against pygambit", median(ours), median(theirs), 10
    )
    hard = (median(x for x, kept in zip(times, mixed) if kept) for times in (ours, theirs))
    yield ahead(f"The same, in the {sum(mixed)} of 21 with no pure one", *hard, 10)
    times = [seconds(partial(one, game), 1) for game in games(500, 500, 11)]
    yield within(
        "One at 500x500, median of 11", median(times), 5, f" (slowest {duration(max(times))})"
    )
    wins = np.random.default_rng(500).random((500, 500))
    yield Row(
        "The value of 500x500 win rates",
        duration(seconds(lambda: ccq.solve(wins, 1 - wins).value, 1)),
    )


def whole_answers(folder: Path) -> Iterator[Row]:
    ratios: dict[str, list[float]] = {"Plain `solve`": [], "The app's whole answer": []}
    for number, game in enumerate(games(16, 16, 5)):
        ccq.write_game(ccq.MatrixGame.of(*game), path := folder / f"{number}.csv")
        nash = seconds(partial(command, "solve", str(path), "--only", "nash"), 1)
        ratios["Plain `solve`"].append(seconds(partial(command, "solve", str(path)), 1) / nash)
        with Terminal(*APP, "open", "equilibria", size=(120, 36)) as terminal:
            terminal.until("Answers")
            terminal.rest()
            first = terminal.press(f"\x1b[200~{path.read_text()}\x1b[201~").until(
                "Finding correlated"
            )
            ratios["The app's whole answer"].append(terminal.last_frame() / first)
    for name, found in ratios.items():
        result = f"{median(found):.2f} (at worst {max(found):.2f})"
        yield Row(f"{name} at 16x16, in the Nash part's time", result, "under 3", max(found) < 3)


def run() -> Iterator[Row]:
    yield from one_equilibrium()
    times = [
        seconds(lambda g=x: ccq.solve(*g).selection("utilitarian"), 1) for x in games(60, 60, 10)
    ]
    note = f" (median {duration(median(times))})"
    yield within("The exact utilitarian CE at 60x60, slowest of 10", max(times), 3, note)
    with Terminal(*APP, "open", "equilibria", "cournot", size=(120, 36)) as terminal:
        terminal.until("33, 34")
        nudges = []
        for _ in range(5):
            terminal.rest()
            nudges.append(terminal.press(">").last_frame())
    yield within("A nudge to Cournot's whole answer in the app, slowest of 5", max(nudges), 0.3)
    with tempfile.TemporaryDirectory() as name:
        yield from whole_answers(folder := Path(name))
        for size in (100, 500):
            ccq.write_game(
                ccq.MatrixGame.of(*games(size, size, 1)[0]), path := folder / f"{size}.csv"
            )
            yield Row(
                f"`solve` on a {size}x{size} CSV",
                duration(seconds(partial(command, "solve", str(path)), 1)),
            )
    for words in (
        "solve hawk-dove --sweep C",
        "solve cournot --sweep c",
        "handout chicken cournot beer-quiche --key",
    ):
        yield Row(f"`{words}`", duration(seconds(partial(command, *words.split()))))
