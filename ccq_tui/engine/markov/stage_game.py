"""One state's Q tables as a typed game, for the exact solver."""

from fractions import Fraction

import numpy as np

from ccq_tui.engine.arrays import Floats
from ccq_tui.engine.markov.game import PLAYERS, MarkovGame
from ccq_tui.engine.markov.learners import Rule
from ccq_tui.engine.matrix.game import MatrixGame, product
from ccq_tui.engine.matrix.solution import Solution


def stage_game(game: MarkovGame, q: Floats, title: str) -> MatrixGame:
    """Rounded to five digits of the largest entry, which keeps the answers readable."""
    places = 4 - int(np.log10(max(abs(q).max(), 1e-9)))
    a, b = ([[round(Fraction(x), places) for x in line] for line in side] for side in q.tolist())
    rows, columns = game.actions
    return MatrixGame.of(a, b, rows=rows, columns=columns, players=PLAYERS, title=title)


def solve_exactly(rule: Rule, selection: str, q: Floats) -> tuple[Floats, Floats]:
    """A rule's values and joint policy."""
    solution = Solution(MatrixGame.of(*q.tolist()))
    if rule == Rule.FOE:
        a, b = solution.security
        values, joint = (a.level, b.level), product(a.mix, b.mix)
    elif rule == Rule.NASH:
        best = max(solution.nash, key=lambda nash: sum(nash.payoffs))
        values, joint = best.payoffs, best.joint
    else:
        values, joint = solution.correlated[selection].payoffs, solution.correlated[selection].joint
    return np.array(values, dtype=float), np.array(joint, dtype=float)
