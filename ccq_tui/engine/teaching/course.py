"""A set of challenges, read from a TOML file. Listing one imports nothing heavy."""

import os
import re
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from ccq_tui.engine.core.cancel import checkpoint
from ccq_tui.engine.core.errors import InputError
from ccq_tui.engine.core.files import read_file, require_path
from ccq_tui.engine.core.tabular import Record, Tabular
from ccq_tui.engine.core.text import decoded, quoted, visible
from ccq_tui.engine.teaching.goal import Goal, Judgement
from ccq_tui.engine.teaching.terms import Terms, place_of
lazy from ccq_tui.engine.teaching.kinds import make_goal

VERSION, STARS = 1, 3
MAX_BYTES, MAX_CHALLENGES = 1_000_000, 500
KEYS = "title chapter story question choices answer task idea lesson game goal"
_HINTS = {
    "^Cannot overwrite": "Is a [[challenge]] line missing, or a key given twice?",
    r"=\s*\[?\s*[“‘]": 'Use straight quotation marks (").',
    "^Invalid value": "Text goes in quotation marks.",
}
# Comments and literal strings are matched only to pass over them.
_STRINGS = re.compile(
    r"#.*|'''[\s\S]*?'''|'.*?'"
    r'|(?P<game>\bgame *= *(?!"""))?(?P<text>"""(?:\\[\s\S]|[^\\])*?"""|"(?:\\.|[^\\"\n])*+")',
    re.I,
)
_ESCAPES = re.compile(r'\\(?:[\\"]|u[\da-fA-F]{4}|U[\da-fA-F]{8}|[ \t]*\n|r(?=\\n))|(\\.[a-zA-Z]*)')
# LaTeX that TOML would take for a line break or a tab, and some letters.
_COMMANDS = re.compile(
    r"\\(n(e|eq|eg|u|abla|otin|[lg]eq|less|gtr|mid|exists|[ew]arrow|ewline|oindent|icefrac)"
    r"|t(imes|heta|au|frac|ilde|ext[a-z]*))"
)


@dataclass(frozen=True, eq=False)
class Challenge:
    """`answer` is the place of the right prediction among the `choices`."""

    title: str
    chapter: str
    story: str
    question: str
    choices: tuple[str, ...]
    answer: int
    task: str
    idea: str
    lesson: str
    terms: Terms = field(repr=False)

    @classmethod
    def read(cls, terms: Terms, chapter: str) -> Challenge:
        """Each text's length is limited to what fits in an 80x24 terminal."""
        title, choices = terms.text("title", 32), terms.texts("choices", 70)
        if not 2 <= len({choice.casefold() for choice in choices}) == len(choices) <= 4:
            raise InputError("Give two to four choices, all different.")
        return cls(
            title=title,
            chapter=terms.text("chapter", 32, chapter),
            story=terms.text("story", 225, ""),
            question=terms.text("question", 150),
            choices=choices,
            answer=place_of(terms.text("answer"), choices, "answer"),
            task=terms.text("task", 100, ""),
            idea=terms.text("idea", 50, ""),
            lesson=terms.text("lesson", 450, ""),
            terms=terms,
        )

    @cached_property
    def goal(self) -> Goal:
        return make_goal(self.terms, KEYS.split())

    def resembles(self, other: Challenge) -> bool:
        """Whether one could be the other, corrected: two of its title, question and game remain."""
        parts = ((x.title, x.question, x.terms.raw("game", "").split()) for x in (self, other))
        return sum(ours == theirs for ours, theirs in zip(*parts)) >= 2

    def stars(self, verdict: Judgement, prediction: int) -> int:
        """A win earns one star, with one more for no mistakes and one for a right prediction."""
        return 1 + verdict.flawless + (prediction == self.answer) if verdict.won else 0


