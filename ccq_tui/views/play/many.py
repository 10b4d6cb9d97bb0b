"""A series of a crowd, or of a table of three or more players, in pictures."""

from collections.abc import Sequence
from itertools import product
from math import ceil
from typing import Any, cast

import numpy as np

from ccq_tui.engine.many.game import ManyTable
from ccq_tui.engine.play.account import figure
from ccq_tui.engine.play.kinds.many_roster import ManyRoster
from ccq_tui.engine.play.series import AnySeries
from ccq_tui.views.canvas import Canvas, clip
from ccq_tui.views.look import Look
from ccq_tui.views.plot import Axis, Plot

Bars = tuple[str, Sequence[tuple[str, float]]]  # a caption, and each bar's label and value


def prospects(series: AnySeries, seat: int, move: int, room: int) -> Bars:
    """What a move pays against as many of the others' choices as there is room for."""
    roster = cast(ManyRoster, series.rules.roster)
    game, name = roster.game, roster.labels[seat][move]
    if isinstance(game, ManyTable):
        caption = f"What {name} pays, by the others' moves"
        others = (x for n, x in enumerate(roster.labels) if n != seat)
        labels = list(map(", ".join, product(*others)))
        paid: Any = game.payoffs[seat].take(move, axis=seat).ravel()
    elif len(game.choices) == 2:
        caption = f"What {name} pays, if so many pick {game.names[1]}"
        labels, paid = list(map(str, range(game.size))), roster.solution.lines[move]
    else:
        caption = f"What {name} pays, if the others all pick"
        labels, paid = list(game.names), roster.solution.alike[move]
    shown = np.unique(np.linspace(0, len(labels) - 1, max(room, 1)).round().astype(int))
    caption += f" ({len(shown)} of {len(labels):,})" if len(shown) < len(labels) else ""
    return caption, [(labels[n], float(paid[n])) for n in shown]


def last_round(series: AnySeries, names: Sequence[str], room: int) -> Bars:
    """Each player's move and payoff or, in a crowd, how many made each choice."""
    roster, end = cast(ManyRoster, series.rules.roster), series.endings[-1]
    if not roster.alike:
        moves = (f"{x}: {own[n]}" for x, own, n in zip(names, roster.labels, end.played))
        return "Last round's moves, and their payoffs", list(zip(moves, map(float, end.paid)))
    labels = roster.labels[0]
    counts, step = np.bincount(end.played, minlength=len(labels)), ceil(len(labels) / max(room, 1))
    bins = (slice(first, first + step) for first in range(0, len(labels), step))
    return "How many chose what last round", [
        ("-".join(dict.fromkeys([labels[x][0], labels[x][-1]])), float(counts[x].sum()))
        for x in bins
    ]


def draw_bars(bars: Bars, width: int, look: Look) -> Canvas:
    caption, rows = bars
    canvas, left = Canvas(width, len(rows) + 1), min(max(len(x) for x, _ in rows), width // 2)
    top = max(abs(value) for _, value in rows) or 1
    canvas.put(0, 0, clip(caption, width), "bold")
    for y, (label, value) in enumerate(rows, 1):
        canvas.right(left, y, clip(label, left))
        canvas.right(left + 8, y, figure(value), "bold")
        block, colour = ("▇", look.accent) if value > 0 else ("░", look.bad)
        canvas.put(left + 9, y, block * round(abs(value) / top * (width - left - 9)), colour)
    return canvas


def draw_choices(series: AnySeries, width: int, height: int, look: Look) -> Canvas:
    """A crowd's average choice in each round, beside each person's own."""
    choices = np.array(series.rules.roster.game.choices, dtype=float)
    played, length = choices[[list(end.played) for end in series.endings]], series.length or 1
    rounds = Axis(1, max(length, 2), [(1, "1"), (length, str(length))], "round")
    title = "The average choice" + (", and yours •" if series.people else "")
    up = Axis.around(choices.min(), choices.max(), height // 3, title)
    plot = Plot(width, height, rounds, up, look)
    plot.line(range(1, len(played) + 1), played.mean(axis=1), look.accent)
    for seat, (number, row) in product(series.people[:2], enumerate(played, 1)):
        plot.mark(number, row[seat], "•", look.player(seat))
    return plot.finish()
