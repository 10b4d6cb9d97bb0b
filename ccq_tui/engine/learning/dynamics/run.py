"""Learning dynamics run to the end, and a sentence on what they have done."""

import time
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from ccq_tui.engine.core.arrays import Floats, Ints
from ccq_tui.engine.core.cancel import progress
from ccq_tui.engine.core.tabular import Record, Tabular, plain
from ccq_tui.engine.learning.dynamics.settings import DYNAMICS, DynamicsSettings
from ccq_tui.engine.learning.dynamics.training import Dynamics, Mixes, begin, disobeying
from ccq_tui.engine.table.game import MatrixGame

# Nearness is a share of the play. A payoff would make it depend on the scale, or on one far cell.
NEAR, NEAR_CORRELATED = 0.03, 0.1
STILL, SETTLED = 0.001, 0.05  # the most that any share has moved lately
INDEPENDENT = 0.1  # the most by which the play differs from the product of its mixes
TOO_SOON = 30  # steps
_TRIES = 8  # rival strategies that are looked at, so that a large table's frames stay quick


@dataclass(frozen=True, eq=False, repr=False)
class DynamicsRun(Tabular):
    """Where learning dynamics ended. `joint` is the average play, and `records` the path."""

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
        return what_happened(self.game, self.dynamics)

    def records(self) -> Iterator[Record]:
        sides = enumerate(("row", "column"))
        names = [f"{side} {name}" for player, side in sides for name in self.game.names(player)]
        for step, mixes, (a, b), gain, gap in self.dynamics.trail:
            measures = {"row_payoff": a, "column_payoff": b, "exploitability": gain, "ce_gap": gap}
            yield {"step": step, **measures, **dict(zip(names, np.concatenate(mixes).tolist()))}

    def to_json(self) -> dict[str, Any]:
        """What `ccq-tui train --json` prints."""
        return {
            "steps": self.steps, "seconds": round(self.seconds, 4), "joint": self.joint.tolist(),
            "exploitability": self.exploitability, "ce_gap": self.ce_gap,
            "payoffs": list(self.dynamics.trail[-1].payoffs),
            "mixes": [mix.tolist() for mix in self.mixes], "verdict": self.verdict,
            "settings": plain(self.settings),
        }  # fmt: skip

    def __repr__(self) -> str:
        return f"{DYNAMICS[self.dynamics.rule][0]}, {self.steps:,} steps. {self.verdict}"


