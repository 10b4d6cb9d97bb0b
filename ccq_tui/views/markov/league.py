"""A tournament as a league table."""

from typing import TYPE_CHECKING

from rich.cells import cell_len

from ccq_tui.engine.core.numbers import gain_text
from ccq_tui.views.canvas import Canvas, clip, window
from ccq_tui.views.look import Look
from ccq_tui.views.markov.margins import largest_margin, signed

if TYPE_CHECKING:
    from ccq_tui.engine.play.tournament import Tournament

LEAGUE_NOTE = (
    "The best mix is the field's equilibrium: no entrant does better against it than it does "
    "itself. So 0 is the top score."
)
_HEADINGS = (
    ("won, drawn", "and lost", 12), ("share of", "best mix", 10), ("against", "best mix", 10),
    ("exploitable", "for", 13), ("mean", "score", 8),
)  # fmt: skip


def draw_league(
    tournament: "Tournament", chosen: int | None, width: int, height: int, look: Look
) -> Canvas:
    """Each row is a target, as its place. Spare width goes to bars of exploitability."""
    canvas, names = Canvas(width, height), tournament.names
    figures = sum(size for *_, size in _HEADINGS)
    label = min(max(map(cell_len, names)) + 4, width - figures)
    spare = width - label - figures - 3
    rows = window(chosen or 0, len(names), height - 2)
    more = ("▲" if rows[0] else "") + ("▼" if rows.stop < len(names) else "")
    canvas.put(0, 1, more and f"{more} more", look.accent)
    x = label
    for *words, size in _HEADINGS:
        x += size
        for y, word in enumerate(words):
            canvas.right(x, y, word, look.muted)
    worst = max((gain for gain in tournament.exploitability if gain), default=0.0)
    bars = spare >= 15 and worst > tournament.tolerance
    canvas.put(x + 3, 1, "how exploitable" if bars else "", look.muted)
    for y, place in enumerate(rows, 2):
        if place == chosen:
            canvas.fill(0, y, width, 1, look.tint(look.accent, 0.25))
        style = f"bold {look.accent}" if place == 0 else look.ink
        mark = "›" if place == chosen else " "
        canvas.put(0, y, f"{mark}{place + 1:>2} {clip(names[place], label - 4)}", style)
        x = label
        for (text, style), (*_, size) in zip(_cells(tournament, place, look), _HEADINGS):
            canvas.right(x := x + size, y, text, style)
        if bars:
            canvas.put(
                x + 3,
                y,
                "■" * round((tournament.exploitability[place] or 0) / worst * min(spare, 40)),
                look.bad,
            )
        canvas.target(0, y, width, 1, place)
    return canvas


def _cells(tournament: "Tournament", place: int, look: Look) -> list[tuple[str, str]]:
    share, gain = tournament.mix[place], tournament.exploitability[place]
    average, scale = tournament.nash_averages[place], largest_margin(tournament)
    safe = gain is not None and gain <= tournament.tolerance
    return [
        ("{:>2} {:>2} {:>2}".format(*tournament.tally(place)), look.ink),
        ("-" if not share else "<1%" if share < 0.005 else f"{share:.0%}", look.ink),
        (signed(average, scale, 7), f"bold {look.bad if average else look.good}"),
        (
            "-" if gain is None else gain_text(gain, tournament.tolerance),
            look.good if safe else look.ink,
        ),
        (signed(tournament.scores[place], max(map(abs, tournament.scores)), 7), look.muted),
    ]
