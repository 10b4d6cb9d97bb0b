"""The Soccer screen's panels, which draw the scene that they were last given."""

from dataclasses import dataclass

from rich.text import Text
from textual.app import ComposeResult

from ccq_tui.app.shared.boxes import Row
from ccq_tui.app.shared.drawing import Drawing, notice, panel
from ccq_tui.app.soccer.playback import Playback
from ccq_tui.engine.markov.game import PLAYERS
from ccq_tui.engine.markov.value_iteration import Solved
from ccq_tui.views.canvas import Canvas
from ccq_tui.views.look import DARK, Look
from ccq_tui.views.markov.commentary import banner, commentary, draw_timeline
from ccq_tui.views.markov.inspector import draw_inspector, draw_mixes
from ccq_tui.views.markov.pitch import Pitch
from ccq_tui.views.markov.plain import draw_plain


@dataclass(frozen=True)
class Scene:
    """`waiting` is what to say while there is no match. `action` is the one a person has picked."""

    look: Look = DARK
    playback: Playback | None = None
    solution: Solved | None = None
    waiting: str = ""
    placing: int | None = None
    inspecting: bool = False
    speed: float = 1
    action: int = 0


class Panels:
    def __init__(self) -> None:
        self._scene = Scene()
        self.pitch = Drawing(self._draw_pitch, "pitch")
        self._commentary = panel(self._draw_commentary, "commentary")

    def compose(self) -> ComposeResult:
        mixes = panel(self._draw_mixes, "mixes", "Chance of each move")
        link = "[@click=screen.table]e opens this game in Equilibria[/]"
        inspector = panel(self._draw_inspector, "inspector", subtitle=link)
        yield Row(self.pitch, mixes, id="field")
        yield from (Drawing(self._draw_timeline, "timeline"), inspector, self._commentary)

    def update(self, scene: Scene) -> None:
        self._scene = scene
        if playback := scene.playback:
            board = playback.match.game.board
            keys = "← → step  + - speed" if playback.seat is None else ", . step  w your mistakes"
            self._commentary.border_title = board.summary if board else "Moves, and what they paid"
            self._commentary.border_subtitle = (
                f"{keys}  [@click=screen.place]p place[/]" if board else keys
            )

    def _draw_commentary(self, width: int, height: int) -> Canvas | None:
        scene, canvas = self._scene, Canvas(width, height)
        if not (playback := scene.playback):
            return None
        game, moves = playback.match.game, playback.match.moves[: playback.shown][-height:]
        lines = [commentary(game, move, scene.look) for move in moves]
        if scene.placing is not None:
            how = "use the arrows, or click a cell. Enter goes on from here."
            lines = [Text(f"Placing {PLAYERS[scene.placing]}: {how}")]
        elif not lines and playback.seat is not None:
            how = (
                "Press an arrow key to move."
                if game.board
                else "Pick an action with the arrows, and press Enter."
            )
            lines = [Text(f"You are {PLAYERS[playback.seat]}. {how}")]
        for y, line in enumerate(lines):
            line.truncate(width, overflow="ellipsis")
            canvas.write(0, y, line)
        return canvas

    def _draw_pitch(self, width: int, height: int) -> Canvas:
        scene, look = self._scene, self._scene.look
        if not (playback := scene.playback):
            return notice(scene.waiting, width, height, look.muted)
        game, shout = playback.match.game, banner(playback.ended, look) if playback.ended else None
        if game.board:
            return Pitch(game.board, width, height, look).draw(playback.frame, shout, scene.placing)
        choice = None if playback.seat is None else (playback.seat, scene.action)
        return draw_plain(
            game, playback.state, playback.under_way, choice, shout, width, height, look
        )

    def _draw_mixes(self, width: int, height: int) -> Canvas | None:
        scene = self._scene
        if not (playback := scene.playback):
            return None
        hidden = playback.seat is not None and not scene.inspecting
        return draw_mixes(
            playback.match, playback.state, scene.solution, hidden, width, height, scene.look
        )

    def _draw_inspector(self, width: int, height: int) -> Canvas | None:
        scene = self._scene
        if not (playback := scene.playback):
            return None
        return draw_inspector(
            playback.match, playback.state, scene.solution, width, height, scene.look
        )

    def _draw_timeline(self, width: int, height: int) -> Canvas | None:
        if not (playback := self._scene.playback):
            return None
        resting = "‖ paused" if playback.seat is None else "your move"
        label = (f"▶ {self._scene.speed:g}×" if playback.playing else resting).ljust(9)
        return draw_timeline(playback.match, playback.shown, label, width, self._scene.look)
