"""A rule as text, and the line that keeps a table's formulas in a file of numbers."""

import re
from contextlib import suppress
from dataclasses import replace
from urllib.parse import quote, unquote

from ccq_tui.engine.errors import InputError
from ccq_tui.engine.matrix.formulas.rule import DEFINITION, RANGE, parse_rule, statements
from ccq_tui.engine.matrix.formulas.syntax import split_formulas
from ccq_tui.engine.matrix.game import MatrixGame
from ccq_tui.engine.matrix.sheet import Sheet
from ccq_tui.engine.numbers import parse_number
from ccq_tui.engine.text import visible

MARK = "ccq-tui formulas, version 1: "
_HEADER = re.compile(r"\s*(title|players)\s*:(.*)", re.I)


def rule_sheet(text: str, zero_sum: bool = False) -> Sheet:
    """A title and the players may come first. A name that is set to a number is a parameter."""
    headers, story, rule, values = dict[str, str](), [], list[str](), dict[str, str]()
    for line in filter(str.strip, text.split("\n")):
        if header := _HEADER.fullmatch(line):
            headers[header[1].lower()] = visible(header[2])
        elif line.lstrip().startswith("#"):
            story.append(visible(line.lstrip("# ")))
        elif not (rule or values or "title" in headers or re.search(r"=|\.\.|[{…∈]|\d to ", line)):
            headers["title"] = visible(line)
        else:
            for statement in statements(line.partition(" #")[0]):
                found = None if RANGE.fullmatch(statement) else DEFINITION.fullmatch(statement)
                if found and _is_number(found[2]):
                    if values.setdefault(found[1], found[2]) != found[2]:
                        raise InputError(f"In the rule, {found[1]} is given two values.")
                else:
                    rule.append(statement)
    players = [name.strip() for name in headers.get("players", "Row, Column").split(",")]
    if len(players) != 2:
        raise InputError("A rule has two players, as in players: Ann, Bob.")
    try:
        used, payoffs = (read := parse_rule("; ".join(rule))).names, read.payoffs
        if zero_sum and len(payoffs) == 1:
            rule = [x for x in rule if payoffs[0].text not in (x, x.partition("=")[2].strip())]
            rule.append(f"{payoffs[0].text}, -({payoffs[0].text})")
    except InputError as error:
        raise InputError(f"In the rule, {error}.") from None
    for name in values.keys() - used:
        hint = " Give each player's payoff, with a comma between." if len(payoffs) == 1 else ""
        raise InputError(f"In the rule, {name} is given a value, but is no parameter of it.{hint}")
    sheet = Sheet(
        (), (("?",), ("?",)), (players[0], players[1]), headers.get("title", ""),
        "\n".join(story), rule="; ".join(rule),
    )  # fmt: skip
    return sheet.with_values(values)


def rule_text(sheet: Sheet) -> str:
    players = ", ".join(name.replace(",", " ") for name in sheet.players)
    lines = [f"title: {sheet.title}"] if sheet.title else []
    lines += [] if sheet.players == ("Row", "Column") else [f"players: {players}"]
    return "\n".join([*lines, *statements(sheet.rule), *sheet.settings]) + "\n"


def hidden_formulas(sheet: Sheet) -> str:
    cells = (f"({a}, {b})" for line in sheet.cells for a, b in line)
    text = "; ".join([sheet.rule or "; ".join(cells), *sheet.settings])
    return MARK + quote(text, safe=" ;,=()*/+^{}")


def with_hidden_formulas(game: MatrixGame, hidden: str) -> MatrixGame:
    """The formulas are used only if they still give the table's numbers."""
    with suppress(InputError, ValueError):
        parts = statements(text := unquote(hidden))
        if parts and parts[0].startswith("("):
            pairs, width = (
                [(a, b) for a, b in map(split_formulas, parts[: game.size])],
                game.shape[1],
            )
            cells = tuple(tuple(pairs[n : n + width]) for n in range(0, game.size, width))
            values = dict(part.split(" = ") for part in parts[game.size :])
            sheet = Sheet(cells, game.labels, game.players, game.title).with_values(values)
        else:
            sheet = replace(rule_sheet(text), players=game.players, title=game.title)
        if sheet.game() == game:
            return replace(game, sheet=sheet)
    return replace(game, skipped=(*game.skipped, "formulas that no longer give these numbers"))


def _is_number(text: str) -> bool:
    with suppress(InputError):
        parse_number(text)
        return True
    return False
