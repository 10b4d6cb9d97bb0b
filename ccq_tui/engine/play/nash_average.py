"""Nash averaging (Balduzzi, Tuyls, Perolat and Graepel 2018).

Picking an entrant against someone who also picks one is a symmetric zero-sum game. Scores against
its equilibrium mix owe nothing to weak entrants, or to copies of strong ones.
"""

import numpy as np
lazy from scipy.optimize import LinearConstraint, minimize

from ccq_tui.engine.core.arrays import Floats, Integers
from ccq_tui.engine.core.cancel import checkpoint
from ccq_tui.engine.core.lp.face import Face
from ccq_tui.engine.core.lp.programme import Programme, sparse
from ccq_tui.engine.table.game import whole_weights
from ccq_tui.engine.table.lemke_howson import symmetric_equilibrium

_DIGITS = 10**9  # Margins that agree this closely are taken to be equal.


def nash_average(margins: Floats, scale: float) -> tuple[Floats, Floats]:
    """The equilibrium mix of most entropy, and each entrant's margin against it.

    `margins` is antisymmetric. The exact solver decides who is in the mix, and those score 0.
    """
    unit = max(float(abs(margins).max()), scale, 1e-200) / _DIGITS
    whole = np.rint(margins / unit).astype(np.int64)
    mix = _inner_equilibrium(whole.astype(object))
    mix = _most_even(whole / _DIGITS, mix)
    averages = whole @ mix
    return mix, np.where((mix > 0) | (averages > -1e-6 * _DIGITS), 0.0, averages * unit)


def own_average(scores: Floats, scale: float, preferred: list[int]) -> tuple[Floats, Floats]:
    """The same in a general-sum game, where `scores[i, j]` is what i earns against j.

    Of the many equilibria, this is the best paid of those that play one entrant, if there is any.
    Ties go to the earliest of the `preferred`.
    """
    unit = max(float(abs(scores).max()), scale) / _DIGITS
    whole = np.rint(scores / unit).astype(np.int64)
    stable = whole.diagonal() == whole.max(axis=0)
    first = max(preferred, key=lambda i: (stable[i], round(float(scores[i, i]) / scale, 2)))
    weights = symmetric_equilibrium(whole.astype(object), first)
    earned = whole.astype(object) @ np.array(weights)
    return np.array(weights, dtype=float), (earned - earned.max()).astype(float) * unit


def _inner_equilibrium(margins: Integers) -> Floats:
    """One that plays every entrant that any equilibrium does."""
    programme = Programme(sparse(margins), np.ones((1, len(margins)), dtype=object))
    face, found = Face.whole(programme), np.zeros(len(margins))
    doubtful = np.ones(len(margins), dtype=bool)
    while doubtful.any():
        checkpoint()
        entrant = int(doubtful.argmax())
        weights = face.maximise(programme.total_of(entrant)).weights()
        found += np.array(weights, dtype=float)
        # One that loses to some equilibrium is played in none.
        doubtful &= (found == 0) & (margins @ whole_weights(weights)[0] == 0)
        doubtful[entrant] = False
    return np.asarray(found / found.sum())


def _most_even(margins: Floats, mix: Floats) -> Floats:
    """From an inner equilibrium, move along those that play the same entrants."""
    played = mix > 0
    start, inside, outside = mix[played], margins[played][:, played], margins[~played][:, played]
    _, sizes, directions = np.linalg.svd(np.vstack([inside, np.ones(len(start))]))
    free = directions[sizes < 0.1 / _DIGITS].T
    if not free.size:
        return mix
    if not inside.any() and (outside.sum(axis=1) <= 0).all():  # the usual tie, with no search
        return np.asarray(played / played.sum())

    def order(shift: Floats) -> tuple[float, Floats]:
        weights = np.maximum(start + free @ shift, 1e-300)
        return weights @ np.log(weights), free.T @ np.log(weights)

    limits = np.vstack([outside, -np.eye(len(start))])
    limits /= abs(limits).max(axis=1, keepdims=True)
    within = LinearConstraint(limits @ free, ub=-limits @ start)
    best = minimize(
        order, np.zeros(free.shape[1]), jac=True, method="SLSQP", constraints=within, tol=1e-14
    )
    mix[played] = np.maximum(start + free @ best.x, 1e-15)
    return mix
