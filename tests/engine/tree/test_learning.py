"""CFR+, quantal response, and the agents that are made from them."""

from dataclasses import replace

import numpy as np
import pytest

from ccq_tui import InputError
from ccq_tui.engine.catalogue.trees.parse import parse_tree
from ccq_tui.engine.core.cancel import reporting
from ccq_tui.engine.learning.cfr.training import Iterations, train_cfr
from ccq_tui.engine.play.kinds.tree_roster import TreeRoster
from ccq_tui.engine.tree.quantal import quantal_profile
from tests.engine.tree import oracles
from tests.engine.tree.samples import FORGETFUL, hidden_trees, preset, random_tree

KUHN = preset("kuhn-poker")


def test_cfr_on_leduc_matches_openspiel():
    run = train_cfr(preset("leduc-poker"), Iterations(steps=100))
    curve = {x["step"]: x["exploitability"] for x in run.curves()}
    expected = [4.747222, 1.220878, 0.026832]
    assert [curve[step] for step in (1, 10, 100)] == pytest.approx(expected, abs=1e-6)


@pytest.mark.parametrize("players", [1, 2, 3])
def test_exploitability_is_what_best_replies_gain(players):
    for steps, tree in enumerate(hidden_trees(8, players=players, chance=0.3, top=9), 1):
        run = train_cfr(tree, Iterations(steps=steps))
        values = np.array(oracles.worth(tree, run.profile), float)
        replies = np.array([oracles.best(tree, run.profile, p) for p in range(players)], float)
        assert (run.steps, run.values) == (steps, pytest.approx(values))
        assert run.exploitability == pytest.approx(sum(replies - values), abs=1e-9)


def test_training_stops_at_the_first_measurement_below_its_target():
    shares, published = [], []
    with reporting(shares.append):
        run = train_cfr(KUHN, Iterations(until=1e-3), published.append)
    assert run.exploitability < 1e-3 <= min(run.exploitabilities[:-1])
    assert run.values[0] == pytest.approx(-1 / 18, abs=1e-3)
    assert [x.steps for x in published] == run.curve[:, 0].tolist()
    assert sum(shares) == pytest.approx(1)
    assert run.verdict.startswith("Converged")
    assert "It got below 0.001" in run.verdict


def test_converged_means_within_a_thousandth_of_the_payoffs_range():
    run = train_cfr(KUHN, Iterations(steps=1))
    close, far = (replace(run, curve=np.array([[1, x, x, 0, 0]])) for x in (0.0019, 0.0021))
    assert close.verdict.startswith("Converged: exploitable for 0.0038, within the limit of 0.004 ")
    assert far.verdict.startswith("Not converged: exploitable for 0.0042, over the limit")


def test_a_target_allows_more_iterations_unless_they_are_given():
    settings = Iterations(), Iterations(until=0.1), Iterations(steps=7, until=0.1)
    assert [x.most for x in settings] == [10_000, 1_000_000, 7]


def test_a_target_that_is_missed_is_said_to_be():
    run = train_cfr(KUHN, Iterations(steps=5, until=1e-3))
    assert (run.steps, run.converged) == (5, False)
    assert "did not get below 0.001. More iterations will" in run.verdict


@pytest.mark.parametrize(
    ("text", "reason"), [(FORGETFUL, "perfect recall"), ("Ann\n  a: 1e305\n  b: 0", "1e303")]
)
def test_training_refuses_what_it_cannot_learn(text, reason):
    tree = parse_tree(text)
    with pytest.raises(InputError, match=reason):
        train_cfr(tree, Iterations(steps=1))


@pytest.mark.parametrize("lambda_", [0, 0.5, 2])
def test_quantal_response_is_the_logit_reply_to_itself(lambda_):
    open_trees = [random_tree(seed, 1 + seed % 3) for seed in range(9)]
    for tree in [*open_trees, *hidden_trees(6, players=3), KUHN, preset("beer-quiche")]:
        profile = quantal_profile(tree, lambda_)
        for key in tree.members:
            liking = np.exp(lambda_ * np.array(oracles.move_worths(tree, profile, key), float))
            margin = 1e-12 if tree.perfect_information else 1e-4
            assert profile[key] == pytest.approx(liking / liking.sum(), abs=margin)


def test_each_agent_plays_as_its_name_says():
    def agent(name, tree=KUHN):
        return TreeRoster(tree, 3, 0.5).entrant(name).policy().profile

    assert oracles.is_nash(KUHN, agent("equilibrium"))
    assert oracles.is_perfect(preset("entry-tree"), agent("equilibrium", preset("entry-tree")))
    assert agent("trained") == train_cfr(KUHN, Iterations(steps=3)).profile
    assert (agent("quantal"), agent("random")) == (quantal_profile(KUHN, 0.5), {})
    with pytest.raises(InputError, match=r"perfect recall\. Choose another agent"):
        agent("equilibrium", parse_tree(FORGETFUL))
