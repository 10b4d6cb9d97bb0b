"""Backward induction in the centipede, with ties kept."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from ccq_tui.engine.centipede.game import Centipede
from ccq_tui.engine.core.tabular import Record, Tabular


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
    # The equilibria of the subgame so far, counted by their endings.
    ways, reached = {game.nodes: 1}, game.nodes
    ranks = {x: rank for rank, x in enumerate(sorted(set().union(*game.endings)))}
    by_player = [[ranks[x] for x in own] for own in zip(*game.endings)]  # Ints compare faster.
    steps, takes = [], []
    for node in reversed(range(game.nodes)):
        paid = by_player[node % 2]
        after_pass = tuple(sorted(ways, key=paid.__getitem__))
        taking = sum(count for ending, count in ways.items() if paid[ending] <= paid[node])
        ways = {ending: count for ending, count in ways.items() if paid[ending] >= paid[node]}
        steps.append(InductionStep(bool(taking), bool(ways), after_pass))
        if taking:
            ways[node] = taking
        takes.append(paid[node] >= paid[reached])
        reached = node if takes[-1] else reached
    endings = tuple(sorted(ways))
    return CentipedeInduction(tuple(steps[::-1]), tuple(takes[::-1]), endings, sum(ways.values()))
