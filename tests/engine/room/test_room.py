"""A room's logic, with a clock that the test turns and no network."""

import json
import random
import sqlite3
from collections import Counter
from contextlib import closing
from dataclasses import replace

import pytest

import ccq_tui as ccq
from ccq_tui.engine.catalogue.portable import packed, unpacked
from ccq_tui.engine.core.errors import InputError
from ccq_tui.engine.core.text import records_csv
from ccq_tui.engine.room.mirror import Mirror
from ccq_tui.engine.room.room import Room
from ccq_tui.engine.room.terms import MAX_PLAYERS, RoomTerms
from ccq_tui.storage.rooms import Door, Journal, latest_room
from ccq_tui.views.look import DARK
from ccq_tui.views.room.briefing import briefing
from ccq_tui.views.room.charts import Tally, draw_poll, draw_trend
from ccq_tui.views.room.kinds import portrait_of
from tests.engine.play.kinds import KINDS, TANGLED, each_of

HOSTED = {name: x for name, x in (KINDS | TANGLED).items() if "noise" not in x[1]}
DOOR = Door("FERN42", "127.0.0.1", 0)


class Clock:
    now = 0.0

    def __call__(self):
        return self.now


def room_of(game, players, **terms):
    room = Room(json.loads(json.dumps(packed(ccq.game(game)))), Clock())
    room.set_terms(RoomTerms(**{"pause": 0, **terms}))
    for number in range(players):
        room.admit(f"P{number}", f"token {number}").present = True
    return room


def wait(room, seconds):
    room.clock.now += seconds
    room.tick()


def play_round(room, choose=lambda player, moves: 0, after=lambda: None):
    room.go_on()
    room.tick()
    after()
    while room.stage == "playing":
        player = room.awaited[0]
        room.move(player, player.moves, choose(player, player.group.series.moves(player.seat)))
        after()
        if room.stage == "playing":
            room.tick()
            after()


def told(room, player):
    return briefing(room, portrait_of(room.rules, room.packed.get("story", "")), player)


def partners(room):
    return {frozenset(x.name for x in group.players if x) for group in room.groups}


@each_of(HOSTED)
def test_every_kind_is_played_mirrored_shown_and_restored(game, options):
    room = room_of(game, 5, rounds=4, matching="fixed", rematch=3, **options)
    rng, mirrors = random.Random(0), {}
    portrait = portrait_of(room.rules, "")

    def compare():
        for player in room.players:
            group, seat = player.group, player.seat
            if (group, seat) not in mirrors:
                mirrors[group, seat] = [Mirror(room.rules, seat, print, None), 0]
            mirror, known = mirrors[group, seat]
            news = json.loads(json.dumps(group.news(seat, known)))
            mirror.follow(news, news["chosen"])
            mirrors[group, seat][1] = len(group.tape)
            ours, theirs = mirror.view(seat), group.series.view(seat)
            assert {**ours, "names": 0} == {**theirs, "names": 0}
            assert mirror.endings == group.series.endings
            sent = json.loads(json.dumps(briefing(room, portrait, player)))
            assert len(sent["moves"]) == len(theirs["legal"])

    for _ in range(4):
        play_round(room, lambda player, moves: rng.randrange(len(moves)), compare)
    rows = list(room.records())
    assert room.stage == "over" and Counter(x["name"] for x in rows) == {
        f"P{n}": 4 for n in range(5)
    }
    for player in room.players:
        assert float(player.score) == pytest.approx(
            sum(x["payoff"] for x in rows if x["name"] == player.name)
        )
    for poll in Tally().polls(portrait, room.results)[:1]:
        assert "Your class" in draw_poll(poll, [], 78, 9, DARK).plain
        assert "round" in draw_trend(poll, [], 4, 78, 7, DARK).plain
    again = Room(room.packed)
    for event in json.loads(json.dumps(room.unsaved)):
        again.apply(event)
    assert list(again.records()) == rows


