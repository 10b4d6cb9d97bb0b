"""Backward induction in exact arithmetic, ties included."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from ccq_tui.engine.centipede.game import Centipede
from ccq_tui.engine.resolver import centipede
from ccq_tui.engine.tabular import Record, Tabular


@dataclass(frozen=True)
class Step:
    """The subgame at one node, over all its pure subgame perfect equilibria.

    `after_pass` holds the endings that passing can lead to, from the mover's worst to its best.
    """

    may_take: bool
    may_pass: bool
    after_pass: tuple[int, ...]


@dataclass(frozen=True)
class Induction(Tabular):
    """`takes` is the one equilibrium in which a mover who is indifferent takes."""

    steps: tuple[Step, ...]
    takes: tuple[bool, ...]
    endings: tuple[int, ...]
    equilibria: int

    def records(self) -> Iterator[Record]:
        for node, step in enumerate(self.steps):
            choices = {"may_take": step.may_take, "may_pass": step.may_pass}
            yield {"node": node + 1, "player": node % 2 + 1, **choices}


def backward_induction(game: Centipede) -> Induction:
    return _induction(centipede(game))


@lru_cache(maxsize=4)
def _induction(game: Centipede) -> Induction:
    # Ranks order payoffs as the fractions do, and compare far faster.
    order = {x: rank for rank, x in enumerate(sorted({x for pair in game.endings for x in pair}))}
    ranks = [[order[pair[player]] for pair in game.endings] for player in (0, 1)]
    counts, chosen = {game.nodes: 1}, game.nodes
    steps, takes = [], []
    for node in reversed(range(game.nodes)):
        rank = ranks[node % 2]
        after_pass = tuple(sorted(counts, key=rank.__getitem__))
        taking = sum(count for ending, count in counts.items() if rank[ending] <= rank[node])
        counts = {ending: count for ending, count in counts.items() if rank[ending] >= rank[node]}
        steps.append(Step(taking > 0, bool(counts), after_pass))
        if taking:
            counts[node] = taking
        takes.append(rank[node] >= rank[chosen])
        chosen = node if takes[-1] else chosen
    return Induction(
        tuple(steps[::-1]), tuple(takes[::-1]), tuple(sorted(counts)), sum(counts.values())
    )
