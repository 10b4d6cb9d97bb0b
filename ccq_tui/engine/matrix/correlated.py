"""Correlated equilibria of a typed game: the four selections and the polytope's vertices."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cache

import numpy as np

from ccq_tui.engine.incentives import SELECTIONS, Objective
from ccq_tui.engine.matrix.checker import gain_table, is_correlated
from ccq_tui.engine.matrix.dominance import Survivors
from ccq_tui.engine.matrix.exact_lp.basis import Programme
from ccq_tui.engine.matrix.exact_lp.face import Face
from ccq_tui.engine.matrix.game import Integers, Matrix, MatrixGame, Mix, Pair, marginals, product
from ccq_tui.engine.matrix.polytope import Cone

MAX_VERTEX_CELLS = 10


@dataclass(frozen=True)
class Selection:
    """`unique` is false where a tie had to be broken."""

    joint: Matrix
    payoffs: Pair
    unique: bool
    is_equilibrium: bool


class CorrelatedSet:
    """All of a game's correlated equilibria. None uses a dominated strategy, so those are cut."""

    def __init__(self, game: MatrixGame, survivors: Survivors) -> None:
        self.game = game
        rows, columns = survivors
        self.cells = [(i, j) for i in rows for j in columns]
        payoffs = game.integers()[:, list(rows)][:, :, list(columns)]
        self.gains = gain_table(payoffs).T
        self.shift = 1 - payoffs.min()
        self.payoffs = payoffs.reshape(2, -1) + self.shift
        self.whole = Face.whole(Programme(self.gains, self.payoffs))

    def cost(self, objective: Objective) -> Integers:
        row, column, floor = objective
        return np.array([*(row * self.payoffs[0] + column * self.payoffs[1]), floor], dtype=object)

    def selections(self) -> dict[str, Selection]:
        best = cache(self._best)
        found = {
            name: [best(*objectives) for objectives in programmes]
            for name, programmes in SELECTIONS.items()
        }
        return {
            "utilitarian": found["utilitarian"][0],
            "egalitarian": found["egalitarian"][0],
            "republican": _republican(*found["republican"]),
            "libertarian": self._libertarian(*found["libertarian"]),
        }

    def vertices(self) -> tuple[Matrix, ...] | None:
        """None where there would be too many to list."""
        if len(self.cells) > MAX_VERTEX_CELLS:
            return None
        rays = Cone(self.gains).rays().tolist()
        mixes = [tuple(Fraction(weight, sum(ray)) for weight in ray) for ray in rays]
        mixes.sort(key=lambda mix: (mix.count(Fraction()), mix), reverse=True)
        return tuple(map(self._joint, mixes))

    def _best(self, objective: Objective, tie_break: Objective) -> Selection:
        face = self.whole.maximise(self.cost(objective))
        if not (unique := face.is_point()):
            face = face.maximise(self.cost(tie_break)).first_point()
        joint = self._joint(face.weights())
        return Selection(joint, self.game.expected(joint), unique, is_equilibrium=True)

    def _libertarian(self, row: Selection, column: Selection) -> Selection:
        joint = product(marginals(row.joint)[0], marginals(column.joint)[1])
        unique = row.unique and column.unique
        return Selection(joint, self.game.expected(joint), unique, is_correlated(self.game, joint))

    def _joint(self, weights: Mix) -> Matrix:
        placed, zero = dict(zip(self.cells, weights)), Fraction()
        rows, columns = self.game.shape
        return tuple(tuple(placed.get((i, j), zero) for j in range(columns)) for i in range(rows))


def _republican(row: Selection, column: Selection) -> Selection:
    if row.payoffs[0] != column.payoffs[1]:
        return row if row.payoffs[0] > column.payoffs[1] else column
    best = max(row, column, key=lambda selection: sum(selection.payoffs))
    unique = row.unique and column.unique and row.joint == column.joint
    return Selection(best.joint, best.payoffs, unique, is_equilibrium=True)
