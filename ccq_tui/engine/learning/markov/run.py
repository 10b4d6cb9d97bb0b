"""A trained agent, with how it got there."""

from dataclasses import dataclass
from functools import cached_property
from html import escape
from typing import NamedTuple

from ccq_tui.engine.agents.agent import Agent
from ccq_tui.engine.agents.exploitability import exploitability
from ccq_tui.engine.agents.value_iteration import earnings
from ccq_tui.engine.core.arrays import Floats, Ints
from ccq_tui.engine.core.tabular import Records
from ccq_tui.engine.learning.markov.settings import Settings
from ccq_tui.engine.learning.markov.verdict import Verdict, judge

TRACE_POINTS = 500


class Learned(NamedTuple):
    joint: Floats
    q: Floats | None
    values: Floats
    rescues: int = 0
    signalled: bool = False


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Run(Agent):
    """`trace` has a row (step, largest change, value) for each slice of the run in which the
    tracked entry was updated. `curve` has a row (step, exploitability) for each measurement.

    `updates` has such a row for every update, if they were kept. `visits[state, a, b]` counts the
    steps, except in a run from an older file. `rescues` counts the stage games
    that were handed to the exact solver. `values` are the learner's own estimates.
    """

    values: Floats
    settings: Settings
    opponent: str
    steps: int
    seconds: float
    rescues: int
    trace: Floats
    curve: Floats
    updates: Floats | None = None
    visits: Ints | None = None
    shortfall: float | None = None  # from a best response to its fixed opponent
    against_opponent: tuple[float, float] | None = None  # what A and B earn in that match

    @cached_property
    def earned(self) -> tuple[float, float]:
        """By A and B from the start, against its fixed opponent or else itself."""
        return self.against_opponent or earnings(self.game, self.joint, self.discount)

    @cached_property
    def exploitability(self) -> float:
        if len(self.curve) and self.curve[-1, 0] == self.steps:
            return float(self.curve[-1, 1])
        return exploitability(self)

    @cached_property
    def verdict(self) -> Verdict:
        return judge([self])

    @property
    def arrived(self) -> bool:
        """Whether it got below its `until`, and so had no need to go on."""
        return self.settings.until is not None and self.exploitability < self.settings.until

    @property
    def converged(self) -> bool:
        return self.verdict.converged

    def curves(self) -> Records:
        """A record for each measurement, in the long form that plotting libraries expect."""
        settings = self.settings
        label = {
            "run": self.name,
            "game": self.game.name,
            "learner": settings.learner,
            "seed": settings.seed,
        }
        trace = self.trace if self.updates is None else self.updates
        measures = {
            "q_difference": trace[:, [0, 1]],
            "tracked_q": trace[:, [0, 2]],
            "exploitability": self.curve,
        }
        return Records(
            {**label, "measure": measure, "step": int(step), "value": value}
            for measure, points in measures.items()
            for step, value in points.tolist()
        )

    def _repr_html_(self) -> str:
        return f"<p>{escape(str(self.verdict))}</p>{super()._repr_html_()}"

    def __repr__(self) -> str:
        a, b = self.game.start_values(self.values)
        return (
            f"Run({self.name!r} on {self.game.name}, {self.steps:,} steps, "
            f"seed {self.settings.seed}, estimates {a:.4g} and {b:.4g})"
        )
