"""A user's own function or class, as an agent in a crowd or a table of three or more players."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache, lru_cache
from math import nan
from numbers import Real
from random import Random
from typing import Any

from ccq_tui.engine.agents.agent import mix_of
from ccq_tui.engine.agents.repeat import START
from ccq_tui.engine.core.errors import InputError, located
from ccq_tui.engine.core.numbers import to_fraction, typed_text
from ccq_tui.engine.core.user_code import ask, user_code
from ccq_tui.engine.crowd.game import Crowd
from ccq_tui.engine.learning.markov.protocol import Seat, Step
from ccq_tui.engine.learning.markov.settings import Settings
from ccq_tui.engine.many.game import ManyTable
from ccq_tui.engine.play.roster import Adapt, Entrant

Chances = tuple[float, ...]
Labels = Sequence[str]
ManyAgent = Callable[[int], Chances]  # the mix that it plays in a seat


def chances_of(answer: object, labels: Labels) -> Chances:
    """From a move, a mapping from moves to chances, or a chance for each move in order."""

    def named(move: object) -> object:
        return typed_text(to_fraction(move + 0)) if isinstance(move, Real) else move

    if isinstance(answer, Mapping):
        answer = {named(move): chance for move, chance in answer.items()}
    mix = mix_of(named(answer), labels)
    if not (mix.min() >= 0 and abs(mix.sum() - 1) <= 1e-6):
        raise InputError(f"the chances must be at least 0 and add up to 1, not to {mix.sum():.6g}")
    return tuple((mix / mix.sum()).tolist())


class OwnCode:
    """`policy(state, player)`, or a class that learns as it plays.

    A state is "start", or everyone's last move. A crowd's moves are numbers.
    """

    def __init__(self, game: Crowd | ManyTable, labels: Sequence[Labels], code: Any, name: str):
        self.game, self.labels, self.code, self.name = game, labels, code, name
        self.moves: Sequence[Any] = [game.choices] * game.size if game.KIND == "crowd" else labels
        self._state, self._settings = lru_cache(2)(self._state_after), Settings()

    def entrant(self, one_round: bool) -> Entrant[ManyAgent]:
        """In a match of one round, a function is a fixed policy."""
        if isinstance(getattr(self.code, "func", self.code), type):
            return Entrant(self.name, self.name, "Your own.", learn=self._learning)
        opening = cache(lambda seat: self._reacting((), seat)(seat))
        make = (lambda: opening) if one_round else None
        return Entrant(self.name, self.name, "Your own.", make, lambda seed: self._reacting)

    def _state_after(self, played: tuple[int, ...]) -> Any:
        return tuple(own[move] for own, move in zip(self.moves, played)) or START

    def _asked(self, seat: int, function: Any, *arguments: object) -> ManyAgent:
        with user_code():
            answer = ask(function, *arguments)
        with located(f"For {self.name},"):
            mix = chances_of(answer, self.labels[seat])
        return lambda seat: mix

    def _reacting(self, turns: Sequence[Any], seat: int) -> ManyAgent:
        state = self._state(turns[-1].after.played if turns else ())
        return self._asked(seat, self.code, state, seat)

    def _learning(self, seed: int) -> Adapt[ManyAgent]:
        @cache
        def learner(seat: int) -> Any:
            rng, others = Random(f"{seed} {seat}"), (*self.moves[:seat], *self.moves[seat + 1 :])
            place = self.game, seat, self.moves[seat], others
            with user_code():
                made = self.code(Seat(*place, 0.9, self._settings, rng, 0.1, 0.1, 0.0))
            if not (hasattr(made, "act") and hasattr(made, "observe")):
                raise InputError(f"{self.name} needs both act and observe.")
            return made

        def adapt(turns: Sequence[Any], seat: int) -> ManyAgent:
            state = START
            for turn in turns[-1:]:
                before, state = self._state(turn.before.played), self._state(turn.after.played)
                moves = state[seat], state[:seat] + state[seat + 1 :]
                step = Step(before, *moves, float(turn.after.paid[seat]), nan, state, False, False)
                with user_code():
                    learner(seat).observe(step)
            return self._asked(seat, learner(seat).act, state)

        return adapt
