import re

import numpy as np
import pytest

import ccq_tui as ccq
from ccq_tui.app.requests import LadderRequest, PlayRequest
from ccq_tui.engine.catalogue.presets.boards import GAMES
from ccq_tui.engine.markov.board import Position
from ccq_tui.engine.play.ladder import RUNGS
from ccq_tui.storage.progress import record_match
from tests.app.driver import launch, play_match


def soccer(*seats):
    return PlayRequest(ccq.game("soccer"), seats)


def position(user):
    playback = user.page.prepared
    return playback.game.states[playback.state]


def moves(user):
    return [turn.after.last for turn in user.page.series.turns]


async def test_a_match_plays_pauses_steps_and_scrubs():
    async with launch(soccer("random", "random")) as user:
        await user.press("+", "+", "+")
        playback = user.page.prepared
        await user.until(lambda: playback.shown > 3 and sum(playback.series.turns[-2].after.tally))
        await user.press("space", "home")
        assert (playback.playing, playback.shown) == (False, 0) and "A 0 : 0 B" in user.lines[0]
        await user.press("right", "right", "left")
        assert playback.shown == 1 and "The coin says" in user.text
        made = moves(user)
        await user.click("┄")
        assert playback.shown == len(made)
        await user.press("o", "enter")
        await user.until(lambda: user.page.series and user.page.prepared.shown > 2)
        assert moves(user)[:2] == made[:2]


async def test_playing_yourself_and_seeing_the_cost():
    async with launch(soccer("uce-q", "exact")) as user:
        await user.press("y", "b")
        await user.see("You are B")
        assert "-26.9" not in user.text and "45%" in user.text and "55%" in user.text
        await user.press("left")
        await user.see("OWN GOAL")
        assert "A 1 : 0 B" in user.lines[0]
        await user.press("w")
        await user.see("Cost 0.67 goals")
        await user.press("enter")
        assert user.page.prepared.shown == 0
        await user.press("space")
        assert [move.actions[1] for move in moves(user)] == [4]


async def test_placing_inspecting_and_opening_the_stage_game():
    async with launch(soccer("uce-q", "uce-q")) as user:
        await user.press("home", "i")
        await user.see("Shared CE signal")
        assert "exact -26.9" in user.text and user.fits()
        await user.press("p", "down", "tab", "down", "space", "right")
        await user.see("cannot go on")
        await user.press("enter")
        assert position(user) == Position(((1, 2), (1, 1)), 0)
        await user.press("e")
        await user.see("stage game")
        assert user.page.analysis.game.shape == (5, 5)
        await user.press("escape", "right")
        assert ccq.game("soccer").states[moves(user)[0].before].cells == ((1, 2), (1, 1))


async def test_a_covered_screen_stops_its_clock():
    async with launch("soccer") as user:
        playback = user.page.prepared
        await user.press("f1")
        before = playback.shown, playback.time
        await user.pilot.pause(0.3)
        assert (playback.shown, playback.time) == before
        await user.press("escape")
        await user.until(lambda: (playback.shown, playback.time) != before)


@pytest.mark.parametrize("game", list(GAMES)[1:])
async def test_the_other_games_can_be_played_and_inspected(game):
    async with launch(soccer("person", "scripted")) as user:
        await user.press("g")
        await user.click(GAMES[game].title)
        await user.see(f"{GAMES[game].title}, ")
        await user.settled()
        await user.press("i", "up")
        await user.see("A ↑ N")
        assert "Q for A: Exact" in user.text and user.fits()


async def test_a_watched_match_ends_at_five_and_a_tall_terminal_charts_it():
    async with launch(soccer("exact", "friend-q"), size=(140, 40)) as user:
        playback = user.page.prepared
        while not playback.series.finished:
            await user.key("right")
        await user.burst("right", "right")
        await user.see("A WINS  5 :")
        assert "A 100%" in user.text and "A, %" in user.text and playback.over
        await user.press("enter")
        await user.see("A 0 : 0 B")


async def test_the_ladder_is_climbed_only_by_winning_and_its_results_are_kept():
    exact, rng, lost = ccq.agent("soccer", "exact"), np.random.default_rng(0), 1

    def sound(series):
        mix = exact.merged_mix(series.state.at, 0)
        return rng.choice(5, p=mix / mix.sum())

    async with launch() as user:
        await user.press("l")
        await user.see("Rung 1/6")
        await play_match(user, lambda series: 2)  # East, to the wrong end
        await user.see("YOU LOSE")
        await user.press("l", "up", "enter")  # The next rung is locked.
        await user.see("Rung 1/6")
        for number in (1, 6):
            while (await play_match(user, sound)).state.tally[0] < 5:
                lost += 1
                assert lost < 20
                await user.press("enter")
            assert f"Rung {number}/6" in user.lines[0] and RUNGS[number - 1].title in user.text
            await user.see("You have climbed" if number == 6 else "on to rung 2")
            await user.press("enter")
            await user.see(f"Rung {min(number + 1, 6)}/6")
            for rung in RUNGS[number:-1]:
                record_match(rung.agent, (5, 0), [])
            await user.press("l", "enter")
    async with launch() as user:
        await user.see("At the top")
        await user.press("2")
        await user.settled()
        await user.press("l")
        await user.see("Won 1 of 2")
        assert sum(map(int, re.findall(r"✓.*Won 1 of (\d+)", user.text))) == 6 + lost


async def test_on_the_ladder_no_move_is_taken_back_and_habits_carry_over():
    game = ccq.game("soccer")
    dodges = [(game.number(Position(((0, 2), (0, 1)), 0)), 1)] * 4
    for rung in RUNGS[:-1]:
        record_match(rung.agent, (5, 0), dodges)
    async with launch(LadderRequest()) as user:
        await user.see("10 to go")
        side = " ".join(" ".join(line[51:79] for line in user.lines).split())
        assert (
            "With the ball on the top row, you dodged south 100% of the time (10 of your last 10)"
            in side
        )
        await user.press("down", "space", "home", "p", "i", "down")
        assert [move.actions[0] for move in moves(user)] == [1, 4] and "Q for" not in user.text


async def test_a_move_from_an_earlier_point_replaces_those_after_it():
    async with launch(soccer("person", "random")) as user:
        await user.press("space", "end", "space", "end", "comma", "down")
        assert [move.actions[0] for move in moves(user)] == [4, 1]


async def test_placing_just_after_a_goal_starts_from_the_next_kick_off():
    async with launch(soccer("person", "best-response")) as user:
        series = user.page.series
        while not series.round_over:
            await user.press("right", "end")
        await user.press("p")
        await user.see("Placing A")
        await user.press("down", "enter")
        assert position(user) == Position(((1, 2), (0, 1)), 1)
        assert len(series.faced) == 2 and series.replay(series.log).state == series.state
