"""Choosing the Q value to track: on the pitch, or by name in a game that has none."""

from collections.abc import Callable

from textual.app import ComposeResult
from textual.binding import Binding

from ccq_tui.app.lab.markov_bench import TRACKING, MarkovBench
from ccq_tui.app.shared.dialogs import Dialog
from ccq_tui.app.shared.drawing import Drawing
from ccq_tui.app.shared.fields import Field, Values
from ccq_tui.app.shared.form import Form
from ccq_tui.app.shared.lists import Option
from ccq_tui.engine.learning.markov.lesson import Tracked, state_text
from ccq_tui.engine.markov.board import Position, towards
from ccq_tui.engine.markov.game import PLAYERS, MarkovGame
from ccq_tui.views.canvas import Canvas
from ccq_tui.views.look import Look
from ccq_tui.views.markov.pitch import Pitch, position_of, still

_ARROWS = {"up": "N", "down": "S", "right": "E", "left": "W"}
_TITLE = "The Q value to track, in the runs to come"


def tracker(bench: MarkovBench, look: Look, apply: Callable[[Values], None]) -> Dialog:
    game, read = bench.game, bench.tracked

    def choose(tracked: Tracked) -> None:
        """Defaults are left blank, so that a run's title does not mention it."""
        state, a, b = tracked
        texts = state_text(game, state), str(game.actions[0][a]), str(game.actions[1][b])
        usual = game.home, *game.tracked
        parts = zip(TRACKING, texts, tracked, usual)
        apply({name: "" if x == y else text for name, text, x, y in parts})

    now = read(bench.values)
    if game.board:
        return PitchTracker(game, now, look, choose)
    state = state_text(game, now.state)
    fields = [Field("track_state", "State", state, hint="As Python prints it.")]
    for player, (name, chosen) in enumerate(zip(TRACKING[1:], now[1:])):
        options = list(map(Option, map(str, game.actions[player]), game.action_names(player)))
        fields.append(Field(name, f"{PLAYERS[player]}'s action", options[chosen].key, options))
    return Form(_TITLE, fields, lambda values: choose(read(values)), read)


class PitchTracker(Dialog):
    BINDINGS = [
        *(Binding(key, f"go('{way}')") for key, way in _ARROWS.items()),
        Binding("tab,shift+tab", "other_player"),
        Binding("space", "give_ball"),
        Binding("a", "next_move(0)"),
        Binding("b", "next_move(1)"),
        Binding("home", "reset"),
        Binding("enter", "accept"),
    ]

    def __init__(
        self, game: MarkovGame, now: Tracked, look: Look, choose: Callable[[Tracked], None]
    ) -> None:
        ball = " · space passes" if position_of(game, now.state).ball is not None else ""
        super().__init__(_TITLE, f"arrows place · Tab other player{ball} · Home resets", "Enter OK")
        self._game, self._look, self._choose = game, look, choose
        self._state, self._moves, self._player = now.state, [now.a, now.b], 0

    def contents(self) -> ComposeResult:
        self._drawing = Drawing(self._draw)
        self._drawing.styles.height = min(max(self.app.size.height - 5, 8), 26)
        yield self._drawing

    def _draw(self, width: int, height: int) -> Canvas:
        canvas, look = Canvas(width, height), self._look
        assert self._game.board
        pitch = Pitch(self._game.board, width, height - 2, look)
        canvas.paste(0, 0, pitch.draw(still(self._game, self._state), None, self._player))
        for player, y in enumerate((height - 2, height - 1)):
            x = canvas.put(1, y, "ab"[player], f"bold {look.accent}")
            x = canvas.put(x + 1, y, f"changes {PLAYERS[player]}'s move: ", look.players[player])
            for move, name in enumerate(self._game.action_names(player)):
                chosen = f"bold reverse {look.players[player]}"
                canvas.target(x, y, len(name) + 2, 1, ("move", player, move))
                style = chosen if move == self._moves[player] else look.muted
                x = canvas.put(x, y, f" {name} ", style)
        return canvas

    def on_drawing_picked(self, event: Drawing.Picked) -> None:
        position = position_of(self._game, self._state)
        match event.target:
            case ("move", int(player), int(move)):
                self._moves[player] = move
            case (int(row), int(column)) if (row, column) in position.cells:
                player = position.cells.index((row, column))
                if player == self._player and not event.dragged:
                    self.action_give_ball()
                self._player = player
            case (int(row), int(column)):
                self._put(position.moving(self._player, (row, column)))
        self._drawing.redraw()

    def _put(self, position: Position) -> None:
        if position in self._game.index:
            self._state = self._game.index[position]
            self._drawing.redraw()
        else:
            self.notify("Play cannot go on from there.", timeout=2)

    def action_go(self, way: str) -> None:
        position = position_of(self._game, self._state)
        self._put(position.moving(self._player, towards(position.cells[self._player], way)))

    def action_other_player(self) -> None:
        self._player = 1 - self._player
        self._drawing.redraw()

    def action_give_ball(self) -> None:
        if (position := position_of(self._game, self._state)).ball is not None:
            self._put(position._replace(ball=1 - position.ball))

    def action_next_move(self, player: int) -> None:
        self._moves[player] = (self._moves[player] + 1) % len(self._game.actions[player])
        self._drawing.redraw()

    def action_reset(self) -> None:
        self._state, self._moves = self._game.home, list(self._game.tracked)
        self._drawing.redraw()

    def action_accept(self) -> None:
        self.close_then(lambda: self._choose(Tracked(self._state, *self._moves)))
