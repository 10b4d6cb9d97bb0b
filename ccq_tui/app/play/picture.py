"""What a kind of game supplies to the play screen."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

from rich.text import Text
from textual.app import ComposeResult

from ccq_tui.app.play.setup import Setup
from ccq_tui.app.requests import LadderRequest, PlayRequest
from ccq_tui.app.shared.fields import Field, Values, field_for
from ccq_tui.app.shared.files import ask_to_save, file_stem
from ccq_tui.app.shared.page import Page
from ccq_tui.app.shared.reader import Reader
from ccq_tui.app.shared.roster import Offer, agent_offers
from ccq_tui.app.shared.strategies import own_strategies
from ccq_tui.engine.core.text import records_csv
from ccq_tui.engine.play.roster import EQUILIBRIUM, Roster
from ccq_tui.engine.play.series import AnySeries
from ccq_tui.engine.play.settings import ROUNDS
from ccq_tui.engine.table.game import MatrixGame
from ccq_tui.views.look import Look
from ccq_tui.views.play import words
from ccq_tui.views.play.drawings import Result


class Picture:
    """It draws the screen's series, and adds to its form and its keys.

    A method `do_NAME` answers the key whose action is `do('NAME')`.
    """

    VALUES: ClassVar[Values] = {"rounds": ROUNDS.text}  # the form's, at first
    THINKING = 0.0  # seconds that an agent seems to take over a move against a person
    LISTS_MOVES = True  # whether a move is picked from a list, and not by keys of the picture's
    OWN_CLOCK = False  # whether it animates the moves, and says when agents make the next
    KEEPS_SEATS = False  # whether the same agents stay on for another game of its kind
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

    def usual_request(self, asked: LadderRequest | None) -> PlayRequest:
        """For a job's thread: what to play when no game was asked for."""
        raise NotImplementedError

    def usual_seats(self, roster: Roster[Any]) -> Sequence[str]:
        raise NotImplementedError

    def stand_in(self, setup: Setup) -> str:
        """Who takes the seat of a person who would rather watch."""
        return EQUILIBRIUM

    def first_values(self, game: Any) -> Values:
        return dict(self.VALUES)

    def agents(self, roster: Roster[Any]) -> Mapping[str, Offer]:
        return agent_offers(self.screen.app.own, roster, own_strategies(self.screen.app))

    def arranged(self, setup: Setup, roster: Roster[Any]) -> Setup:
        """For a job's thread: a last word on what a request has led to."""
        return setup

    def fields(self, setup: Setup) -> list[Field]:
        """Those of the form, after the seats."""
        return [field_for(ROUNDS, setup.values)]

    def read(self, setup: Setup) -> tuple[Any, dict[str, Any], int | None]:
        """From the form: the game, the options of its rules, and the number of rounds."""
        raise NotImplementedError

    def remember(self, setup: Setup) -> None:
        """Called when the user has chosen who plays."""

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

    def accepts(self, seat: int) -> bool:
        """Whether a person's move may be made now. If not, its key may have had another use."""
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

    def offers(self, action: str, parameters: tuple[object, ...]) -> bool:
        return True

    def picked(self, target: object, dragged: bool) -> None:
        """Something that it drew was clicked."""

    def wheeled(self, steps: int) -> None:
        """The mouse wheel turned."""

    def heading(self, series: AnySeries) -> str:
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
        """List a person's mistakes."""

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
