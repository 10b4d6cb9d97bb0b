"""A tournament as a league table, and its pairings as a heat map in which 0 is even."""

from collections.abc import Sequence
from itertools import compress

import numpy as np
from rich.cells import cell_len
from rich.text import Text

from ccq_tui.engine.core.numbers import gain_text
from ccq_tui.engine.play.tournament import Tournament
from ccq_tui.views.canvas import Canvas, clip, window
from ccq_tui.views.figure import SIZE, Figure
from ccq_tui.views.look import LIGHT, Look
from ccq_tui.views.plot import Axis, short

# Two lines of heading, the width, and each entrant's text and style.
type _Figures = tuple[str, str, int, Sequence[tuple[str, str]]]
_BEST_MIX = (
    "The best mix is the field's equilibrium: no entrant does better against it than it does "
    "itself. So 0 is the top score."
)
_OWN_SCORE = (
    "Here all can gain, so entrants are ranked by what they earn against the field's best mix, "
    "and not by whom they beat. 0 is the top score."
)


def league_note(tournament: Tournament) -> str:
    ranking = _BEST_MIX if tournament.roster.constant_sum else _OWN_SCORE
    return f"{'' if tournament.roster.by_mean else ranking} {tournament.note}".strip()


def draw_league(
    tournament: Tournament, chosen: int | None, width: int, height: int, look: Look
) -> Canvas:
    """Each row is a target, as its place. Spare width goes to bars."""
    canvas, names = Canvas(width, height), tournament.names
    tallies = [("{:2} {:2} {:2}".format(*tournament.tally(n)), look.ink) for n in range(len(names))]
    columns: list[_Figures] = [("won, drawn", "and lost", 12, tallies)]
    if tournament.roster.by_mean:
        columns += _by_mean(tournament, look)
        title, colour, sizes = "", look.accent, np.array(tournament.scores)
        sizes -= min(sizes.min(), 0)
    else:
        columns += _by_mix(tournament, look)
        title, colour = "how exploitable", look.bad
        sizes = np.array([gain or 0.0 for gain in tournament.exploitability])
    figures = sum(size for _, _, size, _ in columns)
    label = min(max(map(cell_len, names)) + 5, width - figures)
    rows, spare = window(chosen or 0, len(names), height - 2), width - label - figures - 3
    canvas.put(0, 1, _more(len(names), rows), look.accent)
    bars = spare >= max(len(title), 8) and sizes.max() > tournament.tolerance
    canvas.put(label + figures + 3, 1, title if bars else "", look.muted)
    for y, place in enumerate(rows, 2):
        if place == chosen:
            canvas.fill(0, y, width, 1, look.tint(look.accent, 0.25))
        rank, mark = tournament.rank(place), "›" if place == chosen else " "
        style = f"bold {look.accent}" if rank == 1 else look.ink
        canvas.put(0, y, f"{mark}{rank:>2} {clip(names[place], label - 4)}", style)
        if bars:
            length = round(sizes[place] / sizes.max() * min(spare, 40))
            canvas.put(label + figures + 3, y, "■" * length, colour)
        canvas.target(0, y, width, 1, place)
    for upper, lower, size, cells in columns:
        label += size
        lines = [(upper, look.muted), (lower, look.muted), *(cells[n] for n in rows)]
        for y, (text, style) in enumerate(lines):
            canvas.right(label, y, text, style)
    return canvas


def _by_mean(tournament: Tournament, look: Look) -> list[_Figures]:
    each = [score / tournament.roster.rounds for score in tournament.scores]
    scores = [f"{round(x, 2) + 0:.2f}" if abs(x) < 1000 else short(x) for x in each]
    shares = [row["cooperation"] for row in tournament.standings()]
    kind = ["-" if share is None else f"{share:.0%}" for share in shares]
    return [
        ("moves that", "cooperate", 12, [(x, look.muted) for x in kind]),
        ("score", "a round", 9, [(x, f"bold {look.ink}") for x in scores]),
    ]


def _by_mix(tournament: Tournament, look: Look) -> list[_Figures]:
    limit, scale, scores = tournament.tolerance, largest_margin(tournament), tournament.scores
    means = [(signed(x, max(map(abs, scores)), 7), look.muted) for x in scores]
    shares = ["-" if not x else "<1%" if x < 0.005 else f"{x:.0%}" for x in tournament.mix]
    averages = [
        (signed(x, scale, 7), f"bold {look.bad if x else look.good}")
        for x in tournament.nash_averages
    ]
    gains = [
        ("-", look.ink)
        if x is None
        else (gain_text(x, limit), look.ink if x > limit else look.good)
        for x in tournament.exploitability
    ]
    return [
        ("share of", "best mix", 10, [(x, look.ink) for x in shares]),
        ("against", "best mix", 10, averages),
        ("exploitable", "for", 13, gains),
        ("mean", "score", 8, means),
    ]


