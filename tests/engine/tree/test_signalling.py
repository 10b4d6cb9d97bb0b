"""Pooling, separating, and the beliefs off the path that sustain them."""

from fractions import Fraction as F
from itertools import combinations, product

import numpy as np
import pytest

from ccq_tui.engine.catalogue.presets.trees import PRESETS
from ccq_tui.engine.tree.signalling import is_signalling
from ccq_tui.engine.tree.solution import TreeSolution
from tests.engine.tree import oracles
from tests.engine.tree.samples import preset, signalling_game


def deters(tree, profile, key, belief):
    """Whether some mix of the best replies leaves no type better off for straying."""
    nodes = tree.members[key]
    paid = np.array([[tree.payoffs[x] for x in tree.children[node]] for node in nodes])
    earned = np.array(belief) @ paid[:, :, 1]
    kept = np.array([oracles.worth(tree, profile, tree.parent[node])[0] for node in nodes])
    gains = (paid[:, :, 0] - kept[:, None]).T[earned == max(earned)]
    # With two types or two replies, two replies will do, in a mix that leaves a type indifferent.
    mixes = [
        (b * x[n] - x * b[n]) / (x[n] - b[n])
        for x, b in combinations(gains, 2)
        for n in range(len(nodes))
        if x[n] * b[n] < 0
    ]
    return any(max(x) <= 0 for x in [*gains, *mixes])


def within(point, corners):
    """Whether a belief over two or three types is a blend of the corners."""
    p, xs = np.array(point), [np.array(x) for x in corners]

    def turn(a, b):
        return (a - p)[0] * (b - p)[1] - (a - p)[1] * (b - p)[0]

    return any(turn(a, b) == 0 and (a - p) @ (b - p) <= 0 for a, b in product(xs, repeat=2)) or any(
        len({np.sign(turn(a, b)), np.sign(turn(b, c)), np.sign(turn(c, a))} - {0}) == 1
        and turn(a, b) * turn(b, c) * turn(c, a) != 0
        for a, b, c in combinations(xs, 3)
    )


@pytest.mark.parametrize(("types", "replies", "steps"), [(2, 2, 12), (2, 3, 12), (3, 2, 4)])
def test_the_regions_hold_just_the_beliefs_that_deter(types, replies, steps):
    counts = (x for x in product(range(steps + 1), repeat=types) if sum(x) == steps)
    grid, verdicts = [tuple(F(n, steps) for n in x) for x in counts], []
    for seed in range(20):
        tree = signalling_game(seed, types, replies)
        for outcome in TreeSolution(tree).outcomes:
            profile, off_path = outcome.shown.profile, outcome.signalling.off_path
            unseen = [
                key
                for key in tree.own_sets[1]
                if not any(oracles.chance_of(tree, profile, x) for x in tree.members[key])
            ]
            assert [x.infoset for x in off_path] == unseen
            for x in off_path:
                assert x.types == tuple("XYZ"[:types])
                for belief in {*grid, *(corner for region in x.regions for corner in region)}:
                    verdicts.append(deters(tree, profile, x.infoset, belief))
                    assert verdicts[-1] == any(within(belief, region) for region in x.regions)
    assert 20 < sum(verdicts) < len(verdicts) - 20


def test_types_pool_if_they_act_alike_and_separate_if_they_share_no_signal():
    kinds = set()
    for seed in range(25):
        tree = signalling_game(seed)
        for outcome in TreeSolution(tree).outcomes:
            up = {outcome.shown.profile[key][0] for key in tree.own_sets[0]}
            kind = "pooling" if len(up) == 1 else "separating" if up == {0, 1} else "partly pooling"
            assert outcome.signalling.kind == kind
            kinds.add(kind)
    assert len(kinds) == 3


def test_beer_and_quiche_pools_on_either_breakfast():
    tree = preset("beer-quiche")
    outcomes = {x.shown.payoffs: x for x in TreeSolution(tree).outcomes}
    unseen = {(F(29, 10), F(9, 10)): "[quiche]", (F(21, 10), F(9, 10)): "[beer]"}
    assert outcomes.keys() == unseen.keys()
    for paid, outcome in outcomes.items():
        (off,) = outcome.signalling.off_path
        assert (outcome.signalling.kind, outcome.signalling.sustained) == ("pooling", True)
        assert (tree.set_name(off.infoset), off.types) == (unseen[paid], ("Strong", "Weak"))
        assert off.regions == (((0, 1), (F(1, 2), F(1, 2))),)
        assert sorted(x.profile[off.infoset][0] for x in outcome.equilibria) == [F(1, 2), 1]


def test_in_the_job_market_the_able_study_or_nobody_does():
    apart, pooled = TreeSolution(preset("job-market")).outcomes
    assert (apart.signalling.kind, apart.signalling.off_path) == ("separating", ())
    assert apart.shown.payoffs == (F(16, 3), F(4, 3))
    assert (pooled.signalling.kind, pooled.shown.payoffs) == ("pooling", (4, 1))
    assert pooled.signalling.off_path[0].regions == (((0, 1), (F(1, 2), F(1, 2))),)


def test_only_two_presets_are_signalling_games():
    assert [x for x in PRESETS if is_signalling(preset(x))] == ["beer-quiche", "job-market"]
