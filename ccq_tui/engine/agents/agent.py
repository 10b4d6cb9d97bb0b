"""An agent is a table of action probabilities, however it was made."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from ccq_tui.engine.agents.policies import arrays_of, mixes_of
from ccq_tui.engine.catalogue.resolver import markov_game
from ccq_tui.engine.core.arrays import Floats
from ccq_tui.engine.core.tabular import Record, Tabular
from ccq_tui.engine.core.text import visible
from ccq_tui.engine.markov.game import PLAYERS, MarkovGame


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

    @staticmethod
    def from_policy(game: object, policy: Any, name: str = "Policy") -> Agent:
        """From a function `policy(state, player)`, or from arrays of probabilities.

        The function returns an action, a mapping from actions to probabilities, or one for each
        action in order. An array [state, action] serves both seats, two serve one each, and one
        of [state, A's action, B's action] is a referee's signal.
        """
        played, name = markov_game(game), visible(str(name))
        if callable(policy):
            a, b = (mixes_of(played, p, lambda state, p=p: policy(state, p), name) for p in (0, 1))  # type: ignore[misc]
            return from_mixes(played, name, a, b)
        if isinstance(found := arrays_of(played, policy, name), tuple):
            return from_mixes(played, name, *found)
        return Agent(game=played, name=name, joint=found, discount=played.discount, signalled=True)

    def mix(self, player: int) -> Floats:
        """One seat's probabilities in every state."""
        return np.asarray(self.joint.sum(axis=2 - player))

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
