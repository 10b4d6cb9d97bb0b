"""What a kind of game supplies to the play screen."""

from collections.abc import Sequence
from copy import copy
from typing import Any

from rich.text import Text
from textual.app import ComposeResult

from ccq_tui.app.shared.files import ask_to_save, file_stem
from ccq_tui.app.shared.page import Page
from ccq_tui.app.shared.reader import Reader
from ccq_tui.engine.core.text import records_csv
from ccq_tui.engine.play.series import AnySeries
from ccq_tui.engine.table.game import MatrixGame
from ccq_tui.views.look import Look
from ccq_tui.views.play import words
from ccq_tui.views.play.drawings import Result


class Picture:
    """It draws the screen's series, and may add keys of its own.

    A method `do_NAME` answers the key whose action is `do('NAME')`.
    """

    THINKING = 0.0  # seconds that an agent seems to take over a move against a person
    OWN_CLOCK = False  # whether it animates the moves, and says when agents make the next
    IN_A_CHALLENGE = ""  # the actions of its own that one allows

    def __init__(self, screen: Page[Any]) -> None:
        self.screen = screen

    @property
    def look(self) -> Look:
        return self.screen.app.look

    @property
    def pace(self) -> float:
        """The seconds for each move, where only agents play."""
        return 0.45

    def compose(self) -> ComposeResult:
        """Its widgets, among which goes the screen's `result_panel`."""
        raise NotImplementedError

    def prepare(self, series: AnySeries) -> Any:
        """For a job's thread: whatever else the picture needs. It is handed to `begin`."""

    def begin(self, series: AnySeries | None, prepared: Any) -> None:
        """Called with each new series, and with None while one is being made."""

    def moved(self, series: AnySeries) -> None:
        """Called after each change in the series."""

    def update(self) -> None:
        """Called before each redraw."""

    def mover(self, series: AnySeries) -> int | None:
        """The person who is to move in what is on show."""
        return series.waiting[0] if series.waiting and self.settled else None

    def accepts(self, seat: int) -> bool:
        """Whether a person's move may be made now."""
        return True

    def go_on(self) -> bool:
        """Whether the picture had a use of its own for the key that goes on."""
        return False

    def back(self) -> bool:
        """Whether there was a mode of the picture's to leave."""
        return False

    @property
    def settled(self) -> bool:
        """Whether the picture shows the series as it stands, and not something else."""
        return True

    def offers(self, action: str) -> bool:
        """Whether one of its own actions, or of the screen's, makes sense just now."""
        return True

    def picked(self, target: object, dragged: bool) -> None:
        """Something that it drew was clicked."""

    def heading(self, series: AnySeries) -> str | Text:
        return series.rules.roster.title

    def status(self, series: AnySeries, names: Sequence[str]) -> Text:
        return words.standing(series, names, self.look)

    def result(self, series: AnySeries) -> Result | None:
        """For a job's thread: how a lone person did."""
        if not (account := series.review()) or series.person is None:
            return None
        return Result(account, series.person, words.lesson(series, self.look), adapts=series.adapts)

    def table(self, series: AnySeries) -> MatrixGame:
        """For a job's thread: the game, or this position, to open in Equilibria."""
        raise NotImplementedError

    def why(self, series: AnySeries) -> None:
        """List a person's mistakes. The series is a snapshot."""

        def judge() -> list[Text]:
            if series.person is None or not (account := series.review()):
                return [Text("Choices are judged where one person plays agents.")]
            worst = sorted(account.slips, key=lambda slip: -slip.cost)[:50]
            said = [*map(str, worst)] or ["No choice so far has cost you anything."]
            return [Text(str(account), "bold"), Text(), *map(Text, said)]

        self.screen.show_dialog(judge, lambda lines: Reader("Mistakes and luck", lines))

    def export(self, series: AnySeries) -> None:
        rows, name = list(series.records()), file_stem(series.rules.roster.title)
        ask_to_save(self.screen.app, "Export", f"{name}-series", lambda _: records_csv(rows))


def snapshot(series: AnySeries) -> AnySeries:
    """A copy that a job can read while play goes on."""
    found = copy(series)
    for name, value in vars(series).items():
        if isinstance(value, list | dict):
            setattr(found, name, copy(value))
    return found
