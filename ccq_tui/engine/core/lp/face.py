"""The exact simplex method, on one objective after another, each breaking the last one's ties."""

import random
from dataclasses import dataclass, replace
from fractions import Fraction

from flint import fmpq

from ccq_tui.engine.core.arrays import Integers
from ccq_tui.engine.core.cancel import checkpoint
from ccq_tui.engine.core.lp.programme import Basis, Programme, Rationals, rationals
from ccq_tui.engine.core.pivoting import exchange, first_violated, ratio_test
lazy from ccq_tui.engine.core.lp.guess import Guesser

_WORTH_A_GUESS = 10  # weights; below this, exact pivots cost less than loading HiGHS
ZERO = fmpq(0)
type OptionalGuesser = Guesser | None  # Named in a dataclass's field, it would be imported.


@dataclass(frozen=True)
class Face:
    """The feasible points at which the fixed variables are zero, and a basis among them."""

    basis: Basis
    fixed: frozenset[int]
    guesser: OptionalGuesser

    @classmethod
    def whole(cls, programme: Programme) -> Face:
        """The whole feasible set. Its basis is arbitrary until an objective is maximised."""
        guesser = Guesser(programme) if programme.floor >= _WORTH_A_GUESS else None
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
        face, programme, start = self, self.basis.programme, 0
        while not face.is_point():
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
