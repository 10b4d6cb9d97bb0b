"""Learning dynamics on the square, on the triangle, over time and on the payoff plane."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from ccq_tui.engine.core.arrays import Floats
from ccq_tui.engine.learning.dynamics.training import Dynamics, Mixes
from ccq_tui.engine.table.game import MatrixGame
from ccq_tui.engine.table.solution import Solution
from ccq_tui.views.canvas import Size, clip
from ccq_tui.views.curves import series_colour
from ccq_tui.views.look import Look
from ccq_tui.views.plot import Axis, Plot
from ccq_tui.views.table.pictures import Plane

_CORNERS = np.array([[0.5, 1], [0, 0], [1, 0]])
_PLACES = 200  # that can be clicked, each way


class Start(NamedTuple):
    mixes: Mixes


def has_map(table: MatrixGame) -> bool:
    return table.shape in ((2, 2), (3, 3))


def draw_map(
    solution: Solution, dynamics: Dynamics, size: Size, look: Look, surface: Any = Plot
) -> Any:
    """The path of the mixes, over arrows that show the flow. A click anywhere gives a `Start`."""
    draw = _square if solution.game.shape == (2, 2) else _triangle
    rests = [np.array(nash.mixes, dtype=float) for nash in solution.nash[:50]]
    return draw(solution.game, dynamics, rests, size, look, surface).finish()


def _paths(dynamics: Dynamics) -> list[Floats]:
    """Each player's mix at every moment."""
    return [np.array([moment.mixes[player] for moment in dynamics.trail]) for player in (0, 1)]


def _pull(dynamics: Dynamics, player: int, own: Floats, other: Floats) -> Floats:
    """The direction in which each of the mixes moves: by the replicator, or to the best reply."""
    earned = other @ (dynamics.paid[1] if player else dynamics.paid[0].T)
    if dynamics.smooth:
        return np.asarray(own * (earned - (own * earned).sum(axis=1, keepdims=True)))
    return np.asarray(np.eye(own.shape[1])[earned.argmax(axis=1)] - own)


def _draw_path(plot: Any, dynamics: Dynamics, path: Floats, colour: str) -> None:
    """Once the moments are far apart, lines between them would cut across the true path."""
    gaps = np.diff([moment.step for moment in dynamics.trail])
    leaps = (gaps > 10) & (np.hypot(*np.diff(path)) > 0.1)
    joined = 1 + int(np.append(leaps, True).argmax())
    plot.line(*path[:, :joined], colour)
    plot.dots(*path[:, joined:], colour)


