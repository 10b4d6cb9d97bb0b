"""Agents for a repeated table as state machines, and exactly what they earn against each other."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ccq_tui.engine.agents.agent import Agent, share_signal
from ccq_tui.engine.agents.repeat import trembles
from ccq_tui.engine.agents.strategies import together
from ccq_tui.engine.core.arrays import Floats, Ints
from ccq_tui.engine.core.cancel import checkpoint
from ccq_tui.engine.table.game import MatrixGame
from ccq_tui.engine.table.roles import float_payoffs

_BATCH = 2_000_000  # numbers


@dataclass(frozen=True, eq=False)
class Machine:
    """For each player, `mixes[state, move]`, and `after[state, cell]`, the state that follows.

    It starts in state 0, and cells are counted along the rows. A learner's has its `agent`.
    """

    mixes: Sequence[Floats]
    after: Sequence[Ints]
    agent: Agent | None = None

    @classmethod
    def steady(cls, row: Floats, column: Floats) -> Machine:
        """One that draws from the same mixes, whatever has happened."""
        return cls([row[None], column[None]], [np.zeros((1, row.size * column.size), int)] * 2)

    @classmethod
    def of(cls, agent: Agent) -> Machine:
        """From an agent of the table as a Markov game."""
        game = agent.game
        after = np.zeros((game.shape[0], game.shape[1] * game.shape[2]), int)
        if game.rounds:
            after[game.sources, game.last_cells[game.model.target - 1]] = game.model.target
        return cls([agent.mix(0), agent.mix(1)], [after] * 2, agent)

    @cached_property
    def memory(self) -> tuple[bytes, ...]:
        """Equal for machines that differ only in their mixes."""
        return tuple(x.tobytes() for x in self.after)

    @cached_property
    def _forgets(self) -> list[bool]:
        """For each player, whether the last cell alone decides its state."""
        return [bool((x == x[0]).all()) for x in self.after]

    def state(self, player: int, cells: Sequence[int]) -> int:
        """Where it is once these cells have come out."""
        state, after = 0, self.after[player]
        for cell in cells[-1:] if self._forgets[player] else cells:
            state = after.item(state, cell)
        return state


def joint(pair: Sequence[Machine], states: Ints) -> Floats:
    """The chance of each cell, for each pair of the two machines' states."""
    row, column = pair
    if row.agent and column.agent and share_signal(row.agent, column.agent):
        return np.asarray(row.agent.joint[states[:, 0]])
    return np.asarray(row.mixes[0][states[:, 0], :, None] * column.mixes[1][states[:, 1], None])


class Repetition:
    """A table that is played for so many `rounds`, or for as long as it is `going_on`."""

    def __init__(
        self, table: MatrixGame, noise: float, rounds: int, going_on: float | None
    ) -> None:
        self.paid, self.rounds, self.going_on = float_payoffs(table), rounds, going_on
        self._slips = [trembles(count, noise) for count in table.shape] if noise else []

    def _noisy(self, joints: Floats) -> Floats:
        """The chance that each cell comes out."""
        return self._slips[0].T @ joints @ self._slips[1] if self._slips else joints

    def visits(self, pairs: Sequence[Sequence[Machine]]) -> Floats:
        """How often each cell comes out between each pair, on average."""
        alike: dict[tuple[bytes, bytes], list[int]] = {}
        for number, (row, column) in enumerate(pairs):
            alike.setdefault((row.memory[0], column.memory[1]), []).append(number)
        found = np.zeros((len(pairs), *self.paid.shape[1:]))
        for group in alike.values():
            row, column = pairs[group[0]]
            states, after = together(row.after[0], column.after[1])
            step = max(_BATCH // after.size, 1)
            for part in (group[n : n + step] for n in range(0, len(group), step)):
                checkpoint()
                cells = self._noisy(np.array([joint(pairs[n], states) for n in part]))
                stays = self._stays(_chains(cells.reshape(len(part), *after.shape), after))
                found[part] = np.einsum("ns,nsij->nij", stays, cells)
        return found

    def _stays(self, chains: Floats) -> Floats:
        """How many rounds each Markov chain spends in each state."""
        same = np.broadcast_to(np.eye(chains.shape[1]), chains.shape)
        if self.going_on is not None:
            return np.asarray(np.linalg.solve(same - self.going_on * chains, same)[:, 0])
        total, power = np.zeros_like(chains), same
        for bit in f"{self.rounds:b}":  # The sum of its powers, by doubling.
            total, power = total + power @ total, power @ power
            if bit == "1":
                total, power = total + power, power @ chains
        return total[:, 0]

    def length(self, rng: np.random.Generator) -> int:
        return self.rounds if self.going_on is None else int(rng.geometric(1 - self.going_on))

    def sample(self, pair: Sequence[Machine], seed: int) -> list[int]:
        """The cells that came out in one match."""
        rng = np.random.default_rng(seed)
        states, after = together(pair[0].after[0], pair[1].after[1])
        ladders = self._noisy(joint(pair, states)).reshape(after.shape).cumsum(axis=1)
        state, cells = 0, []
        for draw in rng.random(self.length(rng)).tolist():
            cells.append(int(ladders[state, :-1].searchsorted(draw, "right")))
            state = after.item(state, cells[-1])
        return cells

    def worths(self, other: Machine, player: int, ahead: Floats) -> Floats:
        """What each of a player's moves earns in each of the other's states, with what is ahead."""
        mixes, paid = other.mixes[1 - player], self.paid[player]
        cells = paid + ahead[other.after[1 - player]].reshape(-1, *paid.shape)
        if self._slips:
            cells = self._slips[0] @ cells @ self._slips[1].T
        return np.asarray(np.einsum("so,som->sm" if player else "so,smo->sm", mixes, cells))

    def best_reply(self, other: Machine, player: int, discount: float) -> tuple[Floats, float]:
        """Its mix in each of the other's states, by policy iteration, and its discounted value."""
        after, paid = other.after[1 - player], self.paid[player]
        values, moves = np.zeros(len(after)), np.eye(paid.shape[player])
        dust = 1e-11 * abs(paid).max() / (1 - discount)
        for _ in range(100):
            worths = self.worths(other, player, discount * values)
            mixes = moves[(worths >= worths.max(axis=1, keepdims=True) - dust).argmax(axis=1)]
            a, b = (other.mixes[0], mixes) if player else (mixes, other.mixes[1])
            cells = self._noisy(a[:, :, None] * b[:, None]).reshape(after.shape)
            system = np.eye(len(after)) - discount * _chains(cells[None], after)[0]
            before, values = values, np.linalg.solve(system, cells @ paid.ravel())
            if abs(values - before).max() <= dust:
                break
        return mixes, float(values[0])


def _chains(cells: Floats, after: Ints) -> Floats:
    """From `cells[n, state, cell]`, the chance of going from each state to each."""
    count, states = len(cells), len(after)
    places = np.arange(count * states).reshape(count, states, 1) * states + after
    found = np.bincount(places.ravel(), cells.ravel(), count * states**2)
    return found.astype(float).reshape(count, states, states)
