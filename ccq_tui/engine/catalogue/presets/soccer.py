"""Grid soccer: Greenwald and Hall's 2x4 (2003) and Littman's 4x5 (1994)."""

from dataclasses import replace
from functools import partial
from itertools import product

from ccq_tui.engine.markov.board import STEPS, Board, Event, Position, towards
from ccq_tui.engine.markov.game import MarkovGame
from ccq_tui.engine.markov.rules import Outcome


def greenwald_hall(name: str, title: str) -> MarkovGame:
    goals = frozenset({(0, 0), (1, 0)}), frozenset({(0, 3), (1, 3)})
    board = Board(2, 4, goals, "A scores on the left, B on the right. Block the carrier to steal.")
    return _soccer(name, title, board, 100.0, {Position(((0, 2), (0, 1)), ball=1): 1.0})


def littman(name: str, title: str) -> MarkovGame:
    goals = frozenset({(1, -1), (2, -1)}), frozenset({(1, 5), (2, 5)})
    about = "A scores off the left, B off the right. Block the carrier to steal."
    toss = {Position(((1, 3), (2, 1)), ball): 0.5 for ball in (0, 1)}
    # With 14 times the states of 2x4, random play seldom reaches those that matter.
    defaults = {"steps": 8_000_000, "alpha_end": 0.0001, "epsilon_end": 0.2}
    return replace(_soccer(name, title, Board(4, 5, goals, about), 1.0, toss), defaults=defaults)


def _soccer(
    name: str, title: str, board: Board, prize: float, start: dict[Position, float]
) -> MarkovGame:
    goals, placings = board.goals[0] | board.goals[1], product(board.placings(), (0, 1))
    return MarkovGame.from_rules(
        name,
        partial(_rules, board, prize),
        states=[Position(cells, ball) for cells, ball in placings if cells[ball] not in goals],
        actions=(list(STEPS), list(STEPS)),
        start=start,
        title=title,
        tracked=("S", "stick"),
        board=board,
    )


def _rules(board: Board, prize: float, position: Position, a: str, b: str) -> list[Outcome]:
    """A coin decides who moves first."""
    return [_in_order(board, prize, position, (a, b), first) for first in (0, 1)]


def _in_order(
    board: Board, prize: float, position: Position, actions: tuple[str, str], first: int
) -> Outcome:
    events = [Event("first", first)]
    for player in (first, 1 - first):
        target, carrying = towards(position.cells[player], actions[player]), position.ball == player
        if target == position.cells[1 - player]:
            events.append(Event("lost ball" if carrying else "blocked", player))
            position = Position(position.cells, 1 - player)
        elif board.holds(target) or (carrying and target in board.goals[player]):
            position = position.moving(player, target)
        carrier = position.ball or 0
        for scorer in (0, 1):
            if position.cells[carrier] in board.goals[scorer]:
                events.append(Event("goal" if scorer == carrier else "own goal", carrier))
                rewards = (-prize, prize) if scorer else (prize, -prize)
                return Outcome(0.5, position, rewards, True, tuple(events))
    return Outcome(0.5, position, (0.0, 0.0), False, tuple(events))
