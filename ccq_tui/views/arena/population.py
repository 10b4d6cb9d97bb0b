"""A population that evolves by a tournament's scores."""

from typing import Any

import numpy as np

from ccq_tui.engine.play.population import GENERATIONS, Population
from ccq_tui.views.canvas import Canvas, Size, bar, clip
from ccq_tui.views.curves import series_colour
from ccq_tui.views.figure import SIZE, Figure
from ccq_tui.views.look import LIGHT, Look
from ccq_tui.views.plot import Axis, Plot

_SHARE = Axis(-0.02, 1.02, [(0, "0"), (0.5, "50%"), (1, "100%")])


def leaders(population: Population) -> list[int]:
    """The strategies that get a line and a colour of their own."""
    return [int(n) for n in np.argsort(-population.shares.max(axis=0), kind="stable")[:6]]


def draw_population(
    population: Population, generation: int, size: Size, look: Look, surface: Any = Plot
) -> Any:
    x = Axis.around(0, GENERATIONS, size[0] // 12, "generation →")
    plot, xs = surface(*size, x, _SHARE, look), np.arange(generation + 1)
    shares, named = population.shares[: generation + 1], leaders(population)
    plot.lines([np.array([xs, ys]) for ys in shares.T], look.faint)
    for number, n in list(enumerate(named, 1))[::-1]:
        plot.line(xs, shares[:, n], series_colour(number, look))
    plot.line(xs, population.cooperation[: generation + 1], look.ink, dashed=True)
    return plot.finish()


def draw_shares(population: Population, generation: int, size: Size, look: Look) -> Canvas:
    canvas, (width, height), shares = Canvas(*size), size, population.shares[generation]
    colours = {n: series_colour(number, look) for number, n in enumerate(leaders(population), 1)}
    rows = [("Cooperation ╌╌", population.cooperation[generation], f"bold {look.ink}")]
    rows += [
        (population.names[n], shares[n], colours.get(n, look.muted))
        for n in np.argsort(-shares, kind="stable").tolist()
    ]
    room = min(width - 12, 22)
    for y, (name, share, colour) in enumerate(rows[:height]):
        canvas.put(0, y, clip(name, room), colour)
        canvas.right(room + 5, y, f"{share:.0%}", colour)
        canvas.put(room + 6, y, bar(share, width - room - 6), colour)
    return canvas


def population_figure(population: Population, ending: str) -> bytes:
    figure: Figure = draw_population(population, GENERATIONS, SIZE, LIGHT, Figure)
    named = enumerate(leaders(population), 1)
    key = [("-", series_colour(number, LIGHT), population.names[n]) for number, n in named]
    return figure.save(ending, population.roster.heading, [*key, ("--", LIGHT.ink, "cooperation")])
