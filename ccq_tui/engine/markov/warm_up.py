"""Compile the Markov kernels into the cache. The app runs this in a process of its own."""

from ccq_tui.engine.markov.games import get_game
from ccq_tui.engine.markov.settings import Settings
from ccq_tui.engine.markov.training import Training


def warm_up() -> None:
    Training(get_game("gg1"), Settings(steps=1)).finish()


if __name__ == "__main__":
    warm_up()
