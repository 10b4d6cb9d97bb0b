"""The settings of a centipede game, and of its agents."""

from dataclasses import dataclass

lazy import numpy as np

from ccq_tui.engine.core.errors import require_between
from ccq_tui.engine.core.settings import Declared, Setting, declare

MAX_GAMES = 2_000_000
_WORTH_COMPILING = 20_000  # games; fewer are over before Numba has loaded

TURNS = Setting(
    6,
    "Turns",
    "A turn is a move by each player. Whybra (2022) uses 2, 6 and 20.",
    (1, 500),
    name="turns",
)
PAYOFFS = Setting(
    "linear", "Payoffs", "The taker gets k in turn k, or both piles double at every pass.",
    choices={"linear": "Linear", "doubling": "Doubling"}, name="payoffs",
)  # fmt: skip
MOVES = Setting(
    6, "Moves", "The longest that a round can last.", (2, 1000), whole=True, name="moves"
)
RUNS = Setting(1, "Seeds", "One run for each.", (1, 1000), whole=True, name="runs")
BATCH = Setting(
    9,
    "Training batches",
    "Of 1,000 games each: from 0, untrained, to 9.",
    (0, 9),
    whole=True,
    name="batch",
)
LAMBDA = Setting(
    1.0,
    "Lambda",
    "0 tosses a coin; large is rational. The 1992 students fit 0.59.",
    (0, 1000),
    name="lambda",
)


@dataclass(frozen=True)
class Schedule(Declared):
    """Epsilon falls in equal steps from one batch to the next. The defaults are Whybra's."""

    batches: int = declare(Setting(9, "Batches", "Each has one epsilon.", (1, 100), whole=True))
    games: int = declare(
        Setting(1000, "Games a batch", "In each batch.", (1, MAX_GAMES), whole=True)
    )
    epsilon: float = declare(
        Setting(0.9, "First epsilon", "The chance of a random strategy at first.")
    )
    epsilon_end: float = declare(Setting(0.1, "Last epsilon", "That chance in the last batch."))

    def __post_init__(self) -> None:
        super().__post_init__()
        require_between("The number of games in all", self.batches * self.games, 1, MAX_GAMES)

    def is_worth_compiling(self, runs: int) -> bool:
        return runs * self.batches * self.games > _WORTH_COMPILING

    @property
    def epsilons(self) -> list[float]:
        return [float(x) for x in np.linspace(self.epsilon, self.epsilon_end, self.batches)]
