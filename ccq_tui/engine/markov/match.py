"""Playing games out a move at a time, so that a person can watch or take a seat."""

from dataclasses import dataclass, replace

import numpy as np

from ccq_tui.engine.markov.agent import Agent, share_signal
from ccq_tui.engine.markov.board import Event
from ccq_tui.engine.markov.game import MarkovGame
from ccq_tui.engine.markov.series import draw_moves, kick_off, limit_for, winners


@dataclass(frozen=True)
class Move:
    """`winner` is set when a game ends: 0, 1 or DRAW. `tally` counts each, so far.

    `totals` are the rewards of this game so far, and `scores` those of the whole match.
    """

    before: int
    actions: tuple[int, int]
    after: int
    rewards: tuple[float, float]
    events: tuple[Event, ...]
    number: int
    winner: int | None
    cut_off: bool
    tally: tuple[int, ...]
    totals: tuple[float, float]
    scores: tuple[float, float]


@dataclass(frozen=True)
class Match:
    """One game after another. A seat with no agent is a person's.

    Each move's chance depends only on the seed and its place in the list.
    """

    game: MarkovGame
    agents: tuple[Agent | None, Agent | None]
    seed: int = 0
    moves: tuple[Move, ...] = ()
    placed: int | None = None

    @property
    def state(self) -> int:
        """Where the next move starts from."""
        if self.placed is not None:
            return self.placed
        if self.moves and self.moves[-1].winner is None:
            return self.moves[-1].after
        return int(kick_off(self.game, 1, self._rng(1))[0])

    @property
    def signalled(self) -> bool:
        a, b = self.agents
        return a is not None and b is not None and share_signal(a, b)

    def until(self, count: int) -> "Match":
        """The match as it stood after that many moves."""
        if count >= len(self.moves):
            return self
        return replace(self, moves=self.moves[:count], placed=self.moves[count].before)

    def place(self, state: int) -> "Match":
        return replace(self, placed=state)

    def play(self, action: int = 0) -> "Match":
        """One move more. The action is the person's, if a seat has one."""
        game, state = self.game, self.state
        a, b = (
            agent.joint[state].sum(axis=1 - seat) if agent else np.eye(game.shape[1 + seat])[action]
            for seat, agent in enumerate(self.agents)
        )
        joint = self.agents[0].joint[state] if self.agents[0] and self.signalled else np.outer(a, b)
        cells, outcomes = draw_moves(game, np.array([state]), joint.reshape(1, -1), self._rng(0))
        after = int(game.model.target[outcomes[0]])
        paid_a, paid_b = game.model.reward[outcomes[0]].tolist()
        last = self.moves[-1] if self.moves else None
        number, totals = 1, (paid_a, paid_b)
        if last and last.winner is None and last.after == state:
            number, totals = last.number + 1, (last.totals[0] + paid_a, last.totals[1] + paid_b)
        ended = after >= game.shape[0]
        cut_off = not ended and number == limit_for(game, None)
        winner = int(winners(game, np.array([totals]))[0]) if ended or cut_off else None
        tally, scores = (last.tally, last.scores) if last else ((0, 0, 0), (0.0, 0.0))
        move = Move(
            before=state,
            actions=divmod(int(cells[0]), len(b)),
            after=after,
            rewards=(paid_a, paid_b),
            events=game.events[outcomes[0]],
            number=number,
            winner=winner,
            cut_off=cut_off,
            tally=tuple(count + (index == winner) for index, count in enumerate(tally)),
            totals=totals,
            scores=(scores[0] + paid_a, scores[1] + paid_b),
        )
        return replace(self, moves=(*self.moves, move), placed=None)

    def _rng(self, purpose: int) -> np.random.Generator:
        return np.random.default_rng([self.seed, len(self.moves), purpose])
