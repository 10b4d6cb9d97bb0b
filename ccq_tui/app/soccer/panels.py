"""The Soccer screen's panels, which draw the scene that they were last given."""

from collections.abc import Sequence
from dataclasses import dataclass

from rich.text import Text
from textual.app import ComposeResult

from ccq_tui.app.shared.boxes import Column, Row
from ccq_tui.app.shared.drawing import Drawing, notice, panel
from ccq_tui.app.soccer.playback import Playback
from ccq_tui.engine.agents.habits import HabitReader
from ccq_tui.engine.agents.value_iteration import Solved
from ccq_tui.engine.markov.game import PLAYERS
from ccq_tui.engine.play.kinds.markov_rules import sightings
from ccq_tui.views.canvas import Canvas, wrapped
from ccq_tui.views.look import DARK, Look
from ccq_tui.views.markov.commentary import banner, commentary, draw_timeline, final_score
from ccq_tui.views.markov.inspector import draw_inspector, draw_mixes
from ccq_tui.views.markov.motion import trail_of
from ccq_tui.views.markov.pitch import Pitch
from ccq_tui.views.markov.plain import draw_plain
from ccq_tui.views.markov.prospects import draw_chances
from ccq_tui.views.play.words import onward


@dataclass(frozen=True)
class Scene:
    """`waiting` is what to say while there is no match.

    `choice` is a person's seat, and the action that is picked. A `secret` agent is a mystery.
    """

    look: Look = DARK
    playback: Playback | None = None
    solution: Solved | None = None
    waiting: str = ""
    placing: int | None = None
    inspecting: bool = False
    speed: float = 1
    choice: tuple[int, int] | None = None
    secret: bool = False
    names: Sequence[str] = ()
    chances: Sequence[tuple[float, float]] = ()  # of winning, after each move so far
    news: Sequence[str] = ()  # said in place of the commentary
    strict: bool = False  # No move can be taken back, and the other's mind cannot be read.
    reviewable: bool = True
    about: Sequence[str] = ()  # each seat's agent, in a sentence


