"""Showing and exporting the rounds that have been played."""

from typing import Any

from rich.text import Text

from ccq_tui.app.centipede.setup import EVERYONE
from ccq_tui.app.shared.fields import Field
from ccq_tui.app.shared.files import ask_to_save
from ccq_tui.app.shared.reader import Reader
from ccq_tui.app.shared.shell import Shell
from ccq_tui.engine.centipede.settings import BATCH
from ccq_tui.engine.core.numbers import fitted_text
from ccq_tui.engine.core.text import visible
from ccq_tui.engine.play.kinds.centipede_roster import CentipedeRoster
from ccq_tui.engine.play.roster import EQUILIBRIUM, Entrant
from ccq_tui.engine.play.series import PERSON, YOU, AnySeries
from ccq_tui.storage.history import Past, history_csv
from ccq_tui.views.canvas import clip


def who(series: AnySeries) -> tuple[str, str]:
    """Who is really in each seat, as the history names them."""
    roster = series.rules.roster
    assert isinstance(roster, CentipedeRoster)

    def recorded(entrant: Entrant[Any] | None) -> str:
        name = entrant.key if entrant else PERSON
        if name in ("bandit", "learning"):
            return f"{name} (batch {roster.batch})"
        if name == "quantal":
            return f"{name} (lambda {roster.lambda_:g})"
        return "perfect" if name == EQUILIBRIUM else name

    return recorded(series.entrants[0]), recorded(series.entrants[1])


def listing(app: Shell, past: list[Past]) -> Reader:
    titles = {name: x.title for name, x in EVERYONE.built_in.items()} | {PERSON: YOU}

    def title(recorded: str) -> str:
        name, space, settings = recorded.replace("perfect", EQUILIBRIUM).partition(" ")
        return titles.get(name, name) + (space + settings).removesuffix(f" (batch {BATCH.default})")

    def line(past: Past) -> Text:
        game, players = f"{past.game[0]}, {2 * past.game[1]:g} moves", map(title, past.players)
        score = " : ".join(fitted_text(x, 6, decimals=True) for x in past.scores)
        seats = clip(", ".join(players), 24)
        return Text(f"{past.day:<11}{game:<19.18}{seats:<25}{past.rounds:>6}  {score}")

    heading = Text(f"{'Day':<11}{'Game':<19}{'P1 against P2':<25}{'Rounds':>6}  Score", "bold")
    text = [heading, *map(line, past[:500])] if past else [Text("No rounds yet.")]
    return Reader("Your results", text, lambda: export_history(app))


def export_history(app: Shell) -> None:
    hint = "Optional. It goes on every row, so a class can pool files."
    name, title = Field("player", "Your name", "", hint=hint), "Export your rounds"
    ask_to_save(app, title, "centipede", lambda v: history_csv(visible(v["player"])), extra=[name])
