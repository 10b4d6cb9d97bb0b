"""The payoff plane, and the best-response diagram of a 2x2 game.

Each is drawn on a `surface`: a `Plot` for the terminal, or a `Figure` for a file.
"""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from ccq_tui.engine.matrix.game import MatrixGame, Pair, marginals
from ccq_tui.engine.matrix.nash import Nash
from ccq_tui.engine.matrix.two_by_two import best_response_curve
from ccq_tui.engine.numbers import fitted_text
from ccq_tui.views.canvas import clip
from ccq_tui.views.look import Look
from ccq_tui.views.matrix.answers import Answer
from ccq_tui.views.matrix.why import SELECTIONS
from ccq_tui.views.plot import Axis, Plot

_MARGIN = 0.03


def draw_plane(
    game: MatrixGame,
    answers: Sequence[Answer],
    polygon: Sequence[Pair],
    chosen: Answer | None,
    width: int,
    height: int,
    look: Look,
    surface: Any = Plot,
) -> Any:
    """Draw the feasible payoffs, those of correlated equilibria, and each answer's mark."""
    hull = game.hull
    # Payoffs become shares of their range before they become floats, so any scale draws.
    lows, highs = ([pick(p[axis] for p in hull) for axis in (0, 1)] for pick in (min, max))
    spans = [high - low for low, high in zip(lows, highs)]

    def share(value: Fraction, axis: int) -> float:
        # In integers: reducing a thousand long fractions would take a visible time.
        low, span = lows[axis], spans[axis]
        above = value.numerator * low.denominator - low.numerator * value.denominator
        whole = value.denominator * low.denominator * span.numerator
        return above * span.denominator / whole if span else 0.5

    def outline(points: Sequence[Pair]) -> tuple[list[float], list[float]]:
        closed = [*points, points[0]]
        return [share(x, 0) for x, _ in closed], [share(y, 1) for _, y in closed]

    def axis(player: int, title: str) -> Axis:
        ends = lows[player], highs[player]
        values = {*ends, *([Fraction()] if ends[0] < 0 < ends[1] else [])}
        order = sorted(values, key=lambda v: (v in ends, v)) if player else sorted(values)
        ticks = [(share(v, player), fitted_text(v, 6, decimals=look.decimals)) for v in order]
        return Axis(-_MARGIN, 1 + _MARGIN, ticks, title)

    y_title = f"↑ {game.player(1)}'s payoff" if height > 9 else ""
    plot = surface(width, height, axis(0, f"{game.player(0)}'s payoff →"), axis(1, y_title), look)
    plot.shade(*outline(hull), look.muted, 0.14)
    plot.line(*outline(hull), look.faint)
    if polygon:
        region = outline(polygon)
        plot.stipple(*region, look.accent)
        plot.line(*region, look.accent)
    points = [
        (a, share(a.payoffs[0], 0), share(a.payoffs[1], 1)) for a in answers if a.mark and a.payoffs
    ]
    # Where marks share a place the last one shows, and the label names them all.
    for answer, x, y in sorted(points, key=lambda point: -_layer(point[0], chosen))[::-1]:
        plot.mark(x, y, *_marker(answer, chosen, look))
    _name_marks(plot, [x for x in points if height > 12 or x[0] is chosen], look)
    return plot.finish()


def _name_marks(plot: Any, points: Sequence[tuple[Answer, float, float]], look: Look) -> None:
    """In plain words, and together where they pay the same."""
    places: dict[tuple[float, float], list[str]] = {}
    for answer, x, y in points:
        if answer.key in SELECTIONS:
            places.setdefault((x, y), []).append(SELECTIONS[answer.key][0])
    for (x, y), names in places.items():
        plot.label(
            x, y, "all four" if len(names) == len(SELECTIONS) else ", ".join(names), look.ink
        )


def draw_best_responses(
    game: MatrixGame,
    answers: Sequence[Answer],
    chosen: Answer | None,
    width: int,
    height: int,
    look: Look,
    surface: Any = Plot,
) -> Any:
    """Draw both players' best replies. Each axis is the chance of a player's first strategy."""

    mixed = [
        x for x in answers if isinstance(x.source, Nash) and all(x.source.row + x.source.column)
    ]
    crossing = [marginals(x.joint)[n][0] for x in mixed[:1] if x.joint for n in (0, 1)]
    chances = [fitted_text(chance, 7, decimals=look.decimals) for chance in crossing]

    def axis(player: int) -> Axis:
        ticks = [
            (0.0, "0"),
            *((float(x), chances[player]) for x in crossing[player:][:1]),
            (1.0, "1"),
        ]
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
        if answer.mark == "●" and answer.joint:
            row, column = marginals(answer.joint)
            plot.mark(float(row[0]), float(column[0]), *_marker(answer, chosen, look))
    if crossing:
        plot.label(*map(float, crossing), "p={}, q={}".format(*chances), look.good)
    return plot.finish()


def _layer(answer: Answer, chosen: Answer | None) -> int:
    """Rank marks from the bottom up: selections, Nash equilibria, and then the chosen one."""
    if answer is chosen:
        return 2
    return 1 if answer.mark == "●" else 0


def _marker(answer: Answer, chosen: Answer | None, look: Look) -> tuple[str, str]:
    colour = look.good if answer.mark == "●" else look.ink
    return answer.mark, f"bold {colour} reverse" if answer is chosen else f"bold {colour}"
