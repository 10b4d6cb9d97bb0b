"""What a room says to a player, and what its projector draws."""

import random
import re
from collections import defaultdict

import pytest

from ccq_tui.views.centipede.histogram import Group
from ccq_tui.views.look import DARK
from ccq_tui.views.room.charts import Tally, draw_poll, draw_trend
from ccq_tui.views.room.kinds import portrait_of
from ccq_tui.views.room.projector import draw_progress
from tests.engine.room.test_room import play_round, room_of, told, wait


def test_kuhn_poker_reads_plainly_and_each_sees_their_card_at_once():
    room = room_of("kuhn-poker", 2)
    room.go_on()
    (group,) = room.groups
    tree, (first, second) = room.rules.tree, group.players
    cards = [tree.move_to(x)[0] for x in tree.path(group.series.state.node)]
    news = [told(room, x) for x in group.players]
    assert [x["says"] for x in news] == [[f"The draw: {x} to you."] for x in cards]
    assert news[1]["grid"].folded and not re.search("Ann|Bob", str(news))
    room.move(first, 0, 0)
    assert told(room, second)["says"] == [
        f"The draw: {cards[1]} to you. The other player chose Check."
    ]


@pytest.mark.parametrize("game", ["kuhn-poker", "beer-quiche", "bayesian-entry", "job-market"])
def test_one_who_waits_learns_no_more_than_their_next_information_set_tells(game):
    room, rng = room_of(game, 40, rounds=3), random.Random(0)
    portrait, heard, by_set = portrait_of(room.rules, ""), defaultdict(set), defaultdict(set)
    for _ in range(3):
        room.go_on()
        heard.clear()
        for player in room.players:
            heard[player].add(str(portrait.scene(player.group.series, player.seat)))
        while room.awaited:
            player = room.awaited[0]
            key = room.rules.tree.set_of[player.group.series.state.node]
            by_set[key] |= heard[player]
            room.move(player, player.moves, rng.randrange(2))
    assert by_set and {len(x) for x in by_set.values()} == {1}


@pytest.mark.parametrize(
    ("game", "terms", "said"),
    [
        ("public-goods", {}, "keep the rest. Each one given pays 0.4 to all."),
        ("public-goods", {}, "You earn 10 − your choice + 0.4 × (your choice + the others' total)"),
        ("beauty-contest", {"group": 3}, "(2/3) × (your choice + the others' total) / 3)."),
        ("cournot", {}, "The price is 100 less the total, and a unit costs 0."),
        ("first-price-auction", {}, "Column earns (1 − win) × (5 − Column's choice)."),
        ("x in 0..3; y in 0..3; 2k*(x - y); k = -1", {}, "2 × (-1) × (your choice − your partner"),
    ],
)
def test_a_rule_is_told_in_words_with_its_values(game, terms, said):
    room = room_of(game, 1, **terms)
    story = told(room, room.players[0])["story"]
    assert said in story and not re.search(r"\b[xy]\b|\.\.|;", story)


@pytest.mark.parametrize("game", ["public-goods", "chicken", "kuhn-poker", "centipede"])
def test_an_agents_move_is_never_called_the_players(game):
    room = room_of(game, 4, rounds=1)
    room.go_on()
    wait(room, 30)
    room.go_on()
    for news in (told(room, x) for x in room.players if x.moves):
        assert news["last"][0] == "An agent stood in for you."
        assert not re.search(r"\bYou\b", str(news["last"]))


def test_one_who_comes_back_is_told_that_an_agent_chose():
    room = room_of("chicken", 2)
    gone = room.players[0]
    gone.present, gone.idle = False, True
    room.go_on()
    room.tick()
    room.arrive(gone)
    assert told(room, gone)["status"].startswith("An agent chose")


def test_the_charts_label_every_ending_and_share_one_scale():
    room = room_of("centipede-1992", 8)
    play_round(room, lambda x, _: int(x.moves + x.seat < room.groups.index(x.group) * 2))
    portrait = portrait_of(room.rules, "")
    (poll,) = Tally().polls(portrait, room.results)
    theory = [Group("Theory", [1, 0, 0, 0, 0, 0, 0], "white")]
    _, *bars, axis, _ = draw_poll(poll, theory, 79, 11, DARK).plain.splitlines()
    assert axis.split() == list("1234567" * 2) and portrait.legend.startswith("At 7,")
    heights = [sum("█" in x[half] for x in bars) for half in (slice(40), slice(40, None))]
    assert heights == [8 * poll.totals.max() / 4, 8] and heights[0] < 8
    assert draw_trend(poll, theory, 5, 78, 5, DARK).plain.splitlines()[2].startswith("1┤")


def test_during_a_round_the_projector_has_the_game_and_nothing_of_the_moves():
    shown = set()
    for move in (0, 1):
        room = room_of("stag-hunt", 2)
        room.go_on()
        room.move(room.players[0], 0, move)
        portrait = portrait_of(room.rules, room.packed["story"])
        shown.add(draw_progress(room, portrait, 79, 16, DARK).plain)
    (text,) = shown
    assert "1 of 2 have moved" in text and portrait.story in text
    assert re.search(r"Stag +\d, \d +\d, \d", text)
