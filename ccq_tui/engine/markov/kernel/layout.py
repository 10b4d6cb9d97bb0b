"""The arrays that the kernels work on, and what their rows mean."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ccq_tui.engine.core.arrays import Floats, Ints

Bases = NDArray[np.int16]

TOLERANCE = 1e-9  # on payoffs scaled to run from 0 to 1
JITTER = 1 + np.random.default_rng(0).random(1024)

# Rows of Scratch.vectors.
COST, VALUES, LOSSES, VALUE_SHIFTS, LOSS_SHIFTS, COLUMN, ROW, SOLUTION, MIXES = range(9)
# Rows of a basis. A size of 0 asks for a cold start.
SIZE, SUPPORT, ACTIVE = range(3)
# Progress.clock. The state, and the actions already chosen there, are -1 until they are drawn.
STEP, STATE, NEXT_A, NEXT_B, MOVES, UPDATES = range(6)
ALPHA, EPSILON, DELTA = range(3)  # Habits.rates
WHEN, CHANGE, VALUE = range(3)  # columns of Progress.updates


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


class Habits(NamedTuple):
    """How one learner moves and updates. `signal` is the purpose of its referee's draw."""

    own_table: bool
    on_policy: bool
    climbs: bool
    by_visits: bool
    signal: int
    epsilon_decay: float
    rates: Floats
    visits: NDArray[np.int32]
    mixes: Floats  # for `climb`, by state and player


class Side(NamedTuple):
    """One learner, with all that it works on."""

    habits: Habits
    stage: Stage
    tables: Tables
    scratch: Scratch


class Plan(NamedTuple):
    """The fixed parts of a training run. `opponent` is the seat that follows `fixed`, or -1."""

    key: np.uint64
    discount: float
    alpha_decay: float
    rows: int
    columns: int
    opponent: int
    restart_after: int
    tracked_state: int
    tracked_cell: int


class LoopState(NamedTuple):
    """All else that a run needs in order to go on exactly where it stopped."""

    clock: Ints
    starts: Floats  # cumulative chance of restarting in each state
    fixed: Floats
    seen: Ints  # how often each of the model's outcomes has happened
    updates: Floats  # those of the tracked entry, since the caller last took them
