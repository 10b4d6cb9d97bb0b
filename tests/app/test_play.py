"""What the play screen does in every kind of game."""

import csv
from pathlib import Path

import pytest

import ccq_tui as ccq
from ccq_tui.app.centipede.screen import CentipedeScreen
from ccq_tui.app.play.rounds import RoundsScreen
from ccq_tui.app.play.screen import snapshot
from ccq_tui.app.requests import PlayRequest
from ccq_tui.cli.main import build_parser
from ccq_tui.cli.open_app import wanted
from ccq_tui.engine.play.kinds.choosing import rules_for
from ccq_tui.engine.play.series import Series
from tests.app.driver import launch
from tests.engine.markov.samples import random_game

# A game of each kind, and the keys of a move that soon ends its round.
MOVES = {"chicken": "1", "kuhn-poker": "1", "doubling": "t", "soccer": "right end"}
every_kind = pytest.mark.parametrize("name", MOVES)


@pytest.fixture(autouse=True)
def quick_agents(monkeypatch):
    monkeypatch.setattr(CentipedeScreen, "THINKING", 0.001)
    monkeypatch.setattr(RoundsScreen, "pace", 0.001)
    monkeypatch.setattr(RoundsScreen, "REST", 0.02)


def playing(name, *seats, rounds=2):
    return launch(PlayRequest(ccq.game(name), seats, {"rounds": str(rounds)}))


async def begun(user, earlier=None):
    await user.until(lambda: getattr(user.page, "series", None) not in (None, earlier))
    await user.settled()
    return user.page.series


async def play_round(user, name):
    series = user.page.series
    while not series.round_over:
        await user.until(lambda: series.waiting or series.round_over)
        for key in MOVES[name].split() if series.waiting else ():
            await user.key(key)


async def play_out(user, name):
    series = await begun(user)
    while not series.finished:
        if series.round_over:
            await user.key("space")
        await play_round(user, name)
    await user.settled()
    return series


def seats(series):
    return [entrant and entrant.key for entrant in series.entrants]


@every_kind
async def test_space_or_enter_starts_the_next_round_and_rounds_are_exported(name):
    async with playing(name, "person", "random", rounds=5) as user:
        series = await begun(user)
        for number, key in enumerate(("space", "enter"), 1):
            await play_round(user, name)
            await user.settled()
            assert len(series.faced) == number and "space" in user.text and user.fits()
            await user.press(key)
            assert len(series.faced) == number + 1 and len(series.endings) == number
        await user.press("x")
        await user.fill()
        await user.see("Saved")
        (path,) = Path().glob("*.csv")
        rows = csv.DictReader(path.read_text("utf-8-sig").splitlines())
        assert [row["round"] for row in rows] == ["1", "2"]


@every_kind
async def test_options_swap_new_and_another_kind_of_game(name):
    async with playing(name, "person", "random") as user:
        series = await begun(user)
        await user.press("o")
        await user.fill(**{"seat 1": "equilibrium"})
        series = await begun(user, series)
        assert seats(series) == [None, "equilibrium"]
        await user.press("b")
        series = await begun(user, series)
        assert seats(series) == ["equilibrium", None]
        await user.press("n")
        again = await begun(user, series)
        assert seats(again) == seats(series) and again.dice.seed != series.dice.seed
        await user.press("g", *["down"] * (name == "doubling"), "enter")
        other = await begun(user, again)
        assert (type(user.page).TITLE, other.person) == (
            ("Soccer", None) if name == "doubling" else ("Centipede", 0)
        )
        await user.press("escape")
        await user.see("playground")


@every_kind
async def test_a_mystery_is_guessed_before_it_is_named_and_then_comes_the_result(name):
    async with playing(name, "person", "mystery", rounds=1) as user:
        for right in (True, False)[: 1 if name == "soccer" else 2]:
            series = await play_out(user, name)
            agent, text = series.entrants[1], user.text
            assert "Mystery" in text and "%" not in text and agent.description[:20] not in text
            place = list(series.rules.roster.suspects).index(agent.key)
            await user.press("space")
            await user.see("Who was the mystery")
            await user.burst(*["down"] * (place + (not right)), "enter")
            await user.see(f"{'Right!' if right else 'No.'} The mystery was {agent.title}.")
            assert "luck" in user.text.lower() and user.fits()
            await user.press("space")
            assert not (await begun(user, series)).endings


@every_kind
async def test_agents_are_watched_paused_and_joined(name):
    async with playing(name, "random", "equilibrium", rounds=500) as user:
        series = await begun(user)
        await user.press(*"+++")
        await user.until(lambda: len(series.turns) > 1)
        await user.press("space")
        count = len(series.turns)
        await user.pilot.pause(0.15)
        assert len(series.turns) == count and "Go on" in user.lines[-1]
        await user.press("enter")
        await user.until(lambda: len(series.turns) > count)
        await user.press("y")
        series = await begun(user, series)
        assert seats(series) == [None, "equilibrium"]
        await user.press("y")
        assert not (await begun(user, series)).people


async def test_a_friend_is_played_from_home_and_stays_for_any_other_game():
    async with launch() as user:
        await user.press("f", "enter", "enter")
        series = await begun(user)
        for title in ("Soccer", "Grid game 1", "Prisoners' dilemma"):
            assert series.people == (0, 1)
            await user.press("g")
            await user.click(title)
            series = await begun(user, series)
        assert series.people == (0, 1) and series.rules.roster.game.KIND == "table"


