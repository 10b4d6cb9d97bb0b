"""A two-player Markov game as arrays, built once from a rules function."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, wraps
from itertools import pairwise, product
from math import prod
from typing import TYPE_CHECKING, Any, ClassVar, Literal, cast

import numpy as np
from numpy.typing import NDArray
lazy from scipy.sparse import csr_array

from ccq_tui.engine.core.arrays import Floats, Ints
from ccq_tui.engine.core.cancel import checkpoint
from ccq_tui.engine.core.errors import InputError, require_between
from ccq_tui.engine.core.tabular import Record, Tabular
from ccq_tui.engine.core.text import visible
from ccq_tui.engine.markov.board import Board, Event
from ccq_tui.engine.markov.rules import (
    Actions,
    Legal,
    Model,
    Outcome,
    Rules,
    checked_actions,
    checked_start,
    numbered,
    tabulate,
)

if TYPE_CHECKING:
    from ccq_tui.engine.table.game import MatrixGame


PLAYERS = "AB"
MAX_DISCOUNT = 0.999  # unless every game ends
PATIENCE = 1000  # moves, after which play is taken to go on for ever
MAX_DENSE = 100_000_000  # entries of `transitions`


def once_per_game[T, *Rest](
    work: Callable[[MarkovGame, *Rest], T],
) -> Callable[[MarkovGame, *Rest], T]:
    """Keep a function's result in the game's cache, for each choice of its other arguments."""

    @wraps(work)
    def cached(game: MarkovGame, *rest: *Rest) -> T:
        if (key := (work, rest)) not in game.cache:
            game.cache[key] = work(game, *rest)
        return cast(T, game.cache[key])

    return cached


@dataclass(frozen=True, eq=False, repr=False)
class MarkovGame(Tabular):
    KIND: ClassVar[Literal["Markov game"]] = "Markov game"

    name: str
    title: str
    actions: tuple[Actions, Actions]
    states: tuple[Hashable, ...]
    index: Mapping[Hashable, int]
    start: Mapping[int, float]
    discount: float
    model: Model
    events: Sequence[tuple[Event, ...]]
    tracked: tuple[int, int]
    board: Board | None
    defaults: Mapping[str, float] = field(default_factory=dict)  # training settings of its own
    table: MatrixGame | None = None  # the table that this game repeats
    memories: tuple[str, ...] = ()  # what a repeated table's state holds beside the last round
    stand_ins: tuple[Ints, ...] = ()  # [player][state, action]: itself, or else a legal action
    cache: dict[Hashable, Any] = field(default_factory=dict, init=False)  # A copy has its own.

    @classmethod
    def from_rules(
        cls,
        name: str,
        rules: Rules,
        *,
        states: Iterable[Hashable] | None = None,
        actions: tuple[Sequence[Any], Sequence[Any]],
        start: Hashable | Mapping[Any, float],
        legal: Legal | None = None,
        discount: float = 0.9,
        title: str = "",
        tracked: tuple[Any, Any] | None = None,
        board: Board | None = None,
    ) -> MarkovGame:
        """`rules(state, a, b)` gives the outcomes of A's action and B's in a live state.

        `start` is a state, or a mapping from states to probabilities. `tracked` names the joint
        action whose Q value, in the first start state, training keeps a trace of. Without `states`,
        they are those that play can reach. `legal(state, player)` gives the actions allowed there.
        """
        require_between("The discount", discount, 0, 1)
        first = start if isinstance(start, Mapping) else [start]
        names, index = checked_actions(actions), numbered(first if states is None else states)
        starts = checked_start(start, index)
        a, b = tracked or (names[0][0], names[1][0])
        if a not in names[0] or b not in names[1]:
            raise InputError(f"The tracked actions, {tracked!r}, are not among the actions.")
        model, endings, events, stand_ins = tabulate(rules, index, names, legal, states is None)
        game = cls(
            name=visible(str(name)),
            title=visible(str(title or name)),
            actions=names,
            states=(*index, *endings),
            index=index,
            start=starts,
            discount=float(discount),
            model=model,
            events=events,
            tracked=(names[0].index(a), names[1].index(b)),
            board=board,
            stand_ins=stand_ins,
        )
        game.horizon(game.discount)
        return game

    @once_per_game
    def at_discount(self, discount: float) -> MarkovGame:
        """Under another name, so that neither is given the other's agents or saved runs."""
        if discount == self.discount:
            return self
        self.horizon(discount)
        name, title = self.name.partition("@")[0], self.title.partition(" at discount ")[0]
        name, title = f"{name}@{discount}", f"{title} at discount {discount}"
        return replace(self, name=name, title=title, discount=discount)

    @property
    def shape(self) -> tuple[int, int, int]:
        """Live states, A's actions and B's."""
        return len(self.index), len(self.actions[0]), len(self.actions[1])

    @property
    def home(self) -> int:
        """The first start state, in which policies are reported and a Q value is tracked."""
        return next(iter(self.start))

    @property
    def rounds(self) -> tuple[Any, ...]:
        """A repeated table's states after the start. Each begins with the last round's moves."""
        return self.states[1 : self.shape[0]]

    @cached_property
    def last_cells(self) -> Ints:
        """For each of the `rounds`, the cell that came out, counted along the rows."""
        rows, columns = self.action_numbers
        return np.array([rows[a] * len(columns) + columns[b] for a, b, *_ in self.rounds], int)

    @cached_property
    def zero_sum(self) -> bool:
        return bool(abs(self.model.reward.sum(axis=1)).max() <= 1e-12 * self.reward_scale)

    @cached_property
    def reward_scale(self) -> float:
        return float(abs(self.model.reward).max())

    @property
    def sources(self) -> Ints:
        """The state that each of the model's outcomes follows."""
        return self.entries // prod(self.shape[1:])

    @property
    def start_chances(self) -> Floats:
        return np.bincount(list(self.start), list(self.start.values()), self.shape[0]).astype(float)

    @once_per_game
    def legal(self, player: int) -> NDArray[np.bool_]:
        """Whether the player may take each action, as [state, action]."""
        places = np.tile(np.arange(len(self.actions[player])), (self.shape[0], 1))
        return np.equal(places, self.stand_ins[player] if self.stand_ins else places)

    def uniform(self, player: int) -> Floats:
        """The mix of a player who moves at random, in every state."""
        return np.asarray(self.legal(player) / self.legal(player).sum(axis=1, keepdims=True))

    @property
    def transitions(self) -> Floats:
        """The chance of each next state, as [state, A's action, B's action, next state].

        The next states are all of `states`: the live ones, and then the endings.
        """
        shape = (*self.shape, len(self.states))
        if prod(shape) > MAX_DENSE:
            raise InputError(f"The array would have over {MAX_DENSE:,} entries. Use game.model.")
        places = self.entries * len(self.states) + self.model.target
        return np.bincount(places, self.model.chance, prod(shape)).astype(float).reshape(shape)

    @cached_property
    def rewards(self) -> Floats:
        """Each player's expected reward, as [state, A's action, B's action, player]."""
        weighted = self.model.chance[:, None] * self.model.reward
        return np.add.reduceat(weighted, self.model.first[:-1]).reshape(*self.shape, 2)

    @cached_property
    def entries(self) -> Ints:
        """The state and pair of actions that each outcome follows, as an index into `shape`."""
        return np.repeat(np.arange(prod(self.shape)), np.diff(self.model.first))

    def backed_up(self, gains: Floats, values: Floats) -> Floats:
        """Each pair of actions' worth, from each outcome's gain and the live states' values."""
        model, ahead = self.model, np.append(values, np.zeros(len(self.states) - len(values)))
        worth = np.add.reduceat(model.chance * (gains + ahead[model.target]), model.first[:-1])
        return worth.reshape(self.shape)

    def by_moves_left(
        self, gains: Floats, play: Callable[[Floats], Floats], most: int
    ) -> list[Floats]:
        """Undiscounted values with 0, 1, 2... moves left, until they settle.

        `play` turns the worth of each pair of actions into that of each state.
        """
        found, dust = [np.zeros(self.shape[0])], 1e-10 * abs(gains).max()
        while len(found) <= most and (len(found) < 2 or abs(found[-1] - found[-2]).max() > dust):
            checkpoint()
            found.append(play(self.backed_up(gains, found[-1])))
        return found

    def horizon(self, discount: float) -> float:
        """About how many moves ahead matter. A discount near 1 is refused if play could go on."""
        if discount <= MAX_DISCOUNT:
            return 1 / (1 - discount)
        if self._longest_half_life is None:
            raise InputError(
                f"A discount above {MAX_DISCOUNT} needs every game to end, but some play of "
                f"{self.name} goes on for ever, or for thousands of moves on average."
            )
        return 2.0 * self._longest_half_life

    @cached_property
    def _longest_half_life(self) -> int | None:
        return self.half_life(lambda x: self.ahead(x).max(axis=(0, 1)), PATIENCE + self.shape[0])

    def half_life(self, step: Callable[[Floats], Floats], most: int) -> int | None:
        """The moves within which play is at least as likely as not to end, from every state.

        `step` turns each state's chance of lasting n moves into its chance of lasting n + 1.
        """
        lasting = np.ones(self.shape[0])
        for moves in range(1, most + 1):
            checkpoint()
            before, lasting = lasting, step(lasting)
            if lasting.max() <= 0.5:
                return moves
            # No later move takes off more than the most that this one did.
            if lasting.max() - (most - moves) * (before - lasting).max() > 0.5:
                break
        return None

    def ahead(self, values: Floats) -> Floats:
        """The mean of the next state's value, as [A's action, B's action, state]. An end has 0."""
        return np.reshape(self._onward @ values, (*self.shape[1:], -1))

    @cached_property
    def _onward(self) -> csr_array:
        """The state comes last, as NumPy is slow to take a maximum over a short last axis."""
        first, target, chance, _ = self.model
        entries = np.arange(prod(self.shape)).reshape(self.shape)
        by_entry = csr_array((chance, target, first), (entries.size, len(self.states)))
        return by_entry[np.moveaxis(entries, 0, -1).ravel()][:, : self.shape[0]]

    def number(self, state: object) -> int:
        """A live state's place in `states`."""
        if not isinstance(state, Hashable) or state not in self.index:
            raise InputError(f"{state!r} is not a live state of {self.name}.")
        return self.index[state]

    @cached_property
    def action_numbers(self) -> list[dict[Any, int]]:
        """Each player's actions, with their places in `actions`."""
        return [{action: number for number, action in enumerate(side)} for side in self.actions]

    def span(self, state: int, a: int, b: int) -> slice:
        """Where the model keeps the outcomes of a state and two actions, all given by number."""
        entry = (state * len(self.actions[0]) + a) * len(self.actions[1]) + b
        return slice(self.model.first.item(entry), self.model.first.item(entry + 1))

    def outcomes(self, state: object, a: object, b: object) -> list[Outcome]:
        """What can follow a pair of actions, as the rules gave it."""
        if a not in self.actions[0] or b not in self.actions[1]:
            raise InputError(f"{(a, b)!r} is not a pair of actions in {self.name}.")
        live = self.shape[0]
        span = self.span(self.number(state), self.actions[0].index(a), self.actions[1].index(b))
        parts = (part[span].tolist() for part in self.model[1:])
        return [
            Outcome(chance, self.states[target], tuple(paid), target >= live, events)
            for target, chance, paid, events in zip(*parts, self.events[span])
        ]

    def records(self) -> Iterator[Record]:
        for state, a, b in product(self.index, *self.actions):
            for chance, after, (reward_a, reward_b), ends, _ in self.outcomes(state, a, b):
                yield {
                    "state": state, "action_a": a, "action_b": b, "probability": chance,
                    "next_state": after, "reward_a": reward_a, "reward_b": reward_b, "ends": ends,
                }  # fmt: skip

    def action_names(self, player: int) -> list[str]:
        return [visible(str(action)) for action in self.actions[player]]

    def at_start(self, per_state: Floats) -> Floats:
        return np.asarray(list(self.start.values()) @ per_state[list(self.start)])

    def start_pair(self, values: Floats) -> tuple[float, float]:
        """A's start value and B's. On a pitch the mean would be 0, so it is the first state's."""
        a, b = (values[self.home] if self.board else self.at_start(values)).tolist()
        return a, b

    @once_per_game
    def same_moves(self, state: int, player: int) -> list[int]:
        """For each action, the last one that does just the same, as N at a wall does for stick."""
        _, rows, columns = self.shape
        if not self.board:  # A user's actions keep their names, whatever they do.
            own = self.stand_ins[player][state] if self.stand_ins else range(self.shape[1 + player])
            return list(map(int, own))
        bounds = self.model.first[state * rows * columns :][: rows * columns + 1].tolist()
        effects = np.array(
            [b"".join(part[i:j].tobytes() for part in self.model[1:]) for i, j in pairwise(bounds)],
            dtype=object,
        ).reshape(rows, columns)
        lines = list(map(tuple, effects.T if player else effects))
        last = {line: action for action, line in enumerate(lines)}
        return [last[line] for line in lines]

    def __getstate__(self) -> dict[str, object]:
        """Without the cache, which holds functions."""
        return vars(self) | {"cache": {}}

    def __repr__(self) -> str:
        return "MarkovGame({!r}: {:,} states, {}x{} actions)".format(self.name, *self.shape)
