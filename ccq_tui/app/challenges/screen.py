"""The list of challenges, by chapter, with the stars won so far."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from rich.text import Text
from textual import on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical
from textual.widgets import Static
from textual.widgets.option_list import Option as Line

from ccq_tui.app.challenges.export import export_results
from ccq_tui.app.challenges.flow import HELP_TEXT, PredictionScreen, gold, stars
from ccq_tui.app.requests import ChallengesRequest
from ccq_tui.app.shared.boxes import Row
from ccq_tui.app.shared.dialogs import Picker
from ccq_tui.app.shared.drawing import Drawing
from ccq_tui.app.shared.files import OpenDialog, last_folder
from ccq_tui.app.shared.jobs import Job
from ccq_tui.app.shared.lists import Listing, Option
from ccq_tui.app.shared.page import COMMON_KEYS, Page, key
from ccq_tui.app.shared.reader import Reader
from ccq_tui.engine.core.text import plural, visible
from ccq_tui.engine.teaching.course import STARS, Challenge, Course, built_in, challenges
from ccq_tui.engine.teaching.goal import Goal
from ccq_tui.storage import progress
from ccq_tui.storage.progress import Progress
from ccq_tui.views.canvas import Canvas
from ccq_tui.views.challenges import draw_game


class ChallengesScreen(Page[ChallengesRequest]):
    TITLE = "Challenges"
    AUTO_FOCUS = "Listing"
    BINDINGS = [
        key("enter", "play", "Play", "Play the chosen challenge", show=True, priority=True),
        Binding("y,space", "play", show=False),
        key("x", "export", "Export", "Export your results, to hand in", show=True),
        key("ctrl+o", "open", "Open a set", "Open a set of challenges from a file", show=True),
        key("g", "games", "Sets", "Choose among the sets that you have opened", show=True),
        *COMMON_KEYS,
    ]
    HELP_TEXT = HELP_TEXT

    def __init__(self) -> None:
        super().__init__()
        self.course, self.progress = built_in(), Progress()
        self.listing = Listing(id="list", classes="panel")
        self._picture = Drawing(self._draw_game, "game")
        self._listed: tuple[Course, list[int], object] | None = None
        self._goal: Goal | None = None

    def body(self) -> ComposeResult:
        preview = Vertical(Static(id="about"), self._picture, id="preview", classes="panel")
        yield Row(self.listing, preview)

    def begin(self, request: ChallengesRequest | None) -> None:
        if request:
            self._use(request.course)
        else:
            title = self.app.settings.get("challenges")
            self.course = self.app.load(partial(progress.course_called, title), built_in())

    def _use(self, course: Course) -> None:
        self.course = self.app.load(partial(progress.keep_course, course), course)
        if self.course.title != course.title:
            said = f"Another set has that title, so this one is {self.course.title}."
            self.notify(said, markup=False)
        self.app.remember("challenges", self.course.title)
        self.redraw()

    def take_request(self) -> None:
        self.progress = self.app.load(Progress.load, self.progress)
        super().take_request()

    def offers(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "play" or self.is_active

    def redraw(self) -> None:
        course, look = self.course, self.app.look
        won = [self.progress.stars_for(course, x) for x in course.challenges]
        self.show("#context", course.title)
        self.show("#status", Text(f"★ {sum(won)} of {STARS * len(won)}", gold(look)))
        if self._listed != (course, won, look):
            same_set = bool(self._listed and self._listed[0] is course)
            self._listed = course, won, look
            ahead = [n for n in range(self.place if same_set else 0, len(won)) if not won[n]]
            first = self.progress.next_in(course) or course.challenges[0]
            upcoming = ahead[0] if ahead else course.challenges.index(first)
            self.listing.set_options(self._lines(won))
            self.listing.highlighted = self.listing.get_option_index(str(upcoming))
        self._describe()

    def _lines(self, won: list[int]) -> Iterator[Line]:
        look, chapter = self.app.look, None
        for place, (challenge, count) in enumerate(zip(self.course.challenges, won)):
            if challenge.chapter != chapter:
                chapter = challenge.chapter
                yield Line(Text(chapter, f"bold {look.accent}"), disabled=True)
            marks = stars(count), gold(look) if count else look.muted
            yield Line(Text.assemble(f"{place + 1:>3} ", marks, f" {challenge.title}"), str(place))

    @property
    def place(self) -> int:
        line = self.listing.highlighted_option
        return int(line.id or 0) if line else 0

    @on(Listing.OptionHighlighted)
    def _describe(self) -> None:
        challenge, look = self.course.challenges[self.place], self.app.look
        parts = [Text(challenge.title, "bold"), Text(challenge.story)]
        if self.progress.stars_for(self.course, challenge):
            idea = f"{challenge.idea}\n", f"bold {look.good}"
            parts[1] = Text.assemble(idea, challenge.lesson or challenge.story)
        else:
            how = "★ Reach the goal\n★ Do it flawlessly\n★ Predict rightly, before you are told"
            parts += [Text(how, look.muted), Text("Press Enter to play.", f"bold {look.accent}")]
        self.show("#about", Text("\n\n").join(parts))
        if self.has_class("-tall"):
            show = partial(self._picture_of, challenge)
            Job(self, lambda: challenge.goal, show, self.app.complain)

    def _picture_of(self, challenge: Challenge, goal: Goal) -> None:
        if challenge is self.course.challenges[self.place]:
            self._goal = goal
            self._picture.redraw()

    def _draw_game(self, width: int, height: int) -> Canvas | None:
        return draw_game(self._goal, width, height, self.app.look) if self._goal else None

    @on(Listing.OptionSelected)
    def action_play(self) -> None:
        if self.is_active:
            self.app.push_screen(PredictionScreen(self.course, self.place))

    def action_export(self) -> None:
        export_results(self.app)

    def action_open(self) -> None:
        def load(path: Path, _: None) -> None:
            self.app.remember("folder", str(path.parent))
            self.show("#status", "Checking the set…")
            self.run_job(partial(challenges, path), self._use)

        folder, title = last_folder(self.app), "Open a set of challenges"
        self.app.push_screen(OpenDialog(title, folder, (".toml", ".txt"), lambda _: None, load))

    def job_failed(self, message: str) -> None:
        self.redraw()
        self.app.push_screen(Reader("This set cannot be opened", [Text(f"\n{visible(message)}\n")]))

    def action_games(self) -> None:
        found = self.app.load(progress.courses, [built_in()])
        options = [Option(str(n), x.title, _contents(x)) for n, x in enumerate(found)]
        now = next((x.key for x in options if x.title == self.course.title), "")
        picker = Picker("Sets of challenges", options, lambda x: self._use(found[int(x)]), now)
        self.app.push_screen(picker)


def _contents(course: Course) -> str:
    return f"{plural(len(course.challenges), 'challenge')}, from {course.challenges[0].title}"
