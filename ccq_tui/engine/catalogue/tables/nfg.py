"""Gambit's .nfg format, in its payoff and outcome forms."""

import re
from fractions import Fraction
from itertools import chain
from math import prod

import numpy as np

from ccq_tui.engine.catalogue import gambit
from ccq_tui.engine.catalogue.gambit import Tokens
from ccq_tui.engine.catalogue.sheet import Sheet
from ccq_tui.engine.catalogue.tables.rules import hidden_formulas
from ccq_tui.engine.core.errors import InputError
from ccq_tui.engine.core.numbers import typed_text
from ccq_tui.engine.core.text import plural, size_text
from ccq_tui.engine.many import game as many
from ccq_tui.engine.many.game import ManyTable
from ccq_tui.engine.table.game import MAX_CELLS, MatrixGame


def parse_nfg(text: str) -> MatrixGame | ManyTable:
    tokens = Tokens(text)
    title, players = tokens.header("NFG", "1")
    if (count := len(players)) < 2:
        raise InputError(f"This game has {plural(count, 'player')}; a table needs two or more.")
    tokens.expect("{", "'{'")
    labels = [tokens.labels() for _ in players] if tokens.next == "{" else None
    counts = (tokens.whole("a number of strategies") for _ in players)
    shape = list(map(len, labels) if labels else counts)
    tokens.expect("}", "'}' after the players' strategies")
    many.require_table_size(shape)
    comment = tokens.optional_label()
    if labels:
        _, ((title,), players, *labels) = gambit.real_names(
            comment, [[title], players, *labels], _stand_ins
        )
    if tokens.next == "{":
        cells = _outcome_form(tokens, prod(shape), count)
    else:
        cells = [_payoffs(tokens, count) for _ in range(prod(shape))]
    if tokens.next:
        raise tokens.expected(f"the end of a {size_text(shape)} game")
    # Player 1's strategy varies fastest.
    paid = np.fromiter(chain(*cells), object).reshape(count, *shape, order="F")
    if count > 2:
        return ManyTable.of(paid, labels=labels, players=players, title=title)
    (a, b), (rows, columns) = paid.tolist(), labels or (None, None)
    return MatrixGame.of(a, b, rows=rows, columns=columns, players=players, title=title)


def _payoffs(tokens: Tokens, players: int) -> list[Fraction]:
    return [tokens.number("a payoff") for _ in range(players)]


def _outcome_form(tokens: Tokens, count: int, players: int) -> list[list[Fraction]]:
    outcomes = [[Fraction()] * players]
    tokens.take()
    while tokens.next != "}":
        if len(outcomes) > MAX_CELLS:
            raise tokens.error(f"there are more than {MAX_CELLS:,} outcomes")
        tokens.expect("{", "an outcome")
        tokens.label()
        outcomes.append(_payoffs(tokens, players))
        tokens.expect("}", f"'}}' after an outcome's {players} payoffs")
    tokens.take()
    cells = []
    for _ in range(count):
        if not re.fullmatch(r"\d{1,9}", tokens.next) or int(tokens.next) >= len(outcomes):
            raise tokens.expected(f"an outcome number from 0 to {len(outcomes) - 1}")
        cells.append(outcomes[int(tokens.take())])
    return cells


def write_nfg(game: MatrixGame | ManyTable) -> str:
    """A name that Gambit would refuse gets a stand-in, and the comment holds the real ones."""
    names = [[game.title], list(game.players), *map(list, game.labels)]
    title, *groups = written = _stand_ins(names)
    players, *sides = map(gambit.braced, groups)
    sheet = Sheet.of(game) if game.sheet else None
    notes = [hidden_formulas(sheet)] if sheet and sheet.has_formulas else []
    comment = "\n".join(notes + ([] if written == names else [gambit.hidden_names(names)]))
    lines = [f'NFG 1 R "{title[0]}" {players}', f"{{ {' '.join(sides)} }}"]
    lines += [f'"{comment}"', ""] if comment else [""]
    for column in np.array(game.payoffs).T.reshape(-1, game.shape[0], len(game.shape)).tolist():
        lines.append("  ".join(" ".join(map(typed_text, cell)) for cell in column))
    return "\n".join(lines) + "\n"


def _stand_ins(names: list[list[str]]) -> list[list[str]]:
    """Names that Gambit accepts, for the title, the players and each one's strategies."""
    title, *groups = ([gambit.printable(name) for name in group] for group in names)
    return [title, *map(gambit.distinct, groups)]
