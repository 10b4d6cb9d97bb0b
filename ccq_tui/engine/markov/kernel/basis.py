"""Linear algebra on a simplex basis. Only the tight rows of the support are ever factored."""

from ccq_tui.engine.core.arrays import Floats
from ccq_tui.engine.core.jit import inner
from ccq_tui.engine.markov.kernel.layout import ACTIVE, SIZE, SUPPORT, Bases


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
