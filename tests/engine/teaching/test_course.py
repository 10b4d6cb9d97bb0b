"""The built-in challenges say what is true, and a set of one's own is read with care."""

from fractions import Fraction as F
from itertools import product
from pathlib import Path
from random import Random

import pytest

import ccq_tui as ccq
from ccq_tui import InputError
from ccq_tui.engine.table.game import MatrixGame
from ccq_tui.engine.teaching import design, playing, training

COURSE = {challenge.title: challenge for challenge in ccq.challenges().challenges}


def at_random(goal, rng):
    if isinstance(goal, design.EditPayoffs):
        (a, b), (i, j) = (
            ([list(x) for x in side] for side in goal.game.payoffs),
            rng.choice(goal.game.cells()),
        )
        rng.choice([a, b])[i][j] = rng.randrange(-5, 10)
        return MatrixGame.of(a, zip(*a) if goal.symmetric else b)
    if isinstance(goal, design.Design):
        weights = [
            rng.randrange(1, 20) for _ in range(2 if isinstance(goal, design.DesignMix) else 4)
        ]
        chances = tuple(F(x, sum(weights)) for x in weights)
        return (chances[:2], chances[2:]) if chances[2:] else chances
    return play(goal, rng.randrange(10**6), rng.randrange)


def play(goal, seed, choose):
    work = goal.start(seed)
    work.advance()
    while not work.finished:
        work.move(choose(len(work.legal)))
    return work


def test_random_play_earns_few_stars():
    rng, tries = Random(0), 20
    shares = {
        title: sum(
            x.stars(x.goal.judge(at_random(x.goal, rng)), rng.randrange(len(x.choices)))
            for _ in range(tries)
        )
        / (3 * tries)
        for title, x in COURSE.items()
        if not isinstance(x.goal, training.TrainGoal)
    }
    assert sum(shares.values()) / len(shares) < 0.05 and max(shares.values()) < 0.25, shares


@pytest.mark.parametrize(("title", "move"), [("A tell", 1), ("The deal", 1), ("Real students", 1)])
def test_the_best_plan_wins_however_the_draws_fall(title, move):
    goal = COURSE[title].goal
    series = [play(goal, seed, lambda _: move) for seed in range(30)]
    assert {goal.judge(x)[:3] for x in series} == {(True, True, goal.judge(series[0]).result)}
    scores = [float(goal.judge(x).notes[0].split()[-1].rstrip(".")) for x in series]
    assert min(scores) < goal.target < goal.par < max(scores)


def test_a_lucky_bad_plan_wins_nothing():
    goal = COURSE["A tell"].goal
    lucky = [x for x in (play(goal, seed, lambda _: 0) for seed in range(60)) if x.score(0) > 2]
    assert lucky and not any(goal.judge(x).won for x in lucky)


@pytest.mark.parametrize(
    ("title", "best"),
    [("Meet again", [0] * 7 + [1]), ("The bully", [1] * 8), ("Taking turns", [0, 1] * 4)],
)
def test_a_repeated_games_answer_beats_every_other_plan(title, best):
    goal, scores = COURSE[title].goal, {}
    for plan in product((0, 1), repeat=8):
        moves = iter(plan)
        series = play(goal, 0, lambda _, moves=moves: next(moves))
        scores[plan] = series.score(0)
        assert goal.judge(series).result == pytest.approx(scores[plan])  # There is no luck here.
    assert [plan for plan, x in scores.items() if x == goal.par] == [tuple(best)]
    assert max(scores.values()) == goal.par


