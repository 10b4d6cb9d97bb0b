"""The settings of a series and of a match."""

from dataclasses import dataclass

from ccq_tui.engine.core.errors import InputError
from ccq_tui.engine.core.settings import Declared, Setting, declare, typed

USUAL_ROUNDS = 200


@dataclass(frozen=True)
class Conditions(Declared):
    rounds: int | None = declare(Setting(
        None, "Rounds", "The length of a match.", (1, 10**6), whole=True,
        unset=f"{USUAL_ROUNDS} of a table, and 1 of a tree",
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


NOISE = Conditions.declared()[-1]
ROUNDS = Setting(10, "Rounds", "The length of the series.", (1, 1000), whole=True, name="rounds")
GOALS = Setting(5, "Goals", "The first to score so many wins.", (1, 10), whole=True, name="goals")
TRAINING = Setting(
    1000, "Its training", "Iterations of CFR+. After 3 it has holes to find.", (1, 10**6),
    whole=True, name="training",
)  # fmt: skip
TREE_LAMBDA = Setting(
    2.0, "Lambda", "0 moves at random; large is rational.", (0, 1000), name="lambda"
)  # fmt: skip
