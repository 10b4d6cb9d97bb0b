import re

import numpy as np
import pytest

import ccq_tui as ccq
from ccq_tui.app.requests import LadderRequest, MatchRequest
from ccq_tui.engine.catalogue.presets.boards import GAMES
from ccq_tui.engine.markov.board import Position
from ccq_tui.engine.play.ladder import RUNGS
from ccq_tui.storage.progress import record_match
from tests.app.driver import launch, play_match


def position(user):
    playback = user.page.playback
    return playback.match.game.states[playback.match.until(playback.shown).state]


async def test_a_match_plays_pauses_steps_and_scrubs():
    async with launch(MatchRequest("soccer", "random", "random")) as user:
        await user.press("+", "+", "+")
        playback = user.page.playback
        await user.until(lambda: playback.shown > 3 and sum(playback.match.moves[-2].tally))
        await user.press("space", "home")
        assert (playback.playing, playback.shown) == (False, 0) and "A 0 : 0 B" in user.lines[0]
        await user.press("right", "right", "left")
        assert playback.shown == 1 and "The coin says" in user.text
        moves = playback.match.moves
        await user.click("┄")
        assert playback.shown == len(moves)
        await user.press("o", "enter")
        await user.until(lambda: user.page.playback and user.page.playback.shown > 2)
        assert user.page.playback.match.moves[:2] == moves[:2]


async def test_playing_yourself_and_seeing_the_cost():
    async with launch(MatchRequest("soccer", "uce-q", "exact")) as user:
        await user.press("y", "b")
        await user.see("You are B")
        assert "-26.9" not in user.text and "45%" in user.text and "55%" in user.text
        await user.press("left")
        await user.see("OWN GOAL")
        assert "A 1 : 0 B" in user.lines[0]
        await user.press("w")
        await user.see("Cost 0.67 goals")
        await user.press("enter")
        assert user.page.playback.shown == 0
        await user.press("space")
        assert [move.actions[1] for move in user.page.playback.match.moves] == [4]


async def test_placing_inspecting_and_opening_the_stage_game():
    async with launch(MatchRequest("soccer", "uce-q", "uce-q")) as user:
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
        playback = user.page.playback
        assert playback.match.game.states[playback.match.moves[0].before].cells == ((1, 2), (1, 1))


async def test_a_covered_screen_stops_its_clock():
    async with launch("soccer") as user:
        playback = user.page.playback
        await user.press("f1")
        before = playback.shown, playback.time
        await user.pilot.pause(0.3)
        assert (playback.shown, playback.time) == before
        await user.press("escape")
        await user.until(lambda: (playback.shown, playback.time) != before)


@pytest.mark.parametrize("game", list(GAMES)[1:])
async def test_the_other_games_can_be_played_and_inspected(game):
    async with launch(MatchRequest("soccer", "person", "scripted")) as user:
        await user.press("g")
        await user.click(GAMES[game].title)
        await user.settled()
        await user.press("i", "up")
        await user.see("A ↑ N")
        assert "Q for A: Exact" in user.text and user.fits()


async def test_a_watched_match_ends_at_five_and_a_tall_terminal_charts_it():
    async with launch(MatchRequest("soccer", "exact", "friend-q"), size=(140, 40)) as user:
        playback = user.page.playback
        while playback.match.winner is None:
            await user.burst("right")
        await user.burst("right", "right")
        await user.see("A WINS  5 :")
        assert "A 100%" in user.text and "A, %" in user.text and playback.over
        await user.press("enter")
        await user.see("A 0 : 0 B")


async def test_the_ladder_is_climbed_only_by_winning_and_its_results_are_kept():
    exact, rng, lost = ccq.agent("soccer", "exact"), np.random.default_rng(0), 1

    def sound(match):
        mix = exact.merged_mix(match.state, 0)
        return rng.choice(5, p=mix / mix.sum())

    async with launch() as user:
        await user.press("l")
        await user.see("Rung 1/6")
        await play_match(user, lambda match: 2)  # East, to the wrong end
        await user.see("YOU LOSE")
        await user.press("l", "up", "enter")  # The next rung is locked.
        await user.see("Rung 1/6")
        for number, rung in enumerate(RUNGS, 1):
            while (await play_match(user, sound)).winner:
                lost += 1
                assert lost < 20
                await user.press("enter")
            assert f"Rung {number}/6" in user.lines[0] and rung.title in user.text
            await user.see("You have climbed" if number == 6 else f"on to rung {number + 1}")
            await user.press("enter")
    async with launch() as user:
        await user.see("You are at the top")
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
        moves = user.page.playback.match.moves
        assert [move.actions[0] for move in moves] == [1, 4] and "Q for" not in user.text
