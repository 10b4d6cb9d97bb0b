"""The value and optimal play of constant-sum trees."""

import re
from fractions import Fraction as F

import numpy as np
import pytest
from scipy.optimize import linprog

from ccq_tui.engine.catalogue.presets.poker import leduc
from ccq_tui.engine.catalogue.trees.parse import parse_tree
from ccq_tui.engine.tree import lemke
from ccq_tui.engine.tree import zero_sum as solver
from ccq_tui.engine.tree.solution import TreeSolution
from tests.engine.tree import oracles
from tests.engine.tree.samples import FORGETFUL, hidden_trees, preset, random_tree, zero_sum


def table_value(tree):
    rows, columns = (oracles.strategies(tree, player) for player in (0, 1))
    table = np.array([[oracles.worth(tree, x | y)[0] for x in rows] for y in columns], float)
    return -linprog(
        [0] * len(rows) + [-1],
        np.c_[-table, np.ones(len(columns))],
        np.zeros(len(columns)),
        [[1] * len(rows) + [0]],
        [1],
        [(0, None)] * len(rows) + [(None, None)],
    ).fun


def assert_optimal(solution):
    tree, play = solution.game, solution.optimal
    assert all(sum(mix) == 1 and min(mix) >= 0 for mix in play.profile.values())
    assert oracles.worth(tree, play.profile) == play.payoffs
    assert oracles.is_nash(tree, play.profile)


@pytest.mark.parametrize("total", [0, 7])
def test_the_value_is_that_of_the_full_normal_form(total):
    def pay(rng):
        return (paid := rng.randint(-9, 9)), total - paid

    for tree in [*hidden_trees(15, inner=7, pay=pay), *(random_tree(n, pay=pay) for n in range(3))]:
        solution = TreeSolution(tree)
        assert float(solution.value) == pytest.approx(table_value(tree), abs=1e-7)
        assert_optimal(solution)


def test_payoffs_of_wildly_different_sizes_are_still_exact(monkeypatch):
    def pay(rng):
        return (paid := rng.randint(-9, 9) * F(10) ** rng.choice([-30, 0, 0, 30])), -paid

    fallbacks = []
    monkeypatch.setattr(solver, "lemke", lambda form: fallbacks.append(1) or lemke.lemke(form))
    for tree in hidden_trees(30, inner=8, pay=pay):
        assert_optimal(TreeSolution(tree))  # A programme in floats is no judge of these.
    assert fallbacks


def test_a_useless_basis_still_leads_to_optimal_play(monkeypatch):
    monkeypatch.setattr(solver, "_basis", lambda *_: ([], []))
    for tree in [preset("kuhn-poker"), *hidden_trees(8, inner=7, pay=zero_sum)]:
        assert_optimal(TreeSolution(tree))


def test_kuhn_poker():
    solution = TreeSolution(preset("kuhn-poker"))
    assert (solution.game.nodes, solution.value) == (58, F(-1, 18))
    assert_optimal(solution)


def test_leduc_poker():
    tree = preset("leduc-poker")
    assert (tree.nodes, [len(keys) for keys in tree.own_sets]) == (9457, [468, 468])
    assert float(TreeSolution(tree).value) == pytest.approx(-0.085606424078, abs=1e-12)


def test_a_far_forfeit_leaves_the_value_of_leduc_poker_as_it_is():
    first = r"(?m)^( *)(.*: Ann \[Js\])$"
    text, count = re.subn(first, r"\1\2\n\1  Forfeit: -100000, 100000", "\n".join(leduc()))
    assert count == 5
    assert float(TreeSolution(parse_tree(text)).value) == pytest.approx(-0.085606424078, abs=1e-12)


def test_a_value_that_is_out_of_reach_has_its_reason(monkeypatch):
    monkeypatch.setattr(solver, "_basis", lambda *_: ([], []))
    monkeypatch.setattr(lemke, "MAX_WORK", 500)
    solution = TreeSolution(preset("kuhn-poker"))
    assert solution.value is None
    assert "within its limit on work" in solution.notes["value"]


def test_there_is_no_value_without_a_constant_sum_or_recall_or_room(monkeypatch):
    monkeypatch.setattr(solver, "MAX_SEQUENCES", 25)
    for tree, note in [
        (preset("beer-quiche"), None),
        (parse_tree(FORGETFUL), "perfect recall"),
        (preset("kuhn-poker"), "26 sequences, past the limit of 25"),
    ]:
        solution = TreeSolution(tree)
        assert solution.value is None
        assert note in solution.notes["value"] if note else not solution.notes
