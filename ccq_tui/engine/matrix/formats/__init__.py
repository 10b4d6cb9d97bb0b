"""Reading games. A parser for each syntax gives a grid of strings, and `table.py` interprets it."""

import re
from itertools import groupby, islice

from ccq_tui.engine.errors import InputError
from ccq_tui.engine.matrix.formats.delimited import parse_delimited
from ccq_tui.engine.matrix.formats.grid import Grid, Line, require_small
from ccq_tui.engine.matrix.formats.table import interpret
from ccq_tui.engine.matrix.formats.workbook import is_workbook, parse_workbook
from ccq_tui.engine.matrix.game import MatrixGame
from ccq_tui.engine.text import decoded, quoted

MAX_BYTES, MAX_LINE = 1_000_000, 250_000
_NOISE = re.compile(r"\s*(```.*|sep=.?|(?:[-=_+]{3,}+\s*+)++)")  # fences, Excel's hint and rules


def parse_game(content: str | bytes, zero_sum: bool = False) -> MatrixGame:
    """Read Gambit's .nfg, a workbook, or any kind of table. The content says which it is."""
    if len(content) > MAX_BYTES:
        raise InputError(f"The input is past the limit of {MAX_BYTES:,} bytes.")
    if isinstance(content, bytes) and is_workbook(content):
        return checked(interpret(parse_workbook(content), zero_sum), zero_sum)
    text = decoded(content) if isinstance(content, bytes) else content
    text = re.sub(r"\r\n?", "\n", text.removeprefix("\ufeff"))
    if re.match(r"\s*EFG\s+2\b", text):
        raise InputError("This is a game tree (.efg). Open it in Trees, where e gives its table.")
    if re.match(r"\s*NFG\s+\d", text, re.I):
        from ccq_tui.engine.matrix.formats.nfg import parse_nfg

        return checked(parse_nfg(text), zero_sum)
    return checked(interpret(_grid(text, zero_sum), zero_sum), zero_sum)


def checked(game: MatrixGame, zero_sum: bool) -> MatrixGame:
    for i, j in game.cells():
        if zero_sum and sum(game.cell(i, j)) != 0:
            raise InputError(
                f"This game is not zero-sum: row {i + 1}, column {j + 1} does not add up to zero."
            )
    return game


def _grid(text: str, zero_sum: bool) -> Grid:
    lines = _lines(text)
    triples = re.findall(r"\((?: ?[-+]?[\d./]++ ?,){2} ?[-+]?[\d./]++ ?\)", text)
    triples = triples or re.findall(
        r"(?<!\S)(?:-?\d+,){2}-?\d+(?= +(?:-?\d+,){2}-?\d+(?!\S))", text
    )
    if len(triples) > 1 and not re.search(
        r"\([^(),]+,[^(),]+\)|[\[(]\s*\(|^[\t,; ]+\(", text, re.M
    ):
        raise InputError(f"{quoted(triples[0])} is for three players; only two are supported.")
    if not re.search(r"[\\|│┃║\[({]", text):  # The other parsers take a while to load.
        return parse_delimited(lines, zero_sum)
    from ccq_tui.engine.matrix.formats import latex, literals, markdown

    if latex.is_latex(text):
        return latex.parse_latex(text)
    if markdown.is_markdown(lines):
        return markdown.parse_markdown(lines)
    return literals.parse_literals(lines) or parse_delimited(lines, zero_sum)


def _lines(text: str) -> list[Line]:
    def is_filled(line: tuple[int, str]) -> bool:
        return bool(line[1].strip(' \t,;"'))

    lines = list(enumerate(text.split("\n"), 1))
    require_small(sum(map(is_filled, lines)), len(re.findall(r"[^\s,;|]+", text)))
    for number, line in filter(is_filled, lines):
        if len(line) > MAX_LINE:
            raise InputError(f"Line {number} is past the limit of {MAX_LINE:,} characters.")
    # Spreadsheets can save thousands of empty rows, and three say as much as many.
    return [
        (f"Line {number}", line if filled else line[:100])
        for filled, run in groupby(lines, is_filled)
        for number, line in islice(run, None if filled else 3)
        if not _NOISE.fullmatch(line)
    ]
