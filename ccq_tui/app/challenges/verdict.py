"""The last step of a challenge: the stars, and the idea behind it."""

from collections.abc import Callable
from typing import NamedTuple

from rich.text import Text
from textual.app import ComposeResult
from textual.content import Content
from textual.widgets import Static

from ccq_tui.app.challenges.help import HELP_TEXT, VERDICT_BINDINGS
from ccq_tui.app.shared.boxes import Row
from ccq_tui.app.shared.buttons import button
from ccq_tui.app.shared.page import Page
from ccq_tui.engine.teaching.course import Challenge
from ccq_tui.engine.teaching.goal import Judgement
from ccq_tui.views.challenges.stars import gold, reasons, stars

_CHEERS = "Not yet", "Won", "Well played", "Perfect"


class NextStep(NamedTuple):
    label: str
    take: Callable[[], None]


class VerdictScreen(Page[None]):
    TITLE = "Challenge"
    BINDINGS = VERDICT_BINDINGS
    HELP_TEXT = HELP_TEXT

    def __init__(
        self,
        challenge: Challenge,
        heading: str,
        outcome: tuple[Judgement, int],
        onward: NextStep,
        again: Callable[[], None],
        settle: Callable[[], None],
    ) -> None:
        """`outcome` is the verdict and the prediction. Nothing is explained until it is `told`."""
        super().__init__()
        self.challenge, self._heading, self._onward, self._again = challenge, heading, onward, again
        self.verdict, self._prediction = outcome
        self.stars, self.told, self._settle = challenge.stars(*outcome), False, settle

    def body(self) -> ComposeResult:
        lesson = Static(id="lesson", classes="panel")
        lesson.border_title = Content(f"The idea: {self.challenge.idea}".removesuffix(": "))
        yield from (Static(id="stars"), Static(id="reasons"), lesson)
        with Row(classes="buttons"):
            yield button(f"Enter {self._onward.label}", "go_on")
            if self.stars:
                yield button("n Try again", "new", primary=False)
            yield button("w Tell me the idea", "why", primary=False, id="why")

    def redraw(self) -> None:
        look = self.app.look
        lines = reasons(self.challenge, self.verdict, self._prediction if self.told else None, look)
        self.show("#context", self._heading)
        won = "  ".join(stars(self.stars))
        self.show("#stars", Text(f"{won}    {_CHEERS[self.stars]}", gold(look)))
        self.show("#reasons", Text("\n").join(lines))
        self.show("#lesson", self.challenge.lesson)
        self.query_one("#lesson").display = self.told and bool(self.challenge.lesson)
        self.query_one("#why").display = not self.told
        self.set_class(not self.told, "-untold")

    def offers(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "why" or not self.told

    def action_why(self) -> None:
        self.told = True
        self._settle()
        self.refresh_bindings()
        self.redraw()
        self.query_one("#reasons").refresh(layout=True)

    def action_go_on(self) -> None:
        if self.is_active:
            self._onward.take()

    def action_new(self) -> None:
        if self.is_active:
            self._again()
