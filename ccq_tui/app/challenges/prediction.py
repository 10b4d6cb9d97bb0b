"""The first step of a challenge: see the game, and make a prediction."""

from collections.abc import Callable

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.widgets import Static

from ccq_tui.app.challenges.help import HELP_TEXT
from ccq_tui.app.shared.choices import Choices
from ccq_tui.app.shared.drawing import Drawing
from ccq_tui.app.shared.page import COMMON_KEYS, Page
from ccq_tui.engine.teaching.course import Challenge
from ccq_tui.engine.teaching.goal import Goal
from ccq_tui.views.canvas import Canvas
from ccq_tui.views.challenges.picture import draw_game


class PredictionScreen(Page[None]):
    TITLE = "Challenge"
    AUTO_FOCUS = "Choices"
    BINDINGS = [*COMMON_KEYS]
    HELP_TEXT = HELP_TEXT

    def __init__(
        self, challenge: Challenge, heading: str, bet: int | None, play: Callable[[int], None]
    ) -> None:
        """`bet` is an earlier prediction that stands."""
        super().__init__()
        self.challenge, self._heading, self._play = challenge, heading, play
        self._bet = bet
        self._goal: Goal | None = None
        self._prediction: int | None = None

    def body(self) -> ComposeResult:
        asking = Vertical(Static(id="question"), choices := Choices(), id="asking", classes="panel")
        if self._bet is None:
            asking.border_title = "First, your prediction"
            asking.border_subtitle = "press its number"
            choices.offer(self.challenge.choices)
        else:
            asking.border_title = "Your prediction stands"
            asking.border_subtitle = "Enter plays again"
            choices.offer([self.challenge.choices[self._bet]])
        yield from (Static(id="story"), Drawing(self._draw_game, "game"), asking)

    def begin(self, request: None) -> None:
        def ready(goal: Goal) -> None:
            self._goal = goal
            self.redraw()
            self._go_on()

        self.show("#context", self._heading)
        self.show("#story", self.challenge.story)
        self.show("#question", self.challenge.question)
        self.run_job(lambda: self.challenge.goal, ready)

    def _draw_game(self, width: int, height: int) -> Canvas | None:
        return draw_game(self._goal, width, height, self.app.look) if self._goal else None

    def on_choices_chosen(self, event: Choices.Chosen) -> None:
        self._prediction = event.places[0] if self._bet is None else self._bet
        self._go_on()

    def _go_on(self) -> None:
        if self._goal and self._prediction is not None and self.is_active:
            self._play(self._prediction)
