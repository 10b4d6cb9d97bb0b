"""Running learning dynamics on a table, a few steps at a time or to the end."""

import re
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ccq_tui.engine.core.arrays import Floats
from ccq_tui.engine.core.cancel import checkpoint
from ccq_tui.engine.core.chance import key_of
from ccq_tui.engine.core.errors import InputError
from ccq_tui.engine.core.numbers import parse_number
from ccq_tui.engine.core.tabular import Record, Tabular
from ccq_tui.engine.learning.dynamics.settings import DYNAMICS, DynamicsSettings
from ccq_tui.engine.table.game import MatrixGame
from ccq_tui.engine.table.roles import float_payoffs

Mixes = tuple[Floats, Floats]
_WORK = 20_000_000  # entries between two chances to cancel


class Moment(NamedTuple):
    """`mixes` are the present ones or, where each plays one strategy at a time, their history."""

    step: int
    mixes: Mixes
    payoffs: tuple[float, float]  # of the average play
    exploitability: float  # of the average mixes
    ce_gap: float


class Dynamics:
    """With one population both players share a mix, as the table's symmetry then keeps them."""

    def __init__(self, paid: Floats, rule: str, start: Mixes, seed: int = 0) -> None:
        from ccq_tui.engine.learning.dynamics import kernel

        self.paid, self.rule, self.steps, self._key = paid, rule, 0, key_of(seed)
        self._advance = {
            "replicator": kernel.replicator, "fictitious-play": kernel.fictitious_play,
            "hedge": kernel.hedge, "regret-matching": kernel.regret_switching,
        }[rule]  # fmt: skip
        self.smooth = rule in ("replicator", "hedge")
        (_, rows, columns), size = paid.shape, max(paid.shape[1:])
        scaled, now = np.zeros((2, size, size)), np.zeros((2, size))
        lowest, span = paid.min(axis=(1, 2)), np.ptp(paid, axis=(1, 2)).max() or 1
        scaled[0, :columns, :rows] = (paid[0].T - lowest[0]) / span
        scaled[1, :rows, :columns] = (paid[1] - lowest[1]) / span
        now[0, :rows], now[1, :columns] = self._start = start
        logarithms = np.log(now, where=now > 0, out=np.full_like(now, -np.inf))
        # Fictitious play begins as if it had seen the other's first mix once.
        sums = {"replicator": logarithms, "hedge": 0 * now}.get(
            rule, np.einsum("po,pon->pn", now[::-1], scaled)
        )
        rng = np.random.default_rng(seed)
        self._state = kernel.State(
            scaled, np.array([rows, columns]), now, sums.copy(), logarithms,
            np.zeros((2, size, size)),
            np.array([rng.choice(len(mix), p=mix) for mix in start]), np.zeros((rows, columns)),
            np.zeros((3, 2, size)),
        )  # fmt: skip
        self._advance(self._state, 0, 0, self._key)  # Compile it here, and not in the first frame.
        self.trail = [self._moment()]

    def advance(self, steps: int) -> None:
        stop = self.steps + steps
        piece = 1 + _WORK // (10 * self.paid.size if self.smooth else sum(self.paid.shape))
        while self.steps < stop:
            checkpoint()
            self._advance(
                self._state, self.steps, until := min(self.steps + piece, stop), self._key
            )
            self.steps = until
        self.trail.append(self._moment())

    @property
    def joint(self) -> Floats:
        """The average play."""
        return self._state.joint / self.steps if self.steps else np.outer(*self._start)

    def _moment(self) -> Moment:
        joint, (_, rows, columns) = self.joint, self.paid.shape
        average, now = (joint.sum(axis=1), joint.sum(axis=0)), self._state.now
        if self.smooth:
            mixes = now[0, :rows].copy(), now[1, :columns].copy()
        else:
            x, y = ((self.steps * a + b) / (self.steps + 1) for a, b in zip(average, self._start))
            mixes = x, y
        a, b = (self.paid * joint).sum(axis=(1, 2)).tolist()
        return Moment(
            self.steps, mixes, (a, b), exploitability(self.paid, average), ce_gap(self.paid, joint)
        )


def exploitability(paid: Floats, mixes: Mixes) -> float:
    """What best replies to two independent mixes would gain, summed."""
    (x, y), ours, theirs = mixes, paid[0] @ mixes[1], mixes[0] @ paid[1]
    return max(float(ours.max() - x @ ours + theirs.max() - theirs @ y), 0.0)


