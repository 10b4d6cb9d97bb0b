"""The keys, the mouse and the clock of a Markov game: moving through a match, and in it."""

import time
from functools import partial

from ccq_tui.app.requests import LadderRequest
from ccq_tui.app.shared.lists import Option
from ccq_tui.app.soccer import ladder
from ccq_tui.app.soccer.picture import PitchPicture
from ccq_tui.app.soccer.placing import Placing
from ccq_tui.app.soccer.playback import Playback
from ccq_tui.app.soccer.review import judged, review_dialog
from ccq_tui.engine.markov.board import Cell, towards
from ccq_tui.engine.markov.stage_game import stage_game
from ccq_tui.engine.play.series import AnySeries
from ccq_tui.engine.table.game import MatrixGame
from ccq_tui.storage.progress import Ladder
from ccq_tui.views.markov.inspector import inspected
from ccq_tui.views.markov.motion import position_of

SPEEDS = (0.5, 1, 2, 4, 8)
_MOVES_A_SECOND = 1.6


class SoccerPicture(PitchPicture):
    OWN_CLOCK, IN_A_CHALLENGE = True, "arrow stay step speed"
    _ticked = 0.0

    def moved(self, series: AnySeries) -> None:
        playback = self.playback
        assert playback
        if playback.shown < playback.latest:
            playback.forward()
        elif playback.ended and not series.round_over:  # The next game has begun.
            playback.restarted = True
            if playback.watching:
                self.screen.step()
        if series.finished and self.rung is not None:
            ladder.record(self.screen.app, self.rung, series)
        if series.finished and not (series.mysteries or self.screen.assignment):
            self.screen.reveal()

    def update(self) -> None:
        screen, playback = self.screen, self.playback
        self._ticked, screen.paused = time.monotonic(), bool(playback and not playback.playing)
        screen.keep_time(bool(playback and playback.animating), 30, self.tick)
        super().update()

    def mover(self, series: AnySeries) -> int | None:
        """A person can move from any earlier point of the match."""
        earlier = series.people and self.playback and self.playback.shown < self.playback.latest
        return series.people[0] if earlier else super().mover(series)

    def offers(self, action: str) -> bool:
        playback, placing = self.playback, self.placing
        if action in ("other_player", "give_ball", "done"):
            return bool(placing and (action != "give_ball" or placing.position.ball is not None))
        if placing:
            return action in ("arrow", "step", "new")
        if not playback:
            return action in ("ladder", "options", "new", "join", "swap")
        board, people = bool(playback.game.board), len(playback.series.people)
        resting = bool(playback.ended) or self.replaying
        return {
            "place": board and not (self.strict or playback.over),
            "inspect": not (self.strict or self.secret),
            "table": not (self.strict or self.secret),
            "swap": not self.strict,
            "why": people < 2 and not self.secret,
            "go_on": not people or resting,
            "stay": board and people > 0 and not resting,
            "friend": board and people == 2 and not playback.over,
            "arrow": board or not people,
            **dict.fromkeys(("move", "digit", "choose"), not (board or playback.ended)),
        }.get(action, True)

    def tick(self) -> None:
        if not (playback := self.playback):
            return
        now, before = time.monotonic(), (playback.shown, playback.finished, playback.animating)
        pace = self.speed * _MOVES_A_SECOND * (1 if playback.watching else 1.6)
        due, self._ticked = playback.tick(min(now - self._ticked, 0.1) * pace), now
        if due:
            self._next_move(playback)
        if before != (playback.shown, playback.finished, playback.animating):
            self.screen.redraw()
        elif playback.time < 1 and playback.game.board:
            self.pitch.redraw()

    def _next_move(self, playback: Playback) -> None:
        if playback.shown < playback.latest:
            playback.forward()
        elif playback.series.finished or not playback.watching:
            playback.playing, playback.time = False, max(playback.time, 1)
        elif not self.screen.busy:
            self.screen.step()

    def go_on(self) -> bool:
        if not (playback := self.playback):
            return False
        if playback.over and self.rung is not None:
            self.climb(ladder.next_rung(self.rung, playback.series))
        elif playback.over or (playback.ended and self._awaits_kick_off(playback)):
            return False
        elif playback.watching:
            playback.playing = not playback.playing
            playback.animating |= playback.playing
        else:
            latest = self.strict or playback.shown == playback.latest
            playback.seek(playback.latest if latest else playback.shown, before_next=True)
        return True

    def _awaits_kick_off(self, playback: Playback) -> bool:
        caught_up = playback.shown == playback.latest and playback.series.round_over
        return caught_up and not (playback.watching or playback.series.finished)

    def accepts(self, seat: int) -> bool:
        """A move from an earlier point replaces what followed. After a goal, a key kicks off."""
        if not (playback := self.playback) or (self.screen.busy and not playback.series.finished):
            return False
        scored = playback.move and playback.move.winner is not None
        if scored or self.replaying:
            playback.seek(playback.shown)
            if not playback.over:
                self.screen.action_go_on()
            return False
        self.noted = None
        playback.resume()
        return seat in playback.series.waiting

    def _move(self, seat: int, way: str) -> None:
        actions = self.playback.game.actions[seat] if self.playback else ()
        if way in actions:
            self.screen.act(seat, actions.index(way))

    def picked(self, target: object, dragged: bool) -> None:
        if not (playback := self.playback):
            return
        match target:
            case int(moves):
                self.placing = None
                playback.seek(moves)
            case "play" if not dragged and playback.watching:
                self.screen.action_go_on()
            case (_, int(seat), int(action)) if seat == self.screen.mover and not dragged:
                self.screen.act(seat, action)
            case (int(row), int(column)) if not dragged and not playback.over:
                self._clicked(playback, (row, column))
        self.screen.redraw()

    def _clicked(self, playback: Playback, cell: Cell) -> None:
        """Move there when playing. When watching, a click on a player picks it up."""
        position, series = position_of(playback.game, playback.state), playback.series
        if self.placing:
            self._placed(self.placing.click(cell))
        elif series.people:
            seat = (series.waiting or series.people)[0]
            for way in playback.game.actions[seat]:
                if towards(position.cells[seat], way) == cell:
                    self._move(seat, way)
        elif cell in position.cells:
            self.do_place(position.cells.index(cell))

    def _placed(self, possible: bool) -> None:
        if not possible:
            self.screen.notify("Play cannot go on from there.", timeout=2)

    def do_arrow(self, way: str) -> None:
        """Of two people, B has the arrows."""
        if self.placing:
            self._placed(self.placing.step(way))
        elif self.playback and (people := self.playback.series.people):
            self._move(people[-1], way)
        elif way in "EW":
            self.do_step(1 if way == "E" else -1)

    def do_stay(self) -> None:
        self.do_arrow("stick")

    def do_friend(self, way: str) -> None:
        self._move(0, way)

    def do_step(self, by: int) -> None:
        if (playback := self.playback) and by == 1:
            playback.playing = False
            self._next_move(playback)
        elif playback:
            playback.seek(playback.shown + by)
        self.placing = None

    def do_speed(self, by: int) -> None:
        index = min(max(SPEEDS.index(self.speed) + by, 0), len(SPEEDS) - 1)
        self.screen.app.remember("speed", SPEEDS[index])

    def do_place(self, player: int = 0) -> None:
        if self.playback and not self.screen.busy:
            self.placing = Placing(self.playback, player)

    def do_other_player(self) -> None:
        if self.placing:
            self.do_place(1 - self.placing.player)

    def do_give_ball(self) -> None:
        if self.placing:
            self._placed(self.placing.pass_ball())

    def do_done(self) -> None:
        self.placing = None

    def back(self) -> bool:
        placing, self.placing = self.placing, None
        return placing is not None

    def do_inspect(self) -> None:
        self.screen.toggle_class("-inspecting")

    def do_ladder(self) -> None:
        app = self.screen.app
        app.push_screen(ladder.picker(app.load(Ladder.load, Ladder()), self.climb))

    def climb(self, rung: int) -> None:
        self.screen.begin(LadderRequest(rung))

    def why(self, series: AnySeries) -> None:
        def go_to(line: Option) -> None:
            if playback := self.playback:
                playback.seek(int(line.key), before_next=True)
                self.noted = line

        self.screen.show_dialog(partial(judged, series), partial(review_dialog, go_to))

    def table(self, series: AnySeries) -> MatrixGame:
        playback = self.playback
        assert playback
        name, q = inspected(series, int(series.person == 0), self.solution)
        title = f"{name}'s stage game after move {playback.finished}"
        return stage_game(playback.game, q[playback.state], title)