def run_dynamics(table: MatrixGame, rule: str, settings: DynamicsSettings) -> DynamicsRun:
    dynamics, seconds = begin(table, rule, settings), 0.0
    steps = settings.steps or min(100_000, 4 * 10**8 // table.size if dynamics.smooth else 10**9)
    count = min(1000, 20 + 10**6 // table.size)
    # Evenly at first, so that an orbit shows, and then ever further apart.
    early = np.arange(count // 2) * (10 if dynamics.smooth else 0)
    marks = np.append(early, np.geomspace(1, steps, count // 2))
    for mark in np.unique(marks.round().clip(1, steps)).astype(int).tolist():
        started, before = time.perf_counter(), dynamics.steps
        dynamics.advance(mark - before)
        seconds += time.perf_counter() - started
        progress((mark - before) / steps)
    return DynamicsRun(table, dynamics, settings, seconds)


def what_happened(table: MatrixGame, dynamics: Dynamics) -> str:
    last, paid, joint = dynamics.trail[-1], dynamics.paid, dynamics.joint
    if dynamics.steps < TOO_SOON:
        return "It is too soon to say."
    lately = [x for x in dynamics.trail if 4 * x.step >= dynamics.steps]
    ways = np.array([np.concatenate(x.mixes) for x in lately])
    moved, went = np.ptp(ways, axis=0).max(), abs(np.diff(ways, axis=0)).sum(axis=0)
    # A share that has gone much further than it has got must have turned back.
    circles = moved > SETTLED and (went > abs(ways[-1] - ways[0]) + moved / 2).any()
    average = joint.sum(axis=1), joint.sum(axis=0)
    dependence = abs(joint - np.outer(*average)).sum()  # 0 if the two choose independently
    if moved < SETTLED and _near_nash(paid, last.mixes):
        # A false start, on a share of the play that is within NEAR, adds less than this.
        if dynamics.smooth or dependence < 4 * NEAR:
            return f"It settles near Nash: {_mixes(table, last.mixes)}."
        earned = "{:.3g} and {:.3g}".format(*last.payoffs)
        return f"Only its frequencies settle near Nash. Moving in step pays {earned}."
    motion = "keeps circling" if circles else "is still moving" if moved > STILL else "hardly moves"
    if (dependence < INDEPENDENT or (circles and dynamics.smooth)) and _near_nash(paid, average):
        return f"It {motion}, and its average mixes are near a Nash equilibrium."
    # One rule's gain would be small wherever play is spread thinly.
    gain = max(gains.sum() for gains in disobeying(paid, joint))
    if _near_correlated(paid, joint):
        return f"Its average play is near a correlated equilibrium: disobeying gains {gain:.3g}."
    worths = paid[0] @ last.mixes[1], last.mixes[0] @ paid[1]
    missed = any(x.max() > x[mix > 0].max() for x, mix in zip(worths, dynamics.trail[0].mixes))
    if moved <= STILL and dynamics.smooth and missed:
        return "It is stuck, as a better strategy is missing from the population."
    return f"It {motion}. Its average is no equilibrium: disobeying gains {gain:.3g}."


def _near_nash(paid: Floats, mixes: Mixes) -> bool:
    """Whether it finds an equilibrium nearby. It tries leaving out ever rarer strategies."""
    for rare in (NEAR, NEAR / 10, NEAR / 1000):
        rows, columns = (np.flatnonzero(mix > rare * mix.max()) for mix in mixes)
        row_holds = _supports(paid[0], rows, mixes[1], columns)
        if row_holds and _supports(paid[1].T, columns, mixes[0], rows):
            return True
    return False


def _supports(paid: Floats, own: Ints, mix: Floats, played: Ints) -> bool:
    """Whether all of `own` are best replies to some mix of `played` that is near the other's."""
    if mix[played].sum() < 1 - NEAR:
        return False
    gains = paid[:, played] - paid[own[0], played]
    gains /= abs(gains).max(axis=1, keepdims=True).clip(1e-300)
    tied, shares = list(own), mix[played] / mix[played].sum()
    for _ in range(_TRIES):
        # The least change that leaves all of the tied strategies earning the same.
        equations = np.vstack([gains[tied], np.ones(len(played))])
        found = shares - np.linalg.lstsq(equations, np.append(gains[tied] @ shares, 0))[0]
        earned, dust = gains @ found, 1e-9 * (abs(gains) @ abs(found)) + 1e-14
        if found.min() < -1e-12 or (abs(earned) > dust)[tied].any():
            return False
        if (earned <= dust).all():
            return bool(np.minimum(found, mix[played]).sum() >= 1 - NEAR)
        tied.append((earned - dust).argmax())
    return False


def _near_correlated(paid: Floats, joint: Floats) -> bool:
    """Whether leaving out a little of the play makes the rest a correlated equilibrium."""
    kept = joint.copy()
    for _ in range(200):
        before = kept.sum()
        for own, play in ((paid[0], kept), (paid[1].T, kept.T)):
            # Thin each row's tempting cells, until its best rival gains nothing.
            gains = play * (own[(play @ own.T).argmax(axis=1)] - own)
            excess = gains.sum(axis=1).clip(0) / gains.clip(0).sum(axis=1).clip(1e-300)
            play *= 1 - excess[:, None] * (gains > 0)
        if kept.sum() < 1 - NEAR_CORRELATED or before - kept.sum() < 1e-9:
            return bool(kept.sum() >= 1 - NEAR_CORRELATED)
    return False


def _mixes(table: MatrixGame, mixes: Mixes) -> str:
    def said(player: int) -> str:
        top = [n for n in np.argsort(-mixes[player])[:4].tolist() if mixes[player][n] >= 0.02]
        names = table.names(player)
        if len(top) == 1 and mixes[player].max() > 0.9:
            return str(names[top[0]])
        return ", ".join(f"{names[n]} {mixes[player][n]:.0%}" for n in sorted(top)) or "a wide mix"

    return f"both {said(0)}" if said(0) == said(1) else f"{said(0)} against {said(1)}"
