"""The reduced normal form, its equilibria as behaviour, and the reasons for having none."""

from fractions import Fraction as F
from itertools import product

import pytest

from ccq_tui.engine.catalogue.trees.parse import parse_tree
from ccq_tui.engine.tree.normal_form import strategy_count
from ccq_tui.engine.tree.sequences import Sequences
from ccq_tui.engine.tree.solution import TreeSolution
from tests.engine.tree import oracles
from tests.engine.tree.samples import FORGETFUL, hidden_trees, random_tree, wide_tree

TREES = [*hidden_trees(25, top=5), *(random_tree(seed, inner=5) for seed in range(10))]


def test_each_cell_is_what_its_two_reduced_strategies_earn():
    for tree in TREES:
        table = TreeSolution(tree).normal_form
        plans = [oracles.reduced_strategies(tree, player) for player in (0, 1)]
        assert [sorted(x) for x in table.labels] == [sorted(x) for x in plans]
        assert [strategy_count(Sequences(tree), p) for p in (0, 1)] == [len(x) for x in plans]
        for (i, row), (j, column) in product(*map(enumerate, table.labels)):
            assert table.cell(i, j) == oracles.worth(tree, plans[0][row] | plans[1][column])


def test_nobody_gains_by_leaving_a_nash_equilibrium():
    mixed = 0
    for tree in TREES:
        for nash in TreeSolution(tree).nash:
            assert all(sum(mix) == 1 and min(mix) >= 0 for mix in nash.profile.values())
            assert nash.payoffs == oracles.worth(tree, nash.profile)
            assert oracles.is_nash(tree, nash.profile)
            mixed += any(max(mix) < 1 for mix in nash.profile.values())
    assert mixed >= 10


def test_no_pure_nash_outcome_is_missed():
    for tree in TREES[::2]:
        found = [oracles.ending(tree, x.profile) for x in TreeSolution(tree).nash]
        for profile in oracles.pure_profiles(tree, list(tree.members)):
            assert oracles.ending(tree, profile) in found or not oracles.is_nash(tree, profile)


def test_beliefs_follow_bayes_rule_on_the_path_and_are_none_off_it():
    kinds = set()
    for tree in TREES[:25]:
        for nash in TreeSolution(tree).nash[:4]:
            records = iter(nash.records())
            for key, nodes in tree.members.items():
                chances = [oracles.chance_of(tree, nash.profile, node) for node in nodes]
                shares = [F(x) / sum(chances) for x in chances] if any(chances) else None
                assert nash.belief(key) == (shares and dict(zip(nodes, shares)))
                if key in nash.profile:
                    record = next(records)
                    assert record["on_path"] == any(chances)
                    assert record["beliefs"] == (shares if nodes[1:] else None)
                kinds.add(shares and 0 < shares[0] < 1)
    assert kinds == {None, True, False}


def test_recall_is_perfect_when_each_set_has_one_own_past():
    verdicts = []
    for tree in hidden_trees(80, recall=False, hidden=0.3, players=3):
        pasts = [
            {oracles.own_past(tree, node, tree.sets[key].player) for node in nodes}
            for key, nodes in tree.members.items()
        ]
        verdicts.append(TreeSolution(tree).perfect_recall)
        assert verdicts[-1] == all(len(x) == 1 for x in pasts)
    assert 5 < sum(verdicts) < 75


def test_what_cannot_be_solved_says_why():
    solution, reason = TreeSolution(parse_tree(FORGETFUL)), "At [lost], Ann has forgotten"
    parts = solution.nash, solution.subgame_perfect, solution.outcomes, solution.value
    assert parts == (None,) * 4
    assert reason in solution.notes["nash"]
    assert reason in solution.notes["subgame_perfect"]


@pytest.mark.parametrize(
    ("hidden", "size"), [(False, "20 by 1,048,576"), (True, "22 by 2,097,152")]
)
def test_a_table_too_large_is_noted_and_subgames_are_still_solved(hidden, size):
    solution = TreeSolution(wide_tree(hidden))
    assert solution.normal_form is None and not solution.nash_complete
    assert [x.payoffs for x in solution.nash] == [(19, 1)]
    assert f"{size}, past the limit" in solution.notes["nash"]
    assert {x.payoffs for x in solution.subgame_perfect} == {(19, 1)}
