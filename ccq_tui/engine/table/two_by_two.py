"""What can be said of a 2x2 game in terms of one probability a player."""

from collections.abc import Sequence
from fractions import Fraction

from ccq_tui.engine.table.game import MatrixGame, Pair
from ccq_tui.engine.table.nash import Nash


def best_response_curve(game: MatrixGame, player: int) -> list[Pair] | None:
    """Corners (own, other) of the best replies, each as the chance of the first strategy.

    None if the player is always indifferent, so that every point is a best reply.
    """
    (a, b), (c, d) = game.own_view(player)
    at_zero, at_one = b - d, a - c  # the first strategy's lead as the other's chance runs 0 to 1
    if at_zero == at_one == 0:
        return None
    zero, one = Fraction(0), Fraction(1)
    if at_zero * at_one > 0:
        reply = one if at_zero > 0 else zero
        return [(reply, zero), (reply, one)]
    switch = at_zero / (at_zero - at_one)
    before, after = (one, zero) if at_zero > at_one else (zero, one)
    return [(before, zero), (before, switch), (after, switch), (after, one)]


def continua(equilibria: Sequence[Nash]) -> list[tuple[Pair, Pair]]:
    """Each maximal segment or square of equilibria, as a range of chances for each player."""
    points = {(nash.row[0], nash.column[0]) for nash in equilibria}
    ps, qs = sorted({p for p, _ in points}), sorted({q for _, q in points})
    if len(points) == len(ps) * len(qs):
        boxes = [(ps, qs)]
    else:
        boxes = [([p], [q for q in qs if (p, q) in points]) for p in ps]
        boxes += [([p for p in ps if (p, q) in points], [q]) for q in qs]
    return [((p[0], p[-1]), (q[0], q[-1])) for p, q in boxes if len(p) + len(q) > 2]
