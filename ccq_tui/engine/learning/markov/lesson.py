"""Who learns what, and with which settings."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from ccq_tui.engine.agents.agent import Agent
from ccq_tui.engine.agents.memory import common_game, lifted
from ccq_tui.engine.core.errors import InputError
from ccq_tui.engine.learning.markov.learners import Learner, require_suited
from ccq_tui.engine.learning.markov.settings import Settings
from ccq_tui.engine.learning.markov.tracking import Tracked, tracked_by
from ccq_tui.engine.markov.game import MarkovGame

MAX_KEPT_STEPS = 20_000_000  # in a run that keeps every update


@dataclass(frozen=True)
class Lesson:
    """One learner takes both seats, unless B has its own or one seat is fixed.

    A longer try at reaching `until` may change the settings that are `adjustable`.
    """

    game: MarkovGame
    learner: Learner
    settings: Settings
    opponent: Agent | None = None
    learner_b: Learner | None = None
    adjustable: frozenset[str] = frozenset()

    @classmethod
    def of(
        cls,
        game: MarkovGame,
        learner: Learner,
        given: Mapping[str, Any],
        opponent: Agent | None = None,
        learner_b: Learner | None = None,
    ) -> Lesson:
        """The settings that are not given are the game's own, or else the papers'."""
        game = common_game(game, opponent)
        opponent = opponent and lifted(opponent, game)
        adjustable = frozenset({"steps", "alpha_end"} - given.keys())
        settings = Settings.of(**{**game.defaults, **given})
        if "alpha_end" in game.defaults and "alpha_end" not in given:
            # It was chosen for the game's own steps. A shorter run must keep learning for longer.
            shorter = game.defaults["steps"] / settings.steps
            scaled = max(settings.alpha_end * shorter * max(shorter, 1), 1e-9)
            settings = replace(settings, alpha_end=float(f"{min(scaled, 0.1, settings.alpha):.3g}"))
        return cls(game, learner, settings, opponent, learner_b, adjustable)

    def __post_init__(self) -> None:
        if self.opponent and self.learner_b:
            raise InputError("Give a second learner or a fixed opponent, but not both.")
        if self.settings.updates == "all" and self.settings.steps > MAX_KEPT_STEPS:
            raise InputError(f"Every update can be kept for up to {MAX_KEPT_STEPS:,} steps.")
        for learner in self.learners:
            require_suited(learner, self.game)
        self.game.horizon(self.discount)
        tracked_by(self.game, self.settings)

    @property
    def learners(self) -> tuple[Learner, Learner]:
        return self.learner, self.learner_b or self.learner

    @property
    def discount(self) -> float:
        return self.game.discount if self.settings.discount is None else self.settings.discount

    @cached_property
    def tracked(self) -> Tracked:
        return tracked_by(self.game, self.settings)

    @property
    def is_compiled(self) -> bool:
        return not any(learner.make for learner in self.learners)

    def over_seeds(self, count: int) -> list[Lesson]:
        seeds = range(self.settings.seed, self.settings.seed + count)
        return [replace(self, settings=replace(self.settings, seed=seed)) for seed in seeds]

    def keeping_updates(self) -> Lesson:
        """With every update kept, unless it is too long for that."""
        fits = self.settings.steps <= MAX_KEPT_STEPS
        return replace(self, settings=replace(self.settings, updates="all")) if fits else self

    def longer(self) -> Lesson | None:
        """Ten times the steps, ending at a tenth of the alpha, if that is allowed.

        It starts afresh, as by the end of a run alpha is too small to correct much.
        """
        settings = self.settings
        most = 10**8 if self.is_compiled and settings.updates != "all" else 10**7
        if "steps" not in self.adjustable or 10 * settings.steps > most:
            return None
        alpha_end = settings.alpha_end / (10 if "alpha_end" in self.adjustable else 1)
        longer = replace(settings, steps=10 * settings.steps, alpha_end=float(f"{alpha_end:.12g}"))
        return replace(self, settings=longer)
