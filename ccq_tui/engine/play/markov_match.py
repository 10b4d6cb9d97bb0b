"""Playing games out a move at a time, so that a person can watch or take a seat."""

from dataclasses import dataclass, replace

import numpy as np

from ccq_tui.engine.agents.agent import Agent, share_signal
from ccq_tui.engine.agents.habits import Choice, HabitReader
from ccq_tui.engine.agents.memory import common_game, lifted
from ccq_tui.engine.agents.sampling import draw_moves, kick_off, limit_for, winners
from ccq_tui.engine.markov.board import Event, Position
from ccq_tui.engine.markov.game import MarkovGame


@dataclass(frozen=True)
class Move:
    """`winner` is set when a game ends: 0, 1 or DRAW. `tally` counts each, so far.

    `totals` are the rewards of this game so far, and `scores` those of the whole match. `reply`
    is the mix with which a habit reader met this move.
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
    reply: tuple[float, ...] = ()


@dataclass(frozen=True)
class Match:
    """One game after another. A seat with no agent is a person's.

    Each move's chance depends only on the seed and its place in the list. A soccer match ends at
    so many `goals`, and its kick-off changes sides. A game is drawn when its `clock` runs out.
    """

    game: MarkovGame
    agents: tuple[Agent | None, Agent | None]
    seed: int = 0
    moves: tuple[Move, ...] = ()
    placed: int | None = None
    goals: int | None = None
    clock: int | None = None

    def __post_init__(self) -> None:
        object.__setattr__(self, "game", game := common_game(self.game, *self.agents))
        object.__setattr__(self, "agents", tuple(x and lifted(x, game) for x in self.agents))

    @property
    def person(self) -> int | None:
        return next((seat for seat in (0, 1) if self.agents[seat] is None), None)

    @property
    def reader(self) -> HabitReader | None:
        """The person's opponent, if it learns."""
        other = None if self.person is None else self.agents[1 - self.person]
        return other if isinstance(other, HabitReader) else None

    @property
    def choices(self) -> list[Choice]:
        """The person's."""
        return [(move.before, move.actions[self.person or 0]) for move in self.moves]

    @property
    def tally(self) -> tuple[int, ...]:
        return self.moves[-1].tally if self.moves else (0, 0, 0)

    @property
    def winner(self) -> int | None:
        return next((seat for seat in (0, 1) if self.tally[seat] == self.goals), None)

    @property
    def limit(self) -> int:
        return limit_for(self.game, self.clock)

    @property
    def moves_left(self) -> int:
        """In the game that is going on, or about to start."""
        last = self.moves[-1] if self.moves else None
        going_on = last and last.winner is None and last.after == self.state
        return self.limit - (last.number if last and going_on else 0)

    @property
    def first_ball(self) -> int:
        """A person kicks off first, and otherwise B does."""
        return 1 if self.person is None else self.person

    def place_of(self, index: int) -> tuple[int, int]:
        """A move's game, and its number in that game."""
        move = self.moves[index]
        return sum(move.tally) + (move.winner is None), move.number

    def kick_off(self, ball: int) -> int:
        home = self.game.states[self.game.home]
        assert isinstance(home, Position)
        return self.game.index[home._replace(ball=ball)]

    @property
    def state(self) -> int:
        """Where the next move starts from."""
        if self.placed is not None:
            return self.placed
        if self.moves and self.moves[-1].winner is None:
            return self.moves[-1].after
        if self.goals:
            return self.kick_off((self.first_ball + sum(self.tally)) % 2)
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
        reply: tuple[float, ...] = ()
        if self.reader and (seat := self.person) is not None:
            reply = tuple(mix := self.reader.reply(state, seat, self.choices))
            a, b = (mix, b) if seat else (a, mix)
        joint = self.agents[0].joint[state] if self.agents[0] and self.signalled else np.outer(a, b)
        cells, outcomes = draw_moves(game, np.array([state]), joint.reshape(1, -1), self._rng(0))
        after = int(game.model.target[outcomes[0]])
        paid_a, paid_b = game.model.reward[outcomes[0]].tolist()
        last = self.moves[-1] if self.moves else None
        number, totals = 1, (paid_a, paid_b)
        if last and last.winner is None and last.after == state:
            number, totals = last.number + 1, (last.totals[0] + paid_a, last.totals[1] + paid_b)
        ended = after >= game.shape[0]
        cut_off = not ended and number == self.limit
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
            reply=reply,
        )
        return replace(self, moves=(*self.moves, move), placed=None)

    def _rng(self, purpose: int) -> np.random.Generator:
        return np.random.default_rng([self.seed, len(self.moves), purpose])


def has_ball(game: MarkovGame) -> bool:
    home = game.states[game.home]
    return bool(game.board) and isinstance(home, Position) and home.ball is not None
