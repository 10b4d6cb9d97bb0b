"""HiGHS, asked only which basis looks optimal."""

import highspy
import numpy as np

from ccq_tui.engine.matrix.exact_lp.basis import Basis, Programme
from ccq_tui.engine.matrix.exact_lp.estimate import float_rows
from ccq_tui.engine.matrix.game import Integers

_BASIC, _LOWER, _UPPER = (
    getattr(highspy.HighsBasisStatus, name) for name in ("kBasic", "kLower", "kUpper")
)


class Guesser:
    def __init__(self, programme: Programme) -> None:
        self.programme = programme
        # The floor is measured in units of the largest payoff, as everything else is near 1.
        table = programme.table.copy()
        self.unit = abs(table[table[:, -1] == 1]).max()
        table[:, -1] *= self.unit
        self.rows = float_rows(table)
        self.highs = highspy.Highs()
        self.highs.setOptionValue("output_flag", False)
        self.highs.setOptionValue("presolve", "off")
        self.highs.setOptionValue("simplex_iteration_limit", 20 * programme.size)
        for name in ("primal_feasibility_tolerance", "dual_feasibility_tolerance"):
            self.highs.setOptionValue(name, 1e-9)
        height, width = self.rows.shape
        self.highs.addVars(width, np.zeros(width), np.full(width, np.inf))
        row, column = np.nonzero(self.rows)
        lower, upper = np.full(height, -np.inf), np.zeros(height)
        lower[0] = upper[0] = 1
        starts = np.searchsorted(row, np.arange(height))
        self.highs.addRows(height, lower, upper, len(row), starts, column, self.rows[row, column])
        self.fixed: frozenset[int] = frozenset()

    def guess(self, start: Basis, cost: Integers, fixed: frozenset[int]) -> Basis:
        """A better place to start from if HiGHS finds one, and otherwise `start`."""
        height, width = self.rows.shape
        for variable in fixed ^ self.fixed:
            room = 0.0 if variable in fixed else np.inf
            if variable < width:
                self.highs.changeColBounds(variable, 0.0, room)
            else:
                self.highs.changeRowBounds(variable - width, -room, 0.0)
        self.fixed = fixed
        cost = cost.copy()
        cost[-1] *= self.unit
        scaled = float_rows(cost[None])[0]
        scaled[:-1] += 3  # A positive optimum keeps the sum among the active rows.
        self.highs.changeColsCost(width, np.arange(width), -scaled)
        statuses, support, active = highspy.HighsBasis(), set(start.support), set(start.active)
        statuses.col_status = [_BASIC if v in support else _LOWER for v in range(width)]
        statuses.row_status = [_UPPER if row in active else _BASIC for row in range(height)]
        self.highs.setBasis(statuses)
        self.highs.run()
        statuses = self.highs.getBasis()
        found = Basis(
            self.programme,
            [v for v, status in enumerate(statuses.col_status) if status == _BASIC],
            [row for row, status in enumerate(statuses.row_status) if status != _BASIC],
        )
        square = len(found.support) == len(found.active) and 0 in found.active
        if not square or not fixed <= set(found.nonbasic()):
            return start
        try:
            found.point()
        except ZeroDivisionError:
            return start
        return found
