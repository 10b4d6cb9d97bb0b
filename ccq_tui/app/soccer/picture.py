"""A Markov game on the play screen: moving through a match, and moving in it."""

import time
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from rich.text import Text
from textual.app import ComposeResult

from ccq_tui.app.play.picture import Picture
from ccq_tui.app.play.screen import PlayScreen
from ccq_tui.app.play.setup import Setup
from ccq_tui.app.requests import LadderRequest, PlayRequest
from ccq_tui.app.shared.compiler import wait_for_kernels
from ccq_tui.app.shared.fields import Field, field_for
from ccq_tui.app.shared.lists import Option
from ccq_tui.app.shared.roster import game_source
from ccq_tui.app.soccer import ladder
from ccq_tui.app.soccer.panels import PitchPanels, Scene
from ccq_tui.app.soccer.placing import Placing
from ccq_tui.app.soccer.playback import Playback
from ccq_tui.app.soccer.review import judged, review_dialog
from ccq_tui.engine.agents.value_iteration import Solved
from ccq_tui.engine.catalogue.resolver import markov_game
from ccq_tui.engine.core.settings import SEED
from ccq_tui.engine.learning.markov import shipped
from ccq_tui.engine.markov.board import Cell, towards
from ccq_tui.engine.markov.stage_game import stage_game
from ccq_tui.engine.play.kinds.markov_roster import game_solution
from ccq_tui.engine.play.kinds.markov_rules import has_ball, rules_of
from ccq_tui.engine.play.ladder import READER, RUNGS
from ccq_tui.engine.play.luck import in_goals
from ccq_tui.engine.play.prospects import Prospects
from ccq_tui.engine.play.roster import EQUILIBRIUM, Roster
from ccq_tui.engine.play.series import PERSON, AnySeries
from ccq_tui.engine.play.settings import GOALS
from ccq_tui.engine.table.game import MatrixGame
from ccq_tui.storage.library import storage_key
from ccq_tui.storage.progress import Ladder
from ccq_tui.views.markov.commentary import introduction, scoreboard
from ccq_tui.views.markov.inspector import inspected
from ccq_tui.views.markov.motion import position_of
from ccq_tui.views.play.drawings import Result

SPEEDS = (0.5, 1, 2, 4, 8)
_MOVES_A_SECOND = 1.6
Prepared = tuple[Solved | None, Prospects | None]


