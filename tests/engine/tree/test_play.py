"""Rounds between people and agents: what is shown, what is paid, and how choices are judged."""

from collections import Counter

import pytest

from ccq_tui.engine.catalogue.trees.parse import parse_tree
from tests.engine.play.samples import (
    at_random,
    series_of,
    view_at,
)
from tests.engine.tree import oracles
from tests.engine.tree.samples import hidden_trees, preset, random_profile, random_tree

KUHN = preset("kuhn-poker")


def shown_at(tree, node):
    return [(x["player"], tuple(x["moves"])) for x in view_at(tree, node)["seen"]]


@pytest.mark.parametrize("recall", [True, False])
def test_the_same_true_moves_are_seen_at_every_node_of_a_set(recall):
    for tree in [KUHN, *hidden_trees(40, players=3, inner=10, recall=recall)]:
        for nodes in tree.members.values():
            for node in nodes:
                shown = shown_at(tree, node)
                assert shown == shown_at(tree, nodes[0])
                made = [tree.move_to(step) for step in tree.path(node)]
                assert all(set(options) & set(made) for _, options in shown)


def test_the_order_of_moves_is_hidden_if_it_would_tell_the_nodes_apart():
    tree = parse_tree("""
    Chance
      Heads: Ann
        Wave: Bob
          Nod: Cy [last]
            Go: 0, 0, 0
      Tails: Bob
        Nod: Ann
          Wave: Cy [last]
            Go: 0, 0, 0
    """)
    assert shown_at(tree, 3) == shown_at(tree, 7)
    assert sorted(shown_at(tree, 7)) == [(0, ("Wave",)), (1, ("Nod",))]


def test_all_is_seen_when_nothing_is_hidden_or_the_round_is_over():
    tree = random_tree(3, inner=12)
    ends = [(KUHN, node) for node, paid in enumerate(KUHN.payoffs) if paid]
    for game, node in [*ends, *((tree, x) for (x,) in tree.members.values())]:
        assert [x for _, x in shown_at(game, node)] == [(game.move_to(x),) for x in game.path(node)]


def test_in_poker_a_player_sees_their_own_card_and_the_bets():
    (key,) = (key for key in KUHN.own_sets[1] if KUHN.sets[key].label == "Q, bet")
    shown = [options for _, options in shown_at(KUHN, KUHN.members[key][0])]
    assert shown == [("J to Ann", "K to Ann"), ("Q to Bob",), ("Bet",)]


@pytest.mark.parametrize("rotate", [True, False])
def test_seats_rotate_and_scores_follow_the_entrants(rotate):
    tree = random_tree(1, players=3, inner=9, top=99)
    series = at_random(series_of(tree, [None, {}, {}], 7, 1, rotate=rotate))
    assert len(series.endings) == 7
    for entrant in range(3):
        seats = [(entrant + turn * rotate) % 3 for turn in range(7)]
        assert [x.seats.index(entrant) for x in series.endings] == seats
        paid = [tree.payoffs[x.node][seat] for x, seat in zip(series.endings, seats)]
        assert series.score(entrant) == sum(paid)


def test_a_person_is_asked_in_their_own_seat():
    series = series_of(KUHN, [{}, None], 2, rotate=True)
    series.advance()
    assert (KUHN.mover_name(series.state.node), series.to_move) == ("Bob", (1,))
    series.move(0)
    assert (KUHN.mover_name(series.state.node), series.to_move) == ("Ann", (1,))


def test_agents_and_chance_move_by_their_chances_and_the_seed():
    tree = preset("beer-quiche")
    profiles = [random_profile(tree, seed) for seed in (1, 2)]
    both = {key: profiles[tree.sets[key].player][key] for key in tree.members}
    first, again, other = (
        at_random(series_of(tree, profiles, 2000, x, rotate=False)) for x in (1, 1, 2)
    )
    assert first.endings == again.endings != other.endings
    counts = Counter(x.node for x in first.endings)
    for leaf, chance in oracles.ending(tree, both).items():
        assert counts[leaf] / 2000 == pytest.approx(float(chance), abs=0.035 if chance else 0)


def test_par_and_the_cost_of_each_choice_come_from_the_best_reply():
    costly = 0
    for seed, tree in enumerate(hidden_trees(20, top=9)):
        agent = random_profile(tree, seed)
        series = at_random(series_of(tree, [None, agent], 3, seed, rotate=True), seed)
        par = sum(oracles.best(tree, agent, seat) for seat in (0, 1, 0))
        assert series.review().par == pytest.approx(par) == series.par()
        slips = {slip.turn: slip for slip in series.review().slips}
        for index, x in ((n, x) for n, x in enumerate(series.turns) if 0 in x.moves):
            faced = {key: agent[key] for key in tree.own_sets[x.before.seats.index(1)]}
            paid = oracles.move_worths(tree, faced, tree.set_of[x.before.node], replan=True)
            if (cost := max(paid) - paid[x.moves[0]]) > 0:
                slip, costly = slips.pop(index), costly + 1
                assert paid[tree.mover(x.before.node).names.index(slip.better)] == max(paid)
                assert slip.cost == pytest.approx(cost)
        assert not slips
    assert costly >= 10
