"""Tables with formulas in their cells.

Each formula is swapped for a number that stands in for it. The usual reader then finds the table,
in any of its syntaxes, and the formulas are swapped back.
"""

import re
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction

from ccq_tui.engine.catalogue.layouts.grid import Grid, GridRow, LoneMatrixError
from ccq_tui.engine.catalogue.layouts.payoffs import is_number, is_pair
from ccq_tui.engine.catalogue.layouts.table import interpret
from ccq_tui.engine.catalogue.sheet import Sheet, cell_texts, names_in
from ccq_tui.engine.catalogue.tables.delimited import is_markdown
from ccq_tui.engine.catalogue.tables.latex import GREEK_NAMES, is_latex, mixed_numbers
from ccq_tui.engine.core.errors import InputError, located
from ccq_tui.engine.core.numbers import VULGAR, typed_text
from ccq_tui.engine.core.text import quoted
from ccq_tui.engine.table.formulas import syntax
from ccq_tui.engine.table.game import MatrixGame

_FIRST = 9_081_726_354_000_000
_MIXED = rf"(?:\d+ ?)?(?:{VULGAR})|\d+[ \u00a0]\d+/\d+"
_VALUE = rf"[-−]?(?:{_MIXED}|(?:\d+(?:[.,]\d+)?|\.\d+)(?:e-?\d+)?(?: ?/ ?\d+)?)"
_ABSOLUTE = re.compile(r"(?<![^\W\d])\|(?=[^|]*[^\W\d])([^\s|,;][^|,;\n]*+)(?<! )\|(?!\w)")
_SETTING = rf"({syntax.NAME}) ?= ?({_VALUE}(?: ?\\?%)?)"
_SETTINGS = re.compile(
    rf"""(?:^|(?<=;))[ \t#%"'$*]*+(?:(?:where|with|let|parameters):? [ $]*)?"""
    rf"""(?:{_SETTING}(?:[ \t,;."$*]|and )*+)+$""",
    re.I | re.M,
)
_SHORT_NAME = re.compile(rf"([^\W\d_]|{GREEK_NAMES.replace(' ', '|')})(\d*|_\w+)")
_WORDS_APART = re.compile(
    r"(?<!\bif)(?<!\belse)(?<!\band)(?<!\bor)(?<!\bnot)(?<=[\w)]) +(?!(?:if|else|and|or)\b)[\w(]"
)


def read_symbolic(
    source: str | Grid,
    values: Mapping[str, object],
    lone: bool,
    singles: bool,
    grid_of: Callable[[str, bool], Grid],
) -> MatrixGame | None:
    """None if there is no formula in it.

    Matrices of formulas are looked for only with `singles`, as labels can look like them.
    """
    failure = None
    for alone in (lone, not lone) if singles else (False,):
        stand_ins = _StandIns(values, alone)
        try:
            grid = _masked(source, stand_ins, lambda text: grid_of(text, lone))
            if stand_ins.ambiguity:
                raise InputError(f"In the table, {stand_ins.ambiguity}.")
            if not stand_ins.formulas:
                continue
            sheet = stand_ins.sheet(game := interpret(grid, lone))
        except InputError as error:
            kept = isinstance(error, LoneMatrixError)
            evident = stand_ins.are_evident and (kept or lone or not alone)
            if (evident or stand_ins.ambiguity) and not failure:
                failure = error if kept else InputError(stand_ins.restored(str(error)))
            continue
        # With no name anywhere, a lone 3-1 is more likely a damaged pair than a sum.
        if sheet.names or (sheet.has_formulas and not alone):
            used = {name: value for name, value in values.items() if name in sheet.names}
            skipped = tuple(map(stand_ins.restored, game.skipped))
            return replace(sheet.with_values(used).table(), skipped=skipped)
    if failure:
        raise failure
    return None


def values_in(text: str, given: Mapping[str, object]) -> dict[str, object]:
    """The parameters' values: those given, and those in lines such as `V = 2, C = 4`."""
    settings = (found[0] for found in _SETTINGS.finditer(text))
    return {name: x for line in settings for name, x in re.findall(_SETTING, line)} | dict(given)


def refuse_exponents(text: str, names: Collection[str]) -> None:
    with located("In the table,"):
        syntax.refuse_exponents(_SETTINGS.sub("", text), names)


def _masked(source: str | Grid, stand_ins: _StandIns, grid_of: Callable[[str], Grid]) -> Grid:
    if isinstance(source, Grid):
        rows = [row for row in source.rows if not _SETTINGS.fullmatch(row.text)]
        return stand_ins.in_grid(source._replace(rows=rows))
    text = _SETTINGS.sub("", source).rstrip("; \n")
    if "|" not in (unbarred := _ABSOLUTE.sub(r"abs(\1)", text)):  # No bar divides cells.
        text = unbarred
    if is_latex(text) or is_markdown([("", line) for line in text.split("\n")]):
        return stand_ins.in_grid(grid_of(_from_latex(text)))
    return grid_of(stand_ins.in_text(text))


