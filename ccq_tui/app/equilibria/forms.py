"""The dialogs for renaming things, and for checking a distribution."""

from collections.abc import Callable
from dataclasses import replace

from ccq_tui.app.shared.fields import Field, Values
from ccq_tui.app.shared.form import Form
from ccq_tui.engine.core.errors import located
from ccq_tui.engine.core.numbers import exact_text
from ccq_tui.engine.core.text import visible
from ccq_tui.engine.table.checker import probability, read_joint, read_mix
from ccq_tui.engine.table.formulas.sheet import Sheet, Spot
from ccq_tui.engine.table.game import Matrix, MatrixGame, Mix
from ccq_tui.views.canvas import clip, window


class FormBeside(Form):
    """A narrow form, which leaves the table in view."""

    WIDTH, DEFAULT_CLASSES = 39, "-beside"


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


def chances_form(
    game: MatrixGame, by_cell: bool, typed: Values, check: Callable[[Matrix | Mix], None]
) -> Form:
    """A field for each cell, or for each row. `typed` keeps them for next time."""
    rows, columns = game.names(0), game.names(1)
    names = [f"{rows[i]}, {columns[j]}" for i, j in game.cells()] if by_cell else list(rows)

    def read(values: Values) -> Matrix | Mix:
        with located("Give one chance on each line:"):
            text = " ".join(str(probability(typed or "0")) for typed in values.values())
        return read_joint(game, text) if by_cell else read_mix(game, 0, text)

    def apply(values: Values) -> None:
        typed.update(values)
        check(read(values))

    hint = "Such as 1/4, 0.25 or 25%. They must add up to 1."
    fields = [Field(x, clip(x, 18), typed.get(x, ""), hint=hint, placeholder="0") for x in names]
    return FormBeside(f"The chance of each {'cell' if by_cell else 'move'}", fields, apply, read)
