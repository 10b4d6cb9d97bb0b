"""Trees whose tables are too large to list still have equilibria."""

from fractions import Fraction as F
from itertools import product

import pytest

import ccq_tui as ccq
from ccq_tui.engine.catalogue.trees.parse import parse_tree
from ccq_tui.engine.tree import lemke, subgames
from ccq_tui.engine.tree.sequences import Sequences
from ccq_tui.engine.tree.solution import TreeSolution
from tests.engine.tree import oracles
from tests.engine.tree.samples import hidden_trees

AUCTION = "v from 0..{0}; w from 0..{0}; x in 0..{0} knowing v; y in 0..{0} knowing w; {1}"
FIRST_PRICE = "(v-x)*((x>y)+(x=y)/2), (w-y)*((y>x)+(x=y)/2)"
SECOND_PRICE = "(v-y)*((x>y)+(x=y)/2), (w-x)*((y>x)+(x=y)/2)"
STAGE = [[(1, 1), (5, 0), (0, 0)], [(0, 5), (4, 4), (0, 0)], [(0, 0), (0, 0), (3, 3)]]


@pytest.mark.parametrize("float_tries", [0, 3])
def test_lemke_finds_an_equilibrium_in_spite_of_ties(monkeypatch, float_tries):
    monkeypatch.setattr(lemke, "_FLOAT_TRIES", float_tries)
    monkeypatch.setattr(lemke, "_TRIES", 1)
    for tree in hidden_trees(40, inner=7):
        paid, profile = lemke.lemke(Sequences(tree))
        assert oracles.is_nash(tree, profile) and oracles.worth(tree, profile) == paid


def test_exact_pivots_take_over_where_floats_cannot_tell_payoffs_apart():
    def pay(rng):
        return [10**30 + rng.randint(0, 5) for _ in range(2)]

    for tree in hidden_trees(15, pay=pay):
        assert oracles.is_nash(tree, lemke.lemke(Sequences(tree)).profile)


@pytest.mark.parametrize("top", [3, 4, 6])
def test_no_bidder_gains_by_another_bid(top):
    solution = ccq.solve(AUCTION.format(top, FIRST_PRICE))
    assert not (solution.nash_complete or solution.subgame_perfect_complete)
    (outcome,), bids = solution.outcomes, range(top + 1)
    assert outcome.is_perfect and outcome.is_bayesian
    mixes = [[outcome.shown.profile[key] for key in keys] for keys in solution.game.own_sets]
    for own, other in (mixes, mixes[::-1]):
        wins = [sum(sum(mix[:x]) + mix[x] / 2 for mix in other) for x in bids]
        for value, mix in enumerate(own):
            paid = [(value - x) * wins[x] for x in bids]
            assert all(paid[x] == max(paid) for x in bids if mix[x])


def test_in_a_second_price_auction_each_bids_its_value():
    solution = ccq.solve(AUCTION.format(4, SECOND_PRICE))
    for keys in solution.game.own_sets:
        assert [solution.nash[0].profile[key].index(1) for key in keys] == [0, 1, 2, 3, 4]


def repeated(times, paid=(0, 0), past=""):
    if not times:
        return "{}, {}".format(*paid)
    lines, indent = ["Ann"], "\n" + "  " * len(past)
    for a, row in enumerate(STAGE):
        lines.append(f"  r{a}: Bob [h{past}]")
        for b, (x, y) in enumerate(row):
            later = repeated(times - 1, (paid[0] + x, paid[1] + y), f"{past}{a}{b}")
            lines.append(f"    c{b}: {later}")
    return indent.join(lines)


def test_a_table_played_twice_has_every_payoff_that_a_promise_can_buy():
    solution = TreeSolution(tree := parse_tree(repeated(2)))
    ends, wanted = [1, 3, F(3, 4)], set()  # what the table's equilibria pay each player
    for a, b, end in product(range(3), range(3), ends):
        x, y = STAGE[a][b]
        gain = max(max(STAGE[n][b][0] - x, STAGE[a][n][1] - y) for n in range(3))
        if gain <= end - min(ends):
            wanted.add((x + end, y + end))
    assert {(7, 7), (8, 3)} < wanted <= {x.payoffs for x in solution.subgame_perfect}
    assert not (solution.subgame_perfect_complete or solution.nash_complete)
    roots = oracles.subgames(tree)
    for x in solution.nash:
        assert oracles.worth(tree, x.profile) == x.payoffs
        assert all(Sequences(tree.cut(root)[0]).proved(x.profile) for root in roots)


def test_with_no_work_to_spare_each_subgame_still_has_an_equilibrium(monkeypatch):
    monkeypatch.setattr(subgames, "MAX_WORK", 0)
    for tree in hidden_trees(20):
        solution = TreeSolution(tree)
        assert all(oracles.is_perfect(tree, x.profile) for x in solution.subgame_perfect)
        assert not solution.subgame_perfect_complete


def test_the_equilibrium_agent_bids_without_regret():
    assert ccq.evaluate(AUCTION.format(4, FIRST_PRICE), "equilibrium").exploitability == 0


def test_a_tree_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr(lemke, "MAX_SIZE", 50)
    solution = ccq.solve(AUCTION.format(4, FIRST_PRICE))
    assert solution.nash is None
    assert "64 sequences and sets, past the limit of 50" in solution.notes["subgame_perfect"]