def _grid(size: Size) -> Floats:
    counts = min(size[0] // 5, 12), min(size[1] // 2 - 1, 12)
    across, up = ((np.arange(n) + 0.5) / max(n, 1) for n in counts)
    return np.array(np.meshgrid(across, up)).reshape(2, -1).T


def _square(
    table: MatrixGame, dynamics: Dynamics, rests: list[Floats], size: Size, look: Look, surface: Any
) -> Any:
    titles = [f"{clip(table.player(p), 10)} plays {clip(table.names(p)[0], 14)}" for p in (0, 1)]
    x = Axis(-0.02, 1.02, [(0, "0"), (1, "1")], f"{titles[0]} →")
    plot = surface(*size, x, replace(x, title=f"↑ {titles[1]}"), look)
    grid, paths = _grid(size), _paths(dynamics)
    ours, theirs = (np.column_stack([p, 1 - p]) for p in grid.T)
    across, up = _pull(dynamics, 0, ours, theirs), _pull(dynamics, 1, theirs, ours)
    plot.arrows(*grid.T, across[:, 0], up[:, 0], look.faint)
    _draw_path(plot, dynamics, np.array([paths[0][:, 0], paths[1][:, 0]]), look.accent)
    for rest in rests:
        plot.mark(*rest[:, 0], "●", f"bold {look.good}")
    plot.mark(paths[0][-1, 0], paths[1][-1, 0], "◆", f"bold {look.accent}")

    def start(down: int, across: int) -> Start:
        p, q = (across + 0.5) / _PLACES, 1 - (down + 0.5) / _PLACES
        return Start((np.array([p, 1 - p]), np.array([q, 1 - q])))

    plot.targets((_PLACES, _PLACES), start)
    return plot


def _mixes_at(points: Floats) -> Floats:
    """The mixes that are drawn at these points of the triangle."""
    corners = np.vstack([_CORNERS.T, np.ones(3)])
    return np.linalg.solve(corners, np.vstack([points.T, np.ones(len(points))])).T


def _triangle(
    table: MatrixGame, dynamics: Dynamics, rests: list[Floats], size: Size, look: Look, surface: Any
) -> Any:
    """The flow is the row player's, against its own kind or against the other's present mix."""
    x, y, paths = Axis(-0.02, 1.02, []), Axis(-0.14, 1.12, []), _paths(dynamics)
    plot, alike = surface(*size, x, y, look), np.array_equal(paths[0], paths[1])
    plot.line(*_CORNERS[[0, 1, 2, 0]].T, look.faint)
    mixes = _mixes_at(_grid(size))
    mixes = mixes[mixes.min(axis=1) > 0.02]
    flow = _pull(dynamics, 0, mixes, mixes if alike else np.tile(paths[1][-1], (len(mixes), 1)))
    plot.arrows(*(mixes @ _CORNERS).T, *(flow @ _CORNERS).T, look.faint)
    for rest in (mix for pair in rests for mix in pair):
        plot.mark(*(rest @ _CORNERS), "●", f"bold {look.good}")
    for player in (0,) if alike else (1, 0):
        colour = look.accent if alike else look.players[player]
        _draw_path(plot, dynamics, (paths[player] @ _CORNERS).T, colour)
        plot.mark(*(paths[player][-1] @ _CORNERS), "◆", f"bold {colour}")
    for (across, up), row, column in zip(_CORNERS.tolist(), table.names(0), table.names(1)):
        name = clip(row if row == column else f"{row}/{column}", size[0] // 2 - 2)
        plot.label(across, up + (0.12 if up else -0.14), name, look.muted)

    def start(down: int, across: int) -> Start:
        across_at = x.low + (across + 0.5) / _PLACES * (x.high - x.low)
        point = across_at, y.high - (down + 0.5) / _PLACES * (y.high - y.low)
        mix = _mixes_at(np.array([point]))[0].clip(0.01)
        return Start((mix / mix.sum(), mix / mix.sum() if alike else dynamics.trail[0].mixes[1]))

    plot.targets((_PLACES, _PLACES), start)
    return plot


def draw_over_time(
    table: MatrixGame,
    dynamics: Dynamics,
    players: Sequence[int],
    size: Size,
    look: Look,
    surface: Any = Plot,
) -> Any:
    """The largest shares. Time is logarithmic, but for a short run of the replicator."""
    steps = np.array([moment.step for moment in dynamics.trail], dtype=float)
    paths = {p: path for p, path in enumerate(_paths(dynamics)) if p in players}
    if len(paths) == 2 and np.array_equal(paths[0], paths[1]):
        del paths[1]
    if dynamics.rule == "replicator" and steps[-1] <= 10_000:
        x = Axis.around(0, max(steps[-1], 100), size[0] // 12, "step →")
    else:
        steps = np.log10(np.maximum(steps, 1))
        x = Axis.powers(max(steps[-1], 2), "step →")
    top = min(max(shares.max() for shares in paths.values()) * 1.1, 1)
    whose = f"{clip(table.player(players[0]), 16)}'s" if len(players) == 1 else "Both players'"
    plot = surface(*size, x, Axis.around(0, top, size[1] // 4, f"↑ {whose} shares"), look)
    lines: list[tuple[Floats, str, str]] = []
    for player, shares in paths.items():
        largest = np.argsort(-shares[-1] - shares.max(axis=0), kind="stable")[: 6 // len(paths)]
        owner = f"{clip(table.player(player), 6)} " if len(paths) == 2 else ""
        for n in np.sort(largest).tolist():
            colour = series_colour(1 + (len(lines) if owner else n), look)
            lines.append((shares[:, n], owner + clip(table.names(player)[n], 10), colour))
    for ys, _, colour in lines:
        plot.line(steps, ys, colour)
    for ys, name, colour in sorted(lines, key=lambda line: -line[0][-1]):
        plot.label(steps[-1], ys[-1], name, f"bold {colour}")
    return plot.finish()


def draw_approach(
    solution: Solution, dynamics: Dynamics, size: Size, look: Look, surface: Any = Plot
) -> Any:
    """What the average play has paid, beside what correlated equilibria pay."""
    plane, polygon = Plane(solution.game, *size, look, surface), solution.outline or ()
    plane.fill(polygon, look.tint(look.accent, 0.6) or look.accent)
    low, span = dynamics.paid.min(axis=(1, 2)), np.ptp(dynamics.paid, axis=(1, 2))
    paid = np.array([moment.payoffs for moment in dynamics.trail])
    path = np.where(span > 0, (paid - low) / np.where(span > 0, span, 1), 0.5)
    plane.plot.line(*path.T, look.players[1])
    plane.fill(polygon if len(polygon) < 3 else (), look.accent)  # The path would hide a line.
    for nash in solution.nash[:50]:
        plane.plot.mark(*plane.at(nash.payoffs), "●", f"bold {look.good}")
    plane.plot.mark(*path[-1], "◆", f"bold {look.players[1]}")
    return plane.plot.finish()
