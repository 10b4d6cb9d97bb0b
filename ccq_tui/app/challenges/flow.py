"""One try at a challenge: predict, play on the game's own screen, and then hear why."""

from collections.abc import Iterator
from functools import partial

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content
from textual.widgets import Static

from ccq_tui.app.loading import PLAY_PAGES, page_class
from ccq_tui.app.shared.assignment import Assignment
from ccq_tui.app.shared.boxes import Row
from ccq_tui.app.shared.buttons import button
from ccq_tui.app.shared.choices import Choices
from ccq_tui.app.shared.drawing import Drawing
from ccq_tui.app.shared.page import COMMON_KEYS, Page, key
from ccq_tui.app.shared.shell import Shell
from ccq_tui.engine.teaching.course import STARS, Course
from ccq_tui.engine.teaching.goal import Goal, Judgement
from ccq_tui.engine.teaching.playing import PlayGoal
from ccq_tui.engine.teaching.results import Attempt
from ccq_tui.engine.teaching.training import TrainGoal
from ccq_tui.storage.progress import Progress, record_attempt, record_bet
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


class Flow:
    """Each step takes the last one's place, so Esc always leads back to the list.

    Once the answer has been shown, the prediction stands as the `bet` for every later try.
    """

    def __init__(self, app: Shell, course: Course, place: int) -> None:
        self._app, self.course, self.place = app, course, place
        self.challenge = challenge = course.challenges[place]
        self.heading = f"{place + 1}. {challenge.title}  ·  {challenge.chapter}"
        self.bet = app.load(Progress.load, Progress()).bet_on(course, challenge)
        self.prediction, self._recorded = 0, False

    def play(self, prediction: int) -> None:
        """On a screen of its own, so that the user's work on the usual one is left as it is."""
        goal, self.prediction = self.challenge.goal, prediction
        name = "lab" if isinstance(goal, TrainGoal) else "equilibria"
        page = page_class(PLAY_PAGES[goal.game.KIND] if isinstance(goal, PlayGoal) else name)()
        page.assignment = Assignment(self.challenge, self._judge, self._leave)
        self._app.switch_screen(page)

    def _judge(self, work: object) -> None:
        self._record(verdict := self.challenge.goal.judge(work))
        if verdict.won:
            self.settle()
        self._app.switch_screen(VerdictScreen(self, verdict))

    def _leave(self, work: object) -> None:
        """A series that was played to its end counts, although it was never handed in."""
        goal = self.challenge.goal
        if not self._recorded:
            played = work is not None and isinstance(goal, PlayGoal)
            self._record(goal.judge(work) if played else None)

    def settle(self) -> None:
        if self.bet is None:
            self.bet = self.prediction
            self._app.keep(partial(record_bet, self.course, self.challenge, self.bet))

    def _record(self, verdict: Judgement | None) -> None:
        """One that is given up counts as lost, so that its prediction is kept."""
        challenge, prediction = self.challenge, self.prediction
        attempt = Attempt(
            name="",
            set=self.course.title,
            challenge=challenge.title,
            prediction=challenge.choices[prediction],
            prediction_right=prediction == challenge.answer,
            won=bool(verdict and verdict.won),
            stars=challenge.stars(verdict, prediction) if verdict else 0,
            number=self.place + 1,
            result=float(f"{verdict.result:.6g}") if verdict else None,
        )
        self._recorded = True
        self._app.keep(partial(record_attempt, attempt))


class PredictionScreen(Page[None]):
    TITLE, HELP_TEXT = "Challenge", HELP_TEXT
    AUTO_FOCUS = "Choices"
    BINDINGS = [*COMMON_KEYS]

    def __init__(self, course: Course, place: int) -> None:
        super().__init__()
        self._flow = Flow(self.app, course, place)
        self._goal: Goal | None = None
        self._prediction: int | None = None

    def body(self) -> ComposeResult:
        asking = Vertical(Static(id="question"), choices := Choices(), id="asking", classes="panel")
        if self._flow.bet is None:
            asking.border_title = "First, your prediction"
            asking.border_subtitle = "press its number"
            choices.offer(self._flow.challenge.choices)
        else:
            asking.border_title = "Your prediction stands"
            asking.border_subtitle = "Enter plays again"
            choices.offer([self._flow.challenge.choices[self._flow.bet]])
        yield from (Static(id="story"), Drawing(self._draw_game, "game"), asking)

    def begin(self, request: None) -> None:
        def ready(goal: Goal) -> None:
            self._goal = goal
            self.redraw()
            self._go_on()

        challenge = self._flow.challenge
        self.show("#context", self._flow.heading)
        self.show("#story", challenge.story)
        self.show("#question", challenge.question)
        self.run_job(lambda: challenge.goal, ready)

    def _draw_game(self, width: int, height: int) -> Canvas | None:
        return draw_game(self._goal, width, height, self.app.look) if self._goal else None

    def on_choices_chosen(self, event: Choices.Chosen) -> None:
        self._prediction = event.places[0] if self._flow.bet is None else self._flow.bet
        self._go_on()

    def _go_on(self) -> None:
        if self._goal and self._prediction is not None and self.is_active:
            self._flow.play(self._prediction)


