"""The built-in games, each built on first use."""

from collections.abc import Callable
from functools import cache, partial

from ccq_tui.engine.errors import InputError
from ccq_tui.engine.markov.game import MarkovGame
from ccq_tui.engine.markov.games import grid, soccer
from ccq_tui.engine.text import quoted

GAMES: dict[str, tuple[str, Callable[[str, str], MarkovGame]]] = {
    "soccer": ("Soccer 2x4", soccer.greenwald_hall),
    "soccer-4x5": ("Soccer 4x5", soccer.littman),
    "gg1": ("Grid game 1", partial(grid.grid_game, grid.CROSSING)),
    "gg2": ("Grid game 2", partial(grid.grid_game, grid.BARRIERS)),
    "gg3": ("Grid game 3", partial(grid.grid_game, grid.CHICKEN)),
}


def get_game(game: MarkovGame | str) -> MarkovGame:
    """A built-in game by name. A game passes through."""
    if isinstance(game, MarkovGame):
        return game
    if game.lower() not in GAMES:
        raise InputError(f"There is no game {quoted(game)}. Choose from {', '.join(GAMES)}.")
    return _build(game.lower())


@cache
def _build(name: str) -> MarkovGame:
    title, build = GAMES[name]
    return build(name, title)


def is_built_in(game: MarkovGame) -> bool:
    """A user's own game may have a built-in game's name."""
    return game.name in GAMES and game is _build(game.name)
