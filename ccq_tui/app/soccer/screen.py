"""Watch, play and inspect a match."""

import time
from collections.abc import Callable
from dataclasses import replace

from textual.app import ComposeResult

from ccq_tui.app.requests import MatchRequest, TableRequest
from ccq_tui.app.shared.compiler import wait_for_kernels
from ccq_tui.app.shared.dialogs import Picker
from ccq_tui.app.shared.drawing import Drawing
from ccq_tui.app.shared.page import Page
from ccq_tui.app.shared.roster import agent_offers, game_options, game_source
from ccq_tui.app.soccer.help import BINDINGS, HELP_TEXT
from ccq_tui.app.soccer.panels import Panels, Scene
from ccq_tui.app.soccer.playback import Playback
from ccq_tui.app.soccer.review import review
from ccq_tui.app.soccer.setup import Setup
from ccq_tui.engine.errors import InputError
from ccq_tui.engine.jit_cache import COMPILING, is_compiled
from ccq_tui.engine.markov.board import Cell, Position, towards
from ccq_tui.engine.markov.match import Match
from ccq_tui.engine.markov.review import Mistake, mistakes
from ccq_tui.engine.markov.value_iteration import Solved
from ccq_tui.engine.resolver import markov_game
from ccq_tui.storage.library import shelf
from ccq_tui.views.markov.commentary import scoreboard
from ccq_tui.views.markov.inspector import inspected
from ccq_tui.views.markov.motion import position_of

SPEEDS = (0.5, 1, 2, 4, 8)
_MOVES_A_SECOND = 1.6


