"""Ready-made agents for 2x4 soccer, so that a first match waits for no compiler.

Regenerate them with `python -m ccq_tui.engine.markov.shipped`.
"""

from pathlib import Path
from typing import Any

import numpy as np

from ccq_tui.engine.markov.games import get_game
from ccq_tui.engine.markov.learners import LEARNERS
from ccq_tui.engine.markov.settings import Settings
from ccq_tui.engine.markov.training import Training
from ccq_tui.engine.markov.value_iteration import Solved, solve_game

GAME = "soccer"
_FILE = Path(__file__).with_name("shipped.npz")
_PARTS = ("q", "values", "joint")


def load(name: str) -> Solved:
    """A learner after the default run with seed 0, or `exact`."""
    game, learner = get_game(GAME), LEARNERS.get(name)
    with np.load(_FILE) as arrays:
        q, values, joint = (arrays[f"{name}.{part}"] for part in _PARTS)
    return Solved(
        game=game,
        name=learner.title if learner else "Exact",
        joint=joint,
        q=q,
        values=values,
        discount=game.discount,
        signalled=learner is not None and learner.signalled,
    )


def regenerate() -> None:
    game = get_game(GAME)
    runs = {name: Training(game, Settings(name)).finish() for name in LEARNERS}
    agents = {**runs, "exact": solve_game(game)}
    arrays: dict[str, Any] = {
        f"{name}.{part}": getattr(agent, part) for name, agent in agents.items() for part in _PARTS
    }
    np.savez_compressed(_FILE, **arrays)


if __name__ == "__main__":
    regenerate()
