"""The exact simplex method, which proves a basis optimal or pivots until it is."""

import random

from flint import fmpq

from ccq_tui.engine.core.arrays import Integers
from ccq_tui.engine.core.cancel import checkpoint
from ccq_tui.engine.core.lp.basis import Basis, Rationals
from ccq_tui.engine.core.pivoting import exchange, first_violated, ratio_test

ZERO = fmpq(0)


def optimise(basis: Basis, cost: Integers, fixed: frozenset[int]) -> tuple[Basis, Rationals]:
    """An optimal basis with the fixed variables at zero, and what each variable would lose.

    The losses are right only up to a common factor.
    """
    programme = basis.programme

    def free(rates: Rationals) -> Rationals:
        return [ZERO if variable in fixed else rate for variable, rate in enumerate(rates)]

    # Most suggested bases are optimal, which shows without reducing any fraction.
    losses = free([-rate for rate in basis.whole_rates(cost)[0]])
    if min(losses) >= 0 and min(basis.point()[0]) >= 0:
        return basis, losses
    values, losses = basis.values(), free(basis.rates(-cost))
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
            row = free(basis.rates(programme.total_of(leaving)))
            entering = ratio_test(losses, loss_shifts, value_level, row, ZERO)
            column = basis.column(entering)
        else:
            column = basis.column(entering)
            leaving = ratio_test(values, value_shifts, loss_level, column, ZERO)
            row = free(basis.rates(programme.total_of(leaving)))
        for vector in (values, value_shifts):
            exchange(vector, column, leaving, entering)
        for vector in (losses, loss_shifts):
            exchange(vector, row, entering, leaving)
        basis = basis.pivot(entering, leaving)
