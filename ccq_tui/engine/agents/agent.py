"""An agent is a table of action probabilities, whether learned, solved or given by a user."""

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, overload

import numpy as np

from ccq_tui.engine.agents.tree_agent import InformationSet, TreeAgent, information_sets
from ccq_tui.engine.catalogue.presets.names import TreeName
from ccq_tui.engine.catalogue.resolver import resolve
from ccq_tui.engine.core.arrays import Floats
from ccq_tui.engine.core.cancel import checkpoint
from ccq_tui.engine.core.errors import InputError
from ccq_tui.engine.core.tabular import Record, Tabular
from ccq_tui.engine.core.text import quoted, visible
from ccq_tui.engine.core.user_code import ask, user_code
from ccq_tui.engine.markov.game import PLAYERS, MarkovGame
from ccq_tui.engine.markov.rules import by_place
from ccq_tui.engine.tree.game import Tree

_ROUNDING = 1e-6  # Single precision is this far out.


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Agent(Tabular):
    """`joint[state, a, b]` covers both seats. Learned and solved agents have Q and values too."""

    game: MarkovGame
    name: str
    joint: Floats
    q: Floats | None = None
    values: Floats | None = None
    discount: float
    signalled: bool = False

    def __post_init__(self) -> None:
        if self.game.stand_ins:  # An illegal action is played as the one that stands in for it.
            (a, b), joint = self.game.stand_ins, np.zeros(self.game.shape)
            states = np.arange(len(joint))[:, None, None]
            np.add.at(joint, (states, a[:, :, None], b[:, None, :]), self.joint)
            object.__setattr__(self, "joint", joint)

    @overload
    @staticmethod
    def from_policy(game: Tree | TreeName, policy: Any, name: str = "Policy") -> TreeAgent: ...
    @overload
    @staticmethod
    def from_policy(game: object, policy: Any, name: str = "Policy") -> Agent: ...
    @staticmethod
    def from_policy(game: object, policy: Any, name: str = "Policy") -> Agent | TreeAgent:
        """From a function `policy(state, player)`, or from arrays of probabilities.

        The function returns an action, a mapping from actions to probabilities, or one for each
        action in order. An array [state, action] serves both seats, two serve one each, and one
        of [state, A's action, B's action] is a referee's signal.

        In a tree, the function takes an `InformationSet` and its player. A mapping from the sets'
        names will do too, or a list with one mapping for each player.
        """
        played, name = resolve(game, "Markov game", "tree"), visible(str(name))
        if not isinstance(played, MarkovGame):
            assert isinstance(played, Tree)
            return _in_tree(played, policy, name)
        if callable(policy):
            a = mixes_of(played, 0, lambda state: policy(state, 0), name)
            b = mixes_of(played, 1, lambda state: policy(state, 1), name)
            return from_mixes(played, name, *_legal(played, name, a, b))
        paired = isinstance(policy, tuple) and len(policy) == 2
        signal = None if paired else live_rows(played, policy)
        if signal is not None and signal.shape == played.shape:
            joint = _checked(played, signal, name)
            _legal(played, name, joint.sum(axis=2), joint.sum(axis=1))
            return Agent(
                game=played, name=name, joint=joint, discount=played.discount, signalled=True
            )
        return from_mixes(played, name, *_legal(played, name, *_arrays(played, policy, name)))

    def mix(self, player: int) -> Floats:
        """One seat's probabilities in every state."""
        return np.asarray(self.joint.sum(axis=2 - player))

    @property
    def unsignalled(self) -> Floats:
        """The joint policy if each seat draws from its mix alone."""
        return independent(self.mix(0), self.mix(1))

    def merged_mix(self, state: int, player: int) -> Floats:
        """One seat's probabilities in one state, with moves that do the same counted as one."""
        mix = self.joint[state].sum(axis=1 - player)
        return np.bincount(self.game.same_moves(state, player), mix, len(mix)).astype(float)

    def policy(self, state: object = None) -> dict[str, dict[str, float]]:
        """Both seats' merged probabilities by name, in a state or at the start."""
        index = self.game.home if state is None else self.game.number(state)
        mixes = (self.merged_mix(index, player).round(12).tolist() for player in (0, 1))
        return {seat: dict(zip(x, mix)) for seat, x, mix in zip(PLAYERS, self.game.actions, mixes)}

    def records(self) -> Iterator[Record]:
        """The policy: each seat's probability of each action in each state."""
        mixes = self.mix(0), self.mix(1)
        for number, state in enumerate(self.game.index):
            for seat, actions, mix in zip(PLAYERS, self.game.actions, mixes):
                for action, chance in zip(actions, mix[number].tolist()):
                    yield {"state": state, "seat": seat, "action": action, "probability": chance}

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.name!r} on {self.game.name})"


def independent(a: Floats, b: Floats) -> Floats:
    return a[:, :, None] * b[:, None, :]


def from_mixes(game: MarkovGame, name: str, a: Floats, b: Floats) -> Agent:
    return Agent(game=game, name=name, joint=independent(a, b), discount=game.discount)


def share_signal(a: Agent, b: Agent) -> bool:
    """Only the two sides of one correlated run hear the same referee."""
    return a.signalled and a.name == b.name and (a is b or np.array_equal(a.joint, b.joint))


def joint_policy(a: Agent, b: Agent) -> Floats:
    return a.joint if share_signal(a, b) else independent(a.mix(0), b.mix(1))


