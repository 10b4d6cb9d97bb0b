"""One try at a challenge: predict, play on the real screen, and then hear why."""

from functools import partial

from ccq_tui.app.challenges.steps import NextStep, PredictionScreen, VerdictScreen
from ccq_tui.app.loading import PLAY_PAGES, page_class
from ccq_tui.app.shared.assignment import Assignment
from ccq_tui.app.shared.shell import Shell
from ccq_tui.engine.teaching.course import Course
from ccq_tui.engine.teaching.goal import Judgement
from ccq_tui.engine.teaching.playing import PlayGoal
from ccq_tui.engine.teaching.results import Attempt
from ccq_tui.engine.teaching.training import TrainGoal
from ccq_tui.storage.progress import Progress, record_attempt, record_bet


class Flow:
    """Each step takes the last one's place, so Esc always leads back to the list."""

    def __init__(self, app: Shell, course: Course, place: int) -> None:
        self._app, self._course, self._place = app, course, place
        self._challenge = challenge = course.challenges[place]
        self._heading = f"{place + 1}. {challenge.title}  ·  {challenge.chapter}"
        self._prediction, self._recorded = 0, False
        self._bet = app.load(Progress.load, Progress()).bet_on(course, challenge)
        self.first_screen = PredictionScreen(challenge, self._heading, self._bet, self._play)

    def _play(self, prediction: int) -> None:
        """On a screen of its own, so that the user's work on the usual one is left as it is."""
        goal, self._prediction = self._challenge.goal, prediction
        name = "lab" if isinstance(goal, TrainGoal) else "equilibria"
        page = page_class(PLAY_PAGES[goal.game.KIND] if isinstance(goal, PlayGoal) else name)()
        page.assignment = Assignment(self._challenge, self._judge, self._leave)
        self._app.switch_screen(page)

    def _judge(self, work: object) -> None:
        self._record(verdict := self._challenge.goal.judge(work))
        again, later = partial(self._start, self._place), self._course.challenges[self._place + 1 :]
        onward = NextStep("Try again", again)
        if verdict.won and not later:
            onward = NextStep("Back to the list", partial(self._app.open, "challenges"))
        elif verdict.won:
            same = later[0].chapter == self._challenge.chapter
            label = f"Next: {later[0].title}" if same else f"Next chapter: {later[0].chapter}"
            onward = NextStep(label, partial(self._start, self._place + 1))
        outcome = verdict, self._prediction
        screen = VerdictScreen(self._challenge, self._heading, outcome, onward, again, self._settle)
        if verdict.won or self._bet is not None:
            screen.told = True
            self._settle()
        self._app.switch_screen(screen)

    def _leave(self, work: object) -> None:
        """A series that was played to its end counts, although it was never handed in."""
        goal = self._challenge.goal
        if not self._recorded:
            played = work is not None and isinstance(goal, PlayGoal)
            self._record(goal.judge(work) if played else None)

    def _settle(self) -> None:
        """Once the answer has been shown, the prediction can no longer change."""
        if self._bet is None:
            self._bet = self._prediction
            self._app.keep(partial(record_bet, self._course, self._challenge, self._bet))

    def _record(self, verdict: Judgement | None) -> None:
        """One that is given up counts as lost, so that its prediction is kept."""
        challenge, prediction = self._challenge, self._prediction
        attempt = Attempt(
            name="",
            set=self._course.title,
            challenge=challenge.title,
            prediction=challenge.choices[prediction],
            prediction_right=prediction == challenge.answer,
            won=bool(verdict and verdict.won),
            stars=challenge.stars(verdict, prediction) if verdict else 0,
            number=self._place + 1,
            result=float(f"{verdict.result:.6g}") if verdict else None,
        )
        self._recorded = True
        self._app.keep(partial(record_attempt, attempt))

    def _start(self, place: int) -> None:
        self._app.switch_screen(Flow(self._app, self._course, place).first_screen)
