"""A two-player Markov game as arrays, built once from a rules function."""

import hashlib
from array import array
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise, product
from math import isfinite
from typing import Any, NamedTuple

import numpy as np

from ccq_tui.engine.arrays import Floats, Ints
from ccq_tui.engine.cancel import checkpoint
from ccq_tui.engine.errors import InputError, require_between
from ccq_tui.engine.markov.board import Board, Event

PLAYERS = "AB"
MAX_ACTIONS = 16
MAX_DISCOUNT = 0.999
MAX_REWARD, MAX_REWARD_RATIO = 1e100, 1_000_000


class Outcome(NamedTuple):
    """One thing that can follow a pair of actions. A state that `ends` need not be listed."""

    probability: float
    state: Hashable
    rewards: tuple[float, float] = (0.0, 0.0)
    ends: bool = False
    events: tuple[Event, ...] = ()


Rules = Callable[[Any, str, str], Iterable[Outcome]]


class Model(NamedTuple):
    """Joint action `cell` in state `s` has the outcomes from `first[s * cells + cell]` on.

    A target at or past the number of live states has ended the game.
    """

    first: Ints
    target: Ints
    chance: Floats
    reward: Floats


@dataclass(frozen=True, eq=False, repr=False)
class MarkovGame:
    name: str
    title: str
    actions: tuple[tuple[str, ...], tuple[str, ...]]
    states: tuple[Hashable, ...]
    index: Mapping[Hashable, int]
    start: Mapping[int, float]
    discount: float
    model: Model
    events: Sequence[tuple[Event, ...]]
    tracked: tuple[int, int]
    board: Board | None
    cache: dict[Hashable, Any] = field(default_factory=dict)

    @classmethod
    def from_rules(
        cls,
        name: str,
        rules: Rules,
        *,
        states: Iterable[Hashable],
        actions: tuple[Sequence[str], Sequence[str]],
        start: Hashable | Mapping[Any, float],
        discount: float = 0.9,
        title: str = "",
        tracked: tuple[str, str] | None = None,
        board: Board | None = None,
    ) -> "MarkovGame":
        """`rules(state, a, b)` gives the outcomes of A's action and B's in a live state.

        `start` is a state, or a mapping from states to probabilities. `tracked` names the joint
        action whose Q value, in the first start state, training keeps a trace of.
        """
        require_between("The discount", discount, 0, MAX_DISCOUNT)
        if len(actions) != 2 or any(isinstance(side, str) for side in actions):
            raise InputError("Give the actions as two lists: A's and B's.")
        names = tuple(actions[0]), tuple(actions[1])
        for player, side in zip(PLAYERS, names):
            require_between(f"{player}'s number of actions", len(side), 1, MAX_ACTIONS)
            if len(set(side)) < len(side):
                raise InputError(f"{player}'s actions repeat a name.")
        try:
            index = {state: number for number, state in enumerate(dict.fromkeys(states))}
            starts = dict(start) if isinstance(start, Mapping) else {start: 1.0}
        except TypeError as error:
            raise InputError(
                f"States must be hashable, such as numbers or tuples ({error})."
            ) from None
        if any(state not in index for state in starts):
            raise InputError(f"The start, {start!r}, is not among the states.")
        if not (min(starts.values(), default=0) > 0 and abs(sum(starts.values()) - 1) <= 1e-9):
            raise InputError("The start's probabilities must be positive and add up to 1.")
        a, b = tracked or (names[0][0], names[1][0])
        if a not in names[0] or b not in names[1]:
            raise InputError(f"The tracked actions, {tracked!r}, are not among the actions.")
        model, endings, events = _tabulate(rules, index, names)
        _require_comparable(model.reward)
        return cls(
            name, title or name, names, (*index, *endings), index,
            {index[state]: chance for state, chance in starts.items()},
            discount, model, events, (names[0].index(a), names[1].index(b)), board,
        )  # fmt: skip

    @property
    def shape(self) -> tuple[int, int, int]:
        """Live states, A's actions and B's."""
        return len(self.index), len(self.actions[0]), len(self.actions[1])

    @property
    def home(self) -> int:
        """The first start state, for which values and policies are reported."""
        return next(iter(self.start))

    @property
    def zero_sum(self) -> bool:
        return not self.model.reward.sum(axis=1).any()

    @cached_property
    def reward_scale(self) -> float:
        return float(abs(self.model.reward).max())

    @property
    def sources(self) -> Ints:
        """The state that each of the model's outcomes follows."""
        live, rows, columns = self.shape
        return np.repeat(np.arange(live), np.diff(self.model.first[:: rows * columns]))

    @property
    def start_chances(self) -> Floats:
        return np.bincount(list(self.start), list(self.start.values()), self.shape[0]).astype(float)

    def uniform(self, player: int) -> Floats:
        """The mix of a player who moves at random, in every state."""
        count = len(self.actions[player])
        return np.full((self.shape[0], count), 1 / count)

    def at_start(self, per_state: Floats) -> Floats:
        return np.asarray(list(self.start.values()) @ per_state[list(self.start)])

    def same_moves(self, state: int, player: int) -> list[int]:
        """For each action, the last one that does just the same, as N at a wall does for stick."""
        _, rows, columns = self.shape
        bounds = self.model.first[state * rows * columns :][: rows * columns + 1].tolist()
        effects = np.array(
            [b"".join(part[i:j].tobytes() for part in self.model[1:]) for i, j in pairwise(bounds)],
            dtype=object,
        ).reshape(rows, columns)
        lines = list(map(tuple, effects.T if player else effects))
        last = {line: action for action, line in enumerate(lines)}
        return [last[line] for line in lines]

    def fingerprint(self) -> str:
        """Changes with the rules, so that a saved run is never read against the wrong game."""
        digest = hashlib.sha256(repr(self.shape).encode())
        for part in self.model:
            digest.update(part.astype("<f8").tobytes())
        return digest.hexdigest()[:16]

    def __repr__(self) -> str:
        return "MarkovGame({!r}: {:,} states, {}x{} actions)".format(self.name, *self.shape)