def league_figure(tournament: Tournament, ending: str) -> bytes:
    names, each = tournament.names, np.array(tournament.scores) / tournament.roster.rounds
    x = Axis.around(min(each.min(), 0), max(each.max(), 0) * 1.05, 6, "score a round")
    y = Axis(0.5 - len(names), 0.5, [(-place, name) for place, name in enumerate(names)])
    figure, bar = Figure(*SIZE, x, y, LIGHT), np.array([0.4, 0.4, -0.4, -0.4])
    for place, score in enumerate(each):
        figure.shade([0, score, score, 0], bar - place, LIGHT.accent, 0.8)
    return figure.save(ending, tournament.roster.heading)


def margins_title(tournament: Tournament) -> str:
    roster = tournament.roster
    what = "Each row's score" if roster.constant_sum else "Half of each row's lead"
    span = "over all seats" if roster.rounds == 1 else "in a whole match"
    return f"{what} against each column, {span}. 0 is even."


def margins_size(tournament: Tournament, room: int) -> tuple[int, int]:
    """The size that shows every cell, within the room if it can be."""
    count, label = len(tournament.names), _label_width(tournament)
    return label + count * _cell_width(room - label, count), count + 1


def draw_margins(
    tournament: Tournament, cursor: tuple[int, int] | None, width: int, height: int, look: Look
) -> Canvas:
    """Each cell is a target, as its row and column."""
    canvas, count, label = Canvas(width, height), len(tournament.names), _label_width(tournament)
    wide, tall = _cell_width(width - label, count), min(max((height - 1) // count, 1), 3)
    focus, scale = cursor or (0, 0), largest_margin(tournament)
    rows = window(focus[0], count, (height - 1) // tall)
    columns = window(focus[1], count, (width - label) // wide)
    left = max(0, width - label - wide * len(columns)) // 2
    canvas.put(left, 0, _more(count, rows, columns), look.accent)
    for n, j in enumerate(columns, 1):
        heading = clip(tournament.names[j], wide - 1) if wide > 7 else str(j + 1)
        canvas.right(left + label + n * wide, 0, heading, look.muted)
    for m, i in enumerate(rows):
        top = 1 + m * tall
        y = top + tall // 2
        canvas.put(left, y, f"{i + 1:>2} {clip(tournament.names[i], label - 4)}", look.ink)
        for n, j in enumerate(columns):
            margin, x = tournament.margins[i][j], left + label + n * wide
            strength = 0.5 * (abs(margin) / scale) ** 0.6
            paper = look.tint(look.good if margin > 0 else look.bad, strength)
            canvas.fill(x, top, wide, tall, paper)
            text = "·" if i == j else signed(margin, scale, min(wide - 1, 7))
            ink = look.ink if margin else look.muted
            style = f"{look.ink} bold reverse" if cursor == (i, j) else ink
            canvas.put(x, y, text.rjust(wide), style)
            canvas.target(x, top, wide, tall, (i, j))
    return canvas


def pairing(tournament: Tournament, first: int, other: int, look: Look) -> Text:
    """How one entrant does in the first seat, with the other in the rest."""
    players, result = tournament.roster.players, tournament.totals[first][other]
    seats = players[0], players[-1] if len(players) < 3 else "the rest"
    a, b = (
        (f"{tournament.names[n]} as {seat}", f"bold {colour}")
        for n, seat, colour in zip((first, other), seats, look.players)
    )
    said = "A best response needs a fixed opponent."
    if result:
        each = [f"{round(x / tournament.roster.rounds, 9) + 0:.3g}" for x in result.scores]
        each = each[:2] if tournament.roster.alike else each  # The rest all earn the same.
        earned = (", " if len(each) > 2 else " and ").join(each)
        share = result.cooperation
        kind = "" if share is None else f", and {share:.0%} of moves cooperate"
        said = str(result.odds or f"They earn {earned} a round{kind}.")
    return Text.assemble(a, ", ", b, f": {said}")


def largest_margin(tournament: Tournament) -> float:
    return max(map(max, tournament.margins)) or 1.0


def signed(margin: float, scale: float, room: int) -> str:
    """Only an even result is a bare 0. One too small for the room keeps its sign."""
    if not margin:
        return "0"
    sign, size = "+" if margin > 0 else "-", abs(margin)
    if size >= 999.5:
        return sign + short(float(f"{size:.{3 if room > 5 else 1}g}"))
    for places in range(3 if scale < 20 else 2 if size < 1 else 1, -1, -1):
        text = f"{size:.{places}f}"
        text = text[1:] if len(text) >= room and text.startswith("0.") else text
        if len(text) < room:
            break
    return sign + text


def _more(count: int, *shown: range) -> str:
    """Arrows towards the rows, and then the columns, that are out of sight."""
    hidden = [end for part in shown for end in (part.start, part.stop < count)]
    return f"{''.join(compress('▲▼◀▶', hidden))} more" if any(hidden) else ""


def _label_width(tournament: Tournament) -> int:
    return min(max(map(cell_len, tournament.names)), 22) + 4


def _cell_width(room: int, count: int) -> int:
    return min(max(room // count, 5), 12)
