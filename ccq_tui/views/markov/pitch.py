"""The board and its players, part of the way through a move, at any size."""

from dataclasses import dataclass
from math import pi, sin
from typing import NamedTuple

from ccq_tui.engine.markov.board import STEPS, Board, Cell, Event, Position
from ccq_tui.engine.markov.game import PLAYERS, MarkovGame
from ccq_tui.engine.play.kinds.markov_rules import Move
from ccq_tui.views.canvas import Canvas
from ccq_tui.views.look import Look, blend

Point = tuple[float, float]


@dataclass(frozen=True)
class Frame:
    """`ball` runs from 0, at A's feet, to 1, at B's."""

    players: tuple[Point, Point]
    ball: float | None
    running: tuple[bool, bool] = (False, False)


def position_of(game: MarkovGame, state: int) -> Position:
    position = game.states[state]
    assert isinstance(position, Position)
    return position


class Arrow(NamedTuple):
    """A player's choice: where it stood, which way it went, and whether it hit something."""

    player: int
    origin: Cell
    way: str
    crashed: bool


class Trail(NamedTuple):
    """What a move leaves on the pitch. `first` is whom the coin chose, if there is a coin."""

    arrows: tuple[Arrow, ...]
    first: int | None


def first_mover(move: Move) -> int | None:
    return next((event.player for event in move.events if event.kind == "first"), None)


def trail_of(game: MarkovGame, move: Move) -> Trail:
    cells = position_of(game, move.before).cells
    arrows = []
    for player, action in enumerate(move.actions):
        shown = game.same_moves(move.before, player)[action] if game.zero_sum else action
        way = game.actions[player][shown]
        arrows.append(Arrow(player, cells[player], way, _bounces(move, player)))
    return Trail(tuple(arrows), first_mover(move))


def still(game: MarkovGame, state: int) -> Frame:
    return Frame(*position_of(game, state))


def in_motion(game: MarkovGame, move: Move, time: float) -> Frame:
    """Time runs from 0 to 1. Players who take turns each get half of it."""
    before, after = position_of(game, move.before), position_of(game, move.after)
    first = first_mover(move)
    points, running, ball = [], [], None if before.ball is None else float(before.ball)
    for player in (0, 1):
        own = time if first is None else min(max(2 * time - (player != first), 0), 1)
        (row, column), (end_row, end_column) = before.cells[player], after.cells[player]
        down, across = end_row - row, end_column - column
        gone = own * own * (3 - 2 * own)
        if _bounces(move, player):
            down, across = STEPS[game.actions[player][move.actions[player]]]
            gone = 0.4 * sin(pi * own)
        points.append((row + down * gone, column + across * gone))
        running.append(0 < own < 1 and bool(down or across) and int(own * 5) % 2 == 0)
        if ball is not None and Event("lost ball", player) in move.events:
            ball += (1 - 2 * player) * max(2 * own - 1, 0)
    return Frame((points[0], points[1]), ball, (running[0], running[1]))


def _bounces(move: Move, player: int) -> bool:
    return any(
        kind == "collision" or (who == player and kind in ("blocked", "lost ball", "barrier"))
        for kind, who in move.events
    )


class Sprite(NamedTuple):
    head: tuple[str, ...]
    arms: tuple[str, str]
    standing: tuple[str, ...]
    running: tuple[str, ...]
    ball: tuple[str, ...] = ("●",)


_LARGE = Sprite(
    ("  ▄███▄  ", "  ▀███▀  ", "▄▄█████▄▄"), ("█ █", "█ █"),
    ("  ██▀██  ", " ▄██ ██▄ "), ("  ██▀██▄ ", "▀██▀  ▀█ "), ("▄██▄", "▀██▀"),
)  # fmt: skip
_TALL = Sprite(("  ▄█▄  ", "  ▀█▀  "), ("▄▀", "▀▄"), ("  █▀█  ", " ▄█ █▄ "), ("  █▀█▄ ", "▀█▀  █ "))
_MEDIUM = Sprite(("  ☻  ",), ("╱", "╲"), (" ╱ ╲ ",), (" ╱ ╰ ",))
_SMALL = Sprite((), ("", ""), ("▌ ▐",), ("▞ ▚",))
_TINY = Sprite((), ("", ""), (), ())
_ARROWS = {"N": "▲", "S": "▼", "E": "▶", "W": "◀", "stick": " stay"}


