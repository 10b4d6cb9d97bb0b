"""Each preset has the answer that its story claims."""

from dataclasses import replace
from fractions import Fraction as F

import pytest

from ccq_tui.engine.catalogue.presets.trees import PRESETS
from ccq_tui.engine.tree.solution import TreeSolution
from tests.engine.tree import oracles
from tests.engine.tree.samples import preset, table_tree


def by_label(tree, profile):
    return {tree.sets[k].label: dict(zip(tree.sets[k].moves, mix)) for k, mix in profile.items()}


def test_there_are_fifteen_and_each_has_a_title_and_a_story_of_two_lines():
    assert len(PRESETS) == 15
    for x in PRESETS.values():
        assert (x.game.title, x.game.story) == (x.title, x.story)
        assert [line[-1] in ".?" for line in x.story.splitlines()] == [True, True]


@pytest.mark.parametrize(
    ("name", "plays"),
    [
        ("entry-tree", {(2, 1): "Entrant: In; Incumbent: Yield"}),
        ("ultimatum", {(10 - n, n): f"Proposer: Offer {n}; Responder: Accept" for n in (0, 1)}),
        ("trust", {(10, 0): "Investor: Keep"}),
        ("stackelberg", {(18, 9): "Leader: Make 6; Follower: Make 3"}),
        ("alternating-offers", {(4, 6): "Ann: Offer 6; Bob: Accept"}),
        ("chain-store", {(4, 2, 2): "First: In; Store: Share; Second: In; Store: Share"}),
        ("pirates-gold", {(3, 0, 1): "Captain: 3-0-1; Mate: No; Cook: Aye"}),
        (
            "bayesian-entry",
            {(F(5, 4),) * 2: "Entrant: In at [unsure]; Incumbent: Fight if Tough, Yield if Soft"},
        ),
    ],
)
def test_subgame_perfect_play(name, plays):
    found = {x.payoffs: x.summary for x in TreeSolution(preset(name)).subgame_perfect}
    assert found == plays


def test_in_entry_staying_out_rests_on_the_fight():
    enter, out = TreeSolution(preset("entry-tree")).outcomes
    assert [(x.shown.payoffs, x.is_perfect) for x in (enter, out)] == [
        ((2, 1), True),
        ((0, 4), False),
    ]
    assert str(out.threat) == "after In, Fight costs Incumbent 2"


def test_in_trust_both_could_gain_from_the_tripled_sum():
    kept, *sent = filter(None, preset("trust").payoffs)
    assert [sum(x) for x in sent] == [5 + 3 * 5] * 2 + [3 * 10] * 2
    assert any(a > kept[0] and b > kept[1] for a, b in sent)


def test_choosing_at_once_each_firm_would_make_four_and_the_leader_earn_less():
    tree = preset("stackelberg")
    blind = replace(table_tree(3, 3), payoffs=tree.payoffs)
    assert tree.mover(0).moves[1] == "Make 4"
    assert [oracles.worth(blind, x) for x in oracles.pure_perfect(blind)] == [(16, 16)]


def test_seltens_horse_has_no_subgames_and_so_keeps_both_pure_equilibria():
    tree = preset("seltens-horse")
    assert oracles.subgames(tree) == [0]
    assert {oracles.worth(tree, x) for x in oracles.pure_perfect(tree)} == {(3, 2, 2), (1, 1, 1)}


def test_in_kuhn_poker_the_worst_card_is_bet_one_time_in_three():
    tree = preset("kuhn-poker")
    assert by_label(tree, TreeSolution(tree).optimal.profile)["J, check"]["Bet"] == F(1, 3)


def test_bargainers_share_a_pie_that_shrinks_from_ten_to_six_to_nothing():
    tree = preset("alternating-offers")
    leaves = [node for node, children in enumerate(tree.children) if not children]
    pies = {(len(tree.path(x)), tree.move_to(x), sum(tree.payoffs[x])) for x in leaves}
    assert pies == {(2, "Accept", 10), (4, "Accept", 6), (4, "Reject", 0)}
