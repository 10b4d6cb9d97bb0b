"""Ready-made agents for soccer, so that a match waits for no compiler and no training.

Regenerate them with `python -m benchmarks.ready_made`.
"""

from pathlib import Path

import numpy as np

from ccq_tui.engine.agents.value_iteration import Solved, solve_game
from ccq_tui.engine.catalogue.presets.boards import is_built_in
from ccq_tui.engine.core.errors import InputError
from ccq_tui.engine.learning.markov.learners import Learner
from ccq_tui.engine.markov.game import MarkovGame, once_per_game

NAMES = ("soccer", "soccer-4x5")
PARTS = ("q", "values", "joint")


def has(game: MarkovGame) -> bool:
    return game.name in NAMES and is_built_in(game)


def run(game: MarkovGame, learner: Learner) -> Solved:
    """A built-in learner after the default run with seed 0."""
    return _load(game, learner.name, learner.title)


def game_solution(game: MarkovGame, discount: float | None = None) -> Solved | None:
    """By value iteration, or None if that does not settle."""
    return _solution(game, game.discount if discount is None else discount)


@once_per_game
def _solution(game: MarkovGame, discount: float) -> Solved | None:
    if has(game) and discount == game.discount:
        return _load(game, "exact", "Exact")
    return solve_game(game, discount)


def require_solution(game: MarkovGame) -> Solved:
    if (solved := game_solution(game)) is None:
        raise InputError(
            f"Value iteration does not settle on {game.name}, so it has no exact solution. "
            "Train a learner on it instead."
        )
    return solved


def file_for(game: MarkovGame) -> Path:
    return Path(__file__).with_name("agents") / f"{game.name}.npz"


def _load(game: MarkovGame, key: str, name: str) -> Solved:
    with np.load(file_for(game)) as arrays:
        tables = {part: arrays[f"{key}.{part}"].astype(float) for part in PARTS}
        signalled = key in arrays["signalled"]
    return Solved(game=game, name=name, discount=game.discount, signalled=signalled, **tables)
