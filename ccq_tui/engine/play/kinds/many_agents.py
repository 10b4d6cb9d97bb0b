"""A user's own function or class, as an agent in a crowd or a table of three or more players."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from numbers import Real
from random import Random
from typing import Any

import numpy as np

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
ManyAgent = Callable[[int], Chances]  # the mix that it plays in a seat


def chances_of(answer: object, labels: Sequence[str]) -> Chances:
    """From a move, a mapping from moves to chances, or a chance for each move in order."""

    def named(move: object) -> object:
        return typed_text(to_fraction(move + 0)) if isinstance(move, Real) else move

    if isinstance(answer, Mapping):
        answer = {named(move): chance for move, chance in answer.items()}
    mix = mix_of(named(answer), labels)
    if not (mix.min() >= 0 and abs(mix.sum() - 1) <= 1e-6):
        raise InputError(f"the chances must be at least 0 and add up to 1, not to {mix.sum():.6g}")
    return tuple((mix / mix.sum()).tolist())


def own_agent(
    game: Crowd | ManyTable, labels: Sequence[Sequence[str]], code: Any, name: str, one_round: bool
) -> Entrant[ManyAgent]:
    """From `policy(state, player)`, or a class that learns as it plays.

    A state is "start", or everyone's last move. A crowd's moves are numbers.
    """
    moves: Sequence[tuple[Any, ...]] = (
        [game.choices] * game.size if isinstance(game, Crowd) else game.labels
    )

    @cache
    def state_after(played: tuple[int, ...] | None) -> Any:
        return tuple(own[move] for own, move in zip(moves, played)) if played else START

    def asked(seat: int, function: Any, *arguments: object) -> Chances:
        with user_code():
            answer = ask(function, *arguments)
        with located(f"For {name},"):
            return chances_of(answer, labels[seat])

    def reacting(turns: Sequence[Any], seat: int) -> ManyAgent:
        mix = asked(seat, code, state_after(turns[-1].after.played if turns else None), seat)
        return lambda _: mix

    usual = Settings()

    def learning(seed: int) -> Adapt[ManyAgent]:
        learner = None

        def adapt(turns: Sequence[Any], seat: int) -> ManyAgent:
            nonlocal learner
            state = state_after(turns[-1].after.played if turns else None)
            with user_code():
                if learner is None:
                    rng, others = Random(f"{seed} {seat}"), (*moves[:seat], *moves[seat + 1 :])
                    learner = code(
                        Seat(game, seat, moves[seat], others, 0.9, usual, rng, 0.1, 0.1, 0.0)
                    )
                if turns:
                    before, paid = state_after(turns[-1].before.played), turns[-1].after.payoffs
                    others = state[:seat] + state[seat + 1 :]
                    learner.observe(
                        Step(
                            before,
                            state[seat],
                            others,
                            float(paid[seat]),
                            np.nan,
                            state,
                            False,
                            False,
                        )
                    )
            mix = asked(seat, learner.act, state)
            return lambda _: mix

        return adapt

    if isinstance(getattr(code, "func", code), type):
        return Entrant(name, name, "Your own.", learn=learning)
    opening = cache(lambda seat: asked(seat, code, START, seat))
    return Entrant(
        name, name, "Your own.", (lambda: opening) if one_round else None, lambda _: reacting
    )
