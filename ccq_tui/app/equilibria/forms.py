"""The dialogs for a table's names, parameters and rule, and for checking a distribution."""

from collections.abc import Callable
from dataclasses import replace

from ccq_tui.app.shared.fields import Field, Values
from ccq_tui.app.shared.form import Form
from ccq_tui.engine.catalogue.sheet import Sheet, Spot
from ccq_tui.engine.catalogue.tables.rules import rule_sheet
from ccq_tui.engine.core.errors import InputError
from ccq_tui.engine.core.numbers import exact_text
from ccq_tui.engine.core.text import visible
from ccq_tui.engine.table.checker import read_joint, read_mix
from ccq_tui.engine.table.formulas.ranges import range_statements
from ccq_tui.engine.table.formulas.rule import parse_rule
from ccq_tui.engine.table.formulas.syntax import statements
from ccq_tui.engine.table.game import Matrix, MatrixGame, Mix
from ccq_tui.views.canvas import window

_EXAMPLE = "x in 0..10; y in 0..10; x*(10 - x - y)"
_SIGNS = "Use + - * / ^, min, max, abs, and conditions, as in x if x < y else 0."


def rename_form(sheet: Sheet, cursor: Spot, player: int, change: Callable[[Sheet], None]) -> Form:
    """A form for the title, the players, and the strategies near the cursor."""
    sides = ("row", "column")
    renamed = () if sheet.rule else (0,) if sheet.mirrored else (0, 1)
    near = [(side, n) for side in renamed for n in window(cursor[side], sheet.shape[side], 4)]

    def apply(typed: Values) -> None:
        values = {name: visible(text) for name, text in typed.items()}
        named = replace(sheet, title=values["title"], players=(values["row"], values["column"]))
        for side, index in near:
            named = named.relabelled(side, index, values[f"{sides[side]}{index}"])
        change(named)

    hint = "For the others, move the table's cursor to them." if max(sheet.shape) > 4 else ""
    fields = [Field("title", "Title", sheet.title)]
    for side, (name, labels) in enumerate(zip(sides, sheet.labels)):
        fields.append(Field(name, f"{name.title()} player", sheet.players[side]))
        for n in (n for own, n in near if own == side):
            fields.append(Field(f"{name}{n}", f"  {name} {n + 1}", labels[n], hint=hint))
    first = f"{sides[player]}{cursor[player]}"
    return Form("Names", fields, apply, first=first if (player, cursor[player]) in near else "")


def joint_text(joint: Matrix) -> str:
    return "; ".join(" ".join(map(exact_text, line)) for line in joint)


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
    """A form that edits the sheet's rule, or starts one."""
    parts = statements(sheet.rule or _EXAMPLE)
    ranges, rule = range_statements(parts), parse_rule("; ".join(parts))
    where = "; ".join(f"{name} = {x.text}" for name, x in rule.definitions)
    row, column = [*(x.text for x in rule.payoffs), ""][:2]

    def read(values: Values) -> Sheet:
        if not values["row"]:
            raise InputError("Give the row player's payoff.")
        payoffs = ", ".join(filter(None, (values["row"], values["column"])))
        made = rule_sheet("; ".join([values["rows"], values["columns"], values["where"], payoffs]))
        if sheet.rule:
            kept = {name: x for name, x in sheet.parameters if name not in made.values}
            made = replace(made, players=sheet.players, title=sheet.title).with_values(kept)
        return made

    span = "A name and its range: x in 0..100, x in 0..1 step 0.1, or x in {1, 2, 5}."
    fields = [
        Field("rows", "Row chooses", ranges[0], hint=span),
        Field("columns", "Column chooses", ranges[1], hint=span),
        Field("row", "Row gets", row, hint=f"Any other name is a parameter. {_SIGNS}"),
        Field("column", "Column gets", column, hint=_SIGNS, placeholder="the same, swapped"),
        Field("where", "Where", where, hint="Such as  price = max(0, a - x - y); a = 100"),
    ]
    return Form("A table from a rule", fields, lambda v: change(read(v)), read, first="row")
