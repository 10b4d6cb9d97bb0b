"""Perfect Bayesian outcomes and the intuitive criterion, against their definitions."""

from fractions import Fraction as F
from itertools import product
from random import Random

import numpy as np
import pytest
from scipy.optimize import linprog

from ccq_tui.engine.catalogue.trees.parse import parse_tree
from ccq_tui.engine.tree.bayesian import Supported
from ccq_tui.engine.tree.solution import TreeSolution
from tests.engine.tree import oracles
from tests.engine.tree.samples import hidden_trees, preset, signalling_game


def entry(seed, second="Ann", answerer=None):
    """There are two ways to enter, which Bob cannot tell apart. The `second` may be Cy's.

    Bob's last reply hurts the others. After his first, an `answerer` may move, also in the dark.
    """
    rng, names = Random(seed), ["Ann", "Bob", *({"Cy"} & {second, answerer})]

    def paid(low=0, high=3):
        return ", ".join(str(rng.randint(low, 3 if x == "Bob" else high)) for x in names)

    def bob(indent):
        first = [f"a: {paid()}"]
        if answerer:
            first = [f"a: {answerer} [again]", f"  x: {paid()}", f"  y: {paid()}"]
        return [indent + line for line in (*first, f"b: {paid()}", f"c: {paid(0, 1)}")]

    lines = [f"players: {', '.join(names)}", "Ann", "  L: Bob [h]", *bob("    ")]
    lines, indent = ([*lines, "  On: Cy"], "    ") if second == "Cy" else (lines, "  ")
    lines += [f"{indent}M: Bob [h]", *bob(indent + "  "), f"{indent}Out: {paid(1, 2)}"]
    return parse_tree("\n".join(lines))


def gains(tree, profile, key):
    """What each of the mover's plans would gain from here on, by plan and node."""
    nodes, player = tree.members[key], tree.sets[key].player
    plans = [profile, *({**profile, **x} for x in oracles.strategies(tree, player))]
    paid = np.array([[oracles.worth(tree, plan, x)[player] for x in nodes] for plan in plans])
    return paid[1:] - paid[0]


def has_belief(table):
    """Whether some blend of the columns leaves no row above 0."""
    rows, nodes = table.shape
    return linprog([0] * nodes, table.astype(float), [0] * rows, [[1] * nodes], [1]).success


def unseen(tree, profile):
    def reached(nodes):
        return any(oracles.chance_of(tree, profile, x) for x in nodes)

    return [key for key, nodes in tree.members.items() if not reached(nodes)]


def found_by_search(tree, profile, steps):
    """Whether some mixes off the path, from a grid, make a perfect Bayesian equilibrium."""
    keys, grids = unseen(tree, profile), []
    for key in keys:
        shares = product(range(steps + 1), repeat=len(tree.sets[key].moves))
        grids.append([tuple(F(n, steps) for n in x) for x in shares if sum(x) == steps])
    tries = ({**profile, **dict(zip(keys, mixes))} for mixes in product(*grids))
    return any(
        oracles.is_perfect(tree, x) and all(has_belief(gains(tree, x, key)) for key in keys)
        for x in tries
    )


def check(tree, steps):
    """Each verdict, once its beliefs are proved or a search has found none."""
    for outcome in TreeSolution(tree).outcomes:
        nash = outcome.equilibria[0].profile
        keys = unseen(tree, nash)
        if isinstance(support := outcome.bayesian, Supported):
            assert oracles.ending(tree, support.profile) == oracles.ending(tree, nash)
            assert oracles.is_perfect(tree, support.profile)
            for key in keys:
                table, belief = gains(tree, support.profile, key), support.beliefs.get(key)
                assert max(table @ belief) <= 0 if belief else has_belief(table)
                assert not belief or (min(belief) >= 0 and sum(belief) == 1)
        elif outcome.is_bayesian is False and outcome.perfect:
            assert not found_by_search(tree, nash, steps)
        ends = (x for key in keys for node in tree.members[key] for x in tree.children[node])
        assert outcome.is_bayesian is not None or not all(tree.payoffs[x] for x in ends)
        yield outcome.is_bayesian if keys and outcome.perfect else "plain"


