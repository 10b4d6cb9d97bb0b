"""Reading and checking a policy that a user gives as a function or as arrays."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import Any

import numpy as np

from ccq_tui.engine.core.arrays import Floats
from ccq_tui.engine.core.cancel import checkpoint
from ccq_tui.engine.core.errors import InputError
from ccq_tui.engine.core.user_code import ask, user_code
from ccq_tui.engine.markov.game import PLAYERS, MarkovGame

_ROUNDING = 1e-6  # Single precision is this far out.


def mixes_of(game: MarkovGame, player: int, policy: Callable[[Any], Any], name: str) -> Floats:
    """Ask a function in every live state."""
    checkpoint()
    with user_code():
        answers = [ask(policy, state) for state in game.index]
    mixes, name = [], f"{name}, for {PLAYERS[player]}"
    for state, answer in zip(game.index, answers):
        try:
            mixes.append(_mix(answer, game.actions[player]))
        except InputError as error:
            raise InputError(f"{name} in state {state!r}: {error}.") from None
    return _checked(game, np.array(mixes), name)


def arrays_of(game: MarkovGame, policy: Any, name: str) -> tuple[Floats, Floats] | Floats:
    """Each seat's mixes or, for an array [state, A's action, B's action], the joint policy."""
    live, rows, columns = game.shape
    whole = _numbers(policy)
    paired = isinstance(policy, tuple) and len(policy) == 2
    if whole is not None and whole.shape == game.shape and not paired:
        return _checked(game, whole, name)
    a = b = whole
    if (whole is None or whole.ndim == 3) and isinstance(policy, tuple | list | np.ndarray):
        a, b = map(_numbers, policy) if len(policy) == 2 else (None, None)
    if a is None or b is None or (a.shape, b.shape) != ((live, rows), (live, columns)):
        given = f"of type {type(policy).__name__}" if whole is None else f"of shape {whole.shape}"
        if a is not None and b is not None and a is not whole:
            given = f"two arrays of shapes {a.shape} and {b.shape}"
        raise InputError(
            f"A policy is a function of a state and a player, two arrays of shapes {live, rows} "
            f"and {live, columns}, or one of shape {game.shape}. {name} is {given}."
        )
    return _checked(game, a, f"{name}, for A"), _checked(game, b, f"{name}, for B")


def not_an_action(answer: object, actions: Sequence[object]) -> str:
    return f"{answer!r:.40} is not one of the actions {', '.join(map(repr, actions)):.200}"


def _mix(answer: Any, actions: Sequence[Any]) -> Floats:
    """From an action, a mapping from actions to chances, or a chance for each action in order."""
    if isinstance(answer, Mapping):
        for action in answer.keys() - set(actions):
            raise InputError(not_an_action(action, actions))
        answer = [answer.get(action, 0) for action in actions]
    elif isinstance(answer, Hashable) and answer in actions:
        return np.array([action == answer for action in actions], dtype=float)
    if (mix := _numbers(answer)) is None or mix.ndim != 1:
        raise InputError(f"{not_an_action(answer, actions)}, or their probabilities")
    if len(mix) != len(actions):
        raise InputError(f"there are {len(mix)} probabilities for {len(actions)} actions")
    return mix


def _numbers(values: Any) -> Floats | None:
    try:
        return None if values is None else np.array(values, dtype=float)
    except TypeError, ValueError:
        return None


def _checked(game: MarkovGame, chances: Floats, name: str) -> Floats:
    flat = chances.reshape(len(chances), -1)
    totals = flat.sum(axis=1)
    for state in np.flatnonzero(~((flat >= -1e-12).all(axis=1) & (abs(totals - 1) <= _ROUNDING))):
        wrong = f"the probabilities add up to {totals[state]:.6g}, not 1"
        cause = "a probability is negative" if flat[state].min() < 0 else wrong
        raise InputError(f"{name} in state {game.states[state]!r}: {cause}.")
    return np.asarray((flat.clip(0) / totals[:, None]).reshape(chances.shape))
