"""The built-in games, each built on first use. Listing them imports nothing heavy."""

from dataclasses import dataclass
from functools import cache
from importlib import import_module
from threading import Lock
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ccq_tui.engine.markov.game import MarkovGame

_building = Lock()  # Two threads must get the one object.


@dataclass(frozen=True)
class BuiltIn:
    """`builder` names a function in a module of this package."""

    name: str
    title: str
    description: str
    builder: str

    def build(self) -> "MarkovGame":
        with _building:
            return _build(self)


@cache
def _build(game: BuiltIn) -> "MarkovGame":
    module, function = game.builder.split(".")
    built: MarkovGame = getattr(import_module(f"{__package__}.{module}"), function)(
        game.name, game.title
    )
    return built


GAMES = {
    game.name: game
    for game in (
        BuiltIn(
            "soccer", "Soccer 2x4", "Greenwald and Hall's pitch. Zero-sum.", "soccer.greenwald_hall"
        ),
        BuiltIn("soccer-4x5", "Soccer 4x5", "Littman's larger pitch. Zero-sum.", "soccer.littman"),
        BuiltIn(
            "gg1",
            "Grid game 1",
            "Two goals and crossing paths: coordination.",
            "grid_games.crossing",
        ),
        BuiltIn(
            "gg2", "Grid game 2", "One goal behind barriers: who gives way?", "grid_games.barriers"
        ),
        BuiltIn(
            "gg3",
            "Grid game 3",
            "Chicken on a grid. The CE learners differ here.",
            "grid_games.chicken",
        ),
    )
}


def is_built_in(game: "MarkovGame") -> bool:
    """A user's own game may have a built-in game's name."""
    return game.name in GAMES and game is GAMES[game.name].build()
