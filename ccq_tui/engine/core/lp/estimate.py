"""A basis in floating point, with error bounds that make its clear signs certain."""

import numpy as np

from ccq_tui.engine.core.arrays import Floats, Integers
from ccq_tui.engine.core.lp.basis import Basis


def float_rows(table: Integers) -> Floats:
    """Each row over its largest entry, so that integers of any size convert."""
    largest = np.maximum(abs(table).max(axis=1), 1)
    return np.array(table / largest[:, None], dtype=float)


class Estimate:
    """Raises LinAlgError where the basis is too near singular to promise anything.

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