@each_of(HOSTED)
def test_a_game_comes_back_from_plain_data(game, options):
    game = ccq.game(game)
    again = unpacked(json.loads(json.dumps(packed(game))))
    count = len(getattr(game, "players", "AB"))
    ours, theirs = (ccq.play(x, seats=["random"] * count, rounds=3, seed=4) for x in (game, again))
    assert list(ours.records()) == list(theirs.records())


def test_a_packed_game_opens_no_file(tmp_path):
    (tmp_path / "my.py").write_text("open('ran', 'w')")
    (tmp_path / "table.csv").write_text("1,1 0,0\n0,0 1,1")
    for text in ("my.py:game", "table.csv", "-"):
        with pytest.raises(InputError, match="no built-in game"):
            unpacked({"text": text})
    assert not (tmp_path / "ran").exists()


def test_fixed_partners_stay_and_random_ones_change():
    for terms, distinct in (
        ({"matching": "fixed"}, 1),
        ({"matching": "fixed", "rematch": 2}, 3),
        ({}, 6),
    ):
        room, seen = room_of("chicken", 40, rounds=6, **terms), []
        for _ in range(6):
            play_round(room)
            seen.append(frozenset(partners(room)))
        assert len(set(seen)) == distinct


def test_a_move_counts_once_and_is_checked():
    room = room_of("chicken", 2, rounds=2)
    first, second = room.players
    with pytest.raises(InputError, match="not your move"):
        room.move(first, 0, 0)
    room.go_on()
    for number, move, cause in ((0, 2, "not one of"), (0, -1, "not one of"), (1, 0, "not your")):
        with pytest.raises(InputError, match=cause):
            room.move(first, number, move)
    room.move(first, 0, 1)
    room.move(first, 0, 0)
    room.move(second, 0, 0)
    room.go_on()
    room.move(first, 0, 0)  # It was held up on its way, until the next round.
    assert set(room.awaited) == {first, second} and (first.score, second.score) == (7, 2)


def test_a_late_player_gets_a_marked_stand_in_that_the_results_leave_out():
    room = room_of("chicken", 3, rounds=3, seconds=10, pause=4)
    *quick, slow = room.players
    room.go_on()
    for player in quick:
        room.move(player, 0, 1)
    wait(room, 9.9)
    assert room.awaited == [slow] and room.due == 10
    wait(room, 0.1)
    assert {x["name"]: x["stand_in"] for x in room.records()} == {"P0": 0, "P1": 0, "P2": 1}
    (poll,) = Tally().polls(portrait_of(room.rules, ""), room.results)
    assert poll.totals.tolist() == [0, 2] and dict(room.leaders())[slow] == 0
    room.move(slow, 0, 0)  # Too late, and so ignored.
    wait(room, 3.9)
    assert room.stage == "between"
    wait(room, 0.2)
    assert slow in room.awaited  # Each round is a new chance.


def test_one_who_has_gone_holds_up_only_one_move():
    room = room_of("soccer", 4, seconds=10)
    gone = room.players[:2]
    for player in gone:
        player.present = False
    room.go_on()
    wait(room, 10)
    room.tick()
    assert room.round == 2 and set(room.awaited) == set(room.players[2:])
    assert gone[0].group is gone[1].group


def test_the_host_closes_a_round_and_holds_the_next():
    room = room_of("centipede", 6)
    room.go_on()
    room.go_on()
    room.hold(True)
    wait(room, 1000)
    assert (room.stage, room.round, room.due) == ("between", 1, None)
    assert not Tally().polls(portrait_of(room.rules, ""), room.results)
    said = told(room, room.groups[0].players[0])["status"]
    assert "The host closed the round" in said and "paused" in said
    play_round(room)  # Going on ends the pause.
    assert "begins soon" in told(room, room.players[0])["status"] and room.due
    room.hold(True)
    assert told(room, room.players[0])["status"].endswith("over. The host has paused the game.")


