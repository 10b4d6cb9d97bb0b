"""What is said of signals, threats and senseless moves, against brute force on trees with ties."""

import re
from fractions import Fraction as F
from itertools import product
from random import Random

import pytest

from ccq_tui.engine.catalogue.trees.parse import parse_tree
from ccq_tui.engine.tree.solution import TreeSolution
from tests.engine.tree import oracles
from tests.engine.tree.samples import hidden_trees, random_tree, signalling_game
from tests.engine.tree.test_signalling import deters
from tests.engine.tree.test_subgames import OUTSIDE_OPTION
from tests.views.test_tree_answers import listed, texts

# Over two nodes, with payoffs from 0 to 4, best replies change only at beliefs among these.
BELIEFS = {(F(n, d), 1 - F(n, d)) for d in range(1, 9) for n in range(d + 1)}


def supported(tree, key, mix):
    player = tree.sets[key].player
    pairs = list(zip(*(tree.children[node] for node in tree.members[key])))
    for p, q in BELIEFS:
        paid = [p * tree.payoffs[a][player] + q * tree.payoffs[b][player] for a, b in pairs]
        if all(x == max(paid) for x, chance in zip(paid, mix) if chance):
            return True
    return False


def test_a_reply_off_the_path_has_a_belief_behind_it_or_is_said_to_have_none():
    verdicts = []
    for seed in range(60):
        tree = signalling_game(seed, replies=3)
        for answer in listed(tree):
            play = answer.equilibrium
            assert oracles.is_nash(tree, play.profile)
            for key in set(tree.own_sets[1]) - set(play.played):
                verdicts.append(any(deters(tree, play.profile, key, x) for x in BELIEFS))
                assert supported(tree, key, play.profile[key]) == verdicts[-1]
                assert ("not perfect Bayesian: no belief" in answer.text.plain) != verdicts[-1]
    assert 3 <= sum(verdicts) <= len(verdicts) - 3


@pytest.mark.parametrize("labels", list(product("xy", repeat=3)))
def test_it_is_signalling_only_if_the_move_is_seen_and_the_type_is_not(labels):
    sets, lines = iter(("x", *labels)), ["Chance"]
    for kind in "AB":
        lines.append(f"  {kind}: Ann")
        for move in "LR":
            lines += [f"    {move}: Bob [{next(sets)}]", "      u: 1, 0", "      d: 0, 1"]
    outcomes = TreeSolution(parse_tree("\n".join(lines))).outcomes
    assert {bool(x.signalling) for x in outcomes} == {labels == ("y", "x", "y")}


def test_the_warning_comes_just_when_no_belief_supports_the_last_move():
    warnings = []
    for seed in range(40):
        rng, lines = Random(seed), ["Ann", "  Out: 2, 0"]
        for move in "LM":
            lines.append(f"  {move}: Bob [h]")
            lines += [f"    {x}: {rng.randint(0, 4)}, {rng.randint(0, 4)}" for x in "abc"]
        tree = parse_tree("\n".join(lines))
        (key,) = tree.own_sets[1]
        for answer in listed(tree):
            said = re.search(r"at \[h\], (.*) beats (.*) whatever Bob", answer.text.plain)
            assert bool(said) != supported(tree, key, answer.equilibrium.profile[key])
            for node in tree.members[key] if said else ():
                paid = {tree.move_to(x): tree.payoffs[x][1] for x in tree.children[node]}
                better, played = (
                    sum(F(x[:-1] or 1) * paid[x[-1]] for x in mix.split(" + "))
                    for mix in said.groups()
                )
                assert better > played
                warnings.append(said[1])
    assert {"+" in x for x in warnings} == {True, False}


def test_the_move_that_is_blamed_is_the_one_that_keeps_the_player_out():
    """With one perfect equilibrium, mending later moves does not end the threat, and this does."""
    blamed = 0
    for seed in range(250):
        tree = random_tree(seed, inner=6, chance=0, top=9)
        solution = TreeSolution(tree)
        for outcome in (x for x in solution.outcomes if x.threat and x.threat.slip):
            if len(perfect := oracles.pure_perfect(tree)) > 1:
                continue
            node, player, plan = outcome.threat.slip.node, outcome.threat.player, outcome.shown
            inside = oracles.below(tree, outcome.threat.node)
            for first, tempted in ((node + 1, False), (node, True)):
                keys = [tree.set_of[x] for x in inside if x >= first and tree.children[x]]
                mended = perfect[0] | plan.profile | {key: perfect[0][key] for key in keys}
                assert (oracles.best(tree, mended, player) > plan.payoffs[player]) == tempted
            blamed += 1
    assert blamed >= 20


@pytest.mark.parametrize(
    ("name", "ending"), [("Bob", "Bob 1/2"), ("Firm 2", "Firm 2 a payoff of 1/2")]
)
def test_a_later_slip_is_not_taken_for_the_threat(name, ending):
    text = f"""
    Ann
      Out: 2, 9
      In: {name}
        Fight: {name}
          Gently: 1, 0
          Hard: 0, 1
        Yield: 3, 3/2
    """
    assert texts(parse_tree(text))[1].endswith(f"after In, Fight costs {ending}")


def test_each_pure_perfect_equilibrium_has_a_line_of_its_own():
    for tree in [*(random_tree(n, inner=5) for n in range(30)), *hidden_trees(30, chance=0)]:
        answers = listed(tree, 500)
        assert len({x.text.plain for x in answers}) == len(answers)
        shown = [x.equilibrium.profile for x in answers if "  subgame perfect" in x.text.plain]
        for pure in oracles.pure_perfect(tree):
            assert sum(profile.items() <= pure.items() for profile in shown) == 1


def test_an_outside_option_has_the_textbook_equilibria():
    verdict = "subgame perfect, and a perfect Bayesian outcome"
    assert texts(parse_tree(OUTSIDE_OPTION.format(2))) == [
        f"Ann: Out  2, 5  {verdict} (with Ann: Match after In; Bob: Match at [unsure])",
        f"Ann: Out  2, 5  {verdict} (with Ann: 3/4 Opera + 1/4 Match after In; "
        "Bob: 1/4 Opera + 3/4 Match at [unsure])",
        f"Ann: In, Opera; Bob: Opera at [unsure]  3, 1  {verdict}",
    ]


def test_sets_are_told_apart_by_all_that_chance_did():
    heat = "    {}: Ana\n      Out: 2\n      In: 1\n"
    day = heat.format("Warm") + heat.format("Cold")
    assert texts(parse_tree(f"Chance\n  Sun: Chance\n{day}  Rain: Chance\n{day}"))[0].startswith(
        "Ana: Out if Sun and Warm, Out if Sun and Cold, Out if Rain and Warm, Out if Rain and Cold"
    )


def test_bids_have_their_bidders_and_stay_apart_from_their_chances():
    text = "Ann\n 4: Bob [b]\n  4: 2, 0\n  5: 0, 1\n 5: Bob [b]\n  4: 0, 1\n  5: 1, 0"
    assert texts(parse_tree(text))[0].startswith(
        "Ann: 4 (chance 1/2) or 5 (chance 1/2); Bob: 4 (chance 1/3) or 5 (chance 2/3) at [b]"
    )
