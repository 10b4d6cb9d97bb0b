"""The settings of a repeated table, and of learning dynamics."""

from dataclasses import dataclass

from ccq_tui.engine.core.errors import InputError
from ccq_tui.engine.core.settings import SEED, Declared, Setting, declare, typed

USUAL_ROUNDS = 200
# Title and description.
DYNAMICS = {
    "replicator": ("Replicator dynamics", "Strategies that pay more than the average spread."),
    "fictitious-play": ("Fictitious play", "Each best replies to the other's history."),
    "hedge": ("Hedge", "Each favours what would have paid best so far."),
    "regret-matching": ("Regret matching", "Each switches as much as it regrets not having."),
}


@dataclass(frozen=True)
class Conditions(Declared):
    rounds: int | None = declare(Setting(
        None, "Rounds", "The length of a match.", (1, 10**6), whole=True, unset=str(USUAL_ROUNDS),
    ))  # fmt: skip
    going_on: float | None = declare(Setting(
        None, "Chance of going on", "After each round, in place of a fixed number of them.",
        (0, 0.999), unset="fixed rounds",
    ))  # fmt: skip
    noise: float = declare(Setting(
        0.0, "Noise", "The chance that a move comes out as another, which both then see.", (0, 0.5),
    ))  # fmt: skip

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.rounds and self.going_on is not None:
            raise InputError("Give a number of rounds or a chance of going on, but not both.")

    @property
    def length(self) -> float:
        """In rounds, on average."""
        return (self.rounds or USUAL_ROUNDS) if self.going_on is None else 1 / (1 - self.going_on)

    @property
    def discount(self) -> float:
        """For learners and best responses."""
        return 0.9 if self.going_on is None else self.going_on

    def __str__(self) -> str:
        length = f"{self.length:,} rounds"
        length = length if self.going_on is None else f"going on with chance {typed(self.going_on)}"
        return f"{length}, noise {typed(self.noise)}"


@dataclass(frozen=True)
class Course(Declared):
    steps: int | None = declare(Setting(
        None, "Steps", "A step is one round, or a moment of evolution.", (1, 10**9), whole=True,
        unset="100,000, or fewer in a large table",
    ))  # fmt: skip
    seed: int = declare(SEED)
    populations: int | None = declare(Setting(
        None, "Populations", "Replicators meet their own kind, or another population.", (1, 2),
        whole=True, unset="1 in a symmetric table",
    ))  # fmt: skip
    start: str | None = declare(Setting(
        None, "Start", "Each player's mix, as in 0.9 0.1; 1/2 1/2, or one for both.", free=True,
        unset="drawn from the seed",
    ))  # fmt: skip


SERIES = Setting(10, "Rounds", "The length of the series.", (1, 200), whole=True, name="rounds")


def rule_named(name: object) -> str | None:
    key = name.lower() if isinstance(name, str) else None
    return key if key in DYNAMICS else None
