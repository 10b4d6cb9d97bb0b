"""The centipede as a table."""

from dataclasses import replace

from ccq_tui.engine.centipede.game import Centipede
from ccq_tui.engine.table.game import MatrixGame
from ccq_tui.engine.tree.normal_form import NormalForm
from ccq_tui.engine.tree.sequences import Sequences

_PAPERS_PLANS = {"TT": 0, "TP": 0, "PT": 1, "PP": 2}  # each with the reduced strategy that it plays


def normal_form(game: Centipede) -> MatrixGame:
    """The reduced normal form or, for two turns, the full table as in Whybra's paper."""
    table = NormalForm(Sequences(game.tree)).table
    if game.turns == 2:
        plans = _PAPERS_PLANS.values()
        a, b = ([[side[i][j] for j in plans] for i in plans] for side in table.payoffs)
        names = list(_PAPERS_PLANS)
        return MatrixGame.of(
            a, b, rows=names, columns=names, players=table.players, title=table.title
        )
    if game.turns == 1:
        return replace(table, labels=(("T", "P"), ("T", "P")))
    rows, columns = ((*(f"Take {n + 1}" for n in range(game.moves_of(p))), "Never") for p in (0, 1))
    return replace(table, labels=(rows, columns), title=f"{table.title}, reduced")
