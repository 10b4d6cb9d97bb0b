"""Random games for the views to describe."""

from fractions import Fraction as F

import numpy as np
from hypothesis import strategies as st

from ccq_tui import Centipede, MatrixGame

PLAYERS = "Ann", "Bob"
NAMES = (
    ("Up", "Down", "Mid", "Top", "Low", "Far"),
    ("Left", "Right", "Near", "East", "West", "Away"),
)
seeds = st.integers(0, 10**6)


def named(a, b):
    rows, columns = NAMES[0][: len(a)], NAMES[1][: len(a[0])]
    return MatrixGame.of(a, b, rows=rows, columns=columns, players=PLAYERS)


def games(least=1, most=4):
    """Half of them have many ties. Drawn from a seed, as Hypothesis would favour zeros."""

    def build(seed):
        rng = np.random.default_rng(seed)
        shape, top = rng.integers(least, most + 1, 2), rng.choice([1, 2, 6, 9])
        return named(*rng.integers(-top, top + 1, (2, *shape)) * F(1, int(rng.integers(1, 3))))

    return seeds.map(build)


def own_payoffs(game, player):
    """With the player's own strategies as the rows."""
    table = np.array(game.payoffs[player], dtype=object)
    return table.T if player else table


def random_joint(game, seed):
    rng = np.random.default_rng(seed)
    weights = rng.integers(0, 3, game.shape)
    weights.flat[rng.integers(weights.size)] += 1
    return tuple(tuple(F(int(x), int(weights.sum())) for x in row) for row in weights)


def centipedes(most=4):
    def build(seed):
        rng = np.random.default_rng(seed)
        turns, top = rng.integers(1, most + 1), rng.choice([3, 40])
        return Centipede.custom((rng.integers(-1, top, (2 * turns + 1, 2)) / 2).tolist())

    return seeds.map(build)
