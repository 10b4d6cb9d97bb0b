"""Backward induction with ties, against a search of every pure profile."""

from functools import cache

import pytest

from ccq_tui.engine.tree.induction import Induction
from ccq_tui.engine.tree.solution import TreeSolution
from tests.engine.tree import oracles
from tests.engine.tree.samples import random_tree


@cache
def cases(chance):
    trees = [random_tree(n, 1 + n % 3, 3 + n % 4, chance, top=1 + n // 3 % 2) for n in range(96)]
    return [(tree, oracles.pure_perfect(tree)) for tree in trees]


@pytest.mark.parametrize("chance", [0, 0.3])
def test_every_pure_perfect_equilibrium_is_listed_once(chance):
    tied = 0
    for tree, perfect in cases(chance):
        found = (solution := TreeSolution(tree)).subgame_perfect
        paid = [oracles.worth(tree, x) for x in perfect]
        assert solution.subgame_perfect_complete
        assert all([x.profile for x in found].count(profile) == 1 for profile in perfect)
        assert [x.payoffs for x in found] == sorted(paid, reverse=True)
        for x in found:
            assert x.profile in perfect
            assert oracles.worth(tree, x.profile) == x.payoffs
        tied += len(found) > 1
    assert tied >= 8


@pytest.mark.parametrize("chance", [0, 0.3])
def test_optimal_moves_are_those_of_some_equilibrium(chance):
    for tree, perfect in cases(chance):
        solved = Induction(tree)
        for key, (node,) in tree.members.items():
            assert solved.optimal_moves(node) == sorted({x[key].index(1) for x in perfect})


def test_steps_take_each_node_once_and_after_all_that_follows_it():
    for tree, _ in cases(0.3):
        order = Induction(tree).order
        assert sorted(order) == oracles.subgames(tree)
        assert all(order.index(x) < order.index(tree.parent[x]) for x in order if x)
