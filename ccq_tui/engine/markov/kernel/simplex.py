"""Small linear programmes in floats, each started from the basis that last solved its state."""

from ccq_tui.engine.core import pivoting
from ccq_tui.engine.core.arrays import Floats
from ccq_tui.engine.core.jit import inner, spliced
from ccq_tui.engine.markov.kernel.basis import column_of, factor, rates_of, swap
from ccq_tui.engine.markov.kernel.layout import (
    ACTIVE,
    COLUMN,
    COST,
    JITTER,
    LOSS_SHIFTS,
    LOSSES,
    ROW,
    SIZE,
    SOLUTION,
    SUPPORT,
    TOLERANCE,
    VALUE_SHIFTS,
    VALUES,
    Bases,
)

first_violated = inner(pivoting.first_violated)
ratio_test = inner(pivoting.ratio_test)
exchange = inner(pivoting.exchange)

ATTEMPTS = 12


@inner
def maximise(table: Floats, basis: Bases, lu: Floats, vectors: Floats) -> bool:
    """Leave the optimum of vectors[COST] in vectors[VALUES], or return False.

    Only a basis that passes a check from fresh data is accepted, however it was reached.
    """
    width = len(table)
    values, losses, work = vectors[VALUES], vectors[LOSSES], vectors[SOLUTION]
    for attempt in range(ATTEMPTS):
        if attempt % 4 == 3 or basis[SIZE, 0] == 0 or not factor(table, basis, lu):
            start_cold(table, basis, vectors[COST])
            if not factor(table, basis, lu):
                break
        column_of(table, basis, lu, width, work, values)
        for variable in range(width):
            losses[variable] = -vectors[COST, variable]
        rates_of(table, basis, lu, work, losses)
        sound = 0  # Counting this way round makes a NaN fail.
        for v in range(len(values)):
            sound += (values[v] >= -TOLERANCE) & (losses[v] >= -TOLERANCE)
        if sound == len(values):
            return True
        pivot_until_optimal(table, basis, lu, vectors, attempt)
    basis[SIZE, 0] = 0
    return False


@inner
def start_cold(table: Floats, basis: Bases, cost: Floats) -> None:
    best = 0
    for variable in range(len(table)):
        if table[variable, 0] > 0 and cost[variable] > cost[best]:
            best = variable
    basis[SIZE, 0], basis[SUPPORT, 0], basis[ACTIVE, 0] = 1, best, 0


@spliced
def pivot_until_optimal(
    table: Floats, basis: Bases, lu: Floats, vectors: Floats, attempt: int
) -> None:
    width = len(table)
    values, value_shifts, column = vectors[VALUES], vectors[VALUE_SHIFTS], vectors[COLUMN]
    losses, loss_shifts, row = vectors[LOSSES], vectors[LOSS_SHIFTS], vectors[ROW]
    work = vectors[SOLUTION]
    draw_shifts(basis, width, value_shifts, loss_shifts, attempt)
    for _ in range(2 * len(values)):
        leaving, value_level = first_violated(values, value_shifts, TOLERANCE)
        entering, loss_level = first_violated(losses, loss_shifts, TOLERANCE)
        if leaving < 0 and entering < 0:
            return
        dual_step = value_level > loss_level
        if not dual_step:
            column_of(table, basis, lu, entering, work, column)
            leaving = ratio_test(values, value_shifts, loss_level, column, TOLERANCE)
            if leaving < 0:
                return
        for v in range(width):
            row[v] = (v == leaving) if leaving < width else -table[v, leaving - width]
        rates_of(table, basis, lu, work, row)
        if dual_step:
            entering = ratio_test(losses, loss_shifts, value_level, row, TOLERANCE)
            if entering < 0:
                return
            column_of(table, basis, lu, entering, work, column)
        if not column[leaving] * row[entering] < 0:
            return
        exchange(values, column, leaving, entering)
        exchange(value_shifts, column, leaving, entering)
        exchange(losses, row, entering, leaving)
        exchange(loss_shifts, row, entering, leaving)
        swap(basis, width, entering, leaving)
        if not factor(table, basis, lu):
            return


@inner
def draw_shifts(
    basis: Bases, width: int, value_shifts: Floats, loss_shifts: Floats, attempt: int
) -> None:
    """A positive shift for each basic value and each nonbasic loss, new for every attempt."""
    for v in range(len(value_shifts)):
        shift = JITTER[(v + 83 * attempt) & 1023]
        value_shifts[v], loss_shifts[v] = (0.0, shift) if v < width else (shift, 0.0)
    for i in range(basis[SIZE, 0]):
        for v in (basis[SUPPORT, i] + 0, width + basis[ACTIVE, i]):
            value_shifts[v], loss_shifts[v] = loss_shifts[v], value_shifts[v]
    loss_shifts[width] = 0
