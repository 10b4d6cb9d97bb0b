"""Small linear programmes in floats, each started from the basis that last solved its state.

A basis is a support and the rows that are tight on it, and only those are ever factored.
"""

from ccq_tui.engine.core import pivoting
from ccq_tui.engine.core.arrays import Floats
from ccq_tui.engine.core.jit import inner, spliced
from ccq_tui.engine.markov.kernel.layout import COST, JITTER, TOLERANCE, VALUES, WORK, Bases

first_violated = inner(pivoting.first_violated)
ratio_test = inner(pivoting.ratio_test)
exchange = inner(pivoting.exchange)

ATTEMPTS = 12
LOSSES, VALUE_SHIFTS, LOSS_SHIFTS, COLUMN, ROW, SOLUTION = range(WORK, WORK + 6)
SIZE, SUPPORT, ACTIVE = range(3)  # Rows of a basis. A size of 0 asks for a cold start.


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


@inner
def factor(table: Floats, basis: Bases, lu: Floats) -> bool:
    """LU with partial pivoting, which reorders the active rows. False if singular."""
    size = basis[SIZE, 0]
    for j in range(size):
        variable = basis[SUPPORT, j]
        for i in range(size):
            lu[i, j] = table[variable, basis[ACTIVE, i]]
    for j in range(size):
        best = j
        for i in range(j + 1, size):
            if abs(lu[i, j]) > abs(lu[best, j]):
                best = i
        if abs(lu[best, j]) < 1e-13:
            return False
        if best != j:
            basis[ACTIVE, j], basis[ACTIVE, best] = basis[ACTIVE, best], basis[ACTIVE, j]
            for k in range(size):
                lu[j, k], lu[best, k] = lu[best, k], lu[j, k]
        lu[j, j] = 1 / lu[j, j]
        for i in range(j + 1, size):
            if lu[i, j] != 0:
                lu[i, j] *= lu[j, j]
                for k in range(j + 1, size):
                    lu[i, k] -= lu[i, j] * lu[j, k]
    return True


@inner
def column_of(
    table: Floats, basis: Bases, lu: Floats, variable: int, x: Floats, out: Floats
) -> None:
    """How fast each variable falls as one rises. Row 0's slack gives the vertex itself."""
    width, height = table.shape
    size, slacks = basis[SIZE, 0], out[width:]
    for v in range(len(out)):
        out[v] = 0
    if variable < width:
        for row in range(height):
            slacks[row] = table[variable, row]
    else:
        out[variable] = 1
    for i in range(size):
        total = slacks[basis[ACTIVE, i]]
        for k in range(i):
            total -= lu[i, k] * x[k]
        x[i] = total
    for i in range(size - 1, -1, -1):
        total = x[i]
        for k in range(i + 1, size):
            total -= lu[i, k] * x[k]
        x[i] = total * lu[i, i]
    for j in range(size):
        weight, line = x[j], table[basis[SUPPORT, j]]
        if weight != 0:
            out[basis[SUPPORT, j]] = weight
            for row in range(height):
                slacks[row] -= weight * line[row]
    for i in range(size):
        slacks[basis[ACTIVE, i]] = 0


@inner
def rates_of(table: Floats, basis: Bases, lu: Floats, y: Floats, out: Floats) -> None:
    """Turn an objective, given in `out`, into its rate of change with each nonbasic variable."""
    width, height = table.shape
    size, slacks = basis[SIZE, 0], out[width:]
    for j in range(size):
        total = out[basis[SUPPORT, j]]
        for k in range(j):
            total -= lu[k, j] * y[k]
        y[j] = total * lu[j, j]
    for j in range(size - 1, -1, -1):
        total = y[j]
        for k in range(j + 1, size):
            total -= lu[k, j] * y[k]
        y[j] = total
    for row in range(height):
        slacks[row] = 0
    for i in range(size):
        price, row = y[i], basis[ACTIVE, i]
        if price != 0:
            slacks[row] = -price
            for variable in range(width):
                out[variable] -= price * table[variable, row]
    slacks[0] = 0
    for j in range(size):
        out[basis[SUPPORT, j]] = 0


@inner
def swap(basis: Bases, width: int, entering: int, leaving: int) -> None:
    """A weight enters by joining the support, and a slack by releasing its row."""
    size = basis[SIZE, 0]
    kept_support = kept_active = 0
    for i in range(size):
        if basis[SUPPORT, i] != leaving:
            basis[SUPPORT, kept_support] = basis[SUPPORT, i]
            kept_support += 1
        if basis[ACTIVE, i] != entering - width:
            basis[ACTIVE, kept_active] = basis[ACTIVE, i]
            kept_active += 1
    if entering < width:
        basis[SUPPORT, kept_support] = entering
        kept_support += 1
    if leaving >= width:
        basis[ACTIVE, kept_active] = leaving - width
    basis[SIZE, 0] = kept_support
