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
    """It leaves the table in view."""

    WIDTH, DEFAULT_CLASSES = 39, "-beside"


def rename_form(sheet: Sheet, cursor: Spot, player: int, change: Callable[[Sheet], None]) -> Form:
    """It lists the strategies around the cursor, and starts on that player's."""
    sides = ("row", "column")
    near = [
        (side, index)
        for side in (() if sheet.rule else (0,) if sheet.mirrored else (0, 1))
        for index in window(cursor[side], sheet.shape[side], 4)
    ]

    def apply(typed: Values) -> None:
        values = {name: visible(text) for name, text in typed.items()}
        named = replace(sheet, title=values["title"], players=(values["row"], values["column"]))
        for side, index in near:
            named = named.relabelled(side, index, values[f"{sides[side]}{index}"])
        change(named)

    hint = "For the others, move the table's cursor to them." if max(sheet.shape) > 4 else ""
    fields = [Field("title", "Title", sheet.title)]
    for side, name in enumerate(sides):
        fields.append(Field(name, f"{name.title()} player", sheet.players[side]))
        fields += [
            Field(f"{name}{i}", f"  {name} {i + 1}", sheet.labels[s][i], hint=hint)
            for s, i in near
            if s == side
        ]
    first = f"{sides[player]}{cursor[player]}"
    return Form("Names", fields, apply, first=first if (player, cursor[player]) in near else "")


def joint_text(joint: Matrix) -> str:
    return "; ".join(" ".join(map(exact_text, line)) for line in joint)


def check_form(
    game: MatrixGame, start: Matrix | None, check: Callable[[Matrix | Mix], None]
) -> Form:
    def read(values: Values) -> Matrix | Mix:
        if (
            game.shape[1] > 1
            and len(values["joint"].replace(",", " ").split()) == game.shape[0]
            and ";" not in values["joint"]
        ):
            return read_mix(game, 0, values["joint"])
        return read_joint(game, values["joint"])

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