def test_the_predictions_and_lessons_agree_with_the_solvers():
    def solved(title):
        return ccq.solve(COURSE[title].goal.game)

    def answer(title):
        return COURSE[title].choices[COURSE[title].answer]

    assert (solved("The deal").pure, answer("The deal")) == (((1, 1),), "Both confess")
    assert (solved("Two pigs").survivors, answer("Two pigs")) == (((0,), (1,)), "The big pig")
    assert (solved("Price war").survivors, answer("Price war")) == (((2,), (2,)), "Both Low")
    assert solved("The penalty").nash[0].row == (F(2, 3), F(1, 3))
    assert answer("The penalty") == "Two times in three" == answer("Face to face")
    before, after = solved("The inspector").nash[0], ccq.solve("2,1 2,2; -4,-1 4,-4").nash[0]
    assert (before.row, before.column[0], after.column[0]) == (after.row, F(1, 2), F(1, 4))
    assert after.row[1] == F(1, 4) and answer("The inspector") == "The boss inspects less"
    assert [x.payoffs for x in solved("An empty threat").subgame_perfect] == [(3, 3)]
    assert [x.payoffs for x in solved("First mover").subgame_perfect] == [(18, 9)]
    assert ccq.backward_induction(COURSE["The logician"].goal.game).endings == (0,)
    students, trained = (
        [take for take, _ in COURSE[x].goal.start(0).policies[1].profile.values()]
        for x in ("Real students", "Self-taught")
    )
    assert [round(100 * x) for x in students[1::2]] == [6, 53, 85]
    assert [round(x) for x in trained[1::2]] == [0, 0, 1]
    assert COURSE["Better than a coin"].goal.par == float(answer("Better than a coin")) == 5.25
    assert max(sum(x.payoffs) for x in solved("Better than a coin").nash) < 10.5
    assert solved("Design a light").nash[-1].payoffs == (F(-7, 15),) * 2
    assert not solved("A whisper").deviations("1/3 1/3; 1/3 0")
    for title, chance in (("Face to face", 2 / 3), ("The hole", 1)):
        assert max(COURSE[title].goal.start(0).worths(0)) == pytest.approx(chance)


@pytest.mark.parametrize(
    ("title", "work", "stars", "reason"),
    [
        ("Change the deal", "3,3 0,2; 2,0 1,1", 3, "changed 1 payoff. That does it"),
        ("Change the deal", "6,6 0,4; 4,0 1,1", 2, "changed 2 payoffs"),
        ("Change the deal", "3,3 0,3; 3,0 1,1", 0, "gets 3, and would get 3 too"),
        ("Change the deal", "3,3 2,5; 5,2 1,1", 0, "gets 3, and would get 5 by"),
        ("The inspector", "3,1 3,2; 0,-1 4,-4", 2, "changed 2 payoffs"),
        ("The inspector", "2,1 2,2; -2,-1 4,-4", 0, "Column plays Left 1/3, Right 2/3"),
        ("The penalty", (F(67, 100), F(33, 100)), 3, "Dive left, you average 6.66,"),
        ("The penalty", (F(3, 4), F(1, 4)), 2, "you average 6.5,"),
        ("The penalty", (F(1, 2), F(1, 2)), 0, "Dive right, you average 5.5,"),
        ("Better than a coin", ((F(1, 2), F(1, 4)), (F(1, 4), 0)), 3, "average 5.25 and 5.25"),
        ("Better than a coin", ((F(1, 3), F(1, 3)), (F(1, 3), 0)), 2, "Nobody gains"),
        ("Better than a coin", ((0, F(1, 2)), (F(1, 2), 0)), 0, "4.5 and 4.5. Nobody gains"),
        ("Better than a coin", ((F(1), 0), (0, 0)), 0, "6 by obeying, but 7 by playing Dare"),
    ],
)
def test_a_design_is_judged_with_its_reason(title, work, stars, reason):
    challenge = COURSE[title]
    verdict = challenge.goal.judge(ccq.game(work) if isinstance(work, str) else work)
    assert challenge.stars(verdict, challenge.answer) == stars and reason in verdict.notes[0]
    assert challenge.stars(verdict, challenge.answer - 1) == max(stars - 1, 0)


HEAD = '[[challenge]]\ntitle = "One"\nquestion = "?"\nchoices = ["a", "b"]\nanswer = "b"\n'


def read(text, encoding="utf-8"):
    Path("week.toml").write_bytes(text.encode(encoding))
    return ccq.challenges("week.toml")


