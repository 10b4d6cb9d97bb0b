"""A Markov game on the play screen: the pitch, the mixes, the timeline and the commentary."""

from collections.abc import Sequence

from rich.text import Text
from textual.app import ComposeResult

from ccq_tui.app.play.picture import Picture
from ccq_tui.app.play.screen import PlayScreen
from ccq_tui.app.shared.boxes import Column, Row
from ccq_tui.app.shared.compiler import wait_for_kernels
from ccq_tui.app.shared.drawing import Drawing, notice, panel
from ccq_tui.app.shared.lists import Option
from ccq_tui.app.soccer import ladder
from ccq_tui.app.soccer.placing import Placing
from ccq_tui.app.soccer.playback import Playback
from ccq_tui.engine.agents.habits import HabitReader
from ccq_tui.engine.agents.value_iteration import Solved
from ccq_tui.engine.learning.markov import shipped
from ccq_tui.engine.learning.markov.shipped import game_solution
from ccq_tui.engine.markov.game import PLAYERS
from ccq_tui.engine.play.kinds.markov_rules import rules_of, sightings
from ccq_tui.engine.play.ladder import RUNGS
from ccq_tui.engine.play.luck import in_goals
from ccq_tui.engine.play.prospects import Prospects
from ccq_tui.engine.play.series import AnySeries
from ccq_tui.views.canvas import Canvas, wrapped
from ccq_tui.views.look import Look
from ccq_tui.views.markov.commentary import (
    banner,
    commentary,
    draw_timeline,
    final_score,
    introduction,
    scoreboard,
)
from ccq_tui.views.markov.inspector import draw_inspector, draw_mixes
from ccq_tui.views.markov.motion import trail_of
from ccq_tui.views.markov.pitch import Pitch
from ccq_tui.views.markov.plain import draw_plain
from ccq_tui.views.markov.prospects import draw_chances
from ccq_tui.views.play.words import onward

Prepared = tuple[Solved | None, Prospects | None]


