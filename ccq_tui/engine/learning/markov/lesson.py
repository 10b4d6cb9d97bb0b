"""Who learns what, with which settings, and which Q value is tracked."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

from ccq_tui.engine.agents.agent import Agent
from ccq_tui.engine.agents.repeat import common_game, lifted
from ccq_tui.engine.core.errors import InputError
from ccq_tui.engine.core.text import quoted, visible
from ccq_tui.engine.learning.markov.learners import Learner, require_suited
from ccq_tui.engine.learning.markov.settings import Settings
from ccq_tui.engine.markov.board import Position
from ccq_tui.engine.markov.game import PLAYERS, MarkovGame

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


class Tracked(NamedTuple):
    """A state and the two actions, by number."""

    state: int
    a: int
    b: int


def tracked_by(game: MarkovGame, settings: Settings) -> Tracked:
    """Settings name the entry in text, so that it can be typed and saved."""
    state, (a, b) = game.home, game.tracked
    if settings.track_state is not None:
        state = _state(game, settings.track_state)
    if settings.track_a is not None:
        a = _find(settings.track_a, game.actions[0], "an action of A's")
    if settings.track_b is not None:
        b = _find(settings.track_b, game.actions[1], "an action of B's")
    return Tracked(state, a, b)


def state_text(game: MarkovGame, state: int) -> str:
    """As it would be typed."""
    position = game.states[state]
    if not (game.board and isinstance(position, Position)):
        return str(position)
    holder = "" if position.ball is None else f" {PLAYERS[position.ball]}"
    return " ".join(f"{row},{column}" for row, column in position.cells) + holder


def entry_text(game: MarkovGame, tracked: Tracked, alone: bool = False) -> str:
    """`alone` is for a table that ignores B's move."""
    state = "the start" if tracked.state == game.home else visible(state_text(game, tracked.state))
    a, b = game.action_names(0)[tracked.a], game.action_names(1)[tracked.b]
    return f"A {a} at {state}" if alone else f"A {a}, B {b} at {state}"


def _state(game: MarkovGame, text: str) -> int:
    if not game.board:
        return _find(text, list(game.index), f"a live state of {game.name}")
    # A `Position` prints its numbers in this order too, with 0 or 1 for who has the ball.
    holder = re.search(r"(?<![a-z])[ab]\W*$", text, re.I)
    numbers = [int(number) for number in re.findall(r"-?\d{1,9}", text)]
    numbers += [PLAYERS.index(holder[0][0].upper())] if holder else []
    cells = tuple(numbers[:2]), tuple(numbers[2:4])
    state = cells, numbers[4] if len(numbers) == 5 else None
    if len(numbers) > 5 or state not in game.index:
        raise InputError(
            f"{quoted(text)} is not a position from which play goes on. Count rows and columns "
            f"from 0 at the top left: the start is {state_text(game, game.home)}."
        )
    return game.index[state]


def _find(text: str, among: Sequence[object], what: str) -> int:
    """By the text as it is, or else whatever its spaces, quotes, brackets and letter case."""
    for plain in (str, lambda x: re.sub(r"""[\s'"()\[\]]""", "", str(x)).casefold()):
        found = [number for number, x in enumerate(among) if plain(x) == plain(text)]
        if len(found) == 1:
            return found[0]
    some = ", ".join(quoted(str(x)) for x in among[:6]) + (", ..." if among[6:] else "")
    cause = f"could be more than one: give exactly {what}" if found else f"is not {what}"
    raise InputError(f"{quoted(text)} {cause}. Choose from {some}.")
