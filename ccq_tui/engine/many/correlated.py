"""The best and the fairest correlated equilibria of a table of three or more players."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import permutations, product

import numpy as np

from ccq_tui.engine.core.arrays import Integers
from ccq_tui.engine.core.lp.face import Face
from ccq_tui.engine.core.lp.programme import Line, Programme
from ccq_tui.engine.many.game import ManyTable
from ccq_tui.engine.table.dominance import Survivors
from ccq_tui.engine.table.game import Mix


@dataclass(frozen=True)
class ManySelection:
    """The `cells` that a referee advises, and their `chances`. A tie makes it not `unique`."""

    cells: tuple[tuple[int, ...], ...]
    chances: Mix
    payoffs: Mix
    unique: bool


def selections(game: ManyTable, kept: Survivors) -> dict[str, ManySelection]:
    """The utilitarian and the egalitarian one. Each rule breaks the other's ties."""
    table, everywhere = game.part(kept).astype(object), list(product(*kept))
    paid = table.reshape(len(table), -1) + 1 - table.min()
    whole, found = Face.whole(Programme(_gains(table), paid)), {}
    total, floor = np.append(paid.sum(axis=0), 0), whole.basis.programme.total_of(len(everywhere))
    for name, costs in ("utilitarian", (total, floor)), ("egalitarian", (floor, total)):
        face = whole.maximise(costs[0])
        if not (unique := face.is_point()):
            face = face.maximise(costs[1]).first_point()
        cells, chances = zip(*((x, p) for x, p in zip(everywhere, face.weights()) if p))
        payoffs = tuple(np.array(chances) @ np.array([game.cell(*x) for x in cells]))
        found[name] = ManySelection(cells, chances, payoffs, unique)
    return found


def _gains(table: Integers) -> Iterator[Line]:
    """For each advice and each deviation from it, what that gains in each cell."""
    places = np.arange(table[0].size).reshape(table[0].shape)
    for player, paid in enumerate(table):
        views = (np.moveaxis(x, player, 0) for x in (paid, places))
        own, cells = (view.reshape(len(view), -1) for view in views)
        for told, instead in permutations(range(len(own)), 2):
            yield {x: y for x, y in zip(cells[told].tolist(), own[instead] - own[told]) if y}
