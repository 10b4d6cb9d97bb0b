"""A Markov game as it is played. A round is one game, from its start to its end."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from typing import Any

import numpy as np

from ccq_tui.engine.agents.agent import Agent, from_mixes, share_signal
from ccq_tui.engine.agents.habits import HabitReader, Sighting
from ccq_tui.engine.agents.repeat import common_game, lifted
from ccq_tui.engine.agents.sampling import draw_cells, draw_outcomes, kick_off, limit_for, winners
from ccq_tui.engine.core.arrays import Floats
from ccq_tui.engine.core.errors import require_whole
from ccq_tui.engine.core.tabular import Record
from ccq_tui.engine.core.text import visible
from ccq_tui.engine.markov.board import WAYS, Event, Position
from ccq_tui.engine.markov.game import MarkovGame
from ccq_tui.engine.play.kinds.markov_roster import MarkovRoster
from ccq_tui.engine.play.roster import Policies, Seats, opponent
from ccq_tui.engine.play.rules import Dice, Facing, Rules, Turn
from ccq_tui.engine.play.series import Series

_MOST_VALUES = 20_000_000  # states times moves, to judge a game's moves


@dataclass(frozen=True)
class Move:
    """`number` is its place in its game. `winner` is set when that ends: 0, 1 or DRAW."""

    before: int
    actions: tuple[int, int]
    after: int
    rewards: tuple[float, float]
    events: tuple[Event, ...]
    number: int
    winner: int | None
    cut_off: bool


@dataclass(frozen=True)
class MarkovState:
    """`at` is the game's own state, and `last` the move that led to it.

    `count` is the number of moves in the series so far, and `tally` of its games that A won, B
    won and were drawn. `earlier` are the scores of those before this one.
    """

    at: int
    count: int = 0
    tally: tuple[int, ...] = 0, 0, 0
    earlier: tuple[float, ...] = 0.0, 0.0
    payoffs: tuple[float, ...] = 0.0, 0.0
    last: Move | None = None

    @property
    def to_move(self) -> tuple[int, ...]:
        return () if self.last and self.last.winner is not None else (0, 1)

    @property
    def number(self) -> int:
        """Of moves in this game so far."""
        return self.last.number if self.last else 0


_Turns = Sequence[Turn[MarkovState]]


class MarkovRules(Rules[MarkovState, Agent]):
    """A series to so many `goals` is won by the first to score them, and is judged in goals.

    In such a series, or any that a person plays with a ball, the kick-off changes sides. A person
    has the first. Any other game starts as its own rules say, as it does in a match.
    Each move's chance depends only on the seed and its place in the series.
    """

    roster: MarkovRoster
    editable = True

    def __init__(
        self, roster: MarkovRoster, goals: int | None = None, person: int | None = None
    ) -> None:
        self.roster, self.game, self.goals = roster, roster.game, goals
        self.first_ball = 1 if person is None else person
        self._alternates = has_ball(self.game) and (goals, person) != (None, None)
        self.clock, self.limit = roster.max_moves, limit_for(roster.game, roster.max_moves)
        self.slight = 0.005 if goals else 1e-6 * self.game.reward_scale
        # With no clock a draw counts nothing, or the best reply would dawdle up to the move limit.
        self.drawn = 0.5 if goals and self.clock else 0.0
        self._best_play = lru_cache(maxsize=100)(partial(BestPlay, self))

    def seated(self, entrants: Seats[Agent]) -> tuple[MarkovRules, Seats[Agent]]:
        """In a repeated table, the state has to hold what every agent remembers."""
        game = common_game(self.game, *(x.make() for x in entrants if x and x.make))
        fitted = [
            replace(x, make=partial(lifted, x.make(), game)) if x and x.make else x
            for x in entrants
        ]
        person = entrants.index(None) if None in entrants else None
        return MarkovRules(MarkovRoster(game, self.clock), self.goals, person), fitted

    def kick_off(self, ball: int) -> int:
        home = self.game.states[self.game.home]
        assert isinstance(home, Position)
        return self.game.index[home._replace(ball=ball)]

    def begin(self, last: MarkovState | None, dice: Dice) -> MarkovState:
        last = last or MarkovState(0)
        if self._alternates:
            at = self.kick_off((self.first_ball + sum(last.tally)) % 2)
        else:
            at = int(kick_off(self.game, 1, np.random.default_rng([dice.seed, last.count, 1]))[0])
        scores = tuple(a + b for a, b in zip(last.earlier, last.payoffs))
        return MarkovState(dice.fell(at, range(self.game.shape[0])), last.count, last.tally, scores)

    def placed(self, state: MarkovState, position: int) -> MarkovState:
        at = require_whole("The position", position, 0, self.game.shape[0] - 1)
        return replace(state, at=at)

    def legal(self, state: MarkovState, seat: int) -> tuple[str, ...]:
        return tuple(self.game.action_names(seat))

    def mix(self, agent: Agent, state: MarkovState, seat: int, turns: _Turns) -> Floats:
        """An agent's chance of each move, after these turns."""
        if isinstance(agent, HabitReader):
            return agent.reply(state.at, 1 - seat, sightings(turns, 1 - seat))
        return np.asarray(agent.joint[state.at].sum(axis=1 - seat))

    def choose(
        self, state: MarkovState, policies: Policies[Agent], turns: _Turns, dice: Dice
    ) -> dict[int, int]:
        a, b = (self.mix(x, state, n, turns) if x else np.ones(1) for n, x in enumerate(policies))
        referee = signal(policies)
        joint = referee.joint[state.at] if referee else np.outer(a, b)
        (cell,) = draw_cells(joint.cumsum()[None], _draws(state, dice)[:1]).tolist()
        return {seat: move for seat, move in enumerate(divmod(cell, len(b))) if policies[seat]}

    def after(self, state: MarkovState, moves: Mapping[int, int], dice: Dice) -> MarkovState:
        game, number = self.game, state.number + 1
        entry = np.ravel_multi_index(([state.at], [moves[0]], [moves[1]]), game.shape)
        (outcome,) = draw_outcomes(game, entry, _draws(state, dice)[1:]).tolist()
        span = game.span(state.at, moves[0], moves[1])
        outcome = dice.fell(outcome, range(span.start, span.stop))
        at, (a, b) = int(game.model.target[outcome]), game.model.reward[outcome].tolist()
        payoffs, ended = (state.payoffs[0] + a, state.payoffs[1] + b), at >= game.shape[0]
        cut_off = not ended and number == self.limit
        winner = int(winners(game, np.array([payoffs]))[0]) if ended or cut_off else None
        events, actions = game.events[outcome], (moves[0], moves[1])
        move = Move(state.at, actions, at, (a, b), events, number, winner, cut_off)
        tally = tuple(count + (side == winner) for side, count in enumerate(state.tally))
        return MarkovState(at, state.count + 1, tally, state.earlier, payoffs, move)

    def winner(self, state: MarkovState) -> int | None:
        """Of a series to so many goals."""
        return next((seat for seat in (0, 1) if state.tally[seat] == self.goals), None)

    def is_won(self, end: MarkovState) -> bool:
        return self.winner(end) is not None

    def view(self, state: MarkovState, seat: int | None) -> dict[str, Any]:
        """Only a move that is yet to be made is hidden."""
        last, position = state.last, self.game.states[state.at]
        on_board = position if self.game.board and isinstance(position, Position) else None
        return {
            "state": visible(str(position)),
            "cells": on_board and [list(x) for x in on_board.cells],
            "ball": on_board and on_board.ball,
            "played": last and list(last.actions),
            "rewards": last and list(last.rewards),
            "moves_left": self.limit - state.number,
            "tally": list(state.tally),
        }

    def record(self, turns: _Turns, end: MarkovState) -> Record:
        assert end.last
        scores = {"score_a": end.payoffs[0], "score_b": end.payoffs[1]}
        return {"moves": end.number, "winner": ("A", "B", None)[end.last.winner or 0], **scores}

    def observed(self, turns: _Turns, seat: int) -> Agent:
        mixes = [self.game.uniform(0), self.game.uniform(1)]
        for at, move in sightings(turns, seat):
            mixes[seat][at, move] += 1
        mixes[seat] /= mixes[seat].sum(axis=1, keepdims=True)
        return from_mixes(self.game, "Observed", *mixes)

    def worths(
        self, state: MarkovState, facing: Facing[Agent], played: int | None
    ) -> list[float] | None:
        if not (best := self.best_play(facing)):
            return None
        beliefs = best.beliefs[state.at]
        belief = beliefs[played] if played is not None and beliefs[1:].size else beliefs.sum(axis=0)
        return [float(x) for x in best.table(state) @ belief / belief.sum()]

    def best_play(self, facing: Facing[Agent]) -> BestPlay | None:
        """None if the game is too large. In a zero-sum game a signal adds nothing."""
        if self.game.shape[0] * self.limit > _MOST_VALUES:
            return None
        seat, policies, _ = facing
        signalled = bool(signal(policies)) and not self.game.zero_sum
        return self._best_play(seat, opponent(policies, seat), signalled)

    def par(self, start: MarkovState, end: MarkovState, facing: Facing[Agent]) -> float | None:
        best = self.best_play(facing)
        return best.prospect(start) if best else None

    def earned(self, end: MarkovState, seat: int) -> float:
        if self.goals and end.last:
            return float(end.last.winner == seat) if any(end.last.rewards) else self.drawn
        return end.payoffs[seat]

    def where(self, turn: Turn[MarkovState]) -> str:
        game = "after kick-off" if has_ball(self.game) else "of game"
        return f"at move {turn.after.number} {game} {turn.round + 1}"

    def move_name(self, state: MarkovState, seat: int, move: int) -> str:
        name = self.game.action_names(seat)[self.game.same_moves(state.at, seat)[move]]
        return WAYS[name] if self.game.board else name


