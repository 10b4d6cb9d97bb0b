"""Gambit's .nfg format, in its payoff and outcome forms."""

import re
from fractions import Fraction

from ccq_tui.engine.errors import InputError
from ccq_tui.engine.matrix.game import MatrixGame, Pair, require_size
from ccq_tui.engine.numbers import parse_number, typed_text
from ccq_tui.engine.text import plural, quoted

MAX_OUTCOMES = 10_000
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
    if tokens.next.startswith('"'):
        tokens.label()  # the comment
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
    def label(text: str) -> str:
        return '"' + re.sub(r'(["\\])', r"\\\1", text) + '"'

    def group(labels: tuple[str, ...]) -> str:
        return "{ " + " ".join(map(label, labels)) + " }"

    rows, columns = game.shape
    lines = [
        f"NFG 1 R {label(game.title)} {group(game.players)}",
        f"{{ {group(game.labels[0])} {group(game.labels[1])} }}",
        "",
        *(
            "  ".join(" ".join(map(typed_text, game.cell(i, j))) for i in range(rows))
            for j in range(columns)
        ),
    ]
    return "\n".join(lines) + "\n"
