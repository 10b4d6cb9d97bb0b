"""Ready-made agents for soccer, so that a match waits for no compiler and no training.

Regenerate them with `python -m benchmarks.ready_made`.
"""

from pathlib import Path

import numpy as np

from ccq_tui.engine.agents.value_iteration import Solved, solve_game
from ccq_tui.engine.catalogue.presets.boards import is_built_in
from ccq_tui.engine.learning.markov.learners import Learner
from ccq_tui.engine.markov.game import MarkovGame

NAMES = ("soccer", "soccer-4x5")
PARTS = ("q", "values", "joint")


def has(game: MarkovGame) -> bool:
    return game.name in NAMES and is_built_in(game)


def run(game: MarkovGame, learner: Learner) -> Solved:
    """A built-in learner after the default run with seed 0."""
    return _load(game, learner.name, learner.title)


def solution(game: MarkovGame) -> Solved:
    return _load(game, "exact", "Exact")


def game_solution(game: MarkovGame, discount: float | None = None) -> Solved | None:
    """By value iteration, or None if that does not settle."""
    key = "solution", game.discount if discount is None else discount
    if key not in game.cache:
        ready = has(game) and key[1] == game.discount
        game.cache[key] = solution(game) if ready else solve_game(game, discount)
    solved: Solved | None = game.cache[key]
    return solved


def file_for(game: MarkovGame) -> Path:
    return Path(__file__).with_name("agents") / f"{game.name}.npz"


def _load(game: MarkovGame, key: str, name: str) -> Solved:
    with np.load(file_for(game)) as arrays:
        tables = {part: arrays[f"{key}.{part}"].astype(float) for part in PARTS}
        signalled = key in arrays["signalled"]
    return Solved(game=game, name=name, discount=game.discount, signalled=signalled, **tables)
