"""The exact simplex method, on one objective after another, each breaking the last one's ties."""

import random
from dataclasses import dataclass, replace
from fractions import Fraction

import numpy as np
from flint import fmpq
lazy import highspy

from ccq_tui.engine.core.arrays import Floats, Integers, float_rows
from ccq_tui.engine.core.cancel import checkpoint
from ccq_tui.engine.core.lp.programme import Basis, Programme, Rationals, rationals
from ccq_tui.engine.core.pivoting import exchange, first_violated, ratio_test

_WORTH_A_GUESS = 10  # weights; below this, exact pivots cost less than loading HiGHS
ZERO = fmpq(0)
_REFINEMENTS, _FAR = 50, 10**7


@dataclass(frozen=True)
class Face:
    """The feasible points at which the fixed variables are zero, and a basis among them."""

    basis: Basis
    fixed: frozenset[int]
    guesser: _Guesser | None

    @classmethod
    def whole(cls, programme: Programme) -> Face:
        """The whole feasible set. Its basis is arbitrary until an objective is maximised."""
        guesser = _Guesser(programme) if programme.floor >= _WORTH_A_GUESS else None
        return cls(Basis(programme, [0], [0]), frozenset(), guesser)

    def free(self) -> list[int]:
        return [variable for variable in self.basis.nonbasic() if variable not in self.fixed]

    def maximise(self, cost: Integers) -> Face:
        if not self.free():
            return self
        start = self.guesser.guess(self.basis, cost, self.fixed) if self.guesser else self.basis
        basis, losses = optimise(start, cost, self.fixed)
        costly = {variable for variable, loss in enumerate(losses) if loss}
        return replace(self, basis=basis, fixed=self.fixed | costly)

    def is_point(self) -> bool:
        """Whether the weights are unique. The floor is pinned first, as it does not count."""
        programme = self.basis.programme
        pinned = self.maximise(-programme.total_of(programme.floor))
        if not (free := pinned.free()):
            return True
        values, _ = pinned.maximise(programme.total_of(*free)).basis.point
        return not any(values[variable] for variable in free)

    def first_point(self) -> Face:
        """Settle any tie in favour of the earliest weights, whatever route led here."""
        face, programme, start, steps = self, self.basis.programme, 0, 0
        # Asking whether it is done costs more than a step, so it asks at steps 1, 2, 4, 8 and on.
        while (steps := steps + 1).bit_count() > 1 or not face.is_point():
            # The earliest weight that can be positive is this one, unless some before it can be.
            values, _ = face.basis.point
            first = next((v for v in range(start, programme.floor) if values[v]), programme.floor)
            if before := [v for v in range(start, first) if v not in face.fixed]:
                best = face.maximise(programme.total_of(*before))
                if any(best.basis.point[0][v] for v in before):
                    face = replace(face, basis=best.basis)
                    continue
                face = best
            face, start = face.maximise(programme.total_of(first)), first + 1
        return face

    def weights(self) -> tuple[Fraction, ...]:
        values, denominator = self.basis.point
        count = self.basis.programme.floor
        zero, scale = Fraction(), int(denominator)
        return tuple(Fraction(int(value), scale) if value else zero for value in values[:count])


def optimise(basis: Basis, cost: Integers, fixed: frozenset[int]) -> tuple[Basis, Rationals]:
    """An optimal basis with the fixed variables at zero, and what each variable would lose.

    The losses are right only up to a common factor.
    """

    def free(rates: Rationals) -> Rationals:
        return [ZERO if variable in fixed else rate for variable, rate in enumerate(rates)]

    def row_of(variable: int) -> Rationals:
        return free(rationals(*basis.rates(basis.programme.total_of(variable))))

    # Most suggested bases are optimal, which shows without reducing any fraction.
    rates, denominator = basis.rates(cost)
    losses = free([-rate for rate in rates])
    if min(losses) >= 0 and min(basis.point[0]) >= 0:
        return basis, losses
    values, losses = rationals(*basis.point), rationals(losses, denominator)
    rng, nonbasic = random.Random(0), set(basis.nonbasic())
    shifts = [fmpq(2**40 + rng.getrandbits(40)) for _ in values]
    value_shifts = [ZERO if v in nonbasic else shift for v, shift in enumerate(shifts)]
    loss_shifts = free([shift if v in nonbasic else ZERO for v, shift in enumerate(shifts)])
    while True:
        checkpoint()
        leaving, value_level = first_violated(values, value_shifts, ZERO)
        entering, loss_level = first_violated(losses, loss_shifts, ZERO)
        if leaving < 0 and entering < 0:
            return basis, losses
        if value_level > loss_level:
            row = row_of(leaving)
            entering = ratio_test(losses, loss_shifts, value_level, row, ZERO)
            column = rationals(*basis.column(entering))
        else:
            column = rationals(*basis.column(entering))
            leaving = ratio_test(values, value_shifts, loss_level, column, ZERO)
            row = row_of(leaving)
        for vector in (values, value_shifts):
            exchange(vector, column, leaving, entering)
        for vector in (losses, loss_shifts):
            exchange(vector, row, entering, leaving)
        basis = basis.pivot(entering, leaving)


class _Guesser:
    """Asks HiGHS which basis looks optimal. The exact method then checks it."""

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
        kinds = highspy.HighsBasisStatus
        basic, lower, upper = kinds.kBasic, kinds.kLower, kinds.kUpper
        statuses, support, active = highspy.HighsBasis(), set(start.support), set(start.active)
        statuses.col_status = [basic if v in support else lower for v in range(width)]
        statuses.row_status = [upper if row in active else basic for row in range(height)]
        self.highs.setBasis(statuses)
        self.highs.run()
        statuses = self.highs.getBasis()
        used = [v for v, status in enumerate(statuses.col_status) if status == basic]
        tight = [row for row, status in enumerate(statuses.row_status) if status != basic]
        found = Basis(self.programme, used, tight)
        if len(used) != len(tight) or 0 not in tight or not fixed <= set(found.nonbasic()):
            return None
        try:
            _ = found.point
        except ZeroDivisionError:
            return None
        return found
