"""Finding a mix of the other rows that dominates one row of a player's payoffs."""

from fractions import Fraction

import numpy as np

from ccq_tui.engine.core.arrays import Integers
from ccq_tui.engine.core.lp.face import Face
from ccq_tui.engine.core.lp.programme import Programme, Sparse
from ccq_tui.engine.table.game import Mix, spread
from ccq_tui.engine.table.security import maximin


def strictly_by_mix(paid: Integers, row: int) -> Mix | None:
    rivals = [other for other in range(len(paid)) if other != row]
    best = maximin(paid[rivals] - paid[row])
    return spread(best.mix, rivals, len(paid)) if best.level > 0 else None


def weakly_by_mix(paid: Integers, row: int) -> Mix | None:
    """It never pays less, and sometimes pays more."""
    margins, rows = paid - paid[row], np.arange(len(paid))
    # Where no row is ahead, a row that is behind cannot be made up for.
    while (behind := (margins[rows][:, ~(margins[rows] > 0).any(axis=0)] < 0).any(axis=1)).any():
        rows = rows[~behind]
    totals = margins[rows].sum(axis=1)
    if max(totals) <= 0:
        return None
    # The row itself is among them, so the programme is feasible.
    programme = Programme(Sparse.of(-margins[rows].T), np.ones((1, len(rows)), dtype=object))
    mix = Face.whole(programme).maximise(np.append(totals, 0)).weights()
    gains = sum(weight * total for weight, total in zip(mix, totals)) > 0
    return spread(mix, rows.tolist(), len(paid)) if gains else None


def by_ever_less(ranks: Integers, paid: Integers, row: int) -> Mix | None:
    """A strict dominator that needs no programme, as in the traveller's dilemma.

    One rival is never behind. A second is never behind where the first only ties, and so on until
    no tie is left. Each then gets enough weight to make up for what all the later ones lose.
    """
    signs, tied, rivals = np.sign(ranks - ranks[row]), np.arange(ranks.shape[1]), []
    while len(tied):
        wins = signs[:, tied].sum(axis=1) * (signs[:, tied] >= 0).all(axis=1)
        if not wins.any():
            return None
        rivals.append(rival := int(wins.argmax()))
        tied = tied[signs[rival, tied] == 0]
    weights, total = [0] * len(paid), np.zeros(ranks.shape[1], dtype=object)
    for rival in reversed(rivals):
        margin, ahead = paid[rival] - paid[row], signs[rival] > 0
        weights[rival] = 1 + max((-total[ahead] // margin[ahead]).max(), 0)
        total = total + weights[rival] * margin
    whole, zero = sum(weights), Fraction()
    return tuple(Fraction(weight, whole) if weight else zero for weight in weights)
