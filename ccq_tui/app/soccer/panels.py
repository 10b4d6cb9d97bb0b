"""The Soccer screen's panels, which draw whatever state the screen is in."""

from typing import TYPE_CHECKING

from rich.text import Text
from textual.app import ComposeResult

from ccq_tui.app.shared.boxes import Row
from ccq_tui.app.shared.drawing import Drawing, notice, panel
from ccq_tui.engine.jit_cache import COMPILING, is_compiled
from ccq_tui.engine.markov.game import PLAYERS
from ccq_tui.views.canvas import Canvas
from ccq_tui.views.markov.commentary import banner, commentary, draw_timeline
from ccq_tui.views.markov.inspector import draw_inspector, draw_mixes
from ccq_tui.views.markov.pitch import Pitch

if TYPE_CHECKING:
    from ccq_tui.app.soccer.screen import SoccerScreen


class Panels:
    def __init__(self, page: "SoccerScreen") -> None:
        self._page = page
        self.pitch = Drawing(self._draw_pitch, "pitch")
        self._commentary = panel(self._draw_commentary, "commentary")

    def compose(self) -> ComposeResult:
        mixes = panel(self._draw_mixes, "mixes", "Chance of each move")
        link = "[@click=screen.table]e opens this game in Equilibria[/]"
        inspector = panel(self._draw_inspector, "inspector", subtitle=link)
        yield Row(self.pitch, mixes, id="field")
        yield from (Drawing(self._draw_timeline, "timeline"), inspector, self._commentary)

    def show_titles(self) -> None:
        if (playback := self._page.playback) and (board := playback.match.game.board):
            keys = "← → step  + - speed" if playback.seat is None else ", . step  w your mistakes"
            self._commentary.border_title = board.summary
            self._commentary.border_subtitle = f"{keys}  [@click=screen.place]p place[/]"

    def _draw_commentary(self, width: int, height: int) -> Canvas | None:
        page, canvas = self._page, Canvas(width, height)
        if not (playback := page.playback):
            return None
        moves = playback.match.moves[max(0, playback.shown - height) : playback.shown]
        lines = [commentary(playback.match.game, move, page.app.look) for move in moves]
        if page.placing is not None:
            how = "use the arrows, or click a cell. Enter goes on from here."
            lines = [Text(f"Placing {PLAYERS[page.placing]}: {how}")]
        elif not lines and playback.seat is not None:
            lines = [Text(f"You are {PLAYERS[playback.seat]}. Press an arrow key to move.")]
        for y, line in enumerate(lines):
            line.truncate(width, overflow="ellipsis")
            canvas.write(0, y, line)
        return canvas

    def _draw_pitch(self, width: int, height: int) -> Canvas:
        page, look = self._page, self._page.app.look
        if (playback := page.playback) and (board := playback.match.game.board):
            shout = banner(playback.ended, look) if playback.ended else None
            return Pitch(board, width, height, look).draw(playback.frame, shout, page.placing)
        waiting = "Training the agents…" if is_compiled() else f"Getting ready…\n{COMPILING}"
        text = waiting if page.busy else "Press o to choose the agents."
        return notice(text, width, height, look.muted)

    def _draw_mixes(self, width: int, height: int) -> Canvas | None:
        page, look = self._page, self._page.app.look
        if not (playback := page.playback):
            return None
        hidden = playback.seat is not None and not page.has_class("-inspecting")
        return draw_mixes(playback.match, playback.state, page.exact, hidden, width, height, look)

    def _draw_inspector(self, width: int, height: int) -> Canvas | None:
        page, look = self._page, self._page.app.look
        if not (playback := page.playback):
            return None
        return draw_inspector(playback.match, playback.state, page.exact, width, height, look)

    def _draw_timeline(self, width: int, height: int) -> Canvas | None:
        if not (playback := self._page.playback):
            return None
        resting = "‖ paused" if playback.seat is None else "your move"
        label = (f"▶ {self._page.speed:g}×" if playback.playing else resting).ljust(9)
        return draw_timeline(playback.match, playback.shown, label, width, self._page.app.look)
