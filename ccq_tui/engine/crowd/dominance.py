"""Removing, round after round, the choices that another choice beats whatever the others do."""

from contextlib import suppress

import numpy as np

from ccq_tui.engine.core.cancel import checkpoint
from ccq_tui.engine.crowd.game import MAX_CELLS, Crowd, TooManyCases
from ccq_tui.engine.crowd.others import Others


def eliminations(crowd: Crowd) -> list[dict[int, int]]:
    """For each round, a better choice for each that goes. It stops if the work is too much."""
    left, rounds, work = np.arange(len(crowd.choices)), list[dict[int, int]](), 0
    with suppress(TooManyCases):
        while len(left) > 1:
            summaries = Others(crowd, left).summaries
            if (work := work + len(left) * (summaries.shape[1] + len(left))) > MAX_CELLS:
                break
            paid, beaten = crowd.payoffs(left, summaries), {}
            sample = paid[:, np.linspace(0, paid.shape[1] - 1, 9).astype(int)]
            for choice, own, few in zip(left.tolist(), paid, sample):
                checkpoint()
                rivals = np.flatnonzero((sample > few).all(axis=1))
                for rival in rivals[np.argsort(-sample[rivals].sum(axis=1))]:
                    if (paid[rival] > own).all():
                        beaten[choice] = int(left[rival])
                        break
            if not beaten:
                break
            rounds.append(beaten)
            left = np.setdiff1d(left, list(beaten))
    return rounds
