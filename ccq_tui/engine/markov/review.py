"""What each of a player's moves cost, against the best reply to the opponent that it faced."""

from dataclasses import dataclass

import numpy as np

from ccq_tui.engine.markov.agent import independent
from ccq_tui.engine.markov.match import Match
from ccq_tui.engine.markov.value_iteration import response_tables


@dataclass(frozen=True)
class Mistake:
    index: int
    seat: int
    played: int
    better: int
    cost: float


def mistakes(match: Match) -> list[Mistake]:
    """A person's, or else both agents', costliest first. How the chances fell plays no part."""
    game, (a, b) = match.game, match.agents
    mixes = [agent.mix(seat) if agent else game.uniform(seat) for seat, agent in enumerate((a, b))]
    joint = a.joint if a and match.signalled else independent(*mixes)
    q = response_tables(game, joint)
    found, noise = [], 1e-6 * abs(q).max()
    for seat in (0, 1) if a and b else (int(b is None),):
        for index, move in enumerate(match.moves):
            table, chances = (
                np.moveaxis(x, seat, 0) for x in (q[move.before, seat], joint[move.before])
            )
            played = move.actions[seat]
            earnings = table @ chances[played] / chances[played].sum()
            if (cost := earnings.max() - earnings[played]) > noise:
                found.append(Mistake(index, seat, played, int(earnings.argmax()), float(cost)))
    return sorted(found, key=lambda mistake: -mistake.cost)
