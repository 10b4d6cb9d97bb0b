import ccq_tui as ccq
from tests.app.driver import launch


async def watched(user):
    await user.press("enter")
    await user.until(lambda: user.page.playback)
    names = tuple(agent.name for agent in user.page.playback.match.agents)
    await user.press("escape")
    return names


async def test_the_league_comes_first_and_a_damaged_run_harms_no_other(home):
    (home / "runs" / "soccer").mkdir(parents=True)
    (home / "runs" / "soccer" / "broken.npz").write_text("junk")
    ccq.save_run(ccq.train("soccer", "q", steps=100), home / "runs" / "soccer" / "good.npz")
    async with launch("tournament") as user:
        await user.see("damaged")
        names = user.page.tournament.names
        assert len(names) == 12 and "Exact wins" in user.text and "0 is even" not in user.text
        assert await watched(user) == names[:2]
        await user.click(f"3 {names[2]}")
        assert await watched(user) == (names[2], "Exact")
        await user.press("v", "right", "right")
        await user.see(f"{names[2]} as A, {names[3]} as B")
        assert "0 is even" in user.text and "League ─" not in user.text
        assert await watched(user) == names[2:4]


async def test_entrants_are_ticked_all_at_once_and_a_tall_screen_shows_both_tables():
    async with launch("tournament", size=(140, 40)) as user:
        await user.see("0 is even")
        assert "best mix" in user.text and user.fits()
        await user.press("o", "a", "a", "enter")
        await user.see("entrants must be")
        await user.press("space", "end", "space", "enter")
        await user.see("Q-learning wins: it beats every other")
        assert user.page.tournament.names == ("Q-learning", "Random")
