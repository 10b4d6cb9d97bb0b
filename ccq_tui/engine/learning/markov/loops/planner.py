"""The model-based learner. It is given samples of play, and knows nothing else of the game."""

from math import ceil, prod
from typing import NamedTuple

import numpy as np

from ccq_tui.engine.core.arrays import Floats, Ints
from ccq_tui.engine.learning.markov.learners import Q_LEARNERS, Learner
from ccq_tui.engine.learning.markov.run import Learned
from ccq_tui.engine.markov.game import MAX_DISCOUNT
from ccq_tui.engine.markov.rules import Model
from ccq_tui.engine.markov.solver import StageSolver, constant_q
from ccq_tui.engine.markov.stage_rules import StageRule

# The share of the run at which each round begins, and whether it seeks out the least tried moves.
# The early rounds are short, as each can reach only a little further than the last.
_EXPLORING = 0.15
_ROUNDS = [
    *((_EXPLORING * (n / 20) ** 2, True) for n in range(20)),
    *((_EXPLORING + (1 - _EXPLORING) * n / 10, False) for n in range(11)),
]
_DAMPED_SWEEPS = 400
_REACH = 0.8  # the discount on the bonus for exploring


class Samples(NamedTuple):
    """Each thing that has happened, and how often. A target past the live states ended the game."""

    entry: Ints
    target: Ints
    reward: Floats
    times: Ints


class Planner:
    """Plays in rounds. Each begins by solving the game that the samples so far describe."""

    def __init__(
        self, shape: tuple[int, int, int], steps: int, discount: float, initial: float | Floats
    ) -> None:
        self._shape, self._discount = shape, discount
        self._initial = np.moveaxis(constant_q(shape, initial), 1, -1).reshape(-1, 2)
        self._horizon = 1 / (1 - discount) if discount <= MAX_DISCOUNT else shape[0] + 100
        self._rounds = {ceil(share * steps - 1e-6): explores for share, explores in _ROUNDS}
        self._novelty = StageSolver(StageRule.FRIEND, "", constant_q(shape))
        self.solver = StageSolver(StageRule.FOLLOW, "", constant_q(shape, initial))
        self.round_ends = 0

    def behaviour(self, samples: Samples, step: int) -> Floats:
        """The joint policy for the round that begins at this step."""
        self.round_ends = min((start for start in self._rounds if start > step), default=step)
        model, tries = self._counted(samples)
        if self._rounds[step]:
            return self._exploring(model, tries)
        rule = _rule(samples)
        self.solver = self.solver.resumed(rule.rule, rule.selection)
        self.solver.converge(model, self._discount, self._horizon, precision=1e-2, patience=3)
        return self._variance_weighted(model)

    def learned(self, samples: Samples) -> Learned:
        (model, _), rule = self._counted(samples), _rule(samples)
        solver = self.solver.resumed(rule.rule, rule.selection)
        settled = solver.converge(model, self._discount, self._horizon, 1e-5, patience=20)
        if not settled and rule.signalled:
            solver = self._averaged(solver, model)
        return Learned(solver.joint, solver.q, solver.tables.values, solver.rescues, rule.signalled)

    def _averaged(self, solver: StageSolver, model: Model) -> StageSolver:
        """Average the policies of damped value iteration, for a game in which it never settles.

        It stays near where two correlated equilibria tie, and there their average is one too.
        """
        blend = np.zeros_like(solver.joint)
        for sweep in range(_DAMPED_SWEEPS):
            before = solver.q.copy()
            solver.sweep(model, self._discount, 1, 0)
            solver.q[:] = before + (solver.q - before) * 10 / (20 + sweep)
            solver.tables.stale[:] = True
            if sweep >= _DAMPED_SWEEPS // 2:
                blend += solver.solve().joint
        following = StageSolver(StageRule.FOLLOW, "", solver.q, _weighted(blend))
        following.converge(model, self._discount, self._horizon, 1e-5, patience=20)
        return following

    def _counted(self, samples: Samples) -> tuple[Model, Floats]:
        """The game as it was seen, and the tries of each entry. An untried one pays `initial`."""
        tries = np.bincount(samples.entry, samples.times, prod(self._shape)).astype(float)
        untried = np.flatnonzero(tries == 0)
        entry = np.append(samples.entry, untried)
        target = np.append(samples.target, np.full(len(untried), self._shape[0]))
        chance = np.append(samples.times / tries[samples.entry], np.ones(len(untried)))
        reward = np.vstack([samples.reward, self._initial[untried]])
        order = np.argsort(entry, kind="stable")
        first = np.append(0, np.bincount(entry).cumsum())
        return Model(first, target[order], chance[order], reward[order]), tries

    def _exploring(self, model: Model, tries: Floats) -> Floats:
        """Both players make for what has been tried least, however many moves away it is."""
        # Anything might follow an untried move, so it is worth as much as novelty for ever.
        novelty = np.where(tries > 0, 1 / (1 + tries), 1 / (1 - _REACH))
        return _weighted(_bonus_values(self._novelty, model, novelty) ** 6)

    def _variance_weighted(self, model: Model) -> Floats:
        """The solution, with more weight on the moves that lead to its most uncertain results."""
        solver, live = self.solver, self._shape[0]
        ahead = np.vstack([solver.tables.values, [0, 0]])[np.minimum(model.target, live)]
        means = np.moveaxis(solver.q, 1, -1).reshape(-1, 2).repeat(np.diff(model.first), axis=0)
        errors = ((model.reward + self._discount * ahead - means) ** 2).sum(axis=1)
        noise = np.sqrt(np.add.reduceat(model.chance * errors, model.first[:-1]))
        following = StageSolver(StageRule.FOLLOW, "", constant_q(self._shape), solver.joint)
        return _weighted(solver.joint * (0.1 + _bonus_values(following, model, noise)) ** 3)


def _bonus_values(solver: StageSolver, model: Model, bonus: Floats) -> Floats:
    """The discounted bonus that each move leads to, as a share of the most in its state."""
    reward = np.column_stack([bonus, bonus]).repeat(np.diff(model.first), axis=0)
    solver.converge(model._replace(reward=reward), _REACH, 10, precision=1e-2, patience=1)
    return np.asarray(solver.q[:, 0] / (solver.q[:, 0].max(axis=(1, 2), keepdims=True) + 1e-300))


def _weighted(weights: Floats) -> Floats:
    return np.asarray(weights / weights.sum(axis=(1, 2), keepdims=True))


def _rule(samples: Samples) -> Learner:
    """Minimax if all that was seen is zero-sum, and otherwise the utilitarian signal."""
    largest, totals = abs(samples.reward).max(initial=0), abs(samples.reward.sum(axis=1))
    return Q_LEARNERS["foe-q" if totals.max(initial=0) <= 1e-9 * largest else "uce-q"]
