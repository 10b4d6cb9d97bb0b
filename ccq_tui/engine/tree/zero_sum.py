"""Optimal play in a two-player constant-sum tree, by the sequence form's linear programme.

HiGHS suggests a basis, which is solved in fractions. Best replies then prove the answer.
Where rounding misleads HiGHS, Lemke's method takes over.
"""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from itertools import product
from statistics import median_low

import highspy
import numpy as np

from ccq_tui.engine.core.cancel import checkpoint
from ccq_tui.engine.core.lp.elimination import solve_sparse
from ccq_tui.engine.tree.game import OutOfReach
from ccq_tui.engine.tree.lemke import lemke
from ccq_tui.engine.tree.normal_form import require_recall
from ccq_tui.engine.tree.sequences import Plan, Sequences, SolvedTable

MAX_SEQUENCES = 20_000  # of both players
Rows = list[dict[int, Fraction]]


def solve_zero_sum(form: Sequences) -> SolvedTable:
    """The value to each player, and an optimal strategy for each."""
    require_recall(form)
    if sum(form.sizes) > MAX_SEQUENCES:
        raise OutOfReach(
            f"Its exact value needs a programme of {sum(form.sizes):,} sequences, past the limit "
            f"of {MAX_SEQUENCES:,}. Training with CFR+ comes close."
        )
    for plans in _suggestions(form):
        checkpoint()
        profile = form.behaviour(plans[0], 0) | form.behaviour(plans[1], 1)
        if found := form.proved(profile):
            return found
    return lemke(form)


def _suggestions(form: Sequences) -> Iterator[list[Plan]]:
    """One huge payoff makes the rest fall within HiGHS's tolerance, so HiGHS gets several tries.

    The later ones subtract the median payoff, use smaller units, and clip the outliers.
    """
    yield _suggested(form, max(abs(paid[0]) for paid in form.terms.values()), 1, 1e-7)
    middle = median_low(paid[0] for paid in form.tree.payoffs if paid)
    payoffs = [paid and (paid[0] - middle, paid[1]) for paid in form.tree.payoffs]
    centred = Sequences(replace(form.tree, payoffs=payoffs))
    sizes = [abs(paid[0]) for paid in centred.terms.values() if paid[0]] or [Fraction(1)]
    for far, unit in product((10**4, 10**12), (median_low(sizes), min(sizes))):
        yield _suggested(centred, unit, far, 1e-10)


def _programme(form: Sequences, unit: Fraction) -> tuple[Rows, int]:
    """The rows, and the variable to maximise.

    The variables are player 1's plan, and then what it gets at the start and at each set of
    player 2's. A row for each of player 2's sequences is at most 0, and the rest make a plan.
    """
    own, theirs = form.tree.own_sets
    value, one = form.sizes[0], Fraction(1)
    rows: Rows = [{} for _ in range(form.sizes[1])]
    rows[0][value] = one
    for variable, key in enumerate(theirs, value + 1):
        rows[form.parent[key]][variable] = -one
        for sequence in form.moves(key):
            rows[sequence][variable] = one
    for (a, b), paid in form.terms.items():
        if paid[0]:
            rows[b][a] = -paid[0] / unit
    rows += [{form.parent[key]: -one} | dict.fromkeys(form.moves(key), one) for key in own]
    return [*rows, {0: one}], value


def _suggested(form: Sequences, unit: Fraction, far: int, tolerance: float) -> list[Plan]:
    """Both plans at the basis that HiGHS suggests. An invalid mix is replaced by an even one."""
    (rows, value), limits = _programme(form, unit), form.sizes[1]
    width = value + 1 + len(form.tree.own_sets[1])
    support, tight = _basis(rows, value, width, limits, far, tolerance)
    basic = set(support)
    by_row = {row: {v: x for v, x in rows[row].items() if v in basic} for row in tight}
    by_variable: dict[int, dict[int, Fraction]] = {variable: {} for variable in support}
    for row, entries in by_row.items():
        for variable, x in entries.items():
            by_variable[variable][row] = x
    solved = solve_sparse(by_row, len(rows) - 1), solve_sparse(by_variable, value)
    plans = [[x.get(n, Fraction()) for n in range(size)] for x, size in zip(solved, form.sizes)]
    mixes = form.behaviour(plans[0], 0) | form.behaviour(plans[1], 1)
    valid = {key: x for key, x in mixes.items() if min(x) >= 0 and sum(x) == 1}
    return [[Fraction(x) for x in form.plan(valid, player)] for player in (0, 1)]


def _basis(
    rows: Rows, value: int, width: int, limits: int, far: int, tolerance: float
) -> tuple[list[int], list[int]]:
    """The variables that may be other than 0, and the rows that are held tight."""
    highs = highspy.Highs()
    highs.setOptionValue("output_flag", False)
    highs.setOptionValue("simplex_iteration_limit", 1000 + 5 * (width + len(rows)))
    for name in ("primal_feasibility_tolerance", "dual_feasibility_tolerance"):
        highs.setOptionValue(name, tolerance)
    highs.addVars(width, np.where(np.arange(width) < value, 0, -np.inf), np.full(width, np.inf))
    highs.changeColCost(value, -1)
    upper = np.append(np.zeros(len(rows) - 1), 1)
    lower = np.where(np.arange(len(rows)) < limits, -np.inf, upper)
    starts = np.cumsum([0, *map(len, rows)])
    columns = np.array([variable for row in rows for variable in row])
    entries = np.array([x for row in rows for x in row.values()]).clip(-far, far).astype(float)
    highs.addRows(len(rows), lower, upper, len(entries), starts[:-1], columns, entries)
    highs.run()
    if highs.getModelStatus() != highspy.HighsModelStatus.kOptimal:
        return [], []
    basis, basic = highs.getBasis(), highspy.HighsBasisStatus.kBasic
    return (
        [variable for variable, status in enumerate(basis.col_status) if status == basic],
        [row for row, status in enumerate(basis.row_status) if status != basic],
    )
