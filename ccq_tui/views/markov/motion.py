"""Where the players and the ball are drawn, part of the way through a move."""

from dataclasses import dataclass
from math import pi, sin
from typing import NamedTuple

from ccq_tui.engine.markov.board import STEPS, Cell, Event, Position
from ccq_tui.engine.markov.game import MarkovGame
from ccq_tui.engine.play.kinds.markov_rules import Move

Point = tuple[float, float]


@dataclass(frozen=True)
class Frame:
    """`ball` runs from 0, at A's feet, to 1, at B's."""

    players: tuple[Point, Point]
    ball: float | None
    running: tuple[bool, bool] = (False, False)


def position_of(game: MarkovGame, state: int) -> Position:
    position = game.states[state]
    assert isinstance(position, Position)
    return position


class Arrow(NamedTuple):
    """A player's choice: where it stood, which way it went, and whether it hit something."""

    player: int
    origin: Cell
    way: str
    crashed: bool


class Trail(NamedTuple):
    """What a move leaves on the pitch. `first` is whom the coin chose, if there is a coin."""

    arrows: tuple[Arrow, ...]
    first: int | None


def first_mover(move: Move) -> int | None:
    return next((event.player for event in move.events if event.kind == "first"), None)


def trail_of(game: MarkovGame, move: Move) -> Trail:
    cells = position_of(game, move.before).cells
    arrows = []
    for player, action in enumerate(move.actions):
        shown = game.same_moves(move.before, player)[action] if game.zero_sum else action
        way = game.actions[player][shown]
        arrows.append(Arrow(player, cells[player], way, _bounces(move, player)))
    return Trail(tuple(arrows), first_mover(move))


def still(game: MarkovGame, state: int) -> Frame:
    return Frame(*position_of(game, state))


def in_motion(game: MarkovGame, move: Move, time: float) -> Frame:
    """Time runs from 0 to 1. Players who take turns each get half of it."""
    before, after = position_of(game, move.before), position_of(game, move.after)
    first = first_mover(move)
    points, running, ball = [], [], None if before.ball is None else float(before.ball)
    for player in (0, 1):
        own = time if first is None else min(max(2 * time - (player != first), 0), 1)
        (row, column), (end_row, end_column) = before.cells[player], after.cells[player]
        down, across = end_row - row, end_column - column
        gone = own * own * (3 - 2 * own)
        if _bounces(move, player):
            down, across = STEPS[game.actions[player][move.actions[player]]]
            gone = 0.4 * sin(pi * own)
        points.append((row + down * gone, column + across * gone))
        running.append(0 < own < 1 and bool(down or across) and int(own * 5) % 2 == 0)
        if ball is not None and Event("lost ball", player) in move.events:
            ball += (1 - 2 * player) * max(2 * own - 1, 0)
    return Frame((points[0], points[1]), ball, (running[0], running[1]))


def _bounces(move: Move, player: int) -> bool:
    return any(
        kind == "collision" or (who == player and kind in ("blocked", "lost ball", "barrier"))
        for kind, who in move.events
    )
