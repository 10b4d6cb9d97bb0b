"""The arrays that the kernels work on, and what their rows mean."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ccq_tui.engine.core.arrays import Floats

Bases = NDArray[np.int16]

TOLERANCE = 1e-9  # on payoffs scaled to run from 0 to 1
JITTER = 1 + np.random.default_rng(0).random(1024)

# Rows of Scratch.vectors. Those from WORK on are each solver's own.
COST, VALUES, MIXES, WORK = range(4)
VECTORS = WORK + 6


class Stage(NamedTuple):
    """A stage rule and the size of its tables. `programmes` counts the LPs that it solves."""

    rule: int
    rows: int
    columns: int
    programmes: int


class Tables(NamedTuple):
    """`q[state, player, cell]`, and each state's solution, which is `stale` once q changes."""

    q: Floats
    values: Floats
    joint: Floats
    stale: NDArray[np.bool_]
    bases: Bases


class Scratch(NamedTuple):
    """`table[variable, row]` is a programme: row 0 sums the weights, and the rest are <= 0."""

    objectives: Floats
    scaled: Floats
    table: Floats
    square: Floats
    vectors: Floats
