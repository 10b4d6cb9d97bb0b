"""Writing a table: every format reads back."""

import re
from collections.abc import Callable
from fractions import Fraction

from ccq_tui.engine.matrix.formats.grid import corner_of
from ccq_tui.engine.matrix.formats.latex import to_latex
from ccq_tui.engine.matrix.formats.nfg import write_nfg
from ccq_tui.engine.matrix.formats.payoffs import is_payoff
from ccq_tui.engine.matrix.game import MatrixGame
from ccq_tui.engine.numbers import typed_text
from ccq_tui.engine.text import csv_text, is_plain_number, markdown_text, spreadsheet_text


def write_csv(game: MatrixGame) -> str:
    def text(label: str) -> str:
        # Our own reader must not take it for a payoff, a comment or Excel's hint either.
        doubtful = re.match(r"(?i)nan|inf|sep=|\W|$", label) or "," in label or is_payoff(label)
        return f"'{label}" if doubtful else spreadsheet_text(label)

    labels = [[x if is_plain_number(x) else text(x) for x in side] for side in game.labels]
    rows = _grid(game, corner_of(map(text, game.players)), labels, "({}, {})", typed_text)
    return csv_text([[text(game.title)], *rows] if game.title else rows, quote_all=True)


def write_markdown(game: MatrixGame) -> str:
    corner = markdown_text(corner_of(map(game.player, (0, 1))))
    labels = [list(map(markdown_text, game.names(player))) for player in (0, 1)]
    header, *body = _grid(game, corner, labels, "{}, {}", typed_text)
    lines = [f"| {' | '.join(row)} |" for row in (header, ["---"] * len(header), *body)]
    title = [f"**{markdown_text(game.title)}**", ""] if game.title else []
    return "\n".join([*title, *lines]) + "\n"


def write_latex(game: MatrixGame) -> str:
    def number(value: Fraction) -> str:
        return re.sub(r"(\d+)/(\d+)", r"\\frac{\1}{\2}", typed_text(value))

    corner = to_latex(corner_of(map(game.player, (0, 1))))
    labels = [list(map(to_latex, game.names(player))) for player in (0, 1)]
    lines = [
        *([f"% {game.title}"] if game.title else []),
        r"\begin{tabular}{r|" + "c|" * game.shape[1] + "}",
        *(
            " & ".join(row) + r" \\ \hline"
            for row in _grid(game, corner, labels, "${}, {}$", number)
        ),
        r"\end{tabular}",
    ]
    return "\n".join(lines) + "\n"


WRITERS = {".nfg": write_nfg, ".csv": write_csv, ".md": write_markdown, ".tex": write_latex}


def _grid(
    game: MatrixGame,
    corner: str,
    labels: list[list[str]],
    pair: str,
    number: Callable[[Fraction], str],
) -> list[list[str]]:
    return [[corner, *labels[1]]] + [
        [label, *(pair.format(*map(number, game.cell(i, j))) for j in range(game.shape[1]))]
        for i, label in enumerate(labels[0])
    ]
