"""Turning a rules function into arrays, checking all that it says."""

from array import array
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from itertools import product
from math import isfinite
from numbers import Number
from typing import Any, NamedTuple

import numpy as np

from ccq_tui.engine.core.arrays import Floats, Ints
from ccq_tui.engine.core.cancel import checkpoint
from ccq_tui.engine.core.errors import InputError, require_between
from ccq_tui.engine.core.user_code import ask
from ccq_tui.engine.markov.board import Event

MAX_ACTIONS = 128
MAX_FOUND = 4_000_000  # states times pairs of actions, where the states are not listed
MAX_REWARD, MAX_REWARD_RATIO = 1e100, 1_000_000
Actions = tuple[Any, ...]


class Outcome(NamedTuple):
    """One thing that can follow a pair of actions. A state that `ends` need not be listed."""

    probability: float
    state: Hashable
    rewards: tuple[float, float] = (0.0, 0.0)
    ends: bool = False
    events: tuple[Event, ...] = ()


Rules = Callable[[Any, Any, Any], Outcome | Iterable[Outcome]]
Legal = Callable[[Any, int], Iterable[Any]]


class Model(NamedTuple):
    """Joint action `cell` in state `s` has the outcomes from `first[s * cells + cell]` on.

    A target at or past the number of live states has ended the game.
    """

    first: Ints
    target: Ints
    chance: Floats
    reward: Floats


def checked_actions(actions: Any) -> tuple[Actions, Actions]:
    two = isinstance(actions, Sequence) and len(actions) == 2
    if not two or any(isinstance(x, str) or not isinstance(x, Iterable) for x in actions):
        raise InputError("Give the actions as two lists: A's and B's.")
    names = _in_order(actions[0]), _in_order(actions[1])
    for player, side in zip("AB", names):
        require_between(f"{player}'s number of actions", len(side), 1, MAX_ACTIONS)
        if not all(isinstance(x, Hashable) for x in side) or len(set(side)) < len(side):
            raise InputError(f"{player}'s actions must be distinct names or numbers.")
    return names


def numbered(states: Iterable[Hashable]) -> dict[Hashable, int]:
    try:
        return {state: number for number, state in enumerate(dict.fromkeys(_in_order(states)))}
    except TypeError as error:
        raise InputError(f"States must be hashable, such as numbers or tuples ({error}).") from None


def checked_start(start: object, index: Mapping[Hashable, int]) -> dict[int, float]:
    """The chance of starting in each state, by its number."""
    if not isinstance(start, Hashable | Mapping):
        raise InputError("The start is a state, or a mapping from states to probabilities.")
    chances = start if isinstance(start, Mapping) else dict.fromkeys(numbered([start]), 1.0)
    if any(state not in index for state in chances):
        raise InputError(f"The start, {start!r}, is not among the states.")
    if not (min(chances.values(), default=0) > 0 and abs(sum(chances.values()) - 1) <= 1e-9):
        raise InputError("The start's probabilities must be positive and add up to 1.")
    return {index[state]: chance for state, chance in chances.items()}


def by_place(answer: object, among: Sequence[object]) -> Any:
    """An integer stands for the item in that place, unless the items are numbers themselves."""
    if isinstance(answer, np.ndarray) and answer.shape == ():
        answer = answer.item()
    if isinstance(answer, int | np.integer) and 0 <= answer < len(among):
        return answer if any(isinstance(x, Number) for x in among) else among[int(answer)]
    return answer


def _in_order(items: Iterable[Any]) -> tuple[Any, ...]:
    """A set of strings has another order in each process, and a saved run would not fit."""
    if isinstance(items, set | frozenset) and not all(isinstance(x, int) for x in items):
        return tuple(sorted(items, key=repr))
    return tuple(items)


