"""Reading a table from text or a workbook.

A parser for each syntax gives a grid of strings, which is interpreted.
"""

import re
from dataclasses import replace
from itertools import groupby, islice

import numpy as np

from ccq_tui.engine.catalogue.layouts import grid
from ccq_tui.engine.catalogue.layouts.grid import Grid, GridRow
from ccq_tui.engine.catalogue.layouts.outcomes import HEADER, WIDEST
from ccq_tui.engine.catalogue.layouts.payoffs import forget_cells
from ccq_tui.engine.catalogue.layouts.table import attempt, interpret, interpret_many
from ccq_tui.engine.catalogue.sheet import Sheet, SheetGame, names_in
from ccq_tui.engine.catalogue.tables import latex, literals
from ccq_tui.engine.catalogue.tables.delimited import is_markdown, parse_delimited, parse_markdown
from ccq_tui.engine.catalogue.tables.nfg import parse_nfg
from ccq_tui.engine.catalogue.tables.reading import AS_IT_STANDS, Reading
from ccq_tui.engine.catalogue.tables.rules import MARK, rule_sheet, with_hidden_formulas
from ccq_tui.engine.catalogue.tables.symbolic import read_symbolic, refuse_exponents, values_in
from ccq_tui.engine.catalogue.tables.workbook import is_workbook, parse_workbook
from ccq_tui.engine.core.errors import InputError
from ccq_tui.engine.core.text import decoded, quoted
from ccq_tui.engine.many.game import ManyTable
from ccq_tui.engine.table.formulas.parametric import UnknownNames
from ccq_tui.engine.table.game import MatrixGame
from ccq_tui.engine.table.labels import symmetric_order

type AnyTable = MatrixGame | ManyTable
MAX_BYTES, MAX_LINE = 32_000_000, 250_000
_MAX_SYMBOLIC = 300_000  # characters
_RANGE = re.compile(
    r"(?:^|;) *(\w+(?: ?(?:,|,? and) ?\w+){0,24}) *(?:\bin\b|\bfrom\b|∈|=)"
    r"[^\n;|]*?(?:\.\.|…|\{|\d to |(?:(?<=in )|(?<=∈ )|(?<=in))\[|(?<=in )\(-?\d+,)",
    re.M | re.I,
)
_ONE_CHOICE = re.compile(
    r"\( ?others? ?\)|^players ?:[^,\n]*$|^\w+ in \[[^,]+,[^,]+\]$", re.M | re.I
)
_HIDDEN = re.compile(rf'^\W*{MARK}([^"\n]*?)(?:".*| -->)?$', re.M)
_TRIPLE = re.compile(r"\((?: ?[-+]?[\d./]++ ?,){2} ?[-+]?[\d./]++ ?\)")
_BARE_TRIPLE = re.compile(r"(?<!\S)(?:-?\d+,){2}-?\d+(?= +(?:-?\d+,){2}-?\d+(?!\S))")
_NO_TRIPLES = re.compile(r"\([^(),]+,[^(),]+\)|[\[(]\s*\(|^[\t,; ]+\(", re.M)  # but rows or labels
_WORD = re.compile(r'\([^\s,;()]*\)|[^\s,;:"()]+')
_SEPARATORS = str.maketrans(",;|", "   ")
_NOISE = re.compile(r"\s*(```.*|sep=.?|(?:[-=_+]{3,}+\s*+)++)")  # fences, Excel's hint and rules


def parse_game(content: str | bytes, reading: Reading = AS_IT_STANDS) -> SheetGame:
    """Read Gambit's .nfg, a workbook, a rule or any kind of table. The content says which it is."""
    if len(content) > MAX_BYTES:
        raise InputError(f"The input is past the limit of {MAX_BYTES:,} bytes.")
    if isinstance(content, bytes) and is_workbook(content):
        game = read_source(book := parse_workbook(content), reading)
        notes = (f"the hidden sheet {quoted(name)}" for name in book.hidden_sheets)
        return replace(game, skipped=(*game.skipped, *notes))
    text = decoded(content) if isinstance(content, bytes) else content
    text = re.sub(r"\r\n?", "\n", text.removeprefix("\ufeff"))
    if not re.match(r"\s*[NE]FG\s+\d", text, re.I) and is_rule(text):
        return _from_rule(text, reading)
    return read_source(text, reading)


