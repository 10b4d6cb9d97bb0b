"""Playing games out, move by move or many at once."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from ccq_tui.engine.arrays import Floats, Ints
from ccq_tui.engine.cancel import checkpoint
from ccq_tui.engine.errors import require_whole
from ccq_tui.engine.markov.agent import Agent, joint_policy, share_signal
from ccq_tui.engine.markov.board import Event
from ccq_tui.engine.markov.duration import move_limit
from ccq_tui.engine.markov.game import MarkovGame
from ccq_tui.engine.markov.settings import MAX_SEED

MAX_GAMES, MAX_MOVES = 10_000_000, 100_000
DRAW = 2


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
        return int(_kick_off(self.game, 1, self._rng(1))[0])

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
        cells, outcomes = _draw(game, np.array([state]), joint.reshape(1, -1), self._rng(0))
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


@dataclass(frozen=True)
class Series:
    """`scores` are mean undiscounted rewards a game, and the larger total wins it.

    `cut_off` counts the games that reached `move_limit`, and were scored as they stood.
    """

    games: int
    wins: tuple[int, int]
    draws: int
    mean_moves: float
    scores: tuple[float, float]
    cut_off: int
    move_limit: int


def play_series(
    a: Agent,
    b: Agent,
    games: int,
    seed: int,
    max_moves: int | None = None,
    report: Callable[[int], None] = lambda _: None,
) -> Series:
    games = require_whole("The number of games", games, 1, MAX_GAMES)
    seed = require_whole("The seed", seed, 0, MAX_SEED)
    game, rng, limit = a.game, np.random.default_rng(seed), limit_for(a.game, max_moves)
    joint = joint_policy(a, b).reshape(game.shape[0], -1)
    wins, scores, moves, cut_off = np.zeros(3, dtype=int), np.zeros(2), 0, 0
    batch = min(20_000, 5_000_000 // joint.shape[1])
    for done in range(0, games, batch):
        states = _kick_off(game, min(batch, games - done), rng)
        playing, totals = np.arange(len(states)), np.zeros((len(states), 2))
        for _ in range(limit):
            checkpoint()
            _, outcomes = _draw(game, states, joint[states], rng)
            states = game.model.target[outcomes]
            totals[playing] += game.model.reward[outcomes]
            moves += len(states)
            going = states < game.shape[0]
            states, playing = states[going], playing[going]
            if not len(states):
                break
        wins += np.bincount(winners(game, totals), minlength=3)
        scores += totals.sum(axis=0)
        cut_off += len(states)
        report(len(totals))
    (first, second, draws), (score_a, score_b) = wins.tolist(), (scores / games).tolist()
    return Series(games, (first, second), draws, moves / games, (score_a, score_b), cut_off, limit)


def limit_for(game: MarkovGame, max_moves: int | None) -> int:
    if max_moves is not None:
        return require_whole("The move limit", max_moves, 1, MAX_MOVES)
    if "move limit" not in game.cache:
        game.cache["move limit"] = move_limit(game)
    return int(game.cache["move limit"])


def winners(game: MarkovGame, totals: Floats) -> Ints:
    """The larger total wins, rounding aside."""
    lead = totals[:, 0] - totals[:, 1]
    return np.where(abs(lead) <= 1e-9 * game.reward_scale, DRAW, (lead < 0).astype(np.int64))


def _kick_off(game: MarkovGame, count: int, rng: np.random.Generator) -> Ints:
    return rng.choice(np.array(list(game.start)), count, p=list(game.start.values()))


def _draw(
    game: MarkovGame, states: Ints, joints: Floats, rng: np.random.Generator
) -> tuple[Ints, Ints]:
    """A joint action in each state, drawn once to keep its correlation, and its outcome."""
    cumulative = joints.cumsum(axis=1)
    cells = (cumulative <= rng.random((len(states), 1)) * cumulative[:, -1:]).sum(axis=1)
    entries = states * joints.shape[1] + cells
    outcomes, last = game.model.first[entries], game.model.first[entries + 1] - 1
    left = rng.random(len(states)) - game.model.chance[outcomes]
    while (further := (left >= 0) & (outcomes < last)).any():
        outcomes = outcomes + further
        left -= further * game.model.chance[outcomes]
    return cells, outcomes
