"""The tree engine's backward induction, told in the centipede's nodes and endings."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache
from itertools import count
from operator import itemgetter

from ccq_tui.engine.centipede.game import Centipede
from ccq_tui.engine.core.tabular import Record, Tabular
from ccq_tui.engine.tree import induction


@dataclass(frozen=True)
class InductionStep:
    """The subgame at one node, over all its pure subgame perfect equilibria.

    `after_pass` holds the endings that passing can lead to, from the mover's worst to its best.
    """

    may_take: bool
    may_pass: bool
    after_pass: tuple[int, ...]


@dataclass(frozen=True)
class CentipedeInduction(Tabular):
    """`takes` is the one equilibrium in which a mover who is indifferent takes."""

    steps: tuple[InductionStep, ...]
    takes: tuple[bool, ...]
    endings: tuple[int, ...]
    equilibria: int

    def records(self) -> Iterator[Record]:
        for node, step in enumerate(self.steps):
            choices = {"may_take": step.may_take, "may_pass": step.may_pass}
            yield {"node": node + 1, "player": node % 2 + 1, **choices}


@lru_cache(maxsize=4)
def backward_induction(game: Centipede) -> CentipedeInduction:
    # A third player, who never moves and is paid the ending's number, tells equal payoffs apart.
    tree, numbers = game.tree, count()
    payoffs = [paid and (*paid, Fraction(next(numbers))) for paid in tree.payoffs]
    solved = induction.Induction(replace(tree, players=(*tree.players, ""), payoffs=payoffs))
    steps = []
    for node in range(game.nodes):
        moves, ahead = solved.optimal_moves(2 * node), solved.outcomes[2 * node + 2]
        after_pass = sorted(
            sorted(ahead, key=itemgetter(2), reverse=True), key=itemgetter(node % 2)
        )
        steps.append(InductionStep(0 in moves, 1 in moves, tuple(paid[2] for paid in after_pass)))
    return CentipedeInduction(
        tuple(steps),
        tuple(solved.first_moves[2 * node] == 0 for node in range(game.nodes)),
        tuple(sorted(paid[2] for paid in solved.outcomes[0])),
        solved.count(),
    )
