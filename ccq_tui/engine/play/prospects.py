"""The chance of winning a soccer match, from any point in it."""

from itertools import product

import numpy as np

from ccq_tui.engine.agents.agent import Agent, joint_policy
from ccq_tui.engine.core.arrays import Floats
from ccq_tui.engine.play.kinds.markov_rules import MarkovSeries, MarkovState, rules_of


class Prospects:
    """A person is taken to play as the `stand_in` does, and an agent as it does at first."""

    def __init__(self, series: MarkovSeries, stand_in: Agent) -> None:
        self._rules = rules = rules_of(series)
        assert rules.goals
        game, joint = rules.game, joint_policy(*(x or stand_in for x in series.policies))

        def played(tables: Floats) -> Floats:
            return np.asarray((tables * joint).sum(axis=(1, 2)))

        self._scores = [
            game.by_moves_left(np.sign(game.model.reward[:, seat]).clip(0), played, rules.limit)
            for seat in (0, 1)
        ]
        # By the goals that A has, those that B has, and who has the ball at kick-off.
        self._wins = wins = np.zeros((rules.goals + 1, rules.goals + 1, 2, 2))
        wins[-1, :, :, 0] = wins[:, -1, :, 1] = 1
        first = np.array([self._scoring(rules.kick_off(ball), rules.limit) for ball in (0, 1)])
        drawn = 1 - first.sum(axis=1, keepdims=True)
        for a, b in product(reversed(range(rules.goals)), repeat=2):
            decided = first[:, :1] * wins[a + 1, b, ::-1] + first[:, 1:] * wins[a, b + 1, ::-1]
            # After a drawn game the other side kicks off, at the same score.
            if (ever := 1 - drawn.prod()) > 1e-9:
                wins[a, b] = (decided + drawn * decided[::-1]) / ever

    def _scoring(self, state: int, left: int) -> Floats:
        """Each side's chance of being the one to score in this game."""
        return np.array([values[min(left, len(values) - 1)][state] for values in self._scores])

    def at(self, state: MarkovState) -> tuple[float, float]:
        """Each side's chance, from a state in which a move is to be made."""
        rules, (a, b, drawn) = self._rules, state.tally
        if rules.is_won(state):
            return float(a > b), float(b > a)
        first, second = self._scoring(state.at, rules.limit - state.number)
        wins = self._wins[:, :, (rules.first_ball + a + b + drawn + 1) % 2]
        chances = (
            first * wins[a + 1, b] + second * wins[a, b + 1] + (1 - first - second) * wins[a, b]
        )
        for_a, for_b = chances.clip(0, 1).tolist()
        return for_a, for_b
