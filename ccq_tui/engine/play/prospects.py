"""The chance of winning a soccer match, from any point in it."""

from itertools import product

import numpy as np

from ccq_tui.engine.agents.agent import Agent, joint_policy
from ccq_tui.engine.core.arrays import Floats
from ccq_tui.engine.core.cancel import checkpoint
from ccq_tui.engine.markov.game import MarkovGame
from ccq_tui.engine.play.markov_match import Match

_SETTLED = 1e-10


def by_moves_left(game: MarkovGame, gains: Floats, chances: Floats, clock: int) -> list[Floats]:
    """Undiscounted values with 0, 1, 2... moves left, until they settle.

    `chances[state, a, b]` is how the moves fall. If it is B's mix alone, as [state, 1, b], or A's,
    as [state, a, 1], the other plays its best reply.
    """
    found = [np.zeros(game.shape[0])]
    given = tuple(axis for axis in (1, 2) if chances.shape[axis] > 1)
    while len(found) <= clock and (len(found) < 2 or abs(found[-1] - found[-2]).max() > _SETTLED):
        checkpoint()
        worth = (game.backed_up(gains, found[-1]) * chances).sum(axis=given, keepdims=True)
        found.append(worth.max(axis=(1, 2)))
    return found


class Prospects:
    """A person is taken to play as the `stand_in` does."""

    def __init__(self, match: Match, stand_in: Agent) -> None:
        assert match.goals
        game = match.game
        joint = joint_policy(*(agent or stand_in for agent in match.agents))
        self._scores = [
            by_moves_left(game, np.sign(game.model.reward[:, seat]).clip(0), joint, match.limit)
            for seat in (0, 1)
        ]
        # By the goals that A has, those that B has, and who has the ball at kick-off.
        self._wins = wins = np.zeros((match.goals + 1, match.goals + 1, 2, 2))
        wins[-1, :, :, 0] = wins[:, -1, :, 1] = 1
        first = np.array([self._scoring(match.kick_off(ball), match.limit) for ball in (0, 1)])
        drawn = 1 - first.sum(axis=1, keepdims=True)
        for a, b in product(reversed(range(match.goals)), repeat=2):
            decided = first[:, :1] * wins[a + 1, b, ::-1] + first[:, 1:] * wins[a, b + 1, ::-1]
            # After a drawn game the other side kicks off, at the same score.
            if (ever := 1 - drawn.prod()) > 1e-9:
                wins[a, b] = (decided + drawn * decided[::-1]) / ever

    def _scoring(self, state: int, left: int) -> Floats:
        """Each side's chance of being the one to score in this game."""
        return np.array([values[min(left, len(values) - 1)][state] for values in self._scores])

    def after(self, match: Match, count: int) -> tuple[float, float]:
        """Each side's chance, once so many of the moves have been made."""
        a, b, drawn = match.moves[count - 1].tally if count else (0, 0, 0)
        if max(a, b) == match.goals:
            return float(a > b), float(b > a)
        then = match.until(count)
        first, second = self._scoring(then.state, then.moves_left)
        wins = self._wins[:, :, (match.first_ball + a + b + drawn + 1) % 2]
        chances = (
            first * wins[a + 1, b] + second * wins[a, b + 1] + (1 - first - second) * wins[a, b]
        )
        for_a, for_b = chances.clip(0, 1).tolist()
        return for_a, for_b
