"""A simple rule-based player for the games on a board."""

import numpy as np

from ccq_tui.engine.agents.agent import Agent, from_mixes
from ccq_tui.engine.core.errors import InputError
from ccq_tui.engine.markov.board import Board, Cell, Position, towards
from ccq_tui.engine.markov.game import MarkovGame


def scripted(game: MarkovGame) -> Agent:
    if (board := game.board) is None:
        raise InputError("The scripted agent plays only the built-in games.")
    positions = [state for state in game.index if isinstance(state, Position)]
    mixes = []
    for player, actions in enumerate(game.actions):
        costs = np.array(
            [[_cost(board, s, player, action) for action in actions] for s in positions]
        )
        best = costs == costs.min(axis=1, keepdims=True)
        mixes.append(best / best.sum(axis=1, keepdims=True))
    return from_mixes(game, "Scripted", *mixes)


def _cost(board: Board, position: Position, player: int, action: str) -> float:
    """Head for goal around the other player or, without the ball, stand in the carrier's way."""
    here, other = position.cells[player], position.cells[1 - player]
    target, defending = towards(here, action), position.ball == 1 - player
    reachable = board.holds(target) or (not defending and target in board.goals[player])
    if target == other or not reachable:
        return np.inf
    if defending:
        post = towards(other, "E" if player == 0 else "W")
        return _distance(target, post)
    return min(_distance(target, goal) for goal in board.goals[player]) + 2 * (target == here)


def _distance(a: Cell, b: Cell) -> int:
    return abs(a[0] - b[0]) + abs(a[1] - b[1])
