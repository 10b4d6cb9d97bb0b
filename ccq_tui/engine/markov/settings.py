"""The settings of a training run. The defaults are Greenwald and Hall's."""

from dataclasses import dataclass, fields

from ccq_tui.engine.errors import InputError, require_between, require_whole
from ccq_tui.engine.markov.game import MAX_DISCOUNT, PLAYERS
from ccq_tui.engine.markov.learners import get_learner

MAX_STEPS = 10**9
MAX_SEED = 2**63 - 1
CHOICES = {
    "schedule": ("decay", "visits"),
    "restart": ("start", "anywhere"),
    "seat": tuple(PLAYERS),
}


@dataclass(frozen=True)
class Settings:
    """Alpha and epsilon decay exponentially, from their first value to their `_end`.

    With `schedule="visits"`, alpha is one over an entry's visits. Without an epsilon, `q` and
    `sarsa` go from 1 to 0.001 and the others always move at random. Without a discount, the
    game's own applies. `seat` matters only against a fixed opponent: it is the learner's.
    """

    learner: str = "uce-q"
    steps: int = 1_000_000
    seed: int = 0
    discount: float | None = None
    alpha: float = 1.0
    alpha_end: float = 0.001
    schedule: str = "decay"
    epsilon: float | None = None
    epsilon_end: float | None = None
    initial: float = 0.0
    restart: str = "start"
    seat: str = "A"

    def __post_init__(self) -> None:
        object.__setattr__(self, "learner", get_learner(str(self.learner)).name)
        for name, allowed in CHOICES.items():
            if getattr(self, name) not in allowed:
                raise InputError(f"The {name} must be {' or '.join(allowed)}.")
        defaults = {field.name: field.default for field in fields(self)}
        for name, (low, high) in _RANGES.items():
            value, whole = getattr(self, name), isinstance(defaults[name], int)
            if value is None and defaults[name] is None:
                continue
            title = name.replace("_", " ").capitalize()
            require_between(title, value, low, high)
            checked = require_whole(title, value, int(low), int(high)) if whole else float(value)
            object.__setattr__(self, name, checked)

    @property
    def epsilons(self) -> tuple[float, float]:
        first = 1.0 if self.epsilon is None else self.epsilon
        usual = min(first, 0.001) if get_learner(self.learner).own_table else first
        return first, usual if self.epsilon_end is None else self.epsilon_end


_RANGES = {
    "steps": (1, MAX_STEPS),
    "seed": (0, MAX_SEED),
    "discount": (0, MAX_DISCOUNT),
    "alpha": (1e-9, 1),
    "alpha_end": (1e-9, 1),
    "epsilon": (0, 1),
    "epsilon_end": (0, 1),
    "initial": (-1e9, 1e9),
}