class VerdictScreen(Page[None]):
    TITLE, HELP_TEXT = "Challenge", HELP_TEXT
    BINDINGS = [
        key("enter", "go_on", "Go on", _GO_ON, show=True),
        key("w", "why", "Why", _WHY, show=True),
        key("n", "new", "Again", "Try this challenge again", show=True),
        *COMMON_KEYS,
    ]

    def __init__(self, flow: Flow, verdict: Judgement) -> None:
        super().__init__()
        self._flow, self._challenge, self._verdict = flow, flow.challenge, verdict
        self.stars = flow.challenge.stars(verdict, flow.prediction)

    @property
    def _told(self) -> bool:
        """Nothing is explained until the prediction stands."""
        return self._flow.bet is not None

    @property
    def _onward(self) -> str:
        later = self._flow.course.challenges[self._flow.place + 1 :]
        if not self._verdict.won:
            return "Try again"
        if not later:
            return "Back to the list"
        same = later[0].chapter == self._challenge.chapter
        return f"Next: {later[0].title}" if same else f"Next chapter: {later[0].chapter}"

    def body(self) -> ComposeResult:
        lesson = Static(id="lesson", classes="panel")
        lesson.border_title = Content(f"The idea: {self._challenge.idea}".removesuffix(": "))
        yield from (Static(id="stars"), Static(id="reasons"), lesson)
        with Row(classes="buttons"):
            yield button(f"Enter {self._onward}", "go_on")
            if self.stars:
                yield button("n Try again", "new", primary=False)
            yield button("w Tell me the idea", "why", primary=False, id="why")

    def redraw(self) -> None:
        look = self.app.look
        self.show("#context", self._flow.heading)
        won = "  ".join(stars(self.stars))
        self.show("#stars", Text(f"{won}    {_CHEERS[self.stars]}", gold(look)))
        self.show("#reasons", Text("\n").join(self._reasons(look)))
        self.show("#lesson", self._challenge.lesson)
        self.query_one("#lesson").display = self._told and bool(self._challenge.lesson)
        self.query_one("#why").display = not self._told
        self.set_class(not self._told, "-untold")

    def _reasons(self, look: Look) -> Iterator[Text]:
        """A line for each star, and what happened."""
        goal, verdict, choices = self._challenge.goal, self._verdict, self._challenge.choices
        said, answer = choices[self._flow.prediction], choices[self._challenge.answer]
        right = self._told and said == answer
        called = f"You called it: {said}." if right else f"You said: {said}. In fact: {answer}."
        if not self._told:
            called = "Predict rightly. You may change your mind until you are told."
        aim = goal.aim if verdict.won else f"{goal.aim} The other stars need this one."
        for met, text in ((True, aim), (verdict.flawless, goal.stretch), (right, called)):
            won = verdict.won and met
            yield Text.assemble(("★ ", gold(look)), text) if won else Text(f"☆ {text}", look.muted)
        yield from (Text(), Text(" ".join(verdict.notes)))

    def offers(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "why" or not self._told

    def action_why(self) -> None:
        self._flow.settle()
        self.refresh_bindings()
        self.redraw()
        self.query_one("#reasons").refresh(layout=True)

    def action_go_on(self) -> None:
        self._go_to(self._flow.place + 1 if self._verdict.won else self._flow.place)

    def action_new(self) -> None:
        self._go_to(self._flow.place)

    def _go_to(self, place: int) -> None:
        if self.is_active and place < len(self._flow.course.challenges):
            self.app.switch_screen(PredictionScreen(self._flow.course, place))
        else:
            self.action_back()


def stars(count: int) -> str:
    return "★" * count + "☆" * (STARS - count)


def gold(look: Look) -> str:
    return f"bold {look.gold}"
