"""A large table at a glance: one player's payoffs as brightness, and both players' best replies."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from ccq_tui.engine.catalogue.sheet import Spot
from ccq_tui.engine.table.game import MatrixGame
from ccq_tui.engine.table.nash import Nash
from ccq_tui.views.canvas import clip
from ccq_tui.views.look import Look
from ccq_tui.views.plot import Axis, Plot
from ccq_tui.views.table.answers import TableAnswer
from ccq_tui.views.table.words import TableWords

MAPPED_FROM = 65  # cells
_SAMPLED, _MARKED = 120, 300  # strategies a side, and cells


def draw_heat_map(
    game: MatrixGame,
    answers: Sequence[TableAnswer] | None,
    chosen: TableAnswer | None,
    cursor: Spot | None,
    size: tuple[int, int],
    look: Look,
    surface: Any = Plot,
) -> Any:
    """The rows run down, as in the table. With no `answers`, best replies are hidden too."""
    (rows, columns), player = game.shape, cursor.player if cursor else 0

    def ticks(side: int, count: int) -> list[tuple[float, str]]:
        places = np.unique(np.linspace(0, game.shape[side] - 1, count).round().astype(int)).tolist()
        return [(n if side else -n, clip(game.names(side)[n], 6)) for n in places]

    x = Axis(-0.5, columns - 0.5, ticks(1, 5 if size[0] > 50 else 3), f"{game.player(1)} →")
    y = Axis(0.5 - rows, 0.5, ticks(0, 5 if size[1] > 20 else 3), f"↓ {game.player(0)}")
    plot = surface(*size, x, y, look)
    # By rank, so that a few ruinous payoffs do not flatten all the rest.
    sample = game.ranks[player, :: -(-rows // _SAMPLED), :: -(-columns // _SAMPLED)]
    places = np.searchsorted(np.sort(sample, axis=None), sample)
    plot.heat(places / places.max(initial=1), look.accent)
    for side in (1 - player, player) if answers is not None else ():
        _draw_replies(plot, game, side, all(TableWords(game).numeric), look.players[side])
    pure = [x.source for x in answers or () if isinstance(x.source, Nash) and x.source.is_pure]
    for nash in pure[:_MARKED]:
        plot.mark(nash.column.index(1), -nash.row.index(1), "●", f"bold {look.good}")
    if cursor:
        plot.mark(cursor.column, -cursor.row, "+", f"bold reverse {look.players[player]}")
    for i, j in chosen.played[:_MARKED] if chosen else ():
        plot.mark(j, -i, chosen and chosen.mark, f"bold reverse {look.good}")
    if cursor:
        plot.targets(game.shape, lambda row, column: Spot(row, column, player))
    return plot.finish()


def _draw_replies(plot: Any, game: MatrixGame, player: int, ordered: bool, colour: str) -> None:
    """Every best reply is a dot. If `ordered`, they are joined where they run on with few ties."""
    best = game.is_best[1] if player else game.is_best[0].T
    rows, columns = np.nonzero(game.is_best[player])
    plot.dots(columns, -rows, colour)
    if not ordered:
        return
    others, count = np.arange(len(best)), best.shape[1]
    for own in (best.argmax(axis=1), count - 1 - best[:, ::-1].argmax(axis=1)):
        points = np.array([own, -others] if player else [others, -own])
        tied = best.sum(axis=1) > 2
        jumps = np.flatnonzero((abs(np.diff(own)) > max(count // 20, 1)) | tied[1:] | tied[:-1]) + 1
        plot.lines(np.split(points, jumps, axis=1), colour)