def test_a_pause_stops_a_rounds_clock_and_going_on_starts_it_again():
    room = room_of("chicken", 2, seconds=10)
    room.go_on()
    room.hold(True)
    wait(room, 1000)
    assert told(room, room.players[0])["seconds"] is None
    room.go_on()
    assert len(room.awaited) == 2 and room.due == 1010


@pytest.mark.parametrize("during", [True, False])
def test_no_round_is_played_while_nobody_is_connected(during):
    room = room_of("stag-hunt", 4, seconds=5, pause=1)
    room.go_on()
    wait(room, 0 if during else 5)
    for player in room.players:
        player.present = False
    for _ in range(20):
        wait(room, 10)
    assert (room.round, len(room.results), room.due) == (1, not during, None)
    room.arrive(room.players[0])
    wait(room, 0.9)
    assert room.round == 1
    wait(room, 4)
    assert len(room.awaited) == 4  # The others have the time of a move to come back.


def test_a_freed_seat_goes_to_the_next_with_its_name_and_the_old_token_is_void():
    room = room_of("chicken", 2)
    play_round(room)
    room.lock(True)
    with pytest.raises(InputError, match="ask the host to free your seat"):
        room.admit("p0", "new")
    room.players[0].freed = True
    room.arrive(room.admit("p0", "new"))
    with pytest.raises(InputError, match="has that name"):
        room.admit("P0", "a third")
    with closing(Journal(stored(room))) as journal:
        again, _ = journal.load()
    assert again.find("new").score == 6 and not again.find("token 0") and len(again.players) == 2


def test_a_latecomer_takes_an_agents_seat_in_the_next_round():
    room = room_of("chicken", 3, matching="fixed")
    room.go_on()
    before, late = partners(room), room.admit("Late", "late")
    assert late.group is None
    room.go_on()
    play_round(room)
    assert partners(room) == {x if len(x) == 2 else x | {"Late"} for x in before}
    room.remove(late)
    play_round(room)
    assert partners(room) == before
    assert [x["round"] for x in room.records() if x["name"] == "Late"] == [2]


def test_who_is_not_admitted():
    room = room_of("chicken", 1)
    for name, cause in (("p0", "has that name"), (" ", "from 1 to 24"), ("x" * 25, "from 1 to 24")):
        with pytest.raises(InputError, match=cause):
            room.admit(name, "new")
    room.lock(True)
    with pytest.raises(InputError, match="locked"):
        room.admit("Ann", "new")
    room = room_of("chicken", MAX_PLAYERS)
    with pytest.raises(InputError, match="full"):
        room.admit("Ann", "new")


def test_names_stay_text_in_the_csv():
    room = room_of("chicken", 0)
    room.admit("=1+1", "a")
    room.admit("\x1b[2J\nBob", "b")
    play_round(room)
    text = records_csv(room.records())
    assert ",'=1+1," in text and ",␛[2J Bob," in text


def test_the_terms_change_only_where_that_makes_sense():
    room = room_of("chicken", 2, rounds=2)
    for _ in range(2):
        play_round(room)
    for change, cause in (({"referee": "egalitarian"}, "cannot change"), ({"rounds": 1}, "begun")):
        with pytest.raises(InputError, match=cause):
            room.set_terms(replace(room.terms, **change))
    assert room.stage == "over"
    room.set_terms(replace(room.terms, rounds=3))
    assert room.stage == "between"
    with pytest.raises(InputError, match="referee does not apply"):
        room_of("soccer", 0, referee="egalitarian")


@pytest.mark.parametrize(
    ("game", "terms", "move", "said"),
    [
        ("prisoners-dilemma", {}, 0, "Everyone: 100% chose Stay silent. Theory says 0%."),
        (
            "chicken",
            {"referee": "0 1; 0 0"},
            1,
            "Row, told Swerve: 100% chose Dare. Theory says 0%.",
        ),
        (
            "chicken",
            {"referee": "1 0; 0 0"},
            1,
            "Row, told Swerve: 100% chose Dare. Theory says 100%.",
        ),
        ("entry-tree", {}, 1, "Entrant at the start: 100% chose In. Theory says 100%."),
        ("centipede-1992", {}, 1, "Where games ended: the average is 7. Theory says 1."),
        ("public-goods", {}, 3, "Everyone: the average is 3. Theory says 0."),
    ],
)
def test_the_class_is_set_beside_theory(game, terms, move, said):
    room = room_of(game, 4, **terms)
    play_round(room, lambda *_: move)
    portrait = portrait_of(room.rules, "")
    polls = Tally().polls(portrait, room.results)
    assert said in [x.conclusion(portrait.theory(x.sample, DARK)) for x in polls]


