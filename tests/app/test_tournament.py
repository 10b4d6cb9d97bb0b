from pathlib import Path

import pytest

import ccq_tui as ccq
from ccq_tui.app.requests import TournamentRequest
from tests.app.driver import launch


async def watched(user):
    await user.press("enter")
    await user.until(lambda: user.page.series)
    names = tuple(user.page.names)
    await user.press("escape")
    return names


async def test_the_league_comes_first_and_a_damaged_run_harms_no_other(home):
    (home / "runs" / "soccer").mkdir(parents=True)
    (home / "runs" / "soccer" / "broken.npz").write_text("junk")
    ccq.save_run(ccq.train("soccer", "q", steps=100), home / "runs" / "soccer" / "good.npz")
    async with launch("tournament") as user:
        await user.see("damaged")
        names = user.page.tournament.names
        assert len(names) == 12 and "Equilibrium wins" in user.text and "0 is even" not in user.text
        assert await watched(user) == names[:2]
        await user.click(f"3 {names[2]}")
        assert await watched(user) == (names[2], "Equilibrium")
        await user.press("v", "right", "right")
        await user.see(f"{names[2]} as A, {names[3]} as B")
        assert "0 is even" in user.text and "League of" not in user.text
        assert await watched(user) == names[2:4]


async def test_entrants_are_ticked_all_at_once_and_a_tall_screen_shows_both_tables():
    async with launch("tournament", size=(140, 40)) as user:
        await user.see("0 is even")
        assert "best mix" in user.text and user.fits()
        await user.press("o", "a", "a", "enter")
        await user.see("entrants must be")
        place = list(user.app.screen_stack[-2].on_offer).index("random")
        await user.burst("space", *["down"] * place, "space", "enter")
        await user.see("Q-learning wins: it beats every other")
        assert user.page.tournament.names == ("Q-learning", "Random")


async def test_a_strategy_of_your_own_enters_the_tournament_and_is_kept():
    async with launch(TournamentRequest("prisoners-dilemma")) as user:
        await user.see("Grim wins")
        await user.press("]", "<", "m")
        await user.fill(name="Kind [b]", **{"If neither did": "2"})
        await user.see("from 0 to 1")
        await user.fill(**{"If neither did": "1/2"})
        await user.see("League of 16")
        await user.click("Kind [b]")
        assert "chance 0.99, noise 0.01" in user.text and user.fits()
        await user.press("x")
        await user.fill()
        await user.see("Saved")
        assert "Kind [b]" in Path("prisoners-dilemma-tournament.csv").read_text()
    async with launch(TournamentRequest("prisoners-dilemma")) as user:
        await user.click("Kind [b]")
        await user.press("delete", "y")
        await user.until(lambda: len(user.page.entrants) == 15)


@pytest.mark.parametrize("game", ["kuhn-poker", "doubling", "chicken", "seltens-horse"])
async def test_any_kind_of_game_is_ranked_watched_and_exported(game):
    async with launch(TournamentRequest(game)) as user:
        await user.until(lambda: user.page.tournament)
        names = user.page.tournament.names
        assert all(name in user.text for name in names[:3]) and user.fits()
        assert (await watched(user))[:2] == names[:2]
        await user.press("x")
        await user.fill()
        await user.see("Saved")
        assert names[-1] in next(Path().glob("*-tournament.csv")).read_text()


@pytest.mark.parametrize(("name", "told"), [("trust", True), ("kuhn-poker", False)])
async def test_a_league_that_is_not_ranked_by_wins_says_so(name, told):
    async with launch(TournamentRequest(ccq.game(name))) as user:
        await user.see("League of")
        assert ("not by wins" in user.text) == told
