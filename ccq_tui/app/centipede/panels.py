"""The Centipede screen's words and pictures, for whatever state the screen is in."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from rich.text import Text
from textual.app import ComposeResult
from textual.widgets import Static

from ccq_tui.app.centipede.help import PEOPLE, TOOLS
from ccq_tui.app.centipede.setup import MYSTERY
from ccq_tui.app.shared.buttons import Button, Buttons
from ccq_tui.app.shared.drawing import panel
from ccq_tui.engine.text import plural
from ccq_tui.storage.history import PERSON
from ccq_tui.views.canvas import Canvas
from ccq_tui.views.centipede import narration
from ccq_tui.views.centipede.histogram import comparison, draw_histograms
from ccq_tui.views.centipede.tree import TreeMarks, draw_tree, induction_marks, play_marks

if TYPE_CHECKING:
    from ccq_tui.app.centipede.screen import CentipedeScreen


class Panels:
    def __init__(self, page: "CentipedeScreen") -> None:
        self._page = page
        self._tree = panel(self._draw_tree, "tree", subtitle=TOOLS)
        self._row = Buttons()
        self._endings = panel(self._draw_endings, "endings", subtitle=PEOPLE)

    def compose(self) -> ComposeResult:
        yield from (self._tree, Static(id="message"), self._row, self._endings)

    def update(self) -> None:
        page, game, look = self._page, self._page.setup.game, self._page.app.look
        seats = (Text(f"P{n + 1} {self._title(n)}", f"bold {look.players[n]}") for n in (0, 1))
        page.show("#context", Text(" against ").join(seats))
        page.show("#message", self._message())
        page.show("#status", narration.score(page.series, look) if page.series else "")
        self._tree.border_title = f"{plural(game.turns, 'turn')}, {game.family} payoffs"
        fit = narration.likeness(page.series) if page.series and page.series.finished else ""
        self._endings.border_title = f"Where games end: {fit}" if fit else "Where games end"
        self._row.offer(*self._buttons())

    @property
    def _names(self) -> tuple[str, str]:
        seats = self._page.setup.seats
        if seats.count(PERSON) != 1:
            return "P1", "P2"
        return (narration.YOU, "Agent") if seats[0] == PERSON else ("Agent", narration.YOU)

    def _title(self, seat: int) -> str:
        series, chosen = self._page.series, self._page.setup.seats[seat]
        if chosen == PERSON:
            return "You" if self._names[seat] == narration.YOU else "Person"
        if chosen == MYSTERY and not (series and series.finished):
            return "Mystery"
        return agent.name if series and (agent := series.players[seat]) else "…"

    def _message(self) -> str:
        page, series = self._page, self._page.series
        if page.induction is not None:
            return narration.induction_step(page.setup.game, page.induction)
        if not series:
            return "Training the agent…" if page.busy else "Press n to start."
        if not series.round_over:
            return narration.prompt(series, self._names)
        outcome = narration.outcome(series, self._names)
        hidden = [self._title(seat) for seat in (0, 1) if page.setup.seats[seat] == MYSTERY]
        if series.finished:
            revealed = f" The mystery was {' and '.join(hidden)}." if hidden else ""
            return f"{outcome}{revealed}\n{narration.series_verdict(series)}"
        # A verdict on the round would give a mystery away.
        return outcome if hidden else f"{outcome}\n{narration.round_verdict(series)}".strip()

    def _buttons(self) -> Iterator[Button]:
        page = self._page
        if page.check_action("take", ()):
            yield from (Button("t Take", "take"), Button("p Pass", "pass"))
        if page.series and page.check_action("go_on", ()):
            watching = "Play" if page.paused else "Pause"
            label = "Next round" if PERSON in page.setup.seats else watching
            yield Button(f"space {'New series' if page.series.finished else label}", "go_on")
        if page.induction:
            yield Button("← Next step", "look(-1)")
        why = "Why?" if page.induction is None else "Back to the game"
        yield Button(f"w {why}", "why", primary=False)

    def _draw_tree(self, width: int, height: int) -> Canvas:
        page, game, marks = self._page, self._page.setup.game, TreeMarks(0)
        if page.induction is not None:
            marks = induction_marks(game, page.induction)
        elif page.series:
            marks = play_marks(page.series, page.looking, hide_chances=MYSTERY in page.setup.seats)
        return draw_tree(game, self._names, marks, width, height, page.app.look)

    def _draw_endings(self, width: int, height: int) -> Canvas:
        page, game, look = self._page, self._page.setup.game, self._page.app.look
        played = page.series.endings if page.series else [0] * (game.nodes + 1)
        title = "Your games" if PERSON in page.setup.seats else "These games"
        groups = comparison(game, title, played, page.learner, look)
        return draw_histograms(groups, width, height, look)
