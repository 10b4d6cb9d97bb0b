"""One tab of the Arena, and what the tabs share."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from rich.text import Text

from ccq_tui.app.equilibria.files import FIGURES, file_name
from ccq_tui.app.shared.files import ask_to_save
from ccq_tui.app.shared.page import Page
from ccq_tui.engine.core.tabular import Tabular
from ccq_tui.engine.core.text import records_csv
from ccq_tui.engine.play.settings import Conditions
from ccq_tui.engine.table.game import MatrixGame
from ccq_tui.engine.table.solution import Solution
from ccq_tui.views.canvas import Canvas
from ccq_tui.views.look import Look
from ccq_tui.views.table.words import TableWords

Size = tuple[int, int]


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

    def __init__(self, page: Page[Any], venue: Venue) -> None:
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
