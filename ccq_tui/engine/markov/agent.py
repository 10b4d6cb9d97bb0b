"""An agent is a table of action probabilities, however it was made."""

from dataclasses import dataclass

import numpy as np

from ccq_tui.engine.arrays import Floats
from ccq_tui.engine.errors import InputError
from ccq_tui.engine.markov.game import PLAYERS, MarkovGame


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Agent:
    """`joint[state, a, b]` covers both seats. Learned and solved agents have Q and values too."""

    game: MarkovGame
    name: str
    joint: Floats
    q: Floats | None = None
    values: Floats | None = None
    discount: float
    signalled: bool = False

    def mix(self, player: int) -> Floats:
        """One seat's probabilities in every state."""
        return np.asarray(self.joint.sum(axis=2 - player))

    def merged_mix(self, state: int, player: int) -> Floats:
        """One seat's probabilities in one state, with moves that do the same counted as one."""
        mix = self.joint[state].sum(axis=1 - player)
        return np.bincount(self.game.same_moves(state, player), mix, len(mix)).astype(float)

    def policy(self, state: object = None) -> dict[str, dict[str, float]]:
        """Both seats' merged probabilities by name, in a state or at the start."""
        if state is not None and state not in self.game.index:
            raise InputError(f"{state!r} is not a live state of {self.game.name}.")
        index = self.game.home if state is None else self.game.index[state]
        return {
            name: dict(
                zip(self.game.actions[player], self.merged_mix(index, player).round(12).tolist())
            )
            for player, name in enumerate(PLAYERS)
        }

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
