"""Learners as public replications write them: a Python loop over NumPy tables, and one LP a step.

They are given every easy advantage: precomputed transitions, Python's own random numbers,
vectorised constraints, and GLPK with its messages off.
"""

import random

import numpy as np
from cvxopt import glpk, matrix

from ccq_tui.engine.core.arrays import Floats
from ccq_tui.engine.markov.game import MarkovGame

_QUIET = {"msg_lev": "GLP_MSG_OFF", "it_lim": 500}


def _maximise(gain: Floats, limits: Floats, total: Floats) -> Floats | None:
    """Maximise gain @ x with limits @ x <= 0 and total @ x = 1. None if GLPK gives up."""
    zeros = matrix(0.0, (len(limits), 1))
    status, x, *_ = glpk.lp(
        matrix(-gain), matrix(limits), zeros, matrix(total[None]), matrix(1.0), options=_QUIET
    )
    return np.array(x).ravel() if status == "optimal" else None


def foe_values(q: Floats) -> tuple[float, float] | None:
    rows, columns = q[0].shape
    limits = np.zeros((columns + rows, rows + 1))
    limits[:columns, :rows], limits[:columns, rows] = -q[0].T, 1
    limits[columns:, :rows] = -np.eye(rows)
    value = np.eye(rows + 1)[rows]
    x = _maximise(value, limits, 1 - value)
    return None if x is None else (x[-1], -x[-1])


def utilitarian_values(q: Floats) -> tuple[float, float] | None:
    a, b = q
    rows, columns = a.shape
    for_a, for_b = (
        np.zeros((rows, rows, rows, columns)),
        np.zeros((columns, columns, rows, columns)),
    )
    for_a[np.arange(rows), :, np.arange(rows)] = a[None] - a[:, None]
    for_b[np.arange(columns), :, :, np.arange(columns)] = b.T[None] - b.T[:, None]
    gains = [g[~np.eye(len(g), dtype=bool)].reshape(-1, a.size) for g in (for_a, for_b)]
    x = _maximise((a + b).ravel(), np.vstack([*gains, -np.eye(a.size)]), np.ones(a.size))
    return None if x is None else (x @ a.ravel(), x @ b.ravel())


def friend_values(q: Floats) -> tuple[float, float]:
    return q[0].max(), q[1].max()


def train(game: MarkovGame, learner: str, steps: int, seed: int = 0) -> Floats:
    """Run `q`, `friend-q`, `foe-q` or `uce-q` on the paper's schedule, and return the tables."""
    live, rows, columns = game.shape
    first, target, chance, reward = (part.tolist() for part in game.model)
    rule = {"friend-q": friend_values, "foe-q": foe_values, "uce-q": utilitarian_values}
    solve = rule.get(learner, friend_values)
    q = np.zeros((live, 2, rows) if learner == "q" else (live, 2, rows, columns))
    known = [(0.0, 0.0)] * live
    rng, state, rate, decay = random.Random(seed), game.home, 1.0, 0.001 ** (1 / steps)
    for _ in range(steps):
        a, b = rng.randrange(rows), rng.randrange(columns)
        if learner == "q":
            a = a if rng.random() < rate else int(q[state, 0].argmax())
            b = b if rng.random() < rate else int(q[state, 1].argmax())
        outcome, draw = first[(state * rows + a) * columns + b], rng.random()
        while draw >= chance[outcome]:
            draw, outcome = draw - chance[outcome], outcome + 1
        following = target[outcome]
        # The LP is solved for the state just reached, which after a goal is the start.
        reached = following if following < live else game.home
        known[reached] = solve(q[reached]) or known[reached]
        values = known[following] if following < live else (0.0, 0.0)
        for player, own in enumerate((a, b)):
            entry = (state, player, own) if learner == "q" else (state, player, a, b)
            q[entry] += rate * (reward[outcome][player] + game.discount * values[player] - q[entry])
        state, rate = reached, rate * decay
    return q
