"""What each of a player's moves cost, measured against the exact solution."""

from dataclasses import dataclass

from ccq_tui.engine.markov.exact import Solved
from ccq_tui.engine.markov.match import Match


@dataclass(frozen=True)
class Mistake:
    index: int
    played: int
    better: int
    cost: float


def mistakes(match: Match, seat: int, exact: Solved) -> list[Mistake]:
    """Costliest first. The cost is against an opponent who plays the exact solution."""
    found, theirs = [], exact.mix(1 - seat)
    own, noise = exact.mix(seat), 1e-6 * abs(exact.q).max()
    for index, move in enumerate(match.moves):
        q = exact.q[move.before, seat]
        earnings = (q.T if seat else q) @ theirs[move.before]
        if (cost := earnings.max() - earnings[move.actions[seat]]) > noise:
            # Of equally good replies, name the one that the solution itself plays.
            better = int((earnings + noise * own[move.before]).argmax())
            found.append(Mistake(index, move.actions[seat], better, float(cost)))
    return sorted(found, key=lambda mistake: -mistake.cost)
