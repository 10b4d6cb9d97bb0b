import re
from dataclasses import replace

import pytest

from ccq_tui.engine.agents.sampling import DRAW
from ccq_tui.engine.catalogue.presets.boards import GAMES
from ccq_tui.engine.catalogue.resolver import markov_game
from ccq_tui.engine.markov.board import Event, Position
from ccq_tui.engine.play.kinds.markov_rules import Move
from ccq_tui.views.look import DARK
from ccq_tui.views.markov.commentary import banner, commentary, draw_timeline, move_name, scoreboard
from ccq_tui.views.markov.pitch import Arrow, in_motion, trail_of
from tests.engine.markov.samples import COLUMNS, ROWS, random_game
from tests.engine.play.samples import moves_of, played, series_of
from tests.views.screen import cells, find, lines, targets
from tests.views.sentences import parts

SOCCER = markov_game("soccer")
WAYS = {(-1, 0): "north", (1, 0): "south", (0, 1): "east", (0, -1): "west"}


def random_match(game, count):
    return played(series_of(game, ("random", "random")), count)


def move_of(game, position, a, b, outcome=0):
    _, after, rewards, _, events = game.outcomes(position, a, b)[outcome]
    actions = game.actions[0].index(a), game.actions[1].index(b)
    before, after = game.number(position), game.states.index(after)
    return Move(before, actions, after, rewards, events, 7, None, False)


def styles(text):
    return {text.plain[start:end].strip(): style for start, end, style in text.spans}


@pytest.mark.parametrize("name", GAMES)
def test_the_story_is_what_happened_on_the_board(name):
    game = markov_game(name)
    for move in moves_of(random_match(game, 300)):
        text = commentary(game, move, DARK)
        number, story = parts(r" *(\d+) A (?:stay|. \w) +B (?:stay|. \w) +(.*)", text)
        before, after = game.states[move.before], game.states[move.after]
        assert int(number) == move.number and story[0].isupper()
        upset = "lost the ball" in story or "collided" in story or move.winner is not None
        assert styles(text)[story] == (f"bold {DARK.ink}" if upset else DARK.ink)
        paid = re.findall(r"\(([-+]\d+), ([-+]\d+)\)", story)
        shown = [move.rewards] if any(move.rewards) and not game.zero_sum else []
        assert [tuple(map(float, pair)) for pair in paid] == shown
        assert ("collided" in story) == (Event("collision", 0) in move.events)
        if game.zero_sum:
            assert story.startswith(f"{'AB'[move.events[0].player]} ")
            assert "then" in story or move.winner is not None
        for player, letter in enumerate("AB"):
            step = tuple(y - x for x, y in zip(before.cells[player], after.cells[player]))
            if step in WAYS:
                assert re.search(f"{letter} (went {WAYS[step]}|scored)", story)
            else:
                assert not re.search(f"{letter} (went|scored)", story)
            assert (f"{letter} hit the barrier" in story) == (
                Event("barrier", player) in move.events and "collided" not in story
            )


@pytest.mark.parametrize(
    ("places", "ball", "a", "b", "first", "story"),
    [
        (((0, 2), (0, 1)), 1, "stick", "E", 0, "A stayed, then B ran into A and lost the ball."),
        (((0, 2), (0, 1)), 1, "W", "S", 0, "A bumped into B, then B went south."),
        (((0, 2), (0, 1)), 0, "S", "E", 1, "B bumped into A, then A went south."),
        (((0, 2), (0, 1)), 1, "S", "W", 1, "B scored an own goal!"),
        (((0, 1), (1, 2)), 0, "W", "N", 1, "B went north, then A scored!"),
        (((0, 1), (1, 2)), 0, "W", "N", 0, "A scored!"),
        (((0, 0), (0, 1)), 1, "S", "W", 1, "B ran into A and lost the ball: goal!"),
        (((0, 1), (0, 0)), 0, "W", "S", 0, "A ran into B and lost the ball: own goal!"),
        (
            ((0, 2), (1, 3)),
            0,
            "E",
            "N",
            1,
            "B went north, then A ran into B and lost the ball: goal!",
        ),
    ],
)
def test_soccer_stories(places, ball, a, b, first, story):
    move = move_of(SOCCER, Position(places, ball), a, b, first)
    assert commentary(SOCCER, move, DARK).plain.endswith(f"  {story}")


