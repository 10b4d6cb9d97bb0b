"""A Markov game on the play screen: the pitch, the mixes, the timeline and the commentary."""

from functools import partial

from rich.text import Text
from textual.app import ComposeResult

from ccq_tui.app.play.screen import PlayScreen
from ccq_tui.app.shared.boxes import Column, Row
from ccq_tui.app.shared.compiler import wait_for_kernels
from ccq_tui.app.shared.drawing import Drawing, panel
from ccq_tui.app.soccer.playback import Playback
from ccq_tui.app.soccer.setup import ladder_step
from ccq_tui.engine.agents.habits import HabitReader
from ccq_tui.engine.learning.markov import shipped
from ccq_tui.engine.markov.game import PLAYERS
from ccq_tui.engine.play.kinds.markov_rules import has_ball, rules_of, sightings
from ccq_tui.engine.play.ladder import RUNGS
from ccq_tui.engine.play.luck import in_goals
from ccq_tui.engine.play.series import AnySeries
from ccq_tui.views.canvas import Canvas, wrapped
from ccq_tui.views.markov import commentary
from ccq_tui.views.markov.inspector import draw_chances, draw_inspector, draw_mixes
from ccq_tui.views.markov.pitch import Pitch, in_motion, still, trail_of
from ccq_tui.views.markov.plain import draw_plain
from ccq_tui.views.play.words import onward


