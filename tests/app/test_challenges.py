import csv
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

import ccq_tui as ccq
from ccq_tui.app.centipede.screen import CentipedeScreen
from ccq_tui.app.requests import ChallengesRequest, PracticeRequest
from ccq_tui.storage import progress, store
from tests.app.driver import launch, play_match

COURSE = ccq.challenges()
TITLES = [challenge.title for challenge in COURSE.challenges]
NORTH, SOUTH, EAST, WEST, STAY = range(5)


def keys(text):
    async def strategy(user):
        for key in text.split():
            await user.key(key)

    return strategy


def chances(*typed):
    async def strategy(user):
        await user.press("k")
        await user.burst(*(key for text in typed for key in (*text, "down")), "enter")

    return strategy


class Moves:
    """A strategy for a game that is played. `choose` gives a move's number, from the series."""

    def __init__(self, choose):
        self.choose = choose

    def judged(self, goal):
        series = goal.start(0)
        series.advance()
        while not series.finished:
            series.move(self.choose(series))
        return goal.judge(series)

    async def __call__(self, user):
        series = user.page.series
        if (kind := series.rules.roster.game.KIND) == "Markov game":
            await play_match(user, self.choose)
        while not series.finished:
            await user.until(lambda: series.waiting or series.round_over)
            if not series.finished:
                names = "tp" if kind == "centipede" else "123"
                await user.key("space" if series.round_over else names[self.choose(series)])


def moves(text):
    """By their places in the list, from 1, over and over."""
    return Moves(lambda x: int(text[sum(x.person in y.moves for y in x.turns) % len(text)]) - 1)