@dataclass(frozen=True, eq=False)
class Course(Tabular):
    """A set of challenges. Results are stored under its title and the challenge's."""

    title: str
    challenges: tuple[Challenge, ...] = field(repr=False)
    text: str = field(repr=False)

    @classmethod
    def parse(cls, text: str, title: str = "Challenges") -> Course:
        """Read the TOML. The games and goals are left for `checked`."""
        try:
            content = tomllib.loads("\n".join(text.splitlines()).replace("\u00a0", " "))
        except (tomllib.TOMLDecodeError, RecursionError, ValueError) as error:
            hints = (hint for sign, hint in _HINTS.items() if re.search(sign, f"{error} {text}"))
            said = f"This cannot be read as TOML: {str(error)[:200]}. {next(hints, '')}"
            raise InputError(said.strip()) from None
        keys = [key for key in content if key.lower().rstrip("s") == "challenge"]
        listed = [content.pop(key) for key in keys]
        if (top := Terms(content)).whole("version", VERSION, 1, 10**6) > VERSION:
            raise InputError("This set is for a newer ccq-tui.")
        if len(listed) != 1 or not isinstance(listed[0], list) or not listed[0]:
            raise InputError("Start each challenge with a line that says [[challenge]].")
        if len(listed[0]) > MAX_CHALLENGES:
            raise InputError(f"A set holds up to {MAX_CHALLENGES} challenges.")
        top.allow_only(["version", "title"])
        found: dict[str, Challenge] = {}
        chapter = title = top.text("title", 60, "") or visible(title)[:60]
        for number, given in enumerate(listed[0], 1):
            try:
                terms = Terms(given if isinstance(given, dict) else {})
                challenge = Challenge.read(terms, chapter[:32])
                if found.setdefault(challenge.title.casefold(), challenge) is not challenge:
                    raise InputError(f"Another is called {quoted(challenge.title)} too.")
            except InputError as error:
                raise InputError(f"Challenge {number}: {error}") from None
            chapter = challenge.chapter
        return cls(title, tuple(found.values()), text)

    def checked(self) -> Course:
        """Refuse it unless every goal can be set up, and can be reached."""
        for number, challenge in enumerate(self.challenges, 1):
            checkpoint()
            try:
                _ = challenge.goal
            except InputError as error:
                title = quoted(challenge.title)
                raise InputError(f"Challenge {number}, {title}: {error}") from None
        return self

    def records(self) -> Iterator[Record]:
        for x in self.challenges:
            about = {"chapter": x.chapter, "title": x.title, "idea": x.idea}
            yield about | {"answer": x.choices[x.answer], "aim": x.goal.aim, "par": x.goal.par}

    def to_json(self) -> dict[str, Any]:
        """What `challenges --json` prints."""
        return {"title": self.title, "challenges": list(self.records())}


def _refuse_lone_backslashes(source: str) -> None:
    """Refuse a backslash that TOML would misread, such as LaTeX's. A game may hold tabs."""
    for string in _STRINGS.finditer(source):
        meant = r"\\[nt].*" if string["game"] else r"\\n(?!ot$).*|\\t(?![a-z]).*"
        for found in _ESCAPES.finditer(string["text"] or ""):
            if found[1] and (_COMMANDS.fullmatch(found[1]) or not re.fullmatch(meant, found[1])):
                line = source.count("\n", 0, string.start("text") + found.start()) + 1
                raise InputError(
                    f"Line {line}: TOML would not keep {quoted(found[1])} as it is written. Write "
                    "the backslash twice, or put the whole text in single quotation marks."
                )


@cache
def built_in() -> Course:
    return Course.parse(Path(__file__).with_name("course.toml").read_text("utf-8"))


def read_course(file: Path) -> Course:
    if len(content := read_file(file, MAX_BYTES)) > MAX_BYTES:
        raise InputError(f"A set of challenges has up to {MAX_BYTES:,} bytes.")
    _refuse_lone_backslashes("\n".join((text := decoded(content)).splitlines()))
    return Course.parse(text, file.stem)


def challenges(path: str | os.PathLike[str] | None = None) -> Course:
    """The built-in set, or the one in a file, checked."""
    if path is None:
        return built_in()
    course = read_course(require_path(path))
    if course.title.casefold() == built_in().title.casefold():
        if course.text.split() == built_in().text.split():
            return built_in()
        raise InputError("Give the set a title of its own, so that its results are kept apart.")
    return course.checked()
