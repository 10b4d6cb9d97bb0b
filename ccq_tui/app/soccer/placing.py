"""Putting the players and the ball anywhere on the pitch."""

from ccq_tui.app.soccer.playback import Playback
from ccq_tui.engine.markov.board import Cell, Position, towards
from ccq_tui.views.markov.motion import position_of


class Placing:
    """`player` is the one in hand. Each change says whether play could go on from there."""

    def __init__(self, playback: Playback, player: int = 0) -> None:
        self._playback, self.player = playback, player
        playback.seek(playback.shown, before_next=True)

    @property
    def position(self) -> Position:
        return position_of(self._playback.game, self._playback.state)

    def step(self, way: str) -> bool:
        return self.click(towards(self.position.cells[self.player], way), picks=False)

    def click(self, cell: Cell, picks: bool = True) -> bool:
        """A click on the other player picks it up, and one on this player passes the ball."""
        if not picks or cell not in self.position.cells:
            return self._put(self.position.moving(self.player, cell))
        before, self.player = self.player, self.position.cells.index(cell)
        return before != self.player or self.position.ball is None or self.pass_ball()

    def pass_ball(self) -> bool:
        return self._put(self.position._replace(ball=1 - (self.position.ball or 0)))

    def _put(self, position: Position) -> bool:
        if possible := position in (index := self._playback.game.index):
            self._playback.place(index[position])
        return possible
