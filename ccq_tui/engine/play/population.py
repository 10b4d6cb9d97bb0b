"""A population of repeated-game strategies, in which those that score more spread."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from ccq_tui.engine.core.arrays import Floats
from ccq_tui.engine.core.errors import InputError
from ccq_tui.engine.core.tabular import Captioned, Record
from ccq_tui.engine.learning.dynamics.training import Dynamics
from ccq_tui.engine.play.tournament import Tournament

GENERATIONS, _STEPS = 200, 60


class Population(Captioned):
    """Replicator dynamics on a tournament's scores, from equal shares.

    `shares` are by generation and by entrant, in the order in which those were given.
    `cooperation` is the share of moves in each generation.
    """

    def __init__(self, tournament: Tournament) -> None:
        given = np.ix_(tournament.places, tournament.places)
        scores, kind = tournament.against[given], tournament.cooperation[given]
        if np.isnan(kind).any():
            raise InputError("Only agents with one fixed policy can evolve.")
        self.roster = tournament.roster
        self.names = [tournament.names[n] for n in tournament.places]
        equal = np.full(len(scores), 1 / len(scores))
        dynamics = Dynamics(np.array([scores, scores.T]), "replicator", (equal, equal))
        for _ in range(GENERATIONS):
            dynamics.advance(_STEPS)
        self.shares: Floats = np.array([moment.mixes[0] for moment in dynamics.trail])
        self.cooperation: Floats = np.einsum("gi,ij,gj->g", self.shares, kind, self.shares)

    def verdict(self, generation: int = -1) -> str:
        kind = self.cooperation[: generation + 1 or None]
        shares, names = self.shares[len(kind) - 1], self.names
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
        lead = f"{len(first)} share the lead, each" if len(first) > 1 else f"{first[0]} leads,"
        return f"Cooperation {course}. {lead} with {shares.max():.0%}."

    def records(self) -> Iterator[Record]:
        for generation, (shares, kind) in enumerate(zip(self.shares.tolist(), self.cooperation)):
            named = {f"share {name}": x for name, x in zip(self.names, shares)}
            yield {"generation": generation, "cooperation": float(kind), **named}

    def to_json(self) -> dict[str, Any]:
        course = {"shares": self.shares.tolist(), "cooperation": self.cooperation.tolist()}
        return {"verdict": self.verdict(), **course}

    def __repr__(self) -> str:
        terms = self.roster.heading.removeprefix(f"{self.roster.title}: ")
        return f"Population({terms}): {self.verdict()} {self.roster.caveat}".strip()
