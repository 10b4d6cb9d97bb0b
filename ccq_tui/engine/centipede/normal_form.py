"""The centipede as a table."""

from itertools import product
from math import isqrt

from ccq_tui.engine.centipede.game import Centipede
from ccq_tui.engine.errors import InputError
from ccq_tui.engine.matrix.game import MAX_CELLS, MatrixGame

MAX_TURNS = isqrt(MAX_CELLS) - 1


def normal_form(game: Centipede) -> MatrixGame:
    """The full table for two turns. Beyond that, strategies that first take together are one."""
    turns = game.turns
    if turns > MAX_TURNS:
        raise InputError(f"The table of a game past {MAX_TURNS} turns is too large to solve.")
    if turns <= 2:
        labels = ["".join(plan) for plan in product("TP", repeat=turns)]
        firsts = [f"{label}T".index("T") for label in labels]
    else:
        labels = [f"Take {turn + 1}" for turn in range(turns)] + ["Never"]
        firsts = list(range(turns + 1))
    a, b = (
        [[game.endings[min(2 * i, 2 * j + 1)][player] for j in firsts] for i in firsts]
        for player in (0, 1)
    )
    title = f"Centipede, {turns} turns, {game.family}" + (", reduced" if turns > 2 else "")
    return MatrixGame.of(a, b, rows=labels, columns=labels, players=("P1", "P2"), title=title)
