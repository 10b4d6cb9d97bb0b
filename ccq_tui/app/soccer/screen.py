"""The keys, the mouse and the clock of a Markov game: moving through a match, and in it."""

import time
from functools import partial

from textual.binding import Binding

from ccq_tui.app.play.screen import PLAY_HELP, PLAY_KEYS, snapshot
from ccq_tui.app.requests import LadderRequest
from ccq_tui.app.shared.drawing import Drawing
from ccq_tui.app.shared.lists import Option
from ccq_tui.app.shared.page import COMMON_KEYS, key
from ccq_tui.app.soccer.picture import PitchScreen
from ccq_tui.app.soccer.review import judged, review_dialog
from ccq_tui.app.soccer.setup import SoccerSetup, ladder_picker, ladder_step, record_rung
from ccq_tui.engine.markov.board import Cell, Position, towards
from ccq_tui.engine.markov.stage_game import stage_game
from ccq_tui.engine.play.kinds.markov_rules import has_ball
from ccq_tui.engine.play.series import AnySeries
from ccq_tui.storage.progress import Ladder
from ccq_tui.views.markov.inspector import inspected

SPEEDS = (0.5, 1, 2, 4, 8)
_MOVES_A_SECOND = 1.6
_ARROWS = {"up": "N", "down": "S", "right": "E", "left": "W"}
_LETTERS = {"w": "N", "s": "S", "d": "E", "a": "W", "z": "stick"}
_SEATING = "help", "back", "games", "ladder", "options", "new", "join", "swap"
_PLACING = "other_player", "give_ball", "done"


