"""A population of repeated-game strategies, in which those that score more spread."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from ccq_tui.engine.core.arrays import Floats
from ccq_tui.engine.core.tabular import Captioned, Record
from ccq_tui.engine.learning.dynamics.training import Dynamics
from ccq_tui.engine.play.league import League

GENERATIONS, _STEPS = 200, 60


@dataclass(frozen=True, eq=False, repr=False)
class Population(Captioned):
    """`shares` are by generation and strategy. `cooperation` is the share of moves in each."""

    league: League
    shares: Floats
    cooperation: Floats

    def verdict(self, generation: int = -1) -> str:
        kind = self.cooperation[: generation + 1 or None]
        shares, names = self.shares[len(kind) - 1], self.league.names
        if len(kind) == 1:
            return f"All start equal, and {kind[0]:.0%} of moves cooperate."
        course = f"went from {kind[0]:.0%} to {kind[-1]:.0%}"
        if kind.min() < min(kind[0], kind[-1]) - 0.05:
            course = f"fell to {kind.min():.0%}, and then rose to {kind[-1]:.0%}"
        elif kind.max() > max(kind[0], kind[-1]) + 0.05:
            course = f"rose to {kind.max():.0%}, and then fell to {kind[-1]:.0%}"
        elif f"{kind[0]:.0%}" == f"{kind[-1]:.0%}":
            course = f"stayed at {kind[0]:.0%}"
        first = [name for name, x in zip(names, shares) if np.isclose(x, shares.max())]
        lead = (
            f"{first[0]} leads, with"
            if len(first) == 1
            else f"{len(first)} share the lead, each with"
        )
        return f"Cooperation {course}. {lead} {shares.max():.0%}."

    def records(self) -> Iterator[Record]:
        for generation, (shares, kind) in enumerate(zip(self.shares.tolist(), self.cooperation)):
            named = {f"share {name}": x for name, x in zip(self.league.names, shares)}
            yield {"generation": generation, "cooperation": float(kind), **named}

    def __repr__(self) -> str:
        contest = self.league.contest
        return f"Population({contest.conditions}): {self.verdict()}{contest.caveat}"


def evolve(league: League) -> Population:
    """By replicator dynamics on the tournament's scores, from equal shares."""
    equal = np.full(len(league.names), 1 / len(league.names))
    dynamics = Dynamics(np.array([league.scores, league.scores.T]), "replicator", (equal, equal))
    for _ in range(GENERATIONS):
        dynamics.advance(_STEPS)
    shares = np.array([moment.mixes[0] for moment in dynamics.trail])
    return Population(league, shares, np.einsum("gi,ij,gj->g", shares, league.cooperation, shares))
