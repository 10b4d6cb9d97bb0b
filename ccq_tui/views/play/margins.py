"""A tournament's pairings as a heat map, in which 0 means even over both seats."""

from rich.cells import cell_len
from rich.text import Text

from ccq_tui.engine.play.tournament import Tournament
from ccq_tui.views.canvas import Canvas, clip, window
from ccq_tui.views.look import Look
from ccq_tui.views.plot import short


def margins_title(tournament: Tournament) -> str:
    what = "score against" if tournament.roster.constant_sum else "lead, halved, over"
    return f"Each row's {what} each column, over both seats. 0 is even."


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
    hidden = rows[0], rows.stop < count, columns[0], columns.stop < count
    more = "".join(arrow for arrow, is_hidden in zip("▲▼◀▶", hidden) if is_hidden)
    canvas.put(left, 0, more and f"{more} more", look.accent)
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
            canvas.fill(
                x, top, wide, tall, look.tint(look.good if margin > 0 else look.bad, strength)
            )
            text = "·" if i == j else signed(margin, scale, min(wide - 1, 7))
            style = look.ink if margin else look.muted
            canvas.put(
                x, y, text.rjust(wide), f"{look.ink} bold reverse" if cursor == (i, j) else style
            )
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
        each = " and ".join(
            f"{round(x / tournament.roster.rounds, 9) + 0:.3g}" for x in result.scores
        )
        kind = (
            ""
            if result.cooperation is None
            else f", and {result.cooperation:.0%} of moves cooperate"
        )
        said = str(result.odds or f"They earn {each} a round{kind}.")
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


def _label_width(tournament: Tournament) -> int:
    return min(max(map(cell_len, tournament.names)), 22) + 4


def _cell_width(room: int, count: int) -> int:
    return min(max(room // count, 5), 12)
