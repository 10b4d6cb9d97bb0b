"""The soccer ladder's opponents, from the bottom. Listing them imports nothing heavy."""

from typing import NamedTuple

READER = "habit-reader"
READER_CLOCK = 10  # moves a game, or a dodge that it foresees could just be tried again


class Rung(NamedTuple):
    """Results are stored under the name of its `agent`."""

    agent: str
    title: str
    hint: str


RUNGS = (
    Rung("random", "Random", "It has no plan at all."),
    Rung("friend-q", "Friend-Q", "It learned to count on your help."),
    Rung("q", "Q-learning", "It never varies. Find its hole."),
    Rung("uce-q", "uCE-Q", "It learned to mix its moves."),
    Rung("exact", "Equilibrium", "It never errs. You need luck too."),
    Rung(READER, "Habit reader", "It learns your habits. Break them."),
)
