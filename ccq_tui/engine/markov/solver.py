"""A stage rule at work on every state's Q tables: the Python side of the kernels."""

import numpy as np

from ccq_tui.engine.core.arrays import Floats
from ccq_tui.engine.core.cancel import checkpoint
from ccq_tui.engine.core.incentives import SELECTIONS, constraint_count
from ccq_tui.engine.markov.kernel.layout import VECTORS, Scratch, Stage, Tables
from ccq_tui.engine.markov.rules import Model
from ccq_tui.engine.markov.stage_rules import StageRule
lazy from ccq_tui.engine.markov.kernel.stage import iterate
lazy from ccq_tui.engine.markov.stage_game import solve_exactly

TIE_BREAK = 1e-6  # the weight of a selection's second objective
_NO_MODEL = Model(np.zeros(1, np.int64), np.zeros(0, np.int64), np.zeros(0), np.zeros((0, 2)))


class StageSolver:
    """`q` has the shape (states, 2, A's actions, B's actions), and is copied."""

    def __init__(
        self, rule: StageRule, selection: str, q: Floats, joint: Floats | None = None
    ) -> None:
        states, _, rows, columns = self.shape = q.shape
        cells, self.selection = rows * columns, selection
        objectives = np.array(SELECTIONS.get(selection, np.zeros((0, 2, 3))), dtype=float)
        objectives = objectives[:, 0] + TIE_BREAK * objectives[:, 1]
        if selection == "utilitarian":
            # Ties keep the last solution, which spares the floor and most of the pivots.
            objectives[:, 2] = 0
        table = _programme_table(rule, rows, columns, floor=bool(objectives[:, 2].any()))
        size = min(table.shape)
        self.stage = Stage(int(rule), rows, columns, len(objectives))
        square, vectors = np.zeros((size, size)), np.zeros((VECTORS, sum(table.shape)))
        self.scratch = Scratch(objectives, np.zeros((2, cells)), table, square, vectors)
        self.tables = Tables(
            np.array(q, dtype=float, order="C").reshape(states, 2, cells),
            np.zeros((states, 2)),
            np.zeros((states, cells)) if joint is None else joint.reshape(states, cells).copy(),
            np.ones(states, dtype=bool),
            np.zeros((states, 2, 3, size), dtype=np.int16),
        )
        self.rescues = 0

    @property
    def q(self) -> Floats:
        return self.tables.q.reshape(self.shape)

    @property
    def joint(self) -> Floats:
        return self.tables.joint.reshape(self.shape[0], *self.shape[2:])

    def solve(self) -> StageSolver:
        """Solve every state's tables as they stand."""
        self.sweep(_NO_MODEL, 0.0, 0, 0.0)
        return self

    def solve_state(self, state: int) -> None:
        """Solve one state if it is stale, and leave the others for when they are needed."""
        if (stale := self.tables.stale)[state]:
            others = stale.copy()
            stale[:], stale[state], others[state] = False, True, False
            self.solve()
            stale[:] = others

    def converge(
        self,
        model: Model,
        discount: float,
        horizon: float,
        precision: float = 1e-8,
        patience: int = 100,
    ) -> bool:
        """Value iteration, for up to `patience` horizons. A general-sum game may never settle."""
        rounding = 1e-14 * float(abs(model.reward).max())
        batch = min(1 + 1_000_000 // len(model.target), int(min(patience, 5) * horizon))
        for _ in range(0, int(patience * horizon), batch):
            # Relative to the values, which one large penalty that nobody pays does not change.
            tolerance = rounding + precision / horizon * float(abs(self.tables.values).max())
            if self.sweep(model, discount, batch, tolerance) <= tolerance:
                return True
        return False

    def resumed(self, rule: StageRule, selection: str) -> StageSolver:
        """A copy that goes on from these tables, and leaves them as they are."""
        solver = StageSolver(rule, selection, self.q)
        if (rule, selection) == (self.stage.rule, self.selection):
            solver.tables.bases[:] = self.tables.bases
        return solver

    def sweep(self, model: Model, discount: float, sweeps: int, tolerance: float) -> float:
        """Back up and solve so many times, or until Q stays. Returns its last change."""
        checkpoint()
        tolerance = float(tolerance)  # An int would compile the kernel a second time.
        arguments = model, self.stage, self.tables, self.scratch, float(discount)
        change, failed = iterate(*arguments, sweeps, tolerance)
        while failed >= 0:
            checkpoint()
            self.rescue(failed)
            _, failed = iterate(*arguments, 0, tolerance)
        return change

    def rescue(self, state: int) -> None:
        """Solve in exact arithmetic a state that floating point could not."""
        solved = solve_exactly(StageRule(self.stage.rule), self.selection, self.q[state])
        self.tables.values[state], self.joint[state] = solved
        self.tables.stale[state] = False
        self.rescues += 1


def constant_q(shape: tuple[int, int, int], value: float | Floats = 0.0) -> Floats:
    """Tables to start from, for a game of this shape."""
    return np.broadcast_to(value, (shape[0], 2, *shape[1:]))


def _programme_table(rule: StageRule, rows: int, columns: int, floor: bool) -> Floats:
    if rule == StageRule.FOE:
        return np.zeros((max(rows, columns) + 1,) * 2)
    if rule == StageRule.NASH:
        return np.zeros((rows + columns, rows + columns + 1))
    if rule not in (StageRule.CORRELATED, StageRule.LIBERTARIAN):
        return np.zeros((1, 1))
    table = np.zeros((rows * columns + floor, 1 + constraint_count(rows, columns) + 2 * floor))
    table[: rows * columns, 0] = 1
    return table