class SoccerScreen(Page[MatchRequest]):
    TITLE = "Soccer"
    BINDINGS = BINDINGS
    HELP_TEXT = HELP_TEXT

    def __init__(self) -> None:
        super().__init__()
        self.setup: Setup | None = None
        self.playback: Playback | None = None
        self.solution: Solved | None = None
        self.placing: int | None = None
        self.panels = Panels()
        self._ticked, self._action = 0.0, 0

    @property
    def speed(self) -> float:
        return float(self.app.settings.get("speed", 1))

    def body(self) -> ComposeResult:
        return self.panels.compose()

    def begin(self, request: MatchRequest | None) -> None:
        self.remove_class("-inspecting")
        if request is None:
            game, *agents = self.app.settings.get("soccer", [None])
            request = MatchRequest(game_source(self.app.own, game), *agents)
        self._arrange(request, self.start)

    def _arrange(self, request: MatchRequest, then: Callable[[Setup], None]) -> None:
        seed = self.app.new_seed()

        def arrange() -> Setup:
            game = markov_game(request.game)
            return Setup.of(game, agent_offers(self.app.own, game), request.a, request.b, seed)

        self.setup = self.playback = self.placing = None
        self.run_job(arrange, then)
        self.redraw()

    def choose(self, setup: Setup) -> None:
        self.app.remember("soccer", [shelf(setup.game), setup.a, setup.b])
        self.start(setup)

    def start(self, setup: Setup) -> None:
        def kick_off(started: tuple[Match, Solved | None]) -> None:
            self.playback, self.solution = Playback(started[0]), started[1]
            self.redraw()

        self.setup, self.playback, self.placing, self._action = setup, None, None, 0
        self.run_job(setup.start, kick_off)
        self.redraw()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if not self.setup:
            return action in ("help", "back", "next_stop")
        if not self.setup.game.board and action in ("place", "stay", "act"):
            return action == "act" and bool(self.playback) and self.setup.has_person
        playback, placing = self.playback, self.placing is not None
        if action in ("other_player", "done", "act"):
            return placing and action != "act"
        if action == "give_ball":
            return bool(playback and placing and playback.frame.ball is not None)
        if action == "join":
            return not placing and parameters == (not self.setup.has_person,)
        if action in ("stay", "pause", "play"):
            watching = "pause" if playback and playback.playing else "play"
            return bool(
                playback
                and not placing
                and action == (watching if playback.seat is None else "stay")
            )
        if action in ("games", "why", "inspect", "options") and placing:
            return False
        return playback is not None or action not in ("arrow", "step", "why", "table", "place")

    def redraw(self) -> None:
        playback, look = self.playback, self.app.look
        score = scoreboard(playback.match, playback.finished, look) if playback else ""
        about = f"{self.setup.game.title}, seed {self.setup.seed}" if self.setup else ""
        self.show("#context", "Judging the moves…" if playback and self.busy else about)
        self.show("#status", score)
        self.panels.update(
            Scene(
                look=look,
                playback=playback,
                solution=self.solution,
                waiting="" if playback else self._waiting(),
                placing=self.placing,
                inspecting=self.has_class("-inspecting"),
                speed=self.speed,
                action=self._action,
            )
        )
        self._ticked = time.monotonic()
        self.keep_time(bool(playback and playback.animating), 30, self.tick)
        super().redraw()

    def _waiting(self) -> str:
        if not self.busy:
            return "Press o to choose the agents."
        return (
            "Training the agents…"
            if not self.setup or is_compiled()
            else f"Getting ready…\n{COMPILING}"
        )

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
            case (int(row), int(column)) if not event.dragged:
                self._clicked(playback, (row, column))

    def _clicked(self, playback: Playback, cell: Cell) -> None:
        """Move there when playing. When watching, a click on a player picks it up."""
        position = position_of(playback.match.game, playback.state)
        if playback.seat is not None and self.placing is None:
            for way in playback.match.game.actions[playback.seat]:
                if towards(position.cells[playback.seat], way) == cell:
                    self.action_arrow(way)
        elif cell in position.cells:
            if self.placing == position.cells.index(cell):
                self.action_give_ball()
            self.action_place(position.cells.index(cell))
        elif self.placing is not None:
            self._put(position.moving(self.placing, cell))

    def _put(self, position: Position) -> None:
        if self.playback and position in (index := self.playback.match.game.index):
            self.playback.place(index[position])
            self.redraw()
        else:
            self.notify("Play cannot go on from there.", timeout=2)

    def action_arrow(self, way: str) -> None:
        if not (playback := self.playback):
            return
        game = playback.match.game
        if self.placing is not None:
            position = position_of(game, playback.state)
            self._put(position.moving(self.placing, towards(position.cells[self.placing], way)))
        elif playback.seat is None:
            if way in "EW":
                self.action_step(1 if way == "E" else -1)
        elif not game.board:
            self._action = (self._action + (1 if way in "SE" else -1)) % game.shape[
                1 + playback.seat
            ]
            self.redraw()
        elif way in game.actions[playback.seat]:
            self._action = game.actions[playback.seat].index(way)
            self.action_act()

    def action_act(self) -> None:
        if not (playback := self.playback):
            return
        # After a game has ended, the first key only brings on the next.
        if playback.move and playback.move.winner is not None:
            playback.place(playback.match.until(playback.shown).state)
        else:
            playback.forward(self._action)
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
            self.placing = player
            playback.seek(playback.shown, before_next=True)
            self.redraw()

    def action_other_player(self) -> None:
        self.action_place(1 - (self.placing or 0))

    def action_give_ball(self) -> None:
        if self.playback and self.check_action("give_ball", ()):
            position = position_of(self.playback.match.game, self.playback.state)
            self._put(position._replace(ball=1 - (position.ball or 0)))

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

    def action_why(self) -> None:
        if playback := self.playback:
            match = playback.match

            def judge() -> list[Mistake]:
                wait_for_kernels()
                return mistakes(match)

            def go_to(index: int) -> None:
                playback.seek(index, before_next=True)

            def show(found: list[Mistake]) -> None:
                self.redraw()
                if self.is_active:
                    self.app.push_screen(review(match, found, go_to))

            if not is_compiled():
                self.notify(COMPILING)
            self.run_job(judge, show)
            self.redraw()

    def action_table(self) -> None:
        from ccq_tui.engine.markov.stage_game import stage_game

        if not (playback := self.playback):
            return
        game, seat = playback.match.game, int(playback.match.agents[0] is None)
        name, q = inspected(playback.match, seat, self.solution)
        title = f"{name}'s stage game after move {playback.finished}"
        try:
            self.app.open(TableRequest(stage_game(game, q[playback.state], title)))
        except InputError as error:
            self.app.complain(error)

    def action_options(self) -> None:
        if setup := self.setup:
            offers = setup.offers | agent_offers(self.app.own, setup.game)  # with any saved since
            self.app.push_screen(replace(setup, offers=offers).form(self.choose))

    def action_games(self) -> None:
        if setup := self.setup:

            def switch(key: str) -> None:
                self._arrange(
                    MatchRequest(game_source(self.app.own, key), setup.a, setup.b), self.choose
                )

            self.app.push_screen(
                Picker("Games", game_options(self.app.own), switch, shelf(setup.game))
            )

    def action_join(self, _play: bool) -> None:
        if self.setup:
            self.choose(self.setup.joined())

    def action_swap(self) -> None:
        if self.setup:
            self.choose(replace(self.setup, a=self.setup.b, b=self.setup.a))

    def action_new(self) -> None:
        if self.setup:
            self.start(replace(self.setup, seed=self.app.new_seed()))
