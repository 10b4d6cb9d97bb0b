"""The exact polygon of payoffs that correlated equilibria can give.

It is traced by the parametric simplex method. A random 12x12 game has about a thousand corners,
so a pivot is chosen in floating point whenever error bounds prove the choice right, and in
rationals otherwise. Every corner is computed, and checked, in integers.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from fractions import Fraction
from typing import Any

import numpy as np
from flint import fmpq

from ccq_tui.engine.arrays import Floats
from ccq_tui.engine.cancel import checkpoint
from ccq_tui.engine.incentives import COLUMN, ROW
from ccq_tui.engine.matrix.correlated import CorrelatedSet
from ccq_tui.engine.matrix.exact_lp.basis import Basis
from ccq_tui.engine.matrix.exact_lp.estimate import Estimate, float_rows
from ccq_tui.engine.matrix.exact_lp.face import Face
from ccq_tui.engine.matrix.game import Integers, Pair


def payoff_polygon(equilibria: CorrelatedSet) -> tuple[Pair, ...]:
    costs = np.array([equilibria.cost(ROW), equilibria.cost(COLUMN)])
    # The floor plays no part here, so it stays out of every basis.
    whole = replace(equilibria.whole, fixed=frozenset([equilibria.whole.basis.programme.floor]))
    shift, scale = equilibria.shift, equilibria.game.denominator
    corners, last = [], None
    for basis in (*_upper_chain(whole, costs), *_upper_chain(whole, -costs)):
        if basis.point() is not last:
            values, denominator = last = basis.point()
            totals = costs[:, basis.support] @ np.array(
                [int(values[v]) for v in basis.support], "O"
            )
            x, y = ((Fraction(total, int(denominator)) - shift) / scale for total in totals)
            corners.append((x, y))
    return convex_hull(corners)


def convex_hull(points: Iterable[Pair]) -> tuple[Pair, ...]:
    """The corners, anticlockwise from the leftmost."""
    exact = {tuple(fmpq(x.numerator, x.denominator) for x in point): point for point in points}
    ordered = sorted(exact)

    def chain(run: Iterable[Any]) -> list[Any]:
        kept: list[Any] = []
        for x, y in run:
            while len(kept) > 1:
                (ax, ay), (bx, by) = kept[-2:]
                if (bx - ax) * (y - ay) > (by - ay) * (x - ax):
                    break
                kept.pop()
            kept.append((x, y))
        return kept[:-1]

    return tuple(exact[corner] for corner in chain(ordered) + chain(ordered[::-1]) or ordered)


def _upper_chain(whole: Face, costs: Integers) -> Iterator[Basis]:
    """Bases along the top of the polygon, from the largest first cost to the smallest."""
    rows, float_costs = float_rows(whole.basis.programme.table), float_rows(costs)
    basis: Basis | None = whole.maximise(costs[0]).maximise(costs[1]).basis
    while basis:
        checkpoint()
        yield basis
        face = replace(whole, basis=basis)
        basis = _proven_pivot(face, rows, float_costs) or _exact_step(face, costs)


def _exact_step(face: Face, costs: Integers) -> Basis | None:
    """Go to the far end of the next edge, however many ties lie along it."""
    across, up = (face.basis.rates(cost) for cost in costs)
    slopes = [up[v] / -across[v] for v in face.free() if across[v] < 0]
    if not slopes:
        return None
    slope = max(slopes)
    off_edge = {v for v in face.free() if up[v] + slope * across[v] < 0}
    return replace(face, fixed=face.fixed | off_edge).maximise(-costs[0]).basis


def _proven_pivot(face: Face, rows: Floats, costs: Floats) -> Basis | None:
    """The next pivot, if floating point can be sure of it."""
    basis, free = face.basis, np.array(face.free(), dtype=int)
    try:
        estimate = Estimate(rows, basis)
    except np.linalg.LinAlgError:
        return None
    rates, error = estimate.rates(costs)
    across, up = rates[:, free]
    leftward = np.flatnonzero(across < -error)
    if not len(leftward):
        return None
    best = leftward[np.argmax(up[leftward] / -across[leftward])]
    turn = up[best] * across - across[best] * up
    sizes = abs(across) + abs(up) + error
    doubtful = turn >= -2 * error * (sizes + sizes[best])
    if doubtful.sum() > 1:
        return None

    entering = int(free[best])
    column, error = estimate.column(entering)
    falling = np.flatnonzero(column > error)
    if not len(falling):
        return None
    values, _ = basis.point()
    if stuck := [v for v in falling.tolist() if not values[v]]:
        return basis.pivot(entering, max(stuck, key=column.__getitem__), moves=False)
    levels, _ = estimate.column(basis.programme.width)
    moved = basis.pivot(entering, int(falling[np.argmin(levels[falling] / column[falling])]))
    return moved if min(moved.point()[0]) >= 0 else None
