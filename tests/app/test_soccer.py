import pytest

from ccq_tui.app.requests import MatchRequest
from ccq_tui.engine.markov.board import Position
from ccq_tui.engine.markov.games import GAMES
from tests.app.driver import launch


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
        assert playback.shown == 1 and "First " in user.text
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
        await user.press("left")
        await user.see("OWN GOAL")
        assert "A 1 : 0 B" in user.lines[0]
        await user.press("w")
        await user.see("cost 126.9")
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
