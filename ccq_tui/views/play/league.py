"""A tournament as a league table."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from rich.cells import cell_len

from ccq_tui.engine.core.numbers import gain_text
from ccq_tui.engine.play.tournament import Tournament
from ccq_tui.views.canvas import Canvas, clip, window
from ccq_tui.views.figure import SIZE, Figure, require_figure
from ccq_tui.views.look import LIGHT, Look
from ccq_tui.views.play.margins import largest_margin, signed
from ccq_tui.views.plot import Axis, short

_BEST_MIX = (
    "The best mix is the field's equilibrium: no entrant does better against it than it does "
    "itself. So 0 is the top score."
)


class _Figures(NamedTuple):
    """A column, with a text and a style for each entrant."""

    heading: tuple[str, str]
    width: int
    cells: Sequence[tuple[str, str]]


def league_note(tournament: Tournament) -> str:
    return f"{'' if tournament.roster.by_mean else _BEST_MIX} {tournament.note}".strip()


def draw_league(
    tournament: Tournament, chosen: int | None, width: int, height: int, look: Look
) -> Canvas:
    """Each row is a target, as its place. Spare width goes to bars."""
    canvas, names = Canvas(width, height), tournament.names
    tallies = ["{:>2} {:>2} {:>2}".format(*tournament.tally(n)) for n in range(len(names))]
    columns = [_Figures(("won, drawn", "and lost"), 12, [(x, look.ink) for x in tallies])]
    if tournament.roster.by_mean:
        columns += _by_mean(tournament, look)
        title, colour, sizes = "", look.accent, np.array(tournament.scores)
        sizes -= min(sizes.min(), 0)
    else:
        columns += _by_mix(tournament, look)
        title, colour = "how exploitable", look.bad
        sizes = np.array([gain or 0.0 for gain in tournament.exploitability])
    figures = sum(column.width for column in columns)
    label = min(max(map(cell_len, names)) + 5, width - figures)
    rows, spare = window(chosen or 0, len(names), height - 2), width - label - figures - 3
    more = "▲" * bool(rows[0]) + "▼" * (rows.stop < len(names))
    canvas.put(0, 1, more and f"{more} more", look.accent)
    bars = spare >= max(len(title), 8) and sizes.max() > tournament.tolerance
    canvas.put(label + figures + 3, 1, title * bool(bars), look.muted)
    for y, place in enumerate(rows, 2):
        if place == chosen:
            canvas.fill(0, y, width, 1, look.tint(look.accent, 0.25))
        rank, mark = tournament.rank(place), "›" if place == chosen else " "
        style = f"bold {look.accent}" if rank == 1 else look.ink
        canvas.put(0, y, f"{mark}{rank:>2} {clip(names[place], label - 4)}", style)
        if bars:
            length = round(sizes[place] / sizes.max() * min(spare, 40))
            canvas.put(label + figures + 3, y, "■" * length, colour)
        canvas.target(0, y, width, 1, place)
    for column in columns:
        label += column.width
        lines = [*((word, look.muted) for word in column.heading), *(column.cells[n] for n in rows)]
        for y, (text, style) in enumerate(lines):
            canvas.right(label, y, text, style)
    return canvas


def _by_mean(tournament: Tournament, look: Look) -> list[_Figures]:
    each = [score / tournament.roster.rounds for score in tournament.scores]
    scores = [f"{round(x, 2) + 0:.2f}" if abs(x) < 1000 else short(x) for x in each]
    shares = [row["cooperation"] for row in tournament.standings()]
    kind = ["-" if share is None else f"{share:.0%}" for share in shares]
    return [
        _Figures(("moves that", "cooperate"), 12, [(x, look.muted) for x in kind]),
        _Figures(("score", "a round"), 9, [(x, f"bold {look.ink}") for x in scores]),
    ]


def _by_mix(tournament: Tournament, look: Look) -> list[_Figures]:
    limit, scale, top = (
        tournament.tolerance,
        largest_margin(tournament),
        max(map(abs, tournament.scores)),
    )
    shares = ["-" if not x else "<1%" if x < 0.005 else f"{x:.0%}" for x in tournament.mix]
    averages = [
        (signed(x, scale, 7), f"bold {look.bad if x else look.good}")
        for x in tournament.nash_averages
    ]
    gains = [
        ("-", look.ink)
        if x is None
        else (gain_text(x, limit), look.ink if x > limit else look.good)
        for x in tournament.exploitability
    ]
    return [
        _Figures(("share of", "best mix"), 10, [(x, look.ink) for x in shares]),
        _Figures(("against", "best mix"), 10, averages),
        _Figures(("exploitable", "for"), 13, gains),
        _Figures(
            ("mean", "score"), 8, [(signed(x, top, 7), look.muted) for x in tournament.scores]
        ),
    ]


def league_figure(tournament: Tournament, ending: str) -> bytes:
    require_figure(ending)
    names, each = tournament.names, np.array(tournament.scores) / tournament.roster.rounds
    x = Axis.around(min(each.min(), 0), max(each.max(), 0) * 1.05, 6, "score a round")
    y = Axis(0.5 - len(names), 0.5, [(-place, name) for place, name in enumerate(names)])
    figure, bar = Figure(*SIZE, x, y, LIGHT), np.array([0.4, 0.4, -0.4, -0.4])
    for place, score in enumerate(each):
        figure.shade([0, score, score, 0], bar - place, LIGHT.accent, 0.8)
    return figure.save(ending, tournament.roster.heading)
