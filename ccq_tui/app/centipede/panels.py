"""The Centipede screen's words and pictures, for the scene that they were last given."""

from dataclasses import dataclass, field

from rich.text import Text
from textual.app import ComposeResult
from textual.widgets import Static

from ccq_tui.app.centipede.help import PEOPLE, TOOLS
from ccq_tui.app.centipede.setup import MYSTERY, Setup
from ccq_tui.app.shared.boxes import Row
from ccq_tui.app.shared.buttons import button
from ccq_tui.app.shared.drawing import panel
from ccq_tui.engine.centipede.series import Series
from ccq_tui.engine.text import plural
from ccq_tui.storage.history import PERSON
from ccq_tui.views.canvas import Canvas
from ccq_tui.views.centipede import narration
from ccq_tui.views.centipede.histogram import comparison, draw_histograms
from ccq_tui.views.centipede.tree import TreeMarks, draw_tree, induction_marks, play_marks
from ccq_tui.views.look import DARK, Look


@dataclass(frozen=True)
class Scene:
    """`induction` is the node being explained, and `learner` where the bandits' games end."""

    setup: Setup
    look: Look = DARK
    series: Series | None = None
    induction: int | None = None
    looking: int | None = None
    learner: list[float] = field(default_factory=list)
    paused: bool = False
    busy: bool = False

    @property
    def may_move(self) -> bool:
        series = self.series if self.induction is None else None
        return bool(series and not series.round_over and not series.agent_to_move)

    @property
    def may_go_on(self) -> bool:
        series = self.series if self.induction is None else None
        return bool(series and (series.round_over or PERSON not in self.setup.seats))

    @property
    def names(self) -> tuple[str, str]:
        if self.setup.seats.count(PERSON) != 1:
            return "P1", "P2"
        return (
            (narration.YOU, "Agent") if self.setup.seats[0] == PERSON else ("Agent", narration.YOU)
        )

    @property
    def pairing(self) -> Text:
        seats = (Text(f"P{n + 1} {self._title(n)}", f"bold {self.look.players[n]}") for n in (0, 1))
        return Text(" against ").join(seats)

    @property
    def message(self) -> str:
        series = self.series
        if self.induction is not None:
            return narration.induction_step(self.setup.game, self.induction)
        if not series:
            return "Training the agent…" if self.busy else "Press n to start."
        if not series.round_over:
            return narration.prompt(series, self.names)
        outcome = narration.outcome(series, self.names)
        hidden = [self._title(seat) for seat in (0, 1) if self.setup.seats[seat] == MYSTERY]
        if series.finished:
            revealed = f" The mystery was {' and '.join(hidden)}." if hidden else ""
            return f"{outcome}{revealed}\n{narration.series_verdict(series)}"
        # A verdict on the round would give a mystery away.
        return outcome if hidden else f"{outcome}\n{narration.round_verdict(series)}".strip()

    def _title(self, seat: int) -> str:
        series, chosen = self.series, self.setup.seats[seat]
        if chosen == PERSON:
            return "You" if self.names[seat] == narration.YOU else "Person"
        if chosen == MYSTERY and not (series and series.finished):
            return "Mystery"
        return agent.name if series and (agent := series.players[seat]) else "…"


class Panels:
    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self._tree = panel(self._draw_tree, "tree", subtitle=TOOLS)
        self._endings = panel(self._draw_endings, "endings", subtitle=PEOPLE)
        actions = "take", "pass", "go_on", "look(-1)", "why"
        self._buttons = [button("", action, primary=action != "why") for action in actions]

    def compose(self) -> ComposeResult:
        yield from (
            self._tree,
            Static(id="message"),
            Row(*self._buttons, classes="buttons"),
            self._endings,
        )

    def update(self, scene: Scene) -> None:
        self._scene, game, series = scene, scene.setup.game, scene.series
        self._tree.border_title = f"{plural(game.turns, 'turn')}, {game.family} payoffs"
        fit = narration.likeness(series) if series and series.finished else ""
        self._endings.border_title = f"Where games end: {fit}" if fit else "Where games end"
        onward = (
            "Next round" if PERSON in scene.setup.seats else "Play" if scene.paused else "Pause"
        )
        faces = (
            ("t Take", scene.may_move),
            ("p Pass", scene.may_move),
            (f"space {'New series' if series and series.finished else onward}", scene.may_go_on),
            ("← Next step", bool(scene.induction)),
            ("w Why?" if scene.induction is None else "w Back to the game", True),
        )
        for shown, (label, offered) in zip(self._buttons, faces):
            if str(shown.label) != label:
                shown.label = label
                shown.refresh(layout=True)
            shown.display = offered

    def _draw_tree(self, width: int, height: int) -> Canvas:
        scene, game, marks = self._scene, self._scene.setup.game, TreeMarks(0)
        if scene.induction is not None:
            marks = induction_marks(game, scene.induction)
        elif scene.series:
            marks = play_marks(
                scene.series, scene.looking, hide_chances=MYSTERY in scene.setup.seats
            )
        return draw_tree(game, scene.names, marks, width, height, scene.look)

    def _draw_endings(self, width: int, height: int) -> Canvas:
        scene, game = self._scene, self._scene.setup.game
        played = scene.series.endings if scene.series else [0] * (game.nodes + 1)
        title = "Your games" if PERSON in scene.setup.seats else "These games"
        groups = comparison(game, title, played, scene.learner, scene.look)
        return draw_histograms(groups, width, height, scene.look)