def _require_comparable(rewards: Floats) -> None:
    """Beside a vast penalty, ordinary rewards would fall within the solvers' tolerance."""
    dust = min(1e-12 * abs(rewards).max(), 1e-9)  # rounding, as 0.1 + 0.2 - 0.3 is
    for player, paid in zip("AB", abs(rewards.T)):
        sizes, _ = np.unique(paid[paid > dust], return_counts=True)  # Or numpy.ma is loaded.
        if len(sizes) and sizes[-1] > MAX_REWARD_RATIO * (small := sizes[len(sizes) // 10]):
            raise InputError(
                f"{player}'s rewards run from {small:g} to {sizes[-1]:g} in size. Keep the "
                f"largest within {MAX_REWARD_RATIO:,} times the ordinary ones."
            )


def _stand_ins(legal: Legal, state: Hashable, player: int, actions: Actions) -> list[int]:
    """The place of each action, or for an illegal one that of the first legal one."""
    answer = ask(legal, state, player)
    allowed = list(answer) if isinstance(answer, Iterable) and not isinstance(answer, str) else []
    if not allowed or any(x not in actions for x in allowed):
        wanted = f"a list of one or more of {'AB'[player]}'s actions"
        raise InputError(f"In state {state!r}, legal gives {answer!r:.60}, and not {wanted}.")
    first = min(map(actions.index, allowed))
    return [place if x in allowed else first for place, x in enumerate(actions)]


def tabulate(
    rules: Rules,
    index: dict[Hashable, int],
    actions: tuple[Actions, Actions],
    legal: Legal | None,
    grow: bool,
) -> tuple[Model, list[Hashable], list[tuple[Event, ...]], tuple[Ints, ...]]:
    """The model, endings, events and stand-ins. To `grow`, the index takes each new state."""
    if not (legal is None or callable(legal)):
        raise InputError("Give legal as a function of a state and a player, 0 or 1.")
    if not callable(rules):
        raise InputError("The rules are a function of a state and the two players' actions.")
    first, target, chance, reward = array("q", [0]), array("q"), array("d"), array("d")
    endings: dict[Hashable, int] = {}
    events: list[tuple[Event, ...]] = []
    states, most = list(index), MAX_FOUND // (len(actions[0]) * len(actions[1]))
    stand_ins: tuple[list[list[int]], ...] = ([], []) if legal else ()

    def add(outcome: Outcome) -> float:
        probability, state, (mine, theirs), ends, happened = outcome
        if not 0 <= probability <= 1:
            raise InputError(f"a probability is {probability!r}")
        if not (isfinite(mine + theirs) and abs(mine) + abs(theirs) <= MAX_REWARD):
            raise InputError(f"the rewards are {(mine, theirs)!r}")
        if not (ends or grow or state in index):
            raise InputError(f"the next state {state!r} is unknown: list it, or set ends=True")
        if probability:
            if not ends and index.setdefault(state, len(states)) == len(states):
                states.append(state)
            # Endings count down from -1, until it is known how many live states come first.
            target.append(endings.setdefault(state, ~len(endings)) if ends else index[state])
            chance.append(probability)
            reward.extend((mine, theirs))
            events.append(happened)
        return probability

    for state in states:
        checkpoint()
        if grow and len(states) > most:
            raise InputError(f"Play reaches over {most:,} states. Bound them, or list them all.")
        played = list(actions)
        if legal:
            for player, side in enumerate(actions):
                stand_ins[player].append(_stand_ins(legal, state, player, side))
                played[player] = tuple(side[place] for place in stand_ins[player][-1])
        for a, b in product(*played):
            outcomes = ask(rules, state, a, b)
            try:
                listed: Iterable[Any] = [outcomes] if isinstance(outcomes, Outcome) else outcomes
                total = sum(add(outcome) for outcome in listed)
                if abs(total - 1) > 1e-9:
                    raise InputError(f"the probabilities add up to {float(total):.10g}, not 1")
            except (TypeError, ValueError) as error:
                shape = "expected Outcome(probability, state, (A's reward, B's reward))"
                cause = error if isinstance(error, InputError) else f"{shape}, not {outcomes!r:.80}"
                raise InputError(f"In state {state!r} after ({a!r}, {b!r}), {cause}.") from error
            first.append(len(target))
    arrays = np.array(first), np.array(target), np.array(chance), np.array(reward).reshape(-1, 2)
    model = Model(*arrays)
    model.target[model.target < 0] = len(states) + ~model.target[model.target < 0]
    _require_comparable(model.reward)
    return model, list(endings), events, tuple(map(np.array, stand_ins))
