"""CFR+ (Tammelin 2014) on the sequence form, compiled. Importing this loads Numba."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ccq_tui.engine.core.arrays import Floats
from ccq_tui.engine.core.jit import entry, inner

Indices = NDArray[np.uint32]  # Unsigned, so that no index is checked for a minus sign.
FIRST, STOP, PARENT = range(3)  # columns of SequenceArrays.sets
REGRET, MIX, PLAN, TOTAL, WORTH = range(5)  # rows of the tables


class SequenceArrays(NamedTuple):
    """Every player's sequences are numbered in one run, and so are their information sets.

    Sequence `s` is paid the terms from `terms[s]` on, each times the plans of its `others`.
    """

    sequences: Indices  # where each player's sequences begin
    own_sets: Indices  # where each player's information sets begin
    sets: Indices
    terms: Indices
    others: Indices
    paid: Floats


@entry
def regret_matching(form: SequenceArrays, tables: Floats, start: int, stop: int) -> None:
    """The players update in turn, and iteration t has weight t in the average."""
    regret, mix, plan = tables[REGRET], tables[MIX], tables[PLAN]
    total, worth = tables[TOTAL], tables[WORTH]
    for step in range(start + 1, stop + 1):
        for player in range(len(form.sequences) - 1):
            earn(form, player, plan, worth)
            for sequence in range(form.sequences[player], form.sequences[player + 1]):
                total[sequence] += step * plan[sequence]
            low, high = int(form.own_sets[player]), int(form.own_sets[player + 1])
            for key in range(high - 1, low - 1, -1):
                first, last, value, regrets = form.sets[key, FIRST], form.sets[key, STOP], 0.0, 0.0
                for sequence in range(first, last):
                    value += mix[sequence] * worth[sequence]
                worth[form.sets[key, PARENT]] += value
                for sequence in range(first, last):
                    regret[sequence] = max(regret[sequence] + worth[sequence] - value, 0.0)
                    regrets += regret[sequence]
                extra = 0.0 if regrets > 0 else 1.0  # With no regrets, every move is as likely.
                share = 1 / (regrets + extra * (last - first))
                for sequence in range(first, last):
                    mix[sequence] = (regret[sequence] + extra) * share
            for key in range(low, high):
                reach = plan[form.sets[key, PARENT]]
                for sequence in range(form.sets[key, FIRST], form.sets[key, STOP]):
                    plan[sequence] = reach * mix[sequence]


@entry
def best_replies(
    form: SequenceArrays, plan: Floats, worth: Floats, values: Floats, gains: Floats
) -> None:
    """What each player earns under the plans, and what a best reply would add."""
    for player in range(len(values)):
        earn(form, player, plan, worth)
        values[player] = 0
        for sequence in range(form.sequences[player], form.sequences[player + 1]):
            values[player] += plan[sequence] * worth[sequence]
        for key in range(int(form.own_sets[player + 1]) - 1, int(form.own_sets[player]) - 1, -1):
            best = -np.inf
            for sequence in range(form.sets[key, FIRST], form.sets[key, STOP]):
                best = max(best, worth[sequence])
            worth[form.sets[key, PARENT]] += best
        gains[player] = max(worth[form.sequences[player]] - values[player], 0.0)


@inner
def earn(form: SequenceArrays, player: int, plan: Floats, worth: Floats) -> None:
    """What each of a player's sequences is paid at the leaves that it ends in."""
    paid, others = form.paid, form.others
    for sequence in range(form.sequences[player], form.sequences[player + 1]):
        total = 0.0
        if others.shape[1] == 1:  # With two players, the inner loop would take most of the time.
            for term in range(form.terms[sequence], form.terms[sequence + 1]):
                total += paid[term] * plan[others[term, 0]]
        else:
            for term in range(form.terms[sequence], form.terms[sequence + 1]):
                share = paid[term]
                for other in range(others.shape[1]):
                    share *= plan[others[term, other]]
                total += share
        worth[sequence] = total
