"""What Gambit's two formats share: their tokens, and the names that Gambit will accept."""

import json
import re
import unicodedata
from collections.abc import Callable
from contextlib import suppress
from fractions import Fraction
from urllib.parse import quote, unquote

from ccq_tui.engine.core.errors import InputError
from ccq_tui.engine.core.numbers import PLAIN_SIGNS, parse_number
from ccq_tui.engine.core.text import quoted

Names = list[list[str]]
NAMES = "ccq-tui names, version 1: "
_TOKEN = re.compile(r'[\s,]*+("(?:[^"\\]++|\\.)*+"|[{}"]|[^\s{}",]+|)', re.S)


class Tokens:
    def __init__(self, text: str, read_number: Callable[[str], Fraction] = parse_number) -> None:
        self._text, self._read_number = text, read_number
        self.seek(0)

    def seek(self, place: int) -> None:
        self._rest = _TOKEN.finditer(self._text, place)
        self._match = next(self._rest)
        self.next = self._match[1]

    @property
    def place(self) -> int:
        """Where in the text the next token is."""
        return self._match.start() if self.next else len(self._text)

    def take(self) -> str:
        taken, match = self.next, next(self._rest, None)
        self.next = match[1] if match else ""
        if self.next and match:
            self._match = match
        return taken

    def error(self, message: str) -> InputError:
        line = self._text.rstrip().count("\n", 0, self._match.start(1)) + 1
        return InputError(f"Line {line}: {message}.")

    def expected(self, what: str) -> InputError:
        found = quoted(self.next) if self.next else "the end of the file"
        return self.error(f"expected {what}, but found {found}")

    def expect(self, pattern: str, what: str) -> str:
        if not re.fullmatch(pattern, self.next, re.I | re.S):
            raise self.expected(what)
        return self.take()

    def whole(self, what: str) -> int:
        if not (self.next.isdecimal() and len(self.next) <= 18):
            raise self.expected(what)
        return int(self.take())

    def label(self) -> str:
        if self.next[:1] != '"' or len(self.next) < 2:
            raise self.expected("a label in quotes")
        text = self.take()[1:-1]
        return re.sub(r'\\(["\\])', r"\1", text) if "\\" in text else text

    def optional_label(self) -> str:
        return self.label() if self.next.startswith('"') else ""

    def labels(self) -> list[str]:
        self.expect("{", "'{'")
        found = []
        while self.next != "}":
            found.append(self.label())
        self.take()
        return found

    def header(self, kind: str, version: str) -> tuple[str, list[str]]:
        """Read the start of a file, and give its title and players."""
        self.expect(kind, kind)
        self.expect(version, f"format version {version}")
        self.expect("[RD]", "R or D")
        return self.label(), self.labels()

    def number(self, what: str) -> Fraction:
        if self.next in ("", "{", "}"):
            raise self.expected(what)
        try:
            value = self._read_number(self.next)
        except InputError as error:
            raise self.error(str(error)) from None
        self.take()
        return value


def braced(names: list[str]) -> str:
    return "{ " + " ".join(f'"{name}"' for name in names) + " }"


def printable(name: str) -> str:
    """A name in ASCII, with single spaces and none of the signs that Gambit cannot escape."""

    def spelled(character: str) -> str:
        greek = re.fullmatch(r"GREEK \w+ LETTER (\w+)", unicodedata.name(character, ""))
        return greek[1].lower() if greek else "" if unicodedata.combining(character) else "?"

    text = unicodedata.normalize("NFKD", name.translate(PLAIN_SIGNS))
    text = re.sub(r"[^ -~]", lambda match: spelled(match[0]), text)
    return " ".join(text.replace('"', "'").replace("\\", "/").split())


def distinct(labels: list[str]) -> list[str]:
    """Make labels unique, and unlike the numbers that Gambit gives to the later ones at first."""
    places = {str(number): number for number in range(1, len(labels) + 1)}
    if any(places.get(label, 0) > number for number, label in enumerate(labels, 1)):
        labels = [f"{label}." if label.isdigit() else label for label in labels]
    found: dict[str, None] = {}
    for number, label in enumerate(labels, 1):
        while not label or label in found:
            label = f"{label}_{number}"
        found[label] = None
    return list(found)


def hidden_names(names: Names) -> str:
    """A line for the file's comment, which keeps the names that stand-ins have replaced."""
    return NAMES + quote(json.dumps(names), safe=",[] ")


def real_names(
    comment: str, written: Names, stand_ins: Callable[[Names], Names]
) -> tuple[str, Names]:
    """The rest of a comment, and the names that it hides unless the file's were edited since."""
    rest, _, hidden = comment.partition(NAMES)
    with suppress(ValueError, TypeError, AttributeError, RecursionError):
        names: Names = json.loads(unquote(hidden))
        if stand_ins(names) == written:
            return rest, names
    return rest, written