def stored(room):
    with closing(Journal()) as journal:
        journal.open(room, DOOR)
        journal.save(room)
    return journal.path


def test_the_last_unfinished_room_is_resumed_and_holds_no_token():
    with pytest.raises(InputError, match="no stored room"):
        latest_room()
    done, going = room_of("chicken", 2, rounds=1), room_of("kuhn-poker", 2)
    play_round(done)
    paths = [stored(x) for x in (going, done, room_of("chicken", 0))]
    assert latest_room() == paths[0] and latest_room(done.packed) == paths[1]
    assert b"token 0" not in paths[0].read_bytes()
    with closing(Journal(paths[0])) as journal:
        room, door = journal.load()
        assert room.find("token 1").name == "P1" and door == DOOR
        journal.open(room, door)
        with pytest.raises(InputError, match="another host has it open"):
            Journal(paths[0]).load()


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        ("PRAGMA user_version = 2", "newer ccq-tui"),
        ("DELETE FROM room", "damaged"),
        ("INSERT INTO events VALUES ('[\"move\", 7, 0, 0, false]')", "damaged"),
    ],
)
def test_a_stored_room_that_cannot_be_read_says_why(damage, cause):
    path = stored(room_of("chicken", 2))
    with closing(sqlite3.connect(path)) as database, database:
        database.execute(damage)
    with closing(Journal(path)) as journal, pytest.raises(InputError, match=cause):
        journal.load()


def test_the_host_chooses_the_size_of_a_crowds_groups():
    for game in ("public-goods", "players: 4; x in 0..10; 10 - x + 0.4*(x + sum(others))"):
        room = room_of(game, 6, group=3)
        play_round(room, lambda *_: 10)
        assert [(x["group"], x["payoff"]) for x in room.records()] == [(1, 12)] * 3 + [(2, 12)] * 3
    room = room_of("players: n; x in 0..n; x - sum(others); n = 9", 1, group=2, rounds=20)
    for _ in range(20):  # The agent in the other seat has only the smaller game's moves.
        play_round(room)
    with pytest.raises(InputError, match="Set its parameters"):
        room_of("players: 2*n; x in 0..1; x - sum(others); n = 2", 0, group=3)


@pytest.mark.parametrize("name", ["prisoners-dilemma", "cournot", "public-goods", "ultimatum"])
def test_a_presets_story_does_not_give_theory_away(name):
    room = room_of(name, 0)
    premise, prediction = room.packed["story"].splitlines()
    story = portrait_of(room.rules, room.packed["story"]).story
    assert premise[:20] in story and prediction not in story
    assert "Two" in portrait_of(room.rules, "My own story.\nTwo").story


def test_closing_a_round_stands_in_only_for_those_who_have_not_moved():
    room = room_of("chicken", 2)
    room.go_on()
    room.move(room.players[0], 0, 0)
    room.go_on()
    assert [x.idle for x in room.players] == [False, True]
    for player in room.players:
        room.remove(player)
    assert room.due is None  # An empty room waits, and does not spin.


def test_a_payoff_that_cannot_be_worked_out_stops_the_room():
    room = room_of("players: 3; x in 0..2; 1/(sum(others) - 1)", 3)
    room.go_on()
    with pytest.raises(InputError, match="zero"):
        for player, move in zip(room.players, (0, 0, 1)):
            room.move(player, 0, move)
    with pytest.raises(InputError, match="zero"):
        room.tick()