class _StandIns:
    """With `singles`, a formula on its own is a payoff, and otherwise only a pair of them."""

    def __init__(self, known: Collection[str], singles: bool) -> None:
        self._known, self._singles = known, singles
        self.formulas: dict[str, int] = {}
        self.ambiguity = ""
        self._originals: dict[str, str] = {}

    @property
    def are_evident(self) -> bool:
        """Whether the formulas found are too many and too evident to be labels or slips."""
        named = filter(names_in, self.formulas)
        return sum(x in self._known or bool(re.search(r"[*/+^(]|-\w\b", x)) for x in named) > 1

    def in_text(self, text: str) -> str:
        """Longer names count too, in a line that has an evident pair."""
        lines = ((line, self._line(line, False)) for line in text.split("\n"))
        return "\n".join(
            self._line(line, True) if re.search(r"\d, ?-?\d", x) else x for line, x in lines
        )

    def in_grid(self, grid: Grid) -> Grid:
        def row(cells: list[str]) -> list[str]:
            sure = any(is_pair(self._cell(cell, False)) for cell in cells)
            return [self._cell(cell, sure) for cell in cells]

        return grid._replace(rows=[GridRow(x.place, row(x.cells)) for x in grid.rows])

    def restored(self, text: str) -> str:
        for stand_in, original in self._originals.items():
            text = text.replace(stand_in, original)
        return text

    def sheet(self, game: MatrixGame) -> Sheet:
        texts = {Fraction(number): formula for formula, number in self.formulas.items()}
        texts |= {-n: f"-{x}" if x.isidentifier() else f"-({x})" for n, x in texts.items()}
        cells = cell_texts(*game.payoffs, lambda x: texts.get(x) or typed_text(x))
        rows, columns = (tuple(map(self.restored, side)) for side in game.labels)
        return Sheet(cells, (rows, columns), game.players, self.restored(game.title))

    def _line(self, line: str, sure: bool) -> str:
        return re.sub(r'[^\t|;"]+', lambda field: self._field(field[0], sure), line)

    def _field(self, text: str, sure: bool) -> str:
        if (whole := self._cell(text, sure)) != text:
            return whole
        tight = re.sub(r"(?<=\S) ([-+*/^]) (?=\S)|(,) (?=\S)", r"\1\2", text)
        words = []
        for word in syntax.split_outside_brackets(tight, " "):
            if (swapped := self._cell(word, sure)) == word:
                parts = syntax.split_outside_brackets(word, ",")
                swapped = ",".join(self._cell(part, sure) for part in parts)
            words.append(swapped)
        return text if " ".join(words) == tight else " ".join(words)

    def _cell(self, text: str, sure: bool) -> str:
        parts = syntax.split_formulas(text)
        if len(parts) != (1 if self._singles else 2) or all(map(is_number, parts)):
            return text
        sure = sure or any(re.search(r"(?<![\w.])\d|[*/+(]", part) for part in parts)
        if not all(is_number(x) or self._is_formula(x, sure) for x in parts):
            return text
        numbers = [x if is_number(x) else self._number_for(x) for x in parts]
        stand_in = numbers[0] if self._singles else f"({numbers[0]}, {numbers[1]})"
        self._originals[stand_in] = text.strip()
        return text.replace(text.strip(), stand_in)

    def _number_for(self, formula: str) -> str:
        return str(self.formulas.setdefault(formula, _FIRST + len(self.formulas)))

    def _is_formula(self, text: str, sure: bool) -> bool:
        if self._singles and self._known and text.isidentifier():
            return text in self._known  # Any other is a label.
        if re.fullmatch(r"\([-\d.]+\)", text):
            return False  # An accountant would mean a loss.
        if re.search(r"\S +[-+]\S", text):
            return False  # In `b -c`, the sign starts another cell.
        if re.fullmatch(r"[\d.]+/\d+(\(.*|[^\W\d])", text):
            self.ambiguity = f"{quoted(text)} could divide or multiply: add brackets or a *"
        with suppress(InputError):
            names = syntax.parse_formula(text).names
            plain = (name in self._known or _SHORT_NAME.fullmatch(name) for name in names)
            return (sure or all(plain)) and not _WORDS_APART.search(text)
        return False


def _from_latex(text: str) -> str:
    """Rewrite LaTeX's fractions, products and powers in the syntax of formulas."""
    text = re.sub(r"\\(?:cdot|times)\b *", "*", re.sub(r"\^\{([^{}]*)\}", r"^(\1)", text))
    text = re.sub(r"\\(min|max)\b", r"\1", mixed_numbers(text))

    def fraction(found: re.Match[str]) -> str:
        parts = (x if re.fullmatch(r"[\d.]+|\\?[^\W\d]+", x) else f"({x})" for x in found.groups())
        alone = re.match(r"\s*([-+,$&]|\\\\|\\end|$)", text[found.end() :])
        joined = re.search(r"[\w/^] *$", text[max(found.start() - 9, 0) : found.start()])
        return ("{}/{}" if alone and not joined else "({}/{})").format(*parts)

    return re.sub(r"\\[dt]?frac\{([^{}]*)\}\{([^{}]*)\}", fraction, text)
