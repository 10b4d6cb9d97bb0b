"""A built-in learner's tables while it trains. It keeps both players', whichever seat it has."""

import numpy as np

from ccq_tui.engine.markov.game import MarkovGame
from ccq_tui.engine.markov.learners import QLearner
from ccq_tui.engine.markov.solver import StageSolver


class QTables:
    def __init__(self, learner: QLearner, game: MarkovGame, initial: float) -> None:
        live, self.rows, self.columns = game.shape
        q = np.broadcast_to(initial, (live, 2, self.rows, self.columns))
        self.learner, self.solver = learner, StageSolver(learner.rule, learner.selection, q)
        self.visits = np.zeros(self.solver.tables.q.shape, dtype=np.int32)

    def cell(self, player: int, a: int, b: int) -> int:
        """Where a player's table keeps a pair of actions."""
        return (a, b)[player] if self.learner.own_table else a * self.columns + b

    def solved(self) -> StageSolver:
        """A copy with every state solved, and an entry for every pair of actions."""
        q, kept = self.solver.q, self.solver.tables.q
        if self.learner.own_table:
            own = kept[:, 0, : self.rows, None], kept[:, 1, None, : self.columns]
            q = np.stack(np.broadcast_arrays(*own), axis=1)
        final = StageSolver(self.learner.rule, self.learner.selection, q)
        final.tables.bases[:] = self.solver.tables.bases
        return final.solve()