class BestPlay:
    """What a seat can earn against one agent, by the state and the moves that are left.

    `beliefs` has, by state, the chance of each thing that it is told with each move of the other.
    """

    def __init__(self, rules: MarkovRules, seat: int, other: Agent, signalled: bool) -> None:
        self._rules, self._seat, paid = rules, seat, rules.game.model.reward[:, seat]
        self._gains = np.where(paid, (paid > 0) - rules.drawn, 0.0) if rules.goals else paid
        self.beliefs = self._own_first(other.joint) if signalled else other.mix(1 - seat)[:, None]
        self._values = rules.game.by_moves_left(self._gains, self._best, rules.limit)
        self._tables = lru_cache(maxsize=100)(self._tables_with)

    def _own_first(self, tables: Floats) -> Floats:
        return np.moveaxis(tables, 1 + self._seat, 1)

    def _best(self, tables: Floats) -> Floats:
        worths = np.einsum("sto,smo->stm", self.beliefs, self._own_first(tables))
        return np.asarray(worths.max(axis=2).sum(axis=1))

    def _left(self, made: int) -> int:
        """The values end where more moves would make no difference."""
        return min(self._rules.limit - made, len(self._values) - 1)

    def _tables_with(self, left: int) -> Floats:
        return self._own_first(self._rules.game.backed_up(self._gains, self._values[left]))

    def table(self, state: MarkovState) -> Floats:
        """What each pair of moves earns with best play after it, with its own as the rows."""
        return np.asarray(self._tables(self._left(state.number + 1))[state.at])

    def prospect(self, state: MarkovState) -> float:
        """What the game is worth from here on, or what it paid if it is over."""
        if not state.to_move:
            return self._rules.earned(state, self._seat)
        return self._rules.drawn + float(self._values[self._left(state.number)][state.at])


MarkovSeries = Series[MarkovState, Agent]


def rules_of(series: MarkovSeries) -> MarkovRules:
    assert isinstance(series.rules, MarkovRules)
    return series.rules


def has_ball(game: MarkovGame) -> bool:
    home = game.states[game.home]
    return bool(game.board) and isinstance(home, Position) and home.ball is not None


def signal(policies: Policies[Agent]) -> Agent | None:
    """The agent whose two sides hold both seats and hear one referee, if any."""
    a, b = policies
    return a if a and b and share_signal(a, b) else None


def sightings(turns: _Turns, seat: int) -> list[Sighting]:
    return [(turn.before.at, turn.moves[seat]) for turn in turns]


def _draws(state: MarkovState, dice: Dice) -> Floats:
    """One number for the agents' moves, and one for their outcome."""
    return np.random.default_rng([dice.seed, state.count, 0]).random(2)
