"""Moving through a match: playing, stepping, and placing the players."""

import time

from ccq_tui.app.requests import LadderRequest, MatchRequest
from ccq_tui.app.shared.drawing import Drawing
from ccq_tui.app.shared.page import Page
from ccq_tui.app.soccer.contest import Contest
from ccq_tui.app.soccer.panels import PitchPanels
from ccq_tui.app.soccer.placing import Placing
from ccq_tui.app.soccer.playback import Playback
from ccq_tui.engine.markov.board import Cell, towards
from ccq_tui.views.markov.motion import position_of

SPEEDS = (0.5, 1, 2, 4, 8)
_MOVES_A_SECOND = 1.6


class Controls(Page[MatchRequest | LadderRequest]):
    """The half of the Soccer screen that does not care who plays."""

    def __init__(self) -> None:
        super().__init__()
        self.contest: Contest | None = None
        self.placing: Placing | None = None
        self.panels = PitchPanels()
        self._ticked, self._action = 0.0, 0

    @property
    def strict(self) -> bool:
        """Where the result counts, no move is taken back and nobody looks into the agent."""
        raise NotImplementedError

    def decided(self, contest: Contest) -> None:
        """Called when a person's move ends the match."""

    def redraw(self) -> None:
        self._ticked = time.monotonic()
        self.keep_time(bool(self.playback and self.playback.animating), 30, self.tick)
        super().redraw()

    @property
    def playback(self) -> Playback | None:
        return self.contest.playback if self.contest else None

    @property
    def speed(self) -> float:
        return float(self.app.settings.get("speed", 1))

    def tick(self) -> None:
        if not (playback := self.playback):
            return
        now, before = time.monotonic(), (playback.shown, playback.finished, playback.animating)
        pace = self.speed * _MOVES_A_SECOND * (1 if playback.seat is None else 1.6)
        playback.tick(min(now - self._ticked, 0.1) * pace)
        self._ticked = now
        if before != (playback.shown, playback.finished, playback.animating):
            self.redraw()
        elif playback.time < 1 and playback.match.game.board:
            self.panels.pitch.redraw()

    def on_drawing_picked(self, event: Drawing.Picked) -> None:
        if not (playback := self.playback):
            return
        match event.target:
            case int(moves):
                self.action_step(moves - playback.shown, animate=False)
            case "play" if not event.dragged:
                self.action_pause()
            case (_, int(seat), int(action)) if seat == playback.seat and not event.dragged:
                self._action = action
                self.action_act()
            case (int(row), int(column)) if not event.dragged and not playback.over:
                self._clicked(playback, (row, column))

    def _clicked(self, playback: Playback, cell: Cell) -> None:
        """Move there when playing. When watching, a click on a player picks it up."""
        position = position_of(playback.match.game, playback.state)
        if self.placing:
            self._placed(self.placing.click(cell))
        elif playback.seat is not None:
            for way in playback.match.game.actions[playback.seat]:
                if towards(position.cells[playback.seat], way) == cell:
                    self.action_arrow(way)
        elif cell in position.cells:
            self.action_place(position.cells.index(cell))

    def _placed(self, possible: bool) -> None:
        if not possible:
            self.notify("Play cannot go on from there.", timeout=2)
        self.redraw()

    def action_arrow(self, way: str) -> None:
        if not (playback := self.playback):
            return
        game = playback.match.game
        if self.placing:
            self._placed(self.placing.step(way))
        elif playback.seat is None:
            if way in "EW":
                self.action_step(1 if way == "E" else -1)
        elif not game.board:
            count = game.shape[1 + playback.seat]
            self._action = (self._action + (1 if way in "SE" else -1)) % count
            self.redraw()
        elif way in game.actions[playback.seat]:
            self._action = game.actions[playback.seat].index(way)
            self.action_act()

    def action_act(self) -> None:
        if not self.contest:
            return
        playback = self.contest.playback
        latest = len(playback.match.moves)
        if playback.shown == latest and playback.match.winner is not None:
            playback.seek(latest)
        elif playback.shown < latest and self.strict:
            playback.seek(latest, before_next=True)
        elif playback.move and playback.move.winner is not None:
            # After a game has ended, the first key only brings on the next.
            playback.seek(playback.shown, before_next=True)
        else:
            playback.forward(self._action)
            self.contest.noted = None
            if playback.match.winner is not None:
                self.decided(self.contest)
        self.redraw()

    def action_stay(self) -> None:
        self.action_arrow("stick")

    def action_pause(self) -> None:
        if self.playback:
            self.playback.toggle()
            self.action_done()

    def action_play(self) -> None:
        self.action_pause()

    def action_step(self, by: int, animate: bool = True) -> None:
        if playback := self.playback:
            if by == 1 and animate:
                playback.playing = False
                playback.forward()
            else:
                playback.seek(playback.shown + by)
            self.action_done()

    def action_speed(self, by: int) -> None:
        index = min(max(SPEEDS.index(self.speed) + by, 0), len(SPEEDS) - 1)
        self.app.remember("speed", SPEEDS[index])
        self.redraw()

    def action_place(self, player: int = 0) -> None:
        if playback := self.playback:
            self.placing = Placing(playback, player)
            self.redraw()

    def action_other_player(self) -> None:
        if self.placing:
            self.action_place(1 - self.placing.player)

    def action_give_ball(self) -> None:
        if self.placing:
            self._placed(self.placing.pass_ball())

    def action_done(self) -> None:
        self.placing = None
        self.redraw()

    def action_back(self) -> None:
        if self.placing is None:
            super().action_back()
        else:
            self.action_done()
