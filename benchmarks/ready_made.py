"""Train the ready-made soccer agents again, and write them into the package."""

from typing import Any

import numpy as np

from ccq_tui.engine.agents.value_iteration import solve_game
from ccq_tui.engine.catalogue.presets.boards import GAMES
from ccq_tui.engine.learning.markov.learners import LEARNERS
from ccq_tui.engine.learning.markov.learning_curves import train_all
from ccq_tui.engine.learning.markov.lesson import Lesson
from ccq_tui.engine.learning.markov.shipped import NAMES, PARTS, file_for
from ccq_tui.engine.markov.game import MarkovGame


def regenerate(game: MarkovGame) -> None:
    runs = train_all([Lesson.of(game, learner, {}) for learner in LEARNERS.values()])
    agents = {**dict(zip(LEARNERS, runs)), "exact": solve_game(game)}
    arrays: dict[str, Any] = {
        f"{name}.{part}": getattr(agent, part) for name, agent in agents.items() for part in PARTS
    }
    if game.shape[0] > 100:  # These tables are most of the package, and far from exact anyway.
        arrays |= {f"{name}.q": arrays[f"{name}.q"].astype(np.float32) for name in LEARNERS}
    signalled = [name for name, agent in zip(LEARNERS, runs) if agent.signalled]
    np.savez_compressed(file_for(game), signalled=signalled, **arrays)


if __name__ == "__main__":
    for name in NAMES:
        regenerate(GAMES[name].build())
