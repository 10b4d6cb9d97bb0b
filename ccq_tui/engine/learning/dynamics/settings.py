"""The learning dynamics, and their settings."""

from dataclasses import dataclass

from ccq_tui.engine.core.settings import SEED, Declared, Setting, declare
from ccq_tui.engine.core.spelling import known_as

# Title and description.
DYNAMICS = {
    "replicator": ("Replicator dynamics", "Strategies that pay more than the average spread."),
    "fictitious-play": ("Fictitious play", "Each best replies to the other's history."),
    "hedge": ("Hedge", "Each favours what would have paid best so far."),
    "regret-matching": ("Regret matching", "Each switches as much as it regrets not having."),
}


@dataclass(frozen=True)
class DynamicsSettings(Declared):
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


def rule_named(name: object) -> str | None:
    return known_as(name, DYNAMICS) if isinstance(name, str) else None