def disobeying(paid: Floats, joint: Floats) -> list[Floats]:
    """For each player and advice i, the expected gain from the best rule "when told i, play j"."""
    return [x.max(axis=1) - x.diagonal() for x in (joint @ paid[0].T, joint.T @ paid[1])]


def ce_gap(paid: Floats, joint: Floats) -> float:
    return max(float(gains.max()) for gains in disobeying(paid, joint))


def one_population(table: MatrixGame, rule: str, course: DynamicsSettings) -> bool:
    if course.populations == 1 and not (table.symmetric and rule == "replicator"):
        raise InputError("One population needs replicator dynamics, and a symmetric table.")
    differ = ";" in (course.start or "") and not course.populations
    return rule == "replicator" and table.symmetric and course.populations != 2 and not differ


def begin(table: MatrixGame, rule: str, course: DynamicsSettings) -> Dynamics:
    return Dynamics(float_payoffs(table), rule, starting_mixes(table, rule, course), course.seed)


def starting_mixes(table: MatrixGame, rule: str, course: DynamicsSettings) -> Mixes:
    alone, rng = one_population(table, rule, course), np.random.default_rng(course.seed)
    x, y = (
        _typed(course.start, table)
        if course.start
        else (rng.dirichlet([2] * n) for n in table.shape)
    )
    return x, x if alone else y


def _typed(text: str, table: MatrixGame) -> list[Floats]:
    parts = [re.findall(r"[^\s,()\[\]]+", part) for part in text.split(";")]
    parts *= 2 if len(parts) == 1 else 1
    if tuple(map(len, parts)) != table.shape:
        raise InputError(
            "The start needs {} shares, a semicolon, and {} more.".format(*table.shape)
        )
    try:
        mixes = [[parse_number(x) for x in part] for part in parts]
    except InputError as error:
        raise InputError(f"In the start, {error}.") from None
    if any(min(mix) < 0 or 50 * abs(sum(mix, Fraction()) - 1) > 1 for mix in mixes):
        raise InputError("Each player's shares at the start must add up to 1, with none negative.")
    return [np.array([x / sum(mix) for x in mix], dtype=float) for mix in mixes]


@dataclass(frozen=True, eq=False, repr=False)
class DynamicsRun(Tabular):
    game: MatrixGame
    dynamics: Dynamics
    settings: DynamicsSettings
    seconds: float

    @property
    def steps(self) -> int:
        return self.dynamics.steps

    @property
    def joint(self) -> Floats:
        return self.dynamics.joint

    @property
    def mixes(self) -> Mixes:
        return self.dynamics.trail[-1].mixes

    @property
    def exploitability(self) -> float:
        return self.dynamics.trail[-1].exploitability

    @property
    def ce_gap(self) -> float:
        return self.dynamics.trail[-1].ce_gap

    @cached_property
    def verdict(self) -> str:
        from ccq_tui.engine.learning.dynamics.verdict import what_happened

        return what_happened(self.game, self.dynamics)

    def records(self) -> Iterator[Record]:
        names = [
            f"{side} {x}" for n, side in enumerate(("row", "column")) for x in self.game.names(n)
        ]
        for step, mixes, (a, b), gain, gap in self.dynamics.trail:
            measures = {"row_payoff": a, "column_payoff": b, "exploitability": gain, "ce_gap": gap}
            yield {"step": step, **measures, **dict(zip(names, np.concatenate(mixes).tolist()))}

    def __repr__(self) -> str:
        return f"{DYNAMICS[self.dynamics.rule][0]}, {self.steps:,} steps. {self.verdict}"


def run_dynamics(
    table: MatrixGame,
    rule: str,
    course: DynamicsSettings,
    report: Callable[[float], None] = lambda _: None,
) -> DynamicsRun:
    dynamics, seconds = begin(table, rule, course), 0.0
    steps = course.steps or min(100_000, 4 * 10**8 // table.size if dynamics.smooth else 10**9)
    count = min(1000, 20 + 10**6 // table.size)
    # Evenly at first, so that an orbit shows, and then ever further apart.
    marks = np.r_[
        np.arange(count // 2) * (10 if dynamics.smooth else 0), np.geomspace(1, steps, count // 2)
    ]
    for mark in np.unique(marks.round().clip(1, steps)).astype(int).tolist():
        started, before = time.perf_counter(), dynamics.steps
        dynamics.advance(mark - before)
        seconds += time.perf_counter() - started
        report((mark - before) / steps)
    return DynamicsRun(table, dynamics, course, seconds)
