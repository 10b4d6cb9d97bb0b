"""Evolutionary stability in a symmetric table, exactly.

A mutant y that is a best reply to the residents x invades unless x does better against y than y
does, that is, unless z = y - x has zAz < 0.
"""

from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations
from typing import Any

import numpy as np
from flint import fmpq, fmpq_mat

from ccq_tui.engine.core.cancel import checkpoint
from ccq_tui.engine.core.numbers import as_fraction
from ccq_tui.engine.table.game import MatrixGame, Mix, pure_mix


@dataclass(frozen=True)
class Stability:
    """A symmetric equilibrium, and a mutant that it cannot drive out, if there is one."""

    mix: Mix
    invader: Mix | None


def stability(game: MatrixGame, mix: Mix) -> Stability:
    earnings, paid = game.against(0, mix), game.integers[0]
    played = [n for n, chance in enumerate(mix) if chance]
    tied = [n for n, x in enumerate(earnings) if x == max(earnings) and not mix[n]]
    # A pure mutant is the easiest to picture, so those are tried first.
    for n in (*played[len(played) == 1 :], *tied):
        if paid[n, n] >= sum(mix[k] * paid[k, n] for k in played):
            return Stability(mix, pure_mix(n, len(mix)))
    direction = _flat_or_rising(paid, played, tied)
    if direction is None:
        return Stability(mix, None)
    room = min(chance / -step for chance, step in zip(mix, direction) if step < 0)
    return Stability(mix, tuple(chance + room * step for chance, step in zip(mix, direction)))


def _flat_or_rising(paid: Any, played: list[int], tied: list[int]) -> Any:
    """A z other than 0 with zAz >= 0. It adds up to 0, and takes nothing from those not played."""
    base, free = played[0], len(played) - 1
    steps = np.zeros((free + len(tied), len(paid)), dtype=object) * Fraction()
    steps[range(len(steps)), [*played[1:], *tied]], steps[:, base] = Fraction(1), Fraction(-1)
    form = -(steps @ (paid + paid.T) @ steps.T)
    for pivot in range(free):  # Completing the square in each direction that has no bound.
        if form[pivot, pivot] <= 0:
            return steps[pivot]
        factors = form[pivot + 1 :, pivot, None] / form[pivot, pivot]
        steps[pivot + 1 :] -= factors * steps[pivot]
        form[pivot + 1 :] -= factors * form[pivot]
    rest = form[free:, free:]
    # A direction that only ever adds to the form is in no lowest point of it.
    useful = [n for n in range(len(tied)) if min(rest[n]) < 0 or rest[n, n] == 0]
    for size in range(1, len(useful) + 1):
        for face in map(list, combinations(useful, size)):
            checkpoint()
            weights = _stationary(rest[face][:, face])
            if weights is not None and min(weights) >= 0 >= weights @ rest[face][:, face] @ weights:
                return weights @ steps[free:][face]
    return None


def _stationary(form: Any) -> Any:
    """The one point, with weights that add up to 1, at which the form is level."""
    size = len(form)
    rows = [[*(fmpq(x.numerator, x.denominator) for x in line), -1] for line in form]
    try:
        solved = fmpq_mat([*rows, [1] * size + [0]]).solve(fmpq_mat([[0]] * size + [[1]]))
    except ZeroDivisionError:
        return None
    return np.array([as_fraction(x) for x in solved.entries()[:size]])
