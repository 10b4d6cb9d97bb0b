"""The settings of training on a tree, and of playing one."""

from dataclasses import dataclass

from ccq_tui.engine.core.errors import InputError
from ccq_tui.engine.core.settings import Declared, Setting, declare


def require_learner(name: object) -> None:
    if not (isinstance(name, str) and name.lower() in ("cfr", "cfr+")):
        raise InputError(f"The learner for a tree is cfr, not {name!r:.40}.")


@dataclass(frozen=True)
class Iterations(Declared):
    steps: int | None = declare(Setting(
        None, "Iterations", "Each goes through the whole tree once for each player.", (1, 10**9),
        whole=True, unset="10,000, or up to a million to reach a target",
    ))  # fmt: skip
    until: float | None = declare(Setting(
        None, "Stop below", "Stop once exploitability is below this.", (1e-12, 1e100),
        unset="never",
    ))  # fmt: skip

    @property
    def most(self) -> int:
        return self.steps or (10**6 if self.until else 10_000)


ROUNDS = Setting(20, "Rounds", "The length of the series.", (1, 1000), whole=True, name="rounds")
TRAINING = Setting(
    1000, "Its training", "Iterations of CFR+. After 3 it has holes to find.", (1, 10**6),
    whole=True, name="training",
)  # fmt: skip
LAMBDA = Setting(2.0, "Lambda", "0 moves at random; large is rational.", (0, 1000), name="lambda")