def test_a_game_without_a_board_is_told_by_its_states_and_rewards():
    game = random_game(1, zero_sum=True)
    for move in moves_of(random_match(game, 20)):
        text = commentary(game, move, DARK)
        a, b, *paid, before, after = parts(
            r" *\d+ A (\w+) +B (\w+) +\((\S+), (\S+)\)  s(\d) → s(\d)", text
        )
        assert (ROWS.index(a), COLUMNS.index(b)) == move.actions
        assert (int(before), int(after)) == (move.before, move.after)
        assert tuple(map(float, paid)) == pytest.approx(move.rewards, rel=1e-5)
        assert (styles(text)[f"A {a}"], styles(text)[f"B {b}"]) == DARK.players
    cut = commentary(game, replace(move, cut_off=True), DARK)
    assert cut.plain == f"{text.plain} Time is up."


def test_moves_into_a_wall_are_called_stay():
    grid = markov_game("gg1")
    for game, player, names in (
        (grid, 0, ["↑ N", "stay", "→ E", "stay"]),
        (grid, 1, ["↑ N", "stay", "stay", "← W"]),
        (SOCCER, 0, ["stay", "↓ S", "→ E", "← W", "stay"]),
    ):
        assert [move_name(game, game.home, player, n) for n in range(len(names))] == names
    middle = grid.number(Position(((1, 1), (2, 2))))
    assert [move_name(grid, middle, 0, n) for n in range(4)] == ["↑ N", "↓ S", "→ E", "← W"]


@pytest.mark.parametrize("zero_sum", [True, False])
def test_the_scoreboard_counts_wins_or_points(zero_sum):
    match = random_match(random_game(2, zero_sum=zero_sum), 30)
    for count in range(31):
        moves, text = moves_of(match)[:count], scoreboard(match, count, DARK)
        expected = [
            sum(move.winner == seat if zero_sum else move.rewards[seat] for move in moves)
            for seat in (0, 1)
        ]
        assert list(map(float, parts(r"A (\S+) : (\S+) B", text))) == pytest.approx(expected, 1e-5)
        assert [span.style for span in text.spans] == [f"bold {x}" for x in DARK.players]
    match.turns[0] = replace(match.turns[0], after=replace(match.state, tally=(1, 2, 3)))
    assert scoreboard(match, 1, DARK).plain.endswith(" B (3 drawn)" if zero_sum else " B")


@pytest.mark.parametrize(
    ("winner", "cut_off", "kinds", "text"),
    [
        (0, False, ["first", "goal"], "G O A L!  for A"),
        (1, False, ["first", "goal"], "G O A L!  for B"),
        (1, False, ["first", "own goal"], "OWN GOAL!  for B"),
        (0, False, ["first"], "A wins"),
        (1, True, [], "TIME!  B wins"),
        (DRAW, False, ["goal", "goal"], "BOTH SCORE"),
        (DRAW, False, ["barrier", "goal"], "DRAW"),
        (DRAW, True, ["first", "lost ball"], "TIME!  A draw"),
    ],
)
def test_the_banner_names_the_winner_in_its_colour(winner, cut_off, kinds, text):
    move = replace(moves_of(random_match(SOCCER, 1))[0], events=tuple(Event(k, 0) for k in kinds))
    assert banner(replace(move, winner=None), DARK) is None
    ended = replace(move, winner=winner, cut_off=cut_off)
    assert banner(ended, DARK) == (text, (*DARK.players, DARK.accent)[winner])


