"""The Centipede screen's pictures and buttons, for the scene that they were last given."""

from dataclasses import replace
from typing import NamedTuple

from rich.text import Text
from textual.app import ComposeResult
from textual.widgets import Static

from ccq_tui.app.centipede.help import PEOPLE, TOOLS
from ccq_tui.app.centipede.scene import Scene
from ccq_tui.app.centipede.setup import FEATURED, MYSTERY, PLAYERS, title_of
from ccq_tui.app.shared.boxes import Row
from ccq_tui.app.shared.buttons import button
from ccq_tui.app.shared.drawing import Drawing, panel
from ccq_tui.engine.play.centipede_agents import OPPONENTS
from ccq_tui.views.canvas import Canvas, wrapped
from ccq_tui.views.centipede import narration
from ccq_tui.views.centipede.histogram import comparison, draw_histograms
from ccq_tui.views.centipede.result import draw_rounds
from ccq_tui.views.centipede.tree import TreeMarks, draw_tree, induction_marks, play_marks
from ccq_tui.views.look import DARK, Look


class Featured(NamedTuple):
    """One of the opponents on offer, by its place. It can be clicked."""

    place: int


class Panels:
    def __init__(self, scene: Scene) -> None:
        self._scene, self._look = scene, DARK
        self._opponents = Drawing(self._draw_opponents, "opponents")
        self._tree = panel(self._draw_tree, "tree", subtitle=TOOLS)
        self._result = panel(self._draw_result, "result", "Series over")
        self._rounds = Drawing(self._draw_rounds, "rounds")
        self._endings = panel(
            self._draw_endings,
            "endings",
            "The move at which games end. Yours are all that you ever played.",
        )
        actions = "take", "pass", "go_on", "look(-1)", "why"
        self._buttons = [button("", action, primary=action != "why") for action in actions]

    def compose(self) -> ComposeResult:
        yield from (self._opponents, self._tree, self._result, Static(id="message"))
        yield from (Row(*self._buttons, classes="buttons"), self._rounds, self._endings)

    def update(self, scene: Scene, look: Look, tall: bool, free: bool) -> None:
        """Unless the player is `free`, there is no changing the game or asking why."""
        self._scene, self._look, game, series = scene, look, scene.setup.game, scene.series
        explaining = scene.induction is not None
        result = scene.showing_result and not explaining
        compared = scene.revealed or scene.watching
        self._tree.border_title = f"{game.nodes} moves, {game.family} payoffs"
        self._tree.border_subtitle = TOOLS if free else None
        self._endings.border_subtitle = PEOPLE if compared else None
        self._opponents.display, self._result.display = free, result
        self._tree.display = tall or not result
        self._endings.display = (tall and free) or result or (scene.watching and not explaining)
        self._rounds.display = tall or not self._endings.display
        onward = "Next round" if not scene.watching else "Play" if scene.paused else "Pause"
        if series and series.finished:
            onward = "Play again" if scene.revealed else "Your result"
        faces = (
            ("t Take", scene.may_move),
            ("p Pass", scene.may_move),
            (f"space {onward}", scene.may_go_on),
            ("← Next step", bool(scene.induction)),
            ("w Back to the game" if explaining else "w Why?", explaining or compared),
        )
        for shown, (label, offered) in zip(self._buttons, faces):
            if str(shown.label) != label:
                shown.label = label
                shown.refresh(layout=True)
            shown.display = offered

    def _draw_opponents(self, width: int, height: int) -> Canvas:
        canvas, look, seats = Canvas(width, height), self._look, self._scene.setup.seats
        x = canvas.put(1, 0, "Against ", look.muted)
        for place, name in enumerate(FEATURED):
            text = f" {place + 1} {title_of(name)} "
            canvas.target(x, 0, len(text), 1, Featured(place))
            x = canvas.put(x, 0, text, f"bold reverse {look.accent}" if name in seats else "") + 1
        if MYSTERY in seats:
            canvas.put(1, 1, PLAYERS[-1].description, look.muted)
        for name in {*seats} & OPPONENTS.keys() if not self._scene.watching else ():
            _, about, source = OPPONENTS[name]
            cited = f"{about} ({source.partition(',')[0]})"
            canvas.put(1, 1, cited if source and len(cited) < width else about, look.muted)
        return canvas

    def _draw_tree(self, width: int, height: int) -> Canvas:
        scene, game, marks = self._scene, self._scene.setup.game, TreeMarks(0)
        if scene.induction is not None:
            marks = induction_marks(game, scene.induction)
        elif scene.series:
            known = scene.revealed or (scene.watching and not scene.mysteries)
            marks = play_marks(scene.series, scene.looking, known)
        return draw_tree(game, scene.names, marks, width, height, self._look)

    def _draw_result(self, width: int, height: int) -> Canvas | None:
        result = self._scene.result
        return result.draw(width, height, self._look) if result else None

    def _draw_rounds(self, width: int, height: int) -> Canvas | None:
        scene, canvas = self._scene, Canvas(width, height)
        if not scene.series:
            return None
        if scene.induction is None:
            return draw_rounds(scene.series, scene.names, width, self._look)
        for y, line in enumerate(wrapped(Text(narration.likeness(scene.series)), width - 2)):
            canvas.centre(0, width, y, line.plain, self._look.muted)
        return canvas

    def _draw_endings(self, width: int, height: int) -> Canvas:
        scene, title = self._scene, "These games" if self._scene.watching else "Your games"
        groups = comparison(scene.setup.game, title, scene.endings, scene.learner, self._look)
        if not (scene.revealed or scene.watching):
            groups[1:] = (
                replace(x, weights=[0] * len(x.weights), empty="shown later") for x in groups[1:]
            )
        return draw_histograms(groups, width, height, self._look)
