"""Gambit's .nfg format, in its payoff and outcome forms."""

import re
from fractions import Fraction

from ccq_tui.engine.catalogue import gambit
from ccq_tui.engine.catalogue.gambit import Tokens
from ccq_tui.engine.catalogue.sheet import Sheet, cell_texts
from ccq_tui.engine.catalogue.tables.rules import hidden_formulas
from ccq_tui.engine.core.errors import InputError
from ccq_tui.engine.core.numbers import typed_text
from ccq_tui.engine.core.text import plural
from ccq_tui.engine.table.game import MAX_CELLS, MatrixGame, Pair, require_size


def parse_nfg(text: str) -> MatrixGame:
    tokens = Tokens(text)
    title, players = tokens.header("NFG", "1")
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
    comment = tokens.optional_label()
    if rows and columns:
        written = [[title], players, rows, columns]
        _, ((title,), players, rows, columns) = gambit.real_names(comment, written, _stand_ins)
    if tokens.next == "{":
        cells = _outcome_form(tokens, height * width)
    else:
        cells = [_pair(tokens) for _ in range(height * width)]
    if tokens.next:
        raise tokens.expected(f"the end of a {height}x{width} game")
    # Player 1's strategy varies fastest.
    a, b = ([[cell[n] for cell in cells[i::height]] for i in range(height)] for n in (0, 1))
    return MatrixGame.of(a, b, rows=rows, columns=columns, players=players, title=title)


def _pair(tokens: Tokens) -> Pair:
    return tokens.number("a payoff"), tokens.number("a payoff")


def _outcome_form(tokens: Tokens, count: int) -> list[Pair]:
    outcomes = [(Fraction(), Fraction())]
    tokens.take()
    while tokens.next != "}":
        if len(outcomes) > MAX_CELLS:
            raise tokens.error(f"there are more than {MAX_CELLS:,} outcomes")
        tokens.expect("{", "an outcome")
        tokens.label()
        outcomes.append(_pair(tokens))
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
    players, ours, theirs = map(gambit.braced, groups)
    sheet = Sheet.of(game) if game.sheet else None
    notes = [hidden_formulas(sheet)] if sheet and sheet.has_formulas else []
    comment = "\n".join(notes + ([] if written == names else [gambit.hidden_names(names)]))
    lines = [f'NFG 1 R "{title[0]}" {players}', f"{{ {ours} {theirs} }}"]
    lines += [f'"{comment}"', ""] if comment else [""]
    for column in zip(*cell_texts(*game.payoffs, typed_text)):
        lines.append("  ".join(map(" ".join, column)))
    return "\n".join(lines) + "\n"


def _stand_ins(names: list[list[str]]) -> list[list[str]]:
    """Names that Gambit accepts, for the title, the players, the rows and the columns."""
    title, *groups = ([gambit.printable(name) for name in group] for group in names)
    return [title, *map(gambit.distinct, groups)]
