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


class Variant(NamedTuple):
    board: Board
    collision: float = 1.0
    both_north: float = 0.0
    centre: float = 0.0


CROSSING = Variant(
    Board(
        3, 3, (frozenset({(0, 2)}), frozenset({(0, 0)})), "Reach your corner for 100. Paths cross."
    )
)
BARRIERS = Variant(
    Board(
        3, 3, _SHARED, "One goal pays 100. Barriers stop half of all tries.", frozenset(START.cells)
    )
)
CHICKEN = Variant(
    Board(3, 3, _SHARED, "One goal pays 100. The centre tempts, and a collision costs 50."),
    collision=50.0,
    both_north=20.0,
    centre=25.0,
)


def grid_game(variant: Variant, name: str, title: str) -> MarkovGame:
    board = variant.board
    live = [
        (a, b) for a, b in board.placings() if a not in board.goals[0] and b not in board.goals[1]
    ]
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
    tries = [
        _tries(board, position.cells[player], action, player)
        for player, action in enumerate((a, b))
    ]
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


crossing, barriers, chicken = (partial(grid_game, x) for x in (CROSSING, BARRIERS, CHICKEN))
