"""The exact polygon of payoffs that correlated equilibria can give.

It is traced by the parametric simplex method. A random 12x12 game has about a thousand corners,
so a pivot is chosen in floating point whenever error bounds prove the choice right, and in
rationals otherwise. Every corner is computed, and checked, in integers.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from math import hypot

import numpy as np

from ccq_tui.engine.core.arrays import Floats, Integers, float_rows
from ccq_tui.engine.core.cancel import checkpoint
from ccq_tui.engine.core.incentives import COLUMN, ROW
from ccq_tui.engine.core.lp.face import Face
from ccq_tui.engine.core.lp.programme import Basis, dense, rationals
from ccq_tui.engine.table.correlated import CorrelatedSet
from ccq_tui.engine.table.game import Pair
from ccq_tui.engine.table.hull import convex_hull

_UNSEEN = 1 / 100  # of the range of a player's payoffs


def payoff_polygon(equilibria: CorrelatedSet) -> tuple[Pair, ...]:
    costs = np.array([equilibria.cost(ROW), equilibria.cost(COLUMN)])
    whole = equilibria.without_floor
    bases = [*_upper_chain(whole, costs), *_upper_chain(whole, -costs)]
    vertices = {id(basis.point): basis for basis in bases}  # Pivots in place share one point.
    return convex_hull(map(equilibria.paid_at, vertices.values()))


def payoff_outline(equilibria: CorrelatedSet) -> tuple[Pair, ...]:
    """The corners that show in a picture. Each is exact, and each payoff's extremes are among them.

    Between two corners the polygon lies within the lines that touch it there, so the search stops
    where those leave no visible room.
    """
    costs = np.array([equilibria.cost(ROW), equilibria.cost(COLUMN)])
    spans = [max(x.max() - x.min(), 1) for x in equilibria.game.integers]
    face = equilibria.without_floor

    def furthest(direction: tuple[int, int]) -> Pair:
        nonlocal face
        x, y = direction[0] * spans[1], direction[1] * spans[0]
        best = face.maximise(x * costs[0] + y * costs[1]).maximise(x * costs[1] - y * costs[0])
        face = replace(face, basis=best.basis)
        return equilibria.paid_at(best.basis)

    def between(first: tuple[int, int], a: Pair, second: tuple[int, int], b: Pair) -> list[Pair]:
        dx, dy = (float((q - p) * equilibria.game.denominator / s) for p, q, s in zip(a, b, spans))
        # How far each end falls short of the other's line. The gap between is less than either.
        if min(abs(x * dx + y * dy) / hypot(x, y) for x, y in (first, second)) < _UNSEEN:
            return [a]
        normal = round(10_000 * dy / hypot(dx, dy)), round(-10_000 * dx / hypot(dx, dy))
        c = furthest(normal)
        return between(first, a, normal, c) + between(normal, c, second, b)

    directions = (1, 0), (0, 1), (-1, 0), (0, -1)
    ends = [(direction, furthest(direction)) for direction in directions]
    return convex_hull(x for a, b in pairwise([*ends, ends[0]]) for x in between(*a, *b))


def _upper_chain(whole: Face, costs: Integers) -> Iterator[Basis]:
    """Bases along the top of the polygon, from the largest first cost to the smallest."""
    programme = whole.basis.programme
    rows, float_costs = float_rows(dense(programme.rows, programme.width)), float_rows(costs)
    basis: Basis | None = whole.maximise(costs[0]).maximise(costs[1]).basis
    while basis:
        checkpoint()
        yield basis
        face = replace(whole, basis=basis)
        basis = _proven_pivot(face, rows, float_costs) or _exact_step(face, costs)


def _exact_step(face: Face, costs: Integers) -> Basis | None:
    """Go to the far end of the next edge, however many ties lie along it."""
    across, up = (rationals(*face.basis.rates(cost)) for cost in costs)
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
        estimate = _Estimate(rows, basis)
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
    values, _ = basis.point
    if stuck := [v for v in falling.tolist() if not values[v]]:
        turned = basis.pivot(entering, max(stuck, key=column.__getitem__))
        turned.point = basis.point
        return turned
    levels, _ = estimate.column(basis.programme.width)
    moved = basis.pivot(entering, int(falling[np.argmin(levels[falling] / column[falling])]))
    return moved if min(moved.point[0]) >= 0 else None


class _Estimate:
    """A basis in floating point, with error bounds. Raises LinAlgError if it is nearly singular.

    If R is a computed inverse of M and |I - RM| < 1/2, then |inverse of M| < 2|R|, and so any
    solution is within 2|R| times its residual of the true one. No entry of `rows` exceeds 1.
    """

    @np.errstate(over="ignore", invalid="ignore")
    def __init__(self, rows: Floats, basis: Basis) -> None:
        self.rows, self.basis = rows, basis
        self.tight = rows[basis.active]
        self.square = self.tight[:, basis.support]
        self.inverse = np.asarray(np.linalg.inv(self.square), dtype=float)
        self.size = len(self.square)
        self.rounding = 4 * (self.size + 2) * float(np.finfo(float).eps)
        self.norm = float(np.linalg.norm(self.square))
        self.gain = 2 * float(np.linalg.norm(self.inverse))
        defect = np.linalg.norm(np.eye(self.size) - self.inverse @ self.square)
        if not defect + self.rounding * self.norm * self.gain < 0.25:
            raise np.linalg.LinAlgError

    def rates(self, costs: Floats) -> tuple[Floats, float]:
        """`Basis.rates` for each row of costs, up to the scale of each variable, and its error."""
        prices, error = self._solve(self.square.T, self.inverse.T, costs[:, self.basis.support].T)
        slacks = np.zeros((len(costs), len(self.rows)))
        slacks[:, self.basis.active] = -prices.T
        return np.hstack([costs - prices.T @ self.tight, slacks]), error

    def column(self, variable: int) -> tuple[Floats, float]:
        """`Basis.column`, up to the scale of each variable, and its error."""
        height, width = self.rows.shape
        unit = (np.arange(height) == variable - width).astype(float)
        right = self.rows[:, variable] if variable < width else unit
        weights = np.zeros(width)
        solution, error = self._solve(self.square, self.inverse, right[self.basis.active])
        weights[self.basis.support] = solution
        return np.concatenate([weights, right - self.rows @ weights]), error

    def _solve(self, matrix: Floats, inverse: Floats, right: Floats) -> tuple[Floats, float]:
        """The solution, and a bound on the error of its product with any row or column."""
        solution = inverse @ right
        length = np.linalg.norm(solution)
        noise = self.rounding * (self.norm * length + np.linalg.norm(right) + 1)
        residual = np.linalg.norm(right - matrix @ solution) + noise
        return solution, float(np.sqrt(self.size) * (self.gain * residual + noise))
