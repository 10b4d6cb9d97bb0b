"""What each player can guarantee alone."""

from dataclasses import dataclass
from fractions import Fraction

from ccq_tui.engine.core.arrays import Integers
from ccq_tui.engine.core.lp.face import Face
from ccq_tui.engine.core.lp.programme import Programme
from ccq_tui.engine.table.game import MatrixGame, Mix, pure_mix


@dataclass(frozen=True)
class Security:
    """The mix earns at least the level, whatever the other player does."""

    level: Fraction
    mix: Mix


def maximin(payoffs: Integers) -> Security:
    """The maximin mix and level of the player who picks the row."""
    return saddle_point(payoffs)[0]


def saddle_point(payoffs: Integers) -> tuple[Security, Mix]:
    """The row player's maximin, and the other's mix that holds it to that level."""
    (rows, columns), worst, best = payoffs.shape, payoffs.min(axis=1), payoffs.max(axis=0)
    if worst.max() == best.min():
        safest = Security(Fraction(worst.max()), pure_mix(int(worst.argmax()), rows))
        return safest, pure_mix(int(best.argmin()), columns)
    shift = 1 - worst.min()
    programme = Programme([], (payoffs + shift).T)
    face = Face.whole(programme).maximise(cost := programme.total_of(programme.floor))
    (values, scale), (rates, unit) = face.basis.point, face.basis.rates(cost)
    level = Fraction(int(values[programme.floor]), int(scale)) - shift
    holding = tuple(Fraction(-int(price), int(unit)) for price in rates[-columns:])
    return Security(level, face.weights()), holding


def security_levels(game: MatrixGame) -> tuple[Security, Security]:
    a, b = game.integers
    row, column = (Security(s.level / game.denominator, s.mix) for s in map(maximin, (a, b.T)))
    return row, column


def against_replies(game: MatrixGame, mix: Mix) -> Mix:
    """What the row player's mix earns against each column."""
    return tuple(sum(map(Fraction.__mul__, mix, x), Fraction()) for x in zip(*game.payoffs[0]))
