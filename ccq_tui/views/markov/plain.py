"""A game with no board: its state, what each pair of actions pays there, and the last move."""

from itertools import count, product

from ccq_tui.engine.core.text import visible
from ccq_tui.engine.markov.game import PLAYERS, MarkovGame
from ccq_tui.engine.play.kinds.markov_rules import Move
from ccq_tui.views.canvas import Canvas, window
from ccq_tui.views.look import Look

ACTION = "action"
Pair = tuple[int, int]


def state_name(game: MarkovGame, state: int) -> str:
    return visible(str(game.states[state]))


def draw_plain(
    game: MarkovGame,
    state: int,
    move: Move | None,
    choice: Pair | None,
    banner: tuple[str, str] | None,
    width: int,
    height: int,
    look: Look,
) -> Canvas:
    """`move` lights its cell. `choice` is a person's seat and action; each action is a target."""
    canvas, name = Canvas(width, height), f" State {state_name(game, state)} "
    canvas.centre(0, width, 0, name, f"bold reverse {look.accent}")
    foot, style = "In each cell, A's reward and B's, on average", look.muted
    if banner:
        foot, style = f"  {banner[0]}  ", f"bold {look.paper} on {banner[1]}"
    canvas.centre(0, width, height - 1, foot, style)
    _draw_rewards(canvas, game, state, move.actions if move else None, choice, look)
    return canvas


def _draw_rewards(
    canvas: Canvas, game: MarkovGame, state: int, lit: Pair | None, choice: Pair | None, look: Look
) -> None:
    """As much of the table as fits around the choice, in the middle of the canvas."""
    names, rewards = (game.action_names(0), game.action_names(1)), game.rewards[state]
    focus = list(lit or (0, 0))
    if choice:
        focus[choice[0]] = choice[1]
    tall = 3 if canvas.height >= 3 * len(names[0]) + 4 else 1
    rows = window(focus[0], len(names[0]), (canvas.height - 3) // tall)
    half = 1 + max(len(f"{x:.3g}") for x in rewards[rows].ravel().tolist())
    label = min(max(map(len, names[0])) + 5, 16)
    room = canvas.width - label - 2
    wide = max(2 * half + 1, min(max(map(len, names[1])) + 3, 12), min(room // len(names[1]), 14))
    columns = window(focus[1], len(names[1]), room // wide)
    left = (canvas.width + label - wide * len(columns)) // 2
    top = 2 + (canvas.height - 3 - tall * len(rows)) // 2
    xs, ys = dict(zip(columns, count(left, wide))), dict(zip(rows, count(top, tall)))

    headings = [((0, i), left - label + 2, y + tall // 2, label - 3) for i, y in ys.items()]
    headings += [((1, j), x, top - 1, wide) for j, x in xs.items()]
    for (seat, action), x, y, size in headings:
        text, style = names[seat][action], look.players[seat]
        if (seat, action) == choice:
            text, style = f"›{text} ", f"bold reverse {style}"
        canvas.centre(x, size, y, text, style)
        canvas.target(x, y, size, 1, (ACTION, seat, action))
    for (i, y), (j, x) in product(ys.items(), xs.items()):
        paper, style = look.tint(look.muted, 0.06 + 0.08 * ((i + j) % 2)), ""
        if (i, j) == lit:
            paper, style = look.tint(look.accent, 0.4), "bold underline "
        canvas.fill(x, y, wide, tall, paper)
        x += (wide - 2 * half - 1) // 2
        for colour, reward in zip(look.players, rewards[i, j].tolist()):
            x = canvas.put(x, y + tall // 2, f"{reward:{half}.3g}", style + colour)
    canvas.put(left - label, top, PLAYERS[0], f"bold {look.players[0]}")
    canvas.put(left - 2, top - 1, PLAYERS[1], f"bold {look.players[1]}")
    for arrow, hidden, x, y in (
        ("◀", columns.start, left - 1, top - 1),
        ("▶", columns.stop < len(names[1]), left + wide * len(columns), top - 1),
        ("▲", rows.start, left - 1, top),
        ("▼", rows.stop < len(names[0]), left - 1, top + tall * len(rows) - 1),
    ):
        canvas.put(x, y, arrow if hidden else "", look.accent)