class SoccerPicture(Picture):
    """`noted` is a line of the review, keyed by its move."""

    screen: PlayScreen
    VALUES, IN_A_CHALLENGE = {}, "arrow stay step speed"
    OWN_CLOCK = KEEPS_SEATS = True
    playback: Playback | None = None
    placing: Placing | None = None
    noted: Option | None = None
    _ticked = 0.0

    @property
    def rung(self) -> int | None:
        values = self.screen.setup.values if self.screen.setup else {}
        return int(values["rung"]) if "rung" in values else None

    @property
    def strict(self) -> bool:
        """Where the result counts, no move is taken back and nobody looks into the agent."""
        return bool(self.screen.setup and self.screen.setup.fixed)

    @property
    def settled(self) -> bool:
        playback = self.playback
        return not self.placing and not (playback and playback.series.finished > playback.over)

    @property
    def speed(self) -> float:
        return float(self.screen.app.settings.get("speed", 1))

    def usual_request(self, asked: LadderRequest | None) -> PlayRequest:
        app = self.screen.app
        if asked:
            rung = app.load(Ladder.load, Ladder()).climbed if asked.rung is None else asked.rung
            rung = min(rung, len(RUNGS) - 1)
            name = EQUILIBRIUM if RUNGS[rung].agent == READER else RUNGS[rung].agent
            return PlayRequest(markov_game("soccer"), (PERSON, name), {"rung": str(rung)})
        game, *agents = app.settings.get("soccer", [None])
        return PlayRequest(markov_game(game_source(app.own, game)), agents)

    def usual_seats(self, roster: Roster[Any]) -> Sequence[str]:
        return "uce-q" if "uce-q" in roster.built_in else "foe-q", "q"

    def stand_in(self, setup: Setup) -> str:
        return "uce-q" if "uce-q" in setup.offers else "foe-q"

    def arranged(self, setup: Setup, roster: Roster[Any]) -> Setup:
        rung = setup.values.get("rung")
        return replace(setup, fixed=partial(ladder.rung_series, int(rung))) if rung else setup

    def fields(self, setup: Setup) -> list[Field]:
        return [field_for(SEED, setup.values)]

    def read(self, setup: Setup) -> tuple[Any, dict[str, Any], int | None]:
        return setup.game, {"goals": GOALS.default if has_ball(setup.game) else None}, None

    def remember(self, setup: Setup) -> None:
        self.screen.app.remember("soccer", [storage_key(setup.game), *setup.seats])

    def compose(self) -> ComposeResult:
        self.panels = PitchPanels()
        return self.panels.compose()

    def prepare(self, series: AnySeries) -> Prepared:
        rules = rules_of(series)
        if not shipped.has(rules.game):
            wait_for_kernels()
        solution = game_solution(rules.game)
        return solution, Prospects(series, solution) if rules.goals and solution else None

    def begin(self, series: AnySeries | None, prepared: Prepared | None) -> None:
        self.playback, self.placing, self.noted = Playback(series) if series else None, None, None
        self._solution, self._prospects = prepared or (None, None)
        self._chances: list[tuple[float, float]] = []
        self._verdict = ""
        if self.strict:
            self.screen.remove_class("-inspecting")

    def moved(self, series: AnySeries) -> None:
        if (playback := self.playback) and playback.shown < playback.latest:
            playback.forward()
        elif playback and not series.round_over and playback.ended and playback.watching:
            self._next_move(playback)
        elif playback and not series.round_over and playback.ended:
            playback.seek(playback.shown, before_next=True)
        if series.finished and self.rung is not None:
            ladder.record(self.screen.app, self.rung, series)
        if series.finished and not (series.mysteries or self.screen.assignment):
            self.screen.reveal()

    def result(self, series: AnySeries) -> Result | None:
        """It is told in the commentary, so that the pitch stays on show."""
        self._verdict = "" if series.person is None else in_goals(series, series.person)
        return None

    def heading(self, series: AnySeries) -> str:
        if (rung := self.rung) is not None:
            return f"Rung {rung + 1}/{len(RUNGS)}. {RUNGS[rung].hint}"
        rules = rules_of(series)
        length = f"first to {rules.goals}, " if rules.goals else ""
        return f"{rules.game.title}, {length}seed {series.dice.seed}"

    def status(self, series: AnySeries, names: Sequence[str]) -> Text:
        return scoreboard(series, self.playback.finished if self.playback else 0, self.look)

    @property
    def chances(self) -> list[tuple[float, float]]:
        """Of winning: at the start, and after each move that has been shown."""
        playback, prospects = self.playback, self._prospects
        if not (playback and prospects) or self._secret or self.screen.assignment:
            return []
        del self._chances[playback.finished :]  # Moves may have been taken back.
        known = range(len(self._chances), playback.finished + 1)
        self._chances += [prospects.at(playback.before(count)) for count in known]
        return self._chances

    @property
    def _secret(self) -> bool:
        return bool(
            self.screen.series and self.screen.series.mysteries and not self.screen.revealed
        )

    def update(self) -> None:
        screen, playback = self.screen, self.playback
        self._ticked, screen.paused = time.monotonic(), bool(playback and not playback.playing)
        screen.keep_time(bool(playback and playback.animating), 30, self.tick)
        entrants = screen.series.entrants if screen.series and not self._secret else ()
        self.panels.update(
            Scene(
                look=self.look,
                playback=playback,
                names=screen.names,
                about=[x.description if x else "" for x in entrants],
                solution=self._solution,
                waiting="" if playback else screen.waiting_text,
                placing=self.placing.player if self.placing else None,
                inspecting=screen.has_class("-inspecting") and not self._secret,
                secret=self._secret,
                speed=self.speed,
                choice=None if screen.mover is None else (screen.mover, screen.chosen),
                chances=self.chances,
                news=self._news(playback) if playback else (),
                strict=self.strict,
                reviewable=not screen.assignment,
            )
        )

    def _news(self, playback: Playback) -> list[str]:
        screen, series = self.screen, playback.series
        if (line := self.noted) and int(line.key) == playback.shown < playback.latest:
            return [line.title, line.description, "Press . to see the move, or w for the others."]
        if not playback.over:
            return [] if playback.shown else introduction(series)
        if screen.assignment or not screen.revealed:
            return [f"Full time. Space: {screen.onward.lower()}."]
        onward = "Space: a new match." if self.rung is None else ladder.onward(self.rung, series)
        why = "  w: the moves that decided it." * (len(series.people) < 2)
        return [onward + why, f"{screen.unmasking} {self._verdict}".strip()]

    def offers(self, action: str, parameters: tuple[object, ...]) -> bool:
        playback, placing = self.playback, self.placing
        name = parameters[0] if action == "do" else action
        if name in ("other_player", "give_ball", "done"):
            return bool(placing and (name != "give_ball" or placing.position.ball is not None))
        if placing:
            return name in ("arrow", "step", "new")
        if not playback:
            return action != "do" or name == "ladder"
        board, people = bool(playback.game.board), playback.series.people
        if name in ("place", "inspect", "table", "swap") and self.strict:
            return False
        if name in ("inspect", "table", "why") and self._secret:
            return False
        if name in ("move", "digit", "choose"):
            return not (board or playback.ended)
        if name == "go_on":
            return not people or bool(playback.ended) or self._replaying(playback)
        if name == "stay":
            return board and bool(people) and not (playback.ended or self._replaying(playback))
        if name == "why":
            return len(people) < 2
        if name == "friend":
            return board and len(people) == 2 and not playback.over
        if name == "arrow":
            return board or not people
        return name != "place" or (board and not playback.over)

    def _replaying(self, playback: Playback) -> bool:
        return self.strict and playback.shown < playback.latest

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
            self.panels.pitch.redraw()

    def _next_move(self, playback: Playback) -> None:
        if playback.shown < playback.latest:
            playback.forward()
        elif playback.watching and not playback.series.finished:
            if not self.screen.busy:
                self.screen.step()
        else:
            playback.playing, playback.time = False, max(playback.time, 1)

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
        if not (playback := self.playback) or self.screen.busy:
            return False
        scored = playback.move and playback.move.winner is not None
        if scored or self._replaying(playback):
            playback.seek(playback.shown)
            if not playback.over:
                self.screen.action_go_on()
            return False
        self.noted = None
        playback.series.take_back(playback.shown)
        if playback.series.round_over:
            playback.series.next_round()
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
        self.screen.set_up(LadderRequest(rung))

    def why(self, series: AnySeries) -> None:
        def go_to(line: Option) -> None:
            if playback := self.playback:
                playback.seek(int(line.key), before_next=True)
                self.noted = line

        if playback := self.playback:  # The series must stand still while it is judged.
            playback.playing = False
        self.screen.show_dialog(partial(judged, series), partial(review_dialog, go_to))

    def table(self, series: AnySeries) -> MatrixGame:
        playback = self.playback
        assert playback
        name, q = inspected(series, int(series.person == 0), self._solution)
        title = f"{name}'s stage game after move {playback.finished}"
        return stage_game(playback.game, q[playback.state], title)
