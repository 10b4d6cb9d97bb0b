"""One state's Q tables as a typed game, for the exact solver."""

from fractions import Fraction

import numpy as np

from ccq_tui.engine.core.arrays import Floats
from ccq_tui.engine.markov.game import PLAYERS, MarkovGame
from ccq_tui.engine.markov.stage_rules import StageRule
from ccq_tui.engine.table.game import MatrixGame
from ccq_tui.engine.table.security import security_levels
from ccq_tui.engine.table.solution import Solution


def stage_game(game: MarkovGame, q: Floats, title: str) -> MatrixGame:
    """Rounded to five digits of the largest entry, which keeps the answers readable."""
    places = 4 - int(np.log10(max(abs(q).max(), 1e-9)))
    a, b = ([[round(Fraction(x), places) for x in line] for line in side] for side in q.tolist())
    rows, columns = map(game.action_names, (0, 1))
    return MatrixGame.of(a, b, rows=rows, columns=columns, players=PLAYERS, title=title)


def solve_exactly(rule: StageRule, selection: str, q: Floats) -> tuple[Floats, Floats]:
    """A rule's values and joint policy."""
    solution = Solution(MatrixGame.of(*q.tolist()))
    if rule == StageRule.FOE:
        levels = security_levels(solution.game)
        a, b = (np.array(x.mix, dtype=float) for x in levels)
        return np.array([x.level for x in levels], dtype=float), np.outer(a, b)
    if rule == StageRule.NASH:
        best = max(solution.nash, key=lambda nash: sum(nash.payoffs))
        values, joint = best.payoffs, best.joint
    else:
        chosen = solution.selection(selection)
        assert chosen  # These learners have too few actions to pass its limit.
        values, joint = chosen.payoffs, chosen.joint
    return np.array(values, dtype=float), np.array(joint, dtype=float)
