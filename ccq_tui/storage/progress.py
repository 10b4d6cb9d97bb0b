"""What a person has won: ladder matches, challenges and practice. Nothing is ever overwritten."""

import json
import secrets
import time
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime
from itertools import chain, count
from typing import Any, NamedTuple

from ccq_tui.engine.core.errors import InputError
from ccq_tui.engine.play.ladder import RUNGS
from ccq_tui.engine.teaching.codes import LENGTH, PRACTICE
from ccq_tui.engine.teaching.course import STARS, Challenge, Course, built_in
from ccq_tui.engine.teaching.results import Attempt
from ccq_tui.storage import store

VERSION = 1
_KEYS = {  # A result that lacks one has been damaged.
    "ladder": {"opponent", "for", "against", "choices"},
    "bet": {"set", "challenge", "prediction"},
    "attempt": {"set", "challenge", "prediction", "prediction_right", "won", "stars", "typed"},
}


def record(kind: str, result: Mapping[str, object]) -> None:
    row = f"r{secrets.token_hex(6)}", time.time(), kind, json.dumps({"version": VERSION, **result})
    store.write(("results", row))


def recorded(kind: str) -> list[dict[str, Any]]:
    """The results of one kind, oldest first, each with its `id` and when it was `saved`."""
    query = "SELECT id, saved, result FROM results WHERE kind = ? ORDER BY 2"
    rows = store.read(query, kind, as_json=True)
    found = ({"id": x, "saved": saved, **result} for x, saved, result in rows)
    return [x for x in found if x.get("version") == VERSION and _KEYS[kind] <= x.keys()]


class Ladder(NamedTuple):
    """`scores` are each opponent's matches, and `choices` those that the last one has noticed."""

    scores: Mapping[str, list[tuple[int, int]]] = {}
    choices: tuple[tuple[int, int], ...] = ()

    @classmethod
    def load(cls) -> Ladder:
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
    ours, theirs = score
    record("ladder", {"opponent": opponent, "for": ours, "against": theirs, "choices": choices})


def record_attempt(attempt: Attempt, typed: str = "") -> None:
    """`typed` is a practice answer as it was given, so that it can be marked again."""
    details = {x: getattr(attempt, x) for x in Attempt._fields if x not in ("name", "played", "id")}
    record("attempt", details | {"typed": typed})


def record_bet(course: Course, challenge: Challenge, prediction: int) -> None:
    said = challenge.choices[prediction]
    record("bet", {"set": course.title, "challenge": challenge.title, "prediction": said})


def attempts(name: str) -> list[Attempt]:
    """Every attempt, oldest first, under this name."""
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
    def load(cls) -> Progress:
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
        unwon = (x for x in course.challenges if not self.stars_for(course, x))
        short = (x for x in course.challenges if self.stars_for(course, x) < self._most(course, x))
        return next(chain(unwon, short), None)

    def _most(self, course: Course, challenge: Challenge) -> int:
        """A wrong prediction that stands puts one star out of reach."""
        return STARS - (self.bet_on(course, challenge) not in (None, challenge.answer))

    @property
    def finished_codes(self) -> set[str]:
        return {code for code, answers in self.answers.items() if len(answers) >= LENGTH}


def keep_course(course: Course) -> Course:
    """Store a set. It replaces an earlier one only if it has all of that one's challenges.

    Sets can share a title, and with it their stars. One that would take the stars of other
    challenges gets a number after its title, and is returned with that.
    """
    if course is built_in():
        return course
    kept = _kept_courses()
    for number in count(1):
        title = f"{course.title} ({number})" if number > 1 else course.title
        namesakes = {key: x for key, x in kept.items() if x.title == title}
        same = [key for key, x in namesakes.items() if x.text == course.text]
        if same or not any(_clashes(x, course) for x in namesakes.values()):
            break
    corrected = (key for key, x in namesakes.items() if _covers(course, x))
    key = next(iter(same or corrected), f"s{secrets.token_hex(6)}")
    store.save_draft(key, {"version": VERSION, "title": title, "text": course.text}, "sets")
    return course if number == 1 else replace(course, title=title)


def _clashes(old: Course, new: Course) -> bool:
    """Whether most of the challenges that share a title are not the same challenge."""
    titled = {x.title: x for x in new.challenges}
    alike = [x.resembles(titled[x.title]) for x in old.challenges if x.title in titled]
    return alike.count(False) > alike.count(True)


def _covers(new: Course, old: Course) -> bool:
    return all(
        any(x.title == y.title or x.resembles(y) for y in new.challenges) for x in old.challenges
    )


def _kept_courses() -> dict[str, Course]:
    found = {}
    for key, kept in store.read("SELECT id, sheet FROM sets ORDER BY saved DESC", as_json=True):
        with suppress(InputError, KeyError):  # It is for a newer version, or is damaged.
            found[key] = replace(Course.parse(kept["text"], kept["title"]), title=kept["title"])
    return found


def courses() -> list[Course]:
    """The built-in set, and then those that have been opened, with the latest first."""
    return [built_in(), *_kept_courses().values()]


def course_called(title: object) -> Course:
    if title in (None, built_in().title):  # That spares parsing every set that is kept.
        return built_in()
    return next((x for x in courses() if x.title == title), built_in())