@pytest.mark.parametrize("cast", [("Ann", None), ("Cy", None), ("Ann", "Bob"), ("Ann", "Cy")])
def test_verdicts_on_entry_games(cast):
    verdicts = [x for seed in range(20) for x in check(entry(seed, *cast), 2)]
    assert {True, False} <= set(verdicts)


def test_verdicts_on_any_tree():
    verdicts = [x for tree in hidden_trees(25, inner=5, top=3) for x in check(tree, 2)]
    assert verdicts.count(True) >= 10


ONLY_A_MIX = """
Ann
  Out: 1, 0
  L: Bob [h]
    a: 3, 1
    b: 0, 0
    c: 0, {0}
  M: Bob [h]
    a: -1, 0
    b: 3/2, 1
    c: 9, {0}
"""


@pytest.mark.parametrize(("safe", "holds"), [("0", True), ("1/2", True), ("2/3", False)])
def test_a_mixed_reply_counts_only_if_one_belief_justifies_all_of_it(safe, holds):
    """Only a mix of `a` and `b` keeps Ann out. Each is best somewhere, but `c` may part them."""
    tree = parse_tree(ONLY_A_MIX.format(safe))
    (out,) = (x for x in TreeSolution(tree).outcomes if x.shown.payoffs == (1, 0))
    assert out.is_bayesian == holds
    if holds:
        ((key, belief),) = out.bayesian.beliefs.items()
        assert belief == (F(1, 2), F(1, 2))
        assert F(1, 5) <= out.bayesian.profile[key][0] <= F(1, 3)


@pytest.mark.parametrize("follower", ["Cy [again]", "Ann"])
@pytest.mark.parametrize(("x", "y"), [(2, 0), (0, 2)])
def test_an_outcome_is_not_ruled_out_by_one_guess_at_later_play(follower, x, y):
    """Bob keeps Ann out if the follower then favours him, which the follower may well do."""
    lines = ["players: Ann, Bob, Cy", "Ann", "  Out: 1, 0, 0"]
    for left, move in enumerate("ML"):
        lines += [f"  {move}: Bob [h]", "    b: 3, 1, 0", f"    a: {follower}"]
        lines += [f"      x: 0, {x}, {left}", f"      y: 0, {y}, {1 - left}"]
    outcomes = TreeSolution(parse_tree("\n".join(lines))).outcomes
    (out,) = (one for one in outcomes if one.shown.payoffs == (1, 0, 0))
    assert out.is_bayesian is not False


def passes_intuitive(tree, profile):
    """Cho and Kreps's test, with a linear programme for each best reply."""
    for key in set(unseen(tree, profile)) & set(tree.own_sets[1]):
        nodes = tree.members[key]
        paid = np.array([[tree.payoffs[x] for x in tree.children[node]] for node in nodes]).T
        gain = paid[0] - [oracles.worth(tree, profile, tree.parent[x])[0] for x in nodes]

        def best(types, table=paid[1]):
            return [n for n, row in enumerate(table) if has_belief((table - row)[:, types])]

        hopeful = np.flatnonzero(gain[best(slice(None))].max(axis=0) >= 0)
        if len(hopeful) and max(gain[best(hopeful)].min(axis=0)) > 0:
            return False
    return True


def test_the_intuitive_criterion():
    verdicts = []
    for seed in range(60):
        tree = signalling_game(seed, types=2 + seed % 2, replies=3 - seed % 2)
        for outcome in (x for x in TreeSolution(tree).outcomes if x.signalling.off_path):
            assert outcome.is_bayesian == outcome.signalling.sustained
            passes = outcome.is_bayesian and passes_intuitive(tree, outcome.shown.profile)
            assert outcome.signalling.intuitive == passes
            verdicts.append((outcome.is_bayesian, passes))
    assert len(set(verdicts)) == 3


def test_only_pooling_on_beer_is_intuitive():
    found = TreeSolution(preset("beer-quiche")).to_json()["nash"]
    verdicts = {
        (x["payoffs"][0], x["perfect_bayesian_outcome"], x["signalling"]["intuitive"])
        for x in found
    }
    assert verdicts == {("29/10", True, True), ("21/10", True, False)}
    assert all(F(x["supporting_beliefs"][0]["beliefs"][1]) >= F(1, 2) for x in found)
