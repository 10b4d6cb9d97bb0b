"""Ready-made agents for soccer, so that a match waits for no compiler and no training.

Regenerate them with `python -m ccq_tui.engine.learning.markov.shipped`.
"""

from pathlib import Path
from typing import Any

import numpy as np

from ccq_tui.engine.agents.value_iteration import Solved, solve_game
from ccq_tui.engine.catalogue.presets.boards import GAMES, is_built_in
from ccq_tui.engine.learning.markov.learners import LEARNERS, Learner
from ccq_tui.engine.learning.markov.learning_curves import train_all
from ccq_tui.engine.learning.markov.lesson import Lesson
from ccq_tui.engine.markov.game import MarkovGame

_GAMES = ("soccer", "soccer-4x5")
_PARTS = ("q", "values", "joint")


def has(game: MarkovGame) -> bool:
    return game.name in _GAMES and is_built_in(game)


def run(game: MarkovGame, learner: Learner) -> Solved:
    """A built-in learner after the default run with seed 0."""
    return _load(game, learner.name, learner.title)


def solution(game: MarkovGame) -> Solved:
    return _load(game, "exact", "Exact")


def _file(game: MarkovGame) -> Path:
    return Path(__file__).with_name("agents") / f"{game.name}.npz"


def _load(game: MarkovGame, key: str, name: str) -> Solved:
    with np.load(_file(game)) as arrays:
        tables = {part: arrays[f"{key}.{part}"].astype(float) for part in _PARTS}
        signalled = key in arrays["signalled"]
    return Solved(game=game, name=name, discount=game.discount, signalled=signalled, **tables)


def regenerate(game: MarkovGame) -> None:
    runs = train_all([Lesson.of(game, learner, {}) for learner in LEARNERS.values()])
    agents = {**dict(zip(LEARNERS, runs)), "exact": solve_game(game)}
    arrays: dict[str, Any] = {
        f"{name}.{part}": getattr(agent, part) for name, agent in agents.items() for part in _PARTS
    }
    if game.shape[0] > 100:  # These tables are most of the package, and far from exact anyway.
        arrays |= {f"{name}.q": arrays[f"{name}.q"].astype(np.float32) for name in LEARNERS}
    signalled = [name for name, agent in zip(LEARNERS, runs) if agent.signalled]
    np.savez_compressed(_file(game), signalled=signalled, **arrays)


if __name__ == "__main__":
    for name in _GAMES:
        regenerate(GAMES[name].build())
