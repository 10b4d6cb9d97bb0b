"""Slow, plain answers that share no code with the product."""

from fractions import Fraction
from itertools import combinations, product

import numpy as np
from scipy.optimize import linprog


def solve_linear(rows):
    """Gaussian elimination on an augmented square system, or None if it is singular."""
    rows = [list(map(Fraction, row)) for row in rows]
    for i in range(len(rows)):
        pivot = next((r for r in range(i, len(rows)) if rows[r][i]), None)
        if pivot is None:
            return None
        rows[i], rows[pivot] = rows[pivot], rows[i]
        rows[i] = [x / rows[i][i] for x in rows[i]]
        rows = [
            r if k == i else [x - r[i] * y for x, y in zip(r, rows[i])] for k, r in enumerate(rows)
        ]
    return tuple(row[-1] for row in rows)


def vertices(limits, total):
    """Of {x : limits @ x <= 0, total @ x = 1}, by trying every set of tight rows."""
    found = set()
    for tight in combinations(limits, len(total) - 1):
        x = solve_linear([[*row, 0] for row in tight] + [[*total, 1]])
        if x and all(sum(a * b for a, b in zip(row, x)) <= 0 for row in limits):
            found.add(x)
    return found


def extreme_nash(a, b):
    def mixes(replies):
        size = len(replies[0])
        signs = [[-int(i == k) for k in range(size)] + [0] for i in range(size)]
        return [x[:-1] for x in vertices(signs + [[*r, -1] for r in replies], [1] * size + [0])]

    a, b = np.array(a, dtype=object), np.array(b, dtype=object)
    return {
        (x, y)
        for x, y in product(mixes(b.T.tolist()), mixes(a.tolist()))
        if x @ a @ y == max(a @ y) and x @ b @ y == max(x @ b)
    }


def gains(a, b):
    """A row for each recommendation and deviation. A CE p has gains @ p <= 0."""
    a, b, rows = np.asarray(a), np.asarray(b), []
    for told, other in np.ndindex(len(a), len(a)):
        rows.append(np.zeros_like(a))
        rows[-1][told] = a[other] - a[told]
    for told, other in np.ndindex(len(b.T), len(b.T)):
        rows.append(np.zeros_like(b))
        rows[-1][:, told] = b[:, other] - b[:, told]
    return np.array(rows).reshape(len(rows), -1)


def best_floor(limits, objectives, slack=0.0):
    """By HiGHS: the largest t that a distribution within the limits gives every objective."""
    objectives = np.array(objectives, dtype=float).reshape(len(objectives), -1)
    size = objectives.shape[1]
    limits = np.array(limits, dtype=float).reshape(-1, size)
    result = linprog(
        np.r_[np.zeros(size), -1],
        A_ub=np.r_[
            np.c_[limits, np.zeros(len(limits))], np.c_[-objectives, np.ones(len(objectives))]
        ],
        b_ub=np.r_[np.full(len(limits), slack), np.zeros(len(objectives))],
        A_eq=[np.r_[np.ones(size), 0]],
        b_eq=[1],
        bounds=[(0, None)] * size + [(None, None)],
        options={"primal_feasibility_tolerance": 1e-10, "dual_feasibility_tolerance": 1e-10},
    )
    assert result.success
    return -result.fun


def dense_bandits(endings, epsilons, games, runs):
    """The paper's algorithm, over all 2^n strategies. Returns each run's take-first shares."""
    rng, turns = np.random.default_rng(0), len(endings) // 2
    q, plays = np.zeros((2, runs, 2, 2**turns))
    shares = np.zeros((runs, 2, len(epsilons)))
    # A strategy's bits, from the highest, say whether it takes in each turn.
    first_take = np.array([turns - pick.bit_length() for pick in range(2**turns)])
    for batch, epsilon in enumerate(epsilons):
        for _ in range(games):
            allowed = (rng.random((runs, 2, 1)) < epsilon) | (q == q.max(axis=2, keepdims=True))
            picks = (rng.random(q.shape) * allowed).argmax(axis=2)
            first, played = first_take[picks], (*np.indices(picks.shape), picks)
            paid = endings[np.minimum(2 * first[:, 0], 2 * first[:, 1] + 1)]
            plays[played] += 1
            q[played] += (paid - q[played]) / plays[played]
            shares[:, :, batch] += (first == 0) / games
    return shares