class SoccerScreen(PitchScreen):
    TITLE, SETUP = "Soccer", SoccerSetup
    BINDINGS = [
        *(Binding(arrow, f"arrow('{way}')", show=False) for arrow, way in _ARROWS.items()),
        Binding("tab", "other_player", "Other player"),
        Binding("space", "give_ball", "Give ball"),
        Binding("enter", "done", "Done"),
        Binding("space", "stay", "Stay"),
        *PLAY_KEYS,
        key("l", "ladder", "Ladder", "Climb the ladder of opponents", show=True),
        key("i", "inspect", "Inspect", "Show the Q tables and the signal", show=True),
        key("full_stop", "step(1)", "", "Step forward (also → when watching)"),
        key("comma", "step(-1)", "", "Step back (also ← when watching)"),
        key("plus,equals_sign", "speed(1)", "", "Faster"),
        key("minus", "speed(-1)", "", "Slower"),
        key("home", "step(-1000000)", "", "Go to the start of the match"),
        key("end", "step(1000000)", "", "Go to the latest move"),
        key("p", "place", "", "Put the players and the ball anywhere"),
        *(Binding(letter, f"steer(0, '{way}')", show=False) for letter, way in _LETTERS.items()),
        *COMMON_KEYS,
    ]
    HELP_TEXT = f"""\
Both players choose a move at once, and a coin decides whose goes first. Running into the other \
player fails, and loses the ball if you had it. The ball in the [$secondary]A[/] end is a goal for \
A, whoever carried it there. With the best play, whoever kicks off scores 2 times in 3, so \
kick-offs alternate. In the grid games both move together, there is no ball, and both can win.

To play, press [b]y[/], or climb the ladder with [b]l[/]. On a pitch the arrows move you, and \
space stays put. Of two people, A moves with w a s d and stays with z. In a game with no board the \
arrows pick an action, and Enter plays it. The timeline can be clicked and dragged, and the same \
seed replays the same match.

Often no fixed move is safe, so good play is a [b]mix[/] of moves. The bars show each side's. The \
[b]chance of winning[/] follows from those mixes. For you it takes those of [b]Equilibrium[/], the \
agent that plays by theory.

Most agents taught themselves, as in the Lab. [b]Q-learning[/] learns what each of its own moves \
earns, and the others what each pair of moves does.

In the inspector, a state's [b]value[/] is the payoff to expect from it, with later rewards \
counting for less. Its [b]Q table[/] holds that for each pair of moves. That table is a small game \
in its own right, and the learners differ only in how they solve it. The CE-Q learners solve it \
for a correlated equilibrium, so two from one run share a referee's [b]signal[/].
{PLAY_HELP}"""
    IN_A_CHALLENGE = f"{PitchScreen.IN_A_CHALLENGE} arrow stay step speed give_ball done"
    _ticked = 0.0

    @property
    def mover(self) -> int | None:
        """A person can move from any earlier point of the match."""
        series = self.series
        earlier = series and series.people and self.prepared.behind
        return series.people[0] if series and earlier else super().mover

    def offers(self, action: str, parameters: tuple[object, ...]) -> bool:
        if not (series := self.series):
            return action in _SEATING and super().offers(action, parameters)
        playback = self.prepared
        if self.placing is not None:
            allowed = action in (*_PLACING, "arrow", "step", "new", "help", "back", "games")
            return allowed and (action != "give_ball" or playback.position.ball is not None)
        board, people = bool(playback.game.board), len(series.people)
        resting = bool(playback.ended) or (self.strict and playback.behind)
        sensible = {
            "place": board and not (self.strict or playback.over),
            "inspect": not (self.strict or self.secret),
            "table": not (self.strict or self.secret),
            "swap": not self.strict,
            "ladder": has_ball(playback.game),
            "why": people < 2 and not self.secret,
            "go_on": not people or resting,
            "stay": board and people and "stick" in playback.game.actions[0] and not resting,
            "steer": board and people == 2 and not playback.over,
            "arrow": board or not people,
            **dict.fromkeys(("move", "digit", "choose"), not (board or playback.ended)),
            **dict.fromkeys((*_PLACING, "view"), False),
        }
        return bool(sensible.get(action, True)) and super().offers(action, parameters)

    def redraw(self) -> None:
        self._ticked, self.paused = time.monotonic(), not (self.series and self.prepared.playing)
        self.keep_time(bool(self.series and self.prepared.animating), 30, self._tick)
        super().redraw()

    def _tick(self) -> None:
        playback, now = self.prepared, time.monotonic()
        before = playback.shown, playback.finished, playback.animating
        pace = self.speed * _MOVES_A_SECOND * (1 if self.watching else 1.6)
        due, self._ticked = playback.tick(min(now - self._ticked, 0.1) * pace), now
        if due and self.series:
            self._show_next_move()
        if before != (playback.shown, playback.finished, playback.animating):
            self.redraw()
        elif playback.time < 1 and playback.game.board:
            self.pitch.redraw()

    def _show_next_move(self) -> None:
        def step(series: AnySeries) -> None:
            series.step()
            self.moved(series)

        playback, series = self.prepared, self.prepared.series
        if playback.behind:
            playback.forward()
        elif series.finished or series.people:
            playback.playing, playback.time = False, max(playback.time, 1)
        elif not series.round_over:
            step(series)
        elif not self.busy:
            self.next_round(series, step)

    def moved(self, series: AnySeries) -> None:
        if self.prepared.behind:
            self.prepared.forward()
        fresh = not series.state.number  # In a room, it is the host that kicks off.
        if series.remote and (self.prepared.behind or fresh):
            self.prepared.seek(self.prepared.latest, before_next=fresh)
        if series.finished and self.setup.rung is not None:
            record_rung(self.app, self.setup.rung, series)
        if series.finished and not (series.mysteries or self.assignment):
            self.reveal()
        self.redraw()

    def act(self, series: AnySeries, seat: int, move: int) -> None:
        """A move from an earlier point replaces what followed. After a goal, a key kicks off."""
        playback = self.prepared
        if (self.busy and not series.finished) or (series.remote and not series.waiting):
            return
        scored = playback.move and playback.move.winner is not None
        if scored or (self.strict and playback.behind):
            playback.seek(playback.shown)
            if not playback.over:
                self.action_go_on()
        else:
            playback.noted = None
            series.take_back(playback.shown)
            if seat in series.waiting:
                super().act(series, seat, move)
        self.redraw()

    def _kick_off(self, placing: int | None = None) -> None:
        """Show where the next move starts. After the latest goal, that takes a new round."""

        def show(_: AnySeries) -> None:
            playback.seek(playback.shown, before_next=True)
            self.placing = placing
            self.redraw()

        playback, series = self.prepared, self.prepared.series
        if playback.behind or series.finished or not series.round_over:
            show(series)
        elif not self.busy:
            self.next_round(series, show)

    def action_go_on(self) -> None:
        playback = self.prepared
        if playback.over and self.setup.rung is not None:
            self.begin(LadderRequest(ladder_step(self.setup.rung, playback.series)[0]))
        elif playback.over:
            self.finish(playback.series)
        elif self.watching:
            self.action_pause()
        else:
            playback.seek(playback.latest if self.strict else playback.shown)
            self._kick_off()

    def action_pause(self) -> None:
        self.prepared.playing = not self.prepared.playing
        self.prepared.animating |= self.prepared.playing
        self.redraw()

    def on_drawing_picked(self, event: Drawing.Picked) -> None:
        match event.target if self.series else None:
            case int(moves):
                self.placing = None
                self.prepared.seek(moves)
            case _ if event.dragged:
                return
            case "play" if self.watching:
                self.placing = None
                self.action_go_on()
            case (_, int(seat), int(action)) if seat == self.mover:
                self.action_move(action)
            case (int(row), int(column)) if not self.prepared.over:
                self._clicked((row, column))
        self.redraw()

    def _clicked(self, cell: Cell) -> None:
        """Move there when playing. Otherwise a click picks a player up, or passes it the ball."""
        position, series = self.prepared.position, self.prepared.series
        if self.placing is None and series.people:
            seat = (series.waiting or series.people)[0]
            for way in self.prepared.game.actions[seat]:
                if towards(position.cells[seat], way) == cell:
                    self.action_steer(seat, way)
        elif cell not in position.cells:
            if self.placing is not None:
                self._put(position.moving(self.placing, cell))
        elif (player := position.cells.index(cell)) != self.placing:
            self.action_place(player)
        elif position.ball is not None:
            self.action_give_ball()

    def action_steer(self, seat: int, way: str) -> None:
        if way in (actions := self.prepared.game.actions[seat]):
            self.act(self.prepared.series, seat, actions.index(way))

    def _put(self, position: Position) -> None:
        playback = self.prepared
        if position in playback.game.index:
            playback.series.take_back(playback.shown)
            playback.series.place(playback.game.index[position])
            self._kick_off(self.placing)
        else:
            self.notify("Play cannot go on from there.", timeout=2)

    def action_arrow(self, way: str) -> None:
        """Of two people, B has the arrows."""
        if (player := self.placing) is not None:
            position = self.prepared.position
            self._put(position.moving(player, towards(position.cells[player], way)))
        elif people := self.prepared.series.people:
            self.action_steer(people[-1], way)
        elif way in "EW":
            self.action_step(1 if way == "E" else -1)

    def action_stay(self) -> None:
        self.action_arrow("stick")

    def action_step(self, by: int) -> None:
        if by == 1:
            self.prepared.playing = False
            self._show_next_move()
        else:
            self.prepared.seek(self.prepared.shown + by)
        self.action_done()

    def action_speed(self, by: int) -> None:
        index = min(max(SPEEDS.index(self.speed) + by, 0), len(SPEEDS) - 1)
        self.app.remember("speed", SPEEDS[index])
        self.redraw()

    def action_place(self, player: int = 0) -> None:
        if not self.busy:  # A job may be reading the series.
            self._kick_off(player)

    def action_other_player(self) -> None:
        self._kick_off(0 if self.placing else 1)

    def action_give_ball(self) -> None:
        position = self.prepared.position
        self._put(position._replace(ball=0 if position.ball else 1))

    def action_done(self) -> None:
        self.placing = None
        self.redraw()

    def action_back(self) -> None:
        if self.placing is None:
            super().action_back()
        else:
            self.action_done()

    def action_inspect(self) -> None:
        self.toggle_class("-inspecting")
        self.redraw()

    def action_ladder(self) -> None:
        ladder = self.app.load(Ladder.load, Ladder())
        self.app.push_screen(ladder_picker(ladder, lambda rung: self.begin(LadderRequest(rung))))

    def action_why(self) -> None:
        def go_to(line: Option) -> None:
            playback.seek(int(line.key), before_next=True)
            playback.noted = line

        playback = self.prepared
        self.show_dialog(partial(judged, snapshot(playback.series)), partial(review_dialog, go_to))

    def action_table(self) -> None:
        playback, series = self.prepared, self.prepared.series
        name, q = inspected(series, int(series.person == 0), playback.solution)
        title = f"{name}'s stage game after move {playback.finished}"
        self.open_table(partial(stage_game, playback.game, q[playback.state], title))
