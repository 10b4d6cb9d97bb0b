"""Gambit's .nfg format, in its payoff and outcome forms."""

import re
from fractions import Fraction

from ccq_tui.engine.catalogue.gambit import Tokens, distinct, hidden_names, printable, real_names
from ccq_tui.engine.catalogue.tables.rules import hidden_formulas
from ccq_tui.engine.core.errors import InputError
from ccq_tui.engine.core.numbers import typed_text
from ccq_tui.engine.core.text import plural
from ccq_tui.engine.table.formulas.sheet import Sheet
from ccq_tui.engine.table.game import MAX_CELLS, MatrixGame, Pair, require_size


def parse_nfg(text: str) -> MatrixGame:
    tokens = Tokens(text)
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
        height, width = (tokens.whole("a number of strategies") for _ in players)
    tokens.expect("}", "'}' after the two players' strategies")
    require_size(height, width)
    comment = tokens.label() if tokens.next.startswith('"') else ""
    if rows and columns:
        written = [[title], players, rows, columns]
        _, ((title,), players, rows, columns) = real_names(comment, written, _stand_ins)
    if tokens.next == "{":
        cells = _outcome_form(tokens, height * width)
    else:
        cells = [
            (tokens.number("a payoff"), tokens.number("a payoff")) for _ in range(height * width)
        ]
    if tokens.next:
        raise tokens.expected(f"the end of a {height}x{width} game")
    # Player 1's strategy varies fastest.
    a, b = (
        [[cell[player] for cell in cells[i::height]] for i in range(height)] for player in (0, 1)
    )
    return MatrixGame.of(a, b, rows=rows, columns=columns, players=players, title=title)


def _outcome_form(tokens: Tokens, count: int) -> list[Pair]:
    outcomes = [(Fraction(), Fraction())]
    tokens.take()
    while tokens.next != "}":
        if len(outcomes) > MAX_CELLS:
            raise tokens.error(f"there are more than {MAX_CELLS:,} outcomes")
        tokens.expect("{", "an outcome")
        tokens.label()
        outcomes.append((tokens.number("a payoff"), tokens.number("a payoff")))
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
    sheet = Sheet.of(game) if game.sheet else None
    notes = [hidden_formulas(sheet)] if sheet and sheet.has_formulas else []
    comment = "\n".join(notes + ([] if written == names else [hidden_names(names)]))
    lines = [
        f'NFG 1 R "{title[0]}" {players}',
        f"{{ {ours} {theirs} }}",
        *([f'"{comment}"'] if comment else []),
        "",
        *(
            "  ".join(" ".join(map(typed_text, game.cell(i, j))) for i in range(rows))
            for j in range(columns)
        ),
    ]
    return "\n".join(lines) + "\n"


def _stand_ins(names: list[list[str]]) -> list[list[str]]:
    """For the title, the players, the rows and the columns."""
    title, *groups = ([printable(name) for name in group] for group in names)
    return [title, *map(distinct, groups)]
