"""Ready-made agents for 2x4 soccer, so that a first match waits for no compiler.

Regenerate them with `python -m ccq_tui.engine.markov.shipped`.
"""

from pathlib import Path
from typing import Any

import numpy as np

from ccq_tui.engine.markov.game import MarkovGame
from ccq_tui.engine.markov.games import GAMES
from ccq_tui.engine.markov.learners import LEARNERS, Learner, QLearner
from ccq_tui.engine.markov.settings import Settings
from ccq_tui.engine.markov.training import Lesson
from ccq_tui.engine.markov.value_iteration import Solved, solve_game

_GAME = GAMES["soccer"]
_FILE = Path(__file__).with_name("shipped.npz")
_PARTS = ("q", "values", "joint")


def has(game: MarkovGame) -> bool:
    return game is _GAME.build()


def run(learner: Learner) -> Solved:
    """A built-in learner after the default run with seed 0."""
    return _load(learner.name, learner.title, isinstance(learner, QLearner) and learner.signalled)


def solution() -> Solved:
    return _load("exact", "Exact", signalled=False)


def _load(key: str, name: str, signalled: bool) -> Solved:
    with np.load(_FILE) as arrays:
        tables = {part: arrays[f"{key}.{part}"] for part in _PARTS}
    game = _GAME.build()
    return Solved(game=game, name=name, discount=game.discount, signalled=signalled, **tables)


def regenerate() -> None:
    game = _GAME.build()
    runs = {name: Lesson(game, x, Settings()).begin().finish() for name, x in LEARNERS.items()}
    agents = {**runs, "exact": solve_game(game)}
    arrays: dict[str, Any] = {
        f"{name}.{part}": getattr(agent, part) for name, agent in agents.items() for part in _PARTS
    }
    np.savez_compressed(_FILE, **arrays)


if __name__ == "__main__":
    regenerate()
