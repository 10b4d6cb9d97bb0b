"""The things to win, through each interface, at the usual size and ten times it."""

import os
import random
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from statistics import median

import ccq_tui as ccq
from benchmarks.measure import Row, command, duration, seconds, within
from benchmarks.terminal import APP, KEYS, Terminal
from ccq_tui.engine.centipede.people import THEIR_GAME
from ccq_tui.engine.play.ladder import RUNGS
from ccq_tui.engine.teaching.results import Attempt, attempts_csv
from ccq_tui.storage import history, progress

COURSE = ccq.challenges()
# A key, the text that answers it, and what to call that wait if it is reported.
WALK = """
    c | Press Enter to play | The list of challenges
    enter | The deal  | A challenge's question
    2 | Your move | Its game
    222222 | hands it in |
    enter | The idea | Its stars
    escape | Dominance |
    x | Your name |
    x\r | File name |
    enter | Saved | Exporting every attempt
    escape | playground |
    p | Your answer | Today's practice
    enter | Enter: next | Marking an answer
    escape | playground |
    l | first to 5 goals | The ladder's top rung
    down | coin says | A move against the habit reader
    w | Mistakes and luck | Its review
    escape | Rung |
    escape | playground |
    1 | Take 0.4 | The centipede
    r | Rounds  Score | Its earlier results"""


def attempts(count: int, name: str = "") -> list[Attempt]:
    rng, found = random.Random(name), []
    for number in range(count):
        challenge, stars = rng.choice(COURSE.challenges[1:]), rng.randrange(4)
        details = challenge.title, rng.choice(challenge.choices), stars > 2, stars > 0, stars
        played = f"2027-01-01T09:{number // 1000:02}:00.{number % 1000:03}+00:00"
        found.append(Attempt(name, COURSE.title, *details, 1.0, played, f"r{number}"))
    return found


def fill_store(scale: int) -> None:
    """A term's play: 200 attempts, 20 ladder matches and 50 centipede series."""
    for attempt in attempts(200 * scale):
        progress.record_attempt(attempt)
    for number in range(20 * scale):
        progress.record_match(RUNGS[number % 5].agent, (5, 3), [(0, 1)] * 20)
    for number in range(50 * scale):
        for played in range(10):
            ending, players = (number + played) % 6, ("person", "students-1992")
            history.record_round(f"s{number}", played + 1, THEIR_GAME, ending, players)


def walk(home: str) -> dict[str, float]:
    times = {}
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder, "store.sqlite")
        copy.write_bytes(Path(home, "store.sqlite").read_bytes())
        os.environ["CCQ_TUI_HOME"] = folder
        progress.store.save_setting("folder", folder)
        with Terminal(*APP) as terminal:
            times["Launch to your progress at home"] = terminal.until("Next:")
            for line in WALK.strip("\n").split("\n"):
                key, text, name = (part.strip(" ") for part in line.split("|"))
                terminal.rest()
                times[name] = terminal.press(KEYS.get(key, key)).until(text)
    del times[""]
    return times


def in_the_app() -> Iterator[Row]:
    found, before = [], os.environ["CCQ_TUI_HOME"]
    for scale in (1, 10):
        with tempfile.TemporaryDirectory() as home:
            os.environ["CCQ_TUI_HOME"] = home
            fill_store(scale)
            walks = [walk(home) for _ in range(3)]
            found.append({name: median(x[name] for x in walks) for name in walks[0]})
    os.environ["CCQ_TUI_HOME"] = before
    for name, usual in found[0].items():
        row = within(name, found[1][name], 1 if name.startswith("Launch") else 0.25)
        yield row._replace(result=f"{duration(usual)} and {row.result}")


def launch(words: list[str], text: str) -> float:
    with Terminal(*APP, "open", *words) as terminal:
        return terminal.until(text)


def each_way(name: str, cases: list[tuple[Callable[[], object], list[str]]], text: str = "") -> Row:
    """With the `text` to wait for, the app is timed too."""
    ways = {
        "Python": [seconds(call) for call, _ in cases],
        "command": [seconds(partial(command, *words)) for _, words in cases],
        "app": [launch(words, text) for _, words in cases if text],
    }
    told = (f"{way} {' and '.join(map(duration, times))}" for way, times in ways.items() if times)
    return Row(name, "; ".join(told))


def run() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        sets, classes = [], []
        for scale in (1, 10):
            body = COURSE.text[COURSE.text.index("[[challenge]]") :]
            copies = (body.replace('\ntitle = "', f'\ntitle = "{n} ') for n in range(scale))
            (path := Path(folder, f"set-{scale}.toml")).write_text("\n".join(copies), "utf-8")
            sets.append((partial(ccq.challenges, path), ["challenges", str(path)]))
            (files := Path(folder, f"class-{scale}")).mkdir()
            for name in map(str, range(30 * scale)):
                (files / f"{name}.csv").write_text(attempts_csv(attempts(200, name)), "utf-8")
            gradebook = partial(lambda x: list(ccq.class_results(x).records()), files)
            classes.append((gradebook, ["results", str(files)]))
        yield each_way("Checking a set of 21 and 210 challenges", sets, "Press Enter")
        yield each_way("The results of 30 and 300 students, with 200 attempts each", classes)
    problems = [
        (partial(ccq.practice, "bench", n), ["practice", "bench", "--key", "--count", str(n)])
        for n in (5, 50)
    ]
    yield each_way("5 and 50 practice problems", problems)
    yield from in_the_app()