@pytest.mark.parametrize(("count", "shown", "width"), [(0, 0, 60), (9, 4, 57), (37, 30, 100)])
def test_the_timeline_is_to_scale_and_a_click_finds_the_move(count, shown, width):
    match = random_match(random_game(3), count)
    canvas = draw_timeline(match, shown, "play", width, DARK)
    (line,), places = lines(canvas), targets(canvas)
    (track,) = parts(rf" play (\S+) {shown}/{count} ", line)
    assert places.pop("play") == [(x, 0) for x in range(6)]
    assert sorted(x for found in places.values() for x, _ in found) == [*range(6, 6 + len(track))]
    assert list(places) == list(range(count + 1))
    step = (len(track) - 1) / max(count, 20)
    for x in range(len(track)):
        assert abs(canvas.at(6 + x, 0) - min(x / step, count)) <= 0.5
    here, end = int(shown * step + 1e-9), int(count * step + 1e-9)
    expected = ["━" if x < here else "─" if x < end else "┄" for x in range(len(track))]
    for number, move in enumerate(moves_of(match), 1):
        if move.winner is not None:
            expected[int(number * step + 1e-9)] = "AB"[move.winner]
    expected[here] = "●"
    assert list(track) == expected
    for letter, colour in zip("AB", DARK.players):
        assert all(cells(canvas)[place].ink == colour for place in find(canvas, letter))


def test_soccer_players_take_turns_and_ease_in_and_out():
    move = move_of(SOCCER, Position(((0, 2), (1, 1)), 1), "S", "N", 1)
    for time, a, b in ((0.125, 0, 27 / 32), (0.25, 0, 0.5), (0.5, 0, 0), (0.875, 27 / 32, 0)):
        frame = in_motion(SOCCER, move, time)
        assert (frame.players, frame.ball) == (((a, 2), (b, 1)), 1)
    strides = [in_motion(SOCCER, move, (n + 0.5) / 10).running for n in range(10)]
    assert strides == [(n in (5, 7, 9), n in (0, 2, 4)) for n in range(10)]
    assert not any(any(in_motion(SOCCER, move, time).running) for time in (0, 0.5, 1))


@pytest.mark.parametrize("player", [0, 1])
def test_a_tackled_player_bounces_and_the_ball_passes_on_the_way_back(player):
    actions = ("stick", "E") if player else ("W", "stick")
    move = move_of(SOCCER, Position(((0, 2), (0, 1)), player), *actions, player)
    frame = in_motion(SOCCER, move, 0.25)
    assert [x for _, x in frame.players] == pytest.approx([2, 1.4] if player else [1.6, 1])
    passed = [abs(in_motion(SOCCER, move, t).ball - player) for t in (0.1, 0.25, 0.375, 0.5, 1)]
    assert passed == [0, 0, 0.5, 1, 1]
    assert in_motion(SOCCER, move, 0.75).running == (False, False)


def test_grid_players_move_at_once_and_both_bounce():
    game = markov_game("gg2")
    start = game.states[game.home]
    collided = in_motion(game, move_of(game, start, "E", "W"), 0.5)
    assert collided.players == ((2, 0.4), (2, 1.6)) and collided.ball is None
    assert in_motion(game, move_of(game, start, "N", "N", 1), 0.5).players == ((1.5, 0), (1.6, 2))


def test_a_trail_has_the_coin_both_choices_and_who_crashed():
    start = Position(((0, 2), (0, 1)), 0)
    assert trail_of(SOCCER, move_of(SOCCER, start, "W", "S", 0)) == (
        (Arrow(0, (0, 2), "W", True), Arrow(1, (0, 1), "S", False)),
        0,
    )
    assert trail_of(SOCCER, move_of(SOCCER, start, "W", "S", 1)).arrows[0].crashed is False
    assert trail_of(SOCCER, move_of(SOCCER, start, "N", "S", 1)).arrows[0].way == "stick"
