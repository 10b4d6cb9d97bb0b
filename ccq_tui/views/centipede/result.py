"""How a series went: the rounds as they are played, and the result at the end."""

from fractions import Fraction

from rich.text import Text

from ccq_tui.engine.play.account import Account, figure
from ccq_tui.engine.play.centipede_review import account
from ccq_tui.engine.play.centipede_series import Series
from ccq_tui.views.canvas import Canvas, window, wrapped
from ccq_tui.views.centipede.narration import amount, lesson
from ccq_tui.views.look import Look


def draw_rounds(series: Series, names: tuple[str, str], width: int, look: Look) -> Canvas:
    """What each round has paid each player."""
    canvas, paid = Canvas(width, 2), [series.game.endings[x.ending] for x in series.rounds]
    step = 2 + max([4, *(len(amount(x)) for pair in paid[-30:] for x in pair)])
    shown = window(len(paid) - 1, series.length, (width - 10) // step)
    left = (width + 8 - step * len(shown)) // 2
    for player, colour in enumerate(look.players):
        canvas.right(left - 1, player, names[player], f"bold {colour}")
        for column, number in enumerate(shown, 1):
            text = amount(paid[number][player]) if number < len(paid) else "·"
            canvas.right(left + column * step, player, text, look.faint if text == "·" else colour)
    return canvas


class Result:
    """Of a finished series between a person and an agent. `best` is the earlier record, if any."""

    def __init__(self, series: Series, best: Fraction | None) -> None:
        found, seat = account(series), series.person
        assert found and seat is not None
        self.account: Account = found
        self.score, self.best, self.seat = series.scores[seat], best, seat
        self.lesson = lesson(series)

    @property
    def record(self) -> str:
        if self.best is None:
            return "Your first score in this series."
        if self.score > self.best:
            return f"A new best! It was {amount(self.best)}."
        return f"Your best so far is {amount(self.best)}."

    def draw(self, width: int, height: int, look: Look) -> Canvas:
        canvas, found = Canvas(width, height), self.account
        rows = (
            ("Your score", found.score, look.players[self.seat], self.record),
            ("Luck aside", found.worth, look.accent, "What your choices earn on average."),
            ("Par", found.par, look.good, "What the best choices earn on average."),
        )
        texts = Text(f"{found} {found.worst or 'You made no mistake.'}"), Text(self.lesson, "bold")
        paragraphs = [wrapped(text, width) for text in texts]
        spare = height - len(rows) - sum(map(len, paragraphs))
        gap, top = int(spare > 1), max(abs(value) for _, value, _, _ in rows) or 1
        room, y = max(width - 61, 4), max(spare - 2 * gap, 0) // 2
        for title, value, colour, note in rows:
            canvas.put(0, y, title, f"bold {colour}")
            canvas.right(19, y, figure(value), f"bold {colour}")
            canvas.put(20, y, "▇" * round(room * max(value, 0) / top), colour)
            canvas.put(22 + room, y, note, look.muted)
            y += 1
        for lines in paragraphs:
            y += gap
            for line in lines:
                canvas.write(0, y, line)
                y += 1
        return canvas