async def frames(game, keys, seed="1", **values):
    """For two people, the screen after each key, with its colours."""
    async with launch(PlayRequest(game, (), {"seed": seed, **values}, friends=True)) as user:
        series, found = await begun(user), []
        for key in keys.split():
            await user.press(key)
            found.append((user.app.export_screenshot(), user.text, series.log))
        return found


@pytest.mark.parametrize(
    ("name", "one", "other"),
    [
        ("chicken", "1", "2"),
        ("chicken", "enter", "right enter"),
        ("soccer", "s", "z"),
        ("soccer", "down", "space"),
        (None, "enter", "down enter"),
    ],
)
async def test_the_screen_is_the_same_whichever_move_one_of_two_people_chose(name, one, other):
    game = ccq.game(name) if name else random_game(0)
    (picture, _, log), (another, _, other_log) = [(await frames(game, x))[-1] for x in (one, other)]
    assert picture == another and log != other_log


@pytest.mark.parametrize(
    ("name", "options"), [("kuhn-poker", {}), ("chicken", {"referee": "egalitarian"})]
)
async def test_each_of_two_people_sees_only_their_own_card_or_advice(name, options):
    """Two deals that differ only in the first person's secret look alike to the second."""
    game, deals = ccq.game(name), {}
    for seed in range(40):
        series = Series(rules_for(game, **options), [None, None], 2, seed)
        first = str(series.view(0))
        series.act(0, 0)
        deals.setdefault(str(series.view(1)), {})[first] = str(seed)
    seeds = list(max(deals.values(), key=len).values())[:2]
    one, other = [await frames(game, "home space 1 space", x, **options) for x in seeds]
    assert [a[0] == b[0] for a, b in zip(one, other)] == [True, False, True, True]
    assert ["should look now" in text for _, text, _ in one] == [True, False, True, False]
    assert ["our move" in x or "'s move" in x for _, x, _ in one] == [False, True, False, True]


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("soccer soccer uce-q exact", ["uCE-Q", "Exact"]),
        ("soccer gg1 person random", ["You", "Random"]),
        ("centipede linear", ["You", "Trained agent"]),
        ("arena prisoners-dilemma grim", ["You", "Grim"]),
        ("play seltens-horse random", ["You", "Random 2", "Random 3"]),
    ],
)
async def test_the_command_line_seats_agents(words, expected):
    request, own = wanted(build_parser().parse_args(["open", *words.split()]))
    async with launch(request, own=own) as user:
        assert (await begun(user)).names() == expected


def test_a_snapshot_stands_still_while_play_goes_on():
    series = ccq.play("chicken", "random", rounds=5)
    series.move(0)
    past, log = snapshot(series), series.log
    series.move(1)
    assert past.log == log != series.log


@pytest.mark.parametrize(
    ("name", "seats", "scores"),
    [
        ("seltens-horse", ("person", "random", "random"), "You 0 : Two 0 : Three 0"),
        ("kuhn-poker", ("person", "person"), "Person A 0 : Person B 0"),
    ],
)
async def test_namesakes_are_told_apart_without_numbers(name, seats, scores):
    async with playing(name, *seats) as user:
        await user.see(scores)


async def test_the_centipedes_buttons_pause_and_go_on():
    async with playing("doubling", "random", "random", rounds=500) as user:
        await begun(user)
        for label, paused in (("space Pause", True), ("space Go on", False)):
            await user.click(label)
            assert user.page.paused == paused


async def test_a_table_takes_the_room_for_its_last_column():
    table = (
        "A \\ B, Low, Mid, High\nUp, 3 1, 0 4, 2 2\nCentre, 1 3, 4 0, 0 1\nDown, 2 0, 1 2, 3 5/2"
    )
    async with playing(table, "person", "person") as user:
        await user.see("Centre │")
        assert all(x in user.text for x in ("Low", "Mid", "High", "3 Down")) and user.fits()


async def test_two_people_have_their_own_lines_beside_the_inspector():
    async with playing("soccer", "person", "person") as user:
        await begun(user)
        await user.press("i", "w")
        await user.see("has chosen")
        assert " B  Person   " in user.text and "worth" not in user.text


async def test_a_game_with_no_ball_is_not_called_soccer():
    async with playing("gg1", "person", "random") as user:
        await begun(user)
        assert user.lines[0].startswith(" Play ") and "Ladder" not in user.text


@pytest.mark.parametrize(
    ("screen", "text", "preset"),
    [
        ("trees", "title: Mine\nAnn\n  Left: 1, 2\n  Right: 3, 4\n", "trust"),
        ("equilibria", "Mine\n\n,L,R\nU,1 2,3 4\nD,5 6,7 8\n", "chicken"),
    ],
)
async def test_a_file_from_the_command_line_is_kept_and_a_preset_is_not(screen, text, preset):
    Path("mine.txt").write_text(text)
    for game in (preset, "mine.txt"):
        request, _ = wanted(build_parser().parse_args(["open", screen, game]))
        async with launch(request) as user:
            await user.until(lambda: "Reading…" not in user.text)
        async with launch() as user:
            await user.press("f", "enter")
            await user.see("Centipede")
            assert user.text.count("Yours:") == (game != preset)
