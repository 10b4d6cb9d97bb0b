"""What every game's series draws: the moves on offer, the scores, and the result."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import NamedTuple

from rich.cells import cell_len
from rich.text import Text

from ccq_tui.engine.play.account import Account, figure
from ccq_tui.engine.play.series import AnySeries
from ccq_tui.views.canvas import Canvas, clip, window, wrapped
from ccq_tui.views.look import Look
from ccq_tui.views.play.words import are_numbers
from ccq_tui.views.plot import Axis, Plot


class Pick(NamedTuple):
    """A move that can be clicked."""

    move: int


def opponents(series: AnySeries) -> str:
    """Who the agents are, before the first round."""
    if series.mysteries:
        return "Who is the mystery opponent?"
    return " ".join(dict.fromkeys(f"{x.title}: {x.description}" for x in series.entrants if x))


def draw_moves(moves: Sequence[str], chosen: int, width: int, height: int, look: Look) -> Canvas:
    """As many rows of them as fit around the chosen one, on a canvas no taller than they need."""
    rows: list[list[tuple[int, int, str]]] = [[]]
    if are_numbers(moves):
        longest = max(map(len, moves))
        labels = [move.rjust(longest) for move in moves]
    else:
        labels = [f"{n} {move}" if n < 10 else move for n, move in enumerate(moves, 1)]
    x = 0
    for number, label in enumerate(labels):
        text = f" {clip(label, width - 3)} "
        if rows[-1] and x + cell_len(text) > width:
            rows.append([])
            x = 0
        rows[-1].append((number, x, text))
        x += cell_len(text) + 1
    focus = next(y for y, row in enumerate(rows) if row[-1][0] >= chosen)
    shown = window(focus, len(rows), height)
    canvas = Canvas(width, len(shown))
    for y, row in enumerate(shown):
        for number, x, text in rows[row]:
            canvas.fill(x, y, cell_len(text), 1, look.tint(look.accent, 0.2))
            canvas.put(x, y, text, f"bold reverse {look.accent}" if number == chosen else "bold")
            canvas.target(x, y, cell_len(text), 1, Pick(number))
    return canvas


def draw_scores(series: AnySeries, width: int, height: int, look: Look) -> Canvas:
    """Each seat's running total."""
    totals = [
        [0.0, *accumulate(float(end.payoffs[seat]) for end in series.endings)]
        for seat in range(len(series.entrants))
    ]
    (low, high), length = (f(map(f, totals)) for f in (min, max)), series.length or 1
    rounds = Axis(0, length, [(0, "0"), (length, str(length))], "round")
    plot = Plot(width, height, rounds, Axis.around(low, high, height // 3), look)
    for seat, total in reversed(list(enumerate(totals))):
        plot.line(range(len(total)), total, look.player(seat), dashed=seat % 2 == 1)
    return plot.finish()


@dataclass(frozen=True)
class Result:
    """How one person did against agents. `record` compares the score with earlier ones."""

    account: Account
    seat: int
    lesson: str
    record: str = ""
    adapts: bool = False

    def draw(self, width: int, height: int, look: Look) -> Canvas:
        canvas, found = Canvas(width, height), self.account
        best = "What each round's best reply averages." if self.adapts else ""
        rows = (
            ("Your score", found.score, look.player(self.seat), self.record or "What you earned."),
            ("Luck aside", found.worth, look.accent, "What your choices earn on average."),
            ("Par", found.par, look.good, best or "What the best choices earn on average."),
        )
        texts = Text(f"{found} {found.worst or 'You made no mistake.'}"), Text(self.lesson, "bold")
        paragraphs = [wrapped(text, width) for text in texts if text]
        spare = height - len(rows) - sum(map(len, paragraphs))
        gap, top = int(spare > 1), max(abs(value) for _, value, _, _ in rows) or 1
        room, y = max(width - 61, 4), max(spare - 2 * gap, 0) // 2
        for title, value, colour, note in rows:
            canvas.put(0, y, title, f"bold {colour}")
            canvas.right(19, y, figure(value), f"bold {colour}")
            canvas.put(20, y, ("▇" if value > 0 else "░") * round(room * abs(value) / top), colour)
            canvas.put(22 + room, y, note, look.muted)
            y += 1
        for lines in paragraphs:
            y = canvas.paragraphs(0, y + gap, width, lines)
        return canvas
