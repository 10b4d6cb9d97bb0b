"""Who can face a person in the Arena. An opponent gives its mix, from the rounds so far."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from random import Random

import numpy as np
from numpy.typing import ArrayLike

from ccq_tui.engine.agents.strategies import (
    AFTER,
    LAST_ROUND,
    STRATEGIES,
    Strategy,
    own_strategy,
    transitions,
)
from ccq_tui.engine.core.arrays import Floats
from ccq_tui.engine.core.errors import InputError
from ccq_tui.engine.core.text import quoted
from ccq_tui.engine.table.game import MatrixGame
from ccq_tui.engine.table.roles import float_payoffs

Cells = Sequence[tuple[int, int]]
# Title and description.
OPPONENTS = {
    "equilibrium": ("Equilibrium", "Plays a Nash equilibrium, whatever you do."),
    "adaptive": ("Learner", "Learns your habits, and best replies to them."),
    "mystery": ("Mystery", "One of the others. Which one is told at the end."),
    **{name: (x.title, x.description) for name, x in STRATEGIES.items()},
    "random": ("Random", "Every move is as likely."),
}


@dataclass(frozen=True)
class Opponent:
    """A state machine has `mixes`, for each state of its `memory`. Others `learn`."""

    title: str
    description: str
    mixes: Floats | None
    learn: Callable[[Cells], Floats] | None = None
    secret: bool = False
    memory: str = LAST_ROUND


def mixing(title: str, description: str, mix: ArrayLike) -> Opponent:
    """One that draws from the same mix, whatever has happened."""
    return Opponent(title, description, np.tile(np.asarray(mix, dtype=float), (len(AFTER), 1)))


def make_opponent(
    table: MatrixGame, source: str | Strategy | Opponent, player: int, rng: Random
) -> Opponent:
    if isinstance(source, Opponent):
        return source
    if isinstance(source, Strategy):
        mixes = source.mixes(table, player)
        return Opponent(source.title, source.description, mixes, memory=source.memory)
    name, count = source.lower(), table.shape[player]
    if strategy := STRATEGIES.get(name) or own_strategy(source):
        return make_opponent(table, strategy, player, rng)
    if name == "mystery":
        drawn = rng.choice([x for x in OPPONENTS if x not in ("mystery", "equilibrium")])
        return replace(make_opponent(table, drawn, player, rng), secret=True)
    if name == "adaptive":
        paid = float_payoffs(table)[player]
        view = paid.T if player else paid
        return Opponent(*OPPONENTS[name], None, lambda cells: _reply(view, cells, player))
    if name == "equilibrium":
        from ccq_tui.engine.agents.repeat import usual_equilibrium

        return mixing(*OPPONENTS[name], usual_equilibrium(table)[player])
    if name == "random":
        return mixing(*OPPONENTS[name], np.full(count, 1 / count))
    raise InputError(f"There is no opponent {quoted(source)}. Choose from {', '.join(OPPONENTS)}.")


def _reply(view: Floats, cells: Cells, player: int) -> Floats:
    """It expects what you did after rounds like the last, or else what you mostly do."""
    expected = np.full(view.shape[1], 0.1)
    for move, count in Counter(cell[1 - player] for cell in cells).items():
        expected[move] += count / len(cells)
    for before, after in pairwise(cells):
        expected[after[1 - player]] += before == cells[-1]
    earned = view @ expected
    best = earned >= earned.max() - 1e-9 * np.ptp(view)
    return np.asarray(best / best.sum())


def move_worths(table: MatrixGame, opponent: Opponent, player: int, rounds: int) -> list[Floats]:
    """For each round and state of the opponent, what each move earns with the best play after it.

    There are none against one that learns.
    """
    if (mixes := opponent.mixes) is None:
        return []
    paid, leads_to = float_payoffs(table)[player], transitions(table, opponent.memory, 1 - player)
    ahead, found = np.zeros(len(mixes)), []
    for _ in range(rounds):
        worth = paid + ahead[leads_to].reshape(-1, *table.shape)
        found.append(np.einsum("so,som->sm" if player else "so,smo->sm", mixes, worth))
        ahead = found[-1].max(axis=1)
    return found[::-1]