class PitchPicture(Picture):
    """`noted` is a line of the review, keyed by its move."""

    screen: PlayScreen
    playback: Playback | None
    placing: Placing | None
    noted: Option | None

    @property
    def rung(self) -> int | None:
        return self.screen.setup.rung if self.screen.setup else None

    @property
    def strict(self) -> bool:
        """Where the result counts, no move is taken back and nobody looks into the agent."""
        return bool(self.screen.setup and self.screen.setup.fixed)

    @property
    def replaying(self) -> bool:
        return self.strict and bool(self.playback and self.playback.shown < self.playback.latest)

    @property
    def secret(self) -> bool:
        """Whether an agent is still a mystery."""
        screen = self.screen
        return bool(screen.series and screen.series.mysteries and not screen.revealed)

    @property
    def settled(self) -> bool:
        playback = self.playback
        return not (self.placing or (playback and playback.series.finished and not playback.over))

    @property
    def speed(self) -> float:
        return float(self.screen.app.settings.get("speed", 1))

    def compose(self) -> ComposeResult:
        self.pitch = Drawing(self._draw_pitch, "pitch")
        self._chart = panel(self._draw_chances, "chances", "Chance of winning")
        self._mixes = panel(self._draw_mixes, "mixes", "Chance of each move")
        self._commentary = panel(self._draw_commentary, "commentary")
        link = "[@click=screen.table]e opens this game in Equilibria[/]"
        inspector = panel(self._draw_inspector, "inspector", subtitle=link)
        yield Row(self.pitch, Column(self._mixes, self._chart, id="side"), id="field")
        yield from (Drawing(self._draw_timeline, "timeline"), inspector, self._commentary)

    def prepare(self, series: AnySeries) -> Prepared:
        rules = rules_of(series)
        if not shipped.has(rules.game):
            wait_for_kernels()
        solution, hidden = game_solution(rules.game), self.screen.assignment
        charted = rules.goals and not hidden
        return solution, Prospects(series, solution) if solution and charted else None

    def begin(self, series: AnySeries | None, prepared: Prepared | None) -> None:
        self.playback, self.placing, self.noted = Playback(series) if series else None, None, None
        self.solution, self._prospects = prepared or (None, None)
        self._chances: list[tuple[float, float]] = []  # of winning, after each move so far
        self._verdict = ""
        if series and (self.strict or self.secret):
            self.screen.remove_class("-inspecting")

    def result(self, series: AnySeries) -> None:
        """It is told in the commentary, so that the pitch stays on show."""
        self._verdict = "" if series.person is None else in_goals(series, series.person)

    def heading(self, series: AnySeries) -> str:
        if (rung := self.rung) is not None:
            return f"Rung {rung + 1}/{len(RUNGS)}. {RUNGS[rung].hint}"
        rules = rules_of(series)
        length = f"first to {rules.goals}, " if rules.goals else ""
        return f"{rules.game.title}, {length}seed {series.dice.seed}"

    def status(self, series: AnySeries, names: Sequence[str]) -> Text:
        return scoreboard(series, self.playback.finished if self.playback else 0, self.look)

    def update(self) -> None:
        if not (playback := self.playback):
            return
        if self._prospects and not self.secret:
            del self._chances[playback.finished :]  # Moves may have been taken back.
            known = range(len(self._chances), playback.finished + 1)
            self._chances += [self._prospects.at(playback.before(count)) for count in known]
        board, watching = playback.game.board, playback.watching
        keys = "← → step  + - speed" if watching else ", . step back and on"
        if playback.series.person is not None and self.screen.check_action("why", ()):
            keys += "  w your mistakes"
        if board and not self.strict:
            keys += "  [@click=screen.do('place')]p place[/]"
        self._commentary.border_title = board.summary if board else "Moves, and what they paid"
        self._commentary.border_subtitle = keys
        self._chart.display = bool(self._chances)
        self._chart.border_subtitle = None if watching else "if you play by theory"
        self._mixes.border_title = "Chance of each move" if watching else "Players"

    def _news(self, playback: Playback) -> list[str]:
        """What is said in place of the commentary, if anything."""
        screen, series = self.screen, playback.series
        if (line := self.noted) and int(line.key) == playback.shown < playback.latest:
            return [line.title, line.description, "Press . to see the move, or w for the others."]
        if not playback.over:
            return [] if playback.shown else introduction(series)
        if screen.assignment or not screen.revealed:
            return ["Full time." + f" Space: {screen.onward.lower()}." * bool(screen.onward)]
        step = "Space: a new match." if self.rung is None else ladder.onward(self.rung, series)
        why = "  w: the moves that decided it." * (len(series.people) < 2)
        return [step + why, f"{screen.unmasking} {self._verdict}".strip()]

    def _draw_commentary(self, width: int, height: int) -> Canvas | None:
        canvas, look = Canvas(width, height), self.look
        if not (playback := self.playback):
            return None
        game, turns = playback.game, playback.series.turns[: playback.shown][-height:]
        lines = [commentary(game, x.after.last, look) for x in turns if x.after.last]
        if self.placing:
            how = "use the arrows, or click a cell. Enter goes on from here."
            lines = [Text(f"Placing {PLAYERS[self.placing.player]}: {how}")]
        elif news := self._news(playback):
            texts = (Text(x, "" if n else f"bold {look.accent}") for n, x in enumerate(news))
            lines = [line for text in texts for line in wrapped(text, width)]
        elif not lines and (seat := self.screen.mover) is not None:
            how = "Pick an action with the arrows, and press Enter."
            how = "Press an arrow key to move." if game.board else how
            lines = [Text(f"You are {PLAYERS[seat]}. {how}")]
        elif playback.ended and not playback.watching:
            lines = [*lines, onward("Go on", look)][-height:]
        for y, line in enumerate(lines):
            line.truncate(width, overflow="ellipsis")
            canvas.write(0, y, line)
        return canvas

    def _draw_pitch(self, width: int, height: int) -> Canvas:
        screen, look = self.screen, self.look
        if not (playback := self.playback):
            return notice(screen.waiting_text, width, height, look.muted)
        game, shout = playback.game, banner(playback.ended, look) if playback.ended else None
        shout = final_score(playback.series, look) if playback.over else shout
        if game.board:
            trail = trail_of(game, playback.move) if playback.move else None
            pitch = Pitch(game.board, width, height, look)
            return pitch.draw(
                playback.frame, shout, self.placing.player if self.placing else None, trail
            )
        choice = None if screen.mover is None else (screen.mover, screen.chosen)
        about = game, playback.state, playback.under_way
        return draw_plain(*about, choice, shout, width, height, look)

    def _draw_mixes(self, width: int, height: int) -> Canvas | None:
        if not (playback := self.playback):
            return None
        series, inspecting = playback.series, self.screen.has_class("-inspecting")
        hidden = self.secret or not (playback.watching or inspecting)
        with_values, reader = inspecting or not playback.rules.goals, series.policies[1]
        # The habit reader's words take the place of its mix, and most of the room.
        canvas, used = Canvas(width, height), 5 if isinstance(reader, HabitReader) else height
        about = series, self.screen.names, playback.state, self.solution
        canvas.paste(0, 0, draw_mixes(*about, hidden, width, used, self.look, with_values))
        if isinstance(reader, HabitReader):
            habit = reader.habit(0, sightings(series.turns[: playback.finished], 0))
            told = Text(str(habit or "It has found no habit of yours so far."))
            for y, line in enumerate(wrapped(told, width), used - 1):
                canvas.put(0, y, line.plain.ljust(width), self.look.players[1])
        elif not self.secret:
            _describe(canvas, [x.description if x else "" for x in series.entrants], self.look)
        return canvas

    def _draw_chances(self, width: int, height: int) -> Canvas | None:
        if not (self.playback and self._chances):
            return None
        return draw_chances(self.playback.series, self._chances, width, height, self.look)

    def _draw_inspector(self, width: int, height: int) -> Canvas | None:
        if not (playback := self.playback):
            return None
        about = playback.series, playback.state, self.solution
        return draw_inspector(*about, width, height, self.look)

    def _draw_timeline(self, width: int, height: int) -> Canvas | None:
        if not (playback := self.playback):
            return None
        resting = "‖ paused" if playback.watching else "your move"
        if playback.over:
            resting = "full time"
        elif self.replaying:
            resting = "replay"
        elif playback.rules.clock:
            resting = f"{playback.rules.limit - playback.before(playback.finished).number} to go"
        label = (f"▶ {self.speed:g}×" if playback.playing else resting).ljust(9)
        return draw_timeline(playback.series, playback.shown, label, width, self.look)


def _describe(canvas: Canvas, agents: Sequence[str], look: Look) -> None:
    """At the foot of each seat's half, if its bars leave room."""
    lines, half = canvas.plain.split("\n"), (canvas.height + 1) // 2
    for seat, about in enumerate(agents):
        said, end = wrapped(Text(about), canvas.width), min((seat + 1) * half, canvas.height)
        rows = range(end - len(said), end)
        if about and rows[0] > seat * half and not any(lines[y] for y in rows):
            for y, line in zip(rows, said):
                canvas.put(0, y, line.plain, look.muted)