def _require_comparable(rewards: Floats) -> None:
    """Beside a vast penalty, ordinary rewards would fall within the solvers' tolerance."""
    for player, paid in zip(PLAYERS, abs(rewards.T)):
        sizes = np.unique(paid[paid > 0])
        if len(sizes) and sizes[-1] > MAX_REWARD_RATIO * (small := sizes[len(sizes) // 10]):
            raise InputError(
                f"{player}'s rewards run from {small:g} to {sizes[-1]:g} in size. Keep the "
                f"largest within {MAX_REWARD_RATIO:,} times the ordinary ones."
            )


def _tabulate(
    rules: Rules, index: Mapping[Hashable, int], actions: tuple[tuple[str, ...], tuple[str, ...]]
) -> tuple[Model, list[Hashable], list[tuple[Event, ...]]]:
    first, target, chance, reward = array("q", [0]), array("q"), array("d"), array("d")
    endings: dict[Hashable, int] = {}
    events: list[tuple[Event, ...]] = []

    def add(outcome: Outcome) -> float:
        probability, state, (mine, theirs), ends, happened = outcome
        if not 0 <= probability <= 1:
            raise InputError(f"a probability is {probability!r}")
        if not (isfinite(mine + theirs) and abs(mine) + abs(theirs) <= MAX_REWARD):
            raise InputError(f"the rewards are {(mine, theirs)!r}")
        if not ends and state not in index:
            raise InputError(f"the next state {state!r} is unknown: list it, or set ends=True")
        if probability:
            number = endings.setdefault(state, len(index) + len(endings)) if ends else index[state]
            target.append(number)
            chance.append(probability)
            reward.extend((mine, theirs))
            events.append(happened)
        return probability

    for state in index:
        checkpoint()
        for a, b in product(*actions):
            outcomes = rules(state, a, b)
            try:
                total = sum(map(add, [outcomes] if isinstance(outcomes, Outcome) else outcomes))
                if abs(total - 1) > 1e-9:
                    raise InputError(f"the probabilities add up to {float(total):.10g}, not 1")
            except (TypeError, ValueError) as error:
                cause = error if isinstance(error, InputError) else f"expected Outcomes ({error})"
                raise InputError(f"In state {state!r} after ({a!r}, {b!r}), {cause}.") from error
            first.append(len(target))
    arrays = np.array(first), np.array(target), np.array(chance), np.array(reward).reshape(-1, 2)
    return Model(*arrays), list(endings), events
