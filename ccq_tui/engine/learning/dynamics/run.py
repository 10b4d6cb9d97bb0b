"""Learning dynamics run to the end, with their results."""

import time
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from ccq_tui.engine.core.arrays import Floats
from ccq_tui.engine.core.cancel import progress
from ccq_tui.engine.core.tabular import Record, Tabular, plain
from ccq_tui.engine.learning.dynamics.settings import DYNAMICS, DynamicsSettings
from ccq_tui.engine.learning.dynamics.training import Dynamics, Mixes, begin
from ccq_tui.engine.learning.dynamics.verdict import what_happened
from ccq_tui.engine.table.game import MatrixGame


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
