"""Greenwald and Hall's three grid games.

The papers are silent on two points. Here a move into a wall stays put at no cost, and two
players may swap cells.
"""

from collections.abc import Iterator
from functools import partial
from itertools import product
from typing import NamedTuple

from ccq_tui.engine.markov.board import Board, Cell, Event, Position, towards
from ccq_tui.engine.markov.game import MarkovGame
from ccq_tui.engine.markov.rules import Outcome

START = Position(((2, 0), (2, 2)))
ACTIONS = ["N", "S", "E", "W"]
_SHARED = frozenset({(0, 1)}), frozenset({(0, 1)})
_CORNERS, _STARTS = (frozenset({(0, 2)}), frozenset({(0, 0)})), frozenset(START.cells)


class Variant(NamedTuple):
    board: Board
    collision: float = 1.0
    both_north: float = 0.0
    centre: float = 0.0


_CROSSING = Board(3, 3, _CORNERS, "Reach your corner for 100. Paths cross.")
_BARRIERS = Board(3, 3, _SHARED, "One goal pays 100. Barriers stop half of all tries.", _STARTS)
_CHICKEN = Board(3, 3, _SHARED, "One goal pays 100. The centre tempts, and a collision costs 50.")


def grid_game(variant: Variant, name: str, title: str) -> MarkovGame:
    board, goals = variant.board, variant.board.goals
    live = [(a, b) for a, b in board.placings() if a not in goals[0] and b not in goals[1]]
    return MarkovGame.from_rules(
        name,
        partial(_rules, variant),
        states=map(Position, live),
        actions=(ACTIONS, ACTIONS),
        start=START,
        title=title,
        board=board,
    )


def _rules(variant: Variant, position: Position, a: str, b: str) -> Iterator[Outcome]:
    board = variant.board
    bonus = [0.0, 0.0]
    if position == START:
        shared = variant.both_north if a == b == "N" else 0.0
        bonus = [shared + variant.centre * (a == "E"), shared + variant.centre * (b == "W")]
    tries = _tries(board, position.cells[0], a, 0), _tries(board, position.cells[1], b, 1)
    for (p, cell_a, events_a), (q, cell_b, events_b) in product(*tries):
        cells, events = (cell_a, cell_b), events_a + events_b
        scorers = [player for player in (0, 1) if cells[player] in board.goals[player]]
        if cell_a == cell_b and len(scorers) < 2:
            rewards = bonus[0] - variant.collision, bonus[1] - variant.collision
            yield Outcome(p * q, position, rewards, False, (*events, Event("collision", 0)))
        else:
            rewards = bonus[0] + 100 * (0 in scorers), bonus[1] + 100 * (1 in scorers)
            events += tuple(Event("goal", player) for player in scorers)
            yield Outcome(p * q, Position(cells), rewards, bool(scorers), events)


def _tries(
    board: Board, cell: Cell, action: str, player: int
) -> list[tuple[float, Cell, tuple[Event, ...]]]:
    """Where a player would end up if it were alone."""
    target = towards(cell, action)
    if action == "N" and cell in board.barriers:
        return [(0.5, target, ()), (0.5, cell, (Event("barrier", player),))]
    return [(1.0, target if board.holds(target) else cell, ())]


crossing = partial(grid_game, Variant(_CROSSING))
barriers = partial(grid_game, Variant(_BARRIERS))
chicken = partial(grid_game, Variant(_CHICKEN, collision=50.0, both_north=20.0, centre=25.0))