@pytest.mark.parametrize(
    ("keys", "par"),
    [
        ('game = "4,0 0,1; 0,3 1,0"\nseat = 2\nopponent = "1/4, 3/4"\nrounds = 4', 9),
        ('game = "3,0 0,1; 0,3 1,0"\nopponent = "⅓ ⅔"\nrounds = 4', 4),
        ('game = "3,0 0,1; 0,3 1,0"\nopponent = "¹⁄₃, 2/3"\nrounds = 4', 4),
        ('game = "chicken"\nseat = "column"\nreferee = "1 0; 0 0"\nrounds = 3', 21),
        ('game = "prisoners-dilemma"\nopponent = "Tit for tat"\nrounds = "2"', 8),
        ('game = "3,0 0,1; 0,3 1,0"\nopponent = "Mine=⅓,⅓,⅓,⅓,⅓"\nrounds = 4', 4),
        ('game = "kuhn-poker"\nrounds = 18\nseat = 2', 1),
        ('game = "linear"\nmoves = 2\nopponent = "random"\nrounds = 1', 1),
        ('GAME = "Matching-Pennies"\nGoal = "MIX"', 0),
        ('game = "4,4 0,6; 6,0 1,1"\ngoal = "edit"\nequilibrium = ["Up", "Left"]', 2),
        ('game = "battle-of-the-sexes"\ngoal = "referee"', 2.5),
        ('game = "5,2 0,0; 0,0 0,0"\ngoal = "referee"', 2),
    ],
)
def test_the_engine_works_out_the_par_of_any_set(keys, par):
    course = read(HEAD + keys)
    (challenge,) = course.challenges
    assert (course.title, challenge.answer, challenge.goal.par) == ("week", 1, pytest.approx(par))
    if isinstance(goal := challenge.goal, playing.PlayGoal):  # Luck averages out.
        accounts = [play(goal, seed, Random(-1 - seed).randrange).review() for seed in range(150)]
        luck = sum(x.luck for x in accounts) / 150
        assert abs(luck) <= 4 * (sum(x.luck**2 for x in accounts) / 150) ** 0.5 / 150**0.5


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_set_is_read_as_any_editor_saves_it(encoding):
    text = f'title = "Café"\n\n{HEAD}game = "chicken"\nstory = "[/]\\u001b[31m"'
    course = read(text.replace("\n", "\r\n"), encoding)
    assert (course.title, course.challenges[0].story) == ("Café", "[/]␛[31m")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", r"\[\[challenge\]\]"),
        (HEAD.replace("[[challenge]]", "[challenge]"), r"\[\[challenge\]\]"),
        (HEAD + "game = “chicken”", "line 6.*straight quotation marks"),
        (f"version = 2\n{HEAD}", "newer"),
        (f'title = "A first course"\n{HEAD}', "title of its own"),
        (
            HEAD.replace('answer = "b"', 'answer = "c"'),
            "Challenge 1: The answer, 'c', is not one of: a, b",
        ),
        (HEAD.replace(', "b"]', "]"), "two to four choices"),
        (HEAD * 2, "Challenge 2: Another is called 'One'"),
        (HEAD + 'game = "A \\ B"', "backslash twice"),
        (HEAD + 'title = "Two"', "line missing"),
        (HEAD + 'game = "chicken"\ncolumn_plays = "1 0"', 'goal = "edit"'),
        (HEAD * 501, "up to 500"),
        (HEAD + f'story = "{"x" * 300}"', "room for 225"),
        (HEAD, "Challenge 1, 'One': It needs a game"),
        (HEAD + 'game = "chicken"\noponent = "grim"', "Did you mean opponent"),
        (HEAD + 'game = "chicken"\nopponent = "grim"\ntarget = 99', "out of reach: par is 49"),
        (HEAD + 'game = "chicken"\nopponent = "adaptive"', "no par"),
        (HEAD + 'game = "chicken"\nopponent = "50% 40%"', "add up to 9/10"),
        (HEAD + 'game = "chicken"\nrounds = 2.5', "rounds"),
        (
            HEAD + 'game = "chicken"\ngoal = "edit"\nequilibrium = ["Dare", "Swerve"]',
            "as it stands",
        ),
        (HEAD + 'game = "soccer"\ngoal = "mix"', "needs a table"),
        (HEAD + 'game = "gg1"', "only soccer"),
        (HEAD + 'game = "cournot"', "up to 100 cells"),
        (HEAD + 'game = "linear"\nopponent = "chess-players"', "doubling"),
    ],
    ids=lambda text: text[-30:],
)
def test_a_faulty_set_is_refused_with_the_cause(text, message):
    with pytest.raises(InputError, match=message):
        read(text)


@pytest.mark.parametrize(
    "keys",
    [
        'game = "my.py:game"',
        'game = "my.csv"',
        'game = "-"',
        'game = "soccer"\nopponent = "my.py:game"',
    ],
)
def test_a_set_opens_no_file_and_runs_no_code(keys):
    Path("my.py").write_text("open('ran', 'w')\ngame = '1,1 0,0; 0,0 1,1'")
    Path("my.csv").write_text("1,1 0,0; 0,0 1,1")
    with pytest.raises(InputError, match=r"no built-in game|not one of"):
        read(HEAD + keys)
    assert not Path("ran").exists()
