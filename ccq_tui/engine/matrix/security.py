"""What each player can guarantee alone."""

from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from ccq_tui.engine.matrix.exact_lp.basis import Programme
from ccq_tui.engine.matrix.exact_lp.face import Face
from ccq_tui.engine.matrix.game import Integers, MatrixGame, Mix


@dataclass(frozen=True)
class Security:
    """The mix earns at least the level, whatever the other player does."""

    level: Fraction
    mix: Mix


def maximin(payoffs: Integers) -> Security:
    """For the player who picks the row."""
    no_limits = np.zeros((0, len(payoffs)), dtype=object)
    programme = Programme(no_limits, (payoffs + 1 - payoffs.min()).T)
    mix = Face.whole(programme).maximise(programme.as_cost(programme.floor)).weights()
    played = [row for row, p in enumerate(mix) if p]
    return Security(min(np.array(mix)[played] @ payoffs[played]), mix)


def security_levels(game: MatrixGame) -> tuple[Security, Security]:
    a, b = game.integers()
    row, column = (Security(s.level / game.denominator, s.mix) for s in map(maximin, (a, b.T)))
    return row, column
