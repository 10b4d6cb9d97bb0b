"""Showing and exporting the rounds that have been played."""

from typing import TYPE_CHECKING

from rich.text import Text

from ccq_tui.app.shared.fields import Field
from ccq_tui.app.shared.files import ask_to_save
from ccq_tui.app.shared.reader import Reader
from ccq_tui.engine.errors import InputError
from ccq_tui.engine.text import visible
from ccq_tui.storage.history import history_csv, past_series

if TYPE_CHECKING:
    from ccq_tui.app.app import CcqApp


def show_history(app: "CcqApp") -> None:
    try:
        past = past_series()
    except InputError as error:
        app.complain(error)
        return
    lines = [
        Text(f"{'Day':<11}{'Game':<13}{'P1 against P2':<31}{'Rounds':>6}{'Mean end':>9}", "bold")
    ]
    lines += [
        Text(
            f"{day:<11}{f'{payoffs} {turns}':<13}{f'{one}, {two}':<31.30}{rounds:>6}{ending:>9.1f}"
        )
        for day, payoffs, turns, one, two, rounds, ending in past[:500]
    ]
    text = lines if past else [Text("No rounds yet.")]
    app.push_screen(Reader("Your history", text, lambda: export_history(app)))


def export_history(app: "CcqApp") -> None:
    name = Field(
        "player", "Your name", "", hint="Optional. It goes on every row, so a class can pool files."
    )
    ask_to_save(
        app,
        "Export your history",
        "centipede",
        lambda v: history_csv(visible(v["player"])),
        extra=[name],
    )
