"""One tab of the Arena, and what the tabs share."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

from rich.text import Text

from ccq_tui.app.equilibria.files import FIGURES, file_name
from ccq_tui.app.shared.fields import Values, field_for
from ccq_tui.app.shared.files import ask_to_save
from ccq_tui.app.shared.form import Form
from ccq_tui.engine.core.settings import typed
from ccq_tui.engine.core.tabular import Tabular
from ccq_tui.engine.core.text import records_csv
from ccq_tui.engine.play.settings import Conditions
from ccq_tui.engine.table.game import MatrixGame
from ccq_tui.engine.table.solution import Solution
from ccq_tui.views.canvas import Canvas
from ccq_tui.views.look import Look
from ccq_tui.views.table.words import TableWords

if TYPE_CHECKING:
    from ccq_tui.app.shared.page import Page

Size = tuple[int, int]
_PATIENCE = (0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 0.95, 0.98, 0.99)


@dataclass
class Venue:
    table: MatrixGame
    conditions: Conditions = field(default_factory=Conditions)

    @cached_property
    def solution(self) -> Solution:
        return Solution(self.table)


class Pane:
    """A method `do_NAME` answers the action `do('NAME')`, whose key shows only where it exists."""

    TITLE = ""

    def __init__(self, page: "Page[Any]", venue: Venue) -> None:
        self.page, self.venue, self.table = page, venue, venue.table
        self.playing = False

    @property
    def look(self) -> Look:
        return self.page.app.look

    @property
    def words(self) -> TableWords:
        return TableWords(self.table, self.look.decimals, 9)

    def enter(self) -> None:
        """Start any work that is needed, each time that it comes to the front."""

    def headline(self) -> Text:
        raise NotImplementedError

    def status(self) -> str:
        return ""

    def frames(self) -> tuple[str, str, str, str]:
        """The left panel's title and tools, and the right's, as plain text."""
        raise NotImplementedError

    def draw_left(self, size: Size) -> Canvas | None:
        raise NotImplementedError

    def draw_right(self, size: Size) -> Canvas | None:
        raise NotImplementedError

    def picked(self, target: object) -> None:
        """Something that it drew was clicked."""

    def tick(self) -> None:
        """A frame of its animation, while it is `playing`."""

    def export(self, name: str, result: Tabular) -> None:
        rows = list(result.records())
        ask_to_save(
            self.page.app, "Export", f"{file_name(self.table)}-{name}", lambda _: records_csv(rows)
        )

    def save_figure(self, name: str, draw: Callable[[str], bytes]) -> None:
        name = f"{file_name(self.table)}-{name}"
        ask_to_save(self.page.app, "Save a picture", name, lambda v: draw(v["format"]), FIGURES)


class Conditioned(Pane):
    """A tab whose matches have noise and a length."""

    def status(self) -> str:
        return str(self.venue.conditions)

    def _change(self, conditions: Conditions) -> None:
        self.venue.conditions = conditions
        self.enter()

    def do_noise(self, by: int) -> None:
        now = self.venue.conditions
        self._change(replace(now, noise=min(max(round(now.noise + by / 100, 9), 0), 0.5)))

    def do_patience(self, by: int) -> None:
        """Past the most patient come fixed rounds again."""
        now = self.venue.conditions
        current = 1 if now.going_on is None else now.going_on
        ahead = [x for x in _PATIENCE[::by] if (x - current) * by > 0]
        if ahead or (by > 0 and now.going_on is not None):
            self._change(replace(now, rounds=None, going_on=ahead[0] if ahead else None))

    def do_options(self) -> None:
        def apply(values: Values) -> None:
            self._change(Conditions.parse(values))

        now = {name: typed(value) for name, value in vars(self.venue.conditions).items()}
        fields = [field_for(setting, now) for setting in Conditions.declared()]
        self.page.app.push_screen(Form("Matches", fields, apply, Conditions.parse))
