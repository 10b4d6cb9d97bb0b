"""A tournament as a heat-mapped table."""

import re
from typing import TYPE_CHECKING

from rich.cells import cell_len

from ccq_tui.views.canvas import Canvas, clip, window
from ccq_tui.views.look import Look
from ccq_tui.views.plot import short

if TYPE_CHECKING:
    from ccq_tui.engine.markov.odds import Odds
    from ccq_tui.engine.markov.tournament import Tournament

_TAIL = 16


def standings_size(tournament: "Tournament", room: int) -> tuple[int, int]:
    """The size that shows every cell, within the room if it can be."""
    count, margins = len(tournament.names), _label_width(tournament) + _TAIL
    return margins + count * min(max((room - margins) // count, 5), 12), count + 2


def draw_standings(
    tournament: "Tournament", cursor: tuple[int, int] | None, width: int, height: int, look: Look
) -> Canvas:
    """Each cell shows A's mean score a game, and is a target as its (A, B) indices."""
    canvas, count, label = Canvas(width, height), len(tournament.names), _label_width(tournament)
    room = width - label - _TAIL
    wide, tall = min(max(room // count, 5), 12), min(max((height - 2) // count, 1), 3)
    focus = cursor or (0, 0)
    rows = window(focus[0], count, (height - 2) // tall)
    columns = window(focus[1], count, room // wide)
    left = max(0, room - wide * len(columns)) // 2
    start, end = left + label, left + label + wide * len(columns)
    scores = [r.scores[0] for line in tournament.results for r in line if r]
    scale = max(map(abs, scores), default=0.0)
    par = tournament.par or 0.0
    best = max(scores, default=0.0)
    reach = max(best - par, abs(best)) or 1.0
    canvas.put(start, 0, "◀ more" if columns[0] else "", look.accent)
    canvas.right(end, 0, "more ▶" if columns.stop < count else "", look.accent)
    canvas.put(left, 0, ("▲" if rows[0] else "") + ("▼" if rows.stop < count else ""), look.accent)
    canvas.centre(start, end - start, 0, "as B", f"bold {look.players[1]}")
    canvas.put(left + 3, 1, "as A", f"bold {look.players[0]}")
    for x, words in ((end + 7, ("both", "seats")), (end + _TAIL, ("exploit-", "ability"))):
        for y, word in enumerate(words):
            canvas.right(x, y, word, look.muted)
    for n, j in enumerate(columns):
        heading = clip(tournament.names[j], wide - 1) if wide > 7 else str(j + 1)
        canvas.right(start + (n + 1) * wide, 1, heading, look.players[1])
    for m, i in enumerate(rows):
        y, gain = 2 + m * tall + tall // 2, tournament.exploitability[i]
        canvas.put(left, y, f"{i + 1:>2} {clip(tournament.names[i], label - 4)}", look.players[0])
        canvas.right(end + 7, y, _figure(tournament.scores[i], scale, 6), f"bold {look.ink}")
        canvas.right(end + _TAIL, y, "-" if gain is None else _figure(gain, scale, 6), look.ink)
        for n, j in enumerate(columns):
            result, x = tournament.results[i][j], start + n * wide
            score = result.scores[0] if result else 0.0
            heat = look.tint(
                look.good if score > par else look.bad,
                0.5 * min(abs(score - par) / reach, 1) ** 0.7,
            )
            canvas.fill(x, 2 + m * tall, wide, tall, heat)
            text = _figure(score, scale, min(wide - 1, 6)) if result else "-"
            canvas.put(
                x, y, text.rjust(wide), f"{look.ink} bold reverse" if cursor == (i, j) else look.ink
            )
            canvas.target(x, 2 + m * tall, wide, tall, (i, j))
    return canvas


def odds_sentence(result: "Odds") -> str:
    a, b = (f"{round(score, 3) + 0:.4g}" for score in result.scores)
    sentence = (
        f"A wins {result.wins[0]:.1%}, B wins {result.wins[1]:.1%}, draw {result.draw:.1%}"
        f"{' (from sampled games)' if result.sampled else ''}. "
        f"Scores {a} and {b}; {result.mean_moves:.3g} moves."
    )
    if result.cut_off < 0.0005:
        return sentence
    return f"{sentence} {result.cut_off:.1%} are cut off at {result.move_limit:,} moves."


def _label_width(tournament: "Tournament") -> int:
    return min(max(map(cell_len, tournament.names)), 22) + 4


def _figure(value: float, scale: float, room: int) -> str:
    if abs(value) >= 1000:
        return short(round(value, -3))
    if scale <= 5 and abs(value) < 9.9:
        text = f"{round(value, 2) + 0:.2f}"
        if room > 4 or value >= 1:
            return text
        return re.sub(r"\b0\.", ".", text) if abs(value) < 0.995 else f"{value:.1f}"
    return f"{round(value, 1) + 0:.1f}" if room > 5 else str(round(value))
