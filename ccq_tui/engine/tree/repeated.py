"""A table that is played a few times, as a tree."""

from fractions import Fraction
from math import prod
from operator import add

from ccq_tui.engine.core.cancel import checkpoint
from ccq_tui.engine.core.errors import require_whole
from ccq_tui.engine.core.text import plural
from ccq_tui.engine.many.game import ManyTable
from ccq_tui.engine.table.game import MatrixGame
from ccq_tui.engine.tree.game import LEAF, Infoset, Payoffs, Tree, require_size

MAX_ROUNDS = 10


def repeated_tree(table: MatrixGame | ManyTable, rounds: int) -> Tree:
    """Everyone sees each round before the next, and the payoffs add up."""
    rounds, count = require_whole("The rounds", rounds, 1, MAX_ROUNDS), len(table.shape)
    widths = table.shape * rounds
    require_size(sum(prod(widths[:depth]) for depth in range(len(widths) + 1)))
    sets, set_of, payoffs = dict[int, Infoset](), list[int](), list[Payoffs]()

    def begin_round(history: list[str], earned: Payoffs) -> None:
        checkpoint()
        if len(history) == rounds:
            set_of.append(LEAF)
            payoffs.append(earned)
            return
        first, label = len(sets), " then ".join(history) or "round 1"
        sets.update({first + n: Infoset(n, table.names(n), label) for n in range(count)})

        def choose(cell: tuple[int, ...]) -> None:
            if len(cell) == count:
                played = ", ".join(table.names(n)[move] for n, move in enumerate(cell))
                begin_round([*history, played], tuple(map(add, earned, table.cell(*cell))))
                return
            set_of.append(first + len(cell))
            payoffs.append(())
            for move in range(table.shape[len(cell)]):
                choose((*cell, move))

        choose(())

    begin_round([], (Fraction(),) * count)
    title = f"{table.title or 'Table'}, for {plural(rounds, 'round')}"
    return Tree(table.players, sets, set_of, payoffs, title)
