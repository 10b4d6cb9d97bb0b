"""The dialogs for a table's names, parameters and rule, and for checking a distribution."""

import re
from collections.abc import Callable
from dataclasses import replace

from ccq_tui.app.shared.fields import Field, Values
from ccq_tui.app.shared.form import Form
from ccq_tui.engine.catalogue.resizing import resized
from ccq_tui.engine.catalogue.sheet import Sheet, Spot
from ccq_tui.engine.catalogue.tables.rules import rule_sheet
from ccq_tui.engine.core.errors import InputError, located
from ccq_tui.engine.core.incentives import SELECTIONS
from ccq_tui.engine.core.numbers import exact_text, parse_whole
from ccq_tui.engine.core.text import size_text, visible
from ccq_tui.engine.table.checker import read_joint, read_mix
from ccq_tui.engine.table.formulas.ranges import range_statements
from ccq_tui.engine.table.formulas.rule import PLAYERS
from ccq_tui.engine.table.formulas.syntax import statements
from ccq_tui.engine.table.game import Matrix, MatrixGame, Mix
from ccq_tui.views.canvas import clip, window
from ccq_tui.views.table.answers import TableAnswer

_CHOICE = (
    "Such as x in 0..100, x in {1, 2, 5}, or for real numbers x in [0, 100]. Add knowing y if y "
    "is seen first."
)
_DRAW = "Such as v from 0..5, or with uneven chances v from {10: 1/3, 30: 2/3}."
_OTHERS = "Use sum(others), mean(others), min(others) or max(others) for the rest of the crowd."
_WHERE = "Such as  price = max(0, a - x - y); a = 100. A draw by chance goes here too: v from 1..3"
_SIGNS = "Use + - * / ^, min, max, abs, and conditions, as in x if x < y else 0."


def rename_form(sheet: Sheet, cursor: Spot, player: int, change: Callable[[Sheet], None]) -> Form:
    """A form for the title, the players, and the strategies near the cursor."""
    sides = "row", "column", *(f"player {n}" for n in range(3, len(sheet.players) + 1))
    renamed = () if sheet.rule else (0,) if sheet.mirrored else range(len(sheet.players))
    at = sheet.profile(cursor.row, cursor.column)
    near = [(side, n) for side in renamed for n in window(at[side], sheet.sizes[side], 4)]

    def apply(typed: Values) -> None:
        values = {name: visible(text) for name, text in typed.items()}
        players = tuple(values[side] for side in sides[: len(sheet.players)])
        named = replace(sheet, title=values["title"], players=players)
        for side, index in near:
            named = named.relabelled(side, index, values[f"{sides[side]}{index}"])
        change(named)

    hint = "For the others, move the table's cursor to them." if max(sheet.sizes) > 4 else ""
    fields = [Field("title", "Title", sheet.title)]
    for side, (name, typed) in enumerate(zip(sides, sheet.players)):
        fields.append(Field(name, f"{name.title()} player" if side < 2 else name.title(), typed))
        for n in (n for own, n in near if own == side):
            label = f"  {name if side < 2 else 'strategy'} {n + 1}"
            fields.append(Field(f"{name}{n}", label, sheet.labels[side][n], hint=hint))
    first = f"{sides[player]}{at[player]}"
    return Form("Names", fields, apply, first=first if (player, at[player]) in near else "")


def size_form(sheet: Sheet, change: Callable[[Sheet], None]) -> Form:
    def read(values: Values) -> Sheet:
        with located("Give a size such as 2x3 or 2x2x2:"):
            sizes = list(map(parse_whole, re.split(r" *[x×*, ] *", values["size"].lower())))
        return resized(sheet, sizes)

    hint = "Each player's number of strategies. 2x2x2 has three players. u undoes it."
    field = Field("size", "Size", size_text(sheet.sizes), hint=hint)
    return Form("Players and strategies", [field], lambda v: change(read(v)), read)


def joint_text(joint: Matrix) -> str:
    return "; ".join(" ".join(map(exact_text, line)) for line in joint)


def referee_values(chosen: TableAnswer | None) -> dict[str, str]:
    """The options of a series in which this answer is the referee, if it can be one."""
    if chosen and chosen.key in SELECTIONS:
        return {"referee": chosen.key}
    if chosen and chosen.key == "checked" and chosen.joint:
        return {"referee": "own", "joint": joint_text(chosen.joint)}
    return {}


def check_form(
    game: MatrixGame, start: Matrix | None, check: Callable[[Matrix | Mix], None]
) -> Form:
    def read(values: Values) -> Matrix | Mix:
        typed = values["joint"]
        one_each = len(typed.replace(",", " ").split()) == game.shape[0] and ";" not in typed
        if one_each and game.shape[1] > 1:
            return read_mix(game, 0, typed)
        return read_joint(game, typed)

    text = joint_text(start or ())
    hint = (
        "A chance for each cell, row by row, such as  0 1/2; 1/2 0. Or one for each row, to see "
        "what that mix is sure of."
    )
    field = Field("joint", "Distribution", text if len(text) < 2000 else "", hint=hint)
    return Form("Is it a correlated equilibrium?", [field], lambda v: check(read(v)), read)


def rule_form(sheet: Sheet, change: Callable[[Sheet], None]) -> Form:
    """A form that edits the sheet's rule, with a line for each choice, draw and payoff."""
    parts, rule = statements(sheet.rule), sheet.parsed_rule
    whose = list(sheet.players) or ["Everyone"]
    choosers, fields = (whose[seat] for seat in rule.seats), list[Field]()
    for found in filter(None, map(PLAYERS.fullmatch, parts)):
        hint = "How many like players there are, which may be a parameter such as n."
        fields.append(Field("players", "Players", found[1], hint=hint if rule.headcount else ""))
    for n, statement in enumerate(range_statements(parts)):
        drawn = statement.split()[1] == "from"
        label = "Chance draws" if drawn else f"{clip(next(choosers), 12)} chooses"
        fields.append(Field(f"range{n}", label, statement, hint=_DRAW if drawn else _CHOICE))
    ranges = [field.key for field in fields if field.key != "players"]
    paid = [*(payoff.text for payoff in rule.payoffs), ""]
    hint = _OTHERS if rule.headcount else f"Any other name is a parameter. {_SIGNS}"
    for n, name in enumerate(whose):
        unset = "the same, swapped" if n == 1 and len(whose) == 2 else ""
        label = f"{clip(name, 12)} gets"
        fields.append(Field(f"payoff{n}", label, paid[n], hint=hint, placeholder=unset))
    where = "; ".join(f"{name} = {x.text}" for name, x in rule.definitions)
    fields.append(Field("where", "Where", where, hint=_WHERE))

    def read(values: Values) -> Sheet:
        if not values["payoff0"]:
            raise InputError(f"Say what {whose[0]} gets.")
        count = f"players: {values['players']}" if values.get("players") else ""
        payoffs = ", ".join(filter(None, (values[f"payoff{n}"] for n in range(len(whose)))))
        made = rule_sheet(
            "; ".join([count, *map(values.__getitem__, ranges), values["where"], payoffs])
        )
        kept = {name: x for name, x in sheet.parameters if name not in made.values}
        players = sheet.players if len(made.players) == len(sheet.players) else made.players
        return replace(made, players=players, title=sheet.title).with_values(kept)

    return Form("The rule", fields, lambda v: change(read(v)), read, first="payoff0")
