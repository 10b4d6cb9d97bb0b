"""The chance of winning a match."""

from collections.abc import Sequence

from ccq_tui.engine.markov.game import PLAYERS
from ccq_tui.engine.play.kinds.markov_rules import MarkovSeries
from ccq_tui.views.canvas import Canvas
from ccq_tui.views.look import Look
from ccq_tui.views.plot import Axis, Plot


def percent(chance: float) -> str:
    """Only what is certain is rounded to 0% or 100%."""
    if 1e-9 < chance < 0.005:
        return "<1%"
    return ">99%" if 0.995 <= chance < 1 - 1e-9 else f"{chance:.0%}"


def draw_chances(
    series: MarkovSeries,
    chances: Sequence[tuple[float, float]],
    width: int,
    height: int,
    look: Look,
) -> Canvas:
    """The last as a bar and, where there is room, A's after each move, with the goals."""
    canvas, now = Canvas(width, height), chances[-1]
    names = ["You" if series.person == seat else PLAYERS[seat] for seat in (0, 1)]
    canvas.put(0, 0, f"{names[0]} {percent(now[0])}", f"bold {look.players[0]}")
    canvas.right(width, 0, f"{percent(now[1])} {names[1]}", f"bold {look.players[1]}")
    if sum(now) < 0.5:
        canvas.centre(0, width, 0, "deadlock", look.muted)
    canvas.put(0, 1, "·" * width, look.faint)
    canvas.put(0, 1, "█" * round(now[0] * width), look.players[0])
    canvas.right(width, 1, "▒" * (width - round((1 - now[1]) * width)), look.players[1])
    if height >= 9:
        canvas.paste(
            0, 3, _chart(series, [a for a, _ in chances], names[0], width, height - 3, look)
        )
    return canvas


def _chart(
    series: MarkovSeries, curve: list[float], who: str, width: int, height: int, look: Look
) -> Canvas:
    moves = Axis.around(0, max(len(series.turns), 20), 3, "move")
    plot = Plot(
        width, height, moves, Axis(0, 1, [(0, "0"), (0.5, "50"), (1, "100")], f"{who}, %"), look
    )
    plot.line([moves.low, moves.high], [0.5, 0.5], look.faint, dashed=True)
    plot.line([0, *range(len(curve))], [curve[0], *curve], look.accent)
    for end in (x for x in series.endings if x.count < len(curve)):
        if end.last and (winner := end.last.winner) is not None and winner < 2:
            plot.mark(end.count, curve[end.count], PLAYERS[winner], look.players[winner])
    return plot.finish()
