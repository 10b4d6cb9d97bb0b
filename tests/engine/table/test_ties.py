"""Which answer is given where several are equally good, and which cells are efficient."""

from fractions import Fraction as F

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ccq_tui import solve
from tests import oracles


def tied_game(seed, largest):
    rng = np.random.default_rng(seed)
    return rng.integers(0, 3, (2, *rng.integers(1, largest + 1, 2)))


@pytest.mark.parametrize(
    ("table", "payoffs"),
    [("5,1 0,0; 0,0 3,5", (3, 5)), ("5,3 0,0; 0,0 1,5", (5, 3)), ("3,5 0,0; 0,0 5,3", (5, 3))],
)
def test_a_republican_tie_goes_to_the_larger_total_and_then_the_row_player(table, payoffs):
    chosen = solve(table).correlated["republican"]
    assert chosen.payoffs == payoffs and chosen.is_equilibrium and not chosen.unique


@given(st.integers(0, 10**6))
def test_selections_break_ties_as_documented(seed):
    a, b = tied_game(seed, 3)
    solution = solve(a, b)
    corners = [(np.ravel(v), (v * a).sum(), (v * b).sum()) for v in solution.vertices]

    def best(key):
        """Remaining ties go to the most weight on the earliest cells."""
        joint, *_ = max(corners, key=lambda c: (key(*c[1:]), tuple(c[0])))
        tied = sum(key(x, y)[0] == max(key(*c[1:]) for c in corners)[0] for _, x, y in corners)
        return joint.reshape(a.shape), tied == 1

    republican, libertarian = (solution.correlated[x] for x in ("republican", "libertarian"))
    joint, unique = best(lambda x, y: (max(x, y), x + y, x))
    assert np.array_equal(republican.joint, joint) and republican.unique == unique
    ours, theirs = best(lambda x, y: (x, x + y)), best(lambda x, y: (y, x + y))
    assert np.array_equal(libertarian.joint, np.outer(ours[0].sum(axis=1), theirs[0].sum(axis=0)))
    assert libertarian.unique == (ours[1] and theirs[1])
    fairest = solution.correlated["utilitarian"].payoffs
    assert all(min(x, y) <= min(fairest) for _, x, y in corners if x + y == sum(fairest))


@given(st.integers(0, 10**6))
def test_the_pareto_cells_are_those_that_no_other_improves_on(seed):
    a, b = tied_game(seed, 5)
    efficient = [
        cell
        for cell in np.ndindex(a.shape)
        if not ((a >= a[cell]) & (b >= b[cell]) & (a + b > a[cell] + b[cell])).any()
    ]
    assert list(solve(a, b).pareto) == efficient


@given(st.integers(0, 10**6), st.integers(1, 3))
def test_deviations_are_every_profitable_one_with_the_largest_first(seed, denominator):
    a, b = tied_game(seed, 3) * F(1, denominator)
    weights = np.random.default_rng(seed).integers(1, 4, a.shape)
    joint = weights * F(1, int(weights.sum()))
    told = [*np.repeat(joint.sum(axis=1), len(a)), *np.repeat(joint.sum(axis=0), len(a.T))]
    gains = oracles.gains(a, b) @ joint.ravel() / told
    found = [incentive.gain for incentive in solve(a, b).deviations(joint)]
    assert found == sorted(gains[gains > 0], reverse=True)
