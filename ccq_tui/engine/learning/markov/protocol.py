"""What a learner is told. Any class with `act`, `observe` and `policy` can learn from it."""

from collections.abc import Hashable
from dataclasses import dataclass
from random import Random
from typing import Any, NamedTuple

from ccq_tui.engine.learning.markov.settings import Settings
from ccq_tui.engine.markov.game import MarkovGame


@dataclass(slots=True)
class Seat:
    """One player's place in a run. `step`, `alpha` and `epsilon` move on as the run does."""

    game: MarkovGame
    player: int
    actions: tuple[Any, ...]
    other_actions: tuple[Any, ...]
    discount: float
    settings: Settings
    rng: Random
    alpha: float
    epsilon: float
    initial: float
    step: int = 0


class Step(NamedTuple):
    """One move, as a seat saw it.

    If it `ended` the game, nothing follows. If it was `cut_off`, training goes on elsewhere, but
    `next_state` still has its value.
    """

    state: Hashable
    action: Any
    other_action: Any
    reward: float
    other_reward: float
    next_state: Hashable
    ended: bool
    cut_off: bool
