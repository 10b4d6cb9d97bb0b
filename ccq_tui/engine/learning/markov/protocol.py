"""What a user's own learner is told, and what it must do."""

from dataclasses import dataclass
from random import Random
from typing import Any, NamedTuple, Protocol

from ccq_tui.engine.learning.markov.settings import Settings
from ccq_tui.engine.markov.game import MarkovGame


@dataclass(slots=True)
class Seat:
    """One player's place in a run. `step`, `alpha` and `epsilon` move on as the run does."""

    game: MarkovGame | Any  # or a crowd, or a table of three or more
    player: int
    actions: tuple[Any, ...]
    other_actions: tuple[Any, ...]
    discount: float
    settings: Settings
    rng: Random
    alpha: float
    epsilon: float
    initial: float | Any  # or a table, as [state, its own action, the other's]
    step: int = 0


class Step(NamedTuple):
    """One move, as a seat saw it.

    If it `ended` the game, nothing follows. If it was `cut_off`, training goes on elsewhere, but
    `next_state` still has its value.
    """

    state: Any
    action: Any
    other_action: Any
    reward: float
    other_reward: float
    next_state: Any
    ended: bool
    cut_off: bool


class LearnerProtocol(Protocol):
    """A learner of your own. `train` takes the class, and makes one from each `Seat`.

    It may also have `value(state)` and `q_value(state, action, other_action)`.
    """

    def act(self, state: Any, /) -> object:
        """The action to play while learning."""

    def observe(self, step: Step, /) -> object:
        """Learn from one move."""

    def policy(self, state: Any, /) -> object:
        """An action, a mapping from actions to probabilities, or a probability for each action."""
