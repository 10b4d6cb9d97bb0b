"""Who learns what, with which settings, and which Q value is tracked."""

import re
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple
from zlib import crc32

import numpy as np

from ccq_tui.engine.agents.agent import Agent, live_rows
from ccq_tui.engine.agents.repeat import common_game, lifted
from ccq_tui.engine.core.arrays import Floats
from ccq_tui.engine.core.errors import InputError
from ccq_tui.engine.core.text import quoted, visible
from ccq_tui.engine.learning.markov.learners import Learner, require_suited
from ccq_tui.engine.learning.markov.settings import Settings
from ccq_tui.engine.markov.board import Position
from ccq_tui.engine.markov.game import PLAYERS, MarkovGame
from ccq_tui.engine.markov.rules import by_place, checked_start

MAX_KEPT_STEPS = 20_000_000  # in a run that keeps every update


@dataclass(frozen=True)
class Lesson:
    """One learner takes both seats, unless B has its own or one seat is fixed.

    A longer try at reaching `until` may change the settings that are `adjustable`. `table`
    holds the first Q values, if they are not all the same.
    """

    game: MarkovGame
    learner: Learner
    settings: Settings
    opponent: Agent | None = None
    learner_b: Learner | None = None
    adjustable: frozenset[str] = frozenset()
    table: Floats | None = field(default=None, compare=False)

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
        usual = {x.name for x in Settings.declared()}
        own = {x for seated in (learner, learner_b) if seated for x in seated.takes(given)} - usual
        for name in given.keys() - usual - own if learner.make else ():
            raise InputError(f"There is no setting {name!r}, and {learner.name} does not take it.")
        learner, learner_b = learner.given(given), learner_b and learner_b.given(given)
        given, table = {name: x for name, x in given.items() if name not in own}, None
        if isinstance(given.get("initial"), np.ndarray | list | tuple):
            table = _q_table(game, given.pop("initial"))
        settings = Settings.of(**{**game.defaults, **given})
        if "alpha_end" in game.defaults and "alpha_end" not in given:
            # It was chosen for the game's own steps. A shorter run must keep learning for longer.
            shorter = game.defaults["steps"] / settings.steps
            scaled = max(settings.alpha_end * shorter * max(shorter, 1), 1e-9)
            settings = replace(settings, alpha_end=float(f"{min(scaled, 0.1, settings.alpha):.3g}"))
        elif "alpha_end" not in given:  # A small first alpha must not rise to the usual last one.
            settings = replace(settings, alpha_end=min(settings.alpha_end, settings.alpha))
        return cls(game, learner, settings, opponent, learner_b, adjustable, table)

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

    @property
    def own_settings(self) -> dict[str, Any]:
        """What `settings` cannot record. B's are marked where they are not A's too."""
        first, second = (learner.own_settings for learner in self.learners)
        found = first | {f"{name}_b": x for name, x in second.items() if first.get(name) != x}
        if self.table is not None:
            found["initial"] = f"table {crc32(self.table.tobytes()):08x}"
        return found

    def table_for(self, player: int) -> Floats:
        """A copy of one player's first Q values, as [state, its own action, the other's]."""
        assert self.table is not None
        return np.array(self.table[:, 1].swapaxes(1, 2) if player else self.table[:, 0])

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


def _q_table(game: MarkovGame, given: object) -> Floats:
    table, shape = live_rows(game, given), (game.shape[0], 2, *game.shape[1:])
    if table is not None and table.shape == game.shape and game.zero_sum:
        table = np.stack([table, -table], axis=1)
    if table is None or table.shape != shape or not (abs(table) <= 1e9).all():
        raise InputError(
            f"Initial must be a number, or a table of shape {shape}: state, player, A's action "
            "and B's. Its values may be up to 10^9 in size."
        )
    return table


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


def starting_in(game: MarkovGame, start: object) -> MarkovGame:
    """The game from a state, or its text, or from a mapping of states to probabilities."""

    def found(given: object) -> Hashable:
        state = by_place(given, game.states)
        if isinstance(state, Hashable) and state in game.index:
            return state
        return game.states[_state(game, str(state))]

    chances = start.items() if isinstance(start, Mapping) else [(start, 1.0)]
    return replace(game, start=checked_start({found(x): p for x, p in chances}, game.index))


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
    some = ", ".join(quoted(str(x)) for x in among[:6]) + (", ..." if len(among) > 6 else "")
    cause = f"could be more than one: give exactly {what}" if found else f"is not {what}"
    raise InputError(f"{quoted(text)} {cause}. Choose from {some}.")
