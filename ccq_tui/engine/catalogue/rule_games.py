"""The game that a rule describes, when that is not a table of two players."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from math import prod

import numpy as np

from ccq_tui.engine.continuous.game import ContinuousGame
from ccq_tui.engine.core.cancel import checkpoint
from ccq_tui.engine.core.errors import InputError
from ccq_tui.engine.core.numbers import as_fraction, typed_text
from ccq_tui.engine.core.text import numbered_players
from ccq_tui.engine.crowd.game import Crowd
from ccq_tui.engine.many import game as many
from ccq_tui.engine.many.game import ManyTable
from ccq_tui.engine.table.formulas.ranges import Parameters, numbers
from ccq_tui.engine.table.formulas.rule import Rule
from ccq_tui.engine.tree import game as tree
from ccq_tui.engine.tree.game import CHANCE, LEAF, Infoset, Tree

MAX_CROWD = 10_000


def game_from_rule(
    rule: Rule, values: Parameters, players: tuple[str, ...]
) -> ManyTable | Crowd | ContinuousGame | Tree:
    rule = rule.with_each_payoff()
    if rule.kind == "tree":
        return _tree(rule, values, players)
    if rule.kind == "many-player table":
        return _table(rule, values, players)
    if rule.headcount:
        (size,) = numbers([rule.headcount], values)
        if size.denominator != 1 or not 2 <= size <= MAX_CROWD:
            raise InputError(f"a crowd has from 2 to {MAX_CROWD:,} players, not {typed_text(size)}")
        if rule.kind == "crowd":
            return Crowd(rule, values, int(size), rule.ranges[0].values(values))
        players = numbered_players(int(size))
    return ContinuousGame(rule, values, players)


def _table(rule: Rule, values: Parameters, players: tuple[str, ...]) -> ManyTable:
    grid = {side.name: side.values(values) for side in rule.ranges}
    many.require_size(shape := [len(choices) for choices in grid.values()])
    paid = np.frompyfunc(as_fraction, 1, 1)(np.array(rule.on_grid(grid, values)[1]))
    labels = tuple(tuple(map(typed_text, choices)) for choices in grid.values())
    return ManyTable(paid.reshape(len(shape), *shape), labels, players)


def _tree(rule: Rule, values: Parameters, players: tuple[str, ...]) -> Tree:
    """Each draw or choice is one level. Nodes share a set if their player knows the same there."""
    steps, seats = rule.order_of_play, {x.name: n for x, n in zip(rule.ranges, rule.seats)}
    odds = {draw.name: draw.distribution(values) for draw in rule.draws}
    grid = {x.name: tuple(odds[x.name]) if x.drawn else x.values(values) for x in steps}
    widths = [len(choices) for choices in grid.values()]
    tree.require_size(sum(prod(widths[:depth]) for depth in range(len(widths) + 1)), len(players))
    scope, paid = rule.on_grid(grid, values)
    below = [prod(widths[depth:]) for depth in range(len(widths) + 1)]  # leaves, under a node
    sets: dict[int, Infoset] = {}

    @cache
    def set_key(depth: int, known: tuple[Fraction, ...]) -> int:
        step = steps[depth]
        if step.drawn:
            moves = _said([step.name] * widths[depth], grid[step.name])
            found = Infoset(CHANCE, moves, chances=tuple(odds[step.name].values()))
        else:
            label = ", ".join(_said(step.knows, known))
            found = Infoset(seats[step.name], tuple(map(typed_text, grid[step.name])), label)
        sets[key := len(sets)] = found
        return key

    set_of, payoffs = list[int](), list[tree.Payoffs]()
    for leaf, earned in enumerate(zip(*paid)):
        checkpoint()
        for depth in (depth for depth in range(len(steps)) if leaf % below[depth] == 0):
            known = tuple(as_fraction(scope[name][leaf]) for name in steps[depth].knows)
            # Gambit takes chance nodes that share a set for imperfect recall.
            set_of.append(set_key(depth, (Fraction(leaf),) if steps[depth].drawn else known))
            payoffs.append(())
        set_of.append(LEAF)
        payoffs.append(tuple(map(as_fraction, earned)))
    return Tree(players, sets, set_of, payoffs)


def _said(names: Sequence[str], values: Sequence[Fraction]) -> tuple[str, ...]:
    return tuple(f"{name}={typed_text(value)}" for name, value in zip(names, values))
