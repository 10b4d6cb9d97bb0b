"""The screens before and after a challenge is played: the prediction, and the verdict."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content
from textual.widgets import Static

from ccq_tui.app.shared.boxes import Row
from ccq_tui.app.shared.buttons import button
from ccq_tui.app.shared.choices import Choices
from ccq_tui.app.shared.drawing import Drawing
from ccq_tui.app.shared.page import COMMON_KEYS, Page, key
from ccq_tui.engine.teaching.course import STARS, Challenge
from ccq_tui.engine.teaching.goal import Goal, Judgement
from ccq_tui.views.canvas import Canvas
from ccq_tui.views.challenges import draw_game
from ccq_tui.views.look import Look

_CHEERS = "Not yet", "Won", "Well played", "Perfect"
_GO_ON = "Go on to the next challenge, or try a lost one again"
_WHY = "Hear the idea and the answer. Your prediction then stands."
HELP_TEXT = """\
A challenge asks for your prediction, lets you play, and then names the idea. Each has three \
stars. The first is for reaching the goal. With that, you get one for flawless play, and one for a \
right prediction. Your best is kept, and you can try as often as you like, but a prediction \
stands once you have been told the answer.

A score counts [b]luck aside[/]: each choice is judged by what it earns on average, given what you \
could know. So a lucky gamble wins nothing, and a sound move that goes wrong loses nothing. \
[b]Par[/] is what the best choices earn.

An instructor can write a set in a text file, which Ctrl+O opens. [b]x[/] exports your results, \
and [b]ccq-tui results[/] sums up a class's files.
"""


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


class NextStep(NamedTuple):
    label: str
    take: Callable[[], None]


class VerdictScreen(Page[None]):
    TITLE = "Challenge"
    BINDINGS = [
        key("enter", "go_on", "Go on", _GO_ON, show=True),
        key("w", "why", "Why", _WHY, show=True),
        key("n", "new", "Again", "Try this challenge again", show=True),
        *COMMON_KEYS,
    ]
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
        self.show("#context", self._heading)
        won = "  ".join(stars(self.stars))
        self.show("#stars", Text(f"{won}    {_CHEERS[self.stars]}", gold(look)))
        self.show("#reasons", Text("\n").join(self._reasons(look)))
        self.show("#lesson", self.challenge.lesson)
        self.query_one("#lesson").display = self.told and bool(self.challenge.lesson)
        self.query_one("#why").display = not self.told
        self.set_class(not self.told, "-untold")

    def _reasons(self, look: Look) -> Iterator[Text]:
        """A line for each star, and what happened."""
        goal, verdict, choices = self.challenge.goal, self.verdict, self.challenge.choices
        said, answer = choices[self._prediction], choices[self.challenge.answer]
        right = self.told and said == answer
        called = f"You called it: {said}." if right else f"You said: {said}. In fact: {answer}."
        if not self.told:
            called = "Predict rightly. You may change your mind until you are told."
        aim = goal.aim if verdict.won else f"{goal.aim} The other stars need this one."
        for met, text in ((True, aim), (verdict.flawless, goal.stretch), (right, called)):
            won = verdict.won and met
            yield Text.assemble(("★ ", gold(look)), text) if won else Text(f"☆ {text}", look.muted)
        yield from (Text(), Text(" ".join(verdict.notes)))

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


def stars(count: int) -> str:
    return "★" * count + "☆" * (STARS - count)


def gold(look: Look) -> str:
    return f"bold {look.gold}"
