"""The two lines above the table: its story, what is wrong with it, or the payoff at the cursor."""

from rich.text import Text

from ccq_tui.app.equilibria.analysis import Analysis
from ccq_tui.app.equilibria.editor import TableEditor
from ccq_tui.app.equilibria.help import HOW_TO_EDIT
from ccq_tui.engine.core.numbers import fitted_text
from ccq_tui.engine.table.formulas.sheet import Spot
from ccq_tui.views.look import Look


def story(
    editor: TableEditor, analysis: Analysis, hidden: bool, look: Look, usual: str = ""
) -> Text:
    """A story's second line gives the answer away, so it is `hidden` with the answers."""
    sheet, cursor, game = editor.sheet, editor.cursor, analysis.game

    def about(spot: Spot) -> str:
        cell = f"({sheet.labels[0][spot.row]}, {sheet.labels[1][spot.column]})"
        return f"{sheet.players[spot.player]}'s payoff at {cell}"

    if problems := analysis.problems:
        spot = cursor if cursor in problems else min(problems)
        ask = " o sets the parameters." if sheet.unknown and not editor.typing else ""
        return Text(f"! {about(spot)}: {problems[spot]}.{ask}", look.bad)
    if analysis.refusal:
        return Text(f"! {analysis.refusal}", look.bad)
    if usual:
        return Text(usual, look.muted)
    typed, moved = sheet.text(cursor), editor.typing or any(cursor) or not sheet.story
    if game and moved and (sheet.has_formulas or editor.mapped or len(typed) > 4):
        value = fitted_text(game.cell(*cursor[:2])[cursor.player], 60, decimals=look.decimals)
        formula = sheet.is_formula(cursor)
        said = f"{typed.lstrip('= ')} = {value}" if formula else typed or value
        return Text.assemble(f"{about(cursor)} is {said}\n", (sheet.rule, look.muted))
    return Text(sheet.story.split("\n")[0] if hidden else sheet.story or HOW_TO_EDIT, look.muted)
