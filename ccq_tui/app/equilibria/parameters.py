"""The parameters beside the table, and the dialogs for their values and for a rule."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from rich.cells import cell_len

from ccq_tui.app.shared.fields import Field, Values
from ccq_tui.app.shared.form import Form
from ccq_tui.engine.catalogue.tables.rules import rule_sheet
from ccq_tui.engine.core.errors import InputError
from ccq_tui.engine.table.formulas.rule import parse_rule, range_statements
from ccq_tui.engine.table.formulas.sheet import Sheet
from ccq_tui.engine.table.formulas.syntax import statements
from ccq_tui.views.canvas import Canvas, clip
from ccq_tui.views.look import Look

_EXAMPLE = "x in 0..10; y in 0..10; x*(10 - x - y)"
_SIGNS = "Use + - * / ^, min, max, abs, and conditions, as in x if x < y else 0."


class Parameter(NamedTuple):
    name: str


def draw_parameters(sheet: Sheet, chosen: str, width: int, height: int, look: Look) -> Canvas:
    """Draw the parameters, scrolled to show the chosen one. Each is a `Parameter` target."""
    canvas, values = Canvas(width, height), dict(sheet.parameters)
    chips = {x: f" {clip(x, 12)} = {clip(values.get(x, '?'), 12)} " for x in sheet.names}
    names, x = list(chips), 0
    while chosen in names[1:]:
        if sum(cell_len(chips[name]) for name in names[: names.index(chosen) + 1]) <= width:
            break
        del names[0]
    for name in names:
        colour = look.accent if name in values else look.bad
        canvas.target(x, 0, cell_len(chips[name]), 1, Parameter(name))
        x = canvas.put(x, 0, chips[name], f"bold {colour}{' reverse' if name == chosen else ''}")
    return canvas


def values_form(sheet: Sheet, chosen: str, change: Callable[[Sheet], None]) -> Form:
    known, hint = dict(sheet.parameters), "Such as 3, 0.9 or 1/3. Nudges move its last digit."
    fields = [Field(name, clip(name, 16), known.get(name, ""), hint=hint) for name in sheet.names]
    title = f"What is {sheet.unknown[0]}?" if sheet.unknown else "Parameters"
    read, first = sheet.with_values, [*sheet.unknown, chosen][0]
    return Form(title, fields, lambda v: change(read(v)), read, first=first, required=True)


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
