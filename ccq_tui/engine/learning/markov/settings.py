"""The settings of a training run. The defaults are Greenwald and Hall's."""

from dataclasses import dataclass

from ccq_tui.engine.core.settings import SEED, Declared, Setting, declare

_DECAYS = "schedule", "decay"
_SCHEDULES = {"decay": "Exponential decay", "visits": "1 / visits"}
_UPDATES = {"largest": "The largest in each of 500 slices", "all": "Every one"}
_RESTARTS = {"start": "At the start", "anywhere": "In any state"}


@dataclass(frozen=True)
class Settings(Declared):
    """`learner` and `learner_b` only record who trained, and are filled in by the training."""

    learner: str = ""
    learner_b: str | None = None
    steps: int = declare(Setting(
        1_000_000, "Steps", "A step is one joint move.", (1, 10**9), whole=True,
    ))  # fmt: skip
    until: float | None = declare(Setting(
        None, "Stop below", "Stop once exploitability is below this. Unless you set the steps, "
        "longer runs are tried too.", (1e-12, 1e100), unset="never",
    ))  # fmt: skip
    seed: int = declare(SEED)
    discount: float | None = declare(Setting(
        None, "Discount", "Up to 0.999, or 1 if every game ends.", unset="the game's",
    ))  # fmt: skip
    schedule: str = declare(Setting(
        "decay", "Alpha schedule", "Alpha decays, as in 2003, or is 1/visits, as in 2005.",
        choices=_SCHEDULES,
    ))  # fmt: skip
    alpha: float = declare(Setting(
        1.0, "First alpha", "The learning rate at the first step.", (1e-9, 1), when=_DECAYS,
    ))  # fmt: skip
    alpha_end: float = declare(Setting(
        0.001, "Last alpha", "The learning rate at the last step.", (1e-9, 1), when=_DECAYS,
    ))  # fmt: skip
    epsilon: float | None = declare(Setting(
        None, "First epsilon", "The chance of a random move at the first step.",
        unset="1, or 0.1 for model-based",
    ))  # fmt: skip
    epsilon_end: float | None = declare(Setting(
        None, "Last epsilon", "That chance at the last step.",
        unset="0.001 for Q, SARSA, WoLF and your own; else the first",
    ))  # fmt: skip
    delta: float | None = declare(Setting(
        None, "WoLF's delta", "How far WoLF-PHC's policy moves at first, when it is winning.",
        (1e-9, 1), unset="set by the states and the steps",
    ))  # fmt: skip
    initial: float = declare(Setting(0.0, "Initial Q", "Every Q value at first.", (-1e9, 1e9)))
    restart: str = declare(
        Setting("start", "Restart", "Where a new game begins.", choices=_RESTARTS)
    )
    restart_after: int | None = declare(Setting(
        None, "Restart after", "The most moves in one game, or 0 for no limit.", (0, 10**9),
        whole=True, unset="only if play would not end",
    ))  # fmt: skip
    seat: str = declare(Setting(
        "A", "Learner's seat", "Against a fixed opponent.", choices={"A": "A", "B": "B"},
    ))  # fmt: skip

    track_state: str | None = declare(Setting(
        None, "Tracked state", "The state of the Q value to follow. On a board, A's row and "
        "column, B's, and who has the ball: 0,2 0,1 B.", free=True, unset="the start",
    ))  # fmt: skip
    track_a: str | None = declare(Setting(
        None, "A's move", "A's action in the tracked Q value.", free=True, unset="the game's",
    ))  # fmt: skip
    track_b: str | None = declare(Setting(
        None, "B's move", "B's action in the tracked Q value.", free=True, unset="the game's",
    ))  # fmt: skip
    updates: str = declare(Setting(
        "largest", "Updates kept", "Which changes of the tracked Q value to keep.",
        choices=_UPDATES,
    ))  # fmt: skip

    def decay(self, first: float, last: float) -> float:
        """The factor for each step that leads from one rate to the other."""
        return float((last / first) ** (1 / self.steps))

    def first_delta(self, states: int) -> float:
        """WoLF-PHC's first step size. A smaller one ends nearer equilibrium, but takes longer."""
        return self.delta or min(1.0, float((states / max(self.steps, 10**6)) ** 0.5))


SEEDS = Setting(
    1, "Seeds", "More than one gives a median and a band, on all cores.", (1, 100),
    whole=True, name="seeds",
)  # fmt: skip
Y_MAX = Setting(
    None, "Top of the y axis", "The largest Q difference that the figure shows.", (1e-12, 1e100),
    unset="0.5 for each 100 of the largest reward", name="y_max",
)  # fmt: skip