class PitchPanels:
    def __init__(self) -> None:
        self._scene = Scene()
        self.pitch = Drawing(self._draw_pitch, "pitch")
        self._chances = panel(self._draw_chances, "chances", "Chance of winning")
        self._mixes = panel(self._draw_mixes, "mixes", "Chance of each move")
        self._commentary = panel(self._draw_commentary, "commentary")

    def compose(self) -> ComposeResult:
        link = "[@click=screen.table]e opens this game in Equilibria[/]"
        inspector = panel(self._draw_inspector, "inspector", subtitle=link)
        yield Row(self.pitch, Column(self._mixes, self._chances, id="side"), id="field")
        yield from (Drawing(self._draw_timeline, "timeline"), inspector, self._commentary)

    def update(self, scene: Scene) -> None:
        self._scene = scene
        if playback := scene.playback:
            board = playback.game.board
            keys = "← → step  + - speed" if playback.watching else ", . step back and on"
            keys += (
                "  w your mistakes"
                if playback.series.person is not None and scene.reviewable
                else ""
            )
            self._commentary.border_title = board.summary if board else "Moves, and what they paid"
            self._chances.display = bool(scene.chances)
            self._chances.border_subtitle = None if playback.watching else "if you play by theory"
            self._mixes.border_title = "Chance of each move" if playback.watching else "Players"
            self._commentary.border_subtitle = (
                f"{keys}  [@click=screen.do('place')]p place[/]"
                if board and not scene.strict
                else keys
            )

    def _draw_commentary(self, width: int, height: int) -> Canvas | None:
        scene, canvas = self._scene, Canvas(width, height)
        if not (playback := scene.playback):
            return None
        game, turns = playback.game, playback.series.turns[: playback.shown][-height:]
        lines = [commentary(game, x.after.last, scene.look) for x in turns if x.after.last]
        if scene.placing is not None:
            how = "use the arrows, or click a cell. Enter goes on from here."
            lines = [Text(f"Placing {PLAYERS[scene.placing]}: {how}")]
        elif scene.news:
            texts = (
                Text(x, "" if n else f"bold {scene.look.accent}") for n, x in enumerate(scene.news)
            )
            lines = [line for text in texts for line in wrapped(text, width)]
        elif not lines and scene.choice:
            how = "Pick an action with the arrows, and press Enter."
            how = "Press an arrow key to move." if game.board else how
            lines = [Text(f"You are {PLAYERS[scene.choice[0]]}. {how}")]
        elif playback.ended and not playback.watching:
            lines = [*lines, onward("Go on", scene.look)][-height:]
        for y, line in enumerate(lines):
            line.truncate(width, overflow="ellipsis")
            canvas.write(0, y, line)
        return canvas

    def _draw_pitch(self, width: int, height: int) -> Canvas:
        scene, look = self._scene, self._scene.look
        if not (playback := scene.playback):
            return notice(scene.waiting, width, height, look.muted)
        game, shout = playback.game, banner(playback.ended, look) if playback.ended else None
        shout = final_score(playback.series, look) if playback.over else shout
        if game.board:
            trail = trail_of(game, playback.move) if playback.move else None
            pitch = Pitch(game.board, width, height, look)
            return pitch.draw(playback.frame, shout, scene.placing, trail)
        return draw_plain(
            game, playback.state, playback.under_way, scene.choice, shout, width, height, look
        )

    def _draw_mixes(self, width: int, height: int) -> Canvas | None:
        scene = self._scene
        if not (playback := scene.playback):
            return None
        series, hidden = (
            playback.series,
            scene.secret or not (playback.watching or scene.inspecting),
        )
        with_values, reader = scene.inspecting or not playback.rules.goals, series.policies[1]
        # The habit reader's words take the place of its mix, and most of the room.
        canvas, used = Canvas(width, height), 5 if isinstance(reader, HabitReader) else height
        about = series, scene.names, playback.state, scene.solution
        canvas.paste(0, 0, draw_mixes(*about, hidden, width, used, scene.look, with_values))
        if isinstance(reader, HabitReader):
            habit = reader.habit(0, sightings(series.turns[: playback.finished], 0))
            told = Text(str(habit or "It has found no habit of yours so far."))
            for y, line in enumerate(wrapped(told, width), used - 1):
                canvas.put(0, y, line.plain.ljust(width), scene.look.players[1])
        else:
            _describe(canvas, scene.about, scene.look)
        return canvas

    def _draw_chances(self, width: int, height: int) -> Canvas | None:
        scene = self._scene
        if not (scene.playback and scene.chances):
            return None
        return draw_chances(scene.playback.series, scene.chances, width, height, scene.look)

    def _draw_inspector(self, width: int, height: int) -> Canvas | None:
        scene = self._scene
        if not (playback := scene.playback):
            return None
        return draw_inspector(
            playback.series, playback.state, scene.solution, width, height, scene.look
        )

    def _draw_timeline(self, width: int, height: int) -> Canvas | None:
        if not (playback := self._scene.playback):
            return None
        resting = "‖ paused" if playback.watching else "your move"
        if playback.over:
            resting = "full time"
        elif self._scene.strict and playback.shown < playback.latest:
            resting = "replay"
        elif playback.rules.clock:
            resting = f"{playback.rules.limit - playback.before(playback.finished).number} to go"
        label = (f"▶ {self._scene.speed:g}×" if playback.playing else resting).ljust(9)
        return draw_timeline(playback.series, playback.shown, label, width, self._scene.look)


def _describe(canvas: Canvas, agents: Sequence[str], look: Look) -> None:
    """At the foot of each seat's half, if its bars leave room."""
    lines, half = canvas.plain.split("\n"), (canvas.height + 1) // 2
    for seat, about in enumerate(agents):
        said, end = wrapped(Text(about), canvas.width), min((seat + 1) * half, canvas.height)
        rows = range(end - len(said), end)
        if about and rows[0] > seat * half and not any(lines[y] for y in rows):
            for y, line in zip(rows, said):
                canvas.put(0, y, line.plain, look.muted)