def mixes_of(game: MarkovGame, player: int, policy: Callable[[Any], Any], name: str) -> Floats:
    """Ask a function in every live state."""
    checkpoint()
    with user_code():
        answers = [ask(policy, state) for state in game.index]
    mixes, name, actions = [], f"{name}, for {PLAYERS[player]}", game.actions[player]
    for state, answer in zip(game.index, answers):
        if isinstance(answer, Mapping):
            answer = {by_place(x, actions): chance for x, chance in answer.items()}
        try:
            mixes.append(mix_of(by_place(answer, actions), actions))
        except InputError as error:
            raise InputError(f"{name} in state {state!r}: {error}.") from None
    return _checked(game, np.array(mixes), name)


def _arrays(game: MarkovGame, policy: Any, name: str) -> tuple[Floats, Floats]:
    """Each seat's mixes, from an array for each or one for both."""
    live, rows, columns = game.shape
    a = b = whole = _numbers(policy)
    if (whole is None or whole.ndim == 3) and isinstance(policy, tuple | list | np.ndarray):
        a, b = (live_rows(game, x) for x in policy) if len(policy) == 2 else (None, None)
    elif whole is not None:
        a = b = whole = live_rows(game, whole)
    if a is None or b is None or (a.shape, b.shape) != ((live, rows), (live, columns)):
        given = f"of type {type(policy).__name__}" if whole is None else f"of shape {whole.shape}"
        if a is not None and b is not None and a is not whole:
            given = f"two arrays of shapes {a.shape} and {b.shape}"
        raise InputError(
            f"A policy is a function of a state and a player, two arrays of shapes {live, rows} "
            f"and {live, columns}, or one of shape {game.shape}. {name} is {given}."
        )
    return _checked(game, a, f"{name}, for A"), _checked(game, b, f"{name}, for B")


def live_rows(game: MarkovGame, table: Any) -> Floats | None:
    """A table as floats, without the rows for endings that one of `env`'s size has."""
    rows = _numbers(table)
    if rows is not None and rows.shape[:1] == (len(game.states),):
        return rows[: game.shape[0]]
    return rows


def _legal(game: MarkovGame, name: str, *mixes: Floats) -> tuple[Floats, ...]:
    for player, mix in enumerate(mixes):
        for state, action in np.argwhere((mix > _ROUNDING) & ~game.legal(player)):
            where = f"{name}, for {PLAYERS[player]} in state {game.states[state]!r}"
            raise InputError(f"{where}: {game.actions[player][action]!r} is not legal there.")
    return mixes


def _in_tree(tree: Tree, policy: Any, name: str) -> TreeAgent:
    sets, profile = list(information_sets(tree)), {}
    checkpoint()
    if callable(policy):
        with user_code():
            answers = [ask(policy, where, where.player) for where in sets]
    elif isinstance(policy, list | tuple) and len(policy) == len(tree.players):
        own = ([x for x in sets if x.player == player] for player in range(len(policy)))
        answers = [x for table, part in zip(policy, own) for x in _looked_up(table, part, name)]
    else:
        answers = _looked_up(policy, sets, name)
    for where, answer in zip(sets, answers):
        try:
            mix = mix_of(answer, where.moves).tolist()
            if not (min(mix) >= -1e-12 and abs((total := sum(mix)) - 1) <= _ROUNDING):
                raise InputError(_fault(mix))
        except InputError as error:
            raise InputError(f"{name}, at the set {quoted(where.name)}: {error}.") from None
        profile[where.key] = tuple(max(x, 0.0) / total for x in mix)
    return TreeAgent(tree, profile, name=name)


def _looked_up(table: object, sets: Sequence[InformationSet], name: str) -> list[Any]:
    """Each set's entry. Names are made `visible`, as the tree's were when it was read."""
    if not isinstance(table, Mapping):
        raise InputError(
            "A tree's policy is a function of an information set and a player, a mapping from the "
            f"sets' names, or one mapping for each player. {name} has a {type(table).__name__}."
        )
    entries = {visible(x) if isinstance(x, str) else x: mix for x, mix in table.items()}
    if len(entries) < len(table):
        raise InputError(f"{name} has keys that differ only in spaces or line breaks.")
    keys = [x if x in entries else x.name for x in sets]
    known, missing = set(keys), [x for x in keys if x not in entries]
    for key in (x for x in entries if x not in known):
        like = f" The tree's are named like {sets[0].name!r:.80}." if sets else ""
        raise InputError(f"{name} has {key!r:.80}, which names no information set.{like}")
    if missing:
        count = f"{len(missing):,} of the {len(sets):,} information sets"
        raise InputError(f"{name} leaves out {count}, such as {missing[0]!r:.80}.")
    return [entries[key] for key in keys]


def not_an_action(answer: object, actions: Sequence[object]) -> str:
    return f"{answer!r:.40} is not one of the actions {', '.join(map(repr, actions)):.200}"


def mix_of(answer: Any, actions: Sequence[Any]) -> Floats:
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


def _fault(mix: Sequence[float]) -> str:
    wrong = f"the probabilities add up to {sum(mix):.6g}, not 1"
    return "a probability is negative" if min(mix) < 0 else wrong


def _checked(game: MarkovGame, chances: Floats, name: str) -> Floats:
    flat = chances.reshape(len(chances), -1)
    totals = flat.sum(axis=1)
    for state in np.flatnonzero(~((flat >= -1e-12).all(axis=1) & (abs(totals - 1) <= _ROUNDING))):
        raise InputError(f"{name} in state {game.states[state]!r}: {_fault(flat[state].tolist())}.")
    return np.asarray((flat.clip(0) / totals[:, None]).reshape(chances.shape))
