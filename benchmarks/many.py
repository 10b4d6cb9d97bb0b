"""Tables of three or more players against pygambit, on random payoffs from 0 to 999,999."""

from collections.abc import Iterator
from functools import partial
from itertools import count, islice
from time import process_time
from typing import Any

import numpy as np
import pygambit

from benchmarks.measure import Row, ahead, duration, within
from ccq_tui import ManyTable, solve
from ccq_tui.engine.many.nash import logit_equilibrium


def games(shape: tuple[int, ...]) -> Iterator[np.ndarray]:
    for seed in count():
        yield np.random.default_rng([seed, *shape]).integers(0, 10**6, (len(shape), *shape))


def timed(work: Any) -> tuple[float, Any]:
    started = process_time()
    found = work()
    return process_time() - started, found


def regret(payoffs: np.ndarray, mixes: list[np.ndarray]) -> float:
    """As a share of the payoffs' range."""
    gains = []
    for player, table in enumerate(payoffs):
        for other in reversed(range(len(mixes))):
            table = table if other == player else np.tensordot(table, mixes[other], (other, 0))
        gains.append(table.max() - table @ mixes[player])
    return float(max(gains) / np.ptp(payoffs))


def every_equilibrium(shape: tuple[int, ...], number: int) -> Iterator[Row]:
    name, ours, theirs = "x".join(map(str, shape)), [], []
    found = missed = unlisted = complete = 0
    for payoffs in islice(games(shape), number):
        solution, table = (
            solve(list(payoffs)),
            pygambit.StrategicGame.from_arrays(*payoffs.tolist()),
        )
        ours.append(timed(solution.search)[0])
        time, result = timed(partial(pygambit.nash.enumpoly_solve, table))
        theirs.append(time)
        listed = np.array([np.concatenate(x.mixes) for x in solution.nash], dtype=float)
        peers = [[p for mix in x for _, p in mix] for x in result.equilibria]
        near = abs(np.reshape(peers, (-1, 1, sum(shape))) - listed).max(axis=2) < 1e-4
        found, complete = found + len(listed), complete + solution.nash_complete
        missed, unlisted = missed + sum(~near.any(axis=1)), unlisted + sum(~near.any(axis=0))
    said = f"{found} in {number} games, {complete} complete; enumpoly has {missed} others"
    met = complete == number and not missed
    yield Row(f"All equilibria, {name}", f"{said}, and misses {unlisted}", "none missed", met)
    mean, peer = sum(ours) / number, sum(theirs) / number
    if shape == (4, 4, 4):
        yield ahead(f"All equilibria, {name}, against enumpoly", mean, peer, 3)
        yield within(f"All equilibria, {name}, the slowest", max(ours), 3)
    else:
        yield Row(f"All equilibria, {name}, the mean", f"{duration(mean)} against {duration(peer)}")


def one_equilibrium(size: int, number: int) -> Iterator[Row]:
    """Only games with no pure equilibrium count, as the others are solved at a glance."""
    name, ours, path, theirs, worst = f"One equilibrium, {size}x{size}x{size}", 0.0, 0.0, 0.0, 0.0
    mixed = (x for x in games((size,) * 3) if not ManyTable.of(x).pure_equilibria)
    for payoffs in islice(mixed, number):
        time, nash = timed(solve(list(payoffs)).one_equilibrium)
        table = pygambit.StrategicGame.from_arrays(*payoffs.tolist())
        ours, theirs = ours + time, theirs + timed(partial(pygambit.nash.logit_solve, table))[0]
        time, traced = timed(partial(logit_equilibrium, ManyTable.of(payoffs)))
        path += time
        for found in (nash, traced):
            worst = max(worst, regret(payoffs, [np.array(x, dtype=float) for x in found.mixes]))
    yield ahead(f"{name}, against logit", ours / number, theirs / number, 5)
    yield Row(f"{name}, by the logit path alone", duration(path / number))
    yield Row(f"{name}, the worst regret", f"{worst:.0e}", "under 1e-9", worst < 1e-9)


def run() -> Iterator[Row]:
    for shape, number in ((3, 3, 3), 30), ((2,) * 5, 20), ((4, 4, 4), 10):
        yield from every_equilibrium(shape, number)
    yield from one_equilibrium(10, 20)
    yield from one_equilibrium(20, 6)
