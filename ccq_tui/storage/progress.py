"""What a person has won: ladder matches, challenges and practice. Nothing is ever overwritten."""

import json
import secrets
import time
from collections.abc import Mapping
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any, NamedTuple

from ccq_tui.engine.challenges.codes import LENGTH
from ccq_tui.engine.challenges.course import STARS, Challenge, Course, built_in
from ccq_tui.engine.challenges.results import Attempt
from ccq_tui.engine.errors import InputError
from ccq_tui.engine.markov.ladder import RUNGS
from ccq_tui.storage import store

VERSION = 1
PRACTICE = "Practice "  # and the code, as the title of its set


def record(kind: str, result: Mapping[str, object]) -> None:
    row = f"r{secrets.token_hex(6)}", time.time(), kind, json.dumps({"version": VERSION, **result})
    store.write(("results", row))


def recorded(kind: str) -> list[dict[str, Any]]:
    """Oldest first, each with its `id` and the time that it was `saved`."""
    query = "SELECT id, saved, result FROM results WHERE kind = ? AND json_valid(result) ORDER BY 2"
    found = (
        {"id": x, "saved": saved, **json.loads(text)} for x, saved, text in store.read(query, kind)
    )
    return [result for result in found if result.get("version") == VERSION]


class Ladder(NamedTuple):
    """`scores` are each opponent's matches, and `choices` those that the last one has noticed."""

    scores: Mapping[str, list[tuple[int, int]]] = {}
    choices: tuple[tuple[int, int], ...] = ()

    @classmethod
    def load(cls) -> "Ladder":
        scores: dict[str, list[tuple[int, int]]] = {}
        choices = []
        for result in recorded("ladder"):
            scores.setdefault(result["opponent"], []).append((result["for"], result["against"]))
            choices += [(state, move) for state, move in result["choices"]]
        return cls(scores, tuple(choices))

    def wins(self, opponent: str) -> list[tuple[int, int]]:
        return [(ours, theirs) for ours, theirs in self.scores.get(opponent, ()) if ours > theirs]

    @property
    def climbed(self) -> int:
        return next((n for n, rung in enumerate(RUNGS) if not self.wins(rung.agent)), len(RUNGS))


def record_match(opponent: str, score: tuple[int, int], choices: list[tuple[int, int]]) -> None:
    record(
        "ladder", {"opponent": opponent, "for": score[0], "against": score[1], "choices": choices}
    )


def record_attempt(attempt: Attempt, typed: str = "") -> None:
    """`typed` is a practice answer as it was given, so that it can be marked again."""
    details = {
        x: value for x, value in attempt._asdict().items() if x not in ("name", "played", "id")
    }
    record("attempt", details | {"typed": typed})


def record_bet(course: Course, challenge: Challenge, prediction: int) -> None:
    record(
        "bet",
        {
            "set": course.title,
            "challenge": challenge.title,
            "prediction": challenge.choices[prediction],
        },
    )


def attempts(name: str) -> list[Attempt]:
    """All of them, oldest first."""
    found = []
    for result in recorded("attempt"):
        played = datetime.fromtimestamp(result["saved"], UTC).isoformat(timespec="milliseconds")
        details = {x: result[x] for x in Attempt._fields if x in result}
        found.append(Attempt(name=name, played=played, **details))
    return found


class Progress(NamedTuple):
    """`stars` are the most won at each challenge, and `answers` those of each practice code.

    `bets` are the predictions that stand, as their answers have been shown.
    """

    stars: Mapping[tuple[str, str], int] = {}
    answers: Mapping[str, list[tuple[str, bool]]] = {}
    bets: Mapping[tuple[str, str], str] = {}

    @classmethod
    def load(cls) -> "Progress":
        stars: dict[tuple[str, str], int] = {}
        answers: dict[str, list[tuple[str, bool]]] = {}
        for x in recorded("attempt"):
            key, code = (x["set"], x["challenge"]), x["set"].removeprefix(PRACTICE)
            if x["typed"] and key not in stars:  # A first answer stands.
                answers.setdefault(code, []).append((x["typed"], x["won"]))
            stars[key] = max(stars.get(key, 0), x["stars"])
        bets = {(x["set"], x["challenge"]): x["prediction"] for x in recorded("bet")}
        return cls(stars, answers, bets)

    def bet_on(self, course: Course, challenge: Challenge) -> int | None:
        bet = self.bets.get((course.title, challenge.title))
        return challenge.choices.index(bet) if bet in challenge.choices else None

    def stars_for(self, course: Course, challenge: Challenge) -> int:
        return self.stars.get((course.title, challenge.title), 0)

    def total(self, course: Course) -> int:
        return sum(self.stars_for(course, challenge) for challenge in course.challenges)

    def next_in(self, course: Course) -> Challenge | None:
        """The first that is yet to be won or, failing that, the first with a star left to win."""
        unwon = [x for x in course.challenges if not self.stars_for(course, x)]
        open_to = {
            x: STARS - (self.bet_on(course, x) not in (None, x.answer)) for x in course.challenges
        }
        return next(
            iter(unwon or [x for x in open_to if self.stars_for(course, x) < open_to[x]]), None
        )

    @property
    def finished_codes(self) -> set[str]:
        return {code for code, answers in self.answers.items() if len(answers) >= LENGTH}


def keep_course(course: Course) -> None:
    if course is not built_in():
        store.save_draft(
            course.title, {"version": VERSION, "title": course.title, "text": course.text}, "sets"
        )


def courses() -> list[Course]:
    """The built-in set, and those that have been opened."""
    found = [built_in()]
    for kept in store.load_drafts(table="sets"):
        with suppress(InputError):  # It is for a newer version.
            found.append(Course.parse(kept["text"], kept["title"]))
    return found


def course_called(title: object) -> Course:
    return (
        built_in()
        if title in (None, built_in().title)
        else next((x for x in courses() if x.title == title), built_in())
    )
