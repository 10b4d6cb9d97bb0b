"""Showing and exporting the rounds that have been played."""

from rich.text import Text

from ccq_tui.app.centipede.setup import title_of
from ccq_tui.app.shared.fields import Field
from ccq_tui.app.shared.files import ask_to_save
from ccq_tui.app.shared.reader import Reader
from ccq_tui.app.shared.shell import Shell
from ccq_tui.engine.core.numbers import fitted_text
from ccq_tui.engine.core.text import visible
from ccq_tui.storage.history import Past, history_csv
from ccq_tui.views.canvas import clip


def show_history(app: Shell, past: list[Past]) -> None:
    heading = Text(f"{'Day':<11}{'Game':<19}{'P1 against P2':<25}{'Rounds':>6}  Score", "bold")
    text = [heading, *map(_line, past[:500])] if past else [Text("No rounds yet.")]
    app.push_screen(Reader("Your results", text, lambda: export_history(app)))


def _line(past: Past) -> Text:
    game, players = f"{past.game[0]}, {2 * past.game[1]:g} moves", map(title_of, past.players)
    score = " : ".join(fitted_text(x, 6, decimals=True) for x in past.scores)
    return Text(
        f"{past.day:<11}{game:<19.18}{clip(', '.join(players), 24):<25}{past.rounds:>6}  {score}"
    )


def export_history(app: Shell) -> None:
    name = Field(
        "player", "Your name", "", hint="Optional. It goes on every row, so a class can pool files."
    )
    ask_to_save(
        app,
        "Export your rounds",
        "centipede",
        lambda v: history_csv(visible(v["player"])),
        extra=[name],
    )
