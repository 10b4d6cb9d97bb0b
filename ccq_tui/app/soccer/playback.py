"""Where in a match the screen is, and how far through the animation of a move."""

from ccq_tui.engine.play.markov_match import Match, Move
from ccq_tui.views.markov.motion import Frame, in_motion, still

_REST, _CELEBRATION = 0.35, 2.0  # in moves


class Playback:
    """`shown` moves have begun. `time` passes 1 when the last has finished moving."""

    def __init__(self, match: Match) -> None:
        self.match, self.shown, self.time = match, 0, 1.0
        self.playing, self.animating, self.restarted = self.seat is None, self.seat is None, False

    @property
    def seat(self) -> int | None:
        """The person's."""
        return self.match.person

    @property
    def over(self) -> bool:
        """Whether the goal that won the match is on show."""
        return self.match.winner is not None and self.finished == len(self.match.moves)

    @property
    def move(self) -> Move | None:
        return self.match.moves[self.shown - 1] if self.shown and not self.restarted else None

    @property
    def ended(self) -> Move | None:
        """The move that ended a game, while its result is on show."""
        return self.move if self.move and self.move.winner is not None and self.time >= 1 else None

    @property
    def finished(self) -> int:
        return self.shown - 1 if self.time < 1 else self.shown

    @property
    def under_way(self) -> Move | None:
        """The move that the picture is about, while it is made or its result is on show."""
        return self.move if self.time < 1 or self.ended else None

    @property
    def state(self) -> int:
        """The live state that the picture is about."""
        return self.under_way.before if self.under_way else self.match.until(self.shown).state

    @property
    def frame(self) -> Frame:
        game = self.match.game
        if self.under_way:
            return in_motion(game, self.under_way, min(self.time, 1))
        return still(game, self.state)

    def forward(self, action: int | None = None) -> None:
        """Show the next move. A person's action replaces whatever came after this point."""
        if action is not None:
            self.match = self.match.until(self.shown).play(action)
        elif self.shown == len(self.match.moves):
            if self.seat is not None or self.match.winner is not None:
                self.restarted |= bool(self.ended) and self.match.winner is None
                self.playing, self.time = False, 1.0
                return
            self.match = self.match.play()
        self.shown, self.time, self.animating, self.restarted = self.shown + 1, 0.0, True, False

    def seek(self, shown: int, *, before_next: bool = False) -> None:
        """`before_next` shows where the next move starts, and not a goal just scored."""
        self.shown, self.time = min(max(shown, 0), len(self.match.moves)), 1.0
        self.playing, self.animating, self.restarted = False, False, before_next
        self.restarted &= not self.over

    def place(self, state: int) -> None:
        self.match = self.match.until(self.shown).place(state)
        self.seek(self.shown, before_next=True)

    def toggle(self) -> None:
        self.playing = not self.playing
        self.animating |= self.playing

    def tick(self, moves: float) -> None:
        self.time += moves
        if self.time >= 1 + (_CELEBRATION if self.ended else _REST):
            self.animating = False
            if self.playing or (
                self.ended and self.seat is not None and self.shown == len(self.match.moves)
            ):
                self.forward()
