import pytest

import ccq_tui as ccq
from ccq_tui.engine.tree.signalling import pure_equilibria
from tests.engine.tree import oracles
from tests.engine.tree.samples import signalling_game


@pytest.mark.parametrize("seed", range(12))
def test_every_pure_outcome_is_found_without_the_table(seed):
    tree = signalling_game(seed)
    found = [x.profile for x in pure_equilibria(tree)]
    assert all(oracles.is_nash(tree, x) for x in found)
    endings = [oracles.ending(tree, x) for x in found]
    for profile in oracles.pure_profiles(tree, list(tree.members)):
        assert not oracles.is_nash(tree, profile) or oracles.ending(tree, profile) in endings


def test_spence_s_market_separates_at_each_education_that_only_the_able_will_buy():
    rule = "t from {1, 2}; e in 0..3 step 0.25 knowing t; w in 1..2 step 0.5 knowing e"
    outcomes = ccq.solve(f"{rule}; w - e/t, -(w - t)^2").outcomes
    apart = [x for x in outcomes if x.signalling.kind == "separating"]
    able = {float(*x.shown.strategy(0).plans[1].mix): x.signalling.intuitive for x in apart}
    # The less able gain 1 by copying, at a cost of e. The able pay e/2.
    assert sorted(able) == [1, 1.25, 1.5, 1.75, 2]
    assert able[1] and not any(able[e] for e in (1.5, 1.75, 2))
