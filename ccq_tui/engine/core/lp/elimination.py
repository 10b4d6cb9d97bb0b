"""Sparse linear equations, solved exactly. Each equation has a factor for each of its unknowns."""

from collections import defaultdict
from collections.abc import Mapping
from fractions import Fraction
from heapq import heappop, heappush
from typing import Any

from flint import fmpq

from ccq_tui.engine.core.cancel import checkpoint
from ccq_tui.engine.core.numbers import as_fraction


def solve_sparse(
    equations: Mapping[int, Mapping[int, Fraction | int]], one: int
) -> dict[int, Fraction]:
    """Solve exactly, where equation `one` equals 1, and the others 0.

    FLINT's matrices are dense, and take seconds over a thousand equations of a few terms each.
    Eliminating with the shortest equation first keeps them all short.
    """
    left = {
        key: {x: fmpq(*a.as_integer_ratio()) for x, a in row.items()}
        for key, row in equations.items()
    }
    totals, pivots = {key: fmpq(int(key == one)) for key in left}, []
    uses: dict[int, set[int]] = defaultdict(set)
    for key, row in left.items():
        for unknown in row:
            uses[unknown].add(key)
    waiting = sorted((len(row), key) for key, row in left.items())
    while waiting:
        checkpoint()
        size, key = heappop(waiting)
        if not size or len(left.get(key, ())) != size:
            continue
        row = left.pop(key)
        for unknown in row:
            uses[unknown].remove(key)
        pivot = min(row, key=lambda unknown: len(uses[unknown]))
        pivots.append((pivot, row.pop(pivot), row, totals[key]))
        for other in uses.pop(pivot):
            factor = left[other].pop(pivot) / pivots[-1][1]
            totals[other] -= factor * totals[key]
            for unknown, a in row.items():
                if entry := left[other].pop(unknown, 0) - factor * a:
                    left[other][unknown] = entry
                    uses[unknown].add(other)
                else:
                    uses[unknown].remove(other)
            heappush(waiting, (len(left[other]), other))
    known: dict[int, Any] = {}
    for pivot, factor, row, total in reversed(pivots):
        known[pivot] = (total - sum(a * known.get(x, 0) for x, a in row.items())) / factor
    return {unknown: as_fraction(x) for unknown, x in known.items()}
