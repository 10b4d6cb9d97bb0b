"""Gambit's .nfg format, in its payoff and outcome forms."""

import json
import re
import unicodedata
from contextlib import suppress
from fractions import Fraction
from urllib.parse import quote, unquote

from ccq_tui.engine.errors import InputError
from ccq_tui.engine.matrix.game import MatrixGame, Pair, require_size
from ccq_tui.engine.numbers import PLAIN_SIGNS, parse_number, typed_text
from ccq_tui.engine.text import plural, quoted

MAX_OUTCOMES = 10_000
_NAMES = "ccq-tui names, version 1: "
_TOKEN = re.compile(r'"(?:\\.|[^"\\])*+"|[{}"]|[^\s{}",]+', re.S)


class _Tokens:
    def __init__(self, text: str) -> None:
        self.text, self.rest = text, _TOKEN.finditer(text)
        self.next, self.position = "", 0
        self.take()

    def take(self) -> str:
        taken, match = self.next, next(self.rest, None)
        self.next, self.position = (match[0], match.start()) if match else ("", self.position)
        return taken

    def error(self, message: str) -> InputError:
        line = self.text.count("\n", 0, self.position) + 1
        return InputError(f"Line {line}: {message}.")

    def expected(self, what: str) -> InputError:
        found = quoted(self.next) if self.next else "the end of the file"
        return self.error(f"expected {what}, but found {found}")

    def expect(self, pattern: str, what: str) -> str:
        if not re.fullmatch(pattern, self.next, re.I | re.S):
            raise self.expected(what)
        return self.take()

    def label(self) -> str:
        return re.sub(r'\\(["\\])', r"\1", self.expect(r'".*"', "a label in quotes")[1:-1])

    def labels(self) -> list[str]:
        self.expect("{", "'{'")
        found = []
        while self.next != "}":
            found.append(self.label())
        self.take()
        return found

    def payoff(self) -> Fraction:
        if self.next in ("", "{", "}"):
            raise self.expected("a payoff")
        try:
            value = parse_number(self.next)
        except InputError as error:
            raise self.error(str(error)) from None
        self.take()
        return value


def parse_nfg(text: str) -> MatrixGame:
    tokens = _Tokens(text)
    tokens.expect("NFG", "NFG")
    tokens.expect("1", "format version 1")
    tokens.expect("[RD]", "R or D")
    title, players = tokens.label(), tokens.labels()
    if len(players) != 2:
        raise InputError(f"This game has {plural(len(players), 'player')}; only two are supported.")
    tokens.expect("{", "'{'")
    rows = columns = None
    if tokens.next == "{":
        rows, columns = tokens.labels(), tokens.labels()
        height, width = len(rows), len(columns)
    else:
        height, width = (int(tokens.expect(r"\d{1,18}", "a number of strategies")) for _ in players)
    tokens.expect("}", "'}' after the two players' strategies")
    require_size(height, width)
    comment = tokens.label() if tokens.next.startswith('"') else ""
    if rows and columns:
        (title,), players, rows, columns = _real_names(comment, [[title], players, rows, columns])
    if tokens.next == "{":
        cells = _outcome_form(tokens, height * width)
    else:
        cells = [(tokens.payoff(), tokens.payoff()) for _ in range(height * width)]
    if tokens.next:
        raise tokens.expected(f"the end of a {height}x{width} game")
    # Player 1's strategy varies fastest.
    a, b = (
        [[cell[player] for cell in cells[i::height]] for i in range(height)] for player in (0, 1)
    )
    return MatrixGame.of(a, b, rows=rows, columns=columns, players=players, title=title)


def _outcome_form(tokens: _Tokens, count: int) -> list[Pair]:
    outcomes = [(Fraction(), Fraction())]
    tokens.take()
    while tokens.next != "}":
        if len(outcomes) > MAX_OUTCOMES:
            raise tokens.error(f"there are more than {MAX_OUTCOMES:,} outcomes")
        tokens.expect("{", "an outcome")
        tokens.label()
        outcomes.append((tokens.payoff(), tokens.payoff()))
        tokens.expect("}", "'}' after an outcome's two payoffs")
    tokens.take()
    cells = []
    for _ in range(count):
        if not re.fullmatch(r"\d{1,9}", tokens.next) or int(tokens.next) >= len(outcomes):
            raise tokens.expected(f"an outcome number from 0 to {len(outcomes) - 1}")
        cells.append(outcomes[int(tokens.take())])
    return cells


def write_nfg(game: MatrixGame) -> str:
    """A name that Gambit would refuse gets a stand-in, and the comment holds the real ones."""
    names = [[game.title], list(game.players), *map(list, game.labels)]
    title, *groups = written = _stand_ins(names)
    players, ours, theirs = ("{ " + " ".join(f'"{x}"' for x in group) + " }" for group in groups)
    rows, columns = game.shape
    lines = [
        f'NFG 1 R "{title[0]}" {players}',
        f"{{ {ours} {theirs} }}",
        *([] if written == names else [f'"{_NAMES}{quote(json.dumps(names), safe=",[] ")}"']),
        "",
        *(
            "  ".join(" ".join(map(typed_text, game.cell(i, j))) for i in range(rows))
            for j in range(columns)
        ),
    ]
    return "\n".join(lines) + "\n"


def _stand_ins(names: list[list[str]]) -> list[list[str]]:
    """For the title, the players, the rows and the columns."""
    title, *groups = ([_printable(name) for name in group] for group in names)
    return [title, *map(_distinct, groups)]


def _printable(name: str) -> str:
    """In ASCII with single spaces, and without the signs that Gambit cannot escape."""

    def spelled(character: str) -> str:
        greek = re.fullmatch(r"GREEK \w+ LETTER (\w+)", unicodedata.name(character, ""))
        return greek[1].lower() if greek else "" if unicodedata.combining(character) else "?"

    text = unicodedata.normalize("NFKD", name.translate(PLAIN_SIGNS))
    text = re.sub(r"[^ -~]", lambda match: spelled(match[0]), text)
    return " ".join(text.replace('"', "'").replace("\\", "/").split())


def _distinct(labels: list[str]) -> list[str]:
    """Gambit starts with the labels 1 to n and replaces them in turn, so each must be free."""
    numbers = [str(number) for number in range(1, len(labels) + 1)]
    if any(label in numbers[index + 1 :] for index, label in enumerate(labels)):
        labels = [f"{label}." if label.isdigit() else label for label in labels]
    found: list[str] = []
    for number, label in zip(numbers, labels):
        while not label or label in found:
            label = f"{label}_{number}"
        found.append(label)
    return found


def _real_names(comment: str, written: list[list[str]]) -> list[list[str]]:
    """Those in our own comment, unless the file's names have been edited since."""
    with suppress(ValueError, TypeError, AttributeError, RecursionError):
        names: list[list[str]] = json.loads(unquote(comment.removeprefix(_NAMES)))
        if comment.startswith(_NAMES) and _stand_ins(names) == written:
            return names
    return written
