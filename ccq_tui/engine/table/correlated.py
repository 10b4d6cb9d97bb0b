"""Correlated equilibria of a typed game: the four selections and the polytope's vertices."""

from dataclasses import dataclass, replace
from fractions import Fraction

import numpy as np

from ccq_tui.engine.core.arrays import Integers
from ccq_tui.engine.core.incentives import SELECTIONS, Objective, constraint_count, fill_gains
from ccq_tui.engine.core.lp.face import Face
from ccq_tui.engine.core.lp.programme import Basis, Line, Programme, dense, sparse
from ccq_tui.engine.table.checker import is_correlated
from ccq_tui.engine.table.dominance import Survivors
from ccq_tui.engine.table.game import Matrix, MatrixGame, Mix, Pair, marginals, product
from ccq_tui.engine.table.polytope import Cone


@dataclass(frozen=True)
class Selection:
    """One correlated equilibrium, picked by a rule. `unique` is false if a tie was broken."""

    joint: Matrix
    payoffs: Pair
    unique: bool
    is_equilibrium: bool


class CorrelatedSet:
    """All of a game's correlated equilibria. None uses a dominated strategy, so those are cut.

    In a `coarse` one, a player can only opt out before hearing the advice, so nothing can be cut.
    If only some strategies can be `advised`, the other survivors still count as deviations.
    """

    def __init__(
        self,
        game: MatrixGame,
        survivors: Survivors,
        advised: Survivors | None = None,
        coarse: bool = False,
    ) -> None:
        self.game = game
        rows, columns = survivors
        self.cells = [(i, j) for i in rows for j in columns]
        payoffs = game.integers[:, list(rows)][:, :, list(columns)]
        self.gains = _coarse_gains(payoffs) if coarse else _gains(payoffs)
        self.shift = 1 - payoffs.min()
        self.payoffs = payoffs.reshape(2, -1) + self.shift
        if advised:
            kept = [n for n, (i, j) in enumerate(self.cells) if i in advised[0] and j in advised[1]]
            places = {cell: place for place, cell in enumerate(kept)}
            self.gains = [{places[n]: x[n] for n in x if n in places} for x in self.gains]
            self.cells, self.payoffs = [self.cells[n] for n in kept], self.payoffs[:, kept]
        self.whole = Face.whole(Programme(self.gains, self.payoffs))
        self._found: dict[Objective, Selection] = {}

    @property
    def without_floor(self) -> Face:
        """The whole set, with the floor variable fixed at 0, for objectives that ignore it."""
        return replace(self.whole, fixed=frozenset([self.whole.basis.programme.floor]))

    def paid_at(self, basis: Basis) -> Pair:
        values, scale = basis.point
        weights = np.array([int(values[v]) for v in basis.support], dtype=object)
        totals = self.payoffs[:, basis.support] @ weights - self.shift * int(scale)
        row, column = (Fraction(x, int(scale) * self.game.denominator) for x in totals)
        return row, column

    def cost(self, objective: Objective) -> Integers:
        row, column, floor = objective
        return np.array([*(row * self.payoffs[0] + column * self.payoffs[1]), floor], dtype=object)

    def selection(self, name: str) -> Selection:
        found = [self.best(*objectives) for objectives in SELECTIONS[name]]
        if name == "libertarian":
            return self._libertarian(*found)
        return _republican(*found) if name == "republican" else found[0]

    def vertices(self) -> tuple[Matrix, ...]:
        """The vertices of the CE polytope. Past a few cells, they are too many to list."""
        rays = Cone(dense(self.gains, len(self.cells))).rays().tolist()
        mixes = [tuple(Fraction(weight, sum(ray)) for weight in ray) for ray in rays]
        mixes.sort(key=lambda mix: (mix.count(Fraction()), mix), reverse=True)
        return tuple(map(self._joint, mixes))

    def best(self, objective: Objective, tie_break: Objective) -> Selection:
        if self.game.constant_sum:  # All pay the value, so every rule comes down to the same tie.
            objective, tie_break = SELECTIONS["utilitarian"][0]
        if objective not in self._found:
            face = self.whole.maximise(self.cost(objective))
            if not (unique := face.is_point()):
                face = face.maximise(self.cost(tie_break)).first_point()
            joint = self._joint(face.weights())
            self._found[objective] = Selection(joint, self.game.expected(joint), unique, True)
        return self._found[objective]

    def _libertarian(self, row: Selection, column: Selection) -> Selection:
        joint = product(marginals(row.joint)[0], marginals(column.joint)[1])
        unique = row.unique and column.unique
        return Selection(joint, self.game.expected(joint), unique, is_correlated(self.game, joint))

    def _joint(self, weights: Mix) -> Matrix:
        joint = np.full(self.game.shape, Fraction())
        joint[tuple(zip(*self.cells))] = weights
        return tuple(map(tuple, joint.tolist()))


def _gains(payoffs: Integers) -> list[Line]:
    """A row for each incentive constraint, and a column for each cell."""
    (_, rows, columns), gains = payoffs.shape, dict[tuple[int, int], int]()
    fill_gains(payoffs.reshape(2, -1), rows, columns, gains)
    lines = [Line() for _ in range(constraint_count(rows, columns))]
    for (cell, constraint), gain in gains.items():
        if gain:
            lines[constraint][cell] = gain
    return lines


def _coarse_gains(payoffs: Integers) -> list[Line]:
    """A row for each strategy that a player might play whatever the advice."""
    a, b = payoffs
    gains = [*(line - a for line in a), *(line[:, None] - b for line in b.T)]
    return sparse(np.array(gains).reshape(len(gains), -1))


def _republican(row: Selection, column: Selection) -> Selection:
    if row.payoffs[0] != column.payoffs[1]:
        return row if row.payoffs[0] > column.payoffs[1] else column
    best = max(row, column, key=lambda selection: sum(selection.payoffs))
    unique = row.unique and column.unique and row.joint == column.joint
    return replace(best, unique=unique)