def _from_rule(text: str, reading: Reading) -> SheetGame:
    game = rule_sheet(text, reading.zero_sum).with_values(reading.parameters).game()
    return checked(game, reading)


def read_source(source: str | Grid, reading: Reading) -> AnyTable:
    try:
        return _as_asked(source, reading)
    finally:
        forget_cells()


def _as_asked(source: str | Grid, reading: Reading) -> AnyTable:
    if not reading.symmetric:
        return checked(_game(source, reading, reading.zero_sum), reading)
    game = attempt(lambda: _game(source, reading, False))
    if isinstance(game, MatrixGame) and game.shape[0] == game.shape[1]:
        return checked(game if game.sheet or game.symmetric else _in_order_of_rows(game), reading)
    try:
        game = _game(source, reading, True)
    except UnknownNames as error:
        sheet = error.sheet.symmetric() if error.sheet.cells else error.sheet
        raise UnknownNames(sheet, sheet.first_use) if sheet.unknown else error from None
    except InputError:
        return checked(_game(source, reading, False), reading)
    return checked(mirrored(game) if isinstance(game, MatrixGame) else game, reading)


def mirrored(game: MatrixGame) -> MatrixGame:
    """The symmetric game in which both have the row player's payoffs."""
    if game.sheet and game.sheet.cells:
        return replace(Sheet.of(game).symmetric().table(), skipped=game.skipped)
    a = (game := _in_order_of_rows(game)).payoffs[0]
    return replace(game, payoffs=(a, tuple(zip(*a))), sheet=None)


def _in_order_of_rows(game: MatrixGame) -> MatrixGame:
    order, (rows, columns) = symmetric_order(*game.labels), game.labels
    a, b = (tuple(tuple(line[j] for j in order) for line in x) for x in game.payoffs)
    return replace(game, payoffs=(a, b), labels=(rows, tuple(columns[j] for j in order)))


def checked[T: SheetGame](game: T, reading: Reading) -> T:
    """The game, if it is zero-sum or symmetric wherever the reading says so."""
    if not isinstance(game, MatrixGame):
        if reading.symmetric or (reading.zero_sum and len(game.players) != 2):
            raise InputError(f"Only a table of two is read from one matrix. This is a {game.KIND}.")
        return game
    if reading.zero_sum and (totals := game.integers[0] + game.integers[1]).any():
        i, j = np.argwhere(totals)[0] + 1
        raise InputError(f"This game is not zero-sum: row {i}, column {j} does not add up to zero.")
    if reading.symmetric and not game.symmetric:
        fix = "Give one matrix, of the row player's payoffs."
        raise InputError(f"This game is not symmetric. {fix}")
    return game


def is_rule(text: str) -> bool:
    uncommented = re.sub(r"^\W*[#%<].*", "", text, flags=re.M) if len(text) < 100_000 else ""
    ranges = _RANGE.findall(uncommented)
    one_line = ";" in text and "\n" not in text.strip()
    alone = len(ranges) == 1 and bool(one_line or _ONE_CHOICE.search(uncommented))
    return alone or len(ranges) > 1 or any(re.search(r",| and ", names) for names in ranges)


def _game(source: str | Grid, reading: Reading, lone: bool) -> AnyTable:
    """With `lone`, one matrix is the row player's, and the other gets its negatives."""
    if isinstance(source, Grid):
        return _table(source, reading, lone)
    if re.match(r"\s*EFG\s+2\b", source):
        raise InputError("This is a game tree (.efg). Open it in Trees, where e gives its table.")
    hidden = _HIDDEN.search(source) if "ccq-tui" in source else None
    if re.match(r"\s*NFG\s+\d", source, re.I):
        game = parse_nfg(source)
    else:
        game = _table(_HIDDEN.sub("", source) if hidden else source, reading, lone)
    return with_hidden_formulas(game, hidden[1]) if hidden else game


