"""One state's Q tables as a typed game, for the exact solver."""

from fractions import Fraction
from math import lcm

import numpy as np

from ccq_tui.engine.arrays import Floats
from ccq_tui.engine.markov.game import PLAYERS, MarkovGame
from ccq_tui.engine.markov.learners import Rule
from ccq_tui.engine.matrix.game import MatrixGame
from ccq_tui.engine.matrix.security import maximin
from ccq_tui.engine.matrix.solution import Solution


def stage_game(game: MarkovGame, q: Floats, title: str) -> MatrixGame:
    """Rounded to five digits of the largest entry, which keeps the answers readable."""
    places = 4 - int(np.log10(max(abs(q).max(), 1e-9)))
    a, b = ([[round(Fraction(x), places) for x in line] for line in side] for side in q.tolist())
    rows, columns = map(game.action_names, (0, 1))
    return MatrixGame.of(a, b, rows=rows, columns=columns, players=PLAYERS, title=title)


def solve_exactly(rule: Rule, selection: str, q: Floats) -> tuple[Floats, Floats]:
    """A rule's values and joint policy."""
    if rule == Rule.FOE:  # Its tables may be larger than a typed game can be.
        (level_a, a), (level_b, b) = _guarantee(q[0]), _guarantee(q[1].T)
        return np.array([level_a, level_b]), np.outer(a, b)
    solution = Solution(MatrixGame.of(*q.tolist()))
    if rule == Rule.NASH:
        best = max(solution.nash, key=lambda nash: sum(nash.payoffs))
        values, joint = best.payoffs, best.joint
    else:
        values, joint = solution.correlated[selection].payoffs, solution.correlated[selection].joint
    return np.array(values, dtype=float), np.array(joint, dtype=float)


def _guarantee(payoffs: Floats) -> tuple[float, Floats]:
    """The maximin level and mix of the player who picks the row."""
    exact = [[Fraction(repr(x)) for x in line] for line in payoffs.tolist()]
    scale = lcm(*(x.denominator for line in exact for x in line))
    best = maximin(np.array([[int(x * scale) for x in line] for line in exact], dtype=object))
    return float(best.level / scale), np.array(best.mix, dtype=float)
