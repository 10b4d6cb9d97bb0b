"""The soccer ladder's opponents, from the bottom. Listing them imports nothing heavy."""

from typing import NamedTuple

GOALS = 5
READER = "habit-reader"
READER_CLOCK = (
    10  # moves a game. With no clock, a dodge that it foresees could just be tried again.
)


class Rung(NamedTuple):
    agent: str
    title: str
    hint: str


RUNGS = (
    Rung("random", "Random", "It has no plan at all."),
    Rung("friend-q", "Friend-Q", "It learned to count on your help."),
    Rung("q", "Q-learning", "It has one move for each position. Find its hole."),
    Rung("uce-q", "uCE-Q", "It learned to mix its moves."),
    Rung("exact", "Exact", "It never errs. Nor must you, and you need luck."),
    Rung(READER, "Habit reader", f"It learns your habits, and a game lasts {READER_CLOCK} moves."),
)
