import ccq_tui as ccq
from ccq_tui.app.requests import PlayRequest
from tests.app.driver import launch


async def test_a_crowd_with_many_choices_is_played_at_another_size():
    async with launch(PlayRequest(ccq.game("beauty-contest"))) as user:
        await user.see("All 10 choose at once")
        await user.press("o")
        await user.fill(**{"set n": "30", "set p": "1/2"}, rounds="1")
        await user.see("All 30 choose at once")
        await user.press("1", "0", "0")
        await user.see("What 100 pays")
        await user.press("enter")
        await user.see("You: 100, for -86.25.")
        assert "How many chose what" in user.text and user.fits()
        await user.press("space")
        await user.see("Luck aside")


async def test_friends_share_a_table_of_three_and_two_seats_of_a_crowd():
    table = ccq.game("x in 0..1; y in 0..2; z in 0..1; x + y, y*z, z - x")
    async with launch(PlayRequest(table, friends=True)) as user:
        for player, move in zip("123", "121"):
            await user.see(f"Player {player}'s move")
            assert "chose" not in user.text
            await user.press(move, "enter")
        await user.see("Player 1: 1, for 3.  Player 2: 2, for 2.  Player 3: 1, for 0.")
        await user.press("g")
        await user.press("end")
        while "El Farol bar" not in user.text:
            await user.press("pageup")
        await user.click("El Farol bar")
        await user.see("All 10 choose at once")
        assert user.page.series.people == (0, 1)