def _table(source: str | Grid, reading: Reading, lone: bool) -> AnyTable:
    """Formulas are looked for if some parameter has a value, or if the numbers make no table."""
    text = source if isinstance(source, str) else "\n".join(row.text for row in source.rows)
    cells = attempt(lambda: grid_of(source, lone))
    if isinstance(cells, Grid) and (many := interpret_many(cells, lone)):
        return many
    numbers = attempt(lambda: interpret(cells, lone)) if isinstance(cells, Grid) else cells
    if source is text and isinstance(numbers, InputError) and (many := _by_words(text, numbers)):
        return many
    triples = (_TRIPLE.findall(text) or _BARE_TRIPLE.findall(text)) if source is text else []
    if len(triples) > 1 and not _NO_TRIPLES.search(text):
        raise InputError(
            f"{quoted(triples[0])} is for three players. Give a line for each outcome, with the "
            f"three moves and then the three payoffs, under {HEADER}."
        )
    sound = isinstance(numbers, MatrixGame) and not (lone and _lost_cells(numbers, reading))
    if len(text) <= _MAX_SYMBOLIC and (not sound or reading.parameters or "=" in text):
        singles = not sound or bool(reading.parameters)
        values = values_in(text, reading.parameters)
        refuse_exponents(text, values)
        try:
            numbers = read_symbolic(source, values, lone, singles, grid_of) or numbers
        except InputError as error:
            if isinstance(error, UnknownNames) and not sound:
                refuse_exponents(text, error.sheet.unknown)
            if not sound or reading.parameters:
                raise _likelier(error, numbers) from None
    if isinstance(numbers, InputError):
        raise numbers
    return numbers


def _by_words(text: str, failure: InputError) -> ManyTable | None:
    """Typed outcomes of many players can pass for long labels, so each word is tried as a cell."""
    if len(text) > _MAX_SYMBOLIC:
        return None
    rows = [GridRow(place, _WORD.findall(line)) for place, line in _lines(text)]
    found = attempt(lambda: interpret_many(Grid(rows), False))
    if isinstance(found, InputError) and isinstance(failure, grid.LoneMatrixError):
        raise found
    return None if isinstance(found, InputError) else found


def _lost_cells(game: MatrixGame, reading: Reading) -> bool:
    """Whether formulas in one matrix seem to have been taken for its labels or its title."""
    words = " ".join([game.title, *game.labels[0], *game.labels[1]])
    arithmetic = re.search(r"(?<![^\W\d])[^\W\d]\)?[-+*/^]|[-+*/^(][^\W\d]\b", words)
    lopsided = reading.symmetric and game.shape[0] != game.shape[1]
    return game.size == 1 or bool(1 in game.shape and arithmetic) or lopsided


def _likelier(error: InputError, numbers: MatrixGame | InputError) -> InputError:
    """A stray letter among numbers is more likely a slip than a parameter."""
    if isinstance(error, UnknownNames) and re.search(r", cell \d+: ", str(numbers)):
        named = [any(map(names_in, pair)) for line in error.sheet.cells for pair in line]
        if 2 * sum(named) <= len(named):
            return UnknownNames(error.sheet, f"{numbers} As a parameter, ")
    return error


def grid_of(text: str | Grid, zero_sum: bool) -> Grid:
    if isinstance(text, Grid):
        return text
    if "|" in text:  # The bars of an absolute value in a pair divide no cells.
        text = re.sub(r"(?<![^\s;(])\|-?([\d./]+)\|(?=,)|(?<=\d,)\|-?([\d./]+)\|", r"\1\2", text)
    lines = _lines(text)
    if not re.search(r"[\\|│┃║\[({]", text):  # Each other syntax has one of these signs.
        return parse_delimited(lines, zero_sum)
    if latex.is_latex(text):
        return latex.parse_latex(text)
    if is_markdown(lines):
        return parse_markdown(lines)
    return literals.parse_literals(lines) or parse_delimited(lines, zero_sum)


def _lines(text: str) -> list[grid.Line]:
    def is_filled(line: tuple[int, str]) -> bool:
        return bool(line[1].strip(' \t,;"'))

    lines = list(enumerate(text.split("\n"), 1))
    filled = list(filter(is_filled, lines))
    grid.require_small(len(filled), len(text.translate(_SEPARATORS).split()))
    if len(filled) > grid.MAX_ROWS:  # Only outcomes may be so many.
        fields = len(re.findall(r"[,;\t|&]", filled[len(filled) // 2][1]))
        grid.require_rows(0 if 2 <= fields <= WIDEST else len(filled))
    for number, line in filled:
        if len(line) > MAX_LINE:
            raise InputError(f"Line {number} is past the limit of {MAX_LINE:,} characters.")
    # Spreadsheets can save thousands of empty rows, and three say as much as many.
    return [
        (f"Line {number}", line if kept else line[:100])
        for kept, run in groupby(lines, is_filled)
        for number, line in islice(run, None if kept else 3)
        if not _NOISE.fullmatch(line)
    ]
