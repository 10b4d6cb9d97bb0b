"""Writing a table: every format reads back."""

import re
from collections.abc import Callable
from functools import partial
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
from ccq_tui.engine.table.game import MatrixGame


def write_csv(game: MatrixGame) -> str:
    def text(label: str) -> str:
        # Our own reader must not take it for a payoff, a comment or Excel's hint either.
        doubtful = re.match(r"(?i)nan|inf|sep=|\W|$", label) or "," in label or is_payoff(label)
        return f"'{label}" if doubtful else spreadsheet_text(label)

    labels = [[x if is_plain_number(x) else text(x) for x in side] for side in game.labels]
    rows = _grid(game, corner_of(map(text, game.players)), labels, "({}, {})", str)
    rows += [[f"# {line}"] for line in _formulas(game)]
    return csv_text([[text(game.title)], *rows] if game.title else rows, quote_all=True)


def write_markdown(game: MatrixGame) -> str:
    corner = markdown_text(corner_of(map(game.player, (0, 1))))
    labels = [list(map(markdown_text, game.names(player))) for player in (0, 1)]
    escaped = partial(re.sub, r"[*_<>|]", r"\\\g<0>")
    header, *body = _grid(game, corner, labels, "{}, {}", escaped)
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


def write_latex(game: MatrixGame) -> str:
    corner = to_latex(corner_of(map(game.player, (0, 1))))
    labels = [list(map(to_latex, game.names(player))) for player in (0, 1)]
    rows = _grid(game, corner, labels, "${}, {}$", latex_payoff)
    lines = [f"% {game.title}"] if game.title else []
    lines.append(r"\begin{tabular}{r|" + "c|" * game.shape[1] + "}")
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


def _formulas(game: MatrixGame) -> list[str]:
    """What a file needs beside its cells: the parameters' values, or the rule."""
    if not game.sheet:
        return []
    if (sheet := Sheet.of(game)).rule:
        return [hidden_formulas(sheet)]
    return [", ".join(sheet.settings)] if sheet.names else []


def _grid(
    game: MatrixGame, corner: str, labels: list[list[str]], pair: str, number: Callable[[str], str]
) -> list[list[str]]:
    cells = (game.sheet and game.sheet.cells) or cell_texts(*game.payoffs, typed_text)
    return [[corner, *labels[1]]] + [
        [label, *(pair.format(*(number(x.lstrip("= ")) for x in cell)) for cell in line)]
        for label, line in zip(labels[0], cells)
    ]
