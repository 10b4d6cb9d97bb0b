"""What the host's screen shows of a room, apart from its charts."""

from collections.abc import Sequence
from itertools import accumulate
from math import ceil

from rich.cells import cell_len
from rich.text import Text

from ccq_tui.engine.core.text import plural
from ccq_tui.engine.room.room import Room
from ccq_tui.views.canvas import Canvas, bar, clip
from ccq_tui.views.look import Look
from ccq_tui.views.play.words import amount
from ccq_tui.views.room.portrait import Portrait


def draw_code(squares: Sequence[Sequence[int]], width: int, height: int) -> Canvas:
    """A QR code, as large as fits. It is black on white in any theme, as cameras expect."""
    scale = min(width // len(squares), 2 * height // len(squares))
    rows = [[x for x in row for _ in range(scale)] for row in squares for _ in range(scale)]
    canvas = Canvas(len(rows), ceil(len(rows) / 2))
    for y, (upper, lower) in enumerate(zip(rows[::2], [*rows[1::2], [0] * len(rows)])):
        text = "".join(" ▀▄█"[a + 2 * b] for a, b in zip(upper, lower))
        canvas.put(0, y, text, "#000000 on #ffffff")
    return canvas


def draw_columns(entries: Sequence[Text], width: int, height: int, look: Look) -> Canvas:
    """As many as fit, down and then across."""
    canvas, rows = Canvas(width, height), max(height, 1)
    step = max((x.cell_len for x in entries), default=0) + 3
    room = max((width + 2) // step, 1) * rows
    if len(entries) > room:
        entries = [*entries[: room - 1], Text(f"and {len(entries) - room + 1} more", look.muted)]
    for number, entry in enumerate(entries):
        canvas.write(number // rows * step, number % rows, entry)
    return canvas


def draw_lobby(
    room: Room,
    invitation: Sequence[Text],
    squares: Sequence[Sequence[int]],
    width: int,
    height: int,
    look: Look,
) -> Canvas:
    """The latest to join come first, so that everyone sees their own name arrive."""
    canvas, code = Canvas(width, height), draw_code(squares, width // 2, height)
    canvas.paste(1, 0, code)
    x, players = code.width + 3, room.players[::-1]
    joined = Text(f"{len(players)} joined" if players else "Nobody has joined yet", "bold")
    joined.append(". The room is locked." if room.locked else ".")
    y = canvas.paragraphs(x, 0, width - x - 1, [*invitation, Text(), joined])
    names = [Text(clip(p.name, 16), look.players[0] if p.present else look.muted) for p in players]
    canvas.paste(x, y, draw_columns(names, width - x, height - y, look))
    return canvas


def draw_progress(room: Room, portrait: Portrait, width: int, height: int, look: Look) -> Canvas:
    """How many have moved, the story, and the payoffs if they fit."""
    canvas, seated, span = Canvas(width, height), room.have_moved, min(width - 2, 90)
    done, x, y = sum(seated), (width - span) // 2, max(height - 20, 0) // 3
    canvas.centre(0, width, y, f"{done} of {len(seated)} have moved", "bold")
    canvas.fill(x, y + 1, span, 1, look.tint(look.accent, 0.15))
    canvas.put(x, y + 1, bar(done / len(seated), span), look.accent)
    y = canvas.paragraphs(x, y + 3, span, map(Text, portrait.story.splitlines())) + 1
    if (grid := portrait.overview()) and y + len(grid.rows) < height:
        widths = [max(cell_len(box.text) for box in column) + 3 for column in zip(*grid.rows)]
        for number, row in enumerate(grid.rows if sum(widths) <= span else (), y + 1):
            canvas.put(x, y, clip(grid.caption, span), look.muted)
            for box, left in zip(row, accumulate(widths, initial=x)):
                canvas.put(left, number, box.text, "bold" if "head" in box.marks else "")
    return canvas


def draw_leaders(room: Room, width: int, height: int, look: Look) -> Canvas:
    leaders, entries = room.leaders(), []
    longest = max((cell_len(x.name) for x, _ in leaders), default=0)
    scores = [score for _, score in leaders]
    for player, score in leaders:
        place, gap = scores.index(score) + 1, " " * (longest - cell_len(player.name))
        line = f"{place:>3}  {player.name}{gap} {amount(score):>7}"
        entries.append(Text(line, f"bold {look.gold}" if place <= 3 else ""))
    return draw_columns(entries, width, height, look)


def next_step(room: Room) -> str:
    """What the room is waiting for."""
    left = f"{max(ceil((room.due or 0) - room.clock()), 0)} s"
    if room.stage in ("playing", "between") and room.due is None:
        here = f"{sum(x.present for x in room.players)} of {len(room.players)} connected"
        if room.held:
            return f"Paused, with {here}. Space goes on."
        return "Nobody is connected, so the clock has stopped until someone is back."
    if room.stage == "playing":
        return f"Waiting for {len(room.awaited)}, {left} left."
    if room.stage == "between":
        return f"The next round begins in {left}."
    if room.stage == "over":
        return "That was the last round. x exports the results, and o adds rounds."
    terms, size = room.terms, len(room.rules.roster.players)
    partners = "new partners each round" if terms.together == 1 else "fixed partners"
    rounds = plural(terms.rounds, "round")
    return f"{rounds} in groups of {size}, {partners}, {terms.seconds:g} s a move."
