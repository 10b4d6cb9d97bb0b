"""Series of every kind, set up and played in a line."""

from random import Random

import ccq_tui as ccq
from ccq_tui.engine.agents.habits import HabitReader
from ccq_tui.engine.agents.tree_agent import TreeAgent
from ccq_tui.engine.play.kinds.choosing import rules_for
from ccq_tui.engine.play.ladder import READER, READER_CLOCK
from ccq_tui.engine.play.roster import fixed
from ccq_tui.engine.play.series import Series


def series_of(game, seats, length=None, seed=0, **options):
    """A seat holds None for a person, an agent or, in a tree, a profile. Nobody has moved yet."""
    rules = rules_for(ccq.game(game), **options)

    def entrant(source):
        if isinstance(source, dict):
            return fixed("it", "It", "", lambda: TreeAgent(rules.tree, source))
        return None if source is None else rules.roster.entrant(source)

    return Series(rules, list(map(entrant, seats)), length, seed)


def taking(chances):
    """A centipede profile, from the chance of taking at each node."""
    return {node: (float(x), 1 - float(x)) for node, x in enumerate(chances)}


def duel(opponent, seed, goals):
    """A person as A, against a rung of the soccer ladder."""
    clock = READER_CLOCK if opponent == READER else None
    agent = HabitReader.of(ccq.agent("soccer", "exact")) if clock else opponent
    return series_of("soccer", (None, agent), seed=seed, goals=goals, max_moves=clock)


def turn(series, move=0):
    """One turn, in which every person makes this move. A round is begun if need be."""
    while series.round_over:
        series.next_round()
    if not series.waiting:
        series.step()
        return series
    for seat in series.waiting:
        series.act(seat, move)
    return series


def played(series, count):
    for _ in range(count):
        turn(series)
    return series


def at_random(series, seed=0):
    """Play to the end, with the people moving at random."""
    rng = Random(f"people {seed}")
    series.advance()
    while not series.finished:
        series.move(rng.randrange(len(series.legal)))
    return series


def moves_of(series):
    """Those of a Markov game."""
    return [x.after.last for x in series.turns]


def stand_at(series, node):
    """Put a tree's round at a node, however unlikely that is."""
    series._reach(series.rules._reach(0, node, series.state.seats, series.dice))
    return series


def view_at(tree, node):
    """What the player who is to move there sees."""
    series = stand_at(series_of(tree, [None] * len(tree.players), 1), node)
    return series.view(*series.to_move)