def taking_at(move):
    return Moves(lambda series: int(series.state.node // 2 + 1 != move))


def obeying(obey):
    return Moves(lambda series: series.legal.index(series.advice) ^ (not obey))


def soccer(face_to_face, passed=(SOUTH, NORTH)):
    """Run when past, and otherwise get in the way. `face_to_face` goes by row and by the ball."""

    def choose(series):
        ((row, column), (other_row, _)), ball = series.rules.game.states[series.state.at]
        if row == other_row and column == 2:
            return face_to_face[row][ball]
        return passed[row] if ball else WEST

    return Moves(choose)


own_goals = Moves(lambda series: EAST)


def training(*ticks):
    async def strategy(user):
        await user.burst(*ticks, "t")
        await user.until(lambda: user.page.work())

    return strategy


# A good strategy, and a bad one.
STRATEGIES = {
    "The deal": (moves("2"), moves("12")),
    "Two pigs": (moves("1"), moves("2")),
    "Price war": (moves("3"), moves("2")),
    "Change the deal": (keys("down 2 enter"), keys("right right 2 enter")),
    "A tell": (moves("2"), moves("123")),
    "The penalty": (chances("2/3", "1/3"), chances("50%", "0.5")),
    "The inspector": (keys("down - 4 enter"), keys("right 0 enter")),
    "Face to face": (soccer([[SOUTH, STAY], [NORTH, STAY]]), own_goals),
    "An empty threat": (moves("3"), moves("23")),
    "First mover": (moves("3"), moves("2")),
    "The logician": (taking_at(1), taking_at(None)),
    "Real students": (taking_at(None), taking_at(1)),
    "Meet again": (moves("11111112"), moves("2")),
    "The bully": (moves("2"), moves("1")),
    "Taking turns": (moves("12"), moves("1")),
    "A whisper": (obeying(True), obeying(False)),
    "Design a light": (chances("", ".5", ".5"), chances(".25", ".25", ".25", ".25")),
    "Better than a coin": (chances("1/2", "1/4", "1/4"), chances("1")),
    "Self-taught": (taking_at(5), taking_at(None)),
    "The hole": (soccer([[WEST, STAY]], (WEST,)), own_goals),
    "Unbeatable": (training("space", "end", "space"), training()),
}
PLAYED = [title for title in TITLES if isinstance(STRATEGIES[title][0], Moves)]
# A table, a referee, a tree, the centipede and soccer, and those that are won in other ways.
ON_SCREEN = ["The deal", "A whisper", "An empty threat", "The logician", "The hole"]
ON_SCREEN += [title for title in TITLES if title not in PLAYED]


@pytest.fixture(autouse=True)
def quick_agents(monkeypatch):
    monkeypatch.setattr(CentipedeScreen, "THINKING", 0.001)


async def predict(user, place):
    await user.until(lambda: type(user.page).__name__ == "PredictionScreen" and user.page.focused)
    await user.settled()
    assert user.fits() and "▼" not in user.text  # The whole game shows.
    await user.key(str(place + 1))
    await user.until(lambda: user.page.assignment and user.page.is_mounted)
    await user.settled()


async def attempt(user, strategy, prediction):
    await predict(user, prediction)
    await strategy(user)
    await user.see("Enter hands it in")
    assert user.fits()
    await user.key("enter")
    await user.see("Try again")
    assert user.fits() and not user.page.max_scroll_y
    return user.page.stars


@pytest.mark.parametrize("title", PLAYED)
def test_bad_play_fails_and_good_play_wins(title):
    challenge = COURSE.challenges[TITLES.index(title)]
    good, bad = (strategy.judged(challenge.goal) for strategy in STRATEGIES[title])
    assert challenge.stars(bad, int(not challenge.answer)) == 0
    assert challenge.stars(good, challenge.answer) == 3


@pytest.mark.parametrize("title", ON_SCREEN)
async def test_a_bad_strategy_fails_and_a_good_one_wins(title):
    (good, bad), challenge = STRATEGIES[title], COURSE.challenges[TITLES.index(title)]
    async with launch("challenges") as user:
        await user.burst(*["down"] * TITLES.index(title), "enter")
        assert await attempt(user, bad, int(not challenge.answer)) == 0
        assert "The idea" not in user.text and "In fact" not in user.text
        await user.key("enter")
        assert await attempt(user, good, challenge.answer) == 3
        assert f"The idea: {challenge.idea}" in user.text
    assert progress.Progress.load().total(COURSE) == 3
    assert not store.load_drafts() and not store.load_settings()  # Your own work is left alone.


async def test_stars_last_lead_to_the_next_and_are_exported():
    async with launch() as user:
        await user.see("★ 0 of 63")
        await user.press("c", "x")
        await user.fill(name="Zoë")
        await user.see("no results yet")
        await user.press("escape", "enter")
        assert await attempt(user, STRATEGIES["The deal"][0], 0) == 2
        await user.see("You said: Both stay silent. In fact: Both confess.")
        await user.press("n")
        await user.see("Your prediction stands")
        assert await attempt(user, moves("122222"), 0) == 1
        await user.press("enter")
        await predict(user, 3)
        await user.press("o", "g", "r", "n", "e", "tab", "1", "space")
        assert "Round 2/6" in user.lines[0] and "Two pigs" in user.lines[0]
        await user.press("f1")
        await user.see("A lever at one end")
        await user.press("escape", "escape")
        await user.see("★ 2 of 63")
    async with launch() as user:
        await user.see("Next: Two pigs")
        await user.press("c", "x")
        await user.fill(name="=Zoë")
        await user.fill()
        await user.see("Saved")
    rows = list(csv.DictReader(Path("results-zoë.csv").read_text("utf-8-sig").splitlines()))
    assert [(x["name"], x["prediction"], x["won"], x["stars"]) for x in rows] == [
        ("'=Zoë", "Both stay silent", "yes", "2"),
        ("'=Zoë", "Both stay silent", "yes", "1"),
        ("'=Zoë", "Neither of them", "no", "0"),
    ]


async def test_a_finished_series_counts_without_being_handed_in():
    async with launch("challenges") as user:
        await user.press("enter")
        await predict(user, 1)
        await STRATEGIES["The deal"][0](user)
        await user.press("escape")
        await user.see("★ 3 of 63")
    assert len(progress.attempts("")) == 1


async def test_asking_for_the_idea_settles_the_prediction():
    good, bad = STRATEGIES["The deal"]
    async with launch("challenges") as user:
        await user.press("enter")
        assert await attempt(user, bad, 0) == 0
        await user.press("w")
        await user.see("In fact: Both confess")
        await user.see("The idea: A dominant strategy")
        await user.press("enter")
        assert await attempt(user, good, 0) == 2


async def test_a_designer_sees_only_the_check_and_cannot_edit_the_table():
    async with launch("challenges") as user:
        await user.burst(*["down"] * TITLES.index("Design a light"), "enter")
        await predict(user, 0)
        await user.paste("1,1 0,0; 0,0 1,1")
        await user.press("7", "h", "g")
        await chances("1")(user)
        await user.see("Not a correlated equilibrium")
        assert user.page.analysis.game.payoffs == ccq.game("traffic-light").payoffs
        assert "egalitarian" not in user.text and "average -10 and -10" in user.text


async def test_an_instructors_set_is_opened_played_and_kept():
    text = """title = "[/]Week 3"
        [[challenge]]
        title = "[b]Second"
        story = "a[/]b"
        question = "[Why]?"
        choices = ["[/]", "$task"]
        answer = "$task"
        task = "[/] $aim"
        idea = "[/]"
        lesson = "[/]"
        game = "doubling"
        opponent = "random"
        seat = 2
        rounds = 2"""
    Path("bad.toml").write_text(text.replace("seat", "saet"))
    Path("week.toml").write_text(text)
    async with launch("challenges") as user:
        await user.press("ctrl+o", *"bad.toml", "enter")
        await user.see("The key 'saet' has no use here")
        await user.press("escape", "ctrl+o", *"week.toml", "enter")
        await user.see("[b]Second")
        await user.press("enter")
        assert await attempt(user, taking_at(6), 1) == 3
        await user.press("enter")
        await user.see("★ 3 of 3")
    Path("week.toml").write_text(text.replace("a[/]b", "Corrected"))
    async with launch(ChallengesRequest(ccq.challenges("week.toml"))) as user:
        await user.press("enter")
        await user.see("Corrected")
    Path("week.toml").unlink()
    async with launch() as user:
        await user.see("All won, flawlessly!")
        await user.press("c", "g", "up", "enter")
        await user.see("★ 0 of 63")


async def test_practice_marks_explains_resumes_and_gives_a_line_to_share():
    problems = ccq.practice().problems

    def right(problem):
        picks = [str(n + 1) for n in problem.right] if problem.options else problem.answer
        return [*picks, *(["enter"] if problem.many or not problem.options else [])]

    async with launch("practice") as user:
        await user.burst(*right(problems[0]))
        await user.see("✓ Right")
        await user.press("enter", "2" if problems[1].right == (0,) else "1")
        await user.see("so would switch to")
        await user.press("enter", "7", "enter")
        await user.see("A chance is from 0")
    async with launch() as user:
        await user.see("Today ✓ ✗ · · ·")
        await user.press("p")
        for problem in problems[2:]:
            await user.see(problem.KIND)
            await user.burst(*right(problem))
            await user.see("✓ Right")
            await user.press("enter" if problem is not problems[-1] else "c")
        assert user.app.clipboard == f"ccq-tui practice {ccq.practice().code}: ✓✗✓✓✓ 4/5"
        assert f"{user.app.clipboard}   1 day in a row" in user.text and user.fits()
        await user.press("left", "left", "left", "1")
        await user.see("✗ You said")
        await user.press("n")
        await user.see("problem 1 of 5")
        assert "Today" not in user.lines[0] and "✓" not in user.text
        await user.press("g")
        await user.fill(code="Week 3")
        await user.see("Set week-3")


async def test_cells_are_ticked_by_mouse():
    problem = ccq.practice("x").problems[0]
    async with launch(PracticeRequest("x")) as user:
        await user.pilot.click(
            offset=(15, next(y for y, x in enumerate(user.lines) if " Top │" in x))
        )
        await user.click("(Bottom, Right)")
        await user.click("That is all")
        assert user.page.markings == [problem.mark("1 9")]


async def test_a_version_1_store_opens_with_everything_in_it(home):
    home.mkdir()
    with closing(sqlite3.connect(home / "store.sqlite")) as database:
        database.executescript((Path(__file__).parents[1] / "storage/version-1.sql").read_text())
        old = '{"one": "person", "two": "perfect", "turns": "2", "payoffs": "linear"}'
        database.execute("INSERT INTO settings VALUES ('centipede', ?)", (old,))
        database.commit()
    async with launch(size=(120, 40)) as user:
        await user.see("★ 0 of 63")
        await user.press("3")
        await user.see("1/!")
        await user.press("escape", "1")
        await user.see("100% at 2")
        assert "4 moves, linear payoffs" in user.text and user.app.theme == "ccq-light"
        await user.press("r")
        await user.see("2027-01-02 linear, 4 moves    You, Equilibrium              1  0 : 1")
