"""A game with no board: its state, what each pair of actions pays there, and the last move."""

from ccq_tui.engine.core.text import visible
from ccq_tui.engine.markov.game import PLAYERS, MarkovGame
from ccq_tui.engine.play.kinds.markov_rules import Move
from ccq_tui.views.canvas import Canvas, window
from ccq_tui.views.look import Look

ACTION = "action"


def state_name(game: MarkovGame, state: int) -> str:
    return visible(str(game.states[state]))


def draw_plain(
    game: MarkovGame,
    state: int,
    move: Move | None,
    choice: tuple[int, int] | None,
    banner: tuple[str, str] | None,
    width: int,
    height: int,
    look: Look,
) -> Canvas:
    """`move` lights its cell. `choice` is a person's seat and action; each action is a target."""
    canvas, name = Canvas(width, height), f" State {state_name(game, state)} "
    canvas.centre(0, width, 0, name, f"bold reverse {look.accent}")
    if banner:
        canvas.centre(0, width, height - 1, f"  {banner[0]}  ", f"bold {look.paper} on {banner[1]}")
    else:
        canvas.centre(
            0, width, height - 1, "In each cell, A's reward and B's, on average", look.muted
        )
    focus = list(move.actions if move else (0, 0))
    if choice:
        focus[choice[0]] = choice[1]
    _Rewards(canvas, game, state, focus, look).draw(move, choice)
    return canvas


class _Rewards:
    """As much of one state's table as fits around the focus, in the middle of the canvas."""

    def __init__(
        self, canvas: Canvas, game: MarkovGame, state: int, focus: list[int], look: Look
    ) -> None:
        self.canvas, self.rewards, self.look = canvas, game.rewards[state], look
        self.names = rows, columns = game.action_names(0), game.action_names(1)
        self.tall = 3 if canvas.height >= 3 * len(rows) + 4 else 1
        self.rows = window(focus[0], len(rows), (canvas.height - 3) // self.tall)
        self.half = 1 + max(len(f"{x:.3g}") for x in self.rewards[self.rows].ravel().tolist())
        self.label = min(max(map(len, rows)) + 5, 16)
        roomy = min((canvas.width - self.label - 2) // len(columns), 14)
        self.wide = max(2 * self.half + 1, min(max(map(len, columns)) + 3, 12), roomy)
        self.columns = window(focus[1], len(columns), (canvas.width - self.label - 2) // self.wide)
        self.left = (canvas.width + self.label - self.wide * len(self.columns)) // 2
        self.top = 2 + (canvas.height - 3 - self.tall * len(self.rows)) // 2

    def draw(self, move: Move | None, choice: tuple[int, int] | None) -> None:
        canvas, look, edge = self.canvas, self.look, self.left - self.label
        canvas.put(edge, self.top, PLAYERS[0], f"bold {look.players[0]}")
        canvas.put(self.left - 2, self.top - 1, PLAYERS[1], f"bold {look.players[1]}")
        for m, i in enumerate(self.rows):
            y = self.top + m * self.tall
            self._heading((0, i), choice, edge + 2, y + self.tall // 2, self.label - 3)
            for n, j in enumerate(self.columns):
                self._cell(
                    i, j, self.left + n * self.wide, y, lit=bool(move and move.actions == (i, j))
                )
        for n, j in enumerate(self.columns):
            self._heading((1, j), choice, self.left + n * self.wide, self.top - 1, self.wide)
        right, bottom = (
            self.left + self.wide * len(self.columns),
            self.top + self.tall * len(self.rows),
        )
        for arrow, hidden, x, y in (
            ("◀", self.columns.start, self.left - 1, self.top - 1),
            ("▶", self.columns.stop < len(self.names[1]), right, self.top - 1),
            ("▲", self.rows.start, self.left - 1, self.top),
            ("▼", self.rows.stop < len(self.names[0]), self.left - 1, bottom - 1),
        ):
            if hidden:
                canvas.put(x, y, arrow, look.accent)

    def _heading(self, action: tuple[int, int], choice: object, x: int, y: int, room: int) -> None:
        name, colour = self.names[action[0]][action[1]], self.look.players[action[0]]
        if action == choice:
            self.canvas.centre(x, room, y, f"›{name} ", f"bold reverse {colour}")
        else:
            self.canvas.centre(x, room, y, name, colour)
        self.canvas.target(x, y, room, 1, (ACTION, *action))

    def _cell(self, row: int, column: int, x: int, y: int, lit: bool) -> None:
        look = self.look
        paper = (
            look.tint(look.accent, 0.4)
            if lit
            else look.tint(look.muted, 0.06 + 0.08 * ((row + column) % 2))
        )
        self.canvas.fill(x, y, self.wide, self.tall, paper)
        x += (self.wide - 2 * self.half - 1) // 2
        for colour, reward in zip(look.players, self.rewards[row, column].tolist()):
            style = f"bold underline {colour}" if lit else colour
            x = self.canvas.put(x, y + self.tall // 2, f"{reward:.3g}".rjust(self.half), style)
