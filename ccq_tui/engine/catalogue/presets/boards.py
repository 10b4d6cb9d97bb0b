"""The built-in games, each built on first use. Listing them imports nothing heavy."""

from dataclasses import dataclass
from importlib import import_module
from threading import Lock

lazy from ccq_tui.engine.markov.game import MarkovGame

_built: dict[str, MarkovGame] = {}
_building = Lock()  # Two threads must get the one object.


@dataclass(frozen=True)
class BuiltIn:
    """`builder` names a function in a module of this package."""

    name: str
    title: str
    description: str
    builder: str

    def build(self) -> MarkovGame:
        with _building:
            if self.name not in _built:
                module, function = self.builder.split(".")
                build = getattr(import_module(f"{__package__}.{module}"), function)
                _built[self.name] = build(self.name, self.title)
            return _built[self.name]


_PRESETS = (
    ("soccer", "Soccer 2x4", "Greenwald and Hall's pitch. Zero-sum.", "soccer.greenwald_hall"),
    ("soccer-4x5", "Soccer 4x5", "Littman's larger pitch. Zero-sum.", "soccer.littman"),
    ("gg1", "Grid game 1", "Two goals and crossing paths: coordination.", "grid_games.crossing"),
    ("gg2", "Grid game 2", "One goal behind barriers: who gives way?", "grid_games.barriers"),
    ("gg3", "Grid game 3", "Chicken on a grid. The CE learners differ here.", "grid_games.chicken"),
)
GAMES = {preset[0]: BuiltIn(*preset) for preset in _PRESETS}


def is_built_in(game: MarkovGame) -> bool:
    """A user's own game may have a built-in game's name."""
    return game is _built.get(game.name)
