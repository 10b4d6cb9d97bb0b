"""Running learning dynamics on a table, a few steps at a time."""

import re
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from ccq_tui.engine.core.arrays import Floats
from ccq_tui.engine.core.cancel import checkpoint
from ccq_tui.engine.core.chance import key_of
from ccq_tui.engine.core.errors import InputError, located
from ccq_tui.engine.core.numbers import parse_number
from ccq_tui.engine.learning.dynamics.settings import DynamicsSettings
from ccq_tui.engine.table.game import MatrixGame
from ccq_tui.engine.table.roles import float_payoffs
lazy from ccq_tui.engine.learning.dynamics import kernel

Mixes = tuple[Floats, Floats]
_WORK = 20_000_000  # entries between two chances to cancel


class Moment(NamedTuple):
    """`mixes` are the present mixes or, if players pick pure strategies, their frequencies."""

    step: int
    mixes: Mixes
    payoffs: tuple[float, float]  # of the average play
    exploitability: float  # of the average mixes
    ce_gap: float


class Dynamics:
    """Learning in progress. One population is two equal mixes, which symmetry keeps equal."""

    def __init__(self, paid: Floats, rule: str, start: Mixes, seed: int = 0) -> None:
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
        seen_once = np.einsum("po,pon->pn", now[::-1], scaled)
        sums = {"replicator": logarithms, "hedge": 0 * now}.get(rule, seen_once)
        rng = np.random.default_rng(seed)
        self._state = kernel.DynamicsState(
            paid=scaled,
            sizes=np.array([rows, columns]),
            now=now,
            sums=sums.copy(),
            prior=logarithms,
            regrets=np.zeros((2, size, size)),
            last=np.array([rng.choice(len(mix), p=mix) for mix in start]),
            joint=np.zeros((rows, columns)),
            scratch=np.zeros((3, 2, size)),
        )
        self._advance(self._state, 0, 0, self._key)  # Compile it here, and not in the first frame.
        self.trail = [self._moment()]

    def advance(self, steps: int) -> None:
        stop = self.steps + steps
        piece = 1 + _WORK // (10 * self.paid.size if self.smooth else sum(self.paid.shape))
        while self.steps < stop:
            checkpoint()
            until = min(self.steps + piece, stop)
            self._advance(self._state, self.steps, until, self._key)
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
        gap = max(float(gains.max()) for gains in disobeying(self.paid, joint))
        return Moment(self.steps, mixes, (a, b), exploitability(self.paid, average), gap)


def exploitability(paid: Floats, mixes: Mixes) -> float:
    """What best replies to two independent mixes would gain, summed."""
    (x, y), ours, theirs = mixes, paid[0] @ mixes[1], mixes[0] @ paid[1]
    return max(float(ours.max() - x @ ours + theirs.max() - theirs @ y), 0.0)


def disobeying(paid: Floats, joint: Floats) -> list[Floats]:
    """For each player and advice i, the expected gain from the best rule "when told i, play j"."""
    return [x.max(axis=1) - x.diagonal() for x in (joint @ paid[0].T, joint.T @ paid[1])]


def begin(table: MatrixGame, rule: str, settings: DynamicsSettings) -> Dynamics:
    paid = float_payoffs(table)
    return Dynamics(paid, rule, starting_mixes(table, rule, settings), settings.seed)


def starting_mixes(table: MatrixGame, rule: str, settings: DynamicsSettings) -> Mixes:
    could_be_one = rule == "replicator" and table.symmetric
    if settings.populations == 1 and not could_be_one:
        raise InputError("One population needs replicator dynamics, and a symmetric table.")
    populations = settings.populations or (2 if ";" in (settings.start or "") else 1)
    rng = np.random.default_rng(settings.seed)
    drawn = [rng.dirichlet([2] * n) for n in table.shape]
    x, y = _typed(settings.start, table) if settings.start else drawn
    return x, x if could_be_one and populations == 1 else y


def _typed(text: str, table: MatrixGame) -> list[Floats]:
    parts = [re.findall(r"[^\s,()\[\]]+", part) for part in text.split(";")]
    parts *= 2 if len(parts) == 1 else 1
    if tuple(map(len, parts)) != table.shape:
        rows, columns = table.shape
        raise InputError(f"The start needs {rows} shares, a semicolon, and {columns} more.")
    with located("In the start,"):
        mixes = [[parse_number(x) for x in part] for part in parts]
    if any(min(mix) < 0 or 50 * abs(sum(mix, Fraction()) - 1) > 1 for mix in mixes):
        raise InputError("Each player's shares at the start must add up to 1, with none negative.")
    return [np.array([x / sum(mix) for x in mix], dtype=float) for mix in mixes]
