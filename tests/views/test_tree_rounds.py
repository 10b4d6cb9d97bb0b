"""The picture of a round hides what the player cannot know, and its verdicts add up."""

import re
from types import SimpleNamespace

import pytest

from ccq_tui.app.play.tree import TreePlayScreen
from ccq_tui.views.look import DARK
from tests.engine.play.samples import series_of, stand_at
from tests.engine.tree.samples import hidden_trees, preset, table_tree
from tests.views.screen import cells, find, lines, targets, text_at

KUHN, NAMES = preset("kuhn-poker"), ["You", "Them"]


class Bare(TreePlayScreen):
    """With no app around it, and the curtain lifted."""

    app, distinct_names, handing_over = SimpleNamespace(look=DARK, theme=""), NAMES, False


def picture(tree, node, chosen=0, size=(60, 10)):
    screen = Bare()
    screen.series, screen.chosen = stand_at(series_of(tree, [None, None], 1), node), chosen
    return screen._draw_round(screen.series, *size)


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
    assert all(text_at(shown, x).endswith(f" Offer {move} ") for (move,), x in places.items())
    assert [place for place, x in shown.items() if x.style.reverse] == places[chosen,]


@pytest.mark.parametrize("seed", range(4))
def test_the_score_is_par_less_the_cost_of_choices_plus_luck(seed):
    series = series_of(preset("entry-tree"), [None, {1: (0.25, 0.75)}], 4, seed)
    for move in (0, 1, 1, 1):
        series.move(move)
    found = series.review()
    assert (found.par, found.cost, found.luck) == (5, 1.25, float(series.score(0)) - 3 * 1.25)
    assert str(found.worst) == "At move 1 of round 1 you chose Out, where In was worth 1.25 more."
