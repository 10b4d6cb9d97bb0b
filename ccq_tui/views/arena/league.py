"""A tournament on a repeated table, and a population that evolves by it."""

from typing import Any

import numpy as np
from rich.text import Text

from ccq_tui.engine.play.league import League
from ccq_tui.engine.play.population import GENERATIONS, Population
from ccq_tui.views.canvas import Canvas, bar, clip, window, wrapped
from ccq_tui.views.curves import series_colour
from ccq_tui.views.look import Look
from ccq_tui.views.plot import Axis, Plot, short

_SHARE = Axis(-0.02, 1.02, [(0, "0"), (0.5, "50%"), (1, "100%")])


def _number(value: float) -> str:
    if abs(value) < 99:
        return f"{round(value, 2) + 0:.2f}"
    return f"{value:.0f}" if abs(value) < 99_999 else short(value)


def draw_ranking(league: League, chosen: int | None, size: tuple[int, int], look: Look) -> Canvas:
    """Each entrant's row is a target, as its number."""
    canvas, (width, height), order = Canvas(*size), size, league.ranking
    each = league.means / league.contest.conditions.length
    low, span, room = min(each.min(), 0), np.ptp(np.append(each, 0)) or 1, min(width - 14, 24)
    for y, place in enumerate(
        window(order.index(chosen or 0) if chosen is not None else 0, len(order), height)
    ):
        n = order[place]
        canvas.right(2, y, str(league.rank(n)), look.muted)
        canvas.put(3, y, clip(league.names[n], room), "bold reverse" if n == chosen else "")
        canvas.right(room + 9, y, _number(each[n]), "bold")
        canvas.put(room + 10, y, bar((each[n] - low) / span, width - room - 10), look.accent)
        canvas.target(0, y, width, 1, n)
    return canvas


def draw_entrant(league: League, chosen: int, size: tuple[int, int], look: Look) -> Canvas:
    """What it earns a round against each rival, and what that rival earns."""
    canvas, (width, height), length = Canvas(*size), size, league.contest.conditions.length
    about = wrapped(Text(league.descriptions[chosen]), width - 1)[:3]
    for y, line in enumerate(about):
        canvas.write(0, y, line)
    columns = [width - 12, width - 5, width]
    for x, heading in zip(columns, ("gets", "gives", "coop")):
        canvas.right(x, len(about), heading, look.muted)
    for y, rival in enumerate(league.ranking[: height - len(about) - 1], len(about) + 1):
        gets, gives = league.scores[chosen, rival] / length, league.scores[rival, chosen] / length
        canvas.put(
            0, y, clip(league.names[rival], width - 19), look.muted if rival == chosen else ""
        )
        texts = _number(gets), _number(gives), f"{league.cooperation[chosen, rival]:.0%}"
        for x, text, colour in zip(columns, texts, (*look.players, look.muted)):
            canvas.right(x, y, text, colour)
    return canvas


def leaders(population: Population) -> list[int]:
    """The strategies that get a line and a colour of their own."""
    return [int(n) for n in np.argsort(-population.shares.max(axis=0), kind="stable")[:6]]


def draw_population(
    population: Population, generation: int, size: tuple[int, int], look: Look, surface: Any = Plot
) -> Any:
    x = Axis.around(0, GENERATIONS, size[0] // 12, "generation →")
    plot, xs = surface(*size, x, _SHARE, look), np.arange(generation + 1)
    shares, named = population.shares[: generation + 1], leaders(population)
    plot.lines([np.array([xs, ys]) for ys in shares.T], look.faint)
    for number, n in list(enumerate(named, 1))[::-1]:
        plot.line(xs, shares[:, n], series_colour(number, look))
    plot.line(xs, population.cooperation[: generation + 1], look.ink, dashed=True)
    return plot.finish()


def draw_shares(
    population: Population, generation: int, size: tuple[int, int], look: Look
) -> Canvas:
    canvas, (width, height), shares = Canvas(*size), size, population.shares[generation]
    colours = {n: series_colour(number, look) for number, n in enumerate(leaders(population), 1)}
    rows = [("Cooperation ╌╌", population.cooperation[generation], f"bold {look.ink}")]
    rows += [
        (population.league.names[n], shares[n], colours.get(n, look.muted))
        for n in np.argsort(-shares, kind="stable").tolist()
    ]
    room = min(width - 12, 22)
    for y, (name, share, colour) in enumerate(rows[:height]):
        canvas.put(0, y, clip(name, room), colour)
        canvas.right(room + 5, y, f"{share:.0%}", colour)
        canvas.put(room + 6, y, bar(share, width - room - 6), colour)
    return canvas
