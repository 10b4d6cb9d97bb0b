"""A sentence on what learning dynamics have done so far."""

import numpy as np

from ccq_tui.engine.arena.dynamics import Dynamics, Mixes, disobeying, exploitability
from ccq_tui.engine.matrix.game import MatrixGame

NEAR = 0.01  # of the payoffs' range
CE_SLACK = 3  # The gain from disobeying falls only as the square root of time.
TOO_SOON = 30  # steps


def what_happened(table: MatrixGame, dynamics: Dynamics) -> str:
    last, limit = dynamics.trail[-1], NEAR * (np.ptp(dynamics.paid, axis=(1, 2)).max() or 1)
    if dynamics.steps < TOO_SOON:
        return "It is too soon to say."
    lately = [x for x in dynamics.trail if 4 * x.step >= dynamics.steps]
    ways = np.array([np.concatenate(x.mixes) for x in lately])
    moved, went = np.ptp(ways, axis=0).max(), abs(np.diff(ways, axis=0)).sum(axis=0)
    # A share that has gone much further than it has got must have turned back.
    circles = moved > 0.05 and (went > abs(ways[-1] - ways[0]) + moved / 2).any()
    if moved < 0.05 and exploitability(dynamics.paid, last.mixes) < limit:
        return f"It settles near Nash: {_mixes(table, last.mixes)}."
    motion, joint = "It keeps circling" if circles else "It is still moving", dynamics.joint
    apart = abs(joint - np.outer(joint.sum(axis=1), joint.sum(axis=0))).sum() < 0.1
    if last.exploitability < limit and (apart or (circles and dynamics.smooth)):
        return f"{motion}, and its average mixes are near a Nash equilibrium."
    # One rule's gain would be small wherever play is spread thinly.
    gain = max(gains.sum() for gains in disobeying(dynamics.paid, joint))
    if gain < CE_SLACK * limit:
        return f"Its average play is near a correlated equilibrium: disobeying gains {gain:.3g}."
    if moved < 0.001 and min(map(min, last.mixes)) == 0:
        return "It is stuck, as a better strategy is missing from the population."
    return f"{motion}. Its average is no equilibrium: disobeying gains {gain:.3g}."


def _mixes(table: MatrixGame, mixes: Mixes) -> str:
    def said(player: int) -> str:
        top = [n for n in np.argsort(-mixes[player])[:4].tolist() if mixes[player][n] >= 0.02]
        names = table.names(player)
        if len(top) == 1:
            return str(names[top[0]])
        return ", ".join(f"{names[n]} {mixes[player][n]:.0%}" for n in sorted(top)) or "a wide mix"

    return f"both {said(0)}" if said(0) == said(1) else f"{said(0)} against {said(1)}"
