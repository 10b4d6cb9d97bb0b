"""What a many-player table, a crowd or a continuous game supplies to be shown."""

from collections.abc import Iterable
from importlib import import_module
from typing import Any, Protocol, cast

from ccq_tui.engine.catalogue.sheet import SheetGame
from ccq_tui.views.canvas import Canvas
from ccq_tui.views.look import Look
from ccq_tui.views.table.answers import TableAnswer

_MODULES = {"many-player table": "many", "crowd": "crowd", "continuous game": "continuous"}


class SolutionView(Protocol):
    """A module of `views`. A table is shown by its slices, and needs no picture."""

    def description(self, game: Any) -> str:
        """Such as "30 players, 11 choices"."""

    def answers(self, solution: Any, look: Look, digits: int) -> Iterable[TableAnswer]:
        """The conclusion comes first. Numbers past `digits` characters are rounded."""

    def draw(
        self, solution: Any, chosen: TableAnswer | None, size: tuple[int, int], look: Look
    ) -> Canvas:
        """The game's picture, once its answers are known. It carries its own caption."""

    def replies_figure(self, solution: Any, ending: str) -> bytes:
        """The same picture, as a file."""


def view_of(game: SheetGame) -> SolutionView:
    return cast(SolutionView, import_module(f"ccq_tui.views.{_MODULES[game.KIND]}"))