class PitchScreen(PlayScreen[Playback]):
    """It only draws. `SoccerScreen` adds the keys, the mouse and the clock."""

    def forget_series(self) -> None:
        super().forget_series()
        self.placing: int | None = None  # the player who is in hand
        self._verdict = ""

    def prepare(self, series: AnySeries) -> Playback:
        if series.remote:  # In a room, theory is the host's to reveal.
            return Playback(series, None)
        if not shipped.has(game := rules_of(series).game):
            wait_for_kernels()
        return Playback(series, shipped.game_solution(game))

    @property
    def strict(self) -> bool:
        """Where the result counts, no move is taken back and nobody looks into the agent."""
        return self.setup.fixed is not None

    @property
    def secret(self) -> bool:
        """Whether an agent is still a mystery."""
        return bool(self.series and self.series.mysteries and not self.revealed)

    @property
    def settled(self) -> bool:
        ending = self.series and self.series.finished and not self.prepared.over
        return self.placing is None and not ending

    @property
    def shown_title(self) -> str:
        game = self.setup.game
        return super().shown_title if self.assignment or not game or has_ball(game) else "Play"

    @property
    def speed(self) -> float:
        return float(self.app.settings.get("speed", 1))

    def body(self) -> ComposeResult:
        self.pitch = Drawing(self.drawer(self._draw_pitch, main=True), "pitch")
        self._chart = panel(self.drawer(self._draw_chances), "chances", "Chance of winning")
        self._mixes = panel(self.drawer(self._draw_mixes), "mixes")
        self._commentary = panel(self.drawer(self._draw_commentary), "commentary")
        link = "[@click=screen.table]e opens this game in Equilibria[/]"
        inspector = panel(self.drawer(self._draw_inspector), "inspector", subtitle=link)
        timeline = Drawing(self.drawer(self._draw_timeline), "timeline")
        yield Row(self.pitch, Column(self._mixes, self._chart, id="side"), id="field")
        yield from (timeline, inspector, self._commentary)

    def judge(self, series: AnySeries) -> None:
        """The verdict goes in the commentary, so that the pitch stays on show."""

        def tell(verdict: str) -> None:
            self._verdict = verdict
            self.redraw()

        self._verdict = ""
        self.run_job(partial(in_goals, series, series.people[0]), tell)

    def captions(self, series: AnySeries) -> tuple[str, Text]:
        rules = rules_of(series)
        score = commentary.scoreboard(series, self.prepared.finished, self.app.look)
        if (rung := self.setup.rung) is not None:
            return f"Rung {rung + 1}/{len(RUNGS)}. {RUNGS[rung].hint}", score
        length = f"first to {rules.goals}, " if rules.goals else ""
        return f"{rules.game.title}, {length}seed {series.dice.seed}", score

    def redraw(self) -> None:
        self.show("#name", self.shown_title)
        if self.strict or self.secret:
            self.remove_class("-inspecting")
        if series := self.series:
            board, watching = self.prepared.game.board, self.watching
            stepping = "" if series.remote else ", . step back and on"
            keys = "← → step  + - speed" if watching else stepping
            if series.person is not None and self.check_action("why", ()):
                keys += "  w your mistakes"
            if board and not self.strict:
                keys += "  [@click=screen.place]p place[/]"
            self._commentary.border_title = board.summary if board else "Moves, and what they paid"
            self._commentary.border_subtitle = keys
            charted = not (self.secret or self.assignment)
            self._chart.display = charted and bool(self.prepared.chances)
            who = "both" if series.person is None else "you"
            self._chart.border_subtitle = None if watching else f"if {who} play by theory"
            self._mixes.border_title = "Chance of each move" if watching else "Players"
        super().redraw()

    def _news(self, series: AnySeries) -> list[str]:
        """What is said in place of the commentary, if anything."""
        playback = self.prepared
        if (line := playback.noted) and int(line.key) == playback.shown and playback.behind:
            return [line.title, line.description, "Press . to see the move, or w for the others."]
        if not playback.over:
            return [] if playback.shown else commentary.introduction(series)
        if self.assignment or not self.revealed:
            return [f"Full time. Space: {self.onward.lower()}." if self.onward else "Full time."]
        rung = self.setup.rung
        step = "Space: a new match." if rung is None else ladder_step(rung, series)[1]
        why = "" if len(series.people) > 1 else "  w: the moves that decided it."
        return [step + why, f"{self.unmasking} {self._verdict}".strip()]

    def _draw_commentary(self, series: AnySeries, width: int, height: int) -> Canvas:
        canvas, look, playback = Canvas(width, height), self.app.look, self.prepared
        game, turns = playback.game, series.turns[: playback.shown][-height:]
        lines = [commentary.commentary(game, x.after.last, look) for x in turns]
        if self.placing is not None:
            how = "use the arrows, or click a cell. Enter goes on from here."
            lines = [Text(f"Placing {PLAYERS[self.placing]}: {how}")]
        elif news := self._news(series):
            texts = (Text(x, "" if n else f"bold {look.accent}") for n, x in enumerate(news))
            lines = [line for text in texts for line in wrapped(text, width)]
        elif not lines and (seat := self.mover) is not None:
            how = "Pick an action with the arrows, and press Enter."
            how = "Press an arrow key to move." if game.board else how
            lines = [Text(f"You are {PLAYERS[seat]}. {how}")]
        elif playback.ended and series.people and not series.remote:
            lines = [*lines, onward("Go on", look)][-height:]
        for y, line in enumerate(lines):
            line.truncate(width, overflow="ellipsis")
            canvas.write(0, y, line)
        return canvas

    def _draw_pitch(self, series: AnySeries, width: int, height: int) -> Canvas:
        look, playback, game = self.app.look, self.prepared, self.prepared.game
        shout = commentary.banner(playback.ended, look) if playback.ended else None
        shout = commentary.final_score(series, look) if playback.over else shout
        state, move = playback.state, playback.under_way
        if game.board:
            trail = trail_of(game, playback.move) if playback.move else None
            pitch = Pitch(game.board, width, height, look)
            frame = in_motion(game, move, min(playback.time, 1)) if move else still(game, state)
            return pitch.draw(frame, shout, self.placing, trail)
        choice = None if self.mover is None else (self.mover, self.chosen)
        return draw_plain(game, state, move, choice, shout, width, height, look)

    def _draw_mixes(self, series: AnySeries, width: int, height: int) -> Canvas:
        look, playback, inspecting = self.app.look, self.prepared, self.has_class("-inspecting")
        hidden = self.secret or not (self.watching or inspecting)
        with_values, reader = inspecting or not playback.rules.goals, series.policies[1]
        about = series, self.names, playback.state, playback.solution, hidden
        if not isinstance(reader, HabitReader):
            return draw_mixes(*about, width, height, look, with_values, described=not self.secret)
        canvas = Canvas(width, height)  # Its words take the place of its mix, and most of the room.
        canvas.paste(0, 0, draw_mixes(*about, width, 5, look, with_values))
        canvas.put(0, 4, " " * width)
        habit = reader.habit(0, sightings(series.turns[: playback.finished], 0))
        told = Text(str(habit or "It has found no habit of yours so far."), look.players[1])
        canvas.paragraphs(0, 4, width, [told])
        return canvas

    def _draw_chances(self, series: AnySeries, width: int, height: int) -> Canvas | None:
        chances = self.prepared.chances
        return draw_chances(series, chances, width, height, self.app.look) if chances else None

    def _draw_inspector(self, series: AnySeries, width: int, height: int) -> Canvas:
        state, solution = self.prepared.state, self.prepared.solution
        return draw_inspector(series, state, solution, width, height, self.app.look)

    def _draw_timeline(self, series: AnySeries, width: int, height: int) -> Canvas:
        playback, label = self.prepared, "‖ paused" if self.watching else "your move"
        if playback.playing:
            label = f"▶ {self.speed:g}×"
        elif playback.over:
            label = "full time"
        elif self.strict and playback.behind:
            label = "replay"
        elif playback.rules.clock:
            label = f"{playback.rules.limit - playback.before(playback.finished).number} to go"
        return commentary.draw_timeline(series, playback.shown, f"{label:9}", width, self.app.look)
