"""Trees of one player, and of three or more."""

import json
from fractions import Fraction as F
from itertools import product
from math import sqrt

import pytest

import ccq_tui as ccq
from ccq_tui.engine.catalogue.trees.parse import parse_tree
from ccq_tui.engine.tree.one_equilibrium import one_equilibrium
from ccq_tui.engine.tree.sequences import Sequences
from ccq_tui.engine.tree.solution import TreeSolution
from tests.engine.tree import oracles
from tests.engine.tree.samples import hidden_trees, preset, random_tree
from tests.views.test_tree_answers import listed, texts


def blind(pay, indent=""):
    """Three players each pick 0 or 1, and see nothing."""
    lines = []
    for a, b, c in product((0, 1), repeat=3):
        lines += [f"  m{a}: Bob [dark]"] * (b == c == 0) + [f"    m{b}: Cy [dark]"] * (c == 0)
        lines.append("      m{}: {}, {}, {}".format(c, *pay(a, b, c)))
    return "Ann" + "".join(f"\n{indent}{line}" for line in lines)


def irrational(*moves):
    """Playing 1 pays just if both of the others do. So each must play it with chance 1/√2."""
    return [2 * (sum(moves) == 3) if move else 1 for move in moves]


@pytest.mark.parametrize("players", [1, 3])
def test_what_is_listed_is_an_equilibrium_and_no_pure_outcome_is_missed(players):
    trees = [random_tree(seed, players, inner=4) for seed in range(10)]
    for tree in [*trees, *hidden_trees(15, players=players, inner=5)]:
        solution = TreeSolution(tree)
        assert all(oracles.is_nash(tree, x.profile) for x in solution.nash)
        assert all(oracles.is_perfect(tree, x.profile) for x in solution.subgame_perfect[:3])
        perfect = [oracles.ending(tree, x) for x in oracles.pure_perfect(tree)]
        ends = [oracles.ending(tree, x.shown.profile) for x in solution.outcomes if not x.threat]
        assert all(ending in ends for ending in perfect)


@pytest.mark.parametrize("players", [1, 3])
def test_best_replies_lead_to_an_equilibrium_without_the_whole_table(players):
    for tree in hidden_trees(20, players=players, inner=8, top=9):
        paid, profile = one_equilibrium(Sequences(tree))
        assert oracles.is_nash(tree, profile) and oracles.worth(tree, profile) == paid


def test_best_replies_that_run_in_a_circle_end_in_a_mix():
    tree = parse_tree(blind(lambda a, b, c: (2 * (a == b) + a, int(b == c), int(c != a))))
    profile = one_equilibrium(Sequences(tree)).profile
    assert [profile[key][1] for key in tree.members] == [F(1, 2), F(1, 4), F(1, 2)]


def test_in_seltens_horse_only_going_across_is_perfect_bayesian():
    solution = TreeSolution(preset("seltens-horse"))
    verdicts = {x.shown.payoffs: (x.is_perfect, x.is_bayesian) for x in solution.outcomes}
    assert verdicts == {(1, 1, 1): (True, True), (3, 2, 2): (True, False)}
    assert not solution.nash_complete  # Each outcome has a continuum.
    working = [line.plain for line in listed(solution.game)[1].why()]
    assert "  For Two after Across, only Down can be best." in working


def test_a_threat_is_named_for_the_player_who_makes_it():
    entry = "Ann\n Out: 1, 1, 3\n In: Bob\n  Tell: Cy\n   Fight: 0, 2, 0\n   Yield: 2, 2, 1\n"
    lines = texts(parse_tree(entry + "  Hide: 3, 0, 0"))
    assert lines[1].endswith("needs an empty threat: after In then Tell, Fight costs Cy 1")


def test_irrational_mixes_are_floats_and_are_marked():
    solution = TreeSolution(tree := parse_tree(blind(irrational)))
    *pure, mixed = json.loads(json.dumps(solution.to_json()))["nash"]
    assert solution.nash_complete
    assert [x["payoffs"] for x in pure] == [["1"] * 3, ["2"] * 3]
    assert mixed["payoffs"] == pytest.approx([1] * 3) and mixed["perfect_bayesian_outcome"]
    assert mixed["strategies"][0]["moves"]["m1"] == pytest.approx(sqrt(1 / 2))
    answer = listed(tree)[2]
    assert "≈0.7071 m1" in answer.text.plain and "≈1, ≈1, ≈1" in answer.text.plain
    assert "  m0 pays ≈1; m1 pays ≈1" in [line.plain for line in answer.why()]


def test_what_rests_on_an_approximate_subgame_is_not_called_complete():
    solution = TreeSolution(parse_tree("Ann\n  Out: 1, 0, 0\n  In: " + blind(irrational, "  ")))
    assert not solution.subgame_perfect_complete
    for x in solution.subgame_perfect:
        mixes = {type(chance) for mix in x.profile.values() for chance in mix}
        assert (float in mixes) == isinstance(x.payoffs[0], float)


def test_players_without_a_choice_cost_nothing():
    names, rest = ", ".join(f"P{n}" for n in range(1, 65)), ", 0" * 62
    reply = "P2 [dark]\n    l: {0}, {1}{2}\n    r: {1}, {0}{2}"
    text = f"players: {names}\nP1\n  a: {reply.format(1, 0, rest)}\n  b: {reply.format(0, 1, rest)}"
    solution = ccq.solve(text)
    assert [x.payoffs[:3] for x in solution.nash] == [(F(1, 2), F(1, 2), 0)]
    assert solution.nash_complete and solution.normal_form is None
