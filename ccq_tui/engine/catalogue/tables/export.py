"""Writing a table: every format reads back."""

import re
from collections.abc import Callable
from functools import partial
from itertools import product
from typing import Any

from ccq_tui.engine.catalogue.layouts.grid import corner_of
from ccq_tui.engine.catalogue.layouts.payoffs import is_payoff
from ccq_tui.engine.catalogue.sheet import Sheet, SheetGame, cell_texts
from ccq_tui.engine.catalogue.tables.latex import to_latex
from ccq_tui.engine.catalogue.tables.nfg import write_nfg
from ccq_tui.engine.catalogue.tables.rules import MARK, hidden_formulas, rule_text
from ccq_tui.engine.core.errors import InputError
from ccq_tui.engine.core.numbers import typed_text
from ccq_tui.engine.core.text import csv_text, is_plain_number, markdown_text, spreadsheet_text
from ccq_tui.engine.many.game import ManyTable
from ccq_tui.engine.table.game import MatrixGame

type _Writer = Callable[[str], str]


def write_csv(game: MatrixGame | ManyTable) -> str:
    def text(label: str) -> str:
        # Our own reader must not take it for a payoff, a comment or Excel's hint either.
        doubtful = re.match(r"(?i)nan|inf|sep=|\W|$", label) or "," in label or is_payoff(label)
        return f"'{label}" if doubtful else spreadsheet_text(label)

    def label(name: str) -> str:
        return name if is_plain_number(name) else text(name)

    if isinstance(game, ManyTable):
        rows = _outcomes(game, label, str)
    else:
        labels = [list(map(label, side)) for side in game.labels]
        rows = _grid(game, corner_of(map(text, game.players)), labels, "({}, {})", str)
    rows += [[f"# {line}"] for line in _formulas(game)]
    return csv_text([[text(game.title)], *rows] if game.title else rows, quote_all=True)


def write_markdown(game: MatrixGame | ManyTable) -> str:
    escaped = partial(re.sub, r"[*_<>|]", r"\\\g<0>")
    header, *body = _rows(game, markdown_text, "{}", escaped)
    lines = [f"| {' | '.join(row)} |" for row in (header, ["---"] * len(header), *body)]
    title = [f"**{markdown_text(game.title)}**", ""] if game.title else []
    notes = [f"\n<!-- {x} -->" if x.startswith(MARK) else f"\n{x}" for x in _formulas(game)]
    return "\n".join([*title, *lines, *notes]) + "\n"


def latex_payoff(text: str) -> str:
    """A payoff or formula as LaTeX, for maths mode."""
    if re.fullmatch(r"-?\d+/\d+", text):
        return re.sub(r"(\d+)/(\d+)", r"\\frac{\1}{\2}", text)
    text = re.sub(
        r"\^(\w+|\([^()]*\))", lambda x: f"^{{{x[1].strip('()')}}}", text.replace("**", "^")
    )
    signs = {"*": r"\cdot ", "_": r"\_", " ": r"\ " if re.search(r"[a-z] \w", text) else " "}
    return "".join(signs.get(x) or (x if x.isascii() else to_latex(x)) for x in text)


def write_latex(game: MatrixGame | ManyTable) -> str:
    rows = _rows(game, to_latex, "${}$", latex_payoff)
    lines = [f"% {game.title}"] if game.title else []
    lines.append(r"\begin{tabular}{r|" + "c|" * (len(rows[0]) - 1) + "}")
    lines += [" & ".join(row) + r" \\ \hline" for row in rows]
    lines += [r"\end{tabular}", *(f"% {line}" for line in _formulas(game))]
    return "\n".join(lines) + "\n"


def write_rule(game: SheetGame) -> str:
    if not (isinstance(game.sheet, Sheet) and game.sheet.rule):
        raise InputError(f"This {game.KIND} has no rule. Save it in another format.")
    return rule_text(game.sheet)


WRITERS: dict[str, Callable[[Any], str]] = {
    ".nfg": write_nfg, ".csv": write_csv, ".md": write_markdown, ".tex": write_latex,
    ".rule": write_rule,
}  # fmt: skip


def _formulas(game: MatrixGame | ManyTable) -> list[str]:
    """What a file needs beside its cells: the parameters' values, or the rule."""
    if not game.sheet:
        return []
    if (sheet := Sheet.of(game)).rule or (isinstance(game, ManyTable) and sheet.has_formulas):
        return [hidden_formulas(sheet)]
    return [", ".join(sheet.settings)] if sheet.names else []


def _rows(
    game: MatrixGame | ManyTable, text: _Writer, cell: str, number: _Writer
) -> list[list[str]]:
    """`cell` is what goes around a cell's payoffs."""
    if isinstance(game, ManyTable):
        return _outcomes(game, text, lambda x: cell.format(number(x)))
    labels = [list(map(text, game.names(player))) for player in (0, 1)]
    corner = text(corner_of(map(game.player, (0, 1))))
    return _grid(game, corner, labels, cell.format("{}, {}"), number)


def _outcomes(game: ManyTable, text: _Writer, number: _Writer) -> list[list[str]]:
    """Three or more players get a line for each outcome."""
    moves = product(*(map(text, game.names(player)) for player in range(len(game.shape))))
    paid = zip(*(map(number, map(typed_text, own.flat)) for own in game.payoffs))
    return [list(map(text, game.columns)), *([*x, *y] for x, y in zip(moves, paid))]


def _grid(
    game: MatrixGame, corner: str, labels: list[list[str]], pair: str, number: _Writer
) -> list[list[str]]:
    cells = (game.sheet and game.sheet.cells) or cell_texts(*game.payoffs, typed_text)
    return [[corner, *labels[1]]] + [
        [label, *(pair.format(*(number(x.lstrip("= ")) for x in cell)) for cell in line)]
        for label, line in zip(labels[0], cells)
    ]
