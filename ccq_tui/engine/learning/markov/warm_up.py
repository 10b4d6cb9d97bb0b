"""Compile the Markov kernels into the cache. The app runs this in a process of its own."""

import sys

from ccq_tui.engine.catalogue.presets.boards import GAMES
from ccq_tui.engine.learning.markov.learners import LEARNERS
from ccq_tui.engine.learning.markov.learning_curves import begin
from ccq_tui.engine.learning.markov.lesson import Lesson
from ccq_tui.engine.learning.markov.settings import Settings


def warm_up(pair: bool = False) -> None:
    game, learner = GAMES["gg1"].build(), LEARNERS["q"]
    for second in (None, learner) if pair else (None,):
        begin(Lesson(game, learner, Settings(steps=1), learner_b=second)).finish()


if __name__ == "__main__":
    warm_up(pair="pair" in sys.argv)
