"""A Q learner's tables while it trains. It keeps both players', whichever seat it has."""

import numpy as np

from ccq_tui.engine.agents.agent import independent
from ccq_tui.engine.learning.markov.kernel.climbing import POLICY
from ccq_tui.engine.learning.markov.learners import QLearner
from ccq_tui.engine.learning.markov.run import Learned
from ccq_tui.engine.markov.game import MarkovGame
from ccq_tui.engine.markov.solver import StageSolver


class QTables:
    def __init__(self, learner: QLearner, game: MarkovGame, initial: float) -> None:
        live, self.rows, self.columns = game.shape
        q = np.broadcast_to(initial, (live, 2, self.rows, self.columns))
        self.learner, self.solver = learner, StageSolver(learner.rule, learner.selection, q)
        self.visits = np.zeros(self.solver.tables.q.shape, dtype=np.int32)
        self.mixes = np.zeros((live if learner.climbs else 0, 2, 2, max(self.rows, self.columns)))
        for player, count in enumerate((self.rows, self.columns)):
            self.mixes[:, player, POLICY, :count] = 1 / count

    def cell(self, player: int, a: int, b: int) -> int:
        """Where a player's table keeps a pair of actions."""
        return (a, b)[player] if self.learner.own_table else a * self.columns + b

    def learned(self) -> Learned:
        """From a copy with every state solved, and an entry for every pair of actions."""
        learner, kept = self.learner, self.solver.tables.q
        final = self.solver.resumed(learner.rule, learner.selection)
        if learner.own_table:
            final.q[:, 0] = kept[:, 0, : self.rows, None]
            final.q[:, 1] = kept[:, 1, None, : self.columns]
        joint, rescues = final.solve().joint, final.rescues + self.solver.rescues
        if learner.climbs:
            policies = self.mixes[:, :, POLICY]
            joint = independent(policies[:, 0, : self.rows], policies[:, 1, : self.columns])
        return Learned(joint, final.q, final.tables.values, rescues, learner.signalled)
