"""The settings of games that are played out."""

from ccq_tui.engine.core.settings import Setting

GAMES = Setting(1000, "Games", "How many to play.", (1, 10**7), whole=True, name="games")
MAX_MOVES = Setting(
    None, "Move limit", "A game that gets this far is scored as it stands.", (1, 100_000),
    whole=True, unset="200, or more for a long game", name="max_moves",
)  # fmt: skip
