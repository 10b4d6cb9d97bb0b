"""The picture of a round hides what the player cannot know, and its verdicts add up."""

import re

import pytest

from ccq_tui.engine.play.tree_series import Series
from ccq_tui.views.look import DARK
from ccq_tui.views.tree.table import draw_round, result, summary
from ccq_tui.views.tree.words import TreeWords
from tests.engine.tree.samples import hidden_trees, preset, table_tree
from tests.views.screen import cells, find, lines, targets, text_at

KUHN, NAMES = preset("kuhn-poker"), ["You", "Them"]


def picture(tree, node, chosen=0, size=(60, 10)):
    series = Series(tree, [None, None], 1, 0, False)
    series._go(node)
    return draw_round(series, NAMES, chosen, TreeWords(tree, DARK), size)


def after(tree, *moves):
    node = 0
    for move in moves:
        node = tree.children[node][tree.mover(node).moves.index(move)]
    return node


def faces(canvas):
    return [x.strip("▒ ") for x in re.findall("│(.*?)│", lines(canvas)[1])]


def test_the_picture_is_the_same_at_every_node_of_a_set():
    leduc = preset("leduc-poker")
    sets = [(leduc, nodes[:2]) for nodes in list(leduc.members.values())[:3]]
    for tree in [KUHN, *hidden_trees(25, inner=9, chance=0.35)]:
        sets += [(tree, nodes) for nodes in tree.members.values() if nodes[1:]]
    for tree, nodes in sets:
        first, *others = (cells(picture(tree, node)) for node in nodes)
        assert all(other == first for other in others)


def test_the_other_card_is_face_down_until_the_round_ends():
    deal = "K to Ann", "J to Bob"
    assert faces(picture(KUHN, after(KUHN, *deal))) == ["K", "?"]
    facing = picture(KUHN, after(KUHN, *deal, "Bet"))
    assert faces(facing) == ["?", "J"]
    assert lines(facing)[3].split() == ["to", "Ann", "to", "Bob"]
    assert find(facing, "You: Bet")
    assert find(facing, "Them, you are Bob at [J, bet]. Your move:")
    over = picture(KUHN, after(KUHN, *deal, "Bet", "Call"))
    assert (faces(over), targets(over)) == (["K", "J"], {})
    assert find(over, "You 2, Them -2.")


def test_a_hidden_move_is_a_question_mark():
    canvas = picture(tree := table_tree(2, 2), after(tree, "r1"))
    assert lines(canvas)[0].strip() == "You: ?"


@pytest.mark.parametrize("chosen", [0, 5, 10])
def test_the_chosen_move_is_in_view_and_each_move_can_be_clicked(chosen):
    canvas = picture(preset("ultimatum"), 0, chosen, (40, 4))
    shown, places = cells(canvas), targets(canvas)
    assert all(text_at(shown, x).endswith(f" Offer {move} ") for move, x in places.items())
    assert [place for place, x in shown.items() if x.style.reverse] == places[chosen]


@pytest.mark.parametrize(
    ("move", "text"),
    [
        (0, "You 0, Them 4. Against this opponent, In beats Out by 1.25 on average."),
        (1, "Well played: no other choice does much better on average."),
    ],
)
def test_a_choice_is_judged_by_its_average(move, text):
    tree = preset("entry-tree")
    series = Series(tree, [None, {1: (0.25, 0.75)}], 1, 0, False)
    series.move(move)
    assert result(series, NAMES, TreeWords(tree, DARK)).plain.endswith(text)


@pytest.mark.parametrize("seed", range(4))
def test_the_score_is_par_less_the_cost_of_choices_plus_luck(seed):
    tree = preset("entry-tree")
    series = Series(tree, [None, {1: (0.25, 0.75)}], 4, seed, False)
    for move in (0, 1, 1, 1):
        series.next_round()
        series.move(move)
    luck = float(series.score(0)) - 3 * 1.25
    assert summary(series, 0, TreeWords(tree, DARK)) == (
        "Best play averages 5. Your choices cost 1.25, and luck "
        f"{'cost' if luck < 0 else 'added'} {abs(luck):g}."
    )
