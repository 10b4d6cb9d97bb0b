"""A trained agent, with how it got there."""

from dataclasses import dataclass

from ccq_tui.engine.arrays import Floats
from ccq_tui.engine.markov.agent import Agent
from ccq_tui.engine.markov.settings import Settings
from ccq_tui.engine.tabular import Records

TRACE_POINTS = 500


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Run(Agent):
    """`trace` has a row (step, largest change, value) for each slice of the run in which the
    tracked entry was updated. `curve` has a row (step, exploitability) for each measurement.

    `rescues` counts the stage games that were handed to the exact solver.
    """

    values: Floats
    settings: Settings
    opponent: str
    steps: int
    seconds: float
    rescues: int
    trace: Floats
    curve: Floats

    def curves(self) -> Records:
        """A record for each measurement, in the long form that plotting libraries expect."""
        settings = self.settings
        label = {
            "run": self.name,
            "game": self.game.name,
            "learner": settings.learner,
            "seed": settings.seed,
        }
        measures = {
            "q_difference": self.trace[:, [0, 1]],
            "tracked_q": self.trace[:, [0, 2]],
            "exploitability": self.curve,
        }
        return Records(
            {**label, "measure": measure, "step": int(step), "value": value}
            for measure, points in measures.items()
            for step, value in points.tolist()
        )

    def __repr__(self) -> str:
        a, b = self.game.start_values(self.values)
        return (
            f"Run({self.name!r} on {self.game.name}, {self.steps:,} steps, "
            f"seed {self.settings.seed}, start values {a:.4g} and {b:.4g})"
        )