class Pitch:
    def __init__(self, board: Board, width: int, height: int, look: Look) -> None:
        self.board, self.look, self.canvas = board, look, Canvas(width, height)
        self.goals = board.goals[0] | board.goals[1]
        outside = int(not all(map(board.holds, self.goals)))
        columns = board.columns + outside  # A goal off the board is half a cell deep.
        self.tall = max(1, min((height - 2) // board.rows, (width - 2) // columns * 2 // 3))
        self.wide = max(3, min((width - 2) // columns, self.tall * 3 + 2))
        self.left = (width - self.wide * board.columns) // 2
        self.top = (height - self.tall * board.rows) // 2

    def draw(
        self,
        frame: Frame,
        banner: tuple[str, str] | None,
        selected: int | None,
        trail: Trail | None = None,
    ) -> Canvas:
        """Each cell is a target. The banner is its text and colour."""
        board, canvas = self.board, self.canvas
        self._draw_lines()
        cells = {(row, column) for row in range(board.rows) for column in range(board.columns)}
        for cell in cells | self.goals:
            self._draw_cell(cell)
        feet = [self._draw_player(player, frame, player == selected) for player in (0, 1)]
        if trail:
            self._draw_trail(trail)
        if frame.ball is not None:
            x, y = (round(a + (b - a) * frame.ball) for a, b in zip(*feet))
            for row, line in enumerate(self._sprite().ball[::-1]):
                canvas.put(x, y - row, line, f"bold {self.look.ink}")
        if banner:
            text = f"  {banner[0]}  "
            lines = (" " * len(text), text, " " * len(text)) if self.tall > 3 else (text,)
            top = self.top + (self.tall * board.rows - len(lines)) // 2
            for row, line in enumerate(lines, top):
                canvas.centre(0, canvas.width, row, line, f"bold {self.look.paper} on {banner[1]}")
        return canvas

    def _draw_trail(self, trail: Trail) -> None:
        """An arrow lies where the player crossed a line, or tried to. Its number is its turn."""
        canvas, look = self.canvas, self.look
        for player, origin, way, crashed in trail.arrows:
            (x, y), (down, across) = self._corner(origin), STEPS[way]
            turn = "" if trail.first is None else "12"[player != trail.first]
            text = f"{turn}{_ARROWS[way]}{'✸' if crashed else ''}"
            text = text.replace(" stay", "■") if self.tall < 6 else text
            if across:
                x += (self.wide if across > 0 else 0) - len(text) // 2
                y += max(self.tall // 2 - player, 0)
            else:  # At a side, if the player still fills the middle of the cell.
                spare, left_it = self.wide - len(text), down and not crashed
                x += spare // 2 if left_it or self.tall > 8 else spare if player else 0
                y += self.tall - 1 if down > 0 else 0
            paper = look.bad if crashed else look.players[player]
            canvas.put(x, y, text, f"bold {look.paper} on {paper}")
        if trail.first is not None:
            said = f" ◐ The coin says {PLAYERS[trail.first]} moves first "
            canvas.centre(0, canvas.width, self.top - 1, said, f"bold {look.players[trail.first]}")

    def _corner(self, point: Point) -> tuple[int, int]:
        return self.left + round(point[1] * self.wide), self.top + round(point[0] * self.tall)

    def _draw_lines(self) -> None:
        canvas, style = self.canvas, self.look.muted
        width, height = self.wide * self.board.columns, self.tall * self.board.rows
        canvas.put(self.left - 1, self.top - 1, "▗" + "▄" * width + "▖", style)
        canvas.put(self.left - 1, self.top + height, "▝" + "▀" * width + "▘", style)
        for y in range(self.top, self.top + height):
            canvas.put(self.left - 1, y, "▐", style)
            canvas.put(self.left + width, y, "▌", style)

    def _draw_cell(self, cell: Cell) -> None:
        canvas, look, (x, y) = self.canvas, self.look, self._corner(cell)
        ground = blend(look.grass, look.good, 0.1 * (sum(cell) % 2))
        if scorers := [player for player in (0, 1) if cell in self.board.goals[player]]:
            colour = look.players[scorers[0]] if len(scorers) == 1 else look.accent
            ground = look.tint(colour, 0.2 + 0.05 * (sum(cell) % 2))
            for row in range(self.tall):
                canvas.put(x, y + row, "┼" * self.wide, look.tint(colour, 0.36))
            if cell == min(self.board.goals[scorers[0]]):
                label = f"{PLAYERS[scorers[0]]} scores" if len(scorers) == 1 else "goal"
                left, right = max(x, 0), min(x + self.wide, canvas.width)
                short = label if len(label) <= right - left else label[0]
                canvas.centre(left, right - left, y, short, f"bold {colour}")
        elif self.tall > 1:
            canvas.put(x + self.wide // 2, y + self.tall // 2, "·", look.muted)
        if cell in self.board.barriers:
            canvas.put(x, y, "╍" * self.wide, f"bold {look.bad}")
        canvas.fill(x, y, self.wide, self.tall, ground)
        canvas.target(x, y, self.wide, self.tall, cell)

    def _sprite(self) -> Sprite:
        if self.tall >= 7 and self.wide >= 17:
            return _LARGE
        if self.tall >= 5 and self.wide >= 11:
            return _TALL
        if self.tall >= 3 and self.wide >= 7:
            return _MEDIUM
        return _SMALL if self.tall > 1 else _TINY

    def _draw_player(self, player: int, frame: Frame, selected: bool) -> tuple[int, int]:
        """Returns where the ball goes when this player has it."""
        above, arms, standing, running, ball = self._sprite()
        legs = running if frame.running[player] else standing
        lines = [*above, f"{arms[0]}   {arms[1]}", *legs]
        size, colour = len(lines[0]), self.look.players[player]
        x, y = self._corner(frame.players[player])
        # In a shared goal both must show.
        apart = (2 * player - 1) * (size // 2 + 1) if frame.players[0] == frame.players[1] else 0
        x, y = x + (self.wide - size) // 2 + apart, y + (self.tall - len(lines) + 1) // 2
        for row, line in enumerate(lines, y):
            for column, character in enumerate(line, x):
                if character != " ":
                    self.canvas.put(column, row, character, colour)
        shirt = f"[{PLAYERS[player]}]" if selected else f" {PLAYERS[player]} "
        style = f"bold {self.look.paper} on {colour}"
        self.canvas.put(x + size // 2 - 1, y + len(above), shirt, style)
        return x + size if player else x - len(ball[0]), y + len(lines) - 1
