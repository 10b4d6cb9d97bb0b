"""Asking HiGHS which basis looks optimal. The exact simplex method then checks it."""

import highspy
import numpy as np

from ccq_tui.engine.core.arrays import Floats, Integers, float_rows
from ccq_tui.engine.core.cancel import checkpoint
from ccq_tui.engine.core.lp.programme import Basis, Programme

_STATUS = highspy.HighsBasisStatus
_BASIC, _LOWER, _UPPER = _STATUS.kBasic, _STATUS.kLower, _STATUS.kUpper
_REFINEMENTS, _FAR = 50, 10**7


class Guesser:
    def __init__(self, programme: Programme) -> None:
        self.programme = programme
        self.highs = highspy.Highs()
        self.highs.setOptionValue("output_flag", False)
        self.highs.setOptionValue("presolve", "off")
        self.highs.setOptionValue("simplex_scale_strategy", 0)
        self.highs.setOptionValue("simplex_iteration_limit", 20 * len(programme.columns))
        for name in ("primal_feasibility_tolerance", "dual_feasibility_tolerance"):
            self.highs.setOptionValue(name, 1e-9)
        width, self._limits = programme.width, np.zeros((2, programme.height))
        self.highs.addVars(width, np.zeros(width), np.full(width, np.inf))
        # The floor is measured in units of the largest payoff, as everything else is near 1.
        self._units = [*[1] * programme.floor, programme.unit]
        for row in programme.rows:
            entries = [entry * self._units[variable] for variable, entry in row.items()]
            self._units.append(largest := max(map(abs, entries)))
            self.highs.addRow(0, 0, len(row), list(row), [x / largest for x in entries])

    def guess(self, start: Basis, cost: Integers, fixed: frozenset[int]) -> Basis:
        """A better place to start from if HiGHS finds one, and otherwise `start`.

        An optimum can have weights far below its tolerance. So while a vertex is a little outside,
        HiGHS looks again from there, magnified (Gleixner, Steffy and Wolter 2016).
        """
        width, cost = self.programme.width, cost.copy()
        cost[-1] *= self.programme.unit
        scaled = float_rows(cost[None])[0]
        scaled[:-1] += 3  # A positive optimum keeps the sum among the active rows.
        self.highs.changeColsCost(width, np.arange(width), -scaled)
        if not cost[-1] and fixed <= {self.programme.floor}:
            # From the best weight alone, the dual simplex method has only limits to mend.
            start = Basis(self.programme, [int(cost[:-1].argmax())], [0])
        room = np.zeros(len(self._units))
        room[width] = 1
        for _ in range(_REFINEMENTS):
            checkpoint()
            self._set_bounds(room, fixed)
            if not (found := self._optimum(start, fixed)):
                break
            start, (values, _) = found, found.point
            if min(values) >= 0:
                break
            negative = [(int(x), unit) for x, unit in zip(values, self._units) if x < 0]
            top, unit = min(negative, key=lambda pair: pair[1].bit_length() - pair[0].bit_length())
            ratios = ((int(x) * unit, -top * own) for x, own in zip(values, self._units))
            room = np.array([a / b if a < _FAR * b else _FAR for a, b in ratios])
        return start

    def _set_bounds(self, room: Floats, fixed: frozenset[int]) -> None:
        """Each variable may fall by its `room`, and those that are not fixed may rise."""
        width, free = self.programme.width, np.full(len(room), np.inf)
        free[[width, *fixed]] = 0
        self.highs.changeColsBounds(width, np.arange(width), -room[:width], (free - room)[:width])
        limits = np.array([room - free, room])[:, width:]
        for row in np.flatnonzero((limits != self._limits).any(axis=0)).tolist():
            self.highs.changeRowBounds(row, *limits[:, row].tolist())
        self._limits = limits

    def _optimum(self, start: Basis, fixed: frozenset[int]) -> Basis | None:
        height, width = self.programme.height, self.programme.width
        statuses, support, active = highspy.HighsBasis(), set(start.support), set(start.active)
        statuses.col_status = [_BASIC if v in support else _LOWER for v in range(width)]
        statuses.row_status = [_UPPER if row in active else _BASIC for row in range(height)]
        self.highs.setBasis(statuses)
        self.highs.run()
        statuses = self.highs.getBasis()
        basic = [v for v, status in enumerate(statuses.col_status) if status == _BASIC]
        tight = [row for row, status in enumerate(statuses.row_status) if status != _BASIC]
        found, square = Basis(self.programme, basic, tight), len(basic) == len(tight) and 0 in tight
        if not square or not fixed <= set(found.nonbasic()):
            return None
        try:
            _ = found.point
        except ZeroDivisionError:
            return None
        return found
