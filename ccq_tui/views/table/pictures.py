"""The payoff plane, and the best-response diagram of a 2x2 game.

Each is drawn on a `surface`: a `Plot` for the terminal, or a `Figure` for a file.
"""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from ccq_tui.engine.core.numbers import fitted_text
from ccq_tui.engine.table.game import MatrixGame, Pair
from ccq_tui.engine.table.nash import Nash
from ccq_tui.views.canvas import clip
from ccq_tui.views.look import Look
from ccq_tui.views.plot import Axis, Plot
from ccq_tui.views.table.answers import TableAnswer
from ccq_tui.views.table.why import SELECTIONS

_MARGIN = 0.03


class Plane:
    """The feasible payoffs, as shares of their range, so that any scale draws."""

    def __init__(self, game: MatrixGame, width: int, height: int, look: Look, surface: Any) -> None:
        self._look = look
        sides: list[tuple[Fraction, ...]] = list(zip(*game.hull))
        self._lows, self._highs = list(map(min, sides)), list(map(max, sides))
        y_title = f"↑ {game.player(1)}'s payoff" if height > 9 else ""
        x, y = self._axis(0, f"{game.player(0)}'s payoff →"), self._axis(1, y_title)
        self.plot = surface(width, height, x, y, look)
        self.plot.shade(*self._outline(game.hull), look.muted, 0.14)
        self.plot.line(*self._outline(game.hull), look.faint)

    def at(self, payoffs: Sequence[Fraction | float]) -> tuple[float, float]:
        return self._share(payoffs[0], 0), self._share(payoffs[1], 1)

    def fill(self, corners: Sequence[Pair], colour: str) -> None:
        if corners:
            self.plot.stipple(*(region := self._outline(corners)), colour)
            self.plot.line(*region, colour)

    def _share(self, value: Fraction | float, player: int) -> float:
        low, high = self._lows[player], self._highs[player]
        return float((value - low) / (high - low)) if high > low else 0.5

    def _outline(self, points: Sequence[Pair]) -> list[tuple[float, ...]]:
        return list(zip(*map(self.at, [*points, points[0]])))

    def _axis(self, player: int, title: str) -> Axis:
        ends, decimals = (self._lows[player], self._highs[player]), self._look.decimals
        values = {*ends, *([Fraction()] if ends[0] < 0 < ends[1] else [])}
        order = sorted(values, key=lambda v: (v in ends, v)) if player else sorted(values)
        ticks = [(self._share(v, player), fitted_text(v, 6, decimals=decimals)) for v in order]
        return Axis(-_MARGIN, 1 + _MARGIN, ticks, title)


def draw_plane(
    game: MatrixGame,
    answers: Sequence[TableAnswer],
    polygon: Sequence[Pair],
    chosen: TableAnswer | None,
    width: int,
    height: int,
    look: Look,
    surface: Any = Plot,
) -> Any:
    """Draw the feasible payoffs, those of correlated equilibria, and each answer's mark."""
    plane = Plane(game, width, height, look, surface)
    plane.fill(polygon, look.accent)
    points = [(x, *plane.at(x.payoffs)) for x in answers if x.mark and x.payoffs]
    # Where marks share a place, the chosen one shows or else a Nash equilibrium.
    ranked = sorted(points, key=lambda x: (x[0] is chosen, x[0].mark == "●"), reverse=True)
    for answer, x, y in reversed(ranked):
        plane.plot.mark(x, y, answer.mark, answer.mark_style(chosen, look))
    _name_marks(plane.plot, [x for x in points if height > 12 or x[0] is chosen], look)
    return plane.plot.finish()


def _name_marks(plot: Any, points: Sequence[tuple[TableAnswer, float, float]], look: Look) -> None:
    """Label the selections in plain words, together where they pay the same."""
    places: dict[tuple[float, float], list[str]] = {}
    for answer, x, y in points:
        for name in (name for name in SELECTIONS if name in answer.term):
            places.setdefault((x, y), []).append(SELECTIONS[name][0])
    for (x, y), names in places.items():
        label = "all four" if len(names) == len(SELECTIONS) else ", ".join(names)
        plot.label(x, y, label, look.ink)


def draw_best_responses(
    game: MatrixGame,
    answers: Sequence[TableAnswer],
    chosen: TableAnswer | None,
    width: int,
    height: int,
    look: Look,
    surface: Any = Plot,
) -> Any:
    """Draw both players' best replies. Each axis is the chance of a player's first strategy."""
    found = [x.source for x in answers if isinstance(x.source, Nash)]
    crossing = next(([x.row[0], x.column[0]] for x in found if all(x.row + x.column)), [])
    chances = [fitted_text(chance, 7, decimals=look.decimals) for chance in crossing]

    def axis(player: int) -> Axis:
        inner = [(float(crossing[player]), chances[player])] if crossing else []
        ticks = [(0.0, "0"), *inner, (1.0, "1")]
        who, first = clip(game.player(player), 10), clip(game.names(player)[0], 14)
        chance = f"{'pq'[player]}: {who} plays {first}"
        return Axis(-_MARGIN, 1 + _MARGIN, ticks, f"↑ {chance}" if player else f"{chance} →")

    plot = surface(width, height, axis(0), axis(1), look)
    curves = [best_response_curve(game, player) for player in (0, 1)]
    for player, curve in enumerate(curves):
        if curve is None:
            plot.stipple([0, 1, 1, 0], [0, 0, 1, 1], look.tint(look.players[player], 0.5))
    for player, curve in enumerate(curves):
        if curve is not None:
            own, other = ([float(point[n]) for point in curve] for n in (0, 1))
            xs, ys = (other, own) if player else (own, other)
            plot.line(xs, ys, look.players[player], dashed=bool(player))
    for answer in answers:
        if isinstance(answer.source, Nash):
            row, column = answer.source.mixes
            plot.mark(float(row[0]), float(column[0]), answer.mark, answer.mark_style(chosen, look))
    if crossing:
        plot.label(*map(float, crossing), "p={}, q={}".format(*chances), look.good)
    return plot.finish()


def best_response_curve(game: MatrixGame, player: int) -> list[Pair] | None:
    """Corners (own, other) of the best replies, each as the chance of the first strategy.

    None if the player is always indifferent, so that every point is a best reply.
    """
    (a, b), (c, d) = game.own_view(player)
    at_zero, at_one = b - d, a - c  # the first strategy's lead as the other's chance runs 0 to 1
    if at_zero == at_one == 0:
        return None
    zero, one = Fraction(0), Fraction(1)
    if at_zero * at_one > 0:
        reply = one if at_zero > 0 else zero
        return [(reply, zero), (reply, one)]
    switch = at_zero / (at_zero - at_one)
    before, after = (one, zero) if at_zero > at_one else (zero, one)
    return [(before, zero), (before, switch), (after, switch), (after, one)]
