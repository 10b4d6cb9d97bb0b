"""Playing many Markov games out at once, and the forms that their results take."""

from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np

from ccq_tui.engine.agents.agent import Agent, joint_policy
from ccq_tui.engine.core.arrays import Floats, Ints
from ccq_tui.engine.core.cancel import checkpoint, progress
from ccq_tui.engine.core.errors import InputError
from ccq_tui.engine.core.settings import Setting
from ccq_tui.engine.core.tabular import Record, Tabular
from ccq_tui.engine.markov.duration import move_limit
from ccq_tui.engine.markov.game import MarkovGame

DRAW = 2
MAX_KEPT = 2_000_000  # moves
GAMES = Setting(1000, "Games", "How many to play.", (1, 10**7), whole=True, name="games")
MAX_MOVES = Setting(
    None, "Move limit", "A game that gets this far is scored as it stands.", (1, 100_000),
    whole=True, unset="200, or more for a long game", name="max_moves",
)  # fmt: skip


class Moves(Tabular):
    """Every move of a series, game by game. Iterating gives a dictionary for each."""

    def __init__(self, game: MarkovGame, played: Ints) -> None:
        """`played` has a column for each move: its game, its number, its cell and its outcome."""
        self._game, self._played = game, played[:, np.lexsort(played[1::-1])]

    def __len__(self) -> int:
        return int(self._played.shape[1])

    def __iter__(self) -> Iterator[Record]:
        return self.records()

    def records(self) -> Iterator[Record]:
        game, sources = self._game, self._game.sources
        for number, move, cell, outcome in self._played.T.tolist():
            (a, b), target = divmod(cell, game.shape[2]), int(game.model.target[outcome])
            reward_a, reward_b = game.model.reward[outcome].tolist()
            yield {
                "game": number + 1,
                "move": move + 1,
                "state": game.states[sources[outcome]],
                "action_a": game.actions[0][a],
                "action_b": game.actions[1][b],
                "reward_a": reward_a,
                "reward_b": reward_b,
                "next_state": game.states[target],
                "ended": target >= game.shape[0],
            }


@dataclass(frozen=True)
class Odds(Tabular):
    """As in a match, the larger total wins, and a game is scored as it stands at `move_limit`.

    `cut_off` is the chance of reaching that limit, and `endless` that play would never end.
    If `sampled`, the totals were too many to list, so `wins` and `draw` are estimates.
    """

    wins: tuple[float, float]
    draw: float
    endless: float
    scores: tuple[float, float]
    mean_moves: float
    cut_off: float
    move_limit: int
    sampled: bool = False

    def records(self) -> Iterator[Record]:
        for seat, wins, score in zip("AB", self.wins, self.scores):
            shared = {"draw": self.draw, "mean_moves": self.mean_moves, "cut_off": self.cut_off}
            yield {"seat": seat, "wins": wins, "score": score, **shared}

    def __str__(self) -> str:
        a, b = (f"{round(score, 3) + 0:.4g}" for score in self.scores)
        said = f"A wins {self.wins[0]:.1%}, B wins {self.wins[1]:.1%}, draw {self.draw:.1%}"
        said += " (from sampled games)" if self.sampled else ""
        said += f". Scores {a} and {b}; {self.mean_moves:.3g} moves."
        if self.cut_off >= 0.0005:
            said += f" {self.cut_off:.1%} are cut off at {self.move_limit:,} moves."
        return said


@dataclass(frozen=True)
class Totals:
    """What each seat earns in a match, on average.

    A repeated table adds how often each seat `cooperates`, and a Markov game its odds. The rest
    counts the `games` that were played out, and `kept` has their moves, if those were wanted.
    """

    scores: tuple[float, ...]
    games: int = 0
    wins: tuple[int, ...] = ()
    draws: int = 0
    mean_moves: float = 0
    cut_off: int = 0
    move_limit: int = 0
    kept: Tabular | None = field(default=None, compare=False)
    cooperates: tuple[float, ...] = ()
    odds: Odds | None = None

    @property
    def cooperation(self) -> float | None:
        """The share of both players' moves that cooperate."""
        return round(sum(self.cooperates) / 2, 9) if self.cooperates else None


def play_out(
    a: Agent, b: Agent, games: int, seed: int, max_moves: int | None, keep_moves: bool = False
) -> Totals:
    game, limit, rng = a.game, limit_for(a.game, max_moves), np.random.default_rng(seed)
    ladders = joint_policy(a, b).reshape(game.shape[0], -1).cumsum(axis=1)
    wins, scores, moves, cut_off, kept = np.zeros(3, dtype=int), np.zeros(2), 0, 0, []
    width = ladders.shape[1]
    batch = min(20_000, 5_000_000 // width)
    for done in range(0, games, batch):
        states = kick_off(game, min(batch, games - done), rng)
        playing, totals = np.arange(len(states)), np.zeros((len(states), 2))
        for move in range(limit):
            checkpoint()
            cells = draw_cells(ladders[states], rng.random(len(states)))
            outcomes = draw_outcomes(game, states * width + cells, rng.random(len(states)))
            states = game.model.target[outcomes]
            totals[playing] += game.model.reward[outcomes]
            moves += len(states)
            if keep_moves:
                if moves > MAX_KEPT:
                    raise InputError(f"Up to {MAX_KEPT:,} moves can be kept. Play fewer games.")
                kept.append([done + playing, np.full_like(playing, move), cells, outcomes])
            going = states < game.shape[0]
            states, playing = states[going], playing[going]
            if not len(states):
                break
        wins += np.bincount(winners(game, totals), minlength=3)
        scores += totals.sum(axis=0)
        cut_off += len(states)
        progress(len(totals) / games)
    (first, second, draws), means = wins.tolist(), tuple((scores / games).tolist())
    played = Moves(game, np.hstack(kept)) if keep_moves else None
    return Totals(means, games, (first, second), draws, moves / games, cut_off, limit, played)


def limit_for(game: MarkovGame, max_moves: int | None) -> int:
    return move_limit(game) if max_moves is None else int(MAX_MOVES.check(max_moves))


def winners(game: MarkovGame, totals: Floats) -> Ints:
    """The larger total wins, rounding aside."""
    lead = totals[:, 0] - totals[:, 1]
    return np.where(abs(lead) <= 1e-9 * game.reward_scale, DRAW, (lead < 0).astype(np.int64))


def kick_off(game: MarkovGame, count: int, rng: np.random.Generator) -> Ints:
    return rng.choice(np.array(list(game.start)), count, p=list(game.start.values()))


def draw_cells(ladders: Floats, draws: Floats) -> Ints:
    """From each joint policy's running sums, a pair of actions, drawn as one to stay correlated."""
    return np.asarray((ladders <= draws[:, None] * ladders[:, -1:]).sum(axis=1))


def draw_outcomes(game: MarkovGame, entries: Ints, draws: Floats) -> Ints:
    """What follows each entry, which is a state and a pair of actions."""
    outcomes, last = game.model.first[entries], game.model.first[entries + 1] - 1
    left = draws - game.model.chance[outcomes]
    while (further := (left >= 0) & (outcomes < last)).any():
        outcomes = outcomes + further
        left -= further * game.model.chance[outcomes]
    return outcomes
