"""Which Nash outcomes are subgame perfect, and the empty threats behind the others."""

from fractions import Fraction as F
from functools import cache

from ccq_tui.engine.catalogue.trees.parse import parse_tree
from ccq_tui.engine.tree.sequences import Sequences
from ccq_tui.engine.tree.solution import TreeSolution
from ccq_tui.engine.tree.subgames import Subgames
from tests.engine.tree import oracles
from tests.engine.tree.samples import hidden_trees, random_tree

# After In comes a game with equilibria that pay Ann 3, 1 and 3/4.
OUTSIDE_OPTION = """
Ann
  Out: {}, 5
  In: Ann
    Opera: Bob [unsure]
      Opera: 3, 1
      Match: 0, 0
    Match: Bob [unsure]
      Opera: 0, 0
      Match: 1, 3
"""


@cache
def solutions():
    open_trees = [random_tree(seed, inner=5, chance=0.1, top=3) for seed in range(80)]
    return [TreeSolution(x) for x in [*open_trees, *hidden_trees(100, chance=0.1, top=4)]]


def threats():
    found = [(s.game, x) for s in solutions() for x in s.outcomes if x.threat]
    assert sum(tree.perfect_information for tree, _ in found) >= 5
    assert sum(not tree.perfect_information for tree, _ in found) >= 5
    return found


def test_outcomes_group_the_equilibria_by_their_leaves_with_the_perfect_first():
    for solution in solutions():
        tree, outcomes = solution.game, solution.outcomes
        endings = [
            {tuple(oracles.ending(tree, x.profile).values()) for x in outcome.equilibria}
            for outcome in outcomes
        ]
        assert sum(map(len, endings)) == len(set().union(*endings)) == len(outcomes)
        assert sum(len(x.equilibria) for x in outcomes) == len(solution.nash)
        verdicts = [x.is_perfect for x in outcomes]
        assert verdicts == sorted(verdicts, reverse=True)


def test_a_perfect_outcome_comes_with_an_equilibrium_of_every_subgame():
    for solution in solutions():
        tree = solution.game
        for outcome in (x for x in solution.outcomes if x.perfect):
            profile, nash = outcome.perfect.profile, outcome.equilibria[0].profile
            assert oracles.is_perfect(tree, profile)
            assert oracles.ending(tree, profile) == oracles.ending(tree, nash)


def test_with_hidden_moves_the_list_is_perfect_and_misses_no_pure_equilibrium():
    for solution in solutions()[80:]:
        tree, found = solution.game, solution.subgame_perfect
        assert found
        for x in found:
            assert oracles.is_perfect(tree, x.profile)
            assert oracles.worth(tree, x.profile) == x.payoffs
        assert solution.subgame_perfect_complete
        for pure in oracles.pure_perfect(tree):
            assert sum(x.profile.items() <= pure.items() for x in found) == 1


def test_no_pure_perfect_equilibrium_ends_as_an_empty_threat_does():
    for tree, outcome in threats():
        endings = [oracles.ending(tree, x) for x in oracles.pure_perfect(tree)]
        assert oracles.ending(tree, outcome.shown.profile) not in endings


def test_the_numbers_of_a_threat_are_true():
    for tree, outcome in threats():
        threat, profile = outcome.threat, outcome.shown.profile
        root, player = threat.node, threat.player
        assert root in oracles.subgames(tree)
        assert not oracles.chance_of(tree, profile, root)
        assert threat.held == oracles.best(tree, profile, player, root) < threat.least
        part, _ = tree.cut(root)
        worst = Subgames(Sequences(tree)).worst(root, player).profile
        assert oracles.is_perfect(part, worst)
        assert oracles.worth(part, worst)[player] == threat.least
        assert all(
            oracles.worth(part, x)[player] >= threat.least for x in oracles.pure_perfect(part)
        )


def test_a_threatened_move_costs_its_maker_what_is_said():
    slips = [(tree, x) for tree, x in threats() if x.threat.slip]
    assert len(slips) >= 10
    for tree, outcome in slips:
        threat, slip, profile = outcome.threat, outcome.threat.slip, outcome.shown.profile
        key, maker = tree.set_of[slip.node], 1 - threat.player
        assert tree.sets[key].player == maker
        assert profile[key][slip.move] > 0
        worst = Subgames(Sequences(tree)).worst(threat.node, threat.player).profile
        (node, *others), part = tree.members[key], tree.cut(threat.node)[0]
        if others:  # The maker's own moves on the way cancel out of its beliefs.
            path = {k: oracles.only(tree, k, n) for k, n in oracles.own_past(tree, node, maker)}
            paid = oracles.move_worths(part, worst | path, key)
        else:
            paid = [oracles.worth(tree, worst, x)[maker] for x in tree.children[node]]
        assert slip.cost == paid[slip.better] - paid[slip.move] == max(paid) - paid[slip.move] > 0
        name = tree.sets[key].moves[slip.move]
        assert str(threat).endswith(f"{name} costs {tree.names[maker]} {slip.cost}")


def test_staying_out_can_rest_on_the_mixed_equilibrium_of_a_subgame():
    solution = TreeSolution(parse_tree(OUTSIDE_OPTION.format("4/5")))
    (out,) = (x for x in solution.outcomes if x.shown.payoffs[1] == 5)
    assert oracles.is_perfect(solution.game, out.perfect.profile)
    assert [str(x) for x in oracles.worth(solution.game, out.perfect.profile, 2)] == ["3/4"] * 2


def test_an_outside_option_below_every_equilibrium_is_never_taken():
    solution = TreeSolution(parse_tree(OUTSIDE_OPTION.format("1/2")))
    paid = sorted(tuple(map(str, x.payoffs)) for x in solution.subgame_perfect)
    assert paid == [("1", "3"), ("3", "1"), ("3/4", "3/4")]


def test_the_two_players_worst_payoffs_together_are_no_equilibrium():
    chicken = """
    Ann
      Out: 1, 9
      In: Ann
        Swerve: Bob [unsure]
          Swerve: 6, 6
          Dare: 2, 7
        Dare: Bob [unsure]
          Swerve: 7, 2
          Dare: 0, 0
    """
    found = TreeSolution(parse_tree(chicken)).subgame_perfect
    assert sorted(x.payoffs for x in found) == [(2, 7), (F(14, 3), F(14, 3)), (7, 2)]
